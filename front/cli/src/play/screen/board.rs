//! The board's part of the screen.

use std::borrow::Cow;

use kempelen_core::scene::{Part, Scene, Target};
use kempelen_render::text::{self, Canvas, Glyph, Look};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::app::{App, Control};

/// How the scene is to be drawn in `area`.
pub fn look(app: &App, area: Rect) -> Look {
    let spot = |target: &Target| if let Target::Spot(spot) = target { Some(*spot) } else { None };
    let picked = app.picker.clicked();
    let suggested = if picked.is_empty() {
        app.host.hinted_turn().1
    } else {
        app.picker.targets(&app.scene.choices).iter().filter_map(spot).collect()
    };
    Look {
        colour: app.colour,
        room: (area.width.into(), area.height.into()),
        enlarge: true,
        flipped: crate::words::is_flipped(&app.host.view())
            && app.host.table.seats().any(|(_, agent)| agent.is_some()),
        cursor: app
            .cursor
            .filter(|&cursor| app.selected() == Some(Control::Pick(Target::Spot(cursor)))),
        picked: picked.iter().filter_map(spot).collect(),
        suggested,
        ..Look::default()
    }
}

/// Draws the board in the middle of `area`. One that does not fit scrolls to keep the cursor in sight.
pub fn draw(frame: &mut Frame<'_>, app: &mut App, area: Rect, look: &Look) {
    let mut scene = Cow::Borrowed(app.prelude.picture().unwrap_or(&app.scene));
    if !app.typed.is_empty() && !scene.choices.is_empty() && !scene.asks.is_empty() {
        scene.to_mut().spell(&app.typed);
    }
    let canvas = text::draw(&scene, look);
    app.layout.spots = canvas.spots();
    let watched = look.cursor.or(app.scene.last.first().copied());
    let centre = app
        .layout
        .spots
        .iter()
        .find(|(spot, _)| Some(*spot) == watched)
        .map_or((0, usize::MAX), |&(_, place)| place);
    let fit = |size: usize, room: u16, centre: usize| {
        let room = usize::from(room);
        (
            room.saturating_sub(size) as u16 / 2,
            centre.saturating_sub(room / 2).min(size.saturating_sub(room)),
        )
    };
    let ((left, skipped_x), (top, skipped_y)) =
        (fit(canvas.width(), area.width, centre.0), fit(canvas.height(), area.height, centre.1));
    let area = Rect {
        x: area.x + left,
        y: area.y + top,
        width: area.width - left,
        height: area.height - top,
    };
    for (place, glyph) in blit(frame, &canvas, area, (skipped_x, skipped_y)) {
        app.layout.areas.extend(glyph.spot.map(|spot| (place, Control::Pick(Target::Spot(spot)))));
    }
}

/// Draws parts of a scene that take no clicks, as large as `area` allows.
pub fn draw_parts(frame: &mut Frame<'_>, parts: Vec<Part>, area: Rect, colour: bool) {
    let look = Look { colour, room: (area.width.into(), area.height.into()), ..Look::default() };
    blit(frame, &text::draw(&Scene::new(parts, Vec::new()), &look), area, (0, 0));
}

/// Copies a drawing, less its first `skipped` columns and rows, and returns where each glyph went.
pub fn blit<'a>(
    frame: &mut Frame<'_>,
    canvas: &'a Canvas,
    area: Rect,
    skipped: (usize, usize),
) -> Vec<(Rect, &'a Glyph)> {
    let mut placed = Vec::new();
    for (y, row) in (area.top()..area.bottom()).zip(canvas.rows().iter().skip(skipped.1)) {
        for (x, glyph) in (area.left()..area.right()).zip(row.iter().skip(skipped.0)) {
            let text::Style { foreground, background, bold, reverse } = glyph.style;
            let mut style = Style {
                fg: foreground.map(Color::Indexed),
                bg: background.map(Color::Indexed),
                ..Style::new()
            };
            style.add_modifier.set(Modifier::BOLD, bold);
            style.add_modifier.set(Modifier::REVERSED, reverse);
            frame.buffer_mut()[(x, y)].set_char(glyph.character).set_style(style);
            placed.push((Rect::new(x, y, 1, 1), glyph));
        }
    }
    placed
}
