//! The chance of winning from every score, by dynamic programming.

use kempelen_core::scene::Ink;
use kempelen_core::{Chance, Game, Notation, Result, Turn, figure};
use kempelen_search::{Budget, Line, Report};
use kempelen_session::{Analysis, Job, Sample, Situation, Strategy, Study, Trials};
use rustc_hash::FxHashMap;

use super::notation::SEATS;
use super::rules::{Action, Golf, Score, State};
use crate::shared::{percent, sheet};

/// A smaller gain is rounding.
const TINY: f64 = 1e-12;
const CHOICES: [Action; 2] = [Action::Play, Action::Throw];

/// Better's chance of winning the match, at the start of a hole.
pub struct Chances(FxHashMap<Score, f64>);

impl Golf {
    /// The chances that a hole which both play goes to Better, and to Other. The rest is for a half.
    fn hole(&self, score: Score) -> [f64; 2] {
        let [first, second] = [0, 1].map(|seat| {
            Vec::from_iter(
                self.strokes(score, seat).map(|it| (it, self.chance_of(score, seat, it))),
            )
        });
        let beats = |own: &[(u8, f64)], other: &[(u8, f64)]| {
            let worse =
                |strokes| other.iter().filter(|it| it.0 > strokes).map(|it| it.1).sum::<f64>();
            own.iter().map(|&(strokes, chance)| chance * worse(strokes)).sum()
        };
        [beats(&first, &second), beats(&second, &first)]
    }

    /// The table for a match in which the seats that `may_throw` do so when it pays.
    fn tabulate(&self, may_throw: [bool; 2]) -> Chances {
        let (mut table, mut holes) = (FxHashMap::default(), FxHashMap::default());
        let sides = (0..=self.holes)
            .rev()
            .flat_map(|won| (won..=won * self.thrown).map(move |drinks| (won, drinks)));
        for (first, second) in
            sides.clone().flat_map(|first| sides.clone().map(move |second| (first, second)))
        {
            let score = Score { won: [first.0, second.0], drinks: [first.1, second.1] };
            let chance =
                self.winner(score).map(|winner| f64::from(winner == 0)).unwrap_or_else(|| {
                    let after = |seat, drinks| -> f64 { table[&score.after(seat, drinks)] };
                    // A half brings the same choice again, so only the odds of a decision count.
                    let [better, other] =
                        *holes.entry(score.drinks).or_insert_with(|| self.hole(score));
                    let played = (better * after(0, 1) + other * after(1, 1)) / (better + other);
                    let answered =
                        if may_throw[1] { played.min(after(0, self.thrown)) } else { played };
                    if may_throw[0] { answered.max(after(1, self.thrown)) } else { answered }
                });
            table.insert(score, chance);
        }
        Chances(table)
    }

    /// A seat's chance of winning under best play, at the start of a hole.
    pub fn chance(&self, score: Score, seat: usize) -> f64 {
        let better = self.chances.get_or_init(|| self.tabulate([true; 2])).0[&score];
        if seat == 0 { better } else { 1.0 - better }
    }

    /// The same at any moment.
    pub fn outlook(&self, state: &State, seat: usize) -> f64 {
        let score = state.score;
        match self.turn(state) {
            Turn::Chance => {
                let [better, other] = self.hole(score);
                let ends = [
                    (better, score.after(0, 1)),
                    (other, score.after(1, 1)),
                    (1.0 - better - other, score),
                ];
                ends.into_iter().map(|(chance, score)| chance * self.chance(score, seat)).sum()
            }
            Turn::Player(_) if state.ready == 1 => {
                self.outlook(&self.child(state, self.choice(state)), seat)
            }
            _ => self.chance(score, seat),
        }
    }

    /// The mover's chance after playing, and after throwing.
    fn options(&self, state: &State) -> [f64; 2] {
        CHOICES.map(|action| self.outlook(&self.child(state, action), state.ready.into()))
    }

    fn choice(&self, state: &State) -> Action {
        let [played, thrown] = self.options(state);
        if thrown > played + TINY { Action::Throw } else { Action::Play }
    }

