//! The panel beside the board: the players, the gauges, the buttons, and the last turns.

use kempelen_core::scene::Target;
use kempelen_render::text::{self, Look};
use kempelen_session::Verbs;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::app::{App, Control};
use super::board::blit;
use super::view::{Tone, tone};
use crate::words;

/// The rows of a panel that are not yet drawn on.
struct Rows<'a, 'b> {
    frame: &'a mut Frame<'b>,
    free: Rect,
}

impl Rows<'_, '_> {
    fn take(&mut self, rows: usize) -> Rect {
        let height = rows.min(self.free.height.into()) as u16;
        let taken = Rect { height, ..self.free };
        (self.free.y, self.free.height) = (self.free.y + height, self.free.height - height);
        taken
    }

    fn write(&mut self, text: &str, style: Style) {
        for line in textwrap::wrap(text, usize::from(self.free.width)) {
            let row = self.take(1);
            if row.height > 0 {
                self.frame.buffer_mut().set_stringn(row.x, row.y, line, row.width.into(), style);
            }
        }
    }

    fn buttons(&mut self, app: &mut App, lines: &[Vec<Control>]) {
        for line in lines {
            let mut row = self.take(1);
            for &control in line.iter().filter(|_| row.height > 0) {
                let text = if app.colour {
                    format!(" {} ", label(control))
                } else {
                    format!("[{}]", label(control))
                };
                let kind = match control {
                    _ if app.selected() == Some(control) => Tone::Selected,
                    Control::Command(_) => Tone::Button,
                    _ => Tone::Action,
                };
                self.frame.buffer_mut().set_stringn(
                    row.x,
                    row.y,
                    &text,
                    row.width.into(),
                    tone(kind, app.colour),
                );
                let width = (text.len() as u16).min(row.width);
                app.layout.areas.push((Rect { width, ..row }, control));
                (row.x, row.width) = (row.x + width + 1, row.width.saturating_sub(width + 1));
            }
        }
    }
}

fn label(control: Control) -> &'static str {
    match control {
        Control::Command(label) | Control::Step(label) | Control::Pick(Target::Button(label)) => {
            label
        }
        Control::Pick(Target::Spot(_)) | Control::Dial(..) => "",
    }
}

/// Breaks buttons into lines that fit `width`.
fn flow(buttons: impl IntoIterator<Item = Control>, width: u16) -> Vec<Vec<Control>> {
    let (mut lines, mut used): (Vec<Vec<Control>>, _) = (Vec::new(), usize::from(width) + 1);
    for button in buttons {
        let needed = label(button).len() + 3;
        if used + needed > usize::from(width) + 1 {
            lines.push(Vec::new());
            used = 0;
        }
        lines.iter_mut().last().into_iter().for_each(|line| line.push(button));
        used += needed;
    }
    lines
}

pub fn draw(frame: &mut Frame<'_>, app: &mut App, area: Rect, look: &Look) {
    let commands: &[&str] = match app.host.table.session().position().verbs() {
        Verbs::Game(_) => &[
            "hint", "go", "undo", "redo", "weaker", "stronger", "trace", "resign", "rematch",
            "save", "rules", "help", "quit",
        ],
        Verbs::Puzzle(_) if !app.host.table.session().position().offer().brushes.is_empty() => &[
            "hint", "go", "auto", "undo", "redo", "edit", "rematch", "save", "rules", "help",
            "quit",
        ],
        _ => &["hint", "go", "auto", "undo", "redo", "rematch", "save", "rules", "help", "quit"],
    };
    let has_overlays = !app.host.table.session().position().offer().overlays.is_empty();
    let lessons = ["practise", "memory"].into_iter().filter(|_| app.host.table.has_learner());
    let odds = app.host.table.session().position().offer().odds.as_ref().map(|_| "odds");
    let commands = lessons
        .chain(has_overlays.then_some("overlay"))
        .chain(odds)
        .chain(commands.iter().copied());
    let commands = flow(commands.map(Control::Command), area.width);
    let (colour, mut rows) = (app.colour, Rows { frame, free: area });
    let mut upper = Rows {
        free: rows.take(usize::from(area.height).saturating_sub(commands.len())),
        frame: rows.frame,
    };

    let table = &app.host.table;
    upper.write(table.session().title(), tone(Tone::Title, colour));
    let people = table.seats().filter(|(_, agent)| agent.is_none()).count();
    for (seat, agent) in table.seats() {
        let to_move = table.session().turn().player() == Some(seat);
        let who = agent.map_or(if people > 1 { "a person" } else { "you" }, |agent| agent.label());
        let line = format!(
            "{} {}: {who}",
            if to_move { '▸' } else { ' ' },
            table.session().seat_name(seat)
        );
        upper.write(&line, if to_move { Style::new().bold() } else { Style::new() });
    }
    if let Some(name) = table.session().opening() {
        upper.write(&name, tone(Tone::Faint, colour));
    }
    upper.take(1);
    let gauges = text::gauges(&app.scene.gauges, area.width.into(), colour);
    let place = upper.take(gauges.height());
    blit(upper.frame, &gauges, place, (0, 0));
    upper.take(gauges.height().min(1));

    if let Some(verdict) = table.session().verdict() {
        upper.write(&verdict, tone(Tone::Title, colour));
    }
    if !app.scene.choices.is_empty() {
        let place = upper.take(app.dials.len());
        app.layout.areas.extend(app.dials.draw(upper.frame, place, colour));
    }
    let actions = flow(app.action_buttons(), area.width);
    upper.buttons(app, &actions);
    if let Some(hint) = app.host.hint_text() {
        upper.write(&hint, tone(Tone::Hint, colour));
    }
    for reason in app.host.hint().iter().flat_map(|report| &report.reasons) {
        upper.write(reason, Style::new());
    }
    let legend = text::legend(&app.scene, look);
    if !legend.is_empty() {
        upper.write(&legend.join("  "), tone(Tone::Faint, colour));
    }
    upper.take(1);

    let (session, room) =
        (app.host.table.session(), usize::from(upper.free.height.saturating_sub(1)));
    let wrapping = textwrap::Options::new(area.width.into())
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let turns = words::log_lines(session, &session.log(&app.host.table.view(), 2 * room + 2));
    let lines: Vec<_> = turns.iter().flat_map(|turn| textwrap::wrap(turn, &wrapping)).collect();
    lines[lines.len().saturating_sub(room)..]
        .iter()
        .for_each(|line| upper.write(line, Style::new()));
    rows.buttons(app, &commands);
}
