//! The Hungarian deck. By custom its numbers are Roman, an over has its suit's sign high and an under has it low,
//! and the aces show the seasons.

use kempelen_core::scene::{Card, Suit};

use super::super::sheet::{Sheet, put};
use super::courts::{self, Person};
use super::french::HEART;
use super::{both_ways, inset};

const BROWN: &str = "#4a2c14";
const BOLD: &str = r#"text-anchor="middle" font-weight="bold""#;
const RED: &str = "#c8281e";
const GREEN: &str = "#2f8a3c";
const YELLOW: &str = "#edb922";

/// A suit's sign, about 20 across.
fn sign(suit: Suit, (x, y): (f64, f64), scale: f64) -> String {
    let shapes: &[(&str, &str)] = match suit {
        Suit::Bells => &[
            ("M-2.5 9A2.5 2.5 0 1 0 2.5 9Z", RED),
            ("M-9 0A9 9 0 0 1 9 0Z", YELLOW),
            ("M-9 0A9 9 0 0 0 9 0Z", GREEN),
            ("M-9.5-2H9.5V2H-9.5Z", RED),
        ],
        Suit::Acorns => &[
            ("M-5.5 2Q-7-9 0-11V2Z", YELLOW),
            ("M5.5 2Q7-9 0-11V2Z", RED),
            ("M-7.5 1H7.5Q7 8 1.2 8.5V12H-1.2V8.5Q-7 8-7.5 1Z", GREEN),
        ],
        Suit::Leaves => &[
            ("M0-12C-3-6-12-2-9 5Q-6 10 0 6V12", GREEN),
            ("M0-12C3-6 12-2 9 5Q6 10 0 6Z", "#a6c437"),
        ],
        _ => &[(HEART, RED), ("M0 10C14-1 11-10 5-10 2-10 0-7 0-5Z", "#ea5a45")],
    };
    let shapes: String =
        shapes.iter().map(|(path, fill)| format!(r#"<path d="{path}" fill="{fill}"/>"#)).collect();
    format!(
        r#"<g transform="translate({x} {y}) scale({scale})" stroke="{BROWN}" stroke-width=".7">{shapes}</g>"#
    )
}

/// A flower, the sun, a bunch of grapes or a snowflake, with the season's name.
fn season(suit: Suit) -> (String, &'static str) {
    let round = |count: u32, part: &str| -> String {
        (0..count)
            .map(|at| format!(r#"<g transform="rotate({})">{part}</g>"#, at * 360 / count))
            .collect()
    };
    let disc = |radius: u32| {
        format!(r#"<circle r="{radius}" fill="{YELLOW}" stroke="{BROWN}" stroke-width=".7"/>"#)
    };
    match suit {
        Suit::Bells => {
            (round(12, r##"<path d="M-3-10 0-21 3-10Z" fill="#e8801c"/>"##) + &disc(11), "NYÁR")
        }
        Suit::Acorns => (
            round(
                6,
                r##"<path d="M0 0V-20M-5-17 0-12 5-17" fill="none" stroke="#3f7fc0" stroke-width="2"/>"##,
            ),
            "TÉL",
        ),
        Suit::Leaves => {
            let grapes = [(-9, -7), (0, -8), (9, -7), (-5, 2), (5, 2), (0, 11)];
            let grapes = grapes.map(|(x, y)| {
                format!(r##"<circle cx="{x}" cy="{y}" r="5.5" fill="#74368c" stroke="#fbf1d6"/>"##)
            });
            (
                format!(
                    r#"<path d="M0-11Q2-24 15-19 10-11 0-11" fill="{GREEN}"/>{}"#,
                    grapes.concat()
                ),
                "ŐSZ",
            )
        }
        _ => (
            round(
                6,
                r##"<ellipse cy="-12" rx="5.5" ry="8" fill="#ee8fb0" stroke="#b84a72" stroke-width=".7"/>"##,
            ) + &disc(6),
            "TAVASZ",
        ),
    }
}

pub fn face(sheet: &mut Sheet, Card { rank, suit }: Card) {
    sheet.rect(inset(4.0), &format!(r#"fill="none" stroke="{BROWN}" stroke-width=".8""#));
    let mut half = Sheet::default();
    match rank {
        14 => {
            let (emblem, name) = season(suit);
            put!(sheet, "{emblem}");
            half.text((0.0, -29.0), 9.0, BROWN, BOLD, name);
            put!(half, "{}{}", sign(suit, (-26.0, -47.0), 1.2), sign(suit, (26.0, -47.0), 1.2));
        }
        11..=13 => {
            let (person, name, height) = match rank {
                11 => (Person::Herdsman, "ALSÓ", -14.0),
                12 => (Person::Hussar, "FELSŐ", -49.0),
                _ => (Person::King, "KIRÁLY", -49.0),
            };
            let colours = match suit {
                Suit::Bells => ("#2b5fa8", RED),
                Suit::Acorns => ("#8a5a24", GREEN),
                Suit::Leaves => (GREEN, RED),
                _ => (RED, GREEN),
            };
            put!(half, r#"<g transform="scale(1.08)">{}</g>"#, courts::art(person, colours));
            put!(half, "{}", sign(suit, (-31.0, height), 1.0));
            half.text(
                (30.0, 33.0),
                8.5,
                BROWN,
                &format!(r#"{BOLD} transform="rotate(-90)""#),
                name,
            );
        }
        _ => {
            let rank = rank.clamp(7, 10);
            let rows = f64::from(rank / 2);
            for row in (0..rank / 2).map(f64::from) {
                let y = (row / (rows - 1.0) - 0.5) * 84.0;
                put!(sheet, "{}{}", sign(suit, (-28.0, y), 0.9), sign(suit, (28.0, y), 0.9));
            }
            let stem = r#"<path d="M0-38Q8-26 0-14M0-26Q-9-26-11-33M3-21Q11-20 13-27" fill="none" stroke-width="1.4""#;
            put!(half, r#"{stem} stroke="{GREEN}"/>"#);
            half.text(
                (0.0, -52.0),
                15.0,
                BROWN,
                BOLD,
                ["VII", "VIII", "IX", "X"][usize::from(rank) - 7],
            );
            if rank % 2 == 1 {
                put!(sheet, "{}", sign(suit, (0.0, 0.0), 0.9));
            }
        }
    }
    both_ways(sheet, &half.body);
}
