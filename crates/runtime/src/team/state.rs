//! `tayra agent state` and `contract-check`: the commands that concern what the team has found and agreed.

use std::path::Path;

use tayra_protocol::Verdict;
use tayra_sandbox::resolved;

use super::{
    Hub,
    context::{Entry, Kind},
    contracts::Contract,
    words::{AGENT_USAGE, Words, usage},
};

impl Hub {
    pub(super) fn state(&self, folder: &Path, mut words: Words<'_>) -> Result<String, String> {
        let mut paths = |flag: &str| {
            words.all(flag).map(|names| names.iter().map(|name| resolved(&folder.join(name))).collect::<Vec<_>>())
        };
        let (mut repos, producers, consumers, within) =
            (paths("--repo")?, paths("--producer")?, paths("--consumer")?, paths("--in")?);
        let contract = Contract {
            field: words.all("--field")?.pop(),
            forbid: words.all("--forbid")?.pop(),
            run: words.all("--run")?.pop(),
            producers,
            consumers,
            within,
        };
        let kind_of = |name: &str| {
            [Kind::Contract, Kind::Decision, Kind::Surprise, Kind::Surface, Kind::Finding]
                .into_iter()
                .find(|kind| name.trim_end_matches('s') == kind.name())
        };
        let (context, author) = (&self.team.context, self.lineage());
        let (kind, key, (contract, text)) = match words.rest()? {
            ["ls" | "list"] => {
                let lines: Vec<String> = context
                    .entries()
                    .iter()
                    .map(|entry| entry.line().replace('\n', " ").chars().take(160).collect())
                    .collect();
                return Ok(if lines.is_empty() { "Nothing is recorded.".into() } else { lines.join("\n") });
            }
            ["get", key] | ["get", _, key] => {
                let lines: Vec<String> = context
                    .entries()
                    .iter()
                    .filter(|entry| entry.key == *key || kind_of(key) == Some(entry.kind))
                    .map(Entry::line)
                    .collect();
                return Some(lines.join("\n"))
                    .filter(|text| !text.is_empty())
                    .ok_or(format!("Nothing is recorded as {key}."));
            }
            ["rm", kind, key] => {
                return context
                    .put(kind_of(kind).map_or_else(usage, Ok)?, key, &author, None)
                    .map(|()| "Removed.".into());
            }
            ["put", kind, key] if kind_of(kind) == Some(Kind::Contract) => {
                let (contract, words) = contract.settled(folder, &self.seed()?.workspace)?;
                repos.extend(contract.paths());
                (Kind::Contract, key, (Some(contract), words))
            }
            ["put", kind, _, _, ..] if kind_of(kind) == Some(Kind::Contract) => {
                return Err(format!(
                    "Words cannot be checked; give a contract its flags, or put a decision.\n{AGENT_USAGE}"
                ));
            }
            ["put", kind, key, text @ ..] if !text.is_empty() && contract == Contract::default() => {
                (kind_of(kind).map_or_else(usage, Ok)?, key, (None, text.join(" ")))
            }
            _ => return usage(),
        };
        let entry = Entry { key: (*key).into(), author: author.clone(), kind, text, repos, contract };
        context.put(kind, key, &author, Some(entry)).map(|()| "Recorded.".into())
    }

    /// Only a pass is a success.
    pub(super) fn contract_check(&self) -> Result<String, String> {
        let seed = self.seed()?;
        let ((mut findings, runs), jobs) =
            (self.check_contracts(&seed.workspace, None, None), seed.jobs.upgrade().ok_or("The session has ended.")?);
        for (key, command, folder) in runs {
            findings.add_run(&key, &jobs.run_to_its_end(folder, &command, seed.config.settings().check_seconds()));
        }
        if findings.verdict() == Verdict::Passed { Ok(findings.told()) } else { Err(findings.told()) }
    }
}
