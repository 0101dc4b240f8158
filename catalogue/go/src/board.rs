//! The stones, with their chains, liberties and surroundings kept up to date move by move.

use kempelen_core::{Player, mix, prefetch};

use crate::points::{AROUND, PASS, POINTS, STRIDE, Set, around, at, beside, every};

/// What is on a point: a seat's number, or one of these.
pub const EMPTY: u8 = 2;
pub const EDGE: u8 = 3;

/// Zobrist's keys, which he devised for this game.
static KEYS: [[u64; 2]; POINTS] = {
    let (mut keys, mut point) = ([[0; 2]; POINTS], 0);
    while point < POINTS {
        keys[point] = [mix(2 * point as u64 + 1), mix(2 * point as u64 + 2)];
        point += 1;
    }
    keys
};

/// A liberty is counted once for each stone that touches it. They are all one point just when the mean of their
/// squares is the square of their mean, so atari is known without a search.
/// The count, the sum and the sum of squares have 16, 20 and 28 bits of one word, so that one addition changes all.
#[derive(Clone, Copy, Default)]
struct Chain(u64);

impl Chain {
    #[inline]
    fn touch(&mut self, point: usize, change: i64) {
        let point = point as i64;
        self.0 = self.0.wrapping_add_signed(change * (1 | point << 16 | (point * point) << 36));
    }

    #[inline]
    fn touches(self) -> u64 {
        self.0 & 0xffff
    }

    #[inline]
    fn sum(self) -> u64 {
        self.0 >> 16 & 0xf_ffff
    }

    #[inline]
    fn is_in_atari(self) -> bool {
        self.touches() * (self.0 >> 36) == self.sum() * self.sum()
    }
}

// A chain touches at most as often as the board has lines between points.
const _: () = assert!(2 * 19 * 18 * POINTS * POINTS < 1 << 28 && 2 * 19 * 18 * POINTS < 1 << 20);

#[derive(Clone)]
pub struct Board {
    pub size: usize,
    /// Of each side's stones.
    pub keys: [u64; 2],
    /// The empty points, and those on which each side has lost a stone since the board was set up.
    pub vacant: Set,
    pub vacated: [Set; 2],
    colours: [u8; POINTS],
    /// What is [`around`] each point, two bits for each.
    shapes: [u16; POINTS],
    /// The stone that stands for each one's chain. Other points have 0, whose chain means nothing.
    heads: [u16; POINTS],
    /// The stones of a chain form a ring.
    rings: [u16; POINTS],
    chains: [Chain; POINTS],
    lengths: [u16; POINTS],
    empties: [u16; 361],
    empty_count: usize,
    /// Where each empty point is in that list.
    places: [u16; POINTS],
}

/// What a move took: how many stones, and one of their points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taken {
    pub stones: u16,
    pub point: u16,
}

impl Board {
    pub fn new(size: usize) -> Self {
        let mut board = Self {
            size,
            keys: [0; 2],
            vacant: Set::default(),
            vacated: Default::default(),
            colours: [EDGE; POINTS],
            shapes: [u16::MAX; POINTS],
            heads: [0; POINTS],
            rings: [0; POINTS],
            chains: [Chain::default(); POINTS],
            lengths: [0; POINTS],
            empties: [0; 361],
            empty_count: 0,
            places: [0; POINTS],
        };
        every(size).for_each(|point| board.free(point));
        board
    }

    /// A board with the stones that `colour` gives. Nothing is captured, so a chain may have no liberty.
    pub fn with(size: usize, colour: impl Fn(usize) -> u8) -> Self {
        let mut board = Self::new(size);
        for point in every(size).filter(|&point| colour(point) < EMPTY) {
            board.put(point, Player(colour(point)));
        }
        board
    }

    #[inline]
    pub fn colour(&self, point: usize) -> u8 {
        self.colours[point]
    }

    #[inline]
    pub fn owner(&self, point: usize) -> Option<Player> {
        (self.colours[point] < EMPTY).then_some(Player(self.colours[point]))
    }

