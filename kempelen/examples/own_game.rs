//! A crate's own game, with the searches, matches and the browser: `cargo run --example own_game -- web`.

use kempelen::core::{scene::*, *};
use kempelen::session::{Build, Entry, GameKit};

const CELLS: u32 = 12;
struct Kayles;
type State = (u32, Player); // A bit for each coin that is left, and who is to move.
type Take = (u32, u32); // The first coin that is taken, and the last.

impl Game for Kayles {
    type State = State;
    type Action = Take;

    fn start(&self) -> State {
        ((1 << CELLS) - 1, Player(0))
    }
    fn turn(&self, &(coins, mover): &State) -> Turn {
        if coins == 0 { Turn::Over } else { Turn::Player(mover) }
    }
    fn actions(&self, &(coins, _): &State, out: &mut Vec<Take>) {
        let takes = (0..CELLS).flat_map(|first| [(first, first), (first, first + 1)]);
        out.extend(takes.filter(|(first, last)| coins >> first & coins >> last & 1 == 1));
    }
    fn apply(&self, state: &mut State, (first, last): Take) {
        *state = (state.0 & !(1 << first | 1 << last), state.1.other());
    }
    fn payoff(&self, &(_, mover): &State, player: Player) -> f32 {
        if player == mover { -1.0 } else { 1.0 }
    }
}

impl Notation<State, Take> for Kayles {
    fn seat_names(&self) -> Vec<String> {
        vec!["First".into(), "Second".into()]
    }
    fn position_text(&self, &(coins, mover): &State) -> String {
        format!("{coins:012b} {}", mover.0)
    }
    fn parse_position(&self, text: &str) -> Result<State> {
        let mut states = (0..1 << CELLS).flat_map(|coins| [0, 1].map(|it| (coins, Player(it))));
        let found = states.find(|state| self.position_text(state) == text);
        found.ok_or(Error::input("a position is twelve binary digits, and 0 or 1 to move"))
    }
    fn action_text(&self, _: &State, (first, last): Take) -> String {
        format!("{}-{}", first + 1, last + 1)
    }
    fn parse_action(&self, state: &State, text: &str) -> Result<Take> {
        let found = self.legal(state).into_iter().find(|&it| self.action_text(state, it) == text);
        found.ok_or(Error::input("take one coin or two neighbours, as in 3-3 or 3-4"))
    }
    fn reason(&self, _: &State) -> String {
        "the last coin is taken".into()
    }
}

impl Draw<State, Take> for Kayles {
    fn scene(&self, &(coins, _): &State, _: &View) -> Scene {
        let coin = |at: u32| (coins >> at & 1 == 1).then_some((Player(0), PieceShape::Coin));
        let cells = (0..CELLS).map(|at| Cell::new(at, (at + 1).to_string()).holding(coin(at)));
        let row = Grid { columns: CELLS as usize, surface: Surface::Felt, ..Grid::default() };
        Scene::new(vec![Part::Grids(vec![Grid { cells: cells.collect(), ..row }])], Vec::new())
    }
    fn picks(&self, _: &State, (first, last): Take) -> Vec<Pick> {
        vec![Pick::Spot(Spot(first)), Pick::Spot(Spot(last))]
    }
}

impl Hashing for Kayles {
    fn hash(&self, &(coins, mover): &State) -> u64 {
        mix(u64::from(coins) << 1 | u64::from(mover.0))
    }
    fn action_keys(&self) -> usize {
        2 * CELLS as usize
    }
    fn action_key(&self, (first, last): Take) -> usize {
        (first + last) as usize
    }
}
impl Chance for Kayles {}
impl Sampling for Kayles {}
impl Plausible for Kayles {}
impl Solvable for Kayles {}

fn main() -> std::process::ExitCode {
    let mut registry = kempelen::registry();
    registry.add(Entry {
        name: "kayles",
        family: "mine",
        summary: "Dudeney's Kayles, with coins",
        rules: "# Kayles\n\nTake one coin, or two neighbours. Whoever takes the last wins.",
        params: Vec::new(),
        build: Build::Game(|_| {
            Ok(GameKit::new(Kayles).with_mcts().with_solver().alias("best", "mcts").start())
        }),
    });
    kempelen::cli::main(registry)
}
