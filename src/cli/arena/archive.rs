//! The files in which a match or a tournament keeps its games.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::arena::{Journal, PlayedGame, Results, Terms};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("file").multiple(true).args(["results", "sgf"]))]
pub(super) struct ArchiveFlags {
    /// Keep each game in this file of JSON lines [default: with --sgf, that name plus .jsonl]
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Keep each game in this SGF file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Play only the games that the results file lacks
    #[arg(long, requires = "file")]
    resume: bool,
}

pub(super) struct Archive<'a> {
    terms: &'a Terms,
    results: Option<Journal>,
    sgf: Option<Journal>,
}

impl ArchiveFlags {
    /// Opens the files, and returns the games that have been played already.
    pub(super) fn open<'a>(&self, terms: &'a Terms) -> anyhow::Result<(Archive<'a>, Results)> {
        let Some(path) = self.results_path() else {
            return Ok((Archive { terms, results: None, sgf: None }, Results::default()));
        };
        ensure!(self.sgf.as_ref() != Some(&path), "--results and --sgf name the same file");
        if !self.resume {
            let advice = "add --resume to go on with its match, or choose a new name";
            self.sgf.iter().chain([&path]).try_for_each(|path| ensure_unused(path, advice))?;
        }
        let (journal, results) = Journal::of_results(&path, terms)?;
        let games = results.games.iter().map(|game| game.to_sgf(terms));
        let sgf = self.sgf.as_ref().map(|sgf| Journal::of_entries(sgf, games));
        Ok((Archive { terms, results: Some(journal), sgf: sgf.transpose()? }, results))
    }

    fn results_path(&self) -> Option<PathBuf> {
        self.results.clone().or_else(|| {
            let mut name = self.sgf.clone()?.into_os_string();
            name.push(".jsonl");
            Some(name.into())
        })
    }
}

impl Archive<'_> {
    /// The results come first, since the SGF can be made again from them.
    pub(super) fn add(&mut self, game: &PlayedGame) -> anyhow::Result<()> {
        if let Some(results) = &mut self.results {
            results.append_game(game)?;
        }
        if let Some(sgf) = &mut self.sgf {
            sgf.append(game.to_sgf(self.terms)?.as_bytes())?;
        }
        Ok(())
    }
}

/// An empty file, as `mktemp` makes, holds nothing to lose.
pub(super) fn ensure_unused(path: &Path, advice: &str) -> anyhow::Result<()> {
    let used = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    ensure!(!used, "{} exists; {advice}", path.display());
    Ok(())
}
