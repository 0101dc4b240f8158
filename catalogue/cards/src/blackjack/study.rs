//! The edge, the table of strategy, and what counting gains.

use kempelen_common::sheets::{sheet, table};
use kempelen_core::scene::{Curve, Face, Ink, Part, Plot, Tile};
use kempelen_core::{Chance, Game, Notation, Result, Rng, Turn};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Sample, Study, Trials};
use serde_json::Map;

use super::adviser::{Habit, Style, true_count, values};
use super::dealer::Shoe;
use super::expectation::{Reckoner, best, edge, rough_edge};
use super::house::{ACE, House, Play, TEN, Total};
use super::rules::{Action, State};

const UPS: [usize; 10] = [1, 2, 3, 4, 5, 6, 7, 8, TEN, ACE];
const LETTERS: [(char, Ink); 5] = [
    ('S', Ink([240, 205, 90])),
    ('H', Ink([84, 90, 98])),
    ('D', Ink([20, 110, 200])),
    ('P', Ink([0, 140, 100])),
    ('R', Ink([200, 80, 20])),
];
/// The true counts that are plotted run from minus this to this.
const WIDEST_COUNT: i32 = 6;

fn letter(value: usize) -> char {
    char::from(b"A23456789T"[value])
}

/// The block of the table that two cards belong to, and the name of their row.
fn row([one, other]: [usize; 2]) -> (usize, String) {
    match Total::of([one, other]) {
        _ if one == other => (2, format!("{0}{0}", letter(one))),
        total if total.is_soft() => (1, format!("A{}", letter(other))),
        total => (0, format!("{:2}", total.hard)),
    }
}

