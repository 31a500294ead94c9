//! `save` and `load`.

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use super::Terminal;
use crate::game::Rule;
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
        let text = self.history.record()?.to_text(format)?;
        if self.screen.console.has_file(&name) {
            let old = self.screen.console.read_file(&name);
            let is_collection = old.is_ok_and(|old| old.records_from(2).is_ok());
            ensure!(
                !is_collection,
                "{name} holds several games, which would be lost: choose another name."
            );
            let answer = self.question(&format!("{name} exists. Replace it?"), "yes or no")?;
            ensure!(matches!(answer.as_str(), "y" | "yes"), "Nothing was saved.");
        }
        self.screen.console.write_file(&name, &text).map_err(Error::msg)?;
        self.history.note_saved();
        Ok(self.screen.tell(format_args!("Saved {name}."))?)
    }

    pub(super) fn load(&mut self) -> Result<()> {
        let name = self.file_name("load")?;
        let reader = self.screen.console.read_file(&name).map_err(Error::msg)?;
        let (size, rule) = (self.session.game().size(), self.session.game().rule());
        let reader = reader.origin(self.screen.origin()).defaults(Some(size), Some(rule));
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
        let record = read(reader, index, rule).map_err(|error| match error.hint {
            Some(Hint::GiveSize) => anyhow!("cannot load {name}: {error} (set the size first)"),
            Some(Hint::OtherRule(_)) => anyhow!("cannot load {name}: {error} (set the rule first)"),
            _ => anyhow!("cannot load {name}: {error}"),
        })?;
        let warnings = Vec::from_iter(record.warnings().cloned());
        self.begin(record)?;
        for warning in warnings {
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

/// The game at `index`. If its own rule is unknown or cannot be right, it gets the `current` one.
fn read(reader: Reader, index: usize, current: Rule) -> Result<Record, RecordError> {
    let game = |reader: &Reader| reader.records().nth(index).expect("the games were counted");
    game(&reader).or_else(|error| match error.hint {
        Some(Hint::GiveRule | Hint::OtherRule(_)) => game(&reader.rule(current)),
        _ => Err(error),
    })
}
