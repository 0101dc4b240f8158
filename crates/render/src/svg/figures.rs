//! Pieces and ground that are little pictures. Each is drawn about the origin, for a cell 40 wide.

pub const MOUSE: &str = concat!(
    r##"<path d="M-11 7C-21 8-19-6-13-9" fill="none" stroke="#d98c96" stroke-width="1.8" stroke-linecap="round"/>"##,
    r##"<path d="M-14 9C-16-9 3-11 17 5 18 8 16 9 13 9Z" fill="#8d939e" stroke="#3a3e46"/>"##,
    r##"<circle cx="3" cy="-6" r="6" fill="#8d939e" stroke="#3a3e46"/>"##,
    r##"<circle cx="3" cy="-6" r="3.4" fill="#f0b6be"/><circle cx="10" cy="2" r="1.5"/>"##,
    r##"<circle cx="17" cy="6" r="2" fill="#d9667a"/>"##,
);

pub const CHEESE: &str = concat!(
    r##"<path d="M-15-1 5-13Q13-10 15-1Z" fill="#ffe36e" stroke="#9a6b00"/>"##,
    r##"<path d="M-15-1H15V12H-15Z" fill="#f7c325" stroke="#9a6b00"/><g fill="#cf9408">"##,
    r#"<circle cx="-8" cy="5" r="2.4"/><circle cx="2" cy="7" r="3"/><circle cx="10" cy="3" r="1.8"/>"#,
    r#"<ellipse cx="4" cy="-6" rx="2.8" ry="1.4"/></g>"#,
);

pub const BEE: &str = concat!(
    r##"<g transform="translate(0 -8) scale(.8)"><g fill="#e6f4ff" stroke="#456" stroke-width=".8">"##,
    r#"<ellipse cx="-5" cy="-8" rx="4" ry="6" transform="rotate(-20 -5 -8)"/>"#,
    r##"<ellipse cx="1" cy="-8" rx="4" ry="6"/></g><ellipse rx="11" ry="7.5" fill="#ffc81e" stroke="#222"/>"##,
    r##"<path d="M-6-6V6M0-7.5V7.5" stroke="#222" stroke-width="3"/>"##,
    r##"<circle cx="10" cy="-1" r="5" fill="#222"/><circle cx="12" cy="-2" r="1.3" fill="#fff"/></g>"##,
);

pub const BOW: &str =
    r##"<path d="M8-14 3-18V-10L13-18V-10Z" fill="#d81b60" stroke="#fff" stroke-width=".6"/>"##;

pub const MATCH: &str = concat!(
    r##"<path d="M1.5-9V18" stroke="#0004" stroke-width="4.5"/>"##,
    r##"<path d="M0-10V17" stroke="#f0d29a" stroke-width="4.5"/>"##,
    r##"<ellipse cy="-12" rx="4" ry="5.5" fill="#d8322a" stroke="#7d1510" stroke-width=".6"/>"##,
);

pub const COIN: &str = concat!(
    r##"<circle cx="1" cy="2" r="16" opacity=".3"/><circle r="16" fill="url(#k-seed)" stroke="#8a6415"/>"##,
    r##"<circle r="11.5" fill="none" stroke="#a87c1e" stroke-dasharray="1.5 2"/>"##,
);

pub const CHOCOLATE: &str = concat!(
    r##"<path d="M-20-20H20V20H-20Z" fill="#3d2011"/><path d="M-18-18H18L-18 18Z" fill="#8a5634"/>"##,
    r##"<path d="M18-18V18H-18Z" fill="#4a2815"/><path d="M-13-13H13V13H-13Z" fill="#673a1f"/>"##,
);

pub const SKULL: &str = concat!(
    r##"<path d="M-9-2A9 9 0 1 1 9-2Q9 3 5 5V10H-5V5Q-9 3-9-2Z" fill="#b9f27c"/><g fill="#3d2011">"##,
    r#"<circle cx="-3.8" cy="-2" r="2.6"/><circle cx="3.8" cy="-2" r="2.6"/>"#,
    r#"<path d="M0 1.5 1.6 4.500H-1.600ZM-2.2 7h1v3h-1ZM1.2 7h1v3h-1Z"/></g>"#,
);

