//! Plan mode and research. Explorers cannot write and the planner has no tools, so nothing changes before a plan is approved.

use std::{fs, path::PathBuf};

use tayra_protocol::{Block, Command, Event, Outcome, Record, shortened, text_of, typed_words, urls_in};
use tayra_runtime::{Assignment, Errand, Error, Session};
use tokio::sync::mpsc::UnboundedReceiver;

const MAX_EXPLORERS: usize = 4;
const MAX_QUESTIONS: usize = 3;
const MAX_OPTIONS: usize = 4;

const SPLITTER: &str = "You prepare a coding task. Reply with one to four questions that someone could answer by reading, each on a line of \
    its own that starts with a dash. Ask only what the task needs, and name what to look for.";
const SPLITTER_GRAMMAR: &str = r#"root ::= line line? line? line?
line ::= "- " ("Which " | "Where " | "What " | "How ") [^\n?]{5,160} "?\n""#;
const ASKER: &str = "You prepare a coding task. If only the user can settle something that would change the plan, ask it: at most three \
    questions, each on a line that starts with Q:, then two to four answers on lines that start with a dash, the likeliest first. \
    If nothing is open, reply: NONE";
const ASKER_GRAMMAR: &str = r#"root ::= "NONE" | question question? question?
question ::= "Q: " [^\n?]{5,160} "?\n" answer answer answer?
answer ::= "- " [^\n]{1,80} "\n""#;
const PLANNER: &str = "You write the plan for a coding task, for someone who has seen nothing else. Do not carry it out, and write no code. \
    Reply with a few numbered steps. Each names its file and says what changes in it. The last says how to check the result.";
const REPORTER: &str = "You answer a question from the findings that you are given, and from nothing else. After each claim, give its source \
    as the findings do: a URL, or a path and line. Say what is still unknown.";

type Commands = UnboundedReceiver<Command>;

#[derive(Debug, PartialEq)]
pub struct Question {
    pub text: String,
    /// The likeliest first.
    pub answers: Vec<String>,
}

/// Each step gives None, or an outcome that says so, when it is aborted.
pub struct Study<'a> {
    pub session: &'a mut Session,
    pub commands: &'a mut Commands,
    pub show: &'a mut dyn FnMut(&Event),
    pub request: Vec<Block>,
    findings: String,
    /// What was decided or assumed, as it goes after the plan.
    settled: String,
}

pub(crate) fn item_in(line: &str) -> Option<&str> {
    let rest = line.trim().trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['-', '*', '.', ')'])?;
    Some(rest.trim()).filter(|item| rest.starts_with(' ') && !item.is_empty())
}

fn questions_in(reply: &str) -> Vec<Question> {
    let mut questions: Vec<Question> = Vec::new();
    for line in reply.lines() {
        let asked = line
            .trim()
            .trim_start_matches('*')
            .strip_prefix('Q')
            .and_then(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(':'));
        match (asked, item_in(line), questions.last_mut()) {
            (Some(text), ..) => {
                questions.push(Question { text: text.trim_matches(['*', ' ']).into(), answers: Vec::new() })
            }
            (None, Some(answer), Some(last))
                if last.answers.len() < MAX_OPTIONS && !last.answers.iter().any(|known| known == answer) =>
            {
                last.answers.push(answer.into())
            }
            _ => {}
        }
    }
    questions.dedup_by(|next, last| next.text == last.text);
    questions
        .into_iter()
        .filter(|question| !question.text.is_empty() && !question.answers.is_empty())
        .take(MAX_QUESTIONS)
        .collect()
}

impl<'a> Study<'a> {
    pub fn new(
        session: &'a mut Session,
        commands: &'a mut Commands,
        show: &'a mut dyn FnMut(&Event),
        request: Vec<Block>,
    ) -> Self {
        Self { session, commands, show, request, findings: String::new(), settled: String::new() }
    }

