//! `tayra eval`: each subcommand, what it prints, and its exit status.

mod flags;
mod run_folder;

pub use flags::command;

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use tayra_eval::{Format, Mining, Options, Summary};
use tayra_runtime::{Config, Error, Settings};

use self::flags::selection;
use crate::{
    FAILED,
    signals::INTERRUPTED,
    terminal::{notice, print},
};

/// None if the command line is another.
pub fn answer() -> Option<Result<u8, Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let matches =
        arguments.first().filter(|first| *first == "eval").map(|_| flags::command().get_matches_from(&arguments))?;
    matches.subcommand().map(|(name, matches)| run(name, matches))
}

fn config() -> Result<Config, Error> {
    Config::load(Settings::default(), None, &mut notice)
}

fn save(file: &Path, text: &str) -> Result<(), Error> {
    let written = file.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(file, text));
    written.map_err(|error| Error::Failed(format!("Cannot write {}: {error}.", file.display())))
}

fn run(name: &str, matches: &ArgMatches) -> Result<u8, Error> {
    let path = |name: &str| matches.try_get_one::<PathBuf>(name).ok().flatten().map(PathBuf::as_path);
    let (text, number) = (
        |name: &str| matches.get_one::<String>(name).cloned(),
        |name: &str| matches.get_one::<u64>(name).copied().unwrap_or(1),
    );
    let (folder, output) = (path("folder").unwrap_or(Path::new(".")), path("output"));
    let said = |text: &str, has_passed: bool| {
        print(text.trim_end());
        Ok(if has_passed { 0 } else { FAILED })
    };
    // In place, the folder and its `.env` are the agent's work.
    if !(["status", "report", "atif"].contains(&name) || name == "evaluate" && matches.get_flag("in-place")) {
        tayra_eval::load_dotenv(&mut notice)?;
    }
    match name {
        "status" => said(&tayra_eval::status(folder)?, true),
        "atif" => said(&tayra_eval::trajectory_of(folder)?, true),
        "report" => {
            let format = [("html", Format::Html), ("junit", Format::Junit)]
                .into_iter()
                .find(|(name, _)| text("format").as_deref() == Some(name));
            let report = tayra_eval::report(
                folder,
                format.map_or(Format::Markdown, |(_, format)| format),
                matches.get_flag("rebuild"),
            )?;
            output.map_or_else(|| said(&report, true), |file| save(file, &report).map(|()| 0))
        }
        "plan" => {
            let (listing, checked) = tayra_eval::describe(&selection(name, matches)?, &mut notice)?;
            print(&listing);
            checked.map(|()| 0)
        }
        "export" => {
            let count = tayra_eval::export(&selection(name, matches)?, output.unwrap_or(folder), &mut notice)?;
            said(&format!("Tasks written to {}: {count}", output.unwrap_or(folder).display()), count > 0)
        }
        "from-git" => {
            let mining = Mining {
                repository: folder.into(),
                to: output.unwrap_or(folder).into(),
                range: text("range").unwrap_or_default(),
                wanted: number("count") as usize,
                test_command: text("test-command"),
                setup: text("setup"),
                seconds: number("timeout"),
            };
            match tayra_eval::from_git(config()?, &mining, &mut notice)? {
                0 => Err(Error::Failed(
                    "No commit changes both code and test files that fail before it and pass after it.".into(),
                )),
                count => {
                    said(&format!("Tasks written: {count}. `tayra eval run {}` runs them.", mining.to.display()), true)
                }
            }
        }
        "evaluate" if path("folder").is_some() => {
            let project = (folder, matches.get_flag("in-place"));
            let (lines, has_passed) = tayra_eval::grade_folder(
                config()?,
                &selection(name, matches)?,
                project,
                path("trajectory"),
                path("reward"),
                &mut notice,
            )?;
            said(&lines, has_passed)
        }
        "evaluate" => {
            let run = PathBuf::from(text("tasks").unwrap_or_default());
            Ok(conclude(&tayra_eval::regrade(config()?, &run, text("judge-model"), &mut notice)?, &run))
        }
        "gaia" if path("validate").is_some() => {
            said(&tayra_eval::validate_submission(folder, path("validate").unwrap_or(folder))?, true)
        }
        _ => {
            let (config, selection) = (config()?, selection(name, matches)?);
            let options = Options {
                folder: path("run-dir").map_or_else(run_folder::claim, |folder| Ok(folder.into()))?,
                jobs: number("max-parallel") as usize,
                resumes: matches.get_flag("resume"),
                keeps_files: !text("preservation-mode").is_some_and(|mode| mode.eq_ignore_ascii_case("none")),
                shows_calls: text("stream").is_some(),
            };
            let summary = tayra_eval::run(config, selection, &options, &mut notice).inspect_err(|_| {
                // It goes only if the run never began, and so left it empty.
                if path("run-dir").is_none() {
                    let _ = std::fs::remove_dir(&options.folder);
                }
            })?;
            path("junit-xml").map(|file| save(file, &summary.render(&options.folder, Format::Junit)?)).transpose()?;
            Ok(conclude(&summary, &options.folder))
        }
    }
}

fn conclude(summary: &Summary, run: &Path) -> u8 {
    print(&format!("\n{}\n\nReport: {}", summary.overview(), run.join("report.html").display()));
    if !summary.is_complete() {
        notice(&format!(
            "Some trials are void or were not run. To go on: tayra eval run --resume --run-dir {}",
            tayra_protocol::quoted(&run.to_string_lossy())
        ));
    }
    if summary.was_stopped {
        INTERRUPTED
    } else if summary.has_passed() {
        0
    } else {
        FAILED
    }
}
