//! `wuzi puzzles`: proved puzzles, from games or from self-play.

mod page;
mod sgf;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::value_parser;
use rand::RngExt;

use super::collection::Collection;
use super::output::{progress, report};
use crate::cli::engine_flags::{BoardFlags, EvalFlags, threads_or_cores};
use crate::cli::interrupt::{self, interrupted};
use crate::cli::tell;
use crate::game::{Game, Point};
use crate::platform;
use crate::random::generator;
use crate::record::Record;
use crate::results::Posed;
use crate::study::puzzles::{Batch, Composer, DEFAULT_NODES, Kind, Puzzle};
use page::Page;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Files or folders of games, or - for stdin [default: new games of self-play]
    #[arg(value_name = "FILE", required_unless_present = "count")]
    files: Vec<OsString>,
    /// Stop at this many puzzles
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The format to print
    #[arg(long, value_name = "FORMAT", default_value = "json", ignore_case = true)]
    to: Format,
    /// The most nodes for each proof; more finds harder puzzles
    #[arg(long, default_value_t = DEFAULT_NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Makes self-play repeat
    #[arg(long, env = "WUZI_SEED")]
    seed: Option<u64>,
    /// How many games to work on at once [default: the cores]
    #[arg(long, value_name = "C", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    eval: EvalFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A line for each puzzle
    Json,
    /// A collection, with each solution's tree
    Sgf,
    /// A page to print, with the answers at the end
    Html,
}

enum Job {
    Find(Box<Record>),
    Make { seed: u64 },
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let is_self_play = self.files.is_empty();
        let games = (!is_self_play).then(|| Collection::open(&self.files, None, &self.board));
        let games = games.transpose()?;
        let (empty, stop) = (Game::new(self.board.size(), self.board.rule())?, interrupt::catch());
        let composer = |_| Composer::new(&self.eval.options(), self.nodes, &stop);
        let composers = (0..threads_or_cores(self.concurrency)).map(composer);
        let composers = composers.collect::<Result<_, _>>()?;

        let (bar, mut random, mut code) = (progress(), generator(self.seed), ExitCode::SUCCESS);
        let records = games.iter().flat_map(Collection::games).filter_map(|(place, record)| {
            let skip = |error: &_| {
                code = ExitCode::FAILURE;
                bar.suspend(|| tell(format_args!("{place} is skipped: {error:#}")));
            };
            record.inspect_err(skip).ok().map(|record| Job::Find(Box::new(record)))
        });
        let new = std::iter::from_fn(|| is_self_play.then(|| Job::Make { seed: random.random() }));
        let jobs = records.chain(new).take_while(|_| !stop.is_raised());
        let work = |composer: &mut Composer, job| match job {
            Job::Find(record) => composer.find(record.game(), record.setup()),
            Job::Make { seed } => composer.make(&empty, seed),
        };
        let mut batch = Batch::new(self.count.map(|count| count as usize));
        let (mut page, mut searched, mut is_barren) = (Page::default(), 0, false);
        platform::map_in_order(composers, jobs, work, |found| {
            let print = |puzzle: &Puzzle| bar.suspend(|| self.print(puzzle, &mut page));
            let printed = batch.admit(found).iter().try_for_each(print);
            searched += 1;
            bar.set_message(format!("{} puzzles from {searched} games", batch.count()));
            is_barren |= is_self_play && batch.is_barren() && !stop.is_raised();
            if printed.is_err() || batch.is_full() || is_barren {
                stop.raise();
            }
            printed
        })?;
        bar.finish_and_clear();

        io::stdout().write_all(page.finish().as_bytes())?;
        let count = batch.count();
        ensure!(!is_barren, "self-play finds no more puzzles on this board, after {count}");
        if stop.is_raised() && !batch.is_full() {
            return Ok(interrupted(&format!("puzzles written: {count}")));
        }
        if count == 0 {
            tell("these games hold no puzzle");
        }
        Ok(code)
    }

    fn print(&self, puzzle: &Puzzle, page: &mut Page) -> Result<()> {
        let origin = self.board.origin;
        match self.to {
            Format::Json => report(true, &Posed::new(puzzle, origin), ""),
            Format::Sgf => Ok(io::stdout().write_all(sgf::write(puzzle)?.as_bytes())?),
            Format::Html => page.add(puzzle, origin),
        }
    }
}

/// What a puzzle asks, in words.
fn task(puzzle: &Puzzle) -> String {
    let (side, moves) = (puzzle.game.to_move(), puzzle.proof.winning_moves());
    let side = side.to_string().replacen('b', "B", 1).replacen('w', "W", 1);
    let aim = match puzzle.kind {
        Kind::Vcf => format!("wins by fours in {moves}"),
        Kind::Vct => format!("wins by threats in {moves}"),
        Kind::Trap => format!("wins by fours and a trap in {moves}"),
        Kind::Defence => "has only one defence".to_owned(),
    };
    format!("{side} {aim}. Level {}, {}.", puzzle.difficulty, puzzle.game.rule())
}

/// The position as set-up stones, and then the moves of `line`.
fn record(puzzle: &Puzzle, line: &[Point]) -> Result<Record> {
    let mut game = puzzle.game.clone();
    line.iter().try_for_each(|&point| game.play(point))?;
    Ok(Record::with_setup(game, puzzle.game.stones().len()))
}
