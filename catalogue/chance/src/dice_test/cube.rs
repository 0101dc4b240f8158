//! Triples as points in a cube, turned until any planes that they lie in are seen edge on.

use std::f64::consts::TAU;

use kempelen_core::scene::{Drawing, Form, Ink, Part};

use super::numbers::Numbers;

const POINTS: usize = 2500;
/// Planes are looked for among so many points, with whole coefficients up to this.
const SEARCHED: usize = 400;
const LARGEST: i32 = 12;
/// Points that agree this well with some planes lie in them. Random ones reach about 0.16.
const AGREEMENT: f64 = 0.9;
pub const STAGES: usize = 60;
const PAPER: Ink = Ink([16, 20, 30]);

type Vector = [f64; 3];

pub struct Cube {
    points: Vec<Vector>,
    /// The whole numbers (a, b, c) for which ax + by + cz is the same for all points, but for a whole number.
    pub planes: Option<[i32; 3]>,
}

fn dot(one: Vector, other: Vector) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// The unit vector at right angles to both.
fn across(one: Vector, other: Vector) -> Vector {
    let cross = [0, 1, 2].map(|at| {
        one[(at + 1) % 3] * other[(at + 2) % 3] - one[(at + 2) % 3] * other[(at + 1) % 3]
    });
    cross.map(|it| it / dot(cross, cross).sqrt())
}

/// The shortest such coefficients: Coveyou and MacPherson's spectral test, made on the points themselves.
fn planes(points: &[Vector]) -> Option<[i32; 3]> {
    let span = || -LARGEST..=LARGEST;
    let all = (0..=LARGEST).flat_map(|a| span().flat_map(move |b| span().map(move |c| [a, b, c])));
    let mut all: Vec<_> = all.filter(|&it| it > [0; 3]).collect();
    all.sort_by_key(|wave| wave.iter().map(|it| it * it).sum::<i32>());
    let agrees = |wave: &[i32; 3], points: &[Vector]| {
        let phases =
            points.iter().map(|&point| libm::sincos(TAU * dot(wave.map(f64::from), point)));
        let (sines, cosines) = phases.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        libm::hypot(sines, cosines) > AGREEMENT * points.len() as f64
    };
    all.into_iter().find(|wave| agrees(wave, &points[..16]) && agrees(wave, points))
}

impl Cube {
    /// `None` if the numbers are too few or too coarse to show anything.
    pub fn of(numbers: &Numbers) -> Option<Self> {
        let triples = numbers.values.chunks_exact(3).take(POINTS);
        let points: Vec<Vector> =
            triples.map(|it| [0, 1, 2].map(|at| numbers.unit(it[at]) - 0.5)).collect();
        let is_telling = points.len() >= 50 && numbers.range > 4 * LARGEST as u64;
        is_telling.then(|| Self { planes: planes(&points[..points.len().min(SEARCHED)]), points })
    }

    pub fn picture(&self, stage: usize) -> Part {
        let normal = self.planes.map_or([0.8, -0.55, 0.1], |planes| planes.map(f64::from));
        let depth = across(normal, [0.31, 0.17, 1.0]);
        let up = across(depth, normal);
        let (sine, cosine) = libm::sincos(1.3 * (STAGES - 1 - stage) as f64 / STAGES as f64);
        let facing = across(up, depth);
        let right: Vector = std::array::from_fn(|at| cosine * facing[at] + sine * depth[at]);
        let depth = across(right, up);
        let place = |point: Vector| (45.0 + 50.0 * dot(point, right), 41.0 + 50.0 * dot(point, up));
        let corner =
            |index: usize| place([1, 2, 4].map(|bit| if index & bit == 0 { -0.5 } else { 0.5 }));
        let edges = (0..8)
            .flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)))
            .filter(|(from, to)| from != to);
        let mut forms = vec![(
            Form::Lines {
                paths: edges.map(|(from, to)| vec![corner(from), corner(to)]).collect(),
                width: 0.15,
            },
            Ink::SMOKE,
        )];
        forms.extend(self.points.iter().map(|&point| {
            (
                Form::Disc { centre: place(point), radius: 0.22 },
                Ink([90, 190, 250]).towards(Ink::GOLD, 0.5 + dot(point, depth)),
            )
        }));
        let description =
            format!("{} triples of the numbers, as points in a cube", self.points.len());
        Part::Drawing(Drawing {
            description,
            size: (90.0, 82.0),
            paper: PAPER,
            forms,
            patches: Vec::new(),
        })
    }
}
