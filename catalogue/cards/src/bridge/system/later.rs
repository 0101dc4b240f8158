//! All other calls. They follow from the points that the partnership has between it, and from its longest fit.

use super::super::calls::{Bid, Call, Strain};
use super::Turn;
use super::openings::{MAJORS, NOTRUMP};
use super::rule::{Count, Demand, MOST};

/// The points that a partnership needs: to bid at all, to invite a game, for a game, and for the two slams.
const PART_SCORE: u8 = 18;
const INVITATION: u8 = 23;
const GAME: u8 = 25;
const MINOR_GAME: u8 = 29;
const SLAMS: [(u8, u8); 2] = [(7, 38), (6, 33)];
/// What a suit contract needs beyond that, because its count includes short suits.
const FOR_SHORT_SUITS: u8 = 1;
/// What a partner is credited with who has promised nothing, and denied little.
const HOPED_FOR: u8 = 4;

impl Turn<'_> {
    /// What this hand needs, for the partnership to have so many points. An invitation is taken at its middle.
    fn needs(&self, points: u8) -> u8 {
        let least =
            self.partner.least().max(if *self.partner.points.end() >= 9 { HOPED_FOR } else { 0 });
        points.saturating_sub(least + u8::from(self.demand == Demand::Invitation))
    }

    /// The most that this hand has, if the partnership may lack so many points.
    fn lacks(&self, points: u8) -> u8 {
        self.needs(points)
            .max(self.own.least() + u8::from(self.needs(points) > 0))
            .saturating_sub(1)
    }

    /// The cards that make a fit of eight.
    fn fit(&self, suit: usize) -> u8 {
        8_u8.saturating_sub(self.partner.length(suit))
    }

    /// Whether a bid in this strain would only raise the side's own contract, and show no fit that is news.
    fn holds(&self, strain: usize) -> bool {
        let is_first_raise = self.level(strain) == 2 && self.own.length(strain) < 3;
        !is_first_raise
            && self
                .last()
                .is_some_and(|(seat, bid)| seat % 2 == self.seat % 2 && bid.strain().0 == strain)
    }

    /// Whether it may not pass.
    fn is_forced(&self) -> bool {
        let has_game =
            self.own.least() + self.partner.least() > GAME && self.demand != Demand::Stop;
        let is_doubled = self.reading.auction.calls.ends_with(&[Call::Double, Call::Pass]);
        (self.is_uncontested() || is_doubled && self.demand == Demand::Forcing)
            && self.last().is_some_and(|(_, bid)| !bid.is_game())
            && (has_game || self.demand == Demand::Forcing)
    }

    /// Whether the partner may have enough for a game, opposite a hand that invites one.
    fn may_invite(&self) -> bool {
        *self.partner.points.end() > self.partner.least()
            && ![Demand::Invitation, Demand::Stop].contains(&self.demand)
    }

    /// A bid in a fit of at least eight cards.
    fn raise(
        &mut self,
        (level, suit): (u8, usize),
        (least, most): (u8, u8),
        why: &'static str,
    ) -> &mut super::Rule {
        let length = self.fit(suit);
        self.bid(level, suit, why)
            .counting(Count::Fit(suit))
            .points(least, most)
            .length(suit, length..=13)
    }

    fn notrump(
        &mut self,
        level: u8,
        (least, most): (u8, u8),
        why: &'static str,
    ) -> &mut super::Rule {
        let has_stopped = self
            .calls_of(self.seat ^ 2)
            .iter()
            .any(|call| matches!(call, Call::Bid(bid) if bid.strain() == Strain::NOTRUMP));
        let stopped = if has_stopped { 0 } else { self.theirs };
        self.bid(level, NOTRUMP, why)
            .counting(Count::HighCards)
            .points(least, most)
            .stopping(stopped)
    }
}

