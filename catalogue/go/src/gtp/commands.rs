//! What each command does.

use std::str::FromStr;
use std::time::Instant;

use kempelen_core::{Game, Notation, Player as Seat, Rng};
use kempelen_search::Budget;
use kempelen_search::trace::Off;
use kempelen_session::files::TextStream;

use super::clock::Clock;
use crate::board::{Board, EMPTY};
use crate::engine::{Engine, RESIGNS_BELOW};
use crate::points::{COLUMNS, SIZES, at, distance, every, handicap, line, named};
use crate::rules::{Go, Move, Scoring, State};
use crate::survey::proposal;

const COMMANDS: [&str; 24] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "fixed_handicap",
    "place_free_handicap",
    "set_free_handicap",
    "play",
    "genmove",
    "undo",
    "time_settings",
    "time_left",
    "final_score",
    "final_status_list",
    "loadsgf",
    "reg_genmove",
    "showboard",
    "kgs-genmove_cleanup",
    "kgs-rules",
];
const SYNTAX: &str = "syntax error";

/// A failure is in the protocol's words.
type Reply<T = String> = Result<T, String>;

fn number<T: FromStr>(word: &str) -> Reply<T> {
    word.parse().map_err(|_| SYNTAX.into())
}

fn seconds(word: &str) -> Reply<f64> {
    number(word)
        .ok()
        .filter(|seconds: &f64| seconds.is_finite())
        .map(|seconds| seconds.max(0.0))
        .ok_or(SYNTAX.into())
}

fn colour(word: &str) -> Reply<Seat> {
    let index =
        ["b", "w", "black", "white"].iter().position(|name| name.eq_ignore_ascii_case(word));
    index.map(|index| Seat(index as u8 % 2)).ok_or(SYNTAX.into())
}

pub struct Player {
    game: Go,
    state: State,
    earlier: Vec<State>,
    engine: Engine,
    settings: Clock,
    clocks: [Clock; 2],
    rng: Rng,
}

impl Player {
    pub fn new(weights: &str) -> kempelen_core::Result<Self> {
        let (game, (earlier, settings, clocks)) =
            (crate::from_spec("go:size=19")?, Default::default());
        Ok(Self {
            game,
            state: game.start(),
            earlier,
            engine: Engine::by(weights)?,
            settings,
            clocks,
            rng: Rng::new(Rng::fresh_seed()),
        })
    }

    fn begin(&mut self, state: State) {
        (self.state, self.earlier, self.engine, self.clocks) =
            (state, Vec::new(), self.engine.fresh(), [self.settings; 2]);
    }

    /// The position with `seat` to move. A controller may ask for any move at any time.
    fn facing(&self, seat: Seat) -> State {
        let mut state = self.state.clone();
        if state.flow.mover != seat {
            (state.flow.mover, state.flow.ko, state.flow.passes) = (seat, 0, 0);
        }
        (state.flow.passes, state.moves, state.dead) = (state.flow.passes.min(1), 0, None);
        state
    }

    fn make(&mut self, before: &State, action: Move) {
        self.earlier.push(std::mem::replace(&mut self.state, self.game.child(before, action)));
        self.engine.advance(&self.game, action);
    }

    fn play(&mut self, seat: Seat, vertex: &str) -> Reply<()> {
        let state = self.facing(seat);
        if !vertex.eq_ignore_ascii_case("pass") && named(*SIZES.end(), vertex).is_none() {
            return Err(SYNTAX.into());
        }
        let action = self.game.parse_action(&state, vertex).map_err(|_| "illegal move")?;
        self.make(&state, action);
        Ok(())
    }

    fn generate(&mut self, command: &str, seat: Seat) -> String {
        let (started, state) = (Instant::now(), self.facing(seat));
        let game = Go { proposes: command != "kgs-genmove_cleanup", ..self.game };
        let budget = Budget {
            time: Some(self.clocks[seat.index()].allot(game.pace(&state).turns)),
            ..Budget::default()
        };
        let report =
            self.engine.decide((&game, &state), (&budget, self.rng.bits()), &mut Off, &mut |_| {});
        if command == "genmove" && self.engine.is_hopeless(&state, &report, RESIGNS_BELOW) {
            return "resign".into();
        } else if command != "reg_genmove" {
            self.make(&state, *report.best());
            self.clocks[seat.index()].charge(started.elapsed());
        }
        game.action_text(&state, *report.best())
    }

    fn give(&mut self, stones: Option<Vec<usize>>, fault: &str) -> Reply {
        let stones = stones
            .filter(|stones| (2..self.game.size.pow(2)).contains(&stones.len()))
            .ok_or(fault)?;
        if self.state.board.stone_count() > 0 {
            return Err("board not empty".into());
        }
        self.begin(State::new(
            Board::with(self.game.size, |point| if stones.contains(&point) { 0 } else { EMPTY }),
            Seat(1),
        ));
        Ok(self.game.names(&stones).join(" "))
    }

    /// The fixed places as far as they go, and then those furthest from all others, off the edge if that can be.
    fn spread(&self, count: usize) -> Option<Vec<usize>> {
        let size = self.game.size;
        let mut stones =
            (2..=count.min(9)).rev().find_map(|count| handicap(size, count)).unwrap_or_default();
        while stones.len() < count {
            let room = |&point: &usize| {
                (line(size, point).min(3), stones.iter().map(|&stone| distance(stone, point)).min())
            };
            stones.push(every(size).filter(|point| !stones.contains(point)).max_by_key(room)?);
        }
        Some(stones)
    }

