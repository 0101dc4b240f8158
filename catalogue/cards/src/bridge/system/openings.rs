//! A side's first call, and the answers that are conventions.

use super::super::calls::{Bid, Call, Strain};
use super::Turn;
use super::rule::{Count, Demand, MOST};

pub const NOTRUMP: usize = 4;
pub const MAJORS: [usize; 2] = [3, 2];

/// Lists the rules that come first. True if there are to be no others.
pub fn begin(turn: &mut Turn<'_>) -> bool {
    let (own, partners) = (turn.calls_of(turn.seat), turn.calls_of(turn.seat ^ 2));
    let is_free = turn.reading.auction.calls.last() == Some(&Call::Pass);
    match (turn.last(), turn.demand) {
        (None, _) => open(turn),
        (Some((_, last)), _) if own.is_empty() && partners.is_empty() => overcall(turn, last),
        (_, Demand::Strong) if is_free => _ = turn.bid(2, 1, "waiting").asks(Demand::Waiting),
        (_, Demand::Waiting) => describe_a_strong_hand(turn),
        (Some((_, last)), Demand::Stayman) if is_free => {
            for suit in [2, 3] {
                let rule =
                    turn.bid(last.level(), suit, "the answer to Stayman").length(suit, 4..=5);
                rule.length(2, if suit == 2 { 4..=5 } else { 2..=3 });
            }
            turn.bid(last.level(), 1, "no four-card major").length(2, 0..=3).length(3, 0..=3);
        }
        (_, Demand::Takeout) => advance(turn, is_free),
        (Some((_, last)), _)
            if own.is_empty()
                && turn.partner.is_balanced
                && turn.is_uncontested()
                && last.level() <= 2 =>
        {
            answer_notrump(turn, last.level());
            return false;
        }
        _ => return false,
    }
    true
}

fn open(turn: &mut Turn<'_>) {
    let is_last = turn.reading.auction.calls.len() == 3;
    turn.bid(2, 0, "strong and artificial")
        .counting(Count::HighCards)
        .points(22, MOST)
        .asks(Demand::Strong);
    turn.bid(2, NOTRUMP, "an opening").balanced().points(20, 21);
    turn.bid(1, NOTRUMP, "an opening").balanced().points(15, 17);
    for (suit, length, among) in
        [(3, 5, 0b1111), (2, 5, 0b1111), (1, 4, 0b11), (0, 3, 0b11), (1, 3, 0b11)]
    {
        for (least, count) in [(12, Count::HighCards), (13, Count::Length)] {
            turn.bid(1, suit, "an opening")
                .counting(count)
                .points(least, 21)
                .or_more()
                .length(suit, length..=13)
                .longest(suit, among);
        }
    }
    for suit in (0..4).rev().filter(|_| !is_last) {
        let (quality, why) =
            (3 + 2 * u8::from(turn.reading.vulnerable[turn.seat % 2]), "pre-emptive");
        turn.bid(if suit > 1 { 4 } else { 3 }, suit, why)
            .points(8, 12)
            .length(suit, 8..=13)
            .good(suit, quality)
            .asks(Demand::Stop);
        turn.bid(3, suit, why)
            .points(8, 12)
            .length(suit, 7..=13)
            .good(suit, quality)
            .asks(Demand::Stop);
        if suit > 0 {
            turn.bid(2, suit, "a weak two")
                .points(8, 12)
                .length(suit, 6..=13)
                .good(suit, quality)
                .asks(Demand::Stop);
        }
    }
    turn.call(Call::Pass, "too weak to open").points(0, 12);
}

