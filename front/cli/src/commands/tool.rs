//! `tool`: an entry's own commands.

use kempelen_core::{Error, Result};
use kempelen_session::Tool;
use serde_json::{Map, Value, json};

use super::Context;
use crate::args;
use crate::progress::Progress;
use crate::words::item;

pub(super) fn listing(tools: &[Tool]) -> String {
    tools
        .iter()
        .map(|tool| item(&[&[tool.name], tool.arguments].concat().join(" "), tool.help))
        .collect()
}

pub fn tool(context: &mut Context<'_>, args: &args::Tool) -> Result<()> {
    let session = context.load(&args.name, args.file.as_deref(), &args.start)?;
    let tools = &session.position().offer().tools;
    let Some(name) = &args.tool else {
        if tools.is_empty() && !context.output.json {
            return crate::output::print(&format!("{} has no tools.\n", session.title()));
        }
        return tools.iter().try_for_each(|tool| {
            let object =
                json!({ "name": tool.name, "arguments": tool.arguments, "help": tool.help });
            context.output.result(&object, || listing(std::slice::from_ref(tool)))
        });
    };
    let tool = tools.iter().find(|tool| tool.name.eq_ignore_ascii_case(name));
    let tool = tool.ok_or_else(|| {
        Error::unknown("tool", name, &tools.iter().map(|tool| tool.name).collect::<Vec<_>>())
    })?;
    let (budget, progress) = (context.limited_budget(&args.limits), Progress::start());
    let findings = tool.run(session.position(), &args.arguments, &budget)?;
    let mut object: Map<_, _> =
        findings.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
    object.insert("seconds".into(), progress.finish().into());
    context.output.result(&object.into(), || {
        let describe = |(name, value): &(&str, Value)| match value {
            // Whole lines are a document, and stand alone.
            Value::String(text) if text.ends_with('\n') => text.clone(),
            Value::String(text) => format!("{name:<10} {text}\n"),
            Value::Object(table) => {
                let rows =
                    table.iter().map(|(key, value)| format!("{:>10} {key}\n", value.to_string()));
                format!("{name}\n{}", rows.collect::<String>())
            }
            _ => format!("{name:<10} {value}\n"),
        };
        findings.iter().map(describe).collect()
    })
}
