//! `wuzi review --all`: every game of some files, on all cores.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::standings::Standings;
use super::{Args, annotated, tally};
use crate::cli::analysis::collection::{Collection, Place};
use crate::cli::analysis::output::{progress, report, unless_unread};
use crate::cli::interrupt::{self, interrupted};
use crate::engine::Engine;
use crate::game::{Color, Origin};
use crate::output::{self, Replacement};
use crate::platform;
use crate::record::{Format, Record};
use crate::results::Reviewed;
use crate::search::Limits;
use crate::solve::Solver;
use crate::study::review::{ReviewedMove, review};

/// A game, and its reviewed moves. A stop may have left it without its first ones.
struct Game {
    record: Record,
    moves: Vec<ReviewedMove>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Entry<'a> {
    Move {
        #[serde(flatten)]
        place: Place<'a>,
        #[serde(flatten)]
        reviewed: Box<Reviewed>,
    },
    Failure {
        #[serde(flatten)]
        place: Place<'a>,
        error: String,
    },
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let names = [std::slice::from_ref(&args.input.input), &args.more].concat();
    let collection = Collection::open(&names, args.input.at.as_deref(), &args.engine.board)?;
    let mut records = collection.games().peekable();
    ensure!(records.peek().is_some(), "there are no games to review");
    args.sgf.iter().try_for_each(|path| collection.check_output(path))?;
    let with_solver = |engine: Engine| Ok((Solver::new(engine.options().clone())?, engine));
    let workers = args.engine.engines(args.concurrency)?.into_iter().map(with_solver);
    let workers = workers.collect::<Result<_>>()?;
    let limits = Limits { stop: interrupt::catch(), ..args.engine.limits() };

    let (mut standings, mut printed, mut code) = (Standings::default(), Ok(()), ExitCode::SUCCESS);
    let (bar, mut file, mut number, mut whole) = (progress(), None, 0, 0);
    let origin = args.engine.board.origin;
    // After a stop, the file still gets every game.
    let records = records.take_while(|_| args.sgf.is_some() || !limits.stop.is_raised());
    let work = |(solver, engine): &mut (Solver, Engine), (place, record): (_, Result<Record>)| {
        (place, record.and_then(|record| review_game(engine, solver, record, &limits)))
    };
    platform::map_in_order(workers, records, work, |(place, game)| {
        number += 1;
        bar.set_message(format!("{number} games reviewed"));
        match &game {
            Ok(game) if !game.is_whole() => {
                let unchanged = || Ok(game.record.to_bytes(Format::Sgf, origin)?);
                return args.sgf.iter().try_for_each(|path| save(&mut file, path, unchanged()));
            }
            Ok(Game { record, moves }) => {
                whole += 1;
                standings.add(record, moves);
            }
            Err(_) => code = ExitCode::FAILURE,
        }
        if printed.is_ok() {
            printed = bar.suspend(|| print(args.json, origin, place, &game));
        }
        let saved = match (&args.sgf, game) {
            (Some(path), Ok(Game { mut record, moves })) => {
                save(&mut file, path, annotated(&mut record, &moves, origin))
            }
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

fn review_game(
    engine: &mut Engine,
    solver: &mut Solver,
    record: Record,
    limits: &Limits,
) -> Result<Game> {
    if limits.stop.is_raised() {
        return Ok(Game { record, moves: Vec::new() });
    }
    // A game's review must not depend on which games its engine had before.
    engine.forget();
    let moves = review(engine, solver, record.game(), record.setup(), limits, |_| {})?;
    Ok(Game { record, moves })
}

impl Game {
    fn is_whole(&self) -> bool {
        self.record.setup() + self.moves.len() == self.record.game().stones().len()
    }
}

fn save(file: &mut Option<Replacement>, path: &Path, sgf: Result<Vec<u8>>) -> Result<()> {
    let sgf = sgf?;
    output::begun(file, path)?.add(|out| out.write_all(&sgf))
}

fn print(json: bool, origin: Origin, place: Place, game: &Result<Game>) -> Result<()> {
    match game {
        Err(error) => {
            let entry = Entry::Failure { place, error: format!("{error:#}") };
            report(json, &entry, &format!("{place}: error: {error:#}"))
        }
        Ok(Game { record, moves }) if json => moves.iter().try_for_each(|reviewed| {
            let reviewed = Box::new(Reviewed::new(reviewed, origin.on(record.game().size())));
            report(true, &Entry::Move { place, reviewed }, "")
        }),
        Ok(Game { moves, .. }) => {
            let [black, white] = Color::ALL.map(|color| tally(moves, color));
            report(false, &(), &format!("{place}: {black}; {white}"))
        }
    }
}
