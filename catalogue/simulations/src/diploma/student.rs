//! A student's term, as a list of what may come of it.

pub const TERMS: u64 = 10;
pub const COURSES: u32 = 5;
pub const NEEDED: u32 = 30;
pub const FITTEST: u32 = 6;
pub const HAPPIEST: u32 = 8;
/// More sport or more fun than this does no more.
pub const ENOUGH: (u32, u32) = (3, 4);
const DIPLOMA: f64 = 100.0;
const SPARE_TERM: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Student {
    pub term: u64,
    pub credits: u32,
    pub fitness: u32,
    pub spirits: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub odds: f64,
    pub was_ill: bool,
    pub passed: u32,
    pub student: Student,
}

impl Student {
    pub const START: Self = Self { term: 0, credits: 0, fitness: 3, spirits: 5 };

    pub fn energy(self) -> u32 {
        6 + self.fitness
    }

    pub fn has_graduated(self) -> bool {
        self.credits >= NEEDED
    }

    pub fn is_done(self) -> bool {
        self.has_graduated() || self.spirits == 0 || self.term >= TERMS
    }

    /// The points for arriving here at the end of a term.
    pub fn points(self) -> f64 {
        let reward = DIPLOMA + SPARE_TERM * TERMS.saturating_sub(self.term) as f64;
        f64::from(self.spirits) + if self.has_graduated() { reward } else { 0.0 }
    }

    pub fn outcomes(self, [study, sport, fun]: [u32; 3]) -> impl Iterator<Item = Outcome> {
        const WAYS: [f64; 6] = [1.0, 5.0, 10.0, 10.0, 5.0, 1.0];
        let illness = 0.06 * f64::from(FITTEST - self.fitness);
        let fitness = (self.fitness + u32::from(sport >= 1) + u32::from(sport >= ENOUGH.0))
            .saturating_sub(1)
            .min(FITTEST);
        [(false, 1.0 - illness), (true, illness)].into_iter().flat_map(move |(was_ill, chance)| {
            let work = f64::from(study)
                * (0.5 + 0.1 * f64::from(self.spirits))
                * if was_ill { 0.5 } else { 1.0 };
            let pass = work * work / (work * work + 14.0);
            (0..=COURSES).map(move |passed| {
                let luck: f64 = (0..COURSES)
                    .map(|course| if course < passed { pass } else { 1.0 - pass })
                    .product();
                let cheer = self.spirits + fun.min(ENOUGH.1) + u32::from(passed == COURSES);
                let spirits = cheer.saturating_sub(2 + u32::from(passed < 3)).min(HAPPIEST);
                let student =
                    Self { term: self.term + 1, credits: self.credits + passed, fitness, spirits };
                Outcome { odds: chance * WAYS[passed as usize] * luck, was_ill, passed, student }
            })
        })
    }
}
