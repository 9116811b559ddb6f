//! The terminal's commands: its own, then those that every front end has. The menu, `/help` and the shortcuts come from here.

use std::{pin::Pin, sync::LazyLock};

use tayra_runtime::{
    Error,
    slash::{self, Slash},
};

use crate::{
    app::App,
    flows::{Desk, board, conversation, local, models, past, planning, settings},
};

pub(crate) type Flow = for<'a> fn(&'a mut Desk, &'a str) -> Pin<Box<dyn Future<Output = Result<(), Error>> + 'a>>;

#[derive(Clone, Copy)]
pub(crate) struct Spec {
    pub name: &'static str,
    pub arguments: &'static str,
    pub help: &'static str,
    /// With spaces between them.
    pub keys: &'static str,
    pub runs: Runs,
}

#[derive(Clone, Copy)]
pub(crate) enum Runs {
    /// In the view, even while the model works.
    AtOnce(fn(&mut App, &str)),
    /// On the worker, after what it is doing.
    InTurn(Flow),
    /// Likewise, as in any other front end.
    Shared(&'static Slash),
}

pub(crate) static COMMANDS: LazyLock<Vec<Spec>> = LazyLock::new(|| {
    let shared = slash::COMMANDS.iter().filter(|shared| OWN.iter().all(|own| own.name != shared.name));
    let spec = |shared @ &Slash { name, arguments, help, .. }| Spec {
        name,
        arguments,
        help,
        keys: "",
        runs: Runs::Shared(shared),
    };
    OWN.iter().copied().chain(shared.map(spec)).collect()
});

macro_rules! commands {
    ($($name:literal $arguments:literal $keys:literal $when:ident $run:path, $help:literal;)*) => {
        static OWN: &[Spec] =
            &[$(Spec { name: $name, arguments: $arguments, help: $help, keys: $keys, runs: commands!(@ $when $run) },)*];
    };
    (@ now $run:path) => { Runs::AtOnce($run) };
    (@ later $run:path) => { Runs::InTurn(|desk, argument| Box::pin($run(desk, argument))) };
}

commands! {
    "help" "" "" now App::help, "List the commands and keys";
    "model" "[NAME]" "ctrl+l" later models::model, "Choose the model";
    "thinking" "[LEVEL]" "" later models::thinking, "Choose how much the model thinks";
    "connect" "[PROVIDER]" "" later models::connect, "Set up a hosted provider and its key";
    "local" "[MODEL|stop]" "" later local::local, "Download and run a model on this machine";
    "undo" "" "" later past::undo, "Take back the last prompt's changes";
    "redo" "" "" later past::redo, "Put back what was undone";
    "diff" "" "" later past::diff, "Show the last prompt's changes";
    "rewind" "" "" later past::rewind, "Take files and conversation back to a step";
    "check" "[COMMAND]" "" later conversation::check, "Run the check, or set another and run it";
    "plan" "[REQUEST]" "alt+p" now App::plan, "Plan a change before anything is written, or turn plan mode on or off";
    "implement" "[MODEL]" "" later planning::implement, "Carry out this session's plan in a fresh context";
    "research" "QUESTION" "" now App::research, "Have explorers look into a question, for a cited report";
    "subagents" "[NAME]" "" now App::subagents, "Open a sub-agent; also stop, detach or send NAME";
    "board" "[COMMAND]" "" later board::board, "Show the board and open a card, or do as `tayra board` does";
    "bots" "[COMMAND]" "" later board::bots, "List the bots, or do as `tayra bot` does";
    "usage" "" "" later board::usage, "Show tokens, cost and pass rate by model, bot and day";
    "router" "[why|on|off]" "" later board::router, "Show the tiers, or explain each choice of model";
    "new" "" "" later conversation::new, "Start a new session";
    "clear" "" "" later conversation::new, "The same as /new";
    "resume" "" "" later conversation::resume, "Search this folder's sessions, and go on with one";
    "name" "[NAME]" "" later conversation::name, "Name this session";
    "fork" "" "" later past::fork, "Go on in a copy of this session";
    "tree" "" "" later past::tree, "Move to any branch of this session, with its files";
    "attempts" "" "" later past::attempts, "Put another attempt in place";
    "context" "" "" later conversation::context, "Show what fills the window";
    "permissions" "[MODE]" "" later settings::permissions, "Choose when tayra asks, and see what is allowed";
    "tools" "" "" later settings::tools, "Turn tools on and off";
    "jobs" "[read|stop ID]" "" now App::jobs, "List the background jobs";
    "skills" "" "" later settings::skills, "Read the skills, and the advice that comes unasked";
    "copy" "" "ctrl+x" now App::copy, "Copy the last answer";
    "export" "[FILE]" "" later conversation::export, "Save this session as a web page";
    "settings" "[NAME VALUE]" "" later settings::settings, "See and change the settings";
    "doctor" "" "" later models::doctor, "Check the server, the model and the sandbox";
    "stop" "" "esc" now App::stop, "Stop the model";
    "cancel" "" "ctrl+c" now App::cancel, "Clear the editor, or stop the model; twice to leave";
    "queue" "TEXT" "alt+enter" now App::queue_text, "Send a prompt once the model has finished";
    "unqueue" "" "alt+up" now App::unqueue, "Take waiting messages back into the editor";
    "expand" "" "ctrl+o" now App::expand, "Show the last folded output; again for the one before";
    "thoughts" "" "ctrl+t" now App::thoughts, "Show or fold the model's thinking";
    "effort" "" "shift+tab" later models::next_thinking, "Step to the next thinking level";
    "history" "" "ctrl+r" now App::search_history, "Search earlier prompts";
    "editor" "" "ctrl+g" now App::external_editor, "Write the prompt in $EDITOR";
    "image" "[FILE]" "ctrl+v" now App::image, "Attach an image, from the clipboard or a file";
    "suspend" "" "ctrl+z" now App::suspend, "Go to the shell; `fg` comes back";
    "quit" "" "ctrl+d" now App::quit, "Leave";
}

pub(crate) fn command(name: &str) -> Option<&'static Spec> {
    let name = if name.eq_ignore_ascii_case("exit") { "quit" } else { name };
    COMMANDS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name))
}
