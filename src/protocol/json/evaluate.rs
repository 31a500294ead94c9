//! `evaluate`: many positions at once, with no search.

use serde::{Serialize, Serializer};

use super::fields::{self, Fields};
use super::position::{self, Position};
use super::reply::{Answer, Body, Code, Refusal};
use crate::engine::Engine;
use crate::game::{Game, Origin};
use crate::results::rounded;

const MAX_POSITIONS: usize = 10_000;

pub(super) struct Batch {
    /// A JSON list. As games, it would take hundreds of times the memory while it waits its turn.
    positions: String,
    /// Has the size and the rule for the positions that name none.
    like: Game,
    wants_policy: bool,
}

#[derive(Serialize)]
struct Evaluated {
    win_rate: f64,
    draw_rate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<Vec<Vec<Chance>>>,
}

/// A probability in few digits, since a host spends most of its time on reading these.
struct Chance(f32);

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match rounded(self.0.into()) {
            0.0 => serializer.serialize_u8(0),
            chance => serializer.serialize_f64(chance),
        }
    }
}

impl Batch {
    pub(super) fn read(fields: &mut Fields, like: &Game) -> Answer<Batch> {
        let positions = fields.json("positions").filter(|list| list.starts_with('['));
        let missing = || Refusal::bad_request("evaluate needs a list of positions");
        let positions = positions.ok_or_else(missing)?;
        if fields::entries(positions).nth(MAX_POSITIONS).is_some() {
            let cause = format!("there are more than {MAX_POSITIONS} positions");
            return Err(Refusal::new(Code::TooLarge, cause));
        }
        let size = position::size(fields, "size")?.unwrap_or(like.size());
        let like = Game::new(size, position::rule(fields, "rule")?.unwrap_or(like.rule()))?;
        let wants_policy = fields.switch_or("policy", true)?;
        Ok(Batch { positions: positions.to_owned(), like, wants_policy })
    }

    pub(super) fn evaluate(&self, engine: &Engine, origin: Origin) -> Answer<Body> {
        let evaluate = |(index, entry)| {
            let game = self.game(entry, origin);
            let game = game.map_err(|refusal| refusal.within(format!("positions[{index}]")))?;
            let opinion = engine.evaluate(&game, self.wants_policy);
            let row = |row: &[f32]| row.iter().copied().map(Chance).collect();
            Ok(Evaluated {
                win_rate: rounded(opinion.win_rate),
                draw_rate: opinion.draw_rate.map(rounded),
                policy: opinion.policy.map(|all| all.chunks(game.size()).map(row).collect()),
            })
        };
        let all = fields::entries(&self.positions).enumerate().map(evaluate);
        Ok(Body::default().with("evaluations", &all.collect::<Answer<Vec<_>>>()?))
    }

    /// An entry has the fields of a position, or is its `board` or its `moves` alone.
    fn game(&self, entry: &str, origin: Origin) -> Answer<Game> {
        let mut fields = match entry.split_at_checked(1) {
            Some(("{", _)) => {
                let fields = Fields::of(entry);
                fields.check(entry)?;
                fields
            }
            Some(("[", rows)) if rows.trim_start().starts_with('[') => Fields::one("board", entry),
            Some(("[" | "\"", _)) => Fields::one("moves", entry),
            _ => return Err(Refusal::bad_request("it must be moves, a board or an object")),
        };
        let Position { game, .. } = Position::read(&mut fields, &self.like, origin)?;
        fields.finish("a position")?;
        Ok(game)
    }
}
