//! The `tayra` binary: arguments in, one of the modes, an exit status out.

mod acp;
mod arguments;
mod board;
mod eval;
mod headless;
mod history;
mod input_lines;
mod inside;
mod install;
mod local;
mod progress;
mod prompts;
mod reports;
mod rpc;
mod script;
mod serve;
mod signals;
mod sql;
mod terminal;
mod whatsapp;

use std::process::ExitCode;

use tayra_runtime::{Config, Error, Notify, SessionChoice, block_on};

use crate::{
    arguments::{Aim, Arguments, Run, Task},
    terminal::{notice, print},
};

const FAILED: u8 = 1;
const USAGE: u8 = 2;

fn main() -> ExitCode {
    if let Some(status) = inside::answer() {
        return status.into();
    }
    let status = eval::answer().unwrap_or_else(|| block_on(run(Arguments::parse()?)));
    ExitCode::from(status.unwrap_or_else(|error| {
        notice(&format!("error: {error}"));
        if matches!(error, Error::Usage(_)) { USAGE } else { FAILED }
    }))
}

async fn run(Arguments { settings, agent_dir, mut task }: Arguments) -> Result<u8, Error> {
    // These need no config, and inside the sandbox none can be read.
    match &task {
        Task::Install(request) => return request.run().await,
        Task::Sql(request) => return request.run(),
        _ => {}
    }
    let mut notices = Vec::new();
    let is_for_the_board = matches!(task, Task::Board { .. });
    let load = {
        let (settings, agent_dir) = (settings.clone(), agent_dir.clone());
        move |notify: Notify<'_>| {
            let mut notices = Vec::new();
            let config = Config::load(settings.clone(), agent_dir.clone(), &mut |text| notices.push(text.to_owned()))?;
            // A bot's project is read afresh, so what was said of this folder does not hold.
            match config.settings().bot {
                _ if is_for_the_board => Ok(config),
                Some(name) => config.for_bot(config.db()?.bot_named(&name)?, notify),
                None => {
                    notices.iter().for_each(|text| notify(text));
                    Ok(config)
                }
            }
        }
    };
    let config = load(&mut |text| notices.push(text.to_owned()))?;
    if !matches!(task, Task::Run(Run { is_headless: false, .. }) | Task::Trust { .. }) {
        notices.iter().for_each(|text| notice(text));
    }
    if let Task::Run(run) | Task::Rpc(run) = &mut task
        && let Some(original) = run.fork.take()
    {
        run.session = tayra_runtime::fork(&config, &SessionChoice::Existing(original))?;
    }
    if let Task::Run(run) | Task::Rpc(run) = &mut task
        && config.role.is_some()
        && run.session == SessionChoice::New
        && config.settings().no_session != Some(true)
    {
        run.session = SessionChoice::Latest;
    }
    match task {
        Task::Board { name, matches } => board::run(config, &name, &matches).await,
        Task::Serve(options) => serve::run(config, options).await,
        Task::Pair { number } => whatsapp::pair(&config, number).await,
        Task::Rpc(run) => rpc::serve(config, run).await,
        Task::Acp => acp::serve(acp::Launch { settings, agent_dir }).await,
        Task::Script(request) => script::run(config, request).await,
        Task::Agent { session, words } => script::ask_a_hub(&config, session, &words).await,
        Task::Run(run) if run.detaches => headless::detach(&config),
        Task::Run(run) => {
            if run.is_headless {
                return headless::run(&config, run).await;
            }
            let prompts = prompts::of(&run).await?;
            tayra_tui::run(tayra_tui::Start {
                config,
                reload: Box::new(load),
                notices,
                session: run.session,
                name: run.name,
                resumes: run.resumes,
                plans: run.aim == Aim::Plan,
                researches: run.aim == Aim::Research,
                prompts,
            })
        }
        Task::Export { session, to } => {
            print(&tayra_runtime::export_saved(&config, &session, to.as_deref())?.display().to_string());
            Ok(0)
        }
        Task::ListModels { search } => reports::list_models(&config, &search).await,
        Task::History(request) => history::run(&config, request),
        Task::Trust { is_given } => reports::trust(&config, is_given),
        Task::Local(request) => local::run(&config, request).await,
        Task::Install(request) => request.run().await,
        Task::Sql(request) => request.run(),
        Task::Doctor { json } => reports::doctor(&config, json).await,
    }
}