pub const CAR: &str = concat!(
    r##"<path d="M-7-18-15-34H15L7-18Z" fill="#ffe36e" opacity=".55"/>"##,
    r##"<rect x="-11" y="-20" width="22" height="39" rx="7" fill="#0068a3" stroke="#fff" stroke-width="1.5"/>"##,
    r##"<path d="M-8-9Q0-13 8-9L6.5-3H-6.500ZM-6.5 9H6.500L7.5 14H-7.500Z" fill="#d7efff"/>"##,
    r##"<path d="M-6 1H0V5H-6Z" fill="#ff4040"/><path d="M0 1H6V5H0Z" fill="#fff"/>"##,
);

pub const RUNNER: &str = concat!(
    r##"<circle r="16" fill="#d55e00" stroke="#fff" stroke-width="1.5"/>"##,
    r##"<circle cx="3" cy="-9" r="3" fill="#fff"/>"##,
    r##"<path d="M-7-2-2-5 2-4 5 0 9-1M2-4-1 3 4 6 3 11M-1 3-4 7-9 7" fill="none" stroke="#fff" stroke-width="2.6" stroke-linecap="round" stroke-linejoin="round"/>"##,
);

pub const SOLDIER: &str = concat!(
    r#"<path d="M-5.5-9A5.5 5.5 0 0 1 5.5-9H7V-7.500H-7V-9ZM-3.5-6.500H3.500A3.5 3.5 0 0 1-3.5-6.500ZM-8 8V3Q-8-2 0-2T8 3V8Z"/>"#,
    r##"<path d="M11 8V-11" stroke="#fff" stroke-width="1.8"/>"##,
);

pub const TANK: &str = concat!(
    r#"<path d="M-8-2V-6Q-8-9-3-9H1Q4-9 4-7H15V-4.500H4V-2Z"/>"#,
    r#"<rect x="-14" y="-1" width="27" height="9" rx="4.5"/>"#,
    r##"<path d="M-9.5 3.500H9" stroke="#0007" stroke-width="3.5" stroke-dasharray="0 6" stroke-linecap="round"/>"##,
);

pub const GUN: &str = concat!(
    r##"<path d="M-7-2 12-14 14-11-4 2Z"/><path d="M-2 2-14 8" stroke="#fff" stroke-width="2.5"/>"##,
    r##"<circle cx="0" cy="2" r="6.5"/><circle cy="2" r="3" fill="#0006"/>"##,
);

pub const GRASS: &str = r##"<path d="M-8 16Q-9 2-16-5-6-1-4 8-5-6-8-15 1-8 1 6 3-7 11-13 6-3 6 9 9 1 17-2 10 6 9 16Z" fill="#62c462"/>"##;

pub const RABBIT: &str = concat!(
    r##"<path d="M-8 1Q-15-19-7-19-2-18-2-2H2Q2-18 7-19 15-19 8 1A12 10 0 1 1-8 1Z" fill="#ffe68a"/>"##,
    r##"<path d="M-5 7h0M5 7h0M0 12h0" stroke="#4a3200" stroke-width="3.4" stroke-linecap="round"/>"##,
);

pub const FOX: &str = concat!(
    r##"<path d="M-16-18-5-9H5L16-18 18 3 0 18-18 3Z" fill="#f2582b"/>"##,
    r##"<path d="M-18 3Q-5 2 0 14 5 2 18 3L0 18Z" fill="#fff"/>"##,
    r##"<path d="M-7-1h0M7-1h0M0 16h0" stroke="#2a1005" stroke-width="4" stroke-linecap="round"/>"##,
);

