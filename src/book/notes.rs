//! Joins what several files or games say of one position.

use std::collections::HashSet;

use crate::engine::Notes;

/// Notes that take in others, each in a time that does not grow with those before it.
pub(super) struct JoinedNotes {
    claims: Notes,
    label: Text,
    comment: Text,
}

impl JoinedNotes {
    pub(super) fn new(notes: &Notes) -> JoinedNotes {
        let (label, comment) = (Text::new(" "), Text::new("\n"));
        let mut joined = JoinedNotes { claims: Notes::default(), label, comment };
        joined.add(notes);
        joined
    }

    /// The first claim stands.
    pub(super) fn add(&mut self, other: &Notes) {
        self.claims.claim = self.claims.claim.or(other.claim);
        self.claims.claimed_score = self.claims.claimed_score.or(other.claimed_score);
        self.label.add(&other.label);
        self.comment.add(&other.comment);
    }

    pub(super) fn finish(self) -> Notes {
        Notes { label: self.label.whole, comment: self.comment.whole, ..self.claims }
    }
}

/// Words or lines.
struct Text {
    gap: &'static str,
    whole: String,
    parts: HashSet<String>,
}

impl Text {
    fn new(gap: &'static str) -> Text {
        Text { gap, whole: String::new(), parts: HashSet::new() }
    }

    /// Adds all of `text`, unless no part of it is new.
    fn add(&mut self, text: &str) {
        let (gap, known) = (self.gap, self.parts.len());
        self.parts.extend(text.split(gap).filter(|part| !part.is_empty()).map(String::from));
        if self.parts.len() == known {
            return;
        }
        let framed = |text: &str| [gap, text, gap].concat();
        let is_longer = text.len() > self.whole.len();
        if self.whole.is_empty() || is_longer && framed(text).contains(&framed(&self.whole)) {
            text.clone_into(&mut self.whole);
        } else {
            self.whole.extend([gap, text]);
        }
    }
}
