//! A model running at a fixed step, over a WebSocket. It runs for as long as the socket is open.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use kempelen_core::{Error, Input};
use kempelen_search::Cancel;
use kempelen_session::{Request, Verbs};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, mpsc, watch};

use super::{Site, with_game};
use crate::games::{Shared, Sight, pictures};
use crate::reply::{Answer, Query, Reply};
use crate::workers::CancelOnDrop;
use crate::{App, lock};

/// The step of a model that has none of its own, and the least time between frames.
const FRAME: Duration = Duration::from_micros(16_667);
/// A run lasts at least this long if it has controls, so that there is time to turn them.
const STEERED_RUN: Duration = Duration::from_secs(20);
const BETWEEN_SAVES: Duration = Duration::from_secs(1);
/// After a longer stall the lost time is dropped, and not rushed through.
const MOST_LAG: Duration = Duration::from_millis(100);

/// All that the client asks for at present. Each message replaces the last.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Wish {
    keys: Vec<String>,
    pointer: Option<(f64, f64)>,
    /// A group of controls, in place of keys and pointer.
    controls: Option<String>,
    /// How many times as fast as usual.
    speed: Option<f64>,
}

pub async fn connect(
    State(app): Site,
    Path(id): Path<String>,
    Query(sight): Query<Sight>,
    socket: WebSocketUpgrade,
) -> Reply {
    let (game, step) = with_game(&app, id, |game| match game.session().position().verbs() {
        Verbs::Model(model) => Ok(match model.real_time() {
            Some(pace) => pace.step,
            None if model.controls().is_empty() => FRAME,
            None => STEERED_RUN.div_f64(model.horizon().max(1) as f64).max(FRAME),
        }),
        _ => Err(Error::input("only a model runs live").into()),
    })
    .await?;
    let permit = app.workers.go_live()?;
    let runner = Runner { app, game, sight, step, cancel: Cancel::default(), _permit: permit };
    Ok(socket
        .max_message_size(1 << 16)
        .max_frame_size(1 << 16)
        .on_upgrade(|socket| relay(socket, runner)))
}

/// Carries wishes in and frames out. The run begins with the first wish.
async fn relay(mut socket: WebSocket, runner: Runner) {
    let ((wishes, wish), (frames, mut outbox)) =
        (watch::channel(Wish::default()), mpsc::channel::<Value>(2));
    let stop = CancelOnDrop(runner.cancel.clone());
    let mut waiting = Some(move || {
        let ending = runner.run(&wish, &frames).and(runner.app.hall.with(&runner.game, |_| Ok(())));
        drop(ending.map_err(|refusal| frames.blocking_send(refusal.to_json())));
    });
    loop {
        let outgoing = tokio::select! {
            frame = outbox.recv() => if let Some(frame) = frame { frame } else { break },
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => match serde_json::from_str(&text) {
                    Ok(wish) => {
                        wishes.send_replace(wish);
                        waiting.take().map(std::thread::spawn);
                        continue;
                    }
                    Err(cause) => json!({ "error": format!("cannot read the message: {cause}") }),
                },
                Some(Ok(Message::Close(_)) | Err(_)) | None => break,
                Some(Ok(_)) => continue,
            },
        };
        if socket.send(outgoing.to_string().into()).await.is_err() {
            break;
        }
    }
    // The socket closes only when the last step has been taken, so the client can rely on the game.
    drop((stop, waiting));
    while outbox.recv().await.is_some() {}
    drop(socket.send(Message::Close(None)).await);
    while let Ok(Some(Ok(_))) = tokio::time::timeout(BETWEEN_SAVES, socket.recv()).await {}
}

struct Runner {
    app: Arc<App>,
    game: Shared,
    sight: Sight,
    step: Duration,
    cancel: Cancel,
    _permit: OwnedSemaphorePermit,
}

impl Runner {
    fn run(&self, wish: &watch::Receiver<Wish>, frames: &mpsc::Sender<Value>) -> Answer<()> {
        let (mut due, mut saved, mut drawn) = (Instant::now(), Instant::now(), None::<Instant>);
        let mut sound = Vec::new();
        while !self.cancel.is_cancelled() && !lock(&self.game).is_over() {
            let (wish, now) = (wish.borrow().clone(), Instant::now());
            if now < due {
                std::thread::sleep((due - now).min(FRAME));
                continue;
            }
            due = due.max(now.checked_sub(MOST_LAG).unwrap_or(now))
                + self.step.div_f64(wish.speed.unwrap_or(1.0).clamp(0.01, 100.0));
            self.step(wish)?;
            let (game, view) = (lock(&self.game), Default::default());
            sound.extend(
                game.session()
                    .position()
                    .scene(&view)
                    .sound
                    .into_iter()
                    .take(8usize.saturating_sub(sound.len())),
            );
            if frames.capacity() > 0 && drawn.is_none_or(|drawn| drawn.elapsed() >= FRAME / 2) {
                let (session, mut scene) = (game.session(), game.session().picture(&view));
                (scene.sound, drawn) = (std::mem::take(&mut sound), Some(Instant::now()));
                let action = session.history().next_back().map(|(_, action)| action);
                let scene = pictures(scene, self.sight.framing(session));
                drop(
                    frames.try_send(
                        json!({ "ply": session.ply(), "action": action, "scene": scene }),
                    ),
                );
            }
            drop(game);
            if saved.elapsed() >= BETWEEN_SAVES {
                self.app.hall.with(&self.game, |_| Ok(()))?;
                saved = Instant::now();
            }
        }
        Ok(())
    }

    fn step(&self, wish: Wish) -> Answer<()> {
        let errand = lock(&self.game).table.errand();
        let Some(errand) = errand else {
            let (mut game, mut input) = (lock(&self.game), Input::default());
            (input.keys, input.pointer) = (wish.keys, wish.pointer);
            let Verbs::Model(model) = game.session().position().verbs() else { return Ok(()) };
            let action = wish.controls.unwrap_or_else(|| model.steer(&input));
            return Ok(game.table.play(&[&action])?);
        };
        let finished = errand.run(Request { cancel: self.cancel.clone(), ..Request::default() });
        if !self.cancel.is_cancelled() {
            lock(&self.game).table.accept(finished)?;
        }
        Ok(())
    }
}
