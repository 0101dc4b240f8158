//! The bots. They bid by the system, and choose a card by solving deals that agree with all that they have seen.

use kempelen_common::sheets::percent;
use kempelen_core::{Game, Result, Rng};
use kempelen_search::{Budget, Line, Meter, Report};
use kempelen_session::{Analysis, Job, Situation, Strategy};

use super::calls::{Contract, SEATS};
use super::deal::Hands;
use super::points::high_cards;
use super::rules::{Action, Bridge, State};
use super::solver::Solver;
use super::system::{Hand, Reading};
use super::worlds::Knowledge;
use crate::deck::{self, Card};

/// The deals that are bid out and solved, to say what a call is worth.
const DEALS_FOR_A_CALL: usize = 12;

pub struct Bot {
    /// The most deals to solve for a card.
    pub deals: usize,
}

/// The value of each card that may be played in a deal with these `hands`, in tricks for the declarer.
pub fn solve_cards(
    solver: &mut Solver,
    state: &State,
    (contract, hands): (Contract, Hands),
    guess: Option<u8>,
) -> Result<Vec<(Card, u8)>> {
    let (trick, done): (Vec<_>, _) =
        (state.trick().iter().map(|(_, card)| *card).collect(), state.played.len() / 4);
    let gone: u64 = state.played[..4 * done].iter().map(|(_, card)| card.bit()).sum();
    let (leader, so_far) = ((state.next + 4 - trick.len()) % 4, state.declarers_tricks());
    // The mover's tricks to come and the declarer's, each from the other.
    let turned = |tricks: u8| {
        if state.next % 2 == contract.declarer % 2 { tricks } else { 13 - done as u8 - tricks }
    };
    let guess = guess.map(|tricks| turned(tricks - so_far).into());
    let values = solver.cards(
        (hands.map(|hand| hand & !gone), contract.bid.strain()),
        (leader, &trick),
        guess,
    )?;
    Ok(values.into_iter().map(|(card, tricks)| (card, so_far + turned(tricks as u8))).collect())
}

/// Bids the rest of an auction by the system.
pub fn bid_out(mut reading: Reading, hands: Hands) -> Option<Contract> {
    while !reading.auction().is_over() {
        reading.hear(reading.choose(&Hand::new(hands[reading.auction().caller()])).0);
    }
    reading.auction().contract()
}

/// A card by rote: the cheapest that takes the trick from an opponent, or else the lowest that is no trump.
fn by_rote(state: &State) -> Card {
    let trumps = state.contract.map_or(0, |it| it.bid.strain().trumps());
    let is_theirs = !state.trick().is_empty() && state.winner(state.trick()) % 2 != state.next % 2;
    let wins = |card: Card| {
        is_theirs && state.winner(&[state.trick(), &[(state.next, card)]].concat()) == state.next
    };
    deck::each(state.playable())
        .min_by_key(|&card| (!wins(card), card.bit() & trumps != 0, card.rank()))
        .expect("a hand that is to play has a card")
}

/// Draws deals for the seat that is to act.
struct Sampler<'a> {
    game: &'a Bridge,
    knowledge: Knowledge,
    reading: Reading,
    is_set: bool,
    rng: Rng,
}

impl Sampler<'_> {
    fn deal(&mut self) -> Hands {
        let calls = |seat, hand| if self.is_set { 0 } else { self.reading.misfit(seat, hand) };
        self.knowledge.likely_deal(
            |seat, hand| calls(seat, hand) + self.game.cards.conditions[seat].distance(hand),
            &mut self.rng,
        )
    }
}

