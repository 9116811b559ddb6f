//! The actions offered in one turn. A grammar enforces them where there is one; `check` does everywhere.

use tayra_protocol::{CallContext, Mechanism, Survey, Table, View};

use super::{Ledger, addition, duty::Duty};
use crate::{
    Setup,
    text::action::{Action, quoted, split_lines},
};

const MAX_READ_CHOICES: usize = 30;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum Offer {
    #[default]
    Nothing,
    Any,
    Only(Vec<String>),
    /// Anything that begins with one of these.
    Starting(Vec<String>),
    /// This start and this end, with any arguments between them but no redirection.
    Between(String, String),
    /// Any command that has this as its only redirection.
    Ending(String),
}

impl Offer {
    fn any_if(offered: bool) -> Self {
        if offered { Self::Any } else { Self::Nothing }
    }

    fn only(values: Vec<String>, otherwise: Self) -> Self {
        if values.is_empty() { otherwise } else { Self::Only(values) }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Choices {
    /// The one action on offer, whole.
    pub exactly: Option<Action>,
    /// Files, and parts of files, to rewrite. A file to create has no text.
    pub write: Vec<View>,
    pub write_any: bool,
    /// The model must name the fault before it writes, which stops it from copying the text again.
    pub explain_first: bool,
    /// The text must start with these words, or else with a type, and then this name.
    pub defines: Option<(Option<String>, String)>,
    pub edit: bool,
    pub read: Offer,
    pub bash: Offer,
    /// How an SQL statement must start, and the table that it is about.
    pub sql: Option<(String, Table)>,
    pub move_from: Offer,
    pub move_to: Offer,
    pub searches: Vec<&'static str>,
    pub others: Vec<String>,
    pub done: bool,
    pub wants_a_number: bool,
    /// The answer, when it is known better than the model would give it.
    pub answer: Option<String>,
}

impl Choices {
    pub fn new(ledger: &Ledger, setup: &Setup) -> Self {
        let shell = Offer::any_if(setup.has_tool("bash"));
        let everything = Self {
            write_any: setup.has_tool("write"),
            edit: setup.has_tool("edit"),
            read: Offer::any_if(setup.has_tool("read")),
            bash: shell.clone(),
            move_from: shell.clone(),
            move_to: shell,
            searches: ["grep", "find", "ls"].into_iter().filter(|tool| setup.has_tool(tool)).collect(),
            others: crate::text::others(setup).into_iter().map(|tool| tool.name).collect(),
            done: true,
            ..Self::default()
        };
        let Some(survey) = &ledger.survey else { return everything };

        let was_read = |path: &str| {
            ledger.actions.iter().any(|action| matches!(action, Action::Read(target) if split_lines(target).0 == path))
        };
        let writable = |view: &&View| setup.has_tool(if view.lines.is_some() { "edit" } else { "write" });
        let unprotected = |view: &&View| !survey.tests.contains(&view.path) || was_read(&view.path);
        let seen_whole = |path: &String| ledger.views.iter().any(|view| view.path == *path && view.lines.is_none());
        let unseen = survey.files.iter().filter(|path| !seen_whole(path)).take(MAX_READ_CHOICES).cloned().collect();
        // Listing the files stops the model from reading one that it has just been shown, again and again.
        let listed = survey.complete && survey.files.len() <= MAX_READ_CHOICES && ledger.actions.is_empty();
        let open = Self {
            write: ledger.views.iter().filter(writable).filter(unprotected).cloned().collect(),
            read: if listed { Offer::only(unseen, Offer::Nothing) } else { Offer::Any },
            edit: false,
            ..everything
        };
        let ending = Self { done: true, wants_a_number: ledger.plan.wants_a_number, ..Self::default() };
        match ledger.plan.duties.first() {
            // A model that has twice asked for something else may know better than the plan.
            _ if ledger.corrections >= 2 || !setup.mechanisms.has(Mechanism::NarrowedChoice) => open,
            Some(duty) => Self::for_duty(duty, ledger, survey, was_read)
                .filter(|narrowed| narrowed.write.iter().all(|view| writable(&view)))
                .unwrap_or(Self { done: ledger.actions.len() >= 3, ..open }),
            // Its tries are used up, and what it did next would only do harm.
            None if ledger.failure.is_some()
                || ledger.has_given_up
                || ledger.has_stale_uses
                || ledger.is_at_a_dead_end =>
            {
                Self {
                    answer: Some(format!(
                        "I did not manage to do {}.",
                        if ledger.has_stale_uses || ledger.has_given_up && !ledger.changed_files.is_empty() {
                            "all of this"
                        } else {
                            "this"
                        }
                    )),
                    ..ending
                }
            }
            None if matches!(&ledger.actions[..], [earlier @ .., last] if earlier.last() == Some(last)) => ending,
            // The plan has been carried out, and a tiny model would go on in the same vein.
            None if let Some(answer) = ledger.account() => Self { answer: Some(answer), ..ending },
            None if ledger.plan.is_one_order
                && ledger.changed
                && matches!(ledger.actions.last(), Some(Action::Sql(_))) =>
            {
                ending
            }
            // It has been shown the page or the figure that the question is about.
            None if ledger.plan.is_question && ledger.has_the_answer => ending,
            None if ledger.plan.is_question && ledger.actions.is_empty() => {
                let looking = Self { write: Vec::new(), write_any: false, move_from: Offer::Nothing, ..open };
                // Shown the answer, a tiny model still prefers any other step. In a large project, a search is its way out.
                let is_shown = !ledger.views.is_empty() && !ledger.plan.needs_a_command && !looking.searches.is_empty();
                match is_shown {
                    true if survey.complete => ending,
                    true => Self { read: Offer::Nothing, bash: Offer::Nothing, ..looking },
                    false => looking,
                }
            }
            None => open,
        }
    }

    fn for_duty(duty: &Duty, ledger: &Ledger, survey: &Survey, was_read: impl Fn(&str) -> bool) -> Option<Self> {
        let nothing = Self::default();
        let exactly = |action: Action| Self { exactly: Some(action), ..Self::default() };
        let seen = |path: &str| ledger.views.iter().find(|view| view.path == path);
        Some(match duty {
            Duty::Write(_) | Duty::WriteLead | Duty::WritePart(_) if ledger.target.is_some() => Self {
                write: ledger.target.iter().cloned().collect(),
                explain_first: ledger.idle_writes == 1,
                ..nothing
            },
            Duty::Write(path) if survey.missing.contains(path) => {
                Self { write: vec![View { path: path.clone(), ..View::default() }], ..nothing }
            }
            Duty::Write(path) if was_read(path) => Self { write: vec![seen(path)?.clone()], ..nothing },
            Duty::Write(path) => exactly(Action::Read(path.clone())),
            Duty::Erase(view) => exactly(Action::Write { target: view.label(), body: String::new() }),
            Duty::Define(addition) => Self {
                write: vec![addition.neighbour.clone()],
                defines: Some((addition::keywords(addition), addition.name.clone())),
                ..nothing
            },
            Duty::Settled(action) => exactly(action.clone()),
            Duty::Recipe(commands) => Self { bash: recipe_offer(commands), ..nothing },
            Duty::Complete(start, end) => Self { bash: Offer::Between(start.clone(), end.clone()), ..nothing },
            Duty::WriteNew => Self { write_any: true, ..nothing },
            Duty::Rename { path, old, new } => {
                exactly(Action::Rename { path: path.clone(), old: old.clone(), new: new.clone() })
            }
            Duty::Move { from, to } => {
                Self { move_from: Offer::Only(from.clone()), move_to: Offer::only(to.clone(), Offer::Any), ..nothing }
            }
            Duty::Command(starts) if starts.is_empty() => Self { bash: Offer::Any, ..nothing },
            Duty::Command(starts) => Self { bash: Offer::Starting(starts.clone()), ..nothing },
            Duty::Run { command, output } => {
                let end = output.as_deref().map(|file| format!(" > {}", quoted(file))).unwrap_or_default();
                Self { bash: Offer::Between(command.clone(), end), ..nothing }
            }
            Duty::Compute(file) => Self { bash: Offer::Ending(format!(" > {}", quoted(file))), ..nothing },
            Duty::Query(_, query) => {
                let table = *survey.table.clone()?;
                Self { sql: Some((query.start(&table), table)), ..nothing }
            }
            Duty::Check { command, .. } => exactly(Action::Bash(command.clone())),
            Duty::Fetch(line) => exactly(Action::Other { tool: "webfetch".into(), line: line.clone() }),
            Duty::Consult(path) => exactly(Action::Read(path.clone())),
            Duty::WriteLead | Duty::WritePart(_) | Duty::Act => return None,
        })
    }

    /// The next step, if there is nothing to choose.
    pub fn settled(&self) -> Option<Action> {
        match (&self.exactly, &self.move_from, &self.move_to, &self.bash) {
            _ if let Some(answer) = &self.answer => Some(Action::Done(answer.clone())),
            (Some(action), ..) => Some(action.clone()),
            (_, Offer::Only(from), Offer::Only(to), _)
                if to.len() == 1 && (from.len() == 1 || to[0].ends_with('/')) =>
            {
                Some(Action::Move { from: from.first()?.clone(), to: to[0].clone() })
            }
            (.., Offer::Only(commands)) if commands.len() == 1 => Some(Action::Bash(commands[0].clone())),
            _ => None,
        }
    }

    /// A tiny model that has lost its way writes until it is stopped.
    pub fn most_tokens(&self) -> Option<u64> {
        let is_open = self.done || self.write_any || self.write.iter().any(|view| view.text.is_empty());
        (!is_open).then(|| 400 + self.write.iter().map(|view| view.text.len() as u64).max().unwrap_or(0))
    }

    /// The error is a correction for the model.
    pub fn check(&self, action: &Action, ledger: &Ledger) -> Result<(), String> {
        let offered = match action {
            _ if ledger.survey.is_none() || self.exactly.as_ref() == Some(action) => true,
            Action::Write { target, .. } => self.write_any || self.write.iter().any(|view| view.label() == *target),
            Action::Edit { path, .. } | Action::Rename { path, .. } => {
                self.write.iter().any(|view| view.path == split_lines(path).0)
            }
            Action::Bash(_) => self.bash != Offer::Nothing || self.move_from != Offer::Nothing || self.sql.is_some(),
            Action::Sql(_) => false,
            Action::Move { .. } => self.move_from != Offer::Nothing,
            // Looking never does harm.
            Action::Read(_) | Action::Grep(_) | Action::Find(_) | Action::Ls(_) | Action::Other { .. } => true,
            Action::Done(_) => self.done,
        };
        let correction = if self.done {
            "That is not needed. Reply with done and your answer."
        } else {
            "The task is not done yet."
        };
        if offered { Ok(()) } else { Err(correction.into()) }
    }

    /// A guided model replaces only a file that it was offered and has seen whole.
    pub fn context_for(&self, action: &Action, ledger: &Ledger) -> CallContext {
        let (Action::Write { target, .. } | Action::Edit { path: target, .. }) = action else {
            return CallContext::default();
        };
        let is_seen = |view: &View| view.label() == *target && ledger.views.contains(view);
        CallContext {
            shown: ledger.views.iter().find(|view| view.path == split_lines(target).0).cloned(),
            create_only: ledger.survey.is_some() && !self.write.iter().any(is_seen),
            ..CallContext::default()
        }
    }

    /// The choices in words, when they are narrowed to one kind.
    pub fn hint(&self) -> Option<String> {
        let first = |offer: &Offer| match offer {
            Offer::Nothing => None,
            Offer::Any | Offer::Ending(_) => Some(String::new()),
            Offer::Between(start, end) => Some(format!(" {start}{end}")),
            Offer::Only(values) | Offer::Starting(values) => {
                values.first().map(|value| format!(" {}", value.trim_end()))
            }
        };
        let start = match (&self.exactly, self.write.first()) {
            _ if self.done || self.read != Offer::Nothing => return None,
            (Some(action), _) => action.to_string(),
            _ if let Some((start, _)) = &self.sql => format!("sql {start}"),
            (_, Some(view)) => format!("write {}", view.label()),
            _ if self.write_any => "write".into(),
            _ => [("move", &self.move_from), ("bash", &self.bash)]
                .iter()
                .find_map(|(verb, offer)| Some(format!("{verb}{}", first(offer)?)))?,
        };
        Some(format!("Start your reply with: {start}"))
    }
}

/// A command such as `./resize FILE` is offered up to its first placeholder.
fn recipe_offer(commands: &[String]) -> Offer {
    let is_a_placeholder = |word: &str| {
        word.starts_with(['<', '[']) && word.len() > 1
            || word.len() > 1 && word.chars().all(|c| c.is_ascii_uppercase() || "_:".contains(c))
    };
    let start =
        |command: &String| command.split(' ').take_while(|word| !is_a_placeholder(word)).collect::<Vec<_>>().join(" ");
    let (whole, open): (Vec<String>, Vec<String>) =
        commands.iter().cloned().partition(|command| start(command) == *command);
    Offer::only(whole, Offer::Starting(open.iter().map(|command| start(command) + " ").collect()))
}
