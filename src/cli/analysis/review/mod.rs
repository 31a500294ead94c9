//! `wuzi review`: where a game was won and lost.

mod all;
mod standings;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::input::Input;
use super::output::{percent, progress, report, unless_unread};
use crate::cli::engine_flags::EngineFlags;
use crate::cli::interrupt::{self, interrupted};
use crate::game::{Color, Names, Origin};
use crate::output;
use crate::record::{Format, Record};
use crate::results::Reviewed;
use crate::search::Limits;
use crate::solve::Solver;
use crate::study::review::notes::{Note, annotate};
use crate::study::review::tally::Tally;
use crate::study::review::{ReviewedMove, review};
use crate::study::tags::in_words;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// With --all, more files or folders
    #[arg(value_name = "FILE", requires = "all")]
    more: Vec<OsString>,
    /// Review every game of the files or folders, and sum up each player
    #[arg(long, conflicts_with = "game")]
    all: bool,
    /// How many games --all reviews at once [default: the cores, divided by --threads]
    #[arg(long, value_name = "C", requires = "all", value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Also write the record, with the review's comments and better lines added, to this file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print a line of JSON for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        if self.all {
            return all::run(&self);
        }
        let mut record = self.input.record(&self.engine.board)?;
        let count = record.game().stones().len() - record.setup();
        ensure!(count > 0, "there are no moves to review");
        if let Some(path) = &self.sgf {
            self.input.check_output(path)?;
            output::check(path)?;
        }
        let mut engine = self.engine.engine()?;
        let mut solver = Solver::new(engine.options().clone())?;
        let limits = Limits { stop: interrupt::catch(), ..self.engine.limits() };
        let bar = progress();
        let show = |done| bar.set_message(format!("{done} of {count} moves reviewed"));
        let moves = review(&mut engine, &mut solver, record.game(), record.setup(), &limits, show)?;
        bar.finish_and_clear();

        // Neither output is given up because the other has failed.
        let (origin, size) = (self.engine.board.origin, record.game().size());
        let save = |path: &PathBuf| output::replace(path, &annotated(&mut record, &moves, origin)?);
        let saved = self.sgf.iter().try_for_each(save);
        saved.and(unless_unread(self.print(&moves, origin.on(size))))?;
        if moves.len() < count {
            return Ok(interrupted(&format!("reviewed the last {} of {count} moves", moves.len())));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, moves: &[ReviewedMove], names: Names) -> Result<()> {
        if !self.json {
            report(false, &(), "     side   move  black's win rate")?;
        }
        for reviewed in moves {
            report(self.json, &Reviewed::new(reviewed, names), &row(reviewed, names))?;
        }
        if !self.json {
            for color in Color::ALL {
                report(false, &(), &tally(moves, color))?;
            }
        }
        Ok(())
    }
}

fn row(reviewed: &ReviewedMove, names: Names) -> String {
    let ReviewedMove { number, point, color, tags, opening, .. } = reviewed;
    let note = Note::of(reviewed);
    let rate = note.black_win_rate;
    let bar = "#".repeat((rate * 10.0).round() as usize);
    let remarks = in_words(tags).into_iter().chain(note.remarks(*color, *opening, names));
    let (point, remark) = (names.of(*point), Vec::from_iter(remarks).join("; "));
    let row = format!("{number:3}  {color}  {point:4}  {:>6} {bar:.<10}  {remark}", percent(rate));
    row.trim_end().to_owned()
}

fn tally(moves: &[ReviewedMove], color: Color) -> String {
    let tally = Tally::of(moves, color);
    let Tally { missed_wins, blunders, mistakes, .. } = tally;
    let accuracy =
        tally.accuracy().map(|it| format!(", accuracy {}", percent(it))).unwrap_or_default();
    format!(
        "{color}: missed wins {missed_wins}, blunders {blunders}, mistakes {mistakes}{accuracy}"
    )
}

/// The record as SGF, with the review below its comments and a variation for each better line.
fn annotated(record: &mut Record, moves: &[ReviewedMove], origin: Origin) -> Result<Vec<u8>> {
    annotate(record, &Vec::from_iter(moves.iter().map(Note::of)), origin)?;
    Ok(record.to_bytes(Format::Sgf, origin)?)
}
