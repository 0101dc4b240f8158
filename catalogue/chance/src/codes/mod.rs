//! Breaking a code from counts of right pegs: Mastermind, and the same with words.

mod notation;
mod optimal;
mod player;
mod rules;
mod scene;
mod space;
mod study;
mod symmetry;
mod thumb;

use std::sync::{Arc, Mutex};

use kempelen_common::{english, own_words, word_params};
use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};
use player::{Evader, Rule};
use rules::Codes;
use space::{MOST_COLOURS, MOST_PEGS, Space};

use crate::shared::adviser_param;

/// So many spaces are kept, with all that has been worked out in them.
const KEPT: usize = 3;

fn params(own: impl IntoIterator<Item = Param>, guesses: u8) -> Vec<Param> {
    let limit =
        Param::new("guesses", ParamKind::Integer(1, 60), "how many the Breaker has").or(guesses);
    own.into_iter().chain([limit, adviser_param("show what is still possible")]).collect()
}

pub fn mastermind() -> Entry {
    let own = [
        Param::new("pegs", ParamKind::Integer(1, MOST_PEGS as i64), "the length of a code").or(4),
        Param::new("colours", ParamKind::Integer(2, MOST_COLOURS as i64), "the colours of pegs")
            .or(6),
    ];
    Entry {
        name: "mastermind",
        family: crate::FAMILY,
        summary: "Break a code of coloured pegs, or let the optimal strategy break yours",
        rules: include_str!("mastermind.md"),
        params: params(own, 10),
        build: Build::Game(|values| {
            let (pegs, colours) = (values.get("pegs"), values.get("colours"));
            build(values, kept((pegs, colours), || Space::of_pegs(pegs, colours))?)
        }),
    }
}

pub fn word_radar() -> Entry {
    let letters =
        Param::new("letters", ParamKind::Integer(1, MOST_PEGS as i64), "the length of a word")
            .or(5);
    Entry {
        name: "word-radar",
        family: crate::FAMILY,
        summary: "Find a five-letter word from counts of right letters, in any alphabet",
        rules: include_str!("word-radar.md"),
        params: params([letters].into_iter().chain(word_params()), 14),
        build: Build::Game(|values| {
            let letters = values.get("letters");
            let space = match own_words(values)? {
                Some(own) => {
                    Arc::new(Space::of_words(letters, own.iter().map(|word| (&**word, true)))?)
                }
                None => kept((letters, 0), || {
                    Space::of_words(letters, english().filter(|it| it.0.len() == letters))
                })?,
            };
            build(values, space)
        }),
    }
}

/// The space of so many pegs and colours, where no colours stand for English.
fn kept(key: (usize, usize), make: impl FnOnce() -> Result<Space>) -> Result<Arc<Space>> {
    type Shelf = Vec<((usize, usize), Arc<Space>)>;
    static RECENT: Mutex<Shelf> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock().expect("nothing panics while it is held");
    let space = match recent.iter().position(|(other, _)| *other == key) {
        Some(index) => recent.remove(index).1,
        None => Arc::new(make()?),
    };
    recent.insert(0, (key, space.clone()));
    recent.truncate(KEPT);
    Ok(space)
}

fn build(values: &Values, space: Arc<Space>) -> Result<Box<dyn Position>> {
    let can_be_solved = space.is_easy();
    let game = Codes { space, guesses: values.get("guesses"), shows_left: values.get("adviser") };
    let mut kit = GameKit::new(game).with_hidden().with_tensor();
    for rule in Rule::ALL {
        kit = kit.agent(AgentKind::new(rule.name(), rule.help()).without_search(), move |_| rule);
    }
    let help = "as Maker it fixes no code, and gives the answer that leaves the most";
    kit = kit.agent(AgentKind::new("evasive", help).without_search(), |_| Evader);
    let mut methods = study::METHODS;
    methods.rotate_left(usize::from(!can_be_solved));
    let kit = methods
        .into_iter()
        .fold(kit, |kit, (rule, solve)| kit.reckoning(rule.name(), rule.help(), solve));
    Ok(kit
        .odds(2000, study::odds)
        .alias("best", "optimal")
        .strengths([
            "consistent:blunder=0.5",
            "consistent:blunder=0.25",
            "consistent",
            "knuth",
            "best",
        ])
        .start())
}
