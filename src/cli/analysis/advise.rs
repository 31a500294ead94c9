//! `wuzi advise`: what to do at one step of an opening rule.

use std::process::ExitCode;

use anyhow::{Context, Error};

use super::input::Input;
use super::output::{percent, progress, report, unless_unread};
use crate::cli::engine_flags::EngineFlags;
use crate::cli::interrupt::{self, interrupted};
use crate::game::{Game, Names};
use crate::random::generator;
use crate::record::pos;
use crate::results::Advised;
use crate::search::Limits;
use crate::study::opening_rules::{Advice, Declarations, OpeningRule, Stage, advise};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// soosyrv-8, taraguchi-10, rif, yamaguchi or swap2; all but swap2 imply --rule renju
    #[arg(long, value_name = "RULE")]
    opening_rule: OpeningRule,
    /// The number of fifth moves that has been declared
    #[arg(long, value_name = "N")]
    declared: Option<usize>,
    /// The fifth moves on offer, as in g7,i7,g9
    #[arg(long, value_name = "POINTS")]
    offers: Option<String>,
    /// The other player has just swapped, so there is no swapping back
    #[arg(long)]
    swapped: bool,
    /// Print the advice as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub(super) fn run(mut self) -> anyhow::Result<ExitCode> {
        let board = &mut self.engine.board;
        board.rule = board.rule.or(self.opening_rule.usual_rule());
        let game = self.input.record(board)?.game().clone();
        let names = board.origin.on(game.size());
        let offers = self.offers.as_deref().map(pos::parse).transpose().context("--offers")?;
        let offers = offers.into_iter().flatten().map(|point| names.place(point)).collect();
        let said = Declarations { declared: self.declared, offers, swapped: self.swapped };
        let stage = Stage::new(self.opening_rule, game.clone(), said).map_err(Error::msg)?;

        // A depth means nothing here, so it does not replace the default time.
        let limits = Limits { depth: None, stop: interrupt::catch(), ..self.engine.given_limits() };
        let (limits, bar) = (limits.or_default_time(), progress());
        let show = |so_far: &Advice| bar.set_message(describe(so_far, &game, names).join("; "));
        let (mut engine, mut random) = (self.engine.engine()?, generator(self.engine.seed));
        let advice = advise(&mut engine, &mut random, &stage, &limits, show);
        bar.finish_and_clear();
        let text = describe(&advice, &game, names).join("\n");
        unless_unread(report(self.json, &Advised::new(&advice, names), &text))?;
        if limits.stop.is_raised() {
            return Ok(interrupted("the advice is from the last round that was finished"));
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A sentence for each thing to do.
fn describe(advice: &Advice, game: &Game, names: Names) -> Vec<String> {
    let Advice { swap, keep, place, declare, offer, black_win_rate } = advice;
    let mover = game.to_move();
    let list = |verb: &str, points: &[_]| {
        (!points.is_empty()).then(|| format!("{verb} {}", names.all(points).join(" ")))
    };
    let choice = |swaps| match swaps {
        true => format!("swap, and take {}", !mover),
        false => format!("do not swap, and take {mover}"),
    };
    let sentences = [
        swap.map(choice),
        list("keep", keep.as_slice()),
        list("place", place),
        declare.map(|number| format!("declare {number}")),
        list("offer", offer),
        black_win_rate.map(|rate| format!("black's win rate is {}", percent(rate))),
    ];
    sentences.into_iter().flatten().collect()
}
