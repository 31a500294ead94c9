//! `read` and `write`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use serde::Deserialize;

use super::fields::Fields;
use super::position::{self, Position};
use super::reply::{Answer, Body, Code, Refusal};
use crate::game::{Game, MAX_SIZE, Origin};
use crate::protocol::quote;
use crate::record::{Format, Hint, MAX_MIB, Reader, Record, RecordError, svg};
use crate::results::Explained;
use crate::study::review::Fault;
use crate::study::review::notes::{Note, annotate};
use crate::study::review::reason::Reason;

const FORMATS: [(&str, Format); 5] = [
    ("sgf", Format::Sgf),
    ("psq", Format::Psq),
    ("pos", Format::Pos),
    ("json", Format::Json),
    ("lib", Format::Lib),
];
const WARNINGS: [&str; 2] = ["warnings", "warning_codes"];
const LEFT_OUT: [&str; 2] = ["left_out", "left_out_codes"];
/// The most games in one reply, which is held in memory.
const MAX_COUNT: u64 = 10_000;
/// A list of games ends early once it has this many bytes.
const FULL_PAGE: usize = 8 << 20;
/// A host pays hundreds of bytes for each node of a reply. The limit is the same both ways, so that
/// whatever is written can be read.
const MAX_NODES: usize = 500_000;
/// How many times its size a gzipped file may grow. Real records stay under 20.
const MAX_GROWTH: u64 = 100;

pub(super) fn read(fields: &mut Fields, origin: Origin) -> Answer<Body> {
    let mut reader = match (fields.text("text")?, fields.text("base64")?) {
        (Some(text), None) => Reader::from_text(fitting(text)?),
        (None, Some(digits)) => {
            let refusal = |error| Refusal::bad_request(format!("base64 is not valid: {error}"));
            let bytes = fitting(BASE64.decode(digits).map_err(refusal)?)?;
            let mib = (bytes.len() as u64 * MAX_GROWTH).div_ceil(1 << 20).min(MAX_MIB);
            Reader::unpacking(bytes, mib << 20)?
        }
        _ => return Err(Refusal::bad_request("read needs either text or base64")),
    };
    if let Some(size) = position::size(fields, "size")? {
        reader = reader.size(size);
    }
    if let Some(rule) = position::rule(fields, "rule")? {
        reader = reader.rule(rule);
    }
    let default_size = position::size(fields, "default_size")?;
    reader = reader.defaults(default_size, position::rule(fields, "default_rule")?);
    let number = fields.number("game", 1..=u32::MAX.into())?.unwrap_or(1) as usize;
    let count = fields.number("count", 1..=MAX_COUNT)?;
    let at = fields.text("at")?;

    let reader = reader.origin(origin).most_nodes(at.is_none().then_some(MAX_NODES));
    let missing = |cause| Refusal::new(Code::BadRecord, cause);
    let (first, mut records) = reader.records_from(number).map_err(missing)?;
    let game = |record: Result<Record, RecordError>| game(record?, at.as_deref(), origin);
    let body = match count {
        None => game(first)?,
        Some(count) => {
            let mut games =
                std::iter::once(first).chain(&mut records).take(count as usize).map(game);
            let mut bytes = 0;
            let page = std::iter::from_fn(|| {
                let game = (bytes < FULL_PAGE).then(|| games.next())??;
                bytes += game.as_ref().map_or(0, Body::len);
                Some(game)
            });
            Body::default().with_answers("games", page)
        }
    };
    Ok(body.with("more", &records.next().is_some()))
}

/// With `at`, the record is cut down to the variations through that position.
fn game(mut record: Record, at: Option<&str>, origin: Origin) -> Answer<Body> {
    if let Some(moves) = at {
        record.go_to(moves, origin)?;
        record.prune();
    }
    record.ensure_within(MAX_NODES)?;
    let body = Body::default().with_json("record", &fitting(record.to_text(Format::Json)?)?);
    Ok(with_messages(body, WARNINGS, record.warnings()))
}

