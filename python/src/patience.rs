//! Long work, done without the interpreter's lock and ended by Ctrl-C.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use kempelen::core::{Error, Result};
use kempelen::search::Cancel;
use pyo3::prelude::*;

use crate::errors::Raise;

/// The exact solver recurses a thousand actions deep.
const STACK_BYTES: usize = 16 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// Work that is stuck in the user's own code cannot be ended, and after this long is left behind.
const GRACE: Duration = Duration::from_secs(3);

/// Python runs its signal handlers only on the main thread, so the work gets another while this one waits.
pub fn patiently<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (cancel, (sender, receiver)) = (Cancel::default(), channel());
    let (own, receiver) = (cancel.clone(), Mutex::new(receiver));
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(&own)))?;
    let wait = |time| py.detach(|| receiver.lock().expect("it has one user").recv_timeout(time));
    loop {
        match wait(BETWEEN_LOOKS) {
            Ok(result) => return result.raise(),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::failure("the work broke off; this is a bug in Kempelen"))
                    .raise();
            }
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                cancel.cancel();
                drop(wait(GRACE));
            })?,
        }
    }
}
