//! What a task's wording says must be attempted before the model may call it done.

use tayra_protocol::{Mechanism, Mechanisms, Survey, described_stem};

use super::{
    chores,
    commands::{move_duty, run_command, run_duty},
    duty::Duty,
    pasted::Prompt,
    query::{self, Query},
    reproduce::reproduction,
    shortcuts,
    wording::{
        Clause, Clauses, SPACE_IN_NAME, Wish, clauses, gives_a_value, is_a_remark, is_hedged, is_one_of,
        quotes_a_failure, wants_passing_tests,
    },
};
use crate::text::action::Action;

/// A file named after one of these is a source of information, not a thing to change.
const REFERENCE_WORDS: &str = "like per see using according based described listed defined given match matches matching than except pointing linking linked";
const MEASURE_WORDS: &str =
    "count lines rows files size bytes large big run running print prints output installed commit branch";
const TEXT_WORDS: &str = "doc docs documentation document instructions guide typo misspelled spelling heading title wording \
    sentence paragraph section mention note notes link page tagline";
const BUILD_WORDS: &str =
    "build compile target link linker flag flags npm script version dependency dependencies package";
const REMOVAL_WORDS: &str =
    "remove delete drop rid strip erase clear empty rewrite replace simplify shorten overwrite move out only unused";

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Plan {
    pub duties: Vec<Duty>,
    pub is_question: bool,
    /// There is a question besides the orders.
    pub asks_too: bool,
    pub wants_a_number: bool,
    /// The answer is not in any file's text.
    pub needs_a_command: bool,
    /// One thing that is already there is to change, so one definition is all that the model needs to see.
    pub is_one_change: bool,
    /// The task may mean lines to disappear.
    pub removes: bool,
    pub adds: bool,
    pub is_one_order: bool,
    pub is_about_text: bool,
    pub is_about_syntax: bool,
    /// Something acts wrongly, which is seldom the fault of the rows that it acts on.
    pub is_about_behaviour: bool,
    /// Files that the task names only as a source.
    pub references: Vec<String>,
    pub is_about_the_build: bool,
}

impl Plan {
    pub fn new(task: &str, survey: &Survey, mechanisms: Mechanisms) -> Self {
        let prompt = Prompt::new(task);
        let clauses = clauses(&prompt.prose);
        let mut plan = Self::without_duties(task, &prompt, &clauses, survey);
        let queries = mechanisms.has(Mechanism::TableQuery);
        if let Some(duty) = query::duty(&clauses, survey, plan.is_question).filter(|_| queries) {
            plan.is_question &= survey.missing.is_empty();
            plan.duties.push(duty);
            return plan;
        }
        if plan.is_question {
            let is_about_tests =
                clauses.mention("test tests") && clauses.mention("fail fails failing pass passes passing");
            let tests = survey.test_command.clone().filter(|_| is_about_tests && !clauses.mention("run"));
            plan.duties.extend(tests.map(|command| Duty::Settled(Action::Bash(command))));
            return plan;
        }
        let runs_first = mechanisms.has(Mechanism::FailureFirst);
        let wants_tests = wants_passing_tests(&clauses) || quotes_a_failure(task);
        if let Some(command) = survey.test_command.clone().filter(|_| wants_tests && runs_first) {
            let writes_new = survey.missing.is_empty()
                && clauses
                    .iter()
                    .any(|clause| clause.mentions("write create implement") && !clause.mentions("function"));
            plan.duties
                .extend(survey.missing.iter().cloned().map(Duty::Write).chain(writes_new.then_some(Duty::WriteNew)));
            plan.duties.push(Duty::Check { command, is_a_guess: false });
            plan.is_one_change = true;
            return plan;
        }
        plan.duties = shortcuts::duties(&prompt, &clauses, survey, mechanisms);
        if plan.duties.is_empty() {
            plan.duties = in_parts(clause_by_clause(&clauses, survey, prompt.shows_a_fault()), survey);
            let is_a_repair =
                !plan.duties.is_empty() && survey.missing.is_empty() && plan.duties.iter().all(Duty::is_rewrite);
            plan.duties.splice(..0, reproduction(&prompt, &clauses, survey).filter(|_| is_a_repair && runs_first));
        }
        if let [Duty::Run { output: Some(file), .. }] = &plan.duties[..]
            && queries
            && query::wants_an_order(&clauses)
        {
            plan.duties.push(Duty::Query(file.clone(), Query::Sort));
        }
        plan
    }

