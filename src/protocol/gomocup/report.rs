//! The lines that describe a search.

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

/// The lines for an iteration, without a final newline.
pub(super) fn progress(analysis: &Analysis, detail: Detail) -> String {
    let mut lines = Vec::new();
    if detail.realtime {
        lines.extend(realtime(analysis));
    }
    let ranked = || analysis.lines.iter().enumerate();
    if detail.blocks {
        lines.extend(ranked().flat_map(|(index, line)| block(analysis, index, line)));
    }
    let rank = |index: usize| (analysis.lines.len() > 1).then_some(index + 1);
    lines.extend(ranked().map(|(index, line)| message(analysis, rank(index), line)));
    lines.join("\n")
}

/// The lines for a finished search. Hosts take the last to be about the move that follows it.
pub(super) fn conclusion(analysis: &Analysis, detail: Detail) -> String {
    let all = progress(analysis, detail);
    match &analysis.lines[..] {
        [best, _, ..] => format!("{all}\n{}", message(analysis, Some(1), best)),
        _ => all,
    }
}

fn message(analysis: &Analysis, rank: Option<usize>, line: &Line) -> String {
    let Analysis { depth, selective_depth, nodes, elapsed, .. } = analysis;
    let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    let moves: Vec<String> = line.moves.iter().map(ToString::to_string).collect();
    format!(
        "MESSAGE depth {depth}-{selective_depth}{rank} ev {} n {nodes} n/ms {} tm {} pv {}",
        line.score,
        nodes_per_second(analysis) / 1000,
        elapsed.as_millis(),
        moves.join(" ")
    )
}

fn realtime(analysis: &Analysis) -> [String; 2] {
    let value = match analysis.score() {
        Score::Estimate(value) => i64::from(value),
        Score::Win(_) => GUI_WIN,
        Score::Loss(_) => -GUI_WIN,
    };
    [
        format!("MESSAGE REALTIME BEST {}", Notation::Xy.write(analysis.best_move())),
        format!("MESSAGE REALTIME VAL {value}"),
    ]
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
