//! What a reader found in a file, and its check under the rules.

use anyhow::{Result, bail, ensure};

use super::line::Line;
use super::tree::{Move, NodeId, ROOT, Tree, unescape};
use super::{GameResult, Hint, Record, RecordError, rule_names};
use crate::game::{Color, GameError, Names, Origin, Point, Rule};

const DEFAULT_SIZE: usize = 15;
/// Far more than any board holds; it bounds the work that a damaged file can cause.
pub(super) const MAX_STEPS: usize = 10_000;
const MAX_WARNINGS: usize = 10;

/// What the user said about a game. The rule overrides the file's; the size must agree with it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Given {
    pub(super) size: Option<usize>,
    pub(super) rule: Option<Rule>,
    pub(super) origin: Origin,
    /// For a file that names none.
    pub(super) default_size: Option<usize>,
    pub(super) default_rule: Rule,
    /// Where to give up on a format that spends only a byte or two on a node.
    pub(super) most_nodes: Option<usize>,
}

impl Given {
    pub(super) fn size(self) -> usize {
        self.size.or(self.default_size).unwrap_or(DEFAULT_SIZE)
    }

    pub(super) fn admit(self, tree: &Tree) -> Result<(), RecordError> {
        self.most_nodes.map_or(Ok(()), |most| tree.ensure_within(most))
    }

    pub(super) fn names(self) -> Names {
        self.origin.on(self.size())
    }
}

/// A game as written, not yet checked.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) size: Option<usize>,
    pub(super) rule: Option<Rule>,
    /// Why the rule cannot be told, unless the user gives it.
    pub(super) rule_fault: Option<RecordError>,
    /// The names and the result, where they are to replace any that the tree has.
    pub(super) black: Option<String>,
    pub(super) white: Option<String>,
    pub(super) result: Option<GameResult>,
    pub(super) tree: Tree,
    /// The origin of the file's own names for points, which its messages then use.
    pub(super) origin: Option<Origin>,
    /// Whether the first line is but one of many, and so need not be a legal game to its end.
    pub(super) is_library: bool,
    /// The line in the file of each node of the main line. Later nodes are on the last of them.
    lines: Vec<usize>,
    last_move: Option<(NodeId, Color)>,
    warnings: Vec<RecordError>,
}

impl Draft {
    /// Adds a move, or a pass, by the side whose turn it is.
    pub(super) fn play(&mut self, line: usize, point: Option<Point>) -> Result<NodeId> {
        let color = self.last_move.map_or(Color::Black, |(_, last)| !last);
        self.play_as(line, Move { color, point })
    }

    pub(super) fn play_as(&mut self, line: usize, played: Move) -> Result<NodeId> {
        ensure!(self.lines.len() <= MAX_STEPS, "the game has more than {MAX_STEPS} entries");
        if self.lines.is_empty() {
            self.note_line(line);
        }
        self.note_line(line);
        let end = self.last_move.map_or(ROOT, |(node, _)| node);
        let node = self.tree.add_child(end, Some(played))?;
        self.last_move = Some((node, played.color));
        Ok(node)
    }

    /// Says where the next node of the main line is written.
    pub(super) fn note_line(&mut self, line: usize) {
        if self.lines.len() <= MAX_STEPS {
            self.lines.push(line);
        }
    }

    /// Gives the game a property, unless the text is blank.
    pub(super) fn describe(&mut self, name: &str, text: &str) -> Result<()> {
        if text.trim().is_empty() { Ok(()) } else { self.tree.add_text(ROOT, name, text.trim()) }
    }

    pub(super) fn warn(&mut self, line: usize, doubt: RecordError) {
        self.add_warning(doubt.on_line(line));
    }

    pub(super) fn add_warning(&mut self, warning: RecordError) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    pub(super) fn finish(mut self, given: Given) -> Result<Record> {
        if given.rule.is_some() {
            self.warnings.retain(|warning| warning.hint != Some(Hint::GiveRule));
        } else if let Some(fault) = self.rule_fault {
            bail!(fault.with_hint(Some(Hint::GiveRule)));
        }
        if let (Some(written), Some(given)) = (self.size, given.size) {
            let fault = RecordError::coded(
                "other_size",
                "the record's board size is {}, not {}",
                &[&written, &given],
            );
            ensure!(written == given, fault.with_hint(Some(Hint::SizeConflict { written, given })));
        }
        let size = self.size.unwrap_or(given.size());
        let rule = given.rule.or(self.rule).unwrap_or(given.default_rule);
        self.drop_other_rules(rule);
        let line = self.main_line(size, rule, self.origin.unwrap_or(given.origin))?;
        if line.game.has_two_winners() {
            bail!(RecordError::coded(
                "two_winners",
                "both sides have a winning row, so the winner is unknown",
                &[]
            ));
        }
        let mut record = Record::assemble(self.tree, line, self.warnings);
        for (color, name) in Color::ALL.into_iter().zip([self.black, self.white]) {
            name.into_iter().try_for_each(|name| record.name_player(color, &name))?;
        }
        record.settle_result(self.result)?;
        Ok(record)
    }

    /// `RU` is kept only for what it adds to the rule in force, such as an opening rule.
    fn drop_other_rules(&mut self, rule: Rule) {
        let adds_to_rule = |value: &str| {
            let name = unescape(value);
            let unchosen = rule_names::is_an_editors_default(name.trim()).then(Rule::default);
            name != rule.name() && rule_names::rule(name.trim()).or(unchosen) == Some(rule)
        };
        self.tree.retain_on_main_line(|it| it.name != "RU" || it.values().all(adds_to_rule));
    }

    fn main_line(&mut self, size: usize, rule: Rule, origin: Origin) -> Result<Line> {
        let mut line = Line::new(size, rule)?;
        let fault = self.tree.first_line(ROOT).enumerate().find_map(|(depth, node)| {
            let error = line.take(&self.tree, node, origin.on(size)).err()?;
            Some((depth, self.tree.played(node).is_some(), error))
        });
        let Some((depth, is_move, error)) = fault else { return Ok(line) };
        // Most records that do not replay were read with the wrong rule or size.
        let (hint, is_illegal) = match error.downcast_ref() {
            Some(GameError::Over(_)) => (Some(Hint::OtherRule(rule)), true),
            Some(GameError::OffBoard(..)) if self.size.is_none() => (Some(Hint::GiveSize), false),
            cause => (None, matches!(cause, Some(GameError::Occupied(_)))),
        };
        let place = self.lines.get(depth).or(self.lines.last());
        let place = place.map_or(String::new(), |line| format!("line {line}: "));
        let forgiven = is_move && is_illegal && (self.is_library || self.tree.has_variations());
        let message = format!("{place}{error:#}");
        ensure!(forgiven, illegal(&error).worded(message).with_hint(hint));
        let doubt = format!("{message}, so the main line stops before it");
        self.add_warning(
            RecordError::coded("main_line_stops", "", &[]).worded(doubt).with_hint(hint),
        );
        Ok(line)
    }
}

/// The code for a main line that does not replay.
fn illegal(error: &anyhow::Error) -> RecordError {
    match error.downcast_ref() {
        Some(GameError::Occupied(point)) => RecordError::coded("occupied", "", &[point]),
        Some(GameError::OffBoard(_, size)) => RecordError::coded("off_board", "", &[size]),
        Some(GameError::Over(_)) => RecordError::coded("move_after_end", "", &[]),
        _ => RecordError::new(String::new(), None),
    }
}

pub(super) fn tidy(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(String::from)
}
