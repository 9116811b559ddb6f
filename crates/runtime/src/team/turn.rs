//! One turn of a child, on its own thread: open its session, run it, see what it changed, and close it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::{Arc, atomic::Ordering},
    thread,
    time::Instant,
};

use serde::Deserialize;
use serde_json::Value;
use tayra_protocol::{
    AssistantMessage, Block, ChildState, Command, Event, Message, Outcome, Record, ToolCall, quoted, shortened, text_of,
};
use tayra_sandbox::resolved;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::{
    Hub, Kin, Request, Seed, Table,
    admit::GO_ON,
    brief::{Handshake, handshake_in, words_of},
    child::Live,
    context::{Entry, Kind},
    contracts::{Contract, differences, fingerprint},
};
use crate::{Error, STACK_BYTES, Session, block_on, session::Post};

const MAX_SURPRISE_TOKENS: u64 = 300;
const MAX_SHARED_TOKENS: u64 = 1500;

impl Hub {
    pub(super) fn start_turn(self: &Arc<Self>, table: &mut Table, at: usize, seed: &Arc<Seed>, window: Option<u64>) {
        let (left, child) = (table.dollars_left, &mut table.children[at]);
        let ((commands, receiver), now, label) = (unbounded_channel(), Instant::now(), child.label().to_owned());
        let post = Post {
            log_folder: self.folder.clone(),
            session: child.session.clone(),
            folder: child.folder.clone(),
            lane: child.lane.clone(),
            model: child.model.clone(),
            steps: child.assignment.max_steps,
            dollars: [left, child.assignment.max_cost].into_iter().flatten().reduce(f64::min),
            kin: Kin::Child(Arc::clone(self), label.clone()),
            window,
        };
        child.live =
            Some(Live { commands, started: now, last_heard: now, is_stall_told: false, question: None, answer: None });
        (child.turns, child.reason, child.faults) = (child.turns + 1, String::new(), Vec::new());
        self.set_state(child, ChildState::Running);
        self.team.running.fetch_add(1, Ordering::Relaxed);
        let (hub, seed) = (Arc::clone(self), Arc::clone(seed));
        let spawned = thread::Builder::new().name("sub-agent".into()).stack_size(STACK_BYTES).spawn(move || {
            let turn = || block_on(hub.take_turn(&label, &seed, post, receiver));
            let outcome =
                catch_unwind(AssertUnwindSafe(turn)).unwrap_or_else(|_| Err(Error::Failed("tayra crashed".into())));
            // The parent's temp folder must not outlive the process on this thread's account.
            drop(seed);
            let mut table = hub.table();
            hub.end_turn(&mut table, &label, outcome.unwrap_or_else(|error| Outcome::Failed(error.to_string())));
            hub.start_those_due(&mut table);
        });
        if let Err(error) = spawned {
            let label = table.children[at].label().to_owned();
            self.end_turn(table, &label, Outcome::Failed(error.to_string()));
        }
    }

    fn end_turn(&self, table: &mut Table, label: &str, outcome: Outcome) {
        self.team.running.fetch_sub(1, Ordering::Relaxed);
        table.requests.retain(|request| request.label != label);
        let Ok(child) = table.child(label) else { return };
        (child.status, child.live) = (child.status_now(), None);
        let (state, reason) = match outcome {
            Outcome::Failed(error) => (ChildState::Failed, error),
            // A message came too late for this turn.
            _ if !child.inbox.is_empty() => (ChildState::Queued, String::new()),
            Outcome::Done => (ChildState::Done, String::new()),
            Outcome::Unfinished(reason) => (ChildState::Unfinished, reason),
            Outcome::Interrupted => (ChildState::Stopped, std::mem::take(&mut child.reason)),
        };
        child.reason = reason;
        self.set_state(child, state);
    }

