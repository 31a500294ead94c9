//! `wuzi book show` and `check`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::book::{BookFile, Census};
use crate::cli::analysis::input::Input;
use crate::cli::analysis::output::{percent, printable, report};
use crate::cli::engine_flags::BoardFlags;
use crate::cli::tell;
use crate::engine::{Known, OpeningBook, Page};
use crate::game::{Game, Rule};
use crate::results::BookPage;

/// A position, and the board that it is on.
#[derive(clap::Args)]
pub(super) struct Place {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pub(super) board: BoardFlags,
}

impl Place {
    pub(super) fn game(&self) -> Result<Game> {
        Ok(self.input.record(&self.board)?.game().clone())
    }

    /// The position, by default on the book's only board, with a warning if the book is for others.
    pub(super) fn game_in(&self, book: &BookFile) -> Result<Game> {
        let (boards, given) = (book.boards()?, &self.board);
        let fitting = boards.iter().filter(|&&(rule, size)| {
            given.rule.is_none_or(|it| it == rule)
                && given.size.is_none_or(|_| given.size() == size)
        });
        let rule = given.rule.or_else(|| only(fitting.clone().map(|&(rule, _)| rule)));
        let size = given.size.or_else(|| only(fitting.map(|&(_, size)| size as u8)));
        let mut source = self.input.open(given)?;
        source.reader = source.reader.defaults(size.map(usize::from), rule);
        let (record, has_more) = source.game(self.input.game)?;
        if has_more {
            tell("this is the first of several games; --game N chooses another");
        }
        let game = record.game().clone();
        if !boards.is_empty() && !boards.contains(&(game.rule(), game.size())) {
            tell(format_args!("the book is for {}", as_flags(&boards)));
        }
        Ok(game)
    }
}

fn only<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}

pub(super) fn as_flags(boards: &[(Rule, usize)]) -> String {
    let flags = boards.iter().map(|(rule, size)| format!("--rule {rule} --size {size}"));
    Vec::from_iter(flags).join(", and ")
}

#[derive(clap::Args)]
pub(in crate::cli) struct ShowArgs {
    /// The book
    file: PathBuf,
    #[command(flatten)]
    place: Place,
    /// Print the position and its moves as JSON
    #[arg(long)]
    json: bool,
}

impl ShowArgs {
    pub(super) fn run(self) -> Result<ExitCode> {
        let book = BookFile::open(&self.file)?;
        let game = self.place.game_in(&book)?;
        let (page, names) = (book.page(&game)?, self.place.board.origin.on(game.size()));
        let mut lines = vec![summary(&game, &page)];
        lines.extend(page.position.iter().map(imported).filter(|notes| !notes.is_empty()));
        if !page.moves.is_empty() {
            lines.push("move  win rate  score         nodes".into());
        }
        for (point, known) in &page.moves {
            let (name, nodes, notes) = (names.of(*point), known.nodes, imported(known));
            let score = known.score.map_or(String::new(), |score| score.to_string());
            let line = format!("{name:4}  {:>8}  {score:>5}  {nodes:12}  {notes}", chances(known));
            lines.push(line.trim_end().into());
        }
        report(self.json, &BookPage::new(&page, names), &lines.join("\n"))?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct CheckArgs {
    /// The book
    file: PathBuf,
    /// Print a line of JSON for each rule and size
    #[arg(long)]
    json: bool,
}

impl CheckArgs {
    pub(super) fn run(self) -> Result<ExitCode> {
        let boards = BookFile::open(&self.file)?.check();
        let boards = boards.with_context(|| format!("{} is not sound", self.file.display()))?;
        if boards.is_empty() {
            tell("the book is empty");
        }
        for census in &boards {
            let Census { rule, size, positions, scored, proved, claimed } = census;
            let counts = format!("{scored} scored, {proved} proved, {claimed} with a claim");
            let text = format!("{rule} {size}x{size}: {positions} positions; {counts}");
            report(self.json, census, &text)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// One line on the position itself.
pub(super) fn summary(game: &Game, page: &Page) -> String {
    let state = match &page.position {
        None => "not in the book".into(),
        Some(Known { score: None, .. }) => "not searched".into(),
        Some(known @ Known { score: Some(score), nodes, .. }) => {
            format!("{}, score {score}, {nodes} nodes", chances(known))
        }
    };
    format!("{} to move, {}; {state}", game.to_move(), game.rule())
}

fn chances(known: &Known) -> String {
    let estimate = known.score.map_or("-".into(), |score| percent(score.win_rate()));
    if known.is_proved { "proved".into() } else { estimate }
}

fn imported(known: &Known) -> String {
    let notes = &known.notes;
    let parts = [
        notes.claim.map(|claim| format!("claimed {}", claim.name())),
        notes.claimed_score.map(|score| format!("claimed score {score}")),
        Some(format!("label {}", notes.label)).filter(|_| !notes.label.is_empty()),
        Some(notes.comment.clone()).filter(|comment| !comment.is_empty()),
    ];
    printable(&Vec::from_iter(parts.into_iter().flatten()).join("; "))
}
