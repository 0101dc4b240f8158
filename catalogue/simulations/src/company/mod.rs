//! A business game: firms run by people and by the computer meet in the same markets.

mod classroom;
mod managers;
mod market;
mod scene;

use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Error, Model, Param, ParamKind, Result, Rng, Values};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Advice, Entry, ModelKit, Position};
use managers::Manager;
use market::{Conditions, Decision, FIELDS, Firm, PRICES};

use crate::shared::{self, chart, facts, group, grouped, narrow, normal, number, whole};

const MOST_FIRMS: usize = 8;

pub fn entry() -> Entry {
    let help = "the computer's firms, joined by +: steady, cutter, brander or best; or none";
    let params = vec![
        whole("people", (1, MOST_FIRMS as i64), 1, "the firms that people run, one after another"),
        Param::new("rivals", ParamKind::Text, help).or("steady+cutter+brander"),
        whole("rounds", (1, 40), 12, "the number of quarters"),
    ];
    let summary = "Run a firm against others in shared markets, alone or as a class";
    shared::entry(("company", summary, include_str!("rules.md")), params, build)
}

fn rivals(list: &str) -> Result<Vec<Manager>> {
    let manager = |name: &str| {
        let found =
            managers::NAMES.iter().position(|other| other.eq_ignore_ascii_case(name.trim()));
        found
            .map(|at| managers::ALL[at])
            .ok_or_else(|| Error::unknown("rival", name, &managers::NAMES))
    };
    if list.eq_ignore_ascii_case("none") {
        Ok(Vec::new())
    } else {
        list.split('+').map(manager).collect()
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let (people, rivals) =
        (values.get::<usize>("people"), rivals(&values.get::<String>("rivals"))?);
    if !(2..=MOST_FIRMS).contains(&(people + rivals.len())) {
        let firms = people + rivals.len();
        return Err(Error::input(format!(
            "people and rivals together must run 2 to {MOST_FIRMS} firms, not {firms}"
        )));
    }
    let controls = vec![
        number("price", PRICES, 30.0, "of one unit"),
        whole("output", (0, 100_000), 1000, "the units to make, up to the capacity"),
        whole("hiring", (-5000, 30), 0, "workers to take on for next quarter, or to dismiss"),
        whole("investment", (0, 50_000), 2000, "money for machines, which work from next quarter"),
        whole("advertising", (0, 50_000), 2000, "money for the firm's name"),
    ];
    Ok(ModelKit::new(Company { people, rivals, rounds: values.get("rounds"), controls }, "Manager")
        .autopilot("optimises the next quarters, anew each time", advise)
        .naive("goes on as before", |_, _, _, _| Advice::defaults())
        .tool(
            "form",
            &[],
            "prints the CSV on which to collect the first round's decisions",
            classroom::form,
        )
        .tool(
            "reports",
            &["FILE", "[FOLDER]"],
            "plays the rounds in a CSV, and gives each firm its report",
            classroom::reports,
        )
        .start())
}

pub struct Company {
    /// Their firms come first.
    people: usize,
    rivals: Vec<Manager>,
    rounds: u32,
    controls: Vec<Param>,
}

#[derive(Clone)]
pub struct State {
    round: u32,
    firms: Vec<Firm>,
    conditions: Conditions,
    /// What the people have decided so far in this round. None may see it.
    sealed: Vec<Decision>,
    /// Decides each round's luck, so that a class's rounds can be played again from its file.
    fortune: u64,
}

fn letter(firm: usize) -> char {
    char::from(b'A' + firm as u8)
}

fn advise(company: &Company, state: &State, _: u64, budget: &Budget) -> Advice {
    let (own, mut meter) = (state.sealed.len(), Meter::new(budget));
    let (decision, score) =
        managers::plan(&state.firms, own, (state.round, company.rounds), &mut meter);
    let reason = format!("Within six quarters it foresees a gain of {} in all.", grouped(score));
    Advice {
        plan: vec![group(&decision.fields())],
        score,
        simulated: meter.nodes(),
        reasons: vec![reason],
    }
}

impl Company {
    /// Takes the decision of the firm whose turn it is. After the last, the quarter is played.
    fn seal(&self, state: &mut State, decision: Decision) {
        state.sealed.push(decision);
        let rest =
            (state.sealed.len()..self.people).take_while(|&firm| state.firms[firm].is_bankrupt);
        state.sealed.extend(rest.map(|firm| state.firms[firm].last).collect::<Vec<_>>());
        if state.sealed.len() < self.people {
            return;
        }
        let rivals = (self.people..).zip(&self.rivals);
        state.sealed.extend(
            rivals.map(|(own, it)| it.decide(&state.firms, own, (state.round, self.rounds))),
        );
        state
            .firms
            .iter_mut()
            .zip(state.sealed.drain(..))
            .for_each(|(firm, decision)| firm.last = decision);
        let luck = 1.0 + 0.05 * normal(&mut Rng::stream(state.fortune, state.round.into()));
        state.conditions = market::trade(&mut state.firms, luck * market::trend(state.round));
        state.round += 1;
        let gone = state.firms[..self.people - 1].iter().take_while(|firm| firm.is_bankrupt);
        state.sealed.extend(gone.map(|firm| firm.last));
    }

    fn manager(&self, firm: usize) -> &'static str {
        firm.checked_sub(self.people)
            .map_or("people", |rival| managers::NAMES[self.rivals[rival] as usize])
    }

    fn each(&self, what: &str) -> Vec<String> {
        (0..self.people + self.rivals.len())
            .map(|firm| format!("{what}_{}", letter(firm).to_ascii_lowercase()))
            .collect()
    }
}