    async fn take_turn(
        &self,
        label: &str,
        seed: &Arc<Seed>,
        post: Post,
        mut commands: UnboundedReceiver<Command>,
    ) -> Result<Outcome, Error> {
        let lane: Vec<PathBuf> = post.lane.iter().map(|(path, _)| path.clone()).collect();
        let (folder, mut before) = (post.folder.clone(), fingerprint(&seed.workspace, lane.iter()));
        let stopped = async { while commands.recv().await.is_some_and(|command| command != Command::Abort) {} };
        let mut session = tokio::select! {
            biased;
            session = Session::open_child(seed, post) => session?,
            () = stopped => return Ok(Outcome::Interrupted),
        };
        let (brief, prompt) = {
            let (mut table, is_new) = (self.table(), !session.has_been_prompted());
            let child = table.child(label).map_err(Error::Failed)?;
            // What came so far is in the prompt, and must not come again as steering.
            let mut said: Vec<String> = std::mem::take(&mut child.inbox);
            if std::iter::from_fn(|| commands.try_recv().ok()).filter(|command| *command == Command::Abort).count() > 0
            {
                child.inbox = said;
                return Ok(Outcome::Interrupted);
            }
            if is_new {
                said.retain(|text| text != GO_ON && *text != child.assignment.task);
                said.insert(0, child.assignment.task.clone());
            }
            (child.session, _) = (session.path().map(Into::into), child.before.get_or_insert(before.clone()));
            before = child.before_turn.get_or_insert(before).clone();
            child.save(&self.folder).map_err(|error| Error::Failed(format!("Cannot save its state: {error}.")))?;
            let (child, setup) =
                (table.children.iter().find(|child| child.label() == label).filter(|_| is_new), session.setup());
            (
                child.map(|child| self.brief(child, &table, seed, setup.is_guided(), setup.budget.window)),
                vec![Block::text(said.join("\n\n"))],
            )
        };
        brief.filter(|brief| !brief.is_empty()).map(|brief| session.record(Record::Remark(brief))).transpose()?;
        session.check_prompt(&prompt)?;
        let mut show = |event: &Event| self.on_event(label, event);
        let outcome = session.run(Command::Prompt(prompt), &mut commands, &mut show).await;
        let handshake = handshake_in(&session.last_answer());
        self.take_in(label, seed, &folder, handshake, matches!(outcome, Ok(Outcome::Done)));
        self.note_changes(label, differences(&before, &fingerprint(&seed.workspace, lane.iter())), seed);

        if !lane.is_empty() && matches!(outcome, Ok(Outcome::Done | Outcome::Unfinished(_))) {
            let (mut findings, runs) = self.check_contracts(&seed.workspace, Some(label), None);
            // A command would fail for what others have yet to do, and a wave runs them at its end.
            let is_last = !self.is_in_a_wave()
                && self
                    .table()
                    .children
                    .iter()
                    .all(|other| other.label() == label || other.lane.is_empty() || !other.state().is_live());
            for (key, command, folder) in runs.iter().filter(|_| is_last) {
                let run = session.run_command(&in_folder(folder, command), false, &mut commands, &mut show).await;
                run.into_iter().for_each(|run| {
                    findings.add_run(key, &tayra_protocol::CheckRun { command: command.clone(), ..run })
                });
            }
            self.table().child(label).map_err(Error::Failed)?.faults = findings.faults;
        }
        session.close(&mut |text| self.notice(label, text)).await;
        outcome
    }

    /// What its parent changed in its lane between two turns is not its own.
    fn note_changes(&self, label: &str, this_turn: Vec<PathBuf>, seed: &Seed) {
        let mut table = self.table();
        let Ok(child) = table.child(label) else { return };
        child.before_turn = None;
        child.changed.extend(this_turn);
        child.changed.sort();
        child.changed.dedup();
        let (now, before) =
            (fingerprint(&seed.workspace, child.changed.iter()), child.before.clone().unwrap_or_default());
        child.changed.retain(|path| now.get(path) != before.get(path));
    }

