//! Getting a degree on limited energy, which study, sport and fun all want.

mod scene;
mod student;
mod tutor;

use std::sync::LazyLock;

use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Error, Model, Param, Result, Rng, Values};
use kempelen_search::Budget;
use kempelen_session::{Advice, Entry, ModelKit, Position};
use student::{NEEDED, Outcome, Student, TERMS};
use tutor::Tutor;

use crate::shared::{self, chart, group, names, narrow, whole};

const QUANTITIES: [&str; 6] = ["term", "credits", "fitness", "spirits", "graduated", "score"];
const USES: [(&str, &str); 3] = [
    ("study", "energy for passing courses"),
    ("sport", "1 keeps the fitness, and 3 raise it"),
    ("fun", "2 keep the spirits, and up to 4 raise them"),
];

pub fn entry() -> Entry {
    let summary = "Share your energy among study, sport and fun, and get a degree";
    shared::entry(("diploma", summary, include_str!("rules.md")), Vec::new(), build)
}

fn build(_: &Values) -> Result<Box<dyn Position>> {
    let controls = USES.map(|(name, help)| whole(name, (0, 12), 3, help));
    Ok(ModelKit::new(Diploma { controls }, "Student")
        .autopilot("plays optimally, by dynamic programming", advise)
        .naive("gives each a third", |_, _, _, _| Advice::defaults())
        .start())
}

struct Diploma {
    controls: [Param; 3],
}

/// Each term so far.
type State = Vec<Outcome>;

fn now(terms: &State) -> Student {
    terms.last().map_or(Student::START, |last| last.student)
}

fn score(terms: &State) -> f64 {
    terms.iter().fold(0.0, |sum, term| sum + term.student.points())
}

fn advise(_: &Diploma, terms: &State, _: u64, _: &Budget) -> Advice {
    static TUTOR: LazyLock<Tutor> = LazyLock::new(Tutor::new);
    let options = TUTOR.options(now(terms));
    let written = |shares: [u32; 3]| group(&shares.map(f64::from));
    let reason = |it: &tutor::Prospect| {
        format!(
            "{}: {:.1} more points, the diploma in {:.0}%",
            written(it.shares),
            it.points,
            100.0 * it.chance
        )
    };
    let reasons = options.iter().take(3).map(reason).collect();
    Advice {
        plan: vec![written(options[0].shares)],
        score: score(terms) + options[0].points,
        simulated: 0,
        reasons,
    }
}

impl Model for Diploma {
    type State = State;

    fn start(&self, _: &mut Rng) -> State {
        Vec::new()
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn narrowed(&self, terms: &State) -> Option<Vec<Param>> {
        let (energy, third) = (now(terms).energy(), now(terms).energy() / 3);
        Some(narrow(
            &self.controls,
            &[energy - 2 * third, third, third].map(|usual| [0.0, energy.into(), usual.into()]),
        ))
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("sit the exams")
    }

    fn horizon(&self) -> u64 {
        TERMS
    }

    fn step(&self, terms: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let (shares, energy) =
            (USES.map(|(name, _)| controls.get::<u32>(name)), now(terms).energy());
        let spent: u32 = shares.iter().sum();
        if spent > energy {
            return Err(Error::input(format!(
                "the three must add up to from 0 to {energy}, not {spent}"
            )));
        }
        let outcomes: Vec<_> = now(terms).outcomes(shares).collect();
        terms.push(*rng.weighted(&outcomes, |it| it.odds));
        Ok(())
    }

    fn ended(&self, terms: &State) -> Option<String> {
        let student = now(terms);
        student.is_done().then(|| match student.spirits {
            _ if student.has_graduated() => format!("you graduate after {} terms", student.term),
            0 => "you lose heart, and drop out".into(),
            _ => format!("the last term ends with {} of {NEEDED} credits", student.credits),
        })
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, terms: &State) -> Vec<f64> {
        let it = now(terms);
        [it.term as u32, it.credits, it.fitness, it.spirits, it.has_graduated().into()]
            .map(f64::from)
            .into_iter()
            .chain([score(terms)])
            .collect()
    }

    fn charts(&self) -> Vec<Chart> {
        vec![chart(&QUANTITIES, "The years of study", ("term", "points"), &QUANTITIES[1..4])]
    }

    fn scene(&self, terms: &State) -> Scene {
        scene::draw(terms)
    }
}
