//! CFR+, on a game that it has never met.

use kempelen_core::*;
use kempelen_search::Budget;
use kempelen_search::cfr::Cfr;

/// Chance gives the first player a strong hand one time in four. It gives up 1 or bets, and the second gives up 1
/// or calls for 2. A `forgetful` first player must say it twice, and does not know that it has.
struct Bluff {
    forgetful: bool,
}

impl Game for Bluff {
    type State = Vec<bool>;
    type Action = bool;

    fn start(&self) -> Vec<bool> {
        Vec::new()
    }
    fn turn(&self, state: &Vec<bool>) -> Turn {
        match state[..] {
            [] => Turn::Chance,
            [_] => Turn::Player(Player(0)),
            [_, true] => Turn::Player(Player((!self.forgetful).into())),
            _ => Turn::Over,
        }
    }
    fn actions(&self, _: &Vec<bool>, out: &mut Vec<bool>) {
        out.extend([false, true]);
    }
    fn apply(&self, state: &mut Vec<bool>, action: bool) {
        state.push(action);
    }
    fn payoff(&self, state: &Vec<bool>, player: Player) -> f32 {
        let first = match state[..] {
            [_, false] => -1.0,
            [true, _, true] => 2.0,
            [false, _, true] => -2.0,
            _ => 1.0,
        };
        if player.0 == 0 { first } else { -first }
    }
}

impl Chance for Bluff {
    fn probability(&self, _: &Vec<bool>, is_strong: bool, _: usize) -> f64 {
        if is_strong { 0.25 } else { 0.75 }
    }
}

impl Hidden for Bluff {
    fn view_text(&self, state: &Vec<bool>, seat: Player) -> String {
        self.view_key(state, seat).to_string()
    }
    fn view_key(&self, state: &Vec<bool>, seat: Player) -> u64 {
        (seat.0 == 0 && state[0]).into()
    }
    fn imagine(&self, state: &Vec<bool>, _: Player, _: &mut Rng) -> Vec<bool> {
        state.clone()
    }
    fn sees(&self, state: &Vec<bool>, _: bool, seat: Player) -> bool {
        seat.0 == 0 || !state.is_empty()
    }
}

#[test]
fn it_finds_the_rate_of_bluffing() {
    let mut cfr = Cfr::new(&Bluff { forgetful: false }, &Budget::default()).unwrap();
    // Against a coin, the first player gains 0 by always betting, and the second 1 by always calling.
    assert_eq!(cfr.average().best_replies(), [0.0, 1.0]);
    (0..20_000).for_each(|_| cfr.iterate());
    let profile = cfr.average();
    assert!((profile.value() + 1.0 / 3.0).abs() < 1e-4 && profile.exploitability() < 1e-4);
    // One bluff for three strong hands leaves the caller with nothing to choose.
    let (weak, call) = (&profile.strategy(Player(0))[0].1[1], &profile.strategy(Player(1))[0].1[1]);
    assert!((weak.share - 1.0 / 9.0).abs() < 1e-3 && (call.share - 2.0 / 3.0).abs() < 1e-3);
    assert!((weak.value + 1.0).abs() < 1e-2 && (call.value + 1.0).abs() < 1e-2);
}

#[test]
fn it_refuses_a_player_who_forgets() {
    let error = Cfr::new(&Bluff { forgetful: true }, &Budget::default()).err().unwrap();
    assert!(error.to_string().contains("remember"));
}
