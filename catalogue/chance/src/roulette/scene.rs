//! The wheel as the oval that tables have, the layout with its chips, and the ball's run.

use kempelen_core::scene::{Face, Gauge, Ink, Point, Scene, Tile};

use super::model::{Coup, Roulette, State};
use super::wheel::{DOUBLE_ZERO, is_red, name};
use crate::shared::wagers::{Slip, outcome, spell};
use crate::shared::{WIDTH, inks, sheet, write};

/// The top of the layout.
const CLOTH: f64 = 7.0;
/// The pictures of a spin, in which the ball passes so many pockets.
const PICTURES: usize = 26;
const RUN: f64 = 55.0;
const BOX: Ink = Ink([30, 120, 60]);

fn ink(number: u8) -> Ink {
    is_red(number).map_or(inks::GREEN, |is_red| if is_red { inks::RED } else { Ink([24, 24, 26]) })
}

fn chips(stake: u64) -> String {
    if stake < 1000 { stake.to_string() } else { format!("{}k", stake / 1000) }
}

impl Roulette {
    /// Where the pocket at a place on the wheel is drawn.
    fn pocket(&self, place: usize) -> Point {
        let (right, left) = (4, self.wheel.pockets() - 34);
        // Along the sides, pockets lie between the top row and the bottom one.
        let down = |index: usize, count: usize| 5.0 * (index + 1) as f64 / (count + 1) as f64;
        match place {
            0..15 => (3.0 * place as f64, 0.0),
            15..19 => (42.0, down(place - 15, right)),
            19..34 => (3.0 * (33 - place) as f64, 5.0),
            _ => (0.0, 5.0 - down(place - 34, left)),
        }
    }

    /// The wheel, with the ball at a place, or else with the news.
    fn oval(&self, state: &State, ball: Option<usize>) -> Vec<Tile> {
        let mut tiles = vec![Tile::new((0.0, 0.0), 45.0, Face::Plate(inks::WOOD), "").tall(6.0)];
        let rests =
            state.recent.first().and_then(|number| self.wheel.0.iter().position(|it| it == number));
        for (place, &number) in self.wheel.0.iter().enumerate() {
            tiles.push(match ball.or(rests) == Some(place) {
                true => Tile::new(self.pocket(place), 3.0, Face::Disc(Ink([255; 3])), name(number))
                    .signed(format!("{}●", name(number))),
                false => Tile::new(self.pocket(place), 3.0, Face::Plate(ink(number)), name(number)),
            });
        }
        let Coup { spins, staked, returned } = state.coup;
        let news = match spins {
            _ if ball.is_some() => "No more bets.".into(),
            0 => "Place your bets.".into(),
            1 => outcome(staked, returned),
            _ if staked == 0 => format!("You watch {spins} spins."),
            _ => format!("{spins} spins: {}", outcome(staked, returned).to_lowercase()),
        };
        tiles.push(Tile::new((4.0, 3.6), 37.0, Face::Bare, news).inked(Ink::GOLD));
        for (age, &number) in state.recent.iter().enumerate().filter(|_| ball.is_none()) {
            let tile =
                |corner, width| Tile::new(corner, width, Face::Disc(ink(number)), name(number));
            tiles.push(if age == 0 {
                tile((7.0, 1.4), 4.0).tall(2.0)
            } else {
                tile((10.0 + 3.0 * age as f64, 1.9), 3.0)
            });
        }
        tiles
    }

    /// The corner, the size and the words of the box of the bet with this index, if it has one.
    fn place(&self, bet: usize) -> Option<(Point, Point, String)> {
        let (pockets, own) = (self.wheel.pockets(), self.bets[bet].name.clone());
        let row = |column: usize| CLOTH + 2.0 * (2 - column) as f64;
        Some(match bet.checked_sub(pockets) {
            None if bet == 0 && pockets == 37 => ((0.0, CLOTH), (4.0, 6.0), own),
            None if bet == 0 => ((0.0, CLOTH + 3.0), (4.0, 3.0), own),
            None if bet == usize::from(DOUBLE_ZERO) => ((0.0, CLOTH), (4.0, 3.0), own),
            None => ((4.0 + 3.0 * ((bet - 1) / 3) as f64, row((bet - 1) % 3)), (3.0, 2.0), own),
            Some(at @ 0..3) => ((40.0, row(at)), (5.0, 2.0), "2:1".into()),
            Some(at @ 3..6) => (
                (4.0 + 12.0 * (at - 3) as f64, CLOTH + 6.0),
                (12.0, 1.0),
                ["1st 12", "2nd 12", "3rd 12"][at - 3].into(),
            ),
            Some(at @ 6..12) => ((4.0 + 6.0 * (at - 6) as f64, CLOTH + 7.0), (6.0, 2.0), own),
            Some(_) => return None,
        })
    }

