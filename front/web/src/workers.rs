//! Where work is done: short work on the request threads, and long work on threads of its own, which
//! are few, have a time limit, and stop when their client leaves.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use kempelen_core::Result;
use kempelen_search::{Cancel, Stopped};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use crate::reply::{Answer, Refusal};

/// After this long, a search must answer with what it has.
pub const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_WAITING: usize = 64;
/// The exact solver recurses a thousand actions deep.
const STACK_BYTES: usize = 16 << 20;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn broke(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the work broke off: {cause}"))
}

/// Does work that takes a moment, such as a move, away from the thread that serves connections.
pub async fn briefly<T: Send + 'static>(
    work: impl FnOnce() -> Answer<T> + Send + 'static,
) -> Answer<T> {
    tokio::task::spawn_blocking(work).await.map_err(broke)?
}

/// Fails once `cancel` has been set.
pub fn go_on(cancel: &Cancel) -> Result<()> {
    if cancel.is_cancelled() { Err(Stopped::Time.into()) } else { Ok(()) }
}

pub struct CancelOnDrop(pub Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// The client of a stream.
pub struct Listener(mpsc::Sender<Value>);

impl Listener {
    /// Sends a line of progress, unless the client has fallen behind.
    pub fn tell(&self, progress: Value) {
        let _ = self.0.try_send(json!({ "progress": progress }));
    }

    pub fn has_left(&self) -> bool {
        self.0.is_closed()
    }
}

#[derive(Clone)]
pub struct Workers {
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
    most_running: usize,
    /// One for each model that is running live.
    live: Arc<Semaphore>,
}

impl Workers {
    /// More run than there are cores, so that an opponent need not wait for a long analysis.
    pub fn new() -> Self {
        let (most_running, permits) = (cores() + 2, |count| Arc::new(Semaphore::new(count)));
        Self {
            running: permits(most_running),
            admitted: permits(most_running + MOST_WAITING),
            most_running,
            live: permits(16),
        }
    }

    /// Leave for a model to run live, for as long as it is held.
    pub fn go_live(&self) -> Answer<OwnedSemaphorePermit> {
        let full = |_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "too many models are running");
        self.live.clone().try_acquire_owned().map_err(full)
    }

    /// How many threads are at work.
    pub fn busy(&self) -> usize {
        self.most_running - self.running.available_permits()
    }

    /// Does long work. Dropping the future, as happens when a client leaves, cancels it.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let _admitted = self.admitted.try_acquire().map_err(|_| {
            Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many searches are waiting; try again soon",
            )
        })?;
        let permit = self.running.clone().acquire_owned().await.map_err(broke)?;
        let (guard, (sender, mut receiver)) = (CancelOnDrop(Cancel::default()), oneshot::channel());
        let cancel = guard.0.clone();
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let job = move || {
            let answer = work(&cancel);
            drop(permit);
            drop(sender.send(answer));
        };
        thread.spawn(job).map_err(broke)?;
        if let Ok(answer) = tokio::time::timeout(MOST_TIME, &mut receiver).await {
            return answer.map_err(broke)?;
        }
        drop(guard);
        receiver.await.map_err(broke)?
    }

    /// Does long work, and sends a line of JSON for each `progress`, and then its `result` or `error`.
    pub fn stream(
        &self,
        work: impl FnOnce(&Cancel, &Listener) -> Answer<Value> + Send + 'static,
    ) -> Response {
        let ((sender, mut receiver), workers) = (mpsc::channel(16), self.clone());
        let listener = Listener(sender.clone());
        tokio::spawn(async move {
            tokio::select! {
                answer = workers.run(move |cancel| work(cancel, &listener)) => {
                    let last = answer.map_or_else(|refusal| refusal.to_json(), |result| json!({ "result": result }));
                    drop(sender.send(last).await);
                }
                () = sender.closed() => {}
            }
        });
        let lines = futures_util::stream::poll_fn(move |context| {
            receiver
                .poll_recv(context)
                .map(|line| line.map(|line| Ok::<_, Infallible>(format!("{line}\n"))))
        });
        ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
    }
}
