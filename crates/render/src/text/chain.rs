//! A string of beads, laid out in rows. Under each bead stands its partner, with a bracket towards it.

use kempelen_core::scene::{Chain, Mark, PieceShape};

use super::{Canvas, Pen, Style, palette};

pub(super) fn draw(chain: &Chain, pen: &Pen<'_>) -> Canvas {
    let width = 2 + chain.beads.iter().map(|(_, cell)| cell.name.len()).fold(2, usize::max);
    let across = if pen.look.room.0 >= 20 * width { 20 } else { 10 };
    let is_roomy = pen.look.room.1 >= 3 * chain.beads.len().div_ceil(across);
    let (height, mut canvas) = (2 + usize::from(is_roomy), Canvas::default());
    for (index, (_, cell)) in chain.beads.iter().enumerate() {
        let (x, y) = (index % across * width, index / across * height);
        canvas.fill((x, y), (width, 2), palette::SLATE, Some(cell.spot));
        if let Some(PieceShape::Bead(hue)) = cell.piece.map(|piece| piece.shape) {
            let name = format!("{}{:<2$}", hue.letter(), cell.name, width - 2);
            canvas.write((x, y), &name, Style::ink(palette::BLACK).on(palette::hue(hue)));
            (x..x + width - 1).for_each(|x| canvas.at((x, y)).keeps_colour = true);
        }
        let under = match chain.partner(index) {
            Some(other) if other > index => format!("({}", chain.beads[other].1.name),
            Some(other) => format!("{})", chain.beads[other].1.name),
            None => " ·".to_owned(),
        };
        canvas.write((x, y + 1), &under, Style::ink(palette::WHITE));
        if let Some(sign) = pen.sign(cell.spot).or(cell.marks.contains(&Mark::Lit).then_some('#')) {
            canvas.write((x + width - 1, y), &sign.to_string(), Style::ink(palette::WHITE).heavy());
        }
    }
    canvas
}
