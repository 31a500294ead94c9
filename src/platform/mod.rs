//! All that the library asks of its platform: a clock, random seeds, threads and memory pages.

#[cfg(all(feature = "js", target_arch = "wasm32"))]
pub(crate) mod js;
#[cfg(feature = "cli")]
mod locks;
#[cfg(feature = "cli")]
mod monitor;
#[cfg(feature = "cli")]
mod ordered;
mod pages;
mod threads;

use std::hash::{BuildHasher, RandomState};

#[cfg(feature = "cli")]
pub(crate) use locks::open_as_only_writer;
#[cfg(feature = "cli")]
pub(crate) use monitor::Monitor;
#[cfg(feature = "cli")]
pub(crate) use ordered::map_in_order;
pub(crate) use pages::{Pages, has_room_for};
pub(crate) use threads::with_helpers;
#[cfg(feature = "cli")]
pub(crate) use threads::{detach, detach_with_large_stack};
/// The standard library's own type, except in WebAssembly, where that one panics.
pub(crate) use web_time::Instant;

/// Whether JavaScript wants the running search to end. It has no other thread from which to say so.
#[inline]
pub(crate) fn is_stopped_by_host() -> bool {
    #[cfg(all(feature = "js", target_arch = "wasm32"))]
    return js::poll();
    #[cfg(not(all(feature = "js", target_arch = "wasm32")))]
    false
}

/// A seed that differs on every call.
pub(crate) fn entropy() -> u64 {
    // The hasher's keys come from the system, except in WebAssembly, which has only the time.
    RandomState::new().hash_one(web_time::SystemTime::now())
}
