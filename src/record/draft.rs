//! What a reader found in a file, and its replay under the rules.

use anyhow::{Context, Result, bail, ensure};

use super::{GameResult, Hint, Record, RecordError, memory};
use crate::game::{Color, Game, GameError, Point, Rule};

const DEFAULT_SIZE: usize = 15;
/// Far more than any board holds; it bounds the work that a damaged file can cause.
pub(super) const MAX_STEPS: usize = 10_000;
const MAX_WARNINGS: usize = 10;

/// What the user said about a game. The rule overrides the file's; the size must agree with it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Given {
    pub(super) size: Option<usize>,
    pub(super) rule: Option<Rule>,
}

impl Given {
    pub(super) fn size(self) -> usize {
        self.size.unwrap_or(DEFAULT_SIZE)
    }
}

/// A game as written, not yet checked.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) size: Option<usize>,
    pub(super) rule: Option<Rule>,
    /// Why the rule cannot be told, unless the user gives it.
    pub(super) rule_fault: Option<String>,
    pub(super) black: Option<String>,
    pub(super) white: Option<String>,
    pub(super) result: Option<GameResult>,
    /// Each step with its line in the file.
    steps: Vec<(usize, Step)>,
    warnings: Vec<RecordError>,
    text_bytes: usize,
}

pub(super) enum Step {
    /// A move, by the side whose turn it is unless a colour is named.
    Play(Point, Option<Color>),
    /// A pass, by the side whose turn it is.
    Pass,
    /// A setup stone, or the removal of one.
    Set(Point, Option<Color>),
    Turn(Color),
    /// A comment on the last move, or on the game if there is none.
    Comment(String),
}

impl Draft {
    pub(super) fn push(&mut self, line: usize, step: Step) -> Result<()> {
        ensure!(self.steps.len() < MAX_STEPS, "the game has more than {MAX_STEPS} entries");
        self.steps.push((line, step));
        Ok(())
    }

    pub(super) fn warn(&mut self, line: usize, doubt: &str, hint: Option<Hint>) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(RecordError::new(format!("line {line}: {doubt}"), hint));
        }
    }

    /// Called before names or comments are copied. Fails if the memory for them is lacking.
    pub(super) fn count_text(&mut self, bytes: usize) -> Result<()> {
        self.text_bytes += bytes;
        memory::ensure_room_for_text(self.text_bytes)
    }

    pub(super) fn finish(mut self, given: Given) -> Result<Record> {
        if given.rule.is_some() {
            self.warnings.retain(|warning| warning.hint != Some(Hint::GiveRule));
        } else if let Some(fault) = self.rule_fault {
            bail!(RecordError::new(fault, Some(Hint::GiveRule)));
        }
        if let (Some(written), Some(given)) = (self.size, given.size) {
            let message = format!("the record's board size is {written}, not {given}");
            let hint = Hint::SizeConflict { written, given };
            ensure!(written == given, RecordError::new(message, Some(hint)));
        }
        let rule = given.rule.or(self.rule).unwrap_or_default();
        let mut record = Record::new(Game::new(self.size.unwrap_or(given.size()), rule)?);
        for (line, step) in self.steps {
            let sized = self.size.is_some();
            apply(&mut record, step)
                .map_err(|error| advise(error, rule, sized))
                .with_context(|| format!("line {line}"))?;
        }
        let result = self.result.or(record.game.outcome().map(GameResult::from));
        let [black, white] = [self.black, self.white].map(|name| tidy(&name?));
        Ok(Record { black, white, result, warnings: self.warnings, ..record })
    }
}

fn apply(record: &mut Record, step: Step) -> Result<()> {
    match step {
        Step::Play(point, color) => {
            if let Some(color) = color {
                give_turn(&mut record.game, color)?;
            }
            let number = record.game.stones().len() - record.setup + 1;
            record.game.play(point).with_context(|| format!("move {number} ({point})"))?;
            record.comments.push(None);
        }
        Step::Pass => {
            let next = !record.game.to_move();
            give_turn(&mut record.game, next)?;
        }
        Step::Set(point, color) => set_up(record, point, color).context("a setup stone")?,
        Step::Turn(color) => give_turn(&mut record.game, color)?,
        Step::Comment(text) => {
            let slot = record.comments[record.setup..].last_mut().unwrap_or(&mut record.summary);
            match (slot.as_mut(), tidy(&text)) {
                (Some(old), Some(new)) => old.extend(["\n", &new]),
                (None, new) => *slot = new,
                (Some(_), None) => {}
            }
        }
    }
    Ok(())
}

fn give_turn(game: &mut Game, color: Color) -> Result<()> {
    if game.to_move() != color && game.outcome().is_none() {
        *game = Game::from_stones(game.size(), game.rule(), game.stones(), color)?;
    }
    Ok(())
}

/// Changes a point. Until the file says otherwise, White moves if Black has more stones.
fn set_up(record: &mut Record, point: Point, color: Option<Color>) -> Result<()> {
    let mut stones = record.game.stones().to_vec();
    match (stones.iter().position(|&(taken, _)| taken == point), color) {
        (Some(index), None) => {
            stones.remove(index);
            record.comments.remove(index);
        }
        (Some(index), Some(color)) if stones[index].1 != color => bail!(GameError::Occupied(point)),
        (None, Some(color)) => {
            stones.push((point, color));
            record.comments.push(None);
        }
        _ => {}
    }
    let blacks = stones.iter().filter(|&&(_, color)| color == Color::Black).count();
    let to_move = if 2 * blacks > stones.len() { Color::White } else { Color::Black };
    record.game = Game::from_stones(record.game.size(), record.game.rule(), &stones, to_move)?;
    record.setup = stones.len();
    Ok(())
}

/// Most records that do not replay were read with the wrong rule or size.
fn advise(error: anyhow::Error, rule: Rule, sized: bool) -> anyhow::Error {
    let hint = match error.downcast_ref() {
        Some(GameError::Over(_)) => Hint::OtherRule(rule),
        Some(GameError::OffBoard(..)) if !sized => Hint::GiveSize,
        _ => return error,
    };
    RecordError::new(format!("{error:#}"), Some(hint)).into()
}

pub(super) fn tidy(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(String::from)
}
