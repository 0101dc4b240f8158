//! Where the numbers come from.

use kempelen_core::{Enclosure, Error, Result, Rng, Values, gcd, quoted};
use kempelen_session::files;

pub const MOST_NUMBERS: usize = 16_000_000;
/// Fractions are held as whole numbers below this.
const FINE: u64 = 1 << 53;

/// Numbers that should each be any of `0..range` with equal chance.
#[derive(Clone)]
pub struct Numbers {
    pub title: String,
    pub values: Vec<u64>,
    pub range: u64,
}

impl Numbers {
    /// Which of so many equal cells a value falls in.
    pub fn cell(&self, value: u64, cells: u64) -> usize {
        (u128::from(value) * u128::from(cells) / u128::from(self.range)) as usize
    }

    /// The chance of each of those cells. They differ where the range is no multiple of their number.
    pub fn shares(&self, cells: u64) -> Vec<f64> {
        let first = |cell: u64| (u128::from(cell) * u128::from(self.range)).div_ceil(cells.into());
        (0..cells).map(|cell| (first(cell + 1) - first(cell)) as f64 / self.range as f64).collect()
    }

    /// A value as a fraction between 0 and 1.
    pub fn unit(&self, value: u64) -> f64 {
        (value as f64 + 0.5) / self.range as f64
    }

    /// Whether two values are hardly ever the same, as some tests need.
    pub fn is_fine(&self) -> bool {
        self.range >= 1000
    }
}

pub enum Source {
    Ours(usize),
    /// Lehmer's: each state is `a` times the last plus `c`, modulo `m`.
    Congruential {
        name: &'static str,
        a: u64,
        c: u64,
        m: u64,
        start: Option<u64>,
        count: usize,
    },
    Given(Numbers),
}

impl Source {
    pub fn new(values: &Values) -> Result<Self> {
        let [generator, numbers] = ["generator", "numbers"].map(|it| values.optional::<String>(it));
        let file: Option<Enclosure> = values.optional("file");
        let [a, c, m, start, sides] =
            ["a", "c", "m", "start", "sides"].map(|name| values.optional::<u64>(name));
        let is_own = file.is_some() || numbers.is_some();
        if [generator.is_some(), a.or(c).or(m).is_some(), file.is_some(), numbers.is_some()]
            .iter()
            .filter(|it| **it)
            .count()
            > 1
        {
            return Err(Error::input(
                "give one of generator, the constants a, c and m, file, or numbers",
            ));
        } else if sides.is_some() && !is_own {
            return Err(Error::input("sides is for numbers of your own"));
        }
        let (name, a, c, m) = match (generator.as_deref(), a.zip(m)) {
            (Some("randu"), _) => ("RANDU", 65_539, 0, 1 << 31),
            (Some("minstd"), _) => ("MINSTD", 16_807, 0, (1 << 31) - 1),
            (_, Some((a, m))) => ("Congruential", a, c.unwrap_or(0), m),
            _ if a.or(c).or(m).is_some() => {
                return Err(Error::input("a congruential generator needs both a and m"));
            }
            _ if start.is_some() => {
                return Err(Error::input("start is for a congruential generator"));
            }
            _ => {
                return match (file, numbers) {
                    (Some(file), _) => read(&files::decode(&file.bytes), sides)
                        .map_err(|error| error.at(file.name)),
                    (_, Some(text)) => {
                        read(&text.replace('+', " "), sides).map_err(|error| error.at("numbers"))
                    }
                    _ => return Ok(Self::Ours(values.get("count"))),
                }
                .map(Self::Given);
            }
        };
        Ok(Self::Congruential { name, a, c, m, start, count: values.get("count") })
    }

    pub fn numbers(&self, rng: &mut Rng) -> Numbers {
        match *self {
            Self::Given(ref numbers) => numbers.clone(),
            Self::Ours(count) => {
                let values = (0..count).map(|_| (rng.unit() * FINE as f64) as u64).collect();
                Numbers { title: "Our generator, PCG".into(), values, range: FINE }
            }
            Self::Congruential { name, a, c, m, start, count } => {
                // Without an increment, a state that shares a factor with the modulus has a shorter cycle.
                let drawn = std::iter::repeat_with(|| rng.bits() % m)
                    .find(|&state| c > 0 || gcd(state, m) == 1);
                let first = start.or(drawn).unwrap_or(1);
                let next = |&state: &u64| {
                    Some(
                        ((u128::from(a) * u128::from(state) + u128::from(c)) % u128::from(m))
                            as u64,
                    )
                };
                let values = std::iter::successors(Some(first), next).skip(1).take(count).collect();
                Numbers {
                    title: format!("{name}: x → {a}x + {c} mod {m}, from {first}"),
                    values,
                    range: m,
                }
            }
        }
    }
}

