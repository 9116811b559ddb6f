//! Tells what the user wrote from the terminal output that they pasted, whose words ask for nothing.

use std::sync::LazyLock;

use regex::Regex;

/// Lines as shells, compilers and interpreters print them.
#[allow(clippy::unwrap_used, reason = "the pattern is fixed")]
static FAULT: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"^(Uncaught )?[A-Za-z.]*(Error|Exception)( \[[A-Z_]+\])?:",
        r"^[^ :]+(:[0-9]+)+: |^[^ :]+: line [0-9]+: |^make: \*\*\*|^Segmentation fault",
        r"^[^ :]+: .*(not found|No such file|Permission denied|undefined reference|error|in function)",
        r"^[^ :]+:\(.*\): undefined reference",
    ];
    Regex::new(&patterns.join("|")).unwrap()
});

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Prompt {
    pub prose: String,
    pub pasted: String,
}

impl Prompt {
    pub fn new(task: &str) -> Self {
        let (mut prompt, mut in_output, mut in_trace) = (Self::default(), false, false);
        for line in task.lines() {
            let is_indented = line.starts_with([' ', '\t']);
            let is_a_frame = is_indented && ["File \"", "at "].iter().any(|start| line.trim_start().starts_with(start));
            in_trace = is_a_frame || line.starts_with("Traceback (") || in_trace && is_indented;
            in_output = line.starts_with("$ ") || in_output && !line.trim().is_empty();
            let is_pasted = in_trace || in_output && !is_a_sentence(line) || FAULT.is_match(line);
            let part = if is_pasted { &mut prompt.pasted } else { &mut prompt.prose };
            part.extend([line, "\n"]);
        }
        prompt
    }

    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.pasted.lines().map(str::trim).filter(|line| FAULT.is_match(line))
    }

    /// A command is seldom pasted for having worked.
    pub fn shows_a_fault(&self) -> bool {
        self.faults().next().is_some() || self.pasted.starts_with("$ ") && self.pasted.lines().count() > 1
    }

    /// A script may print its error and still exit with 0.
    pub fn has_a_fault_of(&self, output: &str) -> bool {
        let message = |fault: &str| fault.rsplit(": ").next().is_some_and(|end| end.len() > 8 && output.contains(end));
        self.faults().any(message)
    }
}

/// People go on typing right under what they paste.
fn is_a_sentence(line: &str) -> bool {
    let is_personal = |word: &str| {
        ["i", "my", "please", "pls", "should", "fix", "the", "why"].contains(&word.to_lowercase().as_str())
    };
    !line.starts_with("$ ") && line.split_whitespace().any(is_personal)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), ..ProptestConfig::default() })]

        #[test]
        fn every_line_is_prose_or_pasted(task in "(\\$ |  File \"|a.sh: line 3: |KeyError: |fix it|é| |\n){0,20}") {
            let prompt = Prompt::new(&task);
            prop_assert_eq!(prompt.prose.lines().count() + prompt.pasted.lines().count(), task.lines().count());
        }
    }
}
