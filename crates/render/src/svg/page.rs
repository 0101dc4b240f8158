//! Pages of text.

use kempelen_core::scene::{Ink, Line, Page, Role, Typeface};

use super::sheet::{Sheet, escape, put, short};

const SIZE: f64 = 16.0;
const PAPER: &str = "#fffdf7";
const SERIF: &str = "'DejaVu Serif', Georgia, serif";
const MONO: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

pub fn draw(page: &Page) -> Sheet {
    // The last three are a letter's width, a line's height and the margin, in sizes of the font.
    let (family, letter, pitch, margin) = match page.typeface {
        Typeface::Book => (SERIF, 0.545, 1.55, 3.0),
        Typeface::Typewriter => (MONO, 0.602, 1.5, 3.5),
        Typeface::LinePrinter => (MONO, 0.602, 1.0, 1.5),
    };
    let [letter, pitch, margin] = [letter, pitch, margin].map(|share| share * SIZE);
    let length = |line: &Line| line.runs.iter().map(|(text, _)| text.chars().count()).sum();
    let columns = page.lines.iter().map(length).fold(page.room.0, usize::max);
    let rows = page.lines.iter().filter(|line| line.role != Role::Overprint).count();
    let width = short(columns as f64 * letter + 2.0 * margin);
    let height = short(rows.max(page.room.1) as f64 * pitch + 2.0 * margin);
    let (mut sheet, mut y) = (Sheet::new(width, height), margin - 0.3 * pitch);
    sheet.rect([0.0, 0.0, width, height, 0.0], &format!(r#"fill="{PAPER}""#));
    put!(sheet, r#"<g font-family="{family}" font-size="{SIZE}" fill="{}">"#, Ink::SOOT);
    for line in &page.lines {
        y += if line.role == Role::Overprint { 0.0 } else { pitch };
        if line.runs.iter().all(|(text, _)| text.trim().is_empty()) {
            continue;
        }
        let middle = format!(r#"x="{}" text-anchor="middle""#, short(width / 2.0));
        let place = match line.role {
            Role::Heading => format!(r##"{middle} fill="#7a2818""##),
            Role::Aside => format!(r##"{middle} font-size="13" fill="#695f54""##),
            Role::Body | Role::Overprint => format!(r#"x="{margin}""#),
        };
        let run = |(text, ink): &(String, Option<Ink>)| match ink {
            Some(ink) => format!(r#"<tspan fill="{ink}">{}</tspan>"#, escape(text)),
            None => escape(text),
        };
        let runs: String = line.runs.iter().map(run).collect();
        put!(sheet, r#"<text {place} y="{}" xml:space="preserve">{runs}</text>"#, short(y));
    }
    put!(sheet, "</g>");
    sheet
}
