//! The Tower of Hanoi, by every method.

use kempelen_search::Budget;
use kempelen_search::trace::Why;
use kempelen_session::{Findings, PathRequest, PathSolution, Session, Verbs};

use crate::registry;

fn tower(discs: usize, from: Option<&str>) -> Session {
    registry().open(&format!("hanoi:discs={discs}"), 0).unwrap().set_up(from, 0).unwrap()
}

fn solve(session: &Session, method: &str, heuristic: usize) -> PathSolution {
    let Verbs::Puzzle(puzzle) = session.position().verbs() else { panic!("it is a puzzle") };
    let method = puzzle.methods().iter().position(|other| other.name == method).unwrap();
    let budget = Budget::default();
    let request = PathRequest {
        heuristic,
        most_actions: 1000,
        trace: Some(100),
        ..PathRequest::new(&budget)
    };
    puzzle.solve(method, &request).unwrap()
}

fn tool(session: &Session, name: &str, arguments: &[String]) -> Findings {
    let tool = session.position().offer().tools.iter().find(|tool| tool.name == name).unwrap();
    tool.run(session.position(), arguments, &Budget::default()).unwrap()
}

#[test]
fn it_conforms() {
    ["hanoi", "hanoi:discs=1", "hanoi:discs=7"]
        .iter()
        .for_each(|spec| kempelen_testkit::conform(&registry(), spec, 10, 1));
}

#[test]
fn n_discs_take_two_to_the_n_less_one_moves_and_have_three_to_the_n_states() {
    for discs in 1..=8 {
        let start = tower(discs, None);
        assert_eq!(
            ["bfs", "astar", "reduction"]
                .map(|method| solve(&start, method, 0).cost.map(|cost| cost.points)),
            [Some((1 << discs) - 1); 3]
        );
        assert_eq!(tool(&start, "census", &[])[0], ("positions", 3u64.pow(discs as u32).into()));
    }
}

#[test]
fn from_every_position_the_methods_agree_and_the_kth_move_is_the_solutions() {
    for code in 0..81 {
        let from: String = (0..4).map(|disc| (1 + code / 3u32.pow(disc) % 3).to_string()).collect();
        let start = tower(4, Some(&from));
        let (reduced, mut session) = (solve(&start, "reduction", 0), start.clone());
        for (method, heuristic) in [("bfs", 0), ("astar", 0), ("astar", 1)] {
            let found = solve(&start, method, heuristic);
            assert_eq!(
                (found.cost, found.optimal, &found.actions),
                (reduced.cost, true, &reduced.actions),
                "{from} by {method}"
            );
        }
        for (k, action) in (1u32..).zip(&reduced.actions) {
            session.play(action).unwrap();
            let found = tool(&start, "move", &[k.to_string()]);
            assert_eq!(
                (&found[0].1, &found[2].1),
                (&action.as_str().into(), &session.position().text(&Default::default()).into())
            );
        }
        assert!(session.outcome().is_some());
    }
}

#[test]
fn sixty_four_discs_answer_at_once() {
    let start = tower(64, None);
    let solution = solve(&start, "reduction", 0);
    assert_eq!(
        (solution.cost.map(|cost| cost.points), solution.truncated, solution.actions.len()),
        (Some(u64::MAX), true, 1000)
    );
    let middle = tool(&start, "move", &[(1u64 << 63).to_string()]);
    assert_eq!(
        middle[..3],
        [
            ("action", "1-3".into()),
            ("disc", 64.into()),
            ("position", format!("3{}", "2".repeat(63)).into())
        ]
    );
    assert_eq!(tool(&start, "move", &[u64::MAX.to_string()])[2].1, "3".repeat(64));
}

#[test]
fn the_and_or_tree_has_a_leaf_for_each_move_or_counts_it_as_left_out() {
    for discs in [1, 3, 10, 64] {
        let trace = solve(&tower(discs, None), "reduction", 0).trace.unwrap();
        let count = |why| trace.nodes.iter().filter(|node| node.why == why).count() as u64;
        assert_eq!(count(Why::Primitive) + trace.omitted_nodes, u64::MAX >> (64 - discs));
        assert!(
            trace.nodes.len() <= 100
                && (discs != 3 || [count(Why::Alternatives), count(Why::Reduced)] == [3, 3])
        );
    }
}

#[test]
fn harder_deals_are_farther_from_the_goal() {
    let start = tower(6, None);
    let Verbs::Puzzle(puzzle) = start.position().verbs() else { panic!("it is a puzzle") };
    for seed in 0..20 {
        let costs = [1, 3, 5].map(|difficulty| {
            solve(&tower(6, Some(&puzzle.deal(difficulty, seed))), "bfs", 0).cost.unwrap().points
        });
        assert!(costs[0] <= 13 && (26..=38).contains(&costs[1]) && costs[2] >= 51, "{costs:?}");
    }
}

#[test]
fn reduction_counts_its_work_when_no_move_is_listed() {
    let (session, budget) = (tower(3, None), Budget::default());
    let Verbs::Puzzle(puzzle) = session.position().verbs() else { panic!("it is a puzzle") };
    let method = puzzle.methods().iter().position(|it| it.name == "reduction").unwrap();
    let request = PathRequest { most_actions: 0, ..PathRequest::new(&budget) };
    let found = puzzle.solve(method, &request).unwrap();
    assert_eq!((found.expanded, found.actions.len(), found.truncated), (7, 0, true));
}
