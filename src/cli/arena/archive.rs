//! The files in which a match or a tournament keeps its games.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::arena::{Journal, PlayedGame, Results, Terms};
use crate::cli::tell;

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("file").multiple(true).args(["results", "sgf"]))]
pub(super) struct ArchiveFlags {
    /// Keep each game in this file of JSON lines [default: the --sgf name plus .jsonl, or else a new
    /// wuzi-match-N.jsonl or wuzi-tournament-N.jsonl]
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
    results: Journal,
    sgf: Option<Journal>,
    path: PathBuf,
    /// Comes after the journal, since Windows cannot remove an open file.
    _unasked: Option<Unasked>,
}

impl ArchiveFlags {
    /// Opens the files, and returns the games that have been played already.
    pub(super) fn open<'a>(&self, terms: &'a Terms) -> anyhow::Result<(Archive<'a>, Results)> {
        let (path, _unasked) = match self.results_path() {
            Some(path) => (path, None),
            None => Unasked::create(terms).map(|file| (file.0.clone(), Some(file)))?,
        };
        ensure!(self.sgf.as_ref() != Some(&path), "--results and --sgf name the same file");
        if !self.resume {
            let advice = "add --resume to go on with its match, or choose a new name";
            self.sgf.iter().chain([&path]).try_for_each(|path| ensure_unused(path, advice))?;
        }
        let (journal, results) = Journal::of_results(&path, terms)?;
        let games = results.games.iter().map(|game| game.to_sgf(terms));
        let sgf = self.sgf.as_ref().map(|sgf| Journal::of_entries(sgf, games)).transpose()?;
        Ok((Archive { terms, results: journal, sgf, path, _unasked }, results))
    }

    /// The terms in the file that is to be resumed. Any fault in it is told when it is opened.
    pub(super) fn resumed_terms(&self) -> Option<Terms> {
        let mut results = Results::default();
        let _ =
            results.add_file(&self.results_path().filter(|path| self.resume && path.is_file())?);
        results.terms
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
        self.results.append_game(game)?;
        if let Some(sgf) = &mut self.sgf {
            sgf.append(game.to_sgf(self.terms)?.as_bytes())?;
        }
        Ok(())
    }

    /// What to tell someone who has interrupted the games.
    pub(super) fn whereabouts(&self) -> String {
        let path = self.path.display();
        if is_used(&self.path) {
            format!("the finished games are in {path}; to go on, use --results {path} --resume")
        } else {
            "no game was finished".to_owned()
        }
    }
}

/// A results file that nobody named. It stays only if it gets a game.
struct Unasked(PathBuf);

impl Unasked {
    /// Takes the first free name in the working folder, or failing that in the temporary one.
    fn create(terms: &Terms) -> anyhow::Result<Unasked> {
        let create_in = |folder: &Path| {
            let paths = (1..).map(|n| folder.join(format!("wuzi-{}-{n}.jsonl", terms.kind())));
            let is_taken = |error: &io::Error| error.kind() == ErrorKind::AlreadyExists;
            let mut tries = paths.map(|path| File::create_new(&path).map(|_| path));
            tries.find(|created| !created.as_ref().is_err_and(is_taken)).expect("names never end")
        };
        let path = create_in(Path::new("")).or_else(|_| create_in(&std::env::temp_dir()));
        let path = path.context("cannot create a file for the games; name one with --results")?;
        tell(format_args!("the games are kept in {}", path.display()));
        Ok(Unasked(path))
    }
}

impl Drop for Unasked {
    fn drop(&mut self) {
        if self.0.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.0);
        }
    }
}

pub(super) fn ensure_unused(path: &Path, advice: &str) -> anyhow::Result<()> {
    ensure!(!is_used(path), "{} exists; {advice}", path.display());
    Ok(())
}

/// An empty file, as `mktemp` makes, holds nothing to lose.
fn is_used(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}
