//! `tayra agent`, as a session answers it. A command can reach only its own session's hub, and so only its own children.

use std::{
    ffi::OsString,
    path::Path,
    process::Stdio,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use tayra_protocol::{Block, ChildState, Command, Message, Record, Subagent, text_of};
use tayra_store::Contents;

use super::{
    Assignment, Hub, POLL,
    admit::{GO_ON, Wave, overlap},
    schedule::MAX_LIVE,
    words::{AGENT_USAGE, Words, usage},
};

/// Shorter than a command's default timeout.
const WAIT_SECONDS: u64 = 100;
const TAIL_LINES: usize = 12;

impl Hub {
    /// It may block. `folder` is where the command ran.
    pub(super) fn answer(self: &Arc<Self>, folder: &Path, words: &[&str]) -> Result<String, String> {
        let (verb, mut rest) =
            (words.first().copied().unwrap_or("help"), Words(words.iter().skip(1).copied().collect()));
        match (verb, &words[words.len().min(1)..]) {
            ("help" | "--help" | "-h", _) => Ok(AGENT_USAGE.into()),
            ("spawn", _) => self.spawn(folder, rest),
            ("send", [label, text @ ..]) if !text.is_empty() => self.send(label, &text.join(" ")),
            ("ask", [label, text @ ..]) if !text.is_empty() && self.table().child(label).is_ok() => {
                self.send(label, &text.join(" ")).and_then(|_| self.wait(&[label], WAIT_SECONDS))
            }
            ("ask", question @ [_, ..]) => self.ask_the_parent(question.join(" ")),
            ("ls" | "list", []) => Ok(self.listing()),
            ("wait", _) => {
                rest.number("--timeout").and_then(|seconds| self.wait(rest.rest()?, seconds.unwrap_or(WAIT_SECONDS)))
            }
            ("result", [label]) => self.table().child(label).map(|child| {
                child.mark_told(&self.folder);
                child.told(usize::MAX / 8)
            }),
            ("tail", [label, ..]) => rest.number("--lines").and_then(|lines| {
                if rest.rest()?.len() == 1 { self.tail(label, lines.unwrap_or(TAIL_LINES)) } else { usage() }
            }),
            ("model", [label, model]) => self.change_model(label, model),
            ("stop", [label]) => {
                self.stop_and_wait(label, "it was told to stop").map(|()| format!("{label} is not running now."))
            }
            ("state", _) => self.state(folder, rest),
            ("surface", [symbol]) => Ok(self.surface(&*self.seed()?, symbol)),
            ("contract-check", []) => self.contract_check(),
            _ => usage(),
        }
    }

    /// The same for the user, who may also detach a child, and starts none from here.
    pub fn answer_the_user(self: &Arc<Self>, words: &[&str]) -> Result<String, String> {
        match words {
            ["detach", label] => self.detach(label),
            ["spawn" | "ask" | "wait", ..] => Err(format!("`{}` is for the model's own commands.", words[0])),
            ["send", label, ..] if !self.table().child(label)?.state().is_live() => {
                Err(format!("{label} is not at work; ask the model to send it a follow-up."))
            }
            // Its parent must still be told.
            ["result", label] => Ok(self.table().child(label)?.told(usize::MAX / 8)),
            _ => self.answer(&self.seed().map(|seed| seed.workspace.root.clone()).unwrap_or_default(), words),
        }
    }

    pub fn children(&self) -> Vec<Subagent> {
        self.table().children.iter().map(|child| child.status_now()).collect()
    }

    fn listing(&self) -> String {
        let line = |child: &Subagent| {
            format!(
                "{}  {}  {} s  {} tokens  {}  {}",
                child.name,
                child.state.name(),
                child.duration_ms / 1000,
                child.discovery_tokens + child.work_tokens,
                child.model,
                child.activity
            )
            .trim_end()
            .to_owned()
        };
        Some(self.children().iter().map(line).collect::<Vec<_>>().join("\n"))
            .filter(|text| !text.is_empty())
            .unwrap_or("There are no sub-agents.".into())
    }

    fn may_start_one(&self) -> Result<(), String> {
        let seed = self.seed()?;
        let most = seed.config.settings().max_agents.unwrap_or(MAX_LIVE) as usize;
        match self.table().children.iter().filter(|child| child.state().is_live()).count() {
            _ if !seed.setup.has_tool("dispatch") => {
                Err("Sub-agents are off; the user turns them on with --tools +dispatch.".into())
            }
            live if live >= most => {
                Err(format!("{most} sub-agents are live, which is the limit; `tayra agent wait` first."))
            }
            _ => Ok(()),
        }
    }

    fn spawn(self: &Arc<Self>, folder: &Path, mut words: Words<'_>) -> Result<String, String> {
        if words.has("--detach") {
            return Err("Only the user can detach a run.".into());
        }
        let mut assignment = Assignment {
            files: words.all("--file")?,
            deps: words.all("--after")?,
            repo: words.all("--repo")?.pop(),
            model: words.all("--model")?.pop(),
            fork: words.has("--fork"),
            max_steps: words.number("--max-steps")?,
            max_cost: words.number("--max-cost")?,
            ..Assignment::default()
        };
        let [label, task @ ..] = words.rest()? else { return usage() };
        (assignment.label, assignment.task) = if task.is_empty() && label.contains(' ') {
            (String::new(), (*label).into())
        } else {
            ((*label).into(), task.join(" "))
        };
        self.may_start_one()?;
        let children = self.admit(Wave { tasks: vec![assignment], folder: folder.into() })?;
        let label = children[0].label().to_owned();
        self.enqueue(children, false).map(|_| format!("Started {label}. Go on, or end your turn: you will be told."))
    }

    fn send(self: &Arc<Self>, label: &str, text: &str) -> Result<String, String> {
        if !self.table().child(label)?.state().is_live() {
            self.may_start_one()?;
        }
        let (seed, mut table) = (self.seed()?, self.table());
        let own =
            table.children.iter().find(|child| child.label().eq_ignore_ascii_case(label) && !child.state().is_live());
        own.and_then(|own| {
            table.children.iter().filter(|other| other.state().is_live()).find_map(|other| overlap(other, own))
        })
        .map_or(Ok(()), Err)?;
        let child = table.child(label)?;
        match (child.state(), &mut child.live) {
            (ChildState::Detached, _) => return Err(format!("{label} has been detached.")),
            // The session may have lost rights since the child was made.
            _ if !child.lane.iter().all(|(path, _)| seed.workspace.confinement.may_lend(path)) => {
                return Err(format!("You may no longer change the lane of {label}."));
            }
            (_, Some(live)) if live.question.is_some() => (live.question, live.answer) = (None, Some(text.into())),
            (state, _) => {
                child.inbox.push(text.into());
                child.send(Command::Steer(vec![Block::text(text)]));
                if !state.is_live() {
                    self.set_state(child, ChildState::Queued);
                }
            }
        }
        self.start_those_due(&mut table);
        Ok(format!("Sent to {label}."))
    }

    fn ask_the_parent(&self, question: String) -> Result<String, String> {
        let (parent, label) =
            self.parent.as_ref().ok_or("You have no parent. To ask a sub-agent, put its name first.")?;
        let question = question.chars().take(2000).collect();
        parent.table().child(label)?.live.as_mut().ok_or("Your turn has ended.")?.question = Some((question, false));
        let deadline = Instant::now() + Duration::from_secs(WAIT_SECONDS);
        loop {
            let mut table = parent.table();
            let live = table.child(label)?.live.as_mut().ok_or("Your turn has ended.")?;
            if let Some(answer) = live.answer.take() {
                return Ok(answer);
            } else if Instant::now() > deadline {
                live.question = None;
                return Ok("There is no answer yet. Go on as seems best, and put the question in your report.".into());
            }
            drop(table);
            thread::sleep(4 * POLL);
        }
    }

    /// Until one of those named has news, or with no names any.
    fn wait(&self, labels: &[&str], seconds: u64) -> Result<String, String> {
        labels.iter().try_for_each(|label| self.table().child(label).map(drop))?;
        let (started, is_wanted) = (Instant::now(), |label: &str| {
            labels.is_empty() || labels.iter().any(|wanted| wanted.eq_ignore_ascii_case(label))
        });
        let epoch = self.table().calls;
        loop {
            let is_live = self.table().children.iter().any(|child| is_wanted(child.label()) && child.state().is_live());
            // A command that was killed while it waited must not take the news with it.
            let is_over = self.table().calls != epoch || started.elapsed().as_secs() >= seconds;
            match (!is_over || seconds == 0).then(|| self.news_of(|child| is_wanted(child.label()))).flatten() {
                Some(news) => return Ok(news),
                None if !self.table().requests.is_empty() => {
                    return Ok("A sub-agent needs the user's leave. End your turn, so that it can be asked for.".into());
                }
                None if !is_live || is_over => return Ok(format!("Nothing new.\n{}", self.listing())),
                None => thread::sleep(4 * POLL),
            }
        }
    }

    fn tail(&self, label: &str, count: usize) -> Result<String, String> {
        let file = self
            .table()
            .child(label)?
            .session
            .clone()
            .filter(|file| file.exists())
            .ok_or(format!("{label} has not begun."))?;
        let records = Contents::open(&file).map_err(|error| error.to_string())?.records_with_ids();
        let lines_of = |(_, record): &(String, Record)| match record {
            Record::Message(Message::User(prompt)) => vec![format!("› {}", text_of(&prompt.content))],
            Record::Message(Message::Assistant(reply)) => [text_of(&reply.content)]
                .into_iter()
                .chain(reply.calls().map(|call| format!("> {} {}", call.name, call.subject())))
                .collect(),
            Record::Message(Message::ToolResult(result)) => {
                vec![format!("{} {}", if result.is_error { "  failed:" } else { " " }, text_of(&result.content))]
            }
            _ => Vec::new(),
        };
        let lines: Vec<String> = records
            .iter()
            .flat_map(lines_of)
            .filter(|line| !line.trim().is_empty())
            .map(|line| line.replace('\n', " ").chars().take(200).collect())
            .collect();
        Ok(lines[lines.len().saturating_sub(count)..].join("\n"))
    }

    fn change_model(&self, label: &str, wanted: &str) -> Result<String, String> {
        let (seed, mut table) = (self.seed()?, self.table());
        let child = table.child(label)?;
        child.model = seed.listed_model(Some(wanted))?;
        child.status.model = child.model.clone().unwrap_or_else(|| wanted.into());
        if child.live.is_some() {
            child.inbox.push(GO_ON.into());
            child.send(Command::Abort);
        }
        child.save(&self.folder).map_err(|error| format!("Cannot save it: {error}."))?;
        Ok(format!("{label} uses {} from its next request.", child.status.model))
    }

    fn stop_and_wait(self: &Arc<Self>, label: &str, why: &str) -> Result<(), String> {
        while self.table().child(label).map(|child| child.state().is_live().then(|| self.stop(child, why)).is_some())? {
            thread::sleep(POLL);
        }
        self.start_those_due(&mut self.table());
        Ok(())
    }

    fn detach(self: &Arc<Self>, label: &str) -> Result<String, String> {
        let seed = self.seed()?;
        if seed.origin.session.is_none() || self.table().child(label)?.live.is_none() {
            return Err("Only a running sub-agent of a saved session can be detached.".into());
        }
        self.stop_and_wait(label, "the user detached it")?;
        let mut table = self.table();
        let child = table.child(label)?;
        let file = child
            .session
            .clone()
            .filter(|file| file.exists())
            .ok_or(format!("{label} had not begun, and is stopped."))?;
        let mut config = crate::Config::clone(&seed.config);
        config.set("model", &child.status.model).map_err(|error| error.to_string())?;
        let lane = child.lane.iter().flat_map(|(path, is_folder)| {
            ["--lane".into(), if *is_folder { path.join("") } else { path.clone() }.into()]
        });
        let flags = ["-p", GO_ON, "--without", "found-check"]
            .into_iter()
            .chain(child.lane.is_empty().then_some("--permissions=read-only"))
            .map(OsString::from);
        let told = config
            .detach(&child.folder, flags.chain(lane).chain(["--session".into(), file.into()]), Stdio::null())
            .map_err(|error| error.to_string())?;
        self.set_state(child, ChildState::Detached);
        Ok(told)
    }
}
