//! Watching a plane of cells and drawing on it. The terminal and the browser only pass on [`Order`]s,
//! and show [`Frame`]s.

mod afterglow;
mod drawing;
mod jobs;
mod orders;
mod viewport;

use std::sync::Arc;
use std::time::{Duration, Instant};

use afterglow::Afterglow;
use drawing::Hand;
use jobs::{Done, Job};
use kempelen_core::scene::{Plot, Raster, View};
use kempelen_core::{Error, Result};
pub use orders::Order;
use serde::Serialize;
use viewport::Viewport;

use crate::model::{measure, plots, verbs};
use crate::{Findings, PlaneVerbs, Position, Running, Session, Table};

const MOST_UNDOS: usize = 64;
const MOST_POINTS: usize = 1024;
/// Up to two to this power steps a second are taken one by one, and more in longer leaps.
const LEAPS: u32 = 6;

type Shot = Arc<dyn Position>;

fn plane(shot: &Shot) -> &dyn PlaneVerbs {
    shot.verbs().plane().expect("a viewer holds only planes")
}

/// The part of the plane that is in sight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Its dots.
    pub raster: Raster,
    /// The pixels along a dot.
    pub dot: u32,
    /// How many pixels of the first column and the first row are out of sight.
    pub hidden: (u32, u32),
}

/// What a [`Viewer`] is doing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// Each quantity's name and all its digits.
    pub figures: Vec<(String, String)>,
    /// How the model is run.
    pub caption: String,
    /// Two to this power cells lie along a dot.
    pub shrink: u32,
    /// Two to this power steps are taken in a second, if the machine keeps up.
    pub speed: u32,
    /// Whether time passes.
    pub running: bool,
    /// Whether a jump or a tool is at work.
    pub working: bool,
    /// Whether the view keeps all the life in sight.
    pub following: bool,
    /// Whether a pattern is in hand, to be put down.
    pub holding: bool,
    /// Whether there is anything to take back.
    pub can_undo: bool,
    /// What a tool found, until the next change.
    pub findings: Option<Findings>,
}

/// A plane, a window on it, and the work that goes on behind. Steps are taken on another thread, so the
/// view answers at once however long they take.
pub struct Viewer {
    /// The position as it was last drawn on or loaded, and as it is now.
    start: Shot,
    shown: Shot,
    /// What was last written to a table.
    kept: [Shot; 2],
    /// `shown` with its engine warm, while no job has it.
    warm: Option<Box<dyn Running>>,
    job: Option<Job>,
    undos: Vec<[Shot; 2]>,
    /// The quantities so far.
    rows: Vec<Vec<f64>>,
    viewport: Viewport,
    afterglow: Afterglow,
    hand: Hand,
    findings: Option<Findings>,
    threads: usize,
    speed: u32,
    /// When the next leap is due, if it is running.
    due: Option<Instant>,
    is_following: bool,
}

impl Viewer {
    /// The highest power of two for a speed or a jump.
    pub const TOP_POWER: u32 = 62;

    /// A viewer of the session's plane, paused, that uses up to so many `threads`.
    pub fn new(session: &Session, threads: usize) -> Result<Self> {
        let [start, shown] = [0, session.ply()].map(|ply| session.shared_position(ply));
        shown.verbs().plane().ok_or(Error::input("only a plane of cells has a viewer"))?;
        Ok(Self {
            rows: vec![measure(&*shown)],
            kept: [start.clone(), shown.clone()],
            start,
            shown,
            warm: None,
            job: None,
            undos: Vec::new(),
            viewport: Viewport::default(),
            afterglow: Afterglow::default(),
            hand: Hand::default(),
            findings: None,
            threads,
            speed: LEAPS - 1,
            due: None,
            is_following: false,
        })
    }

    /// The position as it is now.
    pub fn position(&self) -> &dyn Position {
        &*self.shown
    }

