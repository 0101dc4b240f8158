//! What a person can ask for during play, whichever face they are using.

use std::path::{Path, PathBuf};

use kempelen_core::scene::{Pick, Spot, View};
use kempelen_core::{Error, Result, brief};
use kempelen_search::trace::Trace;
use kempelen_search::{Budget, Report};
use kempelen_session::{Errand, Finished, Odds, Request, STRENGTHS, Session, Table};

use super::Keeper;
use crate::output::{TRACE_NODES, TraceFile};
use crate::words;

const ADVISER: &str = "best";

/// Each command with its argument, and what it does.
const COMMANDS: [(&str, &str, &str); 22] = [
    ("hint", "", "ask the machine what it would do (or type ?)"),
    ("go", "", "let it play this turn for you"),
    ("auto", "", "let it play on for you, or stop it"),
    ("trace", "[FILE]", "write the search behind the last hint: .html, .json, .dot or .txt"),
    ("undo", "", "take back your last action"),
    ("redo", "", "play it again"),
    ("weaker", "", "an easier opponent"),
    ("stronger", "", "a harder opponent"),
    ("vs", "AGENT", "any opponent: novice, casual, club, expert, master, human, or a spec"),
    ("resign", "", "give up"),
    ("rematch", "", "start again, with the seats changed"),
    ("memory", "", "see all that a learning opponent knows"),
    ("practise", "[GAMES]", "let it play some games at once, against random play"),
    ("edit", "", "set up a position, on the full screen"),
    ("save", "[FILE]", "keep the game as it goes; `play --resume FILE` goes on with it"),
    ("overlay", "[NAME]", "light a set of places: the one named, or the next; `off` for none"),
    ("type", "ACTION", "play an action that is spelt like one of these commands"),
    ("odds", "", "see the exact odds, beside simulated ones"),
    ("moves", "", "list the legal actions"),
    ("rules", "", "read the rules"),
    ("help", "", "read this"),
    ("quit", "", "leave"),
];

/// `text` as a page that is not to be reflowed.
fn fixed(text: &str) -> String {
    text.lines().map(|line| format!(" {line}\n")).collect()
}

/// What a face must do about a command.
pub enum Reply {
    /// Show this remark, if it is not empty.
    Say(String),
    /// Show this long text.
    Page(String),
    /// Open the editor.
    Edit,
    Quit,
}

/// What the machine has been asked to do for the person.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    Hint,
    Go,
    Auto,
}

/// Thinking that the game is waiting for.
pub struct Task {
    errand: Errand,
    /// Whether it is for the person, and not for an opponent.
    pub advises: bool,
    traced: bool,
}

pub struct Answer {
    finished: Finished,
    advises: bool,
}

impl Task {
    pub fn run(self, request: Request<'_>) -> Answer {
        let trace = self.traced.then_some(TRACE_NODES);
        Answer { finished: self.errand.run(Request { trace, ..request }), advises: self.advises }
    }
}

pub struct Host {
    pub table: Table,
    pub keeper: Keeper,
    manual: String,
    overlay: Option<String>,
    wish: Option<Wish>,
    /// The last hint, with the revision that it is for.
    hint: Option<(u64, Report<String>)>,
    /// The search behind the last hint, and the position that it searched.
    trace: Option<(Trace, Session)>,
}

impl Host {
    pub fn new(table: Table, keeper: Keeper, manual: String) -> Self {
        Self { table, keeper, manual, overlay: None, wish: None, hint: None, trace: None }
    }

    /// What the screen shows.
    pub fn view(&self) -> View {
        self.table.view().lighting(self.overlay.clone())
    }

