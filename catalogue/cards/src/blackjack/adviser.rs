//! The players: the exact one, and those who play as people do.

use kempelen_core::{Game, Result, figure};
use kempelen_search::{Line, Meter, Report};
use kempelen_session::{Analysis, Job, Situation, Strategy};

use super::dealer::{Shoe, Taken};
use super::expectation::{Reckoner, best, edge, rough_edge};
use super::house::{ACE, House, Play, TEN, value};
use super::rules::{Action, Stage, State, total};

/// A finite shoe favours the player over an endless one by less than this, divided by its cards.
const MOST_FOR_A_FINITE_SHOE: f64 = 0.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Exact,
    Counter,
    Basic,
    Mimic,
}

/// Harvey Dubner's Hi-Lo count of the cards seen, for each deck that is unseen: two to six are 1, and tens and aces −1.
pub fn true_count(unseen: &Shoe) -> f64 {
    let (high, low) =
        (unseen.counts[ACE] + unseen.counts[TEN], unseen.counts[1..=5].iter().sum::<u32>());
    (f64::from(high) - f64::from(low)) * 52.0 / f64::from(unseen.size().max(1))
}

/// Plays each hand as is best from a full shoe, which is the basic strategy.
pub struct Habit<'a> {
    house: &'a House,
    pub reckoners: [Reckoner<'a>; 10],
}

impl<'a> Habit<'a> {
    pub fn new(house: &'a House) -> Self {
        Self { house, reckoners: Reckoner::each(house, Shoe::full(house)) }
    }

    pub fn choose(&mut self, state: &State, style: Style) -> Action {
        let (house, stakes) = (self.house, &self.house.stakes);
        let count = || if style == Style::Counter { true_count(&house.unseen(state)) } else { 0.0 };
        match house.stage(state) {
            Stage::Play(at) if style == Style::Mimic => {
                let hits = house.dealer_hits(total(&state.hands[at].cards))
                    && house.legal(state).contains(&Action::Play(Play::Hit));
                Action::Play(if hits { Play::Hit } else { Play::Stand })
            }
            Stage::Play(at) => {
                let (values, hands) = (state.values(at), state.hands_of(state.hands[at].seat));
                let reckoner = &mut self.reckoners[value(state.dealer[0])];
                let taken =
                    reckoner.taking(values.iter().copied().chain((hands > 1).then_some(values[0])));
                Action::Play(best(&reckoner.options(&values, hands, taken)).0)
            }
            Stage::Insure(_) => Action::Insure(count() >= 3.0),
            // The stake rises by a quarter of the table's limit for each point of the count above one.
            _ => Action::Stake(
                stakes.start()
                    * (((count() - 1.0).floor() * f64::from(stakes.end() / stakes.start()) / 4.0)
                        as u32)
                        .clamp(1, stakes.end() / stakes.start()),
            ),
        }
    }
}

/// What each action of a round under way is worth in chips, the best first, and the work that this took.
pub fn values(house: &House, state: &State) -> (Vec<(Action, f64)>, u64) {
    let (unseen, mut work) = (house.unseen(state), 0);
    let mut values: Vec<_> = match house.stage(state) {
        Stage::Insure(seat) => vec![
            (Action::Insure(false), 0.0),
            (
                Action::Insure(true),
                f64::from(state.stakes[seat]) * (1.5 * unseen.chances()[TEN] - 0.5),
            ),
        ],
        Stage::Play(at) => {
            // So few cards could run out, and the discards would then come back.
            let is_low =
                (1..).zip(unseen.counts).map(|(points, count)| points * count).sum::<u32>() < 45;
            let (hand, mut reckoner) = (
                &state.hands[at],
                Reckoner::new(
                    house,
                    if is_low { Shoe::full(house) } else { unseen },
                    value(state.dealer[0]),
                ),
            );
            let options =
                reckoner.options(&state.values(at), state.hands_of(hand.seat), Taken::default());
            work = reckoner.work();
            options
                .into_iter()
                .map(|(play, value)| (Action::Play(play), value * f64::from(hand.stake)))
                .collect()
        }
        _ => Vec::new(),
    };
    values.sort_by(|one, other| other.1.total_cmp(&one.1));
    (values, work)
}

pub struct Adviser(pub Style);

impl Adviser {
    /// What each stake is worth, and why. The exact edge is left out where it could change nothing, or the budget is too small.
    fn stakes(&self, house: &House, state: &State, job: &Job<'_>) -> (Vec<(Action, f64)>, String) {
        let unseen = house.unseen(state);
        let rough = rough_edge(house, unseen);
        let is_plain = job.is_play
            && (rough > 0.0 || rough + MOST_FOR_A_FINITE_SHOE / f64::from(unseen.size()) < 0.0);
        let exact = (self.0 == Style::Exact && !is_plain)
            .then(|| {
                edge(&unseen, &mut Reckoner::each(house, unseen), &mut Meter::new(&job.budget)).ok()
            })
            .flatten();
        let edge = exact.unwrap_or(rough);
        let worth = |action| {
            (action, if let Action::Stake(stake) = action { edge * f64::from(stake) } else { 0.0 })
        };
        let mut values: Vec<_> = house.legal(state).into_iter().map(worth).collect();
        values.sort_by(|one, other| other.1.total_cmp(&one.1));
        let about = if exact.is_some() { "" } else { "about " };
        (
            values,
            format!(
                "This round is worth {about}{:+.3}% of the stake. The true count is {:+.1}.",
                100.0 * edge,
                true_count(&unseen)
            ),
        )
    }
}

impl Strategy<House> for Adviser {
    fn think(&mut self, at: &Situation<'_, House>, job: &mut Job<'_>) -> Result<Analysis> {
        let (house, state, mut nodes) = (at.game, at.state, 0);
        let habit = (self.0 != Style::Exact).then(|| Habit::new(house).choose(state, self.0));
        let (mut values, reasons) = match habit {
            Some(action) if job.is_play => (vec![(action, 0.0)], Vec::new()),
            _ if matches!(house.stage(state), Stage::Stake(_)) => {
                let (values, reason) = self.stakes(house, state, job);
                (values, vec![reason])
            }
            _ => {
                let (values, work) = values(house, state);
                let row = |&(action, value): &(Action, f64)| {
                    format!("{:<9} {value:+8.4}", at.spell(&[action])[0])
                };
                let heading = match house.decks {
                    0 => "In chips:".into(),
                    _ => format!(
                        "In chips, from the {} cards unseen:",
                        figure(house.unseen(state).size().into())
                    ),
                };
                let reasons = [heading].into_iter().chain(values.iter().map(row)).collect();
                nodes = work;
                (values, reasons)
            }
        };
        values.sort_by_key(|(action, _)| Some(*action) != habit);
        let mut report = Report::of_line(vec![values[0].0], values[0].1, "payoff").because(reasons);
        (report.lines, report.nodes) = (
            values
                .into_iter()
                .take(job.lines)
                .map(|(action, value)| Line::new(vec![action], value))
                .collect(),
            nodes,
        );
        Ok(at.spell_report(&report).into())
    }
}
