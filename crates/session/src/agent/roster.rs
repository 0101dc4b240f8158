//! The agents that an entry offers, and the reading of agent specs.

use std::sync::{Arc, OnceLock};

use kempelen_core::{Error, Param, ParamKind, Result, Rng, Spec, Values};
use kempelen_search::{Budget, MOST_DEPTH, Report};

use super::memory::Keepsake;
use super::recruit::Terms;
use super::{Agent, AgentKind, Analysis, Job, Lore, Memory, Recruit, Visitor};
use crate::outside::{Exec, Launch};
use crate::{Position, Program, Stock};

/// The five strengths, weakest first.
pub const STRENGTHS: [&str; 5] = ["novice", "casual", "club", "expert", "master"];

/// Makes an agent for each game.
pub(crate) type Make = Box<dyn Fn() -> Box<dyn Agent> + Send + Sync>;
/// Checks and loads what a spec's values name, given the entry's spec.
type Enlist = Box<dyn Fn(&Values, &str) -> Result<Make> + Send + Sync>;

/// The same for a learner.
type Recall = Box<dyn Fn(&Values, &str) -> Result<(Make, Box<dyn Keepsake>)> + Send + Sync>;

enum Source {
    Inside(Enlist),
    Learning(Recall),
    /// Makes what speaks a protocol to a program.
    Outside(Arc<dyn Fn(Program) -> Box<dyn Agent> + Send + Sync>),
}

/// An entry's agents, and the names such as `best` that stand for one of them with settings.
pub struct Roster {
    kinds: Vec<(AgentKind, Source)>,
    aliases: Vec<(&'static str, String)>,
    /// What stands in for `best` and `alphabeta` when they are given a file of weights.
    pupil: Option<(AgentKind, Source)>,
    home: OnceLock<Arc<Home>>,
}

/// What a roster gets from the registry that opens its entry.
struct Home {
    /// The entry's spec, by which a learner's file is known to be of this game.
    game: String,
    visitors: Vec<(AgentKind, Source)>,
}

impl Default for Roster {
    fn default() -> Self {
        let random = |position: &dyn Position, job: &mut Job<'_>| {
            let action = position
                .sample(&mut Rng::new(job.seed))
                .ok_or(Error::input("there is no legal action"))?;
            Ok(Analysis::from(Report::of_line(vec![action], 0.0, "payoff")))
        };
        let (kinds, aliases, pupil, home) = Default::default();
        let mut roster = Self { kinds, aliases, pupil, home };
        let kind = AgentKind::new("random", "any legal action, all equally likely");
        roster.add(kind.without_search(), move |_| Box::new(random));
        roster.add_outside(Exec::kind(), |program| Box::new(Exec::new(program)));
        roster
    }
}

impl Roster {
    /// The parameters that every agent takes.
    pub fn shared_params() -> Vec<Param> {
        use ParamKind::{Choice, Duration, Integer, Megabytes, Number, Text};
        vec![
            Param::new("time", Duration, "time for a whole turn, however many actions it has"),
            Param::new("depth", Integer(1, MOST_DEPTH.into()), "actions to look ahead"),
            Param::new("nodes", Integer(1, 1 << 53), "nodes for each search"),
            Param::new(
                "sims",
                Integer(1, 1 << 53),
                "simulations for each search; the same limit as nodes",
            ),
            Param::new("memory", Megabytes, "memory for a search").or(Budget::MEGABYTES),
            Param::new("blunder", Number(0.0, 1.0), "how often it plays a random action instead")
                .or(0),
            Param::new(
                "weights",
                Choice(Stock::NAMES),
                "which weights to use, where there is a choice; `best` also takes a file from `train`",
            )
            .or("trained"),
            Param::new("name", Text, "a label for results"),
        ]
    }

    pub(crate) fn add(
        &mut self,
        kind: AgentKind,
        make: impl Fn(&Values) -> Box<dyn Agent> + Send + Sync + 'static,
    ) {
        let make = Arc::new(make);
        self.add_enlisted(
            kind,
            Box::new(move |values, _| {
                let (make, values) = (make.clone(), values.clone());
                Ok(Box::new(move || make(&values)))
            }),
        );
    }

    pub(crate) fn add_enlisted(&mut self, kind: AgentKind, enlist: Enlist) {
        self.insert(kind, Source::Inside(enlist));
    }

    pub(crate) fn add_pupil(&mut self, kind: AgentKind, enlist: Enlist) {
        self.pupil = Some((kind, Source::Inside(enlist)));
    }

    pub(crate) fn add_learner<L: Lore>(
        &mut self,
        kind: AgentKind,
        make: impl Fn(&Values, Memory<L>) -> Box<dyn Agent> + Copy + Send + Sync + 'static,
    ) {
        let file = Param::new("file", ParamKind::Path, "where its memory is kept between runs");
        let recall: Recall = Box::new(move |values, game| {
            let (memory, values) = (Memory::open(game, values.optional("file"))?, values.clone());
            let kept = Box::new(memory.clone());
            Ok((Box::new(move || make(&values, memory.clone())), kept))
        });
        self.insert(
            AgentKind { learns: true, ..kind.param(file).without_search() },
            Source::Learning(recall),
        );
    }

    pub(crate) fn add_outside(
        &mut self,
        kind: AgentKind,
        make: impl Fn(Program) -> Box<dyn Agent> + Send + Sync + 'static,
    ) {
        self.insert(kind, Source::Outside(Arc::new(make)));
    }

    /// Outside programs stay last in the list.
    fn insert(&mut self, kind: AgentKind, source: Source) {
        self.aliases.retain(|(name, _)| *name != kind.name);
        self.kinds.retain(|(other, _)| other.name != kind.name);
        self.kinds.push((kind, source));
        self.kinds.sort_by_key(|(kind, _)| kind.is_outside);
    }

