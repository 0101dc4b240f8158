//! The board, over a row for each player.

use kempelen_core::Draw;
use kempelen_core::scene::{Face, Ink, Pick, Scene, Spot, Tile, View};

use super::board::{CELLS, GOAL, ROLLS, SIDE, YARD, turned};
use super::notation::{SEATS, name};
use super::rules::{Action, State, Wander};
use super::solitaire::turns;
use crate::shared::{board, inks};

const INKS: [Ink; 4] = [Ink([24, 24, 26]), Ink::CHALK, inks::BLUE, inks::ORANGE];
const WOOD: Ink = Ink([222, 178, 110]);
/// The size of a cell, and where the first begins.
const CELL: (f64, f64) = (4.0, 2.0);
const LEFT: f64 = 2.0;
/// Where the players' rows begin.
const PANEL: f64 = 24.0;

fn corner(cell: u8) -> (f64, f64) {
    (LEFT + CELL.0 * f64::from(cell % SIDE), CELL.1 * f64::from(cell / SIDE))
}

impl Wander {
    fn cells(&self, tiles: &mut Vec<Tile>, state: &State) {
        for cell in 0..CELLS {
            let home = (0..self.players).find(|&seat| turned(0, self.bearing(seat)) == cell);
            let (ink, text) = match home {
                _ if cell == GOAL => (inks::GREEN, "★"),
                Some(seat) => (WOOD.towards(INKS[seat], 0.55), arrow(self.bearing(seat))),
                None => (WOOD.towards(inks::WOOD, 0.16 * f64::from(cell % 2)), ""),
            };
            let owner =
                (0..self.players).find(|&seat| self.places(state, seat).any(|place| place == cell));
            let label = name(cell)
                + &owner.map_or(if cell == GOAL { ", goal".into() } else { String::new() }, |it| {
                    format!(", {}", SEATS[it])
                });
            let tile = Tile::new(corner(cell), CELL.0, Face::Plate(ink), text)
                .tall(CELL.1)
                .picked(cell.into(), label);
            tiles.push(if text.is_empty() { tile.signed("·") } else { tile });
        }
        for at in 0..SIDE {
            let (column, row) =
                ((corner(at).0, CELL.1 * f64::from(SIDE)), (0.0, corner(at * SIDE).1));
            tiles.push(Tile::new(column, CELL.0, Face::Bare, &name(at)[..1]));
            tiles.push(Tile::new(row, LEFT, Face::Bare, SIDE - at).tall(CELL.1));
        }
        for seat in 0..self.players {
            tiles.extend(self.places(state, seat).map(|cell| {
                let (x, y) = corner(cell);
                let man = Tile::new((x + 0.5, y + 0.25), CELL.0 - 1.0, Face::Disc(INKS[seat]), "")
                    .tall(CELL.1 - 0.5);
                man.signed(&SEATS[seat][..3]).moving(cell.into())
            }));
        }
    }

    /// A player's name and dice, over its men in the yard and at the goal.
    fn row(&self, tiles: &mut Vec<Tile>, state: &State, seat: usize) {
        let (y, men, is_mover) =
            (2.75 * seat as f64, state.men[seat], seat == state.mover && state.roll.is_some());
        tiles.push(Tile::line((PANEL, y), SEATS[seat]).inked(if is_mover {
            Ink::GOLD
        } else {
            Ink::CHALK
        }));
        for (x, die) in [7.0, 9.0]
            .into_iter()
            .zip(state.dice[seat].into_iter().flat_map(|it| ROLLS[usize::from(it)].0))
        {
            let face = Face::Plate(if is_mover { Ink::GOLD } else { inks::STEEL });
            tiles.push(Tile::new((PANEL + x, y), 2.0, face, ["−", "0", "+"][(die + 1) as usize]));
        }
        tiles.push(
            Tile::new((PANEL + 12.0, y), 9.0, Face::Flush, format!("{:.0} turns", turns(men)))
                .inked(inks::STEEL),
        );
        for index in 0..self.men {
            let (ink, text, sign) = match index {
                _ if index < men.yard => (INKS[seat], "", "o"),
                _ if index < men.left() => continue,
                _ => (inks::GREEN, "★", "★"),
            };
            tiles.push(
                Tile::new((PANEL + 2.0 * f64::from(index), y + 1.0), 2.0, Face::Disc(ink), text)
                    .signed(sign),
            );
        }
    }
}

/// The way that a double + goes.
fn arrow(bearing: (i8, i8)) -> &'static str {
    [["↖", "↙"], ["↗", "↘"]][usize::from(bearing.0 > 0)][usize::from(bearing.1 > 0)]
}

impl Draw<State, Action> for Wander {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let mut tiles = Vec::new();
        self.cells(&mut tiles, state);
        (0..self.players).for_each(|seat| self.row(&mut tiles, state, seat));
        Scene::new(vec![board(inks::WOOD, tiles)], Vec::new())
    }

    fn picks(&self, state: &State, action: Action) -> Vec<Pick> {
        let spot = |cell| Pick::Spot(Spot(turned(cell, self.bearing(state.mover)).into()));
        match action {
            Action::Move(from, to) if from != YARD => vec![spot(from), spot(to)],
            _ => vec![Pick::Button("bring a man in")],
        }
    }
}
