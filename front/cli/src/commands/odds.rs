//! `odds`: what is known exactly, beside what simulation gives.

use kempelen_core::Result;
use kempelen_session::{Odds, Study};
use kempelen_web::export;
use serde_json::{Map, json};

use super::Context;
use crate::args;
use crate::progress::Progress;
use crate::words;

pub fn odds(context: &mut Context<'_>, args: &args::Odds) -> Result<()> {
    context.for_each(&args.positions, |context, session| {
        let (position, budget) = (session.position(), context.budget());
        let (asked, progress) = ((args.trials, session.seed()), Progress::start());
        let study = Odds::of(position)?
            .study(position, asked, &budget, &|done| progress.count(done, "done"))?;
        context.publish(&study, progress.finish())
    })
}

impl Context<'_> {
    /// Gives out a study that took so many `seconds`.
    pub(super) fn publish(&mut self, study: &Study, seconds: f64) -> Result<()> {
        if let Some(format) = self.output.own_format() {
            self.output.keep_only(export::study(study, format)?)?;
        }
        let mut object: Map<_, _> =
            study.findings.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
        if !study.comparisons.is_empty() {
            object.insert("comparisons".into(), json!(study.comparisons));
        }
        object.insert("seconds".into(), seconds.into());
        let colour = self.output.colour;
        self.output.result(&object.into(), || words::study(study, colour))
    }
}
