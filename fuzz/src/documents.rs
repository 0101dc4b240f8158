//! Patterns, maps, tables, scripts and lists.

use std::time::{Duration, Instant};

use kempelen::arena::{Event, Plan};
use kempelen::core::{Enclosure, Error, Result};
use kempelen::session::files::{decode, items};

use crate::notation::{refuse_paths, shown};
use crate::{REGISTRY, Reader, command, own_file, with_file};

/// Each is a target, a sample and the entry whose own file it is.
const POSITIONS: [(&str, &str, &str); 10] = [
    ("life", "pattern.rle", "life"),
    ("life", "pattern.cells", "life"),
    ("life", "blocks.lif", "life"),
    ("life", "points.lif", "life"),
    ("life", "pattern.mc", "life"),
    ("map", "maze.map", "maze"),
    ("map", "maze.txt", "maze"),
    ("map", "lines.txt", "maze"),
    ("map", "flowers.txt", "flowers"),
    ("csv", "payoffs.csv", "matrix"),
];
const WORKS: [(&str, &str, &str); 8] = [
    ("csv", "square.csv", "magic-square:file=it"),
    ("csv", "dates.csv", "calendar:year=2024,file=it"),
    ("csv", "rolls.csv", "dice-test:file=it"),
    ("toml", "grammar.toml", "report:file=it"),
    ("toml", "animation.toml", "animation:file=it"),
    ("words", "verse.txt", "poem:stanzas=1,file=it"),
    ("words", "theme.txt", "poem:form=variations,file=it"),
    ("words", "tune.txt", "music:file=it"),
];
const COMMANDS: [(&str, &str, &str); 4] = [
    ("csv", "decisions.csv", "tool company:people=2,rivals=none reports {}"),
    ("csv", "openings.tsv", "show chess:names={} --moves e4"),
    ("toml", "script.toml", "run small-talk:script={} --agent best --steps 3"),
    ("words", "words.txt", "show word-ladder:words={} --difficulty 1"),
];

pub(crate) fn readers() -> Vec<Reader> {
    let positions = POSITIONS.map(|(target, sample, spec)| {
        let start = REGISTRY.open(spec, 0).expect("it is an entry");
        Reader::of_file((target, sample), move |bytes| Ok(shown(&start.read(bytes)?)))
    });
    let works = WORKS
        .map(|(target, sample, spec)| Reader::of_file((target, sample), |bytes| make(spec, bytes)));
    let commands = COMMANDS.map(|(target, sample, words)| {
        Reader::of_file((target, sample), |bytes| command(words, bytes))
    });
    let maze = REGISTRY.open("maze", 0).and_then(|maze| maze.read(&own_file("samples/maze.map")));
    let maze = maze.expect("the sample is a maze");
    let scenario = Reader::of_file(("map", "maze.scen"), move |bytes| {
        let posed = |(_, line)| Ok(maze.problem(line)?.as_ref().map(shown).unwrap_or_default());
        items(&decode(bytes)).map(posed).collect()
    });
    let others = [scenario, Reader::of_file(("toml", "event.toml"), event)];
    positions.into_iter().chain(works).chain(commands).chain(others).collect()
}

/// Cancels a work that is large, since that is no fault.
pub fn briefly() -> impl Fn(u64) -> Result<()> {
    let patience = Duration::from_millis(if cfg!(feature = "libfuzzer") { 200 } else { 60_000 });
    let end = Instant::now() + patience;
    move |_| if Instant::now() < end { Ok(()) } else { Err(Error::failure("it is long")) }
}

fn make(spec: &str, bytes: &[u8]) -> Result<String> {
    let open = |name: &str| Ok(Enclosure::new(name, bytes.to_vec()));
    let work = REGISTRY.make_from(spec, 1, &open, &briefly())?;
    std::hint::black_box((work.scene(0), work.scene(work.stages() - 1)));
    Ok(format!("{}{:?}", work.text(), work.values()))
}

/// It is checked, and not played.
fn event(bytes: &[u8]) -> Result<String> {
    let mut plan = with_file(bytes, Plan::load)?;
    plan.folder = None;
    refuse_paths(&plan.game, &REGISTRY.entry(&plan.game)?.params)?;
    let start = REGISTRY.open(&plan.game, 0)?;
    for agent in &plan.agents {
        refuse_paths(agent, &start.position().offer().roster.kind(agent)?.params)?;
    }
    Ok(format!("{:?}", Event::new(&REGISTRY, plan, Vec::new())?.heading().plan))
}
