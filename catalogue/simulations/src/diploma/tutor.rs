//! The best use of every term, by dynamic programming back from the last.

use super::student::{ENOUGH, FITTEST, HAPPIEST, NEEDED, Student, TERMS};

/// How to share the energy, the points that are then expected, and the chance of the diploma.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub shares: [u32; 3],
    pub points: f64,
    pub chance: f64,
}

pub struct Tutor(Vec<Prospect>);

fn index(Student { term, credits, fitness, spirits }: Student) -> usize {
    (((term as u32 * NEEDED + credits) * (FITTEST + 1) + fitness) * HAPPIEST + spirits - 1) as usize
}

impl Tutor {
    pub fn new() -> Self {
        let last =
            Student { term: TERMS - 1, credits: NEEDED - 1, fitness: FITTEST, spirits: HAPPIEST };
        let mut tutor = Self(vec![Prospect::default(); index(last) + 1]);
        for (term, credits) in
            (0..TERMS).rev().flat_map(|term| (0..NEEDED).map(move |it| (term, it)))
        {
            for (fitness, spirits) in
                (0..=FITTEST).flat_map(|it| (1..=HAPPIEST).map(move |spirits| (it, spirits)))
            {
                let student = Student { term, credits, fitness, spirits };
                tutor.0[index(student)] = tutor.options(student)[0];
            }
        }
        tutor
    }

    fn weigh(&self, student: Student, shares: [u32; 3]) -> Prospect {
        student.outcomes(shares).fold(Prospect { shares, ..Prospect::default() }, |sum, it| {
            let (points, chance) = match it.student.is_done() {
                true => (0.0, f64::from(u8::from(it.student.has_graduated()))),
                false => (self.0[index(it.student)].points, self.0[index(it.student)].chance),
            };
            Prospect {
                shares,
                points: sum.points + it.odds * (it.student.points() + points),
                chance: sum.chance + it.odds * chance,
            }
        })
    }

    /// Every way to share the energy that wastes none, the best first.
    pub fn options(&self, student: Student) -> Vec<Prospect> {
        let pairs = [0, 1, ENOUGH.0]
            .into_iter()
            .flat_map(|sport| (0..=ENOUGH.1).map(move |fun| (sport, fun)));
        let shares = pairs.filter_map(|(sport, fun)| {
            Some([student.energy().checked_sub(sport + fun)?, sport, fun])
        });
        let mut options: Vec<_> = shares.map(|shares| self.weigh(student, shares)).collect();
        options.sort_by(|a, b| b.points.total_cmp(&a.points));
        options
    }
}
