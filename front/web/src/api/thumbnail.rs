//! A typical picture of any entry, found by playing it.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use kempelen_core::scene::{Part, Scene, View};
use kempelen_core::{Input, Player, Result, Rng};
use kempelen_render::svg::{self, Framing};
use kempelen_search::Cancel;
use kempelen_session::{Kind, Request, Session, Thinker, Verbs};

use super::catalogue::Named;
use super::{Site, uploads};
use crate::reply::{Query, Reply, media_type};
use crate::{App, guard};

const SEED: u64 = 1770;
const MOST_ACTIONS: usize = 400;
const MOST_STEPS: usize = 3000;
const STEPS_IN_A_PICTURE: usize = 170;

pub async fn draw(State(app): Site, Query(Named { spec }): Query<Named>) -> Reply {
    let workers = app.workers.clone();
    let mut scene = workers.run(move |cancel| Ok(typical(&app, &spec, cancel)?)).await?;
    scene.parts.dedup_by(|later, first| {
        matches!(later, Part::Plot(_)) || matches!(first, Part::Drawing(_))
    });
    Ok(([(header::CONTENT_TYPE, media_type("svg"))], svg::draw(&scene, &Framing::default()))
        .into_response())
}

fn typical(app: &App, spec: &str, cancel: &Cancel) -> Result<Scene> {
    let registry = &app.registry;
    guard::entry(registry, spec)?;
    if registry.entry(spec)?.kind() == Kind::Maker {
        let work = uploads::make(app, spec, SEED, cancel)?;
        return Ok(work.scene(work.stages() - 1));
    }
    let (start, mut rng) = (registry.open(spec, SEED)?, Rng::new(SEED));
    let session = match start.position().verbs() {
        Verbs::Puzzle(puzzle) => start.set_up(Some(&puzzle.deal(3, SEED)), SEED)?,
        Verbs::Model(model) => {
            let is_pictured = !start.position().scene(&View::default()).parts.is_empty();
            let steps = if is_pictured { STEPS_IN_A_PICTURE } else { MOST_STEPS };
            let (hands_off, pilot) =
                (model.steer(&Input::default()), start.position().offer().roster.recruit("best")?);
            let advised = |session: &Session| {
                let advice =
                    Thinker::new(&pilot, SEED, Player(0)).analyse(session, Request::default());
                Some(advice.ok()?.report.best().clone())
            };
            let whole = play(start.clone(), steps, |at| {
                if model.is_picked() { advised(at) } else { Some(hands_off.clone()) }
            });
            // In the end one side may have taken the whole board.
            let is_spent = is_pictured && !model.is_picked() && whole.outcome().is_some();
            if is_spent { whole.rewound(whole.ply() / 3) } else { whole }
        }
        _ => {
            let whole =
                play(start.clone(), MOST_ACTIONS, |session| session.position().sample(&mut rng));
            // A board that has been nearly cleared says little.
            let mut earlier =
                (0..=(whole.ply() * 2).div_ceil(3)).rev().map(|ply| whole.rewound(ply));
            let least = pieces(&start) * 3 / 5;
            earlier.find(|session| pieces(session) >= least).unwrap_or(start)
        }
    };
    let mut scene = session.picture(&View::of(Some(Player(0))));
    scene.last.clear();
    Ok(scene)
}

fn pieces(session: &Session) -> usize {
    let count = |part: &Part| match part {
        Part::Grids(grids) => {
            grids.iter().flat_map(|grid| &grid.cells).filter_map(|cell| cell.piece).count()
        }
        _ => 0,
    };
    session.picture(&View::default()).parts.iter().map(count).sum()
}

/// Plays until the end, or `most` actions.
fn play(
    mut session: Session,
    most: usize,
    mut choose: impl FnMut(&Session) -> Option<String>,
) -> Session {
    while session.ply() < most
        && choose(&session).is_some_and(|action| session.play(&action).is_ok())
    {}
    session
}
