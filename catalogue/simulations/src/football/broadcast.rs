//! The pitch, and the commentary.

use kempelen_core::scene::{Gauge, Ink, Point, Scene};

use super::play::{Ball, PHASES, SPELLS, TACTICS};
use super::{Phase, State};
use crate::shared::palette::{GRASS, ORANGE, SKY, SPACE};
use crate::shared::{Canvas, Vector, WIDTH, report};

const NAMES: [&str; 2] = ["Home", "Away"];
const KITS: [Ink; 2] = [SKY, ORANGE];
const MIDDLE: Vector = Vector(WIDTH / 2.0, 140.0);
const HALF: Point = (210.0, 105.0);
/// For each zone: what is said when the holder fails there, and when it succeeds.
const PHRASES: [[[&str; 3]; 2]; 5] = [
    [
        ["are robbed at the back!", "misplace a pass near goal!", "dither, and are caught!"],
        ["play out from the back.", "find the full back.", "clear their lines."],
    ],
    [
        ["lose it in their own half.", "are closed down.", "give it away cheaply."],
        ["work it into midfield.", "switch the play.", "keep it moving."],
    ],
    [
        ["are stopped in midfield.", "overhit the pass.", "lose the header."],
        ["push forward.", "send the winger away.", "break through the middle."],
    ],
    [
        ["are caught offside.", "see the cross cut out.", "run into a wall."],
        ["are into the box!", "thread it through!", "swing in a cross!"],
    ],
    [
        ["shoot: a fine save!", "shoot: just wide!", "shoot: off the bar!"],
        ["score with a header! GOAL!", "score, low and hard! GOAL!", "tap it in! GOAL!"],
    ],
];
/// Where a side stands when it attacks to the right, in halves of the pitch. The keeper is first.
const FORMATION: [Point; 11] = [
    (-0.95, 0.0),
    (-0.5, -0.65),
    (-0.58, -0.22),
    (-0.58, 0.22),
    (-0.5, 0.65),
    (-0.14, -0.7),
    (-0.22, -0.25),
    (-0.22, 0.25),
    (-0.14, 0.7),
    (0.2, -0.2),
    (0.2, 0.2),
];

/// Where the ball is drawn. `flair` picks its side of the pitch.
fn spot(ball: Ball, flair: u8) -> Vector {
    let along = [-0.72, -0.2, 0.15, 0.5, 0.8][ball.zone] * [1.0, -1.0][ball.side];
    Vector(along, (f64::from(flair % 7) - 3.0) * if ball.is_shot() { 0.07 } else { 0.22 })
}

fn drawn(Vector(x, y): Vector) -> Point {
    (MIDDLE + Vector(x * HALF.0, y * HALF.1)).point()
}

fn pitch(canvas: &mut Canvas) {
    let rectangle = |x: f64, to: f64, y: f64| {
        [(x, -y), (to, -y), (to, y), (x, y), (x, -y)].map(|(x, y)| drawn(Vector(x, y))).to_vec()
    };
    canvas.block((0.0, 24.0), (WIDTH, 236.0), GRASS.towards(SPACE, 0.15));
    canvas.fine(|canvas| {
        for stripe in (0..5).map(f64::from) {
            canvas.block(
                drawn(Vector(0.4 * stripe - 1.0, -1.0)),
                (0.2 * HALF.0, 2.0 * HALF.1),
                GRASS,
            );
        }
        let halves = [-1.0, 1.0].map(|end| {
            [
                rectangle(0.0, end, 1.0),
                rectangle(0.7 * end, end, 0.55),
                rectangle(0.9 * end, end, 0.25),
            ]
        });
        let circle = (0..=32).map(|at| {
            (MIDDLE + Vector::at(f64::from(at) * std::f64::consts::PI / 16.0) * 32.0).point()
        });
        canvas.lines(
            halves.into_iter().flatten().chain([circle.collect()]),
            1.0,
            Ink::CHALK.towards(GRASS, 0.3),
        );
    });
    canvas.coarse(|canvas| {
        canvas.line(
            [-1.0, 1.0].map(|y| drawn(Vector(0.0, y))),
            1.0,
            GRASS.towards(Ink::CHALK, 0.15),
        )
    });
    canvas.lines(
        [-1.03, 1.03].map(|end| [-0.15, 0.15].map(|y| drawn(Vector(end, y))).to_vec()),
        4.0,
        Ink::CHALK,
    );
}

