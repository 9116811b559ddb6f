//! The lines that a client sends on standard input.

use std::io::{self, BufRead, Read};

use tokio::sync::mpsc::{Receiver, channel};

const MAX_LINE_BYTES: u64 = 64 << 20;

/// `read` runs on a thread of its own, on each line that is not blank or on why it was refused.
pub fn each<T: Send + 'static>(read: fn(Result<&str, String>) -> Option<T>) -> Receiver<T> {
    let (sender, receiver) = channel(64);
    std::thread::spawn(move || {
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
            let item = if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                let _ = input.skip_until(b'\n');
                read(Err(format!("A line may be up to {} MiB.", MAX_LINE_BYTES >> 20)))
            } else {
                tayra_protocol::replace_lone_surrogates(&mut line);
                Some(encoding_rs::UTF_8.decode(&line).0.trim())
                    .filter(|text| !text.is_empty())
                    .and_then(|text| read(Ok(text)))
            };
            item.into_iter().for_each(|item| drop(sender.blocking_send(item)));
            line.clear();
        }
    });
    receiver
}
