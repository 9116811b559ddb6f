//! `browser`, in a real Chromium.

use serde_json::{Value, json};
use tayra_testkit::{Project, Response, Server};

use super::{after, fetch, html, redirect};
use crate::{assert_holds, bash, by_hand, ok, project, with_window};

const FORM: &str = r#"<meta charset=utf-8><title>Shop</title><h1>Order</h1><p>It is <b>free</b> today.</p>
<form action=/send><label>Name <input name=who value=old required></label>
<select name=size aria-label=Size><option>Small<option value=l>Large</select>
<label><input type=checkbox name=gift> Gift</label><input type=date name=day aria-label=Day><button>Send order</button></form>
<table><tr><th>Item<th>Price<tr><td>Tea<td>3</table><iframe srcdoc="<button onclick='this.textContent=`Pressed`'>Inner</button>"></iframe>"#;

fn with_chromium(project: Project) -> Project {
    project.variable("TAYRA_CHROMIUM", &std::env::var("TEST_CHROMIUM").expect("scripts/test sets this"))
}

fn act(action: &str, target: &str) -> (&'static str, Value) {
    ("browser", json!({"action": action, "target": target}))
}

fn type_in(target: &str, text: &str) -> (&'static str, Value) {
    ("browser", json!({"action": "type", "target": target, "text": text}))
}

#[track_caller]
fn assert_each(results: &[String], expected: &[&str]) {
    println!("{}", results.join("\n\n"));
    assert_eq!(results.len(), expected.len());
    results
        .iter()
        .zip(expected)
        .for_each(|(result, parts)| assert_holds(result, &parts.split(" && ").collect::<Vec<_>>()));
}

#[test]
#[ignore = "needs Chromium; scripts/test runs it"]
fn a_form_is_filled_a_redirect_followed_an_error_seen_and_a_screenshot_taken() {
    let thanks =
        "<title>Thanks</title><main><p>Thank you.</p></main><script>console.log('fine', {a: 1}); missing()</script>";
    let site =
        Server::blank().route("/", [html(FORM)]).route("/send", [redirect("/thanks")]).route("/thanks", [html(thanks)]);
    let calls = [
        act("snapshot", ""),
        act("navigate", &site.url),
        act("click", "Inner"),
        type_in("e1", "Zoë"),
        type_in("Size", "large"),
        type_in("Day", "2030-12-31"),
        act("click", "Gift"),
        act("click", "Send order"),
        act("click", "e1"),
        act("console", ""),
        act("screenshot", ""),
        act("extract", ""),
        act("history", ""),
        act("back", ""),
    ];
    let internet = Server::blank();
    let project = with_chromium(project()).variable("TAYRA_IMAGES", "on").variable("HTTPS_PROXY", &internet.url);
    let (_project, run) = after(project, &site.url, &calls);
    assert_each(
        &run.results(),
        &[
            "navigate to one first",
            "# Order\nIt is free today.\n[e1] textbox \"Name\" = \"old\" required && (type one of: Small, Large) && | Item | Price\n | Tea | 3",
            "button \"Pressed\"",
            "= \"Zoë\"",
            "= \"Large\"",
            "2030-12-31",
            "\"Gift\" checked",
            "/thanks. && New console errors: 1. The first: Uncaught ReferenceError && Thank you.",
            "The page has no \"e1\"",
            "log: fine {a: 1}\nerror: Uncaught ReferenceError: missing is not defined",
            "saved for the user",
            "# Thanks\n\nThank you.",
            "/ Shop\n2.  && Thanks (open)",
            "# Order",
        ],
    );
    assert!(site.received().iter().any(|request| request.path == "/send?who=Zo%C3%AB&size=l&gift=on&day=2030-12-31"));
    let shot = &run.events_of("tool_execution_end")[10]["result"];
    let file = shot["details"]["screenshot"].as_str().unwrap();
    assert!(
        shot["content"][1]["type"] == "image"
            && std::fs::read(file).unwrap().starts_with(b"\x89PNG")
            && run.stderr.contains(file)
    );
    assert!(internet.received().is_empty(), "the browser went out by itself: {:?}", internet.received());
}

