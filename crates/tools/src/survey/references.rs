//! The imports and links that a moved file leaves broken, and what mends them.

use std::{collections::HashSet, sync::LazyLock};

use regex::{Captures, Regex};
use tayra_protocol::{Replacement, is_an_import};

use super::Source;

const MAX_EDITS: usize = 12;

#[allow(clippy::unwrap_used, reason = "the pattern is fixed")]
static PATH: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[A-Za-z0-9_./-]*[./][A-Za-z0-9_./-]*[A-Za-z0-9_]").unwrap());

/// `sources` are as they are after the move. Also says whether an import is left that could not be mended.
pub(super) fn references(from: &str, to: &str, sources: &[Source]) -> (Vec<Replacement>, bool) {
    let paths: HashSet<&str> = sources.iter().map(|source| &source.path[..]).collect();
    let (mut edits, mut is_any_left) = (Vec::new(), false);
    for source in
        sources.iter().filter(|source| !source.stem().eq_ignore_ascii_case("changelog") && source.ending() != "log")
    {
        let (was_in, is_in) = (folder(if source.path == to { from } else { &source.path }), folder(&source.path));
        let repoint = |found: &Captures<'_>| {
            let written = &found[0];
            let mut endings = ["", ".js", ".ts", ".jsx", ".tsx"]
                .into_iter()
                .filter(|ending| ending.is_empty() || written.starts_with('.'));
            let new = endings.find_map(|ending| {
                let target = joined(was_in, &format!("{written}{ending}"))?;
                let is_stale = target == from || was_in != is_in && paths.contains(&target[..]);
                let new = relative(is_in, if target == from { to } else { &target });
                let dot = if written.starts_with('.') && !new.starts_with('.') { "./" } else { "" };
                is_stale.then(|| format!("{dot}{}", new.strip_suffix(ending).unwrap_or(&new)))
            });
            new.unwrap_or_else(|| if written == from { to.into() } else { written.into() })
        };
        let name = from.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(from);
        for line in source.text().split_inclusive('\n').filter(|line| line.contains(name) || source.path == to) {
            let (old, end) = line.split_at(line.trim_end().len());
            let is_an_import = is_an_import(old);
            let new = match source.ending() {
                "py" if is_an_import => python_import(old, is_in, from, to).unwrap_or_else(|| old.into()),
                // Code opens its files from where it is run, and not from where it lies.
                _ if source.is_code() && (!is_an_import || ["sh", "bash", "rb"].contains(&source.ending())) => PATH
                    .replace_all(old, |found: &Captures<'_>| if &found[0] == from { to } else { &found[0] }.to_owned())
                    .into(),
                _ => PATH.replace_all(old, repoint).into(),
            };
            let module =
                from.strip_suffix(".py").map(|module| module.replace('/', ".")).filter(|_| source.ending() == "py");
            let modules = old
                .trim_start()
                .strip_prefix("import ")
                .or(old.trim_start().strip_prefix("from ").and_then(|rest| rest.split(' ').next()));
            is_any_left |= new == old
                && modules
                    .into_iter()
                    .flat_map(|list| list.split([',', ' ']))
                    .any(|word| Some(word) == module.as_deref());
            edits.extend((new != old).then(|| Replacement {
                path: source.path.clone(),
                old: line.into(),
                new: new + end,
            }));
        }
    }
    if edits.len() > MAX_EDITS { (Vec::new(), true) } else { (edits, is_any_left) }
}

/// The module keeps the name that the file knows it by.
fn python_import(line: &str, in_folder: &str, from: &str, to: &str) -> Option<String> {
    if let Some((code, comment)) = line.split_once("  #") {
        return Some(format!("{}  #{comment}", python_import(code, in_folder, from, to)?));
    }
    let [old, new] = [from, to].map(|path| path.strip_suffix(".py").map(|module| module.replace('/', ".")));
    let (old, new) = (old?, new.filter(|new| new.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)))?);
    let (margin, words) = (&line[..line.len() - line.trim_start().len()], line.split_whitespace().collect::<Vec<_>>());
    let (old_package, old_name) = old.rsplit_once('.').unwrap_or(("", &old));
    let (package, name) = new.rsplit_once('.').unwrap_or(("", &new));
    let alias = if name == old_name { String::new() } else { format!(" as {old_name}") };
    let whole = if package.is_empty() {
        format!("{margin}import {name}{alias}")
    } else {
        format!("{margin}from {package} import {name}{alias}")
    };
    match words[..] {
        ["from", module, "import", ..] | ["import", module, "as", _] if module == old => {
            Some(line.replacen(&format!(" {old} "), &format!(" {new} "), 1))
        }
        ["from", module, "import", ..]
            if package == old_package && in_folder == folder(from) && module.strip_prefix('.') == Some(old_name) =>
        {
            Some(line.replacen(module, &format!(".{name}"), 1))
        }
        ["import", module] if module == old && old_package.is_empty() => Some(whole),
        ["from", from_package, "import", module] if (from_package, module) == (old_package, old_name) => Some(whole),
        _ => None,
    }
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// None for a path that leaves the project.
fn joined(folder: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split('/').filter(|part| !part.is_empty()).collect();
    for part in path.split('/') {
        match part {
            "" => return None,
            "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn relative(folder: &str, path: &str) -> String {
    let (here, there): (Vec<&str>, Vec<&str>) = (folder.split_terminator('/').collect(), path.split('/').collect());
    let shared = here.iter().zip(&there).take_while(|(a, b)| a == b).count();
    "../".repeat(here.len() - shared) + &there[shared..].join("/")
}
