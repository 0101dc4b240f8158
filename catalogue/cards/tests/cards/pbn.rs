//! Portable Bridge Notation.

use std::collections::HashMap;

use kempelen_core::Result;
use kempelen_session::files::{self, TextStream};
use kempelen_session::{Record, Token, Transcript};

use crate::bridge::DEAL;
use crate::double_dummy::{public, solve_on_two_threads};
use crate::{at, finding, play, registry, text};

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Transcript>> {
    registry().transcripts(TextStream::of_bytes(bytes.as_ref().to_vec()), "pbn").unwrap().collect()
}

fn write(game: &Transcript) -> String {
    (registry().format_for("bridge").unwrap().write)(game).unwrap()
}

fn only(text: &str) -> Transcript {
    read(text).pop().unwrap().unwrap()
}

const GAME: &str = r#"% PBN 2.1
[Event "A \"friendly\" one"] [Board "7"]
[Dealer "S"] ; who else
[vulnerable "Both"]
[Deal "S:T98.A54.A1098.AQJ 765.876.765.T987 AKQ2.K32.Q32.432 -"]
{ A comment

with an empty line }
[Auction "S"]
1nt! =1= pass 3NT $3 AP
[Note "1:15-17"]
[Play "W"]
CT C2 CK CA {a gift}
S5 SA S3 S8?
- D2 D4 -
*
[Result "11"]
[OptimumResultTable "Declarer;Denomination\2R;Result\2R"]
N NT 11
S NT 11
"#;

#[test]
fn a_game_is_read_with_all_that_is_said_of_it() {
    let game = only(GAME);
    assert_eq!(
        game.position,
        format!(
            "{DEAL} dealer=S vulnerable=All 1NT pass 3NT pass pass pass CT C2 CK CA S8 S5 SA S3 D2 D4"
        )
    );
    assert_eq!(game.tags[0].1, "A \"friendly\" one");
    for token in [
        Token::Mark(1),
        Token::Mark(8),
        Token::Comment("a gift".into()),
        Token::Property("Note".into(), vec!["1:15-17".into()]),
    ] {
        assert!(game.text.contains(&token), "{token:?}");
    }
    let written = write(&game);
    for part in [
        "[Declarer \"S\"]\n[Contract \"3NT\"]\n[Result \"11\"]\n",
        "1NT $1 =1= Pass 3NT $3 Pass\nPass Pass\n[Note \"1:15-17\"]\n",
        "S5 SA S3 S8 $8\n- D2 D4 -\n*\n",
        "\\2R\"]\nN NT 11\nS NT 11\n",
    ] {
        assert!(written.contains(part), "{part} in {written}");
    }
    assert_eq!(write(&only(&written)), written);
    assert_eq!(only(&GAME.replace("S5 SA S3 S8?", "S8 S5 SA S3")).position, game.position);
    let windows = [&b"\xef\xbb\xbf\r\n"[..], GAME.replace('\n', " \r\n").as_bytes()].concat();
    assert_eq!(read(windows)[0].as_ref().unwrap().position, game.position);
}

#[test]
fn a_contract_needs_no_auction_a_void_is_empty_and_tags_are_inherited() {
    let deal = "N:.AKQJ.T987.65432 AKQJ.T987.65432. T987.65432..AKQJ 65432..AKQJ.T987";
    let games = read(format!(
        "[Deal \"{deal}\"]\n[Vulnerable \"EW\"]\n\n[Deal \"#\"]\n[Vulnerable \"#\"]\n[Declarer \"E\"]\n[Contract \"2Sx\"]\n[Play \"S\"]\nCA C7 C2 SJ\n"
    ));
    let game = games[1].as_ref().unwrap();
    assert_eq!(
        game.position,
        format!("{deal} dealer=N vulnerable=EW contract=2SX declarer=E CA C7 C2 SJ")
    );
    assert!(!write(game).contains("Auction") && only(&write(game)).position == game.position);
}

