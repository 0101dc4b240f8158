use crate::*;

fn at(position: &str, moves: &str) -> Session {
    game("checkers", Some(position), moves)
}

#[test]
fn perft_matches_the_check_values() {
    assert_eq!(
        perft(&game("checkers", None, ""), 10),
        [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564]
    );
}

#[test]
fn crowning_ends_the_move() {
    assert_eq!(legal(&at("B:W26,27:B22", "")), ["22x31"]);
    assert_eq!(text(&at("B:W26,27:B22", "22x31")), "W:W27:BK31");
    assert_eq!(legal(&at("B:W26,27:BK22", "")), ["22x31x24"]);
}

#[test]
fn jumps_with_the_same_ends_are_told_apart() {
    let session = at("B:W6,7,14,15:B2", "");
    assert_eq!(legal(&session), ["2x11x18", "2x9x18"]);
    assert_eq!(text(&child(&session, "2x9x18")), "W:W7,15:B18");
    refuses(&session, "2x18", "ambiguous");
    refuses(&session, "2x9", "must go on");
    assert_eq!(text(&at("B:W6,14,32:B2", "2x18")), "W:W32:B18");
}

#[test]
fn a_king_may_jump_round_to_where_it_began() {
    assert_eq!(legal(&at("B:W6,7,14,15:BK2", "")), ["2x11x18x9x2", "2x9x18x11x2"]);
}

#[test]
fn a_capture_must_be_made() {
    refuses(&game("checkers", None, "11-15 22-18"), "9-13", "a capture must be made: 15x22");
}

#[test]
fn whoever_cannot_move_loses() {
    assert_eq!(payoffs(&at("B:W29:B17,22,25", "17-21")), Some(vec![1.0, -1.0]));
}

#[test]
fn the_third_repetition_draws() {
    let nearly = at("B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    assert_eq!((payoffs(&nearly), payoffs(&child(&nearly, "28-32"))), (None, Some(vec![0.0; 2])));
}

#[test]
fn forty_idle_moves_each_draw() {
    let mut session = at("B:WK29,K32:BK1,K4", "");
    let mut seen = std::collections::HashSet::new();
    while session.outcome().is_none() {
        let mut later = legal(&session).into_iter().map(|action| child(&session, &action));
        let is_quiet = |next: &Session| legal(next).iter().all(|action| !action.contains('x'));
        session = later.find(|next| is_quiet(next) && seen.insert(text(next))).unwrap();
    }
    assert_eq!((session.ply(), payoffs(&session)), (80, Some(vec![0.0; 2])));
}

#[test]
fn samuels_game_replays_and_he_stands_to_win() {
    let example = game("checkers", None, "").position().offer().examples[0];
    let end = game("checkers", None, example.actions);
    assert_eq!(end.ply(), 53);
    assert!(analyse(&end, "best:depth=10,tables=0").value() < -0.5);
}

#[test]
fn the_tables_have_the_published_sizes_and_lengths() {
    let start = game("checkers", None, "");
    for (pieces, positions, longest) in [("2", 3488, 13), ("3", 199_520, 62), ("4", 6_408_836, 109)]
    {
        let found = tool(&start, "tables", &[pieces]);
        assert_eq!(found[..2], [("positions", positions.into()), ("longest", longest.into())]);
    }
}

/// An ending of up to four pieces that is not over.
fn ending(rng: &mut Rng) -> Session {
    loop {
        let mut side = |count| {
            let piece = |_| format!("{}{}", ["", "K"][rng.below(2)], 1 + rng.below(32));
            (0..count).map(piece).collect::<Vec<_>>().join(",")
        };
        let (two, other) = (side(2), [side(1), side(2)]);
        let position = format!("{}:W{two}:B{}", ["B", "W"][rng.below(2)], other[rng.below(2)]);
        match game("checkers", None, "").set_up(Some(&position), 0) {
            Ok(session) if session.outcome().is_none() => return session,
            _ => {}
        }
    }
}

#[test]
fn the_tables_agree_with_a_search_forwards() {
    let (mut rng, mut short) = (Rng::new(1), 0);
    for session in (0..300).map(|_| ending(&mut rng)) {
        let (solution, seen) = (solve(&session), analyse(&session, "minimax:depth=6").value());
        let is_short = solution.ends_in.is_some_and(|actions| actions <= 6);
        let found = if seen.abs() >= kempelen_search::DECISIVE { seen.signum() } else { 0.0 };
        assert_eq!(found, f64::from(solution.value) * f64::from(is_short), "{}", text(&session));
        short += u32::from(is_short);
    }
    assert!(short > 10, "only {short} were decided soon");
}

#[test]
fn best_brings_an_ending_to_what_the_tables_promise() {
    let mut rng = Rng::new(2);
    for session in (0..60).map(|_| ending(&mut rng)) {
        let (solution, best) = (solve(&session), recruit(&session, "best"));
        let (end, mover) =
            (contest(&session, &[&best, &best], 0), session.turn().player().unwrap());
        assert_eq!(
            payoffs(&end).unwrap()[mover.index()],
            f64::from(solution.value),
            "{}",
            text(&session)
        );
        assert!(solution.ends_in.is_none_or(|actions| actions as usize == end.ply()));
    }
}

#[test]
fn quiescence_sees_the_recapture() {
    let shot = at("W:W27,31,32:B1,16,20", "");
    let value = |agent: &str| analyse(&child(&shot, "27-24"), agent).value();
    assert!(value("best:depth=1,tables=0,quiescence=false") - value("best:depth=1,tables=0") > 0.5);
}

#[test]
fn the_learnt_weights_beat_the_guesses_that_they_began_from() {
    let agents = ["best:nodes=500,tables=0", "best:nodes=500,tables=0,weights=none"];
    assert!(score("checkers", agents, 100) > 0.6);
}

#[test]
fn impossible_positions_are_refused() {
    for (position, reason) in [
        ("B:W33:B1", "\"33\" is not a square"),
        ("B:W5:B5", "two pieces stand on 5"),
        ("B:W1:B9", "would have been crowned"),
        ("B:W32:B1-13", "more than 12"),
        ("B:W32", "not a position"),
    ] {
        let message = game("checkers", None, "").set_up(Some(position), 0).err().unwrap();
        assert!(message.to_string().replace('`', "\"").contains(reason), "{position}: {message}");
    }
}
