//! Limits on a search, and the meter that enforces them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A switch that stops work from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Switch>);

#[derive(Debug, Default)]
struct Switch {
    is_off: AtomicBool,
    main: Option<Cancel>,
}

impl Cancel {
    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.0.is_off.store(true, Relaxed);
    }

    /// A switch for a part of the work. This one stops that part too, but not the other way round.
    #[must_use]
    pub fn branch(&self) -> Self {
        Self(Arc::new(Switch { is_off: false.into(), main: Some(self.clone()) }))
    }

    /// Whether that has been asked.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_off.load(Relaxed) || self.0.main.as_ref().is_some_and(Self::is_cancelled)
    }

    /// Fails once that has been asked.
    pub fn check(&self) -> kempelen_core::Result<()> {
        if self.is_cancelled() { Err(Stopped::Cancelled.into()) } else { Ok(()) }
    }
}

/// What a search may spend. It ends at the first limit that it meets.
#[derive(Clone, Debug)]
pub struct Budget {
    /// How many actions ahead to look.
    pub depth: Option<u32>,
    /// How many nodes to visit, or simulations to run, over all threads.
    pub nodes: Option<u64>,
    /// How long to take.
    pub time: Option<Duration>,
    /// How many megabytes to use.
    pub megabytes: usize,
    /// How many threads to use, in searches that can use several.
    pub threads: usize,
    /// Stops the search early.
    pub cancel: Cancel,
}

impl Default for Budget {
    fn default() -> Self {
        let megabytes = Self::MEGABYTES;
        Self {
            depth: None,
            nodes: None,
            time: None,
            megabytes,
            threads: 1,
            cancel: Cancel::default(),
        }
    }
}

impl Budget {
    /// The default limit on memory.
    pub const MEGABYTES: usize = 256;

    /// A budget of `depth` actions.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A budget of `nodes` nodes or simulations.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// The bytes for a search's main table. The rest is left for stacks and the program itself.
    pub(crate) fn table_bytes(&self) -> usize {
        const PROGRAM: usize = 20 << 20;
        const SMALL_TABLE: usize = 8 << 20;
        let whole = self.megabytes.saturating_mul(1 << 20);
        whole.saturating_sub(PROGRAM).clamp(SMALL_TABLE.min(whole / 2), whole / 4 * 3)
    }
}

/// A budget that several searches draw on in turn.
pub struct Purse<'a> {
    whole: &'a Budget,
    started: Instant,
    /// The nodes that have been visited.
    pub spent: u64,
}

impl<'a> Purse<'a> {
    /// Starts the clock.
    pub fn new(whole: &'a Budget) -> Self {
        Self { whole, started: Instant::now(), spent: 0 }
    }

    /// So many percent of the nodes and the time that are left.
    pub fn share(&self, percent: u32) -> Budget {
        let nodes =
            |all: u64| u128::from(all.saturating_sub(self.spent)) * u128::from(percent) / 100;
        let time = |all: Duration| all.saturating_sub(self.started.elapsed()) / 100 * percent;
        Budget {
            nodes: self.whole.nodes.map(|all| nodes(all) as u64),
            time: self.whole.time.map(time),
            ..self.whole.clone()
        }
    }
}

/// Why work ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// The node limit was reached.
    Nodes,
    /// The time ran out.
    Time,
    /// The memory limit was reached.
    Memory,
    /// The lines are longer than a search can follow.
    Depth,
    /// It was cancelled.
    Cancelled,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "the node limit was reached",
            Self::Time => "the time ran out",
            Self::Memory => "the memory limit was reached",
            Self::Depth => "the game is too far from its end",
            Self::Cancelled => "it was cancelled",
        })
    }
}

impl From<Stopped> for kempelen_core::Error {
    fn from(stopped: Stopped) -> Self {
        Self::failure(format!("no answer: {stopped}"))
    }
}

#[derive(Debug, Default)]
struct Shared {
    nodes: AtomicU64,
    finished: AtomicBool,
}

/// Counts one thread's nodes and says when to stop.
///
/// Reading the clock costs more than a cheap node, so the meter adapts how often it looks: nodes
/// may take nanoseconds or milliseconds, and the search still stops on time.
#[derive(Clone, Debug)]
pub struct Meter {
    nodes: u64,
    shared_nodes: u64,
    next_look: u64,
    stride: u64,
    node_limit: u64,
    started: Instant,
    last_look: Duration,
    time: Option<Duration>,
    cancel: Cancel,
    shared: Arc<Shared>,
}

impl Meter {
    const BETWEEN_LOOKS: Duration = Duration::from_micros(50);

    /// Starts the clock.
    pub fn new(budget: &Budget) -> Self {
        Self {
            nodes: 0,
            shared_nodes: 0,
            next_look: 0,
            stride: 1,
            node_limit: budget.nodes.unwrap_or(u64::MAX),
            started: Instant::now(),
            last_look: Duration::ZERO,
            time: budget.time,
            cancel: budget.cancel.clone(),
            shared: Arc::default(),
        }
    }

    /// Meters for `threads` threads, which share one clock and divide the node limit.
    pub fn split(budget: &Budget, threads: usize) -> Vec<Self> {
        let (whole, count) = (Self::new(budget), threads as u64);
        let share = |index| whole.node_limit / count + u64::from(index < whole.node_limit % count);
        (0..count).map(|index| Self { node_limit: share(index), ..whole.clone() }).collect()
    }

    /// Counts a node, unless the budget is spent.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_look {
            self.look()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Allows at most so many more nodes.
    pub(crate) fn allow(&mut self, nodes: u64) {
        self.node_limit = self.node_limit.min(self.nodes + nodes);
        self.next_look = self.next_look.min(self.node_limit);
    }

    /// Counts a node that must be visited whatever the budget.
    #[inline]
    pub(crate) fn count(&mut self) {
        self.nodes += 1;
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stopped> {
        self.shared.nodes.fetch_add(self.nodes - self.shared_nodes, Relaxed);
        self.shared_nodes = self.nodes;
        let now = self.started.elapsed();
        if self.cancel.is_cancelled() || self.shared.finished.load(Relaxed) {
            return Err(Stopped::Cancelled);
        } else if self.nodes >= self.node_limit {
            return Err(Stopped::Nodes);
        } else if self.time.is_some_and(|time| now >= time) {
            return Err(Stopped::Time);
        }
        let gap = (now - self.last_look).as_nanos().max(1);
        let fitting = (u128::from(self.stride) * Self::BETWEEN_LOOKS.as_nanos() / gap) as u64;
        self.stride = fitting.clamp(1, 2 * self.stride);
        self.last_look = now;
        self.next_look = (self.nodes + self.stride).min(self.node_limit);
        Ok(())
    }

    /// Stops the other threads' meters.
    pub(crate) fn finish(&self) {
        self.shared.finished.store(true, Relaxed);
    }

    /// This thread's nodes.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// All threads' nodes, as of their last look at the clock.
    pub fn all_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes - self.shared_nodes
    }

    /// True about ten times a second, when a report of progress is due. `last` keeps the place.
    #[inline]
    pub fn report_due(&self, last: &mut Duration) -> bool {
        let due = self.last_look >= *last + Duration::from_millis(100);
        if due {
            *last = self.last_look;
        }
        due
    }
}
