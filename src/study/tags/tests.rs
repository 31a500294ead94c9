//! The referee here puts stones on a plain board and looks, with none of the shape tables.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use proptest::prelude::*;

use super::Tag::{self, *};
use super::tags;
use crate::game::samples::{crowded, crowded_games, for_all, points, set_up};
use crate::game::{Board, Color, DIRECTIONS, Direction, Foul, Game, Point, Rule};
use crate::pattern::{Made, Position};
use crate::random::generator;

/// The referee tries fours in every order, so it gives up on a move after this many.
const PATIENCE: u32 = 100;

#[derive(Clone)]
struct Referee {
    board: Board,
    rule: Rule,
    fours_tried: Rc<Cell<u32>>,
}

impl Referee {
    fn of(game: &Game) -> Referee {
        Referee { board: game.board().clone(), rule: game.rule(), fours_tried: Rc::default() }
    }

    fn with(&self, point: Point, color: Color) -> Referee {
        let mut after = self.clone();
        after.board.set(point, Some(color));
        after
    }

    fn foul(&self, point: Point, color: Color) -> Option<Foul> {
        self.rule.has_fouls(color).then(|| self.board.foul(point))?
    }

    fn wins(&self, point: Point, color: Color) -> bool {
        self.board.makes_five(point, color, self.rule)
    }

    /// The empty points of a line, up to `reach` away.
    fn gaps(&self, point: Point, way: Direction, reach: i32) -> impl Iterator<Item = Point> {
        let line = (-reach..=reach).filter_map(move |n| point.step(way, n, self.board.size()));
        line.filter(|&point| self.board.get(point).is_none())
    }

    /// The length of the row through `point`, and whether it wins.
    fn row(&self, point: Point, way: Direction, color: Color) -> (usize, bool) {
        let at = |n| point.step(way, n, self.board.size()).and_then(|it| self.board.get(it));
        let ends = [-1, 1].map(|sign| (1..).map(|n| sign * n).find(|&n| at(n) != Some(color)));
        let [first, last] = ends.map(Option::unwrap);
        let (length, capped) = (last - first - 1, [at(first), at(last)] == [Some(!color); 2]);
        (length as usize, self.rule.row_wins(color, length as usize, capped))
    }

    /// Whether one more stone would put `stone` in a winning row.
    fn is_four(&self, stone: Point, way: Direction, color: Color) -> bool {
        self.board.neighbours(stone, way, color) >= 3
            && self.gaps(stone, way, 4).any(|gap| self.with(gap, color).row(stone, way, color).1)
    }

    fn is_unstoppable(&self, stone: Point, way: Direction, color: Color) -> bool {
        self.is_four(stone, way, color)
            && self.gaps(stone, way, 5).all(|it| self.with(it, !color).is_four(stone, way, color))
    }

    fn is_three(&self, stone: Point, way: Direction, color: Color) -> bool {
        self.gaps(stone, way, 4).any(|gap| {
            self.with(gap, color).is_unstoppable(stone, way, color)
                && self.foul(gap, color).is_none()
                && !(self.rule.has_fouls(color) && self.wins(gap, color))
        })
    }

    fn made(&self, point: Point, color: Color) -> Made {
        let mut made = Made { five: self.wins(point, color), ..Made::default() };
        if made.five || self.foul(point, color).is_some() {
            return made;
        }
        let after = self.with(point, color);
        for way in DIRECTIONS {
            match (after.is_unstoppable(point, way, color), after.row(point, way, color).0) {
                (true, 4) => made.open_fours += 1,
                (true, _) => made.fours += 2,
                _ if after.is_four(point, way, color) => made.fours += 1,
                _ => made.threes += u8::from(after.is_three(point, way, color)),
            }
        }
        made
    }

    /// Whether the line through `point` holds a four of `color`, and whether a three.
    fn holds(&self, point: Point, way: Direction, color: Color) -> [bool; 2] {
        let legal = || self.gaps(point, way, 22).filter(|&gap| self.foul(gap, color).is_none());
        let opens = |gap| {
            let after = self.with(gap, color);
            let (length, _) = after.row(gap, way, color);
            length < 5 && after.is_unstoppable(gap, way, color)
        };
        [legal().any(|gap| self.row(gap, way, color).1), legal().any(opens)]
    }

    fn has_five(&self, color: Color) -> bool {
        self.board.empty_points().any(|point| self.wins(point, color))
    }

    fn has_vcf(&self, us: Color, by_foul: bool) -> bool {
        self.board.empty_points().any(|point| {
            let after = self.with(point, us);
            DIRECTIONS.into_iter().any(|way| after.is_four(point, way, us))
                && self.foul(point, us).is_none()
                && after.four_wins(us, by_foul)
        })
    }

    fn four_wins(&self, us: Color, by_foul: bool) -> bool {
        if self.fours_tried.replace(self.fours_tried.get() + 1) >= PATIENCE {
            return false;
        }
        let fives = Vec::from_iter(self.board.empty_points().filter(|&it| self.wins(it, us)));
        let stops = |&block: &Point| {
            let after = self.with(block, !us);
            fives.iter().all(|&five| five == block || !after.wins(five, us))
        };
        let blocks = Vec::from_iter(self.board.empty_points().filter(stops));
        let fails = |&block: &Point| {
            self.foul(block, !us).is_some() || self.with(block, !us).has_vcf(us, by_foul)
        };
        !(self.has_five(!us) || by_foul && blocks.is_empty()) && blocks.iter().all(fails)
    }

