//! `run`: a model from start to end, once with its plots or many times with their histograms.

use kempelen_core::scene::{Gauge, Part, Scene, View};
use kempelen_core::{Error, Result};
use kempelen_render::svg::{self, Framing};
use kempelen_session::{Bulk, ModelVerbs, Run, RunPlan, Session, Verbs, run, run_many};
use kempelen_web::export;
use serde_json::{Map, Value, json};

use super::{Context, wrong_kind};
use crate::args::{self, Start};
use crate::progress::Progress;
use crate::words::{self, PLOT_ROWS};

/// For a model that takes its steps one by one.
const MOST_STEPS: u64 = 1_000_000;
/// A plot would slow down a plane's longer leaps, so they get one only in a file.
const MOST_PLOTTED: u64 = 100_000;

pub fn run_model(context: &mut Context<'_>, args: &args::Run) -> Result<()> {
    let start = Start { from: args.from.clone(), ..Start::default() };
    let session = context.load(&args.name, args.file.as_deref(), &start)?;
    let Verbs::Model(model) = session.position().verbs() else {
        return Err(wrong_kind("run", &session));
    };
    if model.plane().is_none() && args.steps > Some(MOST_STEPS) {
        return Err(Error::input(format!(
            "{} takes at most --steps {MOST_STEPS}",
            session.title()
        )));
    }
    let (usual, budget) = (RunPlan::usual(&session)?, context.budget());
    // A plane goes on from where its record ends, and any other model takes the record's steps again.
    let recorded = session.history().filter(|_| model.plane().is_none()).map(|(_, group)| group);
    let given = args.controls.iter().flat_map(|groups| groups.split_whitespace());
    let controls: Vec<String> = recorded.chain(given).map(String::from).collect();
    let agent = match &args.agent {
        Some(spec) => Some(session.position().offer().roster.recruit(spec)?),
        None => usual.agent.clone(),
    };
    let plan = RunPlan {
        steps: args.steps,
        controls,
        agent,
        keep_history: args.history,
        threads: budget.threads,
        cancel: budget.cancel,
        ..usual
    };
    if args.runs == 1 {
        once(context, &session, model, plan)
    } else {
        many(context, &session, model, &plan, args.runs)
    }
}

fn once(
    context: &mut Context<'_>,
    session: &Session,
    model: &dyn ModelVerbs,
    plan: RunPlan,
) -> Result<()> {
    let (format, steps) = (context.output.own_format(), plan.steps.unwrap_or(model.horizon()));
    let is_read = !context.output.json || context.output.file_format() == Some("txt");
    let gives_history = plan.keep_history;
    if gives_history && steps > MOST_STEPS {
        return Err(Error::input(format!("--history holds at most {MOST_STEPS} steps")));
    }
    let keep_history = match model.plane() {
        _ if gives_history => true,
        Some(_) => matches!(format, Some("csv" | "svg")) || is_read && steps <= MOST_PLOTTED,
        None => format.is_some() || is_read,
    };
    let (keep_film, stride) =
        (format == Some("gif"), if gives_history { 1 } else { export::stride(steps, format) });
    let (plan, progress) = (RunPlan { keep_history, keep_film, stride, ..plan }, Progress::start());
    let run = run(session, &plan, &|steps| progress.count(steps, "steps"))?;
    let Verbs::Model(last) = run.last().verbs() else { return Err(wrong_kind("run", session)) };
    let quantities = last.quantities().into_iter().zip(&run.rows[run.rows.len() - 1]).enumerate();
    let values: Vec<_> =
        quantities.map(|(index, (name, &value))| (name, value, last.digits(index))).collect();
    let seconds = progress.finish();
    if let Some(format) = format {
        context.output.keep(export::run(model, &run, format, &|| plan.cancel.check())?)?;
    }
    // A count may have more digits than a `Value` holds.
    let pairs = values.iter().map(|(name, value, digits)| {
        format!("{}:{}", json!(name), digits.clone().unwrap_or_else(|| json!(value).to_string()))
    });
    let pairs = pairs.collect::<Vec<_>>().join(",");
    let history = gives_history.then(|| {
        let column = |at: usize| run.rows.iter().map(|row| row[at]).collect::<Value>();
        let columns = values.iter().enumerate().map(|(at, (name, ..))| (name.clone(), column(at)));
        let (columns, controls) = (Value::Object(columns.collect()), json!(run.controls));
        format!(r#","history":{columns},"controls":{controls}"#)
    });
    let line = format!(
        r#"{{"steps":{},"values":{{{pairs}}},"runs":1,"seconds":{}{}}}"#,
        run.steps,
        json!(seconds),
        history.unwrap_or_default()
    );
    let colour = context.output.colour;
    context.output.lines(&(line + "\n"), || account(model, &run, &values, colour))
}

/// One run for people. Each of `values` is a name, a number, and its digits if it has them.
fn account(
    model: &dyn ModelVerbs,
    run: &Run,
    values: &[(String, f64, Option<String>)],
    colour: bool,
) -> String {
    let pictures = run.last().scene(&View::default()).parts.into_iter().map(|part| (part, 28));
    let plots = if run.rows.len() > 1 { run.plots(&model.charts()) } else { Vec::new() };
    let parts = pictures.chain(plots.into_iter().map(|plot| (Part::Plot(plot), PLOT_ROWS)));
    let drawn: String = parts.map(|(part, rows)| words::part(part, rows, colour) + "\n").collect();
    let steps = words::count(run.steps);
    let Some(plane) = run.last().verbs().plane() else {
        let gauges = gauges(values.iter().map(|(name, value, _)| (name, *value)), colour);
        return format!("{drawn}{gauges}\nAfter {steps} steps, {}.\n", run.reason);
    };
    let counts = values.iter().flat_map(|(name, _, digits)| {
        Some(words::item(name, &kempelen_core::grouped(digits.as_ref()?)))
    });
    format!("{drawn}After {steps} steps of {}:\n{}", plane.caption(), counts.collect::<String>())
}

fn gauges<'a>(values: impl Iterator<Item = (&'a String, f64)>, colour: bool) -> String {
    let gauges = values.map(|(name, value)| Gauge::figure(name, value)).collect();
    words::picture(&Scene::new(Vec::new(), gauges), &View::default(), colour)
}

