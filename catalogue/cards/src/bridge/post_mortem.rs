//! A deal with its cards face up: its table of tricks, its par, and the value of each card.

use kempelen_common::sheets::{sheet, table};
use kempelen_core::Result;
use kempelen_core::scene::{Ink, Part, Tile};
use kempelen_search::{Budget, Meter};
use kempelen_session::Study;
use serde_json::{Map, Value};

use super::calls::{SEATS, Strain};
use super::deal::{Hands, card_name, hands_text, ranks, vulnerability};
use super::player::solve_cards;
use super::rules::{Bridge, State};
use super::score::{Par, Tricks};
use super::solver::Solver;
use crate::deck::SIGNS;

/// The table, and the nodes that it took. Threads take strains as they come free.
pub fn tricks(hands: Hands, budget: &Budget) -> Result<(Tricks, u64)> {
    let (threads, next) = (budget.threads.clamp(1, 5), std::sync::atomic::AtomicUsize::new(0));
    let work = |meter: Meter| {
        let mut solver = Solver::new(meter, budget.megabytes / threads);
        let strains =
            std::iter::repeat_with(|| next.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
                .take_while(|strain| *strain < 5);
        let rows: Vec<_> = strains
            .map(|strain| Ok((strain, solver.declarers(hands, Strain(strain))?)))
            .collect::<Result<_>>()?;
        Result::Ok((rows, solver.nodes()))
    };
    std::thread::scope(|scope| {
        let mut meters = Meter::split(budget, threads);
        let helpers: Vec<_> = meters.drain(1..).map(|meter| scope.spawn(|| work(meter))).collect();
        let shares = meters
            .into_iter()
            .map(work)
            .chain(helpers.into_iter().map(|it| it.join().expect("the solver panicked")));
        let (mut table, mut nodes) = ([[0; 4]; 5], 0);
        for share in shares {
            let (rows, more): (Vec<_>, u64) = share?;
            rows.into_iter().for_each(|(strain, row)| table[strain] = row);
            nodes += more;
        }
        Ok((table, nodes))
    })
}

fn diagram(hands: Hands) -> Part {
    let mut tiles = Vec::new();
    for (seat, (x, y)) in
        [(13.0, 0.0), (26.0, 4.0), (13.0, 8.0), (0.0, 4.0)].into_iter().enumerate()
    {
        for (row, suit) in (0..).map(f64::from).zip([3, 2, 1, 0]) {
            let ink = if suit % 3 == 0 { Ink::CHALK } else { Ink([255, 140, 120]) };
            tiles.push(Tile::line((x, y + row), SIGNS[suit]).inked(ink));
            tiles.push(Tile::line((x + 2.0, y + row), ranks(hands[seat], suit)));
        }
    }
    let compass = [((16.0, 4.5), "N"), ((19.0, 5.5), "E"), ((16.0, 6.5), "S"), ((13.0, 5.5), "W")];
    tiles.extend(compass.map(|(place, letter)| Tile::line(place, letter).inked(Ink::GOLD)));
    sheet(Ink::SLATE, tiles)
}

pub fn solve(_: &Bridge, state: &State, budget: &Budget, _: &dyn Fn(u64)) -> Result<Study> {
    let board = state.board;
    let (tricks, mut nodes) = tricks(board.hands, budget)?;
    let par = Par::of(&tricks, board.dealer, board.vulnerable);
    let of_seat = |seat: usize| {
        Strain::ALL.map(|strain| (strain.name(), Value::from(tricks[strain.0][seat])))
    };
    let by_seat: Map<_, _> = (0..4)
        .map(|seat| (SEATS[seat][..1].into(), Map::from_iter(of_seat(seat)).into()))
        .collect();
    let contracts =
        par.contracts.iter().map(|it| format!("{}-{}", it.name(), &SEATS[it.declarer][..1]));
    let mut findings = vec![
        ("tricks", by_seat.into()),
        ("par", par.score.into()),
        ("par_contracts", contracts.collect()),
        ("deal", hands_text(board.hands).into()),
    ];

    let heading =
        ["declarer".to_owned()].into_iter().chain(Strain::ALL.map(Strain::sign)).collect();
    let row = |seat: usize| {
        [SEATS[seat].to_owned()]
            .into_iter()
            .chain(of_seat(seat).map(|(_, tricks)| tricks.to_string()))
            .collect()
    };
    let mut parts = vec![table(&[heading, row(0), row(2), row(1), row(3)])];
    let ways = if par.contracts.is_empty() {
        "all four pass".into()
    } else {
        par.contracts.iter().map(|it| it.label()).collect::<Vec<_>>().join(", ")
    };
    let mut remarks = vec![format!(
        "{} deals; vulnerable: {}. Par is {:+} for North and South: {ways}.",
        SEATS[board.dealer],
        vulnerability(board.vulnerable),
        par.score
    )];

    if let Some(contract) = state.contract.filter(|_| !state.is_over()) {
        let mut solver = Solver::new(Meter::new(budget), budget.megabytes);
        let mut values = solve_cards(&mut solver, state, (contract, board.hands), None)?;
        let sign = [1, -1][state.next % 2];
        values.sort_by_key(|&(card, tricks)| {
            (-sign * state.score_with(tricks), std::cmp::Reverse(card))
        });
        let best = values
            .iter()
            .filter(|(_, tricks)| *tricks == values[0].1)
            .map(|&(card, _)| card_name(card));
        let cards: Map<_, _> =
            values.iter().map(|&(card, tricks)| (card_name(card), tricks.into())).collect();
        findings.extend([
            ("value", (sign * state.score_with(values[0].1)).into()),
            ("best", best.collect()),
            ("cards", cards.into()),
        ]);
        let row = |alike: &[(crate::deck::Card, u8)]| {
            vec![
                alike.iter().map(|(card, _)| card.label()).collect::<Vec<_>>().join(" "),
                alike[0].1.to_string(),
            ]
        };
        let heading = vec![format!("{} plays", SEATS[state.next]), "declarer's tricks".into()];
        parts.push(table(
            &[heading]
                .into_iter()
                .chain(values.chunk_by(|a, b| a.1 == b.1).map(row))
                .collect::<Vec<_>>(),
        ));
        remarks.push(format!(
            "With best play from here, {} {}.",
            contract.label(),
            super::notation::outcome(contract, values[0].1)
        ));
        nodes += solver.nodes();
    }
    parts.push(diagram(if state.is_over() { board.hands } else { state.hands() }));
    findings.push(("nodes", nodes.into()));
    Ok(Study { remarks, parts, findings, ..Study::default() })
}
