//! One line of plain text: moves, as pos or offsets, and perhaps labels after a tab.

use anyhow::{Result, ensure};

use super::pos::{self, Move, Scanner};
use super::{RecordError, comment, excerpt, offsets};
use crate::game::{MAX_SIZE, Names, Point};

/// What the whole of a file tells about each of its lines.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    names: Names,
    takes_offsets: bool,
    /// Whether a tab always ends the moves.
    is_table: bool,
    /// Whether some line shows that the numbers are offsets.
    has_offsets: bool,
    /// Whether the numbers are written as offsets are. Many formats list points as numbers.
    may_be_offsets: bool,
}

impl Layout {
    /// A pos string at the start of each line, up to any tab.
    #[cfg(feature = "cli")]
    pub(super) fn table(names: Names) -> Layout {
        Layout {
            names,
            takes_offsets: false,
            is_table: true,
            has_offsets: false,
            may_be_offsets: false,
        }
    }

    pub(super) fn of(text: &str, names: Names) -> Layout {
        let lines = || comment::bare_lines(text).map(|(_, line)| line);
        let is_run = |field: &str| {
            field.chars().all(|c| c.is_alphanumeric() || c == '-') && pos::count(field) > Some(1)
        };
        let has_columns = |line: &str| line.split_once('\t').is_some_and(|(run, _)| is_run(run));
        let numbers = || lines().filter_map(offsets_in).map(|(numbers, _)| numbers);
        let has_offsets = numbers().any(offsets::are_beyond_doubt);
        let is_lone = numbers().nth(1).is_none();
        Layout {
            names,
            takes_offsets: true,
            is_table: text.contains('\t') && lines().any(has_columns),
            has_offsets,
            may_be_offsets: has_offsets || numbers().any(|it| offsets::is_styled(it, is_lone)),
        }
    }

    /// The moves of a line, which follow those that `scanner` has read.
    pub(super) fn read(
        self,
        line: &str,
        scanner: &mut Scanner,
        mut warn: impl FnMut(RecordError),
    ) -> Result<Vec<Move>> {
        ensure!(
            line.contains(char::is_alphanumeric) || pos::count(line) > Some(0),
            "there is no move in {}",
            excerpt(line)
        );
        let (moves, labels) = match offsets_in(line) {
            Some((text, labels)) if self.takes_offsets && !scanner.has_begun() => {
                ensure!(
                    self.may_be_offsets,
                    "{} is not written as offsets are: 0,0, 1,-1",
                    excerpt(text)
                );
                let points = offsets::parse(text, self.names.size)?;
                offsets::ensure_no_gap(text)?;
                if !self.has_offsets {
                    offsets::ensure_not_points(&points, self.names)?;
                }
                (points.into_iter().map(Some).collect(), labels)
            }
            _ => {
                let ((text, labels), goes_on) = (self.split(line), scanner.has_begun());
                let moves = scanner.read(text)?;
                scanner.ensure_numbered_plainly()?;
                pos::doubts(text)?.for_each(&mut warn);
                if goes_on && moves.len() > 1 && !labels.is_empty() {
                    let text = "this row was taken as more moves of the game above";
                    warn(RecordError::coded("row_continues", text, &[]));
                }
                let place = |played: Move| played.map(|point| self.names.place(point));
                (Vec::from_iter(moves.into_iter().map(place)), labels)
            }
        };
        ensure!(!moves.is_empty(), "there is no move in {}", excerpt(line));
        let label = first_field(labels);
        if self.could_be_moves(label, *scanner) || self.could_be_moves(labels, *scanner) {
            let text = "{} follows a tab, so it was taken as a label, not a move";
            warn(RecordError::coded("taken_as_label", text, &[&excerpt(label)]));
        }
        Ok(moves)
    }

    /// Parts a pos string from its labels. Tabs may also stand between moves, as in a spreadsheet.
    fn split(self, line: &str) -> (&str, &str) {
        let mut end = 0;
        let head = line.split_inclusive('\t').find(|field| {
            end += field.len();
            pos::count(field) != Some(0)
        });
        let (moves, rest) = line.split_at(end);
        let next = first_field(rest);
        let is_one_word = next.starts_with(|c: char| !c.is_ascii_digit()) && !next.contains(' ');
        let is_upper = |field: &str| field.contains(char::is_uppercase);
        let goes_on = !self.is_table
            && pos::starts_with_a_move(rest)
            && (head.and_then(pos::count) == Some(1) || !is_one_word)
            && (is_upper(moves) || !is_upper(next));
        if goes_on { (line, "") } else { (moves, rest) }
    }

    fn could_be_moves(self, text: &str, mut scanner: Scanner) -> bool {
        let size = if self.takes_offsets { self.names.size } else { MAX_SIZE };
        let on_board = |point: &Point| usize::from(point.x().max(point.y())) < size;
        pos::starts_with_a_move(text)
            && scanner.read(text).is_ok_and(|moves| moves.iter().flatten().all(on_board))
    }
}

/// The offsets and the labels of a line that starts with offsets.
fn offsets_in(line: &str) -> Option<(&str, &str)> {
    let Some(letter) = line.find(char::is_alphabetic) else {
        return offsets::recognises(line).then_some((line, ""));
    };
    let (text, labels) = line.split_at(letter);
    let is_pair = text.trim_end_matches(|c: char| !c.is_ascii_digit()).contains(',');
    (is_pair && text.trim_end_matches(' ').ends_with('\t') && offsets::recognises(text))
        .then_some((text, labels))
}

fn first_field(text: &str) -> &str {
    text.trim_start().split('\t').next().unwrap_or_default().trim_end()
}
