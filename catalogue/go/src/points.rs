//! Points are numbered row by row from the top, on a board of 19 with a border that its rows share.

pub const STRIDE: usize = 20;
pub const POINTS: usize = 21 * STRIDE + 2;
/// A point of the border, which stands for no move.
pub const PASS: usize = 0;
pub const SIZES: std::ops::RangeInclusive<usize> = 2..=19;
pub const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";
/// The four points beside one, and then the four on its diagonals.
pub const AROUND: [isize; 8] = [-20, -1, 1, 20, -21, -19, 19, 21];

#[inline]
pub fn at(column: usize, row: usize) -> usize {
    (row + 1) * STRIDE + column + 1
}

/// Its column and its row.
#[inline]
pub fn place(point: usize) -> (usize, usize) {
    (point % STRIDE - 1, point / STRIDE - 1)
}

#[inline]
pub fn around(point: usize) -> [usize; 8] {
    AROUND.map(|step| point.wrapping_add_signed(step))
}

#[inline]
pub fn beside(point: usize) -> [usize; 4] {
    [point - STRIDE, point - 1, point + 1, point + STRIDE]
}

/// The points of a board, in reading order.
#[inline]
pub fn every(size: usize) -> impl Iterator<Item = usize> + Clone {
    (0..size).flat_map(move |row| at(0, row)..at(size, row))
}

/// The point so far across and down from another, if it is on the board.
#[inline]
pub fn shifted(size: usize, point: usize, (across, down): (isize, isize)) -> Option<usize> {
    let (column, row) = place(point);
    let (column, row) = (column.wrapping_add_signed(across), row.wrapping_add_signed(down));
    (column < size && row < size).then(|| at(column, row))
}

/// The line that it is on, which at the edge is 1.
#[inline]
pub fn line(size: usize, point: usize) -> usize {
    let (column, row) = place(point);
    (column + 1).min(row + 1).min(size - column).min(size - row)
}

/// A set of points, as bits.
#[derive(Clone, Copy, Default)]
pub struct Set([u64; POINTS.div_ceil(64)]);

impl Set {
    #[inline]
    pub fn insert(&mut self, point: usize) {
        self.0[point / 64] |= 1 << (point % 64);
    }

    #[inline]
    pub fn remove(&mut self, point: usize) {
        self.0[point / 64] &= !(1 << (point % 64));
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// Its points that have no other [`beside`] them.
    #[inline]
    pub fn lonely(self) -> Self {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(std::array::from_fn(|index| {
            let (before, own, after) = (word(index.wrapping_sub(1)), word(index), word(index + 1));
            let near =
                |step| own << step | before >> (64 - step) | own >> step | after << (64 - step);
            own & !(near(1) | near(STRIDE))
        }))
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Adds what `make` makes of each point, in reading order.
    #[inline]
    pub fn list<T>(self, out: &mut Vec<T>, make: impl Fn(usize) -> T) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            // With a known count, the list's room is checked once.
            out.extend((0..bits.count_ones()).map(|_| {
                let bit = bits.trailing_zeros() as usize;
                bits &= bits.wrapping_sub(1);
                make(64 * word + bit)
            }));
        }
    }

    /// Visits its points in reading order.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, bits) in self.0.into_iter().enumerate() {
            kempelen_core::ones(bits).for_each(|bit| visit(64 * word + usize::from(bit)));
        }
    }
}

pub fn distance(from: usize, to: usize) -> usize {
    place(from).0.abs_diff(place(to).0) + place(from).1.abs_diff(place(to).1)
}

pub fn name(size: usize, point: usize) -> String {
    let (column, row) = place(point);
    format!("{}{}", &COLUMNS[column..][..1], size - row)
}

pub fn named(size: usize, word: &str) -> Option<usize> {
    let (column, row) = word.split_at_checked(1).filter(|(_, row)| !row.starts_with('+'))?;
    let row = row.parse().ok().filter(|row| (1..=size).contains(row))?;
    Some(at(COLUMNS[..size].find(&column.to_uppercase())?, size - row))
}

/// The points that can be reached from `first` through those that are `within`. Each is noted in `seen`.
pub fn region(
    first: usize,
    seen: &mut [bool; POINTS],
    within: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (mut found, mut done) = (vec![first], 0);
    seen[first] = true;
    while let Some(&point) = found.get(done) {
        let next = beside(point).into_iter().filter(|&next| within(next));
        found.extend(next.filter(|&next| !std::mem::replace(&mut seen[next], true)));
        done += 1;
    }
    found
}

/// Where GTP puts the stones of a fixed handicap, if the board has room for it.
pub fn handicap(size: usize, stones: usize) -> Option<Vec<usize>> {
    let most = if size % 2 == 1 && size > 7 { 9 } else { 4 * usize::from(size >= 7) };
    (2..=most).contains(&stones).then(|| {
        let near = if size < 13 { 2 } else { 3 };
        let (middle, far) = (size / 2, size - 1 - near);
        let rim = [(near, far), (far, near), (near, near), (far, far)];
        let sides = [(near, middle), (far, middle), (middle, far), (middle, near)];
        let centre = (stones > 4 && stones % 2 == 1).then_some((middle, middle));
        let outer = rim.into_iter().chain(sides).take(stones - usize::from(centre.is_some()));
        outer.chain(centre).map(|(column, row)| at(column, row)).collect()
    })
}
