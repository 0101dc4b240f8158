//! Makes `docs/entries.md` from the registry. `cargo xtask docs` writes it anew.

use kempelen::core::{Player, Rng, Turn};
use kempelen::session::{Entry, Kind, Registry, Request, STRENGTHS, Session, Thinker, Verbs};

use super::{pages, root};

const PREFACE: &str = "\
# Entries

`cargo xtask docs` makes this page from the registry, with each entry's default parameters. `kempelen rules NAME` describes its agents and methods.

The computer is the **referee** of everything that is played. As the **player** it is `best`, and in every game it also has five strengths,
an observation tensor, and the agents `random` and `exec`. As the **adviser** it gives a hint, with what this page lists from an early position:
the *line* that it expects, its *value*, its *reasons* in words, the *terms* of its evaluation, or a study of the *odds*.
";

fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect::<Vec<_>>().join(" ")
}

fn advice(start: &Session) -> String {
    let (mut session, mut rng) = (start.clone(), Rng::new(1));
    let best = start.position().offer().roster.recruit("best:nodes=300").unwrap();
    let mut has = [false, false, false, false, start.position().offer().odds.is_some()];
    for _ in 0..4 {
        session.play_chance().unwrap();
        let Turn::Player(mover) = session.turn() else { break };
        let report =
            Thinker::new(&best, 1, mover).analyse(&session, Request::default()).unwrap().report;
        has[0] |= report.lines[0].actions.len() > 1;
        has[1] |= report.value() != 0.0;
        has[2] |= !report.reasons.is_empty();
        has[3] |= matches!(session.position().verbs(), Verbs::Game(game) if game.terms(Player(0)).is_some());
        session.play(&session.position().sample(&mut rng).unwrap()).unwrap();
    }
    let kinds =
        ["line", "value", "reasons", "terms", "odds"].into_iter().zip(has).filter(|it| it.1);
    kinds.map(|it| it.0).collect::<Vec<_>>().join(", ")
}

/// The cells for the adviser, the player, the other agents and the methods of `solve`.
fn roles(session: &Session) -> [String; 4] {
    let offer = session.position().offer();
    let best = offer.roster.kind("best").unwrap();
    let others =
        offer.roster.kinds().filter(|it| !["random", "exec", best.name].contains(&it.name));
    let methods = match session.position().verbs() {
        Verbs::Game(game) => {
            assert!(offer.tensor_shape.is_some(), "{} has no tensor", session.title());
            assert!(
                STRENGTHS.iter().all(|it| offer.roster.kind(it).is_ok()),
                "{}",
                session.title()
            );
            listed(game.methods().iter().map(|it| it.0))
        }
        Verbs::Puzzle(puzzle) => listed(puzzle.methods().iter().map(|it| it.name)),
        _ => String::new(),
    };
    let player = if best.name == "best" { best.help.into() } else { listed([best.name]) };
    [advice(session), player, listed(others.map(|it| it.name)), methods]
}

fn page(registry: &Registry) -> String {
    let pages = pages();
    let row = |entry: &Entry| {
        let (path, _) =
            pages.iter().find(|(_, text)| *text == entry.rules.replace('\r', "")).unwrap();
        let path = path.strip_prefix(root()).unwrap().to_string_lossy().replace('\\', "/");
        let mut cells = vec![format!("[`{}`](../{path})", entry.name), entry.summary.into()];
        if entry.kind() != Kind::Maker {
            cells.extend(roles(&registry.open(entry.name, 1).unwrap()));
        }
        cells
    };
    let heads = ["Entry", "What it is", "Adviser", "Player", "Other agents", "Solvers"];
    let tables = [
        (Kind::Game, "Games", 6),
        (Kind::Puzzle, "Puzzles", 6),
        (Kind::Model, "Models", 5),
        (Kind::Maker, "Makers", 2),
    ];
    let table = |(kind, title, width): (Kind, &str, usize)| {
        let rows = registry.entries().iter().filter(|it| it.kind() == kind).map(row);
        let rows =
            [heads, ["---"; 6]].map(|it| it.map(String::from).to_vec()).into_iter().chain(rows);
        format!(
            "\n## {title}\n\n{}",
            rows.map(|it| format!("| {} |\n", it[..width].join(" | "))).collect::<String>()
        )
    };
    PREFACE.to_owned() + &tables.map(table).concat()
}

#[test]
fn the_table_of_entries_is_current() {
    let (path, page) = (root().join("docs/entries.md"), page(&kempelen::registry()));
    if std::env::var_os("KEMPELEN_WRITE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(stored == page, "docs/entries.md is out of date; run `cargo xtask docs`");
}