fn many(
    context: &mut Context<'_>,
    session: &Session,
    model: &dyn ModelVerbs,
    plan: &RunPlan,
    runs: u64,
) -> Result<()> {
    let format = context.output.own_format();
    if let Some(format) =
        format.filter(|it| !["svg", "png"].contains(it) || model.surveys(0).is_empty())
    {
        return Err(Error::input(format!("a .{format} file holds one run; leave out --runs")));
    }
    let (names, progress) = (model.quantities(), Progress::start());
    let bulk = run_many(session, plan, runs, &|done| progress.count(done, "runs"))?;
    let (seconds, framing) = (progress.finish(), Framing::captioned(bulk.remarks().join(" ")));
    let scene = Scene::new(bulk.plots().into_iter().map(Part::Plot).collect(), Vec::new());
    match format {
        Some("svg") => context.output.keep(svg::draw(&scene, &framing))?,
        Some(_) => context.output.keep(kempelen_render::png(&scene, &framing)?)?,
        None => {}
    }
    let (object, colour) = (describe(&bulk, &names, runs, seconds), context.output.colour);
    context.output.result(&object, || {
        let plots = scene.parts.into_iter().zip(bulk.remarks()).map(|(plot, remark)| {
            format!(
                "{}{}\n\n",
                words::part(plot, PLOT_ROWS, colour),
                textwrap::fill(&remark, words::WIDTH)
            )
        });
        let means = gauges(names.iter().zip(bulk.means.iter().copied()), colour);
        format!("{}{means}\nMeans of {} runs.\n", plots.collect::<String>(), words::count(runs))
    })
}

fn describe(bulk: &Bulk, names: &[String], runs: u64, seconds: f64) -> Value {
    let named = |values: &[f64]| {
        names.iter().cloned().zip(values.iter().map(|&it| it.into())).collect::<Map<_, _>>()
    };
    let histograms = bulk.surveys.iter().map(|(survey, counts)| {
        let theory = survey.theory.as_ref().map(|theory| {
            let (mean, variance) = theory.moments();
            json!({ "name": theory.name, "mean": mean, "variance": variance })
        });
        let counts: Vec<_> = counts.iter().collect();
        (names[survey.quantity].clone(), json!({ "counts": counts, "theory": theory }))
    });
    json!({
        "steps": if bulk.steps.fract() == 0.0 { json!(bulk.steps as u64) } else { json!(bulk.steps) },
        "values": named(&bulk.means),
        "variances": named(&bulk.variances),
        "histograms": histograms.collect::<Map<_, _>>(),
        "runs": runs,
        "seconds": seconds,
    })
}