/// The match after `played` of the last spell's phases, of which a fraction is one under way.
pub fn draw(state: &State, played: f64) -> Scene {
    let (past, coming) = state.phases.split_at(played as usize);
    let is_goal =
        |phase: &Phase, side| phase.ball.is_shot() && phase.succeeds && phase.ball.side == side;
    let goals = [0, 1].map(|side| {
        state.goals[side] - coming.iter().filter(|it| is_goal(it, side)).count() as u32
    });
    let minute = |left: usize| (state.spell as usize * PHASES - left).div_ceil(2);
    let mut canvas = Canvas::new(format!("Home {}, away {}.", goals[0], goals[1]), 260.0, SPACE);
    pitch(&mut canvas);
    let place =
        |at: usize| coming.get(at).map_or(spot(state.ball, 3), |it| spot(it.ball, it.flair));
    let aim = coming
        .first()
        .filter(|it| it.ball.is_shot())
        .map_or(place(1), |it| Vector([1.03, -1.03][it.ball.side], 0.0));
    let ball = place(0) + (aim - place(0)) * (played.fract() * 1.5).min(1.0);
    let tactics =
        if coming.is_empty() { [state.tactics[0], state.visitors] } else { state.tactics };
    for (side, kit) in KITS.into_iter().enumerate() {
        let (way, push) = ([1.0, -1.0][side], 0.06 * (tactics[side] as f64 - 2.0));
        for (number, (x, y)) in FORMATION.into_iter().enumerate() {
            let home = if number == 0 {
                Vector(way * x, 0.0)
            } else {
                Vector(way * (x + push) + 0.35 * ball.0, y + 0.03 * way)
            };
            let pull =
                if number == 0 { 0.05 } else { (0.75 - 1.6 * (ball - home).length()).max(0.08) };
            canvas.disc(drawn(home + (ball - home) * pull), 5.0, kit);
        }
        canvas.label(
            (WIDTH / 2.0 - 150.0 * way, 11.0),
            format!("{}: {}", NAMES[side], TACTICS[tactics[side]]),
            kit,
        );
    }
    canvas.fine(|canvas| {
        [(4.2, SPACE), (3.2, Ink([255; 3]))]
            .into_iter()
            .for_each(|(radius, ink)| canvas.disc(drawn(ball), radius, ink))
    });
    canvas.coarse(|canvas| canvas.label(drawn(ball), "●", Ink([255; 3])));
    canvas.lettering(
        (WIDTH / 2.0, 12.0),
        16.0,
        format!("{}-{}  {}'", goals[0], goals[1], minute(coming.len())),
        Ink::CHALK,
    );

    let say = |(at, phase): (usize, &Phase)| {
        let Phase { ball, succeeds, flair } = *phase;
        let phrase = PHRASES[ball.zone][usize::from(succeeds)][usize::from(flair % 3)];
        let ink = if is_goal(phase, ball.side) { Ink::GOLD } else { KITS[ball.side] };
        (format!("{}' {} {phrase}", minute(state.phases.len() - at - 1), NAMES[ball.side]), ink)
    };
    // Play at the back is mostly passed over. Between spells the shots are recalled, with the last of the play.
    let is_told = |&(at, phase): &(usize, &Phase)| match coming.is_empty() {
        true => phase.ball.is_shot() || at + 1 == past.len(),
        false => phase.ball.zone >= 2 || at.is_multiple_of(4),
    };
    let mut lines: Vec<_> = past.iter().enumerate().filter(is_told).map(say).collect();
    lines.drain(..lines.len().saturating_sub(4));
    if coming.is_empty() && state.spell < SPELLS {
        lines.push((
            format!("The visitors will {} for ten minutes.", TACTICS[state.visitors]),
            Ink::CHALK,
        ));
    }
    let gauges = [0, 1].map(|side| {
        Gauge::figure(format!("{} shots", NAMES[side].to_lowercase()), state.shots[side])
    });
    let legs = Gauge::meter(
        "legs",
        (100.0 - 100.0 * super::play::TIRING.0 * state.pressed as f64).round(),
        100.0,
    );
    Scene::new(vec![canvas.part(), report(lines, 5)], [&gauges[..], &[legs]].concat())
}
