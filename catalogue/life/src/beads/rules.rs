//! The four games.

use kempelen_core::scene::Hue;
use kempelen_core::{Error, Result, Rng, Values};

pub const NAMES: [&str; 4] = ["fluctuation", "equilibrium", "all-or-nothing", "selection"];
pub const MOST_BEADS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Fluctuation,
    Equilibrium,
    AllOrNothing,
    Selection,
}

pub struct Beads {
    pub rule: Rule,
    /// For each colour: its beads at the start, and its selective value.
    pub start: Vec<usize>,
    pub values: Vec<usize>,
    pub turns_enclosed: bool,
    pub total: usize,
    pub columns: usize,
}

#[derive(Clone)]
pub struct Board {
    /// The colour in each place.
    pub beads: Vec<u8>,
    pub counts: [usize; Hue::ALL.len()],
    pub steps: u64,
    /// The places that the last step chose.
    pub chosen: Vec<usize>,
}

impl Board {
    fn put(&mut self, place: usize, colour: u8) {
        self.counts[usize::from(std::mem::replace(&mut self.beads[place], colour))] -= 1;
        self.counts[usize::from(colour)] += 1;
        self.chosen.push(place);
    }

    /// Addresses places until one is `wanted`.
    fn address(&self, rng: &mut Rng, wanted: impl Fn(usize, u8, &mut Rng) -> bool) -> usize {
        loop {
            let place = rng.below(self.beads.len());
            if wanted(place, self.beads[place], rng) {
                return place;
            }
        }
    }

    pub fn winner(&self) -> Option<usize> {
        let colour = usize::from(self.beads[0]);
        (self.counts[colour] == self.beads.len()).then_some(colour)
    }
}

impl Beads {
    pub fn new(given: &Values) -> Result<Self> {
        let name = given.get::<String>("rule");
        let (rule, each) = match name.as_str() {
            "fluctuation" => (Rule::Fluctuation, 8),
            "equilibrium" => (Rule::Equilibrium, 32),
            "all-or-nothing" => (Rule::AllOrNothing, 32),
            _ => (Rule::Selection, 16),
        };
        let [start, values] = ["start", "values"].map(|name| given.optional::<Vec<usize>>(name));
        let start = start.unwrap_or_else(|| match (rule, values.as_ref().map(Vec::len)) {
            (Rule::Selection, Some(colours)) => vec![64 / colours.max(1); colours],
            (Rule::Selection, None) => vec![each; 4],
            _ => vec![each; 2],
        });
        let (colours, total, turns_enclosed) =
            (start.len(), start.iter().sum(), given.get("enclosed"));
        let fault = if rule != Rule::Selection && values.is_some() {
            "values= belongs to rule=selection".to_owned()
        } else if rule != Rule::Fluctuation && turns_enclosed {
            "enclosed= belongs to rule=fluctuation".to_owned()
        } else if rule != Rule::Selection && colours != 2 {
            format!("{name} has two colours, as in start=24+40, and not {colours}")
        } else if !(2..=Hue::ALL.len()).contains(&colours) {
            format!("selection has from 2 to {} colours, and not {colours}", Hue::ALL.len())
        } else if values.as_ref().is_some_and(|values| values.len() != colours) {
            format!("values= needs a number for each of the {colours} colours in start=")
        } else if !(2..=MOST_BEADS).contains(&total) {
            format!("start= has {total} beads in all, and needs from 2 to {MOST_BEADS}")
        } else {
            let (values, columns) = (values.unwrap_or(vec![3; colours]), (total - 1).isqrt() + 1);
            return Ok(Self { rule, start, values, turns_enclosed, total, columns });
        };
        Err(Error::input(fault))
    }

    pub fn deal(&self, rng: &mut Rng) -> Board {
        let colours =
            (0..).zip(&self.start).flat_map(|(colour, &n)| std::iter::repeat_n(colour, n));
        let mut beads: Vec<u8> = colours.collect();
        rng.shuffle(&mut beads);
        let counts = std::array::from_fn(|colour| self.start.get(colour).copied().unwrap_or(0));
        Board { beads, counts, steps: 0, chosen: Vec::new() }
    }

    /// Unless the rule is equilibrium, there must be two colours left.
    pub fn play(&self, board: &mut Board, rng: &mut Rng) {
        board.steps += 1;
        board.chosen.clear();
        match self.rule {
            Rule::Fluctuation => {
                let gainer = rng.below(2) as u8;
                board.put(board.address(rng, |_, colour, _| colour != gainer), gainer);
                for place in 0..if self.turns_enclosed { self.total } else { 0 } {
                    let beads = &board.beads;
                    if beads[place] != gainer && self.beside(place).all(|it| beads[it] == gainer) {
                        board.put(place, gainer);
                    }
                }
            }
            Rule::Equilibrium => {
                let place = rng.below(self.total);
                board.put(place, 1 - board.beads[place]);
            }
            Rule::AllOrNothing => {
                let gainer = board.beads[rng.below(self.total)];
                board.put(board.address(rng, |_, colour, _| colour != gainer), gainer);
            }
            Rule::Selection => {
                let value = |colour: u8| self.values[usize::from(colour)];
                let die = |rng: &mut Rng| 1 + rng.below(6);
                let gap = board.address(rng, |_, colour, rng| die(rng) >= value(colour));
                let parent =
                    board.address(rng, |at, colour, rng| at != gap && die(rng) <= value(colour));
                board.put(gap, board.beads[parent]);
            }
        }
    }

    /// The places that share a side with `place`.
    fn beside(&self, place: usize) -> impl Iterator<Item = usize> {
        let (columns, column) = (self.columns, place % self.columns);
        let across = [(column > 0).then(|| place - 1), (column + 1 < columns).then_some(place + 1)];
        let down = [place.checked_sub(columns), Some(place + columns)];
        across.into_iter().chain(down).flatten().filter(|&other| other < self.total)
    }
}
