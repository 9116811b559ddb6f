//! Text and JSON mode: run the prompts, show what happens, and choose the exit status.

use std::cell::Cell;

use tayra_protocol::{Block, Command, Event, Message, Outcome, Record, text_of};
use tayra_runtime::{Config, Error, Session};
use tayra_team::plan::{self, Study};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::{
    FAILED,
    arguments::{Aim, Run},
    progress, prompts,
    signals::{INTERRUPTED, stop_requested},
    terminal::{notice, print},
};

pub async fn run(config: &Config, run: Run) -> Result<u8, Error> {
    let (abort, mut commands) = unbounded_channel();
    let interrupt_status = Cell::new(INTERRUPTED);
    let watch_signals = async {
        interrupt_status.set(stop_requested().await);
        let _ = abort.send(Command::Abort);
        std::future::pending().await
    };
    let outcome = tokio::select! {
        biased;
        never = watch_signals => never,
        outcome = run_prompts(config, &run, &abort, &mut commands) => outcome,
    };
    Ok(match outcome? {
        Outcome::Done => 0,
        Outcome::Unfinished(reason) => {
            notice(&format!("unfinished: {}.", reason.trim_end_matches('.')));
            // Evaluators take any other status for a crash, and never grade the work.
            if run.started_as_pi { 0 } else { FAILED }
        }
        Outcome::Failed(error) => return Err(Error::Failed(error)),
        Outcome::Interrupted => {
            notice("interrupted");
            interrupt_status.get()
        }
    })
}

async fn run_prompts(
    config: &Config,
    run: &Run,
    abort: &UnboundedSender<Command>,
    commands: &mut UnboundedReceiver<Command>,
) -> Result<Outcome, Error> {
    let (prompts, mut session) = tokio::select! {
        prepared = prepare(config, run) => prepared?,
        _ = commands.recv() => return Ok(Outcome::Interrupted),
    };
    let verbose = config.settings().verbose == Some(true);
    if verbose {
        config.files.iter().for_each(|file| notice(&format!("config: {}", file.display())));
        session.path().iter().for_each(|file| notice(&format!("session: {}", file.display())));
    }
    let shows_progress = verbose || !run.json;
    // The router has yet to choose its model.
    if let Some(model) = session.model().filter(|_| shows_progress && !session.setup().is_routed) {
        notice(&progress::describe(model, Some(session.setup().thinking)));
    }

    let (mut answer, mut described) = (String::new(), None);
    let mut show = |event: &Event| {
        if let Event::Routed { model, .. } = event
            && shows_progress
        {
            let line = progress::describe(model, None);
            if described.replace(line.clone()).as_ref() != Some(&line) {
                notice(&line);
            }
        }
        if let Event::TurnEnd { message: Message::Assistant(reply), tool_results } = event {
            answer = if tool_results.is_empty() && reply.error_message.is_none() {
                text_of(&reply.content)
            } else {
                String::new()
            };
        }
        if shows_progress || matches!(event, Event::Notice { .. }) {
            progress::show(event, verbose);
        }
        // With nobody left to read the events, going on would change files unwatched.
        if run.json && !matches!(event, Event::Generated { .. }) && !print(&serde_json::json!(event).to_string()) {
            let _ = abort.send(Command::Abort);
        }
    };
    show(&session.header());
    let mut outcome = Ok(Outcome::Done);
    for prompt in prompts {
        if matches!(outcome, Ok(Outcome::Done)) {
            let mut study = Study::new(&mut session, commands, &mut show, prompt);
            outcome = match run.aim {
                Aim::Plan => study.plan_alone().await,
                Aim::Research => study.research().await,
                _ => study.session.run(Command::Prompt(study.request), study.commands, study.show).await,
            };
        }
    }
    if run.aim == Aim::Plan && matches!(outcome, Ok(Outcome::Done)) {
        let file = plan::file_of(&session);
        answer = std::fs::read_to_string(&file).unwrap_or(answer);
        notice(&format!(
            "Nothing was changed. To carry it out: tayra -p --implement {}",
            tayra_protocol::quoted(&file.to_string_lossy())
        ));
    }
    session.close(&mut notice).await;
    let outcome = outcome?;
    if !run.json && !answer.trim().is_empty() && outcome != Outcome::Interrupted {
        print(answer.trim());
    }
    Ok(outcome)
}

async fn prepare(config: &Config, run: &Run) -> Result<(Vec<Vec<Block>>, Session), Error> {
    let prompts = prompts::of(run).await?;
    if prompts.is_empty() {
        return Err(Error::Usage("There is no prompt; give one, as in: tayra -p \"Fix the failing test\"".into()));
    }
    let mut session = Session::open(config, run.session.clone(), false, &mut notice).await?;
    let prompts = prompts.into_iter().map(|prompt| session.prepare_prompt(prompt)).collect::<Result<_, _>>()?;
    run.name.clone().map(|name| session.record(Record::Name(name))).transpose()?;
    Ok((prompts, session))
}

pub fn detach(config: &Config) -> Result<u8, Error> {
    use std::{io::IsTerminal, process::Stdio};
    if std::env::var_os(tayra_runtime::SOCKET_VARIABLE).is_some() {
        return Err(Error::Usage("Only the user can detach a run.".into()));
    }
    let arguments = ["-p".into()].into_iter().chain(std::env::args_os().skip(1).filter(|word| word != "--detach"));
    let input = if std::io::stdin().is_terminal() { Stdio::null() } else { Stdio::inherit() };
    Ok(u8::from(!print(&config.detach(&config.cwd, arguments, input)?)))
}
