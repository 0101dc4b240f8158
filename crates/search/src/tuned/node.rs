//! The recursion beneath the root.

use kempelen_core::{Player, Scale, Turn};

use super::lessons::Lessons;
use super::ordering::Ordering;
use super::selective::{Ply, Survey, Trial};
use super::table::{Bound, Entry, Table};
use super::{Options, Searchable, Settled, Switches, Tactics};
use crate::score::{INFINITE, WIN, final_score, in_units, is_decisive};
use crate::trace::{Event, Tracer, Why};
use crate::{Budget, MOST_DEPTH, Meter, Stopped};

/// Without tactics, nodes with no more than this depth to go use only their thread's small table.
const SHALLOW: u32 = 3;

/// Where a node stands. Its window and its score are for `mover`.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub mover: Player,
    pub ply: u32,
    /// Actions still to look ahead.
    pub depth: u32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether the node is expected to end in a cut-off. On the way to a child, whether that is.
    pub expects_cut: bool,
    /// The key of an action that is left out, to see how good the others are.
    pub excluded: Option<u16>,
}

impl Frame {
    #[inline]
    pub fn is_principal(self) -> bool {
        self.alpha + 1 < self.beta
    }
}

/// One thread's search.
pub(super) struct Worker<'a, G: Searchable, H: Tactics<G>, T> {
    pub game: &'a G,
    pub tactics: &'a H,
    pub switches: Switches,
    pub budget: &'a Budget,
    pub options: &'a Options,
    pub tracer: &'a mut T,
    pub meter: Meter,
    pub table: &'a Table,
    small_table: Table,
    pub ordering: Ordering<G::Action>,
    /// For each ply, the best line found from the node there.
    pub lines: Vec<Vec<G::Action>>,
    pub root_mover: Player,
    /// The depth that the root is being searched to.
    pub iteration: u32,
    /// How many positions have been evaluated short of the game's end, or taken on trust.
    pub guesses: u64,

    // The rest is used only with tactics.
    pub scale: Scale,
    pub lessons: &'a mut Lessons,
    pub memory: &'a mut H::Memory,
    pub plies: Vec<Ply<G::Action>>,
    /// The actions of every node on the current line, with ranks; and those that each has searched.
    pub ranked: Vec<(i32, G::Action)>,
    pub tried: Vec<G::Action>,
    /// Room for one listing.
    pub listed: Vec<G::Action>,
}

