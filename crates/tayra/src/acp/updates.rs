//! Events and records as the editor's updates.

use std::path::{Path, PathBuf};

use agent_client_protocol::{
    Client,
    v1::{ConnectionTo, schema::*},
};
use serde_json::{Map, Value};
use tayra_protocol::{
    Block, CheckReport, Event, Message, MessageUpdate, Progress, Record, Verdict, text_of, typed_words,
};

pub struct Updates {
    pub client: ConnectionTo<Client>,
    pub id: SessionId,
    folder: PathBuf,
    /// The call or check that is going on, and the file that it names.
    pub open_call: Option<(ToolCallId, Option<PathBuf>)>,
    /// The text of this reply that has been sent.
    streamed: String,
    is_after_text: bool,
    calls: u64,
}

impl Updates {
    pub fn new(client: ConnectionTo<Client>, id: SessionId, folder: PathBuf) -> Self {
        Self { client, id, folder, open_call: None, streamed: String::new(), is_after_text: false, calls: 0 }
    }

    pub fn send(&self, update: SessionUpdate) {
        // If the editor has gone, the session is about to be closed.
        let _ = self.client.send_notification(SessionNotification::new(self.id.clone(), update));
    }

    /// tayra's own words, in a paragraph of their own.
    pub fn say(&mut self, text: &str) {
        self.streamed.clear();
        self.text(text);
        self.streamed.clear();
    }

    fn text(&mut self, delta: &str) {
        let gap =
            if std::mem::replace(&mut self.is_after_text, true) && self.streamed.is_empty() { "\n\n" } else { "" };
        self.streamed.push_str(delta);
        self.send(SessionUpdate::AgentMessageChunk(ContentChunk::new(format!("{gap}{delta}").into())));
    }

    pub fn on_event(&mut self, event: &Event) {
        match event {
            Event::AgentStart => self.is_after_text = false,
            Event::MessageUpdate { assistant_message_event: MessageUpdate::TextDelta { delta, .. }, .. } => {
                self.text(delta)
            }
            Event::MessageUpdate { assistant_message_event: MessageUpdate::ThinkingDelta { delta, .. }, .. } => {
                self.think(delta)
            }
            Event::MessageEnd { message: Message::Assistant(_) } => self.streamed.clear(),
            Event::ToolExecutionStart { tool_call_id, tool_name, args } => {
                self.start_call(tool_call_id, tool_name, args)
            }
            Event::ToolExecutionUpdate { partial_result, .. } => {
                self.update(ToolCallUpdateFields::new().content(vec![fenced(&text_of(&partial_result.content))]))
            }
            Event::ToolExecutionEnd { result, is_error, .. } => {
                self.end_call(&result.content, &result.details, *is_error)
            }
            Event::Progress(Progress::Check { command, baseline: false }) => self.start_check(command),
            Event::RunEnd { check: Some(report), .. } => self.verdict(report),
            Event::TurnStart if self.open_call.is_some() => {
                self.end(true, vec!["The model is told, and goes on.".into()])
            }
            Event::RunEnd { check: None, .. } => self.end(true, Vec::new()),
            Event::Notice { message } | Event::AutoRetryStart { error_message: message, .. } => self.say(message),
            Event::Routed { why, .. } => self.say(&format!("Routed to {why}.")),
            Event::Review(review) => self.say(&format!("{}\n{}", review.heading(), review.details())),
            Event::CompactionEnd { result: Some(_), .. } => self.say("Earlier messages were replaced with a summary."),
            _ => {}
        }
    }

    pub fn replay(&mut self, records: &[Record]) {
        let mut calls = Vec::new();
        for record in records {
            match record {
                Record::Message(Message::User(prompt)) => {
                    self.is_after_text = false;
                    self.send(SessionUpdate::UserMessageChunk(ContentChunk::new(typed_words(&prompt.content).into())));
                    images_in(&prompt.content)
                        .for_each(|image| self.send(SessionUpdate::UserMessageChunk(ContentChunk::new(image))));
                }
                Record::Message(Message::Assistant(reply)) => {
                    calls = reply.calls().collect();
                    for block in &reply.content {
                        match block {
                            Block::Text { text } => self.say(text),
                            Block::Thinking { thinking, .. } => self.think(thinking),
                            _ => {}
                        }
                    }
                }
                Record::Message(Message::ToolResult(result)) => {
                    let call = calls.iter().find(|call| call.id == result.tool_call_id);
                    self.start_call(
                        &result.tool_call_id,
                        &result.tool_name,
                        call.map_or(&Map::new(), |call| &call.arguments),
                    );
                    self.end_call(&result.content, &result.details, result.is_error);
                }
                Record::Check(report) => self.verdict(report),
                Record::Review(review) => self.say(&format!("{}\n{}", review.heading(), review.details())),
                _ => {}
            }
        }
    }

    fn think(&self, text: &str) {
        self.send(SessionUpdate::AgentThoughtChunk(ContentChunk::new(text.into())));
    }

