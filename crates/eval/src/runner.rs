//! Runs a plan's trials on a few threads, keeping each result as it comes.

use std::{
    collections::{BTreeSet, HashSet},
    fs,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::channel,
    },
    thread,
};

use tayra_runtime::{Config, Error, Notify};

use crate::{
    files,
    host::Host,
    load::{Case, Selection, load},
    plan::{self, LOCK, Plan, Progress, SUITES, Slot, Stamper, lock, order},
    report::{Summary, duration},
    result::{Stamp, TaskResult},
    trial,
};

/// After this many void trials in a row whose model call failed, the server is taken to be down.
const MAX_OUTAGES: usize = 3;

pub struct Options {
    pub folder: PathBuf,
    pub jobs: usize,
    pub resumes: bool,
    pub keeps_files: bool,
    pub shows_calls: bool,
}

enum News {
    Call(String),
    Ended(Box<Result<TaskResult, Error>>),
}

pub fn run(config: Config, mut selection: Selection, options: &Options, notify: Notify<'_>) -> Result<Summary, Error> {
    let run = &tayra_sandbox::resolved(&config.cwd.join(&options.folder));
    let is_new = fs::read_dir(run)
        .into_iter()
        .flatten()
        .flatten()
        .all(|entry| [SUITES, LOCK].iter().any(|own| entry.file_name() == *own));
    if !is_new && !options.resumes {
        let way = if run.join(plan::FILE).exists() {
            "add --resume to go on with it, or name another"
        } else {
            "name an empty or a new one"
        };
        return Err(Error::Usage(format!("The folder {} is in use; {way}.", files::shown(run))));
    }
    let earlier = (!is_new || selection.sources.is_empty()).then(|| Plan::open(run)).transpose()?;
    if let Some(earlier) = earlier.as_ref().filter(|_| selection.sources.is_empty()) {
        let [given, kept, unset] =
            [&selection, &earlier.selection, &Selection::default()].map(|one| serde_json::json!(one));
        if given.as_object().into_iter().flatten().any(|(field, value)| *value != unset[field] && *value != kept[field])
        {
            return Err(Error::Usage(
                "These flags differ from the run's. Give none to go on as it was, or name the tasks too.".into(),
            ));
        }
        selection = earlier.selection.clone();
    }
    let was_there = run.exists();
    let _lock = lock(run)?;
    let ran = run_locked(config, &selection, earlier, run, options, notify);
    if !run.join(plan::FILE).exists() {
        let _ = (
            fs::remove_dir_all(run.join(SUITES)),
            fs::remove_file(run.join(LOCK)),
            (!was_there).then(|| fs::remove_dir(run)),
        );
    }
    ran
}

fn run_locked(
    config: Config,
    selection: &Selection,
    earlier: Option<Plan>,
    run: &Path,
    options: &Options,
    notify: Notify<'_>,
) -> Result<Summary, Error> {
    let loaded = load(selection, &run.join(SUITES), notify)?.unless_wrong()?;
    let mut host = Host::new(config, selection, &loaded.cases.iter().flatten().collect::<Vec<_>>(), true, notify)?;
    loaded.cases.iter().try_for_each(|sides| host.refuse_one_model_twice(sides))?;
    // Other runs beside this one hold transcripts and solutions too.
    let siblings = run
        .parent()
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|other| other.join(plan::FILE).exists());
    host.graders.extend(
        run.parent()
            .filter(|above| above.ends_with("runs"))
            .map_or_else(|| siblings.take(64).chain([run.into()]).collect(), |runs| vec![runs.to_owned()]),
    );

    let mut plan = Plan::new(&loaded, selection, options.jobs);
    let (mut stamper, mut progress, mut due) = (Stamper::new(&host), Progress::of(&plan), Vec::new());
    for (slot, case) in order(&loaded) {
        let stamp = stamper.stamp(case)?;
        let Some(kept) = TaskResult::open(&slot.folder(run))?.filter(|kept| !kept.voided) else {
            due.push((slot, case, stamp));
            continue;
        };
        if let Some(part) = kept.stamp.against(&stamp) {
            let way = if part.ends_with("criteria") {
                "`tayra eval evaluate` grades the run again"
            } else {
                "start a new run"
            };
            return Err(Error::Usage(format!(
                "{} in {} was run with another {part}, and results are never mixed; {way}.",
                slot.task, slot.variant
            )));
        }
        progress.add(&kept);
    }
    if let Some(earlier) = earlier {
        let planned: HashSet<&Slot> = plan.trials.iter().collect();
        if let Some(left) = earlier
            .trials
            .iter()
            .find(|slot| !planned.contains(slot) && slot.folder(run).join(crate::result::FILE).exists())
        {
            return Err(Error::Usage(format!(
                "The run has a result for {} in {}, which is not selected now; give the same tasks, or none.",
                left.task, left.variant
            )));
        }
        plan.started = earlier.started;
    }
    plan.save(run)?;
    notify(&format!("Running {} of {} trials into {}.", due.len(), progress.total, files::shown(run)));
    work_through(&host, &due, run, options, &mut progress, notify)?;
    let summary = Summary::of(run)?;
    summary.write_all(run)?;
    Ok(Summary { was_stopped: host.go_on().is_err(), ..summary })
}

