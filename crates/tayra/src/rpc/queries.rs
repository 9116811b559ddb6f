//! The commands that only look. They read the log, so they work while a run holds the session.

use std::{collections::HashMap, path::Path, sync::Arc};

use serde_json::{Value, json};
use tayra_protocol::{Message, Prices, Record, ThinkingLevel, Usage, text_of};
use tayra_runtime::{Config, Error, Library, LogReader, Session, list_models};

use super::request::Request;
use tayra_runtime::slash;

/// How the session stood when it was last free.
pub struct View {
    pub config: Config,
    pub log: LogReader,
    pub library: Arc<Library>,
    pub model: Option<Value>,
    pub thinking: ThinkingLevel,
    pub compacts: bool,
    pub file: Option<String>,
    pub context_tokens: u64,
}

impl View {
    pub fn of(session: &Session, config: &Config) -> Self {
        let setup = session.setup();
        let model = session.model().map(|model| {
            json!({
                "id": model.id, "name": model.id, "provider": model.provider, "api": model.api, "baseUrl": session.base_url(),
                "reasoning": model.reasoning, "input": if model.images { &["text", "image"][..] } else { &["text"] },
                "contextWindow": model.context_window, "maxTokens": setup.budget.max_tokens,
                "cost": session.prices().unwrap_or_default()
            })
        });
        Self {
            config: config.clone(),
            log: session.reader(),
            library: Arc::clone(session.library()),
            model,
            thinking: setup.thinking,
            compacts: setup.mechanisms.has(tayra_protocol::Mechanism::Compaction),
            file: session.path().map(|path| config.cwd.join(path).display().to_string()),
            context_tokens: session.window_use().parts.iter().map(|(_, tokens)| tokens).sum(),
        }
    }

