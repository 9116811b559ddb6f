//! Derives the messages of a request from the log. Until the next pruning or compaction, a longer log always gives a
//! longer list with the same start.

use tayra_protocol::{
    AssistantMessage, Block, Briefing, CheckReport, Message, Record, StopReason, ToolCall, ToolResultMessage,
    UserMessage, text_of,
};

const NO_REPLY: &str = "(no reply)";
/// Shorter output is kept, since the notice would save nothing.
const MIN_PRUNED_BYTES: usize = 160;
const KEPT_SNAPSHOTS: usize = 2;
/// The `rawStopReason` of a reply whose thinking the harness cut.
pub(crate) const THINKING_CUT: &str = "thinking_budget";

/// The log as the model should see it: failed replies are gone, and every call has its result.
pub(crate) struct Step<'a> {
    /// Its first record's place in the log.
    pub at: usize,
    pub kind: Kind<'a>,
    pub briefings: Vec<&'a Briefing>,
    /// What the user did before this prompt.
    pub remarks: Vec<&'a str>,
    asides: Vec<&'a str>,
    is_pruned: bool,
    /// The calls whose view of the browser was out of date at a cut.
    stale: Vec<&'a str>,
}

pub(crate) enum Kind<'a> {
    Prompt(&'a UserMessage),
    Reply {
        message: &'a AssistantMessage,
        results: Vec<&'a ToolResultMessage>,
    },
    /// `check` is the failure that the note is about.
    Note {
        text: &'a str,
        check: Option<&'a CheckReport>,
    },
    /// Takes the place of every step before it.
    Summary(&'a str),
}

pub(crate) fn steps(records: &[Record]) -> Vec<Step<'_>> {
    let step = |at, kind| Step {
        at,
        kind,
        briefings: Vec::new(),
        remarks: Vec::new(),
        asides: Vec::new(),
        is_pruned: false,
        stale: Vec::new(),
    };
    let mut steps: Vec<Step<'_>> = Vec::new();
    let mut remarks = Vec::new();
    for (at, record) in records.iter().enumerate() {
        match (record, steps.last_mut()) {
            (Record::Message(Message::User(message)), _) => {
                steps.push(Step { remarks: std::mem::take(&mut remarks), ..step(at, Kind::Prompt(message)) })
            }
            (Record::Remark(text), _) => remarks.push(text.as_str()),
            (Record::Message(Message::Assistant(message)), _)
                if message.stop_reason != StopReason::Error && message.error_message.is_none() =>
            {
                steps.push(step(at, Kind::Reply { message, results: Vec::new() }));
            }
            (Record::Message(Message::ToolResult(result)), Some(Step { kind: Kind::Reply { results, .. }, .. })) => {
                results.push(result)
            }
            (Record::Briefing(briefing), Some(last)) => last.briefings.push(briefing),
            (Record::Aside(aside), Some(last)) => last.asides.push(&aside.text),
            (Record::Note(text), _) => {
                let check = if let [.., Record::Check(report)] = &records[..at] { Some(report) } else { None };
                steps.push(step(at, Kind::Note { text, check }));
            }
            (Record::Pruned { kept }, _) => {
                let older = steps.iter_mut().rev().skip_while(|step| step.at + kept >= at);
                older.take_while(|step| !step.is_pruned).for_each(|step| step.is_pruned = true);
            }
            (Record::Compaction(compaction), _) => {
                let start = at.saturating_sub(compaction.kept);
                steps.retain(|step| !matches!(step.kind, Kind::Summary(_)));
                steps.insert(
                    steps.partition_point(|step| step.at < start),
                    step(start, Kind::Summary(&compaction.summary)),
                );
            }
            _ => {}
        }
        if matches!(record, Record::Pruned { .. } | Record::Compaction(_)) {
            drop_old_snapshots(&mut steps);
        }
    }
    steps
}

fn drop_old_snapshots(steps: &mut [Step<'_>]) {
    let mut later = 0;
    for step in steps.iter_mut().rev().take_while(|step| !step.is_pruned && !matches!(step.kind, Kind::Summary(_))) {
        let Kind::Reply { results, .. } = &step.kind else { continue };
        for result in results.iter().rev().filter(|result| result.details["snapshot"] == true) {
            step.stale.extend((later >= KEPT_SNAPSHOTS).then_some(result.tool_call_id.as_str()));
            later += 1;
        }
    }
}

/// The steps that the prompt holds.
pub(crate) fn live<'a, 'b>(steps: &'a [Step<'b>]) -> &'a [Step<'b>] {
    &steps[steps.iter().position(|step| matches!(step.kind, Kind::Summary(_))).unwrap_or(0)..]
}

