//! The players and the result, which a record keeps both in its tree and at hand.

use anyhow::Result;

use super::draft::tidy;
use super::line::{Line, letter, side};
use super::tree::{ROOT, Tree};
use super::{GameResult, Record, RecordError};
use crate::game::Color;

pub(super) const PLAYERS: [&str; 2] = ["PB", "PW"];
/// A player's name in their own script, as RenjuNet has it.
pub(super) const NATIVE_NAMES: [&str; 2] = ["BNATIVE", "WNATIVE"];

impl Record {
    pub(super) fn assemble(tree: Tree, line: Line, warnings: Vec<RecordError>) -> Record {
        let last = |name| tree.first_line(ROOT).flat_map(|node| tree.texts(node, name)).last();
        let players = PLAYERS.map(|name| tidy(&last(name)?));
        let result = last("RE").and_then(|text| read_result(&text));
        Record { tree, line, is_at_end: true, players, result, warnings }
    }

    /// Every name that the record has for either player.
    pub(crate) fn player_names(&self) -> impl Iterator<Item = String> {
        let native = NATIVE_NAMES.into_iter().flat_map(|name| self.tree.texts(ROOT, name));
        self.players.iter().flatten().cloned().chain(native)
    }

    pub(super) fn name_player(&mut self, color: Color, name: &str) -> Result<()> {
        let name = tidy(name);
        if name != self.players[color.index()] {
            self.replace(PLAYERS[color.index()], name.as_deref())?;
            self.players[color.index()] = name;
        }
        Ok(())
    }

    pub(super) fn name_result(&mut self, result: Option<GameResult>) -> Result<()> {
        if result != self.result {
            let text = result.map(GameResult::value);
            self.replace("RE", text.as_deref())?;
            self.result = result;
        }
        Ok(())
    }

    /// Takes the result that was `stated`, or else the tree's, or else the one on the board.
    pub(super) fn settle_result(&mut self, stated: Option<GameResult>) -> Result<()> {
        let on_board = self.game().outcome().map(GameResult::from);
        let result = stated.or(self.result).or(on_board);
        // The end of one variation is no result to write down for all of them.
        let is_unwritten = self.result.is_none() && result.is_some() && result == on_board;
        if is_unwritten && (self.tree.has_variations() || self.tree.has(ROOT, "RE")) {
            self.result = result;
        }
        self.name_result(result)
    }

    fn replace(&mut self, name: &str, text: Option<&str>) -> Result<()> {
        self.tree.retain_on_main_line(|property| property.name != name);
        text.into_iter().try_for_each(|text| self.tree.add_text(ROOT, name, text))
    }
}

impl GameResult {
    /// As JSON has it.
    pub(crate) fn word(self) -> String {
        match self {
            GameResult::Win(winner) => winner.to_string(),
            GameResult::Draw => "draw".into(),
        }
    }

    /// As SGF has it.
    pub(super) fn value(self) -> String {
        match self {
            GameResult::Win(winner) => format!("{}+", letter(winner)),
            GameResult::Draw => "0".into(),
        }
    }
}

fn read_result(value: &str) -> Option<GameResult> {
    let text = value.trim().to_ascii_lowercase();
    match text.split_once('+').unwrap_or((&text, "")) {
        // One server writes a side before every result, as in `B+Draw`.
        ("0" | "draw" | "jigo", _) => Some(GameResult::Draw),
        (_, reason) if matches!(reason.trim(), "draw" | "jigo") => Some(GameResult::Draw),
        (winner, _) => Some(GameResult::Win(side(winner).ok()?)),
    }
}
