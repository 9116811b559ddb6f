//! Reads what each clause of an English task asks for. Other wording gives no duties, and so no narrowing.

const POLITE: &str = "please pls kindly can could would will you u i we i'd we'd want like to just now also then next first finally \
    let's lets go ahead and ok okay so hey hi quickly help me simply afterwards";
const QUESTION: &str = "what what's whats wheres which who where when why how is are does did do tell explain describe show name list count remind summarize summarise";
const CREATE: &str = "create add write make generate need needs put start implement new a an";
const CHANGE: &str = "change set update fix correct bump replace increase decrease raise lower switch turn enable disable modify \
    edit repair adjust use swap reduce double halve sort reorder dedupe deduplicate append insert convert refactor rewrite extend mark comment uncomment \
    import export call handle return get stop allow limit pin upgrade downgrade flip point shorten capitalize define have scale take";
const MOVE: &str = "move rename put relocate mv shift transfer place stick";
pub(super) const REMOVE: &str = "delete remove rid erase clean clear rm drop wipe purge";
const COPY: &str = "copy duplicate backup back cp";
pub(super) const RUN: &str =
    "run execute rerun re-run regenerate rebuild build compile launch invoke kick install commit unzip compress zip";
const FILE_NOUNS: &str = "file files folder folders directory directories dir script scripts";
pub(super) const PREPOSITIONS: &str = "in from to into inside of under at on onto over out within with as for that so";
const COMPLAINTS: &str =
    "should shouldn't must wrong typo bug broken incorrect incorrectly instead misspelled needs need has -> =>";
const ENGLISH: &str = "the is are of and my our it too but not now to for with when says only have uses goes gets does doesnt \
    doesn't isnt isn't cant can't wont won't from this that";
pub(super) const CRASHES: &str =
    "crash crashes crashing dies fails throws error errors traceback exception chokes segfaults";
const STAYS: &str = "stay stays remain remains";
const TEST_TROUBLE: &str =
    "fail fails failing failed failure failures pass passes passing broken red green succeed succeeds exits";

/// Keeps a quoted file name in one word.
pub(super) const SPACE_IN_NAME: &str = "␣";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Wish {
    Answer,
    Create,
    Change,
    Move,
    /// Holds the commands that it may start with, or none for any.
    Command(&'static [&'static str]),
    /// Says that something is wrong without saying what to do.
    Complaint,
    /// Says what must not be touched.
    Leave,
    Unknown,
}

pub(super) struct Clause {
    pub wish: Wish,
    /// Without the punctuation around them.
    pub written: Vec<String>,
    /// The same in lower case.
    pub words: Vec<String>,
}

impl Clause {
    pub fn verb(&self) -> Option<&str> {
        self.words.iter().map(String::as_str).find(|word| !is_one_of(word, POLITE))
    }

    pub fn mentions(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_one_of(word, list))
    }
}

pub(super) trait Clauses {
    fn mention(&self, list: &str) -> bool;
    fn wishing(&self, wish: Wish) -> usize;
}

impl Clauses for [Clause] {
    fn mention(&self, list: &str) -> bool {
        self.iter().any(|clause| clause.mentions(list))
    }

    fn wishing(&self, wish: Wish) -> usize {
        self.iter().filter(|clause| clause.wish == wish).count()
    }
}

