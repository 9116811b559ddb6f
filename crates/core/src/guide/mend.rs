//! Turns a guided model's near miss into the action that it meant.

use similar::{Algorithm, DiffTag, TextDiff, capture_diff_slices};
use tayra_protocol::{Intervention, Mechanism, View};

use super::{Choices, Ledger, addition, duty::Duty, settings};
use crate::text::{
    action::{Action, code_block, split_lines},
    margin::{dedented, indent_of},
};

impl Choices {
    pub fn mend(&self, action: Action, ledger: &Ledger) -> (Action, Option<Intervention>) {
        let Some(survey) = &ledger.survey else { return (action, None) };
        match action {
            // A long file would fill the window, so the first read of it gives its likeliest part.
            Action::Read(path) => {
                let excerpt = survey.excerpts.iter().find(|excerpt| excerpt.path == path);
                let part = excerpt.map(|part| Action::Read(format!("{}:{}-{}", part.path, part.first, part.last)));
                (part.filter(|part| !ledger.actions.contains(part)).unwrap_or(Action::Read(path)), None)
            }
            Action::Write { target, body } => {
                let (path, lines) = split_lines(target.trim_start_matches("./"));
                match self.write.iter().find(|view| view.path == path && (lines.is_none() || lines == view.lines)) {
                    Some(view) => rewrite(view, &body, ledger),
                    None => (Action::Write { target, body }, None),
                }
            }
            Action::Sql(sql) if let Some(Duty::Query(path, query)) = ledger.plan.duties.first() => {
                let fired = Mechanism::TableQuery.fired(format!("Ran the model's SQL on {path}."));
                (Action::Bash(query.command(path, &sql)), Some(fired))
            }
            Action::Rename { ref path, ref old, .. } if self.exactly.as_ref() == Some(&action) => {
                let fired = Mechanism::ProjectRename.fired(format!("Had {old} replaced throughout {path}."));
                (action, Some(fired))
            }
            Action::Bash(ref command)
                if matches!(ledger.plan.duties.first(), Some(Duty::Check { .. }))
                    && self.exactly.as_ref() == Some(&action)
                    && ledger.check_runs == 0 =>
            {
                let fired = Mechanism::FailureFirst.fired(format!("Ran {command} to see what fails."));
                (action, Some(fired))
            }
            // Without a grammar, a model told to write a file often answers with just the code.
            Action::Done(answer) if !self.done && self.write.len() == 1 => {
                match answer.find("```").map(|at| code_block(&answer[at..], false)) {
                    Some(Ok((body, rest))) if !rest.contains("```") => rewrite(&self.write[0], body, ledger),
                    _ => (Action::Done(answer), None),
                }
            }
            action => (action, None),
        }
    }
}

fn rewrite(view: &View, body: &str, ledger: &Ledger) -> (Action, Option<Intervention>) {
    if let Some(Duty::Define(new)) = ledger.plan.duties.first()
        && let Some(body) = addition::after_its_neighbour(new, body)
    {
        let fired = Mechanism::NewFunction.fired(format!("Put {} after {}.", new.name, new.neighbour_name));
        return (Action::Write { target: view.label(), body }, Some(fired));
    }
    let (old, mut body) = if view.lines.is_some() {
        (dedented(&view.text), dedented(body))
    } else {
        (view.text.clone(), body.to_owned())
    };
    // Definitions stand a blank line apart, and one-line entries do not.
    let gap = if old.trim_end().contains('\n') { "\n\n" } else { "\n" };
    // Shown one of several things to change, the model writes them all.
    if matches!(ledger.plan.duties.first(), Some(Duty::WritePart(_))) {
        let is_its_own = |part: &&str| filled(part).next().map(key) == filled(&old).next().map(key);
        if let [own] = body.split(gap).filter(is_its_own).collect::<Vec<_>>()[..]
            && !old.trim().contains("\n\n")
            && body.split(gap).all(|part| filled(part).next().is_none_or(|line| indent_of(line).is_empty()))
        {
            body = format!("{}\n", own.trim_matches('\n'));
        }
    }
    // Shown one item of a list, the model writes it as if it stood alone.
    if view.lines.is_some()
        && old.trim_end().ends_with(',')
        && !body.trim().is_empty()
        && !body.trim_end().ends_with(',')
    {
        body = format!("{},\n", body.trim_end());
    }
    // Asked for another like the one that it was shown, the model writes only the new one.
    let name = |text: &str| filled(text).next().map(|line| key(line).to_owned());
    let is_another =
        name(&old).zip(name(&body)).is_some_and(|(old, new)| old.split(' ').count() == new.split(' ').count())
            && !filled(&body).any(|line| Some(key(line).trim()) == name(&old).as_deref());
    if view.lines.is_some() && ledger.plan.adds && !ledger.plan.removes && ledger.keeps_lines && is_another {
        let mended = Mechanism::KeptLines.fired(format!("Kept the lines of {} that the addition left out.", view.path));
        return (Action::Write { target: view.label(), body: format!("{}{gap}{body}", old.trim_end()) }, Some(mended));
    }
    // Inside one short definition, dropping a line may be the very fix.
    let may_drop = ledger.plan.removes
        || !ledger.keeps_lines
        || view.lines.is_some()
            && old.lines().all(|line| !line.trim().is_empty())
            && body.lines().count() * 2 > old.lines().count();
    let kept = if may_drop { body.clone() } else { with_dropped_lines(&old, &body, ledger.plan.adds) };
    let restored = filled(&kept).count().saturating_sub(filled(&body).count());
    let mended = (restored > 0).then(|| {
        Mechanism::KeptLines.fired(format!("Kept {restored} lines of {} that the rewrite left out.", view.path))
    });
    let (kept, mended) = match settings::only_what_was_asked(view, &old, &kept, &ledger.task)
        .filter(|_| ledger.keeps_lines && ledger.plan.is_one_change)
    {
        Some(asked) => (
            asked,
            Some(
                Mechanism::KeptLines.fired(format!("Kept the settings of {} that the task does not name.", view.path)),
            ),
        ),
        None => (kept, mended),
    };
    // A change of blank lines alone is no change.
    let body = if filled(&kept).eq(filled(&old)) && !ledger.plan.removes { old } else { kept };
    (Action::Write { target: view.label(), body }, mended)
}

