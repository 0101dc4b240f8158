//! Results put into words for people.

use kempelen_core::grouped;
use kempelen_core::scene::{Part, Scene, View};
use kempelen_core::{Player, Turn, brief};
use kempelen_render::text::{self, Look};
use kempelen_search::Report;
use kempelen_session::{Comparison, LoggedTurn, Session, Study};

/// The width of text that is not on a full screen.
pub const WIDTH: usize = 80;
/// The height of a plot there.
pub const PLOT_ROWS: usize = 19;

/// A count with its thousands set apart.
pub fn count(number: u64) -> String {
    grouped(&number.to_string())
}

/// How much was done, how long it took, and the rate.
pub fn effort(done: u64, what: &str, seconds: f64) -> String {
    let rate = if seconds >= 0.01 && done as f64 >= 10.0 * seconds {
        format!(" ({} a second)", count((done as f64 / seconds) as u64))
    } else {
        String::new()
    };
    format!("{} {what} in {seconds:.3} s{rate}", count(done))
}

/// One line on how far a search has got.
pub fn search_line(session: &Session, report: &Report<String>) -> String {
    format!(
        "depth {} · {} · {} nodes · {}",
        report.depth,
        report.phrase(0),
        count(report.nodes),
        brief(&session.labels(&report.lines[0].actions), 12)
    )
}

pub fn turn_line(session: &Session, turn: &LoggedTurn) -> String {
    // The cards of a deal that were not seen would fill the log.
    let is_deal = turn.mover.is_none() && turn.labels.len() > 4;
    let labels = turn.labels.iter().map(String::as_str).filter(|label| !is_deal || *label != "?");
    format!(
        "{}: {}",
        turn.mover
            .map_or(if turn.is_late { "After" } else { "Chance" }, |seat| session.seat_name(seat)),
        labels.collect::<Vec<_>>().join(" ")
    )
}

/// A line for each turn, or for each number where two players' turns share one.
pub fn log_lines(session: &Session, turns: &[LoggedTurn]) -> Vec<String> {
    let line = |turns: &[LoggedTurn]| match turns[0].number {
        None => turn_line(session, &turns[0]),
        Some(number) => {
            let gap = (turns[0].mover != Some(Player(0))).then(|| "…".to_owned());
            let labels = gap.into_iter().chain(turns.iter().map(|turn| turn.labels.join(" ")));
            format!(
                "{number:>3}. {}",
                labels.map(|label| format!("{label:<9}")).collect::<String>()
            )
        }
    };
    turns
        .chunk_by(|one, next| one.number.is_some() && one.number == next.number)
        .map(line)
        .collect()
}

/// Whether a board with two ends is turned round for `view`.
pub fn is_flipped(view: &View) -> bool {
    view.seat == Some(Player(1))
}

/// Legal actions as people write them.
pub fn labels(session: &Session, actions: Vec<String>) -> Vec<String> {
    actions.into_iter().map(|action| session.position().label(&action).unwrap_or(action)).collect()
}

/// A scene with its gauges and legend, for printing.
pub fn picture(scene: &Scene, view: &View, colour: bool) -> String {
    let look = Look { colour, flipped: is_flipped(view), room: (WIDTH, 40), ..Look::default() };
    let legend = text::legend(scene, &look).join("   ");
    let parts = [
        text::draw(scene, &look).to_text(colour),
        text::gauges(&scene.gauges, WIDTH, colour).to_text(colour),
        legend + "\n",
    ];
    parts.into_iter().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

/// One part of a scene, in about so many `rows`.
pub fn part(part: Part, rows: usize, colour: bool) -> String {
    let look = Look { colour, room: (WIDTH, rows), ..Look::default() };
    text::draw(&Scene::new(vec![part], Vec::new()), &look).to_text(colour)
}

/// A study's plots and tables, its exact values beside the simulated ones, and its remarks.
pub fn study(study: &Study, colour: bool) -> String {
    let mut blocks: Vec<_> =
        study.parts.iter().map(|it| part(it.clone(), PLOT_ROWS, colour)).collect();
    if !study.comparisons.is_empty() {
        let heading = ["", "exact", "simulated"].map(String::from);
        let rows: Vec<_> =
            [heading].into_iter().chain(study.comparisons.iter().map(Comparison::cells)).collect();
        let [first, second] =
            [0, 1].map(|at| rows.iter().map(|row| row[at].chars().count()).fold(0, usize::max));
        let line = |[name, exact, simulated]: &[String; 3]| {
            format!("{name:<first$}  {exact:>second$}  {simulated}\n")
        };
        blocks.push(rows.iter().map(line).collect());
    }
    blocks.push(study.remarks.iter().map(|remark| textwrap::fill(remark, WIDTH) + "\n").collect());
    blocks.join("\n")
}

/// What a learner knows, under its name.
pub fn exhibit(label: &str, scene: &Scene, colour: bool) -> String {
    let draw = |own: &Part| format!("\n{}", part(own.clone(), 16, colour));
    format!("{}\n{}", career(label, scene), scene.parts.iter().map(draw).collect::<String>())
}

/// A learner's figures on one line.
pub fn career(label: &str, scene: &Scene) -> String {
    let figures =
        scene.gauges.iter().map(|gauge| format!("{} {}", count(gauge.value as u64), gauge.label));
    format!("{label}: {}", figures.collect::<Vec<_>>().join(", "))
}

/// The legal actions, unless that would give away what `view` cannot see; and whether some are left out.
pub fn actions(session: &Session, view: &View) -> (Vec<String>, bool) {
    let secret = session.position().offer().hidden
        && view.seat.is_some_and(|seat| session.turn() != Turn::Player(seat));
    if secret || session.turn() == Turn::Over {
        return (Vec::new(), session.turn() != Turn::Over);
    }
    let (choices, complete) = session.position().choices();
    (choices.into_iter().map(|choice| choice.action).collect(), !complete)
}

/// A term and its meaning as an entry in a list, wrapped.
pub fn item(term: &str, meaning: &str) -> String {
    const INDENT: &str = "                      ";
    let first = format!("  {term:<19} ");
    textwrap::fill(
        meaning,
        textwrap::Options::new(WIDTH)
            .initial_indent(&first)
            .subsequent_indent(INDENT)
            .word_splitter(textwrap::WordSplitter::NoHyphenation),
    ) + "\n"
}
