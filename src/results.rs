//! Results as programs get them: in the JSON protocol, and from the commands' `--json`.

use serde::{Deserialize, Serialize};

use crate::engine::{Claim, Known, Page};
use crate::game::{Color, Game, Names, Origin};
use crate::search::{Analysis, Line};
use crate::solve::{Goal, Proof, Solution, Verdict};
use crate::study::opening_rules::Advice;
use crate::study::puzzles::{Kind, Puzzle};
use crate::study::review::reason::Cause;
use crate::study::review::{Fault, ReviewedMove};
use crate::study::tags::{Tag, tags};

/// A draw is advised once it is this likely.
const SURE_DRAW: f64 = 0.95;

/// A move that a search has scored.
#[derive(Serialize)]
struct Candidate {
    r#move: String,
    tags: Vec<Tag>,
    win_rate: f64,
    draw_rate: Option<f64>,
    score: String,
    line: Vec<String>,
    depth: u32,
    nodes: u64,
    ms: u64,
}

impl Candidate {
    fn new(game: &Game, analysis: &Analysis, line: &Line, names: Names) -> Candidate {
        Candidate {
            r#move: names.of(line.moves[0]),
            tags: tags(game, line.moves[0]),
            win_rate: rounded(line.score.win_rate()),
            draw_rate: line.draw_rate().map(rounded),
            score: line.score.to_string(),
            line: names.all(&line.moves),
            depth: analysis.depth,
            nodes: analysis.nodes,
            ms: analysis.elapsed.as_millis() as u64,
        }
    }
}

/// The answer of `move`.
#[derive(Serialize)]
pub(crate) struct Chosen {
    #[serde(flatten)]
    candidate: Candidate,
    resign: bool,
    draw: bool,
}

impl Chosen {
    pub(crate) fn new(game: &Game, analysis: &Analysis, names: Names) -> Chosen {
        let candidate = Candidate::new(game, analysis, &analysis.lines[0], names);
        let draw = candidate.draw_rate >= Some(SURE_DRAW);
        Chosen { candidate, resign: analysis.is_lost(), draw }
    }
}

/// A line of `analyze`.
#[derive(Serialize)]
pub(crate) struct Ranked {
    pub(crate) rank: usize,
    #[serde(flatten)]
    candidate: Candidate,
}

impl Ranked {
    pub(crate) fn all(game: &Game, analysis: &Analysis, names: Names) -> Vec<Ranked> {
        let ranked =
            |(rank, line)| Ranked { rank, candidate: Candidate::new(game, analysis, line, names) };
        (1..).zip(&analysis.lines).map(ranked).collect()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn tags(&self) -> &[Tag] {
        &self.candidate.tags
    }
}

/// A move of `review`.
#[derive(Serialize)]
pub(crate) struct Reviewed {
    number: usize,
    color: String,
    r#move: String,
    tags: Vec<Tag>,
    win_rate: f64,
    black_win_rate: f64,
    accuracy: Option<f64>,
    verdict: Option<Fault>,
    reason: Option<Explained>,
    best: String,
    best_tags: Vec<Tag>,
    best_win_rate: f64,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<&'static str>,
}

/// The reason for a verdict.
#[derive(Serialize, Deserialize)]
pub(crate) struct Explained {
    pub(crate) code: Cause,
    pub(crate) r#move: String,
    #[serde(skip_deserializing)]
    text: String,
}

impl Reviewed {
    pub(crate) fn new(reviewed: &ReviewedMove, names: Names) -> Reviewed {
        let ReviewedMove { number, point, color, score, tags, best, best_tags, opening, .. } =
            reviewed;
        Reviewed {
            number: *number,
            color: color.to_string(),
            r#move: names.of(*point),
            tags: tags.clone(),
            win_rate: rounded(score.win_rate()),
            black_win_rate: rounded(reviewed.black_win_rate()),
            accuracy: reviewed.accuracy().map(rounded),
            verdict: reviewed.fault,
            reason: reviewed.reason.map(|it| Explained {
                code: it.cause,
                r#move: names.of(it.point),
                text: it.in_words(names),
            }),
            best: names.of(best.moves[0]),
            best_tags: best_tags.clone(),
            best_win_rate: rounded(best.score.win_rate()),
            line: names.all(&best.moves),
            opening: opening.map(|opening| opening.name),
        }
    }
}

/// The answer of `solve`.
#[derive(Serialize)]
pub(crate) struct Solved {
    pub(crate) result: &'static str,
    r#move: Option<String>,
    pub(crate) line: Vec<String>,
    pub(crate) nodes: u64,
    pub(crate) ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) others: Option<Vec<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
}

