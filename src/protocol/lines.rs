//! Lines in and out: a reader that no input can exhaust, and a writer that always flushes.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

use crate::record::pos::narrow;

/// The most bytes in a line, apart from its ending.
const LONGEST_LINE: usize = 64 * 1024;
const TOO_LONG: &str = "the line is longer than 64 KiB";

/// A line that is not blank.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// The line with single spaces between its words and none round its commas.
    pub(crate) text: String,
    /// Why the text is not all that was sent.
    pub(crate) flaw: Option<&'static str>,
    /// The line as it was sent, without its LF; only the start of one that is too long.
    pub(crate) bytes: Vec<u8>,
}

impl Line {
    /// The text, if it is whole.
    pub(crate) fn read(&self) -> Result<&str, String> {
        self.flaw.map_or(Ok(&self.text), |flaw| Err(flaw.to_owned()))
    }

    pub(crate) fn is_json(&self) -> bool {
        self.read().is_ok_and(|text| text.starts_with('{'))
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.flaw == Some(TOO_LONG)
    }

    /// The first word, and the bytes after it, which may be a user's text in any encoding.
    pub(super) fn split_bytes(&self) -> (&str, &[u8]) {
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        let bytes = bytes.trim_ascii_start();
        let length = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        (str::from_utf8(&bytes[..length]).unwrap_or_default(), bytes[length..].trim_ascii_start())
    }
}

/// A line that may choose the protocol.
pub(super) enum Opening {
    /// It starts with `{`. These are the bytes read of it, which may not be all.
    Json(Vec<u8>),
    Words(Line),
}

/// The lines of a stream, read in constant memory.
pub(crate) struct Lines<R>(pub(crate) R);

impl<R: BufRead> Lines<R> {
    /// The next line, blank or not; none at the end of input.
    pub(crate) fn next_or_blank(&mut self) -> io::Result<Option<Line>> {
        self.begin()?.map(|bytes| self.complete(&bytes)).transpose()
    }

    /// As [`Lines::next`], but JSON is neither tidied nor held to the limit.
    pub(super) fn opening(&mut self) -> io::Result<Option<Opening>> {
        while let Some(bytes) = self.begin()? {
            let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            if unmarked.trim_ascii_start().starts_with(b"{") {
                return Ok(Some(Opening::Json(bytes)));
            }
            let line = self.complete(&bytes)?;
            if line.read() != Ok("") {
                return Ok(Some(Opening::Words(line)));
            }
        }
        Ok(None)
    }

    /// The next line with its ending, or enough of it to show that it is too long.
    fn begin(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let room = (LONGEST_LINE + "\r\n".len()) as u64;
        let length = self.0.by_ref().take(room).read_until(b'\n', &mut bytes)?;
        Ok((length > 0).then_some(bytes))
    }

    fn complete(&mut self, bytes: &[u8]) -> io::Result<Line> {
        let sent = bytes.strip_suffix(b"\n").unwrap_or(bytes);
        let content = sent.strip_suffix(b"\r").unwrap_or(sent);
        let (text, flaw) = if content.len() > LONGEST_LINE {
            if !bytes.ends_with(b"\n") {
                self.0.skip_until(b'\n')?;
            }
            (String::new(), Some(TOO_LONG))
        } else if content.trim_ascii().contains(&b'\r') {
            (String::new(), Some("a line must end in LF or CR LF, not CR alone"))
        } else {
            let flaw = str::from_utf8(content).is_err().then_some("the line is not valid UTF-8");
            (tidy(&String::from_utf8_lossy(content)), flaw)
        };
        log::debug!("< {}", flaw.unwrap_or(&text));
        Ok(Line { text, flaw, bytes: sent.to_vec() })
    }

    /// The next line that is not blank; none at the end of input.
    pub(crate) fn next(&mut self) -> io::Result<Option<Line>> {
        loop {
            match self.next_or_blank()? {
                Some(line) if line.read() == Ok("") => {}
                line => return Ok(line),
            }
        }
    }
}

/// Why only the start of a line was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    TooLong,
    NoMemory,
}

