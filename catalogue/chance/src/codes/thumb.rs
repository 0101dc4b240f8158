//! Rules of thumb, which judge a guess by how it splits the codes that are left.

use kempelen_core::{Result, Rng};
use kempelen_search::Cancel;

use super::space::{ANSWERS, Space};

/// In a space with no table, a choice may work out about so many answers. Beyond that it takes samples.
const MOST_WORK: usize = 6_000_000;
const SAMPLED_CODES: usize = 4000;

/// Knuth's measure: the most codes that any answer leaves.
pub fn largest(counts: &[u32; ANSWERS]) -> f64 {
    counts.iter().copied().fold(0, u32::max).into()
}

/// The sum over the codes of the logarithm of how many are left with each. Less is more information.
pub fn ignorance(counts: &[u32; ANSWERS]) -> f64 {
    let sum: f64 =
        counts.iter().filter(|&&it| it > 1).map(|&it| f64::from(it) * libm::log(it.into())).sum();
    // Equal splits must tie, in whatever order their parts were added.
    (sum * 1e6).round() / 1e6
}

/// Whether a choice among so many codes is made from samples.
pub fn is_sampled(space: &Space, left: usize) -> bool {
    !space.is_tabled() && left > 2 && left * space.size as usize > MOST_WORK
}

/// The guess of least `cost`. Among equals it prefers one that could be right, and then the first.
pub fn choose(
    space: &Space,
    left: &[u32],
    cost: fn(&[u32; ANSWERS]) -> f64,
    cancel: &Cancel,
) -> Result<u32> {
    if left.len() <= 2 {
        return Ok(left[0]);
    }
    let (mut codes, mut guesses) = (left.to_vec(), Vec::new());
    if is_sampled(space, left.len()) {
        let mut rng = Rng::new(left.len() as u64);
        if left.len() > SAMPLED_CODES {
            codes = (0..SAMPLED_CODES).map(|_| left[rng.below(left.len())]).collect();
        }
        let half = (MOST_WORK / codes.len() / 2).min(20_000);
        guesses.extend(left.iter().step_by(left.len().div_ceil(half)));
        guesses.extend((0..half).map(|_| rng.below(space.size as usize) as u32));
    } else {
        let others = (0..space.size).filter(|guess| left.binary_search(guess).is_err());
        guesses.extend(left.iter().copied().chain(others));
    }
    let mut best = (f64::MAX, 0);
    for (tried, guess) in guesses.into_iter().enumerate() {
        if tried % 256 == 0 {
            cancel.check()?;
        }
        let counts = space.probe(guess).counts(&codes);
        let own = cost(&counts);
        best = if own < best.0 { (own, guess) } else { best };
        if own <= 1.0 && largest(&counts) == 1.0 {
            break;
        }
    }
    Ok(best.1)
}
