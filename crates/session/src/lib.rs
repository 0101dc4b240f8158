//! The layer between entries and front ends. Beneath it everything is generic; above it everything
//! is text and trait objects, so a front end never names an entry.
//!
//! An entry describes itself with [`Entry`] and a kit: [`GameKit`], [`PuzzleKit`] or [`ModelKit`].
//! A front end asks a [`Registry`] for a [`Session`], and seats people and agents at a [`Table`].

mod agent;
mod editor;
mod faults;
pub mod files;
mod game;
mod model;
mod numbered;
mod outside;
mod playthrough;
pub mod portable;
mod position;
mod puzzle;
mod record;
mod registry;
mod review;
mod session;
mod showing;
mod study;
mod table;
mod tool;
mod transcript;
mod viewer;

pub use agent::{
    AgentKind, Analysis, Clock, Job, Lore, Memory, Question, Recruit, Request, Roster, STRENGTHS,
    Thinker,
};
pub use editor::{Sketch, Stroke};
pub use faults::Faults;
pub use game::{
    Features, GameKit, GameSolution, GameVerbs, Moment, Playable, Rehearsal, Remark, Situation,
    Stock, Strategy, Syllabus, Worths,
};
pub use model::{
    Advice, Bulk, ModelKit, ModelVerbs, PlaneVerbs, Run, RunPlan, Running, run, run_many,
};
pub use outside::Program;
pub use playthrough::Playthrough;
pub use position::{Example, Offer, Outcome, Position, Verbs};
pub use puzzle::{Method, PathRequest, PathSolution, Presentable, PuzzleKit, PuzzleVerbs, Words};
pub use record::{Comment, Record, Ruling, Variation};
pub use registry::{Build, Entry, Kind, Protocol, Registry};
pub use review::{Judgement, Review, Verdict};
pub use session::{Ending, Session};
pub use showing::LoggedTurn;
pub use study::{Comparison, Odds, Sample, Study, Trials};
pub use table::{Errand, Finished, Guests, Place, Table};
pub use tool::{Findings, Tool};
pub use transcript::{Format, Likeness, Token, Transcript, Transcripts};
pub use viewer::{Frame, Order, Status, Viewer};
