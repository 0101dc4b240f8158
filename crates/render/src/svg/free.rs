//! Drawings and rasters.

use base64::Engine;
use kempelen_core::scene::{Align, Drawing, Form, Point, Raster};

use super::Pen;
use super::sheet::{MIDDLE, Sheet, escape, put, short};

/// The length of the longer side, whatever the scene's own unit.
const SIDE: f64 = 800.0;

/// It takes the width of the sheet `beneath` it, if that is nearly its own.
pub fn drawing(drawing: &Drawing, beneath: Option<f64>, pen: &Pen<'_>) -> Sheet {
    let own = SIDE / drawing.size.0.max(drawing.size.1);
    let matching = beneath.map(|width| width / drawing.size.0);
    let scale = matching.filter(|scale| (0.9..1.1).contains(&(scale / own))).unwrap_or(own);
    let at = |(x, y): Point| (short(x * scale), short(y * scale));
    let (width, height) = at(drawing.size);
    let mut sheet = Sheet::new(width, height);
    // Pictures on one page share their ids, so this one says what it is.
    let edge = format!("k-edge-{width:.0}-{height:.0}");
    put!(sheet, r#"<clipPath id="{edge}"><rect width="{width}" height="{height}"/></clipPath>"#);
    let label = escape(&drawing.description);
    put!(sheet, r#"<g role="img" aria-label="{label}" clip-path="url(#{edge})">"#);
    sheet.rect([0.0, 0.0, width, height, 0.0], &format!(r#"fill="{}""#, drawing.paper));
    for (form, ink) in &drawing.forms {
        let (ink, fill) = (ink.to_string(), format!(r#"fill="{ink}""#));
        match form.shown(true).unwrap_or(form) {
            Form::Fine(_) | Form::Coarse(_) => {}
            Form::Block { corner, size } => {
                let ((x, y), (width, height)) = (at(*corner), at(*size));
                sheet.rect([x, y, width, height, 0.0], &fill);
            }
            Form::Disc { centre, radius } => sheet.circle(at(*centre), radius * scale, &fill),
            Form::Shape { corners } => {
                let corners = corners.iter().map(|&corner| at(corner));
                let points: Vec<_> = corners.map(|(x, y)| format!("{x},{y}")).collect();
                put!(sheet, r#"<polygon points="{}" {fill}/>"#, points.join(" "));
            }
            Form::Lines { paths, width } => {
                let points = paths.iter().flat_map(|path| path.iter().enumerate());
                let path: String = (points.map(|(index, &point)| (index, at(point))))
                    .map(|(index, (x, y))| format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' }))
                    .collect();
                put!(
                    sheet,
                    r#"<path d="{path}" fill="none" stroke="{ink}" stroke-width="{}" stroke-linecap="square" stroke-linejoin="round"/>"#,
                    short(width * scale)
                );
            }
            Form::Label { centre, height, text } => {
                let style = r#"text-anchor="middle" font-weight="bold""#;
                sheet.text(at(*centre), height * scale, &ink, style, text);
            }
            Form::Print { at: place, align, height, text } => {
                let style = match align {
                    Align::Start => "",
                    Align::Middle => MIDDLE,
                    Align::End => r#"text-anchor="end""#,
                };
                sheet.text(at(*place), height * scale, &ink, style, text);
            }
        }
    }
    put!(sheet, "</g>");
    for patch in &drawing.patches {
        let ((x, y), (width, height)) = (at(patch.corner), at(patch.size));
        pen.spot(&mut sheet, patch.spot, "tile", [x, y, width, height, 0.0], &patch.name);
    }
    sheet
}

pub fn raster(raster: &Raster) -> Sheet {
    let (columns, rows) = (raster.columns as f64, (raster.dots.len() / raster.columns) as f64);
    let scale = SIDE / columns.max(rows);
    let mut sheet = Sheet::new(short(columns * scale), short(rows * scale));
    let data = base64::prelude::BASE64_STANDARD.encode(crate::bitmap::indexed(raster, 1));
    put!(
        sheet,
        r#"<image role="img" aria-label="{}" data-columns="{columns}" width="{}" height="{}" image-rendering="{}" href="data:image/png;base64,{data}"/>"#,
        escape(&raster.description),
        sheet.width,
        sheet.height,
        if scale >= 1.0 { "optimizeSpeed" } else { "auto" }
    );
    sheet
}