impl Step<'_> {
    /// What goes before a prompt.
    pub fn opening(&self) -> Vec<String> {
        preface(&self.briefings).into_iter().chain(self.remarks.iter().map(|&remark| remark.into())).collect()
    }

    pub fn with_asides(&self, text: String) -> String {
        self.asides.iter().filter(|aside| !aside.is_empty()).fold(text, |text, aside| format!("{text}\n\n{aside}"))
    }

    /// What stands for a result once its output has been dropped.
    pub fn pruned(&self, result: &ToolResultMessage) -> Option<String> {
        let text = text_of(&result.content);
        let has_image = result.content.iter().any(|block| matches!(block, Block::Image { .. }));
        let outcome = if result.is_error { "This failed. Its" } else { "The" };
        ((self.is_pruned || self.stale.contains(&result.tool_call_id.as_str()))
            && result.tool_name != "evidence"
            && (has_image || text.len() > MIN_PRUNED_BYTES))
            .then(|| format!("[{outcome} output was dropped to save room.]"))
    }
}

/// Thinking that was cut goes back as text, because most templates would drop it as reasoning.
pub(crate) fn cut_thought(message: &AssistantMessage) -> Option<String> {
    let thoughts = message.content.iter().filter_map(|block| match block {
        Block::Thinking { thinking, .. } => Some(thinking.as_str()),
        _ => None,
    });
    (message.raw_stop_reason.as_deref() == Some(THINKING_CUT))
        .then(|| format!("My thoughts so far:\n{}", thoughts.collect::<String>().trim()))
}

pub(crate) fn summary_message(summary: &str) -> String {
    format!("Earlier messages were replaced by this summary.\n\n{summary}")
}

pub(crate) fn result_of(call: &ToolCall, results: &[&ToolResultMessage]) -> ToolResultMessage {
    results.iter().find(|result| result.tool_call_id == call.id).map_or_else(
        || ToolResultMessage {
            tool_call_id: call.id.clone(),
            tool_name: call.name.clone(),
            content: vec![Block::text("Interrupted; it may or may not have taken effect.")],
            is_error: true,
            ..ToolResultMessage::default()
        },
        |&result| result.clone(),
    )
}

/// What the harness says before a prompt: where the model is, and the project's instructions.
pub(crate) fn preface(briefings: &[&Briefing]) -> Vec<String> {
    briefings.iter().flat_map(|briefing| [&briefing.surroundings, &briefing.instructions]).flatten().cloned().collect()
}

/// Builds a list that strict chat templates accept: roles alternate, and no reply is empty.
pub(crate) struct Messages {
    pub list: Vec<Message>,
    images: bool,
}

impl Messages {
    pub fn new(images: bool) -> Self {
        Self { list: Vec::new(), images }
    }

    /// `attached` gives the images; its text is expected to be part of `text` already.
    pub fn user(&mut self, text: String, attached: &[Block]) {
        if matches!(self.list.last(), Some(Message::User(_) | Message::ToolResult(_))) {
            self.assistant(NO_REPLY.into());
        }
        self.list.push(Message::user(self.with_images(text, attached), 0));
    }

    pub fn assistant(&mut self, text: String) {
        self.reply(AssistantMessage { content: vec![Block::text(text)], ..AssistantMessage::default() });
    }

    fn reply(&mut self, mut message: AssistantMessage) {
        if message.calls().next().is_none() && text_of(&message.content).trim().is_empty() {
            message.content.retain(|block| !matches!(block, Block::Text { .. }));
            message.content.push(Block::text(NO_REPLY));
        }
        self.list.push(Message::Assistant(Box::new(message)));
    }

    fn with_images(&self, text: String, attached: &[Block]) -> Vec<Block> {
        let images = attached.iter().filter(|block| matches!(block, Block::Image { .. }));
        let images =
            images.map(
                |image| if self.images { image.clone() } else { Block::text("[An image that this model cannot see]") },
            );
        std::iter::once(Block::text(text)).chain(images).collect()
    }
}

/// The conversation for a model that makes native calls.
pub(crate) fn native(records: &[Record], images: bool) -> Vec<Message> {
    let mut messages = Messages::new(images);
    for step in live(&steps(records)) {
        match &step.kind {
            Kind::Prompt(message) => {
                let mut parts = step.opening();
                parts.push(step.with_asides(text_of(&message.content)));
                messages.user(parts.join("\n\n"), &message.content);
            }
            Kind::Reply { message, results } => {
                match cut_thought(message) {
                    Some(thought) => messages.assistant(thought),
                    None => messages.reply((*message).clone()),
                }
                let mut calls = message.calls().peekable();
                while let Some(call) = calls.next() {
                    let result = result_of(call, results);
                    let (text, attached) = step
                        .pruned(&result)
                        .map_or((text_of(&result.content), &result.content[..]), |notice| (notice, &[]));
                    let content = messages
                        .with_images(if calls.peek().is_none() { step.with_asides(text) } else { text }, attached);
                    messages.list.push(Message::ToolResult(ToolResultMessage {
                        content,
                        details: Default::default(),
                        ..result
                    }));
                }
            }
            Kind::Note { text, .. } => messages.user(step.with_asides((*text).into()), &[]),
            Kind::Summary(summary) => messages.user(step.with_asides(summary_message(summary)), &[]),
        }
    }
    messages.list
}
