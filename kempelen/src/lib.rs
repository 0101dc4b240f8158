//! Game-playing machines with the doors open: play, analyse, solve and watch the search.
//!
//! ```
//! use kempelen::core::Player;
//! use kempelen::session::{Request, Thinker};
//!
//! let mut game = kempelen::registry().open("tictactoe", 0)?;
//! game.play_all(["1", "4", "2", "5"])?;
//! let agent = game.position().offer().roster.recruit("alphabeta:depth=4")?;
//! let analysis = Thinker::new(&agent, 0, Player(0)).analyse(&game, Request::default())?;
//! assert_eq!(analysis.report.best(), "3");
//! # Ok::<(), kempelen::core::Error>(())
//! ```

mod lessons;

pub use kempelen_arena as arena;
pub use kempelen_cli as cli;
pub use kempelen_core as core;
pub use kempelen_learn as learn;
pub use kempelen_render as render;
pub use kempelen_search as search;
pub use kempelen_session as session;

/// The server and its browser app.
pub mod web {
    pub use kempelen_web::{Options, Server};
}

/// Every built-in entry. Add your own, and hand it to [`cli::main`].
pub fn registry() -> session::Registry {
    let mut registry = session::Registry::default();
    register(&mut registry);
    registry
}

/// Adds every built-in entry and lesson to a registry, after those that it has.
pub fn register(registry: &mut session::Registry) {
    kempelen_ktor::register(registry);
    kempelen_chess::register(registry);
    kempelen_go::register(registry);
    kempelen_boards::register(registry);
    kempelen_puzzles::register(registry);
    kempelen_chance::register(registry);
    kempelen_cards::register(registry);
    kempelen_life::register(registry);
    kempelen_simulations::register(registry);
    kempelen_makers::register(registry);
    lessons::TOUR.into_iter().for_each(|(name, text)| registry.add_lesson(name, text));
}
