//! Links that hold moves, one on each line. All of them count rows from the bottom.

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use percent_encoding::percent_decode_str;

use super::draft::{Draft, Given};
use super::line::letter;
use super::pos::{self, Scanner};
use super::tree::{Move, NodeId, ROOT, letters};
use super::{RecordError, comment, excerpt, playok, text};
use crate::game::{Color, Game, Names, Origin, Point, Rule};

const NO_MOVES: &str =
    "the link holds no moves; those of wuzi, Gomocalc, renju-note and playok can";

/// Whether the text starts with a link: a scheme, or a host's name and a fragment or query.
pub(crate) fn recognises(text: &str) -> bool {
    let word = comment::skip(text).split_whitespace().next().unwrap_or_default();
    let is_host = |host: &str| {
        let is_plain = host.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c));
        is_plain && [".com", ".net", ".org", ".io", ".app"].iter().any(|end| host.ends_with(end))
    };
    word.split_once('/').is_some_and(|(start, rest)| {
        ["http:", "https:"].iter().any(|scheme| scheme.eq_ignore_ascii_case(start))
            || is_host(start) && rest.contains(['#', '?'])
    })
}

pub(super) fn read(text: &str, given: Given) -> impl Iterator<Item = Result<Draft>> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !comment::opens(line)).map(
        move |(number, line)| {
            let given = Given { origin: Origin::Bottom, ..given };
            let mut draft = game(line, number, given).with_context(|| format!("line {number}"))?;
            draft.origin = Some(Origin::Bottom);
            Ok(draft)
        },
    )
}

fn game(line: &str, number: usize, given: Given) -> Result<Draft> {
    ensure!(recognises(line), "expected a link, but found {}", excerpt(line));
    let link = [" #", "\t"].iter().fold(line, |link, end| link.split(end).next().unwrap_or(link));
    let (address, fragment) = link.split_once('#').unwrap_or((link, ""));
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let query = address.split_once('?').map_or("", |(_, query)| query);
    let playok = query.split('&').find_map(|field| field.strip_prefix("g=gm")).map(decoded);
    let (fragment, names) = (decoded(fragment), given.names());
    let mut draft = Draft::default();
    match playok.as_deref().map(|data| data.split_at_checked(1).unwrap_or_default()) {
        Some((".", digits)) => return packed_record(digits, given),
        Some(("+" | " ", moves)) => {
            draft.rule = Some(Rule::Standard);
            play(&mut draft, number, moves, names, Color::Black)?;
        }
        None if fragment.starts_with("rule=") => web_board(&mut draft, number, &fragment)?,
        None if fragment.contains(':') => renju_note(&mut draft, number, &fragment)?,
        None if pos::starts_with_a_move(fragment.trim_matches('/')) => {
            play(&mut draft, number, fragment.trim_matches('/'), names, Color::Black)?;
        }
        _ => bail!(NO_MOVES),
    }
    Ok(draft)
}

/// playok's text, in either alphabet of Base64.
fn packed_record(digits: &str, given: Given) -> Result<Draft> {
    let digits = digits.replace(['-', ' '], "+").replace('_', "/");
    let bytes = BASE64.decode(digits).ok().context("the link's record is not Base64")?;
    let record = text::normalise(text::decode(bytes)?);
    let mut games = playok::read(&record, given);
    let game = games.next().context(NO_MOVES)?.context("the link's record")?;
    ensure!(games.next().is_none(), "the link's record holds several games");
    Ok(game)
}

/// Returns how many moves there were.
fn play(draft: &mut Draft, line: usize, moves: &str, names: Names, first: Color) -> Result<usize> {
    let moves = Scanner::default().read(moves)?;
    for (played, color) in moves.iter().zip([first, !first].into_iter().cycle()) {
        draft.play_as(line, Move { color, point: played.map(|point| names.place(point)) })?;
    }
    Ok(moves.len())
}

