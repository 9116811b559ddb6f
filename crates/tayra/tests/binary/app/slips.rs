//! What a slip of the hand or an unlucky paste must not do.

use serde_json::json;
use tayra_testkit::{Response, Server, Terminal};

use super::{ESC, UP, last_prompt, open, pause, shop, stalling};
use crate::{assert_holds, bash, ok, write};

#[test]
fn a_folded_paste_is_never_a_command_even_when_it_is_recalled() {
    let server = Server::llamacpp().replies([ok()]);
    let project = shop(&server).file("basket.py", "");
    let mut terminal = open(&project);
    for start in ["!true", "/undo", "![logo]"] {
        let text = format!("{start}\n\n\n\n\n\ntouch ran");
        terminal.paste(&text).enter("", "All done.").press(UP).shows("lines]").enter("", "All done.");
        assert_eq!(last_prompt(&server), text);
    }
    assert!(!project.has("ran") && server.requests().len() == 6);
}

#[test]
fn a_waiting_command_is_not_joined_to_a_waiting_prompt() {
    let server = Server::llamacpp().replies([stalling("Half way,"), ok()]);
    let project = shop(&server);
    let mut terminal = open(&project);
    terminal.press("Go\r").shows("Half way,").press("!ls\rtouch up\x1b\r").shows("queued: touch up");
    terminal.press(ESC).shows("Not run: !ls").shows("› touch up").enter("", "All done.");
    assert!(!project.has("up") && last_prompt(&server).ends_with("touch up"));
}

#[test]
fn a_command_found_by_its_description_is_only_filled_in() {
    let server = Server::llamacpp().replies([Response::calls(&[write("a", "")]), ok()]);
    let project = shop(&server);
    open(&project).enter("Go", "All done.").press("/changes").shows("▸ /undo").press("\r").lacks("▸").shows("› /undo");
    assert!(project.has("a"));
}

#[test]
fn a_lasting_yes_takes_two_keys_and_a_stop_says_that_nothing_ran() {
    let server =
        Server::llamacpp().replies([bash("touch a"), bash("touch b")].chunks(1).map(Response::calls).chain([ok()]));
    let project = shop(&server).config("permissions = 'manual'");
    let mut terminal = open(&project);
    terminal.press("Go\r").shows("Allow this");
    pause();
    terminal.press("s").shows("▸ s");
    assert!(!project.has("a"));
    terminal.press("\r").shows("Yes, for this session; /permissions").shows("touch b").shows("Allow this");
    terminal.press(ESC).shows("Not run: the run was interrupted");
    assert!(project.has("a") && !project.has("b"));
}

#[test]
fn a_model_named_alone_is_the_providers_own_and_a_wrong_one_changes_nothing() {
    let listing = json!({"data": [{"id": "one"}, {"id": "two"}]});
    let server = Server::blank().serving("/v1/models", listing).replies([ok()]);
    let mut project = crate::project().variable("VLLM_BASE_URL", "http://127.0.0.1:9");
    project.root = project.home.join("shop");
    let project = project.file("a", "");
    let mut terminal = Terminal::start(&project, &["--base-url", &server.url, "--model", "one"], 100, 40);
    terminal.shows("% of").enter("/model two", "Using custom/two").enter("/model vllm/x", "✗").enter("Go", "All done.");
    assert_eq!(server.requests()[0]["model"], "two");
}

#[test]
fn settings_take_effect_at_once_and_can_be_removed() {
    let server = Server::llamacpp().replies([ok()]);
    let project = shop(&server);
    let mut terminal = open(&project);
    terminal.enter("Public", "All done.").enter("/settings no_session true", "Saved").enter("Private", "All done.");
    assert_holds(&server.requests()[1].to_string(), &["Public", "Private"]);
    terminal.enter("/settings no_session default", "Removed").enter("Again", "All done.");
    let kept = project.sessions().into_iter().chain([project.home.join(".local/share/tayra/history.jsonl")]);
    let kept: String = kept.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    assert!(kept.contains("Again") && !kept.contains("Private"));
    terminal.enter("/settings shell /nope", "Cannot run the shell");
    terminal
        .enter("/settings deny rm", "Saved")
        .enter("/settings deny curl", "Saved")
        .press("/permissions\r")
        .shows("rm, curl");
    assert_eq!(
        std::fs::read_to_string(project.home.join(".config/tayra/config.toml")).unwrap(),
        "deny = [\"rm\", \"curl\"]\n"
    );
}

#[test]
fn a_fork_is_told_of_an_undo_and_a_rewind_gives_back_attachments() {
    let server = Server::llamacpp().replies([Response::calls(&[write("a", "")]), ok()]);
    let project = shop(&server);
    let mut terminal = open(&project);
    terminal
        .enter("Go", "All done.")
        .press("/fork\r")
        .shows("From here")
        .press("\r")
        .shows("Forked")
        .lacks("esc stops");
    terminal.enter("/undo", "removed a").enter("See @basket.py now", "All done.");
    assert_holds(&last_prompt(&server), &["I took back"]);
    terminal.press("/rewind\r").shows("which step").press("\r").shows("› See @basket.py now");
}

#[test]
fn a_bare_tilde_is_the_home_folder_and_not_a_new_one() {
    let server = Server::llamacpp();
    let mut project = shop(&server);
    project.root = project.home.clone();
    let mut terminal = Terminal::start(&project, &["--sandbox", "auto"], 100, 40);
    terminal.shows("Which project folder?").press("~\r").shows("Working in ~").lacks("Create ~");
    assert!(!project.has("~"));
}
