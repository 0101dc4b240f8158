//! The car goes `ahead`, `left` or `right`, and the runner by the compass.

use kempelen_common::number_in;
use kempelen_core::scene::{
    Cell, Gauge, Lattice, Map, Mark, Part, Pick, PieceShape, Scene, Spot, View,
};
use kempelen_core::{Draw, Error, Game, Notation, Result, quoted};

use super::rules::{CAR, Place, Plane, Pursuit, State};
use crate::shared::text;

const FARTHEST: i32 = 1_000_000;

impl Pursuit {
    fn compass(&self) -> &'static [&'static str] {
        match self.plane {
            Plane::Streets => &["east", "north", "west", "south"],
            Plane::Triangles => {
                &["east", "north-east", "north-west", "west", "south-west", "south-east"]
            }
        }
    }

    /// The picture follows the car, and a place keeps its spot while it is in sight.
    fn spot(&self, (x, y): Place) -> Spot {
        let side = 2 * self.range + 3;
        Spot((x.rem_euclid(side) * side + y.rem_euclid(side)) as u32)
    }
}

fn read_place(word: &str) -> Result<Place> {
    let number = |word: &str| {
        word.parse::<i32>().ok().filter(|number| (-FARTHEST..=FARTHEST).contains(number))
    };
    let place = word.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    place.ok_or_else(|| {
        Error::input(format!(
            "{} is not a place such as 2,-3, within {FARTHEST} of 0,0",
            quoted(word)
        ))
    })
}

impl Notation<State, u8> for Pursuit {
    fn seat_names(&self) -> Vec<String> {
        text::names(if self.plane == Plane::Streets {
            &["Police", "Robber"]
        } else {
            &["Chauffeur", "Pedestrian"]
        })
    }

    fn position_text(&self, state: &State) -> String {
        let (&State { car, runner, moves, mover, .. }, heading) =
            (state, self.compass()[usize::from(state.heading)]);
        format!("{},{} {heading} {},{} {moves} {}", car.0, car.1, runner.0, runner.1, mover.0)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let read = || {
            let [car, heading, runner, moves, mover] = text::words(
                text,
                "the car's place and heading, the runner's place, the car's moves and the mover",
            )?;
            let way = self.compass().iter().position(|name| name.eq_ignore_ascii_case(heading));
            Ok(State {
                car: read_place(car)?,
                heading: way.ok_or_else(|| Error::unknown("heading", heading, self.compass()))?
                    as u8,
                runner: read_place(runner)?,
                moves: number_in("the car's moves", moves, 0..=self.limit.unwrap_or(u8::MAX))?,
                mover: text::mover(mover, 2)?,
            })
        };
        read().map_err(text::like(self))
    }

    fn action_text(&self, state: &State, way: u8) -> String {
        let ways = self.compass().len() as u8;
        match (way + ways - state.heading) % ways {
            _ if state.mover != CAR => self.compass()[usize::from(way)],
            0 => "ahead",
            1 => "left",
            _ => "right",
        }
        .to_owned()
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<u8> {
        let initials = |way: u8| {
            self.action_text(state, way).split('-').map(|word| &word[..1]).collect::<String>()
        };
        let short =
            || self.legal(state).into_iter().find(|&way| initials(way).eq_ignore_ascii_case(text));
        text::find(self, state, text)
            .or_else(short)
            .ok_or_else(|| text::illegal(self, state, text, "there is no such way"))
    }

    fn reason(&self, state: &State) -> String {
        let runner = self.seat_names()[1].to_lowercase();
        match self.gap(state) {
            ..=1 => format!("the {runner} is caught on move {}", state.moves),
            gap if gap > self.range => format!("the {runner} is out of sight"),
            _ => format!("the {runner} has lasted {} moves", state.moves),
        }
    }
}

impl Draw<State, u8> for Pursuit {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let (reach, is_square) = (self.range + 1, self.plane == Plane::Streets);
        let degrees = (450 - u16::from(state.heading) * if is_square { 90 } else { 60 }) % 360;
        let place = |offset @ (x, y): Place| {
            let at = (state.car.0 + x, state.car.1 + y);
            let piece = match offset {
                (0, 0) => Some((CAR, PieceShape::Car(degrees))),
                _ => (at == state.runner).then_some((CAR.other(), PieceShape::Runner)),
            };
            let moves = self
                .moves_to_capture(state.heading, offset)
                .filter(|&moves| self.draws_map || moves == 0);
            let cell = Cell::new(self.spot(at).0, format!("{},{}", at.0, at.1)).holding(piece);
            let column = if is_square { x + reach } else { 2 * (x + reach) + y };
            (
                (column as u32, (reach - y) as u32),
                cell.marked(moves.map(|moves| Mark::Figure(moves as u8))),
            )
        };
        let lattice = if is_square { Lattice::Streets } else { Lattice::Triangles };
        let map = Map {
            lattice,
            places: self.plane.around(reach).map(place).collect(),
            links: Vec::new(),
        };
        let legend = self
            .draws_map
            .then(|| Part::Text("A number is the car's moves to a capture there.".into()));
        let left = self.limit.map(|limit| Gauge::figure("moves left", limit - state.moves));
        Scene::new([Part::Map(map)].into_iter().chain(legend).collect(), left.into_iter().collect())
    }

    fn picks(&self, state: &State, way: u8) -> Vec<Pick> {
        let later = self.child(state, way);
        vec![Pick::Spot(self.spot(if state.mover == CAR { later.car } else { later.runner }))]
    }
}
