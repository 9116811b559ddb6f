//! Skills and prompt templates: where they are found, and how a prompt calls for one.

mod front_matter;
mod template;

use std::{
    fs,
    path::{Path, PathBuf},
};

use tayra_core::{ListedSkill, Setup};
use tayra_protocol::{Block, text_of, typed_words};
use tayra_sandbox::resolved;
use walkdir::WalkDir;

use crate::{
    Config, Error, Notify,
    config::{expand_home, read_text, repository_folders, write_private},
    project::paths,
};

const SKILL_FILE: &str = "SKILL.md";
/// Each with the tool that it needs.
const BUNDLED: [(&str, &str, &str); 3] = [
    ("e2e-testing", "browser", include_str!("e2e-testing.md")),
    ("delegating", "dispatch", include_str!("delegating.md")),
    ("review-loop", "dispatch", include_str!("review-loop.md")),
];
const MAX_ENTRIES: usize = 5000;
const MAX_DEPTH: usize = 5;

pub struct Skill {
    pub name: String,
    pub description: String,
    pub file: PathBuf,
    pub body: String,
    /// The model is not told of it.
    is_manual: bool,
    origin: Origin,
}

pub struct Template {
    pub name: String,
    pub description: String,
    pub file: PathBuf,
    body: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Given,
    Project,
    User,
    Bundled { tool: &'static str, text: &'static str },
}

/// Of two with one name, the first is kept: given, the project's, the user's, then tayra's.
#[derive(Default)]
pub struct Library {
    pub skills: Vec<Skill>,
    pub templates: Vec<Template>,
}

impl Library {
    pub(crate) fn load(config: &Config, notify: Notify<'_>) -> Result<Self, Error> {
        let (settings, mut library) = (config.settings(), Self::default());
        for (folder, origin) in places(config, "skills", &settings.skill, settings.no_skills)? {
            for file in skill_files(&folder).into_iter().filter(|file| may_read(config, file, origin)) {
                let skill = read_text(&file)
                    .map_err(|error| error.to_string())
                    .and_then(|text| skill(&text.unwrap_or_default(), &file, origin));
                library.add(
                    skill
                        .inspect_err(|problem| {
                            notify(&format!(
                                "The skill {} is skipped: {}.",
                                file.display(),
                                problem.trim_end_matches('.')
                            ))
                        })
                        .ok(),
                );
            }
        }
        for (name, tool, text) in BUNDLED.into_iter().filter(|_| settings.no_skills != Some(true)) {
            library.add(
                skill(
                    text,
                    &config.cache_folder.join("skills").join(name).join(SKILL_FILE),
                    Origin::Bundled { tool, text },
                )
                .ok(),
            );
        }

        for (place, origin) in places(config, "prompts", &settings.prompt_template, settings.no_prompt_templates)? {
            let inside =
                fs::read_dir(&place).into_iter().flatten().flatten().take(MAX_ENTRIES).map(|entry| entry.path());
            let mut files: Vec<PathBuf> = inside
                .chain([place.clone()])
                .filter(|file| is_markdown(file) && may_read(config, file, origin))
                .collect();
            files.sort();
            for file in files {
                match template(&file) {
                    Ok(template) if library.templates.iter().all(|known| known.name != template.name) => {
                        library.templates.push(template)
                    }
                    Ok(_) => {}
                    Err(problem) => notify(&format!(
                        "The template {} is skipped: {}.",
                        file.display(),
                        problem.trim_end_matches('.')
                    )),
                }
            }
        }
        Ok(library)
    }

