//! Cells, fleets and shots as text.

use kempelen_core::{Error, Game, Notation, Player, Result, Turn, quoted};

use super::rules::{Action, Battleship, State};
use super::sea::{BERTHS, CELLS, Cells, SHIPS, cells, ends, name, union};

pub const SEATS: [&str; 2] = ["Blue", "Orange"];
const SCATTER: &str = "scatter";

fn berth_text(ship: Cells) -> String {
    ends(ship).map(name).join("-")
}

fn parse_cell(text: &str) -> Result<usize> {
    let found = (0..CELLS).find(|&cell| name(cell).eq_ignore_ascii_case(text));
    found.ok_or_else(|| Error::input(format!("{} is not a cell from A1 to J10", quoted(text))))
}

impl State {
    /// The two fleets, and each side's shots with a `*` on the hits.
    pub fn text(&self, viewer: Option<Player>) -> String {
        let fleet = |seat: usize| -> Vec<String> {
            let is_seen =
                |ship: Cells| self.shows(seat, viewer) || ship & !self.shots[1 - seat] == 0;
            let ships = self.fleets[seat].into_iter().filter(|ship| *ship != 0);
            let scatters =
                self.is_scattering && self.placing().is_some_and(|(owner, _)| owner == seat);
            let ships = ships.map(|ship| if is_seen(ship) { berth_text(ship) } else { "?".into() });
            ships.chain(scatters.then(|| SCATTER.into())).collect()
        };
        let shots = |seat: usize| -> Vec<String> {
            let hits = self.knowledge(seat).hits();
            cells(self.shots[seat])
                .map(|cell| name(cell) + if hits >> cell & 1 == 1 { "*" } else { "" })
                .collect()
        };
        let lists = [fleet(0), fleet(1), shots(0), shots(1)];
        lists.map(|list| if list.is_empty() { "-".into() } else { list.join(",") }).join(" ")
    }
}

impl Notation<State, Action> for Battleship {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(String::from).into()
    }

    fn position_text(&self, state: &State) -> String {
        state.text(None)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let lists: Vec<Vec<&str>> = text
            .split_whitespace()
            .map(|list| list.split(',').filter(|&it| it != "-").collect())
            .collect();
        if lists.len() != 4 {
            return Err(Error::input(
                "a position is the two fleets and each side's shots, with - for none",
            ));
        }
        let mut state = self.start();
        for (seat, word) in (0..2).flat_map(|seat| lists[seat].iter().map(move |word| (seat, word)))
        {
            if state.placing().is_none_or(|(owner, _)| owner != seat) {
                return Err(Error::input(
                    "a fleet has five ships, and Blue's are all placed before Orange's",
                ));
            }
            let action = self
                .parse_action(&state, word)
                .map_err(|e| e.at(format!("{}'s fleet", SEATS[seat])))?;
            self.apply(&mut state, action);
        }
        for (seat, word) in
            (0..2).flat_map(|seat| lists[2 + seat].iter().map(move |word| (seat, word)))
        {
            let cell = parse_cell(word.trim_end_matches('*'))?;
            if word.ends_with('*') && union(&state.fleets[1 - seat]) >> cell & 1 == 0 {
                return Err(Error::input(format!(
                    "{}'s shot at {} is not a hit",
                    SEATS[seat],
                    name(cell)
                )));
            }
            state.shots[seat] |= 1 << cell;
        }
        let [first, second] = state.shots.map(Cells::count_ones);
        let in_turn =
            first == second && !state.has_won(0) || first == second + 1 && !state.has_won(1);
        if !in_turn || first > 0 && state.placing().is_some() {
            return Err(Error::input(
                "the sides fire in turn, Blue first, once all ships are placed and until a fleet is sunk",
            ));
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, action: Action) -> String {
        match action {
            Action::Place(berth) => berth_text(berth),
            Action::Scatter => SCATTER.into(),
            Action::Fire(cell) => name(cell),
        }
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        let Some((seat, ship)) = state.placing() else {
            let (cell, mover) = (parse_cell(text)?, self.turn(state).player().unwrap_or_default());
            let is_new = state.shots[mover.index()] >> cell & 1 == 0;
            return is_new
                .then_some(Action::Fire(cell))
                .ok_or(Error::input(format!("you have fired at {} before", name(cell))));
        };
        if text.eq_ignore_ascii_case(SCATTER) && self.turn(state) != Turn::Chance {
            return Ok(Action::Scatter);
        }
        let (kind, length) = SHIPS[ship];
        let fault = || {
            let text = quoted(text);
            Error::input(format!(
                "{text} does not place the {kind}: give the ends of {length} cells in a line, as in A1-A{length}, or {SCATTER}"
            ))
        };
        let (one, other) = text.split_once('-').ok_or_else(fault)?;
        let (one, other) = (parse_cell(one)?, parse_cell(other)?);
        let berth =
            BERTHS[ship].iter().find(|&&berth| ends(berth) == [one.min(other), one.max(other)]);
        match *berth.ok_or_else(fault)? {
            berth if berth & union(&state.fleets[seat]) == 0 => Ok(Action::Place(berth)),
            berth => {
                Err(Error::input(format!("{} crosses another of your ships", berth_text(berth))))
            }
        }
    }

    fn reason(&self, state: &State) -> String {
        format!("the whole fleet is sunk, by {} shots", state.shots[0].count_ones())
    }
}
