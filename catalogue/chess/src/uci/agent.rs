//! An outside engine as an agent.

use std::time::{Duration, Instant};

use kempelen_core::{Error, Player, Result};
use kempelen_search::{Cancel, DECISIVE, Line, Report};
use kempelen_session::{AgentKind, Analysis, GameKit, Job, Program, Situation, Strategy};

use crate::board::{Board, Move, Side};
use crate::notation::{fen, san};
use crate::rules::{Chess, State};

/// How long it may take to obey `stop`.
const TIME_TO_STOP: Duration = Duration::from_secs(2);
const SHUFFLED: &str = "UCI_Chess960";
const MOST_OPTIONS: usize = 1000;

struct Outsider {
    program: Program,
    /// The options that it has declared.
    declared: Vec<String>,
    /// The game's first position, and the moves since.
    first: Option<Board>,
    moves: Vec<Move>,
}

/// Takes what a line of `info` says of the best line into `report`. False if it has no such line.
fn hear(report: &mut Report<Move>, board: &Board, words: &[&str]) -> bool {
    let after = |name: &str| {
        words.iter().position(|word| *word == name).map_or(&[][..], |at| &words[at + 1..])
    };
    let number = |name| after(name).first()?.parse::<i64>().ok();
    report.nodes = number("nodes").map_or(report.nodes, i64::unsigned_abs);
    let mut now = *board;
    let read = |word: &&str| san::read(&now, word).ok().inspect(|&action| now.play(action));
    let actions: Vec<Move> = after("pv").iter().map_while(read).collect();
    if actions.is_empty()
        || words.get(1) == Some(&"string")
        || number("multipv").is_some_and(|rank| rank > 1)
    {
        return false;
    }
    let mate = number("mate").map(|moves| moves.clamp(-1000, 1000));
    let value = mate.map_or(number("cp").unwrap_or(0) as f64 / 100.0, |moves| {
        DECISIVE.copysign(moves as f64 - 0.5)
    });
    report.lines = vec![Line::new(actions, value)];
    report.lines[0].ends_in = mate.map(|moves| (2 * moves.abs() - i64::from(moves > 0)) as u32);
    (report.depth, report.proven) =
        (number("depth").map_or(report.depth, |depth| depth as u32), mate.is_some());
    true
}

/// The command `go` for a job.
fn go(job: &Job<'_>, mover: Side) -> String {
    let mut command = "go".to_owned();
    if let Some(mut clocks) = job.clocks {
        clocks.rotate_left(mover.index());
        let [white, black] =
            clocks.map(|clock| [clock.left, clock.increment].map(|time| time.as_millis()));
        command += &format!(
            " wtime {} btime {} winc {} binc {}",
            white[0].max(1),
            black[0].max(1),
            white[1],
            black[1]
        );
    }
    let time = job.budget.time.map(|time| time.as_millis().max(1) as u64);
    for (name, limit) in [
        ("depth", job.budget.depth.map(u64::from)),
        ("nodes", job.budget.nodes),
        ("movetime", time),
    ] {
        command += &limit.map_or(String::new(), |limit| format!(" {name} {limit}"));
    }
    command
}

impl Outsider {
    fn new(program: Program) -> Self {
        Self { program, declared: Vec::new(), first: None, moves: Vec::new() }
    }

    /// Sends `command`, and notes the options that are declared before the line `awaited`.
    fn converse(&mut self, command: &str, awaited: &str, cancel: &Cancel) -> Result<()> {
        let (to, deadline) = (format!("answer `{command}`"), self.program.ready_by());
        self.program.send(command);
        loop {
            let line = self.program.receive(&to, deadline, cancel)?;
            if line == awaited {
                return Ok(());
            }
            let name =
                line.strip_prefix("option name ").and_then(|rest| rest.split(" type ").next());
            let name = name.filter(|_| self.declared.len() < MOST_OPTIONS);
            self.declared.extend(name.map(|name| name.trim().to_owned()));
        }
    }

