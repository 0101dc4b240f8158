//! `review`: what each action of a game cost.

use std::io::Read;
use std::path::Path;

use kempelen_arena::Store;
use kempelen_core::{Error, Player, Result};
use kempelen_session::{Judgement, Record, Review, Session, Verdict};
use kempelen_web::export::RECORD;
use serde_json::json;

use super::games::{Game, Games, read_games};
use super::{Context, Tally};
use crate::args;
use crate::progress::Progress;
use crate::words::WIDTH;

fn is_store(path: &Path) -> bool {
    let mut start = [0; 16];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && Store::resembles(&start)
}

/// The games that are asked for, each with its number.
fn chosen(
    context: &Context<'_>,
    args: &args::Review,
) -> Result<Box<dyn Iterator<Item = (u64, Result<Game>)>>> {
    let (registry, path, wanted) = (context.registry, &args.file, args.game);
    if let Some(session) = &context.given {
        return Ok(Box::new(std::iter::once((
            1,
            Ok(Game::Record(Record::of(session, Vec::new()))),
        ))));
    }
    if !is_store(path) {
        let games: Games = read_games(registry, path, None)?;
        let skipped = wanted.map_or(0, |number| number as usize - 1);
        return Ok(Box::new((1..).zip(games).skip(skipped).take(wanted.map_or(usize::MAX, |_| 1))));
    }
    let store = Store::open(path)?;
    let number = wanted
        .ok_or(Error::input(format!("{} is a store; choose a game with --game", path.display())))?;
    let entry = registry.open(&store.heading().spec, 0)?;
    let record = store.game(number).and_then(|game| game.record(store.heading(), &entry));
    Ok(Box::new(std::iter::once((number, record.map(Game::Record)))))
}

/// What seat 0 could expect as the game went on, a character for each stretch of it.
fn graph(review: &[Judgement]) -> String {
    const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values: Vec<_> = review.iter().filter_map(|it| it.expectation).collect();
    let stretches = values.chunks(values.len().div_ceil(WIDTH).max(1));
    stretches
        .map(|stretch| LEVELS[((stretch[stretch.len() - 1] + 1.0) * 3.5).round() as usize])
        .collect()
}

fn describe(session: &Session, players: &[String], review: &[Judgement]) -> String {
    let seats = || (0..session.position().offer().seats.len() as u8).map(Player);
    let name = |seat: Player| match players.get(seat.index()) {
        Some(player) => {
            format!("{} ({})", session.seat_name(seat), player.replace(char::is_control, " "))
        }
        None => session.seat_name(seat).to_owned(),
    };
    let mut text = session.status() + "\n";
    let line = Some(graph(review)).filter(|line| !line.is_empty() && seats().count() == 2);
    text.extend(
        line.map(|line| format!("What {} could expect:\n{line}\n", session.seat_name(Player(0)))),
    );
    for it in review {
        let Some((_, fault, sign, _)) =
            Verdict::FAULTS.into_iter().find(|(verdict, ..)| *verdict == it.verdict)
        else {
            continue;
        };
        let (mover, loss) = (
            session.seat_name(it.seat.unwrap_or_default()),
            it.loss.map_or("the goal".into(), |loss| format!("{loss:.2}")),
        );
        let (action, better) =
            (format!("{}{sign}", it.label), it.labels[..it.labels.len().min(6)].join(" "));
        text += &format!(
            "{:>5}  {mover:<7} {action:<9} {fault:<10}  loses {loss}; better is {better}\n",
            it.ply
        );
    }
    for seat in seats() {
        let own =
            || review.iter().filter(|it| it.seat == Some(seat) && it.verdict != Verdict::Forced);
        let tally = |(verdict, name, ..): (Verdict, &str, _, _)| {
            format!("{} {}", name.to_lowercase(), own().filter(|it| it.verdict == verdict).count())
        };
        let mean = own().filter_map(|it| it.loss).sum::<f64>() / own().count().max(1) as f64;
        text += &format!(
            "{}: {}; mean loss {:.2}\n",
            name(seat),
            Verdict::FAULTS.map(tally).join(", "),
            mean + 0.0
        );
    }
    text
}

/// Reviews one game, shows that, and adds the game with its comments to the file of `--out`.
fn go_through(
    context: &mut Context<'_>,
    reviewer: &Review,
    number: u64,
    mut game: Game,
) -> Result<()> {
    let (registry, format) = (context.registry, context.output.own_format());
    let record: Record = game.record(registry)?;
    // A format that cannot hold the game should not cost a whole review to find out.
    format.map(|format| game.write(registry, format)).transpose()?;
    let (session, progress) = (record.replay(registry)?, Progress::start());
    let review =
        reviewer.run(&session, &|share| progress.bar(share, &format!("of game {number}")))?;
    progress.finish();
    match &mut game {
        Game::Record(record) => record.mark(&review),
        Game::Transcript(transcript) => transcript.mark(&review),
    }
    let line = |judgement| {
        let mut object = json!(judgement);
        object["game"] = number.into();
        object
    };
    let objects: Vec<_> = review.iter().map(line).collect();
    context.output.results(&objects, || {
        format!("Game {number}. {}\n", describe(&session, &record.players, &review))
    })?;
    match format {
        Some(RECORD) => context.output.keep_only(game.write(registry, RECORD)?.into_bytes()),
        Some(format) => context.output.keep(game.write(registry, format)?),
        None => Ok(()),
    }
}

pub fn review(context: &mut Context<'_>, args: &args::Review) -> Result<()> {
    let (mut reviewer, budget, path) = (Review::default(), context.budget(), &args.file);
    (reviewer.agent, reviewer.threads, reviewer.cancel) =
        (args.agent.clone(), budget.threads, budget.cancel);
    let (mut tally, is_in_place) = (Tally::new(path, "games"), context.output.replaces(path));
    if is_in_place && (args.game.is_some() || context.output.own_format().is_none()) {
        return Err(Error::input(format!(
            "--out would replace {} with less than it holds",
            path.display()
        )));
    }
    let done = chosen(context, args)?.try_for_each(|(number, game)| {
        let at_game = |error: Error| error.at(format!("game {number}"));
        let done =
            game.and_then(|game| go_through(context, &reviewer, number, game).map_err(at_game));
        tally.count(done.map_err(|error| error.at(path.display())))?;
        context.cancel.check()
    });
    let done = match args.game {
        Some(number) if done.is_ok() && tally.good + tally.bad == 0 => {
            Err(Error::input(format!("{} has no game {number}", path.display())))
        }
        _ => done.and_then(|()| tally.finish()),
    };
    // A file that is reviewed in place must not lose the games that were not.
    if done.is_err() && is_in_place {
        context.output.discard();
    }
    done
}