    /// Keeps its report, and what it has to tell those who come later.
    fn take_in(&self, label: &str, seed: &Seed, folder: &std::path::Path, handshake: Handshake, is_done: bool) {
        let (name, mut table) = (self.lineage() + label, self.table());
        let Ok(child) = table.child(label) else { return };
        (child.report, child.surprise) =
            (words_of(&handshake.report), shortened(&words_of(&handshake.surprise), MAX_SURPRISE_TOKENS));
        let meant = |path: &String| {
            // A link is meant itself.
            let under = |base: &std::path::Path| match base.join(path) {
                link if link.is_symlink() => {
                    resolved(link.parent().unwrap_or(base)).join(link.file_name().unwrap_or_default())
                }
                path => resolved(&path),
            };
            Some(under(&seed.workspace.root)).filter(|path| path.starts_with(folder)).unwrap_or_else(|| under(folder))
        };
        // A follow-up's claims are about that turn.
        child.claimed = handshake
            .changed
            .filter(|_| !child.lane.is_empty())
            .map(|paths| paths.iter().map(meant).chain(child.changed.iter().cloned()).collect());
        let items = if let Value::Array(items) = handshake.contract { items } else { vec![handshake.contract] };
        let structured = |item: &Value| Contract::deserialize(item).ok()?.settled(folder, &seed.workspace).ok();
        let contracts = items.iter().zip(1..).map(|(item, number)| match structured(item) {
            Some((contract, words)) => (Kind::Contract, format!("{name}-{number}"), words, Some(contract)),
            None => (Kind::Decision, format!("{name}-{number}"), words_of(item), None),
        });
        let found = if is_done && child.lane.is_empty() { child.report.clone() } else { String::new() };
        let plain = [
            (Kind::Finding, found),
            (Kind::Surface, words_of(&handshake.surface)),
            (Kind::Surprise, child.surprise.clone()),
        ];
        for (kind, key, text, contract) in plain
            .map(|(kind, text)| (kind, name.clone(), text, None))
            .into_iter()
            .chain(contracts)
            .filter(|entry| !entry.2.is_empty())
        {
            // What it offers or promises matters most to the other repos.
            let repos = if kind == Kind::Finding { vec![folder.into()] } else { Vec::new() };
            let entry = Entry {
                key: key.clone(),
                text: shortened(&text, MAX_SHARED_TOKENS),
                author: format!("{name}/"),
                kind,
                repos,
                contract,
            };
            self.team
                .context
                .put(kind, &key, &format!("{name}/"), Some(entry))
                .unwrap_or_else(|why| self.notice(label, &why));
        }
    }

    fn on_event(&self, label: &str, event: &Event) {
        let mut table = self.table();
        let Ok(child) = table.child(label) else { return };
        child.live.iter_mut().for_each(|live| (live.last_heard, live.is_stall_told) = (Instant::now(), false));
        match event {
            Event::MessageEnd { message: Message::User(prompt) } => {
                child.inbox.iter().position(|text| *text == text_of(&prompt.content)).map(|at| child.inbox.remove(at));
            }
            Event::MessageStart { message: Message::Assistant(_) } => {
                child.status.activity = "thinking".into();
                self.show(child);
            }
            Event::ToolExecutionStart { tool_name, args, .. } => {
                let call = ToolCall { arguments: args.clone(), ..ToolCall::default() };
                child.status.activity = format!("{tool_name} {}", call.subject().lines().next().unwrap_or(""))
                    .trim_end()
                    .chars()
                    .take(120)
                    .collect();
                self.show(child);
            }
            Event::MessageEnd { message: Message::Assistant(reply) } => {
                let (usage, status) = (&reply.usage, &mut child.status);
                *if only_looks(reply, child.lane.is_empty()) {
                    &mut status.discovery_tokens
                } else {
                    &mut status.work_tokens
                } += usage.total_tokens;
                (status.output_tokens, status.cached_tokens) =
                    (status.output_tokens + usage.output, status.cached_tokens + usage.cache_read);
                status.cost += usage.cost.total;
                drop(table);
                self.charge(usage.cost.total);
            }
            Event::AutoRetryStart { error_message, .. } if error_message.contains("does not fit") => {
                self.team.is_cramped.store(true, Ordering::Relaxed)
            }
            Event::Question { id, need, diff } => {
                child.status.activity = format!("asks for {need}");
                self.show(child);
                table.requests.push_back(Request {
                    label: label.into(),
                    id: *id,
                    need: need.clone(),
                    diff: diff.clone(),
                });
            }
            Event::Notice { message } => self.notice(label, message),
            _ => {}
        }
    }

    /// A child's cost is that of every session above it.
    fn charge(&self, dollars: f64) {
        let mut table = self.table();
        (table.unbilled, table.dollars_left) =
            (table.unbilled + dollars, table.dollars_left.map(|left| left - dollars));
        if table.dollars_left.is_some_and(|left| left <= 0.0) {
            table
                .children
                .iter_mut()
                .filter(|child| child.state().is_live())
                .for_each(|child| self.stop(child, "the parent's budget is spent"));
        }
        drop(table);
        self.parent.iter().for_each(|(hub, _)| hub.charge(dollars));
    }
}

fn only_looks(reply: &AssistantMessage, is_explorer: bool) -> bool {
    let may_change_files = |call| tayra_core::may_change_files(call, tayra_tools::may_change_files);
    is_explorer || reply.calls().next().is_some() && !reply.calls().any(may_change_files)
}

pub(super) fn in_folder(folder: &std::path::Path, command: &str) -> String {
    format!("cd {} || exit\n{command}", quoted(&folder.to_string_lossy()))
}
