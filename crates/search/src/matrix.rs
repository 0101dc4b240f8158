//! Zero-sum games in which both players choose at once. Payoffs are those of the player who picks the row.

/// Smaller differences, as shares of the range of the payoffs, are rounding.
const TINY: f64 = 1e-10;

/// Mixed strategies that are best against each other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equilibrium {
    /// What the row player can expect.
    pub value: f64,
    /// The rows that are played, each with its probability.
    pub rows: Vec<(usize, f64)>,
    /// The columns likewise.
    pub columns: Vec<(usize, f64)>,
}

/// Dantzig's simplex method on a Tucker tableau, whose last row and column are the objective and the bounds.
struct Tableau {
    width: usize,
    cells: Vec<f64>,
    /// The variable of each row and of each column: a column of the game, or after those a row.
    basic: Vec<usize>,
    free: Vec<usize>,
}

impl Tableau {
    fn at(&self, row: usize, column: usize) -> f64 {
        self.cells[row * self.width + column]
    }

    /// The steepest column, or by Bland's rule, which cannot go round in a circle, the first.
    fn next_pivot(&self, is_careful: bool) -> Option<(usize, usize)> {
        let (height, last) = (self.basic.len(), self.free.len());
        let cost = |column: usize| self.at(height, column);
        let gains = (0..last).filter(|&column| cost(column) < -TINY);
        let column = match is_careful {
            true => gains.min_by_key(|&column| self.free[column]),
            false => gains.min_by(|&a, &b| cost(a).total_cmp(&cost(b))),
        }?;
        let room =
            |row: usize| (self.at(row, last).max(0.0) / self.at(row, column), self.basic[row]);
        let bounds = (0..height).filter(|&row| self.at(row, column) > 10.0 * TINY);
        let tightest = |&a: &usize, &b: &usize| {
            let (a, b) = (room(a), room(b));
            a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
        };
        Some((bounds.min_by(tightest)?, column))
    }

    fn pivot(&mut self, (row, column): (usize, usize)) {
        let scale = 1.0 / self.at(row, column);
        let (above, rest) = self.cells.split_at_mut(row * self.width);
        let (own, below) = rest.split_at_mut(self.width);
        own[column] = 1.0;
        own.iter_mut().for_each(|cell| *cell *= scale);
        for other in above.chunks_exact_mut(self.width).chain(below.chunks_exact_mut(self.width)) {
            let factor = std::mem::take(&mut other[column]);
            other.iter_mut().zip(&*own).for_each(|(cell, own)| *cell -= factor * own);
        }
        std::mem::swap(&mut self.basic[row], &mut self.free[column]);
    }
}

/// Solves a table by linear programming. It has at least one row, and all are of one length, which is not 0.
///
/// ```
/// let pennies = kempelen_search::matrix::solve(&[vec![1.0, -1.0], vec![-1.0, 1.0]]);
/// assert!(pennies.value.abs() < 1e-9 && (pennies.rows[0].1 - 0.5).abs() < 1e-9);
/// ```
pub fn solve(payoffs: &[Vec<f64>]) -> Equilibrium {
    let (height, last) = (payoffs.len(), payoffs[0].len());
    let (low, high) = (payoffs.iter().flatten())
        .fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    let range = if high > low { high - low } else { 1.0 };
    // With payoffs from 1 to 2, the columns' weights make their sum largest while no row pays over 1.
    let mut cells = Vec::with_capacity((height + 1) * (last + 1));
    for row in payoffs {
        cells.extend(row.iter().map(|payoff| 1.0 + (payoff - low) / range).chain([1.0]));
    }
    cells.extend(std::iter::repeat_n(-1.0, last).chain([0.0]));
    let (basic, free) = ((last..last + height).collect(), (0..last).collect());
    let (mut tableau, mut pivots) = (Tableau { width: last + 1, cells, basic, free }, 0);
    while let Some(pivot) = tableau.next_pivot(pivots > 20 * (height + last)) {
        tableau.pivot(pivot);
        pivots += 1;
    }
    let mix = |weights: &mut dyn Iterator<Item = (usize, f64)>| {
        let mut mix: Vec<_> = weights.filter(|&(_, weight)| weight > TINY).collect();
        let sum: f64 = mix.iter().map(|(_, weight)| weight).sum();
        mix.iter_mut().for_each(|(_, weight)| *weight /= sum);
        mix.sort_unstable_by_key(|&(index, _)| index);
        mix
    };
    let rows = tableau.free.iter().enumerate().filter(|&(_, &variable)| variable >= last);
    let columns = tableau.basic.iter().enumerate().filter(|&(_, &variable)| variable < last);
    let rows = mix(&mut rows.map(|(at, variable)| (variable - last, tableau.at(height, at))));
    let columns = mix(&mut columns.map(|(at, &variable)| (variable, tableau.at(at, last))));
    let against = |row: &[f64]| columns.iter().map(|&(at, share)| share * row[at]).sum::<f64>();
    let value = rows.iter().map(|&(at, share)| share * against(&payoffs[at])).sum();
    Equilibrium { value, rows, columns }
}

/// Solves a table of so many rows and columns whose payoffs are dear, by the double oracle of McMahan,
/// Gordon and Blum: it solves a part, and adds each side's best reply until neither gains. `payoff` is asked
/// once at most for each place, and its error ends the work.
pub fn solve_lazily<E>(
    (height, width): (usize, usize),
    mut payoff: impl FnMut(usize, usize) -> Result<f64, E>,
) -> Result<Equilibrium, E> {
    let mut known = vec![f64::NAN; height * width];
    let mut ask = |row: usize, column: usize| {
        let place = &mut known[row * width + column];
        if place.is_nan() {
            *place = payoff(row, column)?;
        }
        Ok(*place)
    };
    let (mut rows, mut columns, mut part) = (vec![0], vec![0], vec![vec![ask(0, 0)?]]);
    loop {
        let mut found = solve(&part);
        found.rows.iter_mut().for_each(|(at, _)| *at = rows[*at]);
        found.columns.iter_mut().for_each(|(at, _)| *at = columns[*at]);
        let mut expected = |row: Option<usize>, column: Option<usize>| {
            let mix = if row.is_some() { &found.columns } else { &found.rows };
            mix.iter().try_fold(0.0, |sum, &(other, share)| {
                Ok(sum + share * ask(row.unwrap_or(other), column.unwrap_or(other))?)
            })
        };
        let margin = 10.0 * TINY * (1.0 + found.value.abs());
        let (mut best_row, mut best_column) = ((None, margin), (None, margin));
        for row in (0..height).filter(|row| !rows.contains(row)) {
            let gain = expected(Some(row), None)? - found.value;
            best_row = if gain > best_row.1 { (Some(row), gain) } else { best_row };
        }
        for column in (0..width).filter(|column| !columns.contains(column)) {
            let gain = found.value - expected(None, Some(column))?;
            best_column = if gain > best_column.1 { (Some(column), gain) } else { best_column };
        }
        if best_row.0.or(best_column.0).is_none() {
            return Ok(found);
        }
        rows.extend(best_row.0);
        columns.extend(best_column.0);
        part.resize(rows.len(), Vec::new());
        for (&row, payoffs) in rows.iter().zip(&mut part) {
            for &column in &columns[payoffs.len()..] {
                payoffs.push(ask(row, column)?);
            }
        }
    }
}
