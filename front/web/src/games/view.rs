//! A game as a page is told of it.

use kempelen_core::scene::{Part, Scene, Surface, View};
use kempelen_core::{Error, Player, Result, Turn};
use kempelen_render::svg::{self, Framing};
use kempelen_session::{Session, Table, Verbs};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Game;
use crate::api::parameters;

/// Which position of a game is looked at, by whom, and how it is turned. It is a request's query.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sight {
    pub line: Option<usize>,
    pub ply: Option<usize>,
    pub seat: Option<usize>,
    pub overlay: Option<String>,
    flip: bool,
    pan_x: i32,
    pan_y: i32,
    /// Whether it came by a seat's link, and so never sees more than that seat did.
    #[serde(skip)]
    pub is_confined: bool,
}

impl Sight {
    /// The same sight for the holder of `seat`'s link.
    pub fn confined(self, seat: Player) -> Result<Self> {
        if self.seat.is_some_and(|asked| asked != seat.index())
            || self.line > Some(0)
            || self.overlay.is_some()
        {
            return Err(Error::input("a link shows only the game itself, from its own seat"));
        }
        Ok(Self { seat: Some(seat.index()), is_confined: true, ..self })
    }

    pub fn framing(&self, session: &Session) -> Framing {
        let mut framing = Framing::default();
        (framing.pan, framing.flipped) = ((self.pan_x, self.pan_y), self.flip);
        framing.seats.clone_from(&session.position().offer().seats);
        framing
    }
}

/// A scene for a page, with its plots apart so that the page can lay them out.
pub fn pictures(mut scene: Scene, mut framing: Framing) -> Value {
    framing.interactive = true;
    let plots = scene.parts.extract_if(.., |part| matches!(part, Part::Plot(_)));
    let plots: Vec<String> =
        plots.map(|plot| svg::draw(&Scene::new(vec![plot], Vec::new()), &framing)).collect();
    json!({
        "picture": (!scene.parts.is_empty()).then(|| svg::draw(&scene, &framing)),
        "plots": plots,
        "legend": svg::legend(&scene),
        "wraps": scene.parts.iter().any(|part| matches!(part, Part::Grids(grids) if grids.iter().any(|grid| grid.wraps))),
        "sided": scene.parts.iter().any(|part| matches!(part, Part::Grids(grids) if grids.iter().any(|grid| grid.surface == Surface::Chequered))),
        "gauges": scene.gauges,
        "sound": scene.sound,
        "asks": scene.asks,
    })
}

fn turn(session: &Session) -> Value {
    match session.turn() {
        Turn::Player(seat) => json!(seat),
        Turn::Chance => json!("chance"),
        Turn::Over => Value::Null,
    }
}

/// The evaluation's terms for the player to move.
fn terms(session: &Session) -> Option<Value> {
    let Verbs::Game(game) = session.position().verbs() else { return None };
    let (terms, scale) = game.terms(session.position().turn().player()?)?;
    let term = |term: &kempelen_core::Term| json!({ "name": term.name, "value": f64::from(term.points) / f64::from(scale.points) });
    Some(json!({ "unit": scale.unit, "terms": terms.iter().map(term).collect::<Value>() }))
}

impl Game {
    /// Everything that `sight` may know.
    pub fn describe(&self, sight: &Sight) -> Result<Value> {
        let (place, view, game) = (self.place(sight), self.view(sight)?, self.session());
        let (shown, is_secret) = (self.table.at(place)?, self.is_secret() || sight.is_confined);
        let mover = shown.position().turn().player();
        let may_choose = mover.is_some() && (!is_secret || mover == view.seat);
        let seat = |(seat, agent): (Player, Option<&kempelen_session::Recruit>)| {
            json!({
                "name": game.seat_name(seat),
                "player": self.table.players().get(seat.index()),
                "agent": agent.map_or(Table::HUMAN, |agent| agent.spec()),
                "clock_ms": self.clocks.as_ref().map(|clocks| clocks.of(seat).left.as_millis() as u64),
            })
        };
        let learner =
            |(seat, scene)| json!({ "seat": seat, "scene": pictures(scene, Framing::default()) });
        Ok(json!({
            "id": (!sight.is_confined).then_some(&self.id),
            "entry": self.entry,
            "spec": game.spec(),
            "seed": (!is_secret).then(|| game.seed().to_string()),
            "from": game.from().filter(|_| !is_secret),
            "secret": is_secret,
            "viewer": view.seat,
            "seats": self.table.seats().map(seat).collect::<Value>(),
            "clock": self.clocks.as_ref().map(|clocks| json!({
                "start_ms": clocks.start_ms,
                "increment_ms": clocks.increment_ms,
                "running": clocks.running(),
            })),
            "ply": game.ply(),
            "turn": turn(game),
            "status": game.status(),
            "payoffs": game.outcome().map(|outcome| outcome.payoffs),
            "lines": self.lines(&view, is_secret),
            "learners": self.table.exhibits().into_iter().filter(|_| !sight.is_confined).map(learner).collect::<Value>(),
            "comments": self.table.comments().filter(|_| !is_secret).collect::<Vec<_>>(),
            "shown": {
                "line": place.line,
                "ply": place.ply,
                "turn": turn(&shown.reopened()),
                "status": shown.status(),
                "position": shown.position().text(&view),
                "choices": if may_choose { shown.position().choices().0 } else { shown.position().amendments() },
                "opening": shown.opening(),
                "overlay_fault": sight.overlay.as_ref().and_then(|text| shown.position().overlay(text).err()).map(|fault| fault.to_string()),
                "has_prelude": !shown.position().prelude().is_empty(),
                "controls": match shown.position().verbs() {
                    Verbs::Model(model) => model.narrowed().map(|controls| parameters(&controls)),
                    _ => None,
                },
                "evaluation": terms(&shown),
                "scene": pictures(shown.picture(&view), sight.framing(game)),
            },
        }))
    }

    /// The game, and each variation from where it leaves the game.
    fn lines(&self, view: &View, is_secret: bool) -> Value {
        let line = |(index, line): (usize, &Session)| {
            let after = if index == 0 { 0 } else { line.shared(self.session()) };
            let turns = line.log(view, usize::MAX);
            let each = || {
                turns
                    .iter()
                    .flat_map(|turn| (0..turn.actions.len()).map(move |index| (turn, index)))
                    .skip(after)
            };
            json!({
                "after": after,
                "actions": each().map(|(turn, index)| &*turn.actions[index]).collect::<Value>(),
                "labels": each().map(|(turn, index)| &*turn.labels[index]).collect::<Value>(),
                "movers": each().map(|(turn, _)| json!(turn.mover)).collect::<Value>(),
                "late": each().map(|(turn, _)| turn.is_late).collect::<Value>(),
                "numbers": each().map(|(turn, _)| turn.number).collect::<Value>(),
            })
        };
        self.table
            .lines()
            .take(if is_secret { 1 } else { usize::MAX })
            .enumerate()
            .map(line)
            .collect()
    }
}
