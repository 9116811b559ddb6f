//! Applies a call's edits to a file's bytes: all of them, or none.

use std::ops::Range;

use bstr::ByteSlice;
use serde::Deserialize;

use super::{
    matcher::{LineNumbers, find, find_loosely},
    splice::Splicer,
};

use crate::text_file::Charset;

/// A looser search reads the whole file several times over.
const MAX_LOOSE_BYTES: usize = 8 << 20;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Replacement {
    pub old_text: String,
    pub new_text: String,
    pub replace_all: Option<bool>,
    /// For the text protocol's `rename`. It is not in the schema, where it would cost every model prompt.
    #[serde(default)]
    pub whole_word: bool,
}

#[derive(Debug, PartialEq)]
pub(super) struct Applied {
    pub bytes: Vec<u8>,
    /// What a match had to overlook, beyond line endings.
    pub overlooked: Option<&'static str>,
    /// Where the edits matched, unless each did so once and byte for byte.
    pub doubtful: Vec<Range<usize>>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Miss {
    NotFound { edit: usize },
    Ambiguous { edit: usize, places: Vec<Range<usize>> },
    Other(String),
}

struct Located {
    places: Vec<Range<usize>>,
    old: String,
    new: String,
    overlooked: Option<&'static str>,
    reindent: bool,
}

/// Edits are matched against the original. Other agents' models expect each to see the last one's result, so that is tried next.
pub(super) fn apply(file: &[u8], edits: &[Replacement], loosely: bool) -> Result<Applied, Miss> {
    let in_turn = || {
        edits.chunks(1).try_fold(
            Applied { bytes: file.to_vec(), overlooked: None, doubtful: Vec::new() },
            |done, edit| {
                let next = apply_together(&done.bytes, edit, false).ok().filter(|next| next.doubtful.is_empty())?;
                Some(next)
            },
        )
    };
    match apply_together(file, edits, loosely) {
        Err(miss @ Miss::NotFound { edit: 1.. }) => in_turn().ok_or(miss),
        result => result,
    }
}

fn apply_together(file: &[u8], edits: &[Replacement], loosely: bool) -> Result<Applied, Miss> {
    if edits.is_empty() {
        return Err(Miss::Other("edits is empty.".into()));
    }
    let splicer = Splicer::new(file);
    let (mut splices, mut applied) =
        (Vec::new(), Applied { bytes: Vec::new(), overlooked: None, doubtful: Vec::new() });
    for (index, edit) in edits.iter().enumerate() {
        if edit.old_text.is_empty() {
            return Err(Miss::Other("oldText is empty. To add text, include the line next to it.".into()));
        }
        let Located { places, old, new, overlooked, reindent } =
            locate(file, edit, loosely).ok_or(Miss::NotFound { edit: index })?;
        if places.len() > 1 && (edit.replace_all != Some(true) || reindent) {
            return Err(Miss::Ambiguous { edit: index, places });
        }
        let is_exact = matches!(&places[..], [only] if file[only.clone()] == *edit.old_text.as_bytes());
        if !is_exact && !edit.whole_word {
            applied.doubtful.extend(places.clone());
        }
        applied.overlooked = applied.overlooked.or(overlooked);
        let mut reached = 0;
        for place in places {
            if place.start >= reached {
                reached = place.end;
                splices.push((splicer.replacement(&place, &old, &new, reindent).map_err(Miss::Other)?, place));
            }
        }
    }
    splices.sort_by_key(|(_, place)| place.start);

    let mut copied = 0;
    for (new, place) in splices {
        let overlap = || Miss::Other("two edits overlap. Merge them into one.".into());
        applied.bytes.extend(file.get(copied..place.start).ok_or_else(overlap)?);
        applied.bytes.extend(new);
        copied = place.end;
    }
    applied.bytes.extend(&file[copied..]);
    Ok(applied)
}

/// Tries the old text as it is, then loosely, then both again without line numbers.
fn locate(file: &[u8], edit: &Replacement, loosely: bool) -> Option<Located> {
    let [old, new] = [&edit.old_text, &edit.new_text].map(|text| text.replace("\r\n", "\n"));
    let loosely = loosely && !edit.whole_word && file.len() <= MAX_LOOSE_BYTES;
    let attempt = |old: &str, new: &str, overlooked: Option<&'static str>| {
        let mut places = find(file, old);
        // In a two-byte encoding, an ASCII byte may be the second half of a character.
        if !places.is_empty() && old.as_bytes()[0] >= b'@' && Charset::of(file) == Charset::TwoByte {
            places
                .retain(|place| file[..place.start].iter().rev().take_while(|byte| !byte.is_ascii()).count() % 2 == 0);
        }
        if edit.whole_word {
            places.retain(|range| is_whole_word(file, range.clone()));
        }
        // Too little indentation matches from the middle of the real one, and later new lines would come out too shallow.
        let splits_indentation = |range: &Range<usize>| {
            let before = file[..range.start].rsplit_str("\n").next().unwrap_or_default();
            !before.is_empty() && before.iter().all(u8::is_ascii_whitespace) && old.starts_with([' ', '\t'])
        };
        let is_shallow = loosely
            && !old.trim().is_empty()
            && new.contains('\n')
            && matches!(&places[..], [only] if splits_indentation(only));
        if !places.is_empty() && !is_shallow {
            return Some(Located { places, old: old.into(), new: new.into(), overlooked, reindent: false });
        }
        let trimmed = old.trim_end_matches([' ', '\t']);
        let new = if trimmed.len() < old.len() { new.trim_end_matches([' ', '\t']) } else { new };
        let places = loosely.then(|| find_loosely(file, trimmed)).filter(|places| !places.is_empty())?;
        let overlooked = overlooked.or(Some("indentation or look-alike characters"));
        Some(Located { places, old: trimmed.into(), new: new.into(), overlooked, reindent: true })
    };
    attempt(&old, &new, None).or_else(|| {
        let numbers = LineNumbers::of(&old).filter(|_| loosely)?;
        let bare = Some(numbers.strip(&old)).filter(|bare| !bare.trim().is_empty())?;
        let mut located = attempt(&bare, &numbers.strip(&new), Some("pasted line numbers"))?;
        let line_of = |place: &Range<usize>| file[..place.start].find_iter("\n").count() + 1;
        let starts_its_line = |place: &Range<usize>| {
            file[..place.start]
                .rsplit_str("\n")
                .next()
                .is_none_or(|before| before.trim_with(|c| c.is_whitespace() || c == '\u{feff}').is_empty())
        };
        located.places.truncate(super::MAX_PLACES + 1);
        located.places.retain(|place| starts_its_line(place) && numbers.may_stand_for(line_of(place)));
        Some(located).filter(|located| !located.places.is_empty())
    })
}

