//! Nicholas Findler's six characters. The ideas are his, and the formulas ours. All make the usual draw.

use kempelen_common::sheets::percent;
use kempelen_core::{Result, Rng};
use kempelen_search::Report;
use kempelen_session::{Analysis, Job, Situation, Strategy};

use super::abstraction::start;
use super::deal::{Action, Deal, Phase};
use super::memory::{Dossier, Dossiers};
use super::ranges::{Lore, Range, beaten, chance};
use super::rules::Poker;

/// What the Bayesian expects of a stranger, as so many showdowns: see [`Dossier::shown`].
const STRANGER: [[f64; 3]; 4] =
    [[3.5, 0.4, 0.1], [2.8, 1.0, 0.2], [1.0, 2.0, 1.0], [0.4, 1.6, 2.0]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Character {
    Bayesian,
    Reader,
    Fair,
    Index,
    Aspirer,
    Images,
}

/// An action, the chance of winning that lay behind it, and the character's own thought.
pub struct Thought {
    pub action: Action,
    chance: f64,
    remark: String,
}

/// A share, with a stranger's counted as eight hands.
fn rate(count: u32, hands: u32, strangers: f64) -> f64 {
    (f64::from(count) + 8.0 * strangers) / (f64::from(hands) + 8.0)
}

/// The share of the hands that it has shown after betting which were weak.
fn looseness(dossier: &Dossier) -> f64 {
    let bold = dossier.shown.map(|counts| counts[1] + counts[2]);
    rate(bold[0], bold.iter().sum(), 0.05)
}

impl Character {
    pub const ALL: [Self; 6] =
        [Self::Bayesian, Self::Reader, Self::Fair, Self::Index, Self::Aspirer, Self::Images];

    pub fn name(self) -> &'static str {
        ["bayesian", "reader", "fair", "index", "aspirer", "images"][self as usize]
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Bayesian => {
                "learns from each showdown what a player's bets mean, by Bayes's rule"
            }
            Self::Reader => {
                "estimates each opponent's hand, and revises that at every bet and draw"
            }
            Self::Fair => "bets by the odds of its own cards, and never bluffs",
            Self::Index => "weighs the pot, the opponents, its position and the cost in one number",
            Self::Aspirer => "takes risks when it is below what it has come to expect",
            Self::Images => "bluffs to be thought loose, and pays to see how others play",
        }
    }

    /// What it takes a rival to hold.
    fn range(self, deal: &Deal, rival: usize, dossier: &Dossier) -> Range {
        let (lore, seat) = (Lore::get(), &deal.seats[rival]);
        let (drawn, raises) = (lore.after(seat.drew), seat.raises[0] + seat.raises[1]);
        match self {
            Self::Bayesian => std::array::from_fn(|kind| {
                let seen = [0, 1, 2].map(|at| {
                    STRANGER[lore.classes[kind]][at]
                        + f64::from(dossier.shown[lore.classes[kind]][at])
                });
                // A player may yet go on to bet more.
                drawn[kind] * seen[usize::from(raises.min(2))..].iter().sum::<f64>()
                    / seen.iter().sum::<f64>()
            }),
            Self::Reader => {
                // Each raise is taken to come from as much of the top of the range as this player bets.
                let (top, ranks) = (
                    libm::pow(rate(dossier.bold, dossier.hands, 0.4), f64::from(raises)),
                    beaten(&lore.usual),
                );
                std::array::from_fn(|kind| {
                    drawn[kind]
                        * if ranks[kind] >= 1.0 - top { 1.0 } else { looseness(dossier) + 0.05 }
                })
            }
            _ => lore.usual,
        }
    }

    pub fn decide(self, deal: &Deal, dossiers: &Dossiers, rng: &mut Rng) -> Thought {
        let (seat, own) = (&deal.seats[deal.mover], &dossiers[deal.mover]);
        if deal.phase == Phase::Ante {
            return Thought {
                action: Action::Ante,
                chance: 1.0 / (1 + deal.rivals().count()) as f64,
                remark: String::new(),
            };
        }
        let chance = chance(
            &Lore::get().own(seat),
            deal.rivals().map(|rival| self.range(deal, rival, &dossiers[rival])),
        );
        let Phase::Betting(round) = deal.phase else {
            return Thought {
                action: Action::Draw(start(seat.cards).discards[0]),
                chance,
                remark: "It makes the usual draw.".into(),
            };
        };
        let (pot, cost, rivals, raises) = (
            f64::from(deal.pot()),
            f64::from(deal.cost_of_call()),
            deal.rivals().count() as f64,
            f64::from(deal.raises(round)),
        );
        // It bets with clearly more than its share of the chances, and raises with more still. Those who do not read
        // their opponents' bets allow for them in this way.
        let is_informed = [Self::Bayesian, Self::Reader].contains(&self);
        let to_bet = 1.0
            - 0.8 * rivals / (1.0 + rivals) / (1.0 + raises * if is_informed { 0.4 } else { 1.5 });
        let to_call = cost / (pot + cost) + if is_informed { 0.0 } else { 0.12 * raises };
        let by_odds = |chance: f64| (chance >= to_bet, chance >= to_call.min(to_bet));
        let ((bets, calls), remark) = match self {
            Self::Index => {
                let behind = deal.rivals().filter(|&at| !deal.seats[at].has_acted).count() as f64;
                let timid = deal
                    .rivals()
                    .map(|at| rate(dossiers[at].folds, dossiers[at].hands, 0.3))
                    .sum::<f64>()
                    / rivals;
                let index = chance * chance * (pot + cost)
                    / (cost.max(f64::from(deal.bet()) / 2.0) * (1.0 + 0.15 * behind))
                    * libm::sqrt(rivals);
                (
                    (
                        index * (0.7 + timid) >= 0.8 + 1.5 * raises && chance >= to_bet - 0.15,
                        index >= 0.6,
                    ),
                    format!("Its index is {index:.2}."),
                )
            }
            Self::Aspirer => {
                // It hopes for a little more than it is used to.
                let lack = ((own.accustomed - own.winnings as f64) / f64::from(20 * deal.ante)
                    + 0.2)
                    .clamp(-1.0, 1.0);
                let (bets, calls) = by_odds(chance + 0.15 * lack / (1.0 + raises));
                (
                    (bets || raises == 0.0 && rng.unit() < 0.2 * lack, calls),
                    format!(
                        "It is {} what it hopes for.",
                        if lack > 0.0 { "below" } else { "above" }
                    ),
                )
            }
            Self::Images => {
                let is_selling = looseness(own) < 0.15;
                let is_unknown = |at: usize| {
                    dossiers[at].shown.iter().map(|counts| counts[1] + counts[2]).sum::<u32>() < 10
                };
                let is_buying =
                    round == 1 && raises == 1.0 && deal.raisers[1].is_some_and(is_unknown);
                let (bets, calls) = by_odds(
                    chance
                        + if is_selling { 0.0 } else { 0.05 }
                        + deal.raisers[round].map_or(0.0, |at| looseness(&dossiers[at]) / 2.0),
                );
                let is_bluff =
                    is_selling && round == 1 && raises == 0.0 && chance < 0.15 && rng.unit() < 0.6;
                (
                    (bets || is_bluff, calls || is_buying),
                    if is_selling {
                        "It wants to be caught bluffing."
                    } else {
                        "It is thought loose, and bets its good hands."
                    }
                    .into(),
                )
            }
            _ => (
                by_odds(chance),
                format!(
                    "It bets from {}, and calls from {}.",
                    percent(to_bet),
                    percent(to_call.min(to_bet))
                ),
            ),
        };
        let [may_fold, _, may_raise] = deal.allowed();
        let action = if bets && may_raise {
            Action::Raise
        } else if calls || bets || !may_fold {
            Action::Call
        } else {
            Action::Fold
        };
        Thought { action, chance, remark }
    }
}

impl Strategy<Poker> for Character {
    fn think(&mut self, at: &Situation<'_, Poker>, job: &mut Job<'_>) -> Result<Analysis> {
        let deal = &at.state.deal;
        let Thought { action, chance, remark } =
            self.decide(deal, &at.state.past.dossiers(), &mut Rng::new(job.seed));
        let (pot, cost) = (f64::from(deal.pot()), f64::from(deal.cost_of_call()));
        let value = if matches!(action, Action::Fold | Action::Ante) {
            0.0
        } else {
            chance * (pot + cost) - cost
        };
        let reasons = [format!("It expects to win {} of showdowns.", percent(chance)), remark];
        Ok(at
            .spell_report(
                &Report::of_line(vec![action], value, "payoff")
                    .because(reasons.into_iter().filter(|it| !it.is_empty())),
            )
            .into())
    }
}
