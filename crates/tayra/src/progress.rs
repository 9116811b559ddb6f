//! What text mode shows on stderr while a run goes on.

use std::io::IsTerminal;

use tayra_protocol::{
    AssistantMessage, Block, CheckReport, ChildState, Event, Intervention, Message, Model, Progress, ThinkingLevel,
    ToolCall, ToolProtocol, text_of,
};

use crate::terminal::notice;

const MAX_LINE_CHARS: usize = 160;
/// A shorter prefill is over before its progress could be read.
const LONG_PREFILL_TOKENS: u64 = 200;

pub fn describe(model: &Model, thinking: Option<ThinkingLevel>) -> String {
    let calls = if model.tool_protocol == ToolProtocol::Native { "native" } else { "text" };
    let Model { provider, id, context_window, window_source, .. } = model;
    let thinking = thinking.map_or(String::new(), |level| format!(", thinking {level}"));
    format!("{provider}/{id}: window {context_window} (from {window_source}), {calls} tool calls{thinking}")
}

pub fn show(event: &Event, verbose: bool) {
    match event {
        Event::Progress(Progress::Loading) => notice("Waiting for the server to load the model."),
        Event::Progress(Progress::ParameterRefused { name }) => {
            notice(&format!("The server refuses {name}, so it is left out."))
        }
        &Event::Progress(Progress::Prefill { total, cached, processed })
            if total.saturating_sub(cached) >= LONG_PREFILL_TOKENS
                && processed < total
                && (verbose || std::io::stderr().is_terminal()) =>
        {
            notice(&format!("  reading the prompt: {processed} of {total} tokens"));
        }
        Event::MessageEnd { message: Message::Assistant(reply) } => show_reply(reply, verbose),
        Event::ToolExecutionStart { tool_name, args, .. } => {
            let call = ToolCall { arguments: args.clone(), ..ToolCall::default() };
            notice(&one_line(&format!("> {tool_name} {}", call.subject())));
        }
        Event::ToolExecutionEnd { result, is_error: true, .. } => {
            notice(&format!(
                "  {}",
                one_line(
                    text_of(&result.content).split("\n\nAdvice: ").next().unwrap_or("").lines().last().unwrap_or("")
                )
            ));
        }
        Event::AutoRetryStart { attempt, max_attempts, delay_ms, error_message } => {
            notice(&format!("Retry {attempt} of {max_attempts} in {} s: {error_message}", *delay_ms as f64 / 1000.0));
        }
        Event::Notice { message } => notice(message),
        Event::Routed { why, .. } => notice(&format!("Routed to {why}.")),
        Event::Progress(Progress::Review) => notice("Reviewing the work."),
        Event::Review(review) => notice(format!("{}\n{}", review.heading(), review.details()).trim_end()),
        Event::Progress(Progress::Jobs) => notice("Waiting for a job or a sub-agent."),
        Event::Subagent(child) if child.activity != "thinking" && child.state != ChildState::Queued => {
            notice(&one_line(&format!(
                "  [{}] {}",
                child.name,
                if child.activity.is_empty() { child.state.name() } else { &child.activity }
            )));
        }
        Event::Intervention(Intervention { name, message }) => notice(&one_line(&format!("[{name}] {message}"))),
        Event::Progress(Progress::Check { command, baseline }) => {
            notice(&one_line(&format!(
                "{}: {command}",
                if *baseline { "Tests before the first change" } else { "Checking" }
            )));
        }
        Event::RunEnd { check, interventions, .. } => {
            let counts: Vec<String> = interventions.iter().map(|(name, count)| format!("{name} {count}")).collect();
            if !counts.is_empty() {
                notice(&format!("interventions: {}", counts.join(", ")));
            }
            check.iter().for_each(show_verdict);
        }
        _ => {}
    }
}

fn show_verdict(CheckReport { verdict, command, reason, output, .. }: &CheckReport) {
    let verdict = verdict.words();
    notice(
        &command
            .as_ref()
            .map_or_else(|| format!("{verdict}: {reason}"), |command| format!("{verdict}: `{command}`: {reason}")),
    );
    output.lines().for_each(|line| notice(format!("  {line}").trim_end()));
}

fn show_reply(reply: &AssistantMessage, verbose: bool) {
    for block in &reply.content {
        match block {
            Block::Thinking { thinking, .. } if verbose => notice(&format!("thinking: {}", thinking.trim())),
            Block::Text { text } if reply.calls().next().is_some() && !text.trim().is_empty() => notice(text.trim()),
            _ => {}
        }
    }
    if verbose && reply.usage.total_tokens > 0 {
        let usage = &reply.usage;
        let cost = if usage.cost.total > 0.0 { format!(", ${:.4}", usage.cost.total) } else { String::new() };
        notice(&format!(
            "  tokens: {} in ({} cached), {} out{cost}",
            usage.prompt_tokens(),
            usage.cache_read,
            usage.output
        ));
    }
}

pub fn one_line(text: &str) -> String {
    let line: String = text.lines().next().unwrap_or("").chars().take(MAX_LINE_CHARS).collect();
    if line.len() < text.trim_end().len() { line + " ..." } else { line }
}
