//! Advice just in time: a card after a tool fails, and a sheet when the task's words call for it.

use serde_json::{Value, json};
use tayra_protocol::{Mechanism, ToolCall, ToolProtocol};

use crate::{Setup, guide::Ledger, text::action_of};

const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/advice.rs"));
/// The tools whose names are not everyday words.
const NAMED_TOOLS: [&str; 4] = ["bash", "grep", "webfetch", "websearch"];
/// A keyword scores 1, and a phrase 2.
const MIN_SCORE: usize = 2;
/// The most that fits the budget of the largest window.
const MAX_BODY_BYTES: usize = 4000;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Advice {
    pub name: String,
    /// Makes this a card for that tool.
    pub tool: Option<String>,
    /// For a card, phrases of which the failure must hold one. For a sheet, what is looked for in the task.
    pub triggers: Vec<String>,
    is_research: bool,
    pub body: String,
}

impl Advice {
    pub fn embedded() -> impl Iterator<Item = Self> {
        EMBEDDED.iter().filter_map(|(name, text)| Self::parse(name, text).ok())
    }

    /// Markdown with front matter. Keys that mean nothing here, such as little-coder's, are passed over.
    pub fn parse(name: &str, text: &str) -> Result<Self, String> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = text.trim_start().lines();
        if lines.next().map(str::trim) != Some("---") {
            return Err("it must start with a line of three dashes, then `tool:` or `keywords:`".into());
        }
        let (mut advice, mut in_triggers) = (Self { name: name.to_lowercase(), ..Self::default() }, false);
        let list = |text: &str| {
            text.split(',')
                .map(|item| item.trim_matches([' ', '\t', '"', '\'', '[', ']']).to_lowercase())
                .filter(|item| !item.is_empty())
                .collect::<Vec<_>>()
        };
        for line in lines.by_ref().map(str::trim).take_while(|line| *line != "---") {
            if let Some(item) = line.strip_prefix("- ") {
                advice.triggers.extend(list(item).into_iter().filter(|_| in_triggers));
            } else if let Some((key, value)) = line.split_once(':') {
                let key = key.trim().to_lowercase();
                in_triggers = ["keywords", "when", "triggers"].contains(&key.as_str());
                match key.as_str() {
                    "tool" | "target_tool" => advice.tool = list(value).pop(),
                    "kind" => advice.is_research = list(value) == ["research"],
                    _ if in_triggers => advice.triggers.extend(list(value)),
                    _ => {}
                }
            }
        }
        advice.body = lines.collect::<Vec<_>>().join("\n").trim().into();
        match advice {
            Self { tool: None, ref triggers, .. } if triggers.is_empty() => {
                Err("its front matter needs `tool:` or `keywords:`".into())
            }
            Self { ref body, .. } if body.is_empty() => {
                Err("there is no text after a second line of three dashes".into())
            }
            Self { ref body, .. } if body.len() > MAX_BODY_BYTES => {
                Err(format!("its text is over {MAX_BODY_BYTES} bytes; split it"))
            }
            advice => Ok(advice),
        }
    }

    pub(crate) fn mechanism(&self) -> Mechanism {
        match self {
            Self { tool: Some(_), .. } => Mechanism::ToolCards,
            Self { is_research: true, .. } => Mechanism::Research,
            _ => Mechanism::Knowledge,
        }
    }

    /// The text for the model, with each example call written as this model would write it. A line that starts with
    /// `[tool]` needs that tool, and one with `[no tool]` its absence. None if it would still name a tool that is off.
    pub(crate) fn text(&self, setup: &Setup) -> Option<String> {
        let line_for_setup = |line: &'_ str| match line.strip_prefix('[').and_then(|rest| rest.split_once("] ")) {
            Some((tool, rest)) if NAMED_TOOLS.contains(&tool.trim_start_matches("no ")) || tool == "evidence" => {
                (setup.has_tool(tool.trim_start_matches("no ")) != tool.starts_with("no ")).then(|| rest.to_owned())
            }
            _ => Some(line.to_owned()),
        };
        let (body, protocol) =
            (self.body.lines().filter_map(line_for_setup).collect::<Vec<_>>().join("\n"), setup.model.tool_protocol);
        let called = body.split("\"name\":\"").skip(1).filter_map(|rest| rest.split('"').next());
        let mut named =
            body.split(|c: char| !c.is_alphanumeric()).filter(|word| NAMED_TOOLS.contains(word)).chain(called);
        if !named.all(|tool| setup.has_tool(tool)) {
            return None;
        }
        let mut parts = body.split("```call\n");
        let start = parts.next().unwrap_or("");
        let rest = parts.map(|part| {
            let (example, after) = part.split_once("\n```").unwrap_or((part, ""));
            let parsed: Value = serde_json::from_str(example).unwrap_or_default();
            let Some((name, arguments)) = parsed["name"].as_str().zip(parsed["arguments"].as_object()) else {
                return format!("{example}{after}");
            };
            let call = ToolCall { name: name.into(), arguments: arguments.clone(), ..ToolCall::default() };
            match protocol {
                ToolProtocol::Native => format!("Example arguments: {}{after}", json!(call.arguments)),
                ToolProtocol::Text => format!("Example:\n{}{after}", action_of(&call, &Ledger::default())),
            }
        });
        Some(format!("Advice: {start}{}", rest.collect::<String>()))
    }
}

