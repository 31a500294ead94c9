//! `wuzi games`: the games of a collection.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::collection::{Collection, Place};
use super::output::{printable, unless_unread};
use crate::cli::engine_flags::BoardFlags;
use crate::cli::tell;
use crate::game::{Color, Game, MAX_SIZE, Origin, Rule};
use crate::output;
use crate::record::{Format, GameResult, Reader, Record};
use crate::study::opening_name::OpeningName;

/// A file that is no collection has an error on every line.
const MAX_REPORTED: usize = 100;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Files of games in any format, folders of them, or - for stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,
    /// Only games of a player whose name has these words, in any case; give it twice for a pair
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only games that reach this position, in any move order, rotation or reflection
    #[arg(long, value_name = "MOVES")]
    position: Option<String>,
    /// Also write the games that are listed to this file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    place: Place<'a>,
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
        let collection = Collection::open(&self.files, None, &self.board)?;
        let source = collection.only_source();
        if let Some(source) = source.filter(|source| !source.holds_several()) {
            source.ensure_readable()?;
        }
        self.sgf.iter().try_for_each(|path| collection.check_output(path))?;
        let name = source.map(|source| format!("{}: ", source.name)).unwrap_or_default();
        let (mut out, mut printed, mut file) = (BufWriter::new(io::stdout().lock()), Ok(()), None);
        let (mut good, mut bad) = (0, 0);
        for (place, record) in collection.games() {
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    bad += 1;
                    if bad <= MAX_REPORTED {
                        tell(format_args!("{name}{place} is skipped: {error:#}"));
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
                printed = printed.and_then(|()| self.print(place, &record, &mut out));
                // The file is still wanted when nobody reads the list.
                if let Some(path) = &self.sgf {
                    let sgf = record.to_bytes(Format::Sgf, self.board.origin)?;
                    output::begun(&mut file, path)?.add(|out| out.write_all(&sgf))?;
                } else if printed.is_err() {
                    break;
                }
            }
        }
        match (file, &self.sgf) {
            (Some(file), _) => file.commit()?,
            (None, Some(path)) => {
                tell(format_args!("no game is listed, so {} was not written", path.display()))
            }
            (None, None) => {}
        }
        unless_unread(printed.and_then(|()| Ok(out.flush()?)))?;
        if bad > MAX_REPORTED {
            tell(format_args!("{} more games are skipped", bad - MAX_REPORTED));
        }
        let holder = if source.is_some() { "it holds" } else { "the files hold" };
        ensure!(good > 0, "{name}{holder} no game that can be read");
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, place: Place, record: &Record, out: &mut impl Write) -> Result<()> {
        let game = record.game();
        let [black, white] = Color::ALL.map(|color| record.player(color));
        let opening = OpeningName::of(game, record.setup()).map(|opening| opening.name);
        let moves = game.stones().len() - record.setup();
        if self.json {
            let result = record.result().map(GameResult::word);
            let (rule, size) = (game.rule().to_string(), game.size());
            let entry = Entry { place, black, white, result, opening, moves, rule, size };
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
        let (number, file) = (place.game, place.file.map(|it| format!("  ({})", printable(it))));
        let file = file.unwrap_or_default();
        Ok(writeln!(
            out,
            "{number:6}  {result:6}  {moves:5}  {opening:9}  {black} - {white}{file}"
        )?)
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