    fn start(&mut self, cancel: &Cancel) -> Result<()> {
        self.declared.clear();
        if self.program.start()? {
            self.converse("uci", "uciok", cancel)?;
            for (name, value) in self.program.options().to_vec() {
                let is_same = |other: &&String| {
                    other.replace(' ', "").eq_ignore_ascii_case(&name.replace(' ', ""))
                };
                let found = self.declared.iter().find(is_same);
                let name = found.ok_or_else(|| {
                    Error::unknown("option of the engine:", &name, &self.declared)
                })?;
                self.program.send(&format!("setoption name {name} value {value}"));
            }
            if self.declared.iter().any(|name| name == SHUFFLED) {
                self.program.note(SHUFFLED, "false");
            }
        }
        self.program.send("ucinewgame");
        self.converse("isready", "readyok", cancel)
    }

    fn ask(&mut self, at: &Situation<'_, Chess>, job: &mut Job<'_>) -> Result<Report<Move>> {
        if !self.program.is_running() {
            self.start(&job.budget.cancel)?;
        }
        let (board, program) = (&at.state.board, &mut self.program);
        let first = self.first.unwrap_or(*board);
        let is_960 = at.game.is_960 || first.is_shuffled();
        let wanted = if is_960 { "true" } else { "false" };
        match program.noted(SHUFFLED) {
            None if is_960 => {
                return Err(Error::input(format!("the engine does not offer {SHUFFLED}")));
            }
            Some(value) if value != wanted => {
                program.send(&format!("setoption name {SHUFFLED} value {wanted}"));
                program.note(SHUFFLED, wanted);
            }
            _ => {}
        }
        let moves: String = self
            .moves
            .iter()
            .map(|&action| format!(" {}", san::coordinates(action, is_960)))
            .collect();
        let keyword = if moves.is_empty() { "" } else { " moves" };
        program.send(&format!("position fen {}{keyword}{moves}", fen::write(&first.setup())));
        program.send(&go(job, board.side));

        let (mut deadline, mut cancel) = (program.done_by(job), job.budget.cancel.clone());
        let mut report = Report::of_line(vec![Move::NULL], 0.0, "pawns");
        loop {
            if cancel.is_cancelled() {
                program.send("stop");
                (deadline, cancel) = (Instant::now() + TIME_TO_STOP, Cancel::default());
            }
            let line = match program.receive("move", deadline, &cancel) {
                Err(_) if cancel.is_cancelled() => continue,
                line => line?,
            };
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ref words @ ["info", ..] if hear(&mut report, board, words) => {
                    (job.progress)(&at.spell_report(&report))
                }
                ["bestmove", ref rest @ ..] => {
                    let text = rest.first().unwrap_or(&"");
                    let action = san::read(board, text)
                        .map_err(|error| program.fault(format!("it played illegally: {error}")))?;
                    if *report.best() != action {
                        report.lines[0].actions = vec![action];
                    }
                    return Ok(report);
                }
                _ => {}
            }
        }
    }
}

impl Strategy<Chess> for Outsider {
    fn prepare(&mut self, _: &Chess, _: Player, cancel: &Cancel) -> Result<()> {
        self.start(cancel).inspect_err(|_| self.program.stop())
    }

    fn think(&mut self, at: &Situation<'_, Chess>, job: &mut Job<'_>) -> Result<Analysis> {
        let report = self.ask(at, job).inspect_err(|_| self.program.stop());
        Ok(at
            .spell_report(&report.or_else(|error| job.budget.cancel.check().and(Err(error)))?)
            .into())
    }

    fn observe(&mut self, _: &Chess, before: Option<&State>, action: Move) {
        if let Some(state) = before.filter(|_| action.dealt().is_none()) {
            self.first.get_or_insert(state.board);
            self.moves.push(action);
        }
    }
}

pub fn with_agent(kit: GameKit<Chess>) -> GameKit<Chess> {
    let help = "an outside engine that speaks UCI; it is not sandboxed";
    kit.outside(AgentKind::outside("uci", help, "quit"), Outsider::new)
}