    /// Whether a seat does best to throw the hole at this score.
    pub fn throws(&self, score: Score, seat: usize) -> bool {
        self.choice(&State { score, ready: seat as u8, last: None }) == Action::Throw
    }
}

#[derive(PartialEq)]
pub enum Golfer {
    Perfect,
    Honest,
}

impl Strategy<Golf> for Golfer {
    fn think(&mut self, at: &Situation<'_, Golf>, job: &mut Job<'_>) -> Result<Analysis> {
        let options = at.game.options(at.state);
        let mut lines = Vec::from_iter(
            CHOICES
                .into_iter()
                .zip(options)
                .map(|(it, chance)| Line::new(vec![it], 2.0 * chance - 1.0)),
        );
        lines.rotate_left(usize::from(
            *self == Self::Perfect && at.game.choice(at.state) == Action::Throw,
        ));
        lines.truncate(job.lines);
        let reasons = [("Playing", options[0]), ("Throwing", options[1])]
            .map(|(way, chance)| format!("{way} wins the match {} of the time.", percent(chance)));
        Ok(at
            .spell_report(&Report {
                lines,
                ..Report::of_line(vec![Action::Play], 0.0, "payoff").because(reasons)
            })
            .into())
    }
}

pub fn solve(game: &Golf, state: &State, _: &Budget, _: &dyn Fn(u64)) -> Result<Study> {
    let seat = usize::from(state.ready % 2);
    let (chance, mut tiles) = (game.outlook(state, seat), Vec::new());
    game.grid(state.score, seat, 0.0, &mut tiles);
    let scores = game.chances.get().into_iter().flat_map(|chances| chances.0.keys());
    let open: Vec<Score> = scores.copied().filter(|&score| game.winner(score).is_none()).collect();
    let throws = [0, 1].map(|seat| open.iter().filter(|&&score| game.throws(score, seat)).count());
    let remarks = vec![
        format!("With best play {} wins the match with chance {}.", SEATS[seat], figure(chance)),
        match throws {
            [0, 0] => format!("Throwing a hole pays at none of the {} scores.", open.len()),
            [better, other] => format!(
                "Of the {} scores, throwing pays Better at {better} and Other at {other}.",
                open.len()
            ),
        },
    ];
    let options = CHOICES.into_iter().zip(if state.ready < 2 {
        game.options(state).to_vec()
    } else {
        Vec::new()
    });
    let best = options
        .filter(|(_, own)| *own >= chance - TINY)
        .map(|(action, _)| game.action_text(state, action));
    let findings = vec![
        ("value", (2.0 * chance - 1.0).into()),
        ("best", best.collect()),
        ("chance", chance.into()),
        ("throws", throws.to_vec().into()),
    ];
    Ok(Study { remarks, findings, parts: vec![sheet(Ink::SLATE, tiles)], ..Study::default() })
}

pub fn odds(game: &Golf, state: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let start = if game.winner(state.score).is_some() {
        game.start()
    } else {
        State { ready: 0, ..*state }
    };
    let (mut comparisons, mut throws) = (Vec::new(), FxHashMap::default());
    for (name, may_throw) in [("both play every hole", false), ("both play best", true)] {
        let mut wins = Sample::default();
        trials.run(|rng| {
            let mut state = start;
            while game.turn(&state) != Turn::Over {
                let action = match state.ready {
                    2 => game.draw(&state, rng, &mut Vec::new()),
                    ready if may_throw => {
                        *throws.entry((state.score, ready)).or_insert_with(|| game.choice(&state))
                    }
                    _ => Action::Play,
                };
                game.apply(&mut state, action);
            }
            wins.add(game.winner(state.score) == Some(0));
        })?;
        comparisons.push(wins.beside(
            format!("Better wins if {name}"),
            game.tabulate([may_throw; 2]).0[&start.score],
        ));
    }
    Ok(Study { comparisons, ..solve(game, &start, trials.budget, trials.progress)? })
}
