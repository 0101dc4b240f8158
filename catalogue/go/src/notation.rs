//! A move is a point or `pass`. A position is the rows from the top, the mover's seat, and whatever else applies.

use kempelen_core::{Error, Notation, Player, Result, brief, figure, quoted};

use crate::board::{Board, EMPTY};
use crate::points::{at, every, name, named, place};
use crate::rules::{Go, Move, State};

pub const SEATS: [&str; 2] = ["Black", "White"];
const MOST_PRISONERS: u32 = 10_000_000;

impl Go {
    pub fn names(&self, points: &[usize]) -> Vec<String> {
        points.iter().map(|&point| name(self.size, point)).collect()
    }

    pub fn point(&self, word: &str) -> Result<usize> {
        let last = name(self.size, at(self.size - 1, 0));
        named(self.size, word).ok_or_else(|| {
            Error::input(format!(
                "{} is not a point from A1 to {last}, with no column I",
                quoted(word)
            ))
        })
    }

    /// Why the mover may not play there, if it may not.
    pub fn objection(&self, state: &State, point: usize) -> Option<&'static str> {
        if state.board.colour(point) != EMPTY {
            Some("the point is occupied")
        } else if !state.board.breathes(point, state.flow.mover) {
            Some("it is suicide, for the stone would have no liberty")
        } else if point == state.flow.ko {
            Some("the ko may not be retaken at once")
        } else {
            self.is_ko(state, point).then_some("superko forbids repeating an earlier board")
        }
    }

    /// The position with these stones, unless a chain has no liberty.
    pub fn set_up(&self, colour: impl Fn(usize) -> u8, mover: Player) -> Result<State> {
        let board = Board::with(self.size, colour);
        match every(self.size)
            .find(|&point| board.colour(point) < EMPTY && board.touches(point) == 0)
        {
            Some(stone) => {
                Err(Error::input(format!("the chain at {} has no liberty", name(self.size, stone))))
            }
            None => Ok(State::new(board, mover)),
        }
    }

    fn read_board(&self, text: &str, mover: Player) -> Result<State> {
        let rows: Vec<Vec<char>> =
            text.split('/').map(|row| row.to_lowercase().chars().collect()).collect();
        if rows.len() != self.size {
            return Err(Error::input(format!(
                "a board of size {0} has {0} rows, with / between them, and this has {1}",
                self.size,
                rows.len()
            )));
        } else if let Some(row) = rows
            .iter()
            .position(|row| row.len() != self.size || row.iter().any(|&sign| !"xo.".contains(sign)))
        {
            return Err(Error::input(format!(
                "row {} from the top must have {} of x, o and .",
                row + 1,
                self.size
            )));
        }
        self.set_up(
            |point| {
                "xo".find(rows[place(point).1][place(point).0]).map_or(EMPTY, |side| side as u8)
            },
            mover,
        )
    }

    fn read_detail(&self, state: &mut State, word: &str) -> Option<()> {
        let (key, list) = word.split_once('=')?;
        let points = |is_stone: bool| -> Option<Vec<_>> {
            let fits = |&point: &usize| (state.board.colour(point) < EMPTY) == is_stone;
            list.split(',').map(|word| named(self.size, word).filter(fits)).collect()
        };
        let number = |word: &str| word.parse().ok().filter(|&number| number <= MOST_PRISONERS);
        match &*key.to_lowercase() {
            "ko" if self.has_superko => state.banned = points(false)?,
            "ko" => state.flow.ko = points(false).filter(|points| points.len() == 1)?[0],
            "prisoners" => {
                state.prisoners = list
                    .split_once(',')
                    .and_then(|(black, white)| Some([number(black)?, number(white)?]))?
            }
            "passes" => state.flow.passes = number(list).filter(|&passes| passes <= 2)? as u8,
            "dead" if state.flow.passes == 2 => state.set_dead(
                points(true)?.into_iter().flat_map(|stone| state.board.stones(stone)).collect(),
            ),
            _ => return None,
        }
        Some(())
    }
}

impl Notation<State, Move> for Go {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(str::to_owned).into()
    }

    fn position_text(&self, state: &State) -> String {
        let (board, mover) = (&state.board, state.flow.mover);
        let row = |row| {
            (0..self.size)
                .map(|column| ['x', 'o', '.'][usize::from(board.colour(at(column, row)))])
                .collect::<String>()
        };
        let mut kos = Vec::new();
        self.kos(state).for_each(|point| kos.push(point));
        let list = |points: &[usize]| self.names(points).join(",");
        let ([black, white], passes) =
            (state.prisoners, if self.is_over(state) { 2 } else { state.flow.passes });
        let details = [
            ("ko", list(&kos)),
            (
                "prisoners",
                if black + white > 0 { format!("{black},{white}") } else { String::new() },
            ),
            ("passes", if passes > 0 { passes.to_string() } else { String::new() }),
            ("dead", list(state.dead())),
        ];
        let details = details.into_iter().filter(|(_, value)| !value.is_empty());
        let rows = (0..self.size).map(row).collect::<Vec<_>>().join("/");
        details.fold(format!("{rows} {}", mover.0), |text, (key, value)| {
            format!("{text} {key}={value}")
        })
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let mut words = text.split_whitespace();
        let (rows, mover) = (words.next().unwrap_or_default(), words.next());
        let mover = ["0", "1"].iter().position(|&seat| Some(seat) == mover);
        let mut state = self.read_board(rows, Player(mover.unwrap_or(0) as u8))?;
        mover.ok_or(Error::input("the rows must be followed by the mover's seat, 0 or 1"))?;
        for word in words {
            let usage = "ko= with empty points, prisoners=3,2, passes=1, or after passes=2 dead= with stones";
            self.read_detail(&mut state, word)
                .ok_or_else(|| Error::input(format!("{} is not {usage}", quoted(word))))?;
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, action: Move) -> String {
        match action {
            Move::Play(point) => name(self.size, point.into()),
            Move::Pass | Move::Settle => "pass".to_owned(),
            Move::Declare(stone, is_dead) => format!(
                "{}:{}",
                if is_dead { "dead" } else { "alive" },
                name(self.size, stone.into())
            ),
        }
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Move> {
        let refuse =
            |cause: &str| Err(Error::input(format!("{} is not legal: {cause}", quoted(text))));
        match text.to_lowercase().split_once(':') {
            None if text.eq_ignore_ascii_case("pass") => Ok(Move::Settle),
            Some((status @ ("dead" | "alive"), word)) => match self.point(word)? {
                _ if !self.is_over(state) => {
                    refuse("stones are declared dead only after two passes")
                }
                point if state.board.colour(point) == EMPTY => refuse("there is no stone there"),
                stone => Ok(Move::Declare(stone as u16, status == "dead")),
            },
            _ => {
                let point = self.point(text)?;
                self.objection(state, point).map_or(Ok(Move::Play(point as u16)), refuse)
            }
        }
    }

    fn reason(&self, state: &State) -> String {
        let count = self.count(state, state.dead());
        let [black, white] = count.points.map(figure);
        let result = if count.margin() == 0.0 { "jigo".to_owned() } else { count.result() };
        let dead = if state.dead().is_empty() {
            String::new()
        } else {
            format!(", and {} dead", brief(&self.names(state.dead()), 6))
        };
        format!("{result}, with {black} points for Black and {white} for White{dead}")
    }
}