#[test]
#[ignore = "needs Chromium; scripts/test runs it"]
fn no_request_of_a_page_reaches_a_server_that_was_not_allowed() {
    let other = Server::blank().route("/", [html("Private")]);
    let page = r#"<link rel=preconnect href=OTHER><img src=OTHER/i><script src=OTHER/s></script><iframe src=OTHER/f></iframe>
        <script>fetch('OTHER/x'); navigator.sendBeacon('OTHER/b'); new WebSocket('OTHER'.replace('http', 'ws'));
        new Worker(URL.createObjectURL(new Blob([`fetch('OTHER/w')`])))</script>
        <a href=/on>Redirect</a> <a href=OTHER target=_blank>Tab</a> <a href=file:///etc/hostname>File</a>"#;
    let site =
        Server::blank().route("/", [html(&page.replace("OTHER", &other.url))]).route("/on", [redirect(&other.url)]);
    let calls = [
        act("navigate", &site.url),
        act("click", "File"),
        act("click", "Tab"),
        act("back", ""),
        act("click", "Redirect"),
        act("navigate", &other.url),
        act("navigate", "file:///etc/hostname"),
    ];
    let blocked = format!("{} was blocked", &other.url[7..]);
    let results = after(with_chromium(project()), &site.url, &calls).1.results();
    assert_each(
        &results,
        &[&blocked, "Not allowed to load local resource", &blocked, "link \"Tab\"", &blocked, &blocked, "not an http"],
    );
    assert!(other.received().is_empty());
}

#[test]
#[ignore = "needs Chromium; scripts/test runs it"]
fn dialogs_covers_keys_late_content_and_long_pages_are_handled() {
    let page = r#"<button onclick="confirm('Sure?') && fetch('/slow').then((r) => r.text()).then((t) => { out.textContent = t })">Go</button><p id=out></p>
        <input aria-label=Key onkeydown="out.textContent = event.key"><a href=/ download=x.zip>Get</a>
        <div style=position:relative><button>Under</button><div style=position:absolute;inset:0>Cookies</div></div>"#;
    let long: String = (0..900).map(|n| format!("<p>Paragraph number {n}</p>")).collect();
    let slow = Response::raw(200, "text/plain", "Arrived").after(std::time::Duration::from_millis(700));
    let site = Server::blank().route("/", [html(page)]).route("/slow", [slow]).route("/long", [html(&long)]);
    let calls = [
        act("navigate", &site.url),
        act("click", "Go"),
        type_in("Key", "a"),
        act("press", "escape"),
        act("click", "Under"),
        act("click", "Get"),
        act("navigate", &format!("{}/long", site.url)),
        act("scroll", "down"),
        act("scroll", "bottom"),
        act("snapshot", "number 500"),
    ];
    let results = after(with_chromium(project()), &site.url, &calls).1.results();
    let expected = [
        "Go",
        "(confirm) was accepted: Sure? && Arrived",
        "= \"a\"",
        "Escape",
        "covers it: <div> Cookies",
        "x.zip was refused",
        "[Lines 1-",
        "of 900",
        "number 899",
        "]\nParagraph number 500",
    ];
    assert_each(&results, &expected);
    assert!(!results[7].contains("number 0\n") && results.iter().all(|result| result.len() < 8192));
}

#[test]
#[ignore = "needs Chromium; scripts/test runs it"]
fn what_only_styles_and_scripts_make_plain_is_read_and_used_rightly() {
    let page = r#"<p id=out></p><p>$19<sup>99</sup></p><div style=display:flex><span>Qty</span><span>1</span><span>25</span></div>
        <table><tr><th>Name<th>Paid<th>Owed<tr><td><td>7<td></table><pre>a\nb</pre><iframe src=/none></iframe>
        <div style=cursor:pointer onclick="out.textContent = 'Opened'">Open card</div>
        <x-b onclick="out.textContent = 'Slot hit'"><template shadowrootmode=open><button><slot></slot></button></template>Slotted</x-b>
        <label><input type=checkbox hidden onchange="out.textContent = 'Ticked'">Agree</label>
        <input aria-label=Keys onkeyup="out.textContent = event.code"><a href=/tab target=_blank>Tab</a>"#;
    let site = Server::blank()
        .route("/", [html(&page.replace(r"\n", "\n"))])
        .route("/none", [Response::raw(404, "text/html", "Gone")])
        .route("/tab", [html("<script>alert('Hi')</script>New")]);
    let clicks = ["Open card", "Slotted", "Agree"].map(|name| act("click", name));
    let more = [type_in("Keys", "a+ b"), act("snapshot", "absent"), act("extract", ""), act("click", "Tab")];
    let results =
        after(with_chromium(project()), &site.url, &[&[act("navigate", &site.url)], &clicks[..], &more].concat())
            .1
            .results();
    let first = "$19^99 && Qty 1 25 && | | 7 | && a\nb && [e1] Open card";
    assert_each(
        &results,
        &[
            first,
            "Opened",
            "Slot hit",
            "Ticked",
            "KeyB && \"a+ b\"",
            "No line has those words",
            "Qty 1 25",
            "accepted: Hi && New",
        ],
    );
    assert!(!results[0].contains("[HTTP 404]"));
}

