//! Piskvork's `.psq`: a header, a line of `x,y,ms` for each move counted from 1, and a trailer.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

use super::draft::{Draft, Step};
use super::{Record, excerpt};
use crate::game::{Point, Rule};

const MAGIC: &str = "Piskvorky";

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let mut draft = Draft::default();
    let mut trailer = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if !line.is_empty() {
            read_line(&mut draft, &mut trailer, number, line)
                .with_context(|| format!("line {number}"))?;
        }
    }
    // The league's result counts sides from the end of an opening of unknown length: no use.
    if let Some(league) = trailer.last().and_then(|line| league(line)) {
        let league = league.to_lowercase();
        let rules =
            [("renju", Rule::Renju), ("standard", Rule::Standard), ("caro", Rule::CaroExact)];
        draft.rule =
            rules.into_iter().find(|(name, _)| league.contains(name)).map(|(_, rule)| rule);
        trailer.pop();
    }
    if trailer.last().is_some_and(|status| status.parse::<i64>().is_ok()) {
        trailer.pop();
    }
    if let [black, white, ..] = trailer[..] {
        [draft.black, draft.white] = [black, white].map(|name| (name != "?").then(|| name.into()));
    }
    Ok(draft)
}

fn read_line<'a>(
    draft: &mut Draft,
    trailer: &mut Vec<&'a str>,
    number: usize,
    line: &'a str,
) -> Result<()> {
    let Some(size) = draft.size else {
        draft.size = Some(board_size(line)?);
        return Ok(());
    };
    if let Some([x, y, _]) = three_numbers(line) {
        if let Some(stray) = trailer.first() {
            bail!("a move follows {}, which is not one", excerpt(stray));
        }
        let point = Point::on_board(x.saturating_sub(1), y.saturating_sub(1), size);
        let point = point.with_context(|| format!("{x},{y} is off the {size}x{size} board"))?;
        return draft.push(number, Step::Play(point, None));
    }
    let broken = trailer.is_empty() && resembles_a_move(line) && league(line).is_none();
    ensure!(!broken, "expected a move as x,y,ms, but found {}", excerpt(line));
    ensure!(trailer.len() < 100, "the trailer is too long for a .psq file");
    trailer.push(line);
    Ok(())
}

fn board_size(header: &str) -> Result<usize> {
    let sides =
        header[MAGIC.len()..].split(',').next().and_then(|text| text.split_once(['x', 'X']));
    let side = |text: &str| text.trim().parse::<usize>().ok();
    match sides.map(|(width, height)| (side(width), side(height))) {
        Some((Some(width), Some(height))) if width == height => Ok(width.min(255)),
        Some((Some(width), Some(height))) => bail!("the board is {width}x{height}, not a square"),
        _ => bail!("the header has no board size, as in \"Piskvorky 20x20\""),
    }
}

fn three_numbers(line: &str) -> Option<[i64; 3]> {
    let fields = line.splitn(4, ',').map(|field| field.trim().parse().ok());
    fields.collect::<Option<Vec<i64>>>()?.try_into().ok()
}

fn resembles_a_move(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < line.len() && rest.starts_with([',', ';', '\t'])
}

/// The league in a last line such as `2,Renju`.
fn league(line: &str) -> Option<&str> {
    let (result, name) = line.split_once(',')?;
    (matches!(result, "0" | "1" | "2")
        && name.starts_with(char::is_alphabetic)
        && !name.contains(','))
    .then_some(name)
}

/// The game as Piskvork saves it. The format has no place for the rule, result or comments.
pub(super) fn write(record: &Record) -> Result<String> {
    let size = record.game.size();
    let mut text = format!("{MAGIC} {size}x{size}, 11:11, 0\n");
    for point in record.alternating_moves()? {
        writeln!(text, "{},{},0", point.x() + 1, point.y() + 1)?;
    }
    if record.black.is_some() || record.white.is_some() {
        for name in [&record.black, &record.white] {
            // On one line and without separators, a name cannot pass for a move.
            let name = name.as_deref().unwrap_or("?").replace(char::is_control, " ");
            let name = if resembles_a_move(&name) || three_numbers(&name).is_some() {
                name.replace([',', ';'], " ")
            } else {
                name
            };
            writeln!(text, "{name}")?;
        }
    }
    Ok(text + "-1\n")
}
