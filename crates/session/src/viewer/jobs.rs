//! The viewer's work, on a thread of its own.

use std::thread::JoinHandle;

use kempelen_core::{Effort, Error, Result};
use kempelen_search::{Budget, Cancel};

use super::Shot;
use crate::model::NEXT;
use crate::{Findings, Running};

/// What died before a longer jump than two to this power leaves no glow.
const NEAR: u32 = 2;

pub enum Done {
    Leapt { warm: Box<dyn Running>, shot: Shot, is_far: bool },
    Found(Findings),
}

/// Dropping it stops the work.
pub struct Job {
    thread: Option<JoinHandle<Result<Done>>>,
    cancel: Cancel,
    /// Whether a person asked for just this, which is not part of running.
    pub is_asked_for: bool,
}

impl Job {
    fn start(
        is_asked_for: bool,
        work: impl FnOnce(Cancel) -> Result<Done> + Send + 'static,
    ) -> Result<Self> {
        let cancel = Cancel::default();
        let own = cancel.clone();
        let thread = std::thread::Builder::new().spawn(move || work(own));
        let thread = thread.map_err(|e| Error::failure(format!("cannot start a thread: {e}")))?;
        Ok(Self { thread: Some(thread), cancel, is_asked_for })
    }

    /// Takes two to this `power` steps.
    pub fn leap(
        mut warm: Box<dyn Running>,
        power: u32,
        threads: usize,
        is_jump: bool,
    ) -> Result<Self> {
        Self::start(is_jump, move |cancel| {
            warm.advance(NEXT, 1 << power, &Effort::new(threads, &|_| cancel.check()))?;
            Ok(Done::Leapt { shot: warm.snapshot().into(), warm, is_far: is_jump && power > NEAR })
        })
    }

    pub fn tool(shot: Shot, name: &str, threads: usize) -> Result<Self> {
        let names: Vec<_> = shot.offer().tools.iter().map(|tool| tool.name).collect();
        let index = names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let index = index.ok_or_else(|| Error::unknown("tool", name, &names))?;
        Self::start(true, move |cancel| {
            let budget = Budget { threads, cancel, ..Budget::default() };
            shot.offer().tools[index].run(&*shot, &[], &budget).map(Done::Found)
        })
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn finish(mut self) -> Result<Done> {
        let done = self.thread.take().and_then(|thread| thread.join().ok());
        done.unwrap_or_else(|| Err(Error::failure("the work broke off")))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
