//! Getting a degree on limited energy, which study, sport and fun all want.

mod student;
mod tutor;

use std::sync::LazyLock;

use kempelen_core::scene::{Gauge, Ink, Part, Scene};
use kempelen_core::{Chart, Error, Model, Param, Result, Rng, Values};
use kempelen_search::Budget;
use kempelen_session::{Advice, Entry, ModelKit, Position};
use student::{COURSES, FITTEST, HAPPIEST, NEEDED, Outcome, Student, TERMS};
use tutor::Tutor;

use crate::shared::palette::{DUSK, GREEN, ORANGE, PINK, RED, RULE, SKY};
use crate::shared::{self, Canvas, Vector, chart, group, names, narrow, report, whole};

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

fn picture(terms: &State) -> Part {
    let student = now(terms);
    let mut canvas = Canvas::new(
        format!("A student with {} of {NEEDED} credits.", student.credits),
        200.0,
        DUSK,
    );
    for (term, course) in
        (0..TERMS as usize).flat_map(|term| (0..COURSES).map(move |it| (term, it)))
    {
        let ink = terms.get(term).map_or(DUSK.towards(RULE, 0.5), |it| {
            if course < it.passed { GREEN } else { DUSK.towards(RED, 0.3) }
        });
        canvas.block(
            (150.0 + 30.0 * term as f64, 100.0 - 20.0 * f64::from(course)),
            (24.0, 16.0),
            ink,
        );
    }
    canvas.label((298.0, 8.0), "courses, term by term", Ink::SMOKE);
    let meters = [
        ("credits", student.credits, NEEDED, GREEN),
        ("fitness", student.fitness, FITTEST, SKY),
        ("spirits", student.spirits, HAPPIEST, PINK),
    ];
    for (row, (name, value, most, ink)) in (0..).zip(meters) {
        let y = 140.0 + 20.0 * f64::from(row);
        canvas.label((75.0, y + 8.0), format!("{name} {value:>2}/{most}"), ink);
        canvas.meter((150.0, y), (294.0, 16.0), f64::from(value) / f64::from(most), ink);
    }
    let (face, smile) = (Vector(72.0, 74.0), (f64::from(student.spirits) - 3.5) * 2.6);
    let is_ill = terms.last().is_some_and(|last| last.was_ill);
    canvas.disc(
        face.point(),
        42.0,
        if is_ill { ORANGE.towards(GREEN, 0.6) } else { ORANGE.towards(Ink::GOLD, 0.6) },
    );
    [-15.0, 15.0].into_iter().for_each(|by| canvas.disc((face.0 + by, face.1 - 8.0), 4.0, DUSK));
    let mouth = (-4..=4)
        .map(f64::from)
        .map(|at| (face.0 + 5.0 * at, face.1 + 19.0 + smile * (0.5 - at * at / 16.0)));
    canvas.line(mouth, 3.0, DUSK);
    if student.has_graduated() {
        canvas.shape([(14.0, 34.0), (72.0, 16.0), (130.0, 34.0), (72.0, 52.0)], RULE);
        canvas.line([(72.0, 33.0), (118.0, 38.0), (118.0, 60.0)], 2.0, Ink::GOLD);
    }
    canvas.part()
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
        let past = terms.last().map(|last| {
            format!(
                "You {}passed {} of {COURSES}.",
                if last.was_ill { "fell ill, and " } else { "" },
                last.passed
            )
        });
        let next = (!now(terms).is_done())
            .then(|| format!("You have {} units of energy to share.", now(terms).energy()));
        let lines =
            past.map(|it| (it, Ink::CHALK)).into_iter().chain(next.map(|it| (it, Ink::GOLD)));
        let gauges = vec![
            Gauge::meter("term", terms.len() as f64, TERMS as f64),
            Gauge::figure("score", score(terms)),
        ];
        Scene::new(vec![picture(terms), report(lines, 2)], gauges)
    }
}
