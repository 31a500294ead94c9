//! Piskvork's `.psq`: a header, a line of `x,y` from 1 for each move, and a trailer. A move may have
//! its time as a third number.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};

use super::draft::Draft;
use super::{Hint, Record, RecordError, comment, excerpt, pos, reader, rule_names, sgf};
use crate::game::Point;

const MAGIC: &str = "Piskvorky";
const MAX_TRAILER: usize = 100;

/// A line's number and text.
type Line<'a> = (usize, &'a str);

pub(super) fn recognises(text: &str) -> bool {
    comment::skip(text).get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let (first, header) = comment::bare_lines(text).next().context("there is no header")?;
    let (size, second_began) = read_header(header).with_context(|| format!("line {first}"))?;
    let mut draft = Draft::default();
    draft.size = Some(size);
    let mut trailer = Vec::new();
    for line in (1..).zip(text.lines().map(str::trim)).skip(first) {
        read_line(&mut draft, &mut trailer, line, size)
            .with_context(|| format!("line {}", line.0))?;
    }
    let mut last = text.rsplit('\n').map(|line| coordinates(line).map(|_| line.split(',').count()));
    let is_cut = (last.next(), last.next()) == (Some(Some(2)), Some(Some(3)));
    ensure!(!is_cut, "the file ends inside its last move");
    read_trailer(&mut draft, trailer)?;
    if second_began {
        std::mem::swap(&mut draft.black, &mut draft.white);
    }
    Ok(draft)
}

/// The board's size, and whether the second player began and so had Black.
fn read_header(header: &str) -> Result<(usize, bool)> {
    let mut fields = header[MAGIC.len()..].split(',').map(str::trim).filter(|f| !f.is_empty());
    let sides = fields.next().and_then(|text| text.split_once(['x', 'X']));
    let side = |text: &str| text.trim().parse::<usize>().ok();
    let size = match sides.map(|(width, height)| (side(width), side(height))) {
        Some((Some(width), Some(height))) if width == height => width.min(255),
        Some((Some(width), Some(height))) => bail!("the board is {width}x{height}, not a square"),
        _ => bail!("the header has no board size, as in \"Piskvorky 20x20\""),
    };
    let is_levels = |field: &&str| field.split_once(':').and_then(|(_, last)| side(last)).is_some();
    let mut fields = fields.skip_while(is_levels);
    match (fields.next(), fields.next()) {
        (None | Some("0"), None) => Ok((size, false)),
        (Some("1"), None) => Ok((size, true)),
        _ => bail!("the header must end with the player who began, 0 or 1"),
    }
}

fn read_line<'a>(
    draft: &mut Draft,
    trailer: &mut Vec<Line<'a>>,
    (number, line): Line<'a>,
    size: usize,
) -> Result<()> {
    let bare = comment::strip(line);
    if let Some((x, y)) = coordinates(bare) {
        if let Some((_, stray)) = trailer.iter().find(|(_, line)| !comment::opens(line)) {
            bail!("a move follows {}, which is not one", excerpt(stray));
        }
        trailer.clear();
        let point = Point::on_board(x.saturating_sub(1), y.saturating_sub(1), size);
        let point = point.with_context(|| format!("{x},{y} is off the {size}x{size} board"))?;
        return draft.play(number, Some(point)).map(drop);
    }
    let is_first = trailer.iter().all(|(_, line)| comment::opens(line));
    let broken = is_first && resembles_a_move(bare) && league(bare).is_none();
    ensure!(!broken, "expected a move as x,y,ms, but found {}", excerpt(line));
    // Only the first two lines can be names, and a name may start like a comment.
    if !line.is_empty() && (trailer.len() < 3 || !comment::opens(line)) {
        ensure!(trailer.len() < MAX_TRAILER, "the trailer is too long for a .psq file");
        trailer.push((number, line));
    }
    Ok(())
}

