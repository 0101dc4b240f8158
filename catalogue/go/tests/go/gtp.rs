use std::io::{Cursor, Read, Seek};

use crate::*;

/// The replies to commands that have `;` between them, each without the empty line that ends it.
fn ask(commands: &str) -> Vec<String> {
    let (mut file, mut replies) = (tempfile::tempfile().unwrap(), String::new());
    let input = Box::new(Cursor::new(commands.replace(';', "\n")));
    (registry().protocol("gtp").unwrap().serve)(
        input,
        Box::new(file.try_clone().unwrap()),
        "trained",
    )
    .unwrap();
    file.rewind().and_then(|()| file.read_to_string(&mut replies)).unwrap();
    replies
        .strip_suffix("\n\n")
        .unwrap()
        .split("\n\n")
        .map(|reply| reply.trim_end().to_owned())
        .collect()
}

fn last(commands: &str) -> String {
    ask(commands).pop().unwrap()
}

#[test]
fn it_keeps_to_the_protocols_form() {
    let replies = ask(
        "protocol_version\r;;# a comment;7\tname # more;8 fly;known_command undo;known_command fly;9;quit;name",
    );
    assert_eq!(
        replies,
        [
            "= 2",
            "=7 Kempelen",
            "?8 unknown command",
            "= true",
            "= false",
            "?9 unknown command",
            "="
        ]
    );
    for command in last("list_commands")[2..].lines() {
        assert_ne!(last(command), "? unknown command");
    }
    assert_eq!(
        ask(&format!("{};name", "x".repeat(200_000))),
        ["? the line is too long", "= Kempelen"]
    );
}

#[test]
fn failures_are_in_the_protocols_words() {
    for (commands, reply) in [
        ("boardsize 20", "? unacceptable size"),
        ("boardsize nine", "? syntax error"),
        ("komi nan", "? syntax error"),
        ("play red a1", "? syntax error"),
        ("play b a1;play w A1", "? illegal move"),
        ("boardsize 9;play b t19", "? illegal move"),
        ("play b a1;undo;undo", "? cannot undo"),
        ("fixed_handicap 10", "? invalid number of stones"),
        ("fixed_handicap 2;undo", "? cannot undo"),
        ("play b a1;fixed_handicap 2", "? board not empty"),
        ("set_free_handicap a1 a1", "? bad vertex list"),
        ("set_free_handicap a1 pass", "? bad vertex list"),
        ("boardsize 3;place_free_handicap 9", "? invalid number of stones"),
        ("final_status_list asleep", "? syntax error"),
    ] {
        assert_eq!(last(commands), reply, "{commands}");
    }
    assert!(last("loadsgf no-such.sgf").starts_with("? cannot load file"));
}

#[test]
fn handicaps_are_the_specifications() {
    assert_eq!(last("fixed_handicap 5"), "= D4 Q16 D16 Q4 K10");
    assert_eq!(last("fixed_handicap 8"), "= D4 Q16 D16 Q4 D10 Q10 K4 K16");
    assert_eq!(last("place_free_handicap 14").split(' ').count(), 15);
}

#[test]
fn it_scores_and_names_the_dead() {
    let board = "boardsize 5;komi 0;play b c1;play b c2;play b c3;play b c4;play b c5;play w a1";
    assert_eq!(
        ask(&format!("{board};final_score;final_status_list dead;final_status_list seki"))[8..],
        ["= B+25", "= A1", "="]
    );
    assert_eq!(last(&format!("{board};undo;final_status_list dead")), "=");
}

#[test]
fn it_loads_a_record_up_to_a_move_and_captures() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(;SZ[5]KM[0.5];B[cc];W[aa];B[ba];W[ee];B[ab])").unwrap();
    let load = format!("loadsgf {}", file.path().display());
    assert!(last(&format!("{load} 5;showboard")).contains(" 5 O X . . .\n 4 . . . . ."));
    assert!(last(&format!("{load};showboard")).contains(" 5 . X . . .\n 4 X . . . ."));
    let replies = ask(&format!("{load};time_settings 0 1 20;genmove w;undo;undo;showboard"));
    assert!(replies[2].starts_with("= ") && replies[5].contains(" 5 O X . . ."), "{replies:?}");
}
