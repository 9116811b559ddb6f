//! The new chat, a conversation's pane, and panes side by side.

use maud::{Markup, html};
use serde_json::{Value, json};

use super::{
    Asked, Made, Page,
    frame::{dialog, menu_button},
    from_home, grouped,
    icons::icon,
    items::diff,
};
use crate::{
    App,
    api::panes_of,
    rooms::{Place, Room, Status, all_commands},
};

fn prompt_box(placeholder: &str, extras: Markup) -> Markup {
    html! { form.composer {
        div.suggestions role="listbox" aria-label="Commands" hidden {}
        div.attached {}
        textarea rows="1" placeholder=(placeholder) aria-label="Message" enterkeyhint="send" data-commands=(json!(all_commands().collect::<Vec<_>>()).to_string()) {}
        div.controls {
            button.plain type="button" data-attach aria-label="Attach a file" title="Attach a file" { (icon("attach")) }
            input type="file" multiple hidden;
            button.plain type="button" data-record aria-label="Record a voice note" title="Record a voice note" aria-pressed="false" { (icon("voice")) }
            button.plain.model type="button" data-model title="Choose the model" { "Model" }
            (extras)
            span.spacer {}
            button.plain.stop type="button" data-stop aria-label="Stop" title="Stop (Esc)" hidden { (icon("stop")) }
            button.primary.send aria-label="Send" title="Send (Enter)" { (icon("send")) }
        }
    } }
}

pub(super) fn home(app: &App, _: &Asked) -> Made {
    let (config, recent) = (app.config()?, app.rooms.catalog.list(&app.base, "", 4)?.0);
    let latest = recent.iter().find(|entry| entry.host.is_none()).map(|entry| entry.folder.clone());
    let folder = Some(config.cwd.display().to_string())
        .filter(|_| !config.needs_a_project_folder())
        .or(latest)
        .unwrap_or_default();
    let hosts = config.settings().ssh_hosts.unwrap_or_default();
    let body = html! {
        header.bar.phone { (menu_button()) }
        div.home data-new {
            h1 { "What shall we work on?" }
            (prompt_box("Describe a task, or type / for commands", html! {}))
            div.where {
                @if !hosts.is_empty() { select name="host" aria-label="Machine" { option value="" { "This machine" } @for host in &hosts { option { (host) } } } }
                input name="folder" value=(from_home(&folder)) aria-label="Project folder" placeholder="The project's folder" spellcheck="false";
                button type="button" data-browse { (icon("folder")) "Browse" }
            }
            div.tiles { @for entry in &recent { (super::tools::tile(entry)) } }
        }
    };
    Ok(Page { is_bare: true, ..Page::new("New chat", body) })
}

/// Its items come over the socket.
fn pane(room: &Room, window: Option<&str>) -> Markup {
    let (status, id) = (room.status(), &room.id);
    let act = |command: &str, name: &str, words: &str| html! { button.plain type="button" data-say=(command) aria-label=(words) title=(words) { (icon(name)) } };
    html! { section.pane data-session=(id) aria-label={ "Conversation " (status.title) } {
        header.bar {
            @if window.is_none() { (menu_button()) }
            div.heading {
                @if window.is_none() { h1 data-part="title" { (status.title) } } @else { h2 data-part="title" { (status.title) } }
                small data-part="place" {}
            }
            div.actions {
                @if let Place::Card(card) = room.place { a.button href={ "/cards/" (card) } { "The card" } }
                @if !room.is_read_only() { (act("/diff", "diff", "Show the last changes")) (act("/undo", "undo", "Undo the last changes")) }
                @match window {
                    Some(window) => form data-post="/api/layout" {
                        input type="hidden" name="window" value=(window); input type="hidden" name="remove" value=(id);
                        button.plain aria-label="Close this pane" title="Close this pane" { (icon("close")) }
                    },
                    None => details.dropdown {
                        summary.plain aria-label="More" { (icon("more")) }
                        div.card {
                            form data-post="/api/layout" { input type="hidden" name="add" data-list value=(id); button.plain { "Open side by side" } }
                            @if !room.is_read_only() { form data-post={ "/api/sessions/" (id) "/release" } { button.plain { "Release for a terminal" } } }
                        }
                    },
                }
            }
        }
        div.scroll tabindex="0" {
            div.thread { button.earlier type="button" hidden { "Show earlier messages" } div.items {} }
        }
        div.dock {
            div data-part="ask" aria-live="assertive" {}
            div.strip data-part="children" {}
            div data-part="waiting" {}
            div.activity data-part="activity" {}
            p.unseen role="status" data-part="said" {}
            @if !room.is_read_only() {
                (prompt_box("Message", html! { button.plain type="button" data-plan aria-pressed="false" title="Plan before changing anything" { "Plan" } small.context data-part="context" {} }))
            }
        }
    } }
}

