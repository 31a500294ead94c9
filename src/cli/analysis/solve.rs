//! `wuzi solve`: prove positions won or lost.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use super::input::Input;
use super::output::{progress, report, unless_unread};
use crate::cli::engine_flags::EngineFlags;
use crate::cli::interrupt::{self, interrupted};
use crate::cli::tell;
use crate::game::{Game, GameError, Origin};
use crate::output::{self, Replacement};
use crate::record::Record;
use crate::results::Solved;
use crate::search::Limits;
use crate::solve::{Attacks, Goal, Proof, Solution, Solver};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// Attack only with fours (vcf), or only with fours and other threats (vct)
    #[arg(long, value_name = "vcf|vct")]
    only: Option<Attacks>,
    /// Find the forcing win with the fewest moves
    #[arg(long)]
    shortest: bool,
    /// Find every first move that wins, and count the solutions; with --shortest, the shortest win after each
    #[arg(long)]
    all: bool,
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
    Answer(Solved),
    Failure { error: String },
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let source = self.input.open(&self.engine.board)?;
        if let Some(path) = &self.proof {
            self.input.check_output(path)?;
            output::check(path)?;
        }
        if self.input.game.is_none() && (source.holds_several() || self.json && source.is_file) {
            let mut games = source.games().peekable();
            if games.peek().is_some() {
                return self.solve_all(games.map(|record| record.and_then(unfinished)));
            }
        }
        let game = unfinished(source.game(self.input.game)?.0)?;
        self.solve_all([Ok(game)].into_iter())
    }

    fn solve_all(&self, games: impl Iterator<Item = Result<Game>>) -> Result<ExitCode> {
        let mut solver = self.solver()?;
        // A depth means nothing to the solver, so it does not replace the default time.
        let limits = Limits { depth: None, stop: interrupt::catch(), ..self.engine.given_limits() };
        let limits = limits.or_default_time();
        let (mut file, mut printed, mut code) = (None, Ok(()), ExitCode::SUCCESS);
        let goal = Goal {
            only: self.only.unwrap_or_default(),
            shortest: self.shortest,
            all: self.all,
            ..Goal::default()
        };
        let bar = progress();
        for (number, game) in (1..).zip(games) {
            let (entry, text) = match game {
                Ok(game) => {
                    let show = |nodes| bar.set_message(format!("position {number}: {nodes} nodes"));
                    let solution = solver.solve_aloud(&game, goal, &limits, &show)?;
                    solution.proofs().try_for_each(|proof| self.save(proof, &mut file))?;
                    describe(&game, goal, &solution, self.engine.board.origin)
                }
                Err(error) => {
                    code = ExitCode::FAILURE;
                    (Entry::Failure { error: format!("{error:#}") }, format!("error: {error:#}"))
                }
            };
            printed = printed.and_then(|()| bar.suspend(|| report(self.json, &entry, &text)));
            // The file is still wanted when nobody reads the report.
            if limits.stop.is_raised() || printed.is_err() && self.proof.is_none() {
                break;
            }
        }
        bar.finish_and_clear();
        match (file, &self.proof) {
            (Some(file), _) => file.commit()?,
            (None, Some(path)) => {
                tell(format_args!("nothing was proved, so {} was not written", path.display()));
            }
            (None, None) => {}
        }
        unless_unread(printed)?;
        Ok(if limits.stop.is_raised() { interrupted("no later position was tried") } else { code })
    }

    fn solver(&self) -> Result<Solver> {
        let mut flags = self.engine.clone();
        let total_mb = Solver::affordable_mb(flags.hash_mb())?;
        if total_mb < flags.hash_mb() {
            tell(format_args!("memory is short, so --hash-mb is cut to {total_mb}"));
        }
        flags.hash_mb = Some(Solver::engine_mb(total_mb));
        Ok(Solver::with_engine(flags.engine()?, total_mb)?)
    }

    fn save(&self, proof: &Proof, file: &mut Option<Replacement>) -> Result<()> {
        let Some(path) = &self.proof else { return Ok(()) };
        output::begun(file, path)?.add(|out| proof.write(out))
    }
}

fn unfinished(record: Record) -> Result<Game> {
    match record.game().outcome() {
        Some(outcome) => Err(GameError::Over(outcome.clone()).into()),
        None => Ok(record.game().clone()),
    }
}

fn describe(game: &Game, goal: Goal, solution: &Solution, origin: Origin) -> (Entry, String) {
    let solved = Solved::new(game, goal, solution, origin);
    let Solved { result, line, nodes, ms, others, .. } = &solved;
    let text = match &solution.proof {
        Some(_) => line.join(" "),
        None if solution.out_of_memory => "no proof fits in --hash-mb".into(),
        None if solution.is_complete && goal.only == Attacks::Vcf => "there is no VCF".into(),
        None => "no proof found".into(),
    };
    let mut text = format!("{result} for {}: {text} ({nodes} nodes, {ms} ms)", game.to_move());
    let numbers = if goal.all { solution.solution_numbers() } else { Vec::new() };
    for (line, number) in others.iter().flatten().zip(numbers.iter().skip(1)) {
        text += &format!("\n  also wins: {} (solution {number})", line.join(" "));
    }
    text.extend(numbers.iter().max().map(|count| format!("\n  solutions: {count}")));
    if solution.proof.is_some() && !solution.is_complete {
        let sought = match (goal.all, goal.shortest) {
            (true, true) => "other wins and shorter ones",
            (true, false) => "other wins",
            (false, _) => "a shorter win",
        };
        text.push_str(&format!("\n  the search for {sought} was cut short"));
    }
    (Entry::Answer(solved), text)
}
