//! The process inside the sandbox that starts commands and outlives none of them.

mod command;
mod family;

use std::{
    collections::HashMap,
    io,
    sync::mpsc::{Receiver, channel},
    thread,
};

use self::command::Started;
use crate::wire::{self, Order, Report};

/// The argument that makes the binary a supervisor.
pub const SUPERVISE: &str = "__supervise";

pub(crate) fn report(id: u64, report: &Report, payload: &[u8]) {
    // If tayra is gone, the end of the input is about to say so.
    let _ = wire::send(&mut io::stdout().lock(), id, report, payload);
}

/// Returns when the input closes, with every command ended.
///
/// Only the thread that starts commands is confined. This one stays outside, where Landlock lets no command signal it.
pub fn supervise() {
    family::adopt_orphans();
    let (orders, queue) = channel();
    let worker = thread::spawn(move || obey(&queue));
    let mut input = io::stdin().lock();
    while let Some(order) = wire::receive::<Order>(&mut input) {
        let _ = orders.send(order);
    }
    drop(orders);
    let _ = worker.join();
    family::kill_descendants();
}

fn obey(queue: &Receiver<(u64, Order, Vec<u8>)>) {
    let mut commands: HashMap<u64, Started> = HashMap::new();
    for (id, order, payload) in queue {
        match order {
            Order::Confine { landlock, in_namespaces } => {
                let error = confine(landlock.as_ref(), in_namespaces).err().map(|error| error.to_string());
                report(id, &Report::Ended { error: error.clone() }, &[]);
                if error.is_some() {
                    return;
                }
            }
            Order::Launch(launch) => match Started::launch(id, &launch) {
                Ok(started) => drop(commands.insert(id, started)),
                Err(error) => {
                    report(id, &Report::Ended { error: Some(format!("cannot run {}: {error}", launch.shell)) }, &[])
                }
            },
            Order::Input => commands.get(&id).into_iter().for_each(|command| command.feed(payload.clone())),
            Order::CloseInput => commands.get_mut(&id).into_iter().for_each(Started::close_input),
            Order::Kill => drop(commands.remove(&id)),
        }
    }
}

#[cfg(target_os = "linux")]
fn confine(landlock: Option<&crate::Policy>, in_namespaces: bool) -> io::Result<()> {
    match landlock {
        Some(policy) => crate::landlock::confine(policy),
        None if in_namespaces => crate::landlock::tighten_namespaces(),
        None => Ok(()),
    }
}

#[cfg(not(target_os = "linux"))]
fn confine(landlock: Option<&crate::Policy>, _: bool) -> io::Result<()> {
    landlock.map_or(Ok(()), |_| Err(io::Error::other("Landlock needs Linux")))
}
