//! The lines that the engine sends.

use std::fmt::Display;

use serde::Serialize;

use crate::game::GameError;
use crate::record::Coded;

/// The most bytes in an id, which is held while its request waits.
const LONGEST_ID: usize = 256;

/// A request's id as JSON text, so that no number is rounded on its way back.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Id(String);

impl Id {
    /// The id of a request that has none.
    pub(super) fn none() -> Id {
        Id("null".to_owned())
    }

    /// Reads the JSON value of the field `name`.
    pub(super) fn read(name: &str, value: &str) -> Answer<Id> {
        let refusal = || {
            Refusal::bad_request(format!(
                "{name} must be a number or a string, of at most {LONGEST_ID} bytes"
            ))
        };
        match value.as_bytes() {
            bytes if bytes.len() > LONGEST_ID => Err(refusal()),
            [b'-' | b'0'..=b'9', ..] => Ok(Id(value.to_owned())),
            // One string has many spellings, and a stop must find it under any of them.
            _ => serde_json::from_str::<String>(value)
                .map(|text| Id(to_json(&text)))
                .map_err(|_| refusal()),
        }
    }

    /// A report on a search that is still running.
    pub(super) fn report(&self, Body(members): Body) -> String {
        format!(r#"{{"id":{}{members}}}"#, self.0)
    }

    /// The one final reply.
    pub(super) fn conclude(&self, answer: Answer<Body>) -> String {
        self.report(answer.unwrap_or_else(|refusal| Body::of(&refusal)).with("done", &true))
    }
}

/// The members of a reply, each with a comma before it.
#[derive(Default)]
pub(super) struct Body(String);

impl Body {
    /// The members of a struct that has some.
    pub(super) fn of(result: &impl Serialize) -> Body {
        let object = to_json(result);
        Body(format!(",{}", &object[1..object.len() - 1]))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn with(self, name: &str, value: &impl Serialize) -> Body {
        self.with_json(name, &to_json(value))
    }

    /// Adds a list of objects, each a result or a refusal. A result must have members.
    pub(super) fn with_answers(self, name: &str, all: impl Iterator<Item = Answer<Body>>) -> Body {
        let object = |answer: Answer<Body>| match answer {
            Ok(Body(members)) => format!("{{{}}}", &members[1..]),
            Err(refusal) => to_json(&refusal),
        };
        self.with_json(name, &format!("[{}]", Vec::from_iter(all.map(object)).join(",")))
    }

    /// Adds a value that is JSON already, such as a record or a proof.
    pub(super) fn with_json(mut self, name: &str, json: &str) -> Body {
        self.0.extend([",\"", name, "\":", json.trim_end()]);
        self
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("numbers and strings always serialise")
}

pub(super) type Answer<T> = Result<T, Refusal>;

/// Why a request was not carried out.
#[derive(Serialize)]
pub(super) struct Refusal {
    error: String,
    code: Code,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Coded>,
}

/// The kind of a refusal, for a program to act on.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Code {
    BadRequest,
    IllegalMove,
    GameOver,
    BadRecord,
    BadProof,
    NoBook,
    #[cfg(feature = "cli")]
    Busy,
    OutOfMemory,
    TooLarge,
}

impl Refusal {
    /// A cause may quote the host's text, so a long one is cut short.
    pub(super) fn new(code: Code, cause: impl Display) -> Refusal {
        const SHOWN: usize = 1000;
        Refusal { error: cause.to_string().chars().take(SHOWN).collect(), code, reason: None }
    }

    pub(super) fn because(self, reason: Option<Coded>) -> Refusal {
        Refusal { reason, ..self }
    }

    /// The same, for a fault in one part of a request.
    pub(super) fn within(self, part: impl Display) -> Refusal {
        Refusal { error: format!("{part}: {}", self.error), ..self }
    }

    pub(super) fn bad_request(cause: impl Display) -> Refusal {
        Refusal::new(Code::BadRequest, cause)
    }

    #[cfg(all(feature = "js", target_arch = "wasm32"))]
    pub(super) fn cause(&self) -> &str {
        &self.error
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Refusal {
        let code = match error {
            GameError::Size(_) => Code::BadRequest,
            GameError::OffBoard(..) | GameError::Occupied(_) => Code::IllegalMove,
            GameError::Over(_) => Code::GameOver,
        };
        Refusal::new(code, error)
    }
}
