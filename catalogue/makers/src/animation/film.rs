//! A film: its frames, and the same as one animated SVG.

use std::sync::Arc;

use kempelen_common::Sketch;
use kempelen_common::sheets::counted;
use kempelen_core::scene::markup::{escape, short};
use kempelen_core::scene::{Ink, Scene};
use kempelen_core::{Maker, Result, Rng, Value, Work};

use super::cast::{Actor, Look, cast};
use super::script::Script;
use crate::facts::{count, named};
use crate::plane::{listed, turned};

/// Outlines are written this many times too large, so that two decimals are enough.
const UNIT: f64 = 100.0;

pub struct Studio(pub Arc<Script>);

impl Maker for Studio {
    fn make(&self, rng: &mut Rng, _: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let background = self.0.background.draw(rng);
        Ok(Box::new(Film {
            actors: cast(&self.0, background, rng),
            script: self.0.clone(),
            background,
        }))
    }
}

struct Film {
    script: Arc<Script>,
    background: Ink,
    actors: Vec<Actor>,
}

impl Film {
    fn time(&self, frame: usize) -> f64 {
        self.script.seconds * frame as f64 / self.script.frames() as f64
    }

    /// A SMIL element that takes an attribute through a value for each frame, or nothing if they are all alike.
    /// It glides from frame to frame, but where `cuts` has a frame, it jumps to that.
    fn animate(&self, element: &str, values: &[String], cuts: &[bool]) -> String {
        if values.iter().all(|value| *value == values[0]) {
            return String::new();
        }
        let (mut times, mut kept, count) = (Vec::new(), Vec::new(), values.len());
        for frame in 0..=count {
            let (before, own) = (&values[frame.saturating_sub(1)], &values[frame.min(count - 1)]);
            let is_held = frame > 0
                && frame < count
                && before == own
                && *own == values[(frame + 1).min(count - 1)];
            let is_cut = before != own && cuts[frame];
            for value in [Some(before).filter(|_| is_cut), Some(own).filter(|_| !is_held)]
                .into_iter()
                .flatten()
            {
                times.push(((1e5 * frame as f64 / count as f64).round() / 1e5).to_string());
                kept.push(&value[..]);
            }
        }
        let (seconds, times, values) = (self.script.seconds, times.join(";"), kept.join(";"));
        format!(
            "<{element} dur=\"{seconds}s\" repeatCount=\"indefinite\" keyTimes=\"{times}\" values=\"{values}\"/>\n"
        )
    }

    /// The first frame stands in the attributes, for programs that do not animate.
    fn element(&self, actor: &Actor) -> String {
        let (frames, seconds) = (0..self.script.frames(), self.script.seconds);
        let looks: Vec<Look> =
            frames.clone().map(|frame| actor.look(self.time(frame), seconds)).collect();
        let cuts: Vec<bool> = frames
            .map(|frame| frame > 0 && actor.jumps(self.time(frame - 1), self.time(frame), seconds))
            .collect();
        let track = |element: &str, of: &dyn Fn(&Look) -> String| {
            let values: Vec<String> = looks.iter().map(of).collect();
            (self.animate(element, &values, &cuts), values[0].clone())
        };
        let group = |kind: &str, of: &dyn Fn(&Look) -> String| {
            let (motion, first) =
                track(&format!("animateTransform attributeName=\"transform\" type=\"{kind}\""), of);
            format!("<g transform=\"{kind}({first})\">\n{motion}")
        };
        let groups = [
            group("translate", &|look| {
                format!("{} {}", short(look.centre.0), short(look.centre.1))
            }),
            group("rotate", &|look| short(look.angle).to_string()),
            group("scale", &|look| format!("{:.4} {:.4}", look.size.0 / UNIT, look.size.1 / UNIT)),
        ];
        let (tinting, fill) = track("animate attributeName=\"fill\"", &|look| look.ink.to_string());
        let body = match &actor.text {
            Some(text) => format!(
                "<text y=\"{}\" fill=\"{fill}\">{}{}</text>",
                0.36 * UNIT,
                escape(text),
                tinting.trim_end()
            ),
            None => {
                let enlarged = |look: &Look| {
                    listed(
                        &look.corners.iter().map(|(x, y)| (UNIT * x, UNIT * y)).collect::<Vec<_>>(),
                    )
                };
                let (morphing, points) = track("animate attributeName=\"points\"", &enlarged);
                format!(
                    "<polygon points=\"{points}\" fill=\"{fill}\">\n{tinting}{morphing}</polygon>"
                )
            }
        };
        format!("{}{body}</g></g></g>\n", groups.concat())
    }
}

impl Work for Film {
    fn text(&self) -> String {
        let (Script { width, height, seconds, .. }, frames) = (&*self.script, self.script.frames());
        let shapes = counted(self.actors.len(), "shape");
        format!(
            "{shapes} in {frames} frames of {width} by {height}, lasting {seconds} s.\n\
             See it with --watch, or keep it with --out film.gif or --out film.svg.\n"
        )
    }

    fn values(&self) -> Vec<(String, Value)> {
        named([
            ("shapes", count(self.actors.len())),
            ("frames", count(self.script.frames())),
            ("duration", Value::Number(self.script.seconds)),
        ])
    }

    fn stages(&self) -> usize {
        self.script.frames()
    }

    fn scene(&self, stage: usize) -> Scene {
        let mut sketch = Sketch::default();
        for actor in &self.actors {
            let Look { centre, size, angle, ink, corners } =
                actor.look(self.time(stage), self.script.seconds);
            let corners = corners
                .into_iter()
                .map(|(x, y)| turned((x * size.0, y * size.1), angle.to_radians()));
            match &actor.text {
                _ if size.0.min(size.1) < 0.1 => {}
                Some(text) => sketch.lettering(centre, size.1, text, ink),
                None => sketch.shape(corners.map(|(x, y)| (centre.0 + x, centre.1 + y)), ink),
            }
        }
        let size = (self.script.width, self.script.height);
        Scene::new(vec![sketch.on(self.background, size, "A frame of the film")], Vec::new())
    }

    fn moments(&self) -> Vec<f64> {
        (0..self.stages()).map(|frame| self.time(frame)).collect()
    }

    fn formats(&self) -> &'static [&'static str] {
        &["svg", "toml"]
    }

    fn file(&self, format: &str) -> Result<Vec<u8>> {
        let (Script { width, height, source, .. }, background) = (&*self.script, self.background);
        if format == "toml" {
            return Ok(source.clone().into());
        }
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"system-ui, 'DejaVu Sans', sans-serif\" font-size=\"{UNIT}\" font-weight=\"bold\" text-anchor=\"middle\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{background}\"/>\n"
        );
        svg.extend(self.actors.iter().map(|actor| self.element(actor)));
        Ok((svg + "</svg>\n").into())
    }
}
