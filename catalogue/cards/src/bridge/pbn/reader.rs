//! Reading games, and checking every call and card.

use kempelen_core::{Error, Result, quoted};
use kempelen_session::files::TextStream;
use kempelen_session::{Token, Transcript, Transcripts};

use super::super::calls::{Auction, Call, Contract, SEATS, seat_of};
use super::super::deal::{Board, card_name, parse_hands, parse_vulnerability};
use super::super::notation::{begin, parse_move, text};
use super::super::rules::{Action, State};
use super::lexer::{self, Item, Items};
use super::{NOTE, REFERENCE};
use crate::deck::Card;

const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A word of the auction or the play, its line, and what is said of it.
type Step = (usize, String, Vec<Token>);

/// The auction or the play.
#[derive(Default)]
struct Section {
    /// The seat that its tag names.
    first: Option<usize>,
    steps: Vec<Step>,
    notes: Vec<Token>,
}

/// A game, sorted into its parts.
#[derive(Default)]
struct Game {
    tags: Vec<(String, String)>,
    /// The comments and tables that belong to no call or card.
    preface: Vec<Token>,
    sections: [Section; 2],
}

/// Splits the annotations off the end of a word. The suffixes of a card are the glyphs from 7, and of a call from 1.
fn annotations(word: &str, is_play: bool) -> Result<(&str, Vec<Token>)> {
    let (core, mut rest) = word.split_at(word.find(['=', '$', '!', '?']).unwrap_or(word.len()));
    let mut tokens = Vec::new();
    while !rest.is_empty() {
        let digits =
            rest.get(1..).map_or(0, |it| it.bytes().take_while(u8::is_ascii_digit).count());
        let marks = rest.bytes().take_while(|byte| b"!?".contains(byte)).count();
        let (token, length) =
            match (rest.as_bytes()[0], SUFFIXES.iter().position(|it| *it == &rest[..marks])) {
                (_, Some(at)) => (Some(Token::Mark(1 + at as u16 + 6 * u16::from(is_play))), marks),
                (b'$', _) => (rest[1..=digits].parse().ok().map(Token::Mark), 1 + digits),
                (b'=', _) if digits > 0 && rest[1 + digits..].starts_with('=') => (
                    Some(Token::Property(REFERENCE.into(), vec![rest[1..=digits].into()])),
                    2 + digits,
                ),
                _ => (None, 0),
            };
        tokens.push(token.ok_or_else(|| {
            Error::input(format!("{} is not an annotation such as !, $1 or =1=", quoted(rest)))
        })?);
        rest = &rest[length..];
    }
    Ok((core, tokens))
}

impl Game {
    /// `inherited` has the tags of the game before, which a value of `#` repeats.
    fn sort(items: Items, inherited: &[(String, String)]) -> Result<Self> {
        let (mut game, mut section, mut table) =
            (Self::default(), None::<usize>, None::<(usize, usize)>);
        for (line, item) in items {
            let at_line = |error: Error| error.at(format!("line {line}"));
            let last = section.and_then(|at| game.sections[at].steps.last_mut());
            match (item, section) {
                (Item::Comment(text), _) => {
                    last.map_or(&mut game.preface, |step| &mut step.2).push(Token::Comment(text))
                }
                (Item::Tag(name, value), _) if name.eq_ignore_ascii_case(NOTE) => {
                    game.sections[section.unwrap_or(0)]
                        .notes
                        .push(Token::Property(NOTE.into(), vec![value]));
                }
                (Item::Tag(name, value), _) => {
                    (section, table) = (
                        ["auction", "play"].iter().position(|it| it.eq_ignore_ascii_case(&name)),
                        None,
                    );
                    let old = inherited
                        .iter()
                        .find(|(other, _)| other.eq_ignore_ascii_case(&name))
                        .map_or("", |(_, value)| value);
                    let value =
                        if value == "#" { old } else { value.strip_prefix("##").unwrap_or(&value) }
                            .to_owned();
                    match section {
                        Some(at) => {
                            game.sections[at].first =
                                known(&value).map(seat_of).transpose().map_err(at_line)?
                        }
                        None if name.eq_ignore_ascii_case("deal") && game.tag("Deal").is_some() => {
                            return Err(at_line(Error::input(
                                "a second deal begins, with no empty line before it",
                            )));
                        }
                        None => game.tags.push((name, value)),
                    }
                }
                (Item::Word(word), Some(at)) => {
                    match (annotations(&word, at == 1).map_err(at_line)?, last) {
                        (("", tokens), Some(step)) => step.2.extend(tokens),
                        ((core, tokens), _) => {
                            game.sections[at].steps.push((line, core.to_owned(), tokens))
                        }
                    }
                }
                (Item::Word(word), None) => {
                    let Some((name, _)) =
                        game.tags.last().filter(|(name, _)| name.to_lowercase().ends_with("table"))
                    else {
                        return Err(at_line(Error::input(format!(
                            "{} belongs to no auction, play or table",
                            quoted(&word)
                        ))));
                    };
                    let (place, last_line) = table.unwrap_or((game.preface.len(), 0));
                    game.preface.extend(
                        table
                            .replace((place, line))
                            .is_none()
                            .then(|| Token::Property(name.clone(), Vec::new())),
                    );
                    if let Token::Property(_, rows) = &mut game.preface[place] {
                        match rows.last_mut().filter(|_| line == last_line) {
                            Some(row) => *row += &format!(" {word}"),
                            None => rows.push(word),
                        }
                    }
                }
            }
        }
        Ok(game)
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
            .and_then(|(_, value)| known(value))
    }

