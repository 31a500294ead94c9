//! From the bytes of a file, in whatever encoding, to text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const MAX_MIB: u64 = 64;

/// The text of a file, or of stdin for `-`, with every line ending as `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_capped(path, MAX_MIB)
}

/// As [`read_text`], with another limit on the size.
pub(crate) fn read_capped(path: &Path, mib: u64) -> Result<String> {
    let read = || {
        let too_big = format!("it is larger than {mib} MiB");
        let source: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else {
            let file = File::open(path)?;
            ensure!(file.metadata()?.len() <= mib << 20, too_big);
            Box::new(file)
        };
        let mut bytes = Vec::new();
        source.take((mib << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= mib << 20, too_big);
        decode(&bytes)
    };
    let name = if path == "-" { Path::new("stdin") } else { path };
    read().with_context(|| format!("cannot read {}", name.display()))
}

pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    // A mark of UTF-8 is only a label, and labels are often wrong.
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let (text, ..) = encoding(bytes).decode(bytes);
    // DOS ends a file with Ctrl-Z, and files joined together keep their marks.
    let text = text.trim_end_matches(['\0', '\x1a']).replace('\u{feff}', "");
    ensure!(!text.contains('\0'), "it is not a text file");
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let guess = looks_double_byte(bytes).then_some(GB18030);
            let mut candidates = sgf_label(bytes).into_iter().chain(guess);
            candidates.find(|encoding| fits(encoding, bytes)).unwrap_or(WINDOWS_1252)
        }
    }
}

/// The charset that an SGF file claims, unless it is the default, which writers leave in unchanged.
fn sgf_label(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&named| named.is_ascii_compatible() && named != WINDOWS_1252)
}

/// Accented Latin letters mostly stand alone; the bytes of Chinese come in pairs.
fn looks_double_byte(bytes: &[u8]) -> bool {
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    2 * runs().filter(|run| run.len() > 1).count() > runs().count()
}

/// A wrong double-byte charset can swallow a `]`, and with it the move that follows.
fn fits(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some_and(|text| {
        let closed = text.matches(']').count();
        closed >= text.matches('[').count()
            || closed == bytes.iter().filter(|&&b| b == b']').count()
    })
}
