//! Keys and clicks.

use kempelen_core::scene::{Picker, Spot, Target};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::app::{App, Control};
use super::dials::Twist;

const LONGEST_INPUT: usize = 4096;

/// Acts on an event. True if the screen needs drawing again.
pub fn handle(app: &mut App, event: &Event) -> bool {
    let is_press = match *event {
        Event::Key(key) => key.kind != KeyEventKind::Release,
        Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
        _ => false,
    };
    if is_press && app.prelude.skip() {
        return true;
    }
    match *event {
        Event::Key(key) if key.kind != KeyEventKind::Release => on_key(app, key),
        Event::Mouse(mouse) => return on_mouse(app, mouse),
        _ => {}
    }
    true
}

fn on_key(app: &mut App, key: KeyEvent) {
    let command = match key.code {
        KeyCode::Char('c' | 'd' | 'q') => "quit",
        KeyCode::Char('z') => "undo",
        KeyCode::Char('y') => "redo",
        KeyCode::Char('s') => "save",
        KeyCode::Char('g') => "go",
        _ => "",
    };
    if key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char(_)) {
        match key.code {
            KeyCode::Char('u') => app.typed.clear(),
            KeyCode::Char('h') => drop(app.typed.pop()),
            KeyCode::Char('j') => on_key(app, KeyCode::Enter.into()),
            _ => {
                app.page = None;
                app.enter(command);
            }
        }
    } else if app.curtain.take().is_some() {
    } else if app.page.is_some() {
        match key.code {
            KeyCode::Up | KeyCode::Char('k') => scroll(app, -1),
            KeyCode::Down | KeyCode::Char('j') => scroll(app, 1),
            KeyCode::PageUp => scroll(app, -16),
            KeyCode::PageDown | KeyCode::Char(' ') => scroll(app, 16),
            _ => app.page = None,
        }
    } else {
        on_game_key(app, key.code);
    }
}

/// What a key does to the dials, if there are any.
fn twist(app: &App, key: KeyCode) -> Option<Control> {
    let (chosen, last) = (app.dials.chosen, app.dials.len().checked_sub(1)?);
    let (dial, steps) = match key {
        KeyCode::Up => (chosen.saturating_sub(1), 0),
        KeyCode::Down => ((chosen + 1).min(last), 0),
        KeyCode::Left => (chosen, -1),
        KeyCode::Right => (chosen, 1),
        KeyCode::PageDown => (chosen, -10),
        KeyCode::PageUp => (chosen, 10),
        _ => return None,
    };
    Some(Control::Dial(dial, Twist::By(steps)))
}

fn on_game_key(app: &mut App, key: KeyCode) {
    if let Some(control) = twist(app, key) {
        return app.press(control);
    }
    match key {
        KeyCode::F(1) => app.press(Control::Command("help")),
        KeyCode::Char('?') if app.typed.is_empty() => app.press(Control::Command("hint")),
        KeyCode::Enter | KeyCode::Char(' ') if app.typed.is_empty() => match app.selected() {
            Some(control) => app.press(control),
            None => move_cursor(app, (0, 0)),
        },
        KeyCode::Enter if app.is_spelling_by_cursor() => {
            app.selected().into_iter().for_each(|key| app.press(key))
        }
        KeyCode::Enter => {
            let line = std::mem::take(&mut app.typed);
            app.enter(&line);
        }
        KeyCode::Char(character) if app.typed.len() < LONGEST_INPUT => app.typed.push(character),
        KeyCode::Backspace => drop(app.typed.pop()),
        KeyCode::Esc => back_out(app),
        KeyCode::Tab => move_focus(app, true),
        KeyCode::BackTab => move_focus(app, false),
        KeyCode::Left | KeyCode::Right if app.layout.spots.is_empty() => {
            move_focus(app, key == KeyCode::Right)
        }
        KeyCode::Left => move_cursor(app, (-1, 0)),
        KeyCode::Right => move_cursor(app, (1, 0)),
        KeyCode::Up => move_cursor(app, (0, -1)),
        KeyCode::Down => move_cursor(app, (0, 1)),
        _ => {}
    }
}

