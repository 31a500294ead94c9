//! The JSON protocol: one object a line, each way.
//!
//! The core needs no threads or streams. [`request::accept`] answers a line at once or turns it
//! into a search, and [`searcher::Searcher`] runs that search. [`stream`] drives both for a host
//! that keeps talking during a search, and `wasm` for the JavaScript package.

mod fields;
mod limits;
pub(crate) mod openings;
mod outbox;
mod position;
mod queue;
mod records;
mod reply;
mod request;
pub(crate) mod results;
mod searcher;
mod stream;
#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod wasm;

pub(super) use stream::run;
