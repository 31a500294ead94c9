//! What goes wrong in reading or writing a record.

use std::fmt;

use crate::game::Rule;

/// Why a record could not be read or written, or may have been misread. The message names the
/// cause and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    message: String,
    pub(crate) hint: Option<Hint>,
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
        RecordError { message, hint }
    }

    pub(crate) fn too_large(message: String) -> RecordError {
        RecordError::new(message, Some(Hint::TooLarge))
    }

    /// The whole chain of causes as one message, so that `anyhow` stays out of the public API.
    pub(super) fn flatten(error: anyhow::Error) -> RecordError {
        let hint = error.downcast_ref::<RecordError>().and_then(|cause| cause.hint);
        RecordError::new(format!("{error:#}"), hint)
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for RecordError {}

/// The start of a piece of input, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}
