//! Sees a call or a check through its last stages, in order: permission, checkpoint, hooks, run, repair, hooks.

use std::{path::PathBuf, sync::Arc};

use tayra_browser::Web;
use tayra_protocol::{
    Answer, BYTES_PER_TOKEN, Block, CallContext, CheckRun, Event, Exit, Mechanism, Need, PermissionMode, Progress,
    ToolCall, ToolOutput,
};
use tayra_store::{Layout, Origin, Repairs};
use tayra_tools::{Gate, Guarded, Judgement, Toolbox};

use crate::{
    config::{CustomTool, Hook},
    keeper::Keeper,
    line::Line,
    mcp::Mcp,
    project::Project,
    team::Hub,
};

const MAX_LISTED: usize = 5;

pub(crate) struct Steward {
    pub toolbox: Toolbox,
    pub gate: Gate,
    pub project: Project,
    /// None where there is no undo.
    pub keeper: Option<Keeper>,
    pub can_ask: bool,
    /// Where in the conversation the next step is.
    pub origin: Origin,
    /// A step has been opened, and not yet seen to be closed.
    pub has_open_step: bool,
    /// The harness is running the check.
    pub is_checking: bool,
    pub hooks: Vec<Hook>,
    pub custom_tools: Vec<CustomTool>,
    pub mcp: Mcp,
    pub web: Web,
    pub hub: Arc<Hub>,
}

#[derive(Default)]
pub(crate) struct StepEnd {
    /// What the model should know of anything that was put back.
    repaired: Option<String>,
    pub written: Vec<PathBuf>,
}

impl Steward {
    pub async fn run_call(
        &mut self,
        mut call: ToolCall,
        context: CallContext,
        line: &Line,
        on_output: impl FnMut(String),
    ) -> ToolOutput {
        if call.name == "mcp" {
            self.mcp.spell_out(&mut call);
        }
        let (may_change_files, folder) = (tayra_tools::may_change_files(&call.name), self.toolbox.shell.folder.clone());
        if !may_change_files && !self.has_hooks_before(&call) {
            let output = self.pass_on(call, context, line, on_output).await;
            return with_notes(output, self.hub.news());
        }
        let judge = |gate: &mut Gate| if may_change_files { gate.judge(&call, &folder) } else { Judgement::Go };
        if let Err(refusal) = self.begin(judge, Some(&call), line).await {
            return ToolOutput::error(format!("Not done: {refusal}"));
        }
        let mut output = match self.refusal_by_hook(&call).await {
            Some(refusal) => ToolOutput::error(format!("Not done: {refusal}")),
            None => self.pass_on(call.clone(), context, line, on_output).await,
        };
        let StepEnd { repaired, mut written } = self.end(line).await;
        self.gate.end_step();
        // With sub-agents at work, the step may hold their files too, or theirs may have taken in this one.
        let saved = output.details["path"].as_str().filter(|_| output.details["changed"] == true);
        let saved = saved.map(|path| tayra_sandbox::resolved(&self.toolbox.workspace().resolve(path)));
        written.extend(saved.filter(|path| !written.contains(path)));
        written.retain(|path| {
            self.toolbox.workspace().confinement.lane().is_none() || self.toolbox.workspace().confinement.may_lend(path)
        });
        let findings = self.after_change(&call, &written, line).await;
        output.is_error |= repaired.is_some();
        with_notes(output, repaired.into_iter().chain(findings).chain(self.toolbox.shell.news()).chain(self.hub.news()))
    }

    /// None at once if there is no job that is watched, and no live sub-agent.
    pub async fn await_news(&self, line: &Line) -> Option<String> {
        let shell = &self.toolbox.shell;
        if shell.is_watching() || self.hub.is_busy() {
            line.show(Event::Progress(Progress::Jobs));
        }
        loop {
            let has_more = shell.is_watching() || self.hub.is_busy();
            match shell.news().or_else(|| self.hub.news()) {
                None if has_more => self.hub.pause(line).await,
                news => return news,
            }
        }
    }