/// The cards for this failure, the most specific first.
pub(crate) fn cards<'a>(all: &'a [Advice], tool: &str, failure: &str) -> Vec<&'a Advice> {
    let failure = failure.to_lowercase();
    let of_tool = || all.iter().filter(|card| card.tool.as_deref() == Some(tool));
    let specific: Vec<&Advice> =
        of_tool().filter(|card| card.triggers.iter().any(|phrase| failure.contains(phrase))).collect();
    if specific.is_empty() { of_tool().filter(|card| card.triggers.is_empty()).collect() } else { specific }
}

/// The sheets that the task calls for, the best match first.
pub(crate) fn sheets<'a>(all: &'a [Advice], task: &str) -> Vec<&'a Advice> {
    let spaced = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
    };
    let task = spaced(task);
    let score = |sheet: &Advice| {
        let found = sheet.triggers.iter().map(|keyword| spaced(keyword)).filter(|keyword| task.contains(keyword));
        let score: usize = found.map(|keyword| if keyword.trim().contains(' ') { 2 } else { 1 }).sum();
        // A sheet with one keyword could otherwise never be shown.
        if sheet.triggers.len() == 1 { score * MIN_SCORE } else { score }
    };
    let mut scored: Vec<_> =
        all.iter().filter(|sheet| sheet.tool.is_none()).map(|sheet| (score(sheet), sheet)).collect();
    scored.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    scored.into_iter().take_while(|(score, _)| *score >= MIN_SCORE).map(|(_, sheet)| sheet).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn all_embedded_advice_parses_and_ordinary_tasks_get_none() {
        let all: Vec<Advice> = Advice::embedded().collect();
        assert_eq!(all.len(), EMBEDDED.len());
        for task in [
            "Fix the failing test",
            "Rename a.py to b.py",
            "Add a function that sorts the list",
            "Which port does the cache use?",
        ] {
            assert_eq!(sheets(&all, task), Vec::<&Advice>::new(), "{task}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), ..ProptestConfig::default() })]

        #[test]
        fn layout_does_not_change_what_a_file_says(
            lead in "\n{0,2}", key in "(keywords|Keywords|KEYWORDS )", list in "( a b, C| \\[\"a b\", 'c'\\]|\n  - a b\n  - c)", ending in "\r?\n",
        ) {
            let text = format!("{lead}---\nname: x\n\n{key}:{list}\n--- \n\nOne\nTwo\n\n").replace('\n', &ending);
            prop_assert_eq!(Advice::parse("X", &text), Advice::parse("x", "---\nkeywords: a b, c\n---\nOne\nTwo"));
        }
    }
}
