//! SGF's syntax: trees of nodes, which have properties. Nothing here recurses, so any depth is safe.

use kempelen_core::{Error, Result, quoted};

const MOST_NODES: usize = 1 << 21;
const MOST_VALUES: usize = 1 << 21;
const MOST_PROPERTIES: usize = 256;
const LINE_WIDTH: usize = 72;
/// Its two texts have a colon between them, so its escapes are kept as they are.
const COMPOSED: &str = "AP";

pub type Property = (String, Vec<String>);

#[derive(Default)]
pub struct Node {
    pub properties: Vec<Property>,
    pub children: Vec<usize>,
    /// Its line in the file.
    pub line: usize,
}

impl Node {
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.properties.iter().filter(move |(other, _)| other == name);
        named.flat_map(|(_, values)| values).map(|value| value.trim())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// A node may have each property only once.
    pub fn add(&mut self, name: &str, values: impl IntoIterator<Item = String>) {
        match self.properties.iter_mut().find(|(other, _)| other == name) {
            Some((_, known)) => known.extend(values),
            None => {
                // Most nodes have just one.
                self.properties.reserve_exact(1);
                self.properties.push((name.into(), values.into_iter().collect()));
            }
        }
    }
}

/// One game. Its root is first.
#[derive(Default)]
pub struct Tree(pub Vec<Node>);

impl Tree {
    pub fn grow(&mut self, parent: Option<usize>, line: usize) -> usize {
        let index = self.0.len();
        parent.into_iter().for_each(|parent| self.0[parent].children.push(index));
        self.0.push(Node { line, ..Node::default() });
        index
    }

    pub fn write(&self) -> String {
        enum Step {
            Variation(usize),
            Node(usize),
            Close,
        }
        let (mut text, mut steps, mut line_start) = (String::new(), vec![Step::Variation(0)], 0);
        let mut put = |text: &mut String, word: &str, is_new_line: bool| {
            if text.len() > line_start
                && (is_new_line || text.len() + word.len() > line_start + LINE_WIDTH)
            {
                text.push('\n');
                line_start = text.len();
            }
            text.push_str(word);
        };
        while let Some(step) = steps.pop() {
            match step {
                Step::Close => put(&mut text, ")", false),
                Step::Variation(index) => {
                    put(&mut text, "(", true);
                    steps.extend([Step::Close, Step::Node(index)]);
                }
                Step::Node(index) => {
                    let (Node { properties, children, .. }, mut lead) =
                        (&self.0[index], ";".to_owned());
                    for (name, values) in properties {
                        lead += name;
                        for value in values {
                            let escaped = if name == COMPOSED {
                                value.clone()
                            } else {
                                value.replace('\\', "\\\\")
                            };
                            put(
                                &mut text,
                                &format!(
                                    "{}[{}]",
                                    std::mem::take(&mut lead),
                                    escaped.replace(']', "\\]")
                                ),
                                false,
                            );
                        }
                    }
                    text += &lead;
                    match children[..] {
                        [only] => steps.push(Step::Node(only)),
                        _ => {
                            steps.extend(children.iter().rev().map(|&child| Step::Variation(child)))
                        }
                    }
                }
            }
        }
        text + "\n"
    }
}

/// Where the first game of a text begins. Anything may come before it, and some servers leave out its first `;`.
pub fn first_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(index, _)| index).find(|&index| {
        let rest = text[index + 1..].trim_start();
        let after_name = rest.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
        rest.starts_with(';') || after_name.len() < rest.len() && after_name.starts_with('[')
    })
}

/// The games of a collection.
pub struct Trees {
    text: String,
    at: usize,
    line: usize,
}

impl Trees {
    pub fn new(text: String) -> Self {
        Self { text, at: 0, line: 1 }
    }

    fn take(&mut self) -> Option<char> {
        let next = self.text[self.at..].chars().next()?;
        (self.at, self.line) = (self.at + next.len_utf8(), self.line + usize::from(next == '\n'));
        Some(next)
    }

