//! Orchestration from code, in Rhai. A script's commands and agents share one session, with its sandbox, undo and context.

use std::{
    cell::RefCell,
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use rhai::{
    AST, Array, Dynamic, Engine, EvalAltResult, Map, Scope,
    serde::{from_dynamic, to_dynamic},
};
use serde_json::{Value, json};
use tayra_protocol::{Block, Command, Event, Exit, Outcome, text_of};
use tayra_runtime::{Assignment, Session};
use tokio::{runtime::Runtime, sync::mpsc::UnboundedReceiver};

const STOPPED: &str = "It was stopped.";

type Thrown<T> = Result<T, Box<EvalAltResult>>;

pub struct Stage {
    pub runtime: Runtime,
    pub session: Session,
    pub commands: UnboundedReceiver<Command>,
    pub show: Box<dyn FnMut(&Event)>,
}

/// Variables and functions last from one piece of source to the next.
pub struct Interpreter {
    engine: Engine,
    scope: Scope<'static>,
    functions: AST,
    stage: Rc<RefCell<Stage>>,
}

impl Stage {
    fn sh(&mut self, command: &str) -> Thrown<Dynamic> {
        let run = self
            .runtime
            .block_on(self.session.run_command(command, true, &mut self.commands, &mut self.show))
            .ok_or(STOPPED)?;
        let code = if let Exit::Code(code) = run.exit { code } else { -1 };
        to_dynamic(json!({"output": run.output.trim_end(), "code": code, "ok": code == 0}))
    }

    fn ask(&mut self, prompt: &str) -> Thrown<String> {
        let prompt = self.session.prepare_prompt(vec![Block::text(prompt)]).map_err(|error| error.to_string())?;
        match self
            .runtime
            .block_on(self.session.run(Command::Prompt(prompt), &mut self.commands, &mut self.show))
            .map_err(|error| error.to_string())?
        {
            Outcome::Done => Ok(self.session.last_answer()),
            Outcome::Unfinished(reason) => Err(format!("The agent did not finish: {reason}.").into()),
            Outcome::Failed(error) => Err(error.into()),
            Outcome::Interrupted => Err(STOPPED.into()),
        }
    }

    /// A task may be a text alone.
    fn dispatch(&mut self, tasks: Array, verify: Option<String>) -> Thrown<Value> {
        let assignment = |task: &Dynamic| {
            if task.is_string() {
                Ok(Assignment { task: task.to_string(), ..Assignment::default() })
            } else {
                from_dynamic(task)
            }
        };
        let tasks: Vec<Assignment> = tasks.iter().map(assignment).collect::<Thrown<_>>()?;
        let words: String = tasks.iter().map(|task| format!("{}\n", task.task)).collect();
        let output = self
            .runtime
            .block_on(self.session.dispatch(tasks, verify, &words, &mut self.commands, &mut self.show))
            .ok_or(STOPPED)?;
        let (text, mut result) = (text_of(&output.content), output.details);
        if result["children"].is_null() {
            return Err(text.into());
        }
        (result["ok"], result["text"]) = (json!(!output.is_error), json!(text));
        Ok(result)
    }
}

impl Interpreter {
    /// Setting `stop` ends a script that is computing; `Command::Abort` ends one that waits.
    pub fn new(mut stage: Stage, name: &str, arguments: Vec<String>, stop: Arc<AtomicBool>, print: fn(&str)) -> Self {
        stage.session.begin_script(name.into());
        let (mut engine, stage, mut scope) = (Engine::new(), Rc::new(RefCell::new(stage)), Scope::new());
        scope.push_constant("ARGS", arguments.into_iter().map(Dynamic::from).collect::<Array>());
        engine
            .on_print(print)
            .on_debug(move |text, _, _| print(text))
            .on_progress(move |_| stop.load(Ordering::Relaxed).then(|| STOPPED.into()));
        engine.set_max_expr_depths(128, 128).set_max_call_levels(48);
        let on = || Rc::clone(&stage);
        let [a, b, c, d, e, f] = [on(), on(), on(), on(), on(), on()];
        engine.register_fn("sh", move |command: &str| a.borrow_mut().sh(command));
        engine.register_fn("ask", move |prompt: &str| b.borrow_mut().ask(prompt));
        engine.register_fn("ask", move |task: &str, mut options: Map| -> Thrown<String> {
            options.insert("task".into(), task.into());
            let result = c.borrow_mut().dispatch(vec![options.into()], None)?;
            let (report, text) =
                (result["children"][0]["report"].as_str().unwrap_or(""), result["text"].as_str().unwrap_or(""));
            if result["children"][0]["state"] == "done" { Ok(report.into()) } else { Err(text.into()) }
        });
        engine.register_fn("dispatch", move |tasks: Array| to_dynamic(d.borrow_mut().dispatch(tasks, None)?));
        engine.register_fn("dispatch", move |tasks: Array, verify: &str| {
            to_dynamic(e.borrow_mut().dispatch(tasks, Some(verify.into()))?)
        });
        engine.register_fn("agent", move |words: Array| -> Thrown<String> {
            let words: Vec<String> = words.iter().map(ToString::to_string).collect();
            Ok(f.borrow().session.ask_the_hub(&words.iter().map(String::as_str).collect::<Vec<_>>())?)
        });
        engine.register_fn("quoted", tayra_protocol::quoted);
        Self { engine, scope, functions: AST::empty(), stage }
    }

    /// More lines could make it whole.
    pub fn is_unfinished(&self, source: &str) -> bool {
        // The parser gets as far as a stray sign on a later line only if nothing before it is wrong.
        let (source, lines) = (source.trim_end(), source.trim_end().lines().count());
        self.engine.compile(source).is_err()
            && self.engine.compile(format!("{source}\n@")).is_err_and(|error| {
                error.position().line().is_none_or(|line| line > lines) || error.to_string().contains("not terminated")
            })
    }

    /// Returns its value, unless it has none.
    pub fn run(&mut self, source: &str) -> Result<Option<String>, String> {
        // An abort that came while nothing ran is not meant for this.
        while self.stage.borrow_mut().commands.try_recv().is_ok() {}
        self.functions += self.engine.compile_with_scope(&self.scope, source).map_err(|error| error.to_string())?;
        let value = self.engine.eval_ast_with_scope::<Dynamic>(&mut self.scope, &self.functions);
        self.functions.clear_statements();
        value.map(|value| (!value.is_unit()).then(|| value.to_string())).map_err(|error| error.to_string())
    }

    pub fn close(self, notify: tayra_runtime::Notify<'_>) {
        drop(self.engine);
        if let Some(Stage { runtime, session, .. }) = Rc::into_inner(self.stage).map(RefCell::into_inner) {
            runtime.block_on(session.close(notify));
        }
    }
}