    /// Carries out a line of input: a command, or actions. An error leaves the game as it was.
    pub fn obey(&mut self, line: &str) -> Result<Reply> {
        let (is_plain, line) = (!line.trim().starts_with('/'), line.trim().trim_start_matches('/'));
        let (word, argument) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let word = word.to_lowercase();
        let say = |text: &str| Ok(Reply::Say(text.to_owned()));
        let file = (!argument.is_empty()).then(|| PathBuf::from(argument));
        // A sentence may begin as a command does.
        let is_sentence = is_plain && !argument.is_empty() && self.table.session().reads_lines();
        match (word.as_str(), argument) {
            _ if is_sentence => self.table.play(&[line]).and(say("")),
            ("", _) => say(""),
            ("hint" | "h" | "?", "") => self.ask(Wish::Hint),
            ("go", "") => self.ask(Wish::Go),
            ("auto", "") if self.wish.take() == Some(Wish::Auto) => {
                say("You have the controls again.")
            }
            ("auto", "") => self.ask(Wish::Auto),
            ("trace", _) => self.export(file.as_deref().unwrap_or(Path::new("search.dot"))),
            ("undo" | "u", "") => {
                self.wish = None;
                say(if self.table.undo() {
                    "Taken back."
                } else {
                    "There is nothing to take back."
                })
            }
            ("redo" | "r", "") => say(if self.table.redo() {
                "Played again."
            } else {
                "There is nothing to play again."
            }),
            ("weaker", "") => self.change_strength(-1),
            ("stronger", "") => self.change_strength(1),
            ("vs" | "strength", _) => self.change_opponent(argument),
            ("resign", "") => self.table.resign().and(say("")),
            ("rematch" | "new", "") => {
                self.wish = None;
                self.table.rematch()?;
                say(&self.keeper.turn_over().map_or("A new game.".to_owned(), |path| {
                    format!("A new game, kept in {}.", path.display())
                }))
            }
            ("memory", "") if self.table.has_learner() => Ok(Reply::Page(self.memories())),
            ("memory", "") => {
                Err(Error::input("no one here learns; seat an agent such as matchbox"))
            }
            ("practise" | "practice", _) => {
                let games = if argument.is_empty() { 10 } else { argument.parse().unwrap_or(0) };
                self.table.practise(games).and(say(&format!("It has played {games} more games.")))
            }
            ("edit", "") if self.table.session().position().offer().hidden => {
                Err(Error::input("the editor would show what is hidden"))
            }
            ("edit", "") => self.table.session().position().sketch(&[]).map(|_| Reply::Edit),
            ("save", _) => self.keeper.save(&self.table, file).map(Reply::Say),
            ("moves", "") => Ok(Reply::Page(
                textwrap::fill(
                    &words::labels(
                        self.table.session(),
                        words::actions(self.table.session(), &self.view()).0,
                    )
                    .join(" "),
                    words::WIDTH,
                ) + "\n",
            )),
            ("overlay", _) => self.change_overlay(argument).map(Reply::Say),
            ("type", _) if !argument.is_empty() => self.table.play(&[argument]).and(say("")),
            ("odds", "") => self.odds().map(Reply::Page),
            ("rules", "") => Ok(Reply::Page(self.manual.clone())),
            ("help", "") => Ok(Reply::Page(help())),
            ("quit" | "q" | "exit", "") => Ok(Reply::Quit),
            _ => match self
                .table
                .play(&line.replace(", ", ",").split_whitespace().collect::<Vec<_>>())
            {
                Ok(()) => say(""),
                Err(error) if word.len() > 2 && word.chars().all(char::is_alphabetic) => {
                    Err(Error::input(format!("{error} (`help` lists the commands)")))
                }
                Err(error) => Err(error),
            },
        }
    }

    /// What the learners know.
    fn memories(&self) -> String {
        let text =
            |(seat, scene)| words::exhibit(self.table.session().seat_name(seat), &scene, false);
        let all: String = self.table.exhibits().into_iter().map(text).collect();
        fixed(&all)
    }

    fn odds(&self) -> Result<String> {
        let (position, asked) = (self.table.session().position(), (None, self.table.revision()));
        let study = Odds::of(position)?.study(position, asked, &Budget::default(), &|_| {})?;
        Ok(fixed(&words::study(&study, false)))
    }

    fn ask(&mut self, wish: Wish) -> Result<Reply> {
        if self.table.person_to_act().is_none() {
            return Err(Error::input(if self.table.session().outcome().is_some() {
                "it is over"
            } else {
                "it is not your turn"
            }));
        }
        self.wish = Some(wish);
        if wish == Wish::Go && self.hint().is_some() {
            self.follow_hint()?;
        }
        Ok(Reply::Say(String::new()))
    }

    fn change_overlay(&mut self, text: &str) -> Result<String> {
        let position = self.table.session().position();
        let (named, now) = (&position.offer().overlays, self.overlay.as_deref());
        let next =
            named.iter().position(|overlay| Some(overlay.name) == now).map_or(0, |index| index + 1);
        let chosen = match text {
            "" if !named.is_empty() => named.get(next).map(|overlay| overlay.name),
            _ => Some(text).filter(|text| !text.eq_ignore_ascii_case("off")),
        };
        chosen.map(|text| position.overlay(text)).transpose()?;
        self.overlay = chosen.map(str::to_owned);
        let help =
            named.iter().find(|overlay| Some(overlay.name) == chosen).map(|overlay| overlay.help);
        Ok(help.or(chosen).map_or("No overlay.".to_owned(), |what| format!("Lit: {what}.")))
    }

