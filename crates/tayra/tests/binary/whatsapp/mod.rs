//! WhatsApp, through a stand-in for its gateway.

mod delivery;
mod gateway;

use serde_json::json;
use tayra_testkit::{Project, Response, Server, Site, Terminal};

use self::gateway::{GROUP, Gateway, LINKED_USER, USER};
use crate::{
    assert_holds,
    board::obedient,
    ok, project,
    serve::{
        browser::{drive, with_voice},
        shows,
    },
    stalling, wait_until,
};

const STRANGER: &str = "12025550142@s.whatsapp.net";

fn start(project: Project) -> (Gateway, Site, Project) {
    let gateway = Gateway::new(true);
    let project = gateway.serving(project);
    (gateway, Site::start(&project, &[]), project)
}

#[test]
fn a_phone_is_paired_by_either_code_and_doctor_follows() {
    let gateway = Gateway::new(false);
    let project = gateway.serving(project().using(&obedient(&[])));
    let mut typed = Terminal::start(&project, &["whatsapp", "pair", "--number", "+1 202 555-0199"], 100, 50);
    typed.shows("WZYEH1YY");
    let mut scanned = Terminal::start(&project, &["whatsapp", "pair"], 100, 50);
    scanned.shows("█▀▀▀▀▀█");
    let verdicts = || {
        let checks = project.run(&["doctor", "--json"]).stdout.parse::<serde_json::Value>().unwrap()["checks"].take();
        let of = |name: &str| {
            checks.as_array().unwrap().iter().find(|check| check["name"] == name).unwrap()["verdict"] == "pass"
        };
        ["chat gateway", "gateway key", "pairing", "webhook"].map(of)
    };
    assert_eq!(verdicts(), [true, true, false, false]);

    let site = Site::start(&project, &[]);
    site.post("/api/whatsapp/pair", json!({"number": ""}));
    let page = site.get("/channels?q=pair").body;
    assert!(page.contains("The pairing code") && !page.contains("gateway-key"));
    gateway.state().is_paired = true;
    typed.shows("The phone is paired").exits(0);
    scanned.exits(0);
    wait_until(|| gateway.state().webhook.is_object());
    assert_eq!(verdicts(), [true; 4]);
}

#[test]
fn a_direct_message_is_answered_asked_about_and_undone() {
    let server = obedient(&[]);
    let (gateway, _site, project) = start(project().using(&server).variable("TAYRA_PERMISSIONS", "manual"));
    gateway.write(USER, USER, "Please:\nRun touch made");
    gateway.tells(USER, "Allow this command?");
    gateway.write(STRANGER, STRANGER, "yes");
    let mut late = gateway.take(USER, USER, json!({"conversation": "ok"}));
    late["messageTimestamp"] = json!(late["messageTimestamp"].as_u64().unwrap() - 60);
    gateway.announce(&late);
    gateway.write(USER, USER, "/status");
    gateway.tells(USER, "Waiting for your answer");
    assert!(!project.has("made"));
    gateway.write(USER, USER, "Yes");
    gateway.tells(USER, "All done.");
    assert!(project.has("made"));
    gateway.gets("sendReaction", "reaction", "👀");
    gateway.gets("sendPresence", "presence", "composing");
    gateway.gets("sendPresence", "presence", "paused");

    wait_until(|| gateway.texts_in(USER).iter().filter(|text| text.contains("All done.")).count() == 2);
    let calls = server.requests().len();
    gateway.write(USER, USER, "/undo");
    wait_until(|| !project.has("made"));
    gateway.write(USER, USER, "/check test -e made");
    gateway.tells(USER, "test -e made");
    gateway.write(USER, USER, "/nothing");
    gateway.tells(USER, "There is no command /nothing");
    assert_eq!((server.requests().len(), project.has("made")), (calls, false));
    assert!(gateway.texts_in(USER).iter().all(|text| !text.contains('💻')));
}

