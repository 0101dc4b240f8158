//! How much one action lost.

use kempelen_core::{Error, Player, Result, Turn};
use kempelen_search::{Cancel, Report};

use super::{Judgement, Verdict};
use crate::{Recruit, Request, Session, Thinker, Verbs};

const ACTIONS_IN_A_LINE: usize = 10;
const ALL_LINES: u32 = 1000;

/// The search of a position. There is none where no player is to move, or a puzzle has no solution.
pub(super) type Look = Option<Report<String>>;

pub(super) struct Judge<'a> {
    game: &'a Session,
    recruit: Recruit,
    cancel: &'a Cancel,
    /// Whether an action is valued by a search of the position after it. If not, that would use what
    /// the mover could not know, or would be for another seat, so it is looked up among the lines before.
    looks_ahead: bool,
}

fn spent(session: &Session) -> Option<f64> {
    match session.position().verbs() {
        Verbs::Puzzle(puzzle) => Some(puzzle.spent()),
        _ => None,
    }
}

impl<'a> Judge<'a> {
    pub fn new(game: &'a Session, agent: &str, cancel: &'a Cancel) -> Result<Self> {
        let offer = game.position().offer();
        let mut turns =
            game.history().map(|(position, _)| position.turn()).chain([game.position().turn()]);
        let has_luck = turns.by_ref().any(|turn| turn != Turn::Chance)
            && turns.any(|turn| turn == Turn::Chance);
        let looks_ahead = offer.seats.len() <= 2 && !offer.hidden && !has_luck;
        let lines = [
            ("lines", if looks_ahead { 1 } else { ALL_LINES }.to_string()),
            ("book", "none".into()),
        ];
        Ok(Self { game, recruit: offer.roster.recruit_with(agent, &lines)?, cancel, looks_ahead })
    }

    pub fn recruit(&self) -> &Recruit {
        &self.recruit
    }

    fn at(&self, ply: usize) -> Session {
        self.game.rewound(ply).reopened()
    }

    fn search(&self, at: &Session) -> Result<Look> {
        let Some(mover) = at.turn().player() else { return Ok(None) };
        let request = Request { cancel: self.cancel.clone(), ..Request::default() };
        match Thinker::new(&self.recruit, at.seed(), mover).analyse(at, request) {
            Err(Error::Failure(_)) if spent(at).is_some() => Ok(None),
            analysis => Ok(Some(analysis?.report)),
        }
    }

    pub fn look(&self, ply: usize) -> Result<Look> {
        self.search(&self.at(ply))
    }

    /// What a position is worth to `seat`: a share of the stake, or less than nothing by a puzzle's whole cost.
    fn worth(at: &Session, look: &Look, seat: Player) -> Option<f64> {
        let offer = at.position().offer();
        match (spent(at), look, at.outcome()) {
            (Some(spent), Some(report), _) => Some(-spent - report.value()),
            (Some(spent), None, outcome) => {
                outcome.filter(|it| it.payoffs[0] > 0.0).map(|_| -spent)
            }
            (None, Some(report), _) => {
                let value = at.expectation(report.value(), report.unit)?;
                if at.turn().player() == Some(seat) {
                    Some(value)
                } else {
                    (offer.seats.len() == 2).then_some(0.0 - value)
                }
            }
            (None, None, outcome) => at.expectation(outcome?.payoffs[seat.index()], "payoff"),
        }
    }

    /// How much less `action` is worth than the best line of `report`.
    fn loss(
        &self,
        ply: usize,
        report: &Report<String>,
        action: &str,
        looks: &[Look],
    ) -> Result<Option<f64>> {
        let (before, after) = (self.at(ply), self.at(ply + 1));
        let seat = before.turn().player().unwrap_or_default();
        let best = Self::worth(&before, &looks[ply], seat);
        let listed = report.lines.iter().find(|line| line.actions[0] == action);
        let played = match listed.and_then(|line| before.expectation(line.value, report.unit)) {
            None if !before.position().offer().hidden => Self::worth(&after, &looks[ply + 1], seat),
            listed => listed,
        };
        let Some((best, played)) = best.zip(played) else { return Ok(None) };
        let mut loss = best - played;
        // The later search sees further, so the best action gets one too before another is blamed.
        if self.looks_ahead && spent(&before).is_none() && Verdict::of(loss) != Verdict::Good {
            let mut instead = before;
            instead.obey(report.best())?;
            let again = Self::worth(&instead, &self.search(&instead)?, seat);
            loss = loss.min(again.unwrap_or(best) - played);
        }
        Ok(Some((loss.max(0.0) * 1e4).round() / 1e4))
    }

    pub fn judge(&self, ply: usize, looks: &[Look]) -> Result<Judgement> {
        let (before, after) = (self.at(ply), self.at(ply + 1));
        let action = after.history().next_back().map_or("", |(_, action)| action);
        let (loss, verdict) = match &looks[ply] {
            _ if before.turn() == Turn::Chance => (Some(0.0), Verdict::Chance),
            _ if before.position().forced().is_some() => (Some(0.0), Verdict::Forced),
            None => (None, Verdict::Unknown),
            Some(report) if report.best() == action => (Some(0.0), Verdict::Best),
            Some(report) => match (self.loss(ply, report, action, looks)?, spent(&before)) {
                (None, None) => (None, Verdict::Unknown),
                (None, Some(_)) => (None, Verdict::Blunder),
                // Any detour is an inaccuracy, and one that doubles the way to go is a blunder.
                (Some(loss), Some(_)) if loss > 0.0 => {
                    (Some(loss), Verdict::of(0.1 + 0.2 * loss / report.value()))
                }
                (Some(loss), _) => (Some(loss), Verdict::of(loss)),
            },
        };
        let line = looks[ply].as_ref().map_or(&[][..], |report| &report.lines[0].actions);
        let (mut tried, most) =
            (before.clone(), if before.position().offer().hidden { 1 } else { ACTIONS_IN_A_LINE });
        let most = most.max(before.first_turn(line).len());
        let legal = line
            .iter()
            .take(most)
            .take_while(|action| tried.turn() != Turn::Chance && tried.play(action).is_ok());
        let line: Vec<_> = legal.cloned().collect();
        Ok(Judgement {
            ply: ply + 1,
            seat: before.turn().player(),
            action: action.to_owned(),
            label: before.position().label(action).unwrap_or_else(|| action.to_owned()),
            best: line.first().cloned(),
            loss,
            verdict,
            labels: before.labels(&line),
            line,
            expectation: Self::worth(&after, &looks[ply + 1], Player(0))
                .filter(|_| spent(&after).is_none()),
        })
    }
}