    fn start(&self) -> Result<State> {
        let [auction, play] = &self.sections;
        let hands = parse_hands(self.tag("Deal").ok_or(Error::input("it has no Deal"))?)?;
        let dealer =
            self.tag("Dealer").map(seat_of).transpose().map_err(|error| error.at("Dealer"))?;
        let dashes = auction.steps.iter().take_while(|step| step.1 == "-").count();
        let caller =
            auction.first.filter(|_| !auction.steps.is_empty()).map(|first| (first + dashes) % 4);
        if let Some((dealer, caller)) =
            dealer.zip(caller).filter(|(dealer, caller)| dealer != caller)
        {
            return Err(Error::input(format!(
                "{} is the dealer, and {} calls first",
                SEATS[dealer], SEATS[caller]
            )));
        }
        let vulnerable = self.tag("Vulnerable").map_or(Ok([false; 2]), parse_vulnerability)?;
        let board = Board { hands, dealer: dealer.or(caller).unwrap_or(0), vulnerable };
        let is_bid = auction.steps.iter().any(|step| !["-", "*", "+"].contains(&step.1.as_str()));
        let declarer =
            self.tag("Declarer").map(seat_of).transpose().map_err(|error| error.at("Declarer"))?;
        let declarer = declarer.or(play.first.map(|leader| (leader + 3) % 4));
        let contract = self
            .tag("Contract")
            .filter(|it| !is_bid && !it.eq_ignore_ascii_case("pass"))
            .zip(declarer);
        Ok(begin(
            board,
            contract.map(|(name, declarer)| Contract::parse(name, declarer)).transpose()?,
        ))
    }

    /// Where the declarer and the opening leader agree with each other and not with the auction, as when its first pass
    /// was left out, they are believed, and the auction is kept as a comment.
    fn set_aside_a_shifted_auction(&mut self) {
        let [auction, play] = &self.sections;
        let calls = auction.steps.iter().filter_map(|step| Call::parse(&step.1)).collect();
        let dashes = auction.steps.iter().take_while(|step| step.1 == "-").count();
        let reached = auction
            .first
            .and_then(|first| Auction { dealer: (first + dashes) % 4, calls }.contract());
        let declarer = self
            .tag("Declarer")
            .and_then(|it| seat_of(it).ok())
            .filter(|seat| play.first == Some((seat + 1) % 4));
        let stated = declarer
            .zip(self.tag("Contract"))
            .and_then(|(seat, name)| Contract::parse(name, seat).ok());
        if stated
            .zip(reached)
            .is_some_and(|(stated, reached)| stated.name() == reached.name() && stated != reached)
        {
            let (words, said): (Vec<_>, Vec<_>) =
                self.sections[0].steps.drain(..).map(|step| (step.1, step.2)).unzip();
            self.preface.push(Token::Comment(format!(
                "The auction, which gives another declarer: {}",
                words.join(" ")
            )));
            self.preface.extend(
                said.into_iter().flatten().filter(|token| matches!(token, Token::Comment(_))),
            );
        }
    }

    fn transcript(mut self) -> Result<Transcript> {
        self.set_aside_a_shifted_auction();
        let (mut state, mut transcript) = (self.start()?, Transcript::default());
        (transcript.game, transcript.from) =
            (super::super::NAME.into(), Some(text(&state, state.board.hands)));
        transcript.result = self.tag("Result").map(String::from);
        let stated = self.tag("Contract").map(str::to_uppercase);
        let Self { tags, preface: mut tokens, sections: [auction, play] } = self;
        for (line, word, said) in auction
            .steps
            .into_iter()
            .skip_while(|step| step.1 == "-")
            .take_while(|step| !["*", "+"].contains(&step.1.as_str()))
        {
            let is_all = word.eq_ignore_ascii_case("AP");
            while is_all && !state.auction.is_over() {
                act(&mut state, &mut tokens, "pass")?;
            }
            if !is_all && state.auction.is_over() {
                return Err(Error::input(format!(
                    "line {line}: {} comes after the end of the auction",
                    quoted(&word)
                )));
            } else if !is_all {
                act(&mut state, &mut tokens, &word)
                    .map_err(|error| error.at(format!("line {line}")))?;
            }
            tokens.extend(said);
        }
        tokens.extend(auction.notes);
        if let Some((contract, stated)) = state
            .contract
            .zip(stated)
            .filter(|(it, stated)| Contract::parse(stated, it.declarer).ok() != Some(*it))
        {
            return Err(Error::input(format!(
                "the auction ends in {}, and the Contract is {}",
                contract.name(),
                quoted(&stated)
            )));
        }
        replay(&mut state, &mut tokens, play)?;
        (transcript.tags, transcript.text, transcript.position) =
            (tags, tokens, text(&state, state.board.hands));
        transcript.follow_main_line();
        Ok(transcript)
    }
}

