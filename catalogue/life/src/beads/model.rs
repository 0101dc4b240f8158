//! The games as the front ends see them.

use kempelen_core::scene::{Cell, Gauge, Grid, Hue, Mark, Part, PieceShape, Scene, Surface};
use kempelen_core::{Chart, Model, Param, Player, RealTime, Result, Rng, Survey, Values};

use super::rules::{Beads, Board, Rule};

impl Beads {
    fn hues(&self) -> impl Iterator<Item = (usize, Hue)> + Clone {
        Hue::ALL.into_iter().map(|(hue, _)| hue).enumerate().take(self.start.len())
    }

    fn has_winner(&self) -> bool {
        self.rule != Rule::Equilibrium
    }
}

impl Model for Beads {
    type State = Board;

    fn start(&self, rng: &mut Rng) -> Board {
        self.deal(rng)
    }

    fn controls(&self) -> &[Param] {
        &[]
    }

    fn horizon(&self) -> u64 {
        if self.has_winner() { 1_000_000 } else { 1000 }
    }

    fn step(&self, board: &mut Board, _: &Values, rng: &mut Rng) -> Result<()> {
        if self.ended(board).is_none() {
            self.play(board, rng);
        }
        Ok(())
    }

    fn ended(&self, board: &Board) -> Option<String> {
        let winner = board.winner().filter(|_| self.has_winner())?;
        Some(format!("only {} is left", Hue::ALL[winner].1))
    }

    fn quantities(&self) -> Vec<String> {
        let counts = self.hues().map(|(_, hue)| hue.name().to_owned());
        let wins = counts.clone().map(|name| name + "_won").chain(["winner".into()]);
        ["steps".into()]
            .into_iter()
            .chain(counts)
            .chain(wins.filter(|_| self.has_winner()))
            .collect()
    }

    fn measure(&self, board: &Board) -> Vec<f64> {
        let counts = self.hues().map(|(colour, _)| board.counts[colour]);
        let wins = self.hues().map(|(colour, _)| usize::from(board.winner() == Some(colour)));
        let wins = wins.chain([board.winner().map_or(0, |colour| colour + 1)]);
        let all = counts.chain(wins.filter(|_| self.has_winner())).map(|count| count as f64);
        [board.steps as f64].into_iter().chain(all).collect()
    }

    fn surveys(&self, steps: u64) -> Vec<Survey> {
        self.histograms(steps, 1 + 2 * self.start.len())
    }

    fn charts(&self) -> Vec<Chart> {
        vec![Chart {
            title: "Beads of each colour".into(),
            curves: self.hues().map(|(colour, hue)| (hue.name().into(), 0, 1 + colour)).collect(),
            hues: self.hues().map(|(_, hue)| hue).collect(),
            x_label: "step".into(),
            y_label: "beads".into(),
        }]
    }

    fn scene(&self, board: &Board) -> Scene {
        let cell = |place: usize| {
            let bead = board.beads.get(place).map(|&colour| Hue::ALL[usize::from(colour)].0);
            Cell::new(place as u32, (place + 1).to_string())
                .holding(bead.map(|hue| (Player(0), PieceShape::Bead(hue))))
                .marked(board.chosen.contains(&place).then_some(Mark::Lit))
        };
        let cells = (0..self.total.next_multiple_of(self.columns)).map(cell).collect();
        let grid = Grid { columns: self.columns, cells, surface: Surface::Felt, ..Grid::default() };
        let counts =
            self.hues().map(|(colour, hue)| Gauge::figure(hue.name(), board.counts[colour] as f64));
        let gauges = [Gauge::figure("steps", board.steps as f64)].into_iter().chain(counts);
        Scene::new(vec![Part::Grids(vec![grid])], gauges.collect())
    }

    fn real_time(&self) -> Option<RealTime> {
        Some(RealTime::watched(match self.rule {
            Rule::Fluctuation => (self.total * self.total / 50).clamp(4, 60) as u32,
            Rule::AllOrNothing => 8,
            Rule::Equilibrium => 20,
            Rule::Selection => 60,
        }))
    }
}