pub fn go_on(turn: &mut Turn<'_>) {
    let Some((bidder, last)) = turn.last() else { return };
    let (is_ours, is_first) = (bidder % 2 == turn.seat % 2, turn.calls_of(turn.seat).is_empty());
    if turn.calls_of(turn.seat ^ 2).is_empty() {
        return alone(turn);
    } else if is_ours && last.is_game() {
        return slams(turn, last.level() < 6 && bidder != turn.seat, true);
    }
    slams(turn, true, !is_first || turn.partner.is_balanced);
    majors(turn);
    new_suits(turn, MAJORS, is_first);
    if is_first && !is_ours && last.level() <= 2 {
        negative_double(turn, last);
    }
    let is_forced = turn.is_forced();
    if !is_first || turn.partner.is_balanced {
        long_majors(turn);
    }
    notrumps(turn, true);
    if !turn.partner.is_balanced {
        new_suits(turn, [1, 0], is_first);
    }
    minors_and_rebids(turn);
    notrumps(turn, false);
    if !is_ours && last.level() >= 3 {
        let least = turn.needs(GAME);
        turn.call(Call::Double, "for penalties")
            .counting(Count::HighCards)
            .points(least.max(10), MOST)
            .asks(Demand::Stop);
    }
    prefer(turn, last, is_forced);
    if is_forced {
        wait(turn);
    } else {
        let most = turn.lacks(
            if is_first
                && turn.is_uncontested()
                && turn.may_invite()
                && last.level() == 1
                && !turn.partner.is_balanced
            {
                PART_SCORE
            } else {
                GAME + FOR_SHORT_SUITS
            },
        );
        turn.call(Call::Pass, "nothing more to say").points(0, most);
    }
}

/// Another call, when the partner has said nothing.
fn alone(turn: &mut Turn<'_>) {
    let least = turn.own.least();
    for suit in turn.free_suits().filter(|_| *turn.own.points.end() > 12) {
        let (level, length) = (
            turn.level(suit),
            if turn.own.length(suit) >= 3 { turn.own.length(suit).max(5) + 1 } else { 5 },
        );
        if level <= 3 + u8::from(suit > 1) && turn.last().is_some_and(|(seat, _)| seat != turn.seat)
        {
            turn.bid(level, suit, "competing alone")
                .points(least.max(10 + 3 * level), MOST)
                .length(suit, length..=13);
        }
    }
}

fn slams(turn: &mut Turn<'_>, may_bid: bool, may_be_notrump: bool) {
    for (level, points) in SLAMS.into_iter().filter(|_| may_bid) {
        let (why, most) = if level == 7 {
            ("a grand slam", MOST)
        } else {
            ("a small slam", turn.lacks(SLAMS[0].1))
        };
        for suit in turn.free_suits().filter(|&suit| turn.fit(suit) <= 6).collect::<Vec<_>>() {
            if suit > 1 || may_be_notrump {
                turn.raise(
                    (level, suit),
                    (turn.needs(points + FOR_SHORT_SUITS), most.saturating_add(1).min(MOST)),
                    why,
                )
                .asks(Demand::Stop);
            }
        }
        if may_be_notrump {
            turn.notrump(level, (turn.needs(points), most), why).asks(Demand::Stop);
        }
    }
}

fn majors(turn: &mut Turn<'_>) {
    let (game, invitation) = (GAME + FOR_SHORT_SUITS, INVITATION + FOR_SHORT_SUITS);
    for suit in
        turn.free_suits().filter(|&suit| suit > 1 && turn.fit(suit) <= 6).collect::<Vec<_>>()
    {
        turn.raise(
            (4, suit),
            (turn.needs(game), turn.lacks(SLAMS[1].1 + FOR_SHORT_SUITS)),
            "a game in the fit",
        )
        .or_more();
        if turn.partner.length(suit) < 3 {
            continue;
        }
        let (level, is_ours) =
            (turn.level(suit), turn.last().is_some_and(|(seat, _)| seat % 2 == turn.seat % 2));
        if turn.may_invite() && (is_ours || level < 3) {
            turn.raise(
                (3, suit),
                (turn.needs(invitation - 1), turn.needs(game).saturating_sub(1)),
                "an invitation to game",
            )
            .asks(Demand::Invitation);
        }
        if !turn.holds(suit) && level <= 3 {
            let least = if level < 3 {
                PART_SCORE
            } else if is_ours {
                0
            } else {
                INVITATION - 2
            };
            let most =
                turn.lacks(if turn.may_invite() && level < 3 { invitation - 1 } else { game });
            turn.raise((level, suit), (turn.needs(least), most), "support");
        }
    }
}