/// A tag's value, unless it says that nothing is known.
fn known(value: &str) -> Option<&str> {
    Some(value.trim()).filter(|value| !["", "?"].contains(value))
}

fn act(state: &mut State, tokens: &mut Vec<Token>, word: &str) -> Result<()> {
    let action = parse_move(state, word)?;
    tokens.push(Token::Action(match action {
        Action::Call(call) => Call::to_string(&call),
        Action::Play(card) => card_name(card),
        Action::Deal(board) => board.text(),
    }));
    state.apply(action);
    Ok(())
}

/// Each row is a trick, with its cards in the order of the seats from the `first` to lead. Many files have them in the
/// order played, so the card that the seat holds is taken wherever it stands.
fn next_card<'a>(
    steps: &'a mut [Option<Step>],
    state: &State,
    first: usize,
) -> Option<&'a mut Option<Step>> {
    let row = steps.chunks_mut(4).nth(state.played.len() / 4)?;
    let is_held = |step: &Step| {
        Card::parse(&step.1).is_ok_and(|card| state.hands()[state.next] & card.bit() != 0)
    };
    let column = (state.next + 4 - first) % 4;
    let at = [column, 0, 1, 2, 3]
        .into_iter()
        .find(|&at| row.get(at).and_then(Option::as_ref).is_some_and(is_held));
    row.get_mut(at.unwrap_or(column))
}

/// The play is followed up to the
/// first card that is not known, and any that are known after that are kept in a comment.
fn replay(state: &mut State, tokens: &mut Vec<Token>, play: Section) -> Result<()> {
    let mut steps: Vec<_> =
        play.steps.into_iter().take_while(|step| step.1 != "*").map(Some).collect();
    let (is_known, first) =
        (|step: &Step| !["-", "+"].contains(&step.1.as_str()), play.first.unwrap_or(state.next));
    if steps.iter().flatten().any(is_known) && (state.contract.is_none() || first != state.next) {
        let cause = state.contract.map_or("there is no contract".into(), |_| {
            format!("{} is on lead, not {}", SEATS[state.next], SEATS[first])
        });
        return Err(Error::input(format!("cards are played, but {cause}")));
    }
    while let Some((line, word, said)) =
        next_card(&mut steps, state, first).and_then(|step| step.take_if(|step| is_known(step)))
    {
        act(state, tokens, &word).map_err(|error| error.at(format!("line {line}")))?;
        tokens.extend(said);
    }
    let (later, said): (Vec<_>, Vec<_>) = steps
        .into_iter()
        .flatten()
        .map(|step| (is_known(&step).then(|| step.1.clone()), step.2))
        .unzip();
    let later: Vec<_> = later.into_iter().flatten().collect();
    tokens.extend(
        (!later.is_empty()).then(|| Token::Comment(format!("Also played: {}", later.join(" ")))),
    );
    tokens.extend(said.into_iter().flatten().chain(play.notes));
    Ok(())
}

pub fn read(mut text: TextStream) -> Transcripts {
    let (mut number, mut inherited, mut has_failed) = (0, Vec::new(), false);
    // Comments that stand alone go with the next game.
    let mut waiting = Items::new();
    Box::new(std::iter::from_fn(move || {
        while !has_failed {
            let (line, game) = match lexer::next_game(&mut text) {
                Ok(game) => game?,
                Err(error) => {
                    has_failed = true;
                    return Some(Err(error));
                }
            };
            let items = lexer::items(line, &game)
                .map(|items| waiting.drain(..).chain(items).collect::<Items>());
            if let Ok(comments) = items
                .as_ref()
                .map(|items| items.iter().all(|(_, item)| matches!(item, Item::Comment(_))))
                && comments
            {
                waiting = items.ok()?;
                continue;
            }
            number += 1;
            let sorted = items
                .and_then(|items| Game::sort(items, &inherited))
                .inspect(|game| inherited.clone_from(&game.tags));
            return Some(
                sorted
                    .and_then(Game::transcript)
                    .map_err(|error| error.at(format!("game {number}, from line {line}"))),
            );
        }
        None
    }))
}
