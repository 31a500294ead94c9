//! State that threads share and wait on.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A mutex with its condition variable. A panic elsewhere does not make it unusable.
#[derive(Default)]
pub(crate) struct Monitor<T> {
    state: Mutex<T>,
    changed: Condvar,
}

impl<T> Monitor<T> {
    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks the state as soon as it meets `condition`.
    pub(crate) fn when(&self, condition: impl Fn(&T) -> bool) -> MutexGuard<'_, T> {
        let waited = self.changed.wait_while(self.lock(), |state| !condition(state));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets go of the state until it may have changed, or `timeout` has passed.
    pub(crate) fn wait<'a>(
        &self,
        state: MutexGuard<'a, T>,
        timeout: Option<Duration>,
    ) -> MutexGuard<'a, T> {
        match timeout {
            None => self.changed.wait(state).unwrap_or_else(PoisonError::into_inner),
            Some(timeout) => {
                self.changed.wait_timeout(state, timeout).unwrap_or_else(PoisonError::into_inner).0
            }
        }
    }

    /// Wakes all who wait.
    pub(crate) fn notify(&self) {
        self.changed.notify_all();
    }
}