/// The trailer has two names, a status number and a league, any of which may be missing.
fn read_trailer(draft: &mut Draft, mut trailer: Vec<Line>) -> Result<()> {
    if !matches!(trailer[..], [_, _, (_, "-1")]) {
        trailer.retain(|(_, line)| !comment::opens(line));
    }
    // The league's result counts sides from the end of an opening of unknown length: no use.
    let is_last = |at: usize| at + 1 == trailer.len();
    let mut places = (0..trailer.len()).filter(|&at| at >= 2 || is_last(at));
    if let Some((at, name)) = places.find_map(|at| Some((at, league(trailer[at].1)?))) {
        draft.rule = rule_names::league(name);
        if draft.rule.is_none() {
            let doubt = RecordError::coded(
                "vague_rule",
                "the league {} does not name a rule",
                &[&excerpt(name)],
            );
            draft.warn(trailer[at].0, doubt.with_hint(Some(Hint::GiveRule)));
        }
        trailer.remove(at);
    }
    let is_status = |&(_, line): &Line| comment::strip(line).parse::<i64>().is_ok();
    let has_status = trailer.pop_if(|line| is_status(line)).is_some();
    for &(number, line) in &trailer {
        if trailer.len() != 2 {
            let stray = is_numbers(line) || pos::count(line) > Some(0);
            ensure!(
                !stray,
                "line {number}: expected a move as x,y,ms, but found {}",
                excerpt(line)
            );
        } else if is_numbers(line) || line == "--" {
            let text = "{} was taken as a name, not a move";
            draft.warn(number, RecordError::coded("taken_as_name", text, &[&excerpt(line)]));
        }
    }
    let is_foreign =
        |line: &Line| is_status(line) || sgf::recognises(line.1) || reader::starts_record(line.1);
    if trailer.len() > 2 || !has_status && (trailer.len() == 1 || trailer.iter().any(is_foreign)) {
        let after_status = trailer.iter().position(is_status).and_then(|at| trailer.get(at + 1));
        let (number, line) = after_status.unwrap_or(&trailer[trailer.len() - 1]);
        bail!("line {number}: {} is no part of a .psq file", excerpt(line));
    }
    if let [(_, first), (_, second)] = trailer[..] {
        [draft.black, draft.white] = [first, second].map(|name| (name != "?").then(|| name.into()));
    }
    Ok(())
}

fn coordinates(line: &str) -> Option<(i64, i64)> {
    let fields = line.trim_end_matches(',').splitn(4, ',').map(|field| field.trim().parse().ok());
    match fields.collect::<Option<Vec<i64>>>()?[..] {
        [x, y] | [x, y, _] => Some((x, y)),
        _ => None,
    }
}

fn resembles_a_move(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < line.len() && rest.starts_with([',', ';', '\t'])
}

/// Whether a line has several numbers and no letters, like a move with other punctuation.
fn is_numbers(line: &str) -> bool {
    let mut numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    numbers.nth(1).is_some() && !line.contains(char::is_alphabetic)
}

/// The league in a line such as `2,Renju`.
fn league(line: &str) -> Option<&str> {
    let (result, name) = comment::strip(line).split_once(',')?;
    let name = name.trim_end_matches(',').trim();
    (matches!(result, "0" | "1" | "2")
        && name.starts_with(char::is_alphabetic)
        && !name.contains(','))
    .then_some(name)
}

/// The game as Piskvork saves it. The format has no place for the rule, result or comments.
pub(super) fn write(record: &Record, out: &mut impl Write) -> Result<()> {
    let size = record.game().size();
    writeln!(out, "{MAGIC} {size}x{size}, 11:11, 0")?;
    for point in record.alternating_moves()? {
        writeln!(out, "{},{},0", point.x() + 1, point.y() + 1)?;
    }
    if record.players.iter().any(Option::is_some) {
        for name in &record.players {
            // On one line and without separators, a name cannot pass for a move.
            let name = name.as_deref().unwrap_or("?").replace(char::is_control, " ");
            let name = if resembles_a_move(&name) || coordinates(comment::strip(&name)).is_some() {
                name.replace([',', ';'], " ")
            } else {
                name
            };
            writeln!(out, "{name}")?;
        }
    }
    Ok(writeln!(out, "-1")?)
}
