//! The engine's futures stay on one thread, so each thread that holds a session runs an executor of its own.

use std::time::Duration;

use crate::Error;

/// For a thread that holds a session: as much as a main thread has.
pub const STACK_BYTES: usize = 8 << 20;

pub fn block_on<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| Error::Failed(format!("Cannot start: {error}.")))?;
    let result = runtime.block_on(work);
    // Long enough for a write in flight to land; an interrupted search is not waited for.
    runtime.shutdown_timeout(Duration::from_millis(500));
    result
}
