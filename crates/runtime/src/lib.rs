//! Joins the loop to the world: settings, the choice of model, and the driver that carries out effects.

pub mod board;
mod briefing;
mod config;
mod connect;
mod detach;
mod doctor;
mod driver;
mod executor;
mod export;
mod history;
mod hooks;
mod inventory;
mod keeper;
mod ledger;
mod library;
mod line;
pub mod live;
mod loan;
pub mod local;
mod mcp;
mod pipe;
mod project;
mod release;
mod resolve;
mod review;
mod router;
mod session;
pub mod slash;
mod steward;
mod team;
mod update;
pub mod voice;
mod web;
mod workers;

pub use config::{
    Config, Duty, McpServer, ProjectSetup, Role, Setting, Settings, add_variables, added_variables, expand_home,
    variable,
};
pub use connect::{Connection, hosted_providers, masked};
pub use doctor::{Check, Verdict, doctor};
pub use executor::{STACK_BYTES, block_on};
pub use export::{escaped, export, export_saved};
pub use history::{History, Moment, fork, moments, unless_busy};
pub use inventory::{ModelRow, list_models};
pub use library::Library;
pub use loan::Loan;
pub use session::{Errand, OF_LOOKS, Session, name_from, session_name};
pub use tayra_browser::text_of_pdf;
pub use tayra_llm::client_builder;
pub use tayra_store::{Contents, Listed, LogReader, SessionChoice, Undone, db, list_sessions};
pub use tayra_tools::{
    Destination, Jobs, PASS_VARIABLE, SOCKET_VARIABLE, attachment, project_files, run_sql, tool_names,
};
pub use team::{AGENT_USAGE, Assignment, Hub, delegates_of};
pub use update::update;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command line or a config file is wrong.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
}

impl From<tayra_store::StoreError> for Error {
    fn from(error: tayra_store::StoreError) -> Self {
        use tayra_store::StoreError::{Ambiguous, BadId, NotFound};
        let kind =
            if matches!(error, Ambiguous { .. } | BadId(_) | NotFound { .. }) { Self::Usage } else { Self::Failed };
        kind(error.to_string())
    }
}

impl From<db::DbError> for Error {
    fn from(error: db::DbError) -> Self {
        Self::Failed(error.to_string())
    }
}

/// Takes a line that the user should see, outside any run.
pub type Notify<'a> = &'a mut dyn FnMut(&str);