impl Model for Company {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        let firms = vec![Firm::START; self.people + self.rivals.len()];
        State {
            round: 0,
            firms,
            conditions: Conditions::START,
            sealed: Vec::new(),
            fortune: rng.bits(),
        }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn narrowed(&self, state: &State) -> Option<Vec<Param>> {
        Some(narrow(&self.controls, &state.firms[state.sealed.len()].limits()))
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("decide")
    }

    fn horizon(&self) -> u64 {
        u64::from(self.rounds) * self.people as u64
    }

    fn step(&self, state: &mut State, controls: &Values, _: &mut Rng) -> Result<()> {
        let field = |name| {
            if name == FIELDS[0] { controls.get(name) } else { controls.get::<i32>(name).into() }
        };
        self.seal(state, Decision::of(FIELDS.map(field)));
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        if state.firms[..self.people].iter().all(|firm| firm.is_bankrupt) {
            return Some(format!("no firm of yours outlives quarter {}", state.round));
        }
        let richest = (0..state.firms.len())
            .rev()
            .max_by(|&a, &b| state.firms[a].worth().total_cmp(&state.firms[b].worth()))?;
        (state.round == self.rounds)
            .then(|| format!("firm {} ends the richest; A finishes", letter(richest)))
    }

    fn quantities(&self) -> Vec<String> {
        let own = ["round", "score", "wage"].map(String::from).to_vec();
        [own, self.each("gain"), self.each("price"), self.each("sold")].concat()
    }

    fn measure(&self, State { round, firms, conditions, .. }: &State) -> Vec<f64> {
        let each = [Firm::gain, |firm: &Firm| firm.last.price, |firm: &Firm| firm.sold]
            .map(|of| firms.iter().map(of));
        [f64::from(*round), firms[0].gain(), conditions.wage]
            .into_iter()
            .chain(each.into_iter().flatten())
            .collect()
    }

    fn facts(&self, state: &State) -> Vec<(&'static str, String)> {
        let firm = &state.firms[state.sealed.len()];
        facts(
            ["cash", "stock", "machines", "workers", "demand"],
            [firm.cash, firm.stock, firm.machines, firm.workers, firm.demand],
        )
    }

    fn charts(&self) -> Vec<Chart> {
        let of = |(title, what, unit)| {
            let names = self.each(what);
            let mut chart = chart(
                &self.quantities(),
                title,
                ("round", unit),
                &names.iter().map(String::as_str).collect::<Vec<_>>(),
            );
            chart
                .curves
                .iter_mut()
                .enumerate()
                .for_each(|(firm, curve)| curve.0 = letter(firm).into());
            chart
        };
        [("What each firm has gained", "gain", "money"), ("Prices", "price", "money")]
            .map(of)
            .into()
    }

    fn scene(&self, state: &State) -> Scene {
        scene::draw(self, state)
    }
}
