//! JSON from JavaScript, where a text that is cut inside an emoji keeps half of it. serde_json refuses the whole of such a message.

use std::ops::RangeInclusive;

const ESCAPE_BYTES: usize = 6;
const FIRST_HALVES: RangeInclusive<u16> = 0xd800..=0xdbff;
const SECOND_HALVES: RangeInclusive<u16> = 0xdc00..=0xdfff;

pub fn json_of(line: &str) -> serde_json::Result<serde_json::Value> {
    let mut bytes = line.as_bytes().to_vec();
    replace_lone_surrogates(&mut bytes);
    serde_json::from_slice(&bytes)
}

/// Turns each escape that is half of a pair, and alone, into U+FFFD.
pub fn replace_lone_surrogates(json: &mut [u8]) {
    let mut at = 0;
    while let Some(gap) = json.get(at..).and_then(|rest| rest.iter().position(|&byte| byte == b'\\')) {
        at += gap;
        let is_first = is_escape_in(json, at, FIRST_HALVES);
        if is_first && is_escape_in(json, at + ESCAPE_BYTES, SECOND_HALVES) {
            at += ESCAPE_BYTES;
        } else if is_first || is_escape_in(json, at, SECOND_HALVES) {
            json[at..at + ESCAPE_BYTES].copy_from_slice(br"\ufffd");
        }
        // Past what is escaped, which may be a backslash.
        at += 2;
    }
}

fn is_escape_in(json: &[u8], at: usize, range: RangeInclusive<u16>) -> bool {
    let digits = json.get(at..at + ESCAPE_BYTES).and_then(|escape| str::from_utf8(escape.strip_prefix(br"\u")?).ok());
    digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()).is_some_and(|unit| range.contains(&unit))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(21), ..ProptestConfig::default() })]

        #[test]
        fn any_javascript_string_is_read_with_only_its_lone_halves_changed(
            pieces in prop::collection::vec(prop::sample::select(vec![
                (r"\ud83d", vec![0xd83d]), (r"\uDE00", vec![0xde00]), (r"\u00e9", vec![0xe9]), (r"\\", vec![0x5c]),
                ("ud83d", "ud83d".encode_utf16().collect()), ("é", vec![0xe9]),
            ]), 0..8),
        ) {
            let (text, units): (String, Vec<Vec<u16>>) = pieces.into_iter().unzip();
            let mut json = format!("\"{text}\"").into_bytes();
            (0..json.len()).for_each(|end| replace_lone_surrogates(&mut json[..end].to_vec()));
            replace_lone_surrogates(&mut json);
            prop_assert_eq!(serde_json::from_slice::<String>(&json).unwrap(), String::from_utf16_lossy(&units.concat()));
        }
    }
}