#[test]
fn a_run_is_stopped_a_long_answer_is_split_and_only_the_projects_files_go_out() {
    let long = format!(
        "**Bold** words\n\n{}",
        (0..3000).map(|at| format!("Line {at} of the answer.\n\n")).collect::<String>()
    );
    let server = Server::llamacpp().replies([stalling("Half way"), Response::text(&long)]);
    let (gateway, _site, _project) =
        start(project().using(&server).file("a.txt", "A").file(".env", "B").home_file("b.txt", "C"));
    gateway.write(USER, USER, "Slowly");
    wait_until(|| server.requests().len() == 1);
    gateway.write(USER, USER, "/stop");
    gateway.tells(USER, "Stopped.");
    gateway.write(USER, USER, "At length");
    gateway.tells(USER, "Line 2999 of");
    assert!(gateway.texts_in(USER)[1].starts_with("*Bold* words") && gateway.texts_in(USER).len() > 2);
    for path in [".env", "~/b.txt", "../home/b.txt"] {
        gateway.write(USER, USER, &format!("/send {path}"));
        gateway.tells(USER, &format!("{path} was not sent"));
    }
    gateway.write(USER, USER, "/send a.txt");
    gateway.gets("sendMedia", "fileName", "a.txt");
    assert_eq!(gateway.bodies("sendMedia").len(), 1);
}

#[test]
fn a_bots_group_needs_no_mention_and_hears_of_its_cards() {
    let server = obedient(&[]);
    let (gateway, site, project) = start(project().using(&server));
    gateway.write(USER, USER, "/newsession ada");
    gateway.tells(GROUP, "I am ada");
    assert_eq!(gateway.bodies("group/create")[0]["participants"], json!(["12025550100"]));
    wait_until(|| {
        gateway.bodies("updateGroupPicture").iter().any(|body| body["image"].as_str().unwrap().starts_with("iVBOR"))
    });
    gateway.write(GROUP, LINKED_USER, "/rename grace");
    gateway.gets("updateGroupSubject", "subject", "grace");

    let other = "120363000000000002@g.us";
    gateway.write(other, USER, "Among ourselves");
    let mut called = gateway.take(other, LINKED_USER, json!({"conversation": "@90009 Hello bot"}));
    called["contextInfo"] = json!({"mentionedJid": ["90009@lid"]});

    gateway.announce(&called);
    gateway.tells(other, "All done.");
    assert_eq!(server.requests().len(), 1);
    assert!(server.last_message(0).ends_with("Hello bot"));

    gateway.write(GROUP, LINKED_USER, "From the phone");
    shows(&site, "bot-1", "From the phone");
    gateway.tells(GROUP, "All done.");
    project.run(&["board", "add", "Run touch a", "--check", "test -f a", "--bot", "grace"]).succeeds();
    gateway.tells(GROUP, "check passed: `test -f a`");
}

#[test]
#[ignore = "needs Chromium and node; scripts/test runs it"]
fn a_group_and_the_web_app_show_one_conversation() {
    let server = obedient(&[]);
    let (gateway, site, project) = start(project().using(&server));
    project.run(&["bot", "add", "ada"]).succeeds();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            gateway.tells(GROUP, "💻 From the browser");
            gateway.tells(GROUP, "All done.");
            gateway.write(GROUP, LINKED_USER, "From the phone");
        });
        drive(&project, &site, "whatsapp");
    });
    wait_until(|| gateway.texts_in(GROUP).len() == 4);
    assert_eq!(gateway.texts_in(GROUP)[1..], ["💻 From the browser", "All done.", "All done."]);
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn an_image_and_a_document_reach_the_model() {
    let server = Server::llamacpp().replies([Response::text("A picture."), ok()]);
    let (gateway, _site, _project) = start(project().using(&server).variable("TAYRA_IMAGES", "on"));
    gateway.attach(
        json!({"imageMessage": {"caption": "What is it?", "mimetype": "text/plain"}}),
        include_bytes!("../../../../web/assets/icon.png"),
    );
    gateway.tells(USER, "A picture.");
    gateway.attach(json!({"documentMessage": {"fileName": "../notes.txt"}}), b"Words in a file");
    gateway.tells(USER, "All done.");
    assert_holds(&server.requests()[1].to_string(), &["What is it?", "data:image/png;base64", "Words in a file"]);
}

#[test]
#[ignore = "needs whisper.cpp and espeak-ng; scripts/test runs it"]
fn a_voice_note_is_transcribed() {
    let server = obedient(&[]);
    let (gateway, _site, project) = start(with_voice(project().using(&server)));
    gateway.attach(json!({"audioMessage": {"ptt": true}}), &std::fs::read(project.home.join("speech.wav")).unwrap());
    gateway.tells(USER, "All done.");
    assert_holds(&server.last_message(0).to_lowercase(), &["the test"]);
}

