//! Pits and pegs.

use kempelen_core::scene::{Peg, Pit, Pits};

use super::{Canvas, Pen, Style, palette};

pub(super) fn pits(board: &Pits, pen: &Pen<'_>) -> Canvas {
    let count = board.rows[0].len();
    let width = (pen.look.room.0 / (count + 2)).clamp(5, if pen.look.enlarge { 9 } else { 7 });
    let height = if pen.look.enlarge && pen.look.room.1 >= 14 { 6 } else { 5 };
    let mut canvas = Canvas::default();
    let mut hollow = |pit: &Pit, (x, y): (usize, usize), height: usize, name_row: usize| {
        let ink = Style::ink(palette::seat(pit.owner));
        canvas.fill((x, y), (width, height), palette::SLATE, Some(pit.spot));
        canvas.frame((x, y), (width, height), ink);
        let (across, mut left) = (width - 2 - usize::from(width > 6) * 2, pit.seeds as usize);
        for y in (y + 1..y + height - 2).rev() {
            canvas.centre((x, y), width, &"•".repeat(left.min(across)), Style::ink(palette::GOLD));
            left = left.saturating_sub(across);
        }
        canvas.centre(
            (x, y + height - 2),
            width,
            &pit.seeds.to_string(),
            Style::ink(palette::WHITE).heavy(),
        );
        canvas.centre(
            (x, name_row),
            width,
            &format!("{}{}", pit.name, String::from_iter(pen.sign(pit.spot))),
            ink,
        );
    };
    let bottom = 2 * height + 1;
    hollow(&board.stores[0], (0, 1), 2 * height, 0);
    hollow(&board.stores[1], ((count + 1) * width, 1), 2 * height, bottom);
    for (row, pits) in board.rows.iter().enumerate() {
        (1..).zip(pits).for_each(|(column, pit)| {
            hollow(pit, (column * width, 1 + row * height), height, row * bottom)
        });
    }
    canvas
}

pub(super) fn pegs(pegs: &[Peg], pen: &Pen<'_>) -> Canvas {
    let discs =
        pegs.iter().flat_map(|peg| &peg.discs).fold(1, |most, &disc| most.max(disc as usize));
    let growth = if pen.look.enlarge { 2 } else { 1 };
    // The half-width of the largest disc. Discs that cannot all differ in width still show their numbers.
    let reach = (growth * discs + 1)
        .min((pen.look.room.0 / pegs.len().max(1)).saturating_sub(3) / 2)
        .max(2);
    let (width, height, mut canvas) = (2 * reach + 3, discs + 4, Canvas::default());
    for (x, peg) in (0..).step_by(width).zip(pegs) {
        let post = Style::ink(palette::WOOD);
        canvas.fill((x, 0), (width, height), palette::SLATE, Some(peg.spot));
        (1..=discs + 1).for_each(|y| canvas.centre((x, y), width, "┃", post));
        canvas.write((x, discs + 2), &format!("{0}┻{0}", "━".repeat(reach + 1)), post);
        canvas.centre(
            (x, discs + 3),
            width,
            format!("{}{}", peg.name, pen.sign(peg.spot).unwrap_or(' ')).trim_end(),
            Style::ink(palette::WHITE),
        );
        for (y, &disc) in (0..=discs + 1).rev().zip(&peg.discs) {
            let half = 1 + (disc as usize * (reach - 1)).div_ceil(discs);
            let colour = palette::series(disc as usize - 1);
            canvas.centre((x, y), width, &"█".repeat(2 * half + 1), Style::ink(colour));
            let number = disc.to_string();
            let start = x + (width - number.len()) / 2;
            canvas.write((start, y), &number, Style::ink(palette::BLACK).on(colour));
            (start..start + number.len()).for_each(|x| canvas.at((x, y)).keeps_colour = true);
        }
    }
    canvas
}
