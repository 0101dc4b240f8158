//! `2:3` takes three from heap two. A position is the heaps and the mover: `3,4,5/0`.

use kempelen_common::number_in;
use kempelen_common::sheets::sheet;
use kempelen_core::scene::{
    Ask, Cell, Grid, Ink, Mark, Part, Pick, PieceShape, Scene, Spot, Surface, Tile, View,
};
use kempelen_core::{Draw, Error, Notation, Overlay, Player, Result, quoted};

use super::rules::{Heaps, LARGEST, State, Take};
use super::takes::Takes;
use crate::shared::{FIRST_AND_SECOND, text};

/// The most matches of a heap that are drawn.
const DRAWN: u64 = 30;
const SUMS: Overlay = Overlay {
    name: "sums",
    help: "the binary sum, and the matches at which a winning move begins",
};
/// The matches in a row.
const ROW: u64 = 10;

impl Heaps {
    fn rule(&self) -> String {
        match &self.takes {
            Takes::Any => "any number".to_owned(),
            Takes::Range(low, high) => format!("from {low} to {high}"),
            Takes::Set(set) if set.name.starts_with(char::is_alphabetic) => {
                format!("one of the {}", set.name)
            }
            Takes::Set(set) => set.name.replace('+', " or "),
        }
    }
}

impl Notation<State, Take> for Heaps {
    fn seat_names(&self) -> Vec<String> {
        text::names(&FIRST_AND_SECOND)
    }

    fn position_text(&self, state: &State) -> String {
        format!(
            "{}/{}",
            state.heaps().iter().map(u64::to_string).collect::<Vec<_>>().join(","),
            state.mover.0
        )
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let (heaps, mover) = text.split_once('/').unwrap_or((text, "0"));
        let heaps = heaps.split([',', '+']).flat_map(|part| {
            part.trim().split(' ').filter(move |word| !word.is_empty() || part.trim().is_empty())
        });
        let heaps: Result<Vec<_>> =
            heaps.map(|word| number_in("a heap", word, 0..=LARGEST)).collect();
        self.takes.state(&heaps.map_err(text::like(self))?, text::mover(mover, 2)?)
    }

    fn action_text(&self, _: &State, Take { heap, amount }: Take) -> String {
        format!("{}:{amount}", heap + 1)
    }

    /// With one heap, the number alone will do.
    fn parse_action(&self, state: &State, text: &str) -> Result<Take> {
        let heaps = state.heaps();
        let parts = text.split_once(':').or((heaps.len() == 1).then_some(("1", text)));
        let numbers = parts
            .and_then(|(heap, amount)| heap.parse::<usize>().ok().zip(amount.parse::<u64>().ok()));
        let cause = match numbers {
            None => "a move is a heap and a number to take, such as 1:2".to_owned(),
            Some((heap, _)) if !(1..=heaps.len()).contains(&heap) => {
                format!("the heaps are 1 to {}", heaps.len())
            }
            Some((heap, amount)) if self.takes.allows(heaps[heap - 1], amount) => {
                return Ok(Take { heap: heap - 1, amount });
            }
            Some((heap, amount)) if amount > heaps[heap - 1] => {
                format!("heap {heap} has {}", heaps[heap - 1])
            }
            Some((_, 0)) => "take at least one".to_owned(),
            Some(_) => format!("take {}", self.rule()),
        };
        Err(Error::input(format!("{} is not legal: {cause}", quoted(text))))
    }

    fn reason(&self, state: &State) -> String {
        let last = FIRST_AND_SECOND[state.mover.other().index()];
        let is_clean = state.heaps().iter().all(|&heap| heap == 0);
        format!("{last} {}", if is_clean { "took the last one" } else { "made the last move" })
    }
}

impl Draw<State, Take> for Heaps {
    /// A heap is laid out in rows of matches. Picking one takes it and those after it.
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (heaps, places) = (state.heaps(), state.widest.clamp(1, DRAWN));
        let (columns, rows) = (places.min(ROW), places.div_ceil(ROW));
        let cell = |(heap, &size): (u64, &u64), place: u64| {
            let amount = size.min(DRAWN).saturating_sub(place);
            Cell::new(
                (heap * DRAWN + place) as u32,
                if amount > 0 { format!("{}:{amount}", heap + 1) } else { "taken".into() },
            )
            .holding((amount > 0).then_some((Player(0), PieceShape::Match)))
        };
        let cells = |heap| (0..columns * rows).map(move |place| cell(heap, place));
        let grid = |cells: Vec<_>| Grid {
            columns: columns as usize,
            cells,
            surface: Surface::Felt,
            ..Grid::default()
        };
        let numbers = |count: u64| (1..=count).map(|number| number.to_string()).collect();
        let grids = if rows == 1 {
            let axes = Some((numbers(columns), numbers(heaps.len() as u64)));
            vec![Grid { axes, ..grid((0..).zip(heaps).flat_map(cells).collect()) }]
        } else {
            let title = |(heap, size): (u64, &u64)| match heaps.len() {
                1 => Some(format!("{size} left")),
                _ => Some(format!("heap {} has {size}", heap + 1)),
            };
            (0..)
                .zip(heaps)
                .map(|heap| Grid { title: title(heap), ..grid(cells(heap).collect()) })
                .collect()
        };
        let goal = format!(
            "Take {}; the last move {}.",
            self.rule(),
            if self.is_misere { "loses" } else { "wins" }
        );
        let mut scene = Scene::new(vec![Part::Grids(grids), Part::Text(goal)], Vec::new());
        if view.overlay.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(SUMS.name)) {
            let line = |(row, text): (usize, String)| {
                let ink = if row == heaps.len() { Ink::GOLD } else { Ink::CHALK };
                Tile::line((0.0, row as f64), text).inked(ink)
            };
            scene.parts.push(sheet(
                Ink::SLATE,
                self.addition(state).into_iter().enumerate().map(line).collect(),
            ));
        }
        for (number, &size) in (1..).zip(heaps).filter(|&(_, &size)| size > DRAWN) {
            let asks = self.takes.count(size) > self.takes.count(DRAWN)
                || matches!(self.takes, Takes::Range(low, _) if low > DRAWN);
            scene.asks.extend(asks.then(|| Ask {
                label: format!("take from heap {number}"),
                prefix: format!("{number}:"),
                ..Ask::default()
            }));
        }
        scene
    }

    fn overlays(&self) -> &'static [Overlay] {
        &[SUMS]
    }

    fn overlay(&self, state: &State, _: &str) -> Result<Vec<(Spot, Mark)>> {
        let picks: Vec<_> =
            self.winning(state).into_iter().flat_map(|take| self.picks(state, take)).collect();
        Ok(picks.iter().flat_map(Pick::spots).map(|&spot| (spot, Mark::Lit)).collect())
    }

    fn picks(&self, state: &State, Take { heap, amount }: Take) -> Vec<Pick> {
        let column = state.heaps()[heap].min(DRAWN).checked_sub(amount);
        column
            .map(|column| Pick::Spot(Spot((heap as u64 * DRAWN + column) as u32)))
            .into_iter()
            .collect()
    }
}
