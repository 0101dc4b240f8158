//! Games of trial and correction: a few rounds, each with a new layout and a few tries at it.

pub mod ricochet;
pub mod rider;
pub mod slingshot;

use kempelen_common::{Knob, climb};
use kempelen_core::scene::{Gauge, Ink, Point, Scene};
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Advice, ModelKit, Position};

use crate::shared::palette::{GREEN, ORANGE};
use crate::shared::{Canvas, chart, group, names, number, report, whole};

const QUANTITIES: [&str; 5] = ["shots", "round", "hits", "miss", "score"];
/// About so many settings are tried before the best few are refined.
const SURVEYED: f64 = 900.0;
const REFINED: usize = 6;
const PICTURES_OF_A_FLIGHT: usize = 24;
const PICTURES_OF_A_HIT: usize = 12;

/// A control: its name, its range, its decimals and its help.
type Dial = (&'static str, (f64, f64), u32, &'static str);

/// What came of one try.
#[derive(Clone)]
pub struct Flight {
    /// In the picture, at even times.
    path: Vec<Point>,
    /// How far it was from perfect. It changes smoothly with the controls.
    miss: f64,
    is_hit: bool,
    verdict: String,
}

pub trait Range: Send + Sync + 'static {
    type Layout: Clone + Send + Sync;
    const DIALS: &[Dial];
    /// The seat, and what a try is called.
    const WORDS: [&str; 2];

    /// A layout that can be hit.
    fn deal(&self, rng: &mut Rng) -> Self::Layout;
    fn fly(&self, layout: &Self::Layout, settings: &[f64]) -> Flight;
    fn backdrop(&self, layout: &Self::Layout) -> Canvas;
    fn facts(&self, layout: &Self::Layout) -> Vec<(&'static str, String)>;

    /// Draws what waits for the first try.
    fn wait(&self, _canvas: &mut Canvas, _layout: &Self::Layout) {}

    /// Draws what flies.
    fn missile(&self, canvas: &mut Canvas, at: Point) {
        canvas.disc(at, 5.0, Ink([255; 3]));
    }

    /// Adds to the picture of a finished try.
    fn annotate(&self, _canvas: &mut Canvas, _layout: &Self::Layout, _flight: &Flight) {}
}

fn params(own: impl IntoIterator<Item = Param>) -> Vec<Param> {
    let rounds = whole("rounds", (1, 50), 5, "the number of layouts");
    [rounds, whole("tries", (1, 20), 5, "the tries at each")].into_iter().chain(own).collect()
}

fn start<R: Range>(range: R, values: &Values) -> Result<Box<dyn Position>> {
    let control =
        |&(name, (low, high), _, help): &Dial| number(name, (low, high), (low + high) / 2.0, help);
    let controls = R::DIALS.iter().map(control).collect();
    let shots = Shots { range, controls, rounds: values.get("rounds"), tries: values.get("tries") };
    Ok(ModelKit::new(shots, R::WORDS[0])
        .autopilot("surveys the settings, and refines the best", advise)
        .naive("always tries the middle setting", |_, _, _, _| Advice::defaults())
        .start())
}

struct Shots<R> {
    range: R,
    controls: Vec<Param>,
    rounds: u32,
    tries: u32,
}

#[derive(Clone)]
struct Round<L> {
    layout: L,
    flights: Vec<Flight>,
}

#[derive(Clone)]
struct State<L> {
    now: Round<L>,
    before: Option<Round<L>>,
    finished: u32,
    shots: u32,
    hits: u32,
    score: u32,
}

impl<L> State<L> {
    /// The round of the last try, with that try.
    fn latest(&self) -> Option<(&Round<L>, &Flight)> {
        let rounds = [Some(&self.now), self.before.as_ref()];
        rounds.into_iter().flatten().find_map(|round| Some((round, round.flights.last()?)))
    }
}

fn advise<R: Range>(shots: &Shots<R>, state: &State<R::Layout>, _: u64, budget: &Budget) -> Advice {
    let knobs: Vec<_> = R::DIALS
        .iter()
        .map(|&(_, (low, high), decimals, _)| Knob::new(low, high, decimals))
        .collect();
    let (fly, mut meter) =
        (|at: &[f64]| shots.range.fly(&state.now.layout, at), Meter::new(budget));
    let notches = libm::pow(SURVEYED, 1.0 / knobs.len() as f64).round() as usize;
    let setting = |index: usize| {
        let notch = |axis: u32| (index / notches.pow(axis) % notches) as f64 / (notches - 1) as f64;
        let dials = (0..).zip(R::DIALS).zip(&knobs);
        let at: Vec<_> = dials
            .map(|((axis, &(_, (low, high), ..)), knob)| {
                knob.snap(low + (high - low) * notch(axis))
            })
            .collect();
        (fly(&at).miss, at)
    };
    let mut survey: Vec<_> = (0..notches.pow(knobs.len() as u32)).map(setting).collect();
    survey.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut merit = |at: &[f64]| {
        let flight = fly(at);
        f64::from(u8::from(flight.is_hit)) - flight.miss
    };
    let summits = survey[..REFINED].iter().map(|(_, at)| climb(&knobs, at, &mut meter, &mut merit));
    let best =
        summits.max_by(|a, b| a.score.total_cmp(&b.score)).map_or(Vec::new(), |it| it.settings);
    let to_win = (shots.rounds - state.finished) * shots.tries - state.now.flights.len() as u32;
    Advice {
        plan: vec![group(&best)],
        score: (state.score + to_win).into(),
        simulated: survey.len() as u64 + meter.nodes(),
        reasons: vec![fly(&best).verdict],
    }
}

