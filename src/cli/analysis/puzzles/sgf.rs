//! A puzzle as a game of an SGF collection.

use anyhow::Result;

use super::{record, task};
use crate::record::Format;
use crate::study::puzzles::{Kind, Puzzle};

pub(super) fn write(puzzle: &Puzzle) -> Result<String> {
    let mut tree = record(puzzle, &puzzle.lines[0])?;
    for line in &puzzle.lines[1..] {
        tree.add_line(record(puzzle, line)?.game().stones())?;
    }
    tree.add_comment(None, &task(puzzle))?;
    if puzzle.kind == Kind::Defence {
        let stone = puzzle.game.stones().len();
        tree.add_comment(Some(stone), "The only defence. The variations lose.")?;
    }
    Ok(tree.to_text(Format::Sgf)?)
}
