//! The last coins, and in the end the habits that the machines found.

use kempelen_core::scene::{Face, Gauge, Ink, Pick, Scene, Tile, View};
use kempelen_core::{Draw, Player};

use super::player::{MACHINES, Seated};
use super::rules::{HIDER, Pennies, SEATS, State, side};
use crate::shared::{WIDTH, inks, percent, sheet, stats, write};

/// So many rounds are shown, after the seats' names.
const SHOWN: usize = 19;

fn coin(corner: (f64, f64), width: f64, heads: Option<bool>) -> Tile {
    let (ink, letter) = heads
        .map_or((inks::HOLLOW, "?"), |it| if it { (Ink::GOLD, "H") } else { (inks::STEEL, "T") });
    Tile::new(corner, width, Face::Disc(ink), letter)
}

/// The last round, large.
fn hands(state: &State, viewer: Option<Player>, tiles: &mut Vec<Tile>) {
    let last = state.played().checked_sub(1).map(|round| state.round(round));
    for (seat, x) in [(0, 9.0), (1, 29.0)] {
        tiles.push(Tile::new((x, 0.0), 8.0, Face::Bare, SEATS[seat]));
        // The Guesser must see how the last round went, although the next coin is down already.
        let own = state.covered(viewer).flatten().map(|coin| (seat == 0).then_some(coin));
        tiles.push(coin((x, 1.0), 8.0, own.unwrap_or(last.map(|coins| coins[seat]))).tall(4.0));
    }
    let news = match last {
        _ if state.covered(viewer).flatten().is_some() => "The Guesser is choosing.",
        None => "The Guesser wins if the coins match.",
        Some([hidden, guessed]) if hidden == guessed => "They match: a penny to the Guesser.",
        Some(_) => "They differ: a penny to the Hider.",
    };
    tiles.push(Tile::new((0.0, 5.0), WIDTH as f64, Face::Bare, news).inked(Ink::GOLD));
}

/// The last rounds from `row` down, with the loser's coin dim.
fn strip(state: &State, row: f64, tiles: &mut Vec<Tile>) {
    let rounds = state.played().saturating_sub(SHOWN)..state.played();
    for seat in [0, 1] {
        let y = row + seat as f64;
        tiles.push(Tile::line((0.0, y), SEATS[seat]));
        tiles.extend(rounds.clone().enumerate().map(|(column, round)| {
            let coins = state.round(round);
            let bright = coin((8.0 + 2.0 * column as f64, y), 2.0, Some(coins[seat]));
            let dim = Tile::new(bright.corner, 2.0, Face::Bare, &bright.text).inked(Ink::SMOKE);
            if (coins[0] == coins[1]) == (seat == 1) {
                bright
            } else {
                dim.signed(bright.text.to_lowercase())
            }
        }));
    }
}

fn habits(state: &State, seat: Player, tiles: &mut Vec<Tile>) {
    let (mut row, wins) = (3.0, state.wins(seat));
    let name = SEATS[seat.index()];
    write(tiles, &mut row, &format!("What each machine finds in the {name}:"), Ink::GOLD);
    for machine in &MACHINES {
        let habit = Seated::new(machine).after(state, seat.other()).habit();
        write(tiles, &mut row, &format!("{}: {habit}", machine.title), Ink::CHALK);
    }
    let chance = percent(stats::binomial(wins.min(state.played() - wins), state.played()));
    let way = if 2 * wins > state.played() { "more" } else { "fewer" };
    let luck = format!("A fair coin wins {wins} or {way} in {chance} of games.");
    write(tiles, &mut row, &luck, Ink::GOLD);
}

impl Draw<State, bool> for Pennies {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let mut tiles = Vec::new();
        if state.played() < self.rounds {
            hands(state, view.seat, &mut tiles);
            strip(state, 7.0, &mut tiles);
        } else {
            strip(state, 0.0, &mut tiles);
            habits(state, view.seat.unwrap_or(HIDER), &mut tiles);
        }
        let wins = [HIDER, HIDER.other()]
            .map(|it| Gauge::figure(SEATS[it.index()], state.wins(it) as f64).of(it));
        let left = Gauge::figure("rounds left", (self.rounds - state.played()) as f64);
        Scene::new(vec![sheet(Ink::SLATE, tiles)], wins.into_iter().chain([left]).collect())
    }

    fn picks(&self, _: &State, coin: bool) -> Vec<Pick> {
        vec![Pick::Button(side(coin))]
    }
}
