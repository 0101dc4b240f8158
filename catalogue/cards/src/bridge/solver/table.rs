//! What is known of positions between tricks. An entry holds for every position with the same suit lengths in which
//! the same hands have the cards that won by their rank: Matthew Ginsberg's partition search.

/// A pattern's 32 bytes, with the room that lists and shelves keep spare.
const BYTES_FOR_A_PATTERN: usize = 192;
const FEWEST_SHELVES: usize = 1 << 12;
/// The owners of twelve cards decide the thirteenth's, which leaves the low byte of each word free.
const OWNERS: u32 = !0xff;

/// Who holds the cards of each suit, as [`Layout::owners`](super::layout::Layout::owners) gives it.
pub type Owners = [u32; 4];

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Pattern {
    /// The bits of the owners that matter.
    mask: [u32; 4],
    /// What they must be. The low bytes of the first two are the fewest and the most tricks of the leader's side.
    owners: [u32; 4],
}

impl Pattern {
    #[inline]
    fn fits(&self, owners: &Owners) -> bool {
        (0..4).fold(0, |wrong, suit| wrong | (self.owners[suit] ^ owners[suit]) & self.mask[suit])
            == 0
    }

    #[inline]
    fn bounds(&self) -> (u32, u32) {
        (self.owners[0] & 0xff, self.owners[1] & 0xff)
    }
}

/// The patterns of one shape, which lie together, the last to be of use at the end.
#[derive(Clone, Copy, Default)]
struct Shelf {
    shape: u64,
    start: u32,
    count: u32,
}

pub struct Table {
    shelves: Vec<Shelf>,
    shelves_used: usize,
    patterns: Vec<Pattern>,
    /// Past this many patterns, it begins again.
    most: usize,
}

impl Table {
    pub fn new(megabytes: usize) -> Self {
        let most = (megabytes.min(1 << 14) << 20) / BYTES_FOR_A_PATTERN;
        Self {
            shelves: vec![Shelf::default(); FEWEST_SHELVES],
            shelves_used: 0,
            patterns: Vec::new(),
            most,
        }
    }

    pub fn clear(&mut self) {
        self.shelves.truncate(FEWEST_SHELVES);
        self.shelves.fill(Shelf::default());
        self.patterns.clear();
        self.shelves_used = 0;
    }

    /// The place of a shape's shelf, or of an empty one.
    #[inline]
    fn place(&self, shape: u64) -> usize {
        let last = self.shelves.len() - 1;
        let mut at =
            (shape.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (last as u64).leading_zeros()) as usize;
        while self.shelves[at].shape != shape && self.shelves[at].count > 0 {
            at = (at + 1) & last;
        }
        at
    }

    /// Whether the leader's side takes `need` tricks, and how many top cards of each suit that depends on.
    #[inline]
    pub fn find(&mut self, shape: u64, owners: &Owners, need: u32) -> Option<(bool, [u32; 4])> {
        let Shelf { start, count, .. } = self.shelves[self.place(shape)];
        let patterns = &mut self.patterns[start as usize..][..count as usize];
        let at = patterns.iter().rposition(|pattern| {
            let (least, most) = pattern.bounds();
            pattern.fits(owners) && (least >= need || most < need)
        })?;
        let found = patterns[at];
        patterns.swap(at, (at + count as usize) / 2);
        Some((found.bounds().0 >= need, found.mask.map(|mask| mask.count_ones() / 2)))
    }

    /// Notes that the leader's side takes from `least` to `most` tricks while so many `tops` of each suit lie as now.
    pub fn add(
        &mut self,
        shape: u64,
        owners: &Owners,
        tops: [u32; 4],
        (mut least, mut most): (u32, u32),
    ) {
        if self.patterns.len() > self.most {
            self.clear();
        } else if 2 * self.shelves_used > self.shelves.len() {
            self.spread();
        }
        let mask = tops.map(|count| !(u32::MAX >> (2 * count)) & OWNERS);
        let at = self.place(shape);
        let Shelf { mut start, count, .. } = self.shelves[at];
        let own = &mut self.patterns[start as usize..][..count as usize];
        let mut pattern =
            Pattern { mask, owners: std::array::from_fn(|suit| owners[suit] & mask[suit]) };
        // Patterns that the new one makes needless are dropped.
        let mut kept = 0;
        for index in 0..own.len() {
            let old = own[index];
            let is_narrower = pattern.fits(&old.owners)
                && (0..4).fold(0, |more, suit| more | mask[suit] & !old.mask[suit]) == 0;
            if is_narrower {
                let bounds = old.bounds();
                if old.mask == mask {
                    (least, most) = (least.max(bounds.0), most.min(bounds.1));
                }
                if least >= bounds.0 && most <= bounds.1 {
                    continue;
                }
            }
            own[kept] = old;
            kept += 1;
        }
        pattern.owners[0] |= least;
        pattern.owners[1] |= most;
        // A shelf has room for its count, rounded up to a power of two.
        if kept == count as usize && (count == 0 || count.is_power_of_two()) {
            let old = start as usize..(start + count) as usize;
            start = self.patterns.len() as u32;
            self.patterns.extend_from_within(old);
            self.patterns.resize(start as usize + (2 * kept).max(1), Pattern::default());
        }
        self.patterns[start as usize + kept] = pattern;
        self.shelves_used += usize::from(count == 0);
        self.shelves[at] = Shelf { shape, start, count: kept as u32 + 1 };
    }

    #[cold]
    fn spread(&mut self) {
        let wider = vec![Shelf::default(); 4 * self.shelves.len()];
        for shelf in
            std::mem::replace(&mut self.shelves, wider).into_iter().filter(|it| it.count > 0)
        {
            let at = self.place(shelf.shape);
            self.shelves[at] = shelf;
        }
    }
}
