//! Groups of controls: how they are written, read and drawn at random.

use kempelen_core::{Error, Param, ParamKind, Result, Rng, Values, quoted};

use super::NEXT;

/// The action that gives the controls these values. An action is one word, so a space becomes `_`.
pub(super) fn group(values: &[String]) -> String {
    if values.is_empty() { NEXT.to_owned() } else { values.join(",").replace(' ', "_") }
}

/// Reads the values in order, with commas between, or else one line of words. The standard form comes first.
pub(super) fn read(controls: &[Param], action: &str, is_line: bool) -> Result<(String, Values)> {
    let given: Vec<String> = if action.eq_ignore_ascii_case(NEXT) {
        Vec::new()
    } else if is_line {
        vec![action.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")]
    } else {
        action.split(',').map(String::from).collect()
    };
    let names = controls.iter().map(|control| control.name.clone());
    if !given.is_empty() && given.len() != controls.len() {
        let wanted = match controls {
            [] => "there are no controls".into(),
            _ => format!("give {}", names.collect::<Vec<_>>().join(",")),
        };
        return Err(Error::input(format!(
            "{} is not a step: {wanted}; `{NEXT}` just moves on",
            quoted(action)
        )));
    }
    let values = Values::parse(controls, &names.zip(given).collect::<Vec<_>>())?;
    Ok((group(&values.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>()), values))
}

/// A random group, whose numbers lie at most a share `reach` of the way from their defaults to their limits.
pub(super) fn draw(controls: &[Param], reach: f64, rng: &mut Rng) -> String {
    let one = |control: &Param| {
        let usual = control.default.clone().unwrap_or_default();
        let mut between = |low: f64, high: f64| {
            let drawn = low + (high - low) * rng.below(101) as f64 / 100.0;
            (reach * drawn + (1.0 - reach) * usual.parse().unwrap_or(low)).clamp(low, high)
        };
        match control.kind {
            ParamKind::Number(low, high) => between(low, high).to_string(),
            ParamKind::Integer(low, high) => {
                (between(low as f64, high as f64).round() as i64).to_string()
            }
            ParamKind::Choice(words) => words[rng.below(words.len())].to_owned(),
            _ => usual,
        }
    };
    group(&controls.iter().map(one).collect::<Vec<_>>())
}
