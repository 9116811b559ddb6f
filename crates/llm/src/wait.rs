//! How long a server asks to be left alone, in milliseconds. Zero counts as not saying, or every retry would go at once.

use std::time::SystemTime;

use reqwest::header::HeaderMap;
use serde_json::Value;

pub(crate) fn in_headers(headers: &HeaderMap) -> Option<u64> {
    let read = |name: &str, unit: f64| whole(headers.get(name)?.to_str().ok()?.trim().parse::<f64>().ok()? * unit);
    let date = |name: &str| httpdate::parse_http_date(headers.get(name)?.to_str().ok()?).ok();
    // The server's own clock, since ours may differ.
    let until_the_date = || date("retry-after")?.duration_since(date("date").unwrap_or_else(SystemTime::now)).ok();
    read("retry-after-ms", 1.0)
        .or_else(|| read("retry-after", 1000.0))
        .or_else(|| whole(until_the_date()?.as_millis() as f64))
}

/// Gemini gives the wait among an error's details. Inside a stream, OpenAI has only its message for it.
pub(crate) fn in_error(error: &Value) -> Option<u64> {
    let detail = error["details"].as_array().into_iter().flatten().find_map(|detail| detail["retryDelay"].as_str());
    let said = || error["message"].as_str()?.split_once("try again in ")?.1.split_whitespace().next();
    duration(detail.or_else(said)?.trim_end_matches('.'))
}

/// Such as `20ms`, `4.77s` or `1h18m0s`.
fn duration(mut text: &str) -> Option<u64> {
    let mut total = 0.0;
    while !text.is_empty() {
        let (number, rest) = text.split_at(text.find(char::is_alphabetic)?);
        let units = [("ms", 1.0), ("s", 1e3), ("m", 6e4), ("h", 3.6e6)];
        let (rest, unit) = units.into_iter().find_map(|(name, unit)| Some((rest.strip_prefix(name)?, unit)))?;
        total += number.parse::<f64>().ok()? * unit;
        text = rest;
    }
    whole(total)
}

fn whole(ms: f64) -> Option<u64> {
    Some(ms.round() as u64).filter(|&ms| ms > 0)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn what_is_not_a_wait_is_ignored() {
        for text in ["", "0s", "-1s", "5", "a", "5sec", "1.2.3s", "5秒"] {
            assert_eq!(duration(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn every_spelling_gives_the_same_wait(ms in 1..500_000_000u64) {
            let seconds = |ms: u64| format!("{}.{:03}s", ms / 1000, ms % 1000);
            let in_parts = format!("{}h{}m{}", ms / 3_600_000, ms / 60_000 % 60, seconds(ms % 60_000));
            for text in [format!("{ms}ms"), seconds(ms), in_parts] {
                prop_assert_eq!(duration(&text), Some(ms));
            }
        }
    }
}
