//! Everything that touches the project: the model's tools, and the harness's own looks around.

mod atomic;
mod bash;
mod check;
mod confinement;
mod edit;
mod find;
mod grep;
mod job;
mod ls;
mod outline;
mod outside;
mod patch;
mod permission;
mod read;
mod registry;
mod rewrite_guards;
mod seen;
mod source;
mod surroundings;
mod survey;
mod symbols;
mod syntax;
mod table;
mod test_command;
mod text_file;
mod toolbox;
mod walk;
mod workspace;
mod write;

pub use bash::{Desk, Jobs, Shell, ShellSettings};
pub use check::Inspector;
pub use confinement::{Confinement, ConfinementSettings, Guarded, Lane, PASS_VARIABLE, SOCKET_VARIABLE, looks_secret};
#[cfg(fuzzing)]
pub use edit::fuzz;
pub use patch::preview;
pub use permission::{Gate, Grants, Judgement, Rule};
pub use read::attachment;
pub use registry::{may_change_files, select_tools, tool_names};
pub use surroundings::{instructions, spec_files};
pub use survey::survey;
pub use symbols::{Code, Name, files_at};
pub use table::{Destination, run_sql};
pub use test_command::{is_test_file, test_command};
pub use toolbox::Toolbox;
pub use walk::project_files;
pub use workspace::Workspace;
