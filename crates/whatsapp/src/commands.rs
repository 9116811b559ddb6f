//! The commands of a chat, and answers to questions.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;
use tayra_runtime::{
    Error,
    db::{Bot, Filter, Mail, State},
    slash::{self, Slash},
};

use crate::{
    Question, Said, avatar,
    bridge::Post,
    inbox::{Received, bind, chat_of, room_of},
    incoming::Incoming,
    mirror::Reply,
};

const OWN_HELP: &str = "/status: what is going on\n/stop: stop the run\n\
    /newsession SUBJECT: a new bot, with a group of its own\n/rename NAME: rename this bot or session\n\
    /answer CARD TEXT: answer a card's question\n/send PATH: get a file of the project";

fn help() -> String {
    let line = |shared: &Slash| format!("\n{}: {}", shared.with(shared.arguments), shared.help.to_lowercase());
    OWN_HELP.to_owned() + &slash::COMMANDS.iter().map(line).collect::<String>()
}

/// Its name and the words after it. `/etc/hosts is wrong` is a prompt.
pub(crate) fn command_in(message: &Incoming) -> Option<(String, String)> {
    let (first, words) = message.text.split_once(char::is_whitespace).unwrap_or((&message.text, ""));
    first.strip_prefix('/').filter(|name| !name.contains('/')).map(|name| (name.to_lowercase(), words.trim().into()))
}

fn choice_in(text: &str, Question { options, takes_words, .. }: &Question) -> Option<usize> {
    match text.to_lowercase().trim_matches(['.', '!', ' ']) {
        "yes" | "y" | "ok" | "allow" | "👍" if !takes_words => Some(0),
        "no" | "n" | "deny" | "👎" if !takes_words => options.len().checked_sub(1),
        other => {
            other.parse::<usize>().ok().filter(|number| (1..=options.len()).contains(number)).map(|number| number - 1)
        }
    }
}

fn refusal(error: impl ToString) -> Error {
    Error::Usage(error.to_string())
}

impl Post {
    fn bot_of(&self, room: &str) -> Option<Bot> {
        self.db.bot(room.strip_prefix("bot-")?.parse().ok()?).ok()
    }

    /// What cannot wait behind a run. None if it is not such a message.
    pub async fn at_once(&self, mail: &Mail<Received>) -> Result<Option<Reply>, Error> {
        let (room, message) = (room_of(&self.db, &mail.chat)?.unwrap_or_default(), &mail.content.message);
        let (command, wanted) = (command_in(message), room.clone());
        let standing = self.at_desk(move |desk| Ok(desk.standing(&wanted).ok())).await?;
        let is_in_hand = self.typing.borrow().contains(&mail.chat);
        let text = match (command.as_ref().map(|(name, words)| (name.as_str(), words)), standing) {
            (Some(("stop", _)), standing)
                if is_in_hand || standing.as_ref().is_some_and(|standing| standing.activity.is_some()) =>
            {
                self.stopped.borrow_mut().extend(is_in_hand.then(|| mail.chat.clone()));
                self.desk.stop(&room);
                return Ok(Some(Reply::silent("🛑")));
            }
            (Some(("stop", _)), _) => "Nothing is running.".into(),
            (Some(("status", _)), None) => "Idle. Nothing has been said here yet.".into(),
            (Some(("status", _)), Some(standing)) => {
                let doing = standing
                    .question
                    .map(|question| format!("Waiting for your answer: {}", question.text))
                    .or(standing.activity);
                let count = |bot: &Bot, state: &State| {
                    Some(format!(
                        "{} {}",
                        self.db.count(*state, &Filter { bot: Some(bot.id), project: None }).ok()?,
                        state.name()
                    ))
                };
                let cards = self.bot_of(&room).map(|bot| {
                    format!(
                        "Cards: {}",
                        State::ALL.iter().filter_map(|state| count(&bot, state)).collect::<Vec<_>>().join(", ")
                    )
                });
                let lines = [
                    standing.title,
                    doing.unwrap_or("Idle".into()),
                    standing.folder,
                    standing.model,
                    cards.unwrap_or_default(),
                ];
                lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
            }
            (Some(("answer", words)), _) => {
                let (id, text) = words
                    .split_once(char::is_whitespace)
                    .and_then(|(id, text)| Some((id.parse().ok()?, text)))
                    .ok_or_else(|| refusal("Say /answer CARD TEXT."))?;
                format!("Card {} goes on.", self.db.answer(id, text).map_err(refusal)?.id)
            }
            (Some(("newsession" | "rename" | "send", _)), _) => return Ok(None),
            (Some((name, _)), _) if Slash::named(name).is_some() => return Ok(None),
            (Some(("help", _)), _) => help(),
            (Some((name, _)), _) => return Err(refusal(format!("There is no command /{name}.\n{}", help()))),
            (None, standing) => {
                // What was written before the question was sent is no answer to it, however late it comes.
                let follows = |&(asked, sent): &(i64, Option<i64>)| {
                    mail.id > asked && sent.is_some_and(|sent| message.at.is_none_or(|at| at >= sent))
                };
                let is_later = self.questions.borrow().get(&mail.chat).is_some_and(follows) && message.file.is_none();
                let Some(question) = standing.and_then(|standing| standing.question).filter(|_| is_later) else {
                    return Ok(None);
                };
                let (choice, words) = (choice_in(&message.text, &question), message.text.clone());
                if choice.is_none() && !question.takes_words {
                    self.ask(&format!("again/{}", mail.id), &mail.chat, &question)?;
                    return Ok(None);
                }
                self.at_desk(move |desk| desk.answer(&room, question.id, choice, &words)).await?;
                return Ok(Some(Reply::silent("👍")));
            }
        };
        Ok(Some(Reply::plain(text)))
    }

