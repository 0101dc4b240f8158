//! Agents that the program around the library lends to every entry, such as Python functions.

use std::sync::Arc;

use kempelen_core::{Player, Result, Rng};
use kempelen_search::Cancel;

use super::{Agent, AgentKind, Analysis, Briefing, Job};
use crate::showing::UNSEEN;
use crate::{Playthrough, Position, Session, Verbs};

/// What such an agent is to decide in.
#[non_exhaustive]
pub enum Question<'a> {
    /// A game or a puzzle so far. Where something is hidden, it is only a world that the mover could
    /// be in, with no history but its [knowledge](Playthrough::knowledge).
    Game(Playthrough),
    /// A model's position.
    Model(&'a dyn Position),
}

type Decide = dyn Fn(Question<'_>, &mut Job<'_>) -> Result<Analysis> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Visitor {
    pub kind: AgentKind,
    decide: Arc<Decide>,
}

impl Visitor {
    pub fn new(
        kind: AgentKind,
        decide: impl Fn(Question<'_>, &mut Job<'_>) -> Result<Analysis> + Send + Sync + 'static,
    ) -> Self {
        Self { kind, decide: Arc::new(decide) }
    }

    pub fn agent(&self) -> Box<dyn Agent> {
        Box::new(Visit { decide: self.decide.clone(), game: None, seen: Vec::new() })
    }
}

struct Visit {
    decide: Arc<Decide>,
    /// As far as it has been brought. If the game hides something, that is its start.
    game: Option<Playthrough>,
    seen: Vec<String>,
}

impl Agent for Visit {
    fn prepare(&mut self, at: &Briefing<'_>, _: &Cancel) -> Result<()> {
        let start: Session = at.session.rewound(0);
        let is_model = matches!(at.first.verbs(), Verbs::Model(_));
        self.game = (!is_model).then(|| Playthrough::of(&start)).transpose()?;
        Ok(())
    }

    fn think(&mut self, position: &dyn Position, job: &mut Job<'_>) -> Result<Analysis> {
        let question = match (&mut self.game, position.verbs()) {
            (None, _) => Question::Model(position),
            (Some(game), Verbs::Game(verbs)) if position.offer().hidden => {
                let seat = position.turn().player().unwrap_or(Player(0));
                let world = verbs.imagine(seat, Rng::stream(job.seed, u64::MAX).bits());
                let session = game.origin().reseeded(0).starting_at(world);
                Question::Game(Playthrough::recalling(session, seat, self.seen.clone())?)
            }
            (Some(game), _) => {
                self.seen.drain(..).try_for_each(|action| game.play(&action))?;
                Question::Game(game.clone())
            }
        };
        (self.decide)(question, job)
    }

    fn observe(&mut self, _: &dyn Position, action: &str) {
        self.seen.extend(self.game.is_some().then(|| action.to_owned()));
    }

    fn miss(&mut self) {
        self.seen.push(UNSEEN.to_owned());
    }
}