fn new_suits(turn: &mut Turn<'_>, suits: [usize; 2], is_first: bool) {
    let is_new = |suit: &usize| {
        turn.theirs >> suit & 1 == 0
            && turn.own.length(*suit) < 3
            && turn.partner.length(*suit) < 3
            && *turn.partner.lengths[*suit].end() >= 4
    };
    let mut new: Vec<_> = suits.into_iter().filter(is_new).collect();
    let has_fit = MAJORS.iter().any(|&suit| turn.own.length(suit) + turn.partner.length(suit) >= 8);
    if has_fit
        || turn.calls_of(turn.seat).len() > 2
        || turn.own.is_balanced
        || turn.demand == Demand::Stop
    {
        return;
    }
    let (among, first_suit) = (
        new.iter().map(|suit| 1 << suit).sum(),
        (0..4).max_by_key(|&suit| turn.own.length(suit)).unwrap_or(0),
    );
    let is_opener = turn.reading.auction.bids().next().is_some_and(|(seat, _)| seat == turn.seat);
    if turn.calls_of(turn.seat) == [Call::Double] {
        for suit in new.into_iter().filter(|&suit| turn.level(suit) <= 3).collect::<Vec<_>>() {
            turn.bid(turn.level(suit), suit, "too strong to overcall")
                .points(19, MOST)
                .length(suit, 5..=13)
                .longest(suit, among);
        }
        return;
    }
    // Of two long suits the higher comes first, and of two of four cards the lower.
    for length in [5, 4] {
        for &suit in &new {
            let level = turn.level(suit);
            let is_cheap = level == 1 || level == 2 && !is_first && is_opener && suit < first_suit;
            let points = if is_cheap {
                PART_SCORE
            } else if level == 2 {
                INVITATION - 1
            } else {
                GAME
            };
            let needs_five =
                is_first && suit > 1 && level > 1 || is_first && turn.partner.least() < 12;
            if level > 3
                || length == 4 && needs_five
                || turn.partner.is_balanced && !is_first && level > 2 && length == 4
            {
                continue;
            }
            let (least, strong) = (turn.needs(points), turn.needs(GAME + 1));
            let may_jump = is_cheap && is_opener && strong > turn.own.least() + 2;
            if may_jump {
                turn.bid(level + 1, suit, "a jump in a new suit")
                    .points(strong, MOST)
                    .length(suit, length..=13)
                    .longest(suit, among)
                    .asks(Demand::Forcing);
            }
            let demand =
                if is_cheap && is_opener || is_first && level > 1 && *turn.own.points.end() <= 12 {
                    Demand::Nothing
                } else {
                    Demand::Forcing
                };
            turn.bid(level, suit, "a new suit")
                .points(least, if may_jump { strong - 1 } else { MOST })
                .length(suit, length..=13)
                .longest(suit, among)
                .asks(demand);
        }
        new.reverse();
    }
}

/// The responder's double of an overcall, for a major that it cannot bid.
fn negative_double(turn: &mut Turn<'_>, last: Bid) {
    let has_opened = turn
        .reading
        .auction
        .bids()
        .next()
        .is_some_and(|(seat, bid)| seat == turn.seat ^ 2 && bid.0 < 4);
    let unbid: Vec<_> =
        turn.free_suits().filter(|&suit| suit > 1 && turn.partner.length(suit) < 4).collect();
    if has_opened && !unbid.is_empty() && last.strain() != Strain::NOTRUMP {
        let rule = turn
            .call(Call::Double, "negative")
            .points(5 + 2 * last.level(), MOST)
            .asks(Demand::Forcing);
        unbid.into_iter().for_each(|suit| _ = rule.length(suit, 4..=13));
    }
}

/// A major that is longer than has been shown, when there is strength for a game and its strain is not yet known.
fn long_majors(turn: &mut Turn<'_>) {
    for suit in turn.free_suits().filter(|&suit| suit > 1).collect::<Vec<_>>() {
        let (shown, least) = (turn.own.length(suit), turn.needs(GAME + 1));
        if shown >= 4 {
            let most = turn.lacks(SLAMS[1].1 + 1);
            turn.bid(4, suit, "a game in a long suit").points(least, most).length(suit, 7..=13);
            if turn.level(suit) <= 3
                && shown < 6
                && *turn.partner.lengths[suit].end() >= 7 - shown
                && (turn.partner.is_balanced || turn.own.least() + turn.partner.least() >= GAME)
            {
                turn.bid(3, suit, "a choice of games")
                    .points(least, MOST)
                    .length(suit, shown + 1..=13)
                    .asks(Demand::Forcing);
            }
            turn.bid(4, suit, "a game in a long suit")
                .points(least + 1, most)
                .length(suit, 6..=13)
                .good(suit, 5);
        }
    }
}

