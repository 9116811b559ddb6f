//! Recognises "rename this to that". Asked to rewrite a file for it, a tiny model adds the new name and keeps the old.

use tayra_protocol::{Survey, ToolResultMessage};

use super::{
    duty::Duty,
    plan::{paths_in, targets},
    wording::{Clause, Clauses, Wish, clauses, has_ending, is_one_of},
};

const KINDS: &str = "function method class variable constant helper name field key parameter argument type struct";
const EVERYWHERE: &str = "everywhere everything wherever across throughout";
const USES: &str = "all every callers caller usages references uses calls project";
const AFTER_A_NAME: &str = "in everywhere across throughout instead please pls too for on the its it's it because since as so all whole update fix remove add";
const ARROWS: &str = "-> => →";

/// Empty unless replacing one name or value is the task.
pub(super) fn duties(clauses: &[Clause], survey: &Survey) -> Vec<Duty> {
    let words: Vec<&str> = clauses
        .iter()
        .filter(|clause| !matches!(clause.wish, Wish::Leave | Wish::Answer))
        .flat_map(|clause| &clause.written)
        .map(String::as_str)
        .collect();
    let other_work = clauses.iter().any(|clause| match clause.wish {
        Wish::Create => !clause.words.windows(2).any(|pair| pair == ["make", "it"]),
        wish => matches!(wish, Wish::Move | Wish::Command(_)),
    });
    let is_wide = clauses.mention(EVERYWHERE) || clauses.mention(USES);
    // Without the verb, "mode should be FAST_PATH" may well give a value.
    let is_meant = |&(old, new): &(&str, &str)| {
        clauses.mention("rename renamed")
            || words
                .windows(2)
                .any(|pair| is_one_of(&pair.join("_").to_lowercase(), "call_it be_called be_named name_it"))
            || words.windows(3).any(|run| run[0].eq_ignore_ascii_case("call") && run[1] == old && run[2] == new)
            || looks_like_code(old)
                && looks_like_code(new)
                && !survey.uses.contains_key(new)
                && (is_wide || clauses.mention("name named names") || clauses.mention(ARROWS))
    };
    let pair =
        names(&words, survey).filter(is_meant).or_else(|| values(&words, survey).filter(|_| is_everywhere(clauses)));
    let is_a_variable = clauses.mention("variable parameter argument param arg");
    let would_collide = |&(old, new): &(&str, &str)| {
        let users = |word: &str| survey.uses.get(word).into_iter().flatten();
        looks_like_code(new) && users(new).any(|path| users(old).any(|other| other == path))
            || is_a_variable && survey.leads.iter().any(|lead| lead.view.text.contains(&format!(".{old}")))
    };
    let Some((old, new)) = pair.filter(|pair| !other_work && !would_collide(pair) && !clauses.mention("alias")) else {
        return Vec::new();
    };

    let (left, wanted): (Vec<&Clause>, Vec<&Clause>) = clauses.iter().partition(|clause| clause.wish == Wish::Leave);
    let left: Vec<String> = left.into_iter().flat_map(|clause| paths_in(clause, &survey.named)).collect();
    let named: Vec<String> = wanted.into_iter().flat_map(|clause| targets(clause, survey)).collect();
    let ending = |path: &str| path.rsplit('.').next().map(str::to_owned);
    // Renaming a definition and not its uses would break the project.
    let included = |path: &String| {
        let same_language = named.iter().any(|named| ending(named) == ending(path));
        named.contains(path)
            || !left.contains(path)
                && !is_a_record(path)
                && !clauses.mention("only")
                && (named.is_empty() || is_wide || same_language && (!is_a_variable || looks_like_code(old)))
    };
    in_files(old, new, survey, included)
}

/// The one word that a change replaced, and its replacement, if the task wants that done everywhere.
pub(super) fn swap_to_spread(task: &str, result: &ToolResultMessage) -> Option<(String, String)> {
    let diff = result.details["diff"].as_str().filter(|_| is_everywhere(&clauses(task)))?;
    let side = |sign: char| -> Vec<&str> {
        let lines = diff.lines().skip(2).filter_map(|line| line.strip_prefix(sign));
        let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_.-@".contains(c)));
        words.map(|word| word.trim_matches(['.', '-'])).filter(|word| !word.is_empty()).collect()
    };
    let (before, after) = (side('-'), side('+'));
    let mut swaps = before.iter().zip(&after).filter(|(old, new)| old != new);
    let (old, new) = swaps.next().filter(|&first| before.len() == after.len() && swaps.all(|swap| swap == first))?;
    // A plain word or a small number is in other files by chance.
    let is_telling =
        is_a_value(old) && (old.contains(|c: char| !c.is_lowercase()) && !is_one_of(old, "True False None"));
    (is_telling && task.contains(new) && !task.contains(old)).then(|| ((*old).into(), (*new).into()))
}

