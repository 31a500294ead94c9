//! The book: positions with their scores and proved results, in a file that grows.
//!
//! It stores no moves. A move is in the book if the position after it is, so transpositions and
//! mirror images need no upkeep.

mod build;
mod census;
mod entry;
mod export;
mod file;
mod import;
mod key;
mod lookup;
mod merge;
mod minimax;
mod notebook;
mod notes;
mod positions;
mod selection;
mod typed;
mod yixin;

pub(crate) use build::{Plan, Worker};
pub(crate) use census::Census;
pub(crate) use file::{BookFile, WritableBook};
pub(crate) use import::Imported;
pub(crate) use lookup::Book;
pub(crate) use notebook::NotebookFile;

#[cfg(test)]
mod tests;
