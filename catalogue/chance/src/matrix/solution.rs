//! The optimal strategies, what is said of them, and the agents.

use kempelen_core::{Notation, Result, Rng, brief, figure};
use kempelen_search::{Budget, Line, Report, matrix};
use kempelen_session::{Analysis, Job, Sample, Situation, Strategy, Study, Trials};
use serde_json::{Value, json};

use super::rules::{Matrix, NOUNS, State};
use super::table::{Dominated, Table};
use crate::shared::percent;

/// People are told of so many choices.
const SHOWN: usize = 12;
const MOST_SADDLES: usize = 10_000;

pub struct Mixes {
    /// What Row can expect.
    pub value: f64,
    /// Each seat's probability of each choice.
    pub shares: [Vec<f64>; 2],
}

impl Mixes {
    pub fn of(table: &Table) -> Self {
        let ((floor, rows), (ceiling, columns)) = (table.safest(0), table.safest(1));
        let (value, mixes) = if floor == -ceiling {
            (floor, [vec![(rows[0], 1.0)], vec![(columns[0], 1.0)]])
        } else {
            let found = matrix::solve(&table.payoffs);
            let is_rounding = found.value.abs() < 1e-15 * table.largest();
            (if is_rounding { 0.0 } else { found.value }, [found.rows, found.columns])
        };
        let mut shares = [0, 1].map(|seat| vec![0.0; table.choices(seat)]);
        for (shares, mix) in shares.iter_mut().zip(mixes) {
            mix.into_iter().for_each(|(choice, share)| shares[choice] = share);
        }
        Self { value, shares }
    }

    /// What a choice can expect against the other seat's mix.
    fn expected(&self, table: &Table, seat: usize, choice: usize) -> f64 {
        table
            .gains(seat, choice)
            .zip(&self.shares[1 - seat])
            .map(|(gain, share)| gain * share)
            .sum()
    }

    /// The choices that a seat plays, with their shares.
    fn support(&self, seat: usize) -> Vec<(usize, f64)> {
        self.shares[seat].iter().copied().enumerate().filter(|(_, share)| *share > 0.0).collect()
    }

    fn words(&self, table: &Table, seat: usize) -> String {
        let each = self.support(seat).into_iter();
        let each = each
            .map(|(choice, share)| format!("{} ({})", table.name(seat, choice), percent(share)));
        brief(&each.collect::<Vec<_>>(), SHOWN)
    }
}

fn dominance(table: &Table, fallen: &[Dominated]) -> Vec<String> {
    let sentence = |&Dominated { seat, choice, by, is_strict }: &Dominated| {
        let (noun, how) = (NOUNS[seat], if is_strict { "always worse" } else { "never better" });
        format!(
            "Strike out {noun} {}: it is {how} than {noun} {}.",
            table.name(seat, choice),
            table.name(seat, by)
        )
    };
    let last = match fallen.len() {
        0 => Some("No row or column is dominated by another.".to_owned()),
        1..=SHOWN => None,
        all => Some(format!("And so on, for {} more.", all - SHOWN)),
    };
    fallen.iter().take(SHOWN).map(sentence).chain(last).collect()
}

