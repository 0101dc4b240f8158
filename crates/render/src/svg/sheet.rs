//! A piece of SVG that knows its size.

pub use kempelen_core::scene::markup::{escape, short};

/// The width allowed for a letter, as a share of the font's size. No font can be measured here.
pub const LETTER: f64 = 0.62;
pub const MIDDLE: &str = r#"text-anchor="middle""#;

/// Adds one line to a [`Sheet`].
macro_rules! put {
    ($sheet:expr, $($text:tt)+) => {{
        $sheet.body += &format!($($text)+);
        $sheet.body.push('\n');
    }};
}
pub(super) use put;

pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * LETTER * size
}

/// Breaks `text` between words into lines for [`Sheet::line`].
pub fn wrap(text: &str, width: f64) -> Vec<std::borrow::Cow<'_, str>> {
    let mut lines = textwrap::wrap(text, (width / text_width("0", 15.0)) as usize);
    lines.retain(|line| !line.is_empty());
    lines
}

#[derive(Default)]
pub struct Sheet {
    pub width: f64,
    pub height: f64,
    pub body: String,
}

impl Sheet {
    /// The same, so many times as large.
    pub fn scaled(self, factor: f64) -> Self {
        let body = format!("<g transform=\"scale({factor:.3})\">\n{}</g>\n", self.body);
        Self { width: self.width * factor, height: self.height * factor, body }
    }

    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, body: String::new() }
    }

    pub fn line(text: &str) -> Self {
        let mut sheet = Self::new(text_width(text, 15.0), 16.0);
        sheet.text((sheet.width / 2.0, 8.0), 15.0, "currentColor", MIDDLE, text);
        sheet
    }

    /// Sheets above one another, each in the middle, with a `margin` all round.
    pub fn stack(sheets: Vec<Self>, gap: f64, margin: f64) -> Self {
        let width = sheets.iter().map(|sheet| sheet.width).fold(0.0, f64::max) + 2.0 * margin;
        let (mut whole, mut top) = (Self::new(width, 0.0), margin);
        for sheet in sheets {
            let left = short((width - sheet.width) / 2.0);
            put!(whole, "<g transform=\"translate({left} {})\">\n{}</g>", short(top), sheet.body);
            whole.height = top + sheet.height + margin;
            top += sheet.height + gap;
        }
        whole
    }

    /// `shape` is its left, top, width, height and rounding.
    pub fn rect(&mut self, shape: [f64; 5], paint: &str) {
        let [x, y, width, height, round] = shape.map(short);
        put!(
            self,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{round}" {paint}/>"#
        );
    }

    pub fn circle(&mut self, (x, y): (f64, f64), radius: f64, paint: &str) {
        put!(
            self,
            r#"<circle cx="{}" cy="{}" r="{}" {paint}/>"#,
            short(x),
            short(y),
            short(radius)
        );
    }

    /// Writes with the letters' middle at `y`.
    pub fn text(&mut self, (x, y): (f64, f64), size: f64, ink: &str, more: &str, words: &str) {
        let (x, y, size, words) = (short(x), short(y + 0.36 * size), short(size), escape(words));
        put!(
            self,
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}" {more}>{words}</text>"#
        );
    }

    /// Something that a page may move. Pieces of one `look` can stand in for each other.
    pub fn piece(&mut self, id: impl std::fmt::Display, look: &str, (x, y): (f64, f64), art: &str) {
        let (x, y, look, art) = (short(x), short(y), escape(look), art.replace('\n', ""));
        put!(
            self,
            r#"<g class="piece" data-id="{id}" data-look="{look}" transform="translate({x} {y})">{art}</g>"#
        );
    }
}
