//! `wuzi games`: the games of a collection.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::input::Source;
use super::output::printable;
use crate::cli::engine_flags::BoardFlags;
use crate::cli::tell;
use crate::game::{Color, Game, MAX_SIZE, Origin, Rule};
use crate::record::{GameResult, Reader, Record};
use crate::study::opening_name::OpeningName;

/// A file that is no collection has an error on every line.
const MAX_REPORTED: usize = 100;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A file of games in any format, or - for stdin
    file: OsString,
    /// Only games of a player whose name has these words, in any case; give it twice for a pair
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only games that reach this position, in any move order, rotation or reflection
    #[arg(long, value_name = "MOVES")]
    position: Option<String>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Serialize)]
struct Entry<'a> {
    game: usize,
    black: Option<&'a str>,
    white: Option<&'a str>,
    result: Option<String>,
    opening: Option<&'static str>,
    moves: usize,
    rule: String,
    size: usize,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let wanted = self.position.as_deref().map(|moves| on_each_board(moves, self.board.origin));
        let wanted = wanted.transpose().context("--position")?;
        let source = Source::open(&self.file, &self.board)?;
        if !source.holds_several() {
            source.ensure_readable()?;
        }
        let mut out = BufWriter::new(io::stdout().lock());
        let (mut good, mut bad) = (0, 0);
        for (number, record) in (1..).zip(source.games()) {
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    bad += 1;
                    if bad <= MAX_REPORTED {
                        tell(format_args!("{}: game {number} is skipped: {error:#}", source.name));
                    }
                    continue;
                }
            };
            good += 1;
            if good == 1 && !self.json {
                writeln!(out, "  game  result  moves  opening    black - white")?;
            }
            if self.player.iter().all(|words| record.has_player(words))
                && wanted.as_ref().is_none_or(|wanted| wanted.iter().any(|it| record.reaches(it)))
            {
                self.print(number, &record, &mut out)?;
            }
        }
        out.flush()?;
        if bad > MAX_REPORTED {
            tell(format_args!("{} more games are skipped", bad - MAX_REPORTED));
        }
        ensure!(good > 0, "{}: it holds no game that can be read", source.name);
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, number: usize, record: &Record, out: &mut impl Write) -> Result<()> {
        let game = record.game();
        let [black, white] = Color::ALL.map(|color| record.player(color));
        let opening = OpeningName::of(game, record.setup()).map(|opening| opening.name);
        let moves = game.stones().len() - record.setup();
        if self.json {
            let result = record.result().map(GameResult::word);
            let (rule, size) = (game.rule().to_string(), game.size());
            let entry = Entry { game: number, black, white, result, opening, moves, rule, size };
            return Ok(writeln!(out, "{}", serde_json::to_string(&entry)?)?);
        }
        let result = match record.result() {
            Some(GameResult::Win(Color::Black)) => "1-0",
            Some(GameResult::Win(Color::White)) => "0-1",
            Some(GameResult::Draw) => "draw",
            None => "-",
        };
        // The names come last, since their width on the screen cannot be told from their length.
        let [black, white] = [black, white].map(|name| printable(name.unwrap_or("?")));
        let opening = opening.unwrap_or("-");
        Ok(writeln!(out, "{number:6}  {result:6}  {moves:5}  {opening:9}  {black} - {white}")?)
    }
}

/// The position on each board that has room for it, since a collection may mix sizes.
fn on_each_board(moves: &str, origin: Origin) -> Result<Vec<Game>> {
    let read = |size| -> Result<Game> {
        let reader = Reader::from_text(moves).origin(origin).size(size);
        Ok(reader.rule(Rule::Standard).records_from(1)?.0?.game().clone())
    };
    let games = Vec::from_iter((0..=MAX_SIZE).filter_map(|size| read(size).ok()));
    if games.is_empty() { read(MAX_SIZE).map(|game| vec![game]) } else { Ok(games) }
}