/// A war game's counter of a `colour`, with a white `emblem`.
pub fn counter(colour: &str, emblem: &str) -> String {
    format!(
        r##"<rect x="-17" y="-16" width="36" height="36" rx="6" opacity=".3"/><rect x="-18" y="-18" width="36" height="36" rx="6" fill="{colour}" stroke="#fff" stroke-width="1.2"/><g fill="#fff">{emblem}</g>"##
    )
}

pub fn draught(is_black: bool, is_crowned: bool) -> String {
    let (stone, edge, groove) =
        if is_black { (0, "#000", "#fff3") } else { (1, "#a39c8c", "#0003") };
    let crown = r##"<path d="M-8 5.5-9-4.5-4 0 0-7 4 0 9-4.5 8 5.500Z" fill="#f2b724" stroke="#6b4a00" stroke-width=".8" stroke-linejoin="round"/>"##;
    let middle = if is_crowned {
        crown.to_owned()
    } else {
        format!(r#"<circle r="6" fill="none" stroke="{groove}"/>"#)
    };
    format!(
        r#"<circle cy="2" r="15" fill="{edge}"/><circle r="15" fill="url(#k-stone{stone})"/><circle r="11.5" fill="none" stroke="{groove}" stroke-width="1.2"/>{middle}"#
    )
}

pub fn tile(number: u32, is_home: bool) -> String {
    let paint = if is_home { "#bfe3cf" } else { "url(#k-wood)" };
    let size = if number < 100 { 17 } else { (50 / (number.ilog10() + 1)).min(12) };
    format!(
        r##"<rect x="-19" y="-19" width="38" height="38" rx="4" fill="{paint}" stroke="#0005" stroke-width=".6"/><text y="{}" font-size="{size}" font-weight="bold" text-anchor="middle" fill="#33230f">{number}</text>"##,
        size / 3
    )
}

/// A taller flower is larger and darker, and has its height written beneath it.
pub fn flower(height: u32, percent: u8) -> String {
    let scale = 0.5 + f64::from(percent) / 200.0;
    let [red, green, blue] = [(255, 140), (235, 40), (245, 130)]
        .map(|(low, high)| low + (high - low) * i32::from(percent) / 100);
    let petals: String = (0..5)
        .map(|petal| format!(r#"<circle cy="-7" r="5.5" transform="rotate({})"/>"#, 72 * petal))
        .collect();
    format!(
        r##"<g transform="translate(0 -5) scale({scale})" fill="rgb({red},{green},{blue})" stroke="#0004" stroke-width=".6">{petals}<circle r="4" fill="#ffd95a"/></g><text y="17" font-size="10" font-weight="bold" text-anchor="middle" fill="#1f3313">{height}</text>"##
    )
}

/// A horse and its rider in `silks`, about 50 wide. Its legs are stretched, or gathered under it.
pub fn horse(silks: &str, is_gathered: bool) -> String {
    let legs = match is_gathered {
        true => "M-11 4l1 6 6 3M-8 5l4 4 5 2M8 5l3 5-6 4M10 3l5 4-3 5",
        false => "M-11 4l-6 4-6 5M-9 5l-3 5-6 4M8 5l6 3 6 5M10 3l7 1 6 5",
    };
    format!(
        r##"<g fill="none" stroke-linecap="round" stroke-linejoin="round"><path d="{legs}" stroke="#4a2a14" stroke-width="2.4"/><path d="M-14-2q-6-3-11 2" stroke="#24140a" stroke-width="3"/></g><path d="M-15 0q1-6 9-5l11 1 9-7 1-3 2 3 8 5q0 3-3 2l-5-1-4 7q-2 5-8 5h-13q-7 0-7-7z" fill="#7a4622"/><path d="M5-4l9-7" stroke="#24140a" stroke-width="2"/><path d="M-7-4h12v11h-12z" fill="{silks}"/><path d="M-1-4l-3-5 8-3 5 5" fill="none" stroke="{silks}" stroke-width="3.6" stroke-linecap="round" stroke-linejoin="round"/><circle cx="8" cy="-13.5" r="2.6" fill="#fff"/>"##
    )
}
