//! Life and the bead games, as a front end sees them.

mod beads;
mod duel;
mod engines;
mod fate;
mod formats;
mod public;
mod rna;
mod struggle;
mod viewer;

use std::collections::BTreeSet;

use kempelen_core::{Effort, Result};
use kempelen_session::{Bulk, ModelVerbs, Position, Registry, RunPlan, Session, Verbs, run_many};

type Cells = BTreeSet<(i128, i128)>;

fn registry() -> Registry {
    let mut registry = Registry::default();
    kempelen_life::register(&mut registry);
    registry
}

fn open(spec: &str) -> Session {
    registry().open(spec, 1).unwrap()
}

fn refusal(spec: &str) -> String {
    registry().open(spec, 1).err().expect(spec).to_string()
}

fn model(position: &dyn Position) -> &dyn ModelVerbs {
    let Verbs::Model(model) = position.verbs() else { panic!("it is a model") };
    model
}

fn read(spec: &str, file: impl AsRef<[u8]>) -> Result<Box<dyn Position>> {
    open(spec).position().load(file.as_ref()).unwrap()
}

fn after(position: &dyn Position, steps: u64) -> Box<dyn Position> {
    let mut running = model(position).resume();
    running.advance("next", steps, &Effort::PLAIN).unwrap();
    running.into_position()
}

fn written(position: &dyn Position, format: &str) -> String {
    String::from_utf8(position.file(format).unwrap().unwrap()).unwrap()
}

fn cells(position: &dyn Position) -> Cells {
    let plane = position.verbs().plane().unwrap();
    plane.clipping(written(position, "mc").as_bytes()).unwrap().into_iter().collect()
}

/// The cells, from their own top left corner.
fn shape(position: &dyn Position) -> Cells {
    let area = position.verbs().plane().unwrap().extent().unwrap();
    cells(position).into_iter().map(|(x, y)| (x - area.left, y - area.top)).collect()
}

fn population(position: &dyn Position) -> String {
    model(position).digits(1).unwrap()
}

/// Many standard runs, and the mean of a quantity by its name.
fn many(spec: &str, runs: u64) -> (Bulk, impl Fn(&str) -> f64 + use<>) {
    let session = open(spec);
    let bulk = run_many(&session, &RunPlan::usual(&session).unwrap(), runs, &|_| {}).unwrap();
    let (names, means) = (model(session.position()).quantities(), bulk.means.clone());
    (bulk, move |name: &str| means[names.iter().position(|own| own == name).unwrap()])
}

#[track_caller]
fn near(value: f64, wanted: f64, leeway: f64) {
    assert!((value - wanted).abs() <= leeway, "{value} is not within {leeway} of {wanted}");
}

#[test]
fn every_variant_conforms() {
    for spec in [
        "life:pattern=soup,size=20,rule=B36/S23:T24,20",
        "life:pattern=glider,engine=hashlife",
        "life:pattern=empty",
        "life-duel:generations=6",
        "beads:enclosed=true",
        "beads:rule=equilibrium",
        "beads:rule=all-or-nothing,start=24+40",
        "beads:rule=selection,start=5+4+2,values=2+3+4",
        "struggle:size=24,neighbours=sides,priority=grass",
        "rna:beads=24,rounds=3",
        "rna:chain=RG,rounds=0",
    ] {
        kempelen_testkit::conform(&registry(), spec, 2, 60);
    }
}
