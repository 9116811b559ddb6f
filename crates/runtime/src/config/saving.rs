//! Changing a setting while tayra runs, and writing it to the user's files with their comments and order kept.

use std::path::Path;

use toml_edit::{DocumentMut, Item, Value, value};

use super::{Config, Settings, read_text, write_private};
use crate::Error;

impl Config {
    /// For this process, over every other source.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let mut layer = Settings::default();
        layer
            .set(name, &items(name, text).join("\0"))
            .map_err(|expected| Error::Usage(format!("{name} cannot be \"{text}\"; {expected}.")))?;
        if name == "model" {
            // An address or a key that was given for one provider must never go to another.
            let provider = self
                .settings()
                .provider
                .or_else(|| Some(self.settings().model?.split_once('/')?.0.into()))
                .unwrap_or("custom".into());
            if !text.starts_with(&format!("{provider}/")) {
                (self.given.base_url, self.given.api_key) = (None, None);
            }
            self.untrusted_model = false;
        }
        self.level_beats_suffix |= name == "thinking";
        self.given = layer.over(std::mem::take(&mut self.given));
        Ok(())
    }

    pub fn unset(&mut self, name: &str) {
        self.given.unset(name);
        self.in_files.unset(name);
    }

    /// As the user's own config has it, in the form that `save` takes.
    pub fn in_a_file(&self, name: &str) -> Option<String> {
        let file: DocumentMut = read_text(&self.config_folder.join("config.toml")).ok()??.parse().ok()?;
        let plain =
            |value: &Value| value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned);
        let separator = Settings::ALL.iter().find(|setting| setting.name == name)?.separator().to_string();
        match file.get(&spelling(&file, name))?.as_value()? {
            Value::Array(items) => Some(items.iter().map(plain).collect::<Vec<_>>().join(&separator)),
            value => Some(plain(value)),
        }
    }

    /// Takes a setting out of the user's config.
    pub fn unsave(&self, name: &str) -> Result<(), Error> {
        edit(&self.config_folder.join("config.toml"), |file| {
            let key = spelling(file, name);
            file.remove(&key);
        })
    }

    /// In the user's config. A list's items are added to those that are there.
    pub fn save(&self, name: &str, text: &str) -> Result<(), Error> {
        let setting =
            Settings::ALL.iter().find(|setting| setting.name == name).filter(|setting| setting.can_be_saved());
        let is_list = setting.ok_or_else(|| Error::Usage(format!("{name} cannot be saved in the config.")))?.is_list();
        edit(&self.config_folder.join("config.toml"), |file| {
            let key = spelling(file, name);
            let earlier = file.get(&key).and_then(Item::as_value).cloned();
            let mut new: Value = match &earlier {
                _ if !is_list => text
                    .parse::<Value>()
                    .ok()
                    .filter(|_| !name.ends_with("_key"))
                    .filter(|plain| plain.is_bool() || plain.is_integer() || plain.is_float())
                    .unwrap_or_else(|| text.into()),
                Some(Value::Array(old)) => {
                    old.iter().cloned().chain(items(name, text).into_iter().map(Value::from)).collect()
                }
                old => old.iter().cloned().chain(items(name, text).into_iter().map(Value::from)).collect(),
            };
            earlier.iter().for_each(|old| new.decor_mut().clone_from(old.decor()));
            file[&key] = Item::Value(new);
        })
    }

    /// `address` is for a provider that has none built in.
    pub(crate) fn save_provider(
        &mut self,
        provider: &str,
        address: Option<&str>,
        key: Option<&str>,
    ) -> Result<(), Error> {
        if let Some(key) = key {
            edit(&self.config_folder.join("keys.toml"), |file| {
                let name = spelling(file, provider);
                file[&name] = value(key);
            })?;
        }
        let Some(address) = address else { return Ok(()) };
        self.providers.entry(provider.into()).or_default().base_url = Some(address.into());
        edit(&self.config_folder.join("config.toml"), |file| {
            let mut fresh = toml_edit::Table::new();
            fresh.set_implicit(true);
            let name = spelling(file, "providers");
            let providers = file.entry(&name).or_insert(Item::Table(fresh));
            providers[provider].or_insert(toml_edit::table())["base_url"] = value(address);
        })
    }
}

fn items<'a>(name: &str, text: &'a str) -> Vec<&'a str> {
    let list = Settings::ALL.iter().find(|setting| setting.name == name && setting.is_list());
    list.map_or_else(|| vec![text], |setting| text.split(setting.separator()).map(str::trim).collect())
}

/// The key as the file already has it.
fn spelling(file: &DocumentMut, name: &str) -> String {
    let plain = |key: &str| key.to_lowercase().replace('-', "_");
    file.iter().map(|(key, _)| key).find(|key| plain(key) == plain(name)).unwrap_or(name).into()
}

fn edit(path: &Path, change: impl FnOnce(&mut DocumentMut)) -> Result<(), Error> {
    let failed = |cause: String| Error::Failed(format!("Cannot save {}: {cause}.", path.display()));
    let text = read_text(path)?.unwrap_or_default();
    let mut file: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| failed(error.message().into()))?;
    change(&mut file);
    let new = file.to_string().replace("\r\n", "\n");
    write_private(path, &if text.contains("\r\n") { new.replace('\n', "\r\n") } else { new })
        .map_err(|error| failed(error.to_string()))
}
