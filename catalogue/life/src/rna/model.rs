//! The game in rounds, as the front ends see it.

use kempelen_core::scene::{
    self, Cell, Choice, Gauge, Hue, Mark, Part, Pick, PieceShape, Scene, Spot,
};
use kempelen_core::{Chart, Model, Param, ParamKind, Player, Result, Rng, Survey, Values};

use super::chain::{Bond, Chain, HUES, parse_beads, spell};
use super::{layout, theory};

pub const NEXT: &str = "next";

pub struct Rna {
    /// The chain is the beads that were `given`, and so many `random` ones.
    given: Vec<Hue>,
    random: usize,
    rounds: usize,
    tightest: usize,
    controls: [Param; 1],
}

#[derive(Clone)]
pub struct State {
    pub chain: Chain,
    steps: u64,
    /// How often `next` has been played, and the bead that it last chose.
    nexts: usize,
    mutant: Option<usize>,
}

impl Rna {
    pub fn new(values: &Values) -> Result<Self> {
        let given =
            values.optional::<String>("chain").map(|text| parse_beads(&text)).transpose()?;
        let help = "two beads to bind or to part, as in 12-40, or `next` to end the round";
        Ok(Self {
            random: if given.is_some() { 0 } else { values.get("beads") },
            given: given.unwrap_or_default(),
            rounds: values.get("rounds"),
            tightest: values.get("loop"),
            controls: [Param::new("bond", ParamKind::Text, help).or(NEXT)],
        })
    }
}

impl Model for Rna {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        let random = (0..self.random).map(|_| HUES[rng.below(4)]);
        let beads: Vec<Hue> = self.given.iter().copied().chain(random).collect();
        let chain = Chain { partners: vec![None; beads.len()], beads, tightest: self.tightest };
        State { chain, steps: 0, nexts: 0, mutant: None }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        40_000
    }

    fn step(&self, state: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let (text, chain) = (controls.get::<String>("bond"), &mut state.chain);
        if text != NEXT {
            chain.toggle(chain.parse_move(&text)?);
        } else {
            // The innermost bond has a loop, so there is always a free bead.
            let free = chain.free();
            state.mutant = (state.nexts < self.rounds).then(|| free[rng.below(free.len())]);
            state.mutant.into_iter().for_each(|bead| chain.beads[bead] = HUES[rng.below(4)]);
            state.nexts += 1;
        }
        state.steps += 1;
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        (state.nexts > self.rounds).then(|| "the chain is folded".into())
    }

    fn quantities(&self) -> Vec<String> {
        ["steps", "mutations", "pairs", "score"].map(String::from).into()
    }

    fn measure(&self, State { chain, steps, nexts, .. }: &State) -> Vec<f64> {
        let mutations = self.rounds.min(*nexts) as f64;
        vec![*steps as f64, mutations, chain.bonds().count() as f64, chain.score().into()]
    }

    fn surveys(&self, _: u64) -> Vec<Survey> {
        let theory = Some(theory::scores(&self.given, self.random, self.rounds));
        vec![Survey { title: "The score at the end".into(), quantity: 3, theory }]
    }

    fn choices(&self, state: &State) -> Option<Vec<Choice>> {
        let bond = |bond: Bond| Choice {
            action: spell(bond),
            picks: vec![Pick::Group(vec![Spot(bond.0 as u32), Spot(bond.1 as u32)])],
        };
        let label = if state.nexts < self.rounds { "mutate" } else { "finish" };
        let next = Choice { action: NEXT.into(), picks: vec![Pick::Button(label)] };
        Some(state.chain.moves().into_iter().map(bond).chain([next]).collect())
    }

    fn charts(&self) -> Vec<Chart> {
        vec![Chart {
            title: "The score".into(),
            curves: vec![("score".into(), 1, 3)],
            hues: Vec::new(),
            x_label: "mutations".into(),
            y_label: "points".into(),
        }]
    }

    fn scene(&self, State { chain, nexts, mutant, .. }: &State) -> Scene {
        let cell = |(index, &hue): (usize, &Hue)| {
            Cell::new(index as u32, (index + 1).to_string())
                .holding(Some((Player(0), PieceShape::Bead(hue))))
                .marked((*mutant == Some(index)).then_some(Mark::Lit))
        };
        let beads = layout::places(chain).into_iter().zip(chain.beads.iter().enumerate().map(cell));
        let part =
            Part::Chain(scene::Chain { beads: beads.collect(), bonds: chain.bonds().collect() });
        let gauges = vec![
            Gauge::figure("score", chain.score()),
            Gauge::figure("pairs", chain.bonds().count() as f64),
            Gauge::figure("mutations left", self.rounds.saturating_sub(*nexts) as f64),
        ];
        Scene::new(vec![part], gauges)
    }
}
