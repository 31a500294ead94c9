//! The pattern evaluation: a fitted value and policy logit for what each empty cell would make.

use std::sync::OnceLock;

use super::features::{Nearness, OFFSETS, Variant};
use super::lazy_stack::LazyStack;
use super::{Evaluator, Model, Policy, StaticEval};
use crate::game::Color;
use crate::pattern::{CellSet, Cross, Crosses, Position, Shape};

/// The ways to pick four shapes, in any order.
pub(crate) const CODES: usize = 3060;
const STANDINGS: usize = 1 << 11;

/// Where each table starts within one variant's weights. A pair is for the side to move, then the other.
pub(crate) mod layout {
    use super::{CODES, OFFSETS, STANDINGS};

    /// By code: the value of a cell.
    pub(crate) const VALUE: [usize; 2] = [0, CODES];
    /// By code: the logit of a move.
    pub(crate) const POLICY: [usize; 2] = [2 * CODES, 3 * CODES];
    /// By the threats that both sides hold: a value.
    pub(crate) const STANDING: usize = 4 * CODES;
    /// By offset from the last stone and from the one before: a logit.
    pub(crate) const OFFSET: [usize; 2] = [STANDING + STANDINGS, STANDING + STANDINGS + OFFSETS];
    pub(crate) const LENGTH: usize = OFFSET[1] + OFFSETS;
}

/// The weights of all variants.
pub(crate) const WEIGHT_COUNT: usize = Variant::COUNT * layout::LENGTH;
/// Values are stored this much finer than scores, since hundreds are added up.
pub(crate) const VALUE_GRAIN: i32 = 8;

/// A number below [`CODES`] for each cross, the same for every order of its shapes.
pub(crate) fn codes() -> &'static [u16; Cross::COUNT] {
    static BUILT: OnceLock<Box<[u16; Cross::COUNT]>> = OnceLock::new();
    BUILT.get_or_init(|| {
        let mut codes = Box::new([0; Cross::COUNT]);
        for (index, code) in codes.iter_mut().enumerate() {
            *code = code_of(Cross::from_index(index).shapes()) as u16;
        }
        codes
    })
}

/// The rank of a multiset in the combinatorial number system.
pub(crate) fn code_of(mut shapes: [Shape; 4]) -> usize {
    shapes.sort_unstable();
    let [a, b, c, d] = shapes.map(|shape| shape as usize);
    a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24
}

/// The threats that both sides hold, less those that end the game before it is evaluated.
pub(crate) fn standing(position: &Position) -> usize {
    let us = position.to_move();
    position.threats(us).index() % 32 * 64 + position.threats(!us).index() % 64
}

pub(crate) struct Patterns {
    variants: Vec<[i16; layout::LENGTH]>,
    nearness: Vec<Nearness>,
}

impl Patterns {
    /// Takes [`WEIGHT_COUNT`] weights.
    pub(crate) fn new(weights: &[i16]) -> Patterns {
        let variants: Vec<[i16; layout::LENGTH]> = weights.as_chunks().0.to_vec();
        let nearness =
            variants.iter().map(|weights| Nearness::new(&weights[layout::OFFSET[0]..])).collect();
        Patterns { variants, nearness }
    }
}

impl Model for Patterns {
    type Evaluator<'a> = PatternEvaluator<'a>;

    fn evaluator(&self, root: &Position) -> PatternEvaluator<'_> {
        let variants = Color::ALL.map(|color| Variant::of(root.rule(), color) as usize);
        let tables =
            Tables { codes: codes(), weights: variants.map(|variant| &self.variants[variant]) };
        let mut totals = [0; 2];
        for cell in root.empty_cells() {
            tables.replace(&mut totals, Default::default(), root.steps()[0].crosses(cell));
        }
        let nearness = variants.map(|variant| &self.nearness[variant]);
        PatternEvaluator { tables, nearness, totals: LazyStack::new(root, totals) }
    }
}

struct Tables<'a> {
    codes: &'static [u16; Cross::COUNT],
    /// By the side to move.
    weights: [&'a [i16; layout::LENGTH]; 2],
}

impl Tables<'_> {
    /// The sum of a pair of tables over a cell's crosses, when `mover` is to move.
    #[inline(always)]
    fn look_up(&self, tables: [usize; 2], crosses: Crosses, mover: Color) -> i32 {
        let entry = |table: usize, side: Color| {
            i32::from(
                self.weights[mover.index()]
                    [table + usize::from(self.codes[crosses.of(side).index()])],
            )
        };
        entry(tables[0], mover) + entry(tables[1], !mover)
    }

    #[inline(always)]
    fn replace(&self, totals: &mut [i32; 2], before: Crosses, after: Crosses) {
        for (mover, total) in Color::ALL.into_iter().zip(totals) {
            *total += self.look_up(layout::VALUE, after, mover)
                - self.look_up(layout::VALUE, before, mover);
        }
    }
}

pub(crate) struct PatternEvaluator<'a> {
    tables: Tables<'a>,
    nearness: [&'a Nearness; 2],
    /// The sum of the cells' values, by the side to move.
    totals: LazyStack<[i32; 2]>,
}

impl Evaluator for PatternEvaluator<'_> {
    fn evaluate(&mut self, position: &Position) -> StaticEval {
        let totals = self.totals.catch_up(position, |&earlier, totals, before, step| {
            *totals = earlier;
            let mut update =
                |cell| self.tables.replace(totals, before.crosses(cell), step.crosses(cell));
            update(step.cell);
            for lane in step.lanes {
                lane.gaps(position.reach()).for_each(|gap| update(lane.cell(gap)));
            }
        });
        let mover = position.to_move().index();
        let standing = self.tables.weights[mover][layout::STANDING + standing(position)];
        StaticEval::plain((totals[mover] + i32::from(standing)) / VALUE_GRAIN)
    }

    fn policy(&mut self, position: &Position, moves: CellSet, policy: &mut Policy) {
        let (mover, step) = (position.to_move(), &position.steps()[position.ply()]);
        self.nearness[mover.index()].write(position, policy);
        for cell in moves {
            policy[cell.index()] += self.tables.look_up(layout::POLICY, step.crosses(cell), mover);
        }
    }
}
