//! One game between two engines.

use std::time::Duration;

use super::played::Offence;
use super::player::{Action, Player, Turn};
use super::process::Failure;
use super::{PlayedGame, Side, Terms};
use crate::game::{Color, Game, pos_string};

/// The baseline protocol lets White take Black's side after this many stones.
const SWAP_STONES: usize = 3;

pub(super) type Players<'a> = [Box<dyn Player + 'a>; 2];

/// Plays game `number` from `opening`. There is no game if the match was stopped meanwhile.
pub(super) fn play(
    players: &mut Players,
    terms: &Terms,
    opening: Game,
    number: u32,
) -> anyhow::Result<Option<PlayedGame>> {
    let mut referee = Referee::new(terms, opening, number);
    let (winner, forfeit, reason) = match referee.run(players) {
        Ok(()) => match referee.game.outcome() {
            Some(end) => (end.winner().map(|color| referee.side(color)), None, end.to_string()),
            None => (None, None, format!("a draw after {} stones", referee.game.stones().len())),
        },
        Err((side, failure)) => {
            players[side.index()].dismiss();
            let engine = terms.engine(number, side);
            match failure {
                Failure::Forfeit(offence, detail) => (
                    Some(!side),
                    Some(offence),
                    format!("{} {offence}: {detail}", terms.label(engine)),
                ),
                Failure::Launch(error) => return Err(terms.launch_error(engine, error)),
                Failure::Stopped => return Ok(None),
            }
        }
    };
    let Referee { game, black, overrun, .. } = referee;
    let moves = pos_string(game.moves());
    let overrun_ms = overrun.map(|time| time.as_millis() as u64);
    let players = terms.players(number);
    Ok(Some(PlayedGame { number, players, black, winner, forfeit, reason, moves, overrun_ms }))
}

/// The arrays hold A's value, then B's.
struct Referee<'a> {
    terms: &'a Terms,
    game: Game,
    black: Side,
    swapped: bool,
    /// How many stones each engine has been told of or has played.
    known: [usize; 2],
    clocks: [Option<Duration>; 2],
    debts: [Duration; 2],
    overrun: [Duration; 2],
}

impl Referee<'_> {
    fn new(terms: &Terms, game: Game, number: u32) -> Referee<'_> {
        let black = if number % 2 == 1 { Side::A } else { Side::B };
        let clocks = terms.limits.map(|allowance| allowance.clock_ms.map(millis));
        let [debts, overrun] = [[Duration::ZERO; 2]; 2];
        Referee { terms, game, black, swapped: false, known: [0; 2], clocks, debts, overrun }
    }

    fn side(&self, color: Color) -> Side {
        if color == Color::Black { self.black } else { !self.black }
    }

    fn run(&mut self, players: &mut Players) -> Result<(), (Side, Failure)> {
        for color in Color::ALL {
            let side = self.side(color);
            players[side.index()].start(color).map_err(|failure| (side, failure))?;
        }
        let most_stones = self.terms.draw_after.unwrap_or(usize::MAX);
        while self.game.outcome().is_none() && self.game.stones().len() < most_stones {
            let side = self.side(self.game.to_move());
            self.turn(side, players[side.index()].as_mut()).map_err(|failure| (side, failure))?;
        }
        Ok(())
    }

    fn turn(&mut self, side: Side, player: &mut dyn Player) -> Result<(), Failure> {
        let mover = side.index();
        let clock = self.clocks[mover];
        let limit = self.terms.limits[mover].move_time().min(clock.unwrap_or(Duration::MAX));
        let timeout = limit + millis(self.terms.margin_ms);
        let is_next = self.known[mover] + 1 == self.game.stones().len();
        let last_move = self.game.moves().next_back().filter(|_| is_next);

        let (action, time) = player.act(&Turn { game: &self.game, last_move, clock, timeout })?;
        self.overrun[mover] = self.overrun[mover].max(time.saturating_sub(limit));
        self.charge(side, time)?;
        self.apply(action).map_err(|detail| Failure::Forfeit(Offence::Illegal, detail))?;
        self.known[mover] = self.game.stones().len();
        Ok(())
    }

    /// Time taken beyond the end of the clock comes out of the margin, once for the whole game.
    fn charge(&mut self, side: Side, time: Duration) -> Result<(), Failure> {
        let Some(left) = &mut self.clocks[side.index()] else { return Ok(()) };
        let debt = &mut self.debts[side.index()];
        *debt += time.saturating_sub(*left);
        *left = left.saturating_sub(time) + millis(self.terms.increment_ms);
        if *debt > millis(self.terms.margin_ms) {
            let detail = format!("{} ms past the end of its clock", debt.as_millis());
            return Err(Failure::Forfeit(Offence::Timeout, detail));
        }
        Ok(())
    }

    fn apply(&mut self, action: Action) -> Result<(), String> {
        match action {
            Action::Place(point) => self.game.play(point).map_err(|error| error.to_string()),
            Action::Swap if self.game.stones().len() == SWAP_STONES && !self.swapped => {
                (self.black, self.swapped) = (!self.black, true);
                Ok(())
            }
            Action::Swap => Err("\"-1 -1\" where there is no swap to take".to_owned()),
        }
    }
}

fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}