fn overcall(turn: &mut Turn<'_>, last: Bid) {
    // The last to speak may count on some of the strength that its partner passed with.
    let borrowed = if turn.reading.auction.calls.ends_with(&[Call::Pass; 2]) { 2 } else { 0 };
    let (theirs, notrump, is_suit) =
        (turn.theirs, turn.level(NOTRUMP), last.strain() != Strain::NOTRUMP);
    let may_double = is_suit && last < Strain(3).game();
    if is_suit && notrump <= 2 {
        turn.bid(notrump, NOTRUMP, "an overcall, with their suit stopped")
            .balanced()
            .points(13 + 2 * notrump, 18 + notrump)
            .stopping(theirs);
    }
    if may_double {
        turn.call(Call::Double, "for takeout")
            .counting(Count::HighCards)
            .points(18, MOST)
            .asks(Demand::Takeout);
    }
    for suit in turn.free_suits() {
        let level = turn.level(suit);
        if level <= 4 {
            let least = [0, 10, 13, 15, 17][usize::from(level)] - borrowed;
            turn.bid(level, suit, "an overcall")
                .points(least, 21)
                .length(suit, 5 + u8::from(level > 3 || !is_suit)..=13)
                .longest(suit, 0b1111 & !theirs)
                .good(suit, 3);
        }
    }
    if may_double {
        let rule = turn
            .call(Call::Double, "for takeout")
            .counting(Count::HighCards)
            .points(11 + last.level() - borrowed, MOST)
            .asks(Demand::Takeout);
        for suit in 0..4 {
            rule.length(suit, if theirs >> suit & 1 == 1 { 0..=2 } else { 3..=13 });
        }
    }
    for suit in turn.free_suits().filter(|_| borrowed == 0) {
        let level = turn.level(suit) + 1;
        if level <= 3 {
            turn.bid(level, suit, "a weak jump")
                .points(8, 12)
                .length(suit, 4 + level..=13)
                .good(suit, 4)
                .asks(Demand::Stop);
        }
    }
    turn.call(Call::Pass, "no overcall").points(0, 18);
}

fn describe_a_strong_hand(turn: &mut Turn<'_>) {
    turn.bid(2, NOTRUMP, "a strong rebid").balanced().points(22, 24).asks(Demand::Invitation);
    turn.bid(3, NOTRUMP, "a strong rebid").balanced().points(25, MOST);
    for (length, suit) in [5, 4]
        .into_iter()
        .flat_map(|length| turn.free_suits().map(move |suit| (length, suit)))
        .collect::<Vec<_>>()
    {
        if turn.level(suit) <= 4 && (length == 5 || suit < 2) {
            turn.bid(turn.level(suit), suit, "the long suit")
                .length(suit, length..=13)
                .longest(suit, 0b1111)
                .asks(Demand::Forcing);
        }
    }
}

/// The answer to a takeout double, which must be a bid if the next hand has passed.
fn advance(turn: &mut Turn<'_>, is_free: bool) {
    let among = 0b1111 & !turn.theirs;
    let suits: Vec<_> = turn.free_suits().filter(|&suit| turn.level(suit) <= 4).collect();
    for &suit in suits.iter().filter(|suit| **suit > 1) {
        turn.bid(4, suit, "to play")
            .points(13, MOST)
            .length(suit, 4..=13)
            .longest(suit, among & 0b1100);
    }
    let theirs = turn.theirs;
    turn.bid(3, NOTRUMP, "to play, with their suit stopped").points(13, MOST).stopping(theirs);
    for &suit in &suits {
        if turn.level(suit) <= 2 {
            turn.bid(turn.level(suit) + 1, suit, "an invitation")
                .points(10, 15)
                .length(suit, 4..=13)
                .longest(suit, among)
                .asks(Demand::Invitation);
        }
    }
    for &suit in &suits {
        let (level, length) = (turn.level(suit), if is_free { 3 } else { 4 });
        turn.bid(level, suit, "the longest suit")
            .points(if is_free { 0 } else { 3 + 2 * level }, if level <= 2 { 9 } else { 15 })
            .length(suit, length..=13)
            .longest(suit, among);
    }
}

/// The answers to an opening or an overcall in notrump that the general rules do not give.
fn answer_notrump(turn: &mut Turn<'_>, level: u8) {
    let (game, slam) = (25_u8.saturating_sub(turn.partner.least()), 33 - turn.partner.least());
    for suit in MAJORS {
        turn.bid(4, suit, "to play").points(game, slam - 1).length(suit, 6..=13);
    }
    for suit in MAJORS {
        turn.bid(3, suit, "a choice of games")
            .points(game, MOST)
            .length(suit, 5..=13)
            .longest(suit, 0b1100)
            .asks(Demand::Forcing);
    }
    for suit in MAJORS {
        turn.bid(level + 1, 0, "Stayman, asking for a four-card major")
            .points(game.saturating_sub(2 - level), MOST)
            .length(suit, 4..=13)
            .asks(Demand::Stayman);
    }
    for suit in [3, 2, 1].into_iter().filter(|_| level == 1) {
        turn.bid(2, suit, "to play")
            .points(0, game - 2)
            .length(suit, 5 + u8::from(suit == 1)..=13)
            .asks(Demand::Stop);
    }
}
