//! Drawing phrases, and keeping where each of them went.

use std::sync::Arc;

use kempelen_core::{Error, Maker, Result, Rng, Work};

use super::grammar::{Grammar, Item, Template};
use super::pages::{PARAGRAPHS, Paragraph, Phrase, Report};
use crate::prose::{capitalise, tidy};

const SENTENCES: std::ops::RangeInclusive<usize> = 3..=6;
const MOST_BYTES: usize = 256 << 20;

pub struct Order {
    pub grammar: Arc<Grammar>,
    pub pages: usize,
    /// The addressee and the writer.
    pub parties: [String; 2],
}

struct Writer<'a> {
    order: &'a Order,
    rng: &'a mut Rng,
    /// For each class: the phrases that have not been used since it was last shuffled, and the latest.
    unused: Vec<(Vec<usize>, Option<usize>)>,
}

/// Adds `text`, with no doubled space.
fn append(to: &mut String, text: &str) {
    for letter in text.chars() {
        let is_space = letter.is_ascii_whitespace() || letter.is_control();
        if !is_space {
            to.push(letter);
        } else if !to.is_empty() && !to.ends_with(' ') {
            to.push(' ');
        }
    }
}

impl Writer<'_> {
    /// Phrases are dealt like cards, so that none comes again before the rest have.
    fn draw(&mut self, class: usize) -> usize {
        let (unused, latest) = &mut self.unused[class];
        if unused.is_empty() {
            unused.extend(0..self.order.grammar.classes[class].phrases.len());
            self.rng.shuffle(unused);
            if unused.last() == latest.as_ref() {
                unused.reverse();
            }
        }
        *latest = unused.pop();
        latest.unwrap_or(0)
    }

    fn item(&mut self, item: &Item, text: &mut String) {
        match *item {
            Item::Text(ref words) => append(text, words),
            Item::Party(party) => append(text, &self.order.parties[party]),
            Item::Class(class) => {
                let phrase = &self.order.grammar.classes[class].phrases[self.draw(class)];
                phrase.iter().for_each(|item| self.item(item, text));
            }
        }
    }

    fn sentence(&mut self, template: &Template, paragraph: &mut Paragraph) {
        let Paragraph { text, phrases, ends } = paragraph;
        append(text, " ");
        let (first, mut is_begun) = (text.len(), false);
        for item in template {
            let start = text.len();
            self.item(item, text);
            // A capital may be longer than its small letter, so it is made before any place is kept.
            if !is_begun && text[start..].contains(char::is_alphanumeric) {
                capitalise(text, first);
                is_begun = true;
            }
            if let Item::Class(class) = *item {
                phrases.push(Phrase {
                    start: start as u32,
                    end: text.len() as u32,
                    class: class as u32,
                });
            }
        }
        ends.push(text.len() as u32);
    }

    /// A title or the like, in which a line break is kept.
    fn lines(&mut self, template: &Option<Template>) -> Vec<String> {
        let mut lines = vec![String::new()];
        for item in template.iter().flatten() {
            if let Item::Text(text) = item {
                let mut parts = text.split('\n');
                lines
                    .last_mut()
                    .into_iter()
                    .zip(parts.next())
                    .for_each(|(line, part)| append(line, part));
                lines.extend(parts.map(String::from));
            } else if let Some(line) = lines.last_mut() {
                self.item(item, line);
            }
        }
        lines.iter_mut().for_each(|line| capitalise(line, 0));
        lines.iter().map(|line| tidy(line)).filter(|line| !line.is_empty()).collect()
    }

    fn paragraph(&mut self, opening: Option<&Template>, closing: Option<&Template>) -> Paragraph {
        let shapes = &self.order.grammar.sentences;
        let count = SENTENCES.start() + self.rng.below(SENTENCES.count());
        let mut paragraph = Paragraph::default();
        for index in 0..count {
            let lot = self.rng.below(shapes[shapes.len() - 1].1);
            let drawn = &shapes[shapes.partition_point(|(_, weights)| *weights <= lot)].0;
            let fixed = opening.filter(|_| index == 0).or(closing.filter(|_| index + 1 == count));
            self.sentence(fixed.unwrap_or(drawn), &mut paragraph);
        }
        paragraph.text.shrink_to_fit();
        paragraph
    }
}

impl Maker for Order {
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let grammar = &self.grammar;
        let mut writer =
            Writer { order: self, rng, unused: vec![Default::default(); grammar.classes.len()] };
        let [title, greeting, signature] =
            [&grammar.title, &grammar.greeting, &grammar.signature].map(|it| writer.lines(it));
        let (count, mut paragraphs, mut bytes) = (PARAGRAPHS * self.pages, Vec::new(), 0);
        for index in 0..count {
            progress((index / PARAGRAPHS) as u64)?;
            let opening = grammar.opening.as_ref().filter(|_| index == 0);
            let paragraph =
                writer.paragraph(opening, grammar.closing.as_ref().filter(|_| index + 1 == count));
            bytes += paragraph.text.len() + paragraph.phrases.len();
            if bytes > MOST_BYTES {
                return Err(Error::input(format!(
                    "it would be longer than {} MB",
                    MOST_BYTES >> 20
                )));
            }
            paragraphs.push(paragraph);
        }
        Ok(Box::new(Report { grammar: grammar.clone(), title, greeting, signature, paragraphs }))
    }
}
