//! A script: reading and checking it, and finding what a remark is about.

use std::collections::BTreeMap;

use kempelen_common::{Piece, pieces, plain};
use kempelen_core::{Error, Result, quoted};
use kempelen_session::files;
use serde::Deserialize;

const VERSION: u32 = 1;
const MOST_TOPICS: usize = 1000;
/// What is put in from the person's remark.
const ECHOES: [&str; 2] = ["word", "rest"];

type Lists = BTreeMap<String, Vec<String>>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub name: String,
    pub keywords: Vec<String>,
    pub replies: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    #[serde(rename = "version")]
    _version: Option<u32>,
    pub opening: String,
    #[serde(default)]
    goodbye: Vec<String>,
    #[serde(default)]
    pub closing: String,
    pub otherwise: Vec<String>,
    #[serde(default)]
    pub today: Lists,
    #[serde(default)]
    pub phrases: Lists,
    #[serde(default)]
    swaps: BTreeMap<String, String>,
    #[serde(rename = "topic")]
    pub topics: Vec<Topic>,
}

/// A keyword that was found in a remark.
pub struct Cue {
    pub topic: usize,
    pub word: String,
    /// What followed it, as the other would say it.
    pub rest: String,
}

/// In lower case, without punctuation.
pub fn words(text: &str) -> Vec<String> {
    let text = plain(text).replace('’', "'");
    let words =
        text.split(|c: char| !c.is_alphanumeric() && c != '\'').map(|word| word.trim_matches('\''));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The first place of a keyword among a remark's words, and the place after it.
fn find(keyword: &str, said: &[String]) -> Option<(usize, usize)> {
    let (wanted, is_stem) = (words(keyword), keyword.ends_with('*'));
    let fits = |(at, word): (usize, &String)| {
        *word == wanted[at] || is_stem && at + 1 == wanted.len() && word.starts_with(&wanted[at])
    };
    let first = said.windows(wanted.len()).position(|run| run.iter().enumerate().all(fits))?;
    Some((first, first + wanted.len()))
}

/// A text with each `{name}` replaced. What is put in is not read again.
pub fn fill(text: &str, mut value: impl FnMut(&str) -> Result<String>) -> Result<String> {
    let piece = |piece| match piece {
        Piece::Text(text) => Ok(text.to_owned()),
        Piece::Name(name) => value(name),
    };
    let filled = pieces(text)?.into_iter().map(piece).collect::<Result<String>>()?;
    Ok(filled.replace(char::is_control, " "))
}

impl Script {
    pub fn read(text: &str) -> Result<Self> {
        let mut script: Self = files::versioned_toml(text, VERSION)?;
        script.swaps = script
            .swaps
            .into_iter()
            .map(|(word, other)| (plain(&word).replace('’', "'"), other))
            .collect();
        script.check().map(|()| script)
    }

    fn check(&self) -> Result<()> {
        let is_filled = |list: &[String], name: &str| {
            if list.is_empty() { Err(Error::input(format!("{name} is empty"))) } else { Ok(()) }
        };
        let lists = || self.today.iter().chain(&self.phrases);
        let check_texts = |texts: &[String], echoes: &[&str]| {
            let known: Vec<&str> =
                lists().map(|(name, _)| name.as_str()).chain(echoes.iter().copied()).collect();
            let value = |name: &str| {
                if known.contains(&name) {
                    Ok(String::new())
                } else {
                    Err(Error::unknown("list", name, &known))
                }
            };
            texts.iter().try_for_each(|text| {
                fill(text, value).map(drop).map_err(|error| error.at(quoted(text)))
            })
        };
        let check_keywords =
            |keywords: &[String]| match keywords.iter().find(|it| words(it).is_empty()) {
                Some(keyword) => {
                    Err(Error::input(format!("the keyword {} has no word in it", quoted(keyword))))
                }
                None => Ok(()),
            };
        if !(1..=MOST_TOPICS).contains(&self.topics.len()) {
            return Err(Error::input(format!("a script must have 1 to {MOST_TOPICS} topics")));
        }
        lists()
            .try_for_each(|(name, list)| is_filled(list, &format!("the list {}", quoted(name))))?;
        is_filled(&self.otherwise, "`otherwise`")?;
        check_keywords(&self.goodbye)?;
        check_texts(
            &[&[self.opening.clone(), self.closing.clone()], &self.otherwise[..]].concat(),
            &[],
        )?;
        self.topics.iter().try_for_each(|Topic { name, keywords, replies }| {
            let checks = [
                is_filled(keywords, "`keywords`"),
                is_filled(replies, "`replies`"),
                check_keywords(keywords),
                check_texts(replies, &ECHOES),
            ];
            checks
                .into_iter()
                .collect::<Result<()>>()
                .map_err(|error| error.at(format!("the topic {}", quoted(name))))
        })
    }

    pub fn is_goodbye(&self, said: &[String]) -> bool {
        self.goodbye.iter().any(|keyword| find(keyword, said).is_some())
    }

    /// The first topic in the script that has a keyword in the remark.
    pub fn cue(&self, said: &[String]) -> Option<Cue> {
        let mut keywords = self
            .topics
            .iter()
            .enumerate()
            .flat_map(|(topic, it)| it.keywords.iter().map(move |keyword| (topic, keyword)));
        let (topic, (first, end)) =
            keywords.find_map(|(topic, keyword)| Some((topic, find(keyword, said)?)))?;
        let rest = said[end..].iter().map(|word| self.swaps.get(word).unwrap_or(word).as_str());
        Some(Cue {
            topic,
            word: said[first..end].join(" "),
            rest: rest.collect::<Vec<_>>().join(" "),
        })
    }
}