/// The next line as it was sent, without its ending; none at the end of input.
pub(super) fn read_verbatim(
    input: &mut impl BufRead,
    longest: usize,
) -> io::Result<Option<(Vec<u8>, Option<Cut>)>> {
    const PIECE: usize = 8 * 1024;
    let (mut bytes, mut cut) = (Vec::new(), None);
    while !bytes.ends_with(b"\n") {
        if bytes.len() > longest + "\r".len() {
            cut = Some(Cut::TooLong);
        } else if bytes.try_reserve(PIECE).is_err() {
            cut = Some(Cut::NoMemory);
        }
        if cut.is_some() {
            input.skip_until(b'\n')?;
            return Ok(Some((bytes, cut)));
        }
        if input.take(PIECE as u64).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
    }
    if bytes.is_empty() {
        return Ok(None);
    }
    for ending in [b'\n', b'\r'] {
        bytes.pop_if(|last| *last == ending);
    }
    let cut = (bytes.len() > longest).then_some(Cut::TooLong);
    Ok(Some((bytes, cut)))
}

/// Undoes what keyboards and editors do to a line. JSON is left alone, since its strings are text.
fn tidy(text: &str) -> String {
    if text.trim_start().starts_with('{') {
        return text.trim().to_owned();
    }
    let plain: String = text.chars().map(plain_form).collect();
    let words: Vec<&str> = plain.split_whitespace().collect();
    words.join(" ").replace(" ,", ",").replace(", ", ",")
}

fn plain_form(character: char) -> char {
    match character {
        // A byte-order mark, a zero-width space, and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
        '、' => ',',
        '−' => '-',
        _ => narrow(character),
    }
}

/// The way to the host, which threads may share.
#[derive(Clone)]
pub(crate) struct Replies(pub(crate) Arc<Mutex<dyn Write + Send>>);

impl Replies {
    /// Sends a line, in one write.
    pub(crate) fn say(&mut self, line: impl Display) -> io::Result<()> {
        self.say_bytes(line.to_string().as_bytes())
    }

    /// The same, for a line with a user's text, which need not be UTF-8.
    pub(super) fn say_bytes(&mut self, line: &[u8]) -> io::Result<()> {
        log::debug!("> {}", String::from_utf8_lossy(line));
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(&[line, b"\n"].concat())?;
        output.flush()
    }

    /// Says why a request was not carried out.
    pub(crate) fn refuse(&mut self, cause: impl Display) -> io::Result<()> {
        self.say(format_args!("ERROR {cause}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(input: impl BufRead) -> Vec<Result<String, String>> {
        let mut lines = Lines(input);
        let all = std::iter::from_fn(|| lines.next().unwrap());
        all.map(|line| line.read().map(str::to_owned)).collect()
    }

    #[test]
    fn the_limit_is_exact_with_every_ending() {
        for ending in ["\nnext", "\r\nnext", ""] {
            for excess in 0..4 {
                let input = "x".repeat(LONGEST_LINE + excess) + ending;
                let lines = read_all(input.as_bytes());
                assert_eq!(lines[0].is_ok(), excess == 0, "{ending:?} {excess}");
                let rest = Vec::from_iter((!ending.is_empty()).then(|| Ok("next".to_owned())));
                assert_eq!(lines[1..], rest, "{ending:?} {excess}");
            }
        }
    }

    #[test]
    fn a_verbatim_line_has_an_exact_limit_too() {
        for (longest, ending) in [(10, "\n"), (8191, "\r\n"), (8192, "\r\n"), (20_000, "\n")] {
            for excess in [0, 1, 2, 30_000] {
                let text = "x".repeat(longest + excess) + ending + " a  b";
                let mut input = text.as_bytes();
                let mut next = || read_verbatim(&mut input, longest).unwrap();
                assert_eq!(next().unwrap().1, (excess > 0).then_some(Cut::TooLong));
                assert_eq!([next(), next()], [Some((b" a  b".to_vec(), None)), None]);
            }
        }
    }

    #[test]
    fn a_character_may_straddle_two_reads() {
        let input = io::BufReader::with_capacity(1, "\u{feff}７ ，\t８\r\n\r\n".as_bytes());
        assert_eq!(read_all(input), [Ok("7,8".to_owned())]);
    }
}
