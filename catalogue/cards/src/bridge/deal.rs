//! A board: the four hands, the dealer and the vulnerability. The hands are written as PBN writes them.

use kempelen_core::{Error, Result, quoted};

use super::calls::{SEATS, seat_of};
use crate::deck::{self, Card, DECK, RANKS, SUITS, holding, rank_of};

pub type Hands = [u64; 4];

pub const VULNERABILITIES: [&str; 4] = ["None", "NS", "EW", "All"];
/// What stands for a hand that is not given, or not seen.
pub const NO_HAND: &str = "-";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub hands: Hands,
    pub dealer: usize,
    /// Whether North and South are vulnerable, and whether East and West are.
    pub vulnerable: [bool; 2],
}

pub fn vulnerability(vulnerable: [bool; 2]) -> &'static str {
    VULNERABILITIES[usize::from(vulnerable[0]) + 2 * usize::from(vulnerable[1])]
}

pub fn parse_vulnerability(text: &str) -> Result<[bool; 2]> {
    match text.to_lowercase().as_str() {
        "none" | "love" | "-" => Ok([false, false]),
        "ns" => Ok([true, false]),
        "ew" => Ok([false, true]),
        "all" | "both" => Ok([true, true]),
        _ => Err(Error::input(format!(
            "the vulnerability must be None, NS, EW or All, not {}",
            quoted(text)
        ))),
    }
}

/// Such as `SK`.
pub fn card_name(card: Card) -> String {
    format!("{}{}", SUITS[card.suit()], RANKS[card.rank()])
}

/// The ranks of one suit, the highest first.
pub fn ranks(hand: u64, suit: usize) -> String {
    (0..13)
        .rev()
        .filter(|rank| holding(hand, suit) >> rank & 1 == 1)
        .map(|rank| RANKS[rank])
        .collect()
}

/// The hands from North on. An empty one is not shown.
pub fn hands_text(hands: Hands) -> String {
    let hand = |hand: u64| {
        if hand == 0 {
            NO_HAND.into()
        } else {
            [3, 2, 1, 0].map(|suit| ranks(hand, suit)).join(".")
        }
    };
    format!("N:{}", hands.map(hand).join(" "))
}

fn parse_hand(text: &str) -> Result<Vec<Card>> {
    let text = text.replace("10", "T");
    let suits: Vec<_> = text.split('.').collect();
    if suits.len() != 4 {
        return Err(Error::input(format!(
            "{} must be spades, hearts, diamonds and clubs, with dots between",
            quoted(&text)
        )));
    }
    let letters = (0..4)
        .rev()
        .zip(suits)
        .filter(|(_, ranks)| *ranks != "-")
        .flat_map(|(suit, ranks)| ranks.chars().map(move |letter| (letter, suit)));
    let card = |(letter, suit)| {
        rank_of(letter)
            .map(|rank| Card::new(rank, suit))
            .ok_or_else(|| Error::input(format!("{} is not a rank", quoted(&letter.to_string()))))
    };
    letters.map(card).collect()
}

/// Reads the first seat, a colon, and four hands. If just one is left out, it is the rest of the deck.
pub fn parse_hands(text: &str) -> Result<Hands> {
    let form =
        || Error::input("a deal is a seat, a colon and four hands, such as `N:AKQ.J43.T98.7652 …`");
    let (first, rest) = text.split_once(':').ok_or_else(form)?;
    let (first, words) = (seat_of(first.trim())?, rest.split_whitespace().collect::<Vec<_>>());
    if words.len() != 4 {
        return Err(form());
    }
    let (mut hands, mut unnamed) = ([0; 4], Vec::new());
    for (seat, word) in (first..).map(|seat| seat % 4).zip(words) {
        if word == NO_HAND {
            unnamed.push(seat);
            continue;
        }
        for card in parse_hand(word).map_err(|error| error.at(format!("{}'s hand", SEATS[seat])))? {
            if let Some(other) = hands.iter().position(|hand| hand & card.bit() != 0) {
                let place = if other == seat {
                    "twice".into()
                } else {
                    format!("and so does {}", SEATS[other])
                };
                return Err(Error::input(format!(
                    "a card is repeated: {} has {} {place}",
                    SEATS[seat],
                    card_name(card)
                )));
            }
            hands[seat] |= card.bit();
        }
    }
    let missing = DECK & !hands.iter().sum::<u64>();
    match unnamed[..] {
        [] if missing != 0 => {
            let names: Vec<_> = deck::each(missing).map(card_name).collect();
            return Err(Error::input(format!(
                "a card is missing: nobody has {}",
                kempelen_core::brief(&names, 6)
            )));
        }
        [] => {}
        [seat] => hands[seat] = missing,
        _ => return Err(Error::input("cards are missing: at most one hand may be left out")),
    }
    match (0..4).find(|&seat| hands[seat].count_ones() != 13) {
        Some(seat) => Err(Error::input(format!(
            "{} has {} cards, not 13",
            SEATS[seat],
            hands[seat].count_ones()
        ))),
        None => Ok(hands),
    }
}

impl Board {
    pub fn text(&self) -> String {
        format!(
            "{} dealer={} vulnerable={}",
            hands_text(self.hands),
            &SEATS[self.dealer][..1],
            vulnerability(self.vulnerable)
        )
    }
}
