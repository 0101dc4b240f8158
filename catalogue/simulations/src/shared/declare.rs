//! Short ways to declare entries, controls and charts.

use kempelen_core::{Chart, Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, Position};

pub fn entry(
    (name, summary, rules): (&'static str, &'static str, &'static str),
    params: Vec<Param>,
    build: fn(&Values) -> Result<Box<dyn Position>>,
) -> Entry {
    Entry { name, family: "simulations", summary, rules, params, build: Build::Model(build) }
}

pub fn number(name: &str, (low, high): (f64, f64), default: f64, help: &str) -> Param {
    Param::new(name, ParamKind::Number(low, high), help).or(default)
}

pub fn whole(name: &str, (low, high): (i64, i64), default: i64, help: &str) -> Param {
    Param::new(name, ParamKind::Integer(low, high), help).or(default)
}

/// The same controls, each with the least, the most and the default that is given for it. Any others stay.
pub fn narrow(controls: &[Param], limits: &[[f64; 3]]) -> Vec<Param> {
    let mut narrowed = controls.to_vec();
    for (control, &[low, high, default]) in narrowed.iter_mut().zip(limits) {
        let default = default.clamp(low, high) + 0.0;
        (control.kind, control.default) = match control.kind {
            ParamKind::Integer(..) => {
                (ParamKind::Integer(low as i64, high as i64), Some((default as i64).to_string()))
            }
            _ => (ParamKind::Number(low, high), Some(default.to_string())),
        };
    }
    narrowed
}

pub fn names(quantities: &[&str]) -> Vec<String> {
    quantities.iter().map(|&name| name.to_owned()).collect()
}

/// A chart of the quantities called `curves` against the one called `x`.
pub fn chart(
    quantities: &[impl AsRef<str>],
    title: &str,
    (x, y_label): (&str, &str),
    curves: &[&str],
) -> Chart {
    let index = |name: &str| {
        let found = quantities.iter().position(|other| other.as_ref() == name);
        found.unwrap_or_else(|| panic!("`{name}` is not declared as a quantity"))
    };
    let label = |name: &str| name.trim_end_matches("_scaled").replace('_', " ");
    Chart {
        title: title.into(),
        curves: curves.iter().map(|&name| (label(name), index(x), index(name))).collect(),
        hues: Vec::new(),
        x_label: label(x),
        y_label: y_label.into(),
    }
}
