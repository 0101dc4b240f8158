//! The command line and the terminal app. They are handed a [`Registry`], and name no entry.

mod args;
mod call;
mod commands;
mod output;
mod play;
mod progress;
mod words;

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Cursor};
use std::path::PathBuf;
use std::process::ExitCode;

use args::{Cli, Command};
pub use call::{Answer, Call};
use clap::Parser;
use commands::Context;
use kempelen_core::{Error, Result};
use kempelen_session::{Registry, Stock};
use kempelen_web::export;

/// Runs the command that the process was given, on the entries of `registry`.
///
/// The status is 0 on success, 2 for bad input and 1 for any other failure.
pub fn main(registry: Registry) -> ExitCode {
    main_with(registry, std::env::args_os()).into()
}

/// As [`main`] for these words, of which the first is the program's name.
pub fn main_with(registry: Registry, words: impl IntoIterator<Item = OsString>) -> u8 {
    status(run(registry, Cli::parse_from(words), Call::default()))
}

/// As [`main`] for `engine PROTOCOL`, whatever the process was given. With arguments it obeys them as
/// one command, which is how testing frameworks run `bench`.
pub fn engine(registry: &Registry, protocol: &str) -> ExitCode {
    let words: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    status(serve(registry, (protocol, Stock::NAMES[0]), &words)).into()
}

fn serve(registry: &Registry, (protocol, weights): (&str, &str), command: &[String]) -> Result<()> {
    let input: Box<dyn BufRead + Send> = match command {
        [] => Box::new(BufReader::new(std::io::stdin())),
        _ => Box::new(Cursor::new(command.join(" "))),
    };
    (registry.protocol(protocol)?.serve)(input, Box::new(std::io::stdout()), weights)
}

fn status(outcome: Result<()>) -> u8 {
    match outcome {
        Ok(()) => 0,
        Err(error) => {
            output::complain(&error);
            if matches!(error, Error::Input(_)) { 2 } else { 1 }
        }
    }
}

fn run(registry: Registry, Cli { command, mut common }: Cli, call: Call) -> Result<()> {
    let own_formats = match &command {
        Command::Run(args) if common.out.is_some() => {
            [&export::RUN_FORMATS, registry.open(&args.name, 0)?.position().offer().formats]
                .concat()
        }
        Command::Show(args) if common.out.is_some() => {
            let its_own = registry.open(&args.positions.name, 0)?.position().offer().formats;
            let games = registry.format_for(&args.positions.name).map(|format| format.name);
            [&export::PICTURES[..], &[export::RECORD], its_own, games.ok().as_slice()].concat()
        }
        Command::Solve(_) | Command::Odds(_) => export::STILLS.to_vec(),
        Command::Convert(_) => commands::convert_formats(&registry),
        Command::Match(_) | Command::Merge(_) => commands::event_formats(&registry),
        Command::Report(_) => [commands::event_formats(&registry), vec![export::RECORD]].concat(),
        Command::Review(_) => {
            registry.formats().iter().map(|own| own.name).chain([export::RECORD]).collect()
        }
        _ => Vec::new(),
    };
    let is_own = |path: &mut PathBuf| match command {
        // Which formats a maker has is known only once it has made something.
        Command::Make(_) => output::format_of(path, &["json", "jsonl"]).is_err(),
        _ => matches!(command, Command::Train(_)),
    };
    output::OWES_FILE.store(common.out.is_some(), std::sync::atomic::Ordering::Relaxed);
    let (own_file, json) = (common.out.take_if(is_own), common.json);
    let mut context = Context::new(&registry, common, &own_formats, call)?;
    let outcome = match command {
        Command::Web(args) => return commands::web(registry, &args, json),
        Command::Make(args) => commands::make(&mut context, &args, own_file.as_deref()),
        Command::List => commands::list(&mut context),
        Command::Rules { name } => commands::rules(&mut context, &name),
        Command::Play(args) => play::play(&mut context, &args),
        Command::Show(args) => commands::show(&mut context, &args),
        Command::Analyse(args) => commands::analyse(&mut context, &args),
        Command::Solve(args) => commands::solve(&mut context, &args),
        Command::Odds(args) => commands::odds(&mut context, &args),
        Command::Perft(args) => commands::perft(&mut context, &args),
        Command::Playouts(args) => commands::playouts(&mut context, &args),
        Command::Match(args) => commands::play_match(&mut context, &args),
        Command::Report(args) => commands::report(&mut context, &args),
        Command::Merge(args) => commands::merge(&mut context, &args),
        Command::Train(args) => commands::train(&mut context, &args, own_file.as_deref()),
        Command::Review(args) => commands::review(&mut context, &args),
        Command::Convert(args) => commands::convert(&mut context, &args),
        Command::Engine { protocol, weights } => serve(&registry, (&protocol, &weights), &[]),
        Command::Run(args) => commands::run_model(&mut context, &args),
        Command::Tool(args) => commands::tool(&mut context, &args),
        Command::Completions { shell } => commands::completions(&mut context, shell),
    };
    // Results that came before a failure are still written.
    let written = context.output.finish();
    let interrupted = context.cancel.is_cancelled().then(|| Error::failure("interrupted"));
    outcome.and(written).and(interrupted.map_or(Ok(()), Err))
}