    async fn consult(&mut self, system: &str, grammar: &str) -> Result<Option<String>, Error> {
        let share = self.session.setup().budget.window / 4;
        let text =
            format!("{}\n\nTask: {}", shortened(&self.findings, share), shortened(&text_of(&self.request), share));
        let errand = Errand { system, text: text.trim_start().into(), grammar: Some(grammar), max_tokens: 400 };
        let stopped = async { while self.commands.recv().await.is_some_and(|command| command != Command::Abort) {} };
        tokio::select! {
            reply = self.session.complete(errand) => reply.map(|(text, _)| Some(text)),
            () = stopped => Ok(None),
        }
    }

    pub async fn explore(&mut self) -> Result<Option<()>, Error> {
        self.session.check_prompt(&self.request)?;
        let (Some(reply), words) = (self.consult(SPLITTER, SPLITTER_GRAMMAR).await?, typed_words(&self.request)) else {
            return Ok(None);
        };
        let mut asked: Vec<&str> = reply.lines().filter_map(item_in).take(MAX_EXPLORERS).collect();
        asked.dedup();
        asked.extend(
            asked.is_empty().then_some("Which files and functions does this concern, and what do they do now?"),
        );
        let (setup, urls) = (self.session.setup(), urls_in(&words).collect::<Vec<_>>().join(" "));
        // A guided model would take the request for its own task.
        let purpose = if setup.is_guided() {
            urls
        } else {
            format!(
                "\n\nThis is to prepare for the request below, which is not yours to carry out:\n{}",
                shortened(&words, setup.budget.window / 8)
            )
        };
        let tasks = asked.iter().zip(1..).map(|(question, number)| Assignment {
            label: format!("explore-{number}"),
            task: format!("{question} {purpose}").trim_end().into(),
            ..Assignment::default()
        });
        let Some(output) = self.session.dispatch(tasks.collect(), None, &words, self.commands, self.show).await else {
            return Ok(None);
        };
        let reports: Vec<&serde_json::Value> = output.details["children"].as_array().into_iter().flatten().collect();
        if reports.iter().all(|child| child["state"] == "failed") {
            return Err(Error::Failed(text_of(&output.content)));
        }
        let share = self.session.setup().budget.window / 4 / reports.len() as u64;
        let finding = |(question, child): (&&str, &&serde_json::Value)| {
            let gap =
                if child["state"] == "done" { "" } else { "\nThis was not found out: the explorer did not finish." };
            format!("\n- {question}\n{}{gap}", shortened(child["report"].as_str().unwrap_or(""), share))
        };
        for (question, _) in asked.iter().zip(&reports).filter(|(_, child)| child["state"] != "done") {
            (self.show)(&Event::Notice { message: format!("An explorer did not finish, so this is open: {question}") });
        }
        self.findings = format!("Findings:{}", asked.iter().zip(&reports).map(finding).collect::<String>());
        Ok(Some(()))
    }

    pub async fn questions(&mut self) -> Result<Option<Vec<Question>>, Error> {
        Ok(self.consult(ASKER, ASKER_GRAMMAR).await?.map(|reply| questions_in(&reply)))
    }

    /// `settled` has each question with its answer. They go after the plan, under `heading`.
    pub async fn write_plan(&mut self, settled: &[(String, String)], heading: &str) -> Result<Outcome, Error> {
        let listed: String = settled.iter().map(|(question, answer)| format!("\n- {question} {answer}")).collect();
        let settled = if listed.is_empty() { listed } else { format!("\n\n{heading}:{listed}") };
        self.session.record(Record::Remark(format!("{}{settled}\n\nWrite the plan for this task:", self.findings)))?;
        self.settled = settled;
        self.session.run_without_tools(PLANNER, self.request.clone(), self.commands, self.show).await
    }

