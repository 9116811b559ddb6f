//! The commands that a project gives for its own chores.

use super::{Source, rank::Ranking};

const MAX_RECIPES: usize = 3;
const RUNNERS: [&str; 11] =
    ["python3 ", "python ", "node ", "bash ", "sh ", "./", "make", "npm run ", "cc ", "gcc ", "cargo "];

/// Those that share the most with the task.
pub(super) fn recipes(sources: &[Source], ranking: &Ranking) -> Vec<String> {
    let text = |name| text_of(name, sources);
    let all = in_readme(text("README.md"))
        .into_iter()
        .chain(npm_scripts(text("package.json")))
        .chain(make_targets(text("Makefile")));
    let scored: Vec<(f32, String)> =
        all.map(|(command, about)| (ranking.weigh(&command) + ranking.weigh(&about), command)).collect();
    let best = scored.iter().map(|(score, _)| *score).fold(f32::EPSILON, f32::max);
    scored.into_iter().filter(|(score, _)| *score == best).map(|(_, command)| command).take(MAX_RECIPES).collect()
}

pub(super) fn default_rule(sources: &[Source]) -> Option<String> {
    let makefile = text_of("Makefile", sources);
    let goal = makefile.lines().find_map(|line| Some(line.strip_prefix(".DEFAULT_GOAL")?.split_once('=')?.1.trim()));
    let (target, needs) = make_rules(makefile).find(|(target, _)| goal.is_none_or(|goal| goal == *target))?;
    Some(format!("{target}:{needs}"))
}

fn text_of<'a>(path: &str, sources: &'a [Source]) -> &'a str {
    sources.iter().find(|source| source.path.eq_ignore_ascii_case(path)).map_or("", Source::text)
}

/// Each command, with the words that lead up to it.
fn in_readme(text: &str) -> Vec<(String, String)> {
    let (mut found, mut lead, mut in_block) = (Vec::new(), "", false);
    let is_a_command = |code: &str| RUNNERS.iter().any(|runner| code.starts_with(runner)) && !code.contains('\\');
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if line.starts_with("```") {
            in_block = !in_block;
        } else if in_block || line.starts_with("    ") {
            let code = line.trim().trim_start_matches("$ ");
            found.extend(is_a_command(code).then(|| (code.to_owned(), lead.to_owned())));
        } else {
            lead = line;
            for sentence in line.split(". ") {
                let spans = sentence.split('`').skip(1).step_by(2).filter(|code| is_a_command(code));
                found.extend(spans.map(|code| (code.to_owned(), sentence.to_owned())));
            }
        }
    }
    found
}

fn npm_scripts(package: &str) -> Vec<(String, String)> {
    let package: serde_json::Value = serde_json::from_str(package).unwrap_or_default();
    let scripts = package["scripts"].as_object().into_iter().flatten().filter(|(name, _)| is_plain(name));
    scripts.map(|(name, body)| (format!("npm run {name}"), body.to_string())).collect()
}

fn make_targets(makefile: &str) -> Vec<(String, String)> {
    make_rules(makefile)
        .filter(|(name, _)| is_plain(name))
        .map(|(name, _)| (format!("make {name}"), String::new()))
        .collect()
}

/// Targets, and what they depend on.
fn make_rules(makefile: &str) -> impl Iterator<Item = (&str, &str)> {
    let rules = makefile
        .lines()
        .filter(|line| !line.starts_with(['\t', '#', '.', '%']))
        .filter_map(|line| line.split_once(':'));
    rules.filter(|(name, rest)| !name.contains('=') && !rest.starts_with('='))
}

fn is_plain(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "_-:.".contains(c))
}
