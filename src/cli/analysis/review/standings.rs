//! Each player's faults over many games.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use crate::cli::analysis::output::{percent, printable, report};
use crate::game::Color;
use crate::record::Record;
use crate::results::rounded;
use crate::study::review::ReviewedMove;
use crate::study::review::tally::Tally;

/// Those whom the records do not name are told apart by colour alone.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Player {
    Named(String),
    Unnamed(Color),
}

/// Each player's count of games, and the tally of their moves.
#[derive(Default)]
pub(super) struct Standings(BTreeMap<Player, (usize, Tally)>);

#[derive(Serialize)]
struct Entry<'a> {
    player: Option<&'a str>,
    color: Option<String>,
    games: usize,
    moves: usize,
    missed_wins: usize,
    blunders: usize,
    mistakes: usize,
    mean_loss: f64,
    accuracy: Option<f64>,
}

impl Standings {
    pub(super) fn add(&mut self, record: &Record, moves: &[ReviewedMove]) {
        for color in Color::ALL {
            let name = record.player(color);
            let player = name.map_or(Player::Unnamed(color), |name| Player::Named(name.to_owned()));
            let (games, tally) = self.0.entry(player).or_default();
            // A game against oneself is one game.
            *games += usize::from(
                color == Color::Black || name.is_none() || name != record.player(!color),
            );
            tally.add(moves, color);
        }
    }

    pub(super) fn print(&self, json: bool) -> Result<()> {
        if !json && !self.0.is_empty() {
            // The name comes last, since its width on the screen cannot be told from its length.
            let heading =
                "\ngames  moves  missed wins  blunders  mistakes  accuracy  mean loss  player";
            report(false, &(), heading)?;
        }
        for (player, &(games, tally)) in &self.0 {
            let (player, color, shown) = match player {
                Player::Named(name) => (Some(&**name), None, printable(name)),
                Player::Unnamed(color) => (None, Some(color.to_string()), format!("({color})")),
            };
            let Tally { moves, missed_wins, blunders, mistakes, .. } = tally;
            let (loss, mean_loss) = (percent(tally.mean_loss()), rounded(tally.mean_loss()));
            let rate = tally.accuracy().map_or("-".into(), percent);
            let accuracy = tally.accuracy().map(rounded);
            let text = format!(
                "{games:5}  {moves:5}  {missed_wins:11}  {blunders:8}  {mistakes:8}  {rate:>8}  {loss:>9}  {shown}"
            );
            let entry = Entry {
                player,
                color,
                games,
                moves,
                missed_wins,
                blunders,
                mistakes,
                mean_loss,
                accuracy,
            };
            report(json, &entry, &text)?;
        }
        Ok(())
    }
}
