//! A simpler game: hands fall into a few kinds, only three draws are thought of, and the betting is remembered in outline.

use super::deal::{Action, Deal, Phase};
use crate::deck::{self, Card, SUIT};
use crate::poker::{Strength, strength};

pub const STARTS: usize = 27;
pub const FINISHES: usize = 31;

/// A hand before the draw.
#[derive(Clone, Copy)]
pub struct Start {
    /// Its kind, the weakest first.
    pub kind: usize,
    /// What is usually thrown away, and what else may be.
    pub discards: [u64; 2],
}

/// The card that does not belong to four of a flush or a straight, and how good the draw is: 3 inside, 4 at both ends, 5 to a flush.
fn four_of(cards: u64) -> Option<(usize, u64)> {
    let worth = |spare: Card| {
        let kept = cards ^ spare.bit();
        let ranks = (kept | kept >> 16 | kept >> 32 | kept >> 48) & SUIT;
        let with_low_ace = ranks << 1 | ranks >> 12;
        let straights = (0..10).filter(|low| (with_low_ace >> low & 31).count_ones() == 4).count();
        if kept >> (kept.trailing_zeros() & 48) <= SUIT { 5 } else { [0, 3, 4][straights.min(2)] }
    };
    deck::each(cards)
        .map(|spare| (worth(spare), spare))
        .max_by_key(|&(kind, spare)| (kind, 12 - spare.rank()))
        .filter(|it| it.0 > 0)
        .map(|(kind, spare)| (kind, spare.bit()))
}

pub fn start(cards: u64) -> Start {
    let (made, mut loose) = (strength(cards), [0; 5]);
    let kickers = (0..13)
        .filter(|rank| made.made() >> rank & 1 == 0)
        .flat_map(|rank| deck::each(cards & 0x0001_0001_0001_0001 << rank));
    loose.iter_mut().zip(kickers).for_each(|(place, card)| *place = card.bit());
    let (lowest, top) = (|count: usize| loose[..count].iter().sum::<u64>(), made.top());
    let (kind, discards) =
        match (made.category(), if made.category() < 2 { four_of(cards) } else { None }) {
            (0, Some((kind, spare))) => (kind, [spare, lowest(3)]),
            (0, None) => (top.saturating_sub(10), [lowest(3), lowest(1)]),
            (1, draw) => {
                (6 + top, [lowest(3), draw.filter(|it| it.0 > 3).map_or(lowest(2), |it| it.1)])
            }
            (2, _) => {
                (19 + [7, 10, 12].iter().filter(|&&least| top >= least).count(), [lowest(1); 2])
            }
            (3, _) => (23 + usize::from(top >= 7), [lowest(2), lowest(1)]),
            (category, _) => {
                (25 + usize::from(category > 4), [0, if category == 7 { lowest(1) } else { 0 }])
            }
        };
    Start { kind, discards }
}

/// The kind of a hand after the draw. A higher one wins.
pub fn finish(made: Strength) -> usize {
    let top = made.top();
    match made.category() {
        0 => top.saturating_sub(10) + usize::from(made.others() >= 0b10100 << 8),
        1 => 4 + top + usize::from(top == 12 && made.others() >= 1 << 10),
        2 => 18 + top / 2,
        3 => 25 + top / 5,
        category => 24 + category.min(6),
    }
}

/// A decision in the simpler game.
pub struct Decision {
    pub key: u32,
    /// Its three actions, or `None` for one that is not allowed or is the same as an earlier.
    pub actions: [Option<Action>; 3],
}

impl Decision {
    /// The mover's. `first` is the kind of its hand before the draw, and is asked only until then.
    pub fn of(deal: &Deal, first: impl FnOnce() -> Start) -> Self {
        let (me, rivals) = (deal.mover, deal.rivals());
        let is_duel = deal.seats.iter().filter(|seat| seat.is_dealt).count() == 2;
        let is_alone = rivals.clone().nth(1).is_none();
        let bets = || {
            let allowed = deal.allowed();
            [0, 1, 2]
                .map(|at| allowed[at].then_some([Action::Fold, Action::Call, Action::Raise][at]))
        };
        let (phase, kind, actions) = match deal.phase {
            Phase::Betting(0) => (0, first().kind, bets()),
            Phase::Drawing => {
                let Start { kind, discards: [usual, other] } = first();
                (
                    1,
                    kind,
                    [Some(usual), (other != usual).then_some(other), (usual != 0).then_some(0)]
                        .map(|it| it.map(Action::Draw)),
                )
            }
            _ => (2, finish(strength(deal.seats[me].cards)), bets()),
        };
        let behind = deal.after(deal.button).rev().take_while(|&at| at != me).count();
        let raises = [0, 1].map(|round| usize::from(deal.raises(round)));
        // The draw that matters is that of whoever bet last, or else the smallest.
        let feared = deal.raisers[1]
            .filter(|&at| at != me)
            .map_or(rivals.clone().filter_map(|at| deal.seats[at].drew).min(), |at| {
                deal.seats[at].drew
            });
        let digits = [
            (3, phase),
            (FINISHES, kind),
            (
                4,
                if is_duel {
                    0
                } else if phase == 0 {
                    rivals.count().min(3)
                } else {
                    1 + usize::from(!is_alone)
                },
            ),
            (4, behind.min(if phase == 0 { 3 } else { 1 })),
            (5, raises[0].min(if is_duel || phase == 0 { 4 } else { 2 })),
            (2, usize::from(deal.raisers[0] == Some(me) && (is_duel || phase == 0))),
            (5, raises[1].min(if is_duel { 4 } else { 3 })),
            (2, usize::from(deal.cost_of_call() > deal.bet())),
            (5, feared.map_or(4, usize::from)),
            (4, if is_duel { deal.seats[me].drew.map_or(0, usize::from) } else { 0 }),
        ];
        Self {
            key: digits.into_iter().fold(0, |key, (base, digit)| key * base + digit) as u32,
            actions,
        }
    }
}
