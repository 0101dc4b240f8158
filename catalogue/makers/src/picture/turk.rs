//! A bust of Kempelen's chess automaton, modelled from ellipsoids and lit from the left.

use super::grey::Grey;
use crate::plane::turned;

const SIZE: (usize, usize) = (400, 480);
const SKIN: f64 = 0.86;
const HAIR: f64 = 0.1;

/// An ellipsoid: its centre across, down and towards us, its three radii, its tilt, and how light it is.
/// The picture is 100 wide, with 0 in the middle.
type Lump = [f64; 8];

const MIDDLE: [Lump; 13] = [
    [0.0, 124.0, -6.0, 48.0, 28.0, 16.0, 0.0, 0.3],
    [0.0, 92.0, 0.0, 12.5, 20.0, 13.0, 0.0, SKIN],
    [0.0, 60.0, 4.0, 23.0, 31.0, 22.0, 0.0, SKIN],
    [0.0, 83.0, 13.0, 9.0, 7.5, 8.0, 0.0, SKIN],
    [0.0, 58.0, 23.5, 2.8, 10.0, 6.0, 0.0, SKIN],
    [0.0, 65.0, 26.0, 3.8, 3.8, 6.0, 0.0, SKIN],
    [0.0, 77.0, 21.0, 5.6, 2.1, 4.0, 0.0, 0.5],
    [0.0, 22.0, 2.0, 25.0, 15.0, 20.0, 0.0, 0.4],
    [0.0, 30.0, 32.0, 4.4, 5.2, 4.0, 0.0, 0.95],
    [0.0, 30.0, 35.0, 2.7, 3.4, 3.0, 0.0, 0.08],
    [2.5, 15.0, 27.0, 3.2, 13.0, 3.0, 0.2, 0.25],
    [0.0, 108.0, 10.0, 1.6, 1.6, 3.0, 0.0, 0.95],
    [0.0, 115.0, 10.0, 1.6, 1.6, 3.0, 0.0, 0.95],
];
/// These are on the right, and mirrored on the left.
const PAIRED: [Lump; 14] = [
    [23.5, 60.0, 4.0, 3.8, 7.5, 5.0, 0.2, SKIN],
    [11.5, 64.0, 15.0, 7.5, 7.0, 8.6, 0.0, SKIN],
    [3.6, 66.0, 25.0, 2.6, 2.4, 4.0, 0.0, SKIN],
    [9.8, 53.6, 23.0, 5.8, 2.9, 2.2, 0.0, HAIR],
    [9.8, 54.3, 23.6, 5.0, 2.3, 2.2, 0.0, 1.15],
    [9.4, 53.9, 25.2, 2.3, 2.4, 1.6, 0.0, 0.03],
    [10.5, 47.8, 22.5, 7.4, 1.7, 3.5, 0.1, HAIR],
    [7.5, 72.3, 23.0, 9.0, 2.7, 4.5, 0.25, HAIR],
    [17.5, 72.6, 20.0, 6.0, 1.4, 3.5, -0.6, HAIR],
    [13.0, 36.5, 14.0, 21.0, 7.0, 15.0, 0.32, 0.72],
    [16.0, 29.5, 10.0, 21.0, 7.0, 16.0, 0.45, 0.5],
    [15.0, 23.5, 6.0, 19.0, 6.5, 15.0, 0.52, 0.72],
    [15.0, 105.0, 4.0, 17.0, 6.0, 10.0, -0.95, 0.62],
    [33.0, 114.0, -2.0, 14.0, 10.0, 11.0, 0.5, 0.3],
];

/// The height of the bust above a dot, and how light it is there.
fn relief(lumps: &[Lump], column: usize, row: usize) -> Option<(f64, f64)> {
    let [x, y] = [column, row].map(|dot| (dot as f64 + 0.5) * 100.0 / SIZE.0 as f64);
    let top = |&[cx, cy, cz, rx, ry, rz, tilt, light]: &Lump| {
        let off = Some((x - 50.0 - cx, y - cy))
            .filter(|off| off.0.abs().max(off.1.abs()) < rx.max(ry))?;
        let (u, v) = turned(off, -tilt);
        let left = 1.0 - (u * u) / (rx * rx) - (v * v) / (ry * ry);
        (left > 0.0).then(|| (cz + rz * left.sqrt(), light))
    };
    // Skin flows into skin; anything else meets it at an edge.
    lumps.iter().filter_map(top).reduce(|a, b| {
        let (higher, overlap) = (if a.0 > b.0 { a } else { b }, (3.0 - (a.0 - b.0).abs()).max(0.0));
        (
            higher.0 + if (a.1, b.1) == (SKIN, SKIN) { overlap * overlap / 12.0 } else { 0.0 },
            higher.1,
        )
    })
}

pub fn portrait() -> Grey {
    let mirrored =
        PAIRED.map(|[x, y, z, rx, ry, rz, tilt, light]| [-x, y, z, rx, ry, rz, -tilt, light]);
    let lumps = [&MIDDLE[..], &PAIRED, &mirrored].concat();
    let dots: Vec<_> =
        (0..SIZE.0 * SIZE.1).map(|at| relief(&lumps, at % SIZE.0, at / SIZE.0)).collect();
    Grey::new(SIZE, |x, y| {
        let Some((own, light)) = dots[y * SIZE.0 + x] else { return 1.0 };
        let height = |x: usize, y: usize| {
            dots[y.min(SIZE.1 - 1) * SIZE.0 + x.min(SIZE.0 - 1)].map_or(own - 1.0, |it| it.0)
        };
        let (across, down) = (
            2.0 * (height(x + 1, y) - height(x.max(1) - 1, y)),
            2.0 * (height(x, y + 1) - height(x, y.max(1) - 1)),
        );
        let facing =
            (0.45 * across + 0.35 * down + 0.82) / (1.0 + across * across + down * down).sqrt();
        let hidden = (1..12)
            .filter(|&by| {
                height(x.saturating_sub(2 * by), y.saturating_sub(2 * by)) > own + 0.8 * by as f64
            })
            .count();
        (light * (0.22 + 0.85 * facing.max(0.0)) * (1.0 - 0.05 * hidden as f64)).min(1.0) as f32
    })
}
