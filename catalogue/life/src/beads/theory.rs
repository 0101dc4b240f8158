//! The exact odds. The number of one colour goes up or down by one, so it is a chain of births and deaths,
//! whose distribution is followed step by step.

use kempelen_core::{Survey, Theory};

use super::rules::{Beads, Rule};

/// The odds are followed until this little is undecided.
const NEGLIGIBLE: f64 = 1e-12;

/// What becomes of one colour.
struct Prospects {
    /// The odds of each number of its beads in the end.
    counts: Vec<f64>,
    /// The odds of its winning in each step, from 0.
    wins: Vec<f64>,
}

impl Beads {
    /// The odds of losing a bead and of gaining one, with `own` beads and these `values` for it and the rest.
    fn odds(&self, own: f64, values: [f64; 2]) -> (f64, f64) {
        let (total, rest) = (self.total as f64, self.total as f64 - own);
        let share = |own: f64, rest: f64| own / (own + rest);
        match self.rule {
            Rule::Equilibrium => (own / total, rest / total),
            _ if own == 0.0 || rest == 0.0 => (0.0, 0.0),
            Rule::Fluctuation => (0.5, 0.5),
            Rule::AllOrNothing => (rest / total, own / total),
            Rule::Selection => {
                let removed = share(own * (7.0 - values[0]), rest * (7.0 - values[1]));
                let doubled = |own: f64, rest: f64| share(own * values[0], rest * values[1]);
                (
                    removed * (1.0 - doubled(own - 1.0, rest)),
                    (1.0 - removed) * doubled(own, rest - 1.0),
                )
            }
        }
    }

    fn prospects(&self, colour: usize, values: [usize; 2], steps: u64) -> Prospects {
        let last = self.total;
        let odds: Vec<_> =
            (0..=last).map(|own| self.odds(own as f64, values.map(|it| it as f64))).collect();
        let (mut counts, mut next) = (vec![0.0; last + 1], vec![0.0; last + 1]);
        counts[self.start[colour]] = 1.0;
        let mut wins = vec![counts[last]];
        for _ in 0..steps {
            if self.rule != Rule::Equilibrium && counts[1..last].iter().sum::<f64>() < NEGLIGIBLE {
                break;
            }
            for (own, next) in next.iter_mut().enumerate() {
                let from_below = if own > 0 { counts[own - 1] * odds[own - 1].1 } else { 0.0 };
                let from_above = if own < last { counts[own + 1] * odds[own + 1].0 } else { 0.0 };
                *next = counts[own] * (1.0 - odds[own].0 - odds[own].1).max(0.0)
                    + from_below
                    + from_above;
            }
            wins.push(counts[last - 1] * odds[last - 1].1);
            std::mem::swap(&mut counts, &mut next);
        }
        Prospects { counts, wins }
    }

    /// The histograms of runs of at most so many `steps`. `winner` is the index of that quantity.
    pub fn histograms(&self, steps: u64, winner: usize) -> Vec<Survey> {
        let colours = self.start.len();
        // A colour's odds depend on its number alone only if all its rivals are alike.
        let is_exact = colours == 2 || self.values.iter().all(|&value| value == self.values[0]);
        let name = match (self.turns_enclosed, is_exact) {
            (true, _) => "theory without enclosing",
            (_, false) => "theory with equal values",
            _ => "theory",
        };
        let values = |colour: usize| match is_exact {
            true => [self.values[colour], self.values[(colour + 1) % colours]],
            false => [3; 2],
        };
        let survey = |title: &str, quantity, odds| Survey {
            title: title.into(),
            quantity,
            theory: Some(Theory { name, odds }),
        };
        let of = |colour| self.prospects(colour, values(colour), steps);
        if self.rule == Rule::Equilibrium {
            return vec![survey("Red beads at the end", 1, of(0).counts)];
        }
        let each: Vec<Prospects> = (0..colours).map(of).collect();
        let mut lengths = vec![0.0; each.iter().map(|it| it.wins.len()).max().unwrap_or(1)];
        for (step, odds) in each.iter().flat_map(|it| it.wins.iter().enumerate()) {
            lengths[step] += odds;
        }
        let undecided = (1.0 - lengths.iter().sum::<f64>()).max(0.0);
        *lengths.last_mut().expect("step 0 is there") += undecided;
        let outcome = if colours == 2 {
            survey("Red beads at the end", 1, each[0].counts.clone())
        } else {
            let odds = [undecided].into_iter().chain(each.iter().map(|it| it.counts[self.total]));
            survey("The colour that wins, counted from red", winner, odds.collect())
        };
        vec![outcome, survey("The length of a game", 0, lengths)]
    }
}
