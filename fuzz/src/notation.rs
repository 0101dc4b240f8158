//! Specs, and every entry's notation for positions and actions.

use std::sync::LazyLock;

use kempelen::core::scene::View;
use kempelen::core::{Enclosure, Error, Param, Result, Rng, Spec};
use kempelen::session::{Kind, Session};

use crate::{REGISTRY, Reader, text};

/// Those whose notation differs from that of the entry with its defaults.
const VARIANTS: [&str; 5] = [
    "ktor:size=6,level=5",
    "chess:variant=960,number=300",
    "go:size=5",
    "tictactoe:size=4,players=3",
    "sliding:width=3",
];

static STARTS: LazyLock<Vec<Session>> = LazyLock::new(|| {
    let played = REGISTRY.entries().iter().filter(|entry| entry.kind() != Kind::Maker);
    let open = |spec| REGISTRY.open(spec, 1).unwrap_or_else(|error| panic!("{error}"));
    played.map(|entry| entry.name).chain(VARIANTS).map(open).collect()
});

pub(crate) fn readers() -> Vec<Reader> {
    let spelt = |name: &str, params: &[Param]| {
        let settings = params.iter().filter_map(|it| {
            Some(format!("{}={}", it.name, it.default.as_ref().filter(|value| !it.is_path(value))?))
        });
        format!("{name}:{}", settings.collect::<Vec<_>>().join(","))
            .trim_end_matches(':')
            .to_owned()
    };
    let entries = REGISTRY.entries().iter().map(|entry| spelt(entry.name, &entry.params));
    let mut readers = vec![Reader::new(("spec", "entry"), entries, entry)];
    for start in STARTS.iter() {
        let (name, roster) = (start.title(), &start.position().offer().roster);
        let games = || [2, 30].into_iter().map(|length| played(start, length));
        let positions = games().map(|game| game.position().text(&View::default()));
        let actions =
            games().map(|game| game.history().map(|it| it.1).collect::<Vec<_>>().join("\n"));
        let agents =
            roster.kinds().filter(|kind| !kind.is_outside).map(|it| spelt(it.name, &it.params));
        // Most models start only from their parameters.
        let refusal = start.set_up(Some("?"), 1).err().map(|error| error.to_string());
        if !refusal.is_some_and(|it| it.contains("starts from its parameters")) {
            readers.push(Reader::new(("position", name), positions, |bytes| {
                position(start, text(bytes)?)
            }));
        }
        readers.extend([
            Reader::new(("action", name), actions, |bytes| play(start, text(bytes)?)),
            Reader::new(("spec", name), agents, |bytes| agent(start, text(bytes)?)),
        ]);
    }
    let chess = STARTS.iter().find(|start| start.title() == "chess").expect("chess is an entry");
    let formulas = ["knight(them & kings) & ~us | 0xff00 | e4", "forks"];
    readers.extend([
        Reader::of_file(("fen", "position.fen"), |bytes| Ok(shown(&chess.read(bytes)?))),
        Reader::of_file(("fen", "suite.epd"), |bytes| {
            let text = kempelen::session::files::decode(bytes);
            let set = |(_, line)| {
                let session = chess.set_up(Some(line), 0)?;
                Ok(format!("{} {:?}", shown(&session), session.position().exercise(line)?))
            };
            kempelen::session::files::items(&text).map(set).collect()
        }),
        Reader::new(("fen", "formula"), formulas, |bytes| {
            Ok(format!("{:?}", chess.position().overlay(text(bytes)?)?))
        }),
    ]);
    readers
}

fn played(start: &Session, length: usize) -> Session {
    let (mut game, mut rng) = (start.clone(), Rng::new(1));
    while let Some(action) = game.position().sample(&mut rng).filter(|_| game.ply() < length) {
        game.play(&action).expect("a sampled action is legal");
    }
    game
}

/// The fuzzer must not choose files to open.
pub fn refuse_paths(spec: &str, params: &[Param]) -> Result<()> {
    let spec: Spec = spec.parse()?;
    let is_path = |param: &Param| spec.get(&param.name).is_some_and(|value| param.is_path(value));
    if params.iter().any(is_path) { Err(Error::input("it names a file")) } else { Ok(()) }
}

fn entry(bytes: &[u8]) -> Result<String> {
    let spec = text(bytes)?;
    let entry = REGISTRY.entry(spec)?;
    refuse_paths(spec, &entry.params)?;
    if entry.kind() == Kind::Maker {
        let open = |name: &str| Ok(Enclosure::new(name, Vec::new()));
        return Ok(REGISTRY.make_from(spec, 0, &open, &crate::documents::briefly())?.text());
    }
    Ok(shown(&REGISTRY.open(spec, 0)?))
}

fn agent(start: &Session, spec: &str) -> Result<String> {
    let roster = &start.position().offer().roster;
    refuse_paths(spec, &roster.kind(spec)?.params)?;
    Ok(roster.recruit(spec)?.spec().to_owned())
}

/// A position's text. Whatever was accepted must also be drawn, judged and played on.
pub fn shown(session: &Session) -> String {
    let view = View::default();
    std::hint::black_box((session.scene(&view), session.status()));
    if let Some(action) = session.position().sample(&mut Rng::new(0)) {
        let (_, next) = session.position().play(&action).expect("a sampled action is legal");
        std::hint::black_box(next.outcome());
    }
    session.position().text(&view)
}

fn position(start: &Session, text: &str) -> Result<String> {
    let written = shown(&start.set_up(Some(text), 1)?);
    let again =
        start.set_up(Some(&written), 1).unwrap_or_else(|error| panic!("{written}: {error}"));
    assert_eq!(again.position().text(&View::default()), written);
    Ok(written)
}

/// A refused action is passed over, so that the rest are still tried.
fn play(start: &Session, actions: &str) -> Result<String> {
    let mut game = start.clone();
    let played: Vec<_> = actions.lines().map(|action| game.play(action)).collect();
    let written = shown(&game);
    played.into_iter().collect::<Result<()>>().map(|()| written)
}