/// Our own board's: `rule=renju&size=15`, and then any of `black`, `white`, `turn` and `moves`.
fn web_board(draft: &mut Draft, line: usize, fragment: &str) -> Result<()> {
    let keys = ["rule", "size", "black", "white", "turn", "moves"];
    let [rule, size, black, white, turn, moves] = parts(fragment, ['&', '='], keys)?;
    let size = size.parse().ok().context("the link's size is not a number")?;
    let (rule, names) = (rule.parse()?, Origin::Bottom.on(size));
    Game::new(size, rule)?;
    (draft.size, draft.rule) = (Some(size), Some(rule));
    add_points(draft, ROOT, names, [("AB", black, 1), ("AW", white, 1)])?;
    let first = match turn.as_str() {
        "" | "black" => Color::Black,
        "white" => Color::White,
        _ => bail!("the link's turn is neither black nor white"),
    };
    if !turn.is_empty() || draft.tree.properties(ROOT).next().is_some() {
        draft.describe("PL", letter(first))?;
    }
    play(draft, line, &moves, names, first).map(drop)
}

/// The value of each of `keys`, or an empty one.
fn parts<const N: usize>(
    fragment: &str,
    [joint, sign]: [char; 2],
    keys: [&str; N],
) -> Result<[String; N]> {
    let mut values = keys.map(|_| None);
    for part in fragment.trim_start_matches('/').split(joint).filter(|part| !part.is_empty()) {
        let (key, value) = part.split_once(sign).unwrap_or((part, ""));
        let index = keys.iter().position(|&known| known == key);
        let index = index.with_context(|| format!("the part {} is not known", excerpt(part)))?;
        let earlier = values[index].replace(value.replace('/', " "));
        ensure!(earlier.is_none(), "{key}{sign} is given twice");
    }
    Ok(values.map(Option::unwrap_or_default))
}

/// Parts such as `g:H8H9`, joined by commas. Extra stones and marks go on top of the moves.
fn renju_note(draft: &mut Draft, line: usize, fragment: &str) -> Result<()> {
    (draft.size, draft.rule) = (Some(15), Some(Rule::Renju));
    let names = Origin::Bottom.on(15);
    let keys = ["g", "c", "o", "b", "w", "p", "l", "gid"];
    let [moves, shown, options, black, white, marks, lines, id] =
        parts(fragment, [',', ':'], keys)?;
    ensure!([&moves, &black, &white].iter().any(|points| !points.is_empty()), NO_MOVES);
    let first = if options.contains('i') { Color::White } else { Color::Black };
    let count = play(draft, line, &moves, names, first)?;
    if shown.parse().is_ok_and(|shown: usize| shown < count) {
        draft.warn(
            line,
            RecordError::coded(
                "link_shows_earlier",
                "the link shows move {}, but all {} were read",
                &[&shown, &count],
            ),
        );
    }
    draft.describe("ID", &id)?;
    let mut end = draft.tree.first_line(ROOT).last().unwrap_or(ROOT);
    if count > 0 && !(black.is_empty() && white.is_empty()) {
        end = draft.tree.add_child(end, None)?;
    }
    let properties = [("AB", black, 1), ("AW", white, 1), ("MA", marks, 1), ("LN", lines, 2)];
    add_points(draft, end, names, properties)
}

/// Each property has a name, a pos string, and the number of points in one of its values.
fn add_points<const N: usize>(
    draft: &mut Draft,
    node: NodeId,
    names: Names,
    properties: [(&str, String, usize); N],
) -> Result<()> {
    let size = draft.size.unwrap_or_default();
    for (name, points, length) in properties {
        let spelt = |&point: &Point| {
            ensure!(point.has_letters(), "{point} is off the {size}x{size} board");
            Ok(letters(names.place(point)))
        };
        for group in pos::parse(&points)?.chunks(length) {
            let value = group.iter().map(spelt).collect::<Result<Vec<_>>>()?.join(":");
            draft.tree.add_text(node, name, &value)?;
        }
    }
    Ok(())
}
