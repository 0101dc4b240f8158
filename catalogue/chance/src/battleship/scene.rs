//! The two seas, with the adviser's chart on the enemy's.

use kempelen_core::scene::{Face, Gauge, Ink, Pick, Scene, Spot, Tile, View};
use kempelen_core::{Draw, Game, Player, Rng, Turn};

use super::chart::Chart;
use super::notation::SEATS;
use super::rules::{Action, Battleship, State};
use super::sea::{CELLS, SHIPS, SIDE, cells, ends, name, union};
use crate::shared::{board, inks, write};

/// A cell of the sea in which a seat's fleet lies.
fn spot(seat: usize, cell: usize) -> usize {
    seat * CELLS + cell
}

impl Battleship {
    /// The sea of `seat`, with its left edge at `left`.
    fn sea(
        &self,
        state: &State,
        (seat, viewer): (usize, Option<Player>),
        left: f64,
        tiles: &mut Vec<Tile>,
    ) {
        let corner =
            |cell: usize| (left + 2.0 * (1 + cell % SIDE) as f64, 2.0 + (cell / SIDE) as f64);
        let (known, is_open) = (state.knowledge(1 - seat), state.shows(seat, viewer));
        let is_charted = self.is_charted && !is_open && state.placing().is_none();
        let chart = is_charted.then(|| Chart::new(&known, &mut Rng::new(0)).chances);
        let unshot = |chances: [f64; CELLS]| {
            (0..CELLS).filter(|it| known.shots >> it & 1 == 0).map(move |it| chances[it])
        };
        let top = chart.into_iter().flat_map(unshot).fold(f64::MIN_POSITIVE, f64::max);
        tiles.push(
            Tile::line((left + 2.0, 0.0), format!("{}'s fleet", SEATS[seat])).inked(Ink::GOLD),
        );
        for at in 0..SIDE {
            let (column, row) = ((corner(at).0, 1.0), (left, corner(at * SIDE).1));
            let labels = [(column, name(at)[..1].to_owned()), (row, (at + 1).to_string())];
            tiles.extend(labels.map(|(corner, label)| {
                Tile::new(corner, 2.0, Face::Bare, label).inked(Ink::SMOKE)
            }));
        }
        let ships = if is_open { state.fleets[seat] } else { known.sunk };
        for cell in 0..CELLS {
            let (chance, is_shot) =
                (chart.map(|chances| chances[cell]), known.shots >> cell & 1 == 1);
            let water = |ink: Ink, text: &str| Tile::new(corner(cell), 2.0, Face::Plate(ink), text);
            let (tile, fact) = match chance {
                _ if known.hits() >> cell & 1 == 1 => (water(inks::SEA, ""), ", hit".into()),
                _ if is_shot => {
                    (water(inks::DEEP.towards(inks::SEA, 0.35), "•").signed("o"), ", miss".into())
                }
                _ if union(&ships) >> cell & 1 == 1 => (water(inks::SEA, ""), ", ship".into()),
                Some(0.0) => (water(inks::DEEP.towards(inks::SEA, 0.35), ""), ", empty".into()),
                Some(chance) => {
                    let percent = format!("{:.0}", 100.0 * chance);
                    let tile = water(inks::heat(inks::SEA, chance / top), &percent);
                    (tile.signed(inks::shade(chance / top)), format!(", {percent}%"))
                }
                None => (water(inks::SEA, "").signed("·"), String::new()),
            };
            tiles.push(
                tile.picked(spot(seat, cell), format!("{} {}{fact}", SEATS[seat], name(cell))),
            );
        }
        for (ship, wreck) in ships.into_iter().zip(known.sunk).filter(|(ship, _)| *ship != 0) {
            let [first, last] = ends(ship).map(corner);
            let hull = Face::Disc(if wreck == 0 { inks::STEEL } else { Ink([110, 60, 56]) });
            tiles.push(
                Tile::new(first, last.0 - first.0 + 2.0, hull, "").tall(last.1 - first.1 + 1.0),
            );
        }
        for cell in cells(union(&ships) | known.wounds) {
            let bare = |text: &str| Tile::new(corner(cell), 2.0, Face::Bare, text);
            tiles.push(match known.shots >> cell & 1 == 1 {
                false => bare("").signed("#").inked(Ink::SOOT),
                true if known.wounds >> cell & 1 == 1 => {
                    Tile::new(corner(cell), 2.0, Face::Disc(inks::RED), "×").signed("X")
                }
                true => bare("×").signed("x"),
            });
        }
    }
}

impl Draw<State, Action> for Battleship {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (near, mut tiles) = (view.seat.unwrap_or_default().index(), Vec::new());
        self.sea(state, (1 - near, view.seat), 0.0, &mut tiles);
        self.sea(state, (near, view.seat), 23.0, &mut tiles);
        let afloat = SHIPS.iter().zip(state.knowledge(near).sunk).filter(|(_, wreck)| *wreck == 0);
        let afloat: Vec<_> = afloat.map(|((_, length), _)| length.to_string()).collect();
        let news = match state.placing() {
            Some((seat, ship)) if seat == near => {
                format!("Click both ends of your {}: {} cells.", SHIPS[ship].0, SHIPS[ship].1)
            }
            Some((seat, _)) => format!("{} is placing ships.", SEATS[seat]),
            None if self.turn(state) == Turn::Over => "The battle is over.".into(),
            None => format!("Still to sink: ships of {}.", afloat.join(", ")),
        };
        write(&mut tiles, &mut 12.4, &news, Ink::CHALK);
        let gauge = |seat: usize| {
            let afloat = state.knowledge(1 - seat).sunk.iter().filter(|wreck| **wreck == 0).count();
            Gauge::meter(SEATS[seat], afloat as f64, SHIPS.len() as f64)
        };
        let shots = Gauge::figure("shots", state.shots[near].count_ones());
        Scene::new(vec![board(inks::DEEP, tiles)], vec![gauge(0), gauge(1), shots])
    }

    fn picks(&self, state: &State, action: Action) -> Vec<Pick> {
        let mover = self.turn(state).player().unwrap_or_default().index();
        let owner = state.placing().map_or(1 - mover, |(seat, _)| seat);
        let spot = |cell: usize| Spot(spot(owner, cell) as u32);
        vec![match action {
            Action::Place(berth) => Pick::Group(ends(berth).map(spot).into()),
            Action::Scatter => Pick::Button("scatter my ships"),
            Action::Fire(cell) => Pick::Spot(spot(cell)),
        }]
    }
}
