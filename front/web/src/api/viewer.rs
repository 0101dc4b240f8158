//! A plane of cells over a WebSocket: orders come in, and only what is in sight goes out.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use kempelen_core::scene::{Part, Scene};
use kempelen_render::svg::{self, Framing};
use kempelen_session::{Frame, Order, Viewer};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, mpsc};

use super::{Site, with_game};
use crate::App;
use crate::games::Shared;
use crate::reply::{Answer, Refusal, Reply};
use crate::workers::cores;

/// A pasted pattern may be as large as a file that is opened.
const MOST_BYTES: usize = 9 << 20;
const MOST_WAITING: usize = 256;
const BETWEEN_PLOTS: Duration = Duration::from_millis(200);
/// How long it may go unsaved: while nothing happens, and while it runs.
const UNSAVED: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];
/// How often to look for finished work.
const GLANCE: Duration = Duration::from_millis(1);

/// The orders that concern the connection, and not the viewer.
#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
enum Own {
    /// Send a frame once there is a new one.
    Frame,
    /// Save the game now, and say so.
    Keep,
}

pub async fn connect(State(app): Site, Path(id): Path<String>, socket: WebSocketUpgrade) -> Reply {
    let (game, viewer) =
        with_game(&app, id, |game| Ok(Viewer::new(game.session(), cores())?)).await?;
    let _permit = app.workers.go_live()?;
    let (changed, plotted) = (Instant::now(), None);
    let watcher =
        Watcher { app, game, viewer, changed, plotted, is_stale: true, is_awaited: false, _permit };
    let socket = socket.max_message_size(MOST_BYTES).max_frame_size(MOST_BYTES);
    Ok(socket.on_upgrade(|socket| relay(socket, watcher)))
}

async fn relay(mut socket: WebSocket, watcher: Watcher) {
    let ((inbox, orders), (replies, mut outbox)) =
        (sync_channel(MOST_WAITING), mpsc::unbounded_channel());
    std::thread::spawn(move || watcher.run(&orders, &replies));
    loop {
        let outgoing = tokio::select! {
            reply = outbox.recv() => if let Some(reply) = reply { reply } else { break },
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) if inbox.try_send(text.to_string()).is_err() => {
                    words(&json!({ "error": "too many orders are waiting" }))
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => break,
                Some(Ok(_)) => continue,
            },
        };
        if socket.send(outgoing).await.is_err() {
            break;
        }
    }
    // The socket closes only when the game has been saved.
    drop(inbox);
    while outbox.recv().await.is_some() {}
    drop(socket.send(Message::Close(None)).await);
    while let Ok(Some(Ok(_))) = tokio::time::timeout(UNSAVED[0], socket.recv()).await {}
}

fn words(value: &Value) -> Message {
    value.to_string().into()
}

struct Watcher {
    app: Arc<App>,
    game: Shared,
    viewer: Viewer,
    /// When it was last saved, or given an order.
    changed: Instant,
    plotted: Option<Instant>,
    /// Whether there is something new to show, and whether the client is ready for it.
    is_stale: bool,
    is_awaited: bool,
    _permit: OwnedSemaphorePermit,
}

impl Watcher {
    fn run(mut self, orders: &Receiver<String>, replies: &mpsc::UnboundedSender<Message>) {
        let send = |reply: Answer<Option<Message>>| {
            let reply = reply.unwrap_or_else(|refusal| Some(words(&refusal.to_json())));
            reply.into_iter().for_each(|reply| drop(replies.send(reply)));
        };
        loop {
            match orders.recv_timeout(if self.viewer.is_busy() { GLANCE } else { UNSAVED[0] }) {
                Ok(first) => {
                    let waiting = orders.try_iter().take(MOST_WAITING);
                    [first].into_iter().chain(waiting).for_each(|text| send(self.hear(&text)));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return send(self.keep().map(|()| None)),
            }
            let ticked = self.viewer.tick();
            self.is_stale |= ticked != Ok(false);
            send(ticked.map(|_| None).map_err(Refusal::from));
            if self.is_stale && self.is_awaited {
                (self.is_stale, self.is_awaited) = (false, false);
                self.frame().into_iter().for_each(|message| send(Ok(Some(message))));
            }
            if self.changed.elapsed() >= UNSAVED[usize::from(self.viewer.is_busy())] {
                send(self.keep().map(|()| None));
            }
        }
    }

    fn hear(&mut self, text: &str) -> Answer<Option<Message>> {
        match serde_json::from_str(text) {
            Ok(Own::Frame) => self.is_awaited = true,
            Ok(Own::Keep) => return self.keep().map(|()| Some(words(&json!({ "kept": true })))),
            Err(_) => {
                let unread =
                    |cause| kempelen_core::Error::input(format!("cannot read the order: {cause}"));
                let order: Order = serde_json::from_str(text).map_err(unread)?;
                (self.is_stale, self.changed) = (true, Instant::now());
                self.viewer.obey(order)?;
            }
        }
        Ok(None)
    }

    fn keep(&mut self) -> Answer<()> {
        self.changed = Instant::now();
        self.app.hall.with(&self.game, |game| Ok(self.viewer.keep(&mut game.table)?))
    }

    /// What there is to say of it, and then its dots.
    fn frame(&mut self) -> [Message; 2] {
        let (Frame { raster, dot, hidden, .. }, status) =
            (self.viewer.frame(), self.viewer.status());
        let is_due = !status.running || self.plotted.is_none_or(|at| at.elapsed() >= BETWEEN_PLOTS);
        let plots = is_due.then(|| {
            self.plotted = Some(Instant::now());
            let draw = |plot| {
                svg::draw(&Scene::new(vec![Part::Plot(plot)], Vec::new()), &Framing::default())
            };
            self.viewer.plots().into_iter().map(draw).collect::<Value>()
        });
        let heading = json!({
            "status": status,
            "plots": plots,
            "columns": raster.columns,
            "dot": dot,
            "hidden": hidden,
            "palette": raster.palette,
        });
        [words(&heading), raster.dots.into()]
    }
}