    #[inline]
    pub fn shape(&self, point: usize) -> u16 {
        self.shapes[point]
    }

    #[inline]
    pub fn empties(&self) -> &[u16] {
        &self.empties[..self.empty_count]
    }

    /// The colours of the points in reading order, and then some that mean nothing.
    #[inline]
    pub fn packed(&self) -> [u8; POINTS] {
        let mut packed = [EDGE; POINTS];
        // Copies of one length are the quickest, and each row overwrites the excess of the last.
        for row in 0..self.size {
            packed[row * self.size..][..STRIDE]
                .copy_from_slice(&self.colours[at(0, row)..][..STRIDE]);
        }
        packed
    }

    /// Begins to fetch what a move and a list of moves will read.
    #[inline]
    pub fn prefetch(&self, size: usize) {
        let used = ..at(size, size);
        prefetch(&self.keys);
        prefetch(&self.vacant);
        prefetch(&self.vacated);
        prefetch(&self.colours[used]);
        prefetch(&self.heads[used]);
        prefetch(&self.chains[used]);
    }

    #[inline]
    pub fn stone_count(&self) -> usize {
        self.size * self.size - self.empty_count
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.keys[0] ^ self.keys[1]
    }

    /// The key that a side's stones would have after its move.
    #[inline]
    pub fn own_key_after(&self, point: usize, side: Player) -> u64 {
        self.keys[side.index() & 1] ^ KEYS[point][side.index() & 1]
    }

    /// The same for two stones just when they are in one chain.
    #[inline]
    pub fn head(&self, stone: usize) -> usize {
        self.heads[stone].into()
    }

    #[inline]
    fn chain(&self, stone: usize) -> Chain {
        self.chains[self.head(stone)]
    }

    #[inline]
    pub fn length(&self, stone: usize) -> usize {
        self.lengths[self.head(stone)].into()
    }

    /// At least the chain's liberties, and at most four times as many.
    #[inline]
    pub fn touches(&self, stone: usize) -> usize {
        self.chain(stone).touches() as usize
    }

    /// The stones of a chain.
    #[inline]
    pub fn stones(&self, first: usize) -> impl Iterator<Item = usize> {
        let next =
            move |&stone: &usize| Some(self.rings[stone].into()).filter(|&next| next != first);
        std::iter::successors(Some(first), next)
    }

    #[inline]
    pub fn is_in_atari(&self, stone: usize) -> bool {
        self.chain(stone).is_in_atari()
    }

    /// The liberty of a chain that is in atari.
    #[inline]
    pub fn last_liberty(&self, stone: usize) -> usize {
        (self.chain(stone).sum() as u32 / self.chain(stone).touches() as u32) as usize
    }

    /// Whether one of the four points beside this has `colour`.
    #[inline]
    pub fn borders(&self, point: usize, colour: u8) -> bool {
        let others = self.shapes[point] as u8 ^ (colour * 0x55);
        (others | others >> 1) & 0x55 != 0x55
    }

    /// Whether a stone on this empty point would have a liberty.
    #[inline]
    pub fn breathes(&self, point: usize, side: Player) -> bool {
        self.borders(point, EMPTY) || self.joins_or_takes(point, side)
    }

    /// Whether a stone on this empty point would join a chain that has another liberty, or capture.
    #[inline]
    pub fn joins_or_takes(&self, point: usize, side: Player) -> bool {
        beside(point).into_iter().fold(false, |breathes, next| {
            let colour = self.colours[next];
            breathes | (colour != EDGE) & ((colour == side.0) != self.is_in_atari(next))
        })
    }

    /// A stone of each chain that a move here would take.
    #[inline]
    pub fn victims(&self, point: usize, side: Player) -> impl Iterator<Item = usize> {
        self.neighbours(point, side.other()).filter(|&stone| self.is_in_atari(stone))
    }

    /// A stone of each of a side's chains beside a point.
    #[inline]
    pub fn neighbours(&self, point: usize, side: Player) -> impl Iterator<Item = usize> {
        let four = beside(point);
        let is_new = move |&way: &usize| {
            self.colours[four[way]] == side.0
                && four[..way].iter().all(|&other| self.heads[other] != self.heads[four[way]])
        };
        (0..4).filter(is_new).map(move |way| four[way])
    }

