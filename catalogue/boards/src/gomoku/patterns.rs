//! What a stone would make along one line, and what its four lines make together.

use std::sync::LazyLock;

use super::geometry::REACH;

/// Each pattern is one stone short of the one two above it. An open one leads to an open four, which cannot be stopped.
pub const CLOSED_TWO: u16 = 1;
pub const OPEN_TWO: u16 = 2;
pub const CLOSED_THREE: u16 = 3;
pub const OPEN_THREE: u16 = 4;
pub const CLOSED_FOUR: u16 = 5;
pub const OPEN_FOUR: u16 = 6;
pub const FIVE: u16 = 7;

/// The cells that decide a pattern: the stone, and those within reach on each side.
pub const WINDOW: u32 = (1 << (2 * REACH + 1)) - 1;
const MIDDLE: u32 = 1 << REACH;
const UNKNOWN: u8 = u8::MAX;

/// A window's bits, but for the middle one, read as digits in base three.
static TERNARY: [u16; WINDOW as usize + 1] = {
    let (mut table, mut bits) = ([0; WINDOW as usize + 1], 1);
    while bits <= WINDOW as usize {
        let lowest = bits.trailing_zeros();
        let weight = if lowest == REACH as u32 {
            0
        } else {
            3u16.pow(lowest - (lowest > REACH as u32) as u32)
        };
        table[bits] = table[bits & (bits - 1)] + weight;
        bits += 1;
    }
    table
};

/// The first cell of each five on a line.
#[inline]
pub fn fives(line: u32, is_exact: bool) -> u32 {
    let pairs = line & line >> 1;
    let fives = pairs & pairs >> 2 & line >> 4;
    if is_exact { fives & !(line << 1) & !(line >> 5) } else { fives }
}

/// The pattern of every window.
pub struct Patterns([u8; 1 << 16]);

/// For five or more, and for exactly five.
pub static PATTERNS: [LazyLock<Box<Patterns>>; 2] =
    [LazyLock::new(|| Patterns::new(false)), LazyLock::new(|| Patterns::new(true))];

impl Patterns {
    fn new(is_exact: bool) -> Box<Self> {
        let mut patterns = Box::new(Self([UNKNOWN; _]));
        for own in (0..=WINDOW).filter(|own| own & MIDDLE != 0) {
            let subsets = std::iter::successors(Some(WINDOW ^ own), |&set| {
                (set != 0).then(|| (set - 1) & !own)
            });
            subsets.for_each(|blocked| _ = patterns.work_out(own, blocked, is_exact));
        }
        patterns
    }

    #[inline]
    fn index(own: u32, blocked: u32) -> usize {
        (TERNARY[(own & WINDOW) as usize] + 2 * TERNARY[(blocked & WINDOW) as usize]).into()
    }

    /// The pattern in the lowest bits of a line.
    #[inline]
    pub fn of(&self, own: u32, blocked: u32) -> u16 {
        self.0[Self::index(own, blocked)].into()
    }

    fn work_out(&mut self, own: u32, blocked: u32, is_exact: bool) -> u16 {
        if self.0[Self::index(own, blocked)] == UNKNOWN {
            let through_middle = fives(own, is_exact) & (2 * MIDDLE - 2);
            let (mut best, mut ways_to_five) = (0, 0);
            for cell in crate::shared::ones((WINDOW & !(own | blocked)).into())
                .filter(|_| through_middle == 0)
            {
                let next = self.work_out(own | 1 << cell, blocked, is_exact);
                (best, ways_to_five) = (best.max(next), ways_to_five + u16::from(next == FIVE));
            }
            self.0[Self::index(own, blocked)] = match ways_to_five {
                _ if through_middle != 0 => FIVE,
                0 => best.saturating_sub(2),
                1 => CLOSED_FOUR,
                _ => OPEN_FOUR,
            } as u8;
        }
        self.of(own, blocked)
    }
}

/// What a stone would do. Each of the first three implies those after it.
pub mod does {
    pub const FIVE: u8 = 1;
    /// An open four, or two fours.
    pub const WIN: u8 = 2;
    pub const FOUR: u8 = 4;
    /// An open three.
    pub const THREE: u8 = 8;
    /// A four, with more besides.
    pub const FOUR_AND_MORE: u8 = 16;
    /// An open two, or better.
    pub const SOMETHING: u8 = 32;
}

/// The patterns of a cell's four lines, with three bits for each.
pub type Shape = u16;

#[inline]
pub const fn pattern(shape: Shape, way: usize) -> u16 {
    shape >> (3 * way) & 7
}

/// What it is worth to be able to make a shape: in twos, threes, fours and forks.
pub fn worth(shape: Shape) -> [i32; 4] {
    let count = |wanted: u16| (0..4).filter(|&way| pattern(shape, way) == wanted).count() as i32;
    let [closed_twos, twos, closed_threes, threes, fours] =
        [CLOSED_TWO, OPEN_TWO, CLOSED_THREE, OPEN_THREE, CLOSED_FOUR].map(count);
    let (threats, lesser) = (threes + fours, twos + closed_threes);
    [
        closed_twos + 3 * twos,
        4 * closed_threes + 14 * threes,
        16 * fours + 60 * (count(OPEN_FOUR) + count(FIVE)),
        70 * (threats - 1).max(0) + 14 * threats * lesser + 4 * (lesser - 1).max(0),
    ]
}

/// For each shape: what it does, and its whole worth.
pub static MEANINGS: LazyLock<Box<[(u8, i16); 1 << 12]>> = LazyLock::new(|| {
    Box::new(std::array::from_fn(|shape| {
        let mut patterns = [0, 1, 2, 3].map(|way| pattern(shape as Shape, way));
        patterns.sort_unstable();
        let [.., second, first] = patterns;
        let flags = [
            (first == FIVE, does::FIVE),
            (first >= OPEN_FOUR || second >= CLOSED_FOUR, does::WIN),
            (first >= CLOSED_FOUR, does::FOUR),
            (patterns.contains(&OPEN_THREE), does::THREE),
            (first >= CLOSED_FOUR && second >= CLOSED_THREE, does::FOUR_AND_MORE),
            (first >= OPEN_TWO, does::SOMETHING),
        ];
        (
            flags.map(|(holds, flag)| flag * u8::from(holds)).iter().sum(),
            worth(shape as Shape).iter().sum::<i32>() as i16,
        )
    }))
});
