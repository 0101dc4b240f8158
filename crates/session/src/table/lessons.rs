//! Learners at a table: telling them how games end, and giving them practice.

use kempelen_core::scene::Scene;
use kempelen_core::{Error, Player, Result, Rng};

use super::Table;
use crate::{Recruit, Request, Session, Thinker};

impl Table {
    /// The most games of one [`practise`](Self::practise).
    pub(crate) const MOST_PRACTICE: u32 = 1000;

    fn learners(&self) -> impl Iterator<Item = (Player, &Recruit)> {
        self.seats()
            .filter_map(|(seat, agent)| Some((seat, agent.filter(|agent| agent.kind().learns)?)))
    }

    /// Whether an agent that learns is seated.
    pub fn has_learner(&self) -> bool {
        self.learners().next().is_some()
    }

    /// What each seated learner knows, and how it has fared.
    pub fn exhibits(&self) -> Vec<(Player, Scene)> {
        self.learners()
            .filter_map(|(seat, agent)| Some((seat, agent.exhibit(&self.session)?)))
            .collect()
    }

    /// Lets the learners learn from the game, once, when it has ended.
    pub(super) fn teach(&mut self) -> Result<()> {
        let was_over = std::mem::replace(&mut self.is_taught, self.session.outcome().is_some());
        if !was_over {
            self.conclude(&self.session);
        }
        self.learners().try_for_each(|(_, agent)| agent.save())
    }

    fn conclude(&self, game: &Session) {
        if let Some(outcome) = game.outcome() {
            self.learners()
                .for_each(|(seat, agent)| Thinker::new(agent, 0, seat).conclude(game, &outcome));
        }
    }

    /// Has the learners play so many games at once from the first position, with random play in the other seats.
    pub fn practise(&mut self, games: u32) -> Result<()> {
        if !self.has_learner() {
            return Err(Error::input("no one here learns; seat an agent such as matchbox"));
        } else if !(1..=Self::MOST_PRACTICE).contains(&games) {
            return Err(Error::input(format!(
                "practice is from 1 to {} games",
                Self::MOST_PRACTICE
            )));
        }
        let random = self.session.position().offer().roster.recruit("random")?;
        for _ in 0..games {
            // The revision has never been the same before, so no game is played twice.
            self.revision += 1;
            let seed = Rng::stream(self.session.seed(), self.revision).bits();
            let mut game = self.session.set_up(self.session.from().as_deref(), seed)?;
            let thinker = |(seat, agent): (Player, Option<&Recruit>)| {
                Thinker::new(
                    agent.filter(|agent| agent.kind().learns).unwrap_or(&random),
                    seed,
                    seat,
                )
            };
            let mut thinkers: Vec<_> = self.seats().map(thinker).collect();
            while let Some(mover) = game.play_chance().map(|()| game.turn().player())? {
                let analysis = thinkers[mover.index()].act(&game, Request::default())?;
                game.obey(analysis.report.best())?;
            }
            self.conclude(&game);
        }
        self.teach()
    }
}
