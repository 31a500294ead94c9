//! `wuzi verify`: check proofs against the plain rules.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::output::{progress, report};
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
}