/// With a balanced hand, or else with any. Below game, only a responder may be unbalanced.
fn notrumps(turn: &mut Turn<'_>, is_balanced: bool) {
    let (start, is_responder) = (turn.rules.len(), turn.own.least() < 12);
    let game = GAME + u8::from(turn.demand == Demand::Stop) * 2;
    turn.notrump(3, (turn.needs(game), turn.lacks(SLAMS[1].1)), "a game in notrump").or_more();
    if turn.may_invite() && (is_balanced || is_responder) {
        turn.notrump(
            2,
            (turn.needs(INVITATION), turn.needs(GAME).saturating_sub(1)),
            "an invitation to game",
        )
        .asks(Demand::Invitation);
    }
    if turn.level(NOTRUMP) == 1 && (is_balanced || is_responder) {
        turn.notrump(1, (turn.needs(PART_SCORE), turn.lacks(INVITATION)), "no suit to show");
    }
    turn.rules[start..].iter_mut().filter(|_| is_balanced).for_each(|rule| _ = rule.balanced());
}

fn minors_and_rebids(turn: &mut Turn<'_>) {
    let is_ours = turn.last().is_some_and(|(seat, _)| seat % 2 == turn.seat % 2);
    for suit in turn.free_suits() {
        let (level, shown) = (turn.level(suit), turn.own.length(suit));
        let has_fit = suit < 2 && turn.partner.length(suit) >= 3;
        let length = if has_fit {
            turn.fit(suit).min(if shown >= 3 {
                13
            } else {
                4 + u8::from(suit == 0 && turn.partner.length(0) < 4)
            })
        } else {
            shown.max(5) + 1
        };
        let why = if has_fit { "support" } else { "a long suit" };
        if has_fit && !turn.partner.is_balanced {
            turn.raise(
                (5, suit),
                (turn.needs(MINOR_GAME + 1), turn.lacks(SLAMS[1].1 + 1)),
                "a game in the fit",
            )
            .or_more();
        }
        if !has_fit && (turn.demand == Demand::Stop || turn.partner.is_balanced && shown < 3) {
            continue;
        }
        if turn.may_invite() && level <= 3 && (level < 3 || is_ours) && (has_fit || shown >= 3) {
            let points = (turn.needs(INVITATION), turn.needs(GAME).saturating_sub(1));
            turn.bid(3, suit, "an invitation to game")
                .points(points.0, points.1)
                .length(suit, length..=13)
                .asks(Demand::Invitation);
        }
        if !turn.holds(suit) && level <= 3 && (has_fit || shown >= 3) {
            let least = turn.needs(if level < 3 { PART_SCORE } else { INVITATION - 2 });
            let most = turn.lacks(if level < 3 && turn.may_invite() { INVITATION } else { GAME });
            turn.bid(level, suit, why).points(least, most).length(suit, length..=13);
        }
    }
}

/// Goes back to a suit of the partner's in which the side has more cards than in the last.
fn prefer(turn: &mut Turn<'_>, last: Bid, is_forced: bool) {
    let now = last.strain().0;
    for suit in turn
        .free_suits()
        .filter(|&suit| {
            now != NOTRUMP
                && suit != now
                && turn.partner.length(suit) >= 5.max(turn.partner.length(now))
        })
        .collect::<Vec<_>>()
    {
        if turn.is_uncontested() && turn.level(suit) <= 3 {
            let most = if is_forced { MOST } else { turn.lacks(GAME) };
            turn.bid(turn.level(suit), suit, "a preference")
                .points(0, most)
                .length(suit, 2..=13)
                .length(now, 0..=3);
        }
    }
}

/// The cheapest honest call, for a hand that must bid and has nothing to show.
fn wait(turn: &mut Turn<'_>) {
    let level = turn.level(NOTRUMP);
    for suit in turn
        .free_suits()
        .filter(|&suit| turn.own.length(suit) >= 3 && turn.level(suit) <= 3)
        .collect::<Vec<_>>()
    {
        let length = if turn.level(suit) < 3 { 5 } else { 6 };
        turn.bid(turn.level(suit), suit, "a rebid, with nothing else to show")
            .length(suit, length..=13);
    }
    if level <= 3 {
        turn.notrump(level, (0, MOST), "nothing else to show");
    }
    let mut suits: Vec<_> = turn.free_suits().collect();
    suits.sort_by_key(|&suit| std::cmp::Reverse(turn.own.length(suit) + turn.partner.length(suit)));
    if let Some(&suit) = suits.first().filter(|&&suit| turn.level(suit) <= 5) {
        turn.bid(turn.level(suit), suit, "the best fit that is known");
    }
}
