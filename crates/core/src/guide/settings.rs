//! Asked to change one setting, a tiny model goes on and changes the next ones alike.

use tayra_protocol::View;

const ENDINGS: [&str; 8] = [".toml", ".ini", ".cfg", ".conf", ".yaml", ".yml", ".json", ".properties"];

/// The rewrite without its changes to settings whose name and new value the task does not give. None if there are none.
pub(super) fn only_what_was_asked(view: &View, old: &str, new: &str, task: &str) -> Option<String> {
    let task = task.to_lowercase();
    let is_said = |text: &str| {
        text.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(|word| !word.is_empty() && task.contains(word))
    };
    let pairs: Vec<(&str, &str)> = old.lines().zip(new.lines()).collect();
    let changed: Vec<usize> = (0..pairs.len()).filter(|&at| pairs[at].0 != pairs[at].1).collect();
    let is_a_new_value = |&at: &usize| {
        let [was, now] = [pairs[at].0, pairs[at].1].map(|line| line.split_once([':', '=']).map(|(name, _)| name));
        was.is_some() && was == now
    };
    let are_settings = ENDINGS.iter().any(|ending| view.path.ends_with(ending))
        && old.lines().count() == new.lines().count()
        && changed.iter().all(is_a_new_value);
    let mut asked: Vec<usize> = changed.iter().copied().filter(|&at| is_said(pairs[at].1)).collect();
    // "Turn it off" gives neither.
    asked.extend(changed.first().filter(|_| asked.is_empty() && view.lines.is_some()));
    let line = |(at, (was, now)): (usize, &(&str, &str))| format!("{}\n", if asked.contains(&at) { now } else { was });
    (are_settings && !asked.is_empty() && asked.len() < changed.len())
        .then(|| pairs.iter().enumerate().map(line).collect())
}
