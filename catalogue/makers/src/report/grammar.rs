//! A grammar: reading it, and making sure that every sentence of it ends.

use std::collections::BTreeMap;

use kempelen_common::{Piece, pieces};
use kempelen_core::{Error, Result, quoted};
use kempelen_session::files;
use serde::Deserialize;
use toml::Spanned;

const VERSION: u32 = 1;
const MOST_DEPTH: usize = 32;
/// The most letters and phrases that a sentence may come to.
const LONGEST: usize = 5000;
/// The names that stand for the addressee and the writer.
const PARTIES: [&str; 2] = ["to", "from"];

type Written = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    to: String,
    #[serde(default)]
    from: String,
    title: Option<Written>,
    greeting: Option<Written>,
    opening: Option<Written>,
    closing: Option<Written>,
    signature: Option<Written>,
    #[serde(rename = "sentence")]
    sentences: Vec<Sentence>,
    classes: BTreeMap<String, Vec<Written>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sentence {
    shape: Written,
    weight: Option<u16>,
}

pub enum Item {
    Text(String),
    Class(usize),
    /// The addressee, or the writer.
    Party(usize),
}

pub type Template = Vec<Item>;

pub struct Class {
    pub name: String,
    pub phrases: Vec<Template>,
}

pub struct Grammar {
    pub source: String,
    pub to: String,
    pub from: String,
    pub title: Option<Template>,
    pub greeting: Option<Template>,
    pub opening: Option<Template>,
    pub closing: Option<Template>,
    pub signature: Option<Template>,
    /// Each shape, with the weights up to and including its own.
    pub sentences: Vec<(Template, usize)>,
    pub classes: Vec<Class>,
}

/// How long and how deep each class can become, found by following it down.
struct Survey<'a> {
    classes: &'a [Class],
    known: Vec<Option<(usize, usize)>>,
    path: Vec<usize>,
}

impl Survey<'_> {
    fn template(&mut self, template: &Template) -> Result<(usize, usize)> {
        template.iter().try_fold((0, 0), |(length, depth), item| {
            let own = match item {
                Item::Text(text) => (text.chars().count(), 0),
                Item::Class(class) => self.class(*class)?,
                Item::Party(_) => (0, 0),
            };
            Ok(((length + own.0 + 1).min(LONGEST + 1), own.1.max(depth)))
        })
    }

    fn class(&mut self, class: usize) -> Result<(usize, usize)> {
        let (classes, name) = (self.classes, |class: &usize| quoted(&self.classes[*class].name));
        let too_deep = Error::input(format!(
            "classes may nest {MOST_DEPTH} deep, and at {} they go deeper",
            name(&class)
        ));
        if let Some(first) = self.path.iter().position(|&it| it == class) {
            let ring: Vec<_> = self.path[first..].iter().chain([&class]).map(name).collect();
            return Err(Error::input(format!("the grammar loops: {}", ring.join(" names "))));
        } else if self.path.len() + self.known[class].map_or(1, |(_, depth)| depth) > MOST_DEPTH {
            return Err(too_deep);
        } else if let Some(known) = self.known[class] {
            return Ok(known);
        }
        self.path.push(class);
        let mut most = (0, 1);
        for phrase in &classes[class].phrases {
            let (length, depth) = self.template(phrase)?;
            most = (length.max(most.0), most.1.max(depth + 1));
        }
        self.path.pop();
        self.known[class] = Some(most);
        Ok(most)
    }
}

impl Grammar {
    pub fn read(source: &str) -> Result<Self> {
        let file: File = files::versioned_toml(source, VERSION)?;
        let names: Vec<&str> = file.classes.keys().map(String::as_str).collect();
        let item = |piece| match piece {
            Piece::Text(text) => Ok(Item::Text(text.to_owned())),
            Piece::Name(name) => (names.binary_search(&name.trim()).ok().map(Item::Class))
                .or_else(|| PARTIES.iter().position(|it| *it == name.trim()).map(Item::Party))
                .ok_or_else(|| Error::unknown("class", name, &names)),
        };
        let place = |text: &Written| files::line_at(source, text.span().start);
        let compile = |text| -> Result<Template> {
            let items =
                pieces(Written::get_ref(text)).and_then(|it| it.into_iter().map(item).collect());
            items.map_err(|error| error.at(place(text)))
        };
        let mut classes = Vec::new();
        for (name, phrases) in &file.classes {
            if phrases.is_empty() || PARTIES.contains(&&name[..]) {
                let fault = if phrases.is_empty() { "has no phrase" } else { "needs another name" };
                return Err(Error::input(format!("the class {} {fault}", quoted(name))));
            }
            let phrases = phrases.iter().map(compile).collect::<Result<_>>()?;
            classes.push(Class { name: name.clone(), phrases });
        }
        let mut survey =
            Survey { classes: &classes, known: vec![None; classes.len()], path: Vec::new() };
        (0..classes.len()).try_for_each(|class| survey.class(class).map(drop))?;
        let mut checked = |text| {
            let template = compile(text)?;
            if survey.template(&template)?.0 > LONGEST {
                return Err(Error::input(format!("this could grow beyond {LONGEST} letters"))
                    .at(place(text)));
            }
            Ok(template)
        };
        let (mut sentences, mut total) = (Vec::new(), 0);
        for Sentence { shape, weight } in &file.sentences {
            total += usize::from(weight.unwrap_or(1));
            sentences.push((checked(shape)?, total));
        }
        if total == 0 {
            return Err(Error::input("a grammar needs a [[sentence]] with a weight above 0"));
        }
        let [title, greeting, opening, closing, signature] =
            [&file.title, &file.greeting, &file.opening, &file.closing, &file.signature]
                .map(|text| text.as_ref().map(&mut checked).transpose());
        Ok(Self {
            source: source.into(),
            to: file.to.clone(),
            from: file.from.clone(),
            title: title?,
            greeting: greeting?,
            opening: opening?,
            closing: closing?,
            signature: signature?,
            sentences,
            classes,
        })
    }
}
