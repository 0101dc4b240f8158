//! The 5×5 field as bits. A row takes six, so that an empty column keeps the rows apart.

use crate::ones;

pub const SIDE: usize = 5;
const STRIDE: usize = SIDE + 1;
pub const ALL: u32 = 0b011111_011111_011111_011111_011111;

/// Each seat's cells.
pub type Field = [u32; 2];

/// The bit of the cell with this number in reading order.
pub fn bit(cell: usize) -> u32 {
    1 << (cell / SIDE * STRIDE + cell % SIDE)
}

/// The numbers of a set's cells.
pub fn cells(set: u32) -> impl Iterator<Item = usize> + Clone {
    ones(set.into()).map(|index| index / STRIDE * SIDE + index % STRIDE)
}

/// The field with what each seat has `picked`. A cell that both picked stays empty.
#[inline]
pub fn placed(field: Field, picked: Field) -> Field {
    [field[0] | picked[0] & !picked[1], field[1] | picked[1] & !picked[0]]
}

/// The sums over each cell's 3×3 square, in four parts: one of ones, two of twos and one of fours.
#[inline]
fn sums(set: u32) -> [u32; 4] {
    let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | (a ^ b) & c);
    let down = |row: u32| add(row << STRIDE, row, row >> STRIDE);
    let (low, high) = add(set << 1, set, set >> 1);
    let ((ones, carry), (twos, fours)) = (down(low), down(high));
    [ones, carry, twos, fours]
}

/// The cells whose 3×3 square has at least two of `set`: a newborn there takes that colour.
#[inline]
pub fn held(set: u32) -> u32 {
    let [_, carry, twos, fours] = sums(set);
    (carry | twos | fours) & ALL
}

#[inline]
pub fn next(field: Field) -> Field {
    let alive = field[0] | field[1];
    let [ones, carry, twos, fours] = sums(alive);
    let lives = (ones | alive) & ((carry | twos) ^ fours) & !(carry ^ twos ^ ones) & ALL;
    let first = lives & (field[0] | !alive & held(field[0]));
    [first, lives & !first]
}

/// A set under one of the square's eight symmetries.
pub fn turned(set: u32, way: usize) -> u32 {
    let image = |cell: usize| {
        let (x, y) =
            if way & 4 == 0 { (cell % SIDE, cell / SIDE) } else { (cell / SIDE, cell % SIDE) };
        let flip = |at: usize, by: usize| if way & by == 0 { at } else { SIDE - 1 - at };
        bit(flip(y, 2) * SIDE + flip(x, 1))
    };
    cells(set).map(image).sum()
}

/// Every way to add cells of `free` to `chosen` until it has so many.
pub fn completions(chosen: u32, free: u32, count: u32) -> Vec<u32> {
    let bits = ones((free & !chosen).into()).map(|index| 1u32 << index);
    match count - chosen.count_ones() {
        0 => vec![chosen],
        1 => bits.map(|bit| chosen | bit).collect(),
        _ => bits.flat_map(|bit| completions(chosen | bit, free & (bit - 1), count)).collect(),
    }
}