    /// What follows a `[`, or `None` if it is never closed.
    fn value(&mut self, is_composed: bool) -> Option<String> {
        let mut value = String::new();
        loop {
            match self.take()? {
                ']' => return Some(value),
                '\\' => match self.take()? {
                    '\n' => {}
                    next @ (':' | '\\') if is_composed => value.extend(['\\', next]),
                    next => value.push(next),
                },
                next => value.push(next),
            }
        }
    }

    /// Passes over the rest of a game, from so deep in it.
    fn skip(&mut self, mut depth: usize) {
        let mut is_in_value = false;
        while depth > 0
            && let Some(next) = self.take()
        {
            match (next, is_in_value) {
                ('\\', true) => _ = self.take(),
                (']', true) | ('[', false) => is_in_value ^= true,
                ('(', false) => depth += 1,
                (')', false) => depth -= 1,
                _ => {}
            }
        }
    }

    /// Reads up to the bracket that closes the game, even past a fault, so that the next game can be read.
    fn tree(&mut self) -> Result<Tree> {
        let (mut tree, mut outer, mut fault) = (Tree::default(), Vec::new(), None);
        let (mut current, mut word, mut name, mut may_have_values) =
            (None, String::new(), String::new(), false);
        let mut values = 0;
        loop {
            if let Some(fault) = fault {
                self.skip(outer.len());
                return Err(fault);
            }
            let line = self.line;
            let mut note = |cause: String| {
                _ = fault.get_or_insert(Error::input(cause).at(format!("line {line}")))
            };
            let next = self.take();
            if matches!(next, Some('(' | ')' | ';')) {
                (!word.is_empty())
                    .then(|| note(format!("{} has no value", quoted(&std::mem::take(&mut word)))));
                name.clear();
            }
            match next {
                None => note("it ends before the game's last `)`".into()),
                Some('(') => {
                    (outer.len() == MOST_NODES)
                        .then(|| note(format!("variations may nest at most {MOST_NODES} deep")));
                    outer.push(current);
                    may_have_values = tree.0.is_empty();
                }
                Some(')') => (current, may_have_values) = (outer.pop().flatten(), false),
                Some(';') if tree.0.len() == MOST_NODES => {
                    note(format!("a game may have at most {MOST_NODES} nodes"))
                }
                Some(';') => (current, may_have_values) = (Some(tree.grow(current, line)), true),
                Some('[') => {
                    // Before version 4, names could have small letters, which mean nothing.
                    if !word.is_empty() {
                        let capitals: String =
                            word.chars().filter(|letter| !letter.is_ascii_lowercase()).collect();
                        name = if capitals.is_empty() { word.to_uppercase() } else { capitals };
                        word.clear();
                    }
                    match self.value(name == COMPOSED) {
                        None => note("a `[` is never closed".into()),
                        Some(_) if name.is_empty() || !may_have_values => {
                            note("a value belongs to no property of a node".into())
                        }
                        Some(_) if values == MOST_VALUES => {
                            note(format!("a game may have at most {MOST_VALUES} values"))
                        }
                        Some(value) => {
                            let node = *current.get_or_insert_with(|| tree.grow(None, line));
                            tree.0[node].add(&name, [value]);
                            values += 1;
                            if tree.0[node].properties.len() > MOST_PROPERTIES {
                                note(format!(
                                    "a node may have at most {MOST_PROPERTIES} properties"
                                ));
                            }
                        }
                    }
                }
                Some(letter) if letter.is_ascii_alphanumeric() => word.push(letter),
                Some(space) if space.is_whitespace() => {}
                Some(other) => note(format!("{} is out of place", quoted(&other.to_string()))),
            }
            if outer.is_empty() || next.is_none() {
                return fault.map_or(Ok(tree), Err);
            }
        }
    }
}

impl Iterator for Trees {
    type Item = Result<Tree>;

    fn next(&mut self) -> Option<Result<Tree>> {
        let start = self.at + first_game(&self.text[self.at..])?;
        (self.line, self.at) = (self.line + self.text[self.at..start].matches('\n').count(), start);
        Some(self.tree())
    }
}