    pub async fn refine(&mut self, wish: &str) -> Result<Outcome, Error> {
        self.session.record(Record::Remark("Write the whole plan again, with this change:".into()))?;
        self.session.run_without_tools(PLANNER, vec![Block::text(wish)], self.commands, self.show).await
    }

    /// Call once the plan that was written last is approved.
    pub fn save_plan(&self) -> Result<(), Error> {
        let (file, plan) = (file_of(self.session), self.session.last_answer());
        let text = format!("# {}\n\n{}{}\n", typed_words(&self.request), plan.trim(), self.settled);
        let saved = file.parent().map(fs::create_dir_all).transpose().and_then(|_| fs::write(&file, text));
        saved.map_err(|error| Error::Failed(format!("Cannot save {}: {error}.", file.display())))
    }

    /// A URL, or a path with a line, that no explorer gave is pointed out.
    async fn write_report(&mut self) -> Result<Outcome, Error> {
        self.session.record(Record::Remark(self.findings.clone()))?;
        let outcome = self.session.run_without_tools(REPORTER, self.request.clone(), self.commands, self.show).await?;
        let (report, request) = (self.session.last_answer(), text_of(&self.request));
        let paths = report.split(|c: char| c.is_whitespace() || "()[]`,".contains(c)).filter_map(|word| {
            let (path, line) = word.split_once(':')?;
            (path.contains('.') && path.contains(char::is_alphabetic) && line.starts_with(|c: char| c.is_ascii_digit()))
                .then_some(path)
        });
        for url in urls_in(&report).chain(paths).filter(|url| !self.findings.contains(url) && !request.contains(url)) {
            (self.show)(&Event::Notice { message: format!("No explorer gave {url}, so do not rely on it.") });
        }
        Ok(outcome)
    }

    /// With nobody to ask, each question's likeliest answer is assumed.
    pub async fn plan_alone(&mut self) -> Result<Outcome, Error> {
        let Some(questions) = (if self.explore().await?.is_some() { self.questions().await? } else { None }) else {
            return Ok(Outcome::Interrupted);
        };
        let assumed: Vec<(String, String)> =
            questions.into_iter().map(|mut question| (question.text, question.answers.remove(0))).collect();
        let outcome = self.write_plan(&assumed, "Assumptions").await?;
        (outcome == Outcome::Done).then(|| self.save_plan()).transpose()?;
        Ok(outcome)
    }

    pub async fn research(&mut self) -> Result<Outcome, Error> {
        if self.explore().await?.is_some() { self.write_report().await } else { Ok(Outcome::Interrupted) }
    }
}

/// Where this session's latest approved plan is kept.
pub fn file_of(session: &Session) -> PathBuf {
    session.state_folder().join("plans").join(format!("{}.md", session.id()))
}

/// The prompt that carries a plan out, as the file is now. The request comes last, since that is what a small model attends to.
pub fn prompt_for(file: &std::path::Path) -> Result<Vec<Block>, Error> {
    let bytes =
        fs::read(file).map_err(|error| Error::Usage(format!("There is no plan in {}: {error}.", file.display())))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    let (request, plan) = text
        .trim()
        .strip_prefix("# ")
        .and_then(|rest| rest.split_once("\n\n"))
        .unwrap_or(("Carry out that plan.", text.trim()));
    Ok(vec![Block::text(format!("<file name=\"the approved plan\">\n{plan}\n</file>\n\n{request}"))])
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

        #[test]
        fn questions_are_read_in_any_usual_layout(ask in "(Q: |Q1: |\\*\\*Q2:\\*\\* )", mark in " {0,2}(- |\\* |1\\. |2\\) )", noise in "(Sure:|é|-|Q|NONE|\n){0,6}") {
            let reply = format!("{noise}\n{ask}Which?\r\n\n{mark}This\n{mark}That\n{mark}This\nQ: Unanswered?");
            prop_assert_eq!(questions_in(&reply), [Question { text: "Which?".into(), answers: vec!["This".into(), "That".into()] }]);
        }
    }
}
