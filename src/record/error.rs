//! What goes wrong in reading or writing a record.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::game::Rule;

/// Why a record could not be read or written, or may have been misread. The message names the
/// cause and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    message: String,
    pub(crate) hint: Option<Hint>,
    pub(crate) coded: Option<Coded>,
}

/// A message in a form that a page can translate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Coded {
    pub(crate) code: &'static str,
    values: Vec<String>,
}

/// A setting of the reader that may be to blame. Each interface has its own name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// The game was read under this rule, and may have been played under another.
    OtherRule(Rule),
    /// The record names a rule that is not known.
    GiveRule,
    /// The record has no size, and the board that was assumed is too small.
    GiveSize,
    SizeConflict {
        written: usize,
        given: usize,
    },
    /// The record is past a limit on its size.
    TooLarge,
}

impl RecordError {
    pub(super) fn new(message: String, hint: Option<Hint>) -> RecordError {
        RecordError { message, hint, coded: None }
    }

    /// The message `template`, with one of `values` for each `{}`.
    pub(super) fn coded(
        code: &'static str,
        template: &str,
        values: &[&dyn Display],
    ) -> RecordError {
        let values = Vec::from_iter(values.iter().map(ToString::to_string));
        let fillings = values.iter().map(String::as_str).chain(std::iter::repeat(""));
        let message = template.split("{}").zip(fillings).flat_map(<[&str; 2]>::from).collect();
        RecordError { message, hint: None, coded: Some(Coded { code, values }) }
    }

    pub(super) fn with_hint(self, hint: Option<Hint>) -> RecordError {
        RecordError { hint, ..self }
    }

    pub(super) fn on_line(self, line: usize) -> RecordError {
        RecordError { message: format!("line {line}: {}", self.message), ..self }
    }

    /// The same cause in other words.
    pub(super) fn worded(self, message: String) -> RecordError {
        RecordError { message, ..self }
    }

    pub(crate) fn too_large(message: String) -> RecordError {
        RecordError::new(message, Some(Hint::TooLarge))
    }

    /// The whole chain of causes as one message, so that `anyhow` stays out of the public API.
    pub(super) fn flatten(error: anyhow::Error) -> RecordError {
        let message = format!("{error:#}");
        match error.downcast::<RecordError>() {
            Ok(cause) => cause.worded(message),
            Err(_) => RecordError::new(message, None),
        }
    }
}

impl Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for RecordError {}

/// The start of a piece of input, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}
