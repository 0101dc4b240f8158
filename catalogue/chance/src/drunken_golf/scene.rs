//! The score, the drinks, each player's spread of strokes, and the chance of winning from every score.

use kempelen_core::Draw;
use kempelen_core::scene::{Face, Gauge, Ink, Pick, Scene, Tile, View};

use super::notation::SEATS;
use super::rules::{Action, Golf, Score, State};
use crate::shared::{counted, inks, sheet, write};

/// The table shows at most so many holes each way.
const SHOWN: u8 = 10;
/// The bars show so many numbers of strokes.
const STROKES: u8 = 22;
const INKS: [Ink; 2] = [Ink([90, 170, 250]), inks::ORANGE];

impl Golf {
    /// The seat's chances at the scores to come, from `top` down. Holes to come are taken to be played.
    pub fn grid(&self, now: Score, seat: usize, top: f64, tiles: &mut Vec<Tile>) {
        let heading = format!("% to win by holes won, {}'s down; ! throw", SEATS[seat]);
        tiles.push(Tile::line((0.0, top), heading).inked(Ink::SMOKE));
        let firsts = now.won.map(|won| won.min(self.holes.saturating_sub(SHOWN)));
        let span = 0..self.holes.min(SHOWN);
        for (row, column) in
            span.clone().flat_map(|row| span.clone().map(move |column| (row, column)))
        {
            let won = [0, 1].map(|it| firsts[it] + if it == seat { row } else { column });
            let extra = |it: usize| (now.drinks[it] - now.won[it]).min(won[it] * (self.thrown - 1));
            let score = Score { won, drinks: [0, 1].map(|it| won[it] + extra(it)) };
            let (x, y, chance) = (
                3.0 + 4.0 * f64::from(column),
                top + 2.0 + f64::from(row),
                self.chance(score, seat),
            );
            let text =
                format!("{:.0}{}", 100.0 * chance, if self.throws(score, seat) { "!" } else { "" });
            let tone =
                inks::signed(if seat == 0 { 2.0 * chance - 1.0 } else { 1.0 - 2.0 * chance });
            let is_past = won[0] < now.won[0] || won[1] < now.won[1];
            tiles.push(match won == now.won {
                true => {
                    Tile::new((x, y), 4.0, Face::Plate(Ink::GOLD), &text).signed(format!(">{text}"))
                }
                false if is_past => Tile::new((x, y), 4.0, Face::Bare, text)
                    .inked(inks::HOLLOW.towards(Ink::SMOKE, 0.4)),
                false => Tile::new((x, y), 4.0, Face::Plate(tone), text),
            });
            tiles.extend(
                (column == 0)
                    .then(|| Tile::new((0.0, y), 2.0, Face::Bare, won[seat]).inked(INKS[seat])),
            );
            tiles.extend((row == 0).then(|| {
                Tile::new((x, top + 1.0), 4.0, Face::Bare, won[1 - seat]).inked(INKS[1 - seat])
            }));
        }
    }

    /// A seat's drinks, over the chance of each number of strokes from `first` on.
    fn lane(&self, score: Score, seat: usize, first: u8, tiles: &mut Vec<Tile>) {
        let (y, mean) = (2.0 * seat as f64, self.mean(score, seat));
        let words = format!(
            "{}: {}, mean {mean} strokes",
            SEATS[seat],
            counted(score.drinks[seat], "drink")
        );
        tiles.push(Tile::line((0.0, y), words).inked(INKS[seat]));
        let top =
            self.strokes(score, seat).map(|it| self.chance_of(score, seat, it)).fold(0.0, f64::max);
        for (at, strokes) in (0..).zip(first..first + STROKES) {
            let share = self.chance_of(score, seat, strokes) / top;
            let face = Face::Plate(inks::FELT.towards(INKS[seat], share));
            let (text, sign) = if share < 0.03 {
                (String::new(), ' ')
            } else {
                (strokes.to_string(), inks::shade(share))
            };
            tiles.push(Tile::new((2.0 * f64::from(at), y + 1.0), 2.0, face, text).signed(sign));
        }
    }
}

impl Draw<State, Action> for Golf {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (score, seat, mut tiles) =
            (state.score, view.seat.unwrap_or_default().index(), Vec::new());
        let middle = (self.mean(score, 0) + self.mean(score, 1)) / 2.0;
        (0..2).for_each(|it| {
            self.lane(score, it, (middle as u8).saturating_sub(STROKES / 2).max(1), &mut tiles)
        });
        let news = match state.last {
            None => "Play the hole, or throw it.".into(),
            Some(Err(thrower)) => {
                format!("{} threw the hole, and {} drinks.", SEATS[thrower], SEATS[1 - thrower])
            }
            Some(Ok([first, second])) if first == second => {
                format!("The hole was halved in {first}.")
            }
            Some(Ok([first, second])) => {
                format!(
                    "{} won it, {} strokes to {}, and drinks.",
                    SEATS[usize::from(second < first)],
                    first.min(second),
                    first.max(second)
                )
            }
        };
        write(&mut tiles, &mut 4.3, &news, Ink::GOLD);
        self.grid(score, seat, 5.6, &mut tiles);
        let holes = [0, 1].map(|it| Gauge::meter(SEATS[it], score.won[it], self.holes));
        let chance = Gauge::figure("% to win", (1000.0 * self.outlook(state, seat)).round() / 10.0);
        Scene::new(vec![sheet(Ink::SLATE, tiles)], holes.into_iter().chain([chance]).collect())
    }

    fn picks(&self, _: &State, action: Action) -> Vec<Pick> {
        vec![Pick::Button(if action == Action::Throw { "throw it" } else { "play the hole" })]
    }
}
