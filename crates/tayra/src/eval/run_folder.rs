//! The folder of a run that names none.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use tayra_runtime::Error;

const RUNS: &str = "runs";

/// Making the folder is what claims it, so that runs which start in the same second each get their own.
pub fn claim() -> Result<PathBuf, Error> {
    let cannot = |error: io::Error| Error::Failed(format!("Cannot write {RUNS}: {error}."));
    fs::create_dir_all(RUNS).map_err(cannot)?;
    let time = jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S").to_string();
    let (mut folder, mut number) = (Path::new(RUNS).join(&time), 1);
    loop {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| folder).map_err(cannot),
        }
        folder.set_file_name(format!("{time}_{number}"));
    }
}
