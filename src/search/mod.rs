//! Alpha-beta search.

mod analysis;
mod limits;

pub use analysis::{Analysis, Line, Score};
pub use limits::{Clock, Limits, Stop};
