//! A learner's results, game by game.

use kempelen_core::scene::{Curve, Plot};
use serde::{Deserialize, Serialize};

const MOST_POINTS: usize = 256;

/// How many games a learner has won, drawn and lost, and when. Its size is bounded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    totals: [u32; 3],
    /// The totals after evenly spaced games.
    earlier: Vec<[u32; 3]>,
}

fn games(totals: &[u32; 3]) -> u64 {
    totals.iter().copied().map(u64::from).sum()
}

impl Career {
    /// The games won, drawn and lost.
    pub fn totals(&self) -> [u32; 3] {
        self.totals
    }

    /// Counts a game.
    pub fn add(&mut self, payoff: f64) {
        let total = &mut self.totals[usize::from(payoff <= 0.0) + usize::from(payoff < 0.0)];
        *total = total.saturating_add(1);
        if games(&self.totals).is_multiple_of(self.earlier.first().map_or(1, games).max(1)) {
            self.earlier.push(self.totals);
        }
        if self.earlier.len() >= MOST_POINTS {
            self.earlier = self.earlier.iter().copied().skip(1).step_by(2).collect();
        }
    }

    /// The learning curve.
    pub fn plot(&self) -> Plot {
        let curve = |(index, name): (usize, &str)| {
            let all = [&[0; 3]].into_iter().chain(&self.earlier).chain([&self.totals]);
            let points = all.map(|totals| (games(totals) as f64, f64::from(totals[index])));
            Curve::new(name, points)
        };
        let shown = [(0, "won"), (2, "lost"), (1, "drawn")];
        let shown = shown.into_iter().filter(|&(index, _)| index != 1 || self.totals[1] > 0);
        let (title, x_label, y_label) = ("Learning curve".into(), "games".into(), "in all".into());
        Plot { title, x_label, y_label, curves: shown.map(curve).collect(), is_logarithmic: false }
    }
}
