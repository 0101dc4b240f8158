//! A match as a Markov chain: who has the ball, and in which fifth of the pitch. The home side is side 0.

pub const SPELLS: u64 = 9;
/// In a spell of ten minutes.
pub const PHASES: usize = 20;
pub const ZONES: usize = 5;
pub const TACTICS: [&str; 5] = ["defend", "counter", "pass", "press", "attack"];
const PRESS: usize = 3;
/// For each tactic, in the zones from a side's own goal on: its factor with the ball, and against it.
const SHAPES: [[[f64; ZONES]; 2]; 5] = [
    [[1.0, 0.8, 0.65, 0.55, 0.8], [1.5, 1.7, 1.0, 0.8, 0.7]],
    [[1.0, 1.0, 1.0, 0.9, 1.0], [1.1, 1.2, 1.0, 0.8, 0.8]],
    [[1.0, 1.1, 1.1, 0.95, 1.0], [1.0, 1.0, 1.0, 1.0, 1.0]],
    [[1.0, 1.0, 1.0, 1.0, 1.0], [0.9, 0.9, 1.2, 1.4, 1.5]],
    [[1.0, 1.1, 1.3, 1.5, 1.2], [0.7, 0.6, 0.8, 1.0, 1.0]],
];
/// Each first tactic has the better of the second, by this factor with the ball.
const EDGES: ([(usize, usize); 6], f64) = ([(1, 4), (1, 3), (3, 2), (2, 1), (4, 0), (0, 1)], 1.4);
/// Each spell of pressing takes this share of the home side's strength, up to so many spells.
pub const TIRING: (f64, usize) = (0.05, 4);
/// The holder's advantage in a duel, and how often a shot between equals goes in.
const HOLDING: f64 = 1.6;
const FINISHING: f64 = 0.09;

/// Who has the ball, and in which zone, counted from that side's own goal. The last is the other's box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ball {
    pub side: usize,
    pub zone: usize,
}

impl Ball {
    pub fn kick_off(side: usize) -> Self {
        Self { side, zone: 1 }
    }

    pub fn is_shot(self) -> bool {
        self.zone == ZONES - 1
    }

    /// Where it is after the holder has won its duel or scored, or has not.
    pub fn after(self, succeeds: bool) -> Self {
        match (succeeds, self.is_shot()) {
            (true, true) => Self::kick_off(1 - self.side),
            (true, false) => Self { zone: self.zone + 1, ..self },
            (false, _) => {
                Self { side: 1 - self.side, zone: (ZONES - 1 - self.zone).min(ZONES - 2) }
            }
        }
    }
}

/// Each side's defence, midfield and attack.
#[derive(Clone, Copy, Debug)]
pub struct Teams(pub [[f64; 3]; 2]);

impl Teams {
    /// The chance that the holder succeeds, after so many spells of pressing.
    pub fn odds(&self, Ball { side, zone }: Ball, tactics: [usize; 2], pressed: usize) -> f64 {
        let freshness = [1.0 - TIRING.0 * pressed as f64, 1.0];
        // The midfields meet in two of the duels, and otherwise attack meets defence.
        let (line, other) = ([0, 1, 1, 2, 2][zone], 1 - side);
        let holding = self.0[side][line] * freshness[side] * SHAPES[tactics[side]][0][zone];
        let against = self.0[other][2 - line]
            * freshness[other]
            * SHAPES[tactics[other]][1][ZONES - 1 - zone];
        let edge = if EDGES.0.contains(&(tactics[side], tactics[other])) { EDGES.1 } else { 1.0 };
        let ratio = edge * holding / against;
        let scale = if zone == ZONES - 1 { FINISHING / (1.0 - FINISHING) } else { HOLDING };
        scale * ratio / (1.0 + scale * ratio)
    }
}

pub fn pressed_after(pressed: usize, tactic: usize) -> usize {
    (pressed + usize::from(tactic == PRESS)).min(TIRING.1)
}

/// How likely the visitors' manager is to take each tactic, when the home side has this `lead`.
pub fn visitors_mind(lead: i32) -> [f64; 5] {
    match lead {
        1.. => [0.0, 0.1, 0.2, 0.3, 0.4],
        0 => [0.1, 0.25, 0.3, 0.2, 0.15],
        _ => [0.35, 0.35, 0.2, 0.1, 0.0],
    }
}

/// In the league.
pub fn points(lead: i32) -> f64 {
    [0.0, 1.0, 3.0][(lead.signum() + 1) as usize]
}