    async fn pass_on(
        &mut self,
        call: ToolCall,
        context: CallContext,
        line: &Line,
        on_output: impl FnMut(String),
    ) -> ToolOutput {
        match (call.name.as_str(), self.custom_tools.iter().find(|tool| tool.spec.name == call.name).cloned()) {
            (_, Some(tool)) => self.run_custom_tool(&tool, &call, context.output_bytes as u64 / BYTES_PER_TOKEN).await,
            ("dispatch", _) => Box::pin(self.dispatch(call.arguments, context.output_bytes, line)).await,
            ("mcp", _) => self.mcp.run(&call, &context, self.toolbox.workspace()).await,
            (name, _) if Web::has_tool(name) => {
                let output = self.web.run(&call, &context, self.toolbox.workspace().images).await;
                output.details["screenshot"]
                    .as_str()
                    .into_iter()
                    .for_each(|file| line.notice(format!("Screenshot: {file}")));
                output
            }
            _ => self.toolbox.run(call, context, on_output).await,
        }
    }

    /// The user set it up, so nothing is asked.
    pub async fn begin_for_hook(&mut self, line: &Line) -> Result<(), String> {
        self.begin(|_| Judgement::Go, None, line).await
    }

    /// With `is_users`, the user gave the command.
    pub async fn run_check(&mut self, command: &str, seconds: u64, is_users: bool, line: &Line) -> CheckRun {
        let root = self.toolbox.workspace().root.clone();
        if let Err(output) = self.begin(|gate| gate.judge_check(command, &root, is_users), None, line).await {
            return CheckRun { command: command.into(), exit: Exit::NotStarted, output };
        }
        let (run, obstacle) = self.toolbox.shell.check(command, seconds).await;
        obstacle
            .filter(|_| self.toolbox.workspace().mechanisms.has(Mechanism::SandboxNotes))
            .into_iter()
            .for_each(|obstacle| line.notice(obstacle));
        self.end(line).await;
        run
    }

    /// The error is the refusal, for the model.
    async fn begin(
        &mut self,
        judge: impl Fn(&mut Gate) -> Judgement,
        call: Option<&ToolCall>,
        line: &Line,
    ) -> Result<(), String> {
        loop {
            // Again after each question, since the user may have changed files while it waited.
            self.refresh(line).await?;
            let (need, way) = match judge(&mut self.gate) {
                Judgement::Go => break,
                Judgement::Refuse(reason) => {
                    line.notice(format!("Refused: {reason}."));
                    return Err(format!("{reason}. Do not try to get round that."));
                }
                Judgement::Ask { need, way } => (need, way),
            };
            match (self.ask(&need, call, line).await, way) {
                (Answer::No, Some(way)) if self.can_ask => return Err(format!("the user said no to {need}. {way}")),
                (Answer::No, Some(way)) => {
                    return Err(format!(
                        "{need} is not allowed, unless the user runs tayra with {}. {way}",
                        need.flag()
                    ));
                }
                _ => {}
            }
        }
        let confinement = &self.toolbox.workspace().confinement;
        let origin = Origin { is_check: self.is_checking && call.is_none(), ..self.origin.clone() };
        let (is_confined, spared) = (!confinement.is_off(), confinement.spared());
        let Some(keeper) = &mut self.keeper else { return Ok(()) };
        self.has_open_step = true;
        let opened = keeper.open_step(origin, is_confined, spared).await;
        opened.or_else(|error| self.without_checkpoint(&error, line))
    }

    async fn ask(&mut self, need: &Need, call: Option<&ToolCall>, line: &Line) -> Answer {
        let answer = if self.toolbox.workspace().confinement.mode() == PermissionMode::AcceptAll {
            line.notice(format!("Allowed {need}."));
            Answer::Session
        } else if self.can_ask {
            line.ask(need.clone(), call.and_then(|call| tayra_tools::preview(self.toolbox.workspace(), call))).await
        } else {
            line.notice(format!("Refused {need}; {} allows it.", need.flag()));
            Answer::No
        };
        if answer == Answer::Always
            && let Err(error) = self.project.grant_for_good(need, &self.toolbox.workspace().root)
        {
            line.notice(error.to_string());
        }
        self.gate.answer(need, answer);
        answer
    }

