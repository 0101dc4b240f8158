//! The brain's side of the Gomocup protocol, by Petr Laštovička.

use std::io::{BufRead, Read, Write};
use std::time::Duration;

use kempelen_core::{Error, Notation, Player, Result, quoted};
use kempelen_session::{Protocol, Registry, Request, Thinker};

use super::geometry::SIZES;
use super::present::name;
use super::rules::Gomoku;

const LONGEST_LINE: u64 = 1 << 16;
/// The brain's stones are always Black's, whoever began: the rules are the same for both.
const OWN: Player = Player(0);
/// What is kept back from each limit, for the pipes and for the manager.
const RESERVE: Duration = Duration::from_millis(25);

pub const PROTOCOL: Protocol = Protocol { name: "gomocup", serve };

struct Brain {
    registry: Registry,
    weights: String,
    size: Option<usize>,
    stones: Vec<(u16, Player)>,
    /// The protocol's bits: 1 is exactly five, and the higher ones are games that it does not play.
    rule: u64,
    /// Limits in milliseconds and in bytes.
    turn_time: u64,
    time_left: Option<u64>,
    has_match_limit: bool,
    memory: Option<u64>,
}

impl Brain {
    fn size(&self) -> Result<usize> {
        self.size.ok_or(Error::input("START must come first"))
    }

    fn start(&mut self, sides: &str) -> Result<String> {
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        let size = width
            .trim()
            .parse()
            .ok()
            .filter(|size| SIZES.contains(size) && width.trim() == height.trim());
        let fault = format!(
            "the board must be a square of {} to {}, not {}",
            SIZES.start(),
            SIZES.end(),
            quoted(sides)
        );
        (self.size, self.stones) = (Some(size.ok_or(Error::input(fault))?), Vec::new());
        Ok("OK".into())
    }

    /// Keys that it has no use for, and values that it cannot read, are ignored as the protocol asks.
    fn note(&mut self, setting: &str) {
        let Some((key, value)) = setting
            .split_once(' ')
            .and_then(|(key, value)| Some((key, value.trim().parse::<i64>().ok()?)))
        else {
            return;
        };
        let value = value.max(0) as u64;
        match key.to_lowercase().as_str() {
            "timeout_turn" => self.turn_time = value,
            "timeout_match" => {
                (self.has_match_limit, self.time_left) =
                    (value > 0, self.time_left.or(Some(value).filter(|&time| time > 0)))
            }
            "time_left" => self.time_left = Some(value),
            "max_memory" => self.memory = Some(value).filter(|&bytes| bytes > 0),
            "rule" => self.rule = value,
            _ => {}
        }
    }

    fn cell(&self, point: &str) -> Result<u16> {
        let size = self.size()?;
        let along = |word: &str| word.trim().parse::<usize>().ok().filter(|&along| along < size);
        let cell =
            point.split_once(',').and_then(|(x, y)| Some((along(y)? * size + along(x)?) as u16));
        cell.ok_or_else(|| {
            Error::input(format!("{} is not a point X,Y from 0 to {}", quoted(point), size - 1))
        })
    }

    fn put(&mut self, point: &str, side: Player) -> Result<()> {
        let cell = self.cell(point)?;
        if self.stones.iter().any(|&(other, _)| other == cell) {
            return Err(Error::input(format!("there is a stone on {}", quoted(point))));
        }
        self.stones.push((cell, side));
        Ok(())
    }

    fn set_up(&mut self, lines: &[String]) -> Result<()> {
        let before = std::mem::take(&mut self.stones);
        let add =
            |line: &String| match line.rsplit_once(',').map(|(point, field)| (point, field.trim()))
            {
                Some((point, "1")) => self.put(point, OWN),
                Some((point, "2")) => self.put(point, OWN.other()),
                _ => Err(Error::input(format!("{} is not X,Y,1 or X,Y,2", quoted(line)))),
            };
        lines.iter().try_for_each(add).inspect_err(|_| self.stones = before)
    }

    fn take_back(&mut self, point: &str) -> Result<String> {
        let cell = self.cell(point)?;
        let index = self.stones.iter().position(|&(other, _)| other == cell);
        self.stones.remove(
            index.ok_or_else(|| Error::input(format!("there is no stone on {}", quoted(point))))?,
        );
        Ok("OK".into())
    }

