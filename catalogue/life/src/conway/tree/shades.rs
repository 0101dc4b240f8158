//! A window on a pattern. It costs by its dots, and not by the cells behind them.

use kempelen_core::{Shade, Window};

use super::{LEAF_LEVEL, Pattern};

impl Pattern {
    /// How much life there is in each dot, in reading order.
    pub fn shades(&self, window: &Window) -> Vec<Shade> {
        let Window { left, top, columns, rows, shrink } = *window;
        let mut shades = vec![Shade::EMPTY; columns * rows];
        let mut put = |x: i128, y: i128, shade: Shade| {
            if (0..columns as i128).contains(&x) && (0..rows as i128).contains(&y) {
                shades[y as usize * columns + x as usize] = shade;
            }
        };
        let densities = || {
            let mean = |quarters: [&f32; 4]| quarters.into_iter().sum::<f32>() / 4.0;
            self.fold(|leaf| leaf.population() as f32 / 256.0, mean)
        };
        self.visit(&window.area(), shrink, &mut |id, level, corner| {
            let (x, y) = ((corner.0 >> shrink) - left, (corner.1 >> shrink) - top);
            if shrink >= LEAF_LEVEL {
                let density = self.densities.get_or_init(densities)[id];
                return put(x, y, Shade::of(density * 0.25f32.powi((shrink - level) as i32)));
            }
            let (leaf, side) = (self.tree.leaf(id), 1 << shrink);
            for row in 0..16 >> shrink {
                let lines = || (0..side).map(|line| u32::from(leaf.row(row * side + line)));
                let mut waiting = lines().fold(0, |any, line| any | line);
                while waiting != 0 {
                    let column = waiting.trailing_zeros() >> shrink;
                    let mask = ((1 << side) - 1) << (column << shrink);
                    let count: u32 = lines().map(|line| (line & mask).count_ones()).sum();
                    let shade = Shade::of(count as f32 / (side * side) as f32);
                    put(x + i128::from(column), y + row as i128, shade);
                    waiting &= !mask;
                }
            }
        });
        shades
    }
}
