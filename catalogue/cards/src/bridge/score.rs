//! Duplicate scoring, and the par of a deal.

use super::calls::{Bid, Contract};

/// For each strain from clubs to notrump, the tricks that each seat takes as declarer.
pub type Tricks = [[u8; 4]; 5];

/// What the declarer's side scores.
pub fn score(contract: Contract, is_vulnerable: bool, tricks: u8) -> i32 {
    let (over, factor) = (i32::from(tricks) - i32::from(contract.needs()), 1 << contract.doubles);
    let by = |plain: i32, vulnerable: i32| if is_vulnerable { vulnerable } else { plain };
    if over < 0 && factor == 1 {
        return over * by(50, 100);
    } else if over < 0 {
        let cost = |trick: i32| {
            if trick == 1 {
                by(100, 200)
            } else if trick <= 3 {
                by(200, 300)
            } else {
                300
            }
        };
        return -(1..=-over).map(cost).sum::<i32>() * factor / 2;
    }
    let (level, strain) = (contract.bid.level(), contract.bid.strain().0);
    let each = [20, 20, 30, 30, 30][strain];
    let points = (i32::from(level) * each + 10 * i32::from(strain == 4)) * factor;
    let game = if points >= 100 { by(300, 500) } else { 50 };
    let slam = match level {
        6 => by(500, 750),
        7 => by(1000, 1500),
        _ => 0,
    };
    points
        + game
        + slam
        + 50 * contract.doubles as i32
        + over * if factor == 1 { each } else { by(50, 100) * factor }
}

/// The score for North and South when `contract` is played.
pub fn for_north(contract: Contract, vulnerable: [bool; 2], tricks: u8) -> i32 {
    score(contract, vulnerable[contract.declarer % 2], tricks) * [1, -1][contract.declarer % 2]
}

/// The result that neither side can improve on by bidding, when both know the tricks and double whatever fails.
pub struct Par {
    /// For North and South.
    pub score: i32,
    /// The lowest contract in each strain that comes to it, for each declarer. There is none if the deal is passed out.
    pub contracts: Vec<Contract>,
}

impl Par {
    pub fn of(tricks: &Tricks, dealer: usize, vulnerable: [bool; 2]) -> Self {
        let contract = |bid: Bid, declarer: usize| Contract {
            bid,
            declarer,
            doubles: usize::from(tricks[bid.strain().0][declarer] < 6 + bid.level()),
        };
        let result =
            |it: Contract| for_north(it, vulnerable, tricks[it.bid.strain().0][it.declarer]);
        let prefer = |side: usize, one: i32, other: i32| {
            if side == 0 { one.max(other) } else { one.min(other) }
        };
        let left_to_play = |bid: Bid, side: usize| {
            prefer(side, result(contract(bid, side)), result(contract(bid, side + 2)))
        };
        // The best that each side can do by a bid that is higher than the one in hand.
        let mut higher = [i32::MIN, i32::MAX];
        for bid in (0..Bid::COUNT).rev().map(Bid) {
            let own = |side: usize| prefer(1 - side, left_to_play(bid, side), higher[1 - side]);
            higher = [0, 1].map(|side| prefer(side, higher[side], own(side)));
        }
        let score = (dealer..dealer + 4)
            .rev()
            .fold(0, |passed, seat| prefer(seat % 2, passed, higher[seat % 2]));
        let mut contracts: Vec<Contract> = Vec::new();
        for it in (0..Bid::COUNT)
            .flat_map(|bid| [0, 2, 1, 3].map(|declarer| contract(Bid(bid), declarer)))
        {
            let is_new = contracts
                .iter()
                .all(|old| (old.bid.strain(), old.declarer) != (it.bid.strain(), it.declarer));
            // A sacrifice must be over a contract of the others' that they would rather have played.
            let (side, below) = (it.declarer % 2, (0..it.bid.0).map(Bid));
            let has_cause = it.doubles == 0
                || below
                    .into_iter()
                    .any(|bid| prefer(side, left_to_play(bid, 1 - side), score) == score);
            // It must also leave them no higher contract that is better for them.
            let mut above = (it.bid.0 + 1..Bid::COUNT).map(Bid);
            let is_final =
                above.all(|bid| prefer(1 - side, left_to_play(bid, 1 - side), score) == score);
            if is_new && has_cause && is_final && result(it) == score {
                contracts.push(it);
            }
        }
        Self { score, contracts }
    }
}
