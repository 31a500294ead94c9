//! RenjuNet's database: XML with tables of rules, players and tournaments, and then the games.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::details::{NATIVE_NAMES, PLAYERS};
use super::draft::Draft;
use super::pos::{self, Scanner};
use super::tree::letters;
use super::{GameResult, RecordError, comment, excerpt};
use crate::game::{Color, Origin, Rule};

const SIZE: usize = 15;
/// The attributes of a game that are kept as they are, and their properties.
const DETAILS: [(&str, &str); 5] =
    [("id", "ID"), ("round", "RO"), ("swap", "SWAP"), ("btime", "BTIME"), ("wtime", "WTIME")];

/// An element's attributes.
#[derive(Default)]
struct Row(Vec<(String, String)>);

/// The rows of each table, by their ids.
#[derive(Default)]
struct Tables {
    rules: HashMap<String, Row>,
    players: HashMap<String, Row>,
    tournaments: HashMap<String, Row>,
}

pub(super) fn recognises(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('<') && find_tag(text, "<database").is_some()
}

/// Each game is parsed alone, so that broken XML in one spoils no other.
pub(super) fn read(text: &str) -> Result<impl Iterator<Item = Result<Draft>>> {
    let start = find_tag(text, "<games").context("the database has no <games>")?;
    let end = find_tag(&text[start..], "</games").map(|length| start + length);
    let after = find_tag(text, "</database").and_then(|at| text[at..].split_once('>'));
    let after = after.map_or("", |(_, after)| comment::skip(after));
    let is_remark = after.starts_with("<!--") && after.trim_end().ends_with("-->");
    ensure!(after.is_empty() || is_remark, "{} follows the database", excerpt(after));
    let mut tables = Tables::default();
    tables.add(&text[..start])?;
    tables.add(&text[end.unwrap_or(text.len())..])?;
    let mut rest = &text[start..end.unwrap_or(text.len())];
    let is_empty = rest.split('>').next().is_some_and(|tag| tag.ends_with('/'));
    let mut line = 1 + text[..start].matches('\n').count();
    let mut take = move || {
        let length = rest.get(1..).map(|after| find_tag(after, "<game").unwrap_or(after.len()))?;
        let (piece, first_line);
        ((piece, rest), first_line) = (rest.split_at(1 + length), line);
        line += piece.matches('\n').count();
        Some((first_line, piece))
    };
    take();
    let games = std::iter::from_fn(take)
        .map(move |(line, piece)| tables.game(piece, line).with_context(|| format!("line {line}")));
    let cut = (end.is_none() && !is_empty).then(|| Err(anyhow!("the file ends before </games>")));
    Ok(games.chain(cut))
}

/// Where a tag with this start stands, outside comments.
fn find_tag(text: &str, start: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('<')?;
        let ends_name = |after: &str| after.starts_with([' ', '\t', '\n', '>', '/']);
        match &text[at..] {
            rest if rest.strip_prefix(start).is_some_and(ends_name) => return Some(at),
            rest if rest.starts_with("<!--") => at += rest.find("-->")?,
            _ => at += 1,
        }
    }
}

fn parser(text: &str) -> Result<quick_xml::Reader<&[u8]>> {
    let mut parser = quick_xml::Reader::from_str(text);
    let config = parser.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends) = (true, true);
    config.check_end_names = false;
    Ok(parser)
}

/// A stray `&` or an entity of HTML is left as it is written.
fn plain(text: &str) -> String {
    let inner = text.trim().strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
    inner.map_or_else(|| unescape(text).unwrap_or(text.into()).into_owned(), String::from)
}

impl Row {
    /// The names that are read, which bound a row's size.
    const KEPT: &str = "id name surname native_name category start tournament round rule black \
                        white bresult btime wtime alt swap";

    fn of(element: &BytesStart) -> Result<Row> {
        let mut row = Row::default();
        for attribute in element.attributes().with_checks(false) {
            let attribute =
                attribute.map_err(|_| anyhow!("an attribute is not written as a=\"b\""))?;
            let name = attribute.key.0;
            if Row::KEPT.split(' ').any(|kept| kept == name) {
                ensure!(row.0.iter().all(|(known, _)| known != name), "{name} is given twice");
                row.0.push((name.to_owned(), plain(&attribute.value)));
            }
        }
        Ok(row)
    }

    /// An attribute's value; empty if it is missing.
    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(known, _)| known == name).map_or("", |(_, value)| value.trim())
    }
}

impl Tables {
    /// A broken row is left out, and missed by the games that refer to it.
    fn add(&mut self, text: &str) -> Result<()> {
        let mut parser = parser(text)?;
        loop {
            let element = match parser.read_event().context("the tables are not XML")? {
                Event::Start(element) | Event::Empty(element) => element,
                Event::Eof => return Ok(()),
                _ => continue,
            };
            let table = match element.name().0 {
                "rule" => &mut self.rules,
                "player" => &mut self.players,
                "tournament" => &mut self.tournaments,
                _ => continue,
            };
            if let Ok(row) = Row::of(&element) {
                table.insert(row.get("id").to_owned(), row);
            }
        }
    }

