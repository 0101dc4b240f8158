//! Keys, the mouse and pasted text, as orders to the viewer.

use std::path::Path;

use kempelen_core::scene::View;
use kempelen_core::{Error, Result};
use kempelen_render::svg::Framing;
use kempelen_session::{Order, Viewer, files};
use kempelen_web::export;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::super::app::App;
use super::{Prompt, Screen};
use crate::output::format_of;

impl Screen<'_> {
    pub fn hear(&mut self, event: &Event, app: &mut App) -> Result<()> {
        match (event, &mut self.prompt) {
            (Event::Key(key), _) if key.kind == KeyEventKind::Release => Ok(()),
            (Event::Key(key), Some(_)) => self.type_in(key, app),
            (Event::Key(key), None) => self.on_key(key, app),
            (Event::Paste(text), Some((_, typed))) => {
                typed.extend(text.chars().filter(|character| !character.is_control()));
                Ok(())
            }
            (Event::Paste(text), None) => self.viewer.obey(Order::Paste { text: text.clone() }),
            (Event::Mouse(mouse), _) => self.on_mouse(mouse),
            _ => Ok(()),
        }
    }

    fn on_key(&mut self, key: &KeyEvent, app: &mut App) -> Result<()> {
        let (status, was_helping) = (self.viewer.status(), std::mem::take(&mut self.shows_help));
        let (is_control, is_shifted) =
            (key.modifiers == KeyModifiers::CONTROL, key.modifiers == KeyModifiers::SHIFT);
        let more = |power: u32| (power + 1).min(Viewer::TOP_POWER);
        app.remark = None;
        let order = match key.code {
            KeyCode::Char('c' | 'd' | 'q') if is_control => return self.leave(app),
            KeyCode::Char('s') if is_control => {
                self.keep(app)?;
                app.enter("save");
                return Ok(());
            }
            KeyCode::Char('z') if is_control => Order::Undo,
            _ if was_helping => return Ok(()),
            KeyCode::Esc if status.holding => Order::Drop,
            KeyCode::Esc if status.working => Order::Run { on: false },
            KeyCode::Esc | KeyCode::Char('q') => return self.leave(app),
            KeyCode::Char(' ') => Order::Run { on: !status.running && !status.working },
            KeyCode::Char('n') => Order::Jump { power: 0 },
            KeyCode::Char('g') => Order::Jump { power: self.jump },
            KeyCode::Char('+' | '=') => Order::Speed { power: more(status.speed) },
            KeyCode::Char('-') => Order::Speed { power: status.speed.saturating_sub(1) },
            KeyCode::Char('i') => Order::Zoom { by: 1, at: self.cursor },
            KeyCode::Char('o') => Order::Zoom { by: -1, at: self.cursor },
            KeyCode::Char('f') => Order::Fit,
            KeyCode::Char('a') => Order::Follow { on: !status.following },
            KeyCode::Char('r') => Order::Turn,
            KeyCode::Char('m') => Order::Flip,
            KeyCode::Char('c') => Order::Clear,
            KeyCode::Char('b') => Order::Restart,
            KeyCode::Char('u') => Order::Undo,
            KeyCode::Char('t') => {
                let tool = self.viewer.position().offer().tools.first();
                Order::Tool { name: tool.ok_or(Error::input("there are no tools"))?.name.into() }
            }
            KeyCode::Tab | KeyCode::BackTab => self.next_stamp(key.code == KeyCode::Tab, app),
            KeyCode::Enter => {
                let at = self.move_cursor((0, 0))?;
                self.viewer.obey(Order::Press { at })?;
                Order::Release
            }
            KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down => {
                let way = |less, more| i32::from(key.code == more) - i32::from(key.code == less);
                let (right, down) =
                    (way(KeyCode::Left, KeyCode::Right), way(KeyCode::Up, KeyCode::Down));
                if !is_shifted {
                    return self.move_cursor((right, down)).map(drop);
                }
                let far = i32::from(self.picture.height) / 2;
                Order::Pan { right: right * far, down: down * far }
            }
            other => {
                match other {
                    KeyCode::Char(']') => self.jump = more(self.jump),
                    KeyCode::Char('[') => self.jump = self.jump.saturating_sub(1),
                    KeyCode::Char('p') => self.prompt = Some((Prompt::Open, String::new())),
                    KeyCode::Char('w') => self.prompt = Some((Prompt::Write, String::new())),
                    KeyCode::Char('?') | KeyCode::F(1) => self.shows_help = true,
                    _ => {}
                }
                return Ok(());
            }
        };
        self.viewer.obey(order)
    }

    fn leave(&mut self, app: &mut App) -> Result<()> {
        app.leaving = true;
        self.viewer.obey(Order::Run { on: false })
    }

    fn next_stamp(&mut self, is_forward: bool, app: &mut App) -> Order {
        let stamps =
            self.viewer.position().verbs().plane().map(|it| it.stamps()).unwrap_or_default();
        let by = if is_forward { 1 } else { stamps.len().saturating_sub(1) };
        let index = self.stamp.map_or(0, |index| (index + by) % stamps.len().max(1));
        let name = stamps.get(index).map_or("", |(name, _)| name).to_owned();
        let advice = "Enter or a click puts it down; r turns it, m mirrors it, Tab takes the next";
        (self.stamp, app.remark) = (Some(index), Some((format!("{name}: {advice}."), false)));
        Order::Stamp { name }
    }

    /// Moves by so many dots, and at an edge moves the view instead.
    fn move_cursor(&mut self, (right, down): (i32, i32)) -> Result<(i32, i32)> {
        let (width, height) = (i32::from(self.picture.width), 2 * i32::from(self.picture.height));
        let moved = |(x, y)| (x + right * self.dot, y + down * self.dot);
        let (x, y) = self.cursor.map_or((width / 2, height / 2), moved);
        let at = (x.min(width - 1).max(0), y.min(height - 1).max(0));
        if at != (x, y) {
            self.viewer.obey(Order::Pan { right: x - at.0, down: y - at.1 })?;
        }
        self.cursor = Some(at);
        self.viewer.obey(Order::Point { at: self.cursor }).map(|()| at)
    }

    fn on_mouse(&mut self, mouse: &MouseEvent) -> Result<()> {
        let Self { picture, .. } = *self;
        let at = (
            i32::from(mouse.column) - i32::from(picture.x),
            2 * (i32::from(mouse.row) - i32::from(picture.y)),
        );
        let (is_inside, status) =
            (picture.contains((mouse.column, mouse.row).into()), self.viewer.status());
        self.cursor = None;
        let order = match (mouse.kind, self.grip) {
            (MouseEventKind::Up(_), _) => {
                self.grip = None;
                Order::Release
            }
            (MouseEventKind::Drag(_), Some((x, y))) => {
                self.grip = Some(at);
                Order::Pan { right: x - at.0, down: y - at.1 }
            }
            _ if !is_inside => return Ok(()),
            (MouseEventKind::Down(MouseButton::Left), _)
                if status.shrink == 0 || status.holding =>
            {
                Order::Press { at }
            }
            (MouseEventKind::Down(_), _) => {
                self.grip = Some(at);
                return Ok(());
            }
            (MouseEventKind::ScrollUp, _) => Order::Zoom { by: 1, at: Some(at) },
            (MouseEventKind::ScrollDown, _) => Order::Zoom { by: -1, at: Some(at) },
            _ => Order::Point { at: Some(at) },
        };
        self.viewer.obey(order)
    }

    fn type_in(&mut self, key: &KeyEvent, app: &mut App) -> Result<()> {
        let Some((prompt, mut typed)) = self.prompt.take() else { return Ok(()) };
        match key.code {
            KeyCode::Enter if prompt == Prompt::Write => {
                return self.write(Path::new(typed.trim()), app);
            }
            KeyCode::Enter if typed.trim() == "-" => return Err(Error::input("name a file")),
            KeyCode::Enter => {
                let path = Path::new(typed.trim());
                return self.viewer.paste(&files::read(path)?).map_err(|it| it.at(path.display()));
            }
            KeyCode::Esc => return Ok(()),
            KeyCode::Char(_) if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
            KeyCode::Char(character) => typed.push(character),
            KeyCode::Backspace => drop(typed.pop()),
            _ => {}
        }
        self.prompt = Some((prompt, typed));
        Ok(())
    }

    fn write(&mut self, path: &Path, app: &mut App) -> Result<()> {
        let format =
            format_of(path, &[self.viewer.position().offer().formats, &export::PICTURES].concat())?;
        if path.exists() {
            return Err(Error::input(format!(
                "{} is there already; give another name",
                path.display()
            )));
        }
        self.keep(app)?;
        let (session, view) = (app.host.table.session(), View::default());
        let bytes = export::session(session, &view, &Framing::default(), format, &|| Ok(()))?;
        files::write_atomically(path, &bytes)?;
        app.remark = Some((format!("It is in {}.", path.display()), false));
        Ok(())
    }
}