impl<'a, G: Searchable, H: Tactics<G>, T: Tracer<G::State, G::Action>> Worker<'a, G, H, T> {
    pub fn new(
        (game, tactics, table): (&'a G, &'a H, &'a Table),
        (budget, options): (&'a Budget, &'a Options),
        (meter, (lessons, memory)): (Meter, &'a mut (Lessons, H::Memory)),
        tracer: &'a mut T,
    ) -> Self {
        let plies = MOST_DEPTH as usize + 2;
        if H::ON {
            lessons.prepare(game.action_keys(), H::GESTURES);
        }
        Self {
            game,
            scale: tactics.judge().map_or_else(|| game.scale(), |(_, scale)| scale),
            tactics,
            switches: tactics.switches(),
            budget,
            options,
            tracer,
            meter,
            table,
            small_table: if H::ON { Table::default() } else { Table::small(budget) },
            ordering: Ordering::new(if H::ON { 0 } else { game.action_keys() }),
            lines: vec![Vec::new(); plies],
            root_mover: Player(0),
            iteration: 0,
            guesses: 0,
            lessons,
            memory,
            plies: vec![Ply::default(); if H::ON { plies } else { 0 }],
            ranked: Vec::new(),
            tried: Vec::new(),
            listed: Vec::new(),
        }
    }

    /// How many actions a node may follow, if not all.
    #[inline]
    pub fn width(&self, at: Frame) -> Option<usize> {
        self.options.widths.get(at.ply as usize).or(self.options.widths.last()).copied()
    }

    /// Lists a node's actions onto the stack, except those already there from `tried` on.
    #[inline]
    pub fn list(&mut self, state: &G::State, at: Frame, remembered: Option<u16>, tried: usize) {
        let width = self.width(at);
        self.ordering.push_listed((self.game, state), (at.mover, at.ply), width, remembered, tried);
        for &action in self.ordering.dropped.iter().filter(|_| T::ON) {
            self.tracer.record(Event::Skip { parent: state, action, why: Why::Implausible });
        }
    }

    /// The score of `action`: first with a null window unless it is expected to be the best.
    #[inline]
    pub fn try_action(
        &mut self,
        state: &G::State,
        action: G::Action,
        mut at: Frame,
        expected_best: bool,
    ) -> Result<i32, Stopped> {
        if !expected_best && at.depth > 1 && at.is_principal() {
            let score = self.visit(state, action, Frame { beta: at.alpha + 1, ..at })?;
            if score <= at.alpha || score >= at.beta {
                return Ok(score);
            }
        }
        at.expects_cut &= !at.is_principal();
        self.visit(state, action, at)
    }

    /// Plays `action` at the node `at`, and returns the child's score for that node's mover.
    #[inline]
    pub fn visit(
        &mut self,
        parent: &G::State,
        action: G::Action,
        at: Frame,
    ) -> Result<i32, Stopped> {
        self.visit_as(parent, (action, Some(self.tactics.gesture(parent, action))), at)
    }

    /// As `visit`, given the action's gesture, which a pass does not have.
    #[inline]
    pub fn visit_as(
        &mut self,
        parent: &G::State,
        (action, gesture): (G::Action, Option<usize>),
        at: Frame,
    ) -> Result<i32, Stopped> {
        // The first iteration always finishes, so that there is an answer.
        if self.iteration == 1 {
            self.meter.count();
        } else {
            self.meter.tick()?;
        }
        let (game, ply, depth) = (self.game, at.ply + 1, at.depth.saturating_sub(1));
        let child = game.child(parent, action);
        let sign = if at.mover == self.root_mover { 1 } else { -1 };
        let scale = self.scale;
        let shown = |score: i32| in_units(sign * score, scale);
        self.tracer.note(|| {
            let (alpha, beta) = (shown(at.alpha), shown(at.beta));
            Event::Enter {
                parent,
                action,
                child: &child,
                window: Some((alpha.min(beta), alpha.max(beta))),
            }
        });
        self.lines[ply as usize].clear();
        let below = Frame { ply, depth, excluded: None, ..at };
        let turned = |mover| Frame { mover, alpha: -at.beta, beta: -at.alpha, ..below };
        let negated = |(score, why): (i32, Why)| (-score, why);
        let (score, why) = if H::ON {
            negated(self.arrive(&child, gesture, turned(at.mover.other()))?)
        } else {
            match game.turn(&child) {
                Turn::Over => (final_score(game, &child, at.mover, ply), Why::Final),
                // The score is negated and the window swapped only when the mover changes.
                Turn::Player(mover) if depth > 0 && mover == at.mover => {
                    self.search(&child, below)?
                }
                Turn::Player(mover) if depth > 0 => negated(self.search(&child, turned(mover))?),
                Turn::Player(_) | Turn::Chance => {
                    self.guesses += 1;
                    let score = match self.tactics.judge() {
                        Some((judge, _)) => judge(&child, at.mover),
                        None => game.evaluate(&child, at.mover),
                    };
                    (score, Why::Evaluated)
                }
            }
        };
        self.tracer.note(|| Event::Leave { value: shown(score), why });
        Ok(score)
    }

    /// With tactics: decides whether a position is known, evaluated, played out or searched.
    #[inline]
    fn arrive(
        &mut self,
        state: &G::State,
        gesture: Option<usize>,
        mut at: Frame,
    ) -> Result<(i32, Why), Stopped> {
        let (ply, key) = (at.ply as usize, self.game.hash(state));
        self.table.prefetch(key);
        self.plies[ply - 1].gesture = gesture;
        self.plies[ply].since_pass = gesture.map_or(0, |_| self.plies[ply - 1].since_pass + 1);
        self.plies[ply].key = key;
        self.guesses += 1;
        if self.repeats(state, ply) {
            return Ok((0, Why::Repeated));
        }
        match self.tactics.settled(state, at.ply) {
            Some(Settled::Worth(score)) => return Ok((score, Why::Known)),
            Some(Settled::LostIn(plies)) => return Ok(((at.ply + plies) as i32 - WIN, Why::Known)),
            Some(Settled::WonIn(plies)) => return Ok((WIN - (at.ply + plies) as i32, Why::Known)),
            None => {}
        }
        // The table's entry arrives from memory while the position is evaluated.
        let evaluation = (!self.tactics.in_check(state)).then(|| self.evaluate(state, at));
        self.plies[ply].evaluation = evaluation;
        let may_extend = self.switches.extensions && at.ply < 2 * self.iteration;
        at.depth += u32::from(may_extend && at.depth > 0 && evaluation.is_none());
        // Captures and checks can go on for very long, and an iteration must end.
        let is_too_deep = at.ply >= MOST_DEPTH.min(4 * self.iteration + 10);
        if at.depth > 0 && !is_too_deep {
            self.search(state, at)
        } else if self.switches.quiescence && !is_too_deep {
            self.quiesce(state, at)
        } else if self.game.turn(state) == Turn::Over {
            Ok((final_score(self.game, state, at.mover, at.ply), Why::Final))
        } else {
            Ok((evaluation.unwrap_or_else(|| self.evaluate(state, at)), Why::Evaluated))
        }
    }

    pub fn search(&mut self, state: &G::State, mut at: Frame) -> Result<(i32, Why), Stopped> {
        // 1. Ask the table. A node on the principal variation is searched anyway, for its line.
        let (key, is_principal) = (self.game.hash(state), at.is_principal());
        let uses_table = self.switches.table && at.excluded.is_none();
        let shared = (uses_table && (H::ON || at.depth > SHALLOW)).then(|| self.table.get(key));
        let known = shared.flatten().or_else(|| (!H::ON).then(|| self.small_table.get(key))?);
        if let Some(score) = known.filter(|_| !is_principal).and_then(|entry| self.trust(entry, at))
        {
            return Ok((score, Why::Table));
        }

        // 2. With tactics, evaluate the node, and see whether it needs searching at all.
        let mut node = Survey { known, ..Survey::default() };
        if H::ON
            && let Some(settled) = self.survey(state, &mut at, &mut node)?
        {
            return Ok(settled);
        }

        // 3. Try the actions, the likeliest first.
        let (first_alpha, guesses) = (at.alpha, self.guesses);
        let mut picker = self.picker(state, at, known.map(|entry| entry.action));
        let (mut best, mut best_action) = (-INFINITE, None);
        while at.alpha < at.beta
            && let Some(action) = self.pick(state, at, &mut picker)
        {
            let trial = if H::ON {
                self.try_selectively((state, action), at, (&mut node, &mut picker), best)?
            } else {
                Trial::Scored(self.try_action(state, action, at, best == -INFINITE)?)
            };
            let score = match trial {
                Trial::Scored(score) => score,
                Trial::Skipped => continue,
                Trial::Settles(score) => {
                    self.ranked.truncate(picker.start);
                    self.tried.truncate(node.tried);
                    return Ok((score, Why::Cutoff));
                }
            };

            // 4. Keep the best, narrow the window, and learn from a cut-off.
            if score > best {
                (best, best_action) = (score, Some(action));
            }
            if score > at.alpha {
                at.alpha = score;
                if is_principal {
                    self.extend_line(at.ply, action);
                }
                if score >= at.beta && H::ON {
                    self.learn(state, at, &node, action);
                } else if score >= at.beta {
                    let key = self.game.action_key(action);
                    self.ordering.reward(action, key, (at.mover, at.ply), at.depth);
                }
            }
        }
        self.put_away(
            state,
            at,
            &picker,
            if best >= at.beta { Why::Pruned } else { Why::Hopeless },
        );
        self.tried.truncate(node.tried);
        let Some(best_action) = best_action else {
            let ending = || final_score(self.game, state, at.mover, at.ply);
            return Ok((at.excluded.map_or_else(ending, |_| at.alpha), Why::Final));
        };

        // 5. Store the result, with a win counted from here and not from the root.
        let (bound, why) = Bound::of(best, first_alpha, at.beta);
        if let Some(evaluation) = node.evaluation.filter(|_| at.excluded.is_none())
            && (bound == Bound::Upper || self.tactics.spoils(state, best_action) == 0)
        {
            self.correct(state, at, evaluation, (best, bound));
        }
        let action = match known {
            Some(old) if bound == Bound::Upper => old.action,
            None if bound == Bound::Upper && H::ON => Entry::NO_ACTION,
            _ => self.game.action_key(best_action) as u16,
        };
        let knows_more = |old: Entry| bound != Bound::Exact && u32::from(old.depth) > at.depth + 3;
        if uses_table && !(H::ON && known.is_some_and(knows_more)) {
            let (score, complete) = (shift(best, at.ply as i32), guesses == self.guesses);
            let table = if H::ON || at.depth > SHALLOW { self.table } else { &self.small_table };
            table.put(key, Entry { score, action, depth: at.depth as u8, bound, complete });
        }
        Ok((best, why))
    }

    /// The entry's score, if it settles the node.
    #[inline]
    pub fn trust(&mut self, entry: Entry, at: Frame) -> Option<i32> {
        let (depth, score) = (u32::from(entry.depth), shift(entry.score, -(at.ply as i32)));
        let may_be_deeper = self.budget.depth.is_none() || H::ON && self.switches.are_inexact();
        let deep_enough =
            depth == at.depth || if depth < at.depth { entry.complete } else { may_be_deeper };
        let settles = match entry.bound {
            Bound::Exact => true,
            Bound::Lower => score >= at.beta,
            Bound::Upper => score <= at.alpha,
        };
        (deep_enough && settles).then(|| {
            self.guesses += u64::from(!entry.complete);
            score
        })
    }

    /// Makes the line at `ply` be `action` followed by its child's.
    pub fn extend_line(&mut self, ply: u32, action: G::Action) {
        let (above, below) = self.lines.split_at_mut(ply as usize + 1);
        let line = &mut above[ply as usize];
        line.clear();
        line.push(action);
        line.extend_from_slice(&below[0]);
    }
}

/// Moves a win or a loss `plies` nearer.
#[inline]
pub(super) fn shift(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}
