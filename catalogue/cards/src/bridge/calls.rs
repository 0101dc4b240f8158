//! Calls, auctions and contracts. Seats are numbered from North round to West, and a side is a seat's lowest bit.

use std::fmt;

use kempelen_core::{Error, Result, quoted};

use crate::deck::{SIGNS, SUIT, SUITS, suit_of};

pub const SEATS: [&str; 4] = ["North", "East", "South", "West"];

/// The seat with this name or first letter.
pub fn seat_of(text: &str) -> Result<usize> {
    let found = SEATS
        .iter()
        .position(|name| name.eq_ignore_ascii_case(text) || name[..1].eq_ignore_ascii_case(text));
    found.ok_or_else(|| {
        Error::input(format!("{} is not one of the seats N, E, S and W", quoted(text)))
    })
}

/// A trump suit, or notrump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strain(pub usize);

impl Strain {
    pub const NOTRUMP: Self = Self(4);
    /// In the order of a double-dummy table.
    pub const ALL: [Self; 5] = [Self(3), Self(2), Self(1), Self(0), Self::NOTRUMP];

    pub fn trumps(self) -> u64 {
        if self == Self::NOTRUMP { 0 } else { SUIT << (16 * self.0) }
    }

    pub fn name(self) -> String {
        SUITS.get(self.0).map_or("NT".into(), char::to_string)
    }

    pub fn sign(self) -> String {
        SIGNS.get(self.0).map_or("NT".into(), char::to_string)
    }

    /// The lowest bid in it that is a game.
    pub fn game(self) -> Bid {
        Bid::new([5, 5, 4, 4, 3][self.0], self)
    }
}

/// One of the 35 bids, by its place in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bid(pub u8);

impl Bid {
    pub const COUNT: u8 = 35;

    pub fn new(level: u8, strain: Strain) -> Self {
        Self(5 * (level - 1) + strain.0 as u8)
    }

    pub fn level(self) -> u8 {
        self.0 / 5 + 1
    }

    pub fn strain(self) -> Strain {
        Strain(usize::from(self.0 % 5))
    }

    pub fn is_game(self) -> bool {
        self >= self.strain().game()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Pass,
    Double,
    Redouble,
    Bid(Bid),
}

impl Call {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Pass, Self::Double, Self::Redouble]
            .into_iter()
            .chain((0..Bid::COUNT).map(|bid| Self::Bid(Bid(bid))))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_uppercase();
        let mut letters = text.chars();
        match text.as_str() {
            "PASS" | "P" => Some(Self::Pass),
            "X" | "DOUBLE" | "DBL" => Some(Self::Double),
            "XX" | "REDOUBLE" | "RDBL" => Some(Self::Redouble),
            _ => {
                let level = letters.next()?.to_digit(8).filter(|level| *level > 0)?;
                let strain = match letters.as_str() {
                    "N" | "NT" => Strain::NOTRUMP,
                    rest => Strain(suit_of(rest.parse().ok()?)?),
                };
                Some(Self::Bid(Bid::new(level as u8, strain)))
            }
        }
    }

    pub fn label(self) -> String {
        if let Self::Bid(bid) = self {
            format!("{}{}", bid.level(), bid.strain().sign())
        } else {
            self.to_string()
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => f.write_str("pass"),
            Self::Double => f.write_str("X"),
            Self::Redouble => f.write_str("XX"),
            Self::Bid(bid) => write!(f, "{}{}", bid.level(), bid.strain().name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contract {
    pub bid: Bid,
    /// 1 if it is doubled, and 2 if redoubled.
    pub doubles: usize,
    pub declarer: usize,
}

impl Contract {
    /// Such as `4SX`.
    pub fn name(self) -> String {
        format!("{}{}", Call::Bid(self.bid), "X".repeat(self.doubles))
    }

    /// Such as `4♠X by North`.
    pub fn label(self) -> String {
        format!(
            "{}{} by {}",
            Call::Bid(self.bid).label(),
            "X".repeat(self.doubles),
            SEATS[self.declarer]
        )
    }

    /// Reads a [`name`](Self::name).
    pub fn parse(text: &str, declarer: usize) -> Result<Self> {
        let bid = text.trim_end_matches(['X', 'x']);
        match (Call::parse(bid), text.len() - bid.len()) {
            (Some(Call::Bid(bid)), doubles @ 0..=2) => Ok(Self { bid, doubles, declarer }),
            _ => {
                Err(Error::input(format!("{} is not a contract such as 3NT or 4SX", quoted(text))))
            }
        }
    }

    pub fn dummy(self) -> usize {
        self.declarer ^ 2
    }

    pub fn needs(self) -> u8 {
        6 + self.bid.level()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Auction {
    pub dealer: usize,
    pub calls: Vec<Call>,
}

impl Auction {
    /// The shortest that ends in `contract`.
    pub fn reaching(contract: Contract, dealer: usize) -> Self {
        let mut calls = vec![Call::Pass; (contract.declarer + 4 - dealer) % 4];
        calls.extend(
            [Call::Bid(contract.bid), Call::Double, Call::Redouble]
                .into_iter()
                .take(1 + contract.doubles),
        );
        calls.extend([Call::Pass; 3]);
        Self { dealer, calls }
    }

    /// Each call, with who made it.
    pub fn each(&self) -> impl DoubleEndedIterator<Item = (usize, Call)> {
        self.calls.iter().enumerate().map(|(at, &call)| ((self.dealer + at) % 4, call))
    }

    /// Each bid, with who made it.
    pub fn bids(&self) -> impl DoubleEndedIterator<Item = (usize, Bid)> {
        self.each().filter_map(
            |(seat, call)| if let Call::Bid(bid) = call { Some((seat, bid)) } else { None },
        )
    }

    pub fn caller(&self) -> usize {
        (self.dealer + self.calls.len()) % 4
    }

    pub fn is_over(&self) -> bool {
        self.calls.len() >= 4 && self.calls.ends_with(&[Call::Pass; 3])
    }

    /// The contract as things stand.
    pub fn contract(&self) -> Option<Contract> {
        let (bidder, bid) = self.bids().next_back()?;
        let (declarer, _) = self
            .bids()
            .find(|(seat, first)| seat % 2 == bidder % 2 && first.strain() == bid.strain())?;
        let since = self.calls.iter().rev().take_while(|call| **call != Call::Bid(bid));
        Some(Contract { bid, doubles: since.filter(|call| **call != Call::Pass).count(), declarer })
    }

    /// Why `call` may not be made, if it may not.
    pub fn objection(&self, call: Call) -> Option<&'static str> {
        let standing =
            self.contract().map(|it| (it.bid, it.doubles, it.declarer % 2 == self.caller() % 2));
        match (call, standing) {
            (Call::Bid(bid), Some((last, ..))) if bid <= last => {
                Some("is insufficient: a bid must be higher than the last")
            }
            (Call::Pass | Call::Bid(_), _)
            | (Call::Double, Some((_, 0, false)))
            | (Call::Redouble, Some((_, 1, true))) => None,
            (Call::Double, _) => {
                Some("is not allowed: only an opponent's bid can be doubled, and only once")
            }
            (Call::Redouble, _) => {
                Some("is not allowed: only your side's doubled bid can be redoubled, and only once")
            }
        }
    }
}
