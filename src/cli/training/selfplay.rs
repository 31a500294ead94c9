//! `wuzi selfplay`

use std::io::{self, Write};
use std::path::PathBuf;
use std::thread;

use clap::value_parser;

use crate::cli::engine_flags::{BoardFlags, EvalFlags};
use crate::cli::progress::progress_bar;
use crate::engine::Options;
use crate::shard::Shard;
use crate::train::SelfPlay;
use crate::train::data::Appender;

/// Table bytes for each node of a move: enough, and small enough to stay in the cache.
const TABLE_BYTES_PER_NODE: u64 = 128;

#[derive(clap::Args)]
pub(in crate::cli) struct SelfplayArgs {
    /// The file to append the games to
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// The games in all shards together
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Decides the games [default: a random one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Play only part K of N of the games
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Games to play at once [default: all cores]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    eval: EvalFlags,
}

impl SelfplayArgs {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let hash_mb =
            (self.nodes.saturating_mul(TABLE_BYTES_PER_NODE) >> 20).clamp(1, 256) as usize;
        let selfplay = SelfPlay {
            options: Options { hash_mb, ..self.eval.options() },
            rule: self.board.rule(),
            size: self.board.size(),
            nodes: self.nodes,
            seed: self.seed.unwrap_or_else(crate::platform::entropy),
        };
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let mut file = Appender::open(&self.output)?;
        let bar = progress_bar(self.shard.share_of(self.games) as usize);
        let (mut games, mut positions) = (0_u64, 0);
        selfplay.run(
            self.games,
            self.shard,
            self.threads.map_or_else(cores, usize::from),
            |game| {
                file.append(&game)?;
                (games, positions) = (games + 1, positions + game.turns.len());

                bar.inc(1);
                if games % 1000 == 0 {
                    log::info!("{games} games, {positions} positions");
                }
                Ok(())
            },
        )?;
        bar.finish_and_clear();
        let (output, seed) = (self.output.display(), selfplay.seed);
        Ok(writeln!(
            io::stdout(),
            "{games} games, {positions} positions appended to {output} (seed {seed})"
        )?)
    }
}