    /// Whether [`tick`](Self::tick) has anything to wait for.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.due.is_some()
    }

    /// Takes in work that is done, and starts what is due. True if there is something new to show.
    pub fn tick(&mut self) -> Result<bool> {
        let finished = self.job.take_if(|job| job.is_finished()).map(Job::finish);
        let has_news = finished.is_some();
        match finished.transpose().inspect_err(|_| self.due = None)? {
            Some(Done::Leapt { warm, shot, is_far }) => {
                (self.warm, self.findings) = (Some(warm), None);
                self.show(shot, is_far);
            }
            Some(Done::Found(findings)) => self.findings = Some(findings),
            None => {}
        }
        let (now, is_free) = (Instant::now(), self.job.is_none() && !self.hand.is_drawing());
        if let Some(due) = self.due.filter(|&due| is_free && due <= now) {
            let pause = Duration::from_secs(1) / (1 << self.speed.min(LEAPS));
            self.due = Some((due + pause).max(now));
            self.leap(self.speed.saturating_sub(LEAPS), false)?;
        }
        Ok(has_news)
    }

    fn leap(&mut self, power: u32, is_jump: bool) -> Result<()> {
        let cold = || verbs(&*self.shown).map(|model| model.resume());
        let running = self.warm.take().map_or_else(cold, Ok)?;
        Job::leap(running, power, self.threads, is_jump).map(|job| self.job = Some(job))
    }

    /// `is_far` says that it is not a moment after what was shown before.
    fn show(&mut self, shot: Shot, is_far: bool) {
        let row = measure(&*shot);
        self.rows.retain(|earlier| earlier[0] < row[0]);
        if self.rows.len() >= MOST_POINTS {
            // Those that are nearest together go, so that a slow start does not crowd out the rest.
            let gap = 2.0 * (row[0] - self.rows[0][0]) / MOST_POINTS as f64;
            self.rows.dedup_by(|later, earlier| later[0] - earlier[0] < gap);
        }
        self.rows.push(row);
        self.shown = shot;
        self.afterglow.pass(is_far);
        if self.is_following {
            self.viewport.follow(plane(&self.shown).subject());
        }
    }

    /// Puts another position in place of the one that is shown, and drops any work on that.
    fn replace(&mut self, shot: Shot) {
        (self.job, self.warm, self.findings) = (None, None, None);
        self.show(shot, true);
    }

    fn remember(&mut self) {
        self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS - 1));
        self.undos.push([self.start.clone(), self.shown.clone()]);
    }

    /// What is in sight.
    pub fn frame(&mut self) -> Frame {
        let (window, hidden) = self.viewport.window();
        let mut raster = plane(&self.shown).picture(&window);
        self.afterglow.tint(&mut raster.dots, &window);
        self.hand.show(&mut raster.dots, &window, &self.viewport);
        Frame { raster, dot: self.viewport.dot(), hidden }
    }

    /// What it is doing.
    pub fn status(&self) -> Status {
        let figures = verbs(&*self.shown).into_iter().flat_map(|model| {
            let figure = move |(index, (name, value)): (usize, (String, f64))| {
                (name, model.digits(index).unwrap_or_else(|| value.to_string()))
            };
            model
                .quantities()
                .into_iter()
                .zip(self.rows[self.rows.len() - 1].clone())
                .enumerate()
                .map(figure)
        });
        Status {
            figures: figures.collect(),
            caption: plane(&self.shown).caption(),
            shrink: self.viewport.shrink(),
            speed: self.speed,
            running: self.due.is_some(),
            working: self.job.as_ref().is_some_and(|job| job.is_asked_for),
            following: self.is_following,
            holding: self.hand.is_holding(),
            can_undo: !self.undos.is_empty(),
            findings: self.findings.clone(),
        }
    }

    /// The model's charts of what has been seen so far.
    pub fn plots(&self) -> Vec<Plot> {
        verbs(&*self.shown)
            .map(|model| plots(&model.charts(), self.rows.iter()))
            .unwrap_or_default()
    }

    /// Whether a drawing or a pasted pattern has not yet been [kept](Self::keep).
    pub(crate) fn has_unkept_start(&self) -> bool {
        !Arc::ptr_eq(&self.kept[0], &self.start)
    }

    /// Makes the table's game what was last drawn, followed by one action that leads to the present.
    pub fn keep(&mut self, table: &mut Table) -> Result<()> {
        if self.has_unkept_start() {
            table.start_from(&self.start.text(&View::default()))?;
        } else if Arc::ptr_eq(&self.kept[1], &self.shown) {
            return Ok(());
        }
        let has_moved = !Arc::ptr_eq(&self.start, &self.shown);
        table.replay_as(has_moved.then(|| plane(&self.shown).arrival()).as_deref())?;
        self.kept = [self.start.clone(), self.shown.clone()];
        Ok(())
    }
}