    pub async fn in_turn(&self, mail: &Mail<Received>, name: &str, words: &str) -> Result<Reply, Error> {
        let shared = Slash::named(name);
        if words.is_empty() && shared.is_none() {
            return Err(refusal(format!("/{name} needs more.\n{}", help())));
        }
        if name == "newsession" {
            return self.new_session(mail, words).await;
        }
        let room = self.room_for(&mail.chat).await?;
        let command = match (name, self.bot_of(&room)) {
            ("send", _) => {
                return Ok(Reply {
                    files: vec![self.sendable(&room, words).map_err(refusal)?], ..Reply::silent("✅")
                });
            }
            ("rename", Some(bot)) => {
                let bot = self.db.save_bot(Bot { name: words.into(), ..bot }).map_err(refusal)?;
                self.change_group("group/updateGroupSubject", &mail.chat, json!({"subject": bot.name})).await?;
                return Ok(Reply::plain(format!("I am now {}.", bot.name)));
            }
            ("rename", None) => format!("/name {words}"),
            // A second undo would take back the prompt before.
            _ if mail.content.tries > 1 => {
                return Err(refusal(format!(
                    "tayra was cut off during /{name}. Look at the files before you send it again."
                )));
            }
            _ => shared.map(|shared| shared.with(words)).unwrap_or_default(),
        };
        self.until_idle(&room).await?;
        let turn = self.put(&room, Said { text: command, ..Said::default() }).await?;
        Ok(self.reply_of(&room, turn))
    }

    async fn new_session(&self, mail: &Mail<Received>, subject: &str) -> Result<Reply, Error> {
        let here = room_of(&self.db, &mail.chat)?.and_then(|room| self.bot_of(&room)).map(|bot| bot.project);
        if here.is_none() && self.config.needs_a_project_folder() {
            return Err(refusal("tayra was not started in a project's folder, so add the bot in the web app."));
        }
        let bot = match self.db.bot_named(subject) {
            Ok(bot) if mail.content.tries > 1 => bot,
            _ => self
                .db
                .save_bot(Bot {
                    name: subject.into(),
                    project: here.unwrap_or(self.config.cwd.display().to_string()),
                    ..Bot::default()
                })
                .map_err(refusal)?,
        };
        self.make_group(bot.id, mail.content.message.number.iter().cloned().collect()).await?;
        Ok(Reply::plain(format!("{} {} has a group now.", bot.avatar, bot.name)))
    }

    async fn change_group(&self, route: &str, group: &str, mut body: serde_json::Value) -> Result<(), Error> {
        body["groupJid"] = json!(group);
        Ok(self.gateway().call(reqwest::Method::POST, route, &[("groupJid", group)], Some(&body)).await.map(drop)?)
    }

    /// Does nothing if the bot has one.
    pub async fn make_group(&self, bot: i64, members: Vec<String>) -> Result<(), Error> {
        let (bot, room) = (self.db.bot(bot)?, format!("bot-{bot}"));
        if members.is_empty() {
            return Err(refusal("A group needs a member, so allow your number first."));
        }
        if chat_of(&self.db, &room)?.is_some() {
            return Ok(());
        }
        let made = match self
            .gateway()
            .post(
                "group/create",
                json!({"subject": bot.name, "participants": participants(&members), "promoteParticipants": true}),
            )
            .await
        {
            Err(fault @ crate::gateway::Fault::Unreachable(_)) => return Err(fault.into()),
            // Trying again could make a second one.
            made => made.map_err(|fault| {
                refusal(format!("{} has no group yet: {fault}. The web app's Channels page can make one.", bot.name))
            })?,
        };
        let group = made["id"]
            .as_str()
            .filter(|id| id.ends_with("@g.us"))
            .ok_or_else(|| refusal("The gateway made no group."))?;
        self.db.atomically(|| {
            bind(&self.db, group, &room)?;
            let greeting = format!(
                "{} I am {}, and I work in {}. Write here, with no mention. /help lists the commands.",
                bot.avatar, bot.name, bot.project
            );
            self.send_reply(&format!("greeting/{group}"), group, &Reply::plain(greeting))
        })?;
        let picture =
            BASE64_STANDARD.encode(avatar::picture_of(&bot.avatar).unwrap_or_else(|| self.desk.icon().into()));
        // The group works without either.
        let _ = self.change_group("group/updateGroupPicture", group, json!({"image": picture})).await;
        let _ = self.learn_members(group).await;
        Ok(())
    }
}

/// The gateway refuses a list with a repeat, or with an entry of under ten characters, as some countries' numbers are.
fn participants(numbers: &[String]) -> std::collections::BTreeSet<String> {
    let entry = |number: &String| if number.len() < 10 { format!("{number}@s.whatsapp.net") } else { number.clone() };
    numbers.iter().map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_groups_members_fit_the_gateways_schema() {
        let numbers = ["12025550100", "298211234", "12025550100"].map(String::from);
        assert_eq!(json!(participants(&numbers)), json!(["12025550100", "298211234@s.whatsapp.net"]));
    }
}
