//! Which cells are in sight, and how large.

use kempelen_core::{Area, Error, Result, Window};

use super::orders::Pixel;

/// The pixels along a cell, from zoom 0 up. Each zoom below 0 doubles the cells along a pixel.
const DOTS: [i128; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const CLOSEST: i32 = DOTS.len() as i32 - 1;
const FARTHEST: i32 = -(Area::REACH as i32);
const MOST_PIXELS: u32 = 4096;
/// A pattern is opened with room for this many cells along the view's shorter side.
const ROOM_TO_GROW: i128 = 64;

#[derive(Clone, Copy, Default)]
pub struct Viewport {
    /// In pixels. It is nothing until a front end has said.
    size: (i128, i128),
    /// The top left pixel, counted from the origin.
    corner: (i128, i128),
    zoom: i32,
}

impl Viewport {
    pub fn dot(&self) -> u32 {
        DOTS[self.zoom.max(0) as usize] as u32
    }

    pub fn shrink(&self) -> u32 {
        (-self.zoom).max(0) as u32
    }

    /// The first pixel of a cell, along either axis and from the origin.
    fn pixel(&self, cell: i128) -> i128 {
        (cell >> self.shrink()) * i128::from(self.dot())
    }

    pub fn cell(&self, (x, y): Pixel) -> (i128, i128) {
        let cell = |pixel: i128| {
            let reach = self.pixel(Area::ALL.right) + 1;
            pixel.clamp(-reach, reach).div_euclid(self.dot().into()) << self.shrink()
        };
        (cell(self.corner.0 + i128::from(x)), cell(self.corner.1 + i128::from(y)))
    }

    pub fn middle(&self) -> Pixel {
        (self.size.0 as i32 / 2, self.size.1 as i32 / 2)
    }

    /// The dots in sight, and the pixels of the first that are not.
    pub fn window(&self) -> (Window, (u32, u32)) {
        let dot = i128::from(self.dot());
        let along = |corner: i128, size: i128| {
            let hidden = corner.rem_euclid(dot);
            (
                corner.div_euclid(dot),
                ((hidden + size + dot - 1) / dot).max(1) as usize,
                hidden as u32,
            )
        };
        let ((left, columns, x), (top, rows, y)) =
            (along(self.corner.0, self.size.0), along(self.corner.1, self.size.1));
        (Window { left, top, columns, rows, shrink: self.shrink() }, (x, y))
    }

    pub fn resize(&mut self, (width, height): (u32, u32), subject: Area) -> Result<()> {
        if ![width, height].iter().all(|length| (1..=MOST_PIXELS).contains(length)) {
            return Err(Error::input(format!("a view has from 1 to {MOST_PIXELS} pixels a side")));
        }
        let (old, middle) = (self.size, self.middle());
        self.size = (width.into(), height.into());
        self.pan((middle.0 - self.middle().0, middle.1 - self.middle().1));
        if old == (0, 0) {
            self.open(subject);
        }
        Ok(())
    }

    pub fn pan(&mut self, (right, down): Pixel) {
        let reach = self.pixel(Area::ALL.right) + i128::from(MOST_PIXELS);
        let moved = |corner: i128, by: i32| (corner + i128::from(by)).clamp(-reach, reach);
        self.corner = (moved(self.corner.0, right), moved(self.corner.1, down));
    }

    /// The cell under the pixel `at` stays there.
    pub fn zoom(&mut self, by: i32, at: Option<Pixel>) {
        let (at, before) = (at.unwrap_or(self.middle()), *self);
        self.zoom = self.zoom.saturating_add(by).clamp(FARTHEST, CLOSEST);
        let keep = |cell: i128, corner: i128, at: i32| {
            let (old, new) = (i128::from(before.dot()), i128::from(self.dot()));
            self.pixel(cell) + (corner + i128::from(at)).rem_euclid(old) * new / old
                - i128::from(at)
        };
        let (x, y) = before.cell(at);
        self.corner = (keep(x, before.corner.0, at.0), keep(y, before.corner.1, at.1));
        self.pan((0, 0));
    }

    /// The pixels that `area` covers, from the origin.
    fn cover(&self, area: Area) -> Area {
        let [left, top, right, bottom] =
            [area.left, area.top, area.right, area.bottom].map(|cell| self.pixel(cell));
        let more = i128::from(self.dot()) - 1;
        Area { left, top, right: right + more, bottom: bottom + more }
    }

    /// Puts `area` in the middle, as large as it can be with `room` cells in sight both ways.
    fn frame(&mut self, area: Area, room: i128) {
        let fits = |&zoom: &i32| {
            let trial = Self { zoom, ..*self };
            let ((width, height), least) = (trial.cover(area).size(), trial.pixel(room));
            width.max(least) <= self.size.0 * 24 / 25 && height.max(least) <= self.size.1 * 24 / 25
        };
        self.zoom = (FARTHEST..=CLOSEST).rev().find(fits).unwrap_or(FARTHEST);
        let Area { left, top, right, bottom } = self.cover(area);
        self.corner =
            ((left + right + 1 - self.size.0) >> 1, (top + bottom + 1 - self.size.1) >> 1);
    }

    pub fn fit(&mut self, area: Area) {
        self.frame(area, 12.min(self.size.1 / 2));
    }

    pub fn open(&mut self, area: Area) {
        self.frame(area, ROOM_TO_GROW.min(self.size.0.min(self.size.1) / 3));
    }

    /// Stays still for as long as `area` is in sight and not lost in it.
    pub fn follow(&mut self, area: Area) {
        let (cover, (x, y)) = (self.cover(area), self.corner);
        let sight =
            Area { left: x, top: y, right: x + self.size.0 - 1, bottom: y + self.size.1 - 1 };
        let is_small = 8 * cover.size().0 < self.size.0 && 8 * cover.size().1 < self.size.1;
        if sight.with(cover) != sight || is_small && self.zoom < 0 {
            self.open(area);
        }
    }
}
