//! The strategy that needs the fewest guesses over all codes, by branch and bound.
//!
//! Guesses are tried in the order of a floor on their totals. Those that a symmetry makes alike, or that
//! split the codes alike, are tried once.

use std::time::Duration;

use kempelen_core::{Error, Result};
use kempelen_search::{Budget, Meter};
use rustc_hash::{FxHashMap, FxHashSet};

use super::space::{ANSWERS, Space};
use super::symmetry::Symmetry;

/// The solution of a set of at least so many codes is kept with the space.
const WORTH_KEEPING: usize = 12;
const MOST_KEPT: usize = 100_000;

struct Search<'a> {
    space: &'a Space,
    /// For a set of codes: a floor on its total, and the best guess if the total is just that.
    known: FxHashMap<Vec<u32>, (u32, Option<u32>)>,
    /// The most entries in that.
    room: usize,
    meter: Meter,
    last_report: Duration,
    progress: &'a dyn Fn(u64),
}

/// The guesses that are worth trying on some codes.
struct Options {
    /// Each with a floor on its total, the lowest first.
    ranked: Vec<(u32, u32)>,
    /// The same before symmetry has thinned them, which is what the parts may need.
    useful: Vec<u32>,
    /// The floor on the total of a part of each size.
    floors: Vec<u32>,
}

/// For each number of codes up to `most`, the total if every guess won once and had so many other answers.
fn floors(most: usize, answers: u64) -> Vec<u32> {
    let (mut floors, mut depth, mut width, mut free) = (vec![0], 1, 1u64, 1);
    for size in 0..most {
        if free == 0 {
            (depth, width) = (depth + 1, width * answers);
            free = width;
        }
        floors.push(floors[size] + depth);
        free -= 1;
    }
    floors
}

impl Search<'_> {
    fn options(&mut self, codes: &[u32], guesses: &[u32], symmetry: &Symmetry) -> Result<Options> {
        self.meter.tick()?;
        if self.meter.report_due(&mut self.last_report) {
            (self.progress)(self.meter.nodes());
        }
        let (space, winning) = (self.space, usize::from(self.space.winning()));
        let (mut seen, mut useful, mut splits) = (FxHashSet::default(), Vec::new(), Vec::new());
        let (mut sizes, mut widest) = (Vec::new(), 1);
        for &guess in guesses {
            let (probe, mut counts, mut key) = (space.probe(guess), [0u16; ANSWERS], 0u64);
            for &code in codes {
                let answer = probe.answer(code);
                counts[usize::from(answer)] += 1;
                key = (key.rotate_left(23) ^ u64::from(answer)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
            if usize::from(counts[usize::from(probe.answer(codes[0]))]) == codes.len()
                || !seen.insert(key)
            {
                continue;
            }
            useful.push(guess);
            if symmetry.is_first(space, guess) {
                let first = sizes.len();
                sizes.extend(counts[..winning].iter().filter(|&&count| count > 0));
                widest = widest.max(sizes.len() - first);
                splits.push((guess, first..sizes.len()));
            }
        }
        let floors = floors(codes.len(), widest as u64);
        let floor =
            |parts: &[u16]| parts.iter().map(|&size| floors[usize::from(size)]).sum::<u32>();
        let rank = |(guess, parts)| (codes.len() as u32 + floor(&sizes[parts]), guess);
        let mut ranked: Vec<_> = splits.into_iter().map(rank).collect();
        ranked.sort_unstable();
        Ok(Options { ranked, useful, floors })
    }

    /// The best guess with its total, if that is below `bound`. Otherwise a floor that is not.
    fn solve(
        &mut self,
        codes: &[u32],
        guesses: &[u32],
        symmetry: &Symmetry,
        bound: u32,
    ) -> Result<(u32, Option<u32>)> {
        let (space, size) = (self.space, codes.len() as u32);
        match self.known.get(codes) {
            _ if size <= 2 => return Ok((2 * size - 1, Some(codes[0]))),
            Some(&(floor, guess)) if guess.is_some() || floor >= bound => {
                return Ok((floor, guess));
            }
            _ => {}
        }
        let tells_all = |&&guess: &&u32| {
            let (probe, mut seen) = (space.probe(guess), 0u128);
            codes.iter().all(|&code| {
                let before = seen;
                seen |= 1 << probe.answer(code);
                seen != before
            })
        };
        if let Some(&guess) = codes.iter().find(tells_all) {
            return Ok((2 * size - 1, Some(guess)));
        } else if bound <= 2 * size && size < 6 {
            return Ok((2 * size, None));
        }
        let Options { ranked, useful, floors } = self.options(codes, guesses, symmetry)?;
        let mut best = (bound.max(ranked[0].0), None);
        for (mut total, guess) in ranked {
            if total >= best.0 || total >= bound {
                break;
            }
            let parts = space.probe(guess).parts(codes).into_iter();
            let mut parts: Vec<_> = parts.map(|(_, part)| (floors[part.len()], part)).collect();
            parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.len()));
            let symmetry = symmetry.after(space, guess);
            // A bound of 0 asks only for a better floor, which often settles it.
            for is_deep in [false, true] {
                for (floor, part) in &mut parts {
                    if total >= best.0 {
                        break;
                    }
                    let bound = if is_deep { best.0 - (total - *floor) } else { 0 };
                    let own = self.solve(part, &useful, &symmetry, bound)?.0.max(*floor);
                    total += own - std::mem::replace(floor, own);
                }
            }
            best = if total < best.0 { (total, Some(guess)) } else { best };
        }
        if self.known.len() >= self.room {
            self.known.clear();
        }
        self.known.insert(codes.to_vec(), best);
        Ok(best)
    }
}

/// The best guess for `codes`, which are those that agree with some answers to `made`, and the number of
/// guesses that all of them then need together.
pub fn best(
    space: &Space,
    codes: &[u32],
    made: &[u32],
    budget: &Budget,
    progress: &dyn Fn(u64),
) -> Result<(u32, u32)> {
    if !space.is_tabled() {
        return Err(Error::input(
            "there are too many codes to search for the optimal strategy; try entropy",
        ));
    }
    let solved = || space.solved.lock().expect("nothing panics while it is held");
    if let Some(&known) = solved().get(codes) {
        return Ok(known);
    }
    let (known, last_report, meter) = (FxHashMap::default(), Duration::ZERO, Meter::new(budget));
    let mut search =
        Search { space, known, room: budget.megabytes * 3000, meter, last_report, progress };
    let (guesses, symmetry) =
        (Vec::from_iter(0..space.size), Symmetry::of(space, made.iter().copied()));
    let (total, guess) = search.solve(codes, &guesses, &symmetry, u32::MAX)?;
    let exact = search.known.into_iter().filter(|(codes, _)| codes.len() >= WORTH_KEEPING);
    let mut solved = solved();
    let room = MOST_KEPT.saturating_sub(solved.len());
    solved.extend(
        exact.filter_map(|(codes, (total, guess))| Some((codes, (guess?, total)))).take(room),
    );
    Ok((guess.unwrap_or(codes[0]), total))
}