    fn add(&mut self, skill: Option<Skill>) {
        self.skills.extend(skill.filter(|skill| self.skills.iter().all(|known| known.name != skill.name)));
    }

    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        self.skills.iter().filter_map(|skill| Some(resolved(skill.file.parent()?))).collect()
    }

    pub(crate) fn listed(&self, setup: &Setup, project: &Path) -> Vec<ListedSkill> {
        let has_a_runner = || {
            fs::read_dir(project).into_iter().flatten().flatten().take(MAX_ENTRIES).any(|entry| {
                ["playwright.config.", "e2e.config."]
                    .iter()
                    .any(|start| entry.file_name().to_string_lossy().starts_with(start))
            })
        };
        let is_listed = |skill: &&Skill| match skill.origin {
            _ if skill.is_manual || !setup.has_tool("read") => false,
            Origin::Given | Origin::Project | Origin::User => true,
            Origin::Bundled { tool, text } => {
                (setup.has_tool(tool) || tool == "browser" && has_a_runner())
                    && (fs::read(&skill.file).is_ok_and(|kept| kept == text.as_bytes())
                        || write_private(&skill.file, text).is_ok())
            }
        };
        let listed = |skill: &Skill| ListedSkill {
            name: skill.name.clone(),
            description: skill.description.clone(),
            path: short_path(&skill.file, project),
        };
        self.skills.iter().filter(is_listed).map(listed).collect()
    }

    /// The name and description of each slash command, and its file.
    pub fn commands(&self) -> impl Iterator<Item = (String, &str, &Path)> {
        let skills = self
            .skills
            .iter()
            .map(|skill| (format!("skill:{}", skill.name), skill.description.as_str(), skill.file.as_path()));
        self.templates
            .iter()
            .map(|template| (template.name.clone(), template.description.as_str(), template.file.as_path()))
            .chain(skills)
    }

    /// With its template filled in, and each skill that it names attached.
    pub fn expand(&self, prompt: Vec<Block>) -> Result<Vec<Block>, Error> {
        let (whole, typed) = (text_of(&prompt), typed_words(&prompt));
        let (first, arguments) = typed.split_once(char::is_whitespace).unwrap_or((&typed, ""));
        let command = first.strip_prefix('/').unwrap_or("").to_lowercase();
        let named = |name: &str| self.skills.iter().find(|skill| skill.name == name);
        let words =
            match (command.strip_prefix("skill:"), self.templates.iter().find(|template| template.name == command)) {
                (Some(name), _) => {
                    let known = || self.skills.iter().map(|skill| skill.name.as_str()).collect::<Vec<_>>().join(", ");
                    named(name)
                        .ok_or_else(|| Error::Usage(format!("There is no skill {name}; there are: {}.", known())))?;
                    format!("Follow the skill ${name}. {arguments}").trim_end().to_owned()
                }
                (_, Some(template)) => template::filled(&template.body, arguments.trim()),
                _ => typed.clone(),
            };
        let mentioned = words
            .split_whitespace()
            .filter_map(|word| word.trim_start_matches('(').strip_prefix('$'))
            .map(|name| name.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next().unwrap_or(""));
        let mut attached = Vec::new();
        for skill in mentioned.filter_map(named) {
            let file = format!("<file name=\"{}\">\n{}\n</file>\n", skill.file.display(), skill.body);
            attached.extend((!attached.contains(&file) && !whole.contains(&file)).then_some(file));
        }
        if words == typed && attached.is_empty() {
            return Ok(prompt);
        }
        let text = format!("{}{}{words}", whole.trim_end().strip_suffix(&typed).unwrap_or(""), attached.concat());
        Ok([Block::text(text)]
            .into_iter()
            .chain(prompt.into_iter().filter(|block| matches!(block, Block::Image { .. })))
            .collect())
    }
}

fn short_path(file: &Path, project: &Path) -> String {
    let in_home = || Some(format!("~/{}", file.strip_prefix(std::env::home_dir()?).ok()?.display()));
    file.strip_prefix(project)
        .ok()
        .map(|inner| inner.display().to_string())
        .or_else(in_home)
        .unwrap_or_else(|| file.display().to_string())
}

/// `kind` is `skills` or `prompts`.
fn places(
    config: &Config,
    kind: &str,
    given: &Option<Vec<String>>,
    only_given: Option<bool>,
) -> Result<Vec<(PathBuf, Origin)>, Error> {
    let given = paths(config, given);
    if let Some(missing) = given.iter().find(|path| !path.exists()) {
        return Err(Error::Usage(format!("{} does not exist, so it has no {kind}.", missing.display())));
    }
    let others = if kind == "skills" { &[".agents/skills", ".claude/skills"][..] } else { &[".claude/commands"] };
    let trusted = config
        .project_setup
        .as_ref()
        .filter(|_| config.is_project_trusted)
        .map(|setup| setup.folder.join(".pi").join(kind));
    let in_project = repository_folders(&config.cwd).flat_map(|folder| {
        [folder.join(".tayra").join(kind)].into_iter().chain(others.iter().map(|name| folder.join(name)))
    });
    let users = [config.config_folder.join(kind), config.pi_folder.join(kind)]
        .into_iter()
        .chain(others.iter().map(|name| expand_home("~").join(name)));
    let usual =
        in_project.chain(trusted).map(|place| (place, Origin::Project)).chain(users.map(|place| (place, Origin::User)));
    Ok(given
        .into_iter()
        .map(|place| (place, Origin::Given))
        .chain(usual.filter(|_| only_given != Some(true)))
        .collect())
}

