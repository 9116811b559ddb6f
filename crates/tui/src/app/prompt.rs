//! From the editor's text to a command, a shell command, or a prompt with its files and images.

use std::path::{Path, PathBuf};

use tayra_protocol::{Block, Command, text_of, typed_words};
use tayra_runtime::attachment;

use super::{App, Waiting};
use crate::{
    editor::best_matches,
    flows::conversation,
    message::Work,
    registry::{self, COMMANDS, Runs, Spec},
    transcript::{attached_files, bad, note},
};

const IMAGE_ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];

impl App {
    /// With `waits`, a prompt does not steer the run that is going on.
    pub(super) fn submit(&mut self, waits: bool) {
        let typed = self.editor.text().trim_end().to_owned();
        if typed.trim().is_empty() {
            return;
        }
        (self.menu, self.last_typing) = (None, None);
        let (text, images) = self.editor.unfolded(&typed);
        // Only what the editor shows makes a command, and never the start of a folded paste.
        let mut text = if is_command(&typed) { text } else { as_prompt(&text) };
        text.truncate(text.trim_end().len());
        let (first, argument) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        let is_loaded = |name: &&str| {
            registry::command(name).is_none()
                && self.status.library.commands().any(|(known, ..)| known.eq_ignore_ascii_case(name))
        };
        let name = first.strip_prefix('/').filter(|name| is_command(&text) && !is_loaded(name));
        if let Some(name) = name.filter(|name| registry::command(name).is_none()) {
            let nearest = best_matches(name, COMMANDS.iter().map(|spec| spec.name))
                .first()
                .map_or(String::new(), |&at| format!(" Did you mean /{}?", COMMANDS[at].name));
            return self.transcript.block(bad(&format!("There is no command /{name}, and nothing was sent.{nearest} /help lists them; a space in front makes it a prompt.")));
        }
        let work = match (name.and_then(registry::command), text.strip_prefix('!').filter(|_| is_command(&text))) {
            (Some(spec), _) => {
                // A setting's value may be a key, and a bare command is quicker to type than to find.
                if spec.name != "settings" && !argument.is_empty() {
                    self.history.add(&text);
                }
                self.editor.set("");
                return self.run_command(spec, argument.trim());
            }
            (None, Some(command)) => Work::Shell {
                command: command.trim_start_matches('!').trim().into(),
                is_shared: !command.starts_with('!'),
            },
            (None, None) => match self.with_files(text.trim(), images) {
                Ok(prompt) if self.is_planning => Work::Plan(prompt),
                Ok(prompt) => Work::Prompt(prompt),
                Err(problem) => return self.transcript.block(bad(&problem)),
            },
        };
        self.history.add(&text);
        self.editor.set("");
        self.steer_or_enqueue(typed, work, waits);
    }

    pub(super) fn steer_or_enqueue(&mut self, typed: String, work: Work, waits: bool) {
        match work {
            Work::Prompt(prompt) if !waits && self.busy.as_ref().is_some_and(|busy| busy.is_prompt) => {
                let prompt = self.status.library.expand(prompt.clone()).unwrap_or(prompt);
                self.send(Command::Steer(prompt.clone()));
                self.steering.push(Waiting { text: typed, work: Work::Prompt(prompt) });
            }
            work => self.enqueue(Waiting { text: typed, work }),
        }
    }

    pub(super) fn run_command(&mut self, spec: &'static Spec, argument: &str) {
        match spec.runs {
            Runs::AtOnce(run) => run(self, argument),
            Runs::InTurn(flow) => self.enqueue(Waiting {
                text: format!("/{} {argument}", spec.name).trim().into(),
                work: Work::Flow(flow, argument.into()),
            }),
            Runs::Shared(shared) => self.enqueue(Waiting {
                text: shared.with(argument),
                work: Work::Flow(|desk, line| Box::pin(conversation::shared(desk, line)), shared.with(argument)),
            }),
        }
    }

    pub(super) fn enqueue(&mut self, waiting: Waiting) {
        if self.busy.is_some() { self.queue.push_back(waiting) } else { self.start(waiting) }
    }

