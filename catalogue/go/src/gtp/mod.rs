//! The engine's side of the Go Text Protocol, version 2, by Gunnar Farnebäck.

mod clock;
mod commands;

use std::io::{BufRead, Read, Write};

use commands::Player;
use kempelen_core::Result;
use kempelen_session::Protocol;

const LONGEST_LINE: u64 = 1 << 16;

pub const PROTOCOL: Protocol = Protocol { name: "gtp", serve };

/// The next line without its comment and its control characters. `None` stands for one that is too long.
fn next_line(input: &mut impl BufRead) -> Option<Option<String>> {
    let mut bytes = Vec::new();
    input
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)
        .ok()
        .filter(|&count| count > 0)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').ok().map(|_| None);
    }
    let text = String::from_utf8_lossy(&bytes).replace('\t', " ");
    Some(Some(
        text.chars()
            .take_while(|&sign| sign != '#')
            .filter(|&sign| !sign.is_control() && sign != '\u{feff}')
            .collect(),
    ))
}

fn serve(
    mut input: Box<dyn BufRead + Send>,
    mut output: Box<dyn Write + Send>,
    weights: &str,
) -> Result<()> {
    let mut player = Player::new(weights)?;
    while let Some(line) = next_line(&mut input) {
        let words: Vec<_> = line.iter().flat_map(|line| line.split_whitespace()).collect();
        let has_id =
            words.first().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let (id, command) = words.split_at(has_id.into());
        let reply = match command.split_first() {
            Some((name, arguments)) => player.obey(name, arguments),
            None if line.is_none() => Err("the line is too long".into()),
            None if has_id => Err("unknown command".into()),
            None => continue,
        };
        let (sign, text) = reply.map_or_else(|fault| ('?', fault), |text| ('=', text));
        let sent = write!(output, "{sign}{} {text}\n\n", id.concat()).and_then(|()| output.flush());
        if sent.is_err() || command.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}
