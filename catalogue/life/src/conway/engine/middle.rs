//! Where HashLife's recursion ends: the middle of 32×32 cells, up to eight generations on.

use super::bits::{Lanes, Law, Task, Words, add};
use crate::conway::tree::Leaf;

/// Each lane holds a band of four rows.
type Rows = Lanes<u32, 8>;

pub struct Middle<'a> {
    pub quarters: [&'a Leaf; 4],
    pub generations: u32,
}

/// Moves each lane's row to the band that is `BY` further up, and round.
#[inline(always)]
fn turn<const BY: usize>(rows: Rows) -> Rows {
    let mut turned = rows;
    for lane in 0..8 {
        turned.0[lane] = rows.0[(lane + BY) % 8];
    }
    turned
}

impl Task for Middle<'_> {
    type Output = Leaf;

    /// The cells at the edges go wrong, but the error comes in by only one cell a generation.
    #[inline(always)]
    fn run<W: Words>(self, law: &impl Law) -> Leaf {
        let mut rows = [Lanes([0; 8]); 4];
        for (k, rows) in rows.iter_mut().enumerate() {
            let [a, b, c, d] = self.quarters;
            let west: [u16; 8] = bytemuck::cast([a.0[k].to_le(), c.0[k].to_le()]);
            let east: [u16; 8] = bytemuck::cast([b.0[k].to_le(), d.0[k].to_le()]);
            for lane in 0..8 {
                let [west, east] = [u16::from_le(west[lane]), u16::from_le(east[lane])];
                rows.0[lane] = u32::from(west) | u32::from(east) << 16;
            }
        }
        for _ in 0..self.generations {
            let sum = |rows: Rows| add(rows.each(|row| row << 1), rows.each(|row| row >> 1), rows);
            let [a, b, c, d] = [sum(rows[0]), sum(rows[1]), sum(rows[2]), sum(rows[3])];
            let (above, below) =
                ((turn::<7>(d.0), turn::<7>(d.1)), (turn::<1>(a.0), turn::<1>(a.1)));
            rows = [
                law.next(rows[0], [a, b, above]),
                law.next(rows[1], [a, b, c]),
                law.next(rows[2], [c, d, b]),
                law.next(rows[3], [c, d, below]),
            ];
        }
        let mut leaf = Leaf::default();
        let rows = std::hint::black_box(rows);
        for (word, rows) in leaf.0.iter_mut().zip(&rows) {
            for band in 0..4 {
                *word |= u64::from((rows.0[2 + band] >> 8) as u16) << (16 * band);
            }
        }
        leaf
    }
}
