//! The table: the dealer at the top, and the players' hands in rows.

use kempelen_core::scene::{Face, Gauge, Ink, Pick, Scene, Spot, Tile, View};
use kempelen_core::{Draw, Notation, Player};

use super::adviser::true_count;
use super::house::{House, Play};
use super::rules::{Action, Hand, Stage, State, is_natural, total};
use crate::deck::Card;
use crate::felt::{FAINT, Felt, net};

const WIDTH: f64 = 46.0;

fn points(cards: &[Card], may_be_natural: bool) -> String {
    match total(cards) {
        _ if cards.is_empty() => String::new(),
        _ if may_be_natural && is_natural(cards) => "blackjack".into(),
        total if total.hard > 21 => format!("{} bust", total.hard),
        total if total.is_soft() && total.points() < 21 => format!("soft {}", total.points()),
        total => total.points().to_string(),
    }
}

/// Lays cards in the middle of a space of some width.
fn lay(felt: &mut Felt, (x, y): (f64, f64), (width, rows): (f64, f64), cards: Vec<Option<Card>>) {
    let (whole, gaps) = ((rows * 4.0 / 3.0).round(), cards.len().saturating_sub(1) as f64);
    let pitch = ((width - whole) / gaps).floor().clamp(2.0, whole);
    felt.fan(
        (x + ((width - whole - pitch * gaps) / 2.0).floor().max(0.0), y),
        (pitch, rows),
        cards.into_iter().map(|card| card.map(Card::face)),
    );
}

impl House {
    fn draw_hand(
        &self,
        felt: &mut Felt,
        (state, at): (&State, usize),
        (x, y): (f64, f64),
        (width, rows): (f64, f64),
    ) {
        let Hand { seat, cards, stake, play, won } = &state.hands[at];
        lay(felt, (x, y), (width - 1.0, rows), cards.iter().copied().map(Some).collect());
        let is_next =
            self.stage(state) == Stage::Play(at) || self.stage(state) == Stage::Insure(*seat);
        let name = if self.players > 1 { format!("{}: ", seat + 1) } else { String::new() };
        let points = if *play == Some(Play::Surrender) {
            "given up".into()
        } else {
            points(cards, state.hands_of(*seat) == 1)
        };
        felt.centre(
            (x, y + rows),
            width - 1.0,
            format!("{}{name}{points}", if is_next { "▸" } else { "" }),
            if is_next { Ink::GOLD } else { Ink::CHALK },
        );
        let left = x + (width / 2.0).floor() - 5.0;
        felt.chip((left, y + rows + 1.0), stake);
        let is_first = state.hands.iter().position(|hand| hand.seat == *seat) == Some(at);
        let (text, ink) = won.map_or((String::new(), FAINT), net);
        let insured =
            if is_first && state.insured.get(*seat) == Some(&true) { " ins." } else { "" };
        felt.write(
            (left + 2.0 + stake.to_string().len().max(2) as f64, y + rows + 1.0),
            text + insured,
            ink,
        );
    }
}

impl Draw<State, Action> for House {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (mut felt, count) = (Felt::default(), state.hands.len().max(self.players));
        let (columns, rows) =
            if count <= 2 { (count, 5.0) } else { (count.div_ceil(2).clamp(3, 4), 3.0) };
        let is_hidden = |at: usize| at == 1 && view.seat.is_some() && state.hole().is_some();
        let shown: Vec<_> = state
            .dealer
            .iter()
            .enumerate()
            .map(|(at, &card)| (!is_hidden(at)).then_some(card))
            .collect();
        felt.centre(
            (0.0, 0.0),
            WIDTH,
            format!("Dealer {}", points(&Vec::from_iter(shown.iter().flatten().copied()), true))
                .trim_end(),
            Ink::CHALK,
        );
        lay(&mut felt, (0.0, 1.0), (WIDTH, rows), shown);
        let pays = if self.pays == 1.5 {
            "3 to 2"
        } else if self.pays > 1.0 {
            "6 to 5"
        } else {
            "evens"
        };
        felt.centre(
            (0.0, rows + 1.5),
            WIDTH,
            format!(
                "Blackjack pays {pays} · {} soft 17",
                if self.hits_soft_17 { "hits" } else { "stands on" }
            ),
            FAINT,
        );
        let width = (WIDTH / columns as f64).floor();
        for at in 0..state.hands.len() {
            let corner =
                (width * (at % columns) as f64, rows + 3.0 + (rows + 2.0) * (at / columns) as f64);
            self.draw_hand(&mut felt, (state, at), corner, (width, rows));
        }
        let foot = (rows + 3.0 + (rows + 2.0) * count.div_ceil(columns) as f64).max(16.0);
        let (unseen, is_staking) =
            (self.unseen(state), matches!(self.stage(state), Stage::Stake(_)));
        let note = if is_staking && self.decks > 0 && state.out[0] == [0; 52] {
            "A fresh shoe. Your stake:"
        } else if is_staking {
            "Your stake:"
        } else {
            ""
        };
        felt.centre((0.0, foot), WIDTH, note, Ink::GOLD);
        let stakes: Vec<_> = self.stakes.clone().step_by(*self.stakes.start() as usize).collect();
        let pitch = 1.0 + self.stakes.end().to_string().len().max(3) as f64;
        let across = stakes.len().min((WIDTH / pitch) as usize);
        for (at, stake) in stakes.iter().enumerate() {
            let corner = (
                ((WIDTH - pitch * across as f64) / 2.0).floor() + pitch * (at % across) as f64,
                foot + 1.0 + 2.0 * (at / across) as f64,
            );
            let ink =
                [Ink([196, 72, 16]), Ink([20, 100, 190]), Ink([120, 60, 160]), Ink([40, 40, 44])]
                    [at * 4 / stakes.len()];
            let tile = Tile::new(
                corner,
                pitch,
                Face::Chip(if is_staking { ink } else { ink.towards(Ink::BAIZE, 0.7) }),
                stake,
            );
            felt.tiles.push(tile.tall(pitch.min(4.0) / 2.0).picked(at, format!("stake {stake}")));
        }
        let won = |(seat, name): (usize, String)| {
            Gauge::figure(name, state.winnings[seat] as f64 / 10.0).of(Player(seat as u8))
        };
        let mut gauges: Vec<_> = self.seat_names().into_iter().enumerate().map(won).collect();
        gauges.push(Gauge::figure("rounds left", self.rounds - state.round));
        if self.decks > 0 {
            gauges.extend([
                Gauge::figure("cards unseen", unseen.size()),
                Gauge::figure("true count", (10.0 * true_count(&unseen)).round() / 10.0 + 0.0),
            ]);
        }
        Scene::new(vec![felt.spread((WIDTH, foot + 3.0))], gauges)
    }

    fn picks(&self, _: &State, action: Action) -> Vec<Pick> {
        vec![match action {
            Action::Stake(stake) => Pick::Spot(Spot(stake / self.stakes.start() - 1)),
            Action::Deal(_) => Pick::Button("deal"),
            Action::Insure(is_taken) => Pick::Button(if is_taken { "insure" } else { "decline" }),
            Action::Play(play) => Pick::Button(play.name()),
        }]
    }
}
