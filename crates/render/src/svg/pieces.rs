//! The pieces, and the paints that several parts share.

use kempelen_core::Player;
use kempelen_core::scene::{Hue, PieceShape};

use super::{chessmen, figures};

/// Okabe and Ito's colours, which the colour-blind can tell apart.
pub const SERIES: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00", "#888888"];

/// The colour of a curve that counts beads.
pub fn hue(hue: Hue) -> &'static str {
    ["#d8402c", "#2a7fd4", "#d9a400", "#1fa05c", "#a463d6", "#999999"][hue as usize]
}

/// Gradients lit from the top left: a name, the lit colour and the shaded one.
const ROUND: [(&str, &str, &str); 12] = [
    ("stone0", "#6b6b70", "#0d0d10"),
    ("stone1", "#ffffff", "#d3d0c8"),
    ("stone2", "#6fc0f0", "#005a91"),
    ("stone3", "#ffab66", "#b04a00"),
    ("red", "#ff9a85", "#b81d0e"),
    ("blue", "#8cc8ff", "#124fa8"),
    ("yellow", "#fff6a8", "#e0a800"),
    ("green", "#9cf0b4", "#0e8a46"),
    ("purple", "#dcb0ff", "#6f2ba8"),
    ("white", "#ffffff", "#c4c2bc"),
    ("seed", "#fff6dc", "#d3a044"),
    ("felt", "#23805a", "#11492f"),
];

/// Gradients from top to bottom.
const FLAT: [(&str, &str, &str); 4] = [
    ("batter", "#f3cd83", "#cf9240"),
    ("wood", "#ecc688", "#dcae68"),
    ("timber", "#9a6433", "#74451f"),
    ("hollow", "#2f1a0b", "#5a3517"),
];

/// The paints that `body` uses.
pub fn definitions(body: &str) -> String {
    let used = |name: &str| body.contains(&format!("url(#k-{name})"));
    let stops = |from: &str, to: &str| {
        format!(r#"<stop stop-color="{from}"/><stop offset="1" stop-color="{to}"/>"#)
    };
    let round = ROUND.iter().filter(|paint| used(paint.0)).map(|(name, from, to)| {
        let stops = stops(from, to);
        format!(
            r#"<radialGradient id="k-{name}" cx=".38" cy=".32" r=".75">{stops}</radialGradient>"#
        )
    });
    let flat = FLAT.iter().filter(|paint| used(paint.0)).map(|(name, from, to)| {
        format!(
            r#"<linearGradient id="k-{name}" x2="0" y2="1">{}</linearGradient>"#,
            stops(from, to)
        )
    });
    let hatch = used("hatch").then(|| {
        r##"<pattern id="k-hatch" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="8" height="8" fill="#39404d" opacity=".5"/><rect width="2" height="8" fill="#1c2029" opacity=".4"/></pattern>"##.to_owned()
    });
    let gloss = used("gloss").then(|| {
        r##"<radialGradient id="k-gloss" cx=".36" cy=".28" r=".8"><stop stop-color="#fff" stop-opacity=".35"/><stop offset=".5" stop-color="#fff" stop-opacity="0"/><stop offset="1" stop-opacity=".3"/></radialGradient>"##.to_owned()
    });
    match round.chain(flat).chain(hatch).chain(gloss).collect::<String>() {
        paints if paints.is_empty() => paints,
        paints => format!("<defs>{paints}</defs>\n"),
    }
}

/// A piece about the origin, for a cell 40 wide.
pub fn art(shape: PieceShape, owner: Player) -> String {
    let seat = owner.index() % 4;
    let stone = format!(
        r##"<circle cx="1" cy="2" r="17" opacity=".28"/><circle r="17" fill="url(#k-stone{seat})" stroke="#0005" stroke-width=".6"/>"##
    );
    match shape {
        PieceShape::Stone => stone,
        PieceShape::FixedStone => {
            stone + r##"<path d="M0-8 8 0 0 8-8 0Z" fill="#9b7fd4" stroke="#fff"/>"##
        }
        PieceShape::Tile(number) => figures::tile(number, seat == 1),
        PieceShape::Pawn
        | PieceShape::Knight
        | PieceShape::Bishop
        | PieceShape::Rook
        | PieceShape::Queen
        | PieceShape::King => chessmen::art(shape.chessman().unwrap_or_default(), seat == 0),
        PieceShape::Mouse => figures::MOUSE.into(),
        PieceShape::Cheese => figures::CHEESE.into(),
        PieceShape::Bee => [figures::BEE, if seat == 1 { figures::BOW } else { "" }].concat(),
        PieceShape::Draught => figures::draught(seat == 0, false),
        PieceShape::CrownedDraught => figures::draught(seat == 0, true),
        PieceShape::Match => figures::MATCH.into(),
        PieceShape::Coin => figures::COIN.into(),
        PieceShape::Chocolate => figures::CHOCOLATE.into(),
        PieceShape::Poison => [figures::CHOCOLATE, figures::SKULL].concat(),
        PieceShape::Car(degrees) => {
            format!(r#"<g transform="rotate({degrees})">{}</g>"#, figures::CAR)
        }
        PieceShape::Runner => figures::RUNNER.into(),
        PieceShape::Infantry => figures::counter(SERIES[seat], figures::SOLDIER),
        PieceShape::Tank => figures::counter(SERIES[seat], figures::TANK),
        PieceShape::Gun => figures::counter(SERIES[seat], figures::GUN),
        PieceShape::Bead(hue) => {
            let (name, letter) = (hue.name(), hue.letter());
            format!(
                r##"<circle cx="1" cy="2" r="17" opacity=".28"/><circle r="17" fill="url(#k-{name})" stroke="#0005" stroke-width=".6"/><text y="5" font-size="14" font-weight="bold" text-anchor="middle" opacity=".42" fill="#000">{letter}</text>"##
            )
        }
        PieceShape::Grass => figures::GRASS.into(),
        PieceShape::Rabbit => figures::RABBIT.into(),
        PieceShape::Fox => figures::FOX.into(),
        PieceShape::Sign => {
            let path = [
                "M-10-10 10 10M10-10-10 10",
                "M0-11A11 11 0 0 0 0 11 11 11 0 0 0 0-11",
                "M0-11 11.5 9.5H-11.5Z",
                "M-10-10H10V10H-10Z",
            ][seat];
            format!(
                r#"<path d="{path}" fill="none" stroke="{}" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"/>"#,
                SERIES[seat]
            )
        }
    }
}

/// A row of pips along the foot of a piece.
pub fn strength(left: u8, whole: u8) -> String {
    let pip = |index: u8| {
        let (x, ink) =
            (5.4 * (f64::from(index) - f64::from(whole - 1) / 2.0), ["#0006", "#ffe36e"]);
        format!(
            r#"<circle cx="{x:.1}" cy="13" r="2.1" fill="{}"/>"#,
            ink[usize::from(index < left)]
        )
    };
    (0..whole).map(pip).collect()
}
