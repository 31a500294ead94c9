//! `wuzi verify`: check proofs against the plain rules.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::output::{progress, report};
use crate::game::{Game, Rule};
use crate::record::read_capped;
use crate::solve::{Proof, check};

/// A proof can be far longer than any game record.
const MAX_MIB: u64 = 1024;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A file from `wuzi solve --proof`, or - for stdin
    file: PathBuf,
    /// Print a line of JSON for each proof
    #[arg(long)]
    json: bool,
    /// Check under this rule, in place of the proof's own
    #[arg(long)]
    rule: Option<Rule>,
    /// Refuse a proof for any other board size
    #[arg(long)]
    size: Option<usize>,
    /// Accepted as for `solve`, but a check always runs to its end
    #[arg(long = "time-ms", value_name = "MS")]
    _time_ms: Option<u64>,
    /// Accepted as for `solve`, but a check uses one thread
    #[arg(long = "threads", value_name = "THREADS")]
    _threads: Option<usize>,
}

#[derive(Serialize)]
struct Entry {
    valid: bool,
    winner: String,
    rule: String,
    positions: u64,
    hole: Option<String>,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let name = self.file.display();
        let text = read_capped(&self.file, MAX_MIB)?;
        ensure!(!text.trim().is_empty(), "{name} holds no proof");
        let bar = progress();
        let mut all_valid = true;
        for (number, proof) in (1..).zip(Proof::read_all(&text)) {
            let proof = proof.with_context(|| format!("{name}: proof {number} cannot be read"))?;
            let proof =
                self.apply_flags(proof).with_context(|| format!("{name}: proof {number}"))?;
            let (positions, hole) =
                check(&proof, |done| bar.set_message(format!("proof {number}: {done} positions")));
            let (winner, rule) = (proof.winner.to_string(), proof.game.rule().to_string());
            let hole = hole.map(|hole| hole.to_string());
            let text = match &hole {
                None => {
                    format!("valid: {winner} wins under {rule} ({positions} positions checked)")
                }
                Some(hole) => format!("invalid: {hole}"),
            };
            all_valid &= hole.is_none();
            let entry = Entry { valid: hole.is_none(), winner, rule, positions, hole };
            // A reader that has gone away must not turn a hole into success.
            let printed = bar.suspend(|| report(self.json, &entry, &text));
            printed.map_err(|error| anyhow::anyhow!("cannot print the verdict: {error}"))?;
        }
        Ok(if all_valid { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn apply_flags(&self, mut proof: Proof) -> Result<Proof> {
        let game = &proof.game;
        let (size, rule) = (game.size(), self.rule.unwrap_or(game.rule()));
        let asked = self.size.unwrap_or(size);
        ensure!(asked == size, "its board size is {size}, but --size is {asked}");
        proof.game = Game::from_stones(size, rule, game.stones(), game.to_move())?;
        Ok(proof)
    }
}