#[test]
fn a_bad_game_is_named_with_its_line_and_the_next_is_read() {
    for (old, new, fault) in [
        ("3NT $3", "1C", "line 10: 1C is insufficient"),
        ("CT C2", "CT H2", "line 13: H2 would be a revoke"),
        ("765.876", "A65.876", "a card is repeated"),
        ("765.876.765.T987", "-", "at most one hand"),
        ("[Play \"W\"]", "[Play \"E\"]", "West is on lead, not East"),
        ("[Result", "[Contract \"4S\"]\n[Result", "the auction ends in 3NT"),
        ("[Dealer \"S\"]", "[Dealer \"N\"]", "North is the dealer, and South calls first"),
        ("[Board \"7\"]", "[Board 7]", "line 2: a tag must be"),
        (" AP", " AP 4S", "after the end of the auction"),
        ("$3", "$x", "not an annotation"),
        ("[Board \"7\"]", "[Board \"7\"] stray", "`stray` belongs to no"),
    ] {
        let games = read(format!("{}\n{GAME}", GAME.replace(old, new)));
        let error = games[0].as_ref().unwrap_err().to_string();
        assert!(error.contains(fault) && error.contains("game 1") && games[1].is_ok(), "{error}");
    }
}

#[test]
fn an_auction_that_lacks_its_first_pass_yields_to_the_declarer_and_the_lead() {
    let game = only(&format!(
        "[Deal \"{DEAL}\"] [Dealer \"E\"] [Vulnerable \"All\"] [Declarer \"S\"] [Contract \"1NT\"]\n[Auction \"E\"] 1NT AP [Play \"W\"] CT"
    ));
    assert!(game.position.ends_with("contract=1NT declarer=S CT"));
    assert!(
        write(&game).contains("another declarer: 1NT AP}")
            && write(&game).contains("[Board \"10\"]")
    );
}

#[test]
fn a_played_deal_is_written_and_read_back() {
    for seed in 0..10 {
        let session = play(
            "bridge:dealer=any,vulnerable=any",
            seed,
            &["novice", "novice", "novice:blunder=0.1", "novice"],
        );
        let game =
            Transcript::of(&registry(), &Record::of(&session, vec!["novice".into(); 4])).unwrap();
        assert_eq!(only(&write(&game)).position, text(&session, None));
    }
}

#[test]
fn a_damaged_file_never_panics() {
    let mut rng = kempelen_core::Rng::new(1);
    for _ in 0..3000 {
        let mut bytes = GAME.as_bytes().to_vec();
        for _ in 0..2 {
            let (at, letters) =
                (10 + rng.below(bytes.len() - 10), b"\"[]{};=$!?-*+\\#%\n 1SNX\xe9");
            bytes[at] = letters[rng.below(letters.len())];
        }
        for game in read(bytes).into_iter().flatten() {
            assert_eq!(only(&write(&game)).position, game.position);
        }
    }
}

#[test]
#[ignore = "it needs the public data"]
fn the_public_files_are_read_and_their_tables_and_pars_match() {
    let (mut solved, mut counts) = (HashMap::new(), [0; 3]);
    for file in std::fs::read_dir(public("pbn")).unwrap() {
        for game in
            read(files::read(&file.unwrap().path()).unwrap()).into_iter().map(Result::unwrap)
        {
            assert_eq!(only(&write(&game)).position, game.position);
            let board = game.position.split(' ').take(6).collect::<Vec<_>>().join(" ");
            let rows = game.text.iter().find_map(|token| match token {
                Token::Property(name, rows) if name == "OptimumResultTable" => Some(rows),
                _ => None,
            });
            counts[0] += 1;
            let Some(rows) = rows else { continue };
            let study = solved
                .entry(board.clone())
                .or_insert_with(|| solve_on_two_threads(&at("bridge", &board)));
            for row in rows.iter().map(|row| row.split(' ').collect::<Vec<_>>()) {
                assert_eq!(finding(study, "tricks")[row[0]][row[1]].to_string(), row[2], "{board}");
            }
            counts[1] += 1;
            if let Some((_, score)) = game.tags.iter().find(|(name, _)| name == "OptimumScore") {
                let (side, points) = score.split_once(' ').unwrap();
                assert_eq!(
                    finding(study, "par"),
                    points.parse::<i32>().unwrap() * if side == "NS" { 1 } else { -1 },
                    "{board}"
                );
                counts[2] += 1;
            }
        }
    }
    assert!(counts.iter().all(|count| *count >= 300), "{counts:?}");
}
