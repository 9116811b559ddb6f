//! Being followed and steered from the web app.

use std::{path::Path, sync::mpsc::Sender};

use tayra_protocol::{Answer, Command, typed_words};
use tayra_runtime::{
    live::{Beacon, Standing, Steer},
    slash,
};

use super::{App, Asker};
use crate::{
    draw::Line,
    message::{Message, Work},
    picker::Picked,
    registry,
};

pub(super) fn beacon(data_folder: &Path, to_view: Sender<Message>) -> Option<Beacon> {
    Beacon::start(data_folder, move |steer| drop(to_view.send(Message::Steer(steer)))).ok()
}

impl App {
    pub(super) fn tell_followers(&mut self) {
        let standing = Standing {
            file: self.status.file.clone(),
            model: self.status.model.as_ref().map(|model| format!("{}/{}", model.provider, model.id)),
            is_busy: self.busy.is_some(),
            is_asking: matches!(self.asking, Some((_, Asker::Permission { .. }))),
        };
        self.owes_a_report &= standing.is_busy;
        self.beacon.iter_mut().for_each(|beacon| beacon.stand(standing.clone()));
    }

    pub(super) fn print(&mut self, lines: Vec<Line>) {
        if let Some(beacon) = self.beacon.as_ref().filter(|_| self.owes_a_report) {
            beacon.report(lines.iter().map(Line::words).collect::<Vec<_>>().join("\n"));
        }
        self.transcript.block(lines);
    }

    pub(super) fn on_steer(&mut self, steer: Steer) {
        match steer {
            Steer::Abort => self.send(Command::Abort),
            Steer::Answer { id, answer } => {
                if matches!(self.asking, Some((_, Asker::Permission { id: asked, .. })) if asked == id) {
                    self.answer(Answer::ALL.iter().position(|one| *one == answer).map(Picked::Item));
                }
            }
            Steer::Prompt { content } => {
                match slash::command_in(&content)
                    .and_then(|(shared, words)| Some((registry::command(shared.name)?, words)))
                {
                    Some((spec, words)) => {
                        self.owes_a_report = true;
                        self.run_command(spec, &words)
                    }
                    None => self.steer_or_enqueue(typed_words(&content), Work::Prompt(content), false),
                }
            }
        }
    }
}