    pub(crate) fn alias(&mut self, name: &'static str, spec: &str) {
        self.aliases.retain(|(other, _)| *other != name);
        self.aliases.push((name, spec.to_owned()));
    }

    pub(crate) fn settle(&self, game: String, visitors: &[Visitor]) {
        let source = |visitor: &Visitor| {
            let (kind, visitor) = (visitor.kind.clone(), visitor.clone());
            let enlist: Enlist = Box::new(move |_, _| {
                let visitor = visitor.clone();
                Ok(Box::new(move || visitor.agent()))
            });
            (kind, Source::Inside(enlist))
        };
        self.home.get_or_init(|| {
            Arc::new(Home { game, visitors: visitors.iter().map(source).collect() })
        });
    }

    /// For a kit that was made anew for one of an entry's positions.
    pub(crate) fn inherit(&self, older: &Self) {
        older.home.get().map(|home| self.home.get_or_init(|| home.clone()));
    }

    /// The entry's spec, with its defaults spelled out.
    pub(crate) fn game(&self) -> &str {
        self.home.get().map_or("", |home| &home.game)
    }

    fn all(&self) -> impl Iterator<Item = &(AgentKind, Source)> {
        self.kinds.iter().chain(self.home.get().into_iter().flat_map(|home| &home.visitors))
    }

    /// The agents.
    pub fn kinds(&self) -> impl Iterator<Item = &AgentKind> {
        self.all().map(|(kind, _)| kind)
    }

    /// The other names, each with the spec that it stands for.
    pub fn aliases(&self) -> &[(&'static str, String)] {
        &self.aliases
    }

    /// Every name that a spec may begin with.
    pub fn names(&self) -> Vec<&'static str> {
        self.kinds()
            .map(|kind| kind.name)
            .chain(self.aliases.iter().map(|(name, _)| *name))
            .collect()
    }

    /// The agent that a spec comes to. Nothing that the spec names is opened.
    pub fn kind(&self, text: &str) -> Result<&AgentKind> {
        self.resolve(text.parse()?).map(|(_, (kind, _))| kind)
    }

    fn resolve(&self, mut spec: Spec) -> Result<(Spec, &(AgentKind, Source))> {
        let has_file = spec.get("weights").is_some_and(|name| Stock::named(name).is_none());
        let may_learn = has_file && ["best", "alphabeta"].contains(&spec.name.as_str());
        let pupil = self.pupil.as_ref().filter(|_| may_learn);
        let suits = |key: &str| pupil.is_none_or(|(kind, _)| kind.takes(key));
        for _ in 0..self.aliases.len() {
            let Some((_, meaning)) = self.aliases.iter().find(|(name, _)| *name == spec.name)
            else {
                break;
            };
            let meaning: Spec = meaning.parse()?;
            let settings = meaning.settings.iter().filter(|(key, _)| suits(key));
            settings.for_each(|(key, value)| spec.set_default(key, value));
            spec.name = meaning.name;
        }
        match pupil.or_else(|| self.all().find(|(kind, _)| kind.name == spec.name)) {
            Some(found) => Ok((spec, found)),
            None => Err(Error::unknown("agent for this entry:", &spec.name, &self.names())),
        }
    }

    /// Checks an agent's spec. Settings given with an alias override the alias's own.
    pub fn recruit(&self, text: &str) -> Result<Recruit> {
        self.recruit_with(text, &[])
    }

    /// The same, with `defaults` for those of its parameters that neither the spec nor an alias sets.
    pub fn recruit_with(&self, text: &str, defaults: &[(&str, String)]) -> Result<Recruit> {
        let spec: Spec = text.parse()?;
        let (asked, (mut spec, (kind, source))) = (spec.name.clone(), self.resolve(spec)?);
        let mut params = Self::shared_params();
        params.retain(|shared| !kind.takes(&shared.name));
        params.extend(kind.params.iter().cloned());
        if !params.iter().any(|param| param.name == "threads") {
            params.push(Param::new("threads", ParamKind::Integer(1, 1), "it has no use for more"));
        }
        let known =
            defaults.iter().filter(|(key, _)| params.iter().any(|param| param.name == *key));
        known.for_each(|(key, value)| spec.set_default(key, value));
        let values = Values::parse(&params, &spec.settings).map_err(|error| error.at(&asked))?;
        let budget = Budget {
            depth: values.optional("depth"),
            nodes: values.optional("nodes").into_iter().chain(values.optional("sims")).min(),
            time: values.optional("time"),
            megabytes: values.get("memory"),
            threads: values.optional("threads").unwrap_or(1),
            ..Budget::default()
        };
        let label = values.optional("name").unwrap_or_else(|| text.trim().to_owned());
        let enlisted = match source {
            Source::Inside(enlist) => enlist(&values, self.game()).map(|make| (make, None, None)),
            Source::Learning(recall) => {
                recall(&values, self.game()).map(|(make, memory)| (make, None, Some(memory)))
            }
            Source::Outside(make) => Launch::new(&values, kind.farewell).map(|launch| {
                let (make, launch) = (make.clone(), Arc::new(launch));
                let kept = Some(launch.clone());
                (Box::new(move || make(Program::new(launch.clone()))) as Make, kept, None)
            }),
        };
        let (make, launch, memory) = enlisted.map_err(|error| error.at(&asked))?;
        let (spec, kind) = (text.trim().to_owned(), kind.clone());
        Ok(Recruit(Arc::new(Terms { spec, label, kind, values, budget, make, launch, memory })))
    }
}
