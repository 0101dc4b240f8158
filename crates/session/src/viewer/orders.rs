//! What a person can ask of a viewer.

use std::time::Instant;

use kempelen_core::{Error, Result};
use serde::Deserialize;

use super::jobs::Job;
use super::{Shot, Viewer, plane};

/// A pixel of the view, from its top left corner.
pub(super) type Pixel = (i32, i32);

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Order {
    /// The view has this `width` and `height` in pixels. The first time, it goes to the pattern.
    Resize { width: u32, height: u32 },
    /// Move the view so many pixels `right` and `down`.
    Pan { right: i32, down: i32 },
    /// Zoom in `by` so many steps, about the pixel `at` or else the middle.
    Zoom { by: i32, at: Option<(i32, i32)> },
    /// Bring all the life into sight.
    Fit,
    /// Keep it there, or stop doing so.
    Follow { on: bool },
    /// Let time pass, or stop it and any jump or tool.
    Run { on: bool },
    /// Take two to this `power` steps a second.
    Speed { power: u32 },
    /// Take two to this `power` steps at once.
    Jump { power: u32 },
    /// Put down the pattern in hand `at` a pixel, or else change the cell there and begin a stroke.
    Press { at: (i32, i32) },
    /// The pointer is `at` a pixel, or has left. A stroke follows it, and so does the pattern in hand.
    Point { at: Option<(i32, i32)> },
    /// End the stroke.
    Release,
    /// Take the pattern in a file's `text` in hand. On an empty plane it is opened, with its rule.
    Paste { text: String },
    /// Take the built-in pattern with this `name` in hand.
    Stamp { name: String },
    /// Turn the pattern in hand by a quarter, clockwise.
    Turn,
    /// Mirror it.
    Flip,
    /// Let go of it.
    Drop,
    /// Leave no life.
    Clear,
    /// Go back to what was last drawn or opened.
    Restart,
    /// Take back the last stroke, run or jump.
    Undo,
    /// Run the entry's tool with this `name`.
    Tool { name: String },
}

fn power(power: u32) -> Result<u32> {
    let fault = || Error::input(format!("a power is from 0 to {}", Viewer::TOP_POWER));
    (power <= Viewer::TOP_POWER).then_some(power).ok_or_else(fault)
}

impl Viewer {
    /// Carries out an order, or begins to. One that is refused changes nothing.
    pub fn obey(&mut self, order: Order) -> Result<()> {
        self.is_following &= !matches!(order, Order::Pan { .. } | Order::Zoom { .. });
        let subject = |viewer: &Self| plane(&viewer.shown).subject();
        match order {
            Order::Resize { width, height } => {
                self.viewport.resize((width, height), subject(self))?
            }
            Order::Pan { right, down } => self.viewport.pan((right, down)),
            Order::Zoom { by, at } => self.viewport.zoom(by, at),
            Order::Fit => self.viewport.fit(subject(self)),
            Order::Follow { on } => {
                self.is_following = on;
                on.then(|| self.viewport.fit(subject(self)));
            }
            Order::Run { on: true } if self.due.is_none() => {
                self.remember();
                self.due = Some(Instant::now());
            }
            Order::Run { on: true } => {}
            Order::Run { on: false } => (self.due, self.job) = (None, None),
            Order::Speed { power: asked } => self.speed = power(asked)?,
            Order::Jump { power: asked } => self.jump(power(asked)?)?,
            Order::Press { at } => self.press(at)?,
            Order::Point { at } => self.point(at)?,
            Order::Release => self.hand.stroke = None,
            Order::Paste { text } => self.paste(text.as_bytes())?,
            Order::Stamp { name } => {
                let (names, texts): (Vec<_>, Vec<_>) =
                    plane(&self.shown).stamps().into_iter().unzip();
                let index = names.iter().position(|own| own.eq_ignore_ascii_case(&name));
                let text = texts[index.ok_or_else(|| Error::unknown("pattern", &name, &names))?];
                self.hand.hold(plane(&self.shown).clipping(text.as_bytes())?);
            }
            Order::Turn => self.hand.change(|(x, y)| (-y, x)),
            Order::Flip => self.hand.change(|(x, y)| (-x, y)),
            Order::Drop => self.hand.hold(Vec::new()),
            Order::Clear => self.begin(plane(&self.shown).cleared().into()),
            Order::Restart => self.begin(self.start.clone()),
            Order::Undo => {
                let [start, shown] =
                    self.undos.pop().ok_or(Error::input("there is nothing to take back"))?;
                (self.start, self.due) = (start, None);
                self.replace(shown);
            }
            Order::Tool { name } => {
                let job = Job::tool(self.shown.clone(), &name, self.threads)?;
                (self.due, self.job) = (None, Some(job));
            }
        }
        Ok(())
    }

    /// As [`Order::Paste`], for a file that need not be text.
    pub fn paste(&mut self, bytes: &[u8]) -> Result<()> {
        let is_empty = plane(&self.shown).extent().is_none();
        match is_empty.then(|| self.shown.load(bytes)).flatten().transpose()? {
            Some(opened) => {
                self.begin(opened.into());
                self.viewport.open(plane(&self.shown).subject());
            }
            None => self.hand.hold(plane(&self.shown).clipping(bytes)?),
        }
        Ok(())
    }

    /// Starts afresh from `start`, paused.
    fn begin(&mut self, start: Shot) {
        self.remember();
        (self.start, self.due) = (start.clone(), None);
        self.rows.clear();
        self.replace(start);
    }

    fn jump(&mut self, power: u32) -> Result<()> {
        if self.job.as_ref().is_some_and(|job| job.is_asked_for) {
            return Ok(());
        }
        (self.due, self.job) = (None, None);
        self.remember();
        self.leap(power, true)
    }
}
