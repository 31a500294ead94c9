//! Opening rules: Swap2, in Gomocup's form and in Yixin-Board's, and that GUI's Soosyrv.

use super::{Answer, Failure, Session};
use crate::game::{Game, Point, Twins};
use crate::protocol::gomocup::command::SoosyrvStep;
use crate::protocol::notation::Notation;
use crate::protocol::player::Player;
use crate::search::Limits;
use crate::study::balance;
use crate::study::opening_rules::{Advice, Declarations, MOST_OFFERS, OpeningRule, Stage, advise};

/// The stones on the board at each of Swap2's three decisions.
const SWAP2_STAGES: [usize; 3] = [0, 3, 5];
/// The most fifth moves that the engine declares. A person may declare more.
const MOST_DECLARED: usize = 8;

impl Session {
    pub(super) fn swap2(&mut self, points: &[Point]) -> Answer {
        if !SWAP2_STAGES.contains(&points.len()) {
            let cause = format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", points.len());
            return Err(Failure::Refused(cause));
        }
        let stones = self.swap2_stones(points)?;
        let reply = if stones.is_empty() { "SWAP" } else { &Notation::Xy.write_all(&stones) };
        self.conclude(reply)
    }

    pub(super) fn swap2_step(&mut self, step: usize) -> Answer {
        let expected = SWAP2_STAGES[step - 1];
        let points: Vec<Point> = self.game()?.moves().collect();
        if step > 1 && points.len() != expected {
            let cause = format!("YXSWAP2STEP{step} needs {expected} stones, not {}", points.len());
            return Err(Failure::Refused(cause));
        }
        let reply = match self.swap2_stones(&points[..expected])?[..] {
            [] => format!("MESSAGE SWAP2 SWAP{} YES", step - 1),
            [_] => {
                // The GUI asks for the move separately.
                self.player.engine.undo();
                format!("MESSAGE SWAP2 SWAP{} NO", step - 1)
            }
            ref stones => placings("SWAP2", stones, expected + 1),
        };
        self.conclude(&reply)
    }

    /// Plays the stones that the engine adds to a Swap2 opening: none if it takes Black.
    fn swap2_stones(&mut self, opening: &[Point]) -> Answer<Vec<Point>> {
        Ok(self.follow_advice(OpeningRule::Swap2, opening, Declarations::default())?.place)
    }

    pub(super) fn soosyrv(&mut self, step: SoosyrvStep, points: &[Point]) -> Answer {
        use SoosyrvStep::{Fourth, Keep, MaySwap, MaySwapAgain, Offer, Open};
        let (stones, declared) = match step {
            Open => (0, None),
            MaySwap | Fourth => (3, None),
            MaySwapAgain(declared) | Offer(declared) => (4, Some(declared)),
            Keep => (4, None),
        };
        let parts = points.split_at_checked(stones);
        let Some((opening, offers)) = parts.filter(|(_, rest)| rest.is_empty() != (step == Keep))
        else {
            let also = if step == Keep { " and the fifth moves" } else { "" };
            let cause = format!("this step takes {stones} stones{also}, not {}", points.len());
            return Err(Failure::Refused(cause));
        };
        // The GUI lets a person offer mirror twins, and has no way to take them back.
        let twins = Twins::among_stones(&self.on_this_board(opening)?);
        let offers = offers.iter().enumerate().filter_map(|(index, &offer)| {
            offers[..index].iter().all(|&earlier| !twins.are(earlier, offer)).then_some(offer)
        });
        let swapped = matches!(step, Fourth | Offer(_));
        let said = Declarations { declared, offers: offers.collect(), swapped };
        let most = if stones < 4 { MOST_DECLARED } else { MOST_OFFERS };
        let Advice { swap, keep, place, declare, offer, .. } =
            self.follow_advice(OpeningRule::Soosyrv(most), opening, said)?;
        let answer = if swap == Some(true) { "YES" } else { "NO" };
        let reply = match step {
            Open => placings("SOOSORV", &place, 1),
            MaySwap => format!("MESSAGE SOOSORV SWAP1 {answer}"),
            Fourth => format!("{} {}", placings("SOOSORV", &place, 4), declare.unwrap_or(1)),
            MaySwapAgain(_) => format!("MESSAGE SOOSORV SWAP2 {answer}"),
            Offer(_) => {
                let words = offer.into_iter().map(spaced);
                let words = ["REFRESH".into()].into_iter().chain(words).chain(["DONE".into()]);
                Vec::from_iter(words.map(|word| format!("MESSAGE SOOSORV MOVE5 {word}"))).join("\n")
            }
            Keep => format!("MESSAGE SOOSORV MOVE5C {}", spaced(keep.unwrap_or(points[4]))),
        };
        if matches!(step, MaySwap | Keep) {
            // The GUI asks for the next stone separately.
            self.player.engine.set_game(self.on_this_board(opening)?);
        }
        self.conclude(&reply)
    }

    /// Sets up the opening, and plays the stones that are advised in it.
    fn follow_advice(
        &mut self,
        rule: OpeningRule,
        opening: &[Point],
        said: Declarations,
    ) -> Answer<Advice> {
        let game = self.on_this_board(opening)?;
        let stage = Stage::new(rule, game.clone(), said).map_err(Failure::Refused)?;
        let limits = balance::share(&self.take_up(game.clone())?, 1, 1);
        let limits = Limits { depth: None, ..limits }.or_default_time();
        let Player { engine, random } = &mut self.player;
        let advice = advise(engine, random, &stage, &limits, |_| {});
        engine.set_game(game);
        advice.place.iter().try_for_each(|&point| engine.play(point))?;
        Ok(advice)
    }

    fn on_this_board(&self, moves: &[Point]) -> Answer<Game> {
        let game = self.game()?;
        Ok(Game::from_moves(game.size(), game.rule(), moves)?)
    }
}

/// The lines that make Yixin-Board place stones, the first of which has this number.
fn placings(rule: &str, stones: &[Point], first: usize) -> String {
    let line = |(&point, number)| format!("MESSAGE {rule} MOVE{number} {}", spaced(point));
    Vec::from_iter(stones.iter().zip(first..).map(line)).join("\n")
}

fn spaced(point: Point) -> String {
    format!("{} {}", point.x(), point.y())
}