    async fn refresh(&mut self, line: &Line) -> Result<(), String> {
        let (Some(keeper), prompt_id) = (&self.keeper, self.origin.prompt_id.clone()) else { return Ok(()) };
        match keeper.with(move |checkpoints| Ok((checkpoints.refresh(&prompt_id)?, checkpoints.layout()))).await {
            Ok((repairs, Layout { git_folders, protected, left_out })) => {
                self.report(&repairs, line);
                self.toolbox.workspace().confinement.guard(Guarded { git_folders, protected, left_out });
                Ok(())
            }
            Err(error) => self.without_checkpoint(&error, line),
        }
    }

    /// With the sandbox on, nothing is changed that could not be taken back.
    fn without_checkpoint(&mut self, error: &std::io::Error, line: &Line) -> Result<(), String> {
        let problem = format!("Cannot checkpoint the project in {}: {error}", self.project.state_folder.display());
        if !self.toolbox.workspace().confinement.is_off() {
            line.notice(format!(
                "{problem}. Nothing is changed without a checkpoint; --sandbox off goes on without one."
            ));
            return Err(format!("the project cannot be checkpointed ({error}). Stop, and tell the user."));
        }
        line.notice(format!("{problem}. There is no undo from here on."));
        self.keeper = None;
        Ok(())
    }

    /// Records what the open step did.
    pub async fn end(&mut self, line: &Line) -> StepEnd {
        let is_busy = self.toolbox.shell.is_busy();
        let Some(keeper) = self.keeper.as_mut().filter(|_| self.has_open_step) else { return StepEnd::default() };
        match keeper.end_step(is_busy).await {
            Ok(repairs) => {
                self.has_open_step = is_busy;
                StepEnd { repaired: self.report(&repairs, line), written: repairs.written }
            }
            Err(error) => {
                line.notice(format!("Cannot record the last changes yet: {error}. `tayra undo` will find them."));
                StepEnd::default()
            }
        }
    }

    fn report(&self, Repairs { protected, kept_in, history, .. }: &Repairs, line: &Line) -> Option<String> {
        let listed = |paths: &[PathBuf]| {
            paths
                .iter()
                .take(MAX_LISTED)
                .map(|path| self.toolbox.workspace().display(path))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let lines = [
            (!protected.is_empty()).then(|| {
                format!("Sandbox: changes to {} were taken back, because it can run code later.", listed(protected))
            }),
            (!history.is_empty())
                .then(|| format!("Sandbox: history that was deleted from {} was put back.", listed(history))),
        ];
        let lines: Vec<String> = lines.into_iter().flatten().inspect(|text| line.notice(text.clone())).collect();
        kept_in
            .iter()
            .for_each(|folder| line.notice(format!("If any of that was yours, it is in {}.", folder.display())));
        Some(lines.join("\n")).filter(|text| !text.is_empty())
    }

    /// Unless it is the last, takes the attempt's changes back.
    pub async fn end_attempt(&mut self, result: String, is_kept: bool, line: &Line) -> Result<(), String> {
        self.hub.halt().await;
        if !is_kept {
            self.toolbox.shell.reset();
            self.toolbox.recall(&[]);
        }
        self.end(line).await;
        let (keeper, origin) = (self.keeper.as_ref().ok_or("there are no checkpoints")?, self.origin.clone());
        self.origin.attempt += 1;
        let undone = keeper.with(move |checkpoints| {
            checkpoints.note_attempt(origin.clone(), result)?;
            (!is_kept).then(|| checkpoints.use_attempt(&origin.prompt_id, origin.attempt + 1, None, false)).transpose()
        });
        let Some(undone) = undone.await.map_err(|error| error.to_string())? else { return Ok(()) };
        let shown = |path| self.toolbox.workspace().display(path);
        undone
            .conflicts
            .iter()
            .for_each(|path| line.notice(format!("Left {} as it is, because you changed it.", shown(path))));
        undone.failures.first().map_or(Ok(()), |(path, error)| Err(format!("{}: {error}", shown(path))))
    }
}

fn with_notes(mut output: ToolOutput, notes: impl IntoIterator<Item = String>) -> ToolOutput {
    if let Some(Block::Text { text }) = output.content.first_mut() {
        notes.into_iter().for_each(|note| *text = format!("{text}\n{note}"));
    }
    output
}
