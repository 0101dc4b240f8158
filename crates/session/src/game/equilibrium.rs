//! CFR+ as a way to solve a game, as an agent, and as a study.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kempelen_core::scene::{Curve, Ink, Mosaic, Part, Plot, Point, Tile};
use kempelen_core::{Error, Hidden, Param, ParamKind, Player, Result, Rng, figure};
use kempelen_search::cfr::{Cfr, Play, Profile};
use kempelen_search::{Budget, Cancel, Line, Meter, Report};
use serde_json::{Map, Value};

use super::{GameKit, Playable, Situation, Strategy};
use crate::{AgentKind, Analysis, Job, Sample, Study, Trials};

/// The iterations of a solution that is given no limit, and of the agent.
const ITERATIONS: u64 = 10_000;
/// People are shown so many of each player's information sets.
const SHOWN: usize = 12;
/// A plot shows no exploitability below this, which is rounding.
const FLOOR: f64 = 1e-15;

/// What each seat does with each view.
type Policy<A> = HashMap<(Player, u64), Vec<Play<A>>>;

fn policy<G: Hidden>(game: &G, profile: &Profile<'_, G>) -> Policy<G::Action> {
    let own = |seat| {
        let sets = profile.strategy(seat).into_iter();
        sets.map(move |(set, plays)| ((seat, game.view_key(&set.state, seat)), plays))
    };
    own(Player(0)).chain(own(Player(1))).collect()
}

fn plays<'a, G: Hidden>(
    policy: &'a Policy<G::Action>,
    (game, state): (&G, &G::State),
) -> Option<&'a [Play<G::Action>]> {
    let mover = game.turn(state).player()?;
    policy.get(&(mover, game.view_key(state, mover))).map(Vec::as_slice)
}

/// Iterates until the budget, whose nodes count iterations, is spent. The curve is of the exploitability.
fn converge<G: Playable + Hidden>(
    game: &G,
    budget: &Budget,
    progress: &dyn Fn(u64),
) -> Result<(Cfr<G>, Vec<Point>)> {
    let nodes = budget.nodes.or(budget.time.is_none().then_some(ITERATIONS));
    let mut meter = Meter::new(&Budget { nodes, ..budget.clone() });
    let (mut cfr, mut curve) = (Cfr::new(game, budget)?, Vec::new());
    let (mut due, mut last_report) = (1, Duration::ZERO);
    let point = |cfr: &Cfr<G>| (cfr.iterations() as f64, cfr.average().exploitability());
    while meter.tick().is_ok() || cfr.iterations() == 0 {
        cfr.iterate();
        if cfr.iterations() == due {
            curve.push(point(&cfr));
            due += due.div_ceil(4);
        }
        if meter.report_due(&mut last_report) {
            progress(cfr.iterations());
        }
    }
    curve.push(point(&cfr));
    curve.dedup();
    Ok((cfr, curve))
}

/// The first of each player's information sets, with the actions that it plays there.
fn table<G: Playable + Hidden>(game: &G, profile: &Profile<'_, G>) -> Part {
    let (mut rows, names) = (Vec::new(), game.seat_names());
    for seat in [Player(0), Player(1)] {
        let mut sets: Vec<_> = (profile.strategy(seat).into_iter())
            .map(|(set, plays)| (game.view_text(&set.state, seat), set, plays))
            .collect();
        sets.sort_by_key(|(view, ..)| view.matches(' ').count());
        rows.push((format!("{} sees", names[seat.index()]), "and plays".to_owned(), Ink::GOLD));
        for (view, set, plays) in sets.iter().take(SHOWN) {
            let words = |play: &Play<_>| {
                format!("{} {:.1}%", game.action_text(&set.state, play.action), 100.0 * play.share)
            };
            let played = plays.iter().filter(|play| play.share >= 5e-4).take(4).map(words);
            let from = view.chars().count().saturating_sub(30);
            let view: String = view.chars().skip(from).collect();
            rows.push((view, played.collect::<Vec<_>>().join(", "), Ink::CHALK));
        }
        let rest = sets.len().saturating_sub(SHOWN);
        rows.extend((rest > 0).then(|| (format!("and {rest} more"), String::new(), Ink::SMOKE)));
    }
    let width = rows.iter().map(|(view, ..)| view.chars().count()).fold(0, usize::max) as f64;
    let tiles = (0..).map(f64::from).zip(rows).flat_map(|(y, (view, played, ink))| {
        [(0.0, view), (width + 2.0, played)].map(|(x, text)| Tile::line((x, y), text).inked(ink))
    });
    Part::Mosaic(Mosaic { paper: Ink::SLATE, tiles: tiles.collect(), grows: false })
}