pub fn solve(game: &Matrix, state: &State, budget: &Budget, _: &dyn Fn(u64)) -> Result<Study> {
    let (table, mixes, fallen) = (&game.table, game.mixes(), game.table.dominated(budget)?);
    let ((floor, rows), (ceiling, columns)) = (table.safest(0), table.safest(1));
    let (ceiling, pairs) =
        (0.0 - ceiling, rows.iter().flat_map(|&row| columns.iter().map(move |&it| (row, it))));
    let saddles: Vec<_> = pairs.take(if floor == ceiling { MOST_SADDLES } else { 0 }).collect();
    let reply = |seat| {
        (0..table.choices(seat)).map(|it| mixes.expected(table, seat, it)).fold(f64::MIN, f64::max)
    };
    let exploitability = ((reply(0) + reply(1)) / 2.0).max(0.0);

    let mut remarks = vec![format!("The game is worth {} to Row.", figure(mixes.value))];
    let places =
        saddles.iter().map(|&(row, it)| format!("({}, {})", table.name(0, row), table.name(1, it)));
    remarks.push(match brief(&places.collect::<Vec<_>>(), SHOWN) {
        places if places.is_empty() => format!(
            "There is no saddle point: one row makes sure of {}, and one column holds it to {}.",
            figure(floor),
            figure(ceiling)
        ),
        places => format!("No one need mix, for there is a saddle point at {places}."),
    });
    remarks.extend(dominance(table, &fallen));
    let seats = game.seat_names().into_iter().enumerate();
    remarks.extend(seats.map(|(seat, name)| format!("{name} plays {}.", mixes.words(table, seat))));

    let number = |choice: usize| (choice + 1).to_string();
    let struck = |it: &Dominated| {
        let (action, by) = (number(it.choice), number(it.by));
        json!({ "seat": it.seat, "action": action, "by": by, "strict": it.is_strict })
    };
    let best = mixes.support(usize::from(state[0].is_some())).into_iter();
    let findings = vec![
        ("value", mixes.value.into()),
        ("strategies", json!(mixes.shares)),
        ("exploitability", exploitability.into()),
        ("best", best.map(|(choice, _)| number(choice)).collect()),
        ("maximin", floor.into()),
        ("minimax", ceiling.into()),
        (
            "saddle_points",
            saddles.iter().map(|&(row, it)| json!([number(row), number(it)])).collect(),
        ),
        ("dominated", fallen.iter().map(struck).collect::<Value>()),
    ];
    Ok(Study { remarks, findings, parts: vec![game.part([None; 2], true)], ..Study::default() })
}

pub fn odds(game: &Matrix, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let (table, mixes) = (&game.table, game.mixes());
    let (supports, [mut both, mut row, mut column]) =
        ([0, 1].map(|it| mixes.support(it)), [Sample::default(); 3]);
    trials.run(|rng| {
        let [own, other] = supports.each_ref().map(|mix| rng.weighted(mix, |(_, share)| *share).0);
        both.add(table.payoffs[own][other]);
        row.add(table.payoffs[own][rng.below(table.choices(1))]);
        column.add(table.payoffs[rng.below(table.choices(0))][other]);
    })?;
    let at_random = |seat: usize| {
        let count = table.choices(seat);
        (0..count).map(|choice| mixes.expected(table, seat, choice)).sum::<f64>() / count as f64
    };
    let comparisons = vec![
        both.beside("Row's payoff if both play best", mixes.value),
        row.beside("if Column plays at random", 0.0 - at_random(1)),
        column.beside("if Row plays at random", at_random(0)),
    ];
    Ok(Study { comparisons, ..solve(game, &[None; 2], trials.budget, trials.progress)? })
}

pub enum Chooser {
    Mix,
    Safest,
    Greediest,
}

impl Strategy<Matrix> for Chooser {
    fn think(&mut self, at: &Situation<'_, Matrix>, job: &mut Job<'_>) -> Result<Analysis> {
        let (table, seat, mut rng) =
            (&at.game.table, usize::from(at.state[0].is_some()), Rng::new(job.seed));
        let value = |choice| match self {
            Self::Mix => at.game.mixes().expected(table, seat, choice),
            Self::Safest => table.worst(seat, choice),
            Self::Greediest => {
                table.gains(seat, choice).sum::<f64>() / table.choices(1 - seat) as f64
            }
        };
        let mut lines: Vec<_> =
            (0..table.choices(seat)).map(|it| Line::new(vec![it], value(it))).collect();
        rng.shuffle(&mut lines);
        lines.sort_by(|a, b| b.value.total_cmp(&a.value));
        let reason = match self {
            Self::Mix => {
                let drawn = rng.weighted(&at.game.mixes().support(seat), |(_, share)| *share).0;
                lines.sort_by_key(|line| line.actions[0] != drawn);
                format!("Draw lots: {}", at.game.mixes().words(table, seat))
            }
            Self::Safest => "No other choice has a better worst case.".into(),
            Self::Greediest => "No other choice has a better mean.".into(),
        };
        lines.truncate(job.lines);
        let report = Report { lines, ..Report::of_line(vec![0], 0.0, "payoff").because([reason]) };
        Ok(at.spell_report(&report).into())
    }
}
