//! Positions and actions as text.

use kempelen_common::sheets::counted;
use kempelen_core::{Error, Notation, Result, quoted};

use super::calls::{Auction, Call, Contract, SEATS, seat_of};
use super::deal::{Board, Hands, card_name, parse_hands, parse_vulnerability};
use super::rules::{Action, Bridge, State};
use crate::deck::Card;

const UNDEALT: &str = "-";
pub const SUIT_NAMES: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];

/// The position, with these `hands` for those that were dealt.
pub fn text(state: &State, hands: Hands) -> String {
    if !state.is_dealt() {
        return UNDEALT.into();
    }
    let calls = match state.contract.filter(|_| state.is_set) {
        Some(contract) => vec![format!(
            "contract={} declarer={}",
            contract.name(),
            &SEATS[contract.declarer][..1]
        )],
        None => state.auction.calls.iter().map(Call::to_string).collect(),
    };
    let cards = state.played.iter().map(|&(_, card)| card_name(card));
    [Board { hands, ..state.board }.text()]
        .into_iter()
        .chain(calls)
        .chain(cards)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The start of a board, or of its play if the contract is given.
pub fn begin(board: Board, contract: Option<Contract>) -> State {
    let mut state = State { is_set: contract.is_some(), ..State::default() };
    state.apply(Action::Deal(board));
    let calls =
        contract.into_iter().flat_map(|contract| Auction::reaching(contract, board.dealer).calls);
    calls.for_each(|call| state.apply(Action::Call(call)));
    state
}

/// Reads a call or a card, in a deal that is not over.
pub fn parse_move(state: &State, text: &str) -> Result<Action> {
    if state.contract.is_none() {
        let call = Call::parse(text).ok_or_else(|| {
            Error::input(format!("{} is not a call such as 1S, 3NT, pass, X or XX", quoted(text)))
        })?;
        let last = state
            .auction
            .contract()
            .map_or(String::new(), |it| format!("; the auction is at {}", it.name()));
        return state.auction.objection(call).map_or(Ok(Action::Call(call)), |reason| {
            Err(Error::input(format!("{call} {reason}{last}")))
        });
    }
    let (card, seat) = (Card::parse(text)?, SEATS[state.next]);
    match state.trick().first() {
        _ if state.hands()[state.next] & card.bit() == 0 => {
            Err(Error::input(format!("{seat} is to play, and does not hold {}", card_name(card))))
        }
        Some((_, led)) if state.playable() & card.bit() == 0 => Err(Error::input(format!(
            "{} would be a revoke: {seat} has {}, and must follow suit",
            card_name(card),
            SUIT_NAMES[led.suit()]
        ))),
        _ => Ok(Action::Play(card)),
    }
}

/// Reads a position, which has this dealer and vulnerability unless it gives its own.
pub fn parse(text: &str, (dealer, vulnerable): (usize, [bool; 2])) -> Result<State> {
    if text == UNDEALT {
        return Ok(State::default());
    }
    let text = text.replace(": ", ":");
    let words: Vec<_> = text
        .split(|c: char| c.is_whitespace() || c == '/')
        .filter(|word| !word.is_empty())
        .collect();
    let (hands, rest) = words.split_at(words.len().min(4));
    let mut board = Board { hands: parse_hands(&hands.join(" "))?, dealer, vulnerable };
    let (mut contract, mut declarer, settings) =
        (None, None, rest.iter().map_while(|word| word.split_once('=')));
    for (key, value) in settings.clone() {
        match key.to_lowercase().as_str() {
            "dealer" => board.dealer = seat_of(value)?,
            "vulnerable" => board.vulnerable = parse_vulnerability(value)?,
            "contract" => contract = Some(value),
            "declarer" => declarer = Some(seat_of(value)?),
            _ => {
                return Err(Error::unknown(
                    "setting",
                    key,
                    &["dealer", "vulnerable", "contract", "declarer"],
                ));
            }
        }
    }
    if contract.is_some() != declarer.is_some() {
        return Err(Error::input("contract and declarer must be given together"));
    }
    let mut state = begin(
        board,
        contract.zip(declarer).map(|(name, seat)| Contract::parse(name, seat)).transpose()?,
    );
    for (number, word) in (1..).zip(&rest[settings.count()..]) {
        let action = if state.is_over() {
            Err(Error::input("the deal is over"))
        } else {
            parse_move(&state, word)
        };
        state.apply(action.map_err(|error| error.at(format!("action {number}")))?);
    }
    Ok(state)
}

/// How the contract fared with so many tricks.
pub fn outcome(contract: Contract, tricks: u8) -> String {
    match i32::from(tricks) - i32::from(contract.needs()) {
        0 => "is made".into(),
        over @ 1.. => format!("is made with {}", counted(over, "overtrick")),
        over => format!("is down {}", -over),
    }
}

impl Notation<State, Action> for Bridge {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(String::from).into()
    }

    fn position_text(&self, state: &State) -> String {
        text(state, state.board.hands)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        parse(text, (self.dealer.unwrap_or(0), self.vulnerable.unwrap_or_default()))
    }

    fn action_text(&self, _: &State, action: Action) -> String {
        match action {
            Action::Deal(board) => board.text().replace(' ', "/"),
            Action::Call(call) => call.to_string(),
            Action::Play(card) => card_name(card),
        }
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        if state.is_dealt() {
            return parse_move(state, text);
        }
        match self.parse_position(text).map_err(|error| error.at("the cards are not yet dealt"))? {
            dealt if dealt.is_dealt() && dealt.auction.calls.is_empty() => {
                Ok(Action::Deal(dealt.board))
            }
            _ => Err(Error::input("the first action is a deal alone, with / between its hands")),
        }
    }

    fn action_label(&self, _: &State, action: Action) -> Option<String> {
        match action {
            Action::Deal(_) => None,
            Action::Call(call) => Some(call.label()),
            Action::Play(card) => Some(card.label()),
        }
    }

    fn reason(&self, state: &State) -> String {
        let tricks = state.declarers_tricks();
        state.contract.map_or("all four passed".into(), |contract| {
            format!(
                "{} {}, for {}",
                contract.label(),
                outcome(contract, tricks),
                state.score_with(tricks).abs()
            )
        })
    }
}
