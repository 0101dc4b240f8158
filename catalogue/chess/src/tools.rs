//! Chess's own commands.

use kempelen_core::Result;
use kempelen_search::Budget;
use kempelen_session::{Findings, GameKit};

use crate::board::mailbox::{self, Mailbox, address};
use crate::book::{self, Book};
use crate::notation::san;
use crate::rules::{Chess, State};

pub fn with_tools(kit: GameKit<Chess>) -> GameKit<Chess> {
    kit.tool(
        "mailbox",
        &[],
        "show the 10×12 mailbox, and each move as an addition to an address",
        show_mailbox,
    )
    .tool(
        "book",
        &["GAMES.pgn", "BOOK.bin", "[PLIES]"],
        "make a Polyglot book of the first 24 plies",
        book::build,
    )
    .tool(
        "probe",
        &["[BOOK]"],
        "list a book's moves in the position, with weights and biases",
        probe,
    )
}

fn show_mailbox(_: &Chess, state: &State, _: &[String], _: &Budget) -> Result<Findings> {
    let (board, mut moves) = (&state.board, Vec::new());
    let row = |(index, cells): (usize, &[i8])| {
        format!(
            "{:>3}:{}\n",
            10 * index,
            cells.iter().map(|cell| format!("{cell:>4}")).collect::<String>()
        )
    };
    mailbox::push_moves(board, &mut moves);
    let line = |action: crate::board::Move| {
        let (from, to) = (address(action.from()), address(action.to()));
        format!("{:<8}{from} {:+3} = {to}\n", san::write(board, action), to - from)
    };
    Ok(vec![
        (
            "cells",
            Mailbox::of(board)
                .cells
                .chunks(10)
                .enumerate()
                .rev()
                .map(row)
                .collect::<String>()
                .into(),
        ),
        ("moves", moves.into_iter().map(line).collect::<String>().into()),
    ])
}

fn probe(_: &Chess, state: &State, arguments: &[String], _: &Budget) -> Result<Findings> {
    let (book, board) =
        (Book::named(arguments.first().map_or("built-in", String::as_str))?, &state.board);
    let line = |(action, weight)| {
        let biases: String =
            book.biases(board, action).iter().map(|bias| format!(" {bias}")).collect();
        format!("{:<8}{weight:>5}{biases}\n", san::write(board, action))
    };
    Ok(vec![
        ("key", format!("{:016x}", board.book_key()).into()),
        ("moves", book.moves(board).into_iter().map(line).collect::<String>().into()),
    ])
}