#[test]
fn a_stranger_a_missing_secret_a_large_file_a_malformed_body_and_history_reach_no_model() {
    let server = obedient(&[]);
    let (gateway, site, _project) = start(project().using(&server));
    gateway.write(STRANGER, STRANGER, "Hello");
    gateway.write("12025550100@lid", "12025550100@lid", "A linked id with the same digits");
    let mut data = json!({"key": {"id": "A", "remoteJid": USER}, "message": {"conversation": "Hello"}});
    let body = json!({"event": "messages.upsert", "data": data}).to_string();
    for headers in [&[][..], &[("x-webhook-secret", "wrong")], &[("Cookie", &*site.cookie)]] {
        assert_eq!(site.send("POST /webhook/whatsapp", headers, body.as_bytes()).status, 401);
    }
    for body in ["{", "[]", r#"{"event": "messages.upsert", "data": {"key": 5}}"#] {
        assert_eq!(gateway.call(body), Some(400));
    }
    data["messageTimestamp"] = json!(1_700_000_000);
    assert_eq!(gateway.announce(&data), Some(200));
    gateway.attach(json!({"documentMessage": {"fileLength": {"low": 0, "high": 1}}}), b"Claimed");
    gateway.attach(json!({"documentMessage": {"fileLength": "5"}}), &vec![b'a'; 16 << 20]);
    wait_until(|| gateway.texts_in(USER).len() == 2);
    assert!(gateway.texts_in(USER).iter().all(|text| text.contains("too large")));
    assert_eq!(
        (server.requests().len(), gateway.bodies("sendText").len(), gateway.bodies("getBase64").len()),
        (0, 2, 1)
    );
}

#[test]
fn stop_holds_back_a_message_whose_file_is_still_coming() {
    let server = obedient(&[]);
    let (gateway, _site, _project) = start(project().using(&server));
    gateway.state().download_time = std::time::Duration::from_secs(5);
    gateway.attach(json!({"documentMessage": {"caption": "Apply this"}}), b"Words");
    wait_until(|| !gateway.bodies("getBase64").is_empty());
    gateway.write(USER, USER, "/stop");
    gateway.tells(USER, "Stopped.");
    assert!(server.requests().is_empty());
}

#[test]
fn a_direct_chat_follows_the_folder_of_the_server() {
    let (gateway, mut site, mut project) = start(project().using(&obedient(&[])).file("inner/keep", ""));
    gateway.write(USER, USER, "Hello");
    gateway.tells(USER, "All done.");
    assert!(site.stop());
    (project.root, gateway.state().webhook) = (project.root.join("inner"), json!(null));
    let _site = Site::start(&project, &[]);
    gateway.write(USER, USER, "Please:\nRun touch made");
    wait_until(|| gateway.texts_in(USER).len() == 2);
    assert!(project.has("made"));
}

#[test]
fn a_plan_comes_before_its_question_and_a_no_is_not_taken_for_an_option() {
    let server = crate::team::plans::planning();
    let (gateway, site, _project) = start(project().using(&server));
    gateway.write(USER, USER, "/newsession ada");
    gateway.tells(GROUP, "I am ada");
    crate::serve::say(&site, "bot-1", "/plan Add a port");
    gateway.tells(GROUP, "Which port?");
    gateway.write(GROUP, USER, "no");
    gateway.tells(GROUP, "Is this the plan?");
    assert_eq!(gateway.texts_in(GROUP).iter().rev().nth(1).unwrap(), "1. Write a.txt.");
    assert!(!server.requests().pop().unwrap().to_string().contains("8080"));
}

#[test]
fn a_refusal_with_no_message_is_still_a_sentence() {
    for (status, said) in [(404, "404 and gave no reason, so whatsapp_url"), (502, "502 and gave no reason.")] {
        let other = Server::blank().handling(move |_| Response::raw(status, "text/html", "<h1>No</h1>"));
        let project = Gateway::new(false).serving(project()).variable("TAYRA_WHATSAPP_URL", &other.url);
        project.run(&["whatsapp", "pair"]).exits(1, said);
    }
}