/// A cloned project could link to a private file, which would then be sent unasked.
fn may_read(config: &Config, file: &Path, origin: Origin) -> bool {
    let is_inside = |path: &Path| repository_folders(&config.cwd).any(|folder| resolved(path).starts_with(folder));
    origin != Origin::Project || is_inside(file) && file.parent().is_some_and(is_inside)
}

fn is_markdown(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("md")) && file.is_file()
}

/// Nothing below a skill's own folder is another skill.
fn skill_files(place: &Path) -> Vec<PathBuf> {
    let (mut found, mut walk) =
        (Vec::new(), WalkDir::new(place).follow_links(true).max_depth(MAX_DEPTH).sort_by_file_name().into_iter());
    for _ in 0..MAX_ENTRIES {
        let Some(entry) = walk.next() else { break };
        let Some(entry) = entry.ok().filter(|entry| entry.file_type().is_dir()) else { continue };
        let is_foreign = entry.depth() > 0
            && (entry.file_name() == "node_modules" || entry.file_name().to_string_lossy().starts_with('.'));
        let file = [SKILL_FILE, "skill.md", "Skill.md", "SKILL.MD"]
            .map(|name| entry.path().join(name))
            .into_iter()
            .find(|file| !is_foreign && file.is_file());
        if is_foreign || file.is_some() {
            walk.skip_current_dir();
        }
        found.extend(file);
    }
    if found.first().is_none_or(|file| file.parent() != Some(place)) {
        found.extend(loose_skills(place));
    }
    found.into_iter().chain(is_markdown(place).then(|| place.into())).collect()
}

/// pi also takes a Markdown file at the top of a folder of skills, if it has a description.
fn loose_skills(place: &Path) -> Vec<PathBuf> {
    let is_described = |file: &Path| {
        let text = read_text(file).ok().flatten().unwrap_or_default();
        front_matter::parse(&text).is_ok_and(|document| document.fields.contains_key("description"))
    };
    let inside = fs::read_dir(place).into_iter().flatten().flatten().take(MAX_ENTRIES).map(|entry| entry.path());
    let mut files: Vec<PathBuf> = inside.filter(|file| is_markdown(file) && is_described(file)).collect();
    files.sort();
    files
}

fn as_name(text: &str) -> String {
    text.to_lowercase().chars().take(64).map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect()
}

fn skill(text: &str, file: &Path, origin: Origin) -> Result<Skill, String> {
    let front_matter::Document { mut fields, body } = front_matter::parse(text)?;
    let is_loose = !file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SKILL_FILE));
    let usual_name = if is_loose { file.file_stem() } else { file.parent().and_then(Path::file_name) };
    let usual_name = usual_name.unwrap_or_default().to_string_lossy();
    Ok(Skill {
        name: as_name(fields.get("name").filter(|name| !name.is_empty()).map_or(&usual_name, String::as_str)),
        is_manual: fields
            .get("disable-model-invocation")
            .is_some_and(|value| ["true", "yes"].contains(&value.to_lowercase().as_str())),
        description: fields
            .remove("description")
            .filter(|text| !["", "~"].contains(&text.as_str()))
            .ok_or("its front matter has no description")?,
        file: file.into(),
        body,
        origin,
    })
}

fn template(file: &Path) -> Result<Template, String> {
    let front_matter::Document { mut fields, body } =
        front_matter::parse(&read_text(file).map_err(|error| error.to_string())?.unwrap_or_default())?;
    let first_line = body.lines().next().ok_or("it has no text")?.chars().take(80).collect();
    Ok(Template {
        name: as_name(&file.file_stem().unwrap_or_default().to_string_lossy()),
        description: fields.remove("description").unwrap_or(first_line),
        file: file.into(),
        body,
    })
}
