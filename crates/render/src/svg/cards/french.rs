//! The French deck. Its suits are drawn, because fonts differ and some show them as emoji.

use kempelen_core::scene::{Card, Suit};

use super::super::sheet::{Sheet, put};
use super::both_ways;
use super::courts::{self, Person};

pub const HEART: &str = "M0 10C-14-1-11-10-5-10-2-10 0-7 0-5 0-7 2-10 5-10 11-10 14-1 0 10";
const RED: &str = "#c2261d";
const BLACK: &str = "#1b1b20";

/// A suit's outline, about 20 across, and its colour.
fn sign(suit: Suit) -> (&'static str, &'static str) {
    match suit {
        Suit::Hearts => (HEART, RED),
        Suit::Diamonds => ("M0-11Q3-5 8.5 0 3 5 0 11-3 5-8.5 0-3-5 0-11", RED),
        Suit::Clubs => {
            ("M-4 10Q-1 8-1 3A5 5 0 1 1-3.5-2.5 5 5 0 1 1 3.5-2.5 5 5 0 1 1 1 3Q1 8 4 10Z", BLACK)
        }
        _ => ("M0-11C-13-1-10 6-5 6Q-2 6-1 3.5-1 8-4 10H4Q1 8 1 3.5 2 6 5 6C10 6 13-1 0-11", BLACK),
    }
}

/// The heights of the pips in each side column, and in the middle one.
fn pips(rank: u8) -> (&'static [i8], &'static [i8]) {
    match rank {
        2 => (&[], &[-36, 36]),
        3 => (&[], &[-36, 0, 36]),
        4 => (&[-36, 36], &[]),
        5 => (&[-36, 36], &[0]),
        6 => (&[-36, 0, 36], &[]),
        7 => (&[-36, 0, 36], &[-18]),
        8 => (&[-36, 0, 36], &[-18, 18]),
        9 => (&[-39, -13, 13, 39], &[0]),
        _ => (&[-39, -13, 13, 39], &[-26, 26]),
    }
}

pub fn face(sheet: &mut Sheet, card: Card) {
    let (path, ink) = sign(card.suit);
    let pip = |(x, y): (i8, i8), scale: f64| {
        let down = if y > 0 { -scale } else { scale };
        format!(
            r#"<path d="{path}" fill="{ink}" transform="translate({x} {y}) scale({scale} {down})"/>"#
        )
    };
    match card.rank {
        14 => put!(sheet, "{}", pip((0, 0), 2.1)),
        11..=13 => {
            let person = [Person::Page, Person::Queen, Person::King][usize::from(card.rank) - 11];
            let colours = if ink == RED { (RED, "#2b5fa8") } else { ("#2b5fa8", RED) };
            let figure = courts::art(person, colours);
            both_ways(sheet, &format!(r#"<g transform="scale(1.1)">{figure}</g>"#));
        }
        rank => {
            let (sides, middle) = pips(rank);
            let columns = [(-12, sides), (0, middle), (12, sides)];
            for place in
                columns.into_iter().flat_map(|(x, column)| column.iter().map(move |&y| (x, y)))
            {
                put!(sheet, "{}", pip(place, 0.7));
            }
        }
    }
    let mut corner = Sheet::default();
    let narrow = if card.rank == 10 { r#"transform="translate(-9 0) scale(.7 1)""# } else { "" };
    corner.text(
        (-32.0, -51.0),
        27.0,
        ink,
        &format!(r#"text-anchor="middle" font-weight="bold" {narrow}"#),
        card.index(),
    );
    both_ways(sheet, &(corner.body + &pip((-32, -26), 0.95)));
}
