//! A script, as it is written and checked.

use std::ops::RangeInclusive;

use kempelen_core::scene::{Ink, Point};
use kempelen_core::{Error, Result, quoted};
use kempelen_session::files;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::chance::{Amount, Palette};
use super::easing::Easing;
use super::outline::Figure;

const VERSION: u32 = 1;
const LARGEST: f64 = 100_000.0;
const MOST_SHAPES: usize = 2000;
const MOST_KEYS: usize = 200;
const MOST_CORNERS: usize = 500;
const LONGEST_TEXT: usize = 200;
/// The most points that all frames may have together.
const MOST_POINTS: usize = 20_000_000;

fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> std::result::Result<Option<T>, D::Error> {
    T::deserialize(String::deserialize(from)?.trim().to_lowercase().into_deserializer()).map(Some)
}

/// A shape as it begins, or one of its keyframes.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    #[serde(default, deserialize_with = "any_case")]
    pub form: Option<Figure>,
    pub points: Option<Vec<Point>>,
    pub text: Option<String>,
    #[serde(alias = "color")]
    pub colour: Option<Palette>,
    pub x: Option<Amount>,
    pub y: Option<Amount>,
    pub size: Option<Amount>,
    pub width: Option<Amount>,
    pub height: Option<Amount>,
    pub angle: Option<Amount>,
    #[serde(default, deserialize_with = "any_case")]
    pub easing: Option<Easing>,
    pub at: Option<f64>,
    pub copies: Option<usize>,
    pub delay: Option<Amount>,
    #[serde(default)]
    pub keys: Vec<Spanned<Pose>>,
}

impl Pose {
    pub fn outline(&self) -> Option<Vec<Point>> {
        self.points.clone().or_else(|| self.form.map(Figure::corners))
    }

    /// The shape and then its keys.
    pub fn poses(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.keys.iter().map(Spanned::get_ref))
    }

    /// The outlines that it takes, each once. It begins as a circle unless it says otherwise.
    pub fn outlines(&self) -> Vec<Vec<Point>> {
        let mut outlines = vec![self.outline().unwrap_or_else(|| Figure::Circle.corners())];
        for outline in self.poses().filter_map(Self::outline) {
            if !outlines.contains(&outline) {
                outlines.push(outline);
            }
        }
        outlines
    }

    /// What is wrong with it. A key comes with its shape, and the times that it must lie between.
    fn fault(&self, within: Option<(&Self, RangeInclusive<f64>)>) -> Option<String> {
        let amounts = [self.x, self.y, self.size, self.width, self.height, self.angle, self.delay];
        let corners = self.points.iter().flatten().flat_map(|&(x, y)| [x, y]);
        let mut numbers = amounts.into_iter().flatten().flat_map(Amount::ends).chain(corners);
        let is_text = within.as_ref().map_or(self, |it| it.0).text.is_some();
        let has_outline = self.form.is_some() || self.points.is_some();
        Some(match within {
            _ if !numbers.all(|it| it.abs() <= LARGEST) => {
                format!("numbers must lie within ±{LARGEST}")
            }
            _ if self.points.as_ref().is_some_and(|it| {
                self.form.is_some() || !(3..=MOST_CORNERS).contains(&it.len())
            }) =>
            {
                format!("points are 3 to {MOST_CORNERS} pairs, and take the place of a form")
            }
            _ if is_text
                && (has_outline || self.angle.or(self.width).or(self.height).is_some()) =>
            {
                "a text has a size, but no form, points, angle, width or height".into()
            }
            None if self.at.is_some() => "`at` belongs in one of the shape's keys".into(),
            None if self.keys.len() > MOST_KEYS => {
                format!("a shape may have at most {MOST_KEYS} keys")
            }
            None if self.text.as_ref().is_some_and(|it| it.chars().count() > LONGEST_TEXT) => {
                format!("a text may have at most {LONGEST_TEXT} letters")
            }
            Some(_)
                if self.text.is_some()
                    || self.copies.is_some()
                    || self.delay.is_some()
                    || !self.keys.is_empty() =>
            {
                "text, copies, delay and keys belong to the shape, not to a key".into()
            }
            Some((_, times)) if !self.at.is_some_and(|at| times.contains(&at)) => format!(
                "this key needs an `at` from {} to {}: keys go in order, within the film's seconds",
                times.start(),
                times.end()
            ),
            _ => return None,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Script {
    version: Option<u32>,
    pub width: f64,
    pub height: f64,
    pub seconds: f64,
    pub fps: f64,
    pub background: Palette,
    #[serde(rename = "shape")]
    pub shapes: Vec<Spanned<Pose>>,
    #[serde(skip)]
    pub source: String,
}

impl Default for Script {
    fn default() -> Self {
        let (background, shapes, source) =
            (Palette(vec![Ink([255; 3])]), Vec::new(), String::new());
        Self {
            version: None,
            width: 640.0,
            height: 480.0,
            seconds: 4.0,
            fps: 25.0,
            background,
            shapes,
            source,
        }
    }
}

impl Script {
    pub fn read(source: &str) -> Result<Self> {
        let script = Self { source: source.into(), ..files::versioned_toml(source, VERSION)? };
        let settings = [
            ("width", script.width, 16.0..=4000.0),
            ("height", script.height, 16.0..=4000.0),
            ("seconds", script.seconds, 0.1..=60.0),
            ("fps", script.fps, 1.0..=50.0),
        ];
        if let Some((name, _, range)) =
            settings.iter().find(|(_, value, range)| !range.contains(value))
        {
            return Err(Error::input(format!(
                "{} must be from {} to {}",
                quoted(name),
                range.start(),
                range.end()
            )));
        }
        let check = |pose: &Spanned<Pose>, within| match pose.get_ref().fault(within) {
            Some(fault) => Err(Error::input(fault).at(files::line_at(source, pose.span().start))),
            None => Ok(()),
        };
        let (mut shapes, mut points) = (0usize, 0);
        for written in &script.shapes {
            let (shape, mut time) = (written.get_ref(), 0.0);
            check(written, None)?;
            for key in &shape.keys {
                check(key, Some((shape, time..=script.seconds)))?;
                time = key.get_ref().at.unwrap_or(time);
            }
            let (copies, outlines) = (shape.copies.unwrap_or(1), shape.outlines());
            shapes = shapes.saturating_add(copies);
            points += (copies.min(MOST_SHAPES) * script.frames() + outlines.len())
                * outlines.iter().map(Vec::len).sum::<usize>();
        }
        match shapes {
            0 => Err(Error::input("a script needs a [[shape]]")),
            ..=MOST_SHAPES if points <= MOST_POINTS => Ok(script),
            _ => Err(Error::input(format!(
                "a film may have {MOST_SHAPES} shapes, and {MOST_POINTS} corners in all its frames; this has {shapes} and {points}"
            ))),
        }
    }

    pub fn frames(&self) -> usize {
        ((self.seconds * self.fps).round() as usize).max(2)
    }
}
