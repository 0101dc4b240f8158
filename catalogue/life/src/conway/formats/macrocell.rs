//! Tom Rokicki's macrocell format: a quadtree, with each distinct square on a line, after its quarters.

use kempelen_core::{Error, Result, quoted};
use rustc_hash::FxHashMap;

use super::{Contents, Lines, after, at_line, generation};
use crate::conway::engine::Universe;
use crate::conway::rule::Rule;
use crate::conway::tree::{Id, LEAF_LEVEL, Leaf, Store, TOP_LEVEL};

/// A square of a file: its level, and its [`Id`] or, below the leaves, its rows as bytes.
type Square = (u32, u64);

/// Reads 8×8 cells, such as `$..*$...*$.***$`.
fn picture(line: &str) -> Result<Square> {
    let (mut rows, mut x, mut y) = (0, 0, 0);
    for sign in line.chars() {
        match sign {
            '$' if y < 8 => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                (rows, x) = (rows | u64::from(sign == '*') << (8 * y + x), x + 1);
            }
            _ => return Err(Error::input(format!("{} is not 8×8 cells", quoted(line)))),
        }
    }
    Ok((3, rows))
}

struct Reader {
    store: Store,
    squares: Vec<Square>,
    rule: Option<(usize, String)>,
}

impl Reader {
    /// Whether a cell in this state is alive, in a file that gives states.
    fn is_alive(&self, state: u64) -> Result<u64> {
        let rule = self.rule.as_ref().map(|(_, rule)| rule);
        match state {
            0 | 1 => Ok(state),
            ..6 if rule.is_some_and(|rule| Rule::is_history(rule)) => Ok(state % 2),
            _ => {
                rule.map(|rule| rule.parse::<Rule>()).transpose()?;
                Err(Error::input(format!("Life has no state {state}")))
            }
        }
    }

    fn quarter(&self, number: u64, level: u32) -> Result<u64> {
        let known = usize::try_from(number).ok().and_then(|number| self.squares.get(number));
        match known {
            _ if level == 0 => self.is_alive(number),
            None => Err(Error::input(format!("square {number} has not been given yet"))),
            Some(&(own, square)) if number == 0 || own == level => Ok(square),
            Some((own, _)) => {
                Err(Error::input(format!("square {number} has level {own}, and not {level}")))
            }
        }
    }

    /// Reads a level, and the numbers of four quarters.
    fn node(&mut self, line: &str) -> Result<Square> {
        let numbers: Option<Vec<u64>> = line.split_whitespace().map(|it| it.parse().ok()).collect();
        let Some(&[level, a, b, c, d]) = numbers.as_deref() else {
            return Err(Error::input(format!("{} is not a level and four squares", quoted(line))));
        };
        if !(1..=TOP_LEVEL.into()).contains(&level) {
            return Err(Error::input(format!("a level is from 1 to {TOP_LEVEL}, not {level}")));
        }
        let [a, b, c, d] = [a, b, c, d].map(|number| self.quarter(number, level as u32 - 1));
        Ok(self.join(level as u32, [a?, b?, c?, d?]))
    }

    fn join(&mut self, level: u32, quarters: [u64; 4]) -> Square {
        let [a, b, c, d] = quarters;
        let square = match level {
            ..LEAF_LEVEL => {
                let half = 1 << (level - 1);
                a | b << half | (c | d << half) << (8 * half)
            }
            LEAF_LEVEL => {
                let (mut leaf, bytes) = (Leaf::default(), quarters.map(u64::to_le_bytes));
                for y in 0..16 {
                    let [west, east] = [0, 1].map(|k| bytes[y / 8 * 2 + k][y % 8]);
                    leaf.add_row(y, u16::from_le_bytes([west, east]));
                }
                self.store.leaf(leaf).into()
            }
            _ => self.store.join(quarters.map(|id| id as Id)).into(),
        };
        (level, square)
    }

    /// The last square, made large enough to be a root.
    fn root(&mut self) -> (Id, u32) {
        let (level, square) = self.squares[self.squares.len() - 1];
        if level > LEAF_LEVEL {
            return (square as Id, level);
        }
        let cells: Vec<_> = match level {
            LEAF_LEVEL => self.store.tree.leaf(square as Id).cells().collect(),
            _ => crate::ones(square).map(|bit| (bit % 8, bit / 8)).collect(),
        };
        let (mut leaves, inset) = ([Leaf::default(); 4], 16 - (1 << level) / 2);
        for (x, y) in cells.into_iter().map(|(x, y)| (x + inset, y + inset)) {
            leaves[y / 16 * 2 + x / 16].add_row(y % 16, 1 << (x % 16));
        }
        let leaves = leaves.map(|leaf| self.store.leaf(leaf));
        (self.store.join(leaves), LEAF_LEVEL + 1)
    }
}

pub fn read(lines: &mut Lines<'_>) -> Result<Contents> {
    let mut reader = Reader { store: Store::default(), squares: vec![(0, 0)], rule: None };
    let mut age = 0;
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        if let Some(rule) = after(line, "#r ") {
            reader.rule = Some((number, rule.to_owned()));
        } else if let Some(text) = after(line, "#g ") {
            age = generation(text).map_err(at_line(number))?;
        } else if !line.starts_with('#') && after(line, "[m2]").is_none() {
            let square =
                if line.starts_with(['.', '*', '$']) { picture(line) } else { reader.node(line) };
            reader.squares.push(square.map_err(at_line(number))?);
        }
    }
    if let [earlier @ .., (last, _)] = &reader.squares[1..]
        && earlier.iter().any(|(level, _)| level >= last)
    {
        return Err(Error::input("the pattern breaks off: its last square is not its largest"));
    }
    let (root, level) = reader.root();
    let pattern = reader.store.freeze(root, level);
    Ok(Contents { pattern, rule: reader.rule, generation: age, is_placed: true, size: None })
}

pub fn write(universe: &Universe) -> String {
    let mut text = format!("[M2] (kempelen)\n#R {}\n", universe.rule);
    if universe.generation > 0 {
        text += &format!("#G {}\n", universe.generation);
    }
    let (lines, mut pictures) = (std::cell::RefCell::new((0, text)), FxHashMap::default());
    let add = |line: String| {
        let (count, text) = &mut *lines.borrow_mut();
        (*count, _) = (*count + 1, text.extend([&line, "\n"]));
        *count
    };
    let node = |level: u32, [a, b, c, d]: [u64; 4]| match a | b | c | d {
        0 => (0, 0),
        _ => (level, add(format!("{level} {a} {b} {c} {d}"))),
    };
    let mut picture = |rows: [u8; 8]| {
        let row = |&bits: &u8| {
            let signs =
                (0..8 - bits.leading_zeros()).map(move |x| ['.', '*'][usize::from(bits >> x & 1)]);
            signs.chain(['$'])
        };
        let Some(last) = rows.iter().rposition(|&bits| bits != 0) else { return 0 };
        *pictures.entry(rows).or_insert_with(|| add(rows[..=last].iter().flat_map(row).collect()))
    };
    let of_leaf = |leaf: &Leaf| {
        let rows = |k: usize| std::array::from_fn(|y| leaf.row(k / 2 * 8 + y).to_le_bytes()[k % 2]);
        node(LEAF_LEVEL, [0, 1, 2, 3].map(|k| picture(rows(k))))
    };
    let of_node = |quarters: [&Square; 4]| {
        node(1 + quarters.iter().fold(0, |most, it| it.0.max(most)), quarters.map(|it| it.1))
    };
    universe.pattern().fold(of_leaf, of_node);
    lines.into_inner().1
}
