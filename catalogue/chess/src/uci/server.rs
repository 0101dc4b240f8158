//! The engine's side. One thread reads, one searches, and this one keeps the time and answers.

use std::collections::VecDeque;
use std::io::{BufRead, Read, Write};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use kempelen_common::number_in;
use kempelen_core::{Error, Result, Rng, quoted};
use kempelen_search::exact::perft;
use kempelen_search::trace::Off;
use kempelen_search::{Budget, Cancel, Report};

use super::bench;
use super::go::{Go, info};
use super::options::Options;
use crate::board::{Board, Move, STANDARD_START};
use crate::book::Book;
use crate::engine::{Engine, Pacer, Question, Repertoire, Style};
use crate::eval::{Weights, syllabus};
use crate::movement::{Evaluation, Movement};
use crate::notation::san;
use crate::pgn::{first_board, read_move};
use crate::rules::State;

const LONGEST_COMMAND: u64 = 1 << 20;

enum Event {
    Line(String),
    InputEnded,
    /// The search gives the engine back, with its best line.
    Searched(Box<Engine>, Vec<Move>),
}

#[derive(Clone)]
struct Mouth(Arc<Mutex<Box<dyn Write + Send>>>);

impl Mouth {
    /// If no one listens any more, the input ends too.
    fn say(&self, line: impl AsRef<str>) {
        let mut output = self.0.lock().expect("no search panicked");
        let _ = output
            .write_all(format!("{}\n", line.as_ref()).as_bytes())
            .and_then(|()| output.flush());
    }
}

/// A `go` that has not had its `bestmove`.
struct Search {
    cancel: Cancel,
    pacer: Arc<Pacer>,
    /// While it ponders or is infinite, its answer waits for `ponderhit` or `stop`.
    ponders: bool,
    is_infinite: bool,
    has_limit: bool,
    deadline: Option<Instant>,
    answer: Option<Vec<Move>>,
}

struct Server {
    mouth: Mouth,
    events: Sender<Event>,
    options: Options,
    style: Style,
    /// It is made when it is first needed, and is away during a search.
    engine: Option<Engine>,
    /// `None` after a `position` that was refused.
    state: Option<State>,
    repertoire: Repertoire,
    search: Option<Search>,
}

