//! Small things that are done with numbers.

/// A number with about five significant digits and no trailing zeros.
///
/// ```
/// assert_eq!(kempelen_core::figure(2.0 / 3.0), "0.66667");
/// assert_eq!(kempelen_core::figure(1500.0), "1500");
/// ```
pub fn figure(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let tidy = |digits: &str| {
        if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            digits
        }
        .to_owned()
    };
    if (1e-4..1e9).contains(&value.abs()) {
        let decimals = (4.0 - value.abs().log10().floor()).max(0.0) as usize;
        return tidy(&format!("{value:.decimals$}"));
    }
    let scientific = format!("{value:.4e}");
    scientific
        .split_once('e')
        .map_or(scientific.clone(), |(digits, power)| format!("{}e{power}", tidy(digits)))
}

/// A count's digits, with commas between its thousands.
///
/// ```
/// assert_eq!(kempelen_core::grouped("1234567"), "1,234,567");
/// ```
pub fn grouped(digits: &str) -> String {
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The greatest common divisor, by Euclid's method. With 0 it is the other number.
///
/// ```
/// assert_eq!([kempelen_core::gcd(12, 18), kempelen_core::gcd(0, 7)], [6, 7]);
/// ```
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The numbers of the bits that are set, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
