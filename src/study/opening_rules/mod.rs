//! Opening rules, which keep a game fair: one player places stones, and the other may swap.

mod advice;
mod choice;
mod probe;
mod renju;
mod rule;
mod stage;
mod swap2;

pub(crate) use advice::{Advice, advise};
pub(crate) use rule::{MOST_OFFERS, OpeningRule};
pub(crate) use stage::{Declarations, Stage};

#[cfg(test)]
mod tests;
