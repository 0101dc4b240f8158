//! The board as a scene, and its editor.

use kempelen_core::scene::{
    self, Cell, Gauge, Grid, Mark, Part, Pick, PieceShape, Scene, Spot, Surface, View,
};
use kempelen_core::{Brush, Draw, Edit, Overlay, Result};

use crate::board::bits::{self, DARK, squares};
use crate::board::{Move, Piece, Role, STANDARD_START, Setup, Side, Square};
use crate::eval::simple;
use crate::notation::san;
use crate::overlay;
use crate::rules::{Chess, Stage, State};

pub fn spot(square: Square) -> Spot {
    Spot(square.0.into())
}

fn setup(state: &State) -> Setup {
    match &state.stage {
        Stage::Playing => state.board.setup(),
        Stage::Undealt => Setup::EMPTY,
        Stage::Draft(setup) => **setup,
    }
}

impl Draw<State, Move> for Chess {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let (setup, board, is_playing) =
            (setup(state), &state.board, state.stage == Stage::Playing);
        let checked = (is_playing && board.in_check()).then(|| board.king(board.side));
        let cell = |square: Square| Cell {
            spot: spot(square),
            name: square.to_string(),
            piece: setup.pieces[square.index()].map(|Piece { side, role }| scene::Piece {
                id: square.0.into(),
                owner: side.player(),
                shape: PieceShape::CHESSMEN[role.index()].0,
            }),
            marks: [(DARK & square.bit() != 0, Mark::Dark), (checked == Some(square), Mark::Check)]
                .into_iter()
                .filter_map(|(applies, mark)| applies.then_some(mark))
                .collect(),
        };
        let labels = |letters: &str| letters.chars().map(String::from).collect();
        let grid = Grid {
            columns: 8,
            cells: Square::all().map(|square| cell(square.seen_by(Side::Black))).collect(),
            surface: Surface::Chequered,
            axes: Some((labels("abcdefgh"), labels("87654321"))),
            ..Grid::default()
        };
        let lead = if is_playing { simple::material(board)[0].points / 100 } else { 0 };
        let leader = if lead > 0 { Side::White } else { Side::Black };
        let ahead =
            Gauge::figure(format!("{} is ahead by", leader.name()), lead.abs()).of(leader.player());
        let idle = Gauge::meter(
            "moves towards a draw",
            setup.clock / 2,
            if self.claims { 50 } else { 75 },
        );
        let gauges = [(lead != 0).then_some(ahead), (setup.clock >= 20).then_some(idle)];
        Scene::new(vec![Part::Grids(vec![grid])], gauges.into_iter().flatten().collect())
    }

    fn picks(&self, _: &State, action: Move) -> Vec<Pick> {
        let squares = [action.from(), san::destination(action, self.is_960)];
        let picks = squares.into_iter().map(|square| Pick::Spot(spot(square)));
        let promotion = action.promotion().map(|role| Pick::Button(role.name()));
        picks.chain(promotion).filter(|_| action.dealt().is_none()).collect()
    }

    fn overlays(&self) -> &'static [Overlay] {
        overlay::NAMED
    }

    fn other_overlays(&self) -> Option<&'static str> {
        Some("a formula")
    }

    fn overlay(&self, state: &State, text: &str) -> Result<Vec<(Spot, Mark)>> {
        overlay::evaluate(&state.board, text)
            .map(|set| squares(set).map(|square| (spot(square), Mark::Lit)).collect())
    }
}

/// The men, in the order of their brushes, which come first.
fn men() -> impl Iterator<Item = Piece> {
    Side::BOTH.into_iter().flat_map(|side| Role::ALL.map(|role| Piece::new(side, role)))
}

impl Edit<State> for Chess {
    fn brushes(&self) -> Vec<Brush> {
        let brush = |man: Piece| {
            Brush::for_spots(
                format!("{} {}", man.side.name().to_lowercase(), man.role.name()),
                man.letter(),
            )
        };
        let rest = [
            Brush::for_spots("empty", '.'),
            Brush::for_spots("castling right of a rook", 'o'),
            Brush::for_all("other side to move", 't'),
            Brush::for_all("clear", 'c'),
            Brush::for_all("usual start", 'u'),
        ];
        men().map(brush).chain(rest).collect()
    }

    fn edit(&self, state: &mut State, brush: usize, spot: Option<Spot>) {
        let (mut draft, square) = (setup(state), Square(spot.map_or(0, |spot| spot.0 as u8)));
        match brush {
            0..=12 => draft.pieces[square.index()] = men().nth(brush),
            13 => draft.castling ^= square.bit(),
            14 => draft.side = draft.side.other(),
            15 => draft = Setup::EMPTY,
            _ => draft = Setup::start(STANDARD_START),
        }
        let was = setup(state);
        let rooks = |side| {
            let kings = draft.set(side, Role::King) & bits::rank(side, 0);
            let has_stayed = kings != 0 && (brush > 12 || kings == was.set(side, Role::King));
            if has_stayed { draft.set(side, Role::Rook) & bits::rank(side, 0) } else { 0 }
        };
        draft.castling &= rooks(Side::White) | rooks(Side::Black);
        state.stage = Stage::Draft(Box::new(Setup { passed: None, clock: 0, ..draft }));
    }
}
