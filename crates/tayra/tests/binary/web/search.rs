//! `websearch`, against stand-ins for each service.

use serde_json::json;
use tayra_testkit::{Project, Response, Server};

use super::{after, fetch, html};
use crate::{assert_holds, project};

fn results(project: Project, count: usize) -> Vec<String> {
    after(project, "Go", &vec![("websearch", json!({"query": "!!g rust & :has <100 ::c"})); count]).1.results()
}

#[test]
fn searxng_is_asked_for_json_and_its_host_is_not_opened_to_pages() {
    let replies = [
        Response::json(
            200,
            json!({"results": [{"title": "Rust", "url": "https://a.example/", "content": "A\nlanguage"}, {"url": "javascript:x"}]}),
        ),
        Response::json(200, json!({"results": [], "unresponsive_engines": []})),
        Response::json(200, json!({"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]})),
        Response::raw(403, "text/html", "Forbidden"),
    ];
    let service = Server::blank().route("/search", replies);
    let project = || project().variable("SEARXNG_URL", &service.url);
    let found = results(project(), 4);
    assert!(
        found[0].ends_with("\n1. Rust\nhttps://a.example/\nA language") && found[1].starts_with("Nothing was found"),
        "{found:?}"
    );
    assert_holds(&found[2..].concat(), &["CAPTCHA", "json must be among search.formats"]);
    assert_eq!(
        service.received()[0].path,
        "/search?q=%27%21%21g%27+rust+%26+%27%3Ahas%27+%27%3C100%27+%3A%3Ac&format=json"
    );
    assert_holds(&after(project(), "Go", &[fetch(&service.url)]).1.results()[0], &["was blocked"]);
}

#[test]
fn brave_gets_its_key() {
    let replies = [
        Response::json(
            200,
            json!({"type": "search", "web": {"results": [{"title": "T", "url": "https://b.example/", "description": "It&#x27;s Vec&lt;T&gt; or Box<T>"}]}}),
        ),
        Response::json(200, json!({"type": "search"})),
        Response::json(422, json!({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}})),
        Response::error(429, "slow"),
    ];
    let service = Server::blank().route("/res/v1/web/search", replies);
    let found = results(
        project().variable("BRAVE_API_KEY", "key").config(&format!("search = 'Brave'\nsearch_url = '{}'", service.url)),
        4,
    );
    found
        .iter()
        .zip(["https://b.example/\nIt's Vec<T> or Box<T>", "Nothing was found", "refused BRAVE_API_KEY", "blocked"])
        .for_each(|(result, part)| assert_holds(result, &[part]));
    assert_eq!(service.received()[0].headers["x-subscription-token"], "key");
}

#[test]
fn duckduckgos_adverts_are_dropped_and_its_challenge_is_not_taken_for_no_results() {
    let page = "<div class='result result--ad'><a class=result__a href='https://ad.example/'>Buy</a></div>\
        <div class=result><a class=result__a href='//duckduckgo.com/l/?uddg=https%3A%2F%2Fc.example%2F%3Fa%3D1&rut=x'>C</a><a class=result__snippet>Is <b>old</b></a></div>";
    let challenge = "<form id=challenge-form></form>";
    let service = Server::blank().route(
        "/html/",
        [html(page), html("<div class=no-results>"), Response::raw(202, "text/html", challenge), html(challenge)],
    );
    let found = results(project().config(&format!("search = 'duckduckgo'\nsearch_url = '{}'", service.url)), 4);
    found
        .iter()
        .zip(["]\n1. C\nhttps://c.example/?a=1\nIs old", "Nothing was found", "blocked", "blocked"])
        .for_each(|(result, part)| assert_holds(result, &[part]));
}