/// Whole numbers, such as the throws of a die, or fractions from 0 to 1. Lines of words above them are headings.
fn read(text: &str, sides: Option<u64>) -> Result<Numbers> {
    let lines = || files::items(text).filter(|(_, line)| !files::is_aside(line));
    let headings = lines().take_while(|(_, line)| is_heading(line)).count();
    // Words alone are no heading, and are named in the refusal.
    let headings = if lines().nth(headings).is_some() { headings } else { 0 };
    let lines = || lines().skip(headings);
    // Where every number is like 0,25, the comma is a decimal point.
    let is_decimal = |word: &str| match word.trim_matches('"').split_once(',') {
        Some(("0", rest)) => !rest.contains([',', '.']),
        Some(("1", rest)) => rest.bytes().all(|digit| digit == b'0'),
        _ => false,
    };
    let words = |line| {
        str::split(line, |c: char| c.is_whitespace() || c == ';').filter(|word| !word.is_empty())
    };
    let has_commas = lines()
        .all(|(_, line)| words(line).all(|word| is_decimal(word) || ["0", "1"].contains(&word)));
    let (mut fractions, mut wholes) = (Vec::new(), Some(Vec::new()));
    for (number, line) in lines() {
        let line = line.replace(',', if has_commas { "." } else { " " });
        for word in line
            .split(|c: char| c.is_whitespace() || ";\"".contains(c))
            .filter(|word| !word.is_empty())
        {
            let value = word.parse::<f64>().ok().filter(|value| value.is_finite());
            fractions.push((
                number,
                value.ok_or_else(|| {
                    Error::input(format!("line {number}: {} is not a number", quoted(word)))
                })?,
            ));
            let whole = word
                .strip_suffix(".0")
                .unwrap_or(word)
                .parse::<i128>()
                .ok()
                .or(value.filter(|it| it.fract() == 0.0 && it.abs() < 1e15).map(|it| it as i128))
                .filter(|it| it.unsigned_abs() >> 64 == 0);
            wholes = wholes.zip(whole).map(|(mut wholes, whole)| {
                wholes.push(whole);
                wholes
            });
            if fractions.len() > MOST_NUMBERS {
                return Err(Error::input(format!("there may be at most {MOST_NUMBERS} numbers")));
            }
        }
    }
    if fractions.len() < 2 {
        return Err(Error::input("there must be at least two numbers"));
    } else if let Some(wholes) = wholes {
        return of_wholes(&wholes, sides);
    } else if let Some((number, value)) =
        fractions.iter().find(|(_, value)| !(0.0..=1.0).contains(value))
    {
        return Err(Error::input(format!(
            "line {number}: {value} is not from 0 to 1; give such fractions, or whole numbers alone"
        )));
    } else if sides.is_some() {
        return Err(Error::input("sides is for whole numbers, and these are fractions"));
    }
    // Fractions that were rounded to a few places can take only so many values.
    let fits = |range: &u64| {
        fractions
            .iter()
            .all(|(_, it)| (it * *range as f64 - (it * *range as f64).round()).abs() < 1e-9)
    };
    let range = [10, 100, 1000, 10_000].into_iter().find(fits).unwrap_or(FINE);
    let values =
        fractions.iter().map(|(_, value)| (value * range as f64).round() as u64 % range).collect();
    Ok(Numbers { title: "Your fractions from 0 to 1".into(), values, range })
}

fn is_heading(line: &str) -> bool {
    let mut words = line
        .split([',', ';', '\t'])
        .map(|word| word.trim().trim_matches('"'))
        .filter(|word| !word.is_empty());
    words.all(|word| word.starts_with(char::is_alphabetic) && word.parse::<f64>().is_err())
}

/// Without `sides`, they are taken to run from the least that is there to the greatest.
fn of_wholes(wholes: &[i128], sides: Option<u64>) -> Result<Numbers> {
    let (least, most) = wholes
        .iter()
        .fold((i128::MAX, i128::MIN), |(least, most), &it| (least.min(it), most.max(it)));
    let (first, last) =
        sides.map_or((least, most), |sides| (least.min(1), least.min(1) + i128::from(sides) - 1));
    if most > last {
        return Err(Error::input(format!(
            "{most} is not one of the values {first} to {last}; check sides"
        )));
    } else if first == last {
        return Err(Error::input(format!("every number is {first}; give sides")));
    }
    // The very widest range loses its lowest bits.
    let shift = u32::from(last - first >= u64::MAX.into()) * 2;
    let values = wholes.iter().map(|whole| ((whole - first) >> shift) as u64).collect();
    Ok(Numbers {
        title: format!("Your whole numbers from {first} to {last}"),
        values,
        range: ((last - first) >> shift) as u64 + 1,
    })
}
