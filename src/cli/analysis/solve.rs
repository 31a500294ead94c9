//! `wuzi solve`: prove positions won or lost.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;

use super::input::Input;
use super::output::{names, progress, report};
use crate::cli::engine_flags::EngineFlags;
use crate::engine::Options;
use crate::game::{Game, GameError};
use crate::record::Record;
use crate::solve::{Proof, Solution, Solver};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// Write the proof to this file, for `wuzi verify`; with several positions, one a line
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Entry {
    Answer { result: &'static str, r#move: Option<String>, line: Vec<String>, nodes: u64, ms: u128 },
    Failure { error: String },
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let source = self.input.open(&self.engine.board)?;
        self.proof.iter().try_for_each(|path| self.input.check_output(path))?;
        if self.input.game.is_none() && (source.holds_several() || self.json && source.is_file) {
            let mut games = source.games().peekable();
            if games.peek().is_some() {
                return self.solve_all(games.map(|record| record.and_then(unfinished)));
            }
        }
        let game = unfinished(source.game(self.input.game.map_or(1, usize::from))?)?;
        self.solve_all([Ok(game)].into_iter())
    }

    fn solve_all(&self, games: impl Iterator<Item = Result<Game>>) -> Result<ExitCode> {
        let mut solver = self.solver()?;
        let mut file = None;
        let mut code = ExitCode::SUCCESS;
        let bar = progress();
        for (number, game) in (1..).zip(games) {
            let (entry, text) = match game {
                Ok(game) => {
                    let show = |nodes| bar.set_message(format!("position {number}: {nodes} nodes"));
                    let solution = solver.solve(&game, &self.engine.limits(), &show);
                    solution.proof.iter().try_for_each(|proof| self.save(proof, &mut file))?;
                    describe(&game, &solution)
                }
                Err(error) => {
                    code = ExitCode::FAILURE;
                    (Entry::Failure { error: format!("{error:#}") }, format!("error: {error:#}"))
                }
            };
            bar.suspend(|| report(self.json, &entry, &text))?;
        }
        bar.finish_and_clear();
        if let (Some(path), None) = (&self.proof, file) {
            eprintln!("wuzi: nothing was proved, so {} was not written", path.display());
        }
        Ok(code)
    }

    /// The solver shares `--hash-mb` with the engine that advises it.
    fn solver(&self) -> Result<Solver> {
        let mut flags = self.engine.clone();
        let total = flags.hash_mb;
        // A size out of range goes to the engine unchanged, which refuses it.
        if (1..=Options::MAX_HASH_MB).contains(&total) {
            flags.hash_mb = total.div_ceil(4);
        }
        let adviser = flags.engine()?;
        Solver::new(adviser, ((total - flags.hash_mb) << 20).max(1 << 19))
            .map_err(|_| anyhow!("there is not enough memory for --hash-mb {total}"))
    }

    fn save(&self, proof: &Proof, file: &mut Option<BufWriter<File>>) -> Result<()> {
        let Some(path) = &self.proof else { return Ok(()) };
        let mut write = || -> Result<()> {
            let file = match file {
                Some(file) => file,
                None => file.insert(BufWriter::new(File::create(path)?)),
            };
            proof.write(file)?;
            Ok(file.flush()?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

fn unfinished(record: Record) -> Result<Game> {
    match record.game.outcome() {
        Some(outcome) => Err(GameError::Over(outcome.clone()).into()),
        None => Ok(record.game),
    }
}

fn describe(game: &Game, solution: &Solution) -> (Entry, String) {
    let (side, nodes, ms) = (game.to_move(), solution.nodes, solution.elapsed.as_millis());
    let line = solution.proof.as_ref().map(|proof| names(&proof.main_line())).unwrap_or_default();
    let (result, text) = match &solution.proof {
        Some(proof) if proof.winner == side => ("win", line.join(" ")),
        Some(_) => ("loss", line.join(" ")),
        None if solution.out_of_memory => ("unknown", "no proof fits in --hash-mb".into()),
        None => ("unknown", "no proof found".into()),
    };
    let text = format!("{result} for {side}: {text} ({nodes} nodes, {ms} ms)");
    (Entry::Answer { result, r#move: line.first().cloned(), line, nodes, ms }, text)
}
