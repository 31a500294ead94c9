//! A request's fields. Each stays JSON text until it is asked for, so that an error can name it.

use std::ops::RangeInclusive;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::reply::{Answer, Id, Refusal};
use crate::game::{MAX_SIZE, Names, Point};
use crate::protocol::quote;
use crate::record::pos;

/// More than any request has.
const MAX_FIELDS: usize = 32;
const MAX_POINTS: usize = MAX_SIZE * MAX_SIZE;

/// The fields that have not been taken yet.
pub(super) struct Fields<'a> {
    unread: Vec<(String, &'a str)>,
    /// The names that were asked for, which are the ones that the op has.
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    /// The fields of an object, up to its first fault: even a broken line may have a good id.
    pub(super) fn of(line: &'a str) -> Fields<'a> {
        let mut rest = line.trim_start().strip_prefix('{').unwrap_or_default();
        let member = || {
            let name = serde_json::from_str(next_value(&mut rest, &[':'])?).ok()?;
            Some((name, next_value(&mut rest, &[',', '}'])?))
        };
        let unread = std::iter::from_fn(member).take(MAX_FIELDS + 1).collect();
        Fields { unread, known: Vec::new() }
    }

    /// A single field, whose value is JSON.
    pub(super) fn one(name: &str, value: &'a str) -> Fields<'a> {
        Fields { unread: vec![(name.to_owned(), value)], known: Vec::new() }
    }

    /// Fails unless `line`, which these fields came from, is one object with no field twice.
    pub(super) fn check(&self, line: &str) -> Answer<()> {
        let refuse = |cause| Err(Refusal::bad_request(cause));
        if let Err(error) = serde_json::from_str::<IgnoredAny>(line) {
            return refuse(format!("the line is not JSON: {error}").replace(" line 1 ", " "));
        }
        if !line.trim_start().starts_with('{') {
            return refuse("a request must be a JSON object".to_owned());
        }
        if self.unread.len() > MAX_FIELDS {
            return refuse(format!("the request has more than {MAX_FIELDS} fields"));
        }
        // A name with half a surrogate pair passes for JSON, but ends the reading of fields.
        let read_to = self.unread.last().map_or(line.find('{').unwrap_or(0) + 1, |(_, value)| {
            value.as_ptr().addr() - line.as_ptr().addr() + value.len()
        });
        if line[read_to..].trim() != "}" {
            return refuse("the name of a field is not valid Unicode".to_owned());
        }
        for (index, (name, _)) in self.unread.iter().enumerate() {
            if self.unread[..index].iter().any(|(earlier, _)| earlier == name) {
                return refuse(format!("the field {} is given twice", quote(name)));
            }
        }
        Ok(())
    }

    /// Fails if a field was never asked for.
    pub(super) fn finish(self, op: &str) -> Answer<()> {
        let Some((name, _)) = self.unread.first() else { return Ok(()) };
        let (name, known) = (quote(name), self.known.join(", "));
        Err(Refusal::bad_request(format!("unknown field {name}: {op} takes {known}")))
    }

    /// The JSON text of a field. A null counts as absent.
    pub(super) fn json(&mut self, name: &'static str) -> Option<&'a str> {
        self.known.push(name);
        let index = self.unread.iter().position(|(given, _)| given == name)?;
        Some(self.unread.remove(index).1).filter(|&value| value != "null")
    }

    pub(super) fn id(&mut self, name: &'static str) -> Answer<Option<Id>> {
        self.json(name).map(|value| Id::read(name, value)).transpose()
    }

    pub(super) fn text(&mut self, name: &'static str) -> Answer<Option<String>> {
        self.json(name).map(|value| typed(name, value, "a string")).transpose()
    }

    pub(super) fn switch(&mut self, name: &'static str) -> Answer<bool> {
        self.switch_or(name, false)
    }

    pub(super) fn switch_or(&mut self, name: &'static str, default: bool) -> Answer<bool> {
        self.json(name).map_or(Ok(default), |value| typed(name, value, "true or false"))
    }

    pub(super) fn number(
        &mut self,
        name: &'static str,
        range: RangeInclusive<u64>,
    ) -> Answer<Option<u64>> {
        let Some(value) = self.json(name) else { return Ok(None) };
        // Hosts in Python and JavaScript write 5000.0 and 1e6.
        let fits = |number: &f64| number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(number);
        let float = || value.parse().ok().filter(fits);
        let whole = value.parse().ok().or_else(|| float().map(|number| number as u64));
        let expected = || format!("a whole number from {} to {}", range.start(), range.end());
        let number = whole.filter(|number| range.contains(number));
        number.map(Some).ok_or_else(|| mismatch(name, value, &expected()))
    }

    pub(super) fn fraction(
        &mut self,
        name: &'static str,
        range: RangeInclusive<f64>,
    ) -> Answer<Option<f64>> {
        let Some(value) = self.json(name) else { return Ok(None) };
        let expected = || format!("a number from {} to {}", range.start(), range.end());
        let number = value.parse().ok().filter(|number| range.contains(number));
        number.map(Some).ok_or_else(|| mismatch(name, value, &expected()))
    }

    /// A list with no more entries than the largest board has points.
    pub(super) fn list(&mut self, name: &'static str) -> Answer<Option<Vec<String>>> {
        self.json(name).map(|value| strings(name, value, "a list of strings")).transpose()
    }

    /// Rows of numbers, no more of them than the largest board has points.
    pub(super) fn rows(&mut self, name: &'static str) -> Answer<Option<Vec<Vec<f64>>>> {
        let Some(value) = self.json(name) else { return Ok(None) };
        // Counted first, which takes no memory.
        if value.bytes().filter(|&byte| byte == b',').count() >= MAX_POINTS {
            return Err(Refusal::bad_request(format!("{name} has more than {MAX_POINTS} points")));
        }
        typed(name, value, "a list of rows of numbers").map(Some)
    }

    /// A pos string, or a list of names.
    pub(super) fn points(
        &mut self,
        name: &'static str,
        names: Names,
    ) -> Answer<Option<Vec<Point>>> {
        const EXPECTED: &str = r#"a string such as "h8i9" or a list such as ["h8","i9"]"#;
        let Some(value) = self.json(name) else { return Ok(None) };
        let points = if value.starts_with('"') {
            pos::parse(&typed::<String>(name, value, EXPECTED)?)
        } else {
            strings(name, value, EXPECTED)?.iter().map(|point| Ok(point.parse()?)).collect()
        };
        let placed =
            |points: Vec<Point>| Some(points.into_iter().map(|it| names.place(it)).collect());
        points.map(placed).map_err(|error| Refusal::bad_request(format!("{name}: {error:#}")))
    }
}

/// The JSON text of each entry of a valid list.
pub(super) fn entries(list: &str) -> impl Iterator<Item = &str> {
    let mut rest = list.strip_prefix('[').unwrap_or_default();
    std::iter::from_fn(move || next_value(&mut rest, &[',', ']']))
}

/// Takes a JSON value from the front of `rest`, and one of `marks` after it.
fn next_value<'a>(rest: &mut &'a str, marks: &[char]) -> Option<&'a str> {
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let (value, after) = rest.split_at(values.byte_offset());
    *rest = after.trim_start().strip_prefix(marks)?;
    Some(value.trim_start())
}

fn strings(name: &str, value: &str, expected: &str) -> Answer<Vec<String>> {
    // Counted first, which takes no memory.
    if typed::<Vec<IgnoredAny>>(name, value, expected)?.len() > MAX_POINTS {
        return Err(Refusal::bad_request(format!("{name} has more than {MAX_POINTS} entries")));
    }
    typed(name, value, expected)
}

fn typed<T: DeserializeOwned>(name: &str, value: &str, expected: &str) -> Answer<T> {
    serde_json::from_str(value).map_err(|_| mismatch(name, value, expected))
}

fn mismatch(name: &str, value: &str, expected: &str) -> Refusal {
    let ellipsis = if value.chars().nth(30).is_some() { "..." } else { "" };
    Refusal::bad_request(format!("{name} must be {expected}, not {value:.30}{ellipsis}"))
}