    fn start_call(&mut self, id: &str, name: &str, arguments: &Map<String, Value>) {
        let call = tayra_protocol::ToolCall { arguments: arguments.clone(), ..Default::default() };
        let (kind, title) = match name {
            "bash" => (ToolKind::Execute, call.subject().to_owned()),
            _ => {
                let kinds = [
                    ("read", ToolKind::Read),
                    ("write", ToolKind::Edit),
                    ("edit", ToolKind::Edit),
                    ("grep", ToolKind::Search),
                    ("find", ToolKind::Search),
                    ("ls", ToolKind::Search),
                    ("webfetch", ToolKind::Fetch),
                    ("websearch", ToolKind::Fetch),
                    ("browser", ToolKind::Fetch),
                ];
                (
                    kinds.into_iter().find(|(tool, _)| *tool == name).map_or(ToolKind::Other, |(_, kind)| kind),
                    format!("{name} {}", call.subject()),
                )
            }
        };
        let file = call.text_argument("path").map(|path| self.folder.join(path));
        let locations = file.iter().map(|file| ToolCallLocation::new(file.clone())).collect();
        let id = self.unique(id);
        self.start(
            ToolCall::new(id, title).kind(kind).locations(locations).raw_input(Value::Object(call.arguments)),
            file,
        );
    }

    /// A server may number its calls afresh in each reply.
    fn unique(&mut self, id: &str) -> String {
        self.calls += 1;
        format!("{id}-{}", self.calls)
    }

    fn start_check(&mut self, command: &str) {
        let id = self.unique("check");
        self.start(ToolCall::new(id, format!("check: {command}")).kind(ToolKind::Execute), None);
    }

    fn start(&mut self, call: ToolCall, file: Option<PathBuf>) {
        (self.open_call, self.is_after_text) = (Some((call.tool_call_id.clone(), file)), false);
        self.send(SessionUpdate::ToolCall(call.status(ToolCallStatus::InProgress)));
    }

    fn update(&self, fields: ToolCallUpdateFields) {
        if let Some((id, _)) = &self.open_call {
            self.send(SessionUpdate::ToolCallUpdate(ToolCallUpdate::new(id.clone(), fields)));
        }
    }

    fn end(&mut self, has_failed: bool, content: Vec<ToolCallContent>) {
        self.update(
            ToolCallUpdateFields::new()
                .status(if has_failed { ToolCallStatus::Failed } else { ToolCallStatus::Completed })
                .content(content),
        );
        self.open_call = None;
    }

    fn end_call(&mut self, content: &[Block], details: &Value, is_error: bool) {
        let diffs = details["diff"].as_str().map(|diff| self.diffs(diff)).filter(|diffs| !diffs.is_empty());
        let images = images_in(content).map(Into::into);
        self.end(is_error, diffs.unwrap_or_else(|| [fenced(&text_of(content))].into_iter().chain(images).collect()));
    }

    /// One for each hunk of a unified diff of the open call's file.
    pub fn diffs(&self, patch: &str) -> Vec<ToolCallContent> {
        self.open_call.as_ref().and_then(|(_, file)| file.as_deref()).map_or_else(Vec::new, |file| hunks(file, patch))
    }

    fn verdict(&mut self, report: &CheckReport) {
        let summary =
            format!("{}: {}", report.verdict.words(), report.reason.replace("with --check", "with /check COMMAND"));
        let Some(command) = &report.command else { return self.say(&summary) };
        if self.open_call.is_none() {
            self.start_check(command);
        }
        self.update(ToolCallUpdateFields::new().title(format!("{}: {command}", report.verdict.words())));
        let output = Some(&report.output).filter(|output| !output.trim().is_empty()).map(|output| fenced(output));
        self.end(report.verdict != Verdict::Passed, [summary.into()].into_iter().chain(output).collect());
    }
}

fn images_in(content: &[Block]) -> impl Iterator<Item = ContentBlock> {
    content.iter().filter_map(|block| match block {
        Block::Image { data, mime_type } => {
            Some(ContentBlock::Image(ImageContent::new(data.clone(), mime_type.clone())))
        }
        _ => None,
    })
}

fn hunks(file: &Path, patch: &str) -> Vec<ToolCallContent> {
    let hunk = |text: &str| {
        let (range, body) = text.split_once('\n').unwrap_or((text, ""));
        let side = |mark: char| {
            let mut side = String::new();
            for (before, line) in [""].into_iter().chain(body.split('\n')).zip(body.split('\n')) {
                match line.strip_prefix([' ', mark]) {
                    Some(kept) => side += &format!("{kept}\n"),
                    // "\ No newline at end of file"
                    None if line.starts_with('\\') && before.starts_with([' ', mark]) => drop(side.pop()),
                    None => {}
                }
            }
            side
        };
        Diff::new(file, side('+')).old_text((!range.starts_with("-0,0")).then(|| side('-'))).into()
    };
    patch.split("\n@@ ").skip(1).map(hunk).collect()
}

/// Editors show content as Markdown, so output goes in a fence that it cannot close.
pub fn fenced(text: &str) -> ToolCallContent {
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}\n{}\n{fence}", text.trim_end()).into()
}
