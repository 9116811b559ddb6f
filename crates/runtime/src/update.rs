//! `tayra update`: replacing this program with its latest release.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};

use semver::Version;

use crate::{
    local::Step,
    release::{Release, ask_github, output_of},
};

const OWN: &str = env!("CARGO_PKG_VERSION");

/// Returns what happened, in a sentence.
pub async fn update(only_checks: bool, report: &mut dyn FnMut(Step)) -> Result<String, String> {
    let repository = env!("CARGO_PKG_REPOSITORY").trim_start_matches("https://github.com/");
    let release: Release = ask_github(&format!("{repository}/releases/latest"))
        .await
        .map_err(|cause| format!("the latest release of {repository} could not be looked up: {cause}"))?;
    let latest = Version::parse(release.tag_name.trim_start_matches('v'))
        .map_err(|_| format!("the latest release, \"{}\", is not named for a version", release.tag_name))?;
    if Version::parse(OWN).is_ok_and(|own| own >= latest) {
        return Ok(format!("tayra {OWN} is up to date."));
    }
    if only_checks {
        return Ok(format!("tayra {latest} is out, and this is {OWN}. `tayra update` installs it."));
    }

    // As dist names them. A zip holds its files with no folder around them.
    let (system, ending) = match OS {
        "macos" => ("apple-darwin", "tar.gz"),
        "windows" => ("pc-windows-msvc", "zip"),
        _ => ("unknown-linux-gnu", "tar.gz"),
    };
    let stem = format!("tayra-{ARCH}-{system}");
    let name = format!("{stem}.{ending}");
    let asset = release.assets.into_iter().find(|asset| asset.name == name);
    let asset = asset.ok_or_else(|| format!("release {latest} has no {name}"))?;

    // Beside the program, since a temp folder may forbid running one.
    let own = std::env::current_exe().and_then(|own| own.canonicalize()).map_err(|error| error.to_string())?;
    let unwritable = |error: std::io::Error| format!("{} cannot be replaced: {}", own.display(), error.kind());
    let work = tempfile::tempdir_in(own.parent().unwrap_or(&own)).map_err(unwritable)?;
    let unpacked = work.path().join("unpacked");
    asset.unpack(&work.path().join(&name), &unpacked, report).await?;
    let new = unpacked.join(if ending == "zip" { "" } else { &stem }).join(format!("tayra{EXE_SUFFIX}"));
    let version = output_of(tokio::process::Command::new(&new).arg("--version")).await;
    match version.map_err(|cause| format!("{latest} does not run on this machine: {cause}"))? {
        version if version == latest.to_string() => self_replace::self_replace(&new).map_err(unwritable)?,
        version => return Err(format!("release {latest} holds version {version}")),
    }
    Ok(format!("Updated tayra from {OWN} to {latest}. Restart any that is running."))
}
