//! Environment variables, and the settings that they give.

use std::{collections::BTreeMap, sync::OnceLock};

use super::Settings;
use crate::Error;

pub(super) fn from_variables() -> Result<Settings, Error> {
    let mut settings = Settings::default();
    for setting in Settings::ALL {
        if let Some(value) = variable(&setting.variable()) {
            let items = if setting.is_list() { value.replace(setting.separator(), "\0") } else { value.clone() };
            settings
                .set(setting.name, &items)
                .map_err(|expected| Error::Usage(format!("{} is \"{value}\"; {expected}.", setting.variable())))?;
        }
    }
    Ok(settings)
}

static ADDED_VARIABLES: OnceLock<BTreeMap<String, String>> = OnceLock::new();

/// Settings, addresses and keys are looked for in these before the environment. Only the first call counts.
pub fn add_variables(variables: BTreeMap<String, String>) {
    let _ = ADDED_VARIABLES.set(variables);
}

pub fn added_variables() -> impl Iterator<Item = (String, String)> {
    ADDED_VARIABLES.get().cloned().into_iter().flatten()
}

/// A variable that is blank counts as unset.
pub fn variable(name: &str) -> Option<String> {
    let added = ADDED_VARIABLES.get().and_then(|added| added.get(name).cloned());
    added.or_else(|| std::env::var(name).ok()).filter(|value| !value.trim().is_empty())
}
