//! The screen as a whole: the board and the panel, over a line of news and the prompt.

use kempelen_session::Verbs;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::app::{self, App};
use super::{board, panel};

const SMALLEST: (u16, u16) = (50, 12);
const WIDEST: u16 = 140;

#[derive(Clone, Copy)]
pub enum Tone {
    Title,
    Hint,
    Faint,
    Complaint,
    /// A button that gives a command.
    Button,
    /// A button that makes an action.
    Action,
    Selected,
}

pub fn tone(tone: Tone, colour: bool) -> Style {
    let (ink, style) = (|index| Style::new().fg(Color::Indexed(index)), Style::new());
    match (tone, colour) {
        (Tone::Title, true) => ink(172).bold(),
        (Tone::Hint, true) => ink(35),
        (Tone::Faint, true) => ink(244),
        (Tone::Complaint, true) => ink(167).bold(),
        (Tone::Button, true) => ink(253).bg(Color::Indexed(238)),
        (Tone::Action, true) => ink(16).bg(Color::Indexed(179)).bold(),
        (Tone::Selected, true) => ink(16).bg(Color::Indexed(74)).bold(),
        (Tone::Selected, false) => style.reversed(),
        (Tone::Title | Tone::Complaint | Tone::Action, false) => style.bold(),
        (Tone::Hint | Tone::Faint | Tone::Button, false) => style,
    }
}

pub fn draw(frame: &mut Frame<'_>, app: &mut App) {
    let area = frame.area();
    app.layout = app::Layout::default();
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let plea = format!("Please make the window at least {}×{}.", SMALLEST.0, SMALLEST.1);
        return frame
            .render_widget(Paragraph::new(textwrap::fill(&plea, usize::from(area.width))), area);
    }
    let area = area.centered_horizontally(Constraint::Max(WIDEST));
    if let Some(seat) = app.curtain {
        let notice = format!(
            "Pass the screen to {}, and press a key.",
            app.host.table.session().seat_name(seat)
        );
        return frame.render_widget(
            Line::from(notice).centered(),
            area.centered_vertically(Constraint::Length(1)),
        );
    } else if let Some((text, top)) = &mut app.page {
        return page(frame, area, text, top, app.colour);
    }
    let (news, style) = match &app.remark {
        Some((text, complaint)) => (
            textwrap::fill(text, usize::from(area.width)),
            tone(if *complaint { Tone::Complaint } else { Tone::Hint }, app.colour),
        ),
        None => (app.search_line.clone(), tone(Tone::Faint, app.colour)),
    };
    let [main, _, prompt_row] = area.layout(&Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(1),
        Constraint::Length(1),
    ]));
    let panel_width = (area.width * 2 / 5).clamp(24, 40);
    let [board_area, panel_area] = main.layout(
        &Layout::horizontal([Constraint::Fill(1), Constraint::Length(panel_width)]).spacing(1),
    );
    let board_area = super::learner::draw(frame, app, board_area);
    let look = board::look(app, board_area);
    board::draw(frame, app, board_area, &look);
    if app.prelude.picture().is_some() {
        // The panel would tell how it ends.
        let line = Line::styled("any key skips", tone(Tone::Faint, app.colour));
        return frame.render_widget(line, prompt_row);
    }
    panel::draw(frame, app, panel_area, &look);

    // A long remark grows upwards over the board, which keeps its place.
    let height = (news.lines().count() as u16).clamp(1, main.height);
    let news_area = Rect { y: prompt_row.y - height, height, ..prompt_row };
    frame.render_widget(ratatui::widgets::Clear, news_area);
    frame.render_widget(Paragraph::new(news).style(style), news_area);
    prompt(frame, app, prompt_row);
}

fn prompt(frame: &mut Frame<'_>, app: &App, row: Rect) {
    let table = &app.host.table;
    let invitation = match (table.session().turn().player(), table.session().position().verbs()) {
        (None, _) => "it is over: rematch, undo, save or quit".to_owned(),
        _ if app.host.is_on_auto() => "the machine is playing for you; Esc stops it".to_owned(),
        (Some(seat), _) if table.person_to_act().is_none() => {
            format!("{} is thinking…", table.session().seat_name(seat))
        }
        _ if app.thinking.is_some() => "looking for a hint…".to_owned(),
        _ if !app.picker.clicked().is_empty() => "pick on, or Esc to start again".to_owned(),
        (_, Verbs::Model(model)) if model.reads_lines() => {
            format!("type {}", model.controls()[0].help)
        }
        (_, Verbs::Model(model)) if !app.dials.is_empty() => {
            let names: Vec<_> =
                model.controls().iter().map(|control| control.name.as_str()).collect();
            let whole = format!("turn the dials and press Enter, or type {}", names.join(","));
            match whole.len() + 3 <= usize::from(row.width) {
                true => whole,
                false => format!(
                    "turn the dials and press Enter, or type all {} with commas",
                    names.len()
                ),
            }
        }
        _ => match app.scene.asks.first() {
            Some(ask) if !ask.slots.is_empty() => format!("type or click {}", ask.label),
            Some(ask) => format!("your move; for any number, type it as in {}100", ask.prefix),
            None => "your move".to_owned(),
        },
    };
    let room = usize::from(row.width) - 3;
    let typed: String =
        app.typed.chars().skip(app.typed.chars().count().saturating_sub(room)).collect();
    let line =
        Line::from(vec![Span::styled("> ", tone(Tone::Title, app.colour)), Span::raw(typed)]);
    frame.set_cursor_position((row.x + line.width().min(room + 2) as u16, row.y));
    let invitation = Span::styled(
        if app.typed.is_empty() { invitation } else { String::new() },
        tone(Tone::Faint, app.colour),
    );
    frame.render_widget(line + invitation, row);
}

fn page(frame: &mut Frame<'_>, area: Rect, text: &str, top: &mut usize, colour: bool) {
    let [body, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
    // Prose is written with its own line breaks, which need not suit this width.
    let width = usize::from(body.width).min(100);
    let reflow = |paragraph: &str| {
        if paragraph.starts_with([' ', '|', '-', '#']) {
            paragraph.to_owned()
        } else {
            paragraph.replace('\n', " ")
        }
    };
    let text =
        textwrap::fill(&text.split("\n\n").map(reflow).collect::<Vec<_>>().join("\n\n"), width);
    let line = |line| match str::strip_prefix(line, '#') {
        Some(heading) => {
            Line::styled(heading.trim_start_matches(['#', ' ']), tone(Tone::Title, colour))
        }
        None => Line::raw(line),
    };
    *top = (*top).min(text.lines().count().saturating_sub(body.height.into()));
    frame
        .render_widget(Paragraph::new(text.lines().skip(*top).map(line).collect::<Vec<_>>()), body);
    frame.render_widget(
        Line::styled("↑ ↓ and Space scroll; any other key goes back", tone(Tone::Faint, colour)),
        foot,
    );
}
