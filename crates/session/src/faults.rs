//! Errors from rules whose code can fail, as a game written in Python can.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use kempelen_core::{Error, Result};
use kempelen_search::Cancel;

struct Watch {
    cancel: Cancel,
    error: OnceLock<Error>,
}

/// Carries errors past the traits, which cannot fail. Rules that meet one [`report`](Self::report) it and
/// give any answer that is safe. Whatever was being done with them then stops, and fails with that error.
#[derive(Clone)]
pub struct Faults {
    watches: Arc<Mutex<Vec<Arc<Watch>>>>,
    host: fn(&mut dyn FnMut()),
}

impl Faults {
    /// `host` is handed each piece of long work, and must do it at once on the same thread. An
    /// interpreter can so get ready for that thread once, and not at every call.
    pub fn new(host: fn(&mut dyn FnMut())) -> Self {
        Self { watches: Arc::default(), host }
    }

    fn watches(&self) -> MutexGuard<'_, Vec<Arc<Watch>>> {
        self.watches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends all guarded work that is under way.
    pub fn report(&self, error: &Error) {
        for watch in self.watches().iter() {
            watch.error.get_or_init(|| error.clone());
            watch.cancel.cancel();
        }
    }

    /// Does `work` under a switch that `cancel` or a report turns off. A report takes the place of its result.
    pub fn guard<T>(&self, cancel: &Cancel, work: impl FnOnce(&Cancel) -> Result<T>) -> Result<T> {
        let (mut work, mut result) = (Some(work), None);
        (self.host)(&mut || result = work.take().map(|work| self.watch(cancel, work)));
        result.unwrap_or_else(|| Err(Error::failure("the rules can no longer be run")))
    }

    /// The same for a moment's work, which needs no host.
    pub(crate) fn watch<T>(
        &self,
        cancel: &Cancel,
        work: impl FnOnce(&Cancel) -> Result<T>,
    ) -> Result<T> {
        let watch = Arc::new(Watch { cancel: cancel.branch(), error: OnceLock::new() });
        self.watches().push(watch.clone());
        let result = work(&watch.cancel);
        self.watches().retain(|other| !Arc::ptr_eq(other, &watch));
        watch.error.get().cloned().map_or(result, Err)
    }
}