    fn export(&self, path: &Path) -> Result<Reply> {
        let (trace, session) = self
            .trace
            .as_ref()
            .ok_or(Error::input("there is no search to write: ask for a hint first"))?;
        TraceFile::new(path, false)?.write(Some(trace), session, ADVISER)?;
        Ok(Reply::Say(format!(
            "The search behind the hint is in {} ({} nodes).",
            path.display(),
            words::count(trace.nodes.len() as u64)
        )))
    }

    /// An opponent that is not one of the strengths counts as the strongest.
    fn change_strength(&mut self, change: isize) -> Result<Reply> {
        let agent = self.table.seats().find_map(|(_, agent)| agent);
        let level = agent
            .and_then(|agent| STRENGTHS.iter().position(|&name| name == agent.spec()))
            .unwrap_or(STRENGTHS.len() - 1);
        self.change_opponent(
            STRENGTHS[level.saturating_add_signed(change).min(STRENGTHS.len() - 1)],
        )
    }

    fn change_opponent(&mut self, spec: &str) -> Result<Reply> {
        let person = self.table.person();
        let others: Vec<_> =
            self.table.seats().map(|(seat, _)| seat).filter(|&seat| Some(seat) != person).collect();
        if others.is_empty() {
            return Err(Error::input("there is no opponent here"));
        }
        others.into_iter().try_for_each(|seat| self.table.reseat(seat, spec))?;
        Ok(Reply::Say(format!("You now play {spec}.")))
    }

    /// Whether the machine is playing on for the person.
    pub fn is_on_auto(&self) -> bool {
        self.wish == Some(Wish::Auto)
    }

    /// The thinking that is wanted now, if any is. Hand its answer to [`accept`](Self::accept).
    pub fn task(&mut self) -> Result<Option<Task>> {
        if let Some(errand) = self.table.errand() {
            return Ok(Some(Task { errand, advises: false, traced: false }));
        }
        let wish = self.wish.take().filter(|_| self.table.person_to_act().is_some());
        let errand = wish.map(|_| self.table.hint(ADVISER)).transpose()?;
        self.wish = wish;
        Ok(errand.map(|errand| Task { errand, advises: true, traced: wish != Some(Wish::Auto) }))
    }

    /// Acts on an answer, and returns its report unless the game has moved on without it.
    pub fn accept(&mut self, answer: Answer) -> Result<Option<Report<String>>> {
        let wish = if answer.advises { self.wish.take() } else { None };
        let Some(analysis) = self.table.accept(answer.finished)? else { return Ok(None) };
        if answer.advises {
            self.hint = Some((self.table.revision(), analysis.report.clone()));
            self.trace = analysis.trace.map(|trace| (trace, self.table.session().clone()));
            if matches!(wish, Some(Wish::Go | Wish::Auto)) {
                self.follow_hint()?;
            }
            self.wish = wish.filter(|&wish| wish == Wish::Auto);
        }
        Ok(Some(analysis.report))
    }

    /// The hint for the present position, if there is one.
    pub fn hint(&self) -> Option<&Report<String>> {
        self.hint
            .as_ref()
            .filter(|(revision, _)| *revision == self.table.revision())
            .map(|(_, report)| report)
    }

    /// The hint's actions up to the end of the turn or the first word from chance, and the spots that they touch.
    pub fn hinted_turn(&self) -> (Vec<String>, Vec<Spot>) {
        let line = self.hint().map_or(&[][..], |report| &report.lines[0].actions);
        let turn = self.table.session().first_turn(line);
        let spots =
            turn.iter().flat_map(|choice| &choice.picks).flat_map(Pick::spots).copied().collect();
        (turn.into_iter().map(|choice| choice.action).collect(), spots)
    }

    /// The hint in a sentence.
    pub fn hint_text(&self) -> Option<String> {
        let (report, (turn, _)) = (self.hint()?, self.hinted_turn());
        let labels = self.table.session().labels(&report.lines[0].actions);
        let (turn, later) = labels.split_at(turn.len());
        let then =
            if later.is_empty() { String::new() } else { format!(", then {}", brief(later, 4)) };
        Some(format!("Hint: {} ({}){then}", turn.join(" "), report.phrase(0)))
    }

    fn follow_hint(&mut self) -> Result<()> {
        self.wish = None;
        let (actions, _) = self.hinted_turn();
        // If the model refuses the step, playing it anyway brings out the reason.
        let actions = if actions.is_empty() {
            self.hint().map(|report| report.best().clone()).into_iter().collect()
        } else {
            actions
        };
        self.table.play(&actions.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

fn help() -> String {
    let commands: String = COMMANDS
        .iter()
        .map(|(name, argument, help)| words::item(&format!("{name} {argument}"), help))
        .collect();
    format!(
        "Type one or more actions, or a command, and press Enter. Where an action is a line of words, \
         a command with an argument needs a / before it.\n\n{commands}"
    )
}
