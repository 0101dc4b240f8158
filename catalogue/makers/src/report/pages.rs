//! A finished report, as text and as pages.

use std::sync::Arc;

use kempelen_core::scene::{Line, Page, Part, Role, Scene, Typeface};
use kempelen_core::{Result, Value, Work};

use super::grammar::Grammar;
use crate::facts::{count, named};
use crate::inks::CLASSES;
use crate::prose::{coloured, legend, wrap};

pub const PARAGRAPHS: usize = 3;
const WIDTH: usize = 78;
const LINES: usize = 36;

/// Where a phrase of a class lies in its paragraph.
pub struct Phrase {
    pub start: u32,
    pub end: u32,
    pub class: u32,
}

#[derive(Default)]
pub struct Paragraph {
    pub text: String,
    pub phrases: Vec<Phrase>,
    /// Where each sentence ends.
    pub ends: Vec<u32>,
}

pub struct Report {
    pub grammar: Arc<Grammar>,
    pub title: Vec<String>,
    pub greeting: Vec<String>,
    pub signature: Vec<String>,
    pub paragraphs: Vec<Paragraph>,
}

fn set(texts: &[String], role: Role) -> impl Iterator<Item = Line> {
    let lines = texts.iter().flat_map(move |text| {
        wrap(text, WIDTH).into_iter().map(move |it| Line::new(role, &text[it]))
    });
    lines.chain(texts.first().map(|_| Line::default()))
}

impl Report {
    fn page_count(&self) -> usize {
        self.paragraphs.len() / PARAGRAPHS
    }

    fn sentences(&self) -> usize {
        self.paragraphs.iter().map(|it| it.ends.len()).sum()
    }

    /// A page as far as a sentence of one of the paragraphs, whose phrases are coloured by class; or all of it.
    fn page(&self, number: usize, latest: Option<(usize, usize)>) -> Vec<Line> {
        let (mut lines, mut classes) = (Vec::new(), Vec::new());
        if number == 0 {
            lines.extend(set(&self.title, Role::Heading).chain(set(&self.greeting, Role::Body)));
        }
        let last = latest.map_or(PARAGRAPHS * (number + 1) - 1, |(paragraph, _)| paragraph);
        for index in PARAGRAPHS * number..=last {
            let (Paragraph { text, phrases, ends }, mut marks) =
                (&self.paragraphs[index], Vec::new());
            let mut end = text.len();
            if let Some((_, sentence)) = latest.filter(|_| index == last) {
                let start = sentence.checked_sub(1).map_or(0, |before| ends[before]);
                end = ends[sentence] as usize;
                for phrase in
                    phrases.iter().filter(|it| it.start >= start && it.end <= ends[sentence])
                {
                    let ink = CLASSES[phrase.class as usize % CLASSES.len()];
                    marks.push((phrase.start as usize..phrase.end as usize, ink));
                    classes.push((&self.grammar.classes[phrase.class as usize].name[..], ink));
                }
            }
            lines.extend(
                wrap(&text[..end], WIDTH).into_iter().map(|part| coloured(text, part, &marks)),
            );
            lines.push(Line::default());
        }
        if latest.is_some() {
            lines.push(legend(classes.into_iter().take(2 * CLASSES.len())));
        } else if number + 1 == self.page_count() {
            lines.extend(set(&self.signature, Role::Body));
        }
        lines
    }

    /// A page on paper, with its number if there are several.
    fn sheet(&self, number: usize) -> Part {
        let mut lines = self.page(number, None);
        if self.page_count() > 1 {
            lines.resize(lines.len().max(LINES - 1), Line::default());
            lines.push(Line::new(Role::Aside, format!("– {} –", number + 1)));
        }
        Part::Page(Page { typeface: Typeface::Book, room: (WIDTH, LINES), lines })
    }
}

impl Work for Report {
    /// A paragraph is a line, and a form feed begins each page but the first.
    fn text(&self) -> String {
        let mut text = String::new();
        let mut block = |lines: &[&str], is_new_page: bool| {
            if !text.is_empty() && !lines.is_empty() {
                text += if is_new_page { "\x0c\n" } else { "\n" };
            }
            lines.iter().for_each(|line| text.extend([line.trim_end(), "\n"]));
        };
        let [title, greeting, signature] = [&self.title, &self.greeting, &self.signature]
            .map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
        block(&title, false);
        block(&greeting, false);
        for (index, paragraph) in self.paragraphs.iter().enumerate() {
            block(&[&paragraph.text], index > 0 && index % PARAGRAPHS == 0);
        }
        block(&signature, false);
        text
    }

    fn values(&self) -> Vec<(String, Value)> {
        named([
            ("pages", count(self.page_count())),
            ("paragraphs", count(self.paragraphs.len())),
            ("sentences", count(self.sentences())),
            (
                "words",
                count(self.paragraphs.iter().map(|it| it.text.split_whitespace().count()).sum()),
            ),
        ])
    }

    /// Each sentence, and then the first page as it is sent.
    fn stages(&self) -> usize {
        self.sentences() + 1
    }

    fn scene(&self, stage: usize) -> Scene {
        let paragraphs = self.paragraphs.iter().enumerate();
        let latest = paragraphs
            .flat_map(|(index, it)| (0..it.ends.len()).map(move |at| (index, at)))
            .nth(stage);
        let number = latest.map_or(0, |(paragraph, _)| paragraph / PARAGRAPHS);
        let (room, lines) = ((WIDTH, self.page(number, None).len() + 1), self.page(number, latest));
        Scene::new(vec![Part::Page(Page { typeface: Typeface::Book, room, lines })], Vec::new())
    }

    fn pages(&self) -> Box<dyn Iterator<Item = Part> + '_> {
        Box::new((0..self.page_count()).map(|number| self.sheet(number)))
    }

    fn formats(&self) -> &'static [&'static str] {
        &["toml"]
    }

    fn file(&self, _: &str) -> Result<Vec<u8>> {
        Ok(self.grammar.source.clone().into_bytes())
    }
}
