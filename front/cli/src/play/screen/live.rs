//! Play in real time: the model steps by the clock, and keys and the pointer steer it.

use std::io::stdout;
use std::time::{Duration, Instant};

use kempelen_core::scene::Part;
use kempelen_core::{Input, Player, RealTime, Result};
use kempelen_render::text::{self, Look};
use kempelen_session::{Request, Table, Verbs};
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, KeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use ratatui::crossterm::execute;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::Line;
use ratatui::{DefaultTerminal, Frame};

use super::app::App;
use super::board::{blit, draw_parts};
use super::view::{Tone, tone};

/// Most terminals do not say when a key is let go, so there a press counts for this long.
const HOLD: Duration = Duration::from_millis(90);

#[derive(Default)]
struct Live {
    running: bool,
    /// The keys that are down, with when each was last pressed.
    held: Vec<(String, Instant)>,
    hears_releases: bool,
    pointer: Option<(f64, f64)>,
    /// Where the picture is on the screen.
    picture: Rect,
    /// It runs at two to this power times its usual speed.
    haste: i32,
}

/// The least time between two drawings.
const FRAME: Duration = Duration::from_millis(16);

pub fn drive(
    terminal: &mut DefaultTerminal,
    app: &mut App,
    pace: &RealTime,
) -> std::io::Result<()> {
    let _ = execute!(
        stdout(),
        PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::REPORT_EVENT_TYPES)
    );
    let (mut live, mut due) =
        (Live { running: pace.is_watched(), ..Live::default() }, Instant::now());
    app.remark = None;
    while !app.leaving {
        terminal.draw(|frame| live.draw(frame, app, pace))?;
        let step = pace.step.mul_f64(0.5f64.powi(live.haste));
        let steps = FRAME.div_duration_f64(step).max(1.0) as u32;
        due = (due + steps * step).max(Instant::now());
        let mut outcome = Ok(());
        while event::poll(if live.running {
            due.saturating_duration_since(Instant::now())
        } else {
            Duration::from_secs(1)
        })? {
            outcome = outcome.and(live.hear(&event::read()?, app, pace));
            if !live.running {
                break;
            }
        }
        for _ in 0..steps {
            if !live.running || app.host.table.session().outcome().is_some() {
                live.running = false;
                break;
            }
            outcome = outcome.and(live.step(&mut app.host.table));
            live.running = outcome.is_ok() && app.host.table.session().outcome().is_none();
        }
        if !live.running {
            outcome = outcome.and(app.host.keeper.update(&app.host.table));
        }
        app.remark = outcome.err().map(|error| (error.to_string(), true)).or(app.remark.take());
    }
    Ok(())
}

impl Live {
    fn step(&mut self, table: &mut Table) -> Result<()> {
        if let Some(errand) = table.errand() {
            return table.accept(errand.run(Request::default())).map(drop);
        }
        self.held.retain(|(_, pressed)| self.hears_releases || pressed.elapsed() < HOLD);
        let mut input = Input::default();
        (input.keys, input.pointer) =
            (self.held.iter().map(|(key, _)| key.clone()).collect(), self.pointer);
        let Verbs::Model(model) = table.session().position().verbs() else { return Ok(()) };
        table.play(&[&model.steer(&input)])
    }

