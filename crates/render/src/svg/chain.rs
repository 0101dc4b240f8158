//! A folded string of beads.

use kempelen_core::scene::{Chain, Mark, Point};

use super::Pen;
use super::cell::{CELL, contents, label};
use super::sheet::{MIDDLE, Sheet, put, short};

/// Between neighbours on the string.
const APART: f64 = 42.0;
const MARGIN: f64 = 62.0;

pub fn draw(chain: &Chain, pen: &Pen<'_>) -> Sheet {
    let span = |axis: fn(&Point) -> f64| {
        let along = chain.beads.iter().map(|(at, _)| axis(at));
        along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    };
    let ((left, right), (top, bottom)) = (span(|at| at.0), span(|at| at.1));
    // A square sheet keeps its place on a page, however the chain is folded.
    let side = ((right - left).max(bottom - top).max(8.0) * APART + 2.0 * MARGIN).ceil();
    let centre = |index: usize| {
        let (x, y) = chain.beads[index].0;
        let placed = |at: f64, middle: f64| short(side / 2.0 + (at - middle) * APART);
        (placed(x, (left + right) / 2.0), placed(y, (top + bottom) / 2.0))
    };
    let (mut sheet, count) = (Sheet::new(side, side), chain.beads.len());
    sheet.rect([0.0, 0.0, side, side, 16.0], r##"fill="#20262f""##);
    let point = |index| format!("{} {}", centre(index).0, centre(index).1);
    let string = (0..count).map(point).collect::<Vec<_>>().join("L");
    put!(
        sheet,
        r##"<path d="M{string}" fill="none" stroke="#9aa3b0" stroke-width="6" stroke-linejoin="round"/>"##
    );
    let bonds: String =
        chain.bonds.iter().map(|&(a, b)| format!("M{}L{}", point(a), point(b))).collect();
    put!(sheet, r##"<path d="{bonds}" stroke="#fff" stroke-width="13"/>"##);
    let gap = |(x, y): Point| {
        (0..count).map(centre).fold(f64::MAX, |least, at| least.min((at.0 - x).hypot(at.1 - y)))
    };
    for (index, (_, cell)) in chain.beads.iter().enumerate() {
        let (x, y) = centre(index);
        if cell.marks.contains(&Mark::Lit) || pen.last.contains(&cell.spot) {
            let ink = if cell.marks.contains(&Mark::Lit) { "#ff80aa" } else { "#56b4e9" };
            sheet.circle((x, y), 25.0, &format!(r#"fill="{ink}" opacity=".8""#));
        }
        if index == 0 || index % 10 == 9 {
            // The number goes where there is most room.
            let around = (0..16).map(|k| f64::from(k) * std::f64::consts::FRAC_PI_8);
            let places = around.map(|angle| (x + 36.0 * angle.cos(), y + 36.0 * angle.sin()));
            let outward =
                |at: &Point| gap(*at) + (at.0 - side / 2.0).hypot(at.1 - side / 2.0) / 500.0;
            let place = places.max_by(|a, b| outward(a).total_cmp(&outward(b))).unwrap_or((x, y));
            sheet.text(place, 19.0, "#c8cfda", MIDDLE, &cell.name);
        }
    }
    let corner = |index| (short(centre(index).0 - CELL / 2.0), short(centre(index).1 - CELL / 2.0));
    for (index, (_, cell)) in chain.beads.iter().enumerate() {
        contents(&mut sheet, cell, corner(index), false);
    }
    for (index, (_, cell)) in chain.beads.iter().enumerate() {
        let bond =
            chain.partner(index).map(|other| format!(", bound to {}", chain.beads[other].1.name));
        let ((x, y), words) = (corner(index), label(cell, pen) + &bond.unwrap_or_default());
        pen.spot(&mut sheet, cell.spot, "cell", [x, y, CELL, CELL, 20.0], &words);
    }
    sheet
}
