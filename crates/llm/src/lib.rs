//! Talking to model servers: who they are, what they serve, and one streamed call.

mod catalog;
mod client;
mod discover;
mod download;
mod endpoint;
mod failure;
mod frames;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod http;
mod output_limit;
mod probe;
mod providers;
mod stream;
mod wait;
mod wire;

pub use catalog::{KnownModel, known_model, known_models};
pub use client::{Client, Target};
pub use discover::{Found, discover, usual_endpoints};
pub use download::{Downloader, Remote};
pub use endpoint::{Api, Endpoint, Quirks, Server, ThinkingStyle};
pub use failure::blames_the_request;
pub use http::{client_builder, post};
pub use probe::{Facts, Listing, describe, list, parameters_in_name};
pub use providers::{Preset, preset, presets};
pub use wire::history_rules;
