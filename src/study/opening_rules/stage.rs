//! How far an opening has come, checked against its rule.

use super::OpeningRule::{self, Rif, Soosyrv, Swap2, Taraguchi, Yamaguchi};
use super::rule::MOST_OFFERS;
use crate::game::{Game, Point, Twins};

const RENJU_SIZE: usize = 15;
const RIF_OFFERS: usize = 2;

/// What the players have said that the board does not show.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declarations {
    /// The number of fifth moves, under Yamaguchi and Soosyrv.
    pub(crate) declared: Option<usize>,
    /// The fifth moves on offer.
    pub(crate) offers: Vec<Point>,
    /// The other player has just swapped, so the side to move cannot swap back.
    pub(crate) swapped: bool,
}

/// An unfinished opening in which every step so far was legal.
pub(crate) struct Stage {
    pub(super) rule: OpeningRule,
    pub(super) game: Game,
    pub(super) said: Declarations,
}

impl Stage {
    /// The error says what breaks the rule.
    pub(crate) fn new(
        rule: OpeningRule,
        game: Game,
        mut said: Declarations,
    ) -> Result<Stage, String> {
        if matches!(rule, Yamaguchi | Soosyrv(_)) && !said.offers.is_empty() {
            said.declared.get_or_insert(said.offers.len());
        }
        let stage = Stage { rule, game, said };
        stage.check_stones()?;
        stage.check_offers()?;
        stage.check_declared()?;
        if stage.said.swapped && !stage.has_swap() {
            return Err(format!("{rule} has no swap at this step"));
        }
        Ok(stage)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn stones(&self) -> usize {
        self.game.stones().len()
    }

    /// The number of fifth moves in an offer, once it is known.
    pub(super) fn offer_size(&self) -> Option<usize> {
        match self.rule {
            Rif => Some(RIF_OFFERS),
            Taraguchi(offers) => Some(offers),
            _ => self.said.declared,
        }
    }

    pub(super) fn may_swap(&self) -> bool {
        self.has_swap() && !self.said.swapped
    }

    fn has_swap(&self) -> bool {
        let is_declared = self.said.declared.is_some();
        self.said.offers.is_empty()
            && match (self.rule, self.stones()) {
                (Rif | Soosyrv(_), 3) | (Taraguchi(_), 1..) | (Swap2, 3 | 5) => true,
                (Yamaguchi, 3) | (Soosyrv(_), 4) => is_declared,
                _ => false,
            }
    }

    fn check_stones(&self) -> Result<(), String> {
        let Stage { rule, game, .. } = self;
        let most = if matches!(rule, Taraguchi(_) | Swap2) { 5 } else { 4 };
        if self.stones() > most {
            return Err(format!("{rule} has no step to advise on after stone {most}"));
        }
        if !game.alternates() {
            return Err("an opening's stones must alternate, from Black".into());
        }
        if *rule != Swap2 && game.size() != RENJU_SIZE {
            return Err(format!("{rule} is for the {RENJU_SIZE}x{RENJU_SIZE} board"));
        }
        let mut confined = game.moves().take(rule.last_confined_stone()).enumerate();
        match confined.find(|&(earlier, point)| !is_in_square(game, point, earlier)) {
            Some((0, _)) => Err(format!("under {rule}, stone 1 must be on the centre")),
            Some((earlier, _)) => {
                let (number, side) = (earlier + 1, 2 * earlier + 1);
                Err(format!("under {rule}, stone {number} must be in the central {side}x{side}"))
            }
            None => Ok(()),
        }
    }

    fn check_declared(&self) -> Result<(), String> {
        let (first, most) = match self.rule {
            Yamaguchi => (3, MOST_OFFERS),
            Soosyrv(most) => (4, most),
            _ => (usize::MAX, 0),
        };
        match (self.rule, self.said.declared) {
            (Yamaguchi, None) if self.stones() > first => {
                Err("Yamaguchi needs the number that was declared with the opening".into())
            }
            (rule, Some(_)) if most == 0 => Err(format!("no number is declared under {rule}")),
            (rule, Some(_)) if self.stones() < first => {
                Err(format!("under {rule}, the number is declared with stone {first}"))
            }
            (rule, Some(number)) if !(1..=most).contains(&number) => {
                Err(format!("under {rule}, the number of fifth moves is from 1 to {most}"))
            }
            _ => Ok(()),
        }
    }

    fn check_offers(&self) -> Result<(), String> {
        let Stage { rule, game, said: Declarations { offers, .. } } = self;
        match self.offer_size() {
            _ if offers.is_empty() => return Ok(()),
            None => return Err(format!("no fifth moves are offered under {rule}")),
            _ if self.stones() != 4 => return Err("fifth moves are offered after stone 4".into()),
            Some(due) if due != offers.len() => {
                return Err(format!("the offer must have {due} fifth moves, not {}", offers.len()));
            }
            Some(_) => {}
        }
        let twins = Twins::among_stones(game);
        for (index, &offer) in offers.iter().enumerate() {
            let number = index + 1;
            if game.clone().play(offer).is_err() {
                return Err(format!("offer {number} is not an empty point of the board"));
            }
            if let Some(twin) = offers[..index].iter().position(|&it| twins.are(it, offer)) {
                return Err(format!("offers {} and {number} are the same by symmetry", twin + 1));
            }
        }
        Ok(())
    }
}

/// Whether `point` is in the central square for a stone that follows `earlier` others.
pub(super) fn is_in_square(game: &Game, point: Point, earlier: usize) -> bool {
    usize::from(point.distance(game.centre())) <= earlier
}
