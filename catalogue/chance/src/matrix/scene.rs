//! The table, and in the end the optimal strategies along its edges.

use kempelen_core::scene::{Ask, Face, Gauge, Ink, Part, Pick, Raster, Scene, Spot, Tile, View};
use kempelen_core::{Draw, figure};

use super::rules::{Matrix, NOUNS, State};
use crate::shared::{board, inks, percent};

/// A table with more rows or columns is drawn as a picture, and its choices are typed.
const MOST_SHOWN: usize = 12;
const LONGEST_NAME: usize = 10;

impl Matrix {
    fn is_small(&self) -> bool {
        self.table.choices(0).max(self.table.choices(1)) <= MOST_SHOWN
    }

    fn picture(&self) -> Part {
        let largest = self.table.largest().max(f64::MIN_POSITIVE);
        let dots = self
            .table
            .payoffs
            .iter()
            .flatten()
            .map(|payoff| (100.0 + 100.0 * payoff / largest) as u8);
        Part::Raster(Raster {
            description: "The payoffs: blue where Row wins, and orange where Column does".into(),
            columns: self.table.choices(1),
            palette: (-100..=100).map(|level| inks::signed(f64::from(level) / 100.0)).collect(),
            dots: dots.collect(),
        })
    }

    /// The table with these picks marked, and with each choice's share if it `is_solved`.
    pub fn part(&self, picks: State, is_solved: bool) -> Part {
        if !self.is_small() {
            return self.picture();
        }
        let table = &self.table;
        let name =
            |seat, choice| table.name(seat, choice).chars().take(LONGEST_NAME).collect::<String>();
        let widest = |seat| {
            (0..table.choices(seat)).map(|it| name(seat, it).chars().count()).fold(0, usize::max)
        };
        let digits =
            table.payoffs.iter().flatten().map(|&it| figure(it).len() + 2).fold(6, usize::max);
        let (left, width) = (widest(0) as f64 + 2.0, digits.max(widest(1)) as f64);
        let (largest, mut tiles) = (table.largest().max(f64::MIN_POSITIVE), Vec::new());
        let height = if table.choices(0) <= 6 { 2.0 } else { 1.0 };
        let corner =
            |row: usize, column: usize| (left + column as f64 * width, 1.0 + row as f64 * height);
        for (row, payoffs) in table.payoffs.iter().enumerate() {
            tiles.extend(payoffs.iter().enumerate().map(|(column, &payoff)| {
                let is_met = picks == [Some(row), Some(column)];
                let face =
                    Face::Plate(if is_met { Ink::GOLD } else { inks::signed(payoff / largest) });
                let sign = if is_met { format!("[{}]", figure(payoff)) } else { figure(payoff) };
                Tile::new(corner(row, column), width, face, figure(payoff))
                    .tall(height)
                    .signed(sign)
            }));
        }
        let far = corner(table.choices(0), table.choices(1));
        for (seat, choice) in
            (0..2).flat_map(|seat| (0..table.choices(seat)).map(move |it| (seat, it)))
        {
            let ((x, y), label) = (corner(choice, choice), name(seat, choice));
            let face =
                Face::Plate(if picks[seat] == Some(choice) { Ink::GOLD } else { inks::STEEL });
            let share =
                if is_solved { percent(self.mixes().shares[seat][choice]) } else { String::new() };
            let [head, foot] = match seat {
                0 => [
                    Tile::new((0.0, y), left, face, label),
                    Tile::new((far.0, y), 7.0, Face::Bare, share),
                ]
                .map(|tile| tile.tall(height)),
                _ => [
                    Tile::new((x, 0.0), width, face, label),
                    Tile::new((x, far.1), width, Face::Bare, share),
                ],
            };
            let called = format!("{} {}", NOUNS[seat], table.name(seat, choice));
            tiles.extend([head.picked(seat * MOST_SHOWN + choice, called), foot.inked(Ink::GOLD)]);
        }
        tiles.extend(is_solved.then(|| Tile::line((0.0, far.1), "best").inked(Ink::GOLD)));
        board(Ink::SLATE, tiles)
    }
}

impl Draw<State, usize> for Matrix {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let is_over = state[1].is_some();
        let parts = vec![
            self.part(Self::known(state, view.seat), is_over),
            Part::Text("Column pays Row what is in the table.".into()),
        ];
        let value = is_over.then(|| Gauge::figure("value to Row", self.mixes().value));
        let mut scene = Scene::new(parts, value.into_iter().collect());
        let label = format!("the {}", NOUNS[usize::from(state[0].is_some())]);
        scene.asks.extend((!self.is_small() && !is_over).then(|| Ask { label, ..Ask::default() }));
        scene
    }

    fn picks(&self, state: &State, choice: usize) -> Vec<Pick> {
        let spot = Spot((usize::from(state[0].is_some()) * MOST_SHOWN + choice) as u32);
        self.is_small().then_some(Pick::Spot(spot)).into_iter().collect()
    }
}