    pub fn thinking_levels(&self) -> &'static [ThinkingLevel] {
        if self.model.as_ref().is_some_and(|model| model["reasoning"] == true) {
            &ThinkingLevel::ALL
        } else {
            &[ThinkingLevel::Off]
        }
    }

    pub async fn models(&self) -> Result<Vec<Value>, Error> {
        let rows = list_models(&self.config, &mut |_| {}).await?;
        let is_in_use = |provider: &str, id: &str| {
            self.model.as_ref().filter(|model| model["provider"] == provider && model["id"] == id)
        };
        let listed = rows.iter().map(|row| {
            is_in_use(&row.provider, &row.id).cloned().unwrap_or_else(|| {
                json!({"id": row.id, "name": row.id, "provider": row.provider, "input": ["text"], "contextWindow": row.window, "cost": Prices::default()})
            })
        });
        let unlisted =
            self.model.clone().filter(|_| rows.iter().all(|row| is_in_use(&row.provider, &row.id).is_none()));
        Ok(unlisted.into_iter().chain(listed).collect())
    }

    /// The parts of `get_state` that do not concern a run.
    pub fn state(&self) -> Result<Value, Error> {
        let contents = self.log.contents()?;
        let records = contents.records();
        let name =
            records.iter().rev().find_map(|record| if let Record::Name(name) = record { Some(name) } else { None });
        Ok(without_nulls(json!({
            "model": self.model, "thinkingLevel": self.thinking, "sessionFile": self.file, "sessionId": contents.header.id,
            "sessionName": name, "autoCompactionEnabled": self.compacts, "messageCount": in_context(&records).len()
        })))
    }

    pub async fn answer(&self, request: &Request) -> Result<Value, Error> {
        let contents = self.log.contents()?;
        let (entries, records) = (&contents.entries, contents.records());
        let leaf = entries.last().map(|entry| &entry["id"]);
        Ok(match request {
            Request::GetMessages => json!({"messages": in_context(&records)}),
            Request::GetLastAssistantText => {
                let texts = messages(&records).filter_map(|said| {
                    if let Message::Assistant(reply) = said { Some(text_of(&reply.content)) } else { None }
                });
                json!({"text": texts.filter(|text| !text.trim().is_empty()).last()})
            }
            Request::GetSessionStats => self.statistics(&contents.header.id, &records),
            Request::GetAvailableModels => json!({"models": self.models().await?}),
            Request::GetAvailableThinkingLevels => json!({"levels": self.thinking_levels()}),
            Request::GetForkMessages => {
                let prompts = contents.records_with_ids().into_iter().filter_map(|(id, record)| match record {
                    Record::Message(Message::User(prompt)) => {
                        Some(json!({"entryId": id, "text": text_of(&prompt.content)}))
                    }
                    _ => None,
                });
                json!({"messages": prompts.collect::<Vec<_>>()})
            }
            Request::GetEntries { since } => {
                let after = |id: &String| {
                    entries
                        .iter()
                        .position(|entry| entry["id"] == **id)
                        .map(|at| at + 1)
                        .ok_or_else(|| Error::Usage(format!("Entry not found: {id}")))
                };
                json!({"entries": entries[since.as_ref().map_or(Ok(0), after)?..], "leafId": leaf})
            }
            Request::ExportHtml { output_path } => {
                json!({"path": tayra_runtime::export(&self.config, &records, &contents.header.id, output_path.as_deref().map(Path::new))?})
            }
            _ => {
                let command = |name: &str, description: &str, source: &str, path: &Path| {
                    let scope = if path.starts_with(&self.config.cwd) { "project" } else { "user" };
                    json!({"name": name, "description": description, "source": source, "sourceInfo": {"path": path, "source": "local", "scope": scope, "origin": "top-level"}})
                };
                let own =
                    slash::COMMANDS.iter().map(|own| command(own.name, own.help, "extension", Path::new("<built-in>")));
                let loaded = self.library.commands().map(|(name, help, file)| {
                    command(&name, help, if name.starts_with("skill:") { "skill" } else { "prompt" }, file)
                });
                json!({"commands": own.chain(loaded).collect::<Value>()})
            }
        })
    }

    fn statistics(&self, id: &str, records: &[Record]) -> Value {
        let replies = || {
            messages(records).filter_map(|said| if let Message::Assistant(reply) = said { Some(reply) } else { None })
        };
        let sum = |part: fn(&Usage) -> u64| replies().map(|reply| part(&reply.usage)).sum::<u64>();
        let count = |is_one: fn(&&Message) -> bool| messages(records).filter(is_one).count();
        let window = self.model.as_ref().and_then(|model| model["contextWindow"].as_u64());
        without_nulls(json!({
            "sessionFile": self.file, "sessionId": id,
            "userMessages": count(|said| matches!(said, Message::User(_))), "assistantMessages": replies().count(),
            "toolCalls": replies().map(|reply| reply.calls().count()).sum::<usize>(),
            "toolResults": count(|said| matches!(said, Message::ToolResult(_))), "totalMessages": count(|_| true),
            "tokens": {
                "input": sum(|usage| usage.input), "output": sum(|usage| usage.output), "cacheRead": sum(|usage| usage.cache_read),
                "cacheWrite": sum(|usage| usage.cache_write), "total": sum(|usage| usage.total_tokens)
            },
            "cost": replies().fold(0.0, |cost, reply| cost + reply.usage.cost.total),
            "contextUsage": window.map(|window| {
                json!({"tokens": self.context_tokens, "contextWindow": window, "percent": self.context_tokens as f64 * 100.0 / window as f64})
            })
        }))
    }

    /// As text: a long session nests too deeply for anything that recurses.
    pub fn tree(&self) -> Result<String, Error> {
        let entries = self.log.contents()?.entries;
        let (mut places, mut children) = (HashMap::new(), HashMap::<Option<usize>, Vec<usize>>::new());
        for (at, entry) in entries.iter().enumerate() {
            children.entry(places.get(&entry["parentId"]).copied()).or_default().push(at);
            places.insert(&entry["id"], at);
        }
        let below = |parent| children.get(&parent).into_iter().flatten().rev().map(|&at| Some(at));
        let (mut text, mut pending) = (String::from(r#"{"tree":["#), below(None).collect::<Vec<_>>());
        while let Some(next) = pending.pop() {
            let Some(at) = next else {
                text.push_str("]}");
                continue;
            };
            text += &format!(r#"{}{{"entry":{},"children":["#, if text.ends_with('[') { "" } else { "," }, entries[at]);
            pending.extend([None].into_iter().chain(below(Some(at))));
        }
        Ok(format!(r#"{text}],"leafId":{}}}"#, entries.last().map_or(&Value::Null, |entry| &entry["id"])))
    }
}

fn messages(records: &[Record]) -> impl Iterator<Item = &Message> {
    records.iter().filter_map(|record| if let Record::Message(message) = record { Some(message) } else { None })
}

/// A summary stands for the messages that it replaced.
fn in_context(records: &[Record]) -> Vec<Value> {
    let last = records
        .iter()
        .enumerate()
        .rev()
        .find_map(|(at, record)| if let Record::Compaction(made) = record { Some((at, made)) } else { None });
    let summary = last.map(
        |(_, made)| json!({"role": "compactionSummary", "summary": made.summary, "tokensBefore": made.tokens_before}),
    );
    let kept = &records[last.map_or(0, |(at, made)| at.saturating_sub(made.kept))..];
    summary.into_iter().chain(messages(kept).map(|message| json!(message))).collect()
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}
