//! Plots and histograms.

use serde::Serialize;

use super::Hue;

/// How a curve's points are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Nib {
    /// They are joined in order.
    Line,
    /// They are joined, and all between them and the x axis is shaded, as in a histogram.
    Bars,
    /// Each stands alone.
    Dots,
}

/// One line of a plot.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Curve {
    /// Its name in the legend.
    pub name: String,
    /// Its finite points.
    pub points: Vec<(f64, f64)>,
    /// How they are drawn.
    pub nib: Nib,
    /// Its colour, if it counts something that has one.
    pub hue: Option<Hue>,
}

impl Curve {
    /// A line through `points`.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), nib: Nib::Line, hue: None }
    }

    /// A dot at each of `points`.
    pub fn dots(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { nib: Nib::Dots, ..Self::new(name, points) }
    }

    /// A histogram whose bars are given by their left edge, their right edge and their height.
    pub fn bars(name: impl Into<String>, bars: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        let outline = |(left, right, top)| [(left, 0.0), (left, top), (right, top), (right, 0.0)];
        Self { nib: Nib::Bars, ..Self::new(name, bars.into_iter().flat_map(outline)) }
    }
}

/// Curves on two axes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plot {
    /// The heading.
    pub title: String,
    /// What the x axis measures.
    pub x_label: String,
    /// What the y axis measures.
    pub y_label: String,
    /// The lines.
    pub curves: Vec<Curve>,
    /// Whether both axes count powers of ten. Every point is then above zero.
    pub is_logarithmic: bool,
}

impl Plot {
    /// A plot on plain axes, which measure the two `labels`, x first.
    pub fn new(title: impl Into<String>, labels: [&str; 2], curves: Vec<Curve>) -> Self {
        let [x_label, y_label] = labels.map(String::from);
        Self { title: title.into(), x_label, y_label, curves, is_logarithmic: false }
    }
}
