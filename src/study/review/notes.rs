//! A review as it is written into a record, for the command line and the JSON protocol alike.

use anyhow::{Result, ensure};

use super::Fault;
use super::reason::Reason;
use crate::game::{Color, Names, Origin, Point};
use crate::record::Record;
use crate::study::opening_name::OpeningName;

const SHOWN_PLIES: usize = 9;
const RATE: &str = "black's win rate ";

/// What a review says of a move.
pub(crate) struct Note {
    pub(crate) point: Point,
    pub(crate) black_win_rate: f64,
    pub(crate) fault: Option<Fault>,
    pub(crate) reason: Option<Reason>,
    pub(crate) best_win_rate: f64,
    /// The best line that the move's player had.
    pub(crate) line: Vec<Point>,
}

impl Note {
    #[cfg(feature = "cli")]
    pub(crate) fn of(reviewed: &super::ReviewedMove) -> Note {
        // As a program gets them, so that it writes the same text.
        let rounded = |rate: f64| (rate * 1e4).round() / 1e4;
        Note {
            point: reviewed.point,
            black_win_rate: rounded(reviewed.black_win_rate()),
            fault: reviewed.fault,
            reason: reviewed.reason,
            best_win_rate: rounded(reviewed.best.score.win_rate()),
            line: reviewed.best.moves.clone(),
        }
    }

    /// What there is to say beside the win rate, of a move by `color` that may complete `opening`.
    pub(crate) fn remarks(
        &self,
        color: Color,
        opening: Option<OpeningName>,
        names: Names,
    ) -> Vec<String> {
        let line = names.all(&self.line[..self.line.len().min(SHOWN_PLIES)]);
        let verdict = self.fault.zip(line.first()).map(|(fault, better)| {
            let (rate, line) = (percent(self.best_win_rate), line.join(" "));
            let why = self.reason.map(|it| it.in_words(names) + "; ").unwrap_or_default();
            match fault {
                Fault::MissedWin => format!("missed win: {why}{better} wins ({line})"),
                Fault::Blunder => {
                    format!("blunder: {why}{better} keeps {rate} for {color} ({line})")
                }
                Fault::Mistake => {
                    format!("mistake: {why}{better} keeps {rate} for {color} ({line})")
                }
            }
        });
        opening.map(|opening| format!("opening: {opening}")).into_iter().chain(verdict).collect()
    }
}

/// Writes the notes on the last moves of the record's line, in place of an earlier review's.
pub(crate) fn annotate(record: &mut Record, notes: &[Note], origin: Origin) -> Result<()> {
    let (mut game, setup) = (record.game().clone(), record.setup());
    let (names, opening) = (origin.on(game.size()), OpeningName::of(&game, setup));
    for note in notes.iter().rev() {
        let is_next = game.stones().len() > setup && game.undo() == Some(note.point);
        ensure!(is_next, "its moves are not the last of the record's main line");
        let rates = [note.black_win_rate, note.best_win_rate];
        ensure!(rates.iter().all(|rate| (0.0..=1.0).contains(rate)), "a win rate is not 0 to 1");
        let stone = game.stones().len();
        let mut lines = vec![RATE.to_owned() + &percent(note.black_win_rate)];
        lines.extend(note.remarks(game.to_move(), opening.filter(|_| stone == 2), names));
        let mut trial = game.clone();
        let legal = note.line.iter().take_while(|&&point| trial.play(point).is_ok()).count();
        let better = note.fault.map_or(&[][..], |_| &note.line[..legal]);
        let is_old = |line: &str| lines.iter().any(|new| new == line) || is_note(line);
        record.replace_review(stone, is_old, &lines.join("\n"), note.fault.map(sign), better)?;
    }
    Ok(())
}

pub(crate) fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

/// SGF has no property for a missed win.
fn sign(fault: Fault) -> (&'static str, &'static str) {
    match fault {
        Fault::MissedWin => ("MW", "1"),
        Fault::Blunder => ("BM", "2"),
        Fault::Mistake => ("BM", "1"),
    }
}

/// Whether a line of a comment is word for word one of ours. Any other is a person's.
fn is_note(line: &str) -> bool {
    let is_rate = |word: &str| {
        let number = word.strip_suffix('%').and_then(|number| number.parse::<f64>().ok());
        number.is_some_and(|number| percent(number / 100.0) == word)
    };
    let Some((claim, moves)) = line.strip_suffix(')').and_then(|it| it.split_once(" (")) else {
        return line.strip_prefix(RATE).is_some_and(is_rate);
    };
    let Some((verdict, claim)) = claim.split_once(": ") else { return false };
    let after_reason = claim.split_once("; ").filter(|(why, _)| Reason::is_worded(why));
    let words = Vec::from_iter(after_reason.map_or(claim, |(_, rest)| rest).splitn(6, ' '));
    let better = match (verdict, &words[..]) {
        ("missed win", &[better, "wins"]) => better,
        ("blunder" | "mistake", &[better, "keeps", rate, "for", "black" | "white"])
            if is_rate(rate) =>
        {
            better
        }
        _ => return false,
    };
    moves.starts_with(better) && moves.split(' ').all(|name| name.parse::<Point>().is_ok())
}
