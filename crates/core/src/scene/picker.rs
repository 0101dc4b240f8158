//! How clicks become actions.

use serde::Serialize;

use super::Spot;

/// One stage in making an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    /// Pick this spot.
    Spot(Spot),
    /// Pick all these spots, in any order.
    Group(Vec<Spot>),
    /// Press the button with this label.
    Button(&'static str),
}

impl Pick {
    /// The spots that it touches.
    pub fn spots(&self) -> &[Spot] {
        match self {
            Self::Spot(spot) => std::slice::from_ref(spot),
            Self::Group(spots) => spots,
            Self::Button(_) => &[],
        }
    }

    /// The clicks that make it, in one possible order.
    pub fn targets(&self) -> Vec<Target> {
        match self {
            Self::Button(label) => vec![Target::Button(label)],
            _ => self.spots().iter().copied().map(Target::Spot).collect(),
        }
    }
}

/// A legal action and the picks that make it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    /// The action as text.
    pub action: String,
    /// The picks, in order.
    pub picks: Vec<Pick>,
}

/// A number or a word to be asked for, where there are too many actions to pick from. The choices that it
/// stands for have no picks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Ask {
    /// What it is for.
    pub label: String,
    /// The action is this text, and then the answer.
    pub prefix: String,
    /// For a word: the tiles that are picked to spell it, each with its letter in lower case.
    pub keys: Vec<(Spot, String)>,
    /// The tiles that show its letters as they come. It is played once the last is picked.
    pub slots: Vec<Spot>,
}

impl Ask {
    /// The keys that spell `text` after the prefix, if any do.
    pub fn spelling(&self, text: &str) -> Option<Vec<Spot>> {
        let (text, mut spots) = (text.to_lowercase(), Vec::new());
        let mut rest = text.strip_prefix(&self.prefix)?;
        while !rest.is_empty() {
            let fitting = self.keys.iter().filter(|(_, letter)| rest.starts_with(letter));
            let (spot, letter) = fitting.max_by_key(|(_, letter)| letter.len())?;
            spots.push(*spot);
            rest = &rest[letter.len()..];
        }
        Some(spots)
    }
}

/// What one click lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A place on the board.
    Spot(Spot),
    /// A button, by its label.
    Button(&'static str),
}

impl Choice {
    /// What may be clicked after `clicked`: nothing if that completes the choice, and `None` if
    /// it does not lead here.
    fn after(&self, mut clicked: &[Target]) -> Option<Vec<Target>> {
        for pick in &self.picks {
            let mut wanted = pick.targets();
            let (these, later) = clicked.split_at(wanted.len().min(clicked.len()));
            for target in these {
                wanted.remove(wanted.iter().position(|other| other == target)?);
            }
            if !wanted.is_empty() {
                return Some(wanted);
            }
            clicked = later;
        }
        clicked.is_empty().then(Vec::new)
    }
}

/// The clicks so far towards one of a scene's choices.
#[derive(Clone, Debug, Default)]
pub struct Picker {
    clicked: Vec<Target>,
}

impl Picker {
    /// What has been clicked so far.
    pub fn clicked(&self) -> &[Target] {
        &self.clicked
    }

    /// What may be clicked next, in the order of `choices`.
    pub fn targets(&self, choices: &[Choice]) -> Vec<Target> {
        let mut seen = std::collections::HashSet::new();
        let next = choices.iter().filter_map(|choice| choice.after(&self.clicked)).flatten();
        next.filter(|&target| seen.insert(target)).collect()
    }

    /// Adds a click, and returns the choice that it completes. A click that leads nowhere drops
    /// those before it.
    pub fn click<'a>(&mut self, choices: &'a [Choice], target: Target) -> Option<&'a Choice> {
        self.clicked.push(target);
        let mut leads_on = false;
        for choice in choices {
            match choice.after(&self.clicked) {
                Some(wanted) if wanted.is_empty() => {
                    self.clicked.clear();
                    return Some(choice);
                }
                Some(_) => leads_on = true,
                None => {}
            }
        }
        if !leads_on {
            self.clicked.clear();
        }
        None
    }
}
