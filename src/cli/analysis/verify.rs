//! `wuzi verify`: check proofs against the plain rules.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::output::{progress, report};
use crate::game::{Game, Origin, Rule};
use crate::record::read_capped;
use crate::results::Checked;
use crate::search::Limits;
use crate::solve::{Proof, Verdict};

/// A proof can be far longer than any game record.
const MAX_MIB: u64 = 1024;
/// The exit status when no proof has a hole, but one ran out of time. 2 is for bad flags.
const NOT_CHECKED: u8 = 3;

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
    /// The edge that has row 1 in the names of a hole's points: top or bottom
    #[arg(long, env = "WUZI_ORIGIN", value_name = "EDGE", default_value_t)]
    origin: Origin,
    /// Leave a proof "not checked" after this many milliseconds, and exit with status 3
    #[arg(long, value_name = "MS", default_value_t = Proof::DEFAULT_TIME_MS)]
    time_ms: u64,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let name = self.file.display();
        let text = read_capped(&self.file, MAX_MIB)?;
        ensure!(!text.trim().is_empty(), "{name} holds no proof");
        let bar = progress();
        let limits =
            Limits { time: Some(Duration::from_millis(self.time_ms)), ..Limits::default() };
        let advice = format!("raise --time-ms, which is {}", self.time_ms);
        let (mut any_invalid, mut all_checked) = (false, true);
        for (number, proof) in (1..).zip(Proof::read_all(&text)) {
            let proof = proof.with_context(|| format!("{name}: proof {number} cannot be read"))?;
            let proof =
                self.apply_flags(proof).with_context(|| format!("{name}: proof {number}"))?;
            let show = |done| bar.set_message(format!("proof {number}: {done} positions"));
            let (verdict, positions) = proof.verify_aloud(&limits, &show);
            let (winner, rule) = (proof.winner(), proof.game().rule());
            let text = match &verdict {
                Verdict::Valid => {
                    format!("valid: {winner} wins under {rule} ({positions} positions checked)")
                }
                Verdict::Invalid(hole) => {
                    format!("invalid: {}", hole.named(self.origin.on(proof.game().size())))
                }
                Verdict::NotChecked => {
                    format!("not checked: the time ran out after {positions} positions; {advice}")
                }
            };
            any_invalid |= matches!(verdict, Verdict::Invalid(_));
            all_checked &= verdict != Verdict::NotChecked;
            let entry = Checked::new(&proof, &verdict, positions, self.origin, &advice);
            // A reader that has gone away must not turn a hole into success.
            let printed = bar.suspend(|| report(self.json, &entry, &text));
            printed.map_err(|error| anyhow::anyhow!("cannot print the verdict: {error}"))?;
        }
        Ok(match (any_invalid, all_checked) {
            (true, _) => ExitCode::FAILURE,
            (false, false) => ExitCode::from(NOT_CHECKED),
            (false, true) => ExitCode::SUCCESS,
        })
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