    fn layout(&self, state: &State, slip: &Slip, ball: Option<usize>) -> Scene {
        let mut tiles = self.oval(state, ball);
        for (index, bet) in self.bets.iter().enumerate() {
            let Some((corner, size, words)) = self.place(index) else { break };
            let face =
                Face::Plate(if bet.kind == "straight" || ["red", "black"].contains(&&*bet.name) {
                    ink(bet.numbers[0])
                } else {
                    BOX
                });
            tiles
                .push(Tile::new(corner, size.0, face, words).tall(size.1).picked(index, &bet.name));
        }
        for &(index, stake) in slip {
            let chip =
                |corner, width, text: String| Tile::new(corner, width, Face::Disc(Ink::GOLD), text);
            match self.place(index) {
                Some(((x, y), (width, height), _)) if height > 1.0 => tiles.push(
                    chip((x + (width - 3.0) / 2.0, y + height - 0.8), 3.0, chips(stake)).tall(0.8),
                ),
                Some(((x, y), (width, _), _)) => {
                    tiles.push(chip((x + width - 3.0, y), 3.0, chips(stake)))
                }
                None => {
                    let boxes = self.bets[index]
                        .numbers
                        .iter()
                        .filter_map(|&number| self.place(number.into()));
                    tiles.extend(boxes.map(|((x, y), (width, _), _)| {
                        chip((x + width - 1.0, y), 1.0, String::new()).tall(0.5).signed("•")
                    }));
                }
            }
        }
        tiles.extend(state.purse.tiles((4.0, CLOTH + 9.4)));
        let on_lines: Slip =
            slip.iter().copied().filter(|(index, _)| self.place(*index).is_none()).collect();
        let words = spell(&on_lines, |index| self.bets[index].name.clone()).replace('+', "  ");
        let words =
            if words.len() > WIDTH { format!("{} bets on lines", on_lines.len()) } else { words };
        tiles.push(Tile::new((0.0, CLOTH + 10.6), 45.0, Face::Bare, ""));
        write(&mut tiles, &mut (CLOTH + 10.6), &words, Ink::GOLD);
        Scene::new(vec![sheet(inks::FELT, tiles)], Vec::new())
    }

    pub fn picture(&self, state: &State) -> Scene {
        let (mut scene, whole) =
            (self.layout(state, &state.purse.table, None), |value: f64| value.round() + 0.0);
        scene.gauges = state.purse.gauges();
        scene.gauges.extend([
            Gauge::figure("spins", state.spins() as f64),
            Gauge::figure("won", state.purse.bankroll as f64 - self.bankroll as f64),
            Gauge::figure("expected", whole(-10.0 * state.toll) / 10.0),
            Gauge::figure("% worn", whole(100.0 * self.belief(&state.counts).worn)),
        ]);
        scene
    }

    /// The ball going round and slowing down, if the last step was one spin.
    pub fn spin(&self, state: &State) -> Vec<Scene> {
        let rests =
            state.recent.first().and_then(|number| self.wheel.0.iter().position(|it| it == number));
        let Some(rests) = rests.filter(|_| state.coup.spins == 1) else { return Vec::new() };
        let (pockets, none) = (self.wheel.pockets(), Slip::new());
        let slip = if state.coup.staked > 0 { &state.purse.played } else { &none };
        let picture = |left: usize| {
            let share = left as f64 / PICTURES as f64;
            self.layout(
                state,
                slip,
                Some((rests + 2 * pockets - (RUN * share * share) as usize) % pockets),
            )
        };
        (0..PICTURES).rev().map(picture).collect()
    }
}
