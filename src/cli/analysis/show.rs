//! `wuzi show`: a picture of the board.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use super::input::Input;
use super::output::printable;
use crate::cli::engine_flags::BoardFlags;
use crate::game::{Color, Names};
use crate::record::diagram::{self, Style};
use crate::record::{Branch, GameResult, Record, svg};
use crate::study::opening_name::OpeningName;

/// How much of a branch's label and comment is listed, in characters.
const SHOWN: usize = 50;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// Print a numbered diagram in SVG
    #[arg(long)]
    svg: bool,
    /// Leave the move numbers out of the diagram
    #[arg(long, requires = "svg")]
    no_numbers: bool,
    /// Leave the forbidden points out of the diagram
    #[arg(long, requires = "svg")]
    no_forbidden: bool,
    /// Draw the diagram without colour, for print
    #[arg(long, requires = "svg")]
    plain: bool,
    /// List the tree's branches at the start, or where --at leads, with their labels and sizes
    #[arg(long, conflicts_with = "svg")]
    tree: bool,
    /// Turn the picture upside down; the points keep their names
    #[arg(long)]
    flip: bool,
    #[command(flatten)]
    board: BoardFlags,
}

impl Args {
    pub(super) fn run(mut self) -> anyhow::Result<ExitCode> {
        if self.tree {
            self.input.at.get_or_insert_default();
        }
        let record = self.input.record(&self.board)?;
        let (game, origin) = (record.game(), self.board.origin);
        let mut out = io::stdout();
        if self.svg {
            let style = svg::Style {
                flipped: self.flip,
                origin,
                hides_numbers: self.no_numbers,
                hides_forbidden: self.no_forbidden,
                is_plain: self.plain,
            };
            write!(out, "{}", svg::write(&record, style))?;
            return Ok(ExitCode::SUCCESS);
        }
        let color = out.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
        write!(out, "{}", diagram::text(game, Style { color, flipped: self.flip, origin }))?;
        if let Some(opening) = OpeningName::of(game, record.setup()) {
            writeln!(out, "opening: {opening}")?;
        }
        writeln!(out, "{}", caption(&record))?;
        if self.tree {
            list_branches(&record, origin.on(game.size()), &mut out)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn list_branches(record: &Record, names: Names, out: &mut impl Write) -> io::Result<()> {
    if let Some(comment) = record.comment() {
        writeln!(out)?;
        comment.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    }
    let mut branches = record.branches().peekable();
    let heading =
        if branches.peek().is_some() { "move     nodes  label   comment" } else { "no branches" };
    writeln!(out, "\n{heading}")?;
    for Branch { point, label, comment, size, .. } in branches {
        let name = point.map_or("--".into(), |point| names.of(point));
        let [label, comment] = [label, comment]
            .map(|text| printable(&format!("{:.SHOWN$}", text.unwrap_or_default())));
        writeln!(out, "{}", format!("{name:4}  {size:8}  {label:6}  {comment}").trim_end())?;
    }
    Ok(())
}

fn caption(record: &Record) -> String {
    let game = record.game();
    let player = |side: &str, color| match record.player(color) {
        Some(name) => format!("{side} ({})", printable(name)),
        None => side.to_owned(),
    };
    // The result is that of the main line.
    let result = record.result().filter(|_| record.is_at_end());
    let state = match (game.outcome(), result) {
        (Some(outcome), _) => outcome.to_string(),
        (None, Some(GameResult::Win(winner))) => {
            format!("{} to move; {winner} won", game.to_move())
        }
        (None, Some(GameResult::Draw)) => format!("{} to move; drawn", game.to_move()),
        (None, None) => format!("{} to move", game.to_move()),
    };
    let (black, white) = (player("X black", Color::Black), player("O white", Color::White));
    format!("{black}, {white}; {}; {state}", game.rule())
}
