//! Tail probabilities.

/// The chance that a standard normal variable is below `z`.
pub fn normal(z: f64) -> f64 {
    0.5 * libm::erfc(-z / std::f64::consts::SQRT_2)
}

/// The chance that a chi-squared variable with so many degrees of `freedom` is at least `statistic`.
pub fn chi_squared(statistic: f64, freedom: usize) -> f64 {
    // The tail is a finite sum: each two more degrees add one term of a Poisson kind.
    let half = statistic / 2.0;
    if half <= 0.0 {
        return 1.0;
    }
    let (first, offset) =
        if freedom % 2 == 1 { (libm::erfc(half.sqrt()), 0.5) } else { (0.0, 0.0) };
    let term = |index: usize| {
        let power = index as f64 + offset;
        libm::exp(power * libm::log(half) - half - libm::lgamma(power + 1.0))
    };
    (first + (0..freedom / 2).map(term).sum::<f64>()).min(1.0)
}

/// Pearson's statistic for cells that are each given by their count and their probability.
pub fn pearson(cells: impl Iterator<Item = (u64, f64)> + Clone) -> f64 {
    let total = cells.clone().map(|(count, _)| count).sum::<u64>() as f64;
    let term = |(count, share): (u64, f64)| {
        let gap = count as f64 - total * share;
        gap * gap / (total * share)
    };
    cells.map(term).sum()
}

/// The chance of at most `heads` heads in so many `tosses` of a fair coin.
pub fn binomial(heads: usize, tosses: usize) -> f64 {
    let factorial = |number: usize| libm::lgamma(number as f64 + 1.0);
    let all = factorial(tosses) - tosses as f64 * std::f64::consts::LN_2;
    let term = |count: usize| libm::exp(all - factorial(count) - factorial(tosses - count));
    (0..=heads).map(term).sum::<f64>().min(1.0)
}
