//! What objects are called. One with no name here goes by its apgcode, as in Adam Goucher's Catagolue.

use kempelen_core::Area;

use super::objects::{Cycle, normal};
use crate::conway::tree::Place;

const NAMES: [(&str, &str); 34] = [
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_bd", "snake"),
    ("xs6_39c", "aircraft carrier"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// A larger object is only said to be oversized.
const WIDEST: i128 = 40;

/// Allan Wechsler's notation: strips of five rows with `z` between them, a digit for each column, and
/// short forms for runs of empty columns.
fn wechsler(cells: &[Place]) -> String {
    let mut strips = Vec::<[u8; WIDEST as usize]>::new();
    for &(x, y) in cells {
        strips.resize(strips.len().max(y as usize / 5 + 1), [0; _]);
        strips[y as usize / 5][x as usize] |= 1 << (y % 5);
    }
    let spell = |strip: &[u8; _]| {
        let (mut text, mut gap) = (Vec::new(), 0);
        for &column in strip {
            if column == 0 {
                gap += 1;
                continue;
            }
            match std::mem::take(&mut gap) {
                0 => {}
                short @ 1..=3 => text.push(b"0wx"[short - 1]),
                long => text.extend([b'y', DIGITS[long - 4]]),
            }
            text.push(DIGITS[usize::from(column)]);
        }
        text.into_iter().map(char::from).collect::<String>()
    };
    strips.iter().map(spell).collect::<Vec<_>>().join("z")
}

pub fn name(cycle: &Cycle) -> String {
    let kind = match cycle.period() {
        period if cycle.shift != (0, 0) => format!("q{period}"),
        1 => format!("s{}", cycle.phases[0].len()),
        period => format!("p{period}"),
    };
    let is_small = |cells: &&Vec<Place>| {
        Area::about(cells.iter().copied()).is_some_and(|it| it.size().0.max(it.size().1) <= WIDEST)
    };
    let spellings = cycle.phases.iter().filter(is_small).flat_map(|cells| {
        (0..8).map(|way| {
            let turned = cells.iter().map(|&(x, y)| {
                let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
                (if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y })
            });
            wechsler(&normal(turned.collect()).1)
        })
    });
    let code = match spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))) {
        Some(spelling) => format!("x{kind}_{spelling}"),
        None => format!("ov_{kind}"),
    };
    NAMES.iter().find(|(known, _)| *known == code).map_or(code.clone(), |it| it.1.to_owned())
}
