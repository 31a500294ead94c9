//! `read` and `write`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;

use super::fields::Fields;
use super::position::{self, Position};
use super::reply::{Answer, Body, Code, Refusal};
use crate::game::Game;
use crate::protocol::lines::quote;
use crate::record::{Format, Hint, Reader, Record, RecordError};

const FORMATS: [(&str, Format); 4] =
    [("sgf", Format::Sgf), ("psq", Format::Psq), ("pos", Format::Pos), ("json", Format::Json)];
/// The most games in one reply, which is held in memory.
const MAX_COUNT: u64 = 10_000;

pub(super) fn read(fields: &mut Fields) -> Answer<Body> {
    let mut reader = match (fields.text("text")?, fields.text("base64")?) {
        (Some(text), None) => Reader::from_text(text),
        (None, Some(digits)) => {
            let refusal = |error| Refusal::bad_request(format!("base64 is not valid: {error}"));
            Reader::from_bytes(BASE64.decode(digits).map_err(refusal)?)?
        }
        _ => return Err(Refusal::bad_request("read needs either text or base64")),
    };
    if let Some(size) = position::size(fields)? {
        reader = reader.size(size);
    }
    if let Some(rule) = position::rule(fields)? {
        reader = reader.rule(rule);
    }
    let number = fields.number("game", 1..=u32::MAX.into())?.unwrap_or(1) as usize;
    let count = fields.number("count", 1..=MAX_COUNT)?;

    let mut records = reader.records();
    let missing = |cause| Err(Refusal::new(Code::BadRecord, cause));
    let first = match records.by_ref().take(number).enumerate().last() {
        Some((index, record)) if index + 1 == number => record,
        Some((index, _)) => return missing(format!("the last game is number {}", index + 1)),
        None => return missing("it holds no game".to_owned()),
    };
    let body = match count {
        None => game(first)?,
        Some(count) => {
            let chosen = std::iter::once(first).chain(&mut records).take(count as usize);
            Body::default().with_answers("games", chosen.map(game))
        }
    };
    Ok(body.with("more", &records.next().is_some()))
}

fn game(record: Result<Record, RecordError>) -> Answer<Body> {
    let record = record?;
    Ok(Body::default()
        .with_json("record", &record.to_text(Format::Json)?)
        .with("warnings", &Vec::from_iter(record.warnings().map(with_advice))))
}

pub(super) fn write(fields: &mut Fields, like: &Game) -> Answer<Body> {
    let name = fields.text("format")?.unwrap_or_else(|| "sgf".to_owned());
    let Some(&(_, format)) = FORMATS.iter().find(|&&(known, _)| known == name) else {
        let known = FORMATS.map(|(name, _)| name).join(", ");
        let cause = format!("format must be one of {known}, not {}", quote(&name));
        return Err(Refusal::bad_request(cause));
    };
    let record = match fields.json("record") {
        Some(json) if json.starts_with('{') => json.parse()?,
        Some(_) => return Err(Refusal::bad_request("record must be an object, as read gives")),
        None => {
            let Position { game, setup } = Position::read(fields, like)?;
            record_of(game, setup)
        }
    };
    Ok(Body::default()
        .with("text", &record.to_text(format)?)
        .with("warnings", &Vec::from_iter(record.warnings().map(with_advice))))
}

fn record_of(game: Game, setup: usize) -> Record {
    let mut record = Record::new(game);
    if setup > 0 {
        record.setup = setup;
    }
    record
}

/// The message, and the field that may mend it.
fn with_advice(error: &RecordError) -> String {
    match error.hint {
        None | Some(Hint::SizeConflict { .. }) => error.to_string(),
        Some(Hint::OtherRule(rule)) => format!("{error} (if not {rule}, give the rule)"),
        Some(Hint::GiveRule) => format!("{error} (give the rule)"),
        Some(Hint::GiveSize) => format!("{error} (give the size)"),
    }
}

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Refusal {
        Refusal::new(Code::BadRecord, with_advice(&error))
    }
}
