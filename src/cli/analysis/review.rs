//! `wuzi review`: where a game was won and lost.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::input::Input;
use super::output::{names, percent, progress, report, rounded};
use crate::cli::engine_flags::EngineFlags;
use crate::game::{Color, Game, Point};
use crate::record::{Record, sgf};
use crate::search::{Limits, Line, Score};

/// The falls in the mover's win rate that earn a remark.
const BLUNDER: f64 = 0.3;
const MISTAKE: f64 = 0.15;
const SHOWN_PLIES: usize = 9;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// Also write the game, with the review as its comments, to this file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print a line of JSON for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Fault {
    MissedWin,
    Blunder,
    Mistake,
}

/// A move, with its score and the best line that its player had.
struct Judged {
    point: Point,
    color: Color,
    score: Score,
    best: Line,
}

#[derive(Serialize)]
struct Entry {
    number: usize,
    color: String,
    r#move: String,
    win_rate: f64,
    black_win_rate: f64,
    verdict: Option<Fault>,
    best: String,
    best_win_rate: f64,
    line: Vec<String>,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let mut record = self.input.record(&self.engine.board)?;
        ensure!(record.game.stones().len() > record.setup, "there are no moves to review");
        self.sgf.iter().try_for_each(|path| self.input.check_output(path))?;
        let moves = self.judge(&record)?;
        if let Some(path) = &self.sgf {
            annotate(&mut record, &moves);
            std::fs::write(path, sgf::write(&record))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        if !self.json {
            report(false, &(), "     side   move  black's win rate")?;
        }
        for (number, judged) in (1..).zip(&moves) {
            report(self.json, &judged.entry(number), &judged.row(number))?;
        }
        if !self.json {
            for color in Color::ALL {
                report(false, &(), &tally(&moves, color))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Works back from the end, so that each search knows what the later ones found.
    fn judge(&self, record: &Record) -> Result<Vec<Judged>> {
        let mut engine = self.engine.engine()?;
        let limits = Limits { lines: Some(1), ..self.engine.limits() };
        let mut best_line = |game: &Game| -> Result<Line> {
            engine.set_game(game.clone());
            Ok(engine.think(&limits)?.lines.swap_remove(0))
        };
        let bar = progress();
        let mut game = record.game.clone();
        let mut later = match game.outcome().map(|outcome| outcome.winner()) {
            None => best_line(&game)?.score,
            Some(None) => Score::Estimate(0),
            Some(Some(winner)) if winner == game.to_move() => Score::Win(0),
            Some(Some(_)) => Score::Loss(0),
        };
        let played = &record.game.stones()[record.setup..];
        let mut moves = Vec::new();
        for &(point, color) in played.iter().rev() {
            bar.set_message(format!("{} of {} moves reviewed", moves.len(), played.len()));
            let score = if game.to_move() == color { later } else { a_move_earlier(later) };
            game.undo();
            let best = best_line(&game)?;
            later = best.score;
            moves.push(Judged { point, color, score, best });
        }
        moves.reverse();
        Ok(moves)
    }
}

fn a_move_earlier(score: Score) -> Score {
    match score {
        Score::Estimate(value) => Score::Estimate(-value),
        Score::Win(plies) => Score::Loss(plies + 1),
        Score::Loss(plies) => Score::Win(plies + 1),
    }
}

impl Judged {
    fn fault(&self) -> Option<Fault> {
        let wins = |score| matches!(score, Score::Win(_));
        match self.best.score.win_rate() - self.score.win_rate() {
            _ if self.point == self.best.moves[0] => None,
            _ if wins(self.best.score) && !wins(self.score) => Some(Fault::MissedWin),
            BLUNDER.. => Some(Fault::Blunder),
            MISTAKE.. => Some(Fault::Mistake),
            _ => None,
        }
    }

    fn black_win_rate(&self) -> f64 {
        let rate = self.score.win_rate();
        if self.color == Color::Black { rate } else { 1.0 - rate }
    }

    fn remark(&self) -> Option<String> {
        let Line { score, moves } = &self.best;
        let line = names(&moves[..moves.len().min(SHOWN_PLIES)]).join(" ");
        let (better, rate, color) = (moves[0], percent(score.win_rate()), self.color);
        Some(match self.fault()? {
            Fault::MissedWin => format!("missed win: {better} wins ({line})"),
            Fault::Blunder => format!("blunder: {better} keeps {rate} for {color} ({line})"),
            Fault::Mistake => format!("mistake: {better} keeps {rate} for {color} ({line})"),
        })
    }

    fn row(&self, number: usize) -> String {
        let Judged { point, color, .. } = self;
        let rate = self.black_win_rate();
        let bar = "#".repeat((rate * 10.0).round() as usize);
        let remark = self.remark().unwrap_or_default();
        let row =
            format!("{number:3}  {color}  {point:4}  {:>6} {bar:.<10}  {remark}", percent(rate));
        row.trim_end().to_owned()
    }

    fn entry(&self, number: usize) -> Entry {
        Entry {
            number,
            color: self.color.to_string(),
            r#move: self.point.to_string(),
            win_rate: rounded(self.score.win_rate()),
            black_win_rate: rounded(self.black_win_rate()),
            verdict: self.fault(),
            best: self.best.moves[0].to_string(),
            best_win_rate: rounded(self.best.score.win_rate()),
            line: names(&self.best.moves),
        }
    }
}

fn tally(moves: &[Judged], color: Color) -> String {
    let own = moves.iter().filter(|judged| judged.color == color);
    let [missed, blunders, mistakes] = [Fault::MissedWin, Fault::Blunder, Fault::Mistake]
        .map(|fault| own.clone().filter(|judged| judged.fault() == Some(fault)).count());
    format!("{color}: missed wins {missed}, blunders {blunders}, mistakes {mistakes}")
}

/// Adds the review below the comments that the game came with.
fn annotate(record: &mut Record, moves: &[Judged]) {
    for (comment, judged) in record.comments[record.setup..].iter_mut().zip(moves) {
        let rate = format!("black's win rate {}", percent(judged.black_win_rate()));
        let lines: Vec<String> =
            comment.take().into_iter().chain([rate]).chain(judged.remark()).collect();
        *comment = Some(lines.join("\n"));
    }
}
