//! The changes of places and colours that leave all the guesses so far as they are.

use super::space::{MOST_COLOURS, MOST_PEGS, Space};

/// Places are swapped only in codes of at most so many pegs.
const MOST_PERMUTED: usize = 7;
const FREE: u8 = u8::MAX;

#[derive(Clone)]
struct Change {
    /// The place from which each place takes its peg.
    places: [u8; MOST_PEGS],
    /// What becomes of each colour that has been used. The others are all alike.
    colours: [u8; MOST_COLOURS],
}

/// It is empty for words, and once no change is left.
#[derive(Clone)]
pub struct Symmetry(Vec<Change>);

impl Symmetry {
    /// That of a board with these guesses on it.
    pub fn of(space: &Space, guesses: impl Iterator<Item = u32>) -> Self {
        let mut orders = vec![std::array::from_fn::<u8, MOST_PEGS, _>(|at| at as u8)];
        for last in (1..space.length).filter(|_| space.length <= MOST_PERMUTED) {
            let swapped = |mut order: [u8; MOST_PEGS], at: usize| {
                order.swap(at, last);
                order
            };
            orders = orders
                .into_iter()
                .flat_map(|order| (0..=last).map(move |at| swapped(order, at)))
                .collect();
        }
        let changes =
            orders.into_iter().map(|places| Change { places, colours: [FREE; MOST_COLOURS] });
        let all = Self(changes.filter(|_| !space.is_of_words()).collect());
        guesses.fold(all, |symmetry, guess| symmetry.after(space, guess))
    }

    /// The changes that also leave `guess` as it is.
    pub fn after(&self, space: &Space, guess: u32) -> Self {
        if self.0.is_empty() {
            return self.clone();
        }
        let pegs = space.code(guess).symbols.map(|symbol| symbol as u8);
        let keeping = |change: &Change| {
            let mut change = change.clone();
            for (&place, &to) in change.places.iter().zip(&pegs).take(space.length) {
                let from = usize::from(pegs[usize::from(place)]);
                if change.colours[from] == FREE && !change.colours.contains(&to) {
                    change.colours[from] = to;
                } else if change.colours[from] != to {
                    return None;
                }
            }
            Some(change)
        };
        let changes: Vec<_> = self.0.iter().filter_map(keeping).collect();
        let free =
            changes[0].colours[..space.symbols.len()].iter().filter(|&&it| it == FREE).count();
        Self(if changes.len() == 1 && free < 2 { Vec::new() } else { changes })
    }

    /// Whether no change turns `guess` into an earlier one.
    pub fn is_first(&self, space: &Space, guess: u32) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let pegs = space.code(guess).symbols.map(|symbol| symbol as u8);
        self.0.iter().all(|change| {
            let mut colours = change.colours;
            let mut unused =
                (0..).zip(change.colours).filter(|(_, to)| *to == FREE).map(|(colour, _)| colour);
            let changed = change.places[..space.length].iter().map(|&place| {
                let to = &mut colours[usize::from(pegs[usize::from(place)])];
                *to = if *to == FREE { unused.next().unwrap_or(FREE) } else { *to };
                *to
            });
            changed.ge(pegs[..space.length].iter().copied())
        })
    }
}
