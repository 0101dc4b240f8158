//! Strokes, and patterns that are carried by the pointer.

use kempelen_core::{Area, Error, Result, Shade, Window};

use super::orders::Pixel;
use super::viewport::Viewport;
use super::{Shot, Viewer, plane};

type Cell = (i128, i128);

/// No view is as wide, so a longer line comes from no pointer.
const LONGEST_LINE: i128 = 1 << 14;

#[derive(Default)]
pub struct Hand {
    pointer: Option<Pixel>,
    /// The cells of the pattern that is held, about its middle.
    held: Vec<Cell>,
    /// The last cell of the stroke under way, and whether it gives life.
    pub stroke: Option<(Cell, bool)>,
}

impl Hand {
    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn hold(&mut self, cells: Vec<Cell>) {
        let middle = |it: Area| ((it.left + it.right) >> 1, (it.top + it.bottom) >> 1);
        let (right, down) = Area::about(cells.iter().copied()).map(middle).unwrap_or_default();
        self.held = cells;
        self.change(|(x, y)| (x - right, y - down));
    }

    pub fn change(&mut self, change: impl Fn(Cell) -> Cell) {
        self.held.iter_mut().for_each(|cell| *cell = change(*cell));
    }

    fn laid(&self, (right, down): Cell) -> impl Iterator<Item = Cell> {
        self.held.iter().map(move |(x, y)| (x + right, y + down))
    }

    /// Marks where the pattern would come down.
    pub fn show(&self, dots: &mut [u8], window: &Window, viewport: &Viewport) {
        let (area, under) =
            (window.area(), viewport.cell(self.pointer.unwrap_or(viewport.middle())));
        for (x, y) in self.laid(under).filter(|&cell| area.holds(cell)) {
            let (column, row) =
                ((x >> window.shrink) - window.left, (y >> window.shrink) - window.top);
            dots[row as usize * window.columns + column as usize] = Shade::HELD.0;
        }
    }
}

impl Viewer {
    fn paint(&mut self, cells: &[Cell], alive: bool) -> Result<()> {
        let painted: Shot = plane(&self.shown).painted(cells, alive)?.into();
        self.start = painted.clone();
        self.replace(painted);
        Ok(())
    }

    pub(super) fn press(&mut self, at: Pixel) -> Result<()> {
        let cell @ (left, top) = self.viewport.cell(at);
        if self.hand.is_holding() {
            self.remember();
            self.paint(&self.hand.laid(cell).collect::<Vec<_>>(), true)?;
            self.hand.held.clear();
            return Ok(());
        } else if self.viewport.shrink() > 0 {
            return Err(Error::input("a dot is many cells here; zoom in to draw"));
        }
        let under =
            plane(&self.shown).picture(&Window { left, top, columns: 1, rows: 1, shrink: 0 });
        let alive = !Shade(under.dots[0]).is_alive();
        // The view must not move under the pointer.
        (self.hand.stroke, self.is_following) = (Some((cell, alive)), false);
        self.remember();
        self.paint(&[cell], alive)
    }

    pub(super) fn point(&mut self, at: Option<Pixel>) -> Result<()> {
        self.hand.pointer = at;
        let Some(((from, alive), to)) = self.hand.stroke.zip(at.map(|at| self.viewport.cell(at)))
        else {
            return Ok(());
        };
        let length = (to.0 - from.0).abs().max((to.1 - from.1).abs());
        self.hand.stroke = Some((to, alive));
        if !(1..=LONGEST_LINE).contains(&length) {
            return Ok(());
        }
        let along = |from: i128, to: i128, step: i128| {
            from + (2 * (to - from) * step + length).div_euclid(2 * length)
        };
        let line = (1..=length).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step)));
        self.paint(&line.collect::<Vec<_>>(), alive)
    }
}
