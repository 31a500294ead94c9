//! The JSON protocol: one object a line, each way.
//!
//! The core needs no threads or streams. [`request::accept`] answers a line at once or turns it
//! into a search, and [`searcher::Searcher`] runs that search. `stream` drives both for a host
//! that keeps talking during a search, and [`JsonSession`] for one that calls.

mod evaluate;
mod fields;
mod limits;
mod openings;
#[cfg(feature = "cli")]
mod outbox;
mod position;
#[cfg(feature = "cli")]
mod queue;
mod records;
mod reply;
mod request;
mod searcher;
mod session;
mod status;
#[cfg(feature = "cli")]
mod stream;
#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod wasm;

pub use session::JsonSession;
#[cfg(feature = "cli")]
pub(super) use stream::run;
