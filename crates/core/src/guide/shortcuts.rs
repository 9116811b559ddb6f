//! Tasks that are better read whole than clause by clause. Most of their steps are taken without the model, so the
//! wording must be a plain order, and whatever else it orders is still owed.

use tayra_protocol::{Mechanism, Mechanisms, Survey};

use super::{
    addition, chores,
    commands::{renamed_endings, run_command, saved_run},
    duty::Duty,
    pasted::Prompt,
    plan::targets,
    rename,
    wording::{Clause, Clauses, PREPOSITIONS, REMOVE, Wish, is_hedged, is_one_of},
};
use crate::text::margin::indent_of;

const COMPUTE_VERBS: &str = "count sort list sum concatenate combine merge join extract";
/// What a rename or a move takes along anyway.
const FOLLOWING: &str = "callers caller uses usages references calls imports import requires links everywhere everything \
    wherever whatever breaks header it them";

pub(super) fn duties(prompt: &Prompt, clauses: &[Clause], survey: &Survey, mechanisms: Mechanisms) -> Vec<Duty> {
    let is_plain = !is_hedged(clauses);
    let one = chores::duty(prompt, clauses, survey)
        .filter(|_| is_plain)
        .or_else(|| whole_task_duty(clauses, survey))
        .or_else(|| addition::duty(clauses, survey).filter(|_| mechanisms.has(Mechanism::NewFunction)))
        .or_else(|| saved_run(clauses, survey))
        .or_else(|| erasure(clauses, survey).filter(|_| is_plain));
    let renames = || rename::duties(clauses, survey).into_iter().filter(|_| mechanisms.has(Mechanism::ProjectRename));
    let mut duties: Vec<Duty> = match one {
        Some(duty) => vec![duty],
        None => renames().chain(renamed_endings(clauses, survey)).filter(|_| is_plain).collect(),
    };
    let is_left_over = |clause: &&Clause| match duties.first() {
        Some(Duty::Rename { old, new, .. }) => !clause.written.iter().any(|word| word == old || word == new),
        // "Return 0 for an empty list" describes the new function.
        Some(Duty::Define(_)) => clause.verb().is_some_and(|verb| is_one_of(verb, "fix correct remove delete rename")),
        Some(Duty::Erase(_)) => !clause.mentions(REMOVE),
        Some(Duty::Settled(_)) => {
            !clause.words.iter().any(|word| word.ends_with("gz")) && !clause.mentions("run executable")
        }
        _ => false,
    };
    let left_over = clauses.iter().filter(|clause| is_another_order(clause)).find(is_left_over);
    duties.extend(left_over.map(|clause| targets(clause, survey).pop().map_or(Duty::WriteLead, Duty::Write)));
    duties
}

pub(super) fn is_another_order(clause: &Clause) -> bool {
    let has_a_plain_verb =
        clause.verb().is_some_and(|verb| is_one_of(verb, "fix correct remove delete add set change rename"));
    matches!(clause.wish, Wish::Change | Wish::Create) && has_a_plain_verb && !clause.mentions(FOLLOWING)
}

/// "Remove room 22", where that names the first line of the likeliest part. A tiny model never writes nothing.
fn erasure(clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let [clause] = &clauses.iter().filter(|clause| clause.wish == Wish::Change).collect::<Vec<_>>()[..] else {
        return None;
    };
    let lead = survey.leads.first().filter(|lead| {
        (lead.is_code || lead.focus.is_some() && !lead.view.path.ends_with(".json")) && lead.parts.is_empty()
    })?;
    let view = lead.focus.as_ref().unwrap_or(&lead.view);
    let object =
        clause.words.iter().skip_while(|word| !is_one_of(word, REMOVE)).skip(1).skip_while(|word| *word == "of");
    let is_filler = |word: &&String| is_one_of(word, "the unused old function method class helper entry");
    let name: String =
        object.take_while(|word| !is_one_of(word, PREPOSITIONS)).filter(|word| !is_filler(word)).cloned().collect();
    let bare = |word: &str| word.replace('_', "").to_lowercase();
    let heading = view.text.lines().next()?.split(['(', ':', '=', '{']).next()?.split_whitespace().last()?;
    let is_named = view.lines.is_some() && !name.is_empty() && bare(heading) == bare(&name);
    let is_in_use =
        lead.is_code && survey.uses.contains_key(heading) && !survey.lone_words.iter().any(|word| word == heading);
    // A second line at the margin would be something else's.
    let opens = |line: &&str| indent_of(line) == indent_of(&view.text) && line.contains(char::is_alphabetic);
    (is_named && !is_in_use && view.text.lines().filter(opens).count() == 1).then(|| Duty::Erase(view.clone()))
}

/// Tasks whose clauses, taken one by one, would read as something else.
fn whole_task_duty(clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let [new] = &survey.missing[..] else { return None };
    let computes = |clause: &Clause| clause.verb().is_some_and(|verb| is_one_of(verb, COMPUTE_VERBS));
    match &survey.named[..] {
        [old]
            if clauses.mention("filename")
                && !clauses.iter().any(|clause| clause.wish == Wish::Move || clause.wish == Wish::Create) =>
        {
            let folder = old
                .rsplit_once('/')
                .filter(|_| !new.contains('/'))
                .map_or(String::new(), |(folder, _)| format!("{folder}/"));
            Some(Duty::Move { from: vec![old.clone()], to: vec![folder + new] })
        }
        named
            if clauses.iter().any(computes)
                && (!named.is_empty() || clauses.mention("concatenate combine merge join"))
                && run_command(new).is_none() =>
        {
            Some(Duty::Compute(new.clone()))
        }
        _ => None,
    }
}
