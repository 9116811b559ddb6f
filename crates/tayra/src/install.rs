//! What an installation may want beside the binary: completions, a manual page, the name `pi` and updates.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use tayra_runtime::Error;

use crate::{
    arguments::{everything, switch},
    terminal::print,
};

pub enum Request {
    Completions(Shell),
    Manual,
    Link(PathBuf),
    Update { only_checks: bool },
}

pub fn command(name: &str) -> Command {
    let (command, word) = (Command::default(), |name: &'static str| Arg::new(name).required(true));
    match name {
        "completions" => command
            .about("Print a shell's completions")
            .arg(word("SHELL").value_parser(value_parser!(Shell)).ignore_case(true)),
        "update" => {
            command.about("Replace tayra with its latest release").arg(switch("check", "Only say whether there is one"))
        }
        "man" => command.about("Print the manual page"),
        _ => command
            .about("Make a link named pi, for programs that drive pi")
            .arg(word("FOLDER").value_parser(value_parser!(PathBuf))),
    }
}

impl Request {
    pub fn new(name: &str, matches: &ArgMatches) -> Self {
        let request = match name {
            "completions" => matches.get_one("SHELL").copied().map(Self::Completions),
            "link-pi" => matches.get_one("FOLDER").cloned().map(Self::Link),
            "update" => Some(Self::Update { only_checks: matches.get_flag("check") }),
            _ => None,
        };
        request.unwrap_or(Self::Manual)
    }

    pub async fn run(&self) -> Result<u8, Error> {
        let mut text = Vec::new();
        match self {
            Self::Completions(shell) => clap_complete::generate(*shell, &mut everything(), "tayra", &mut text),
            Self::Manual => {
                let page = clap_mangen::Man::new(everything()).source(concat!("tayra ", env!("CARGO_PKG_VERSION")));
                page.render(&mut text).map_err(|error| Error::Failed(error.to_string()))?
            }
            Self::Update { only_checks } => {
                let said = tayra_runtime::update(*only_checks, &mut crate::local::progress()).await;
                print(&said.map_err(|cause| Error::Failed(format!("tayra was not updated: {cause}.")))?);
            }
            Self::Link(folder) => {
                let link = folder.join("pi").with_extension(std::env::consts::EXE_EXTENSION);
                make_link(&link).map_err(|error| Error::Failed(format!("Cannot make {}: {error}.", link.display())))?;
                print(&format!("{} is tayra. Put its folder first on the PATH of whatever drives pi.", link.display()));
            }
        }
        Ok(u8::from(io::stdout().write_all(&text).is_err()))
    }
}

/// A real pi is never replaced.
fn make_link(link: &Path) -> io::Result<()> {
    let own = std::env::current_exe()?.canonicalize()?;
    if link.canonicalize().is_ok_and(|target| target == own) {
        return Ok(());
    }
    link.parent().map(std::fs::create_dir_all).transpose()?;
    #[cfg(unix)]
    return std::os::unix::fs::symlink(own, link);
    #[cfg(not(unix))]
    return std::fs::hard_link(own, link);
}
