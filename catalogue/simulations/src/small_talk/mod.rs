//! A conversation about the weather, by keywords, from a script that can be replaced.

mod scene;
mod script;

use std::collections::BTreeMap;
use std::path::Path;

use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Error, Model, Param, ParamKind, Result, Rng, Values, quoted};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Advice, Entry, Findings, ModelKit, Position, files};
use script::{Cue, Script, fill, words};

use crate::shared::{self, chart, names, whole};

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
        "Talker",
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
            reasons: vec![format!(
                "You have not yet talked of {}.",
                quoted(&script.topics[topic].name)
            )],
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
        scene::draw(self, state)
    }
}
