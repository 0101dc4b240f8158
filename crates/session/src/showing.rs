//! What a seat may be shown of a session: its log, its scene, and the frames of its replay.

use kempelen_core::scene::{Choice, Part, Pick, Scene, Spot, View};
use kempelen_core::{Player, Turn};

use crate::model::{measure, plots, thinned};
use crate::{Position, Session, Verbs};

/// What a seat is shown in place of an action that it did not see.
pub(crate) const UNSEEN: &str = "?";

/// The actions of one player, or of chance, in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoggedTurn {
    /// Who acted; `None` for chance, and after the end.
    pub mover: Option<Player>,
    /// Whether the game had ended, and these actions amend the result or take it up again.
    pub is_late: bool,
    /// See [`Position::move_number`].
    pub number: Option<u32>,
    /// The actions, with `?` for each that the viewer did not see.
    pub actions: Vec<String>,
    /// The same as people write them.
    pub labels: Vec<String>,
}

fn shows(view: &View, position: &dyn Position, action: &str) -> bool {
    view.seat.is_none_or(|seat| position.sees(action, seat))
}

impl Session {
    fn is_for_one(&self) -> bool {
        self.position().offer().seats.len() == 1
    }

    /// Whether a typed line is one action, and not several with spaces between.
    pub fn reads_lines(&self) -> bool {
        matches!(self.position().verbs(), Verbs::Model(model) if model.reads_lines())
    }

    /// The result, or whose turn it is, as a sentence.
    pub fn status(&self) -> String {
        match self.turn() {
            Turn::Player(seat) => format!("{} to move.", self.seat_name(seat)),
            Turn::Chance => "Chance to act.".to_owned(),
            Turn::Over => self.verdict().unwrap_or_default(),
        }
    }

    /// The last `most` turns as `view` saw them, oldest first.
    pub fn log(&self, view: &View, most: usize) -> Vec<LoggedTurn> {
        let mut turns: Vec<LoggedTurn> = Vec::new();
        for (position, action) in self.history().rev() {
            let mover = position.turn().player();
            let is_step = self.is_for_one() && position.turn() != Turn::Chance;
            if is_step || turns.last().is_none_or(|turn| turn.mover != mover) {
                if turns.len() == most {
                    break;
                }
                turns.push(LoggedTurn {
                    mover,
                    is_late: position.turn() == Turn::Over,
                    number: position.move_number(),
                    actions: Vec::new(),
                    labels: Vec::new(),
                });
            }
            let shown = if shows(view, position, action) { action } else { UNSEEN };
            let turn = turns.last_mut().expect("a turn was just pushed");
            turn.actions.insert(0, shown.to_owned());
            turn.labels.insert(0, position.label(shown).unwrap_or_else(|| shown.to_owned()));
        }
        turns.reverse();
        turns
    }

    /// A line from the present position, as people write it.
    pub fn labels(&self, line: &[String]) -> Vec<String> {
        let mut later = None::<Box<dyn Position>>;
        let labelled = line.iter().map_while(|action| {
            let position = later.as_deref().unwrap_or(self.position());
            let label = position.label(action)?;
            later = Some(position.play(action).ok()?.1);
            Some(label)
        });
        let mut labels: Vec<String> = labelled.collect();
        labels.extend_from_slice(&line[labels.len()..]);
        labels
    }

    /// The name of the last opening that the game has passed through.
    pub fn opening(&self) -> Option<String> {
        let earlier = self.history().rev().map(|(position, _)| position);
        std::iter::once(self.position()).chain(earlier).find_map(Position::opening)
    }

    /// The spots that the last player to act touched, in that whole turn.
    fn last_spots(&self, view: &View) -> Vec<Spot> {
        let by_players =
            || self.history().rev().filter(|(position, _)| position.turn() != Turn::Chance);
        let mover = by_players().map(|(position, _)| position.turn()).next();
        let turn = by_players().take_while(|(position, _)| Some(position.turn()) == mover);
        let turn = turn.take(if self.is_for_one() { 1 } else { usize::MAX });
        let seen = turn.filter(|&(position, action)| shows(view, position, action));
        let picks: Vec<Pick> = seen.flat_map(|(position, action)| position.picks(action)).collect();
        picks.iter().flat_map(Pick::spots).copied().collect()
    }

    /// The picture for `view`, with the last turn and any overlay marked, and a model's charts.
    pub fn picture(&self, view: &View) -> Scene {
        let mut scene = self.position().scene(view);
        scene.last = self.last_spots(view);
        if let Some(Ok(marks)) = view.overlay.as_ref().map(|text| self.position().overlay(text)) {
            scene.light(&marks);
        }
        if let Verbs::Model(model) = self.position().verbs()
            && model.plane().is_none()
            && !model.is_picked()
            && let charts @ [_, ..] = &model.charts()[..]
        {
            let plies = thinned(self.ply() + 1);
            let rows: Vec<_> = plies.map(|ply| measure(self.rewound(ply).position())).collect();
            scene.parts.extend(plots(charts, rows.iter()).into_iter().map(Part::Plot));
        }
        scene
    }

    /// The [`picture`](Self::picture), with the choices if the viewer may make them.
    pub fn scene(&self, view: &View) -> Scene {
        let mut scene = self.picture(view);
        if self.turn().player().is_some_and(|mover| view.seat.is_none_or(|seat| seat == mover)) {
            scene.choices = self.position().choices().0;
        } else if self.ending().is_none() {
            scene.choices = self.position().amendments();
        }
        scene
    }

    /// The plies worth a frame in a replay: each at which a turn begins, and the last.
    pub fn frames(&self) -> Vec<usize> {
        let mut last = None;
        let begins = self.history().enumerate().filter_map(|(ply, (position, _))| {
            let mover = position.turn().player()?;
            (last.replace(mover) != Some(mover) || self.is_for_one()).then_some(ply)
        });
        begins.chain([self.ply()]).collect()
    }

    /// The beginning of `line` with its picks, up to the end of the turn or the first word from chance.
    pub fn first_turn(&self, line: &[String]) -> Vec<Choice> {
        let (mut later, mut choices) = (None::<Box<dyn Position>>, Vec::new());
        for action in line.iter().take(if self.is_for_one() { 1 } else { usize::MAX }) {
            let position = later.as_deref().unwrap_or(self.position());
            let played = (position.turn() == self.turn()).then(|| position.play(action));
            let Some(Ok((_, next))) = played else { break };
            choices.push(Choice { action: action.clone(), picks: position.picks(action) });
            later = Some(next);
        }
        choices
    }
}
