//! The expected league points of every tactic, by dynamic programming back from the final whistle.

use super::play::{
    Ball, PHASES, SPELLS, TACTICS, TIRING, Teams, ZONES, points, pressed_after, visitors_mind,
};

/// A larger lead is counted as this.
const MOST_LEAD: i32 = 6;
const LEADS: usize = 2 * MOST_LEAD as usize + 1;
const BALLS: usize = 2 * ZONES;

/// The points that are expected, by the home side's lead and the ball.
type Values = [[f64; BALLS]; LEADS];

fn row(lead: i32) -> usize {
    (lead.clamp(-MOST_LEAD, MOST_LEAD) + MOST_LEAD) as usize
}

fn column(ball: Ball) -> usize {
    ball.side * ZONES + ball.zone
}

/// The values at the start of each spell, by how often the side has pressed, before the visitors choose.
pub struct Coach(Vec<Vec<Values>>);

impl Coach {
    pub fn new(teams: &Teams) -> Self {
        let end: Values = std::array::from_fn(|at| [points(at as i32 - MOST_LEAD); BALLS]);
        let mut coach = Self(vec![vec![end; TIRING.1 + 1]; SPELLS as usize + 1]);
        for (spell, pressed) in
            (0..SPELLS).rev().flat_map(|spell| (0..=TIRING.1).map(move |it| (spell, it)))
        {
            let mut values = [[0.0; BALLS]; LEADS];
            for theirs in 0..TACTICS.len() {
                let each: Vec<_> = (0..TACTICS.len())
                    .map(|own| coach.spell(teams, spell, [own, theirs], pressed))
                    .collect();
                for (at, ball) in (0..LEADS).flat_map(|at| (0..BALLS).map(move |ball| (at, ball))) {
                    let best = each.iter().map(|values| values[at][ball]).fold(0.0, f64::max);
                    values[at][ball] += visitors_mind(at as i32 - MOST_LEAD)[theirs] * best;
                }
            }
            coach.0[spell as usize][pressed] = values;
        }
        coach
    }

    /// The values at the start of a `spell` that is played with these tactics.
    fn spell(&self, teams: &Teams, spell: u64, tactics: [usize; 2], pressed: usize) -> Values {
        let balls: [Ball; BALLS] =
            std::array::from_fn(|at| Ball { side: at / ZONES, zone: at % ZONES });
        let odds = balls.map(|ball| teams.odds(ball, tactics, pressed));
        (0..PHASES).fold(
            self.0[spell as usize + 1][pressed_after(pressed, tactics[0])],
            |later, _| {
                std::array::from_fn(|at| {
                    balls.map(|ball| {
                        let goal = if ball.is_shot() { [1, -1][ball.side] } else { 0 };
                        let won =
                            later[row(at as i32 - MOST_LEAD + goal)][column(ball.after(true))];
                        odds[column(ball)] * won
                            + (1.0 - odds[column(ball)]) * later[at][column(ball.after(false))]
                    })
                })
            },
        )
    }

    /// The points that each tactic is worth now.
    pub fn options(&self, teams: &Teams, state: &super::State) -> [f64; 5] {
        let values = |own| self.spell(teams, state.spell, [own, state.visitors], state.pressed);
        std::array::from_fn(|own| values(own)[row(state.lead())][column(state.ball)])
    }
}