impl Server {
    fn obey(&mut self, command: &str, words: &[&str]) -> Result<()> {
        match command {
            "uci" => {
                self.mouth.say(concat!("id name Kempelen ", env!("CARGO_PKG_VERSION")));
                self.mouth.say("id author the Kempelen project");
                Options::declarations().for_each(|line| self.mouth.say(line));
                self.mouth.say("uciok");
            }
            "isready" => self.mouth.say("readyok"),
            "ucinewgame" => self.engine = None,
            "setoption" => self.set_option(words)?,
            "position" => self.set_position(words)?,
            "go" if words.first() == Some(&"perft") => self.divide(words.get(1).unwrap_or(&""))?,
            "go" => self.go(words),
            "stop" | "ponderhit" => self.steer(command == "stop"),
            "bench" => {
                let depth = words
                    .first()
                    .map_or(Ok(bench::DEPTH), |word| number_in("the depth", word, 1..=30))?;
                bench::bench(&self.style, depth).iter().for_each(|line| self.mouth.say(line));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_option(&mut self, words: &[&str]) -> Result<()> {
        let words = words.strip_prefix(&["name"]).unwrap_or(words);
        let split = words.iter().position(|word| *word == "value").unwrap_or(words.len());
        let value = words.get(split + 1..).unwrap_or_default().join(" ");
        match self.options.set(&words[..split].join(" "), &value)? {
            "Hash" | "Clear Hash" => self.engine = None,
            "OwnBook" | "BookFile" => {
                self.repertoire = Repertoire::default();
                if self.options.is_on("OwnBook") {
                    let file = self.options.book_file.as_str();
                    self.repertoire = Repertoire::new(Book::named(if file.is_empty() {
                        "built-in"
                    } else {
                        file
                    })?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn set_position(&mut self, words: &[&str]) -> Result<()> {
        self.state = None;
        let split = words.iter().position(|word| *word == "moves").unwrap_or(words.len());
        let first = match words[..split] {
            ["startpos"] => first_board(None)?,
            ["fen", ref fields @ ..] => first_board(Some(&fields.join(" ")))?,
            _ => return Err(Error::input("position needs `startpos`, or `fen` and a FEN")),
        };
        let (mut state, mut repertoire) =
            (State::new(first), Repertoire::new(self.repertoire.book.clone()));
        for word in words.iter().skip(split + 1) {
            let place = |error: Error| {
                error.at(format!("{}'s move {}", state.board.side.name(), state.board.number))
            };
            let action = read_move(&state.board, word).map_err(place)?;
            repertoire.hear(&state.board, action);
            state.play(action);
        }
        (self.state, self.repertoire) = (Some(state), repertoire);
        Ok(())
    }

    fn divide(&self, depth: &str) -> Result<()> {
        let depth = number_in("the depth", depth, 1..=20_u32)?;
        let (board, mut total) =
            (self.state.as_ref().ok_or(Error::input("there is no position"))?.board, 0);
        for action in board.moves() {
            let nodes = perft(
                (&Movement::default(), &board.after(action)),
                depth - 1,
                &Budget::default(),
                &|_| {},
            )?;
            self.mouth.say(format!(
                "{}: {nodes}",
                san::coordinates(action, self.options.is_on("UCI_Chess960"))
            ));
            total += nodes;
        }
        self.mouth.say(format!("\nNodes searched: {total}"));
        Ok(())
    }

    fn go(&mut self, words: &[&str]) {
        let (started, options) = (Instant::now(), &self.options);
        let Some(state) = self.state.clone() else { return self.mouth.say("bestmove 0000") };
        let (go, board) = (Go::parse(&state.board, words), state.board);
        go.faults.iter().for_each(|fault| self.mouth.say(format!("info string {fault}")));
        let (clock, small) =
            (go.clock(board.side), |name| go.get(name).map(|n| n.min(1000) as u32));
        let moves_left = small("movestogo").filter(|&moves| moves > 0);
        let mut pacer = clock
            .map_or_else(Pacer::untimed, |clock| Pacer::new(clock, moves_left, options.overhead()));
        let fixed = go.get("movetime").map(|time| Duration::from_millis(time - (time / 20).min(3)));
        (pacer.most, pacer.mate) = (pacer.most.min(fixed.unwrap_or(Duration::MAX)), small("mate"));
        let handicap = options.handicap();
        // A selective search may need some depth beyond a mate's length, but must end if there is none.
        let for_mate =
            small("mate").filter(|_| pacer.most == Duration::MAX).map(|moves| 4 * moves + 10);
        let is_forced = clock.is_some() && board.count_moves() == 1;
        let budget = Budget {
            depth: small("depth").or(for_mate).or(is_forced.then_some(4)),
            nodes: go.get("nodes").into_iter().chain(handicap.map(|(_, nodes)| nodes)).min(),
            threads: options.number("Threads"),
            ..Budget::default()
        };
        let (pacer, seed) =
            (Arc::new(pacer), if handicap.is_some() { Rng::fresh_seed() } else { 0 });
        let known = self.repertoire.book.choose(&board, &mut Rng::new(Rng::fresh_seed()));
        let answer = match known.filter(|_| go.only.is_empty() && !go.is_infinite) {
            None if !board.can_move() => {
                self.mouth.say(if board.in_check() {
                    "info depth 0 score mate 0"
                } else {
                    "info depth 0 score cp 0"
                });
                Some(Vec::new())
            }
            known => known.map(|action| vec![action]),
        };
        let search = self.search.insert(Search {
            cancel: budget.cancel.clone(),
            has_limit: pacer.most < Duration::MAX
                || budget.depth.is_some()
                || budget.nodes.is_some(),
            pacer: pacer.clone(),
            ponders: go.ponders,
            is_infinite: go.is_infinite,
            deadline: None,
            answer,
        });
        if !go.ponders && !go.is_infinite {
            pacer.start();
            search.deadline = started.checked_add(pacer.most);
        }
        if search.answer.is_some() {
            return;
        }
        let mut engine = self
            .engine
            .take()
            .unwrap_or_else(|| Engine::new(self.style.clone(), options.number("Hash")));
        engine.style.oversight = handicap.map_or(0.0, |(oversight, _)| oversight);
        let (lines, is_960) = (options.number("MultiPV"), options.is_on("UCI_Chess960"));
        let (mouth, events, repertoire) =
            (self.mouth.clone(), self.events.clone(), self.repertoire.clone());
        std::thread::spawn(move || {
            let (biases, only, pacer) = (repertoire.biases(), &go.only, Some(&*pacer));
            let question =
                Question { lines, seed, biases, only, pacer, ..Question::new(&state, &budget) };
            let tell = &mut |report: &Report<Move>| {
                mouth.say(info(report, started.elapsed(), is_960).join("\n"))
            };
            let mut report = engine.search(&question, &mut Off, tell);
            tell(&report);
            let _ =
                events.send(Event::Searched(Box::new(engine), report.lines.swap_remove(0).actions));
        });
    }

    /// `stop`, or else `ponderhit`.
    fn steer(&mut self, stops: bool) {
        let Some(search) = &mut self.search else { return };
        if stops {
            search.cancel.cancel();
            (search.ponders, search.is_infinite, search.deadline) = (false, false, None);
        } else if std::mem::take(&mut search.ponders) {
            search.pacer.start();
            search.deadline = Instant::now().checked_add(search.pacer.most);
        }
    }

    fn answer_if_due(&mut self) {
        let due = self
            .search
            .take_if(|search| search.answer.is_some() && !search.ponders && !search.is_infinite);
        let Some(line) = due.and_then(|search| search.answer) else { return };
        let write = |&action: &Move| san::coordinates(action, self.options.is_on("UCI_Chess960"));
        let reply = line.get(1).map_or(String::new(), |reply| format!(" ponder {}", write(reply)));
        self.mouth.say(format!("bestmove {}{reply}", write(line.first().unwrap_or(&Move::NULL))));
    }
}

/// A line's command and what follows it. As the protocol asks, unknown words in front are passed over.
fn split(line: &str) -> Option<(&str, Vec<&str>)> {
    const COMMANDS: [&str; 12] = [
        "uci",
        "debug",
        "isready",
        "setoption",
        "register",
        "ucinewgame",
        "position",
        "go",
        "stop",
        "ponderhit",
        "quit",
        "bench",
    ];
    let mut words = line.trim_start_matches('\u{feff}').split_whitespace();
    Some((words.find(|word| COMMANDS.contains(word))?, words.collect()))
}

/// Speaks UCI until `quit`. At the end of the input it first finishes any search that has a limit,
/// so that commands can be piped in.
pub fn serve(
    mut input: Box<dyn BufRead + Send>,
    output: Box<dyn Write + Send>,
    weights: &str,
) -> Result<()> {
    let mut style = Style::default();
    style.game.evaluation = Evaluation::Tapered(Weights::new(syllabus().weights(weights)?));
    let (events, inbox) = channel();
    let lines = events.clone();
    std::thread::spawn(move || {
        let mut line = Vec::new();
        while input
            .by_ref()
            .take(LONGEST_COMMAND)
            .read_until(b'\n', &mut line)
            .is_ok_and(|size| size > 0)
            && lines.send(Event::Line(String::from_utf8_lossy(&line).into_owned())).is_ok()
        {
            line.clear();
        }
        lines.send(Event::InputEnded)
    });
    let mut server = Server {
        mouth: Mouth(Arc::new(Mutex::new(output))),
        events,
        options: Options::default(),
        style,
        engine: None,
        state: Some(State::new(Board::start(STANDARD_START))),
        repertoire: Repertoire::default(),
        search: None,
    };
    // Commands that came during a search, and wait for its end.
    let (mut waiting, mut is_ending) = (VecDeque::<String>::new(), false);
    loop {
        let is_endless =
            |search: &Search| search.ponders || search.is_infinite || !search.has_limit;
        if is_ending && server.search.as_ref().is_some_and(is_endless) {
            server.steer(true);
        }
        server.answer_if_due();
        let (line, has_waited) = match (&server.search, waiting.is_empty()) {
            (None, false) => (waiting.pop_front().unwrap_or_default(), true),
            (None, true) if is_ending => return Ok(()),
            (search, _) => {
                let deadline = search.as_ref().and_then(|search| search.deadline);
                let left = deadline
                    .map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
                match inbox.recv_timeout(left) {
                    Ok(Event::Line(line)) => (line, false),
                    Ok(Event::Searched(engine, line)) => {
                        server.engine = Some(*engine);
                        server
                            .search
                            .iter_mut()
                            .for_each(|search| search.answer = Some(line.clone()));
                        continue;
                    }
                    Err(RecvTimeoutError::Timeout) => ("stop".to_owned(), true),
                    Ok(Event::InputEnded) | Err(RecvTimeoutError::Disconnected) => {
                        is_ending = true;
                        continue;
                    }
                }
            }
        };
        let Some((command, words)) = split(&line) else {
            if !line.trim().is_empty() {
                server.mouth.say(format!("info string unknown command {}", quoted(line.trim())));
            }
            continue;
        };
        // A `stop` that comes behind a waiting `go` is meant for that one.
        let is_urgent = has_waited
            || command == "isready"
            || matches!(command, "stop" | "ponderhit")
                && !waiting.iter().any(|line| line.starts_with("go"));
        if command == "quit" {
            server.steer(true);
            waiting.clear();
            is_ending = true;
        } else if server.search.is_some() && !is_urgent {
            if command == "stop" && server.search.as_ref().is_some_and(is_endless) {
                server.steer(true);
            }
            waiting.push_back(format!("{command} {}", words.join(" ")));
        } else if let Err(fault) = server.obey(command, &words) {
            server.mouth.say(format!("info string {fault}"));
        }
    }
}
