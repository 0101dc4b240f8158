//! An input of each kind that the fuzzer has found a fault with.

use crate::READERS;

/// What the reader with this name makes of `input`, or its refusal.
fn outcome(name: &str, input: &[u8]) -> String {
    let reader = READERS.iter().find(|reader| reader.name == name).unwrap();
    (reader.read)(input).unwrap_or_else(|error| error.to_string())
}

#[test]
fn a_game_that_begins_with_a_nul_is_written_so_that_it_reads_again() {
    assert_eq!(outcome("games.pgn", b" {\0so} 1. e4 *"), "{ so} 1. e4 *\n\n");
}
