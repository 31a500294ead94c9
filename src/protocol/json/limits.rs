//! The fields that bound a search.

use std::time::Duration;

use super::fields::Fields;
use super::reply::{Answer, Refusal};
use crate::game::{Game, Names, Point};
use crate::search::{Clock, Limits};

/// Over thirty years, and far from overflowing a clock.
const MAX_MS: u64 = 1_000_000_000_000;
/// The largest whole number that JavaScript holds exactly.
const MAX_NODES: u64 = 1 << 53;

pub(super) fn duration(fields: &mut Fields, name: &'static str) -> Answer<Option<Duration>> {
    Ok(fields.number(name, 0..=MAX_MS)?.map(Duration::from_millis))
}

/// `time_ms` and `nodes`.
pub(super) fn work(fields: &mut Fields) -> Answer<Limits> {
    Ok(Limits { time: duration(fields, "time_ms")?, ..nodes(fields)? })
}

pub(super) fn nodes(fields: &mut Fields) -> Answer<Limits> {
    Ok(Limits { nodes: fields.number("nodes", 1..=MAX_NODES)?, ..Limits::default() })
}

/// Those and `depth`.
pub(super) fn work_and_depth(fields: &mut Fields) -> Answer<Limits> {
    let limits = work(fields)?;
    Ok(Limits { depth: fields.number("depth", 1..=1000)?.map(|depth| depth as u32), ..limits })
}

pub(super) fn clock(fields: &mut Fields) -> Answer<Option<Clock>> {
    match (duration(fields, "time_left_ms")?, duration(fields, "increment_ms")?) {
        (None, Some(_)) => Err(Refusal::bad_request("increment_ms needs time_left_ms")),
        (left, increment) => {
            Ok(left.map(|remaining| Clock { remaining, increment: increment.unwrap_or_default() }))
        }
    }
}

/// `infinite`, which rules out the limits that were `given`.
pub(super) fn is_infinite(fields: &mut Fields, given: &Limits) -> Answer<bool> {
    let has_none =
        matches!(given, Limits { time: None, clock: None, depth: None, nodes: None, .. });
    match fields.switch("infinite")? {
        true if !has_none => Err(Refusal::bad_request("infinite cannot be given with a limit")),
        infinite => Ok(infinite),
    }
}

/// Each limit as it was `given`, or else as the `flags` have it.
pub(super) fn or_flags(given: Limits, flags: &Limits) -> Limits {
    let (time, nodes) = (given.time.or(flags.time), given.nodes.or(flags.nodes));
    Limits { time, nodes, depth: given.depth.or(flags.depth), ..given }.or_default_time()
}

/// Narrows `limits` to the moves that `include` and `exclude` leave.
pub(super) fn narrow(
    limits: Limits,
    fields: &mut Fields,
    game: &Game,
    names: Names,
) -> Answer<Limits> {
    let (include, exclude) = (fields.points("include", names)?, fields.points("exclude", names)?);
    if include.is_none() && exclude.is_none() {
        return Ok(limits);
    }
    for &point in include.iter().chain(&exclude).flatten() {
        game.clone().play(point).map_err(|error| names.error(error))?;
    }
    let lists = |list: &Option<Vec<Point>>, point| list.as_ref().map(|it| it.contains(&point));
    let (kept, excluded): (Vec<_>, Vec<_>) = game.board().empty_points().partition(|&point| {
        lists(&include, point) != Some(false) && lists(&exclude, point) != Some(true)
    });
    // The search would ignore the lists, and rank moves that the host has ruled out.
    let fouls =
        if game.rule().has_fouls(game.to_move()) { game.forbidden_points() } else { vec![] };
    if kept.iter().all(|point| fouls.contains(point)) {
        return Err(Refusal::bad_request("include and exclude leave no legal move"));
    }
    // A host that names moves wants to hear how bad the bad ones are.
    Ok(Limits { excluded, tries_all: include.is_some(), ..limits })
}