fn on_mouse(app: &mut App, mouse: MouseEvent) -> bool {
    match mouse.kind {
        MouseEventKind::ScrollUp => scroll(app, -3),
        MouseEventKind::ScrollDown => scroll(app, 3),
        MouseEventKind::Down(_) if app.curtain.take().is_some() || app.page.take().is_some() => {}
        MouseEventKind::Down(MouseButton::Right) => back_out(app),
        MouseEventKind::Down(MouseButton::Left) => {
            let hit = app
                .layout
                .areas
                .iter()
                .find(|(area, _)| area.contains((mouse.column, mouse.row).into()));
            if let Some(&(_, control)) = hit {
                app.focus = None;
                if let (Control::Pick(Target::Spot(spot)), Some(cursor)) =
                    (control, &mut app.cursor)
                {
                    *cursor = spot;
                }
                app.press(control);
            }
        }
        _ => return false,
    }
    true
}

fn scroll(app: &mut App, lines: isize) {
    if let Some((_, top)) = &mut app.page {
        *top = top.saturating_add_signed(lines);
    }
}

fn back_out(app: &mut App) {
    if app.typed.is_empty() && app.picker.clicked().is_empty() {
        if app.host.is_on_auto() {
            app.enter("auto");
        }
        app.thinking.iter().for_each(|thinking| thinking.hurry());
    }
    app.typed.clear();
    (app.picker, app.focus, app.remark) = (Picker::default(), None, None);
}

fn move_focus(app: &mut App, forward: bool) {
    let controls = app.layout.areas.iter().map(|&(_, control)| control);
    let mut buttons: Vec<Control> = controls
        .filter(|control| !matches!(control, Control::Pick(Target::Spot(_)) | Control::Dial(..)))
        .collect();
    if !forward {
        buttons.reverse();
    }
    let next = buttons
        .iter()
        .position(|&button| Some(button) == app.selected())
        .map_or(0, |index| index + 1);
    app.focus = buttons.get(next).copied();
}

/// Moves to the nearest spot that way, going round to the far side at an edge. The cursor first
/// appears on the legal spot nearest the middle.
pub fn move_cursor(app: &mut App, (right, down): (isize, isize)) {
    app.focus = None;
    let spots = &app.layout.spots;
    // A character is about twice as tall as it is wide.
    let place = |&(spot, (x, y)): &(Spot, (usize, usize))| (spot, x as isize, 2 * y as isize);
    let next = match spots.iter().map(place).find(|&(spot, ..)| Some(spot) == app.cursor) {
        Some((_, from_x, from_y)) => {
            let offsets = spots.iter().map(place).map(|(spot, x, y)| {
                (
                    spot,
                    (x - from_x) * right + (y - from_y) * down,
                    ((x - from_x) * down + (y - from_y) * right).abs(),
                )
            });
            offsets
                .filter(|&(_, along, _)| along != 0)
                .min_by_key(|&(_, along, across)| (across, along < 0, along))
                .map(|(spot, ..)| spot)
        }
        None => {
            let (legal, count) =
                (app.picker.targets(&app.scene.choices), spots.len().max(1) as isize);
            let (xs, ys) =
                spots.iter().map(place).fold((0, 0), |(xs, ys), (_, x, y)| (xs + x, ys + y));
            let rank = |&(spot, x, y): &(Spot, isize, isize)| {
                (
                    !legal.contains(&Target::Spot(spot)),
                    (x - xs / count).abs() + (y - ys / count).abs(),
                )
            };
            spots.iter().map(place).min_by_key(rank).map(|(spot, ..)| spot)
        }
    };
    app.cursor = next.or(app.cursor);
}