    fn play(&mut self) -> Result<String> {
        if self.rule > 1 {
            return Err(Error::input(format!(
                "rule {} is not played here: only 0 and 1 are",
                self.rule
            )));
        }
        let (size, is_exact) = (self.size()?, self.rule == 1);
        let game = Gomoku::new(size, is_exact);
        let text = game.position_text(&game.with_stones(self.stones.iter().copied(), OWN));
        let session = self
            .registry
            .open(&format!("gomoku:size={size},exact={is_exact}"), 0)?
            .set_up(Some(&text), 0)?;
        let share = self.time_left.filter(|_| self.has_match_limit).map(|left| left / 15);
        let time =
            Duration::from_millis(self.turn_time.min(share.unwrap_or(u64::MAX)).min(3_600_000));
        let time = time.saturating_sub(RESERVE.min(time / 2) + time / 50).as_millis().max(1);
        let megabytes =
            self.memory.map_or(256, |bytes| (bytes >> 20).saturating_sub(16).clamp(1, 256));
        let recruit = session.position().offer().roster.recruit_with(
            &format!("best:time={time}ms,memory={megabytes}"),
            &[("weights", self.weights.clone())],
        )?;
        let report = Thinker::new(&recruit, 0, OWN).act(&session, Request::default())?.report;
        let cell = (0..(size * size) as u16)
            .find(|&cell| name(&game, cell) == *report.best())
            .unwrap_or_default();
        self.stones.push((cell, OWN));
        let (x, y) = (usize::from(cell) % size, usize::from(cell) / size);
        Ok(format!(
            "MESSAGE depth {}, {}, {} nodes\r\n{x},{y}",
            report.depth,
            report.phrase(0),
            report.nodes
        ))
    }
}

fn serve(
    mut input: Box<dyn BufRead + Send>,
    mut output: Box<dyn Write + Send>,
    weights: &str,
) -> Result<()> {
    super::learning::syllabus().weights(weights)?;
    let mut registry = Registry::default();
    registry.add(super::entry());
    let mut brain = Brain {
        registry,
        weights: weights.to_owned(),
        size: None,
        stones: Vec::new(),
        rule: 0,
        turn_time: 5000,
        time_left: None,
        has_match_limit: true,
        memory: None,
    };
    let mut lines = std::iter::from_fn(|| {
        let mut bytes = Vec::new();
        (input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok()? > 0)
            .then(|| kempelen_session::files::decode(&bytes))
    })
    .flat_map(|text| text.lines().map(|line| line.trim().to_owned()).collect::<Vec<_>>())
    .filter(|line| !line.is_empty());
    while let Some(line) = lines.next() {
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((&*line, ""), |(word, rest)| (word, rest.trim()));
        let reply = match word.to_uppercase().as_str() {
            "START" | "RECTSTART" => brain.start(rest),
            "RESTART" => brain.size().and_then(|size| brain.start(&size.to_string())),
            "BEGIN" => brain.play(),
            "TURN" => brain.put(rest, OWN.other()).and_then(|()| brain.play()),
            "BOARD" => {
                let mut stones =
                    lines.by_ref().take_while(|line| !line.eq_ignore_ascii_case("DONE"));
                let kept: Vec<_> = stones.by_ref().take(SIZES.end().pow(2) + 1).collect();
                stones.for_each(drop);
                brain.set_up(&kept).and_then(|()| brain.play())
            }
            "PLAY" => brain.put(rest, OWN).map(|()| rest.to_owned()),
            "TAKEBACK" => brain.take_back(rest),
            "ABOUT" => Ok(format!(
                r#"name="Kempelen", version="{}", author="the Kempelen project""#,
                env!("CARGO_PKG_VERSION")
            )),
            "INFO" => {
                brain.note(rest);
                continue;
            }
            "END" => break,
            _ => Ok(format!("UNKNOWN {} is not a command", quoted(word))),
        };
        let reply = reply.unwrap_or_else(|error| format!("ERROR {error}"));
        if write!(output, "{reply}\r\n").and_then(|()| output.flush()).is_err() {
            break;
        }
    }
    Ok(())
}
