//! Playouts that answer the last move sensibly, in the manner of MoGo, and otherwise play at random.

use kempelen_core::{Player, Rng};

use crate::board::{Board, EMPTY};
use crate::engine::policy::{self, ELSEWHERE, Policy};
use crate::ladder::counter_captures;
use crate::liberties::{Few, vital_point};
use crate::patterns::is_urgent;
use crate::points::{PASS, POINTS, around, beside};
use crate::rules::Flow;

type Moves = Few<12>;

/// What is left of the odds of playing elsewhere. A search picks a good move there, and a playout only a random one.
const STRAYING: f32 = 0.4;
/// With learnt patterns, a random move is one of so many points, chosen by the odds of their shapes.
const TRIES: usize = 3;

/// For each seat and last move, the reply that last won a playout, unless it has lost since (Baier and Drake).
pub struct Replies([[u16; POINTS]; 2]);

impl Default for Replies {
    fn default() -> Self {
        Self([[0; POINTS]; 2])
    }
}

impl Replies {
    #[inline]
    pub fn learn(&mut self, side: Player, (asked, reply): (usize, usize), has_won: bool) {
        let kept = &mut self.0[side.index() & 1][asked];
        if has_won || *kept == reply as u16 {
            *kept = if has_won { reply as u16 } else { 0 };
        }
    }
}

/// The vital point of a small space that the last move has emptied.
#[inline]
pub fn nakade(board: &Board, flow: &Flow) -> Option<usize> {
    (3..=6).contains(&flow.taken.stones).then_some(())?;
    let (mut space, mut done) = (Few::<7>::NONE, 0);
    space.add(flow.taken.point.into());
    while done < space.len() {
        if beside(space.get(done))
            .into_iter()
            .any(|next| board.colour(next) == EMPTY && space.add(next))
        {
            return None;
        }
        done += 1;
    }
    vital_point(space).filter(|_| space.len() >= 3)
}

pub struct Playout<'a> {
    board: &'a mut Board,
    flow: Flow,
    rng: &'a mut Rng,
    policy: Option<&'a Policy>,
    /// Stones that were put in atari, and may be so still.
    ataris: Vec<u16>,
}

impl<'a> Playout<'a> {
    pub fn new(board: &'a mut Board, flow: Flow, rng: &'a mut Rng) -> Self {
        let is_weak = |&point: &usize| {
            board.colour(point) < EMPTY && board.head(point) == point && board.is_in_atari(point)
        };
        let ataris =
            crate::points::every(board.size).filter(is_weak).map(|stone| stone as u16).collect();
        Self { board, flow: Flow { passes: 0, ..flow }, rng, policy: None, ataris }
    }

    /// With learnt patterns, if there are any, in place of MoGo's.
    pub fn by(self, policy: Option<&'a Policy>) -> Self {
        Self { policy, ..self }
    }

    /// Plays to the end, telling of each move.
    pub fn run(mut self, replies: Option<&Replies>, mut tell: impl FnMut(Player, usize)) {
        // Simple ko lets a few games go round for ever.
        for _ in 0..3 * self.board.size * self.board.size + 20 {
            let point = self.choose(replies);
            tell(self.flow.mover, point);
            if point != PASS {
                self.flow.play(self.board, point);
                let board = &*self.board;
                let near = beside(point)
                    .into_iter()
                    .filter(|&next| board.colour(next) == self.flow.mover.0);
                self.ataris.extend(
                    near.chain([point])
                        .filter(|&stone| board.is_in_atari(stone))
                        .map(|stone| stone as u16),
                );
            } else if self.flow.passes == 0 {
                self.flow.pass();
            } else {
                return;
            }
        }
    }

    #[inline]
    fn is_sound(&self, point: usize) -> bool {
        point != self.flow.ko && !self.board.is_self_atari(point, self.flow.mover)
    }

    #[inline]
    fn pick(&mut self, moves: Moves) -> Option<usize> {
        (moves.len() > 0).then(|| moves.get(self.rng.below(moves.len())))
    }

    #[inline]
    fn choose(&mut self, replies: Option<&Replies>) -> usize {
        let last = self.flow.last[0];
        // Each rule is skipped now and then, so that no mistake is made in every playout.
        let luck = self.rng.bits().to_le_bytes();
        let answer = (last != PASS).then(|| {
            nakade(self.board, &self.flow)
                .or_else(|| self.ataris_near(last).filter(|_| luck[0] > 20))
                .or_else(|| replies.and_then(|replies| self.reply(replies, last)))
                .or_else(|| (luck[1] > 60).then(|| self.races_near(last)).flatten())
                .or_else(|| match self.policy {
                    Some(policy) => self.by_odds(policy),
                    None => (luck[2] > 12).then(|| self.patterns_near(last)).flatten(),
                })
        });
        answer.flatten().or_else(|| self.any_capture()).unwrap_or_else(|| self.at_random())
    }

    #[inline]
    fn reply(&self, replies: &Replies, last: usize) -> Option<usize> {
        let (point, mover) =
            (usize::from(replies.0[self.flow.mover.index() & 1][last]), self.flow.mover);
        (self.board.colour(point) == EMPTY
            && self.is_sound(point)
            && !self.board.is_eye(point, mover))
        .then_some(point)
    }

