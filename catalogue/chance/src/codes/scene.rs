//! The decoding board, its keys, and the codes that are left.

use kempelen_core::scene::{Ask, Face, Gauge, Ink, Pick, Scene, Spot, Tile, View};
use kempelen_core::{Draw, Game, Turn};

use super::rules::{Action, Codes, State};
use crate::shared::{WIDTH, inks, sheet};

/// So many rows of guesses are shown.
const ROWS: usize = 12;
/// An alphabet with more letters gets no keys, and is typed.
const MOST_KEYS: usize = 75;
const PITCH: f64 = 3.0;
const LEFT: f64 = 3.0;
/// The first spots of the slots, and of the keys for answers. The keys for codes begin at 0.
const SLOTS: usize = 100;
const DIGITS: usize = 200;

impl Codes {
    fn peg(&self, corner: (f64, f64), symbol: usize) -> Tile {
        let text = &self.space.symbols[symbol];
        match self.space.is_of_words() {
            true => {
                Tile::new(corner, PITCH, Face::Plate(Ink([246, 231, 196])), text.to_uppercase())
            }
            false => Tile::new(corner, PITCH, Face::Disc(inks::numbered(symbol)), text),
        }
    }

    /// A code, or holes with a `sign` in them. Those are the slots if they `take` keys.
    fn row(&self, y: f64, code: Option<u32>, (sign, take): (&str, bool)) -> Vec<Tile> {
        let corner = |at: usize| (LEFT + PITCH * at as f64, y);
        if let Some(code) = code {
            return self
                .space
                .pegs(code)
                .enumerate()
                .map(|(at, symbol)| self.peg(corner(at), symbol))
                .collect();
        }
        let ink = if take {
            inks::STEEL.towards(inks::HOLLOW, 0.6)
        } else {
            inks::HOLLOW.towards(Ink::SLATE, 0.4)
        };
        let hole = |at: usize| {
            let tile = Tile::new(corner(at), PITCH, Face::Plate(ink), sign);
            let tile =
                if sign.is_empty() { tile.signed(if take { "_" } else { "·" }) } else { tile };
            if take { tile.picked(SLOTS + at, format!("place {}", at + 1)) } else { tile }
        };
        (0..self.space.length).map(hole).collect()
    }

    /// Where the answers begin.
    fn middle(&self) -> f64 {
        LEFT + PITCH * self.space.length as f64 + 1.0
    }

    fn code_keys(&self, y: f64, label: String, tiles: &mut Vec<Tile>) -> Ask {
        let symbols = &self.space.symbols
            [..if self.space.symbols.len() <= MOST_KEYS { self.space.symbols.len() } else { 0 }];
        let across = symbols.len().div_ceil(symbols.len().div_ceil(14).max(1)).max(1);
        tiles.extend(symbols.iter().enumerate().map(|(at, symbol)| {
            self.peg((LEFT + PITCH * (at % across) as f64, y + (at / across) as f64), at)
                .picked(at, symbol)
        }));
        let keys = (0..).map(Spot).zip(symbols.iter().cloned()).collect();
        Ask {
            label,
            keys,
            slots: (SLOTS as u32..).take(self.space.length).map(Spot).collect(),
            ..Ask::default()
        }
    }

    /// The keys for the answer to the guess in the row at `guess_y`.
    fn answer_keys(&self, y: f64, guess_y: f64, tiles: &mut Vec<Tile>) -> Ask {
        let mut ask = Ask { label: "the answer, as in 1,0".into(), ..Ask::default() };
        for (row, (name, ink, end)) in
            [("exact", Ink::GOLD, ","), ("misplaced", Ink::CHALK, "")].into_iter().enumerate()
        {
            let slot = Tile::new(
                (self.middle() + 2.0 * row as f64, guess_y),
                2.0,
                Face::Plate(inks::HOLLOW),
                "?",
            );
            tiles
                .extend([slot.picked(SLOTS + row, name), Tile::line((LEFT, y + row as f64), name)]);
            ask.slots.push(Spot((SLOTS + row) as u32));
            for count in 0..=self.space.length {
                let (corner, spot) = (
                    (LEFT + 10.0 + PITCH * count as f64, y + row as f64),
                    DIGITS + 10 * row + count,
                );
                tiles.push(
                    Tile::new(corner, PITCH, Face::Plate(ink), count)
                        .picked(spot, format!("{count} {name}")),
                );
                ask.keys.push((Spot(spot as u32), format!("{count}{end}")));
            }
        }
        ask
    }

