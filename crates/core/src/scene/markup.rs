//! What everything that writes SVG or HTML needs.

/// Makes `text` stay text in SVG and HTML, between tags or in double quotes.
pub fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;")
        .replace(|c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}', " ")
}

/// Rounds a length so that it prints short.
pub fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}
