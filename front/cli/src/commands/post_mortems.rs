//! Deals that are solved side by side, and given out in their order.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Instant;

use kempelen_core::{Error, Result};
use kempelen_search::Budget;
use kempelen_session::{Session, Study, Verbs};

use super::Context;
use crate::args::Solve;
use crate::progress::Progress;

/// A deal's study, and the seconds that it took.
fn study(deal: &Session, method: Option<&str>, budget: &Budget) -> Result<(Study, f64)> {
    let started = Instant::now();
    let study = match deal.position().verbs() {
        Verbs::Game(game) => game.reckon(method, budget, &|_| {}),
        _ => None,
    };
    Ok((study.ok_or(Error::input("it has no post-mortem"))??, started.elapsed().as_secs_f64()))
}

pub fn hold(context: &mut Context<'_>, args: &Solve, deals: &[Session]) -> Result<()> {
    if deals.is_empty() {
        return Ok(());
    }
    let whole = context.limited_budget(&args.limits);
    let threads = whole.threads.min(deals.len());
    let budget = Budget {
        threads: whole.threads / threads,
        megabytes: (whole.megabytes / threads).max(1),
        ..whole
    };
    let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let (next, budget) = (&next, &budget);
            scope.spawn(move || {
                let mut mine = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .map_while(|at| Some((at, deals.get(at)?)));
                // It ends early once nobody is listening.
                mine.try_for_each(|(at, deal)| {
                    sender.send((at, study(deal, args.method.as_deref(), budget))).ok()
                })
            });
        }
        let (mut waiting, mut given, mut progress) = (HashMap::new(), 0, Progress::start());
        for (at, done) in receiver {
            waiting.insert(at, done);
            while let Some(done) = waiting.remove(&given) {
                given += 1;
                let (study, seconds) = done.map_err(|error| {
                    if deals.len() > 1 { error.at(format!("deal {given}")) } else { error }
                })?;
                std::mem::replace(&mut progress, Progress::start()).finish();
                context.publish(&study, seconds)?;
            }
            progress.count(given as u64, "deals");
        }
        Ok(())
    })
}