impl<R: Range> Shots<R> {
    /// A round, with its last flight drawn as far as a `share` of the way.
    fn picture(&self, state: &State<R::Layout>, round: &Round<R::Layout>, share: f64) -> Scene {
        let mut canvas = self.range.backdrop(&round.layout);
        if let Some((last, earlier)) = round.flights.split_last() {
            let paths = earlier.iter().map(|flight| flight.path.clone());
            canvas.fine(|canvas| canvas.lines(paths, 0.7, Ink::SMOKE));
            let flown = &last.path[..=((last.path.len() - 1) as f64 * share) as usize];
            canvas.line(
                flown.to_vec(),
                1.6,
                if last.is_hit && share == 1.0 { GREEN } else { ORANGE },
            );
            self.range.missile(&mut canvas, flown[flown.len() - 1]);
            if share == 1.0 {
                self.range.annotate(&mut canvas, &round.layout, last);
            }
        } else {
            self.range.wait(&mut canvas, &round.layout);
        }
        let verdict = state.latest().filter(|_| share == 1.0);
        let verdict =
            verdict.map(|(_, it)| (it.verdict.clone(), if it.is_hit { GREEN } else { ORANGE }));
        let next = (share == 1.0 && state.finished < self.rounds).then(|| {
            let (number, attempt) = (state.finished + 1, state.now.flights.len() + 1);
            (
                format!("Round {number} of {}, try {attempt} of {}.", self.rounds, self.tries),
                Ink::CHALK,
            )
        });
        let gauge = Gauge::meter("score", state.score, self.rounds * self.tries);
        Scene::new(vec![canvas.part(), report(verdict.into_iter().chain(next), 4)], vec![gauge])
    }
}

impl<R: Range> Model for Shots<R> {
    type State = State<R::Layout>;

    fn start(&self, rng: &mut Rng) -> Self::State {
        let now = Round { layout: self.range.deal(rng), flights: Vec::new() };
        State { now, before: None, finished: 0, shots: 0, hits: 0, score: 0 }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some(R::WORDS[1])
    }

    fn horizon(&self) -> u64 {
        (self.rounds * self.tries).into()
    }

    fn step(&self, state: &mut Self::State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let settings: Vec<f64> = R::DIALS.iter().map(|(name, ..)| controls.get(name)).collect();
        let flight = self.range.fly(&state.now.layout, &settings);
        let (is_hit, left) = (flight.is_hit, self.tries - state.now.flights.len() as u32);
        state.now.flights.push(flight);
        state.shots += 1;
        if is_hit {
            (state.hits, state.score) = (state.hits + 1, state.score + left);
        }
        state.finished += u32::from(is_hit || left == 1);
        if (is_hit || left == 1) && state.finished < self.rounds {
            let next = Round { layout: self.range.deal(rng), flights: Vec::new() };
            state.before = Some(std::mem::replace(&mut state.now, next));
        }
        Ok(())
    }

    fn ended(&self, state: &Self::State) -> Option<String> {
        (state.finished == self.rounds)
            .then(|| format!("{} of {} rounds are won", state.hits, self.rounds))
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, state: &Self::State) -> Vec<f64> {
        let (round, miss) =
            ((state.finished + 1).min(self.rounds), state.latest().map_or(0.0, |it| it.1.miss));
        vec![state.shots.into(), round.into(), state.hits.into(), miss, state.score.into()]
    }

    fn facts(&self, state: &Self::State) -> Vec<(&'static str, String)> {
        self.range.facts(&state.now.layout)
    }

    fn charts(&self) -> Vec<Chart> {
        vec![chart(&QUANTITIES, "Points so far", ("shots", "points"), &["score"])]
    }

    fn scene(&self, state: &Self::State) -> Scene {
        self.picture(state, &state.now, 1.0)
    }

    fn prelude(&self, state: &Self::State) -> Vec<Scene> {
        let Some((round, _)) = state.latest() else { return Vec::new() };
        let pause = if state.now.flights.is_empty() { PICTURES_OF_A_HIT } else { 0 };
        let shares =
            (1..PICTURES_OF_A_FLIGHT + pause).map(|at| at as f64 / PICTURES_OF_A_FLIGHT as f64);
        shares.map(|share| self.picture(state, round, share.min(1.0))).collect()
    }
}