#[test]
#[ignore = "needs Chromium, bubblewrap and python3; scripts/test runs it"]
fn the_sessions_own_server_is_reached_and_no_other_on_this_machine() {
    let other = Server::blank().route("/", [html("Private")]);
    for (sandbox, network) in [("bubblewrap", "0"), ("bubblewrap", "1"), ("landlock", "1"), ("off", "0")] {
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let project = with_chromium(project())
            .variable("TAYRA_SANDBOX", sandbox)
            .variable("TAYRA_ALLOW_NETWORK", network)
            .file("index.html", "<h1>Mine</h1>");
        let (start, url) = (
            format!("tayra jobs start python3 -u -m http.server {port} -b 127.0.0.1 && tayra jobs wait 1 Serving"),
            format!("localhost:{port}"),
        );
        let results =
            after(project, "Go", &[bash(&start), act("navigate", &url), fetch(&url), fetch(&other.url)]).1.results();
        assert_each(&results, &["Serving", "# Mine", "# Mine", "was blocked"]);
    }
}

#[test]
#[ignore = "needs Chromium; scripts/test runs it"]
fn only_the_last_two_snapshots_outlast_a_cut() {
    let pages = (0..8).map(|n| html(&format!("<p>Marker{n}</p>{}", "<p>Some more words of this page</p>".repeat(90))));
    let site = Server::blank().route("/", pages);
    let server =
        with_window(8192).replies(vec![Response::calls(&[act("navigate", &site.url)]); 8].into_iter().chain([ok()]));
    with_chromium(project())
        .using(&server)
        .run(&["-p", "--tools", "browser", "--without", "repeated-call", &site.url])
        .succeeds();
    let counts: Vec<usize> =
        server.requests().iter().map(|request| request.to_string().matches("Marker").count()).collect();
    let cut =
        counts.windows(2).find(|pair| pair[1] <= pair[0]).unwrap_or_else(|| panic!("nothing was cut: {counts:?}"));
    assert!(cut[0] > 2 && (1..=2).contains(&cut[1]), "{counts:?}");
}

#[test]
fn a_browser_that_is_missing_or_ends_at_once_is_an_error() {
    let project = || project().file("crash", "#!/bin/sh\necho 'FATAL: no luck' >&2");
    let results =
        after(project().variable("TAYRA_CHROMIUM", "no-such"), "Go", &[act("navigate", "localhost:1"), act("fly", "")])
            .1
            .results();
    assert_each(&results, &["names no-such, which is not a program", "must be one of"]);
    let project = project();
    by_hand(&project, "chmod +x crash");
    let program = project.root.join("crash").display().to_string();
    assert_each(
        &after(project.variable("TAYRA_CHROMIUM", &program), "Go", &[act("navigate", "localhost:1")]).1.results(),
        &["The browser has ended. FATAL: no luck"],
    );
}

#[test]
#[ignore = "needs Chromium; scripts/test runs it"]
fn a_page_with_half_an_emoji_is_read() {
    let page = "<meta charset=utf-8><p id=cut></p><script>cut.textContent = 'Cut 😀'.slice(0, 5)</script>";
    let site = Server::blank().route("/", [html(page)]);
    let (_project, run) = after(with_chromium(project()), &site.url, &[act("navigate", &site.url)]);
    assert_each(&run.results(), &["Cut \u{fffd}"]);
}