fn describe<G: Playable + Hidden>(game: &G, cfr: &Cfr<G>, curve: Vec<Point>) -> Study {
    let (profile, iterations) = (cfr.average(), cfr.iterations());
    let (value, exploitability) = (profile.value(), profile.exploitability());
    let strategy = |seat| {
        let sets = profile.strategy(seat).into_iter().map(|(set, plays)| {
            let share = |it: &Play<_>| (game.action_text(&set.state, it.action), it.share.into());
            (game.view_text(&set.state, seat), Value::Object(plays.iter().map(share).collect()))
        });
        Value::Object(sets.collect::<Map<_, _>>())
    };
    let [high, low] = profile.best_replies();
    let remarks = vec![
        format!("The game is worth {} to {}.", figure(value), game.seat_names()[0]),
        format!(
            "After {iterations} iterations of CFR+, a best reply gains {}. The true value is from {:.7} to {high:.7}.",
            figure(exploitability),
            -low
        ),
    ];
    let plot = Plot {
        title: "Convergence".into(),
        x_label: "iterations".into(),
        y_label: "exploitability".into(),
        curves: vec![Curve::new("CFR+", curve.iter().map(|&(x, y)| (x, y.max(FLOOR))))],
        is_logarithmic: true,
    };
    let findings = vec![
        ("value", value.into()),
        ("strategies", [Player(0), Player(1)].map(strategy).into_iter().collect()),
        ("exploitability", exploitability.into()),
        ("iterations", iterations.into()),
        ("convergence", curve.iter().map(|&(x, y)| serde_json::json!([x as u64, y])).collect()),
    ];
    let parts = vec![Part::Plot(plot), table(game, &profile)];
    Study { remarks, parts, findings, ..Study::default() }
}

fn solve<G: Playable + Hidden>(
    game: &G,
    state: &G::State,
    budget: &Budget,
    progress: &dyn Fn(u64),
) -> Result<Study> {
    let (cfr, curve) = converge(game, budget, progress)?;
    let mut study = describe(game, &cfr, curve);
    if let Some(plays) = plays(&policy(game, &cfr.average()), (game, state)) {
        let played = plays.iter().filter(|play| play.share >= 1e-3);
        let (names, shares): (Vec<_>, Vec<_>) =
            played.map(|play| (game.action_text(state, play.action), play.share)).unzip();
        let each = names.iter().zip(shares).map(|(name, it)| format!("{name} {:.1}%", 100.0 * it));
        study
            .remarks
            .push(format!("Here: {}.", kempelen_core::brief(&each.collect::<Vec<_>>(), 20)));
        study.findings.push(("best", names.into()));
    }
    Ok(study)
}

fn odds<G: Playable + Hidden>(game: &G, _: &G::State, trials: &mut Trials<'_>) -> Result<Study> {
    let budget = Budget { time: None, ..trials.budget.clone() };
    let (cfr, curve) = converge(game, &budget, trials.progress)?;
    let (policy, mut payoffs) = (policy(game, &cfr.average()), Sample::default());
    trials.run(|rng| {
        let (mut state, scratch) = (game.start(), &mut Vec::new());
        while let Some(action) = match plays(&policy, (game, &state)) {
            Some(plays) => Some(rng.weighted(plays, |play| play.share).action),
            None => game.sample(&state, rng, scratch),
        } {
            game.apply(&mut state, action);
        }
        payoffs.add(game.payoff(&state, Player(0)));
    })?;
    let name = format!("{}'s payoff when both play so", game.seat_names()[0]);
    let comparisons = vec![payoffs.beside(name, cfr.average().value())];
    Ok(Study { comparisons, ..describe(game, &cfr, curve) })
}

