//! Iterative deepening, and the ranking of the root's actions.

use std::cmp::Reverse;

use kempelen_core::Rng;

use super::node::{Frame, Worker};
use super::selective::usual_reduction;
use super::{Searchable, Tactics};
use crate::score::{INFINITE, WIN, in_units, is_decisive};
use crate::trace::{Event, Tracer, Why};
use crate::{Line, MOST_DEPTH, Progress, Report, Stopped};

/// How far an aspiration window reaches at first, and the depth from which one is used.
const ASPIRATION: (i32, u32) = (14, 5);

/// A root action with its line, and its exact score if it is among the best.
struct Ranked<A> {
    line: Vec<A>,
    score: i32,
    /// The nodes spent on it.
    nodes: u64,
}

impl<G: Searchable, H: Tactics<G>, T: Tracer<G::State, G::Action>> Worker<'_, G, H, T> {
    /// Searches deeper until the budget is spent or the result is certain. Thread 0 is the main one.
    pub(super) fn deepen(
        &mut self,
        state: &G::State,
        thread: usize,
        progress: Progress<'_, G::Action>,
    ) -> Report<G::Action> {
        self.root_mover = self.game.turn(state).player().expect("a player is to move at the root");
        let scale = self.scale;
        let mut report = Report::empty(scale.unit);
        let mut ranking = Vec::new();
        for depth in 1..=self.budget.depth.unwrap_or(MOST_DEPTH).clamp(1, MOST_DEPTH) {
            let (mover, alpha, beta) = (self.root_mover, -INFINITE, INFINITE);
            let at = Frame { mover, ply: 0, depth, alpha, beta, expects_cut: true, excluded: None };
            self.iteration = depth;
            self.meter.count();
            self.tracer.note(|| Event::Root { state, deepens: true });
            if depth == 1 {
                ranking = self.root_actions(state, at);
            }
            // Each helper starts at another action, so that it fills another part of the table.
            // Selective searches drift apart by themselves.
            let offset = thread * ranking.len() / self.budget.threads.max(1);
            ranking.rotate_left(if H::ON { 0 } else { offset });

            let (guesses, wanted) = (self.guesses, self.options.lines.clamp(1, ranking.len()));
            let finished = self.iterate(state, at, &mut ranking, wanted, &mut report).is_ok();
            report.nodes = self.meter.all_nodes();
            if !finished {
                break;
            }
            let (best, last) = (ranking[0].score, ranking[wanted - 1].score);
            self.tracer.note(|| Event::Leave { value: in_units(best, scale), why: Why::BackedUp });
            let complete = guesses == self.guesses;
            let sees_all = self.options.widths.is_empty() && !self.tactics.is_fallible();
            report.depth = depth;
            report.proven = sees_all && (complete || is_decisive(best));
            progress(&report);

            // A selective search may find a long win first, and a shorter one a few plies later.
            let is_shortest = !self.switches.are_inexact() || depth as i32 >= WIN - last.abs() + 6;
            let focus = ranking[0].nodes as f64 / self.meter.nodes() as f64;
            if complete
                || report.proven && is_decisive(last) && is_shortest
                || thread == 0 && self.tactics.is_enough(&report, focus)
            {
                break;
            }
        }
        report
    }

    fn root_actions(&mut self, state: &G::State, at: Frame) -> Vec<Ranked<G::Action>> {
        let mut rng = Rng::new(self.options.seed);
        let actions = if H::ON {
            self.plies[0].key = self.game.hash(state);
            self.plies[0].evaluation =
                (!self.tactics.in_check(state)).then(|| self.evaluate(state, at));
            self.tactical_root_actions(state, at, &mut rng)
        } else {
            self.list(state, at, None, 0);
            rng.shuffle(&mut self.ordering.stack);
            self.ordering.stack.sort_by_key(|&(rank, _)| rank);
            self.ordering.stack.drain(..).map(|(_, action)| action).collect()
        };
        let ranked = |action| Ranked { line: vec![action], score: -INFINITE, nodes: 0 };
        actions.into_iter().map(ranked).collect()
    }

    fn tactical_root_actions(
        &mut self,
        state: &G::State,
        at: Frame,
        rng: &mut Rng,
    ) -> Vec<G::Action> {
        let mut actions = self.game.legal(state);
        rng.shuffle(&mut actions);
        if self.switches.captures_first || self.width(at).is_some() {
            actions.sort_by_cached_key(|&action| Reverse(self.game.priority(state, action)));
        }
        let is_overlooked = |&action: &G::Action| self.tactics.overlooks(state, action, 0);
        actions.sort_by_key(is_overlooked);
        let seen = actions.partition_point(|action| !is_overlooked(action));
        for action in actions.split_off(seen.min(self.width(at).unwrap_or(seen)).max(1)) {
            self.tracer.note(|| Event::Skip { parent: state, action, why: Why::Implausible });
        }
        actions
    }

    /// One iteration, widening its window until the value lies inside.
    fn iterate(
        &mut self,
        state: &G::State,
        mut at: Frame,
        ranking: &mut [Ranked<G::Action>],
        wanted: usize,
        report: &mut Report<G::Action>,
    ) -> Result<(), Stopped> {
        let (mut reach, last, depth) = (ASPIRATION.0, ranking[0].score, at.depth);
        if self.switches.aspiration && wanted == 1 && depth >= ASPIRATION.1 && !is_decisive(last) {
            reach += last.abs() / 16;
            (at.alpha, at.beta) = (last - reach, last + reach);
        }
        loop {
            let mut ranked = 0;
            let finished = self.rank(state, at, ranking, wanted, &mut ranked);
            // An unfinished iteration still counts once it has valued the last one's choices.
            if ranked == wanted {
                let line = |ranked: &Ranked<_>| Line {
                    ends_in: (H::ON && is_decisive(ranked.score))
                        .then(|| (WIN - ranked.score.abs()) as u32),
                    ..Line::new(ranked.line.clone(), in_units(ranked.score, self.scale))
                };
                report.lines = ranking[..wanted].iter().map(line).collect();
            }
            finished?;
            reach += reach / 2;
            let widened = |score: i32| {
                if reach > 1000 || is_decisive(score) { INFINITE } else { score + reach }
            };
            if ranked == 0 {
                (at.alpha, at.depth) = (-widened(-at.alpha), depth);
            } else if ranking[0].score >= at.beta {
                // The action is good; exactly how good matters less.
                at.beta = widened(ranking[0].score);
                at.depth -= u32::from(self.switches.reductions && at.depth + 3 > depth);
            } else {
                return Ok(());
            }
        }
    }

    /// One pass over the root's actions. It moves the `wanted` best to the front, counting in
    /// `ranked` how many of those there have their score from this pass.
    fn rank(
        &mut self,
        state: &G::State,
        at: Frame,
        ranking: &mut [Ranked<G::Action>],
        wanted: usize,
        ranked: &mut usize,
    ) -> Result<(), Stopped> {
        for index in 0..ranking.len() {
            let (room, nodes) = (*ranked < wanted, self.meter.nodes());
            let at = Frame { alpha: if room { at.alpha } else { ranking[wanted - 1].score }, ..at };
            let (action, mut score) = (ranking[index].line[0], INFINITE);
            if self.switches.reductions && index > wanted + 1 && at.depth > 3 {
                // A sacrifice at the root looks bad until it is searched deeply, so it is reduced less.
                let less = usual_reduction(at.depth, index as u32) as u32 * 3 / 5 / 1024;
                let scout = Frame { depth: at.depth + 1 - less.max(1), beta: at.alpha + 1, ..at };
                if scout.depth < at.depth {
                    score = self.visit(state, action, scout)?;
                }
            }
            if score > at.alpha {
                score = self.try_action(state, action, at, index < wanted)?;
            }
            let entry = &mut ranking[index];
            entry.nodes += self.meter.nodes() - nodes;
            if score > at.alpha {
                entry.score = score;
                // A score beyond the window comes with no line, and the last one is kept.
                if score < at.beta {
                    entry.line.truncate(1);
                    entry.line.extend_from_slice(&self.lines[1]);
                }
                let place = ranking[..*ranked].partition_point(|other| other.score >= score);
                ranking[place..=index].rotate_right(1);
                *ranked += usize::from(room);
            }
            if score >= at.beta {
                break;
            }
        }
        Ok(())
    }
}
