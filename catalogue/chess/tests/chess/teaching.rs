//! Shannon's types, the switches, the horizon, and overlays.

use kempelen_core::Rng;
use kempelen_search::trace::Why;

use crate::*;

const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 4 8";

#[test]
fn type_a_has_minimaxs_value_whatever_orders_its_moves() {
    let mut rng = Rng::new(7);
    for _ in 0..6 {
        let mut session = game(KIWIPETE, "");
        (0..rng.below(12))
            .for_each(|_| session.play(&session.position().sample(&mut rng).unwrap()).unwrap());
        let session = game(&fen(&session), "");
        let expected = analyse(&session, "minimax:depth=3").value();
        for agent in [
            "alphabeta:",
            "shannon-a:",
            "shannon-a:captures=true,killers=true,history=true,table=true,",
        ] {
            assert_eq!(
                analyse(&session, &format!("{agent}depth=3")).value(),
                expected,
                "{agent} at {}",
                fen(&session)
            );
        }
    }
}

#[test]
fn each_switch_saves_nodes() {
    let nodes = |agent: &str| analyse(&game(MIDDLEGAME, ""), agent).nodes;
    let plain = nodes("shannon-a:depth=5");
    for switch in ["captures", "killers", "history", "table", "nullmove", "reductions", "futility"]
    {
        assert!(nodes(&format!("shannon-a:depth=5,{switch}=true")) < plain, "{switch}");
    }
}

#[test]
fn without_quiescence_a_defended_pawn_looks_free() {
    let session = game("4k3/8/4p3/3p4/8/8/8/3QK3 w - -", "");
    let best = |on| {
        analyse(&session, &format!("shannon-a:depth=1,evaluation=material,quiescence={on}"))
            .best()
            .clone()
    };
    assert!(best(false) == "d1d5" && best(true) != "d1d5");
}

fn traced(from: &str, agent: &str) -> kempelen_search::trace::Trace {
    let (session, request) =
        (game(from, ""), Request { trace: Some(50_000), ..Request::default() });
    let analysis = thinker(&session, agent, 0).analyse(&session, request).unwrap();
    assert_eq!(analysis.report, analyse(&session, agent), "tracing changes {agent}");
    analysis.trace.unwrap()
}

#[test]
fn type_b_keeps_to_its_widths_and_to_sensible_moves() {
    let trace = traced(MIDDLEGAME, "shannon-b:depth=2,width=7+3");
    let followed = |parent| {
        trace
            .nodes
            .iter()
            .filter(move |node| node.parent == Some(parent) && node.why != Why::Implausible)
    };
    assert_eq!(followed(0).count(), 7);
    assert!(followed(0).any(|node| node.label.as_deref() == Some("O-O")));
    assert!(
        followed(0).all(|node| followed(node.id)
            .filter(|reply| reply.visits > 0 && reply.pass == 2)
            .count()
            <= 3)
    );
    assert_eq!(analyse(&game("fork", ""), "shannon-b:depth=3,width=3").best(), "d5c7");
}

#[test]
fn the_trace_shows_what_a_selective_search_did() {
    let trace = traced(MIDDLEGAME, "best:depth=7");
    for why in [Why::Passed, Why::Ample, Why::Hopeless, Why::Pruned, Why::Table] {
        assert!(trace.steps.iter().any(|step| step.why == why), "{why:?}");
    }
}

#[test]
fn best_first_search_goes_deep_on_few_lines() {
    let report = analyse(&game("fork", ""), "best-first:nodes=30000");
    assert!(report.best() == "d5c7" && report.depth >= 4, "{report:?}");
    assert!(
        traced("fork", "best-first:nodes=500")
            .steps
            .iter()
            .any(|step| step.why == Why::Significant)
    );
}

#[test]
fn the_horizon_hides_a_promotion_until_the_depth_grows() {
    for depth in 1..=8 {
        let report = analyse(
            &game("horizon", ""),
            &format!("shannon-a:depth={depth},evaluation=material,quiescence=true"),
        );
        assert_eq!(report.best() == "e4f4", depth < 5, "depth {depth}: {report:?}");
    }
}

#[test]
fn the_books_evaluation_counts_mobility_castling_and_the_centre() {
    let session = game_of("chess:evaluation=activity", "usual", "e4 e5 Nf3 a6");
    let Verbs::Game(game) = session.position().verbs() else { panic!("it is a game") };
    let points: Vec<_> = game.terms(Player(0)).unwrap().0.iter().map(|term| term.points).collect();
    // Moves 27 to 28; two moves from castling to three; d4, d5 and e5 to d4.
    assert_eq!(points, [-1, 3, 6]);
}

#[test]
fn any_bitboard_can_be_overlaid() {
    let session = game("fork", "");
    let lit = |formula: &str| {
        let scene = session.picture(&View::default().lighting(Some(formula.into())));
        let cells =
            scene.cells().filter(|cell| cell.marks.contains(&kempelen_core::scene::Mark::Lit));
        cells.map(|cell| cell.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(lit("forks"), "c7 g7");
    assert_eq!(lit("knight(them & kings) & knight(them & queens) & ~us"), "c7 g7");
    assert_eq!(lit("forks & attacks(us & knights) & ~attacks(them)"), "c7");
    assert_eq!(lit("E4 | 0x81 | pinned & white"), "e4 e2 a1 h1");
    for overlay in &session.position().offer().overlays {
        session.position().overlay(overlay.name).unwrap();
    }
    for wrong in ["", "fork", "(white", "white black", "horse(white)", &"(".repeat(10_000)] {
        assert!(session.position().overlay(wrong).is_err(), "{wrong}");
    }
}
