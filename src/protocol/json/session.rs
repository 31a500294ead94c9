//! The protocol as calls, for a host that queues and stops the searches itself.

use std::time::Duration;

use super::request::{self, Accepted, Defaults};
use super::searcher::Searcher;
use crate::engine::Engine;
use crate::game::Origin;
use crate::search::Limits;

/// An engine that answers requests. Not part of the library's API.
pub struct JsonSession {
    defaults: Defaults,
    searcher: Searcher,
}

impl JsonSession {
    /// The engine gives the defaults for the fields that a request leaves out.
    pub fn new(engine: Engine) -> JsonSession {
        let defaults = Defaults::new(&engine, Limits::default(), Origin::Top);
        JsonSession { defaults, searcher: Searcher::new(engine) }
    }

    /// The final reply to a request, or none if it is a search.
    pub fn answer(&self, line: &str) -> Option<String> {
        match request::accept(line, &self.defaults) {
            Accepted::Answered(reply) | Accepted::Stop { reply, .. } => Some(reply),
            Accepted::Search(_) => None,
        }
    }

    /// The final reply to any request. `report` gets each report, and the pace that was asked for.
    pub fn search(&mut self, line: &str, report: impl Fn(&str, Duration)) -> String {
        match request::accept(line, &self.defaults) {
            Accepted::Answered(reply) | Accepted::Stop { reply, .. } => reply,
            Accepted::Search(search) => {
                let pace = search.pace.unwrap_or_default();
                self.searcher.answer(*search, &|line| report(&line, pace))
            }
        }
    }
}