    /// The first of the codes that are left, in columns from `x` on.
    fn list(&self, state: &State, (x, rows): (f64, usize), tiles: &mut Vec<Tile>) {
        let (count, pitch) = (self.count_left(state), self.space.length + 1);
        let columns = ((WIDTH + 1).saturating_sub(x as usize) / pitch).max(1);
        let shown = if count > columns * rows { columns * rows - 1 } else { count };
        let words = (0..shown).map(|index| self.space.text(Self::nth_left(state, index)));
        tiles.push(
            Tile::new((x, 0.0), (columns * pitch - 1) as f64, Face::Flush, format!("{count} left"))
                .inked(Ink::GOLD),
        );
        tiles.extend(words.chain((shown < count).then(|| "…".into())).enumerate().map(
            |(at, word)| {
                Tile::line((x + (at / rows * pitch) as f64, 1.0 + (at % rows) as f64), word)
                    .inked(Ink::SMOKE)
            },
        ));
    }
}

impl Draw<State, Action> for Codes {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (mover, made, noun) = (self.turn(state).player(), state.rows.len(), self.space.noun());
        let is_own = mover.is_some() && view.seat.is_none_or(|seat| mover == Some(seat));
        let sets = is_own && state.secret.is_none();
        let mut tiles =
            self.row(0.0, self.shown(state, view.seat), (if sets { "" } else { "?" }, sets));
        let (rows, middle) = (self.guesses.min(ROWS), self.middle());
        let first = (made + 1).min(self.guesses).saturating_sub(rows);
        let y_of = |row: usize| 2.0 + (row - first) as f64;
        for row in first..first + rows {
            let guess = state.rows.get(row).map(|it| it.0).or(state.asked.filter(|_| row == made));
            tiles.push(Tile::new((0.0, y_of(row)), 2.0, Face::Bare, row + 1).inked(Ink::SMOKE));
            tiles.extend(self.row(y_of(row), guess, ("", is_own && !sets && row == made)));
            let Some(&(_, answer)) = state.rows.get(row) else { continue };
            let pips = "●".repeat((answer / 10).into()) + &"○".repeat((answer % 10).into());
            let pips = if pips.is_empty() { "–".into() } else { pips };
            tiles.push(Tile::line((middle, y_of(row)), pips).inked(Ink::GOLD));
        }
        if self.shows_left && self.turn(state) != Turn::Over {
            self.list(
                state,
                (middle + self.space.length.max(4) as f64 + 3.0, rows + 1),
                &mut tiles,
            );
        }
        let below = rows as f64 + 2.0;
        tiles.push(Tile::line((LEFT, below), "● in its place, ○ in another").inked(Ink::SMOKE));
        let ask = match state.asked {
            Some(_) if is_own => self.answer_keys(below + 1.0, y_of(made), &mut tiles),
            _ if sets => self.code_keys(below + 1.0, format!("the {noun} to hide"), &mut tiles),
            _ => self.code_keys(below + 1.0, "your guess".into(), &mut tiles),
        };
        let left = self
            .shows_left
            .then(|| Gauge::figure(format!("{noun}s left"), self.count_left(state) as f64));
        let gauges =
            left.into_iter().chain([Gauge::figure("guesses left", (self.guesses - made) as f64)]);
        let mut scene = Scene::new(vec![sheet(Ink::SLATE, tiles)], gauges.collect());
        scene.asks.extend(is_own.then_some(ask));
        scene
    }

    fn picks(&self, _: &State, action: Action) -> Vec<Pick> {
        (action == Action::InMind).then_some(Pick::Button("keep it in mind")).into_iter().collect()
    }
}
