//! A model's `best`: it asks the autopilot, and follows a plan that stands.

use std::collections::VecDeque;

use kempelen_core::{Model, Result};
use kempelen_search::Report;

use super::kit::Autopilot;
use super::position::ModelPosition;
use crate::agent::Agent;
use crate::position::downcast;
use crate::{Analysis, Job, Position};

const STEPS_IN_A_HINT: usize = 32;

pub(super) struct Pilot<M: Model> {
    autopilot: Autopilot<M>,
    /// Whether a plan stands for as long as play follows it.
    keeps_plan: bool,
    plan: VecDeque<String>,
    score: f64,
}

impl<M: Model> Pilot<M> {
    pub fn new(autopilot: Autopilot<M>, keeps_plan: bool) -> Self {
        Self { autopilot, keeps_plan, plan: VecDeque::new(), score: 0.0 }
    }
}

impl<M: Model> Agent for Pilot<M> {
    fn think(&mut self, position: &dyn Position, job: &mut Job<'_>) -> Result<Analysis> {
        let (at, mut nodes, mut reasons) = (downcast::<ModelPosition<M>>(position), 0, Vec::new());
        if self.plan.is_empty() || !self.keeps_plan || !job.is_play {
            let advice = (self.autopilot)(&at.kit.model, &at.state, at.steps_left, &job.budget);
            (self.plan, self.score) = (advice.plan.into(), advice.score);
            (nodes, reasons) = (advice.simulated, advice.reasons);
        }
        let line = self.plan.iter().take(STEPS_IN_A_HINT).cloned().collect();
        let report = Report::of_line(line, self.score, "score in sight");
        Ok(Report { nodes, ..report.because(reasons) }.into())
    }

    fn observe(&mut self, _: &dyn Position, action: &str) {
        if self.plan.pop_front().is_some_and(|planned| planned != action) {
            self.plan.clear();
        }
    }
}
