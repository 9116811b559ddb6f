//! Commands about the conversation as a whole.

use std::{path::Path, time::SystemTime};

use tayra_protocol::{Block, Record};
use tayra_runtime::{
    Error, SessionChoice, list_sessions, name_from, session_name,
    slash::{self, Step},
};

use super::Desk;
use crate::{
    draw::{Ink, Line, columns, count, from_home, progress_bar, tokens},
    picker::{Item, Picker, Typing},
};

impl Desk {
    pub(super) async fn switch(&mut self, choice: SessionChoice, what: &str) -> Result<(), Error> {
        self.session.switch(&self.config, choice, &mut self.ui.notify()).await?;
        self.ui.print(vec![Line::of(&format!("── {what} ──"), Ink::Accent)]);
        self.show_conversation();
        Ok(())
    }
}

pub(crate) async fn new(desk: &mut Desk, _: &str) -> Result<(), Error> {
    desk.switch(SessionChoice::New, "New session").await
}

pub(crate) async fn resume(desk: &mut Desk, _: &str) -> Result<(), Error> {
    let mut sessions = list_sessions(&desk.config.session_folder(), &desk.config.cwd);
    sessions.retain(|listed| Some(listed.path.as_path()) != desk.session.path());
    if sessions.is_empty() {
        return Err(Error::Usage("This folder has no other session.".into()));
    }
    let names: Vec<String> =
        sessions.iter().map(|listed| listed.name.clone().unwrap_or_else(|| name_from(&listed.prompts[0]))).collect();
    let items = sessions.iter().zip(&names).map(|(listed, name)| {
        let start = |text: &str| text[..text.floor_char_boundary(200)].replace('\n', " ");
        let prompts: Vec<String> = listed.prompts.iter().rev().map(|prompt| format!("› {}", start(prompt))).collect();
        let preview = format!("{}\n{}\n{}", prompts[0], start(&listed.last_answer), prompts[1..].join("\n"));
        Item::new(name, &format!("{}, {}", ago(listed.used), count(prompts.len(), "prompt"))).preview(preview)
    });
    let Some(at) = desk.ui.pick(Picker::new("Resume which session?", items.collect())).await else { return Ok(()) };
    desk.switch(SessionChoice::Existing(sessions[at].path.display().to_string()), &names[at]).await
}

fn ago(time: SystemTime) -> String {
    match time.elapsed().map_or(0, |since| since.as_secs() as usize / 60) {
        0 => "just now".into(),
        minutes @ 1..120 => count(minutes, "minute") + " ago",
        minutes @ 120..2880 => count(minutes / 60, "hour") + " ago",
        minutes => count(minutes / 1440, "day") + " ago",
    }
}

pub(crate) async fn name(desk: &mut Desk, name: &str) -> Result<(), Error> {
    let current = session_name(desk.session.records()).unwrap_or_default();
    let typed = if name.is_empty() {
        desk.ui.text("Name this session", Typing::Answers, &current).await
    } else {
        Some(name.into())
    };
    let Some(name) = typed else { return Ok(()) };
    desk.ui.say(&format!("This session is now \"{name}\"."));
    desk.session.record(Record::Name(name))
}

/// A command that every front end has.
pub(crate) async fn shared(desk: &mut Desk, line: &str) -> Result<(), Error> {
    let step =
        slash::interpret(&mut desk.session, &mut desk.config, vec![Block::text(line)], &mut desk.ui.notify()).await?;
    match step {
        Step::Run(command) => desk.then_run = Some(command),
        Step::Done(report) => desk.ui.print(report.lines().map(|line| Line::of(line, Ink::Plain)).collect()),
    }
    Ok(())
}

pub(crate) async fn check(desk: &mut Desk, command: &str) -> Result<(), Error> {
    shared(desk, &format!("/check {command}")).await
}

pub(crate) async fn context(desk: &mut Desk, _: &str) -> Result<(), Error> {
    let (used, source) = (desk.session.window_use(), &desk.session.setup().model.window_source);
    let total: u64 = used.parts.iter().map(|(_, tokens)| tokens).sum();
    let row = |name: &str, amount: u64| {
        (name.to_owned(), format!("{:>5} {}", tokens(amount), progress_bar(amount, used.window, 20)))
    };
    let rows = used
        .parts
        .iter()
        .map(|&(name, amount)| row(name, amount))
        .chain([row("free", used.window.saturating_sub(total))]);
    let heading =
        Line::of(&format!("About {} of {} tokens are used", tokens(total), tokens(used.window)), Ink::Plain.bold());
    let limit = Line::of(
        &format!("The window is from {source}. Past {}, old output is dropped or summarised.", tokens(used.limit)),
        Ink::Dim,
    );
    desk.ui.print([vec![heading], columns(rows.collect()), vec![limit]].concat());
    Ok(())
}

pub(crate) async fn export(desk: &mut Desk, file: &str) -> Result<(), Error> {
    let path = tayra_runtime::export(
        &desk.config,
        desk.session.records(),
        desk.session.id(),
        (!file.is_empty()).then_some(Path::new(file)),
    )?;
    desk.ui.say(&format!("Saved {}", from_home(path.strip_prefix(&desk.config.cwd).unwrap_or(&path))));
    Ok(())
}
