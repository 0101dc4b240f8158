//! The machine's bats: five opponents, and the autopilot.

use kempelen_search::Budget;
use kempelen_session::Advice;

use super::court::{BAT_SPEED, Court, HEIGHT, LINES, RADIUS, STEEPEST, reflected};
use super::model::Pong;

pub const OPPONENTS: [&str; 6] = ["novice", "casual", "club", "expert", "master", "human"];

/// How well a bat is played.
#[derive(Clone, Copy)]
pub struct Skill {
    /// Its share of the top speed.
    speed: f64,
    /// Whether it works out where the ball will arrive, and does not just follow it.
    foresees: bool,
    /// Whether it chooses where its return goes.
    aims: bool,
    /// The most by which it misjudges the ball, in half bats. Beyond 1 it misses.
    error: f64,
}

pub const SKILLS: [Skill; 5] = [
    Skill { speed: 0.35, foresees: false, aims: false, error: 1.3 },
    Skill { speed: 0.55, foresees: false, aims: false, error: 0.9 },
    Skill { speed: 0.6, foresees: true, aims: false, error: 1.15 },
    Skill { speed: 0.75, foresees: true, aims: false, error: 0.8 },
    Skill { speed: 0.9, foresees: true, aims: true, error: 0.15 },
];
const FLAWLESS: Skill = Skill { speed: 1.0, foresees: true, aims: true, error: 0.0 };

/// The push that takes a bat towards `height`, in twentieths so that records stay short.
pub fn towards(court: &Court, side: usize, height: f64) -> f64 {
    (((height - court.bats[side]) / BAT_SPEED).clamp(-1.0, 1.0) * 20.0).round() / 20.0 + 0.0
}

impl Skill {
    pub fn push(self, court: &Court, side: usize, bat: f64) -> f64 {
        let (reach, (steps, arrival)) = (bat / 2.0 + RADIUS, court.arrival());
        let height = if court.receiver() != side || court.wait > 0 {
            HEIGHT / 2.0
        } else if self.aims {
            let range = steps * self.speed * BAT_SPEED;
            arrival + reach * (self.error * court.slip - best_offset(court, side, reach, range))
        } else {
            (if self.foresees { arrival } else { court.ball.1 }) + reach * self.error * court.slip
        };
        towards(court, side, height).clamp(-self.speed, self.speed)
    }
}

/// The place on the bat, within `range` of where the bat is, whose return arrives farthest from the
/// middle, where an opponent waits.
fn best_offset(court: &Court, side: usize, reach: f64, range: f64) -> f64 {
    let (arrival, end) = (court.arrival().1, reach - RADIUS);
    let can_be_reached = |offset: &f64| {
        let middle = arrival - offset * reach;
        (end..=HEIGHT - end).contains(&middle) && (middle - court.bats[side]).abs() <= range + 0.1
    };
    let distance = |offset: f64| {
        (reflected(arrival + (LINES[1] - LINES[0]) * STEEPEST * offset).0 - HEIGHT / 2.0).abs()
    };
    let offsets = (-16..=16).map(|place| f64::from(place) / 20.0).filter(can_be_reached);
    offsets.max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0.0)
}

/// The next step. The score is what it gets if it loses no more points.
pub fn advise(pong: &Pong, court: &Court, _steps_left: u64, _: &Budget) -> Advice {
    let push = |side| FLAWLESS.push(court, side, pong.bat).to_string();
    let group: Vec<String> = (0..pong.steered_bats()).map(push).collect();
    let score = f64::from(pong.points) - f64::from(court.points[1]);
    Advice { plan: vec![group.join(",")], score, simulated: 0, reasons: Vec::new() }
}
