//! `wuzi review --all`: every game of a file, on all cores.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::standings::Standings;
use super::{Args, annotated, tally};
use crate::cli::analysis::output::{progress, report, unless_unread};
use crate::cli::interrupt::{self, interrupted};
use crate::engine::Engine;
use crate::game::{Color, Origin};
use crate::output::{self, Replacement};
use crate::platform;
use crate::record::Record;
use crate::results::Reviewed;
use crate::search::Limits;
use crate::study::review::{ReviewedMove, review};

/// A game, and its reviewed moves. A stop may have left it without its first ones.
struct Game {
    record: Record,
    moves: Vec<ReviewedMove>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Entry {
    Move {
        game: usize,
        #[serde(flatten)]
        reviewed: Reviewed,
    },
    Failure {
        game: usize,
        error: String,
    },
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let source = args.input.open(&args.engine.board)?;
    let mut records = source.games().peekable();
    ensure!(records.peek().is_some(), "there are no games to review");
    if let Some(path) = &args.sgf {
        args.input.check_output(path)?;
        output::check(path)?;
    }
    let engines = args.engine.engines(args.concurrency)?;
    let limits = Limits { stop: interrupt::catch(), ..args.engine.limits() };

    let (mut standings, mut printed, mut code) = (Standings::default(), Ok(()), ExitCode::SUCCESS);
    let (bar, mut file, mut number, mut whole) = (progress(), None, 0, 0);
    let origin = args.engine.board.origin;
    let records = records.take_while(|_| !limits.stop.is_raised());
    let work = |engine: &mut Engine, record: Result<Record>| review_game(engine, record?, &limits);
    platform::map_in_order(engines, records, work, |game: Result<Game>| {
        number += 1;
        bar.set_message(format!("{number} games reviewed"));
        match &game {
            Ok(game) if !game.is_whole() => return Ok(()),
            Ok(Game { record, moves }) => {
                whole += 1;
                standings.add(record, moves);
            }
            Err(_) => code = ExitCode::FAILURE,
        }
        if printed.is_ok() {
            printed = bar.suspend(|| print(args.json, origin, number, &game));
        }
        let saved = match (&args.sgf, game) {
            (Some(path), Ok(game)) => game.save(path, origin, &mut file),
            // The file is still wanted when nobody reads the report.
            (Some(_), Err(_)) => Ok(()),
            (None, _) => std::mem::replace(&mut printed, Ok(())),
        };
        saved.inspect_err(|_| limits.stop.raise())
    })?;
    bar.finish_and_clear();

    file.map(Replacement::commit).transpose()?;
    unless_unread(printed.and_then(|()| standings.print(args.json)))?;
    if limits.stop.is_raised() {
        return Ok(interrupted(&format!("games reviewed to the end: {whole}")));
    }
    Ok(code)
}

fn review_game(engine: &mut Engine, record: Record, limits: &Limits) -> Result<Game> {
    // A game's review must not depend on which games its engine had before.
    engine.forget();
    let moves = review(engine, record.game(), record.setup(), limits, |_| {})?;
    Ok(Game { record, moves })
}

impl Game {
    fn is_whole(&self) -> bool {
        self.record.setup() + self.moves.len() == self.record.game().stones().len()
    }

    fn save(mut self, path: &Path, origin: Origin, file: &mut Option<Replacement>) -> Result<()> {
        let file = match file {
            Some(file) => file,
            None => file.insert(Replacement::begin(path)?),
        };
        let sgf = annotated(&mut self.record, &self.moves, origin)?;
        file.add(|out| out.write_all(&sgf))
    }
}

fn print(json: bool, origin: Origin, number: usize, game: &Result<Game>) -> Result<()> {
    match game {
        Err(error) => {
            let entry = Entry::Failure { game: number, error: format!("{error:#}") };
            report(json, &entry, &format!("game {number}: error: {error:#}"))
        }
        Ok(Game { record, moves }) if json => moves.iter().try_for_each(|reviewed| {
            let reviewed = Reviewed::new(reviewed, origin.on(record.game().size()));
            report(true, &Entry::Move { game: number, reviewed }, "")
        }),
        Ok(Game { moves, .. }) => {
            let [black, white] = Color::ALL.map(|color| tally(moves, color));
            report(false, &(), &format!("game {number}: {black}; {white}"))
        }
    }
}
