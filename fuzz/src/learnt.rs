//! Weights, memories and books. The fuzzer chooses a container's contents, and the checksum is made to fit.

use kempelen::learn::Label;
use serde_json::Value;

use crate::{Reader, command, fixture};

/// Each is a fixture, and a command that uses it.
const CONTAINERS: [(&str, &str); 6] = [
    ("training-v1/round-0", "analyse kalah:pits=3 --agent best:depth=2,memory=1,weights={}"),
    ("training-v1/round-1", "analyse kalah:pits=3 --agent best:depth=2,memory=1,weights={}"),
    ("matchbox-v1.memory", "match hexapawn matchbox:file={} random --games 2 --threads 1"),
    ("awari-v1.memory", "match awari book:file={} random --games 2 --threads 1"),
    ("go-v1.memory", "analyse go:size=5 --agent book:file={}"),
    ("blueprint-v1.bin", "match draw-poker:hands=2 mccfr:weights={} random --games 2 --threads 1"),
];

pub(crate) fn readers() -> Vec<Reader> {
    let contents = CONTAINERS.map(|(name, words)| {
        let file = fixture(name);
        let heading =
            serde_json::Deserializer::from_slice(&file).into_iter::<Value>().flatten().next();
        let heading = heading.expect("a container begins with its heading");
        let [kind, game] =
            ["kind", "game"].map(|key| heading[key].as_str().unwrap_or_default().to_owned());
        let sample =
            Label { kind: &kind, game: &game }.unpack(&file).expect("it is whole").to_vec();
        let read =
            move |bytes: &[u8]| command(words, &Label { kind: &kind, game: &game }.pack(bytes));
        Reader::new(("weights", name), [sample], read)
    });
    let whole =
        [CONTAINERS[0], ("biases-v1.bin", "analyse chess --agent best:depth=1,memory=1,book={}")];
    let whole = whole.map(|(name, words)| {
        Reader::new(("weights", name), [fixture(name)], |it| command(words, it))
    });
    contents.into_iter().chain(whole).collect()
}
