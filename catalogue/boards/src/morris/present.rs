//! `d2` places, `d2-d3` moves, and `xa1` after either takes. A position is the rows, the hands and the mover.

use kempelen_common::number_in;
use kempelen_core::scene::{Cell, Gauge, Lattice, Map, Part, Pick, PieceShape, Scene, Spot, View};
use kempelen_core::{Brush, Draw, Edit, Error, Game, Notation, Player, Result};

use super::rules::{MEN, Morris, Move, POINTS, State, neighbours, points};
use crate::shared::{Trail, brushes, text};

const SEATS: [&str; 2] = ["Black", "White"];

/// A point's column, and its row from the top.
fn place(point: u8) -> (u32, u32) {
    let (right, down) =
        [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)][usize::from(point % 8)];
    let inset = u32::from(point / 8);
    (inset + right * (3 - inset), inset + down * (3 - inset))
}

fn name(point: u8) -> String {
    text::square(place(point).0 as usize, 6 - place(point).1 as usize)
}

/// The points in reading order, which makes eight rows of three.
fn reading_order() -> Vec<u8> {
    let mut order: Vec<u8> = (0..POINTS).collect();
    order.sort_by_key(|&point| (place(point).1, place(point).0));
    order
}

fn owner(state: &State, point: u8) -> Option<usize> {
    state.men.iter().position(|men| men >> point & 1 == 1)
}

impl Notation<State, Move> for Morris {
    fn seat_names(&self) -> Vec<String> {
        text::names(&SEATS)
    }

    fn position_text(&self, state: &State) -> String {
        let order = reading_order();
        let sign = |column: usize, row: usize| {
            owner(state, order[3 * row + column]).map_or('.', |seat| ['b', 'w'][seat])
        };
        format!(
            "{} {} {} {}",
            text::write_rows((3, 8), sign),
            state.in_hand[0],
            state.in_hand[1],
            state.mover.0
        )
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let read = || {
            let [board, black, white, mover] =
                text::words(text, "the rows, each side's men in hand and the mover")?;
            let in_hand =
                [number_in("a hand", black, 0..=MEN)?, number_in("a hand", white, 0..=MEN)?];
            let mut state = State {
                men: [0; 2],
                in_hand,
                mover: text::mover(mover, 2)?,
                trail: Trail::default(),
            };
            for (column, row, seat) in text::read_rows(board, (3, 8), "bw")? {
                state.men[seat] |= 1 << reading_order()[3 * row + column];
            }
            Ok(state)
        };
        let state = read().map_err(text::like(self))?;
        let waiting = state.mover.other();
        match [Player(0), Player(1)].into_iter().find(|&seat| state.left(seat) > MEN.into()) {
            Some(seat) => {
                Err(Error::input(format!("{} has more than {MEN} men", SEATS[seat.index()])))
            }
            None if state.left(waiting) < 3 => Err(Error::input(format!(
                "{} has moved with under three men",
                SEATS[waiting.index()]
            ))),
            None => Ok(state),
        }
    }

    fn action_text(&self, _: &State, Move { from, to, takes }: Move) -> String {
        let (from, takes) =
            (from.map(|from| name(from) + "-"), takes.map(|man| format!("x{}", name(man))));
        [from, Some(name(to)), takes].into_iter().flatten().collect()
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Move> {
        let (open, plain) = (Self { draws: false, ..*self }, text.to_lowercase());
        text::find(&open, state, text).ok_or_else(|| {
            let stem = plain.split('x').next().unwrap_or_default().replace('-', "") + "x";
            let closes =
                |action| open.action_text(state, action).replace('-', "").starts_with(&stem);
            let cause = match () {
                () if open.legal(state).into_iter().any(closes) => {
                    "it closes a mill, so add x and a man that is in no mill, if any is"
                }
                () if plain.contains('x') => "only a move that closes a mill takes a man",
                () if state.in_hand[state.mover.index()] > 0 => "put a man on an empty point",
                () if self.flies(state, state.mover) => "move a man to any empty point",
                () => "slide a man along a line to the next point, if that is empty",
            };
            text::illegal(&open, state, text, cause)
        })
    }

    fn reason(&self, state: &State) -> String {
        match SEATS[state.mover.index()] {
            loser if state.left(state.mover) < 3 => format!("{loser} is down to two men"),
            loser if self.is_lost(state) => format!("{loser} cannot move"),
            _ => state.trail.reason("a man placed or taken"),
        }
    }
}

impl Draw<State, Move> for Morris {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let cell = |point: u8| {
            Cell::new(point.into(), name(point))
                .holding(owner(state, point).map(|seat| (Player(seat as u8), PieceShape::Stone)))
        };
        let links = (0..POINTS).flat_map(|from| {
            points(neighbours(1 << from))
                .filter(move |&to| to > from)
                .map(move |to| (from.into(), to.into()))
        });
        let map = Map {
            lattice: Lattice::Points,
            places: (0..POINTS).map(|point| (place(point), cell(point))).collect(),
            links: links.collect(),
        };
        let hand = |seat: usize| Gauge {
            piece: Some(PieceShape::Stone),
            ..Gauge::figure(format!("{} to place", SEATS[seat]), state.in_hand[seat])
                .of(Player(seat as u8))
        };
        Scene::new(
            vec![Part::Map(map)],
            (0..2).filter(|_| state.in_hand != [0; 2]).map(hand).collect(),
        )
    }

    fn picks(&self, _: &State, Move { from, to, takes }: Move) -> Vec<Pick> {
        [from, Some(to), takes]
            .into_iter()
            .flatten()
            .map(|point| Pick::Spot(Spot(point.into())))
            .collect()
    }
}

impl Edit<State> for Morris {
    fn brushes(&self) -> Vec<Brush> {
        [brushes(&["black man", "white man"]), vec![Brush::for_all("empty the hands", 'h')]]
            .concat()
    }

    fn edit(&self, draft: &mut State, brush: usize, spot: Option<Spot>) {
        match (brush, spot) {
            (_, Some(Spot(point))) => {
                draft.men = [0, 1].map(|seat| {
                    draft.men[seat] & !(1 << point) | u32::from(seat == brush) << point
                });
                let room = draft.men.map(|men| MEN.saturating_sub(men.count_ones() as u8));
                draft.in_hand = [0, 1].map(|seat| draft.in_hand[seat].min(room[seat]));
            }
            (3, None) => draft.mover = draft.mover.other(),
            (4, None) => *draft = self.start(),
            (_, None) => draft.in_hand = [0; 2],
        }
    }
}
