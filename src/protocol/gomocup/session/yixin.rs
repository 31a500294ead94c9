//! Yixin-Board's analysis commands, and what that GUI needs beyond the protocol.

use std::io;

use super::{Answer, Session, narrate};
use crate::engine::Options;
use crate::protocol::gomocup::report::Reporter;
use crate::protocol::notation::Notation;
use crate::search::Limits;
use crate::study::balance::{self, Stones};

/// What is known of a host that may be Yixin-Board.
#[derive(Default)]
pub(super) struct Gui {
    /// It has sent YXSHOWINFO.
    pub(super) is_present: bool,
    /// It sent `START w h`, as the original does and the fork does not.
    pub(super) is_original: bool,
}

impl Session {
    pub(super) fn greet_gui(&mut self) -> io::Result<()> {
        self.gui.is_present = true;
        let (threads, largest_kb) = (Options::MAX_THREADS, Options::MAX_HASH_MB * 1024);
        self.replies.say(format_args!("MESSAGE INFO MAX_THREAD_NUM {threads}"))?;
        self.replies.say(format_args!("MESSAGE INFO MAX_HASH_SIZE {}", largest_kb.ilog2()))
    }

    /// Ranks every move that the search considers, and plays the best.
    pub(super) fn defend(&mut self) -> Answer {
        let game = self.game()?.clone();
        let lines = Some(game.size().pow(2));
        let limits = Limits { lines, ..self.take_up(game)? };
        self.play_best(&limits, Reporter { ranks_all: true, ..self.reporter() })
    }

    pub(super) fn balance(&mut self, stones: Stones, target: i32) -> Answer {
        let limits = self.take_up(self.game()?.clone())?;
        let reporter = self.reporter();
        let report = narrate(&mut self.replies, reporter, &limits.stop);
        let points =
            balance::play_towards(&mut self.player.engine, stones, target, &limits, report)?;
        match points[..] {
            // The original reads one point of a reply, and may then ask for a move at once. So the
            // first stone goes ahead, in a line that does nothing there but place it.
            [first, second] if self.gui.is_present && self.gui.is_original => {
                self.replies.say(format_args!(
                    "MESSAGE SWAP2 MOVE4 {} {}",
                    first.x(),
                    first.y()
                ))?;
                self.conclude(&Notation::Xy.write(second))
            }
            _ => self.conclude(&Notation::Xy.write_all(&points)),
        }
    }

    /// The GUI waits for one move from each search, and takes this one for the end of the game.
    pub(super) fn release_gui(&mut self) -> io::Result<()> {
        if self.gui.is_present { self.replies.say("-1,-1") } else { Ok(()) }
    }
}