/// For each row and each card of the dealer's, the play that is best over all the first hands of that row.
fn strategy(
    reckoners: &mut [Reckoner<'_>; 10],
) -> std::collections::BTreeMap<(usize, String), [Option<Play>; 10]> {
    let mut rows = std::collections::BTreeMap::<_, [Vec<(Play, f64)>; 10]>::new();
    for (column, up) in UPS.into_iter().enumerate() {
        let reckoner = &mut reckoners[up];
        for (hand, chance) in
            reckoner.first_hands().into_iter().filter(|(hand, _)| *hand != [ACE, TEN])
        {
            let (options, sums) = (
                reckoner.options(&hand, 1, reckoner.taking(hand)),
                &mut rows.entry(row(hand)).or_default()[column],
            );
            sums.resize(options.len(), (Play::Stand, 0.0));
            sums.iter_mut()
                .zip(options)
                .for_each(|(sum, (play, value))| *sum = (play, sum.1 + chance * value));
        }
    }
    rows.into_iter()
        .map(|(row, cells)| (row, cells.map(|sums| (!sums.is_empty()).then(|| best(&sums).0))))
        .collect()
}

fn before_a_round(
    house: &House,
    shoe: Shoe,
    reckoners: &mut [Reckoner<'_>; 10],
    budget: &Budget,
) -> Result<(f64, Study)> {
    let value = edge(&shoe, reckoners, &mut Meter::new(budget))?;
    let (mut tiles, mut rows, mut named) = (Vec::new(), [0.0; 3], Map::new());
    for ((block, name), plays) in strategy(reckoners) {
        let x = 27.0 * block as f64;
        if rows[block] == 0.0 {
            tiles.push(Tile::line((x, 0.0), ["hard", "soft", "pair"][block]).inked(Ink::SMOKE));
            tiles.extend((0..10).map(|at| {
                Tile::new((x + 5.0 + 2.0 * at as f64, 0.0), 2.0, Face::Bare, letter(UPS[at]))
                    .inked(Ink::GOLD)
            }));
        }
        rows[block] += 1.0;
        tiles.push(Tile::line((x + 1.0, rows[block]), &name).inked(Ink::GOLD));
        let cells = plays.map(|play| play.map_or(('-', Ink::SLATE), |play| LETTERS[play as usize]));
        tiles.extend((0..10).map(|at| {
            Tile::new(
                (x + 5.0 + 2.0 * at as f64, rows[block]),
                2.0,
                Face::Plate(cells[at].1),
                cells[at].0,
            )
        }));
        named
            .insert(name.trim().into(), cells.iter().map(|cell| cell.0).collect::<String>().into());
    }
    tiles.push(Tile::line((27.0, 13.0), "S stand, H hit, D double, P split, R surrender"));
    let stake = *if value > 0.0 { house.stakes.end() } else { house.stakes.start() };
    let findings = vec![
        ("value", (value * f64::from(stake)).into()),
        ("best", vec![stake.to_string()].into()),
        ("edge", (-value).into()),
        ("strategy", named.into()),
    ];
    let remarks = vec![format!(
        "With best play, the {} edge in this round is {:.6}% of the stake.",
        if value > 0.0 { "player's" } else { "house's" },
        100.0 * value.abs()
    )];
    Ok((
        value,
        Study { remarks, parts: vec![sheet(Ink::SLATE, tiles)], findings, ..Study::default() },
    ))
}

pub fn solve(house: &House, state: &State, budget: &Budget, _: &dyn Fn(u64)) -> Result<Study> {
    let (values, shoe) = (values(house, state).0, house.unseen(state));
    if house.turn(state) == Turn::Chance {
        return Err(kempelen_core::Error::input(
            "a card is still to be dealt; give it with the moves",
        ));
    } else if values.is_empty() {
        return Ok(before_a_round(house, shoe, &mut Reckoner::each(house, shoe), budget)?.1);
    }
    let named: Vec<_> =
        values.iter().map(|&(action, value)| (house.action_text(state, action), value)).collect();
    let rows = named.iter().map(|(name, value)| vec![name.clone(), format!("{value:+.6}")]);
    let parts = vec![table(
        &[vec!["choice".into(), "chips".into()]].into_iter().chain(rows).collect::<Vec<_>>(),
    )];
    let all: Map<_, _> =
        named.iter().map(|(name, value)| (name.clone(), (*value).into())).collect();
    let findings = vec![
        ("value", named[0].1.into()),
        ("best", vec![named[0].0.clone()].into()),
        ("values", all.into()),
    ];
    Ok(Study {
        remarks: vec![format!("The best choice is to {}.", named[0].0)],
        parts,
        findings,
        ..Study::default()
    })
}

/// Plays a round by the rules, and gives the first player's stake and winnings in least stakes.
fn round(
    house: &House,
    state: &mut State,
    (habit, style): (&mut Habit<'_>, Style),
    rng: &mut Rng,
) -> (f64, f64) {
    (state.round, state.winnings[0]) = (0, 0);
    let mut stake = None;
    while state.round == 0 {
        let action = if house.turn(state) == Turn::Chance {
            house.draw(state, rng, &mut Vec::new())
        } else {
            habit.choose(state, style)
        };
        if let Action::Stake(chips) = action {
            stake.get_or_insert(chips);
        }
        house.apply(state, action);
    }
    let unit = f64::from(*house.stakes.start());
    (f64::from(stake.unwrap_or(0)) / unit, state.winnings[0] as f64 / 10.0 / unit)
}

/// The edge at each true count, for a shoe that is off from full only evenly among the cards that are counted.
fn edges_by_count(house: &House, at_zero: f64) -> impl Iterator<Item = (f64, f64)> {
    let at = move |count: i32| {
        let counts = std::array::from_fn(|value| {
            (40 + count * [1, -1, -1, -1, -1, -1, 0, 0, 0, 1][value]) as u32
                * if value == TEN { 4 } else { 1 }
        });
        rough_edge(house, Shoe { counts, is_endless: true })
    };
    let offset = at_zero - at(0);
    (-WIDEST_COUNT..=WIDEST_COUNT)
        .map(move |count| (f64::from(count), 100.0 * (at(count) + offset)))
}

pub fn odds(house: &House, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let mut habit = Habit::new(house);
    let (exact, mut study) =
        before_a_round(house, Shoe::full(house), &mut habit.reckoners, trials.budget)?;
    let ([mut fresh, mut flat, mut counted, mut gained, mut staked], mut table) =
        ([Sample::default(); 5], house.start());
    let (edges, mut expected) = (Vec::from_iter(edges_by_count(house, exact)), Sample::default());
    let mut by_count = [(Sample::default(), 0_u64); 2 * WIDEST_COUNT as usize + 1];
    trials.run(|rng| {
        fresh.add(100.0 * round(house, &mut house.start(), (&mut habit, Style::Basic), rng).1);
        if house.decks > 0 {
            let count = true_count(&house.unseen(&table)).round() as i32;
            let (stake, won) = round(house, &mut table, (&mut habit, Style::Counter), rng);
            [(&mut flat, won / stake), (&mut counted, won), (&mut gained, won - won / stake)]
                .into_iter()
                .for_each(|(sample, won)| sample.add(100.0 * won));
            staked.add(stake);
            expected.add(
                (stake - 1.0) * edges[(count + WIDEST_COUNT).clamp(0, 2 * WIDEST_COUNT) as usize].1,
            );
            if let Some((sample, rounds)) = by_count.get_mut((count + WIDEST_COUNT) as usize) {
                sample.add(100.0 * won / stake);
                *rounds += 1;
            }
        }
    })?;
    study.comparisons.push(fresh.beside("% won from a full shoe", 100.0 * exact));
    if house.decks == 0 {
        study.remarks.push("An infinite deck has no memory, so counting gains nothing.".into());
        return Ok(study);
    }
    let named = [
        (flat, "% won through the shoe, staking flat"),
        (counted, "% of the least stake won by counting"),
        (gained, "what the counter's stakes gain"),
        (expected, "the same, by the edge at each count"),
        (staked, "the counter's mean stake, in least stakes"),
    ];
    study.comparisons.extend(named.map(|(sample, name)| sample.beside(name, None)));
    let seen = (-WIDEST_COUNT..)
        .zip(by_count)
        .filter(|(_, (_, rounds))| 200 * rounds >= trials.count.max(200))
        .map(|(count, (sample, _))| (f64::from(count), sample.mean()));
    let curves = vec![Curve::new("worked out", edges), Curve::dots("simulated", seen)];
    study.parts.push(Part::Plot(Plot::new(
        "What the count tells",
        ["true count", "% won"],
        curves,
    )));
    study.remarks.push("Each trial is a round. The counter plays the basic strategy, insures from a count of 3, and raises the stake from 2.".into());
    Ok(study)
}
