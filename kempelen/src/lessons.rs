//! The browser's tour.

/// Each name with the text of its file in `lessons`.
macro_rules! lessons {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../lessons/", $name, ".toml")))),*] };
}

pub const TOUR: [(&str, &str); 10] = lessons!(
    "minimax",
    "alpha-beta",
    "reduction",
    "informed-search",
    "maze-mouse",
    "nim",
    "matchboxes",
    "horizon",
    "monte-carlo",
    "mixed-strategies"
);