    /// The key and the number of stones that there would be after a move.
    pub fn after(&self, point: usize, side: Player) -> (u64, usize) {
        let taken = self.victims(point, side).flat_map(|victim| self.stones(victim));
        let placed = (self.key() ^ KEYS[point][side.index()], self.stone_count() + 1);
        taken.fold(placed, |(key, count), stone| {
            (key ^ KEYS[stone][side.other().index()], count - 1)
        })
    }

    #[inline]
    fn paint(&mut self, point: usize, colour: u8) {
        let change = u16::from(std::mem::replace(&mut self.colours[point], colour) ^ colour);
        for (way, next) in around(point).into_iter().enumerate() {
            self.shapes[next] ^= change << (2 * (way ^ 3));
        }
        const { assert!(AROUND[0] == -AROUND[3] && AROUND[4] == -AROUND[7]) };
    }

    #[inline]
    fn free(&mut self, point: usize) {
        self.paint(point, EMPTY);
        self.vacant.insert(point);
        (self.heads[point], self.places[point]) = (0, self.empty_count as u16);
        self.empties[self.empty_count] = point as u16;
        self.empty_count += 1;
    }

    #[inline]
    fn put(&mut self, point: usize, side: Player) {
        self.empty_count -= 1;
        let (place, moved) = (self.places[point], self.empties[self.empty_count]);
        (self.empties[usize::from(place)], self.places[usize::from(moved)]) = (moved, place);
        self.paint(point, side.0);
        self.keys[side.index() & 1] = self.own_key_after(point, side);
        self.vacant.remove(point);
        let mut own = Chain::default();
        for next in beside(point) {
            self.chains[self.head(next)].touch(point, -1);
            own.touch(next, (self.colours[next] == EMPTY).into());
        }
        (self.heads[point], self.rings[point]) = (point as u16, point as u16);
        (self.chains[point], self.lengths[point]) = (own, 1);
        for next in beside(point) {
            if self.colours[next] == side.0 && self.heads[next] != self.heads[point] {
                self.join(self.head(next), self.head(point));
            }
        }
    }

    #[inline]
    fn join(&mut self, one: usize, other: usize) {
        let is_longer = self.lengths[one] >= self.lengths[other];
        let (kept, joined) = if is_longer { (one, other) } else { (other, one) };
        self.chains[kept].0 += self.chains[joined].0;
        self.lengths[kept] += self.lengths[joined];
        let mut stone = joined;
        for _ in 0..self.lengths[joined] {
            self.heads[stone] = kept as u16;
            stone = self.rings[stone].into();
        }
        self.rings.swap(kept, joined);
    }

    fn take(&mut self, mut stone: usize) -> u16 {
        let (count, side) = (self.lengths[self.head(stone)], usize::from(self.colours[stone] & 1));
        for _ in 0..count {
            self.free(stone);
            self.keys[side] ^= KEYS[stone][side];
            self.vacated[side].insert(stone);
            beside(stone).into_iter().for_each(|next| self.chains[self.head(next)].touch(stone, 1));
            stone = self.rings[stone].into();
        }
        count
    }

    /// Plays on an empty point, where the stone [`breathes`](Self::breathes).
    #[inline]
    pub fn play(&mut self, point: usize, side: Player) -> Taken {
        self.put(point, side);
        let mut taken = Taken::default();
        for next in beside(point) {
            if (self.colours[next] == side.other().0) & (self.chain(next).touches() == 0) {
                taken = Taken { stones: taken.stones + self.take(next), point: next as u16 };
            }
        }
        taken
    }

    /// The point on which the move just made may not be taken back at once, or else [`PASS`].
    #[inline]
    pub fn ko(&self, played: usize, taken: Taken) -> usize {
        let is_ko = taken.stones == 1 && self.length(played) == 1 && self.touches(played) == 1;
        if is_ko { taken.point.into() } else { PASS }
    }
}