pub(super) fn write(fields: &mut Fields, like: &Game, origin: Origin) -> Answer<Body> {
    let name = fields.text("format")?.unwrap_or_else(|| "sgf".to_owned());
    let format = FORMATS.iter().find(|&&(known, _)| known == name).map(|&(_, format)| format);
    if format.is_none() && name != "svg" {
        let known = FORMATS.map(|(name, _)| name).join(", ");
        let cause = format!("format must be one of {known}, svg, not {}", quote(&name));
        return Err(Refusal::bad_request(cause));
    }
    let mut record: Record = match fields.json("record") {
        Some(json) if json.starts_with('{') => json.parse()?,
        Some(_) => return Err(Refusal::bad_request("record must be an object, as read gives")),
        None => {
            let Position { game, setup, .. } = Position::read(fields, like, origin)?;
            if setup > 0 { Record::with_setup(game, setup) } else { Record::new(game) }
        }
    };
    if let Some(json) = fields.json("review") {
        let refusal = |error| Refusal::bad_request(format!("review: {error:#}"));
        add_review(&mut record, json, origin).map_err(refusal)?;
    }
    record.ensure_within(MAX_NODES)?;
    let (bytes, losses) = match format {
        Some(format) => (fitting(record.to_bytes(format, origin)?)?, record.losses(format)),
        None => (picture(&mut record, fields, origin)?.into_bytes(), Vec::new()),
    };
    let body = match format {
        Some(Format::Lib) => Body::default().with("base64", &BASE64.encode(bytes)),
        _ => Body::default().with("text", &String::from_utf8_lossy(&bytes)),
    };
    let body = with_messages(body, WARNINGS, record.warnings());
    Ok(with_messages(body, LEFT_OUT, losses.iter()))
}

fn picture(record: &mut Record, fields: &mut Fields, origin: Origin) -> Answer<String> {
    if let Some(moves) = fields.text("at")? {
        record.go_to(&moves, origin)?;
    }
    let style = svg::Style {
        flipped: false,
        origin,
        hides_numbers: !fields.switch_or("numbers", true)?,
        hides_forbidden: !fields.switch_or("forbidden", true)?,
        is_plain: fields.switch("plain")?,
    };
    Ok(svg::write(record, style))
}

/// Adds messages in English, and their codes if there are any.
fn with_messages<'a>(
    body: Body,
    [name, codes_name]: [&str; 2],
    messages: impl Iterator<Item = &'a RecordError>,
) -> Body {
    let (texts, codes): (Vec<_>, Vec<_>) = messages.map(|it| (with_advice(it), &it.coded)).unzip();
    let body = body.with(name, &texts);
    if codes.is_empty() { body } else { body.with(codes_name, &codes) }
}

/// The part of a move of `review`'s reply that goes into a record.
#[derive(Deserialize)]
struct Reviewed {
    r#move: String,
    black_win_rate: f64,
    verdict: Option<Fault>,
    reason: Option<Explained>,
    best_win_rate: f64,
    line: Vec<String>,
}

fn add_review(record: &mut Record, json: &str, origin: Origin) -> anyhow::Result<()> {
    anyhow::ensure!(json.len() <= MAX_SIZE.pow(2) << 12, "it is longer than any game's");
    let names = origin.on(record.game().size());
    let place = |name: &String| anyhow::Ok(names.place(name.parse()?));
    let note = |Reviewed { r#move, black_win_rate, verdict, reason, best_win_rate, line }| {
        let reason =
            reason.map(|it| place(&it.r#move).map(|point| Reason { cause: it.code, point }));
        let line = line.iter().map(place).collect::<Result<_, _>>()?;
        anyhow::Ok(Note {
            point: place(&r#move)?,
            black_win_rate,
            fault: verdict,
            reason: reason.transpose()?,
            best_win_rate,
            line,
        })
    };
    let notes = serde_json::from_str::<Vec<Reviewed>>(json)?.into_iter().map(note);
    annotate(record, &notes.collect::<Result<Vec<_>, _>>()?, origin)
}

fn fitting<T: AsRef<[u8]>>(file: T) -> Result<T, RecordError> {
    let fits = file.as_ref().len() as u64 <= MAX_MIB << 20;
    let refusal = || RecordError::too_large(format!("the record is larger than {MAX_MIB} MiB"));
    fits.then_some(file).ok_or_else(refusal)
}

/// The message, and the field that may mend it.
fn with_advice(error: &RecordError) -> String {
    match error.hint {
        None | Some(Hint::SizeConflict { .. } | Hint::TooLarge) => error.to_string(),
        Some(Hint::OtherRule(rule)) => format!("{error} (if not {rule}, give the rule)"),
        Some(Hint::GiveRule) => format!("{error} (give the rule)"),
        Some(Hint::GiveSize) => format!("{error} (give the size)"),
    }
}

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Refusal {
        let is_large = error.hint == Some(Hint::TooLarge);
        Refusal::new(if is_large { Code::TooLarge } else { Code::BadRecord }, with_advice(&error))
            .because(error.coded)
    }
}
