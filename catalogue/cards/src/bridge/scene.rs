//! The table, turned so that the viewer sits at the bottom.

use kempelen_common::sheets::write;
use kempelen_core::scene::{Face, Gauge, Ink, Pick, Point, Scene, Spot, Tile, View};
use kempelen_core::{Draw, Game, Player, Turn};

use super::calls::{Bid, Call, Contract, SEATS, Strain};
use super::points::high_cards;
use super::rules::{Action, Bridge, State};
use super::system::Reading;
use crate::deck::{self, Card, holding};
use crate::felt::{FAINT, Felt, LOSS};

const SIZE: Point = (46.0, 21.0);
/// The spots of the bids come after those of the cards.
const FIRST_BID: usize = 52;
const RED: Ink = Ink([194, 38, 29]);
/// The rounds of the auction that there is room for.
const ROUNDS: usize = 5;

struct Table<'a> {
    game: &'a Bridge,
    state: &'a State,
    viewer: Option<Player>,
    /// The seat at the bottom.
    near: usize,
    felt: Felt,
}

impl Table<'_> {
    /// 0 at the bottom, then round by the left.
    fn side(&self, seat: usize) -> usize {
        (seat + 4 - self.near) % 4
    }

    /// Those that may be played stand out a little.
    fn cards(&mut self, corner: Point, size: (f64, f64), cards: &[Card]) {
        let is_theirs =
            self.viewer.is_some_and(|viewer| self.game.turn(self.state) != Turn::Player(viewer));
        let playable =
            if is_theirs || self.state.contract.is_none() { 0 } else { self.state.playable() };
        let tiles = self.felt.fan(corner, size, cards.iter().map(|card| Some(card.face())));
        for (tile, card) in tiles.iter_mut().zip(cards) {
            tile.spot = Some((Spot(card.index() as u32), card.label()));
            tile.corner.1 -= if playable & card.bit() == 0 { 0.0 } else { size.1 / 12.0 };
        }
    }

    fn name(&mut self, seat: usize, corner: Point, width: f64, is_next: bool) {
        let role = self
            .state
            .contract
            .map_or("", |it| ["declarer", "", "dummy", ""][(seat + 4 - it.declarer) % 4]);
        let text = format!("{}{} {role}", if is_next { "▸" } else { "" }, SEATS[seat]);
        let ink = if is_next {
            Ink::GOLD
        } else if self.state.board.vulnerable[seat % 2] {
            LOSS
        } else {
            FAINT
        };
        self.felt.centre(corner, width, text.trim_end(), ink);
    }

    /// Suits go by turns black and red, with any trumps first.
    fn hand(&mut self, seat: usize, hand: u64) {
        let mut suits = [3, 2, 0, 1];
        let trump = self
            .state
            .contract
            .and_then(|it| suits.iter().position(|&suit| suit == it.bid.strain().0));
        suits.rotate_left(trump.unwrap_or(0));
        let of_suit = |suit: usize| -> Vec<_> {
            (0..13)
                .rev()
                .filter(|rank| holding(hand, suit) >> rank & 1 == 1)
                .map(|rank| Card::new(rank, suit))
                .collect()
        };
        let (count, is_open) = (hand.count_ones(), self.game.shows(self.state, seat, self.viewer));
        let backs = || deck::each(hand).map(|_| None);
        match (self.side(seat), is_open) {
            (side @ (0 | 2), true) => self.cards(
                ((22.5 - 1.5 * f64::from(count)).floor(), if side == 0 { 17.0 } else { 1.0 }),
                (3.0, 3.0),
                &suits.map(of_suit).concat(),
            ),
            (0 | 2, false) => {
                _ = self.felt.fan((22.0 - f64::from(count), 1.0), (2.0, 3.0), backs())
            }
            (side, true) => {
                for (row, cards) in (0..).map(f64::from).zip(suits.map(of_suit)) {
                    let pitch = if cards.len() <= 5 { 3.0 } else { 2.0 };
                    let width = pitch * (cards.len() as f64 - 1.0) + 3.0;
                    self.cards(
                        (if side == 1 { 0.0 } else { (SIZE.0 - width).min(31.0) }, 6.0 + 2.0 * row),
                        (pitch, 2.0),
                        &cards,
                    );
                }
            }
            (side, false) => {
                _ = self.felt.fan(
                    (
                        if side == 1 { 0.0 } else { 31.0 } + (6.5 - f64::from(count) / 2.0).floor(),
                        8.0,
                    ),
                    (1.0, 2.0),
                    backs(),
                )
            }
        }
    }

    fn play(&mut self, contract: Option<Contract>) {
        let state = self.state;
        for (seat, hand) in
            if state.is_over() { state.board.hands } else { state.hands() }.into_iter().enumerate()
        {
            let (corner, width) =
                [((0.0, 20.0), 46.0), ((0.0, 5.0), 15.0), ((0.0, 0.0), 46.0), ((31.0, 5.0), 15.0)]
                    [self.side(seat)];
            self.name(seat, corner, width, !state.is_over() && seat == state.next);
            self.hand(seat, hand);
        }
        let ([ours, theirs], heading) =
            (state.tricks, contract.map_or("Passed out".into(), Contract::label));
        self.felt.write((0.0, 15.0), heading, Ink::GOLD);
        self.felt.write((32.0, 15.0), format!("NS {ours} · EW {theirs}"), Ink::CHALK);
        if state.is_over() {
            return;
        }
        // A finished trick stays until the next is led to, and then moves aside.
        let mut tricks = state.played.chunks(4).rev();
        for &(seat, card) in tricks.next().unwrap_or_default() {
            self.cards(
                [(21.0, 11.0), (17.0, 8.0), (21.0, 5.0), (25.0, 8.0)][self.side(seat)],
                (4.0, 3.0),
                &[card],
            );
        }
        if let Some(last) = tricks.next().filter(|_| !state.trick().is_empty()) {
            self.cards(
                (17.0, 15.0),
                (3.0, 2.0),
                &last.iter().map(|(_, card)| *card).collect::<Vec<_>>(),
            );
        }
    }

    fn auction(&mut self) {
        let (auction, reading) =
            (&self.state.auction, Reading::of(&self.state.auction, self.state.board.vulnerable));
        let first = (self.near + 1) % 4;
        let skipped = (auction.dealer + 4 - first) % 4;
        let hidden = ((skipped + auction.calls.len()) / 4 + 1).saturating_sub(ROUNDS);
        for column in 0..4 {
            let seat = (first + column) % 4;
            self.name(seat, (6.0 * column as f64, 0.0), 6.0, seat == auction.caller());
        }
        let calls = auction.calls.iter().map(|call| Some(*call)).chain([None]);
        for (place, call) in (skipped..).zip(calls).filter(|(place, _)| place / 4 >= hidden) {
            let corner = (6.0 * (place % 4) as f64, 1.0 + (place / 4 - hidden) as f64);
            self.felt.tiles.push(match call {
                Some(Call::Bid(bid)) => bid_tile(corner, 5.0, bid),
                Some(Call::Pass) => Tile::new(corner, 5.0, Face::Bare, "pass"),
                Some(call) => Tile::new(corner, 5.0, Face::Plate(RED), call),
                None => Tile::new(corner, 5.0, Face::Bare, "?").inked(Ink::GOLD),
            });
        }
        for bid in (0..Bid::COUNT).map(Bid) {
            let corner = (26.0 + 4.0 * bid.strain().0 as f64, f64::from(bid.level() - 1));
            let is_spent = auction.objection(Call::Bid(bid)).is_some();
            let tile = if is_spent {
                Tile::new(corner, 4.0, Face::Bare, "·").inked(FAINT)
            } else {
                bid_tile(corner, 4.0, bid)
            };
            self.felt
                .tiles
                .push(tile.picked(FIRST_BID + usize::from(bid.0), Call::Bid(bid).label()));
        }
        let mut row = 8.0;
        for (at, (seat, call)) in
            auction.each().enumerate().skip(auction.calls.len().saturating_sub(4))
        {
            let ink = if seat % 2 == self.near % 2 { Ink::CHALK } else { FAINT };
            let mut lines = Vec::new();
            write(
                &mut lines,
                &mut row.clone(),
                &format!(
                    "{} {}: {}",
                    SEATS[seat],
                    call.label(),
                    reading.explain(at).replacen(':', ",", 1)
                ),
                ink,
            );
            row += lines.len().min(2) as f64;
            self.felt.tiles.extend(lines.into_iter().take(2));
        }
        self.hand(self.near, self.state.board.hands[self.near]);
        self.name(self.near, (0.0, 20.0), 46.0, false);
    }
}

