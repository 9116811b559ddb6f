//! Gathers what the loop asked to know about the project.

use std::path::Path;

use tayra_core::BriefingRequest;
use tayra_protocol::Briefing;
use tayra_tools::{Workspace, instructions, spec_files, survey};

/// With a notice for each file of instructions that is skipped.
pub(crate) fn gather(workspace: &Workspace, user_folder: &Path, request: &BriefingRequest) -> (Briefing, Vec<String>) {
    let mut notices = Vec::new();
    let briefing = Briefing {
        surroundings: request.surroundings.then(|| surroundings(workspace)),
        instructions: request
            .instruction_bytes
            .and_then(|max_bytes| instructions(workspace, user_folder, max_bytes, &mut notices)),
        survey: request.survey.as_ref().map(|query| Box::new(survey(workspace, query))),
    };
    (briefing, notices)
}

fn surroundings(workspace: &Workspace) -> String {
    let (date, folder) = (jiff::Zoned::now().date(), workspace.root.display());
    let specs = spec_files(workspace);
    let specs = if specs.is_empty() { String::new() } else { format!("\nSpec files: {}", specs.join(", ")) };
    format!("Date: {date}\nFolder: {folder}\nOS: {}{specs}", std::env::consts::OS)
}
