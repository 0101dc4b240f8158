use crate::{kempelen, outcome};

#[test]
fn bad_input_gets_status_two_and_a_message_that_says_what_is_allowed() {
    for (words, reason) in [
        ("show ktro", "did you mean `ktor`?"),
        ("show ktor:size=99", "size must be a whole number from 5 to 19"),
        ("show ktor:sise=9", "choose from: size, level"),
        ("show tictactoe:size=64,dimensions=6", "at most 4096 cells"),
        (
            "show tictactoe --moves 5_5",
            "move 2: `5` is not legal: choose an empty cell, one of 1 2 3 4 6",
        ),
        ("show tictactoe --moves 1_4_2_5_3_6", "move 6: `6` cannot be played: it is over"),
        ("show kalah --from 1,2/3_0", "South needs 6 pits and a store"),
        ("show kalah --seat 2", "the seats are 0 (South), 1 (North)"),
        ("show kalah --out a.bmp", "end its name with .svg or .png"),
        ("show kalah --file missing.txt", "cannot read missing.txt"),
        ("analyse kuhn --agent minimax", "choose from: random, ismcts"),
        ("analyse kalah --agent mcts:sims=0", "sims must be a whole number from 1"),
        ("analyse kalah --agent random --trace t.json", "no search that can be traced"),
        ("analyse kalah --trace no/such/t.json", "there is no folder"),
        ("analyse tictactoe --moves 1_4_2_5_3", "it is over"),
        ("solve wander", "analyse this one with"),
        ("solve kuhn --method cfr+", "did you mean `cfr`?"),
        ("solve kuhn --trace t.json", "no search to record"),
        ("solve nim --out t.svg", "has no plot"),
        ("odds nim", "no odds to work out"),
        ("odds bug --trials 1", "trials must be from 2"),
        ("solve hanoi --method astra", "did you mean `astar`?"),
        ("solve hanoi --method bfs --heuristic exact", "uses no heuristic"),
        ("solve populations", "use `run`"),
        ("perft hanoi 3", "which is a puzzle; use play, show"),
        ("playouts kalah --seconds -1", "not a positive time"),
        ("match kalah best random --clock fast", "such as 5+0.05"),
        ("match tictactoe:players=3 random", "at least 2 agents"),
        ("run kalah", "which is a game"),
        ("tool hanoi move 8", "from 1 to 7"),
        ("play kalah --vs mastr", "did you mean `master`?"),
    ] {
        let (status, out, message) = outcome(kempelen(words).arg("--json"));
        assert!(
            status == 2 && out.is_empty() && message.contains(reason),
            "{words}: {status}: {message}"
        );
    }
}

#[test]
fn a_sound_request_that_cannot_be_met_gets_status_one() {
    for (words, reason) in [
        ("solve kalah --nodes 100", "the node limit was reached"),
        ("solve ktor", "too far from its end"),
        ("solve hanoi:discs=30 --method bfs --memory 1", "the memory limit was reached"),
        ("run populations:system=exponential,rates=100", "diverge"),
    ] {
        let (status, _, message) = outcome(&mut kempelen(words));
        assert!(status == 1 && message.contains(reason), "{words}: {status}: {message}");
    }
}
