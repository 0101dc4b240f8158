//! A photograph as a printer, a typewriter or an early screen would give it.

mod dither;
mod grey;
mod intact;
mod print;
mod turk;
mod warp;

use dither::Dither;
use grey::Grey;
use kempelen_core::ParamKind::{Choice, Flag, Image, Integer, Number, Text};
use kempelen_core::{Enclosure, Error, Maker, Param, Result, Values};
use kempelen_session::{Build, Entry};
use print::{Job, Style};
use warp::Warp;

const MOST_DOTS: usize = 16_000_000;

pub fn entry() -> Entry {
    let share = |name, help| Param::new(name, Number(0.0, 1.0), help);
    Entry {
        name: "picture",
        family: crate::FAMILY,
        summary: "Your photograph in overprinted letters, in blocks or in one word, and as a caricature",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new(
                "file",
                Image,
                "a PNG, JPEG, GIF, WebP or BMP; without one, the Turk sits for it",
            ),
            Param::new("style", Choice(&Style::NAMES), "what it is drawn with").or("overprint"),
            Param::new("columns", Integer(4, 4000), "its width in characters, or in dots"),
            Param::new("word", Text, "what fills the figure, in the style word").or("KEMPELEN"),
            Param::new("dither", Choice(&Dither::NAMES), "how shades between the levels are made"),
            Param::new("light", Number(-1.0, 1.0), "makes the middle tones lighter, or darker")
                .or(0),
            Param::new("invert", Flag, "ink where it is light, for a dark screen").or(false),
            Param::new("warp", Choice(&warp::NAMES), "the distortion").or("none"),
            Param::new("amount", Number(-1.0, 1.0), "its strength; below 0 it is reversed").or(0.7),
            share("x", "its centre, from the left: put it on the nose").or(0.5),
            share("y", "its centre, from the top").or(0.53),
            Param::new("radius", Number(0.02, 2.0), "its reach, as a share of the shorter side")
                .or(0.45),
        ],
        build: Build::Maker(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let style = Style::named(&values.get::<String>("style"), &values.get::<String>("word"));
    let photograph = match values.optional::<Enclosure>("file") {
        Some(file) => Grey::read(&file.bytes).map_err(|error| error.at(file.name))?,
        None => turk::portrait(),
    };
    let size =
        style.dots(values.optional("columns"), photograph.height as f64 / photograph.width as f64);
    if size.0 * size.1 > MOST_DOTS {
        return Err(Error::input(format!(
            "it would have {} by {} dots, and may have {MOST_DOTS} in all; give fewer columns",
            size.0, size.1
        )));
    }
    // Twice the dots that are printed leave enough for a warp to enlarge.
    let working = |wanted: usize, own: usize| own.min(2 * wanted);
    let aspect = photograph.width as f64 / photograph.height as f64;
    let photograph =
        photograph.resized((working(size.0, photograph.width), working(size.1, photograph.height)));
    Ok(Box::new(Job {
        photograph: photograph.balanced(values.get("light")).into(),
        size,
        dither: values
            .optional::<String>("dither")
            .map_or(style.dither(), |name| Dither::named(&name)),
        style,
        is_inverted: values.get("invert"),
        warp: Warp::new(values, aspect),
    }))
}