    fn chosen(&self, vertices: &[&str]) -> Option<Vec<usize>> {
        let stones: Vec<_> =
            vertices.iter().map(|vertex| named(self.game.size, vertex)).collect::<Option<_>>()?;
        (1..stones.len()).all(|index| !stones[..index].contains(&stones[index])).then_some(stones)
    }

    fn counted(&self) -> (State, crate::score::Count) {
        let mut state = self.state.clone();
        state.set_dead(proposal(&state.board));
        let count = self.game.count(&state, state.dead());
        (state, count)
    }

    fn status_list(&self, status: &str) -> Reply {
        let (state, count) = self.counted();
        let statuses = ["alive", "dead", "seki"];
        let wanted =
            statuses.iter().position(|name| name.eq_ignore_ascii_case(status)).ok_or(SYNTAX)?;
        let has_it = |stone: &usize| {
            usize::from(state.dead().contains(stone)) + 2 * usize::from(count.seki.contains(stone))
                == wanted
        };
        let heads =
            every(self.game.size).filter(|&point| state.board.head(point) == point).filter(has_it);
        Ok(heads
            .map(|head| self.game.names(&Vec::from_iter(state.board.stones(head))).join(" "))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// Loads the position before the move with this number.
    fn load(&mut self, file: &str, number: usize) -> kempelen_core::Result<()> {
        let is_file = std::path::Path::new(file).is_file() && file != "-";
        let missing = |cause: &str| kempelen_core::Error::input(cause);
        let stream = is_file
            .then(|| TextStream::open(file.as_ref(), None))
            .ok_or(missing("there is none of that name"))??;
        let transcript =
            (crate::sgf::FORMAT.read)(stream).next().ok_or(missing("it holds no game"))??;
        self.game = crate::from_spec(&transcript.game)?;
        self.begin(
            transcript
                .from
                .map_or_else(|| Ok(self.game.start()), |from| self.game.parse_position(&from))?,
        );
        self.game.handicap = 0;
        for text in transcript.moves.iter().take(number.saturating_sub(1)) {
            self.make(&self.state.clone(), self.game.parse_action(&self.state, text)?);
        }
        Ok(())
    }

    fn diagram(&self) -> String {
        let size = self.game.size;
        let signs = |row| {
            (0..size).map(move |column| {
                [" X", " O", " ."][usize::from(self.state.board.colour(at(column, row)))]
            })
        };
        let rows =
            (0..size).map(|row| format!("\n{:>2}{}", size - row, signs(row).collect::<String>()));
        rows.chain(["\n  ".to_owned()])
            .chain(COLUMNS[..size].chars().map(|letter| format!(" {letter}")))
            .collect()
    }

    pub fn obey(&mut self, command: &str, arguments: &[&str]) -> Reply {
        match (command, arguments) {
            ("protocol_version", []) => return Ok("2".into()),
            ("name", []) => return Ok("Kempelen".into()),
            ("version", []) => return Ok(env!("CARGO_PKG_VERSION").into()),
            ("known_command", [name]) => return Ok(COMMANDS.contains(name).to_string()),
            ("list_commands", []) => return Ok(COMMANDS.join("\n")),
            ("showboard", []) => return Ok(self.diagram()),
            ("genmove" | "reg_genmove" | "kgs-genmove_cleanup", [seat]) => {
                return Ok(self.generate(command, colour(seat)?));
            }
            ("fixed_handicap", [count]) => {
                return self
                    .give(handicap(self.game.size, number(count)?), "invalid number of stones");
            }
            ("place_free_handicap", [count]) => {
                return self.give(self.spread(number(count)?), "invalid number of stones");
            }
            ("final_score", []) => return Ok(self.counted().1.result()),
            ("final_status_list", [status]) => return self.status_list(status),
            ("quit", _) => {}
            ("boardsize", [size]) => {
                self.game.size = Some(number(size)?)
                    .filter(|size| SIZES.contains(size))
                    .ok_or("unacceptable size")?;
                self.begin(self.game.start());
            }
            ("clear_board", []) => self.begin(self.game.start()),
            ("komi", [komi]) => {
                self.game.komi =
                    Some(number::<f64>(komi)?).filter(|komi| komi.is_finite()).ok_or(SYNTAX)?;
                self.engine = self.engine.fresh();
            }
            ("kgs-rules", [rules]) => {
                self.game.has_superko = !rules.eq_ignore_ascii_case("japanese");
                self.game.scoring =
                    if self.game.has_superko { Scoring::Area } else { Scoring::Territory };
                self.engine = self.engine.fresh();
            }
            ("set_free_handicap", vertices) => {
                drop(self.give(self.chosen(vertices), "bad vertex list")?)
            }
            ("play", [seat, vertex]) => self.play(colour(seat)?, vertex)?,
            ("undo", []) => {
                (self.state, self.engine) =
                    (self.earlier.pop().ok_or("cannot undo")?, self.engine.fresh())
            }
            ("time_settings", [main, period, stones]) => {
                self.settings = Clock::new(seconds(main)?, seconds(period)?, number(stones)?);
                self.clocks = [self.settings; 2];
            }
            ("time_left", [seat, left, stones]) => {
                self.clocks[colour(seat)?.index()].set(seconds(left)?, number(stones)?)
            }
            ("loadsgf", [file, rest @ ..]) if rest.len() < 2 => {
                let number = rest.first().map_or(Ok(usize::MAX), |word| number(word))?;
                self.load(file, number).map_err(|error| format!("cannot load file: {error}"))?;
            }
            _ if COMMANDS.contains(&command) => return Err(SYNTAX.into()),
            _ => return Err("unknown command".into()),
        }
        Ok(String::new())
    }
}
