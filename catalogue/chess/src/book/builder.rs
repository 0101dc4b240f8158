//! Makes a book from games and their variations.

use kempelen_common::number_in;
use kempelen_core::{Error, Result};
use kempelen_search::{Budget, Stopped};
use kempelen_session::files::{TextStream, write_atomically};
use kempelen_session::{Findings, Token, Transcript};
use rustc_hash::FxHashMap;

use super::{Bias, Book, Entry, code};
use crate::board::{Board, Move, Side};
use crate::pgn::{Reader, first_board, read_move};
use crate::rules::{Chess, State};

const PLIES: u64 = 24;
/// What a move takes in memory while the book is being made, at worst.
const BYTES_A_MOVE: usize = 96;

/// A position's key and a move's code.
type Place = (u64, u16);

#[derive(Default)]
struct Builder {
    weights: FxHashMap<Place, u64>,
    biases: FxHashMap<Place, Vec<Bias>>,
}

impl Builder {
    /// A move counts 3 in a game that its side won, 1 in one that it lost, and otherwise 2. One marked
    /// `?` or `??` counts nothing. A game with a fault adds nothing.
    fn add(&mut self, game: &Transcript, plies: u64) -> Result<()> {
        let (first, mut moves) = (first_board(game.from.as_deref())?, Vec::new());
        let ply = |board: &Board| 2 * u64::from(board.number) + board.side as u64;
        let (end, mut biases) = (ply(&first) + plies, Vec::new());
        // For each open line: the boards before and after its last move, and that move's index in `moves`.
        let mut lines = vec![(first, first, None)];
        for token in &game.text {
            let depth = lines.len() - 1;
            let (before, board, last) = lines[depth];
            match (token, last) {
                (Token::Action(text), _) => {
                    let action = read_move(&board, text)?;
                    let weight = match (game.result.as_deref().filter(|_| depth == 0), board.side) {
                        (Some("1-0"), Side::White) | (Some("0-1"), Side::Black) => 3,
                        (Some("1-0" | "0-1"), _) => 1,
                        _ => 2,
                    };
                    let index = (ply(&board) < end && action != Move::NULL).then(|| {
                        moves.push(((board.book_key(), code(action)), weight));
                        moves.len() - 1
                    });
                    lines[depth] = (board, board.after(action), index);
                }
                (Token::Mark(2 | 4), Some(last)) => moves[last].1 = 0,
                (Token::Comment(text), Some(last)) => {
                    biases.extend(
                        Bias::in_comment(text)?.into_iter().map(|bias| (moves[last].0, bias)),
                    );
                }
                (Token::Open, _) => lines.push((before, before, None)),
                (Token::Close, _) => lines.truncate(depth.max(1)),
                _ => {}
            }
        }
        moves
            .into_iter()
            .for_each(|(place, weight)| *self.weights.entry(place).or_default() += weight);
        for (place, bias) in biases {
            let known = self.biases.entry(place).or_default();
            known.extend((!known.contains(&bias)).then_some(bias));
        }
        Ok(())
    }

    /// A move's further biases go in entries of no weight, which other programs pass over.
    fn finish(self) -> Book {
        let mut moves: Vec<_> = self.weights.into_iter().collect();
        moves.sort_by_key(|&((key, action), weight)| (key, std::cmp::Reverse(weight), action));
        let mut entries = Vec::new();
        for position in moves.chunk_by(|one, other| one.0.0 == other.0.0) {
            let divisor = position[0].1.div_ceil(u16::MAX.into()).max(1);
            for &(place @ (key, action), weight) in position {
                let mut learnt =
                    self.biases.get(&place).into_iter().flatten().map(|bias| bias.encode());
                let (weight, learn) = (weight.div_ceil(divisor) as u16, learnt.next().unwrap_or(0));
                entries.extend((weight > 0 || learn > 0).then_some(Entry {
                    key,
                    action,
                    weight,
                    learn,
                }));
                entries.extend(learnt.map(|learn| Entry { key, action, weight: 0, learn }));
            }
        }
        Book(entries)
    }
}

/// The book of a PGN that must have no fault.
pub fn from_clean(text: TextStream) -> Result<Book> {
    let mut builder = Builder::default();
    for (number, game) in (1..).zip(Reader::new(text)) {
        builder.add(&game?, PLIES).map_err(|error| error.at(format!("game {number}")))?;
    }
    Ok(builder.finish())
}

/// The tool: GAMES, BOOK and PLIES. Bad games are left out and reported, after the book is written.
pub fn build(_: &Chess, _: &State, arguments: &[String], budget: &Budget) -> Result<Findings> {
    const FAULTS_NAMED: usize = 20;
    let plies = arguments.get(2).map_or(Ok(PLIES), |text| number_in("PLIES", text, 1..=1000))?;
    let (mut builder, mut games, mut faults) = (Builder::default(), 0_usize, Vec::new());
    let (source, mut skipped) = (&arguments[0], 0);
    for (number, game) in (1..).zip(Reader::new(TextStream::open(source.as_ref(), None)?)) {
        let added = game
            .and_then(|game| builder.add(&game, plies).map_err(|e| e.at(format!("game {number}"))));
        match added {
            Ok(()) => games += 1,
            Err(fault) => {
                faults.extend((skipped < FAULTS_NAMED).then(|| format!("\n  {source}: {fault}")));
                skipped += 1;
            }
        }
        if budget.cancel.is_cancelled() {
            return Err(Stopped::Cancelled.into());
        } else if builder.weights.len() * BYTES_A_MOVE > budget.megabytes << 20 {
            return Err(Error::failure(format!(
                "at game {number} the book needs more --memory, or fewer PLIES"
            )));
        }
    }
    let book = builder.finish();
    if book.0.is_empty() {
        return Err(Error::input(format!("{source} holds no moves for a book{}", faults.concat())));
    }
    write_atomically(arguments[1].as_ref(), &book.bytes())?;
    if skipped > 0 {
        let faults = faults.concat();
        return Err(Error::input(format!(
            "the book was made of {games} games, and {skipped} were skipped:{faults}"
        )));
    }
    Ok(vec![("games", games.into()), ("entries", book.0.len().into())])
}
