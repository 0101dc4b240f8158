//! A training's progress in plots and words, for the terminal and the app.

use kempelen_arena::{Course, Gain, Learner, Round};
use kempelen_core::scene::{Curve, Plot};

/// So many of the watched weights are plotted: those that have moved most.
const PLOTTED: usize = 6;
const GAMES: &str = "games of self-play";

/// Each watched weight's name, where it began, and where it is now; those that have moved most first.
pub fn weights(course: &Course) -> Vec<(&str, f32, f32)> {
    let latest = course.rounds.last().map_or(&[][..], |round| &round.weights);
    let rows = course.watched.iter().enumerate();
    let mut rows: Vec<_> = rows
        .map(|(at, (name, first))| (&**name, *first, *latest.get(at).unwrap_or(first)))
        .collect();
    rows.sort_by(|one, other| (other.2 - other.1).abs().total_cmp(&(one.2 - one.1).abs()));
    rows
}

/// A curve through the rounds that `measure` has a value for, from `first` at the start.
fn curve(
    course: &Course,
    name: &str,
    first: Option<f64>,
    measure: impl Fn(&Round) -> Option<f64>,
) -> Curve {
    let rounds = course.rounds.iter().filter_map(|it| Some((it.games as f64, measure(it)?)));
    Curve::new(name, first.map(|first| (0.0, first)).into_iter().chain(rounds))
}

fn plot(title: &str, measure: &str, curves: Vec<Curve>) -> Option<Plot> {
    let has_line = curves.iter().any(|curve| curve.points.len() > 1);
    has_line.then(|| Plot::new(title, [GAMES, measure], curves))
}

/// The champion's Elo, with or without its interval, and the loss. Each is left out until it has a line to show.
pub fn progress(course: &Course, with_interval: bool) -> Vec<Plot> {
    let gain = |name, part: fn(Gain) -> f64| curve(course, name, Some(0.0), |it| it.gain.map(part));
    let mut gains = vec![gain("champion", |gain| gain.elo)];
    if with_interval {
        gains.extend([gain("95% high", |it| it.elo_high), gain("95% low", |it| it.elo_low)]);
    }
    let mut losses = vec![curve(course, "candidate", None, |round| round.loss)];
    if course.recipe.learner == Some(Learner::Network) {
        losses.push(curve(course, "its terms alone", None, |round| round.terms_loss));
    }
    [plot("Gain", "Elo", gains), plot("Loss", "loss", losses)].into_iter().flatten().collect()
}

/// The [`progress`], and the weights that have moved most.
pub fn plots(course: &Course) -> Vec<Plot> {
    let weight = |&(name, first, _): &(&str, f32, f32)| {
        let at = course.watched.iter().position(|(other, _)| other == name).unwrap_or(0);
        curve(course, name, Some(first.into()), |it| it.weights.get(at).map(|&it| it.into()))
    };
    let moved = weights(course).iter().take(PLOTTED).map(weight).collect();
    progress(course, true).into_iter().chain(plot("Weights", "weight", moved)).collect()
}

fn lead(Gain { games, elo, elo_low, elo_high, .. }: Gain, rival: &str) -> String {
    format!("{elo:+.0} Elo ({elo_low:+.0} to {elo_high:+.0}) over the {rival} in {games} games")
}

/// What has been gained, and how the last candidate did.
pub fn verdict(course: &Course) -> Vec<String> {
    let (champion, last) = (course.champion(), course.rounds.len());
    let gain = course.gain().map_or_else(
        || "No candidate has beaten the starting weights yet.".to_owned(),
        |gain| format!("Round {champion}'s champion: {}.", lead(gain, "start")),
    );
    let trial = course
        .rounds
        .last()
        .filter(|_| champion != last)
        .map(|round| format!("Round {last}'s candidate: {}.", lead(round.trial, "champion")));
    [gain].into_iter().chain(trial).collect()
}
