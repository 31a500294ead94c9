//! The lines that describe a search.

use crate::game::{Origin, Point};
use crate::protocol::notation::Notation;
use crate::search::{Analysis, Line, Score};

/// The score of a five on the board, on the scale of the GUIs' evaluation bars.
const GUI_WIN: i64 = 10_000;

/// The extra lines that a GUI has asked for with `show_detail`.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    realtime: bool,
    blocks: bool,
}

impl Detail {
    pub(super) fn from_code(code: i64) -> Detail {
        Detail { realtime: matches!(code, 1 | 3), blocks: matches!(code, 2 | 3) }
    }
}

/// How a host wants to be told of a search.
#[derive(Clone, Copy)]
pub(super) struct Reporter {
    pub(super) detail: Detail,
    /// The size of the board, if the host is Yixin-Board.
    pub(super) screen: Option<usize>,
    /// Every move is ranked, which is too much to list at each iteration.
    pub(super) ranks_all: bool,
}

impl Reporter {
    /// A point's name as the host shows it. Yixin-Board sends the row first, and counts the rows
    /// on its screen from the bottom.
    pub(super) fn name(self, point: Point) -> String {
        match self.screen {
            Some(size) => Origin::Bottom.on(size).of(Point::new(point.y(), point.x())),
            None => point.to_string(),
        }
    }

    /// The lines for an iteration, without a final newline.
    pub(super) fn progress(self, analysis: &Analysis) -> String {
        self.lines(analysis, if self.ranks_all { 1 } else { usize::MAX })
    }

    /// The lines for a finished search. Hosts take the last to be about the move that follows it.
    pub(super) fn conclusion(self, analysis: &Analysis) -> String {
        let all = self.lines(analysis, usize::MAX);
        match &analysis.lines[..] {
            [best, _, ..] => format!("{all}\n{}", self.message(analysis, Some(1), best)),
            _ => all,
        }
    }

    fn lines(self, analysis: &Analysis, most_messages: usize) -> String {
        let mut lines = if self.detail.realtime { self.realtime(analysis) } else { Vec::new() };
        let ranked = || analysis.lines.iter().enumerate();
        if self.detail.blocks {
            lines.extend(ranked().flat_map(|(index, line)| block(analysis, index, line)));
        }
        let rank = |index: usize| (analysis.lines.len() > 1).then_some(index + 1);
        let messages = ranked().map(|(index, line)| self.message(analysis, rank(index), line));
        lines.extend(messages.take(most_messages));
        lines.join("\n")
    }

    fn message(self, analysis: &Analysis, rank: Option<usize>, line: &Line) -> String {
        let Analysis { depth, selective_depth, nodes, elapsed, .. } = analysis;
        let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
        format!(
            "MESSAGE depth {depth}-{selective_depth}{rank} ev {} n {nodes} n/ms {} tm {} pv {}",
            line.score,
            nodes_per_second(analysis) / 1000,
            elapsed.as_millis(),
            self.names(line)
        )
    }

    fn names(self, line: &Line) -> String {
        Vec::from_iter(line.moves.iter().map(|&point| self.name(point))).join(" ")
    }

    fn realtime(self, analysis: &Analysis) -> Vec<String> {
        let value = match analysis.score() {
            Score::Estimate(value) => i64::from(value),
            Score::Win(_) => GUI_WIN,
            Score::Loss(_) => -GUI_WIN,
        };
        let mut lines = vec![
            format!("MESSAGE REALTIME BEST {}", Notation::Xy.write(analysis.best_move())),
            format!("MESSAGE REALTIME VAL {value}"),
        ];
        if self.screen.is_some() {
            lines.push(format!("MESSAGE REALTIME PV {}", self.names(&analysis.lines[0])));
        }
        if self.ranks_all {
            let losing = analysis.lines.iter().filter(|line| matches!(line.score, Score::Loss(_)));
            let points = losing.map(|line| Notation::Xy.write(line.moves[0]));
            lines.extend(points.map(|point| format!("MESSAGE REALTIME LOSE {point}")));
        }
        lines
    }
}

fn block(analysis: &Analysis, index: usize, line: &Line) -> [String; 12] {
    [
        format!("INFO PV {index}"),
        format!("INFO NUMPV {}", analysis.lines.len()),
        format!("INFO DEPTH {}", analysis.depth),
        format!("INFO SELDEPTH {}", analysis.selective_depth),
        format!("INFO NODES {}", analysis.nodes),
        format!("INFO TOTALNODES {}", analysis.nodes),
        format!("INFO TOTALTIME {}", analysis.elapsed.as_millis()),
        format!("INFO SPEED {}", nodes_per_second(analysis)),
        format!("INFO EVAL {}", line.score),
        format!("INFO WINRATE {:.4}", line.score.win_rate()),
        format!("INFO BESTLINE {}", Notation::Xy.write_all(&line.moves)),
        "INFO PV DONE".to_owned(),
    ]
}

fn nodes_per_second(analysis: &Analysis) -> u128 {
    u128::from(analysis.nodes) * 1_000_000 / analysis.elapsed.as_micros().max(1)
}
