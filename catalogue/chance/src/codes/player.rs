//! The agents, in either seat.

use kempelen_core::{Player, Result, Rng, figure};
use kempelen_search::{Budget, Cancel, Report};
use kempelen_session::{Analysis, Job, Situation, Strategy};

use super::rules::{Action, BREAKER, Codes, State};
use super::space::Space;
use super::{optimal, thumb};
use crate::shared::{counted, percent};

/// Where the whole game is too hard to solve, so few codes are still solved exactly.
const FEW: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Optimal,
    Entropy,
    Knuth,
    Consistent,
}

impl Rule {
    pub const ALL: [Self; 4] = [Self::Optimal, Self::Entropy, Self::Knuth, Self::Consistent];

    pub fn name(self) -> &'static str {
        ["optimal", "entropy", "knuth", "consistent"][self as usize]
    }

    pub fn help(self) -> &'static str {
        [
            "the fewest guesses over all codes, by branch and bound",
            "the guess whose answer tells the most",
            "Knuth's rule: the guess whose worst answer leaves the fewest",
            "any guess that could be right",
        ][self as usize]
    }

    /// Its guess, with the total that the codes need from here if that is known. `luck` is from 0 to 1.
    pub fn guess(
        self,
        space: &Space,
        (left, made): (&[u32], &[u32]),
        luck: f64,
        cancel: &Cancel,
    ) -> Result<(u32, Option<u32>)> {
        match self {
            Self::Optimal if space.is_easy() || space.is_tabled() && left.len() <= FEW => {
                let budget = Budget { cancel: cancel.clone(), ..Budget::default() };
                optimal::best(space, left, made, &budget, &|_| {})
                    .map(|(guess, total)| (guess, Some(total)))
            }
            Self::Optimal | Self::Entropy => {
                Ok((thumb::choose(space, left, thumb::ignorance, cancel)?, None))
            }
            Self::Knuth => Ok((thumb::choose(space, left, thumb::largest, cancel)?, None)),
            Self::Consistent => Ok((left[(luck * left.len() as f64) as usize], None)),
        }
    }
}

pub fn made(state: &State) -> Vec<u32> {
    state.rows.iter().map(|(guess, _)| *guess).collect()
}

/// A guess at how many guesses so many codes need on average, if each tells so much.
fn estimate(codes: usize, information: f64) -> f64 {
    let least = 2.0 - 1.0 / codes as f64;
    least.max(1.0 + libm::log(codes as f64) / information.max(1.0))
}

/// The Maker's action where it is not to hide a code: the answer that leaves the most.
fn evade(game: &Codes, state: &State) -> Report<Action> {
    let Some(guess) = state.asked else {
        let reason = "With no code fixed, each answer can be the one that helps least.";
        return Report::of_line(
            vec![Action::InMind],
            outlook(game, state, game.count_left(state)),
            "payoff",
        )
        .because([reason]);
    };
    let counts = game.space.probe(guess).counts(&game.left(state));
    let (answer, count) =
        (0..).zip(counts).min_by_key(|(_, count)| std::cmp::Reverse(*count)).unwrap_or_default();
    let reason =
        format!("This answer leaves {}, and none leaves more.", counted(count, game.space.noun()));
    Report::of_line(vec![Action::Answer(answer)], outlook(game, state, count as usize), "payoff")
        .because([reason])
}

/// About what the Maker can expect with so many codes left.
fn outlook(game: &Codes, state: &State, codes: usize) -> f64 {
    -game.prize(
        (state.rows.len() + usize::from(state.asked.is_some())) as f64 + estimate(codes, 2.0),
    )
}

impl Strategy<Codes> for Rule {
    /// Works out the first guess, which leaves the table of answers and any optimal strategy with the space.
    fn prepare(&mut self, game: &Codes, seat: Player, cancel: &Cancel) -> Result<()> {
        if seat == BREAKER && game.space.is_tabled() {
            let _ = self.guess(&game.space, (&game.left(&State::default()), &[]), 0.0, cancel);
        }
        Ok(())
    }

    fn think(&mut self, at: &Situation<'_, Codes>, job: &mut Job<'_>) -> Result<Analysis> {
        let (game, state, space, mut rng) =
            (at.game, at.state, &*at.game.space, Rng::new(job.seed));
        if state.asked.is_some() {
            return Ok(at.spell_report(&evade(game, state)).into());
        } else if state.secret.is_none() {
            let pool = if space.is_of_words() { space.familiar.len() } else { space.size as usize };
            let drawn = rng.below(pool);
            let code = space.text(space.familiar.get(drawn).copied().unwrap_or(drawn as u32));
            let report =
                Report::of_line(vec![code], outlook(game, state, space.size as usize), "payoff");
            return Ok(report.because([format!("It is one of {pool}, drawn at random.")]).into());
        }
        let left = game.left(state);
        // An agent that is hurried still answers, with a guess that could be right.
        let found = self.guess(space, (&left, &made(state)), rng.unit(), &job.budget.cancel);
        let (guess, total) = found.unwrap_or((left[0], None));
        let (counts, size) = (space.probe(guess).counts(&left), left.len() as f64);
        let information = libm::log(size) - thumb::ignorance(&counts) / size;
        let needed =
            total.map_or(estimate(left.len(), information), |total| f64::from(total) / size);
        let mut reasons = vec![
            format!(
                "{} left. This is right in {}.",
                counted(left.len(), space.noun()),
                percent(f64::from(counts[usize::from(space.winning())]) / size)
            ),
            format!(
                "It can get {}, which tell {:.2} bits and leave at most {}.",
                counted(counts.iter().filter(|&&count| count > 0).count(), "answer"),
                information.max(0.0) / std::f64::consts::LN_2,
                thumb::largest(&counts)
            ),
        ];
        reasons.extend(total.map(|total| {
            format!(
                "They need {total} guesses in all, {} each. No strategy needs fewer.",
                figure(needed)
            )
        }));
        let is_sampled =
            total.is_none() && *self != Self::Consistent && thumb::is_sampled(space, left.len());
        reasons.extend(is_sampled.then(|| "It was chosen from a sample of the guesses.".into()));
        let value = game.prize(state.rows.len() as f64 + needed);
        Ok(Report::of_line(vec![space.text(guess)], value, "payoff").because(reasons).into())
    }
}

pub struct Evader;

impl Strategy<Codes> for Evader {
    fn think(&mut self, at: &Situation<'_, Codes>, job: &mut Job<'_>) -> Result<Analysis> {
        match at.state.secret {
            None => Ok(at.spell_report(&evade(at.game, at.state)).into()),
            Some(_) => Rule::Entropy.think(at, job),
        }
    }
}
