//! The server and its browser app. They are handed a [`Registry`], and name no entry.
//!
//! ```no_run
//! use kempelen_web::{Options, Server};
//!
//! let server = Server::bind(kempelen_session::Registry::default(), &Options::default())?;
//! println!("{}", server.address());
//! server.run()?;
//! # Ok::<(), kempelen_core::Error>(())
//! ```

mod api;
mod assets;
mod events;
// For the other front ends, and no part of the API.
#[doc(hidden)]
pub mod export;
mod games;
mod guard;
mod lessons;
mod links;
mod markdown;
mod recent;
mod reply;
mod workers;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::serve::ListenerExt;
use kempelen_core::{Error, Result, Work};
use kempelen_search::Cancel;
use kempelen_session::{Guests, Registry};

use crate::events::Events;
use crate::export::Searched;
use crate::games::{Hall, Store};
use crate::links::Links;
use crate::recent::Recent;
use crate::workers::Workers;

/// The year in which Kempelen showed his automaton.
const USUAL_PORT: u16 = 1770;
const MOST_REQUEST_THREADS: usize = 16;

/// Where to listen, and where to keep games.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The port on loopback; 0 takes a free one. Without it, 1770, or a free one if that is taken.
    pub port: Option<u16>,
    /// A second address, which other machines may reach. It serves seats' links and nothing else.
    pub listen: Option<SocketAddr>,
    /// The folder for saved games. Without it, `kempelen` in the user's data folder.
    pub data: Option<PathBuf>,
    /// Agents that people may seat, among them outside programs, which no request can name.
    pub guests: Guests,
    /// Stores of events to show beside those in the folder. They are only read.
    pub stores: Vec<PathBuf>,
    /// Files of weights whose trainings are shown. They too are only read.
    pub trainings: Vec<PathBuf>,
    /// Lessons for the tour, after the registry's: files, and folders of them. They are read whenever they are shown.
    pub lessons: Vec<PathBuf>,
}

/// What all requests share.
struct App {
    registry: Registry,
    port: u16,
    guests: Guests,
    hall: Hall,
    links: Links,
    events: Events,
    trainings: Vec<PathBuf>,
    lessons: Vec<PathBuf>,
    workers: Workers,
    traces: Recent<String, Searched>,
    /// By spec and seed.
    works: Recent<(String, u64), Box<dyn Work>>,
    uploads: Recent<String, kempelen_core::Enclosure>,
}

/// A request that panics must not take the others with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A server that has its port, and has not yet begun to answer.
pub struct Server {
    listener: TcpListener,
    for_seats: Option<TcpListener>,
    app: Arc<App>,
}

impl Server {
    /// Takes the port and opens the saved games.
    pub fn bind(registry: Registry, options: &Options) -> Result<Self> {
        options.guests.check(&registry)?;
        options
            .trainings
            .iter()
            .try_for_each(|path| kempelen_arena::Course::read(path).map(drop))?;
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let wanted = options.port.unwrap_or(USUAL_PORT);
        let listener = listen(wanted)
            .or_else(|error| if options.port.is_none() { listen(0) } else { Err(error) });
        let (port, listener) = listener
            .and_then(|listener| Ok((listener.local_addr()?.port(), listener)))
            .map_err(|error| {
                Error::failure(format!(
                    "cannot listen on port {wanted}: {error}; port 0 takes a free one"
                ))
            })?;
        let for_seats = options.listen.map(|address| {
            TcpListener::bind(address)
                .map_err(|error| Error::failure(format!("cannot listen on {address}: {error}")))
        });
        let for_seats = for_seats.transpose()?;
        let links = Links::new(for_seats.as_ref().and_then(|listener| listener.local_addr().ok()));
        let usual = || Some(directories::BaseDirs::new()?.data_dir().join("kempelen"));
        let folder = options.data.clone().or_else(usual);
        let folder = folder.ok_or(Error::failure(
            "there is no home folder to keep games in; name a folder for them",
        ))?;
        let (hall, workers) = (Hall::new(Store::open(&folder)?), Workers::new());
        let (mut guests, events) =
            (options.guests.clone(), Events::new(folder.join("events"), &options.stores)?);
        guests.keep_memories_in(folder.join("learners"));
        let app = App {
            registry,
            port,
            guests,
            hall,
            links,
            events,
            trainings: options.trainings.clone(),
            lessons: options.lessons.clone(),
            workers,
            traces: Recent::new(12),
            works: Recent::new(2),
            uploads: Recent::new(16),
        };
        lessons::check_files(&app)?;
        Ok(Self { listener, for_seats, app: Arc::new(app) })
    }

    /// The address to open, such as `http://127.0.0.1:1770`.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}", self.app.port)
    }

    /// The address at which seats' links are served, if they are.
    pub fn seats_address(&self) -> Option<String> {
        self.app.links.address.map(|address| format!("http://{address}"))
    }

    /// Answers requests until the process ends. Every change is saved as it is made.
    pub fn run(self) -> Result<()> {
        self.serve(std::future::pending())
    }

    /// The same, until `cancel` asks it to stop. Its ports are then free.
    pub fn run_until(self, cancel: &Cancel) -> Result<()> {
        self.serve(async {
            while !cancel.is_cancelled() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        })
    }

    fn serve(self, end: impl Future<Output = ()>) -> Result<()> {
        let answer_all = async {
            let own = answer(self.listener, api::routes(self.app.clone()));
            let Some(listener) = self.for_seats else { return own.await };
            tokio::try_join!(own, answer(listener, api::seat_routes(self.app))).map(drop)
        };
        let serve = || {
            let mut runtime = tokio::runtime::Builder::new_current_thread();
            runtime.enable_all().max_blocking_threads(MOST_REQUEST_THREADS).build()?.block_on(
                async {
                    tokio::select! {
                        failure = answer_all => failure,
                        () = end => Ok(()),
                    }
                },
            )
        };
        serve().map_err(|error| Error::failure(format!("the server failed: {error}")))
    }
}

async fn answer(listener: TcpListener, routes: axum::Router) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    // Frames and reports are small, and must not wait for one another.
    axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await
}