/// The pieces of a pane that follow its status.
pub(crate) fn parts(room: &str, status: &Status) -> Value {
    let ask = html! { @if let Some(ask) = &status.ask {
        form.ask data-ask=(ask.id) aria-label="A question" {
            p.title { (ask.title) }
            @if ask.detail.contains("\n@@") { (diff(&ask.detail)) } @else if !ask.detail.is_empty() { pre tabindex="0" { (ask.detail) } }
            div.options { @for (at, option) in ask.options.iter().enumerate() { button.primary[at == 0] type="button" data-choice=(at) { (option) } } }
            @if let Some(words) = ask.own_words { div.inline { input aria-label=(words) placeholder=(words) required; button { "Reply" } } }
        }
    } };
    let children = html! { @for child in status.children.iter().filter(|_| status.is_busy) {
        a.chip href={ "/s/" (room) "~" (child.name.replace('/', "~")) } {
            span class={ "dot " (child.state.name()) } {} b { (child.name) }
            small { @if child.state.is_live() && !child.activity.is_empty() { (child.activity) } @else { (child.state.name()) } }
        }
    } };
    let activity = html! { @if status.is_busy && status.ask.is_none() {
        span.dot.running {} span { (status.activity) }
        @if let Some((done, total)) = status.prefill { progress max=(total) value=(done) aria-label="Prompt read" {} small { (grouped(done as i64)) " of " (grouped(total as i64)) " tokens" } }
    } };
    json!({
        "title": html! { @if status.title.is_empty() { "New chat" } @else { (status.title) } }.0,
        "place": html! { (from_home(&status.folder)) @if status.is_in_a_terminal { " · in a terminal" } }.0,
        "context": status.context.map(|(used, window)| format!("{}% of {}k", 100 * used / window.max(1), window / 1024)).unwrap_or_default(),
        "waiting": html! { @for text in &status.waiting { p.waiting { small { "Waiting" } span { (text) } } } }.0,
        "said": if status.is_busy { "Working." } else { "Ready." },
        "ask": ask.0, "children": children.0, "activity": activity.0,
    })
}

pub(super) fn session(app: &App, asked: &Asked) -> Made {
    let room = app.rooms.room(&asked.id)?;
    let title = Some(room.status().title).filter(|title| !title.is_empty()).unwrap_or("Chat".into());
    Ok(Page { is_bare: true, ..Page::new(&title, pane(&room, None)) })
}

pub(super) fn panes(app: &App, Asked { window, .. }: &Asked) -> Made {
    let (db, title) = (app.base.db()?, if window.is_empty() { "Side by side" } else { window });
    let rooms: Vec<_> = panes_of(&db, window)?.0.iter().filter_map(|id| app.rooms.room(id).ok()).collect();
    let (bots, recent) = (db.bots()?, app.rooms.catalog.list(&app.base, "", 50)?.0);
    let adding = html! { form.stack data-post="/api/layout" {
        input type="hidden" name="window" value=(window);
        label { "A bot or a session" select name="add" data-list required {
            @for bot in &bots { option value={ "bot-" (bot.id) } { (bot.avatar) " " (bot.name) } }
            @for entry in &recent { option value=(entry.id) { (entry.title) } }
        } }
        button.primary { "Add" }
    } };
    let body = html! {
        header.bar { (menu_button()) h1 { (title) } div.actions { button type="button" data-open="add-pane" { (icon("new")) "Add a pane" } } }
        @if rooms.is_empty() { p.empty { "Add bots or sessions to follow them side by side. The layout is the same on all your devices." } }
        div.tabs role="group" aria-label="Panes" {
            @for (at, room) in rooms.iter().enumerate() { button.plain type="button" data-tab=(room.id) aria-pressed=(at == 0) { (room.status().title) } }
        }
        div.panes { @for room in &rooms { (pane(room, Some(window))) } }
        (dialog("add-pane", "Add a pane", adding))
    };
    Ok(Page { is_bare: true, ..Page::new(title, body) })
}