impl Solved {
    pub(crate) fn new(game: &Game, goal: Goal, solution: &Solution, origin: Origin) -> Solved {
        let names = origin.on(game.size());
        let (result, line) = match &solution.proof {
            Some(proof) if proof.winner() == game.to_move() => {
                ("win", names.all(&proof.main_line()))
            }
            Some(proof) => ("loss", names.all(&proof.main_line())),
            None => ("unknown", Vec::new()),
        };
        let (nodes, ms) = (solution.nodes, solution.elapsed.as_millis() as u64);
        let others = solution.others.iter().map(|proof| names.all(&proof.main_line()));
        let others = goal.all.then(|| others.collect());
        let solutions = goal.all.then(|| solution.solutions());
        let complete = (goal != Goal::default()).then_some(solution.is_complete);
        Solved {
            result,
            r#move: line.first().cloned(),
            line,
            nodes,
            ms,
            others,
            solutions,
            complete,
        }
    }
}

/// A puzzle of `puzzles`. Files keep it, so it has a version.
#[derive(Serialize)]
pub(crate) struct Posed<'a> {
    version: u32,
    size: usize,
    rule: String,
    origin: String,
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
    kind: Kind,
    length: u32,
    difficulty: u8,
    answers: Vec<String>,
    line: Vec<String>,
    #[serde(serialize_with = "Proof::serialize_in")]
    proof: &'a Proof,
}

impl Posed<'_> {
    pub(crate) fn new(puzzle: &Puzzle, origin: Origin) -> Posed<'_> {
        let Puzzle { game, kind, difficulty, answers, lines, proof } = puzzle;
        let names = origin.on(game.size());
        let [black, white] = Color::ALL.map(|color| {
            let own = game.stones().iter().filter(|&&(_, own)| own == color);
            own.map(|&(point, _)| names.of(point)).collect()
        });
        Posed {
            version: 1,
            size: game.size(),
            rule: game.rule().to_string(),
            origin: origin.to_string(),
            black,
            white,
            to_move: game.to_move().to_string(),
            kind: *kind,
            length: proof.winning_moves(),
            difficulty: *difficulty,
            answers: names.all(answers),
            line: names.all(&lines[0]),
            proof,
        }
    }
}

/// The answer of `verify`.
#[derive(Serialize)]
pub(crate) struct Checked {
    valid: bool,
    winner: String,
    rule: String,
    positions: u64,
    hole: Option<String>,
    checked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<String>,
}

impl Checked {
    /// The `advice` says how to get a check that ran out of time to its end.
    pub(crate) fn new(
        proof: &Proof,
        verdict: &Verdict,
        positions: u64,
        origin: Origin,
        advice: &str,
    ) -> Checked {
        let names = origin.on(proof.game().size());
        Checked {
            valid: *verdict == Verdict::Valid,
            winner: proof.winner().to_string(),
            rule: proof.game().rule().to_string(),
            positions,
            hole: match verdict {
                Verdict::Invalid(hole) => Some(hole.named(names).to_string()),
                Verdict::Valid | Verdict::NotChecked => None,
            },
            checked: *verdict != Verdict::NotChecked,
            advice: (*verdict == Verdict::NotChecked).then(|| advice.to_owned()),
        }
    }
}

/// The answer of `advise`.
#[derive(Serialize)]
pub(crate) struct Advised {
    swap: Option<bool>,
    keep: Option<String>,
    place: Vec<String>,
    declare: Option<usize>,
    offer: Vec<String>,
    black_win_rate: Option<f64>,
}

impl Advised {
    pub(crate) fn new(advice: &Advice, names: Names) -> Advised {
        Advised {
            swap: advice.swap,
            keep: advice.keep.map(|point| names.of(point)),
            place: names.all(&advice.place),
            declare: advice.declare,
            offer: names.all(&advice.offer),
            black_win_rate: advice.black_win_rate.map(rounded),
        }
    }
}

/// The answer of `book`.
#[derive(Serialize)]
pub(crate) struct BookPage<'a> {
    position: Option<BookEntry<'a>>,
    moves: Vec<BookEntry<'a>>,
}

#[derive(Serialize)]
struct BookEntry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    win_rate: Option<f64>,
    score: Option<String>,
    proved: Option<&'static str>,
    nodes: u64,
    claim: Option<&'static str>,
    claimed_score: Option<i16>,
    label: Option<&'a str>,
    comment: Option<&'a str>,
}

impl<'a> BookPage<'a> {
    pub(crate) fn new(page: &'a Page, names: Names) -> BookPage<'a> {
        let text = |text: &'a String| Some(text.as_str()).filter(|text| !text.is_empty());
        let entry = |r#move, known: &'a Known| BookEntry {
            r#move,
            win_rate: known.score.map(|score| rounded(score.win_rate())),
            score: known.score.map(|score| score.to_string()),
            proved: known.proved().map(Claim::name),
            nodes: known.nodes,
            claim: known.notes.claim.map(Claim::name),
            claimed_score: known.notes.claimed_score,
            label: text(&known.notes.label),
            comment: text(&known.notes.comment),
        };
        BookPage {
            position: page.position.as_ref().map(|known| entry(None, known)),
            moves: page.moves.iter().map(|(at, known)| entry(Some(names.of(*at)), known)).collect(),
        }
    }
}

/// A win rate without digits that mean nothing.
pub(crate) fn rounded(rate: f64) -> f64 {
    (rate * 1e4).round() / 1e4
}
