//! Tells the commands that only look from those that may change something. In doubt, a command changes something.
//! This only saves work, such as a run of the tests. What needs no permission is a stricter list, in the tools crate.

const LOOKING: &str = "ls cat head tail wc grep egrep rg pwd cd echo printf true false test [ stat file which type tree du df diff cmp \
    nl cut tr basename dirname realpath date uname whoami seq sleep jq od xxd find sort sed git";
const GIT_LOOKING: &str = "status log diff show blame grep ls-files rev-parse";
const WRITING_FLAGS: [&str; 8] = ["-i", "-o", "-delete", "-exec", "-ok", "-fprint", "--in-place", "--output"];

pub(crate) fn only_looks(command: &str) -> bool {
    let command = ["2>&1", "2>/dev/null", ">/dev/null", "> /dev/null"]
        .iter()
        .fold(command.to_owned(), |text, harmless| text.replace(harmless, ""));
    let is_listed = |word: &str, list: &str| list.split_whitespace().any(|known| known == word);
    let looks = |part: &str| match part.split_whitespace().collect::<Vec<_>>()[..] {
        [] => true,
        ["git", action, ..] => is_listed(action, GIT_LOOKING),
        ["sed", ref arguments @ ..] if arguments.first() != Some(&"-n") => false,
        ["find" | "sort" | "sed" | "tree" | "xxd", ref arguments @ ..] => !arguments.iter().any(|argument| {
            *argument == "-r" || WRITING_FLAGS.iter().any(|flag| argument.starts_with(flag) && *argument != "-iname")
        }),
        [program, ..] => is_listed(program, LOOKING),
    };
    !command.contains(['>', '`'])
        && !command.contains("$(")
        && !command.contains("<(")
        && command.split(['|', ';', '&', '\n']).all(looks)
}
