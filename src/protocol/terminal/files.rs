//! `save` and `load`.

use std::iter::successors;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use super::Terminal;
use crate::game::Game;
use crate::record::{Format, Hint, Reader, Record, RecordError};

impl Terminal {
    pub(super) fn save(&mut self) -> Result<()> {
        let name = self.file_name("save")?;
        // The other formats lose the rule.
        let format = match name.to_ascii_lowercase().rsplit_once('.') {
            Some((_, "sgf")) => Format::Sgf,
            Some((_, "json")) => Format::Json,
            _ => bail!("The file's name must end in .sgf or .json."),
        };
        let text = Record::new(self.session.game().clone()).to_text(format)?;
        if self.screen.console.has_file(&name) {
            let answer = self.question(&format!("{name} exists. Replace it?"), "yes or no")?;
            ensure!(matches!(answer.as_str(), "y" | "yes"), "Nothing was saved.");
        }
        self.screen.console.write_file(&name, &text).map_err(Error::msg)?;
        Ok(self.screen.tell(format_args!("Saved {name}."))?)
    }

    pub(super) fn load(&mut self) -> Result<()> {
        let name = self.file_name("load")?;
        let reader = self.screen.console.read_file(&name).map_err(Error::msg)?;
        let reader = reader.origin(self.screen.origin());
        let index = match reader.records().count() {
            0 => bail!("{name} holds no game."),
            1 => 0,
            count => {
                let question = format!("{name} holds {count} games. Which one?");
                let number = self.question(&question, &format!("1 to {count}"))?.parse().ok();
                let number = number.filter(|number| (1..=count).contains(number));
                number.context("That is none of them, so nothing was loaded.")? - 1
            }
        };
        let record = read(reader, index, self.session.game());
        let record = record.map_err(|error| anyhow!("cannot load {name}: {error}"))?;
        self.begin(positions(&record))?;
        for warning in record.warnings() {
            self.screen.tell(format_args!("Warning: {warning}"))?;
        }
        self.tell_variant()
    }

    /// Quotes are needless, but a terminal adds them to a file that is dropped on it.
    fn file_name(&self, word: &str) -> Result<String> {
        let typed = self.screen.argument();
        let within = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
        let name = within('"').or_else(|| within('\'')).unwrap_or(typed);
        ensure!(!name.is_empty(), "Name a file, as in {word} game.sgf.");
        Ok(name.to_owned())
    }

    /// The answer in lower case; empty if there is none.
    fn question(&mut self, question: &str, choices: &str) -> Result<String> {
        self.screen.tell(question)?;
        let answer = self.screen.ask(format!("{choices}> "))?;
        Ok(answer.map(|line| line.text.to_ascii_lowercase()).unwrap_or_default())
    }
}

/// The game at `index`. If it fails for want of a size or a rule, it gets that of `current`.
fn read(mut reader: Reader, index: usize, current: &Game) -> Result<Record, RecordError> {
    let mut record = reader.records().nth(index).expect("the games were counted");
    for _ in ["size", "rule"] {
        reader = match record.as_ref().err().and_then(|error| error.hint) {
            Some(Hint::GiveSize) => reader.size(current.size()),
            Some(Hint::GiveRule | Hint::OtherRule(_)) => reader.rule(current.rule()),
            _ => break,
        };
        record = reader.records().nth(index).unwrap_or(record);
    }
    record
}

/// The position before each move of the record, and after the last.
fn positions(record: &Record) -> Vec<Game> {
    let earlier = |game: &Game| {
        let mut game = game.clone();
        game.undo().filter(|_| game.stones().len() >= record.setup()).map(|_| game)
    };
    let mut positions: Vec<Game> = successors(Some(record.game().clone()), earlier).collect();
    positions.reverse();
    positions
}
