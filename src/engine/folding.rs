//! Ranks the moves of a symmetric position by searching one of each set of mirror twins.

use crate::game::{Game, Point, Twins};
use crate::search::{Analysis, Limits, Line};

pub(super) struct Folding<'a> {
    twins: Twins,
    asked: &'a Limits,
}

impl<'a> Folding<'a> {
    /// The limits that leave the twins out. None if there are none, or if one line is wanted.
    pub(super) fn new(game: &Game, asked: &'a Limits) -> Option<(Folding<'a>, Limits)> {
        asked.lines.filter(|&lines| lines > 1)?;
        let twins = Some(Twins::on_board(game)).filter(Twins::exist)?;
        let allowed = game.board().empty_points().filter(|point| !asked.excluded.contains(point));
        let excluded = [asked.excluded.clone(), twins.part(allowed).1].concat();
        Some((Folding { twins, asked }, Limits { excluded, ..asked.clone() }))
    }

    /// Puts the twins back, each after the line that it mirrors.
    pub(super) fn unfold(&self, analysis: &Analysis) -> Analysis {
        let Limits { lines, excluded, distinct, .. } = self.asked;
        let with_twins = |line: &Line| {
            let is_wanted = |moves: &Vec<Point>| {
                moves[0] == line.moves[0] || !distinct && !excluded.contains(&moves[0])
            };
            let images = self.twins.of_line(&line.moves).into_iter().filter(is_wanted);
            Vec::from_iter(images.map(|moves| line.clone().with_moves(moves)))
        };
        let lines = analysis.lines.iter().flat_map(with_twins).take(lines.unwrap_or(1)).collect();
        Analysis { lines, ..analysis.clone() }
    }
}
