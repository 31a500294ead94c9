use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::tactics::{danger, quick_win};
use super::{Position, Shape, Threats};
use crate::game::samples::{crowded_games, for_all, set_up};
use crate::game::{Board, Color, Game, Point, Rule};

fn assert_same(position: &Position, rebuilt: &Position) {
    assert_eq!(position.key(), rebuilt.key());
    assert_eq!(position.candidates(), rebuilt.candidates());
    assert_eq!(position.line_words(), rebuilt.line_words());
    assert_eq!(position.stones(), rebuilt.stones());
    for color in Color::ALL {
        assert_eq!(position.threats(color), rebuilt.threats(color));
        for cell in (0..position.size().pow(2)).map(super::Cell::new) {
            assert_eq!(position.cross(cell, color), rebuilt.cross(cell, color));
            assert_eq!(position.threats_at(cell, color), rebuilt.threats_at(cell, color));
        }
    }
}

#[test]
fn incremental_state_equals_a_rebuild_after_any_moves_and_undos() {
    let steps = vec(prop::option::weighted(0.65, any::<Index>()), 0..100);
    for_all(60, (crowded_games(5..=22, 5..45), steps), |(mut game, steps)| {
        let mut position = Position::new(&game);
        for step in steps {
            if let Some(pick) = step.filter(|_| game.outcome().is_none()) {
                let cell = *pick.get(&Vec::from_iter(position.candidates()));
                position.play(cell);
                game.play(position.point(cell)).unwrap();
            } else if position.ply() > 0 {
                position.undo();
                game.undo();
            }
            assert_same(&position, &Position::new(&game));
        }
        Ok(())
    });
}

#[test]
fn the_key_tells_apart_turns_rules_and_sizes() {
    let key = |size, rule, to_move| {
        Position::new(&Game::from_stones(size, rule, &[], to_move).unwrap()).key()
    };
    let base = key(15, Rule::Freestyle, Color::Black);
    assert_ne!(base, key(15, Rule::Freestyle, Color::White));
    assert_ne!(base, key(15, Rule::Standard, Color::Black));
    assert_ne!(base, key(20, Rule::Freestyle, Color::Black));
}

#[test]
fn shapes_have_their_usual_names() {
    let shape = |rule, black, white| {
        let position = Position::new(&set_up(rule, black, white, Color::Black));
        position.cross(position.cell(Point::new(7, 7)), Color::Black).shape(0)
    };
    assert_eq!(shape(Rule::Freestyle, "", "f8j8"), Shape::Dead);
    assert_eq!(shape(Rule::Freestyle, "g8", ""), Shape::FreeTwo);
    assert_eq!(shape(Rule::Freestyle, "f8g8", ""), Shape::FreeThree);
    assert_eq!(shape(Rule::Freestyle, "e8g8", ""), Shape::OpenThree);
    assert_eq!(shape(Rule::Freestyle, "f8g8", "e8"), Shape::Three);
    assert_eq!(shape(Rule::Freestyle, "e8f8g8j8", ""), Shape::OpenFour);
    assert_eq!(shape(Rule::Standard, "e8f8g8j8", ""), Shape::Four);
    assert_eq!(shape(Rule::Renju, "e8g8i8k8", ""), Shape::Foul);
    assert_eq!(shape(Rule::Caro, "e8f8g8", "c8"), Shape::Four);
}

#[test]
fn fives_and_fouls_agree_with_the_literal_rules() {
    let fouls = RefCell::new(0);
    for_all(1500, crowded_games(7..=15, 5..45), |game| {
        let position = Position::new(&game);
        for cell in position.empty_cells() {
            let point = position.point(cell);
            for color in Color::ALL {
                let five = game.board().makes_five(point, color, game.rule());
                let foul = game.rule().has_fouls(color) && game.board().foul(point).is_some();
                assert_eq!(
                    position.threats_at(cell, color).has(Threats::FIVE),
                    five,
                    "{game:?} {point}"
                );
                assert_eq!(position.is_legal(cell, color), !foul, "{game:?} {point}");
                *fouls.borrow_mut() += usize::from(foul);
            }
        }
        Ok(())
    });
    let fouls = fouls.into_inner();
    assert!(fouls > 200, "only {fouls} fouls were met");
}

