//! The field as text, on one line or in a file.

use std::sync::Arc;

use kempelen_core::{Error, Files, Notation, Result, quoted};
use kempelen_session::files;

use super::rules::{Flowers, State};
use crate::compass;

const MOST_FLOWERS: usize = 1 << 20;

impl State {
    fn rows(&self) -> Vec<String> {
        let word = |(flower, height)| {
            let signs = [(self.bee, "B"), (self.friend, "F")]
                .map(|(place, sign)| if place == flower { sign } else { "" });
            format!("{height}{}", signs.concat())
        };
        let words: Vec<String> = self.heights.iter().enumerate().map(word).collect();
        words.chunks(self.width).map(|row| row.join(" ")).collect()
    }
}

/// Reads rows, each of which comes with its name for errors.
fn read<'a>(rows: impl Iterator<Item = (String, &'a str)>) -> Result<State> {
    let (mut heights, mut width, mut marked) = (Vec::new(), 0, [None; 2]);
    for (row, text) in rows {
        let before = heights.len();
        let words = text
            .split(|c: char| c.is_whitespace() || ",;\"".contains(c))
            .filter(|word| !word.is_empty());
        for (column, word) in (1..).zip(words) {
            let fault = |cause: String| Error::input(format!("{row}, flower {column}: {cause}"));
            let digits = word.trim_end_matches(['B', 'b', 'F', 'f']);
            for sign in word[digits.len()..].to_uppercase().chars() {
                if marked[usize::from(sign == 'F')].replace(heights.len()).is_some() {
                    return Err(fault(format!("there is a second {sign}")));
                }
            }
            if heights.len() == MOST_FLOWERS {
                return Err(fault(format!("a field may have at most {MOST_FLOWERS} flowers")));
            }
            // A spreadsheet may write 8 as 8.0 or 8E+00.
            let whole = digits
                .parse::<f64>()
                .ok()
                .filter(|it| it.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(it));
            heights.push(whole.map(|it| it as u32).ok_or_else(|| {
                fault(format!(
                    "{} is not a whole height, with B for the bee or F for its friend",
                    quoted(word)
                ))
            })?);
        }
        let length = heights.len() - before;
        width = if width == 0 { length } else { width };
        if length != width && length > 0 {
            return Err(Error::input(format!(
                "{row} has {length} flowers, and the first row has {width}"
            )));
        }
    }
    if !(1..=MOST_FLOWERS).contains(&heights.len()) {
        return Err(Error::input(format!(
            "a field has from 1 to {MOST_FLOWERS} flowers, as in `9B 8 7/4 5 6F`"
        )));
    }
    Ok(State {
        bee: marked[0].unwrap_or(0),
        friend: marked[1].unwrap_or(heights.len() - 1),
        heights: Arc::new(heights),
        width,
    })
}

impl Notation<State, usize> for Flowers {
    fn seat_names(&self) -> Vec<String> {
        vec!["Bee".to_owned()]
    }

    fn position_text(&self, state: &State) -> String {
        state.rows().join("/")
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        read((1..).zip(text.split(['/', '\n'])).map(|(number, row)| (format!("row {number}"), row)))
    }

    fn action_text(&self, state: &State, flower: usize) -> String {
        compass::name(state.place(flower))
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<usize> {
        let flower = state.flower(compass::read(text, state.place(state.bee))?);
        let cause = match flower
            .filter(|&flower| self.neighbours(state, state.bee).any(|next| next == flower))
        {
            Some(flower) if state.heights[flower] < state.heights[state.bee] => return Ok(flower),
            Some(_) => "that flower is no lower",
            None => "the bee hops only to a neighbouring flower",
        };
        Err(Error::input(format!("{} is not legal: {cause}", quoted(text))))
    }

    fn reason(&self, _: &State) -> String {
        "the bee has reached its friend".into()
    }
}

impl Files<State> for Flowers {
    fn read(&self, bytes: &[u8]) -> Result<State> {
        let text = files::decode(bytes);
        let is_title = |line: &str| {
            line.trim_start_matches([' ', '"', ',', ';']).starts_with(char::is_alphabetic)
        };
        let lines = files::items(&text).filter(|(_, line)| !files::is_aside(line));
        let is_blank = |line: &str| !line.contains(char::is_alphanumeric);
        read(lines.skip_while(|(_, line)| is_title(line) || is_blank(line)).flat_map(
            |(number, line)| line.split('/').map(move |row| (format!("line {number}"), row)),
        ))
    }

    fn formats(&self) -> &'static [&'static str] {
        &["txt"]
    }

    fn write(&self, state: &State, _: &str) -> Result<Vec<u8>> {
        Ok((state.rows().join("\n") + "\n").into_bytes())
    }
}
