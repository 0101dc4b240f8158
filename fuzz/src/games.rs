//! Files of games.

use kempelen::core::Result;
use kempelen::session::files::{TextStream, decode};
use kempelen::session::{Record, Table, Transcript};

use crate::notation::{refuse_paths, shown};
use crate::{REGISTRY, Reader, fixture};

pub(crate) fn readers() -> Vec<Reader> {
    let own = |format: &'static str| {
        Reader::of_file((format, &format!("games.{format}")), move |bytes| games(bytes, format))
    };
    let records = ["record-v1.json", "record-v1-life.json", "record-v1-marked.json"].map(fixture);
    let transcripts = ["transcript-v1.jsonl", "transcript-v1-go.jsonl"].map(fixture);
    let stored = [
        Reader::new(("record", "record"), records, record),
        Reader::new(("record", "transcript"), transcripts, |bytes| games(bytes, "json")),
    ];
    let stored = stored.map(|reader| Reader { is_saved: true, ..reader });
    ["pgn", "pdn", "sgf", "pbn"].map(own).into_iter().chain(stored).collect()
}

/// A game that was read must be written, and read again as the same game.
fn rewritten(game: &Transcript) -> Result<String> {
    let format = REGISTRY.format_for(&game.game)?;
    let text = (format.write)(game).unwrap_or_else(|error| panic!("it cannot be written: {error}"));
    let again = (format.read)(TextStream::of_bytes(text.clone())).next().expect("it holds a game");
    let again = again.unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!((&again.moves, &again.position), (&game.moves, &game.position), "{text}");
    game.record(&REGISTRY).map(|_| text)
}

fn games(bytes: &[u8], extension: &str) -> Result<String> {
    let games = REGISTRY.transcripts(TextStream::of_bytes(bytes.to_vec()), extension)?;
    // The games after a bad one are read too.
    games.map(|game| rewritten(&game?)).collect::<Vec<_>>().into_iter().collect()
}

fn record(bytes: &[u8]) -> Result<String> {
    let record = Record::parse(&decode(bytes))?;
    refuse_paths(&record.entry, &REGISTRY.entry(&record.entry)?.params)?;
    let session = record.replay(&REGISTRY)?;
    let (written, people) = (shown(&session), vec![Table::HUMAN; record.seats.len()]);
    Table::new(session, &people)?.annotate(&record)?;
    let _ = Transcript::of(&REGISTRY, &record);
    Ok(written)
}
