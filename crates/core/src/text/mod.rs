//! Tool calls in plain text, for models whose chat template has none. The log and the events hold
//! ordinary calls; only the request and the raw reply are text.

pub(crate) mod action;
mod calls;
mod grammar;
pub(crate) mod margin;
pub(crate) mod transcript;

use tayra_protocol::{CallContext, Intervention, Message, Record, ThinkingLevel, ToolSpec};

use self::action::Action;
pub(crate) use self::calls::{action_of, call_of, moved_by};
use crate::{
    Setup,
    guide::{Choices, Ledger},
    recover::Written,
    stall::Setback,
};

const ANSWER_PREFIX: &str = "done ";

/// How each tool is written. Concrete values, because small models copy placeholders.
const SYNTAX: [(&str, &str); 8] = [
    ("read", "read src/app.py\nread src/app.py:40-80"),
    ("write", "write notes.txt\n```\nthe whole new content\n```"),
    ("edit", "edit src/app.py\n<<<<<<< old\nlines copied exactly\n=======\nthe lines that replace them\n>>>>>>> new"),
    ("bash", "bash python3 -m unittest"),
    ("bash", "move old.txt docs/new.txt"),
    ("grep", "grep total_price"),
    ("find", "find *.py"),
    ("ls", "ls src"),
];

/// The tools that have no syntax of their own.
pub(crate) fn others(setup: &Setup) -> Vec<ToolSpec> {
    setup.tools.iter().filter(|tool| SYNTAX.iter().all(|(name, _)| *name != tool.name)).cloned().collect()
}

pub(crate) fn instructions(setup: &Setup) -> String {
    let syntax: Vec<_> = SYNTAX.iter().filter(|(tool, _)| setup.has_tool(tool)).map(|(_, syntax)| *syntax).collect();
    let described = |tool: &ToolSpec| {
        if let Some((list, item)) = calls::list_of_objects(&tool.parameters) {
            return format!("\n{} {{\"{list}\": [{{\"{item}\": \"...\"}}]}}: {}", tool.name, tool.description);
        }
        let names = tool.parameters["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
        format!(
            "\n{}{}: {}",
            tool.name,
            names.map(|name| format!(" {}", name.to_uppercase())).collect::<String>(),
            tool.description
        )
    };
    let others: String = others(setup).iter().map(described).collect();
    let others = if others.is_empty() { others } else { format!("\n\nMore actions, each on one line:{others}") };
    if syntax.is_empty() && others.is_empty() {
        return String::new();
    }
    if setup.is_guided() {
        let verbs = syntax.iter().filter_map(|syntax| syntax.split(' ').next()).filter(|&verb| verb != "edit");
        return format!("Reply with one action: {} or done.{others}", verbs.collect::<Vec<_>>().join(", "));
    }
    format!(
        "Each of your replies is exactly one action, and its result comes in the next message. The actions look like this:\n\n\
         {}{others}\n\nTo finish, reply with the word done, then your answer.",
        syntax.join("\n\n")
    )
}

pub(crate) struct Asked {
    pub messages: Vec<Message>,
    pub grammar: Option<String>,
    pub reply: TextReply,
}

pub(crate) fn ask(records: &[Record], setup: &Setup, thinking: ThinkingLevel) -> Asked {
    let (messages, ledger) = transcript::render(records, setup);
    let choices = Choices::new(&ledger, setup);
    // A grammar applies from the first token, so it would leave no room to think.
    let grammar = (setup.model.grammar && thinking == ThinkingLevel::Off).then(|| grammar::gbnf(&choices));
    Asked {
        messages,
        grammar,
        reply: TextReply { raw: String::new(), shown: 0, others: others(setup), choices, ledger },
    }
}

/// None if, in the text protocol, the reply is an action.
pub(crate) fn answer_in(reply: &str, setup: &Setup) -> Option<String> {
    match action::parse(reply, &others(setup)) {
        _ if setup.model.tool_protocol == tayra_protocol::ToolProtocol::Native => Some(reply.into()),
        Ok(Action::Done(answer)) => Some(answer),
        _ => None,
    }
}

/// The raw text of a reply. Only an answer is shown as it streams; a call is shown once it is whole.
pub(crate) struct TextReply {
    raw: String,
    /// Bytes of the answer already shown.
    shown: usize,
    others: Vec<ToolSpec>,
    choices: Choices,
    ledger: Ledger,
}

#[derive(Default)]
pub(crate) struct Reading {
    pub answer: String,
    pub call: Option<Written>,
    pub context: CallContext,
    pub setback: Option<Setback>,
    /// How a near miss was repaired.
    pub mended: Option<Intervention>,
    /// Why the task is not finished, although the model says that it is.
    pub shortfall: Option<String>,
}

impl TextReply {
    /// Returns more of the answer, if this reply is one.
    pub fn push(&mut self, delta: &str) -> Option<String> {
        self.raw.push_str(delta);
        let answer = self.raw.trim_start().strip_prefix(ANSWER_PREFIX).filter(|_| self.choices.done)?.trim();
        let more = answer.get(self.shown..).filter(|more| !more.is_empty())?.to_owned();
        self.shown = answer.len();
        Some(more)
    }

    /// The whole reply, if only one can be given.
    pub fn settled(&self) -> Option<String> {
        self.choices.settled().map(|action| action.to_string())
    }

    pub fn most_tokens(&self) -> Option<u64> {
        self.choices.most_tokens().filter(|_| self.ledger.is_guided())
    }

    pub fn is_writing(&self) -> bool {
        self.raw.starts_with("write ") || self.raw.starts_with("edit ")
    }

    pub fn finish(self, whole: &str) -> Reading {
        let mut reading = Reading::default();
        let action = action::parse(whole, &self.others).map_err(Setback::Malformed).and_then(|action| {
            let (action, mended) = self.choices.mend(action, &self.ledger);
            reading.mended = mended;
            self.choices.check(&action, &self.ledger).map(|()| action).map_err(Setback::NotOffered)
        });
        let called = |action: Action| {
            let call = call_of(&action, &self.ledger, &self.others).map_err(Setback::Malformed)?;
            Ok((
                call.map(|(name, arguments)| Written {
                    name: name.into(),
                    arguments: arguments.as_object().cloned().unwrap_or_default(),
                }),
                action,
            ))
        };
        match action.and_then(called) {
            Ok((Some(call), action)) => {
                (reading.context, reading.call) = (self.choices.context_for(&action, &self.ledger), Some(call))
            }
            Ok((None, Action::Done(answer))) => (reading.answer, reading.shortfall) = (answer, self.ledger.shortfall()),
            Ok((None, _)) => {}
            Err(setback) => reading.setback = Some(setback),
        }
        reading
    }
}