    /// Takes the last stone, or saves a chain that it has put in atari.
    #[inline]
    fn ataris_near(&mut self, last: usize) -> Option<usize> {
        let (board, mut moves) = (&*self.board, Moves::NONE);
        if board.is_in_atari(last) && board.last_liberty(last) != self.flow.ko {
            return Some(board.last_liberty(last));
        }
        for stone in board.victims(last, self.flow.mover.other()) {
            let (captures, exit) = (counter_captures(board, stone), board.last_liberty(stone));
            captures
                .iter()
                .filter(|&point| point != self.flow.ko)
                .for_each(|point| _ = moves.add(point));
            if self.is_sound(exit) {
                moves.add(exit);
            }
        }
        self.pick(moves)
    }

    /// Where a chain at the last move has two liberties: the one from which it would gain more.
    #[inline]
    fn races_near(&mut self, last: usize) -> Option<usize> {
        let (board, mut moves) = (&*self.board, Moves::NONE);
        for stone in board.neighbours(last, self.flow.mover).chain([last]) {
            let Some(both) = board.two_liberties(stone) else { continue };
            let side = Player(board.colour(stone));
            let gains = both.map(|point| board.liberties_after::<3>(point, side).len() == 3);
            // A chain with two ways out is in no danger, but may be chased.
            if gains != [true; 2] || stone == last {
                (0..2)
                    .filter(|&way| gains[way] && self.is_sound(both[way]))
                    .for_each(|way| _ = moves.add(both[way]));
            }
        }
        self.pick(moves)
    }

    #[inline]
    fn patterns_near(&mut self, last: usize) -> Option<usize> {
        let (board, mut moves, mover) = (&*self.board, Moves::NONE, self.flow.mover);
        for centre in [last, self.flow.last[1]].into_iter().filter(|&centre| centre != PASS) {
            for point in around(centre) {
                if board.colour(point) == EMPTY
                    && is_urgent(board.shape(point), mover)
                    && self.is_sound(point)
                    && !board.is_eye(point, mover)
                {
                    moves.add(point);
                }
            }
            if moves.len() > 0 {
                break;
            }
        }
        self.pick(moves)
    }

    /// One of the points around the last two moves, or none, by their learnt odds.
    #[inline]
    fn by_odds(&mut self, policy: &Policy) -> Option<usize> {
        let (mut sums, mut count, mut sum) = ([(PASS, 0.0); 16], 0, 0.0);
        policy::replies(self.board, &self.flow, |point, [shape, contact]| {
            sum += policy.odds(shape) * policy.odds(contact);
            (sums[count], count) = ((point, sum), count + 1);
        });
        let drawn = self.rng.unit() as f32 * (sum + STRAYING * policy.odds(ELSEWHERE));
        let &(point, _) = sums[..count].iter().find(|&&(_, sum)| drawn < sum)?;
        (self.is_sound(point) && !self.board.is_eye(point, self.flow.mover)).then_some(point)
    }

    #[inline]
    fn any_capture(&mut self) -> Option<usize> {
        let board = &*self.board;
        self.ataris
            .retain(|&stone| board.colour(stone.into()) < EMPTY && board.is_in_atari(stone.into()));
        let enemies = self
            .ataris
            .iter()
            .rev()
            .map(|&stone| usize::from(stone))
            .filter(|&stone| board.colour(stone) != self.flow.mover.0);
        enemies.map(|stone| board.last_liberty(stone)).find(|&point| point != self.flow.ko)
    }

    /// The place among the empty points from which a random move is looked for.
    #[inline]
    fn somewhere(&mut self) -> usize {
        let (board, mover) = (&*self.board, self.flow.mover);
        let mut chosen = self.rng.below(board.empties().len().max(1));
        let Some(policy) = self.policy.filter(|_| board.empties().len() > 1) else { return chosen };
        let odds =
            |place: usize| policy.odds(policy::reply(board, board.empties()[place].into(), mover));
        let mut sum = odds(chosen);
        for _ in 1..TRIES {
            let other = self.rng.below(board.empties().len());
            let its_odds = odds(other);
            sum += its_odds;
            chosen = std::hint::select_unpredictable(
                self.rng.unit() as f32 * sum < its_odds,
                other,
                chosen,
            );
        }
        chosen
    }

    /// Any move that fills no eye, and throws away no stones except to kill. So a seki is left alone.
    #[inline]
    fn at_random(&mut self) -> usize {
        let (first, board, mover) = (self.somewhere(), &*self.board, self.flow.mover);
        let (earlier, later) = board.empties().split_at(first);
        for point in later.iter().chain(earlier).map(|&point| usize::from(point)) {
            if board.is_eye(point, mover) || !self.flow.allows(board, point) {
                continue;
            } else if !board.is_self_atari(point, mover)
                || board.victims(point, mover).next().is_some()
            {
                return point;
            }
            let other = board.liberties_after::<1>(point, mover).get(0);
            if board.is_eye(other, mover) {
                continue;
            } else if self.is_sound(other) {
                return other;
            } else if board.is_killing_shape(point, mover) {
                return point;
            }
        }
        PASS
    }
}

/// Who has a point when a playout is over: 1 for Black, −1 for White, or 0.
#[inline]
pub fn holder(board: &Board, point: usize) -> i32 {
    match board.colour(point) {
        EMPTY => i32::from(board.borders(point, 0)) - i32::from(board.borders(point, 1)),
        colour => 1 - 2 * i32::from(colour),
    }
}
