//! Playing cards.

use kempelen_core::scene::{Card, Suit};

use super::{Canvas, Style, palette};

pub(super) fn paper(card: Option<Card>) -> u8 {
    match card {
        Some(card) if card.suit.is_hungarian() => palette::FLOOR,
        Some(_) => palette::WHITE,
        None => palette::CARD_BACK,
    }
}

fn ink(suit: Suit) -> Style {
    let colour = match suit {
        Suit::Spades | Suit::Clubs => palette::BLACK,
        Suit::Hearts | Suit::Diamonds | Suit::Reds => palette::RED,
        Suit::Bells => 172,
        Suit::Acorns => palette::CHOCOLATE,
        Suit::Leaves => 28,
    };
    Style::ink(colour).heavy()
}

/// Draws as much of a card as shows, on its paper. A tall one has a frame, and the others only their left edge.
pub(super) fn draw(
    canvas: &mut Canvas,
    card: Option<Card>,
    (x, y): (usize, usize),
    (width, height): (usize, usize),
    colour: bool,
) {
    let edge = Style::ink(if card.is_some() { palette::GREY } else { palette::WHITE });
    let (is_framed, is_whole) = (height >= 4 && width >= 3, 3 * width >= 4 * height - 2);
    (y..y + height)
        .for_each(|y| canvas.write((x, y), if colour && !is_framed { "▏" } else { "│" }, edge));
    let (top, rows) = if is_framed { (y + 1, height - 2) } else { (y, height) };
    let inside = width - 1 - usize::from(is_framed && is_whole);
    if is_framed && is_whole {
        canvas.frame((x, y), (width, height), edge);
    } else if is_framed {
        canvas.write((x, y), &format!("╭{}", "─".repeat(inside)), edge);
        canvas.write((x, y + height - 1), &format!("╰{}", "─".repeat(inside)), edge);
    }
    let Some(card) = card else {
        return (top..top + rows).for_each(|y| canvas.write((x + 1, y), &"░".repeat(inside), edge));
    };
    let (ink, sign) = (ink(card.suit), card.suit.sign().to_string());
    let index =
        if card.rank == 10 && inside < 2 + usize::from(rows == 1) { "T" } else { card.index() };
    canvas.write((x + 1, top), index, ink);
    canvas.write(if rows == 1 { (x + 1 + index.len(), top) } else { (x + 1, top + 1) }, &sign, ink);
    if is_framed && is_whole && rows >= 4 {
        canvas.write((x + width - 2, top + rows - 2), &sign, ink);
        canvas.write((x + width - 1 - index.len(), top + rows - 1), index, ink);
    }
}
