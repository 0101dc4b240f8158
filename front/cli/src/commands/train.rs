//! `train`: a stronger player, by self-play.

use std::path::Path;
use std::time::Duration;

use kempelen_arena::{Activity, Course, Recipe, Stint, Training};
use kempelen_core::scene::{Part, Scene};
use kempelen_core::{Error, Result};
use kempelen_render::text::{self, Look};
use kempelen_search::Cancel;
use kempelen_web::export::training::{plots, progress, verdict, weights};
use kempelen_web::{Options, Server};
use serde_json::{Value, json};

use super::Context;
use crate::args::Train;
use crate::output::check_folder;
use crate::progress::{Progress, bar};
use crate::words::{count, part};

const USUAL_TIME: Duration = Duration::from_secs(600);
/// The columns and rows of each of the two plots that are shown side by side.
const SMALL_PLOT: (usize, usize) = (39, 13);

fn tally(course: &Course) -> String {
    let (games, positions) = (count(course.games), count(course.positions));
    format!("{games} games of self-play and {positions} positions")
}

/// The `most` weights that have moved furthest.
fn table(course: &Course, most: usize) -> String {
    let rows = weights(course);
    let decimals = if rows.iter().all(|row| row.2.abs() < 20.0) { 2 } else { 0 };
    let line = |(name, first, now): &(&str, f32, f32)| {
        format!("  {name:<28}{first:>7.decimals$} → {now:>7.decimals$}\n")
    };
    rows.iter().take(most).map(line).collect()
}

fn live(course: &Course, Activity { name, done, .. }: Activity) -> String {
    let look = Look { room: SMALL_PLOT, ..Look::default() };
    let mut rows = Vec::new();
    // So small a plot has no room for an interval.
    for plot in progress(course, false) {
        let drawn =
            text::draw(&Scene::new(vec![Part::Plot(plot)], Vec::new()), &look).to_text(false);
        rows.resize(SMALL_PLOT.1 + 1, String::new());
        for (row, line) in rows.iter_mut().zip(drawn.lines().chain(std::iter::repeat(""))) {
            *row += &format!("{line:<0$} ", SMALL_PLOT.0);
        }
    }
    let (round, lines) = (course.rounds.len() + 1, verdict(course).join("\n"));
    let (plots, table) = (rows.join("\n"), table(course, usize::MAX));
    format!("{} round {round}, {name}\n{}\n{lines}\n{plots}\n{table}", bar(done), tally(course))
}

fn summary(course: &Course, out: &Path, colour: bool) -> String {
    let plots = plots(course).into_iter().map(|plot| part(Part::Plot(plot), 14, colour) + "\n");
    let moved = (!course.rounds.is_empty()).then(|| table(course, 12) + "\n");
    let lines = verdict(course).join("\n");
    let (rounds, seconds, out) = (course.rounds.len(), course.seconds, out.display());
    format!(
        "{}{}, to round {rounds}, in {seconds:.0} s.\n{lines}\nPlay it as best:weights={out}\n",
        plots.chain(moved).collect::<String>(),
        tally(course)
    )
}

fn object(course: &Course, out: &Path) -> Value {
    let gain = course.gain();
    json!({
        "game": course.recipe.games[0],
        "out": out.to_string_lossy(),
        "games": course.games,
        "positions": course.positions,
        "seconds": course.seconds,
        "gain": gain.map_or(0.0, |gain| gain.elo),
        "gain_low": gain.map(|gain| gain.elo_low),
        "gain_high": gain.map(|gain| gain.elo_high),
        "gain_games": gain.map_or(0, |gain| gain.games),
        "champion": course.champion(),
        "recipe": course.recipe,
        "watched": course.watched,
        "rounds": course.rounds,
    })
}

/// Serves the training's page while `work` is done.
fn in_browser(context: &Context<'_>, out: &Path, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut options = Options::default();
    options.trainings.push(out.into());
    let (server, halt) = (Server::bind(context.registry.clone(), &options)?, &Cancel::default());
    let address = server.address() + "/#/training/1";
    if open::that_detached(&address).is_err() || !context.output.json {
        eprintln!("The training is shown at {address}");
    }
    std::thread::scope(|scope| {
        scope.spawn(move || server.run_until(halt));
        let outcome = work();
        // The page gets a last look.
        std::thread::sleep(Duration::from_millis(1500));
        halt.cancel();
        outcome
    })
}

pub fn train(context: &mut Context<'_>, args: &Train, out: Option<&Path>) -> Result<()> {
    let out = out.ok_or_else(|| Error::input("say where the weights go, with --out FILE"))?;
    let mut recipe = Recipe::default();
    (recipe.games, recipe.learner) = (args.names.clone(), args.learner);
    (recipe.start, recipe.agent) = (args.start.clone(), args.agent.clone());
    recipe.seed = context.seed.unwrap_or(0);
    let mut training =
        check_folder(out).and_then(|()| Training::new(context.registry, recipe, out))?;
    let budget = context.budget();
    let mut work = || {
        let progress = Progress::start();
        training.run(&Stint {
            games: args.games,
            time: args.time.or(args.games.is_none().then_some(USUAL_TIME)),
            threads: budget.threads,
            cancel: budget.cancel.clone(),
            watch: &|course, activity| progress.show(|| live(course, activity)),
        })
    };
    if args.web { in_browser(context, out, work) } else { work() }?;
    let closing = match context.cancel.is_cancelled() {
        true => "The same command goes on from here.".to_owned(),
        false => format!("A larger --time or --games goes on from {}", training.folder().display()),
    };
    let (course, colour) = (training.course(), context.output.colour);
    context.output.result(&object(course, out), || summary(course, out, colour) + &closing + "\n")
}
