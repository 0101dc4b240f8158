//! The board and its moves, on Samuel's bitboard: a spare bit after every second row makes each diagonal step
//! a shift by four or five. Black starts on the low bits.

use kempelen_core::{Player, mix};

use crate::shared::ones;

pub const BOARD: u64 = 0x7_fbfd_feff;
/// Each side's back row, on which the other's men are crowned.
pub const BACK_ROWS: [u64; 2] = [0xf, 0xf << 31];
/// The steps: Black's two, and then White's.
pub const WAYS: [i8; 4] = [4, 5, -4, -5];

/// The bit of a square's number, from 1 to 32.
pub const fn place(number: u8) -> u8 {
    number - 1 + (number - 1) / 8
}

pub fn number(place: u8) -> u8 {
    place - place / 9 + 1
}

pub const fn squares(numbers: &[u8]) -> u64 {
    match numbers {
        [] => 0,
        [first, rest @ ..] => 1 << place(*first) | squares(rest),
    }
}

/// Each square of a set, one step on. The result may have bits that are off the board.
#[inline]
pub fn step(set: u64, way: i8) -> u64 {
    if way > 0 { set << way } else { set >> -way }
}

#[inline]
pub fn turned(set: u64) -> u64 {
    set.reverse_bits() >> 29
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub from: u8,
    pub to: u8,
    /// For each jump, two bits that give its way, the first lowest.
    pub route: u32,
    pub taken: u64,
}

impl Move {
    /// Where the piece stands, from first to last.
    pub fn path(self) -> Vec<u8> {
        let jumps = (0..self.taken.count_ones()).scan(self.from, |at, jump| {
            *at = at.wrapping_add_signed(2 * WAYS[(self.route >> (2 * jump) & 3) as usize]);
            Some(*at)
        });
        [self.from].into_iter().chain(jumps).chain((self.taken == 0).then_some(self.to)).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub pieces: [u64; 2],
    pub kings: u64,
    pub mover: Player,
}

impl Board {
    pub const START: Self = Self { pieces: [0x1eff, 0x7_fbc0_0000], kings: 0, mover: Player(0) };

    #[inline]
    pub fn own(&self) -> u64 {
        self.pieces[self.mover.index() & 1]
    }

    #[inline]
    pub fn other(&self) -> u64 {
        self.pieces[!self.mover.index() & 1]
    }

    #[inline]
    pub fn occupied(&self) -> u64 {
        self.pieces[0] | self.pieces[1]
    }

    #[inline]
    pub fn empty(&self) -> u64 {
        BOARD & !self.occupied()
    }

    #[inline]
    pub fn key(&self) -> u64 {
        mix(mix(self.pieces[0] ^ self.kings << 29)
            ^ self.pieces[1]
            ^ u64::from(self.mover.0) << 40
            ^ (self.kings & 0x3f) << 48)
    }

    /// The same position from the other end, with the colours changed.
    #[inline]
    pub fn turned(&self) -> Self {
        Self {
            pieces: [turned(self.pieces[1]), turned(self.pieces[0])],
            kings: turned(self.kings),
            mover: self.mover.other(),
        }
    }

    /// For each way, the mover's pieces that may go that way.
    #[inline]
    fn goers(&self) -> [u64; 4] {
        let [black, white] = [0, 1]
            .map(|side| if self.mover.0 == side { self.own() } else { self.own() & self.kings });
        [black, black, white, white]
    }

    /// For each way, the mover's pieces that have an empty square that way.
    #[inline]
    pub fn steppers(&self) -> [u64; 4] {
        let (goers, empty) = (self.goers(), self.empty());
        std::array::from_fn(|way| goers[way] & step(empty, -WAYS[way]))
    }

    #[inline]
    pub fn jumpers(&self) -> u64 {
        let (goers, empty) = (self.goers(), self.empty());
        (0..4).fold(0, |all, way| {
            all | goers[way] & step(step(empty, -WAYS[way]) & self.other(), -WAYS[way])
        })
    }

    #[inline]
    pub fn can_move(&self) -> bool {
        self.steppers() != [0; 4] || self.jumpers() != 0
    }

    /// Visits the legal moves.
    #[inline]
    pub fn moves(&self, mut visit: impl FnMut(Move)) {
        let jumpers = self.jumpers();
        if jumpers != 0 {
            return ones(jumpers).for_each(|from| {
                self.jump_on(Move { from, to: from, route: 0, taken: 0 }, &mut visit)
            });
        }
        for (way, steppers) in WAYS.into_iter().zip(self.steppers()) {
            ones(steppers).for_each(|from| {
                visit(Move { from, to: from.wrapping_add_signed(way), route: 0, taken: 0 })
            });
        }
    }

    /// Visits each way to finish a jump. A man that reaches the far row has no way on.
    fn jump_on(&self, jump: Move, visit: &mut impl FnMut(Move)) {
        let (empty, prey, mut is_done) =
            (self.empty() | 1 << jump.from, self.other() & !jump.taken, true);
        for (index, (way, goers)) in (0..).zip(WAYS.into_iter().zip(self.goers())) {
            let over = step(1 << jump.to, way) & prey;
            if goers >> jump.from & 1 == 1 && step(over, way) & empty != 0 {
                let (to, route) = (
                    jump.to.wrapping_add_signed(2 * way),
                    jump.route | index << (2 * jump.taken.count_ones()),
                );
                self.jump_on(Move { to, route, taken: jump.taken | over, ..jump }, visit);
                is_done = false;
            }
        }
        if is_done {
            visit(jump);
        }
    }

    #[inline]
    pub fn after(&self, action: Move) -> Self {
        let (own, path) = (self.mover.index() & 1, 1 << action.from ^ 1 << action.to);
        let mut board = Self { mover: self.mover.other(), ..*self };
        board.pieces[own] ^= path;
        board.pieces[1 - own] ^= action.taken;
        let moved = if self.kings >> action.from & 1 == 1 {
            path
        } else {
            1 << action.to & BACK_ROWS[1 - own]
        };
        board.kings = self.kings & !action.taken ^ moved;
        board
    }
}