    /// None if it gave up.
    fn tags(&self, point: Point, us: Color) -> Option<Vec<Tag>> {
        self.fours_tried.set(0);
        let made = self.made(point, us);
        if let Some(tag) = self.foul(point, us).map(Tag::of_foul).or(made.five.then_some(Five)) {
            return Some(vec![tag]);
        }
        let after = self.with(point, us);
        let blocks = |kind: usize| {
            let held = |referee: &Referee, way| referee.holds(point, way, !us)[kind];
            DIRECTIONS.into_iter().any(|way| held(self, way) && !held(&after, way))
        };
        let wins = |by_foul| match made {
            _ if self.has_five(us) => false,
            Made { open_fours: 0, fours: 0, .. } => after.has_vcf(us, by_foul),
            Made { open_fours: 0, fours: 1, .. } => after.four_wins(us, by_foul),
            _ => false,
        };
        let facts = [
            (BlocksFour, blocks(0)),
            (BlocksThree, !blocks(0) && blocks(1)),
            (StartsVcf, made.fours == 1 && wins(false)),
            (ThreatensVcf, made == Made::default() && wins(false)),
            (Trap, self.rule.has_fouls(!us) && wins(true)),
        ];
        let facts = facts.into_iter().filter_map(|(tag, is_true)| is_true.then_some(tag));
        let tags = Tag::of_made(made).into_iter().chain(facts).collect();
        (self.fours_tried.get() <= PATIENCE).then_some(tags)
    }
}

/// Traps and fouls are rare, so renju gets more than its share.
fn games() -> impl Strategy<Value = Game> {
    let renju = (12..36_usize, any::<u64>().no_shrink())
        .prop_map(|(stones, seed)| crowded(&mut generator(Some(seed)), 9, Rule::Renju, stones));
    prop_oneof![crowded_games(6..=11, 5..30), renju]
}

#[test]
fn what_a_stone_makes_agrees_with_the_referee() {
    for_all(400, games(), |game| {
        let (position, referee) = (Position::new(&game), Referee::of(&game));
        for (point, color) in game.board().empty_points().flat_map(|at| Color::ALL.map(|c| (at, c)))
        {
            let made = Made::at(&position, position.cell(point), color);
            prop_assert_eq!(made, referee.made(point, color), "{} on {}", color, point);
        }
        Ok(())
    });
}

#[test]
fn tags_agree_with_the_referee() {
    let seen = RefCell::new(BTreeMap::new());
    for_all(400, games(), |game| {
        let referee = Referee::of(&game);
        for point in game.board().empty_points() {
            let Some(expected) = referee.tags(point, game.to_move()) else { break };
            let tags = tags(&game, point);
            prop_assert_eq!(&tags, &expected, "on {}", point);
            tags.into_iter().for_each(|tag| *seen.borrow_mut().entry(tag).or_insert(0) += 1);
        }
        Ok(())
    });
    let seen = seen.into_inner();
    assert_eq!(seen.len(), FoulDoubleThree as usize + 1, "some tag was never met: {seen:?}");
}

#[test]
fn tags_have_their_usual_meanings() {
    use Color::{Black, White};
    use Rule::{Caro, Freestyle, Renju, Standard};
    let cases: &[(Rule, &str, &str, Color, &[Tag])] = &[
        (Freestyle, "d8e8f8g8i8", "", Black, &[Five]),
        (Standard, "d8e8f8g8i8", "", Black, &[]),
        (Renju, "d8e8f8g8i8", "", Black, &[FoulOverline]),
        (Freestyle, "e8f8g8", "c8", Black, &[OpenFour]),
        (Caro, "e8f8g8", "c8", Black, &[Four]),
        (Freestyle, "e8g8i8k8", "", Black, &[DoubleFour]),
        (Renju, "e8g8i8k8", "", Black, &[FoulDoubleFour]),
        (Freestyle, "e8f8g8h6h7", "d8", Black, &[FourThree, StartsVcf]),
        (Freestyle, "f8g8h6h7", "", Black, &[DoubleThree]),
        (Renju, "f8g8h6h7", "", Black, &[FoulDoubleThree]),
        // The row can grow only into an overline.
        (Renju, "c8f8g8k8h6h7", "", Black, &[Three]),
        (Freestyle, "f8g8", "h4h5h6h7", Black, &[Three]),
        (Freestyle, "f8g8h3", "h4h5h6h7", Black, &[Three, BlocksFour]),
        (Freestyle, "e8f8g8", "", White, &[BlocksThree]),
        (Freestyle, "d8e8f8", "", White, &[]),
        (Freestyle, "f8g8i6i7", "e8", Black, &[ThreatensVcf]),
        // i8 would be a double three.
        (Renju, "d8i6i7j7k6", "e8f8g8", White, &[Four, StartsVcf, Trap]),
        (Renju, "d8i6i7j7k6", "e8f8", White, &[ThreatensVcf, Trap]),
        (Standard, "d8i6i7j7k6", "e8f8g8", White, &[Four]),
    ];
    for &(rule, black, white, to_move, expected) in cases {
        let found = tags(&set_up(rule, black, white, to_move), points("h8")[0]);
        assert_eq!(found, expected, "{rule}: {black} against {white}");
    }
}
