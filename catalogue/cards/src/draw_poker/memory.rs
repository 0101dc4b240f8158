//! What the whole table has seen of the hands that are over.

use std::sync::Arc;

use super::deal::{Deal, MOST_SEATS};
use crate::poker::{Strength, strength};

/// One seat's part in a hand.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub won: i64,
    pub raises: u8,
    pub drew: Option<u8>,
    pub end: End,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum End {
    #[default]
    Absent,
    Folded,
    /// It won without showing.
    Unseen,
    Showed(u64),
}

pub type Outcome = [Part; MOST_SEATS];

pub fn outcome(deal: &Deal) -> Outcome {
    let (shares, is_showdown) = (deal.shares(), deal.after(0).nth(1).is_some());
    std::array::from_fn(|at| {
        let seat = &deal.seats[at];
        let end = match (seat.is_dealt, seat.is_in) {
            (false, _) => End::Absent,
            (_, false) => End::Folded,
            _ if is_showdown => End::Showed(seat.cards),
            _ => End::Unseen,
        };
        Part {
            won: i64::from(shares[at]) - i64::from(seat.paid),
            raises: seat.raises[0] + seat.raises[1],
            drew: seat.drew,
            end,
        }
    })
}

/// Nothing, a pair below queens, a higher pair, or better.
pub fn class(strength: Strength) -> usize {
    match strength.category() {
        0 => 0,
        1 => 1 + usize::from(strength.top() >= 10),
        _ => 3,
    }
}

/// One seat's habits.
#[derive(Clone, Copy, Default)]
pub struct Dossier {
    pub hands: u32,
    /// The hands in which it bet or raised.
    pub bold: u32,
    pub folds: u32,
    /// The hands of each [`class`] that it has shown, after never raising, after raising once, and after more.
    pub shown: [[u32; 3]; 4],
    pub winnings: i64,
    /// A moving mean of its winnings, in which the last twenty hands count most.
    pub accustomed: f64,
}

pub type Dossiers = [Dossier; MOST_SEATS];

pub fn note(dossiers: &mut Dossiers, outcome: &Outcome) {
    for (dossier, part) in
        dossiers.iter_mut().zip(outcome).filter(|(_, part)| part.end != End::Absent)
    {
        dossier.hands += 1;
        dossier.bold += u32::from(part.raises > 0);
        dossier.folds += u32::from(part.end == End::Folded);
        if let End::Showed(cards) = part.end {
            dossier.shown[class(strength(cards))][usize::from(part.raises.min(2))] += 1;
        }
        dossier.winnings += part.won;
        dossier.accustomed += (dossier.winnings as f64 - dossier.accustomed) / 20.0;
    }
}

struct Link {
    outcome: Outcome,
    dossiers: Dossiers,
    count: u32,
    before: Past,
}

/// The hands that are over. Positions share them.
#[derive(Clone, Default)]
pub struct Past(Option<Arc<Link>>);

impl Past {
    pub fn count(&self) -> u32 {
        self.0.as_ref().map_or(0, |link| link.count)
    }

    pub fn dossiers(&self) -> Dossiers {
        self.0.as_ref().map(|link| link.dossiers).unwrap_or_default()
    }

    /// The latest first.
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        std::iter::successors(self.0.as_deref(), |link| link.before.0.as_deref())
            .map(|link| &link.outcome)
    }

    pub fn add(&mut self, outcome: Outcome) {
        let (mut dossiers, count) = (self.dossiers(), self.count() + 1);
        note(&mut dossiers, &outcome);
        self.0 = Some(Arc::new(Link { outcome, dossiers, count, before: std::mem::take(self) }));
    }
}

/// A long past would otherwise be dropped by a recursion as deep as itself.
impl Drop for Past {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.before.0.take();
        }
    }
}