fn bid_tile(corner: Point, width: f64, bid: Bid) -> Tile {
    let ink = if [Strain(1), Strain(2)].contains(&bid.strain()) { RED } else { Ink::SOOT };
    Tile::new(corner, width, Face::Plate(Ink::CHALK), Call::Bid(bid).label()).inked(ink)
}

impl Draw<State, Action> for Bridge {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let is_bidding = state.is_dealt() && !state.auction.is_over();
        // The referee looks over the shoulder of whoever is to call.
        let near =
            view.seat.map_or(if is_bidding { state.auction.caller() } else { 2 }, Player::index);
        let mut table = Table { game: self, state, viewer: view.seat, near, felt: Felt::default() };
        if is_bidding {
            table.auction();
        } else if state.is_dealt() {
            table.play(state.contract);
        }
        let gauges = match state.contract {
            Some(contract) => vec![Gauge::meter(
                "tricks",
                state.declarers_tricks(),
                contract.needs().max(state.declarers_tricks()),
            )],
            None => vec![Gauge::figure("points", high_cards(state.board.hands[near]))],
        };
        let vulnerable = (0..2)
            .filter(|&side| state.board.vulnerable[side])
            .map(|side| ["NS", "EW"][side])
            .collect::<Vec<_>>();
        if !vulnerable.is_empty() {
            table.felt.write((0.0, 20.0), format!("{} vul.", vulnerable.join(" ")), LOSS);
        }
        Scene::new(vec![table.felt.spread(SIZE)], gauges)
    }

    fn picks(&self, _: &State, action: Action) -> Vec<Pick> {
        vec![match action {
            Action::Deal(_) => Pick::Button("deal"),
            Action::Call(Call::Pass) => Pick::Button("pass"),
            Action::Call(Call::Double) => Pick::Button("double"),
            Action::Call(Call::Redouble) => Pick::Button("redouble"),
            Action::Call(Call::Bid(bid)) => Pick::Spot(Spot(FIRST_BID as u32 + u32::from(bid.0))),
            Action::Play(card) => Pick::Spot(Spot(card.index() as u32)),
        }]
    }
}