    fn without_duties(task: &str, prompt: &Prompt, clauses: &[Clause], survey: &Survey) -> Self {
        let has_a_fault = prompt.shows_a_fault();
        let count = |wanted: fn(Wish) -> bool| clauses.iter().filter(|clause| wanted(clause.wish)).count();
        let orders = count(|wish| matches!(wish, Wish::Create | Wish::Change | Wish::Move | Wish::Command(_)));
        Self {
            duties: Vec::new(),
            // Under a pasted error, "worked yesterday??" asks for no answer.
            is_question: orders == 0
                && clauses.wishing(Wish::Answer) > 0
                && (!has_a_fault || clauses.mention("what which why explain tell")),
            is_about_the_build: clauses.mention(BUILD_WORDS) || task.contains("make"),
            needs_a_command: clauses.mention(MEASURE_WORDS),
            is_one_change: orders <= 1 && !clauses.mention("add append insert new every all each"),
            is_one_order: orders <= 1,
            is_about_syntax: clauses.mention("parse parses valid invalid malformed syntax"),
            asks_too: orders > 0
                && clauses.iter().any(|clause| clause.wish == Wish::Answer && clause.mentions("what which how tell")),
            wants_a_number: orders == 0
                && ["number only", "just the number", "only the number", "just a number"]
                    .iter()
                    .any(|phrase| task.to_lowercase().contains(phrase)),
            is_about_behaviour: orders == 0 && clauses.wishing(Wish::Complaint) > 0 && !gives_a_value(clauses),
            references: survey
                .named
                .iter()
                .filter(|path| {
                    !clauses.iter().any(|clause| clause.wish != Wish::Leave && targets(clause, survey).contains(path))
                })
                .cloned()
                .collect(),
            adds: clauses.mention("add append insert put include"),
            is_about_text: task.contains('"') || clauses.mention(TEXT_WORDS),
            removes: clauses.mention(REMOVAL_WORDS),
        }
    }
}

fn clause_by_clause(clauses: &[Clause], survey: &Survey, has_a_fault: bool) -> Vec<Duty> {
    let mut duties = Vec::new();
    for (at, clause) in clauses.iter().enumerate() {
        for duty in duties_of(clause, &clauses[..at], survey, &duties) {
            let duty = match duty {
                Duty::Move { .. } if clauses.mention("except") => {
                    Duty::Command(vec!["mv ".into(), "mkdir ".into(), "find ".into()])
                }
                duty => duty,
            };
            if !duties.contains(&duty) {
                duties.push(duty);
            }
        }
    }
    if let Some(at) = duties.iter().position(|duty| *duty == Duty::Command(Vec::new()))
        && let Some(run) = run_duty(clauses, survey).or_else(|| chores::recipe(clauses, survey))
    {
        duties[at] = run;
    }
    // People seldom give orders: "the fee is 3 now" asks for a change, if it is about anything in the project.
    let is_a_request = has_a_fault
        || clauses.wishing(Wish::Complaint) > 0
        || is_a_remark(clauses) && survey.missing.is_empty() && !survey.leads.is_empty();
    // "Fix it" and "it should be 45" are about the files that the rest of the task names.
    if duties == [Duty::WriteLead] || duties.is_empty() && is_a_request {
        let named =
            clauses.iter().filter(|clause| clause.wish != Wish::Leave).flat_map(|clause| targets(clause, survey));
        let mut named: Vec<String> = named.filter(|path| !survey.tests.contains(path)).collect();
        // In "python3 sum.py may.csv crashes", the data is not at fault.
        if duties.is_empty()
            && named.iter().any(|path| run_command(path).is_some())
            && clauses.mention("python python3 node bash")
        {
            named.retain(|path| run_command(path).is_some());
        }
        // With a new file in the task, the others are its sources.
        if named.is_empty() && !has_a_fault && survey.missing.iter().any(|path| follows_into(clauses, path)) {
            named.clone_from(&survey.missing);
        }
        duties = named.into_iter().map(Duty::Write).collect();
        duties.dedup();
        duties.extend(duties.is_empty().then_some(Duty::WriteLead));
    } else if duties.iter().any(|duty| *duty != Duty::WriteLead) {
        let is_more_than_a_move = duties.iter().all(|duty| matches!(duty, Duty::Move { .. } | Duty::WriteLead))
            && clauses.iter().any(|clause| clause.wish == Wish::Change && shortcuts::is_another_order(clause));
        duties.retain(|duty| *duty != Duty::WriteLead || is_more_than_a_move);
    } else if !survey.named.is_empty() || !survey.missing.is_empty() {
        duties.push(Duty::Act);
    }
    duties
}

