//! Colours that show change: what has just been born is bright, and what has died fades.

use kempelen_core::{Shade, Window};

#[derive(Default)]
pub struct Afterglow {
    /// The last frame.
    before: Option<(Window, Vec<u8>)>,
    /// Whether time has passed since.
    has_passed: bool,
}

impl Afterglow {
    /// Notes that the cells have changed. After a change that `is_far`, nothing glows.
    pub fn pass(&mut self, is_far: bool) {
        self.has_passed = true;
        self.before.take_if(|_| is_far);
    }

    fn shade(&self, now: Shade, before: Shade, are_cells: bool) -> Shade {
        match (now, before) {
            (Shade::OUTSIDE, _) => now,
            _ if !self.has_passed => before,
            _ if now.is_alive() && are_cells && !before.is_alive() => Shade::NEWBORN,
            _ if now.is_alive() => now,
            _ if before.is_alive() => Shade::EMBER,
            _ if before.0 > Shade::OUTSIDE.0 + 1 => Shade(before.0 - 1),
            _ => now,
        }
    }

    pub fn tint(&mut self, dots: &mut [u8], window: &Window) {
        let overlaps = |(old, _): &(Window, _)| {
            old.shrink == window.shrink && old.area().meets(&window.area())
        };
        if let Some((old, before)) = self.before.take().filter(overlaps) {
            let count = Shade::PALETTE.len();
            let table: Vec<u8> = (0..count * count)
                .map(|k| {
                    self.shade(
                        Shade((k / count) as u8),
                        Shade((k % count) as u8),
                        window.shrink == 0,
                    )
                    .0
                })
                .collect();
            // How many of the new and of the old columns, or rows, come before those in both.
            let lead =
                |new: i128, old: i128| ((old - new).max(0) as usize, (new - old).max(0) as usize);
            let (across, down) = (lead(window.left, old.left), lead(window.top, old.top));
            let rows = dots.chunks_exact_mut(window.columns).skip(down.0);
            for (row, old_row) in rows.zip(before.chunks_exact(old.columns).skip(down.1)) {
                for (dot, &was) in row[across.0..].iter_mut().zip(&old_row[across.1..]) {
                    *dot = table[usize::from(*dot) * count + usize::from(was)];
                }
            }
        }
        (self.before, self.has_passed) = (Some((*window, dots.to_vec())), false);
    }
}
