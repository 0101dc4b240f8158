//! A model's controls as dials, which the arrows and the mouse turn.

use kempelen_core::{Param, ParamKind};
use kempelen_session::{Session, Verbs};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::app::Control;
use super::view::{Tone, tone};

/// The places on a dial's track.
const NOTCHES: u8 = 9;
const VALUE_WIDTH: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    By(i8),
    /// To a notch of the track.
    To(u8),
}

#[derive(Default)]
pub struct Dials {
    /// Each control, with the value that it is set to.
    all: Vec<(Param, String)>,
    pub chosen: usize,
    /// What taking the step is called.
    pub button: &'static str,
}

/// The least and the most of a number, and how many steps of its dial make one.
fn scale(control: &Param) -> Option<(f64, f64, f64)> {
    let (low, high, finest) = match control.kind {
        ParamKind::Integer(low, high) => (low as f64, high as f64, 1.0),
        ParamKind::Number(low, high) => (low, high, f64::MAX),
        _ => return None,
    };
    Some((low, high, 10f64.powf((25.0 / (high - low)).log10().ceil()).min(finest)))
}

impl Dials {
    /// Follows the session. The dials stay as they are set, unless the model proposes other values.
    pub fn follow(&mut self, session: &Session) {
        let Verbs::Model(model) = session.position().verbs() else { return };
        let narrowed = model.narrowed();
        if model.is_picked() || model.reads_lines() || narrowed.is_none() && !self.is_empty() {
            return;
        }
        let controls = narrowed.unwrap_or_else(|| model.controls().to_vec()).into_iter();
        self.all = controls.map(|it| (it.clone(), it.default.unwrap_or_default())).collect();
        self.button = model.turn_name().unwrap_or("step");
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The action that they are set to.
    pub fn group(&self) -> String {
        self.all.iter().map(|(_, value)| value.as_str()).collect::<Vec<_>>().join(",")
    }

    /// Sets them to the values of an action, if it gives them all.
    pub fn set(&mut self, action: &str) {
        if action.split(',').count() == self.len() {
            self.all.iter_mut().zip(action.split(',')).for_each(|(dial, it)| dial.1 = it.into());
        }
    }

    /// What the chosen one does, and what it may be.
    pub fn help(&self) -> String {
        let (control, _) = &self.all[self.chosen];
        format!("{}: {} ({})", control.name, control.help, control.kind)
    }

    pub fn twist(&mut self, dial: usize, twist: Twist) {
        self.chosen = dial;
        let (control, value) = &mut self.all[dial];
        if let (ParamKind::Choice(words), Twist::By(steps)) = (&control.kind, twist) {
            let at = words.iter().position(|word| word == value).unwrap_or(0) as isize;
            *value =
                words[(at + isize::from(steps)).rem_euclid(words.len() as isize) as usize].into();
        } else if let Some((low, high, fineness)) = scale(control) {
            let steps = match twist {
                Twist::By(steps) => value.parse().unwrap_or(low) * fineness + f64::from(steps),
                Twist::To(notch) => {
                    (low + (high - low) * f64::from(notch) / f64::from(NOTCHES - 1)) * fineness
                }
            };
            let tidy = (steps.round() / fineness * 1e6).round() / 1e6;
            *value = (tidy.clamp(low, high) + 0.0).to_string();
        }
    }

    /// Draws a row for each, and returns the places that take clicks.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, colour: bool) -> Vec<(Rect, Control)> {
        let longest = self.all.iter().map(|(control, _)| control.name.len()).fold(0, usize::max);
        let width = longest.min(usize::from(area.width).saturating_sub(VALUE_WIDTH + 4));
        let (faint, mut places) = (tone(Tone::Faint, colour), Vec::new());
        for ((dial, (control, value)), row) in self.all.iter().enumerate().zip(area.rows()) {
            let style =
                if dial == self.chosen { tone(Tone::Selected, colour) } else { Style::new() };
            let mut pieces = vec![
                (format!("{:<width$.width$} ", control.name), Style::new(), Twist::By(0)),
                ("◂".into(), faint, Twist::By(-1)),
                (format!("{value:^VALUE_WIDTH$.VALUE_WIDTH$}"), style, Twist::By(0)),
                ("▸ ".into(), faint, Twist::By(1)),
            ];
            let has_room = width + VALUE_WIDTH + 4 + usize::from(NOTCHES) <= area.width.into();
            if let Some((low, high, _)) = scale(control).filter(|_| has_room) {
                let share = (value.parse().unwrap_or(low) - low) / (high - low);
                let at = (share * f64::from(NOTCHES - 1)).round() as u8;
                let notch = |it| (if it == at { "●" } else { "─" }.into(), faint, Twist::To(it));
                pieces.extend((0..NOTCHES).map(notch));
            }
            let mut x = row.x;
            for (text, style, twist) in pieces {
                let room = usize::from(row.right() - x);
                let (end, _) = frame.buffer_mut().set_stringn(x, row.y, text, room, style);
                places.push((Rect { x, width: end - x, ..row }, Control::Dial(dial, twist)));
                x = end;
            }
        }
        places
    }
}
