//! How an engine is launched, as written on the command line.

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

const BASELINE_PREFIX: &str = "baseline:";

/// `[baseline:] [NAME=value]... program [argument]...`, split without a shell.
#[derive(Clone, Debug)]
pub(crate) struct EngineCommand {
    text: String,
    environment: Vec<(String, String)>,
    /// The program, then its arguments; never empty.
    words: Vec<String>,
}

impl EngineCommand {
    /// A program and its arguments, whatever characters they hold.
    pub(crate) fn of_words(words: Vec<String>) -> EngineCommand {
        EngineCommand { text: words.join(" "), environment: Vec::new(), words }
    }

    /// The files that it names by their paths, such as its program and its weights.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        let words = self.words.iter().chain(self.environment.iter().map(|(_, value)| value));
        let values = words.flat_map(|word| [word, word.split_once('=').unwrap_or_default().1]);
        values.map(Path::new).filter(|path| path.is_file())
    }

    /// Whether the engine speaks the baseline protocol rather than Gomocup's.
    pub(crate) fn is_baseline(&self) -> bool {
        self.text.starts_with(BASELINE_PREFIX)
    }

    /// The command to spawn. Its own variables beat the `defaults`.
    pub(super) fn prepare(&self, defaults: &[(&str, String)]) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(defaults.to_vec()).envs(self.environment.clone());
        command
    }
}

impl FromStr for EngineCommand {
    type Err = String;

    fn from_str(text: &str) -> Result<EngineCommand, String> {
        let text = text.trim();
        let line = text.strip_prefix(BASELINE_PREFIX).unwrap_or(text).trim();
        // The shell has already eaten the quotes round a bare path with spaces in it.
        let is_path = Path::new(line).is_file();
        let mut words = if is_path { vec![line.to_owned()] } else { split(line)? };
        let environment: Vec<_> = words.iter().map_while(|word| assignment(word)).collect();
        words.drain(..environment.len());
        if words.first().is_none_or(String::is_empty) {
            return Err("the command names no program".to_owned());
        }
        Ok(EngineCommand { text: text.to_owned(), environment, words })
    }
}

impl fmt::Display for EngineCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

fn assignment(word: &str) -> Option<(String, String)> {
    let (name, value) = word.split_once('=')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| (name.to_owned(), value.to_owned()))
}

/// Splits at spaces outside quotes. A backslash is an ordinary character, as Windows paths need.
fn split(line: &str) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    for character in line.chars() {
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (None, '"' | '\'') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    if let Some(open) = quote {
        return Err(format!("the quote {open} is never closed"));
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::EngineCommand;

    fn words(text: &str) -> Vec<String> {
        text.parse::<EngineCommand>().unwrap().words
    }

    #[test]
    fn quotes_group_words_and_backslashes_survive() {
        assert_eq!(words("  wuzi  --name '' --x=\"a 'b'\""), ["wuzi", "--name", "", "--x=a 'b'"]);
        assert_eq!(words(r"C:\new\pbrain.exe -v"), [r"C:\new\pbrain.exe", "-v"]);
        assert_eq!(
            words(r#""C:\My Games\e.exe" "\\host\d\""#),
            [r"C:\My Games\e.exe", r"\\host\d\"]
        );
    }

    #[test]
    fn an_existing_path_is_one_word() {
        let file = tempfile::Builder::new().prefix("Ann's engine").tempfile().unwrap();
        let path = file.path().to_str().unwrap();
        assert_eq!(words(&format!("baseline:{path}")), [path]);
    }

    #[test]
    fn the_prefix_and_variables_come_before_the_program() {
        let command: EngineCommand = "baseline: TUNE=a=1,b=2 ./e x=1".parse().unwrap();
        assert!(command.is_baseline());
        assert_eq!(command.environment, [("TUNE".to_owned(), "a=1,b=2".to_owned())]);
        assert_eq!(command.words, ["./e", "x=1"]);
    }

    #[test]
    fn broken_commands_are_refused() {
        for text in ["", "baseline:", "A=1", "''", "engine 'open"] {
            assert!(text.parse::<EngineCommand>().is_err(), "{text}");
        }
    }
}