    /// Each `@file` becomes its plain name. An image is attached, and so is text while there is room; the model can read the rest.
    pub(super) fn with_files(&self, text: &str, mut images: Vec<Block>) -> Result<Vec<Block>, String> {
        let (mut plain, mut attached, mut rest, mut room) =
            (String::new(), Vec::new(), text, self.status.attachable_bytes);
        while let Some((before, after)) = rest.split_once('@') {
            plain.push_str(before);
            let quoted = after.strip_prefix('"').and_then(|inside| inside.split('"').next());
            let word = quoted.unwrap_or_else(|| {
                after
                    .split(char::is_whitespace)
                    .next()
                    .unwrap_or("")
                    .trim_end_matches(['.', ',', ':', ';', '?', '!', ')'])
            });
            let (file, starts_a_word) = (self.path_of(word), plain.is_empty() || plain.ends_with([' ', '\n', '(']));
            let size = file.metadata().ok().filter(|_| starts_a_word && !word.is_empty());
            match size.as_ref().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len()) {
                Some(_) if is_image(&file) => images.extend(attachment(&file)?.pop()),
                Some(bytes) if bytes <= room => {
                    room -= bytes;
                    attached.extend(attachment(&file).unwrap_or_default());
                }
                _ => plain.extend(size.is_none().then_some('@')),
            }
            rest = after;
        }
        attached.push(Block::text(plain + rest));
        if !images.is_empty() && self.status.model.as_ref().is_some_and(|model| !model.images) {
            return Err(
                "This model does not take images; choose another with /model, or use `/settings images on` if it does."
                    .into(),
            );
        }
        let text =
            text_of(&attached).replace(&format!("<file name=\"{}/", self.status.folder.display()), "<file name=\"");
        Ok([Block::text(text)].into_iter().chain(images).collect())
    }

    pub(super) fn path_of(&self, word: &str) -> PathBuf {
        word.strip_prefix("~/")
            .zip(std::env::home_dir())
            .map_or_else(|| self.status.folder.join(word), |(rest, home)| home.join(rest))
    }

    /// An image that is dropped on the terminal comes as its path.
    pub(super) fn paste(&mut self, text: &str) {
        let words = (text.len() < 4096).then(|| shlex::split(text)).flatten().filter(|words| words.len() == 1);
        let file = words
            .map(|words| self.path_of(words[0].trim_start_matches("file://")))
            .filter(|file| is_image(file) && file.is_file());
        match file
            .filter(|_| self.status.model.as_ref().is_some_and(|model| model.images) && !is_command(self.editor.text()))
        {
            Some(file) => self.attach_image(&file),
            None => self.editor.paste(text),
        }
        self.after_typing();
    }

    pub(super) fn attach_image(&mut self, file: &Path) {
        match attachment(file).map(|mut blocks| blocks.pop()) {
            Ok(Some(image @ Block::Image { .. })) => self.editor.add_chip("image", "", image),
            Ok(_) => self.transcript.block(bad(&format!("{} is not a PNG, JPEG, GIF or WebP image.", file.display()))),
            Err(problem) => self.transcript.block(bad(&problem)),
        }
    }

    /// Puts what was not sent in front of whatever is being typed. A command comes back only alone, since the text
    /// beside it would become part of it.
    pub(super) fn give_back(&mut self, waiting: Vec<Waiting>) {
        let is_alone = waiting.len() == 1 && self.editor.text().is_empty();
        let mut texts = Vec::new();
        for Waiting { text, work } in waiting {
            match work {
                Work::Prompt(_) => texts.push(as_prompt(&text)),
                _ if is_alone => texts.push(text),
                _ => self.transcript.block(note(&format!("Not run: {text}"))),
            }
        }
        texts.extend(Some(self.editor.text().to_owned()).filter(|typed| !typed.is_empty()));
        self.editor.set(&texts.join("\n"));
    }

    /// Puts a prompt back as it could have been typed.
    pub(super) fn draft(&mut self, prompt: Vec<Block>) {
        let (typed, mut words) = (self.editor.text().to_owned(), typed_words(&prompt));
        for file in attached_files(&prompt) {
            let name = if file.contains(char::is_whitespace) { format!("\"{file}\"") } else { file };
            let starts_a_word = |&at: &usize| at == 0 || words[..at].ends_with([' ', '\n', '(']);
            match words.match_indices(&name).map(|(at, _)| at).find(starts_a_word) {
                Some(at) => words.insert(at, '@'),
                None => words = format!("@{name} {words}"),
            }
        }
        let still_shown = self.editor.unfolded(&words).1;
        self.recall(&as_prompt(&words));
        for image in
            prompt.into_iter().filter(|block| matches!(block, Block::Image { .. }) && !still_shown.contains(block))
        {
            self.editor.add_chip("image", "", image);
        }
        if !typed.is_empty() {
            self.editor.insert(&format!("\n{typed}"));
        }
    }

    /// In place of what the editor holds. A command is never folded, so that it is seen before it is run.
    pub(super) fn recall(&mut self, text: &str) {
        self.editor.set("");
        if is_command(text) { self.editor.set(text) } else { self.editor.paste(text) }
    }
}

/// `/etc/hosts is wrong` is a prompt, and so is Markdown's `![logo](logo.png)`.
pub(super) fn is_command(text: &str) -> bool {
    let name = text.split(char::is_whitespace).next().and_then(|first| first.strip_prefix('/'));
    name.is_some_and(|name| !name.contains('/')) || text.starts_with('!') && !text.starts_with("![")
}

fn as_prompt(text: &str) -> String {
    format!("{}{text}", if is_command(text) { " " } else { "" })
}

fn is_image(file: &Path) -> bool {
    file.extension().is_some_and(|ending| IMAGE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}