#[test]
fn the_fast_foul_check_agrees_on_boards_dense_with_false_threes() {
    let false_alarms = RefCell::new(0);
    for_all(1500, vec(prop::bool::weighted(0.22), 11 * 11), |filled| {
        let black = Board::new(11).points().zip(filled).filter(|&(_, is_filled)| is_filled);
        let stones: Vec<_> = black.map(|(point, _)| (point, Color::Black)).collect();
        let game = Game::from_stones(11, Rule::Renju, &stones, Color::Black).unwrap();
        let position = Position::new(&game);
        for cell in position.empty_cells() {
            let legal = position.is_legal(cell, Color::Black);
            assert_eq!(legal, game.board().foul(position.point(cell)).is_none(), "{stones:?}");
            *false_alarms.borrow_mut() +=
                usize::from(legal && position.threats_at(cell, Color::Black).has(Threats::SUSPECT));
        }
        Ok(())
    });
    let false_alarms = false_alarms.into_inner();
    assert!(false_alarms > 200, "only {false_alarms} false threes were met");
}

/// Whether the side to move makes five within `plies`, against every reply. It trusts only the
/// five and foul flags, which are checked above; the other flags merely pick the attacker's tries.
fn wins_within(position: &mut Position, plies: i32) -> bool {
    let us = position.to_move();
    if position.threats(us).has(Threats::FIVE) {
        return true;
    }
    let forcing = if plies >= 5 { Threats::FOUR | Threats::DOUBLE_THREE } else { Threats::FOUR };
    let mut tries = position.cells_making(us, forcing).into_iter();
    plies >= 3 && tries.any(|cell| position.is_legal(cell, us) && move_wins(position, cell, plies))
}

fn move_wins(position: &mut Position, cell: super::Cell, plies: i32) -> bool {
    position.play(cell);
    let wins = !position.is_full()
        && position.empty_cells().into_iter().all(|reply| move_loses(position, reply, plies - 1));
    position.undo();
    wins
}

fn move_loses(position: &mut Position, cell: super::Cell, plies: i32) -> bool {
    let us = position.to_move();
    if position.threats_at(cell, us).has(Threats::FIVE) {
        return false;
    }
    if !position.is_legal(cell, us) {
        return true;
    }
    position.play(cell);
    let loses = wins_within(position, plies - 1);
    position.undo();
    loses
}

#[test]
fn quick_wins_really_win() {
    let seen = RefCell::new([0; 6]);
    for_all(6000, crowded_games(7..=10, 5..45), |game| {
        let mut position = Position::new(&game);
        let Some(win) = quick_win(&position) else { return Ok(()) };
        seen.borrow_mut()[win.plies as usize] += 1;
        assert!(win.plies == 1 || move_wins(&mut position, win.first, win.plies), "{game:?}");
        Ok(())
    });
    let seen = seen.into_inner();
    assert!(seen[3] > 50 && seen[5] > 50, "{seen:?}");
}

#[test]
fn every_defence_left_out_really_loses() {
    let seen = RefCell::new([0; 7]);
    for_all(12_000, crowded_games(7..=10, 5..45), |game| {
        let mut position = Position::new(&game);
        if position.threats(game.to_move()).has(Threats::FIVE) {
            return Ok(());
        }
        let Some(danger) = danger(&position) else { return Ok(()) };
        seen.borrow_mut()[danger.plies as usize] += 1;
        for cell in position.empty_cells() - danger.replies {
            assert!(
                move_loses(&mut position, cell, danger.plies),
                "{game:?} {}",
                position.point(cell)
            );
        }
        Ok(())
    });
    let seen = seen.into_inner();
    assert!(seen[2] > 100 && seen[4] > 100 && seen[6] > 50, "{seen:?}");
}