fn work_through(
    host: &Host,
    due: &[(Slot, &Case, Stamp)],
    run: &Path,
    options: &Options,
    progress: &mut Progress,
    notify: Notify<'_>,
) -> Result<(), Error> {
    let (next, (sender, news)) = (&AtomicUsize::new(0), channel());
    let has_variants = due.iter().any(|(slot, ..)| slot.variant != due[0].0.variant);
    let name = |task: &str, variant: &str| if has_variants { format!("{task} [{variant}]") } else { task.into() };
    thread::scope(|scope| {
        for sender in vec![sender; options.jobs.min(due.len())] {
            scope.spawn(move || {
                while let Some((slot, case, stamp)) =
                    due.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| host.go_on().is_ok())
                {
                    let folder = slot.folder(run);
                    let on_call = |call: &str| {
                        _ = options
                            .shows_calls
                            .then(|| sender.send(News::Call(format!("  {}: {call}", name(&slot.task, &slot.variant)))))
                    };
                    let _ = fs::remove_dir_all(&folder);
                    let Some(result) = trial::run(host, case, &folder, options.keeps_files, &on_call) else { return };
                    let result = TaskResult { replicate_index: slot.replicate, stamp: stamp.clone(), ..result };
                    let _ = sender.send(News::Ended(Box::new(result.save(&folder).map(|()| result))));
                }
            });
        }
        let (mut outages, mut warned, stop) = (0, BTreeSet::new(), || next.store(due.len(), Ordering::Relaxed));
        for piece in news {
            let result = match piece {
                News::Call(line) => {
                    notify(line.lines().next().unwrap_or(""));
                    continue;
                }
                News::Ended(result) => result.inspect_err(|_| stop())?,
            };
            progress.add(&result);
            result
                .warnings
                .iter()
                .filter(|warning| warned.insert((*warning).clone()))
                .for_each(|warning| notify(&format!("warning: {warning}")));
            let parts = [
                format!(
                    "[{}/{}] {:7} {}",
                    progress.done,
                    progress.total,
                    result.status_name(),
                    name(&result.task_id, &result.variant_id)
                ),
                result.weighted_score.map_or(String::new(), |score| format!("{score:.2}")),
                duration(result.duration_seconds),
                result.reason().chars().take(if result.voided { 400 } else { 80 }).collect(),
                progress.time_left().map_or(String::new(), |left| format!("({left})")),
            ];
            notify(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("  "));
            outages = if result.voided && result.iterations.last().is_some_and(|last| last.crashed) {
                outages + 1
            } else {
                0
            };
            if outages == MAX_OUTAGES && progress.done < progress.total {
                notify("The model keeps failing, so no more trials are started.");
                stop();
            }
        }
        Ok(())
    })
}
