//! Writing a game in PBN's export format. That has no variations.

use kempelen_core::{Error, Result};
use kempelen_session::{Token, Transcript};

use super::super::calls::{Call, SEATS};
use super::super::deal::{Board, card_name, hands_text, vulnerability};
use super::super::notation::{parse, parse_move};
use super::super::rules::{Action, State};
use super::{NOTE, REFERENCE};

/// The tags that every game has, in their order.
const MANDATORY: [&str; 15] = [
    "Event",
    "Site",
    "Date",
    "Board",
    "West",
    "North",
    "East",
    "South",
    "Dealer",
    "Vulnerable",
    "Deal",
    "Scoring",
    "Declarer",
    "Contract",
    "Result",
];

fn tag(name: &str, value: &str) -> String {
    // The backslashes in a table's heading are its own syntax, and stay single.
    let is_table = name.ends_with("Table")
        && !value.ends_with('\\')
        && !value.contains("\\\\")
        && !value.contains('"');
    let value = if is_table { value.into() } else { value.replace('\\', "\\\\") }
        .replace('"', "\\\"")
        .replace(char::is_control, " ");
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    format!("[{name} \"{value}\"]\n")
}

fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace('}', ")"))
}

/// The first of the 16 standard boards that has this dealer and this vulnerability.
fn number(board: Board) -> usize {
    let vulnerable = usize::from(board.vulnerable[0]) + 2 * usize::from(board.vulnerable[1]);
    1 + board.dealer + 4 * ((4 + vulnerable - board.dealer) % 4)
}

/// What the game itself says of a mandatory tag.
fn derived(state: &State, name: &str) -> Option<String> {
    let (board, letter) = (state.board, |seat: usize| SEATS[seat][..1].to_owned());
    match name {
        "Dealer" => Some(letter(board.dealer)),
        "Vulnerable" => Some(vulnerability(board.vulnerable).into()),
        "Deal" => Some(hands_text(board.hands)),
        "Declarer" if state.auction.is_over() => {
            Some(state.contract.map_or(String::new(), |it| letter(it.declarer)))
        }
        "Contract" if state.auction.is_over() => {
            Some(state.contract.map_or("Pass".into(), |it| it.name()))
        }
        "Result" if state.is_over() => {
            Some(state.contract.map_or(String::new(), |_| state.declarers_tricks().to_string()))
        }
        _ => None,
    }
}

pub fn write(transcript: &Transcript) -> Result<String> {
    let mut state =
        parse(transcript.from.as_deref().ok_or(Error::input("it has no deal"))?, (0, [false; 2]))?;
    if !state.is_dealt() {
        return Err(Error::input("it has no deal"));
    }
    let call = |call: Call| if call == Call::Pass { "Pass".into() } else { call.to_string() };
    let calls = state.auction.calls.iter().filter(|_| !state.is_set).map(|&it| call(it)).collect();
    // The words of the auction and of the play, and the notes that follow each.
    let (mut words, mut notes): ([Vec<String>; 2], [String; 2]) =
        ([calls, state.played.iter().map(|it| card_name(it.1)).collect()], Default::default());
    let (mut preface, mut tables, mut depth) = (String::new(), Vec::new(), 0);
    for token in &transcript.text {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        let section = usize::from(!state.played.is_empty());
        let said = match token {
            _ if depth != 0 => continue,
            Token::Action(_) if state.is_over() => {
                return Err(Error::input("it goes on after the end of the deal"));
            }
            Token::Action(text) => {
                let action = parse_move(&state, text)?;
                match action {
                    Action::Call(it) => words[0].push(call(it)),
                    Action::Play(card) => words[1].push(card_name(card)),
                    Action::Deal(_) => {}
                }
                state.apply(action);
                continue;
            }
            Token::Comment(text) => comment(text),
            Token::Mark(mark) => format!("${mark}"),
            Token::Property(name, values) if name == REFERENCE => format!("={}=", values.concat()),
            Token::Property(name, values) if name == NOTE => {
                notes[section] += &tag(NOTE, &values.concat());
                continue;
            }
            Token::Property(name, rows) => {
                tables.push((name, rows));
                continue;
            }
            _ => continue,
        };
        match words[section].last_mut() {
            Some(word) => *word += &format!(" {said}"),
            None if matches!(token, Token::Comment(_)) => preface += &(said + "\n"),
            None => {}
        }
    }

    let given = |name: &str| {
        transcript
            .tags
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.clone())
    };
    // A result that was stated stands, since a director may have changed it.
    let stated = |name: &str| transcript.result.clone().filter(|_| name == "Result");
    let value = |name| {
        stated(name)
            .or(derived(&state, name))
            .or(given(name))
            .or((name == "Board").then(|| number(state.board).to_string()))
            .unwrap_or("?".into())
    };
    let mut text = MANDATORY.map(|name| tag(name, &value(name))).concat() + &preface;
    let ending =
        |is_whole: bool, mark: &str| if is_whole { String::new() } else { format!("{mark}\n") };
    if !words[0].is_empty() {
        let rows: String = words[0].chunks(4).map(|row| row.join(" ") + "\n").collect();
        text += &(tag("Auction", &SEATS[state.board.dealer][..1])
            + &rows
            + &ending(state.auction.is_over(), "*"));
    }
    text += &notes[0];
    if let Some(&(first, _)) = state.played.first() {
        let row = |(trick, words): (&[(usize, _)], &[String])| {
            let of_seat = |seat: usize| {
                trick.iter().position(|it| it.0 == seat % 4).map_or("-", |at| &words[at])
            };
            (first..first + 4).map(of_seat).collect::<Vec<_>>().join(" ") + "\n"
        };
        let rows: String = state.played.chunks(4).zip(words[1].chunks(4)).map(row).collect();
        text +=
            &(tag("Play", &SEATS[first][..1]) + &rows + &ending(state.is_over(), "*") + &notes[1]);
    }
    let mut others: Vec<_> = transcript
        .tags
        .iter()
        .filter(|(name, _)| MANDATORY.iter().all(|it| !it.eq_ignore_ascii_case(name)))
        .collect();
    others.sort_by_key(|(name, _)| (name.ends_with("Table") && name != "Table", name));
    for (name, value) in others {
        let rows =
            tables.iter().filter(|(table, _)| *table == name).flat_map(|(_, rows)| rows.iter());
        text += &(tag(name, value) + &rows.map(|row| format!("{row}\n")).collect::<String>());
    }
    Ok(text + "\n")
}
