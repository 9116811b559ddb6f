//! A model's limit on one reply. Few providers publish it, but they name it when they refuse a higher one.

use tayra_protocol::Request;

/// A smaller number in a refusal is more likely a status.
const LEAST: u64 = 1000;
const FIELDS: [&str; 4] = ["maxtokens", "maxcompletiontokens", "maxoutputtokens", "maxnewtokens"];

/// The same request within the limit, with room left for the answer.
pub(crate) fn within_limit(request: &Request, limit: u64) -> Request {
    let thinking_budget = request.thinking_budget.min(limit - limit / 4);
    Request { max_tokens: limit, thinking_budget, ..request.clone() }
}

pub(crate) fn limit_in(refusal: &str, asked: u64) -> Option<u64> {
    let plain = refusal.to_lowercase().replace('_', "");
    let words = plain.split([' ', ',']).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let limit = words.filter_map(|word| word.parse().ok()).filter(|number| (LEAST..asked).contains(number)).max()?;
    FIELDS.iter().any(|field| plain.contains(field)).then(|| limit - u64::from(plain.contains("exclusive")))
}
