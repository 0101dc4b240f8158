//! `solve`: a game's value, a puzzle's path, or a model's best controls.

use kempelen_core::scene::View;
use kempelen_core::{Error, Result, brief, figure};
use kempelen_session::{GameVerbs, ModelVerbs, RunPlan, Session, Verbs, files, run};
use serde_json::{Map, json};

use super::paths::solve_puzzle;
use super::{Context, wrong_kind};
use crate::args::Solve;
use crate::progress::Progress;
use crate::words::{effort, item};

pub const ACTIONS_FOR_PEOPLE: usize = 255;

pub fn solve(context: &mut Context<'_>, args: &Solve) -> Result<()> {
    let asks_more = args.heuristic.is_some() || args.weight.is_some() || args.scen.is_some();
    let may_reckon = !asks_more && args.tracing.trace.is_none();
    let mut deals = Vec::new();
    let read = context.for_each(&args.positions, |context, mut session| {
        if may_reckon && session.position().offer().has_post_mortem {
            session = session.reopened();
            return session.play_chance().map(|()| deals.push(session));
        }
        if may_reckon && reckon(context, args, &session)? {
            return Ok(());
        } else if let Some(format) = context.output.own_format() {
            let title = session.title();
            return Err(Error::input(format!(
                "the solution of {title} has no plot for a .{format}"
            )));
        }
        session.play_chance()?;
        if let Some(path) = &args.scen {
            return context.for_each_line(path, &files::read_text(path)?, |context, line| {
                let problem = session.problem(line)?;
                problem
                    .map_or(Ok(false), |problem| solve_one(context, args, &problem).map(|()| true))
            });
        }
        solve_one(context, args, &session)
    });
    super::post_mortems::hold(context, args, &deals).and(read)
}

/// Solves a game whose value is an expectation. False if it is no such game.
fn reckon(context: &mut Context<'_>, args: &Solve, session: &Session) -> Result<bool> {
    let Verbs::Game(game) = session.position().verbs() else { return Ok(false) };
    if session.outcome().is_some() {
        return Ok(false);
    }
    let (budget, progress) = (context.limited_budget(&args.limits), Progress::start());
    let study = game.reckon(args.method.as_deref(), &budget, &|done| progress.count(done, "done"));
    study.map_or(Ok(false), |study| context.publish(&study?, progress.finish()).map(|()| true))
}

fn solve_one(context: &mut Context<'_>, args: &Solve, session: &Session) -> Result<()> {
    match session.position().verbs() {
        Verbs::Puzzle(puzzle) => solve_puzzle(context, args, session, puzzle),
        _ if args.heuristic.is_some() => Err(wrong_kind("solve --heuristic", session)),
        _ if args.weight.is_some() => Err(wrong_kind("solve --weight", session)),
        Verbs::Game(game) => solve_game(context, args, session, game),
        _ if args.method.is_some() => Err(wrong_kind("solve --method", session)),
        Verbs::Model(model) => solve_model(context, args, session, model),
        _ => Err(wrong_kind("solve", session)),
    }
}

fn solve_game(
    context: &mut Context<'_>,
    args: &Solve,
    session: &Session,
    game: &dyn GameVerbs,
) -> Result<()> {
    let Some(mover) = session.turn().player() else {
        return Err(Error::input(format!(
            "there is nothing to solve. {}",
            session.verdict().unwrap_or_default()
        )));
    };
    let ((trace_file, trace), budget) =
        (args.tracing.target(&context.output)?, context.limited_budget(&args.limits));
    let progress = Progress::start();
    let (solution, trace) = game
        .solve(args.method.as_deref(), &budget, trace, &|nodes| progress.count(nodes, "nodes"))?;
    let seconds = progress.finish();
    if let Some(file) = trace_file {
        file.write(trace.as_ref(), session, "solve")?;
    }
    let mut object = json!({
        "value": solution.value,
        "best": solution.best,
        "nodes": solution.nodes,
        "seconds": seconds,
    });
    object["position"] = session.position().text(&View::default()).into();
    let result = if solution.value > 0.0 {
        "wins"
    } else if solution.value < 0.0 {
        "loses"
    } else {
        "draws"
    };
    let (mut by, mut details) =
        (String::new(), item("keeping the result", &brief(&solution.best, ACTIONS_FOR_PEOPLE)));
    if solution.value < 0.0 && !session.position().choices().1 {
        object["best_truncated"] = true.into();
    }
    if let Some(actions) = solution.ends_in {
        object["ends_in"] = actions.into();
        by = format!(" after {actions} more action{}", if actions == 1 { "" } else { "s" });
    }
    if let Some((margin, keeping)) = &solution.margin {
        (object["margin"], object["best_margin"]) = (json!(margin), json!(keeping));
        if *margin != 0 {
            by = format!(" by {}", margin.abs());
            details += &item("keeping the margin", &keeping.join(" "));
        }
    }
    details += &item("search", &effort(solution.nodes, "nodes", seconds));
    context.output.result(&object, || {
        format!("With best play {} {result}{by}.\n{details}", session.seat_name(mover))
    })
}

fn solve_model(
    context: &mut Context<'_>,
    args: &Solve,
    session: &Session,
    model: &dyn ModelVerbs,
) -> Result<()> {
    let score = model.quantities().iter().position(|name| name == "score");
    let Some(score) = score.filter(|_| !model.controls().is_empty()) else {
        return Err(Error::input(format!(
            "{} has no controls and no score, so there is nothing to solve; use `run`",
            session.title()
        )));
    };
    if args.tracing.trace.is_some() {
        return Err(Error::input("a model's autopilot makes no search that can be traced"));
    }
    let budget = context.limited_budget(&args.limits);
    let steps_limits = [
        budget.time.map(|time| format!("time={}s", time.as_secs_f64())),
        budget.nodes.map(|nodes| format!("nodes={nodes}")),
    ];
    let agent = session.position().offer().roster.recruit(&format!(
        "best:{}",
        steps_limits.into_iter().flatten().collect::<Vec<_>>().join(",")
    ))?;
    let controls = session.history().map(|(_, group)| group.to_owned()).collect();
    let plan = RunPlan {
        controls,
        agent: Some(agent),
        seed: session.seed(),
        keep_history: true,
        cancel: budget.cancel,
        ..RunPlan::default()
    };
    let progress = Progress::start();
    let run = run(session, &plan, &|steps| progress.count(steps, "steps"))?;
    let (seconds, score) = (progress.finish(), run.rows[run.rows.len() - 1][score]);
    let values = model.quantities().into_iter().zip(&run.rows[run.rows.len() - 1]);
    let values: Map<_, _> = values.map(|(name, &value)| (name, value.into())).collect();
    let object =
        json!({ "score": score, "controls": run.controls, "values": values, "seconds": seconds });
    context.output.result(&object, || {
        format!(
            "The best score found is {}.\n{}",
            figure(score),
            item("controls", &brief(&run.controls, ACTIONS_FOR_PEOPLE))
        )
    })
}
