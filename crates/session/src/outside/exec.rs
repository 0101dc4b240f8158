//! Kempelen's own protocol, for any entry: a JSON object on each line. `docs/agents.md` describes it.

use std::time::Duration;

use kempelen_core::scene::View;
use kempelen_core::{Param, Player, Result, quoted};
use kempelen_search::{Cancel, Report};
use serde_json::{Map, Value, json};

use super::Program;
use crate::agent::{Agent, Briefing};
use crate::{AgentKind, Analysis, Job, Outcome, Position, Session, Verbs};

pub(crate) struct Exec {
    program: Program,
    seat: Player,
    /// The keys that every message has, as JSON with no braces.
    heading: String,
    /// The actions so far as JSON, each followed by a comma, so that no action is written twice.
    history: String,
}

impl Exec {
    pub fn kind() -> AgentKind {
        let help = "an outside program that reads and writes lines of JSON; it is not sandboxed";
        AgentKind { keeps_time: false, ..AgentKind::outside("exec", help, r#"{"type":"quit"}"#) }
    }

    pub fn new(program: Program) -> Self {
        Self { program, seat: Player(0), heading: String::new(), history: String::new() }
    }

    /// Sends a message of a `kind`, with the keys of the object `rest`.
    fn tell(&mut self, kind: &str, position: &dyn Position, rest: &Value) {
        let text = Value::from(position.text(&View::of(Some(self.seat))));
        let (heading, history, rest) =
            (&self.heading, self.history.trim_end_matches(','), rest.to_string());
        let rest = &rest[1..];
        self.program.send(&format!(
            r#"{{"type":"{kind}",{heading},"position":{text},"history":[{history}],{rest}"#
        ));
    }

    fn start(&mut self, position: &dyn Position, cancel: &Cancel) -> Result<()> {
        let is_new = self.program.start()?;
        let option = |(name, value): &(String, String)| (name.clone(), value.as_str().into());
        let options: Map<_, _> = self.program.options().iter().map(option).collect();
        let mut rest = json!({ "seats": position.offer().seats, "options": options });
        if let Verbs::Model(model) = position.verbs() {
            rest["controls"] = controls(model.controls());
        }
        self.tell("start", position, &rest);
        // An interpreter's start-up must not go on the clock.
        if is_new {
            self.program.let_it_read(cancel);
        }
        Ok(())
    }

    fn ask(&mut self, position: &dyn Position, job: &mut Job<'_>) -> Result<Analysis> {
        if !self.program.is_running() {
            self.start(position, &job.budget.cancel)?;
        }
        let time = *job.budget.time.get_or_insert(Duration::from_secs(1));
        let ((choices, is_complete), in_ms) =
            (position.choices(), |time: Duration| time.as_millis() as u64);
        let actions: Value = choices.into_iter().map(|choice| choice.action).collect();
        let mut rest =
            json!({ "actions": actions, "time_ms": in_ms(time).max(1), "seed": job.seed >> 33 });
        let narrowed =
            if let Verbs::Model(model) = position.verbs() { model.narrowed() } else { None };
        let clock = job.clocks.map(|[own, _]| own);
        for (key, value) in [
            ("actions_truncated", (!is_complete).then_some(true.into())),
            ("clock_ms", clock.map(|clock| in_ms(clock.left).into())),
            ("increment_ms", clock.map(|clock| in_ms(clock.increment).into())),
            ("nodes", job.budget.nodes.map(Value::from)),
            ("depth", job.budget.depth.map(Value::from)),
            ("controls", narrowed.map(|it| controls(&it))),
        ] {
            value.into_iter().for_each(|value| rest[key] = value);
        }
        self.tell("act", position, &rest);

        let deadline = self.program.done_by(job);
        let answer = loop {
            let line = self.program.receive("answer", deadline, &job.budget.cancel)?;
            match serde_json::from_str::<Map<_, _>>(&line) {
                Ok(object) if object.contains_key("action") => break object,
                Err(_) if !line.is_empty() => {
                    let cause = format!(
                        "it wrote {}, which is not a JSON object; remarks belong on standard error",
                        quoted(&line)
                    );
                    return Err(self.program.fault(cause));
                }
                _ => {}
            }
        };
        let action = answer["action"]
            .as_str()
            .map_or_else(|| answer["action"].to_string(), |text| text.trim().into());
        let action = match position.play(&action) {
            Ok((action, _)) => action,
            Err(_) if action == Session::RESIGN => action,
            Err(error) => return Err(self.program.fault(format!("it played illegally: {error}"))),
        };
        let value = answer.get("value").and_then(Value::as_f64);
        let report = Report::of_line(vec![action], value.unwrap_or(0.0), "payoff");
        Ok(Report { nodes: value.is_some().into(), ..report }.into())
    }
}

impl Agent for Exec {
    fn prepare(&mut self, at: &Briefing<'_>, cancel: &Cancel) -> Result<()> {
        let heading =
            json!({ "game": at.session.title(), "spec": at.session.spec(), "seat": at.seat })
                .to_string();
        (self.seat, self.heading) = (at.seat, heading[1..heading.len() - 1].to_owned());
        self.start(at.first, cancel)
    }

    fn think(&mut self, position: &dyn Position, job: &mut Job<'_>) -> Result<Analysis> {
        self.ask(position, job).inspect_err(|_| self.program.stop())
    }

    fn observe(&mut self, _: &dyn Position, action: &str) {
        self.history += &format!("{},", Value::from(action));
    }

    fn miss(&mut self) {
        self.history += r#""?","#;
    }

    fn conclude(&mut self, position: &dyn Position, _: Player, outcome: &Outcome) {
        self.tell(
            "end",
            position,
            &json!({ "payoffs": outcome.payoffs, "reason": outcome.reason }),
        );
    }
}

fn controls(controls: &[Param]) -> Value {
    let one = |it: &Param| json!({ "name": it.name, "allowed": it.kind.to_string(), "default": it.default });
    controls.iter().map(one).collect()
}