    fn game(&self, text: &str, line: usize) -> Result<Draft> {
        let (row, moves, info) = parse_game(text)?;
        let mut draft = Draft::default();
        (draft.size, draft.origin) = (Some(SIZE), Some(Origin::Bottom));
        let names = Origin::Bottom.on(SIZE);
        let others = pos::parse(row.get("alt"));
        if others.is_err() || others.iter().flatten().any(|point| !point.has_letters()) {
            draft.describe("ALT", row.get("alt"))?;
        }
        for (number, played) in (1..).zip(Scanner::default().read(&moves)?) {
            let node = draft.play(line, played.map(|point| names.place(point)))?;
            for &other in others.iter().flatten().filter(|it| number == 5 && it.has_letters()) {
                draft.tree.add_text(node, "FA", &letters(names.place(other)))?;
            }
        }
        draft.result = match row.get("bresult").parse::<f64>() {
            Ok(1.0) => Some(GameResult::Win(Color::Black)),
            Ok(0.5) => Some(GameResult::Draw),
            Ok(0.0) => Some(GameResult::Win(Color::White)),
            _ if row.get("bresult").is_empty() => None,
            _ => bail!("the result {} is none of 1, 0.5 and 0", excerpt(row.get("bresult"))),
        };
        DETAILS.iter().try_for_each(|&(name, property)| draft.describe(property, row.get(name)))?;
        draft.describe("GC", &info)?;
        self.look_up(&row, &mut draft, line)?;
        Ok(draft)
    }

    /// Adds what the tables say about a game's rule, players and tournament.
    fn look_up(&self, game: &Row, draft: &mut Draft, line: usize) -> Result<()> {
        let rule = self.rules.get(game.get("rule"));
        match rule.map(|rule| rule.get("category")) {
            Some("1") => draft.rule = Some(Rule::Renju),
            Some("2") => draft.rule = Some(Rule::Standard),
            _ => {
                let id = excerpt(game.get("rule"));
                let fault = "the rule {} is not listed as renju or gomoku";
                draft.rule_fault =
                    Some(RecordError::coded("unknown_rule", fault, &[&id]).on_line(line));
            }
        }
        draft.describe("RU", rule.map_or("", |rule| rule.get("name")))?;
        for (color, side) in Color::ALL.into_iter().zip(["black", "white"]) {
            if let Some(player) = self.players.get(game.get(side)) {
                let name = format!("{} {}", player.get("name"), player.get("surname"));
                draft.describe(PLAYERS[color.index()], &name)?;
                draft.describe(NATIVE_NAMES[color.index()], player.get("native_name"))?;
            } else if !game.get(side).is_empty() {
                let id = excerpt(game.get(side));
                draft.warn(
                    line,
                    RecordError::coded("unlisted_player", "the player {} is not listed", &[&id]),
                );
            }
        }
        if let Some(tournament) = self.tournaments.get(game.get("tournament")) {
            draft.describe("EV", tournament.get("name"))?;
            draft.describe("DT", tournament.get("start"))?;
        }
        Ok(())
    }
}

/// A game's attributes, its moves and its comment.
fn parse_game(text: &str) -> Result<(Row, String, String)> {
    let mut parser = parser(text)?;
    let (mut row, mut moves, mut info) = (Row::default(), None, String::new());
    loop {
        match parser.read_event().context("the game is not XML")? {
            Event::Empty(element) if element.name().0 == "game" => {
                return Ok((Row::of(&element)?, String::new(), info));
            }
            Event::Start(element) if element.name().0 == "game" => row = Row::of(&element)?,
            Event::Start(element) => {
                let name = element.name();
                let unclosed = |_| anyhow!("{} is not closed", excerpt(name.0));
                let content = plain(&parser.read_text(name).map_err(unclosed)?.into_inner());
                match name.0 {
                    "move" => ensure!(moves.replace(content).is_none(), "<move> is given twice"),
                    "info" => info = content,
                    other => bail!("the element {} is not known", excerpt(other)),
                }
            }
            Event::Text(text) => {
                let text = text.into_inner();
                ensure!(text.trim().is_empty(), "{} is outside <move>", excerpt(text.trim()));
            }
            Event::End(element) if element.name().0 == "game" => break,
            Event::Eof => bail!("the game has no closing </game>"),
            _ => {}
        }
    }
    let after = &text[parser.buffer_position() as usize..];
    ensure!(find_tag(after, "<move").is_none(), "moves follow the game's closing </game>");
    Ok((row, moves.unwrap_or_default(), info))
}
