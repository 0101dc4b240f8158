//! The pictures that lead up to a position: a spin of the wheel, a race.

use std::time::Instant;

use kempelen_core::scene::Scene;
use kempelen_session::Session;

pub struct Prelude {
    /// The ply that it leads up to.
    ply: usize,
    pictures: Vec<Scene>,
    shown: usize,
    began: Instant,
}

impl Prelude {
    /// One that is over.
    pub fn at(session: &Session) -> Self {
        Self { ply: session.ply(), pictures: Vec::new(), shown: 0, began: Instant::now() }
    }

    /// Begins that of the session's position, if an action has just led there.
    pub fn follow(&mut self, session: &Session) {
        let is_next = session.ply() == self.ply + 1;
        let pictures = if is_next { session.position().prelude() } else { Vec::new() };
        *self = Self { pictures, ..Self::at(session) };
    }

    pub fn picture(&self) -> Option<&Scene> {
        self.pictures.get(self.shown)
    }

    /// Keeps up with the clock. True if the picture has changed.
    pub fn advance(&mut self) -> bool {
        let due = self.began.elapsed().div_duration_f64(Scene::PRELUDE_PACE) as usize;
        std::mem::replace(&mut self.shown, due) != due
    }

    /// Ends it. False if it was over.
    pub fn skip(&mut self) -> bool {
        self.shown < std::mem::take(&mut self.pictures).len()
    }
}