pub(super) fn spread((old, new): &(String, String), survey: &Survey) -> Vec<Duty> {
    in_files(old, new, survey, |path| !is_a_record(path) && !survey.named.contains(path))
}

fn in_files(old: &str, new: &str, survey: &Survey, included: impl Fn(&String) -> bool) -> Vec<Duty> {
    let paths = survey.uses.get(old).into_iter().flatten().filter(|path| included(path));
    paths.map(|path| Duty::Rename { path: path.clone(), old: old.into(), new: new.into() }).collect()
}

/// What says how things were, or what other projects are, is not brought up to date.
fn is_a_record(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    name.starts_with("changelog") || [".lock", "-lock.json", ".log"].iter().any(|ending| name.ends_with(ending))
}

fn is_everywhere(clauses: &[Clause]) -> bool {
    let says_all_files = |pair: &[String]| {
        is_one_of(&pair[0], "all every whole entire") && is_one_of(&pair[1], "file files project repo occurrences over")
    };
    clauses.iter().any(|clause| clause.mentions(EVERYWHERE) || clause.words.windows(2).any(says_all_files))
}

fn looks_like_code(word: &str) -> bool {
    word.contains('_') || word.chars().skip(1).any(char::is_uppercase)
}

/// Long enough not to be part of something else, as 1.2 is of 1.2.5.
fn is_a_value(word: &str) -> bool {
    word.len() > 3 && (word.contains(char::is_alphabetic) || word.matches('.').count() != 1)
}

/// "Replace eu-west with eu-north", "from 1.2.0 to 1.3.0". In "set timeout to 30", the first word is no old value.
fn values<'a>(words: &[&'a str], survey: &Survey) -> Option<(&'a str, &'a str)> {
    let is_alike = |a: &str, b: &str| a.starts_with(char::is_numeric) == b.starts_with(char::is_numeric);
    let mut pairs = words.windows(4).filter_map(|run| {
        let [before, old, link, new] = *run else { return None };
        let is_swap = is_one_of(&before.to_lowercase(), "replace swap from") && is_one_of(link, "with for by to")
            || is_one_of(link, ARROWS);
        let is_plain = new.chars().all(|c| c.is_alphanumeric() || "_.-@:/".contains(c)) && !is_one_of(new, "the a an");
        (is_swap && is_plain && is_alike(old, new) && is_a_value(old) && survey.uses.contains_key(old))
            .then_some((old, new))
    });
    pairs.next().filter(|_| pairs.next().is_none())
}

fn names<'a>(words: &[&'a str], survey: &Survey) -> Option<(&'a str, &'a str)> {
    let after = |at: usize, list: &str| at > 0 && is_one_of(&words[at - 1].to_lowercase(), list);
    let is_identifier = |word: &str| {
        word.chars().all(|c| c.is_alphanumeric() || c == '_') && !word.starts_with(|c: char| c.is_ascii_digit())
    };
    let is_old = |&at: &usize| {
        let word = words[at];
        survey.uses.contains_key(word)
            && !is_one_of(word, KINDS)
            && (looks_like_code(word) || after(at, KINDS) || after(at, "rename"))
    };
    let old = (0..words.len()).find(is_old)?;
    let follows_a_link = |at: usize| {
        after(at, "to as called named")
            || after(at, "it") && after(at - 1, "call make name rename")
            || at == old + 1 && after(old, "call")
            || after(at, ARROWS)
            || after(at, "be become becomes with into") && looks_like_code(words[at])
    };
    let candidates =
        || (old + 1..words.len()).filter(|&at| follows_a_link(at) && !is_one_of(words[at], "to be the a it called"));
    // In "to something clearer" and "to call it twice", the first word is no name.
    let stands_alone = |&at: &usize| {
        !is_one_of(words[at], "something anything lowercase uppercase plural")
            && words.get(at + 1).is_none_or(|next| is_one_of(&next.to_lowercase(), AFTER_A_NAME) || has_ending(next))
    };
    let new = candidates().find(|&at| looks_like_code(words[at])).or_else(|| candidates().find(stands_alone))?;
    let is_new = !is_one_of(words[new], "camelCase snake_case PascalCase")
        && is_identifier(words[new])
        && !has_ending(words[new])
        && words[new] != words[old];
    // A second pair of names is more than this can do.
    let second_pair = (new + 1..words.len()).any(|at| {
        follows_a_link(at) && looks_like_code(words[at]) && is_identifier(words[at]) && words[at] != words[new]
    });
    (is_new && !second_pair).then_some((words[old], words[new]))
}
