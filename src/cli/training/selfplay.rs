//! `wuzi selfplay`

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;

use super::{fraction, warn_of_damage};
use crate::cli::engine_flags::threads_or_cores;
use crate::cli::engine_flags::{BoardFlags, EvalFlags};
use crate::cli::progress::progress_bar;
use crate::platform::entropy;
use crate::shard::Shard;
use crate::train::SelfPlay;
use crate::train::games::{Appender, Origin};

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
    /// Nodes for a share of the moves, which get better labels [default: as --nodes]
    #[arg(long, value_name = "NODES", value_parser = value_parser!(u64).range(1..))]
    deep_nodes: Option<u64>,
    /// That share, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = SelfPlay::DEEP_SHARE, value_parser = fraction)]
    deep_share: f32,
    /// Nodes for the solver, to prove wins that the search saw only later
    #[arg(long, value_name = "NODES", default_value_t = 0)]
    solver_nodes: u64,
    /// A number to file the games under, for `wuzi train stats`
    #[arg(long, value_name = "N", default_value_t = 0)]
    generation: u16,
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

/// The numbers of the games that a file holds with the present settings, by seed.
type Played = BTreeMap<u64, HashSet<u64>>;

impl SelfplayArgs {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut selfplay = self.selfplay();
        // With no seed, only the very same command takes up an unfinished run.
        let job = self.seed.is_none().then(|| format!("{} {}", self.games, self.shard));
        let (settings, mut played) = (selfplay.settings(&job.unwrap_or_default())?, Played::new());
        let (mut file, damage) = Appender::open(&self.output, |game| {
            if let Some(origin) = game.origin.filter(|origin| origin.settings == settings) {
                played.entry(origin.seed).or_default().insert(origin.number);
            }
        })?;
        warn_of_damage(&self.output, &damage);
        let wanted = self.shard.share_of(self.games);
        let unfinished = played.iter().find(|(_, numbers)| (numbers.len() as u64) < wanted);
        let seed = self.seed.or(unfinished.map(|(&seed, _)| seed)).unwrap_or_else(entropy);
        let mut known = played.remove(&seed).unwrap_or_default();
        known.retain(|&number| number < self.games && self.shard.owns(number));

        let missing =
            (0..self.games).filter(|number| self.shard.owns(*number) && !known.contains(number));
        let bar = progress_bar(wanted as usize - known.len());
        let (mut games, mut positions) = (0_u64, 0);
        selfplay.origin = Origin { settings, seed, ..selfplay.origin };
        selfplay.run(missing, threads_or_cores(self.threads), |game| {
            file.append(&game)?;
            (games, positions) = (games + 1, positions + game.turns.len());
            bar.inc(1);
            if games % 1000 == 0 {
                log::info!("{games} games, {positions} positions");
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        let (mut out, output) = (io::stdout(), self.output.display());
        if !known.is_empty() {
            writeln!(out, "{} of the games were in {output} already", known.len())?;
        }
        Ok(writeln!(
            out,
            "{games} games, {positions} positions appended to {output} (seed {seed})"
        )?)
    }

    fn selfplay(&self) -> SelfPlay {
        SelfPlay {
            options: self.eval.options(),
            rule: self.board.rule(),
            size: self.board.size(),
            nodes: self.nodes,
            deep_nodes: self.deep_nodes.unwrap_or(self.nodes),
            deep_share: self.deep_share,
            solver_nodes: self.solver_nodes,
            origin: Origin { generation: self.generation, settings: 0, seed: 0, number: 0 },
        }
    }
}
