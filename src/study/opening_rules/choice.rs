//! What the rule lets a player do at one step of an opening.

use serde::Serialize;

use super::OpeningRule::{Soosyrv, Swap2, Taraguchi, Yamaguchi};
use super::{MOST_OFFERS, Stage};
use crate::game::{Point, Twins};

/// One way to take a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Choice {
    /// Take the colour that is not to move.
    Swap,
    /// End the opening, and play the side to move.
    Stay,
    /// Place a stone in each of these central squares, and perhaps declare a number up to this.
    Place { squares: Vec<usize>, declare: Option<usize> },
    /// Offer this many fifth moves.
    Offer { count: usize },
    /// End the opening with one of the fifth moves on offer, and play White.
    Keep,
}

impl Stage {
    pub(crate) fn choices(&self) -> Vec<Choice> {
        let undeclared = |most| self.said.declared.is_none().then_some(most);
        let turns = match (self.rule, self.stones(), self.offer_size()) {
            _ if !self.said.offers.is_empty() => vec![Choice::Keep],
            (_, 5, _) => vec![Choice::Stay],
            (Swap2, 3, _) if self.may_swap() => vec![Choice::Stay, self.place_up_to(5, None)],
            (Swap2, 3, _) => vec![Choice::Stay],
            (Taraguchi(count), 4, _) if self.may_swap() => {
                vec![self.place_up_to(5, None), Choice::Offer { count }]
            }
            (Taraguchi(_), stones, _) | (Swap2, stones @ 4, _) => {
                vec![self.place_up_to(stones + 1, None)]
            }
            (Yamaguchi, ..=3, None) => vec![self.place_up_to(3, Some(MOST_OFFERS))],
            (_, ..=2, _) => vec![self.place_up_to(3, None)],
            (_, 4, Some(count)) => vec![Choice::Offer { count }],
            (Soosyrv(most), ..) => vec![self.place_up_to(4, undeclared(most))],
            _ => vec![self.place_up_to(4, None)],
        };
        self.may_swap().then_some(Choice::Swap).into_iter().chain(turns).collect()
    }

    /// The sets of points that count as one offer. None unless fifth moves may be offered now.
    pub(crate) fn twins(&self) -> Option<Vec<Vec<Point>>> {
        self.choices().iter().find(|choice| matches!(choice, Choice::Offer { .. }))?;
        let twins = Twins::among_stones(&self.game);
        let mut sets = Vec::<Vec<Point>>::new();
        for point in self.game.board().empty_points() {
            match sets.iter_mut().find(|set| twins.are(set[0], point)) {
                Some(set) => set.push(point),
                None => sets.push(vec![point]),
            }
        }
        sets.retain(|set| set.len() > 1);
        Some(sets)
    }

    fn place_up_to(&self, stones: usize, declare: Option<usize>) -> Choice {
        let side = |earlier| {
            if earlier < self.rule.last_confined_stone() {
                2 * earlier + 1
            } else {
                self.game.size()
            }
        };
        Choice::Place { squares: (self.stones()..stones).map(side).collect(), declare }
    }
}