pub(super) fn is_one_of(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

pub(super) fn clauses(task: &str) -> Vec<Clause> {
    let (mut clauses, mut written, mut sentence_start) = (Vec::<Clause>::new(), Vec::<String>::new(), 0);
    // Quoted text is content, and says nothing about what to do.
    let outside_quotes = task.split('"').enumerate().map(|(at, part)| match part {
        _ if at % 2 == 0 || !part.contains(' ') => part.into(),
        file if has_ending(file) => file.replace(' ', SPACE_IN_NAME),
        _ => "…".into(),
    });
    let task: String = outside_quotes.collect();
    let mut follows_and = false;
    for raw in task.lines().flat_map(|line| line.split_whitespace().chain(["."])) {
        let word = raw
            .trim_start_matches(['\'', '`', '('])
            .trim_end_matches(['\'', '`', '(', ')', '.', ',', ';', ':', '!', '?']);
        // "Move a.txt and b.txt" goes on; "move a.txt and run it" does not.
        let joins = is_one_of(&word.to_lowercase(), "and then but");
        let excepts = word.eq_ignore_ascii_case("except") && !written.is_empty();
        if !joins && !excepts && !word.is_empty() {
            written.push(word.into());
        }
        let ending = raw.trim_end_matches(['\'', '`', ')']).chars().last().filter(|c| ".,;:!?".contains(*c));
        if (joins || excepts || ending.is_some()) && !written.is_empty() {
            let words: Vec<String> = written.iter().map(|word| word.to_lowercase()).collect();
            let mut clause = Clause { wish: Wish::Unknown, written: std::mem::take(&mut written), words };
            let continues = clauses.len() > sentence_start;
            clause.wish = wish_of(&clause, !continues, ending == Some('?'));
            // "When I edit it and run make" tells what happens.
            let goes_on_telling = continues
                && follows_and
                && clauses.last().is_some_and(|last| matches!(last.wish, Wish::Unknown | Wish::Complaint));
            if goes_on_telling && matches!(clause.wish, Wish::Command(_)) && !clause.mentions("please pls") {
                clause.wish = if clause.mentions(COMPLAINTS) { Wish::Complaint } else { Wish::Unknown };
            }
            match clauses.last_mut() {
                // "Search and the feed stay on"
                Some(last)
                    if continues && last.wish == Wish::Unknown && last.words.len() < 4 && clause.mentions(STAYS) =>
                {
                    last.wish = clause.wish;
                    last.words.append(&mut clause.words);
                    last.written.append(&mut clause.written);
                }
                Some(last) if continues && clause.wish == Wish::Unknown => {
                    last.words.append(&mut clause.words);
                    last.written.append(&mut clause.written);
                }
                _ => clauses.push(clause),
            }
            if let Some(last) = clauses.last_mut().filter(|last| last.wish == Wish::Unknown && ending == Some('?')) {
                last.wish = Wish::Answer;
            }
        }
        written.extend(excepts.then(|| word.to_owned()));
        follows_and = word == "and" || follows_and && !written.is_empty();
        if ending.is_some_and(|c| ".!?".contains(c)) {
            sentence_start = clauses.len();
        }
    }
    clauses
}

fn wish_of(clause: &Clause, starts_sentence: bool, has_a_mark: bool) -> Wish {
    let words = &clause.words;
    // "In config.json set the port" has its verb third.
    let place = if words.len() > 2 && is_one_of(&words[0], "in inside") && has_ending(&words[1]) { 2 } else { 0 };
    let start = words.iter().skip(place).position(|word| !is_one_of(word, POLITE)).map_or(words.len(), |at| at + place);
    let Some((verb, object)) = words[start..].split_first() else { return Wish::Unknown };
    let (verb, object) = match (verb.as_str(), object) {
        ("get", [rid, _, rest @ ..]) if rid == "rid" => ("rid", rest),
        (verb, object) => (verb, object),
    };
    let (about_files, files) = (object_is_a_file(object), words.iter().filter(|word| has_ending(word)).count());
    let wanted = is_one_of(verb, CREATE) || clause.mentions("need needs like want should");
    let is_question = is_one_of(verb, QUESTION)
        && (starts_sentence || has_a_mark || !is_one_of(verb, "which who where when is are do name list count"));
    let statement =
        if clause.mentions(COMPLAINTS) || clause.mentions(CRASHES) { Wish::Complaint } else { Wish::Unknown };
    match verb {
        "don't" | "dont" | "never" | "leave" | "keep" | "keeping" | "leaving" | "without" | "except" | "not"
            if !words[..start].iter().any(|word| is_one_of(word, "i we you u")) =>
        {
            Wish::Leave
        }
        _ if words.len() > 1
            && is_one_of(&words[0], "can could should shall may")
            && is_one_of(&words[1], "i we")
            && (words[1] == "i" || words[0] != "can" && words[0] != "could")
            && !clause.mentions("get have add") =>
        {
            Wish::Answer
        }
        "do" if object.first().is_some_and(|word| word == "not") => Wish::Leave,
        _ if clause.mentions(STAYS)
            && statement == Wish::Unknown
            && !is_question
            && ![CREATE, CHANGE, MOVE, REMOVE].iter().any(|list| is_one_of(verb, list))
            && words.len() < 8 =>
        {
            Wish::Leave
        }
        // "Just need the name" is about the answer's form.
        "need" if clause.mentions("just only") && words.len() < 6 && clause.mentions("name number figure answer") => {
            Wish::Leave
        }
        // "I get 2" and "we use tabs" are statements.
        _ if start == 1 && is_one_of(&words[0], "i we") && !is_one_of(verb, "need wonder") => statement,
        "when"
            if clause.mentions(COMPLAINTS)
                || !object.first().is_some_and(|word| is_one_of(word, "is are was were does do did will"))
                    && !has_a_mark =>
        {
            statement
        }
        _ if is_question => Wish::Answer,
        // "Can you look?" follows a complaint.
        "look" | "check" | "investigate"
            if !starts_sentence && object.iter().all(|word| is_one_of(word, "at into it please pls")) =>
        {
            Wish::Complaint
        }
        "give" if object.first().is_some_and(|word| !is_one_of(word, "me us the only just a an")) => Wish::Change,
        // "Can the list get a title?"
        _ if words[0] == "can"
            && words.get(1).is_some_and(|word| !is_one_of(word, "you u i"))
            && clause.mentions("get have let") =>
        {
            Wish::Create
        }
        _ if words
            .windows(2)
            .any(|pair| pair[0] == "be" && is_one_of(&pair[1], "nice great good handy") || pair == ["i", "wish"]) =>
        {
            Wish::Complaint
        }
        // "After how many tries"
        _ if is_one_of(verb, "after at in on for from by with")
            && object.first().is_some_and(|word| is_one_of(word, "how what which")) =>
        {
            Wish::Answer
        }
        "give" | "find" | "look" | "check" | "say" if !clause.mentions("bug typo fix") => Wish::Answer,
        _ if verb == "chmod"
            || clause.mentions("executable runnable read-only") && (wanted || is_one_of(verb, CHANGE)) =>
        {
            Wish::Command(&["chmod "])
        }
        "save" | "store" | "redirect" | "capture" | "write" | "put" if clause.mentions("output whatever") => {
            Wish::Command(&[])
        }
        _ if is_one_of(verb, MOVE)
            && (about_files
                || files == 0 && clause.mentions("folder subfolder directory") && clause.mentions("into to")) =>
        {
            Wish::Move
        }
        _ if has_ending(verb) && clause.mentions("called named renamed moved belongs live") => Wish::Move,
        _ if is_one_of(verb, REMOVE) && about_files => Wish::Command(&["rm ", "rmdir ", "find "]),
        _ if is_one_of(verb, COPY) && (about_files || verb == "back")
            || wanted && clause.mentions("backup copy") && clause.mentions("of") =>
        {
            Wish::Command(&["cp ", "mkdir "])
        }
        _ if wanted && clause.mentions("tarball") || verb == "tar" => Wish::Command(&["tar "]),
        "build" if object.first().is_some_and(|word| is_one_of(word, "a an")) => Wish::Create,
        _ if is_one_of(verb, RUN) && (!object.is_empty() || verb != "zip" && verb != "commit") => Wish::Command(&[]),
        _ if wanted
            && files == 0
            && object
                .iter()
                .take_while(|word| !is_one_of(word, PREPOSITIONS))
                .any(|word| is_one_of(word, "folder directory dir"))
            && !clause.mentions("file ignores") =>
        {
            Wish::Command(&["mkdir "])
        }
        "a" | "an" if start == 0 => {
            if clause.mentions(COMPLAINTS) {
                Wish::Complaint
            } else {
                Wish::Unknown
            }
        }
        _ if is_one_of(verb, CREATE) => Wish::Create,
        _ if [CHANGE, MOVE, REMOVE, COPY].iter().any(|list| is_one_of(verb, list)) => Wish::Change,
        _ if clause.mentions("wonder wondering know curious") => Wish::Answer,
        _ => statement,
    }
}

/// "Remove the .tmp files" is about files; "remove the print from app.py" is not.
fn object_is_a_file(object: &[String]) -> bool {
    let is_file = |word: &String| is_one_of(word, FILE_NOUNS) || word.ends_with('/') || has_ending(word);
    let mut phrase = object
        .iter()
        .skip_while(|word| *word == "up" || *word == "out")
        .take_while(|word| !is_one_of(word, PREPOSITIONS));
    match object {
        [pronoun, preposition, place @ ..] if is_one_of(pronoun, "it them") => {
            preposition != "from"
                && place.iter().any(|word| is_file(word) && (preposition != "in" || !has_ending(word)))
        }
        _ => phrase.by_ref().last().is_some_and(is_file),
    }
}

pub(super) fn has_ending(word: &str) -> bool {
    let is_ending = |ending: &str| {
        (1..=4).contains(&ending.len())
            && ending.starts_with(char::is_alphabetic)
            && ending.chars().all(char::is_alphanumeric)
    };
    word.rsplit_once('.').is_some_and(|(_, ending)| is_ending(ending))
}

pub(super) fn wants_passing_tests(clauses: &[Clause]) -> bool {
    let names_tests = |word: &String| {
        word.split(|c: char| !c.is_alphabetic()).any(|part| is_one_of(part, "test tests pytest unittest ci"))
    };
    let fixes_tests = |clause: &Clause| clause.mentions("fix repair") && clause.words.last().is_some_and(names_tests);
    // "Write a failing test" and "ignore the broken tests" ask for no such thing.
    let is_aside = |clause: &&Clause| {
        clause.wish == Wish::Leave && !clause.mentions("pass passing green")
            || clause.mentions("ignore unrelated already known pre-existing preexisting explaining describing")
            || clause.mentions("don't not no needn't") && clause.mentions("need needn't have worry care")
            || clause.mentions("write add create")
                && clause.mentions("failing fails reproduces")
                && clause.words.iter().any(names_tests)
    };
    let wishes = || clauses.iter().filter(|clause| !is_aside(clause));
    wishes().any(fixes_tests)
        || wishes().flat_map(|clause| &clause.words).any(names_tests)
            && wishes().any(|clause| clause.mentions(TEST_TROUBLE))
}

/// A test's own words, pasted.
pub(super) fn quotes_a_failure(task: &str) -> bool {
    let starts = ["AssertionError", "FAIL:", "FAILED ", "--- FAIL", "assertion `", "assertion failed"];
    task.lines().any(|line| starts.iter().any(|start| line.trim_start_matches(['E', ' ']).starts_with(start)))
}

/// An English statement that is neither a courtesy nor a question in disguise.
pub(super) fn is_a_remark(clauses: &[Clause]) -> bool {
    clauses.iter().any(|clause| clause.wish == Wish::Unknown && clause.words.len() > 2)
        && clauses.mention(ENGLISH)
        && !clauses
            .mention("what which where who how whether know tell wondering curious remind forget forgot answer reply")
        && !clauses.mention("thanks thank thx great nice cool love perfect hello fyi remember")
}

pub(super) fn reports_a_crash(clauses: &[Clause]) -> bool {
    clauses
        .iter()
        .any(|clause| clause.mentions(CRASHES) && clause.mentions("run running runs python python3 node bash start"))
}

/// The order depends on something, or is only thought of.
pub(super) fn is_hedged(clauses: &[Clause]) -> bool {
    clauses.mention("if unless might maybe perhaps whether later someday")
}

/// Some word shortly before "run" says not to.
pub(super) fn forbids_running(clauses: &[Clause]) -> bool {
    let forbids = |words: &[String], at: usize| {
        words[at.saturating_sub(3)..at].iter().any(|word| is_one_of(word, "don't dont not never without no"))
    };
    clauses.iter().any(|Clause { words, .. }| {
        (0..words.len()).any(|at| is_one_of(&words[at], "run running execute executing") && forbids(words, at))
    })
}

/// "Should be 12", "is now 3"
pub(super) fn gives_a_value(clauses: &[Clause]) -> bool {
    let gives = |pair: &[String]| {
        is_one_of(&pair[0], "be to is now are")
            && pair[1].starts_with(|c: char| c.is_ascii_digit() || c.is_uppercase() || c == '…')
    };
    clauses.iter().any(|clause| clause.written.windows(2).any(gives))
}

/// The words that only say what is to stay as it is.
pub(super) fn spared_words(clauses: &[Clause]) -> Vec<String> {
    let (left, wanted): (Vec<&Clause>, Vec<&Clause>) = clauses.iter().partition(|clause| clause.wish == Wish::Leave);
    let is_spared = |word: &&String| {
        !wanted.is_empty()
            && word.starts_with(char::is_alphabetic)
            && *word != "not"
            && !wanted.iter().any(|clause| clause.words.contains(word))
    };
    left.iter().flat_map(|clause| &clause.words).filter(is_spared).cloned().collect()
}

/// What a question is about. A tiny model would give the question itself back as its answer, once it had written it.
pub(super) fn key_words(text: &str) -> Vec<String> {
    const EMPTY: &str = "a an and according are as at by can did do does for from how i in is it many me much of on or page read see \
        tell that the this to was what when where which who why with";
    let words = text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase());
    words.filter(|word| !word.is_empty() && !EMPTY.split(' ').any(|empty| empty == word)).collect()
}
