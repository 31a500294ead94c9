//! `level`, `time`, `rule` and `size`. Without a value, each says what is in force.

use std::time::Duration;

use anyhow::{Context, Result};

use super::{Terminal, variant};
use crate::engine::Options;
use crate::game::{Game, MAX_SIZE, MIN_SIZE, Rule};
use crate::protocol::quote;
use crate::record::Record;
use crate::search::Limits;

const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);

impl Terminal {
    pub(super) fn level(&mut self, value: &str) -> Result<()> {
        let (engine, most) = (&mut self.session.player.engine, Options::MAX_LEVEL);
        if !value.is_empty() {
            let options =
                value.parse().ok().and_then(|it| engine.options().clone().with_level(it).ok());
            let options = options
                .with_context(|| format!("{} is not a level from 1 to {most}.", quote(value)))?;
            engine.set_options(options)?;
        }
        let level = engine.options().exact_level();
        Ok(self.screen.tell(format_args!("The level is {level} of {most}."))?)
    }

    pub(super) fn time(&mut self, value: &str) -> Result<()> {
        if !value.is_empty() {
            self.session.limits = Limits::time(duration(value)?);
        }
        let Limits { time, depth, nodes, .. } = self.session.limits;
        let limits = [
            time.map(|time| format!("{time:?}")),
            depth.map(|depth| format!("depth {depth}")),
            nodes.map(|nodes| format!("{nodes} nodes")),
        ];
        let limits = Vec::from_iter(limits.into_iter().flatten()).join(" and ");
        Ok(self.screen.tell(format_args!("A move is limited to {limits}."))?)
    }

    pub(super) fn rule(&mut self, value: &str) -> Result<()> {
        if !value.is_empty() {
            let rule: Rule = value.parse()?;
            let rewritten = self.history.rewrite(|game| {
                if game.alternates() {
                    Game::from_moves(game.size(), rule, &Vec::from_iter(game.moves()))
                } else {
                    Game::from_stones(game.size(), rule, game.stones(), game.to_move())
                }
            });
            rewritten.ok().with_context(|| {
                format!("Under {rule} this game would have ended earlier: type new first.")
            })?;
            self.session.restore(self.history.current().clone());
            self.show()?;
        }
        self.tell_variant()
    }

    pub(super) fn size(&mut self, value: &str) -> Result<()> {
        if !value.is_empty() {
            let game = self.session.game();
            let empty = value.parse().ok().and_then(|size| Game::new(size, game.rule()).ok());
            let empty = empty.with_context(|| {
                format!("{} is not a size from {MIN_SIZE} to {MAX_SIZE}.", quote(value))
            })?;
            if empty.size() != game.size() {
                self.begin(Record::new(empty))?;
            }
        }
        self.tell_variant()
    }

    pub(super) fn tell_variant(&mut self) -> Result<()> {
        Ok(self.screen.tell(format_args!("The game is {}.", variant(self.session.game())))?)
    }
}

/// A bare number is refused: the flags count in milliseconds, and people in seconds.
pub(super) fn duration(text: &str) -> Result<Duration> {
    let in_unit = |unit, per_second: f64| {
        let number: f64 = text.strip_suffix(unit)?.trim_end().parse().ok()?;
        Duration::try_from_secs_f64(number / per_second).ok()
    };
    let time = in_unit("ms", 1000.0).or_else(|| in_unit("s", 1.0));
    time.filter(|&time| time <= LONGEST_TIME).with_context(|| {
        format!("{} is not a time of up to a day with its unit, as in 2s or 500ms.", quote(text))
    })
}
