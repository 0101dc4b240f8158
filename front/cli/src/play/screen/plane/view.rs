//! The cells, and beside them the figures, the plot and the keys.

use kempelen_core::Shade;
use kempelen_core::scene::{Part, Raster};
use kempelen_session::{Order, Status};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph};
use serde_json::Value;

use super::super::app::App;
use super::super::board::draw_parts;
use super::super::view::{Tone, tone};
use super::{Prompt, Screen};
use crate::words;

const PANEL: u16 = 32;
const PLOT_ROWS: u16 = 11;
const KEYS: &str =
    "Space run · n step · g jump · + - speed · i o zoom · f fit · t fate · ? help · q quit";
const HELP: &str = "
  Space        run, or stop          + -      faster, slower
  n            one step              g        jump; [ and ] say how far
  i o, wheel   zoom in and out       f        fit it all; a keeps doing so
  Shift-arrows move the view, as does dragging with the right button

  Click, or drag, to draw and rub out. Or use the arrows, and Enter.
  Tab          take a built-in pattern in hand; r turns it, m mirrors it
  Paste        a pattern's text; on an empty field it brings its rule
  p            paste from a file     w        write a file or a picture

  u            take back             b        back to what was drawn
  c            clear                 t        what does it become?
  Ctrl-S       keep the game         q        quit
";

fn power(power: u32) -> String {
    if power <= 16 { words::count(1 << power) } else { format!("2^{power}") }
}

impl Screen<'_> {
    pub fn draw(&mut self, frame: &mut Frame<'_>, app: &mut App) {
        let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
        let [main, news_row, keys_row] = frame.area().layout(&Layout::vertical(rows));
        let beside = if main.width >= 2 * PANEL { PANEL } else { 0 };
        let columns = [Constraint::Fill(1), Constraint::Length(beside)];
        let [picture, panel] = main.layout(&Layout::horizontal(columns).spacing(1));
        if picture.is_empty() {
            return;
        } else if std::mem::replace(&mut self.picture, picture) != picture {
            let (width, height) = (picture.width.into(), 2 * u32::from(picture.height));
            app.report(self.viewer.obey(Order::Resize { width, height }));
            self.cursor = None;
        }
        draw_parts(frame, vec![Part::Raster(self.pixels(app.colour))], picture, app.colour);
        let status = self.viewer.status();
        self.panel(frame, panel, &status, app);
        if self.shows_help {
            frame.render_widget(Clear, main);
            frame.render_widget(Paragraph::new(HELP), main);
        }
        let figures = status
            .figures
            .iter()
            .map(|(name, it)| format!("{name} {}", kempelen_core::grouped(it)));
        let (news, kind) = match (&self.prompt, &app.remark) {
            (Some((Prompt::Open, typed)), _) => {
                (format!("Paste from the file: {typed}▏"), Tone::Title)
            }
            (Some((Prompt::Write, typed)), _) => {
                (format!("Write to the file: {typed}▏"), Tone::Title)
            }
            (_, Some((text, true))) => (text.clone(), Tone::Complaint),
            (_, Some((text, false))) => (text.clone(), Tone::Hint),
            _ if status.working => ("Working… Space stops it.".to_owned(), Tone::Hint),
            _ if panel.is_empty() => (figures.collect::<Vec<_>>().join(" · "), Tone::Title),
            _ => (String::new(), Tone::Hint),
        };
        frame.render_widget(Line::styled(news, tone(kind, app.colour)), news_row);
        frame.render_widget(Line::styled(KEYS, tone(Tone::Faint, app.colour)), keys_row);
    }

    /// The viewer's frame with a dot for each pixel, and the cursor.
    fn pixels(&mut self, colour: bool) -> Raster {
        let seen = self.viewer.frame();
        let (mut raster, dot) = (seen.raster, seen.dot as usize);
        let place = |x: usize, y: usize| {
            (y + seen.hidden.1 as usize) / dot * raster.columns + (x + seen.hidden.0 as usize) / dot
        };
        if let Some((x, y)) = self.cursor {
            let under = &mut raster.dots[place(x as usize, y as usize)];
            let is_alive = Shade(*under).is_alive() && *under != Shade::HELD.0;
            *under = if is_alive { Shade::NEWBORN.0 } else { Shade::HELD.0 };
        }
        // Without colour, what has died must not look alive.
        if !colour {
            let paper = raster.palette[0];
            raster.palette[usize::from(Shade::OUTSIDE.0) + 1..=usize::from(Shade::EMBER.0)]
                .fill(paper);
        }
        let (columns, rows) =
            (usize::from(self.picture.width), 2 * usize::from(self.picture.height));
        let dots =
            (0..columns * rows).map(|k| raster.dots[place(k % columns, k / columns)]).collect();
        self.dot = dot as i32;
        Raster { columns, dots, ..raster }
    }

    fn panel(&self, frame: &mut Frame<'_>, area: Rect, status: &Status, app: &App) {
        let scale = match status.shrink {
            0 => format!("{} to a cell", self.dot),
            shrink => format!("{} cells to one", power(shrink)),
        };
        let figures = status
            .figures
            .iter()
            .map(|(name, digits)| (name.as_str(), kempelen_core::grouped(digits)));
        let rows = figures.chain([
            ("speed", format!("{} a second", power(status.speed))),
            ("jump", power(self.jump)),
            ("pixels", scale + if status.following { ", auto" } else { "" }),
        ]);
        let row = |(name, value): (&str, String)| format!("{name:<11}{value}");
        let state = if status.running { "running" } else { "paused" };
        let mut texts = vec![
            (
                format!("{} · {state}", app.host.table.session().title()),
                tone(Tone::Title, app.colour),
            ),
            (status.caption.clone(), tone(Tone::Faint, app.colour)),
        ];
        texts.extend(rows.map(|pair| (row(pair), Default::default())));
        // A tool's first finding sums it up, and its tables come after.
        for (index, (_, value)) in status.findings.iter().flatten().enumerate() {
            match value {
                Value::String(text) if index == 0 => {
                    texts.push((format!("\n{text}"), tone(Tone::Hint, app.colour)))
                }
                Value::Object(table) => texts.extend(table.iter().map(|(name, count)| {
                    (format!("{:>6} {name}", count.to_string()), Default::default())
                })),
                _ => {}
            }
        }
        let wrapped = texts.iter().flat_map(|(text, style)| {
            textwrap::wrap(text, usize::from(PANEL))
                .into_iter()
                .map(|line| Line::styled(line, *style))
        });
        let lines: Vec<Line<'_>> = wrapped.collect();
        let rows = [Constraint::Length(lines.len() as u16), Constraint::Fill(1)];
        let [words_area, rest] = area.layout(&Layout::vertical(rows).spacing(1));
        frame.render_widget(Paragraph::new(lines), words_area);
        if rest.height >= PLOT_ROWS - 2 {
            let plots = self.viewer.plots().into_iter().map(Part::Plot).collect();
            draw_parts(
                frame,
                plots,
                Rect { height: rest.height.min(2 * PLOT_ROWS), ..rest },
                app.colour,
            );
        }
    }
}