    fn hear(&mut self, event: &Event, app: &mut App, pace: &RealTime) -> Result<()> {
        match event {
            Event::Key(key) => return self.key(key, app, pace),
            Event::Mouse(mouse) => {
                let share = |at: u16, first: u16, length: u16| {
                    (f64::from(at) - f64::from(first) + 0.5) / f64::from(length.max(1))
                };
                let Rect { x, y, width, height } = self.picture;
                self.pointer = Some((share(mouse.column, x, width), share(mouse.row, y, height)));
            }
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self, key: &KeyEvent, app: &mut App, pace: &RealTime) -> Result<()> {
        let (name, table) = (key.code.to_string().to_lowercase(), &mut app.host.table);
        self.held.retain(|(held, _)| *held != name);
        match key.code {
            _ if key.kind == KeyEventKind::Release => self.hears_releases = true,
            KeyCode::Esc => (app.leaving, self.running) = (true, false),
            KeyCode::Char('c' | 'd' | 'q') if key.modifiers == KeyModifiers::CONTROL => {
                (app.leaving, self.running) = (true, false)
            }
            KeyCode::Char(' ') | KeyCode::Enter if table.session().outcome().is_some() => {
                app.host.obey("rematch")?;
                self.running = pace.is_watched();
            }
            KeyCode::Char(' ') | KeyCode::Enter => {
                (self.running, app.remark) = (!self.running, None)
            }
            KeyCode::Char('+' | '=') if pace.is_watched() => self.haste = (self.haste + 1).min(8),
            KeyCode::Char('-') if pace.is_watched() => self.haste = (self.haste - 1).max(-6),
            KeyCode::Char('n') if pace.is_watched() => {
                self.running = false;
                self.step(table)?;
            }
            KeyCode::Tab if !pace.is_watched() => table
                .reseat(Player(0), if table.person().is_some() { "best" } else { Table::HUMAN })?,
            _ => {
                self.held.push((name, Instant::now()));
                self.pointer = None;
            }
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, app: &App, pace: &RealTime) {
        let keys = key_lines(pace, frame.area().width.into());
        let rows =
            [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(keys.len() as u16)];
        let [area, news_row, keys_area] = frame.area().layout(&Layout::vertical(rows));
        let table = &app.host.table;
        let mut scene = table.session().picture(&table.view());
        let plots: Vec<_> =
            scene.parts.extract_if(.., |part| matches!(part, Part::Plot(_))).collect();
        let beside = if pace.is_watched() { area.width * 2 / 5 } else { 0 };
        let [area, side] =
            area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(beside)]));
        let gauges = text::gauges(&scene.gauges, side.width.into(), app.colour);
        let rows = [Constraint::Length(gauges.height() as u16), Constraint::Max(24)];
        let [gauge_area, plot_area] =
            side.layout(&Layout::vertical(rows).spacing(1).flex(Flex::Center));
        blit(frame, &gauges, gauge_area, (0, 0));
        draw_parts(frame, plots, plot_area, app.colour);
        let look = Look {
            colour: app.colour,
            room: (area.width.into(), area.height.into()),
            enlarge: true,
            ..Look::default()
        };
        let canvas = text::draw(&scene, &look);
        self.picture = area.centered(
            Constraint::Length(canvas.width() as u16),
            Constraint::Length(canvas.height() as u16),
        );
        blit(frame, &canvas, self.picture, (0, 0));
        let news = match (&app.remark, table.session().verdict()) {
            (Some((complaint, _)), _) => complaint.clone(),
            (_, Some(verdict)) => format!("{verdict} Space starts again."),
            _ if !self.running => "Space starts.".to_owned(),
            _ if table.person().is_none() => "The autopilot is playing.".to_owned(),
            _ => String::new(),
        };
        frame.render_widget(Line::styled(news, tone(Tone::Title, app.colour)).centered(), news_row);
        for (line, row) in keys.into_iter().zip(keys_area.rows()) {
            frame.render_widget(Line::styled(line, tone(Tone::Faint, app.colour)).centered(), row);
        }
    }
}

/// What the keys do, in one line if that fits the `width`, and else in two.
fn key_lines(pace: &RealTime, width: usize) -> Vec<String> {
    let caps = [("up", "↑"), ("down", "↓"), ("left", "←"), ("right", "→")];
    let cap = |key: &'static str| caps.iter().find(|it| it.0 == key).map_or(key, |it| it.1);
    let mut own: Vec<_> =
        pace.keys.iter().map(|&(key, effect)| format!("{} {effect}", cap(key))).collect();
    let others = if pace.is_watched() { "n one step · + - speed" } else { "Tab auto" };
    own.push(format!("Space pause · {others} · Esc quit"));
    let fits = |count: &usize| own[..*count].join(" · ").chars().count() <= width;
    let (first, second) = own.split_at((1..=own.len()).rfind(fits).unwrap_or(1));
    [first, second].into_iter().filter(|it| !it.is_empty()).map(|it| it.join(" · ")).collect()
}
