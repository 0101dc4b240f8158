//! The library computer.

use kempelen_core::Result;

use super::bridge::{Bridge, Census, DEVICES, Ship, Sight};
use super::orders::place;
use super::space::{Course, Place, REGIONS};

/// In the order of their numbers, which may be given instead.
pub const FUNCTIONS: [&str; 6] = ["record", "status", "torpedo", "base", "course", "regions"];

/// A quadrant's enemies, bases and stars as three digits, if it is on the chart.
pub fn code(ship: &Ship, quadrant: Place) -> String {
    match quadrant.is_inside().then(|| ship.chart[quadrant.index()]) {
        Some(Some(Census { enemies, has_base, stars })) => {
            format!("{enemies}{}{stars}", u8::from(has_base))
        }
        Some(None) => "???".into(),
        None => "---".into(),
    }
}

/// What the bridge shows, for programs.
pub fn facts(bridge: &Bridge<'_>) -> Vec<(&'static str, String)> {
    let ship = bridge.ship;
    let sign = |sector| match bridge.sight(sector) {
        _ if sector == ship.sector => 'E',
        _ if bridge.sights.is_none() => '?',
        sight => ['.', '*', 'B', 'K'][sight as usize],
    };
    let broken = DEVICES
        .iter()
        .zip(bridge.working)
        .filter(|(_, works)| !works)
        .map(|(name, _)| name.replace(' ', "_"));
    vec![
        ("deadline", ship.deadline.to_string()),
        ("quadrant", ship.quadrant.to_string()),
        ("scan", Place::all().map(sign).collect()),
        ("chart", Place::all().map(|it| code(ship, it)).collect::<Vec<_>>().join(",")),
        ("broken", broken.collect::<Vec<_>>().join(",")),
    ]
}

fn bearing(from: Place, to: Place) -> String {
    format!(
        "{to}: course {:.2}, distance {:.1}.",
        Course::between(from, to).number(),
        from.distance(to)
    )
}

/// The answer, or nothing if there is no such function.
pub fn ask(bridge: &Bridge<'_>, function: &str, words: &[&str]) -> Result<Option<Vec<String>>> {
    let (ship, numbered) =
        (bridge.ship, function.parse().ok().and_then(|at: usize| FUNCTIONS.get(at)));
    let bearings = |sight, name: &str| {
        let lines: Vec<_> =
            bridge.seen(sight).map(|it| format!("To {}", bearing(ship.sector, it))).collect();
        if lines.is_empty() { vec![format!("No {name} is in sight.")] } else { lines }
    };
    let charted = || Place::all().filter_map(|it| Some((it, ship.chart[it.index()]?)));
    Ok(Some(match (numbered.copied().unwrap_or(function), words) {
        ("record", []) => (0..8)
            .map(|row| (0..8).map(|it| code(ship, Place(row, it))).collect::<Vec<_>>().join(" "))
            .collect(),
        ("status", []) => vec![
            format!(
                "{} enemies are left, and {:.1} days.",
                ship.enemies_left,
                ship.deadline - ship.day
            ),
            format!(
                "The chart has {} of them, in {} scanned quadrants.",
                charted().map(|it| it.1.enemies).sum::<u32>(),
                charted().count()
            ),
        ],
        ("torpedo", []) => bearings(Sight::Enemy, "enemy"),
        ("base", []) => {
            let bases = charted().filter(|&(it, census)| census.has_base && it != ship.quadrant);
            let far = bases.map(|(it, _)| format!("To quadrant {}", bearing(ship.quadrant, it)));
            bearings(Sight::Base, "base").into_iter().chain(far).collect()
        }
        ("course", [a, b, c, d]) => match (place(a, b)?, place(c, d)?) {
            (from, to) if from == to => vec!["Those are the same place.".into()],
            (from, to) => vec![format!("From {from} to {}", bearing(from, to))],
        },
        ("regions", []) => (1..)
            .zip(REGIONS)
            .map(|(row, [left, right])| format!("Row {row}: {left}, {right}"))
            .collect(),
        _ => return Ok(None),
    }))
}
