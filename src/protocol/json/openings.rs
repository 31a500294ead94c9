//! The ops for openings: choices and advice under an opening rule, and the book.

use super::fields::Fields;
use super::position::Position;
use super::reply::{Answer, Body, Code, Refusal};
use crate::engine::OpeningBook;
use crate::game::{Game, Origin};
use crate::results::BookPage;
use crate::study::opening_rules::{Declarations, MOST_OFFERS, OpeningRule, Stage};

/// The step that a request is about. Its board is `like`, but renju if the rule says so.
pub(super) fn stage(fields: &mut Fields, like: &Game, origin: Origin) -> Answer<Stage> {
    let missing = || Refusal::bad_request("an opening_rule is needed");
    let name = fields.text("opening_rule")?.ok_or_else(missing)?;
    let rule: OpeningRule = name.parse().map_err(Refusal::bad_request)?;
    let like = Game::new(like.size(), rule.usual_rule().unwrap_or(like.rule()))?;
    let Position { game, names, .. } = Position::read(fields, &like, origin)?;
    let offers = fields.points("offers", names)?.unwrap_or_default();
    let said = Declarations {
        offers,
        declared: fields.number("declared", 1..=MOST_OFFERS as u64)?.map(|it| it as usize),
        swapped: fields.switch("swapped")?,
    };
    Stage::new(rule, game, said).map_err(|cause| Refusal::new(Code::IllegalMove, cause))
}

pub(super) fn choices(stage: &Stage, origin: Origin) -> Body {
    let body = Body::default().with("choices", &stage.choices());
    let Some(sets) = stage.twins() else { return body };
    let names = origin.on(stage.game().size());
    body.with("twins", &Vec::from_iter(sets.iter().map(|set| names.all(set))))
}

pub(super) fn look_up(book: Option<&dyn OpeningBook>, position: &Position) -> Answer<Body> {
    let refusal = |cause| Refusal::new(Code::NoBook, cause);
    let book = book.ok_or_else(|| refusal("the engine was started with no book".to_owned()))?;
    let page = book.page(&position.game).map_err(|error| refusal(format!("{error:#}")))?;
    Ok(Body::of(&BookPage::new(&page, position.names)))
}
