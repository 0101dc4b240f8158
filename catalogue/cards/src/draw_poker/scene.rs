//! The table: a row for each player, with the viewer's last. A finished hand stays until the antes are in.

use kempelen_core::scene::{Face, Gauge, Ink, Pick, Scene, Spot, Tile, View};
use kempelen_core::{Draw, Game, Player, Turn};

use super::deal::{Action, Deal, Phase};
use super::memory::End;
use super::notation::name;
use super::rules::{Poker, State};
use crate::deck::{self, Card};
use crate::felt::{FAINT, Felt, net};
use crate::poker::strength;

/// One player's row.
struct Row {
    cards: Vec<Option<Card>>,
    /// Two lines beside the cards.
    notes: [(String, Ink); 2],
}

fn drew(count: Option<u8>) -> String {
    count.map_or(String::new(), |count| {
        if count == 0 { "stood pat".into() } else { format!("drew {count}") }
    })
}

impl Poker {
    fn row(&self, state: &State, at: usize, viewer: Option<Player>) -> Row {
        let (deal, seat) = (&state.deal, &state.deal.seats[at]);
        if let Some(part) = state
            .past
            .outcomes()
            .next()
            .map(|outcome| outcome[at])
            .filter(|_| [Phase::Ante, Phase::Over].contains(&deal.phase))
        {
            let (cards, note) = match part.end {
                End::Showed(cards) => {
                    (deck::sorted(cards).into_iter().map(Some).collect(), strength(cards).name())
                }
                End::Unseen => (vec![None; 5], "was not called".into()),
                End::Folded => (Vec::new(), "folded".into()),
                End::Absent => (Vec::new(), "is out".into()),
            };
            return Row {
                cards,
                notes: [
                    if part.end == End::Absent {
                        (String::new(), FAINT)
                    } else {
                        net(part.won as f64)
                    },
                    (note, Ink::CHALK),
                ],
            };
        }
        let is_open = viewer.is_none_or(|viewer| viewer.index() == at);
        let cards = deck::sorted(if seat.is_in { seat.cards } else { 0 })
            .into_iter()
            .map(|card| is_open.then_some(card))
            .collect();
        let (mut replay, mut said) = (Deal::new(&deal.stacks(), deal.button, self.ante), "");
        for &(by, action) in &state.log {
            if by == at && !matches!(action, Action::Deal(_) | Action::Ante) {
                said = if matches!(action, Action::Draw(_)) { "" } else { name(&replay, action) };
            }
            replay.apply(action);
        }
        let said = if !seat.is_dealt {
            "is out".into()
        } else if seat.is_in && seat.stack == 0 {
            "is all in".into()
        } else if said.is_empty() {
            String::new()
        } else {
            format!("{said}s")
        };
        let doings: Vec<_> =
            [drew(seat.drew), said].into_iter().filter(|it| !it.is_empty()).collect();
        let held = if is_open && seat.is_in && seat.cards.count_ones() == 5 {
            strength(seat.cards).name()
        } else {
            String::new()
        };
        Row { cards, notes: [(doings.join(", "), Ink::CHALK), (held, FAINT)] }
    }
}

impl Draw<State, Action> for Poker {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (deal, mut felt, mut y) = (&state.deal, Felt::default(), 0.0);
        let near = view.seat.unwrap_or_default().index();
        for at in (1..=self.players).map(|by| (near + by) % self.players) {
            let (Row { cards, notes: [first, second] }, seat) =
                (self.row(state, at, view.seat), &deal.seats[at]);
            let is_large = self.players == 2 || at == near && self.players < 6;
            let is_next = self.turn(state) == Turn::Player(Player(at as u8));
            felt.write(
                (0.0, y),
                format!("{}Player {}", if is_next { "▸" } else { " " }, at + 1),
                if is_next { Ink::GOLD } else { Ink::CHALK },
            );
            felt.write((1.0, y + 1.0), format!("has {}", seat.stack), FAINT);
            if at == deal.button {
                felt.tiles.push(Tile::new((7.0, y + 2.0), 3.0, Face::Disc(Ink::CHALK), "D"));
            }
            if seat.paid > 0 {
                felt.chip((1.0, y + 2.0), seat.paid);
            }
            let (size, [left, right]) = if is_large {
                ((7.0, 5.0), [(11.0, y + 5.0), (29.0, y + 5.0)])
            } else {
                ((3.0, 3.0), [(28.0, y + 0.5), (28.0, y + 1.5)])
            };
            let first_tile = felt.tiles.len();
            let count =
                felt.fan((11.0, y), size, cards.iter().map(|card| card.map(Card::face))).len();
            // A place stays a spot while its card is away, since the last turn may have touched it.
            felt.tiles
                .extend((count..5).map(|place| Tile::line((11.0 + size.0 * place as f64, y), " ")));
            for (place, tile) in felt.tiles[first_tile..].iter_mut().enumerate() {
                let label = cards.get(place).map_or("no card".into(), |card| {
                    card.map_or("a hidden card".into(), Card::label)
                });
                tile.spot = Some((Spot((5 * at + place) as u32), label));
            }
            felt.write(left, first.0, first.1);
            felt.write((right.0.min(46.0 - second.0.len() as f64), right.1), second.0, second.1);
            y += if is_large { 6.0 } else { 3.0 };
            if (at + 1) % self.players == near {
                let roomy = f64::from(self.players < 5 || self.players == 6);
                felt.centre((0.0, y + roomy / 2.0), 46.0, self.banner(state), Ink::GOLD);
                y += 1.0 + roomy;
            }
        }
        let won = state.past.dossiers()[near].winnings as f64;
        let gauges = vec![
            Gauge::figure("pot", deal.pot()),
            Gauge::figure("won", won).of(Player(near as u8)),
            Gauge::figure("hands left", self.hands - state.past.count()),
        ];
        Scene::new(vec![felt.spread((46.0, y))], gauges)
    }

    fn picks(&self, state: &State, action: Action) -> Vec<Pick> {
        let (deal, button) = (&state.deal, Pick::Button(name(&state.deal, action)));
        let Action::Draw(thrown @ 1..) = action else { return vec![button] };
        let places = deck::sorted(deal.seats[deal.mover].cards)
            .into_iter()
            .enumerate()
            .filter(|(_, card)| thrown & card.bit() != 0);
        vec![
            Pick::Group(places.map(|(place, _)| Spot((5 * deal.mover + place) as u32)).collect()),
            button,
        ]
    }
}

impl Poker {
    fn banner(&self, state: &State) -> String {
        let deal = &state.deal;
        match deal.phase {
            _ if self.turn(state) == Turn::Over => "The game is over".into(),
            Phase::Ante => format!("Ante {} for hand {}", self.ante, state.past.count() + 1),
            Phase::Drawing => format!("Pot {} · pick up to three to throw away", deal.pot()),
            Phase::Betting(_) if deal.cost_of_call() > 0 => {
                format!("Pot {} · {} to call", deal.pot(), deal.cost_of_call())
            }
            _ => format!("Pot {} · a bet is {}", deal.pot(), deal.bet()),
        }
    }
}
