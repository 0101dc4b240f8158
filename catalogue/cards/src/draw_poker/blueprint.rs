//! A trained strategy, its file, and the agent that follows it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use kempelen_common::sheets::percent;
use kempelen_core::{Error, Result, Rng};
use kempelen_learn::Label;
use kempelen_search::{Line, Report};
use kempelen_session::{Analysis, Job, Situation, Strategy, files};

use super::abstraction::{Decision, start};
use super::deal::{Action, Phase};
use super::findler::Character;
use super::rules::Poker;
use super::training::shares;

pub const BUILT_IN: &str = "built-in";
/// A change to the keys of [`Decision`] needs a new kind.
const LABEL: Label<'_> = Label { kind: "blueprint", game: super::NAME };
const RECORD: usize = 10;

/// For each of a decision's actions: how often it is played, out of 255, and what it wins from here on, in quarters of
/// an ante above 20 antes lost.
#[derive(Clone, Copy)]
pub struct Advice([[u8; 3]; 2]);

impl Advice {
    pub fn new(shares: [f32; 3], values: [f32; 3]) -> Self {
        Self([
            shares.map(|share| (255.0 * share).round() as u8),
            values.map(|value| (4.0 * value + 80.0).round() as u8),
        ])
    }
}

/// In the order of the keys.
pub struct Blueprint(Vec<(u32, Advice)>);

impl Blueprint {
    pub fn new(mut decisions: Vec<(u32, Advice)>) -> Self {
        decisions.sort_by_key(|(key, _)| *key);
        Self(decisions)
    }

    pub fn decisions(&self) -> usize {
        self.0.len()
    }

    pub fn to_file(&self) -> Vec<u8> {
        LABEL.pack(
            &self
                .0
                .iter()
                .flat_map(|(key, advice)| [&key.to_le_bytes(), advice.0.as_flattened()].concat())
                .collect::<Vec<_>>(),
        )
    }

    fn read(file: &[u8]) -> Result<Self> {
        let (records, []) = LABEL.unpack(file)?.as_chunks::<RECORD>() else {
            return Err(Error::input("it ends within a decision"));
        };
        Ok(Self::new(
            records
                .iter()
                .map(|&[a, b, c, d, p, q, r, x, y, z]| {
                    (u32::from_le_bytes([a, b, c, d]), Advice([[p, q, r], [x, y, z]]))
                })
                .collect(),
        ))
    }

    pub fn named(name: &str) -> Result<Arc<Self>> {
        static OWN: OnceLock<Result<Arc<Blueprint>>> = OnceLock::new();
        match name {
            BUILT_IN => OWN
                .get_or_init(|| Self::read(include_bytes!("blueprint.bin")).map(Arc::new))
                .clone(),
            "none" => Ok(Arc::new(Self(Vec::new()))),
            _ => Self::read(&files::read(Path::new(name))?)
                .map(Arc::new)
                .map_err(|error| error.at(name)),
        }
    }
}

pub struct Follower(pub Arc<Blueprint>);

impl Strategy<Poker> for Follower {
    fn think(&mut self, at: &Situation<'_, Poker>, job: &mut Job<'_>) -> Result<Analysis> {
        let (deal, known) = (&at.state.deal, &self.0.0);
        let decision = (deal.phase != Phase::Ante)
            .then(|| Decision::of(deal, || start(deal.seats[deal.mover].cards)));
        let Some((place, Decision { actions, .. })) = decision
            .and_then(|it| Some((known.binary_search_by_key(&it.key, |it| it.0).ok()?, it)))
        else {
            return Character::Fair.think(at, job);
        };
        let Advice([weights, values]) = known[place].1;
        // A raise that the stacks do not allow becomes a call.
        let spare =
            if actions[2].is_none() && actions[1] == Some(Action::Call) { weights[2] } else { 0 };
        let shares = shares(
            [f32::from(weights[0]), f32::from(weights[1]) + f32::from(spare), weights[2].into()],
            &actions,
        );
        let chips = |place: usize| (f64::from(values[place]) - 80.0) / 4.0 * f64::from(deal.ante);
        let mut options: Vec<_> = (0..3)
            .filter_map(|place| Some((actions[place]?, f64::from(shares[place]), chips(place))))
            .collect();
        options.sort_by(|one, other| other.1.total_cmp(&one.1));
        let row = |&(action, share, chips): &(Action, f64, f64)| {
            format!("{:<12} {:>6} {chips:+6.2}", at.spell(&[action])[0], percent(share))
        };
        let reasons: Vec<_> = ["How often, and for how many chips:".into()]
            .into_iter()
            .chain(options.iter().map(row))
            .collect();
        if job.is_play {
            let drawn = Rng::new(job.seed).weighted(&options, |option| option.1).0;
            options.sort_by_key(|option| option.0 != drawn);
        }
        let mut report = Report::of_line(vec![options[0].0], 0.0, "payoff").because(reasons);
        report.lines = options
            .into_iter()
            .take(job.lines)
            .map(|(action, _, chips)| Line::new(vec![action], chips))
            .collect();
        Ok(at.spell_report(&report).into())
    }
}
