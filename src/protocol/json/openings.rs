//! The ops for openings: choices and advice under an opening rule, and the book.

use serde::Serialize;

use super::fields::Fields;
use super::position::Position;
use super::reply::{Answer, Body, Code, Refusal};
use super::results::rounded;
use crate::engine::{Claim, Known, OpeningBook, Page};
use crate::game::{Game, Names, Origin};
use crate::study::opening_rules::{Advice, MOST_OFFERS, OpeningRule, Said, Stage};

/// The step that a request is about. Its board is `like`, but renju if the rule says so.
pub(super) fn stage(fields: &mut Fields, like: &Game, origin: Origin) -> Answer<Stage> {
    let missing = || Refusal::bad_request("an opening_rule is needed");
    let name = fields.text("opening_rule")?.ok_or_else(missing)?;
    let rule: OpeningRule = name.parse().map_err(Refusal::bad_request)?;
    let like = Game::new(like.size(), rule.usual_rule().unwrap_or(like.rule()))?;
    let Position { game, names, .. } = Position::read(fields, &like, origin)?;
    let offers = fields.points("offers", names)?.unwrap_or_default();
    let said = Said {
        offers,
        declared: fields.number("declared", 1..=MOST_OFFERS as u64)?.map(|it| it as usize),
        swapped: fields.switch("swapped")?,
    };
    Stage::new(rule, game, said).map_err(|cause| Refusal::new(Code::IllegalMove, cause))
}

pub(super) fn look_up(book: Option<&dyn OpeningBook>, position: &Position) -> Answer<Body> {
    let refusal = |cause| Refusal::new(Code::NoBook, cause);
    let book = book.ok_or_else(|| refusal("the engine was started with no book".to_owned()))?;
    let page = book.page(&position.game).map_err(|error| refusal(format!("{error:#}")))?;
    Ok(Body::of(&BookPage::new(&page, position.names)))
}

/// The answer of `advise`.
#[derive(Serialize)]
pub(crate) struct Advised {
    swap: Option<bool>,
    keep: Option<String>,
    place: Vec<String>,
    declare: Option<usize>,
    offer: Vec<String>,
    black_win_rate: Option<f64>,
}

impl Advised {
    pub(crate) fn new(advice: &Advice, names: Names) -> Advised {
        Advised {
            swap: advice.swap,
            keep: advice.keep.map(|point| names.of(point)),
            place: names.all(&advice.place),
            declare: advice.declare,
            offer: names.all(&advice.offer),
            black_win_rate: advice.black_win_rate.map(rounded),
        }
    }
}

/// The answer of `book`.
#[derive(Serialize)]
pub(crate) struct BookPage<'a> {
    position: Option<BookEntry<'a>>,
    moves: Vec<BookEntry<'a>>,
}

#[derive(Serialize)]
struct BookEntry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    win_rate: Option<f64>,
    score: Option<String>,
    proved: Option<&'static str>,
    nodes: u64,
    claim: Option<&'static str>,
    claimed_score: Option<i16>,
    label: Option<&'a str>,
    comment: Option<&'a str>,
}

impl<'a> BookPage<'a> {
    pub(crate) fn new(page: &'a Page, names: Names) -> BookPage<'a> {
        let text = |text: &'a String| Some(text.as_str()).filter(|text| !text.is_empty());
        let entry = |r#move, known: &'a Known| BookEntry {
            r#move,
            win_rate: known.score.map(|score| rounded(score.win_rate())),
            score: known.score.map(|score| score.to_string()),
            proved: known.proved().map(Claim::name),
            nodes: known.nodes,
            claim: known.notes.claim.map(Claim::name),
            claimed_score: known.notes.claimed_score,
            label: text(&known.notes.label),
            comment: text(&known.notes.comment),
        };
        BookPage {
            position: page.position.as_ref().map(|known| entry(None, known)),
            moves: page.moves.iter().map(|(at, known)| entry(Some(names.of(*at)), known)).collect(),
        }
    }
}
