//! What the readers cost as their input grows, and how they refuse too much of it. It needs Linux.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::Result;

use crate::peers::{median, timed};
use crate::product::{Product, fresh_folder};
use crate::verdict;

/// A command, in which `{}` is a file; and that file's head, a part that repeats, and its tail. `§` is the part's number.
type Input = (&'static str, [&'static str; 3]);

/// Each with a usual number of parts.
const GROWING: [(&str, Input, usize); 14] = [
    ("FENs", ("show chess --file {}", ["", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 §\n", ""]), 2000),
    (
        "PGN games",
        ("convert {}", ["", "[Round \"§\"]\n1. e4 {so} e5 (1... c5) 2. Nf3 *\n", ""]),
        5000,
    ),
    ("PGN variations", ("convert {}", ["1. e4 ", "(1. d4 {§}) ", "*"]), 10_000),
    ("PDN games", ("convert {}", ["", "[GameType \"21\"]\n1. 11-15 22-18 2. 15x22 *\n", ""]), 5000),
    ("SGF variations", ("convert {}", ["(;SZ[9];B[aa]", "(;W[bb]C[§])", ")"]), 10_000),
    ("PBN deals", ("convert {}", ["", DEAL, ""]), 2000),
    ("a record's actions", ("show nim --file {}", [RECORD, "\"1:1\",", "\"1:1\"]}"]), 20_000),
    (
        "RLE rows",
        ("run life --steps 0 --file {}", ["x = 0, y = 0\n", "3o20b2obo$\n", "!"]),
        100_000,
    ),
    ("Life 1.06 cells", ("run life --steps 0 --file {}", ["#Life 1.06\n", "§ 7\n", ""]), 100_000),
    ("a maze's rows", ("solve maze --file {}", ["S", MAZE_ROW, MAZE_END]), 2500),
    ("numbers to test", ("make dice-test --file {}", ["", "1\n5\n3\n6\n2\n4\n4\n", ""]), 20_000),
    ("dates", ("make calendar:year=2024 --file {}", ["", "14 March,party §\n", ""]), 500),
    (
        "a text to imitate",
        (
            "make poem --file {}",
            ["", "The cat § sat down at night,\nand all the mice took flight.\n", ""],
        ),
        5000,
    ),
    ("a tune", ("make music --file {}", ["", "C4/16 D E F | ", ""]), 2000),
];
const DEAL: &str = "[Board \"§\"]\n[Deal \"N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432\"]\n\n";
const RECORD: &str = r#"{"format":"kempelen-record","version":1,"entry":"nim:heaps=9999999","seed":0,"seats":[],"actions":["#;
const MAZE_ROW: &str = "...............................\n.";
const MAZE_END: &str = "..............................C\n";

/// Each is past some limit well before that of a file's size.
const EXCESSIVE: [(&str, Input); 33] = [
    ("one FEN", ("show chess --file {}", ["", "8/", ""])),
    ("one position's words", ("show sliding --file {}", ["", "1 ", ""])),
    ("a PGN comment", ("convert {}", ["1. e4 {", "words ", ""])),
    ("PGN nesting", ("convert {}", ["1. e4 ", "(1. d4 ", ""])),
    ("PGN marks", ("convert {}", ["1. e4 ", "$1", ""])),
    ("PGN tags", ("convert {}", ["", "[A \"\"]", ""])),
    ("PDN variations", ("convert {}", ["[GameType \"21\"]\n1. 11-15 ", "(9-13)", ""])),
    ("SGF nesting", ("convert {}", ["(;SZ[9]", "(;", ""])),
    ("SGF values", ("convert {}", ["(;SZ[9]C", "[]", ")"])),
    ("SGF properties", ("convert {}", ["(;SZ[9]", "N[]", ")"])),
    ("a PBN auction", ("convert {}", ["[Dealer \"N\"]\n[Auction \"N\"]\n", "Pass\n", ""])),
    ("a record's actions", ("show nim --file {}", [RECORD, "\"1\",", "\"1\"]}"])),
    ("JSON nesting", ("show nim --file {}", ["{\"a\":", "[", ""])),
    ("a transcript", ("convert {}", ["{\"game\":\"chess\",\"text\":[", "\"node\",", ""])),
    ("RLE squares", ("run life --steps 0 --file {}", ["x = 0, y = 0\n", "o16$", "!"])),
    ("plaintext squares", ("run life --steps 0 --file {}", ["!Name: tall\n", "O\n", ""])),
    ("Life 1.06 squares", ("run life --steps 0 --file {}", ["#Life 1.06\n", "§00 7\n", ""])),
    ("a maze's cells", ("solve maze --file {}", ["", "..\n", ""])),
    ("a field's flowers", ("solve flowers --file {}", ["", "1 2\n", ""])),
    ("rows of payoffs", ("solve matrix --file {}", ["", "1,2\n", ""])),
    ("cells of payoffs", ("solve matrix --file {}", ["", "1,", ""])),
    ("a square's rows", ("make magic-square --file {}", ["", "1 2\n", ""])),
    ("numbers to test", ("make dice-test --file {}", ["", "1\n", ""])),
    ("dates", ("make calendar --file {}", ["", "1 May,a\n", ""])),
    (
        "a class's decisions",
        (
            "tool company reports {}",
            ["round,firm,price,output,hiring,investment,advertising\n", "1,A,,,,,\n", ""],
        ),
    ),
    ("TOML", ("make report --file {}", ["a = ", "[", ""])),
    ("words", ("show word-ladder:words={}", ["", "ab\n", ""])),
    ("a text to imitate", ("make poem --file {}", ["", "a ", ""])),
    ("a tune", ("make music --file {}", ["", "C ", ""])),
    ("openings' names", ("show chess:names={}", ["a\tb\t", "e4 ", ""])),
    ("weights", ("analyse chess --agent best:weights={}", ["{\"format\":\"", "a", ""])),
    ("SGF names", ("convert {}", ["(;SZ[9]", "N§[]", ")"])),
    ("a learner's memory", ("analyse hexapawn --agent matchbox:file={}", ["", "é", ""])),
];
/// Just within the limit of a file's size, and past it.
const EXCESS_BYTES: [usize; 2] = [120 << 20, 260 << 20];
const MOST_SECONDS: f64 = 10.0;
/// Ten times the input may cost so many times as much.
const MOST_GROWTH: f64 = 15.0;

/// Writes the file, with parts until `is_enough` says so of their number and their bytes.
fn write(
    path: &Path,
    [head, part, tail]: [&str; 3],
    is_enough: impl Fn(usize, usize) -> bool,
) -> Result<()> {
    let mut file = std::io::BufWriter::new(std::fs::File::create(path)?);
    file.write_all(head.as_bytes())?;
    let (batch, mut count, mut bytes) = (part.repeat(500), 0, 0);
    while !is_enough(count, bytes) {
        let numbered = |offset: usize| part.replace('§', &(count + offset + 1).to_string());
        let text = if part.contains('§') { &(0..500).map(numbered).collect() } else { &batch };
        file.write_all(text.as_bytes())?;
        (count, bytes) = (count + 500, bytes + text.len());
    }
    Ok(file.write_all(tail.as_bytes())?)
}

fn command(product: &Product, words: &str, file: &Path) -> Command {
    let mut command = Command::new(product.path());
    command
        .args(words.split(' ').map(|word| word.replace("{}", &file.to_string_lossy())))
        .arg("--json");
    command
}

fn growth(product: &Product, file: &Path) -> Result<()> {
    println!(
        "| Input | Parts | Time | Memory | At ten times: time, memory |\n{}|",
        "| --- ".repeat(5)
    );
    for (name, (words, text), usual) in GROWING {
        let cost = |parts: usize| -> Result<_> {
            write(file, text, |count, _| count >= parts)?;
            let runs = (0..3).map(|_| timed(&command(product, words, file)).map(|it| (it.0, it.1)));
            let (seconds, megabytes) = runs.collect::<Result<_>>()?;
            Ok([median(seconds), median(megabytes)])
        };
        let ([seconds, megabytes], large) = (cost(usual)?, cost(10 * usual)?);
        let (slower, larger) = (large[0] / seconds, large[1] / megabytes);
        let verdict = verdict(slower.max(larger) <= MOST_GROWTH);
        println!(
            "| {name} | {usual} | {seconds:.3} s | {megabytes:.0} MB | {slower:.1}×, {larger:.1}×: {verdict} |"
        );
    }
    Ok(())
}

fn refusals(product: &Product, file: &Path, wanted: &str) -> Result<()> {
    println!(
        "\n| Too much of | Refused in, at 120 MB and at 260 MB | Status 2 within 1 GB |\n| --- | --- | --- |"
    );
    for (name, (words, text)) in EXCESSIVE.into_iter().filter(|it| it.0.contains(wanted)) {
        let refusal = |size: usize| -> Result<_> {
            write(file, text, |_, bytes| bytes >= size)?;
            let (own, mut capped) = (command(product, words, file), Command::new("sh"));
            capped.args(["-c", "ulimit -v 1048576; ulimit -t 20; exec \"$@\"", "sh"]);
            capped
                .arg(own.get_program())
                .args(own.get_args())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            let started = Instant::now();
            Ok((capped.status()?.code() == Some(2), started.elapsed().as_secs_f64()))
        };
        let [within, past] = [refusal(EXCESS_BYTES[0])?, refusal(EXCESS_BYTES[1])?];
        let is_met = within.0 && past.0 && within.1.max(past.1) <= MOST_SECONDS;
        println!("| {name} | {:.1} and {:.1} s | {} |", within.1, past.1, verdict(is_met));
    }
    Ok(())
}

/// With `only`, it tries just the excesses that have those words in their names.
pub fn bench(only: Option<&str>) -> Result<()> {
    let (product, file) = (Product::build()?, fresh_folder("readers")?.join("input"));
    let outcome = if only.is_none() { growth(&product, &file) } else { Ok(()) };
    let outcome = outcome.and_then(|()| refusals(&product, &file, only.unwrap_or_default()));
    std::fs::remove_file(file).ok();
    outcome
}