/// A version is no word of a longer one, as 1.2.0 is not of 10.1.2.0.
pub(crate) fn is_whole_word(text: &[u8], range: Range<usize>) -> bool {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let continues_a_number = matches!((before, &text[range.clone()]), ([.., b'0'..=b'9', b'.'], [b'0'..=b'9', ..]))
        || matches!((&text[range], after), ([.., b'0'..=b'9'], [b'.', b'0'..=b'9', ..]));
    !before.last().is_some_and(in_word) && !after.first().is_some_and(in_word) && !continues_a_number
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn edited(file: impl AsRef<[u8]>, edits: &[(&str, &str)]) -> Result<bstr::BString, Miss> {
        let edit = |&(old, new): &(&str, &str)| Replacement {
            old_text: old.into(),
            new_text: new.into(),
            replace_all: None,
            whole_word: false,
        };
        apply(file.as_ref(), &edits.iter().map(edit).collect::<Vec<_>>(), true).map(|applied| applied.bytes.into())
    }

    #[test]
    fn near_misses_land_in_the_files_own_style() {
        for (file, old, new, expected) in [
            (
                "def f():\n    if a:\n        b()\n",
                "if a:\n  b()",
                "if a:\n  if c:\n    b()",
                "def f():\n    if a:\n        if c:\n            b()\n",
            ),
            (
                "def f():\n    if a:\n        b()\n",
                "if a:\n    b()\n",
                "if a:\n    b()\nc()\n",
                "def f():\n    if a:\n        b()\n    c()\n",
            ),
            (
                "f {\n\tif a {\n\t\tb\n\t}\n}\n",
                "        b\n    }",
                "        b\n    } else {\n        c\n    }",
                "f {\n\tif a {\n\t\tb\n\t} else {\n\t\tc\n\t}\n}\n",
            ),
            ("f:\n    a\n    b\n", "\ta\n\tb", "\ta\n\tif c:\n\t\tb", "f:\n    a\n    if c:\n        b\n"),
            ("f:\n        a\n", "    a", "    a\n    b", "f:\n        a\n        b\n"),
            ("f:\n    a \n    b\n", "a\n    b", "a\n    c\n    d", "f:\n    a \n    c\n    d\n"),
            (
                "say(“hi”) — x\u{a0}y…\nz\n",
                "say(\"hi\") - x y...\nz",
                "say(\"hi\") - x y...\nw",
                "say(“hi”) — x\u{a0}y…\nw\n",
            ),
            ("a\r\nb\nc\r\nd", "a\nb\nc\nd\n", "a\nB\nc\nd\ne\n", "a\r\nB\nc\r\nd\r\ne"),
            ("a\nb\nc\n", "2: b", "2: b\n10:30 lunch", "a\nb\n10:30 lunch\nc\n"),
            ("s = \"a “b”\"; n = 1\n", "s = \"a \"b\"\"; n = 1", "s = \"a \"b\"\"; n = 2", "s = \"a “b”\"; n = 2\n"),
            ("a\n\n  b\n", "1: a\n2:\n3:   b", "1: a\n2:   c", "a\n  c\n"),
            ("\u{feff}a\nb\n", " a\n b", " c\n b", "\u{feff}c\nb\n"),
        ] {
            assert_eq!(edited(file, &[(old, new)]), Ok(expected.into()), "{old:?}");
        }
    }

    #[test]
    fn a_file_that_is_not_utf8_keeps_its_encoding() {
        assert_eq!(
            edited(b"caf\xe9 = 1\n", &[("caf\u{fffd} = 1", "caf\u{fffd} = 2 ñ")]),
            Ok(b"caf\xe9 = 2 \xf1\n".into())
        );
        assert_eq!(edited(b"caf\xe9 = 1\n", &[("café = 1", "café = 2")]), Ok(b"caf\xe9 = 2\n".into()));
        for unsavable in ["th\u{fffd}", "中"] {
            assert!(matches!(edited(b"caf\xe9 = 1\n", &[("1", unsavable)]), Err(Miss::Other(_))));
        }
    }

    #[test]
    fn doubt_changes_nothing() {
        assert!(matches!(edited("aaa", &[("aa", "b")]), Err(Miss::Ambiguous { .. })));
        assert!(matches!(edited("\tx\n  x\n", &[("    x", "y")]), Err(Miss::Ambiguous { .. })));
        assert!(matches!(edited("abc", &[("ab", "x"), ("bc", "y")]), Err(Miss::Other(_))));
        for (file, old) in
            [("max = 1\n", "  x = 1"), ("\tport = 8080\n", "    port = 80"), ("200: \"ok\",\n", "201: \"ok\",")]
        {
            assert_eq!(edited(file, &[(old, "new")]), Err(Miss::NotFound { edit: 0 }));
        }
        assert!(matches!(edited(b"\xd6\xd0\xce\xc4 = 1", &[("1", "1°")]), Err(Miss::Other(_))));
    }

    #[test]
    fn an_edit_may_build_on_the_one_before() {
        assert_eq!(edited("a\n", &[("a", "b"), ("b", "c")]), Ok("c\n".into()));
    }

    fn noise() -> impl Strategy<Value = Vec<u8>> {
        prop::collection::vec(prop::sample::select(&b"ab \t\r\n\xe9\xff\xc3\xa9"[..]), 0..40)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn bytes_outside_the_match_never_change(
            head in noise(), tail in noise(), ending in "\r?\n", indent in "(|\t|  |    )", written in "(|\t|   )", numbered in any::<bool>(),
        ) {
            let file = |second: &str| [&head[..], format!("\n{indent}X{ending}{indent}{second};").as_bytes(), &tail[..]].concat();
            let old = if numbered { format!("  7\t{written}X\n  8\t{written}Y") } else { format!("{written}X\n{written}Y") };
            prop_assert_eq!(edited(file("Y"), &[(&old, &format!("{written}X\n{written}Z"))]), Ok(file("Z").into()));
        }

        #[test]
        fn an_edit_that_changes_no_text_changes_no_byte(file in noise(), old in "[ab \t\né\u{fffd}]{1,5}") {
            if let Ok(after) = edited(&file, &[(&old, &old)]) {
                prop_assert_eq!(after.trim_end_with(|c| c == '\n' || c == '\r').as_bstr(), file.trim_end_with(|c| c == '\n' || c == '\r').as_bstr());
            }
        }

        #[test]
        fn any_edit_applies_or_misses_without_a_panic(file in noise(), old in "[ab1: \t\r\n…é]{1,6}", new in "[ab \t\né]{0,6}") {
            if let Ok(after) = edited(&file, &[(&old, &new)]) {
                prop_assert_eq!(after.find("\u{fffd}"), None);
            }
        }
    }
}
