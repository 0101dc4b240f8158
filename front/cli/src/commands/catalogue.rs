//! `list`, `rules` and `completions`: what there is.

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use kempelen_core::{Param, Result};
use kempelen_session::{AgentKind, Entry, Kind, Offer, Roster, Session, Verbs};
use serde_json::{Value, json};

use super::Context;
use crate::args::Cli;
use crate::output::print;
use crate::words::{count, item};

pub fn list(context: &mut Context<'_>) -> Result<()> {
    for entry @ Entry { name, family, summary, .. } in context.registry.entries() {
        let kind = entry.kind();
        let object = json!({ "name": name, "kind": kind, "family": family, "summary": summary });
        context
            .output
            .result(&object, || format!("{name:<13} {kind:<7} {family:<12} {summary}\n"))?;
    }
    Ok(())
}

pub fn rules(context: &mut Context<'_>, name: &str) -> Result<()> {
    let entry = context.registry.entry(name)?;
    let session =
        (entry.kind() != Kind::Maker).then(|| context.registry.open(name, 0)).transpose()?;
    let (position, nothing) = (session.as_ref().map(Session::position), Offer::default());
    let offer = position.map_or(&nothing, |position| position.offer());
    let parameter = |param: &Param| {
        json!({
            "name": param.name,
            "allowed": param.kind.to_string(),
            "default": param.default,
            "help": param.help,
        })
    };
    let methods = match position.map(|position| position.verbs()) {
        Some(Verbs::Puzzle(puzzle)) => puzzle.methods().iter().map(|method| method.name).collect(),
        Some(Verbs::Game(game)) => game.methods().iter().map(|(name, _)| *name).collect(),
        _ => Vec::new(),
    };
    let object = json!({
        "name": entry.name,
        "kind": entry.kind(),
        "rules": entry.rules,
        "parameters": entry.params.iter().map(parameter).collect::<Vec<Value>>(),
        "seats": offer.seats,
        "agents": position.map_or(Vec::new(), |_| offer.roster.names()),
        "methods": methods,
        "examples": offer.examples,
        "odds": offer.odds.is_some(),
        "tools": offer.tools.iter().map(|tool| tool.name).collect::<Vec<_>>(),
    });
    context.output.result(&object, || match &session {
        Some(session) => manual(entry, session),
        None => format!("{}\n## Parameters\n\n{}", entry.rules, parameters(&entry.params, "")),
    })
}

fn parameters(params: &[Param], indent: &str) -> String {
    let describe = |param: &Param| {
        let term = format!("{indent}{}={}", param.name, param.default.as_deref().unwrap_or(""));
        item(&term, &format!("{} ({})", param.help, param.kind))
    };
    params.iter().map(describe).collect()
}

/// An entry's rules page, and everything that it offers with the session's parameters.
pub fn manual(entry: &Entry, session: &Session) -> String {
    let offer = session.position().offer();
    let kinds = offer.roster.kinds().map(|kind| {
        let names = |kind: &AgentKind| {
            kind.params.iter().map(|param| param.name.clone()).collect::<Vec<_>>()
        };
        // A long list is given once, and after that only the defaults that differ.
        let model = offer.roster.kinds().find(|other| names(other) == names(kind));
        let listing = match model.filter(|model| model.name != kind.name && kind.params.len() > 8) {
            None => parameters(&kind.params, "  "),
            Some(model) => {
                let own = kind.params.iter().filter(|param| !model.params.contains(param));
                let own: Vec<_> = own
                    .map(|param| {
                        format!("{}={}", param.name, param.default.as_deref().unwrap_or(""))
                    })
                    .collect();
                item("", &format!("as for {}, but {}", model.name, own.join(", ")))
            }
        };
        item(kind.name, kind.help) + &listing
    });
    let aliases = offer
        .roster
        .aliases()
        .iter()
        .map(|(name, spec)| item(name, &format!("the same as {spec}")));
    let mut sections = vec![
        ("Parameters", parameters(&entry.params, "")),
        (
            "Seats",
            (0..).zip(&offer.seats).map(|(number, name)| item(&number.to_string(), name)).collect(),
        ),
        ("Agents", kinds.chain(aliases).collect()),
        ("What every agent takes", parameters(&Roster::shared_params(), "")),
        (
            "Overlays",
            offer.overlays.iter().map(|overlay| item(overlay.name, overlay.help)).collect(),
        ),
        ("Examples", offer.examples.iter().map(|game| item(game.name, game.title)).collect()),
        (
            "Odds",
            (offer.odds.iter().map(|odds| {
                let help = format!("the exact odds, beside those of {} trials", count(odds.usual));
                item(&format!("odds {}", entry.name), &help)
            }))
            .collect(),
        ),
        ("Tools", super::tool::listing(&offer.tools)),
    ];
    match session.position().verbs() {
        Verbs::Game(game) => sections.push((
            "Methods, the default first",
            game.methods().iter().map(|(name, help)| item(name, help)).collect(),
        )),
        Verbs::Puzzle(puzzle) => {
            sections.push((
                "Methods, the default first",
                puzzle.methods().iter().map(|method| item(method.name, method.help)).collect(),
            ));
            sections.push((
                "Heuristics, the default first",
                puzzle.heuristics().iter().map(|h| item(h.name, h.help)).collect(),
            ));
        }
        Verbs::Model(model) => sections.push(("Controls", parameters(model.controls(), ""))),
        _ => {}
    }
    let sections = sections.into_iter().filter(|(_, body)| !body.is_empty());
    sections.fold(entry.rules.to_owned(), |text, (heading, body)| {
        format!("{text}\n## {heading}\n\n{body}")
    })
}

/// The script also completes the names of entries, which the real parser must leave open.
pub fn completions(context: &mut Context<'_>, shell: clap_complete::Shell) -> Result<()> {
    let names =
        PossibleValuesParser::new(context.registry.entries().iter().map(|entry| entry.name));
    let mut command = Cli::command().mut_subcommands(|command| {
        command.mut_args(
            |arg| if arg.get_id() == "name" { arg.value_parser(names.clone()) } else { arg },
        )
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "kempelen", &mut script);
    print(&String::from_utf8_lossy(&script))
}
