//! Curves on two axes, with a legend beneath.

use kempelen_core::scene::{Nib, Plot};

use super::pieces::{SERIES, hue};
use super::sheet::{MIDDLE, Sheet, put, short, text_width};
use crate::axis::Axis;

/// A small circle about where a path has come to.
const DOT: &str = "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
const WIDTH: f64 = 640.0;
/// The left, top, width and height of the area inside the axes.
const AREA: (f64, f64, f64, f64) = (92.0, 38.0, 524.0, 274.0);
/// Plots are often shown at half their size.
const SMALL: f64 = 15.0;
const INK: &str = "currentColor";

pub fn draw(plot: &Plot) -> Sheet {
    let ((left, top, width, height), (x_axis, y_axis)) = (AREA, Axis::of(plot, (8, 6)));
    let (bottom, mut sheet) = (top + height, Sheet::new(WIDTH, 0.0));
    sheet.text((left, 14.0), 19.0, INK, r#"font-weight="bold""#, &plot.title);
    let mut rules = String::new();
    for (share, label) in x_axis.ticks() {
        let x = short(left + share * width);
        rules += &format!("M{x} {top}V{bottom}");
        sheet.text((x, bottom + 15.0), SMALL, INK, MIDDLE, &label);
    }
    for (share, label) in y_axis.ticks() {
        let y = short(bottom - share * height);
        rules += &format!("M{left} {y}h{width}");
        sheet.text((left - 8.0, y), SMALL, INK, r#"text-anchor="end""#, &label);
    }
    put!(sheet, r#"<path d="{rules}" stroke="{INK}" stroke-opacity=".13"/>"#);
    put!(
        sheet,
        r#"<path d="M{left} {top}V{bottom}h{width}" fill="none" stroke="{INK}" stroke-opacity=".6"/>"#
    );
    sheet.text((left + width / 2.0, bottom + 38.0), SMALL, INK, MIDDLE, &plot.x_label);
    let upright =
        format!(r#"{MIDDLE} transform="translate(12 {}) rotate(-90)""#, top + height / 2.0);
    sheet.text((0.0, 0.0), SMALL, INK, &upright, &plot.y_label);

    let (mut x, mut y) = (left, bottom + 64.0);
    for (index, curve) in plot.curves.iter().enumerate() {
        // Dashes tell curves apart where colour does not.
        let dashes = ["none", "none", "8 4", "8 4", "2 4"][index % 5];
        let ink = curve.hue.map_or(SERIES[index % SERIES.len()], hue);
        let stroke = match curve.nib {
            Nib::Dots => format!(r##"fill="{ink}" stroke="#fff""##),
            Nib::Bars => format!(r#"fill="{ink}" fill-opacity=".4" stroke="{ink}""#),
            Nib::Line => format!(
                r#"fill="none" stroke="{ink}" stroke-width="2.6" stroke-dasharray="{dashes}" stroke-linejoin="round" stroke-linecap="round""#
            ),
        };
        let point = |&(x, y): &(f64, f64)| {
            format!(
                "{:.1},{:.1}",
                left + x_axis.share(x) * width,
                bottom - y_axis.share(y) * height
            )
        };
        // A lone point is given twice, so that its round cap shows.
        let points =
            curve.points.iter().chain(curve.points.first().filter(|_| curve.points.len() == 1));
        let points: Vec<String> = points.map(point).collect();
        if curve.nib == Nib::Dots {
            put!(sheet, r#"<path {stroke} d="M{}{DOT}"/>"#, points.join(&format!("{DOT}M")));
        } else {
            put!(sheet, r#"<polyline {stroke} points="{}"/>"#, points.join(" "));
        }
        let room = 44.0 + text_width(&curve.name, SMALL);
        if x > left && x + room > WIDTH {
            (x, y) = (left, y + 22.0);
        }
        let sample = match curve.nib {
            Nib::Line => "h24".to_owned(),
            Nib::Bars => "m0-5h24v10h-24z".to_owned(),
            Nib::Dots => format!("m16 0{DOT}"),
        };
        put!(sheet, r#"<path d="M{} {y}{sample}" {stroke}/>"#, short(x));
        sheet.text((x + 30.0, y), SMALL, INK, "", &curve.name);
        x += room;
    }
    Sheet { height: y + 12.0, ..sheet }
}
