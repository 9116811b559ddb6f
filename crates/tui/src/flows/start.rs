//! From nothing to a session with a model.

use tayra_protocol::{Command, Record};
use tayra_runtime::{Error, Session, expand_home};
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Desk, Ui, local, models, unless_stopped};
use crate::{
    Start,
    draw::{Ink, Line, from_home},
    picker::{Picker, Typing},
    transcript::{bad, note},
};

/// None if the user gives no folder to work in.
pub(super) async fn open(
    Start { mut config, reload, mut notices, session, name, .. }: Start,
    ui: &Ui,
) -> Result<Option<Desk>, Error> {
    let load_again = |notices: &mut Vec<String>| {
        notices.clear();
        reload(&mut |text| notices.push(text.into()))
    };
    while config.needs_a_project_folder() {
        let title = format!("{} is too wide for undo to cover. Which project folder?", from_home(&config.cwd));
        let Some(typed) = ui.text(&title, Typing::Path, "").await else { return Ok(None) };
        let folder = expand_home(&typed);
        if folder.exists() || ui.confirm(&format!("Create {typed}?"), true).await {
            match std::fs::create_dir_all(&folder).and_then(|()| std::env::set_current_dir(&folder)) {
                Ok(()) => {
                    config = load_again(&mut notices)?;
                    ui.print(vec![Line::of(&format!("Working in {}", from_home(&config.cwd)), Ink::Dim)]);
                }
                Err(error) => ui.print(bad(&format!("Cannot use {typed}: {error}."))),
            }
        }
    }
    if let Some(setup) = config.project_setup.as_ref().filter(|_| config.may_ask_for_trust()) {
        let title = format!(
            "This project brings its own set-up, which can run commands: {}. Trust it, until it changes?",
            config.withheld.join(", ")
        );
        if ui.pick(Picker::choice(&title, &[('y', "Yes"), ('n', "No")]).confirming("y").at(1)).await == Some(0) {
            setup.set_trust(true)?;
            config = load_again(&mut notices)?;
        }
    }
    notices.iter().for_each(|notice| ui.print(note(notice)));
    let mut session = Session::open(&config, session, true, &mut ui.notify()).await?;
    name.map(|name| session.record(Record::Name(name))).transpose()?;
    Ok(Some(Desk { config, session, ui: ui.clone(), then_run: None, typing: Default::default(), is_warm: false }))
}

impl Desk {
    /// Offers the ways to get a model until there is one, or the user gives up.
    pub(super) async fn find_a_model(&mut self, commands: &mut UnboundedReceiver<Command>) -> Result<bool, Error> {
        while let Some(error) = self.session.setup().unavailable.clone() {
            let is_unset = self.session.setup().model.provider == "none";
            let title = if is_unset {
                "No model server is running here. How do you want to run a model?"
            } else {
                "That model cannot be used. What now?"
            };
            if !is_unset {
                self.ui.print(bad(&error.message));
            }
            let options = [
                ('l', "On this machine"),
                ('h', "From a hosted provider"),
                ('m', "Choose another model"),
                ('r', "Look again"),
            ];
            let Some(picked) = self.ui.pick(Picker::choice(title, &options)).await else { return Ok(false) };
            let flow = async {
                match picked {
                    0 => local::local(self, "").await,
                    1 => models::connect(self, "").await,
                    2 => models::model(self, "").await,
                    _ => self.session.resolve_again(&self.config, &mut self.ui.notify()).await,
                }
            };
            match unless_stopped(flow, commands).await {
                Some(Err(error)) => self.ui.print(bad(&error.to_string())),
                Some(Ok(())) => {}
                None => return Ok(false),
            }
        }
        Ok(true)
    }
}