impl Bot {
    fn call(
        state: &State,
        mut sampler: Sampler<'_>,
        solver: &mut Solver,
        is_play: bool,
    ) -> Report<Action> {
        let seat = state.auction.caller();
        let (call, why) = sampler.reading.choose(&Hand::new(state.board.hands[seat]));
        let mut reasons = vec![
            format!("{}: {why}.", call.label()),
            format!("This hand has {} high-card points.", high_cards(state.board.hands[seat])),
        ];
        let partner = sampler.reading.shown(seat ^ 2);
        reasons.extend(
            (!partner.is_empty()).then(|| format!("{} has shown {partner}.", SEATS[seat ^ 2])),
        );
        let mut score = || {
            let (hands, mut reading) =
                (sampler.deal(), Reading::of(&state.auction, state.board.vulnerable));
            reading.hear(call);
            let Some(contract) = bid_out(reading, hands) else { return Some(0) };
            let tricks = solver.declarers(hands, contract.bid.strain()).ok()?[contract.declarer];
            Some(
                super::score::for_north(contract, state.board.vulnerable, tricks)
                    * [1, -1][seat % 2],
            )
        };
        let scores: Vec<_> =
            (0..if is_play { 0 } else { DEALS_FOR_A_CALL }).map_while(|_| score()).collect();
        reasons.extend((!scores.is_empty()).then(|| {
            format!("The value is a rough one, from {} deals bid out and solved.", scores.len())
        }));
        let value = f64::from(scores.iter().sum::<i32>()) / scores.len().max(1) as f64;
        Report::of_line(vec![Action::Call(call)], value, "payoff").because(reasons)
    }

    fn card(
        &self,
        (state, contract): (&State, Contract),
        mut sampler: Sampler<'_>,
        solver: &mut Solver,
        lines: usize,
    ) -> Report<Action> {
        // For each card, the sums of its scores, its declarer's tricks, and the deals in which the contract is made.
        let mut sums: Vec<_> =
            deck::each(state.playable()).map(|card| (card, [0_i32; 3])).collect();
        let (sign, mut deals, mut guess) = ([1, -1][state.next % 2], 0, None);
        while deals < self.deals
            && let Ok(values) = solve_cards(solver, state, (contract, sampler.deal()), guess)
        {
            for ((_, sum), &(_, tricks)) in sums.iter_mut().zip(&values) {
                *sum = [
                    sum[0] + sign * state.score_with(tricks),
                    sum[1] + i32::from(tricks),
                    sum[2] + i32::from(tricks >= contract.needs()),
                ];
            }
            (deals, guess) = (deals + 1, Some(values[0].1));
        }
        let (usual, mean) = (by_rote(state), |sum: i32| f64::from(sum) / deals.max(1) as f64);
        sums.sort_by_key(|&(card, sum)| (-sum[0], card != usual, card.rank()));
        let mut report = Report::of_line(vec![Action::Play(usual)], 0.0, "payoff");
        if deals == 0 {
            return report.because(["No deal was solved, so this card is by rote."]);
        }
        report.lines = sums
            .iter()
            .take(lines)
            .map(|&(card, sum)| Line::new(vec![Action::Play(card)], mean(sum[0])))
            .collect();
        let row = |&(card, sum): &(Card, [i32; 3])| {
            format!(
                "{:>3} {:5.2} tricks, made {:>6}",
                card.label(),
                mean(sum[1]),
                percent(mean(sum[2]))
            )
        };
        report.because(
            [format!("The declarer, over {deals} deals that fit:")]
                .into_iter()
                .chain(sums.iter().map(row)),
        )
    }
}

impl Strategy<Bridge> for Bot {
    fn think(&mut self, at: &Situation<'_, Bridge>, job: &mut Job<'_>) -> Result<Analysis> {
        let (game, state) = (at.game, at.state);
        let sampler = Sampler {
            game,
            knowledge: Knowledge::new(state, game.seen(state, game.turn(state).player())),
            reading: Reading::of(&state.auction, state.board.vulnerable),
            is_set: state.is_set,
            rng: Rng::new(job.seed),
        };
        // A declarer may play twice running, and the second card must not find the time spent.
        let time = job.budget.time.map(|time| {
            time.mul_f64(if job.is_play && state.trick().len() == 3 { 0.45 } else { 0.9 })
        });
        let mut solver =
            Solver::new(Meter::new(&Budget { time, ..job.budget.clone() }), job.budget.megabytes);
        let mut report = match state.contract {
            Some(contract) => self.card((state, contract), sampler, &mut solver, job.lines),
            None => Self::call(state, sampler, &mut solver, job.is_play),
        };
        report.nodes = solver.nodes();
        Ok(at.spell_report(&report).into())
    }
}
