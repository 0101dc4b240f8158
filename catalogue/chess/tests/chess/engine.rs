//! The engine: what it finds, how its strengths differ, and its network.

use kempelen_core::Rng;

use crate::*;

#[test]
fn it_finds_mates_and_says_how_far_they_are() {
    let smothered = game("r6k/6pp/8/6N1/2Q5/8/1q3PPP/6K1 w - -", "Nf7+ Kg8");
    let report = analyse(&smothered, "best:nodes=200000");
    assert_eq!(
        (report.phrase(0), smothered.labels(&report.lines[0].actions).join(" ")),
        ("a win in 3".into(), "Nh6+ Kh8 Qg8+ Rxg8 Nf7#".into())
    );
    let helpless = analyse(&game("7k/8/6K1/8/8/8/8/R7 b - -", ""), "best:depth=5");
    assert_eq!(helpless.phrase(0), "a loss in 1");
}

#[test]
fn a_shallow_search_does_not_prune_the_retreat_of_an_attacked_piece() {
    let attacked = game("r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq -", "Qh5");
    for depth in 2..=6 {
        let report = analyse(&attacked, &format!("best:depth={depth},book=none"));
        assert!(report.value() < 1.5, "{report:?}");
    }
}

#[test]
fn it_knows_of_repetition_and_the_fifty_moves() {
    let perpetual = analyse(&game("6k1/6p1/8/7Q/8/8/qr4PP/7K w - -", ""), "best:nodes=100000");
    assert_eq!((perpetual.best().as_str(), perpetual.value()), ("h5e8", 0.0));
    let behind = game("3qk3/8/8/8/8/8/7P/4K2N w - -", "Ng3 Qd7 Nh1 Qd8 Ng3 Qd7 Nh1 Qd8").rewound(7);
    assert_ne!(analyse(&behind, "best:depth=6").best(), "d7d8", "the leader avoids the third time");
    let late = analyse(&game("8/8/4k3/8/8/8/P7/R3K3 w - - 99 90", ""), "best:depth=6");
    assert!(late.best().starts_with("a2") && late.value() > 5.0, "{late:?}");
}

#[test]
fn evaluation_is_the_same_for_both_colours_and_has_named_terms() {
    let terms = |session: &Session, seat| {
        let Verbs::Game(game) = session.position().verbs() else { panic!("it is a game") };
        game.terms(Player(seat)).unwrap().0
    };
    let names: Vec<_> = terms(&game(KIWIPETE, ""), 0).iter().map(|term| term.name).collect();
    assert!(
        ["material", "mobility", "pawn structure", "passed pawns", "king safety"]
            .iter()
            .all(|name| names.contains(name))
    );
    let (mut rng, swap) =
        (Rng::new(6), |c: char| (c as u8 ^ (32 * u8::from(c.is_alphabetic()))) as char);
    for _ in 0..10 {
        let mut session = game(KIWIPETE, "");
        while let Some(action) = session.position().sample(&mut rng) {
            let text = fen(&session);
            let fields: Vec<_> = text.split(' ').collect();
            let [board, rights] =
                [fields[0], fields[2]].map(|field| field.chars().map(swap).collect::<String>());
            let (ranks, mover): (Vec<_>, _) =
                (board.split('/').rev().collect(), if fields[1] == "w" { 'b' } else { 'w' });
            let turned =
                session.set_up(Some(&format!("{} {mover} {rights}", ranks.join("/"))), 0).unwrap();
            assert_eq!(terms(&session, 0), terms(&turned, 1), "{text}");
            session.play(&action).unwrap();
        }
    }
}

#[test]
fn threads_and_lines_give_legal_ranked_lines() {
    let session = game(KIWIPETE, "");
    let report = analyse(&session, "best:nodes=200000,threads=2,lines=4");
    assert!(
        report.lines.len() == 4 && report.lines.is_sorted_by(|one, next| one.value >= next.value)
    );
    report.lines.iter().for_each(|line| session.clone().play_all(&line.actions).unwrap());
}

#[test]
fn each_strength_beats_the_one_below() {
    for pair in ["random", "novice", "casual", "club", "expert"].windows(2) {
        let payoff = |seed: u64| {
            let seats =
                if seed.is_multiple_of(2) { [pair[1], pair[0]] } else { [pair[0], pair[1]] };
            play_out(&mut game("usual", ""), seats, seed)
                * if seed.is_multiple_of(2) { 1.0 } else { -1.0 }
        };
        assert!((0..6).map(payoff).sum::<f64>() >= 2.0, "{pair:?}");
    }
}

#[test]
fn a_novice_misses_long_backward_captures_but_not_plain_ones() {
    let taken = |from: &str, capture: &str| {
        let session = game(from, "");
        let best = |seed| {
            thinker(&session, "novice", seed).analyse(&session, Request::default()).unwrap().report
        };
        (0..200).filter(|&seed| best(seed).best() == capture).count()
    };
    let plain = taken("6k1/5ppp/8/3n4/4P3/8/5PPP/6K1 w - - 0 30", "e4d5");
    let hidden = taken("6k1/B4ppp/8/8/8/8/6PP/6nK w - - 4 30", "a7g1")
        + taken("B5k1/5ppp/8/8/8/8/K4P1P/7n w - - 4 30", "a8h1");
    assert!(plain >= 190 && hidden < 300, "{plain} of 200, and {hidden} of 400");
}

#[test]
fn the_network_judges_a_position_and_its_mirror_image_alike() {
    // The king's moves take it across the middle, where the network turns its view over.
    let values = |position| {
        let agent = "best:depth=1,lines=99,quiescence=false,corrections=false,book=none";
        let mut values: Vec<_> =
            analyse(&game(position, ""), agent).lines.iter().map(|it| it.value).collect();
        values.sort_by(f64::total_cmp);
        values
    };
    let plain = values("r3k3/pp3n2/8/8/8/2N5/PP4P1/R3K3 w - -");
    assert_eq!(plain, values("3k3r/2n3pp/8/8/8/5N2/1P4PP/3K3R w - -"));
    assert_eq!(plain, values("r3k3/pp4p1/2n5/8/8/8/PP3N2/R3K3 b - -"));
    assert!(plain.len() > 15 && plain[0] < plain[15]);
}
