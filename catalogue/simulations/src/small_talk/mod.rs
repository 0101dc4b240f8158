//! A conversation about the weather, by keywords, from a script that can be replaced.

mod script;

use std::collections::BTreeMap;
use std::path::Path;

use kempelen_core::scene::{Gauge, Ink, Part, Scene};
use kempelen_core::{Chart, Error, Model, Param, ParamKind, Result, Rng, Values};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Advice, Entry, Findings, ModelKit, Position, files};
use script::{Cue, Script, fill, words};

use crate::shared::palette::{DUSK, EARTH, GRASS, ORANGE, SKY, STONE};
use crate::shared::{self, Canvas, WIDTH, chart, names, report, whole};

const WEATHER: &str = include_str!("weather.toml");
const QUANTITIES: [&str; 2] = ["remarks", "score"];
const LONGEST_REMARK: usize = 300;
/// About so many rows of the talk are shown.
const ROWS: usize = 13;

pub fn entry() -> Entry {
    let params = vec![
        Param::new("script", ParamKind::Path, "a TOML file with a script of your own"),
        whole("remarks", (1, 1000), 15, "how many remarks you have before the bus comes"),
    ];
    let summary = "Chat about the weather with a keyword machine, or write it a new script";
    shared::entry(("small-talk", summary, include_str!("rules.md")), params, build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let script = match values.optional::<String>("script") {
        Some(path) => {
            Script::read(&files::read_text(Path::new(&path))?).map_err(|error| error.at(&path))?
        }
        None => Script::read(WEATHER)?,
    };
    let remark = Param::new("remark", ParamKind::Text, "what you say").or("Quite so.");
    let sample = |_: &SmallTalk, _: &State, _: &[String], _: &Budget| {
        Ok(Findings::from([("script", WEATHER.into())]))
    };
    Ok(ModelKit::new(
        SmallTalk { script, remarks: values.get("remarks"), controls: [remark] },
        "You",
    )
    .autopilot("searches the script for a remark that opens a new topic", advise)
    .naive("agrees", |_, _, _, _| Advice::defaults())
    .tool("script", &[], "prints the built-in script, to start your own from", sample)
    .start())
}

struct SmallTalk {
    script: Script,
    remarks: u64,
    controls: [Param; 1],
}

#[derive(Clone)]
struct State {
    today: BTreeMap<String, String>,
    /// The latest things that were said, each with whether the person said it.
    talk: Vec<(bool, String)>,
    /// How often each topic has come up, and in the last place how often none has.
    raised: Vec<usize>,
    remarks: u64,
    has_left: bool,
}

impl State {
    fn topics(&self) -> usize {
        self.raised[..self.raised.len() - 1].iter().filter(|&&times| times > 0).count()
    }
}

fn advise(model: &SmallTalk, state: &State, steps_left: u64, budget: &Budget) -> Advice {
    let (script, mut meter) = (&model.script, Meter::new(budget));
    let fresh = script.topics.iter().enumerate().filter(|(topic, _)| state.raised[*topic] == 0);
    // A keyword is of no use if an earlier topic, or a goodbye, takes it.
    let opening = |(topic, it): (usize, &script::Topic)| {
        let mut remarks =
            it.keywords.iter().map(|keyword| words(keyword)).take_while(|_| meter.tick().is_ok());
        let opens = |said: &Vec<String>| {
            !script.is_goodbye(said) && script.cue(said).is_some_and(|cue| cue.topic == topic)
        };
        remarks
            .find(opens)
            .map(|said| (topic, said.join("_")))
            .filter(|(_, remark)| remark.len() <= LONGEST_REMARK)
    };
    let (topics, plan): (Vec<_>, Vec<_>) =
        fresh.filter_map(opening).take(steps_left.min(20) as usize).unzip();
    let score = (state.topics() + plan.len()) as f64;
    match topics.first() {
        Some(&topic) => Advice {
            plan,
            score,
            simulated: meter.nodes(),
            reasons: vec![format!("You have not yet talked of {}.", script.topics[topic].name)],
        },
        None => Advice { score, ..Advice::defaults() },
    }
}

impl SmallTalk {
    fn say(&self, state: &mut State, text: &str, cue: Option<&Cue>, rng: &mut Rng) -> Result<()> {
        let value = |name: &str| match (name, cue, self.script.phrases.get(name)) {
            ("word", Some(cue), _) => Ok(cue.word.clone()),
            ("rest", Some(cue), _) => Ok(cue.rest.clone()),
            (_, _, Some(list)) => Ok(list[rng.below(list.len())].clone()),
            _ => Ok(state.today.get(name).cloned().unwrap_or_default()),
        };
        let said = fill(text, value)?;
        state.talk.push((false, said));
        state.talk.drain(..state.talk.len().saturating_sub(ROWS));
        Ok(())
    }
}

/// Two people at a bus stop, under a sky that clears as they find things to talk about.
fn bus_stop(cleared: f64) -> Part {
    let sky = DUSK.towards(SKY, 0.45 * cleared);
    let mut canvas = Canvas::new("Two people at a bus stop.", 120.0, sky);
    canvas.disc((380.0, 34.0), 20.0, Ink::GOLD);
    for (x, y, radius) in [
        (-26.0, 42.0, 17.0),
        (0.0, 32.0, 25.0),
        (26.0, 43.0, 16.0),
        (-270.0, 26.0, 12.0),
        (-252.0, 21.0, 16.0),
    ] {
        canvas.disc((372.0 + x - 90.0 * cleared, y), radius, STONE.towards(Ink::CHALK, cleared));
    }
    canvas.block((0.0, 110.0), (WIDTH, 10.0), GRASS);
    canvas.tree((40.0, 110.0), 56.0);
    canvas.line([(160.0, 110.0), (160.0, 56.0)], 2.5, EARTH);
    canvas.block((140.0, 42.0), (40.0, 18.0), EARTH);
    canvas.label((160.0, 51.0), "BUS", Ink::CHALK);
    canvas.person((200.0, 110.0), 46.0, ORANGE);
    canvas.person((236.0, 110.0), 43.0, SKY);
    canvas.part()
}

impl Model for SmallTalk {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        let today = self
            .script
            .today
            .iter()
            .map(|(name, list)| (name.clone(), list[rng.below(list.len())].clone()))
            .collect();
        let raised = vec![0; self.script.topics.len() + 1];
        let mut state = State { today, talk: Vec::new(), raised, remarks: 0, has_left: false };
        // The script's texts were checked when it was read.
        self.say(&mut state, &self.script.opening, None, rng).ok();
        state
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("say it")
    }

    fn reads_lines(&self) -> bool {
        true
    }

    fn horizon(&self) -> u64 {
        self.remarks
    }

    fn step(&self, state: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let remark = controls.get::<String>("remark");
        if remark.chars().count() > LONGEST_REMARK {
            return Err(Error::input(format!(
                "a remark may have from 1 to {LONGEST_REMARK} characters"
            )));
        }
        let (script, said) = (&self.script, words(&remark));
        state.talk.push((true, remark));
        (state.remarks, state.has_left) = (state.remarks + 1, script.is_goodbye(&said));
        if state.has_left {
            return self.say(state, &script.closing, None, rng);
        }
        let cue = script.cue(&said);
        let topic = cue.as_ref().map_or(script.topics.len(), |cue| cue.topic);
        let has_rest = cue.as_ref().is_some_and(|cue| !cue.rest.is_empty());
        let own = script.topics.get(topic).into_iter().flat_map(|it| &it.replies);
        let fitting: Vec<_> = own.filter(|reply| has_rest || !reply.contains("{rest}")).collect();
        let replies = if fitting.is_empty() { script.otherwise.iter().collect() } else { fitting };
        let reply = replies[state.raised[topic] % replies.len()];
        state.raised[topic] += 1;
        self.say(state, reply, cue.as_ref(), rng)
    }

    fn ended(&self, state: &State) -> Option<String> {
        let how = if state.has_left { "you take your leave" } else { "the bus comes" };
        (state.has_left || state.remarks == self.remarks).then(|| how.into())
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, state: &State) -> Vec<f64> {
        vec![state.remarks as f64, state.topics() as f64]
    }

    fn facts(&self, state: &State) -> Vec<(&'static str, String)> {
        state
            .talk
            .last()
            .map(|(_, said)| ("heard", said.split_whitespace().collect::<Vec<_>>().join("_")))
            .into_iter()
            .collect()
    }

    fn charts(&self) -> Vec<Chart> {
        vec![chart(&QUANTITIES, "Topics found", ("remarks", "topics"), &["score"])]
    }

    fn scene(&self, state: &State) -> Scene {
        let mut rows = 0;
        let fitting = state.talk.iter().rev().take_while(|(_, said)| {
            let is_latest = rows == 0;
            rows += 1 + said.chars().count() / 40;
            is_latest || rows <= ROWS
        });
        let mut lines: Vec<_> = fitting
            .map(
                |(is_own, said)| {
                    if *is_own { (format!("> {said}"), SKY) } else { (said.clone(), Ink::CHALK) }
                },
            )
            .collect();
        lines.reverse();
        let (found, all) = (state.topics() as f64, self.script.topics.len() as f64);
        let gauges = vec![
            Gauge::meter("topics", found, all),
            Gauge::meter("remarks", state.remarks as f64, self.remarks as f64),
        ];
        Scene::new(vec![bus_stop(found / all), report(lines, ROWS as u32)], gauges)
    }
}
