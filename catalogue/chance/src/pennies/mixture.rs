//! A mixture of context models. Each counts what follows its context (Krichevsky and Trofimov's estimate),
//! and is trusted as far as it has lately been right (Herbster and Warmuth's fixed share).

use super::machines::{Blackwell, Reader, Seer, Shannon};

/// The share of all trust that is dealt out equally in each round, so that a new habit is soon noticed.
const SHARED: f64 = 0.005;
/// What is left of a context's counts each time that it comes up.
const KEPT: f64 = 0.98;
/// The odds of heads are raised to this power for the call. A pure best guess could itself be read.
const BOLDNESS: usize = 8;
/// A model is called a habit once it makes the game so many times likelier than a fair coin does.
const EVIDENCE: f64 = 10.0;

/// One bit of a context. The number says how many rounds ago, from 0.
#[derive(Clone, Copy)]
enum Clue {
    Coin(u8),
    Changed(u8),
    Won(u8),
    /// This machine's own call.
    Call(u8),
    /// Whether one of the old machines, in the other's seat, would lean to heads (`true`) or to tails.
    Twin(usize, bool),
}

struct Model {
    /// Oldest first.
    clues: Vec<Clue>,
    /// Whether it predicts a change of side, and not heads.
    is_of_changes: bool,
    /// How often that did not happen and did, in each context: fading, and in full.
    counts: Vec<([f64; 2], [u32; 2])>,
    trust: f64,
    /// The logarithm of how much likelier it has made the game than a fair coin does.
    evidence: f64,
}

pub struct Mixture {
    models: Vec<Model>,
    twins: [Box<dyn Reader>; 3],
    /// The latest is the lowest bit.
    coins: u32,
    calls: u32,
}

impl Default for Mixture {
    fn default() -> Self {
        let ages = |rounds: u8| (0..rounds).rev();
        let coins = (0..=4).map(|rounds| (ages(rounds).map(Clue::Coin).collect(), false));
        let calls = (1..=2).map(|rounds| (ages(rounds).map(Clue::Call).collect(), false));
        let changes = (0..=5).map(|rounds| (ages(rounds).map(Clue::Changed).collect(), true));
        let stories = (1..=6).map(|clues| {
            let clue = |at: u8| {
                if at.is_multiple_of(2) { Clue::Won(at / 2) } else { Clue::Changed(at / 2) }
            };
            (ages(clues).map(clue).collect(), true)
        });
        let twins =
            (0..3).map(|twin| (vec![Clue::Twin(twin, true), Clue::Twin(twin, false)], false));
        let model = |(clues, is_of_changes): (Vec<Clue>, bool)| {
            let counts = vec![Default::default(); 1 << clues.len()];
            Model { clues, is_of_changes, counts, trust: 1.0, evidence: 0.0 }
        };
        Self {
            models: coins
                .chain(calls)
                .chain(changes)
                .chain(stories)
                .chain(twins)
                .map(model)
                .collect(),
            twins: [Box::<Shannon>::default(), Box::<Seer>::default(), Box::<Blackwell>::default()],
            coins: 0,
            calls: 0,
        }
    }
}

impl Clue {
    fn word(self, holds: bool) -> &'static str {
        let words = match self {
            Self::Coin(_) => ["tails", "heads"],
            Self::Changed(_) => ["staying", "changing"],
            Self::Won(_) => ["losing", "winning"],
            Self::Call(_) => ["a bet on your tails", "a bet on your heads"],
            Self::Twin(..) => ["", ""],
        };
        words[usize::from(holds)]
    }
}

impl Mixture {
    fn holds(&self, clue: Clue) -> bool {
        let bit = |bits: u32, age: u8| bits >> age & 1 == 1;
        match clue {
            Clue::Coin(age) => bit(self.coins, age),
            Clue::Changed(age) => bit(self.coins ^ self.coins >> 1, age),
            Clue::Won(age) => bit(self.coins ^ self.calls, age),
            Clue::Call(age) => bit(self.calls, age),
            Clue::Twin(twin, true) => self.twins[twin].heads() > 0.6,
            Clue::Twin(twin, false) => self.twins[twin].heads() < 0.4,
        }
    }

    /// A model's present context, whether heads is the event that it counts, and its probability of heads.
    fn opinion(&self, model: &Model) -> (usize, bool, f64) {
        let context =
            model.clues.iter().fold(0, |bits, &clue| 2 * bits + usize::from(self.holds(clue)));
        let (counts, is_event) =
            (model.counts[context].0, !(model.is_of_changes && self.coins & 1 == 1));
        (context, is_event, (counts[usize::from(is_event)] + 0.5) / (counts[0] + counts[1] + 1.0))
    }

    /// Its probability that the other shows heads.
    fn belief(&self) -> f64 {
        let sum: f64 = self.models.iter().map(|model| model.trust * self.opinion(model).2).sum();
        sum / self.models.iter().map(|model| model.trust).sum::<f64>()
    }
}

impl Reader for Mixture {
    fn heads(&self) -> f64 {
        let belief = self.belief();
        let [heads, tails] =
            [belief, 1.0 - belief].map(|it| [it; BOLDNESS].iter().product::<f64>());
        heads / (heads + tails)
    }

    fn learn(&mut self, call: bool, coin: bool) {
        for index in 0..self.models.len() {
            let (context, is_event, heads) = self.opinion(&self.models[index]);
            let (model, event) = (&mut self.models[index], usize::from(coin == is_event));
            let (fading, full) = &mut model.counts[context];
            *fading = fading.map(|count| count * KEPT);
            (fading[event], full[event]) = (fading[event] + 1.0, full[event] + 1);
            let likelihood = 2.0 * if coin { heads } else { 1.0 - heads };
            model.trust *= likelihood;
            model.evidence += libm::log(likelihood);
        }
        let mean =
            self.models.iter().map(|model| model.trust).sum::<f64>() / self.models.len() as f64;
        self.models.iter_mut().for_each(|it| it.trust = (1.0 - SHARED) * it.trust / mean + SHARED);
        // The other wins by showing the side that was not called.
        self.twins.iter_mut().for_each(|twin| twin.learn(!coin, call));
        (self.coins, self.calls) =
            (self.coins << 1 | u32::from(coin), self.calls << 1 | u32::from(call));
    }

    fn habit(&self) -> String {
        let best = self.models.iter().max_by(|a, b| a.evidence.total_cmp(&b.evidence));
        let Some(model) = best.filter(|model| model.evidence > libm::log(EVIDENCE)) else {
            return "No model explains you much better than a fair coin does.".into();
        };
        if let [Clue::Twin(twin, _), ..] = model.clues[..] {
            return format!(
                "You play like {}.",
                ["Shannon's machine", "SEER", "Blackwell's strategy"][twin]
            );
        }
        let contexts = model.counts.iter().map(|(_, full)| *full).enumerate();
        let (context, [no, yes]) =
            contexts.max_by_key(|(_, [no, yes])| no.abs_diff(*yes)).unwrap_or_default();
        let bits = (0..model.clues.len()).rev().map(|bit| context >> bit & 1 == 1);
        let clues: Vec<_> =
            model.clues.iter().zip(bits).map(|(clue, holds)| clue.word(holds)).collect();
        let start = if clues.is_empty() {
            "You".into()
        } else {
            format!("After {}, you", clues.join(", then "))
        };
        let deeds = if model.is_of_changes {
            ["stayed", "changed"]
        } else {
            ["showed tails", "showed heads"]
        };
        format!("{start} {} {} times of {}.", deeds[usize::from(yes > no)], yes.max(no), yes + no)
    }
}
