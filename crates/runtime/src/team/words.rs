//! How a `tayra agent` command is written, and how its flags are read.

pub const AGENT_USAGE: &str = "\
tayra agent spawn NAME TASK [--file PATH]... [--repo DIR] [--after NAME]... [--model M] [--fork] [--max-steps N] [--max-cost D]
  Starts a sub-agent. With no --file it only explores. You are told when it ends or asks, even after you end your turn.
tayra agent send NAME TEXT     a follow-up, or an answer; ask NAME TEXT also waits for the reply
tayra agent ask QUESTION       in a sub-agent: asks its parent
tayra agent ls | wait [NAME]... [--timeout S] | result NAME | tail NAME [--lines N] | model NAME MODEL | stop NAME
tayra agent state put finding|decision KEY TEXT [--repo DIR]...
tayra agent state put contract KEY --field NAME --producer PATH... --consumer PATH... | --forbid TEXT [--in PATH]... | --run COMMAND
tayra agent state get KEY | ls | rm KIND KEY
tayra agent surface SYMBOL     where it is defined and used
tayra agent contract-check     checks the contracts, and what sub-agents said that they changed";

/// Flags are taken out one kind at a time, and any that is left is an error.
pub(super) struct Words<'a>(pub Vec<&'a str>);

impl<'a> Words<'a> {
    pub fn all(&mut self, flag: &str) -> Result<Vec<String>, String> {
        let mut values = Vec::new();
        while let Some(at) = self.0.iter().position(|word| {
            word.split('=')
                .next()
                .is_some_and(|name| name.strip_suffix('s').unwrap_or(name) == flag.strip_suffix('s').unwrap_or(flag))
        }) {
            let joined = self.0.remove(at).split_once('=').map(|(_, value)| value);
            values.push(
                joined
                    .or_else(|| (at < self.0.len()).then(|| self.0.remove(at)))
                    .ok_or(format!("{flag} needs a value."))?
                    .into(),
            );
        }
        Ok(values)
    }

    pub fn number<T: std::str::FromStr>(&mut self, flag: &str) -> Result<Option<T>, String> {
        self.all(flag)?.pop().map(|text| text.parse().map_err(|_| format!("{flag} takes a number."))).transpose()
    }

    pub fn has(&mut self, flag: &str) -> bool {
        self.0.extract_if(.., |word| *word == flag).count() > 0
    }

    pub fn rest(&self) -> Result<&[&'a str], String> {
        let flag = self.0.iter().find(|word| word.starts_with("--") && !word.contains(char::is_whitespace));
        flag.map_or(Ok(&self.0), |flag| Err(format!("There is no flag {flag} here.\n{AGENT_USAGE}")))
    }
}

pub(super) fn usage<T>() -> Result<T, String> {
    Err(format!("Usage:\n{AGENT_USAGE}"))
}
