//! Pages of text.

use kempelen_core::scene::{Ink, Page, Role};

use super::free::nearest;
use super::{Canvas, Style};

/// Where there is too little room, the beginnings of the last lines are kept.
pub(super) fn draw(page: &Page, (columns, rows): (usize, usize)) -> Canvas {
    let written =
        page.lines.iter().rposition(|line| !line.text().is_empty()).map_or(0, |last| last + 1);
    let all = page.lines[..written].iter().filter(|line| line.role != Role::Overprint).count();
    let (mut canvas, hidden, mut passed) = (Canvas::default(), all.saturating_sub(rows.max(4)), 0);
    for line in &page.lines {
        passed += usize::from(line.role != Role::Overprint);
        let Some(y) = passed.checked_sub(hidden + 1) else { continue };
        let mut x = match line.role {
            Role::Heading | Role::Aside => {
                page.room.0.saturating_sub(line.text().chars().count()) / 2
            }
            Role::Body | Role::Overprint => 0,
        };
        for (text, ink) in &line.runs {
            // The inks are meant for paper, and most terminals are dark.
            let lighter = |ink: Ink| Style::ink(nearest(ink.towards(Ink::CHALK, 0.3)));
            let style = ink.map_or_else(Style::default, lighter);
            let style = if line.role == Role::Heading { style.heavy() } else { style };
            for letter in text.chars() {
                if letter != ' ' && x < columns.max(8) {
                    canvas.write((x, y), letter.encode_utf8(&mut [0; 4]), style);
                }
                x += 1;
            }
        }
    }
    canvas
}