/// From the last part to the first, so that the others keep their line numbers.
fn in_parts(duties: Vec<Duty>, survey: &Survey) -> Vec<Duty> {
    let split = |duty: Duty| {
        let lead = match &duty {
            Duty::Write(path) => survey.leads.iter().find(|lead| lead.view.path == *path),
            Duty::WriteLead => survey.leads.iter().find(|lead| !survey.tests.contains(&lead.view.path)),
            _ => None,
        };
        match lead.filter(|lead| !lead.parts.is_empty()) {
            Some(lead) => lead.parts.iter().rev().cloned().map(Duty::WritePart).collect(),
            None => vec![duty],
        }
    };
    duties.into_iter().flat_map(split).collect()
}

fn duties_of(clause: &Clause, earlier: &[Clause], survey: &Survey, so_far: &[Duty]) -> Vec<Duty> {
    let (existing, missing) = (paths_in(clause, &survey.named), paths_in(clause, &survey.missing));
    match clause.wish {
        Wish::Move if is_hedged(earlier) || is_hedged(std::slice::from_ref(clause)) => Vec::new(),
        Wish::Move => vec![move_duty(clause, earlier, survey)],
        // "Run it and save the output" is one command.
        Wish::Command([]) | Wish::Create
            if so_far.last() == Some(&Duty::Command(Vec::new())) && existing.is_empty() =>
        {
            Vec::new()
        }
        Wish::Command(starts) => vec![Duty::Command(starts.iter().map(|&start| start.into()).collect())],
        Wish::Create if !missing.is_empty() => missing.into_iter().map(Duty::Write).collect(),
        Wish::Create if existing.is_empty() && survey.missing.is_empty() && names_a_new_file(clause) => {
            vec![Duty::WriteNew]
        }
        Wish::Create | Wish::Change => {
            let moved = |path: &String| {
                so_far.iter().any(|duty| matches!(duty, Duty::Move { from, .. } if from.contains(path)))
            };
            let mut paths: Vec<String> = targets(clause, survey).into_iter().filter(|path| !moved(path)).collect();
            if paths.is_empty() && clause.wish == Wish::Create {
                paths.clone_from(&survey.missing);
            }
            if paths.is_empty() { vec![Duty::WriteLead] } else { paths.into_iter().map(Duty::Write).collect() }
        }
        Wish::Answer | Wish::Complaint | Wish::Leave | Wish::Unknown => Vec::new(),
    }
}

fn follows_into(clauses: &[Clause], path: &str) -> bool {
    let before = |clause: &Clause| {
        clause.words[..position(clause, path).unwrap_or(0)].iter().rev().take(3).any(|word| is_one_of(word, "into in"))
    };
    clauses.iter().any(before)
}

/// "Write a script that ..."
fn names_a_new_file(clause: &Clause) -> bool {
    let after_article = clause.words.iter().skip_while(|word| !is_one_of(word, "a an")).take(4);
    after_article
        .take_while(|word| !is_one_of(word, "to in that"))
        .any(|word| is_one_of(word, "file script module program page readme"))
}

pub(super) fn position(clause: &Clause, path: &str) -> Option<usize> {
    let path = path.to_lowercase().replace(' ', SPACE_IN_NAME);
    let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
    let name = stem.rsplit('/').next().unwrap_or(stem);
    let described = clause.words.windows(2).position(|pair| described_stem(&pair[0], &pair[1]) == Some(name));
    let written = clause.words.iter().position(|word| {
        let word = word.trim_end_matches("'s").trim_start_matches("./");
        let is_tail = |long: &str, short: &str| {
            long.strip_suffix(short).is_some_and(|head| head.is_empty() || head.ends_with('/'))
        };
        is_tail(&path, word)
            || word.starts_with('/') && is_tail(word, &path)
            || word == stem && is_one_of(stem, "readme changelog")
    });
    written.or(described)
}

pub(super) fn paths_in(clause: &Clause, paths: &[String]) -> Vec<String> {
    paths.iter().filter(|path| position(clause, path).is_some()).cloned().collect()
}

/// The existing files that a clause names, less those that it only refers to.
pub(super) fn targets(clause: &Clause, survey: &Survey) -> Vec<String> {
    let is_reference = |path: &String| {
        let before = &clause.words[..position(clause, path).unwrap_or(0)];
        let is_source = before.last().is_some_and(|word| word == "from") && !clause.mentions(REMOVAL_WORDS);
        is_source || before.iter().rev().take(3).any(|word| is_one_of(word, REFERENCE_WORDS))
    };
    paths_in(clause, &survey.named).into_iter().filter(|path| !is_reference(path)).collect()
}
