//! The text, the picture and the editor of a sowing board.

use kempelen_common::number_in;
use kempelen_core::scene::{Part, Pick, Pit, Pits, Scene, Spot, View};
use kempelen_core::{Brush, Error, Player, Result};

use super::text;

pub const SEATS: [&str; 2] = ["South", "North"];

/// A sowing board as people see it.
pub struct Layout {
    /// For each seat, its pits in sowing order and then its store.
    pub sides: [Vec<u8>; 2],
    pub mover: Player,
}

fn spot(owner: Player, pit: usize) -> Spot {
    Spot(16 * u32::from(owner.0) + pit as u32)
}

pub fn picks(mover: Player, pit: u8) -> Vec<Pick> {
    vec![Pick::Spot(spot(mover, pit.into()))]
}

pub fn brushes() -> Vec<Brush> {
    vec![
        Brush::for_spots("add a seed", '1'),
        Brush::for_spots("take a seed", '2'),
        Brush::for_all("change the mover", 'm'),
        Brush::for_all("clear", 'c'),
    ]
}

impl Layout {
    fn seeds(&self) -> usize {
        self.sides.iter().flatten().copied().map(usize::from).sum()
    }

    pub fn text(&self) -> String {
        let side = |side: &Vec<u8>| side.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        format!("{}/{} {}", side(&self.sides[0]), side(&self.sides[1]), self.mover.0)
    }

    /// Reads a board with so many `pits` a side, which holds at most `most` seeds.
    pub fn read(text: &str, pits: usize, most: u8) -> Result<Self> {
        let last = text.trim().rsplit_once(char::is_whitespace);
        let (board, mover) = last.ok_or(Error::input("the last word must be the mover, 0 or 1"))?;
        let (south, north) =
            board.split_once('/').ok_or(Error::input("expected / between the sides"))?;
        let side = |name: &str, side: &str| {
            let count = |word| number_in(&format!("each of {name}'s numbers"), word, 0..=most);
            let counts: Vec<u8> = side.split(',').map(count).collect::<Result<_>>()?;
            let fault =
                format!("{name} needs {pits} pits and a store, not {} numbers", counts.len());
            if counts.len() == pits + 1 { Ok(counts) } else { Err(Error::input(fault)) }
        };
        let layout = Self {
            sides: [side(SEATS[0], south)?, side(SEATS[1], north)?],
            mover: text::mover(mover, 2)?,
        };
        if layout.seeds() > most.into() {
            return Err(Error::input(format!(
                "a board holds at most {most} seeds, not {}",
                layout.seeds()
            )));
        }
        Ok(layout)
    }

    /// The board with the viewer's side nearest.
    pub fn scene(&self, view: &View) -> Scene {
        let (near, pits) = (view.seat.unwrap_or_default(), self.sides[0].len() - 1);
        let hollow = |owner: Player, pit: usize| Pit {
            spot: spot(owner, pit),
            name: if pit == pits { SEATS[owner.index()].to_owned() } else { (pit + 1).to_string() },
            owner,
            seeds: self.sides[owner.index()][pit].into(),
        };
        let rows = [
            (0..pits).rev().map(|pit| hollow(near.other(), pit)).collect(),
            (0..pits).map(|pit| hollow(near, pit)).collect(),
        ];
        let stores = [near.other(), near].map(|owner| hollow(owner, pits));
        Scene::new(vec![Part::Pits(Pits { rows, stores })], Vec::new())
    }

    /// Uses one of the [`brushes`].
    pub fn edited(mut self, brush: usize, spot: Option<Spot>, most: u8) -> Self {
        let change = if brush == 0 { i8::from(self.seeds() < most.into()) } else { -1 };
        match spot {
            Some(Spot(spot)) => {
                let seeds = &mut self.sides[spot as usize / 16][spot as usize % 16];
                *seeds = seeds.saturating_add_signed(change);
            }
            None if brush == 2 => self.mover = self.mover.other(),
            None => self.sides.iter_mut().for_each(|side| side.fill(0)),
        }
        self
    }
}
