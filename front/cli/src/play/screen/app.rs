//! The state of the screen, and what changes it.

use std::time::{Duration, Instant};

use kempelen_core::scene::{Ask, Picker, Scene, Spot, Target, View};
use kempelen_core::{Player, Result};
use kempelen_search::Report;
use kempelen_session::Verbs;
use ratatui::layout::Rect;

use super::dials::{Dials, Twist};
use super::prelude::Prelude;
use super::thinking::Thinking;
use crate::play::host::{Host, Reply};
use crate::words;

const KEYS: &str = "
With the mouse, click a place or a button; the right button takes a click back.

  arrows              move the cursor; or choose a dial, and turn it
  Page Up, Page Down  turn a dial by ten steps
  Tab, Shift-Tab      move among the buttons
  Enter or Space      pick what is under the cursor
  Esc                 take a pick back, or make the machine answer now
  ?                   hint          Ctrl-G  go
  Ctrl-Z              undo          Ctrl-Y  redo
  Ctrl-S              save          Ctrl-C  quit
  F1                  help
";

/// Something that can be clicked, or reached with the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Part of making an action.
    Pick(Target),
    Command(&'static str),
    /// Turns the dial with this number.
    Dial(usize, Twist),
    /// Takes a step with the dials as they stand. It has this label.
    Step(&'static str),
}

/// Where the last drawing put things.
#[derive(Default)]
pub struct Layout {
    /// Everything on the screen that takes a click.
    pub areas: Vec<(Rect, Control)>,
    /// The middle of each spot in the drawing of the board, on the screen or not.
    pub spots: Vec<(Spot, (usize, usize))>,
}

pub struct App {
    pub host: Host,
    pub colour: bool,
    pub scene: Scene,
    pub prelude: Prelude,
    pub picker: Picker,
    pub dials: Dials,
    /// The spot that the arrows move, once they have been used.
    pub cursor: Option<Spot>,
    /// The button that Enter presses, in place of the cursor's spot.
    pub focus: Option<Control>,
    pub typed: String,
    /// A remark, and whether it is a complaint.
    pub remark: Option<(String, bool)>,
    /// The last word from a search.
    pub search_line: String,
    /// A long text that covers the game, and how far it is scrolled.
    pub page: Option<(String, usize)>,
    /// The person who must take the screen before it shows their secrets.
    pub curtain: Option<Player>,
    pub layout: Layout,
    pub leaving: bool,
    /// Whether the editor has the screen.
    pub editing: bool,
    pub thinking: Option<Thinking>,
    /// The revision and the viewer that `scene` is for.
    shown: (u64, Option<Player>),
    view: View,
    /// A command that would lose the game, asked for once already.
    warned: Option<&'static str>,
    /// The machine does not act again before this, so that each action can be seen.
    resume_at: Instant,
    /// Set when an agent has failed at this revision, so that it is not asked again and again.
    stuck_at: Option<u64>,
}

impl App {
    pub fn new(host: Host, greeting: Option<String>, colour: bool) -> Self {
        let (scene, shown) = (
            host.table.session().scene(&host.table.view()),
            (host.table.revision(), host.table.person()),
        );
        let remark = greeting.unwrap_or_else(|| {
            "Click, or use the arrows and Enter, or type an action. F1 is help.".to_owned()
        });
        let (session, is_watched) = (host.table.session(), host.table.person().is_none());
        let editing =
            session.position().offer().editor_runs.is_some() && session.ply() == 0 && !is_watched;
        let (prelude, mut dials) = (Prelude::at(session), Dials::default());
        dials.follow(session);
        Self {
            editing,
            view: host.view(),
            host,
            colour,
            scene,
            picker: Picker::default(),
            prelude,
            dials,
            cursor: None,
            focus: None,
            typed: String::new(),
            remark: Some((remark, false)),
            search_line: String::new(),
            page: None,
            curtain: None,
            layout: Layout::default(),
            leaving: false,
            thinking: None,
            shown,
            warned: None,
            resume_at: Instant::now(),
            stuck_at: None,
        }
    }

    pub fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.remark = Some((error.to_string(), true))).ok()
    }

    /// Moves things along between inputs. True if there is something new to draw.
    pub fn advance(&mut self) -> bool {
        if self.prelude.picture().is_some() {
            return self.prelude.advance();
        }
        let revision = self.host.table.revision();
        let mut changed = false;
        if let Some(mut thinking) =
            self.thinking.take().filter(|thinking| thinking.revision == revision)
        {
            let (mut report, advises) = (thinking.news(), thinking.advises);
            let ply = self.host.table.session().ply();
            if let Some(answer) = thinking.answer() {
                let accepted = self.host.accept(answer);
                self.stuck_at = (accepted.is_err() && !advises).then_some(revision);
                report = self.report(accepted).flatten();
                self.host.hint().into_iter().for_each(|hint| self.dials.set(hint.best()));
                let flows = matches!(
                    self.host.table.session().position().verbs(),
                    Verbs::Model(model) if model.turn_name().is_none() && !model.reads_lines()
                );
                self.resume_at =
                    Instant::now() + Duration::from_millis(if flows { 0 } else { 220 });
                changed = true;
            } else {
                self.thinking = Some(thinking);
            }
            changed |= report.is_some_and(|report| self.hear(ply, &report, advises));
        } else if Instant::now() >= self.resume_at && self.stuck_at != Some(revision) {
            let task = self.host.task();
            changed = !matches!(task, Ok(None));
            self.thinking = self.report(task).flatten().map(|task| Thinking::start(task, revision));
        }
        self.refresh() || changed
    }

    /// Shows how a search is going, unless that would give away what an opponent knows.
    fn hear(&mut self, ply: usize, report: &Report<String>, advises: bool) -> bool {
        let table = &self.host.table;
        let secret =
            !advises && table.session().position().offer().hidden && table.person().is_some();
        if report.nodes > 0 && !secret {
            self.search_line = format!(
                "{}: {}",
                if advises { "hint" } else { "opponent" },
                words::search_line(&table.session().rewound(ply), report)
            );
        }
        true
    }

    /// Brings the scene and the saved game up to date. True if the game had changed.
    fn refresh(&mut self) -> bool {
        let table = &self.host.table;
        let (revision, viewer) =
            std::mem::replace(&mut self.shown, (table.revision(), table.person()));
        let (old_view, view) =
            (std::mem::replace(&mut self.view, self.host.view()), self.host.view());
        if revision == table.revision() && old_view == view {
            return false;
        }
        let people = table.seats().filter(|(_, agent)| agent.is_none()).count();
        let hands_over =
            people > 1 && table.session().position().offer().hidden && viewer != table.person();
        self.curtain = table.person_to_act().filter(|_| hands_over);
        if hands_over {
            self.search_line.clear();
        }
        (self.scene, self.picker, self.warned) =
            (table.session().scene(&view), Picker::default(), None);
        self.prelude.follow(table.session());
        table.session().history().next_back().into_iter().for_each(|(_, it)| self.dials.set(it));
        self.dials.follow(table.session());
        let saved = self.host.keeper.update(table);
        self.report(saved);
        true
    }

    /// Carries out a line, as if it had been typed. True unless it was refused.
    pub fn enter(&mut self, line: &str) -> bool {
        self.remark = None;
        let losing = match line.trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => Some("quit"),
            "rematch" | "new" => Some("rematch"),
            "edit" => Some("edit"),
            _ => None,
        };
        let warned = std::mem::replace(&mut self.warned, losing);
        if let Some(command) =
            losing.filter(|_| warned != losing && self.host.keeper.would_lose(&self.host.table))
        {
            self.remark = Some((
                format!(
                    "This game is not saved: `save` keeps it, and `{command}` again gives it up."
                ),
                true,
            ));
            return true;
        }
        let reply = self.host.obey(line);
        let Some(reply) = self.report(reply) else { return false };
        match reply {
            Reply::Say(text) => self.remark = (!text.is_empty()).then_some((text, false)),
            Reply::Page(text) => {
                self.page = Some((
                    if line.trim().eq_ignore_ascii_case("help") { text + KEYS } else { text },
                    0,
                ))
            }
            Reply::Edit => self.editing = true,
            Reply::Quit => self.leaving = true,
        }
        self.refresh();
        true
    }

    /// Begins a new game from the position `text`.
    pub fn start_from(&mut self, text: &str) -> Result<()> {
        let has_moves = self.host.table.session().ply() > 0;
        self.host.table.start_from(text)?;
        if has_moves {
            self.host.keeper.turn_over();
        }
        self.refresh();
        Ok(())
    }

    pub fn press(&mut self, control: Control) {
        match control {
            Control::Command(command) => drop(self.enter(command)),
            Control::Pick(target) => self.pick(target),
            Control::Dial(dial, twist) => {
                self.dials.twist(dial, twist);
                (self.focus, self.remark) = (None, Some((self.dials.help(), false)));
            }
            Control::Step(_) => drop(self.enter(&format!("/type {}", self.dials.group()))),
        }
    }

    /// Types the letter of a key that spells a word, and plays the word once it is whole. False if
    /// `target` is no such key.
    fn spell(&mut self, target: Target) -> bool {
        let Some((ask, letter)) = self.key(target) else { return false };
        let begun = ask.spelling(&self.typed).filter(|keys| keys.len() < ask.slots.len());
        let start = if begun.is_some() { &self.typed } else { &ask.prefix };
        let is_whole = begun.map_or(0, |keys| keys.len()) + 1 == ask.slots.len();
        self.typed = format!("{start}{letter}");
        if is_whole {
            let word = std::mem::take(&mut self.typed);
            self.enter(&format!("/type {word}"));
        }
        true
    }

    fn key(&self, target: Target) -> Option<(&Ask, &str)> {
        let mut asks = self.scene.asks.iter().filter(|_| !self.scene.choices.is_empty());
        asks.find_map(|ask| {
            let key = ask.keys.iter().find(|(spot, _)| Target::Spot(*spot) == target);
            key.map(|(_, letter)| (ask, letter.as_str()))
        })
    }

    /// Whether the cursor is on a key, and the word that has been typed lacks a letter.
    pub fn is_spelling_by_cursor(&self) -> bool {
        let key =
            self.cursor.filter(|_| self.focus.is_none()).and_then(|it| self.key(Target::Spot(it)));
        key.is_some_and(|(ask, _)| {
            ask.spelling(&self.typed).is_some_and(|keys| keys.len() < ask.slots.len())
        })
    }

    /// A pick that does not continue the action under way may still begin another, but never
    /// completes one: a slip must not become a move.
    fn pick(&mut self, target: Target) {
        self.remark = None;
        if self.spell(target) {
            return;
        }
        let earlier = self.picker.clicked().to_vec();
        if let Some(choice) = self.picker.click(&self.scene.choices, target) {
            let action = choice.action.clone();
            self.enter(&format!("/type {action}"));
        } else if self.picker.clicked().is_empty() && !earlier.contains(&target) {
            self.picker.click(&self.scene.choices, target);
            if self.picker.clicked().is_empty() {
                let why = if self.scene.choices.is_empty() {
                    "It is not your turn."
                } else {
                    "No legal action goes there."
                };
                self.remark =
                    self.host.table.session().outcome().is_none().then(|| (why.to_owned(), true));
            }
        }
    }

    /// The buttons that may be pressed next towards an action.
    pub fn action_buttons(&self) -> Vec<Control> {
        if !self.dials.is_empty() && !self.scene.choices.is_empty() {
            return vec![Control::Step(self.dials.button)];
        }
        let targets = self.picker.targets(&self.scene.choices).into_iter();
        targets.filter(|target| matches!(target, Target::Button(_))).map(Control::Pick).collect()
    }

    /// What Enter presses: the button in focus, or the cursor's spot, or with no board the first button.
    pub fn selected(&self) -> Option<Control> {
        let buttons = self.action_buttons();
        let focus = self
            .focus
            .filter(|focus| matches!(focus, Control::Command(_)) || buttons.contains(focus));
        let first = buttons.first().copied().filter(|_| self.scene.spots().is_empty());
        focus.or(self.cursor.map(|spot| Control::Pick(Target::Spot(spot)))).or(first)
    }
}
