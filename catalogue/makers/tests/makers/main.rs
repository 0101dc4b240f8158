//! The makers, against their published figures and their own rules.

mod animation;
mod calendar;
mod diagonal;
mod music;
mod picture;
mod squares;
mod words;

use kempelen_core::scene::{Form, Ink, Part, Point};
use kempelen_core::{Enclosure, Result, Value, Work};
use kempelen_session::Registry;

fn registry() -> Registry {
    let mut registry = Registry::default();
    kempelen_makers::register(&mut registry);
    registry
}

/// A work whose `file` holds these bytes.
fn attempt(spec: &str, seed: u64, file: &[u8]) -> Result<Box<dyn Work>> {
    registry().make_from(spec, seed, &|name| Ok(Enclosure::new(name, file.into())), &|_| Ok(()))
}

fn make(spec: &str, seed: u64) -> Box<dyn Work> {
    attempt(spec, seed, b"").unwrap()
}

fn made_from(spec: &str, file: impl AsRef<[u8]>) -> Box<dyn Work> {
    attempt(spec, 0, file.as_ref()).unwrap()
}

#[track_caller]
fn refuses(spec: &str, file: impl AsRef<[u8]>, reason: &str) {
    let error = attempt(spec, 0, file.as_ref()).err().unwrap_or_else(|| panic!("{spec} was made"));
    assert!(
        matches!(&error, kempelen_core::Error::Input(it) if it.contains(reason)),
        "{spec}: {error}"
    );
}

fn value(work: &dyn Work, name: &str) -> Value {
    work.values().into_iter().find(|it| it.0 == name).unwrap_or_else(|| panic!("no {name}")).1
}

fn number(work: &dyn Work, name: &str) -> f64 {
    value(work, name).to_string().parse().unwrap()
}

fn text_file(work: &dyn Work, format: &str) -> String {
    String::from_utf8(work.file(format).unwrap()).unwrap()
}

/// The filled polygons of a stage.
fn shapes(work: &dyn Work, stage: usize) -> Vec<(Vec<Point>, Ink)> {
    let Part::Drawing(drawing) = work.scene(stage).parts.remove(0) else { panic!("no drawing") };
    let shape = |(form, ink): (Form, Ink)| match form.shown(true)? {
        Form::Shape { corners } => Some((corners.clone(), ink)),
        _ => None,
    };
    drawing.forms.into_iter().filter_map(shape).collect()
}

fn area(corners: &[Point]) -> f64 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>().abs() / 2.0
}

#[test]
fn every_kind_of_work_conforms() {
    let specs = "magic-square:order=6,shuffle=true magic-square:order=40 magic-square:order=8,kind=product,start=-7 \
        magic-square:order=3,all=true magic-square:square=1+2/3+4 calendar:date=0001-01-01 calendar:born=1980-02-29,date=9999-12-31 \
        calendar:year=2024,week=sunday,marks=29/2 report:grammar=hungarian,pages=2 report:grammar=love-letter poem:form=verse,memory=2 \
        poem:stanzas=40 music:noise=brown,key=f#,beats=1 music:noise=white,scale=chromatic,range=24,rhythm=even,beats=12 \
        music:notes=R+C2/32+C8/1.~1 picture:style=blocks,warp=twirl,dither=random picture:style=word,columns=4 \
        diagonal:cuts=0 diagonal:plotter=true,slants=1,width=50,height=400 animation:example=greeting animation:example=easings";
    specs.split_whitespace().for_each(|spec| kempelen_testkit::conform(&registry(), spec, 2, 1));
}

#[test]
fn another_seed_makes_another_work() {
    for spec in [
        "magic-square:order=8,shuffle=true",
        "report",
        "poem",
        "poem:form=verse",
        "music",
        "picture:dither=random",
        "diagonal",
    ] {
        assert_ne!(make(spec, 1).text(), make(spec, 2).text(), "{spec}");
    }
    assert_ne!(make("animation", 1).scene(9), make("animation", 2).scene(9));
}

#[test]
fn every_sample_that_the_browser_offers_can_be_made() {
    for entry in registry().entries() {
        for param in &entry.params {
            if let kempelen_core::ParamKind::Document(sample) = param.kind {
                assert!(
                    !made_from(&format!("{}:{}=f", entry.name, param.name), sample)
                        .text()
                        .is_empty()
                );
            }
        }
    }
}

#[test]
fn mangled_files_are_made_or_refused_without_a_panic() {
    let mut rng = kempelen_core::Rng::new(1770);
    for entry in registry().entries() {
        let Some(kempelen_core::ParamKind::Document(sample)) =
            entry.params.iter().find(|it| it.name == "file").map(|it| &it.kind)
        else {
            continue;
        };
        let (mut made, mut refused) = (0, 0);
        for seed in 0..150 {
            let mut letters: Vec<char> = sample.chars().collect();
            for _ in 0..1 + rng.below(3) {
                let (at, odd) = (
                    rng.below(letters.len()),
                    ['0', '9', '-', '{', '/', 'ß', 'İ', '\n', ' ', '.', '#'],
                );
                match rng.below(4) {
                    0 => drop(letters.drain(at.max(1)..)),
                    1 => letters.insert(at, odd[rng.below(odd.len())]),
                    _ => letters[at] = odd[rng.below(odd.len())],
                }
            }
            match attempt(
                &format!("{}:file=f", entry.name),
                seed,
                String::from_iter(letters).as_bytes(),
            ) {
                Ok(work) => {
                    made += usize::from(
                        !work.text().is_empty() && !work.scene(work.stages() / 2).parts.is_empty(),
                    )
                }
                Err(error) => refused += usize::from(error.to_string().contains(": f: ")),
            }
        }
        assert!(
            made > 0 && made + refused == 150,
            "{}: {made} made, {refused} refused",
            entry.name
        );
    }
}