fn filled(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}

/// A tiny model often writes only the part that it changed. Saved as it is, that would destroy the rest.
fn with_dropped_lines(old: &str, new: &str, adds: bool) -> String {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let (old_keys, new_keys): (Vec<&str>, Vec<&str>) =
        (old.iter().map(|line| key(line)).collect(), new.iter().map(|line| key(line)).collect());
    let is_filled = |line: &&&str| !line.trim().is_empty();
    let shares_a_line = new_keys.iter().filter(is_filled).any(|key| old_keys.contains(key));
    let (old_count, new_count) = (old.iter().filter(is_filled).count(), new.iter().filter(is_filled).count());
    let defines = |lines: &[&str]| lines.first().is_some_and(|line| line.ends_with([':', '{']) && line.contains('('));
    if !shares_a_line && (new_count < old_count || defines(&new) && old_count > 0) {
        let gap: &[&str] = if defines(&new) { &["", ""] } else { &[] };
        return [&old[..], gap, &new[..]].concat().iter().map(|line| format!("{line}\n")).collect();
    }

    let mut merged: Vec<&str> = Vec::new();
    for change in capture_diff_slices(Algorithm::Patience, &old_keys, &new_keys) {
        let (tag, old_range, new_range) = change.as_tag_tuple();
        let (was, now) = (&old[old_range], &new[new_range]);
        // In a flat list, a new line stands for one old line at most, and for none that is unlike it if the task adds.
        if tag == DiffTag::Replace
            && was.iter().all(|line| indent_of(line).is_empty() && !line.ends_with([':', '{', '}']))
        {
            let likeness = |a: &str, b: &str| TextDiff::from_chars(a, b).ratio();
            let mut kept = was.to_vec();
            for line in now {
                let nearest =
                    (0..kept.len()).rev().max_by(|&a, &b| likeness(kept[a], line).total_cmp(&likeness(kept[b], line)));
                nearest.filter(|&at| !adds || likeness(kept[at], line) > 0.7).map(|at| kept.remove(at));
            }
            merged.extend(kept.into_iter().chain(now.iter().copied()));
            continue;
        }
        merged.extend(now);
        let dropped = match tag {
            DiffTag::Delete => was,
            // The new lines stand for the rest of one definition; whatever came after it was left out.
            DiffTag::Replace => {
                let depth = now.iter().find(is_filled).map_or(0, |line| indent_of(line).len());
                let ends = (1..was.len()).find(|&at| {
                    was[at].trim().is_empty()
                        && was[at..].iter().find(is_filled).is_some_and(|next| indent_of(next).len() < depth.max(1))
                });
                ends.filter(|_| was.len() > now.len()).map_or(&[][..], |at| &was[at..])
            }
            DiffTag::Equal | DiffTag::Insert => &[],
        };
        let moved_or_reindented = dropped
            .iter()
            .filter(is_filled)
            .all(|line| line.trim().len() > 3 && new.iter().any(|other| other.trim() == line.trim()));
        if !moved_or_reindented {
            merged.extend(dropped);
        }
    }
    merged.iter().map(|line| format!("{line}\n")).collect()
}

/// What stays the same when a line's value or parameters change: `port` of `port = 80`.
fn key(line: &str) -> &str {
    line.find(['=', ':', '(']).filter(|&at| !line[..at].trim().is_empty()).map_or(line, |at| &line[..at]).trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(old: &str, new: &str) -> String {
        with_dropped_lines(old, new, false)
    }

    #[test]
    fn a_new_entry_does_not_take_the_place_of_others() {
        assert_eq!(
            with_dropped_lines("# all\nfig==1\noak==2\n", "# all\nyew==3\n", true),
            "# all\nfig==1\noak==2\nyew==3\n"
        );
        assert_eq!(kept("# all\nfig\noak\n", "# all\noaks\n"), "# all\nfig\noaks\n");
    }

    const MODULE: &str = "import os\n\n\ndef a(x):\n    return x + 1\n\n\ndef b(x):\n    return x\n";

    #[test]
    fn a_lone_definition_replaces_its_namesake() {
        assert_eq!(
            kept(MODULE, "def a(x, y):\n    return x - y\n"),
            MODULE.replace("(x):\n    return x + 1", "(x, y):\n    return x - y")
        );
    }

    #[test]
    fn a_lone_new_definition_is_added() {
        assert_eq!(kept(MODULE, "def c():\n    pass\n"), format!("{MODULE}\n\ndef c():\n    pass\n"));
    }

    #[test]
    fn a_lone_setting_replaces_its_line() {
        assert_eq!(kept("[s]\nport = 1\nhost = h\n", "port = 2\n"), "[s]\nport = 2\nhost = h\n");
    }

    #[test]
    fn a_whole_rewrite_is_left_alone() {
        for new in [
            MODULE.replace("x + 1", "x"),
            MODULE.replace("    return x + 1", "    if x:\n        return x + 1"),
            "1.5\n".repeat(9),
        ] {
            assert_eq!(kept(MODULE, &new), new);
        }
    }
}