/// The policies that a game's agents have worked out, each with its exploitability, by their iterations.
type Shelf<A> = Mutex<HashMap<u64, Arc<(Policy<A>, f64)>>>;

struct Mixer<G: Hidden> {
    iterations: u64,
    shelf: Arc<Shelf<G::Action>>,
}

impl<G: Playable + Hidden> Mixer<G> {
    fn learnt(&self, game: &G, cancel: &Cancel) -> Result<Arc<(Policy<G::Action>, f64)>> {
        let shelf = || self.shelf.lock().expect("nothing panics while it is held");
        if let Some(known) = shelf().get(&self.iterations) {
            return Ok(known.clone());
        }
        let budget = Budget { cancel: cancel.clone(), ..Budget::nodes(self.iterations) };
        let (cfr, _) = converge(game, &budget, &|_| {})?;
        let learnt = Arc::new((policy(game, &cfr.average()), cfr.average().exploitability()));
        if cfr.iterations() == self.iterations {
            shelf().insert(self.iterations, learnt.clone());
        }
        Ok(learnt)
    }
}

impl<G: Playable + Hidden> Strategy<G> for Mixer<G> {
    fn prepare(&mut self, game: &G, _: Player, cancel: &Cancel) -> Result<()> {
        self.learnt(game, cancel).map(drop)
    }

    fn think(&mut self, at: &Situation<'_, G>, job: &mut Job<'_>) -> Result<Analysis> {
        let learnt = self.learnt(at.game, &job.budget.cancel)?;
        let plays = plays(&learnt.0, (at.game, at.state));
        let mut plays = plays.ok_or(Error::input("no play from the start leads here"))?.to_vec();
        plays.sort_by(|a, b| b.share.total_cmp(&a.share));
        let name = |play: &Play<_>| at.game.action_text(at.state, play.action);
        let each =
            plays.iter().take(SHOWN).map(|it| format!("{:5.1}%  {}", 100.0 * it.share, name(it)));
        let gain = format!("A best reply to all its play gains {}.", figure(learnt.1));
        let reasons: Vec<_> =
            ["Draw lots:".to_owned()].into_iter().chain(each).chain([gain]).collect();
        let drawn = *Rng::new(job.seed).weighted(&plays, |play| play.share);
        let mut report =
            Report::of_line(vec![name(&drawn)], drawn.value, "payoff").because(reasons);
        let others = plays.iter().filter(|play| play.action != drawn.action).take(job.lines - 1);
        report.lines.extend(others.map(|play| Line::new(vec![name(play)], play.value)));
        Ok(report.into())
    }
}

impl<G: Playable + Hidden> GameKit<G> {
    /// Adds the method `cfr`, for a small game of two. It solves the whole game, from its start.
    #[must_use]
    pub fn with_cfr_method(self) -> Self {
        let help = "CFR+ on the whole game; --nodes counts its iterations";
        self.reckoning("cfr", help, solve)
    }

    /// Adds that method, the agent `cfr`, and the odds of play at the equilibrium.
    #[must_use]
    pub fn with_cfr(self) -> Self {
        let help = "draws its actions from the equilibrium that CFR+ approaches";
        let iterations = ParamKind::Integer(1, 10_000_000);
        let kind = (AgentKind::new("cfr", help).without_search().with_lines())
            .param(Param::new("iterations", iterations, "how long it learns").or(ITERATIONS));
        let shelf = Arc::<Shelf<G::Action>>::default();
        let make = move |values: &kempelen_core::Values| Mixer::<G> {
            iterations: values.get("iterations"),
            shelf: shelf.clone(),
        };
        self.with_cfr_method().agent(kind, make).odds(200_000, odds)
    }
}
