//! From lines to commands.

use super::note::{self, Note};
use super::settings::Setting;
use super::unserved::{self, Remainder};
use crate::game::{MAX_SIZE, Point};
use crate::protocol::lines::Line;
use crate::protocol::notation::{Notation, number_pair};
use crate::protocol::quote;
use crate::study::balance::Stones;

/// No list has a use for more entries than the largest board has points.
const LONGEST_LIST: usize = MAX_SIZE * MAX_SIZE;

/// A whole command, with its list if it has one.
pub(super) enum Command {
    /// With the size, and whether that was given as a width and a height.
    Start(usize, bool),
    Restart,
    Begin,
    Turn(Point),
    Play(Point),
    Takeback(Point),
    Board(Vec<Stone>),
    SetBoard(Vec<Stone>),
    Swap2(Vec<Point>),
    /// Yixin-Board's form of Swap2, whose stones come in a YXBOARD.
    Swap2Step(usize),
    Soosyrv(SoosyrvStep, Vec<Point>),
    Rank(usize),
    Defend,
    /// With the score to come close to, for the side to move.
    Balance(Stones, i32),
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    /// Readmits blocked paths, of which this engine never has any.
    UnblockPaths,
    /// With the moves of its position.
    Note(Note, Vec<Point>),
    Info(Setting),
    About,
    Status,
    ShowForbidden,
    ShowInfo,
    ClearHash,
    Stop,
    End,
    /// No command of the protocol, but the first thing that a person tries.
    Help,
    /// A command that this engine lacks, quoted.
    Unknown(String),
    /// The same, for a command whose name shows that a move is expected.
    UnknownSearch(String),
    /// The same, for a command on Yixin's database.
    Database(String),
    /// A command that could not be read, and why.
    Invalid(String),
}

impl Command {
    /// Whether the reply is a move.
    pub(super) fn is_search(&self) -> bool {
        use Command::{Balance, Begin, Board, Defend, Rank, Turn, UnknownSearch};
        matches!(
            self,
            Begin | Turn(_) | Board(_) | Rank(_) | Defend | Balance(..) | UnknownSearch(_)
        )
    }

    /// Whether the reply takes thought.
    pub(super) fn is_slow(&self) -> bool {
        self.is_search()
            || matches!(self, Command::Swap2(_) | Command::Swap2Step(_) | Command::Soosyrv(..))
    }
}

/// Yixin-Board's six steps of a Soosyrv opening, two of them with the declared number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SoosyrvStep {
    Open,
    MaySwap,
    Fourth,
    MaySwapAgain(usize),
    Offer(usize),
    Keep,
}

/// An entry of BOARD.
#[derive(Clone, Copy)]
pub(super) struct Stone {
    pub(super) point: Point,
    /// Whether it is marked 1.
    pub(super) is_own: bool,
}

/// What a line begins.
enum Start {
    Whole(Command),
    List(List),
    /// A command that needs nothing done.
    Nothing,
}

/// The entries so far of a list, and the command that they are for.
enum List {
    Stones(Vec<Stone>, fn(Vec<Stone>) -> Command),
    Points(Vec<Point>, fn(Vec<Point>) -> Command),
    /// A number comes first, and tells the step.
    Declared(fn(usize) -> SoosyrvStep),
    Soosyrv(Vec<Point>, SoosyrvStep),
    Note(Vec<Point>, Note),
    /// After a bad entry the rest are skipped, so that the list gets one error.
    Spoilt(String),
}

/// Whether the line starts a Gomocup command or an extension, supported or not.
pub(crate) fn is_command(line: &Line) -> bool {
    open(&line.text).is_some() || line.text.to_ascii_uppercase().starts_with("YX")
}

/// Gathers lines into commands.
#[derive(Default)]
pub(super) struct Parser {
    list: Option<List>,
    /// Whether the list's comment has yet to be closed.
    is_in_quotes: bool,
    remainder: Remainder,
}

impl Parser {
    /// The commands that this line completes. None if it is dropped as though it had not been sent.
    pub(super) fn feed(&mut self, line: &Line) -> Option<Vec<Command>> {
        if line.is_too_long() && std::mem::take(&mut self.is_in_quotes) {
            // The closing quote may be in the part that was lost.
            (self.list, self.remainder) = (None, Remainder::List);
        }
        if let Some(list) = self.list.take_if(|_| self.is_in_quotes) {
            return Some(Vec::from_iter(self.feed_note(list, &line.bytes)));
        }
        if line.read() == Ok("") || self.remainder.swallows(line) {
            return None;
        }
        let (word, rest) = if line.is_too_long() { Default::default() } else { line.split_bytes() };
        if let Some((note, rest)) = note::open(word, rest) {
            self.remainder = Remainder::Nothing;
            let list = note.map_or_else(List::Spoilt, |note| List::Note(Vec::new(), note));
            return Some(self.finish().into_iter().chain(self.feed_note(list, rest)).collect());
        }
        let Some((command, remainder)) = unserved::with_text(word, rest) else {
            return Some(self.feed_words(line));
        };
        self.remainder = remainder;
        Some(self.finish().into_iter().chain([command]).collect())
    }

    /// A comment may span lines, and the first move comes straight after it.
    fn feed_note(&mut self, mut list: List, bytes: &[u8]) -> Option<Command> {
        let rest = match &mut list {
            List::Note(_, Note::Comment(comment)) => note::unquote(bytes, comment),
            _ => Some(bytes),
        };
        self.is_in_quotes = rest.is_none();
        self.extend(list, &String::from_utf8_lossy(rest.unwrap_or_default()))
    }

    fn feed_words(&mut self, line: &Line) -> Vec<Command> {
        let (word, rest) = split_word(&line.text);
        let start = match line.flaw {
            // Piskvork sends `INFO folder` in the system's code page, and an ERROR would forfeit.
            Some(flaw) if !word.eq_ignore_ascii_case("INFO") => {
                return Vec::from_iter(self.fail(flaw.to_owned()));
            }
            _ => open(&line.text),
        };
        let Some(start) = start else {
            return Vec::from_iter(self.feed_other(&line.text));
        };
        self.remainder = Remainder::Nothing;
        let unfinished = self.finish();
        let command = match start {
            Start::Whole(command) => Some(command),
            Start::Nothing => None,
            Start::List(list) => self.extend(list, rest),
        };
        unfinished.into_iter().chain(command).collect()
    }

    /// The error for a list that is still open.
    pub(super) fn finish(&mut self) -> Option<Command> {
        self.list.take().map(|_| Command::Invalid("the list of points has no DONE".to_owned()))
    }

    fn fail(&mut self, cause: String) -> Option<Command> {
        let Some(list) = &mut self.list else { return Some(Command::Invalid(cause)) };
        *list = List::Spoilt(cause);
        None
    }

    fn feed_other(&mut self, text: &str) -> Option<Command> {
        if let Some(list) = self.list.take() {
            return self.extend(list, text);
        }
        if text.eq_ignore_ascii_case("help") {
            return Some(Command::Help);
        }
        let (command, remainder) = unserved::unknown(split_word(text).0, text);
        self.remainder = remainder;
        Some(command)
    }

    fn extend(&mut self, mut list: List, text: &str) -> Option<Command> {
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            if is_done(word) {
                return Some(match (list, words.next()) {
                    (List::Spoilt(cause), _) => Command::Invalid(cause),
                    (_, Some(extra)) => Command::Invalid(format!("{} follows DONE", quote(extra))),
                    (List::Stones(stones, command), None) => command(stones),
                    (List::Points(points, command), None) => command(points),
                    (List::Soosyrv(points, step), None) => Command::Soosyrv(step, points),
                    (List::Note(points, note), None) => Command::Note(note, points),
                    (List::Declared(_), None) => {
                        Command::Invalid("the number of fifth moves is missing".to_owned())
                    }
                });
            }
            let added = match &mut list {
                List::Stones(stones, _) => append(stones, stone(word)),
                List::Points(points, _) | List::Soosyrv(points, _) | List::Note(points, _) => {
                    append(points, Notation::Xy.read(word))
                }
                &mut List::Declared(step) => {
                    line_count(word).map(|count| list = List::Soosyrv(Vec::new(), step(count)))
                }
                List::Spoilt(_) => Ok(()),
            };
            if let Err(cause) = added {
                list = List::Spoilt(cause);
            }
        }
        self.list = Some(list);
        None
    }
}

fn open(text: &str) -> Option<Start> {
    let (word, rest) = split_word(text);
    let point = || Notation::Xy.read(rest);
    let stones = |command| Some(Start::List(List::Stones(Vec::new(), command)));
    let points = |command| Some(Start::List(List::Points(Vec::new(), command)));
    let soosyrv = |step| Some(Start::List(List::Soosyrv(Vec::new(), step)));
    let command = match word.to_ascii_uppercase().as_str() {
        "START" | "RECTSTART" => {
            board_size(rest).map(|size| Command::Start(size, rest.contains(' ')))
        }
        "RESTART" => Ok(Command::Restart),
        "BEGIN" => Ok(Command::Begin),
        "TURN" => point().map(Command::Turn),
        "PLAY" => point().map(Command::Play),
        "TAKEBACK" => point().map(Command::Takeback),
        "BOARD" => return stones(Command::Board),
        "YXBOARD" => return stones(Command::SetBoard),
        "SWAP2BOARD" => return points(Command::Swap2),
        "YXSWAP2STEP1" => Ok(Command::Swap2Step(1)),
        "YXSWAP2STEP2" => Ok(Command::Swap2Step(2)),
        "YXSWAP2STEP3" => Ok(Command::Swap2Step(3)),
        "YXSOOSORVSTEP1" => Ok(Command::Soosyrv(SoosyrvStep::Open, Vec::new())),
        "YXSOOSORVSTEP2" => return soosyrv(SoosyrvStep::MaySwap),
        "YXSOOSORVSTEP3" => return soosyrv(SoosyrvStep::Fourth),
        "YXSOOSORVSTEP4" => return Some(Start::List(List::Declared(SoosyrvStep::MaySwapAgain))),
        "YXSOOSORVSTEP5" => return Some(Start::List(List::Declared(SoosyrvStep::Offer))),
        "YXSOOSORVSTEP6" => return soosyrv(SoosyrvStep::Keep),
        "YXBLOCK" => return points(Command::Block),
        "YXBLOCKUNDO" => return points(Command::Unblock),
        "YXBLOCKRESET" => Ok(Command::UnblockAll),
        "YXBLOCKPATHRESET" => Ok(Command::UnblockPaths),
        "YXNBEST" => line_count(rest).map(Command::Rank),
        "YXSEARCHDEFEND" => Ok(Command::Defend),
        "YXBALANCEONE" => score(rest).map(|target| Command::Balance(Stones::One, target)),
        "YXBALANCETWO" => score(rest).map(|target| Command::Balance(Stones::Two, target)),
        "INFO" => {
            let (key, value) = split_word(rest);
            let Some(setting) = Setting::read(key, value) else { return Some(Start::Nothing) };
            Ok(Command::Info(setting))
        }
        "RELOADCONFIG" => return Some(Start::Nothing),
        "ABOUT" => Ok(Command::About),
        "STATUS" => Ok(Command::Status),
        "YXSHOWFORBID" => Ok(Command::ShowForbidden),
        "YXSHOWINFO" => Ok(Command::ShowInfo),
        "YXHASHCLEAR" => Ok(Command::ClearHash),
        "STOP" | "YXSTOP" => Ok(Command::Stop),
        "END" => Ok(Command::End),
        _ => return None,
    };
    Some(Start::Whole(command.unwrap_or_else(Command::Invalid)))
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

pub(super) fn is_done(word: &str) -> bool {
    word.eq_ignore_ascii_case("DONE")
}

fn append<T>(list: &mut Vec<T>, entry: Result<T, String>) -> Result<(), String> {
    if list.len() == LONGEST_LIST {
        return Err(format!("the list has more than {LONGEST_LIST} points"));
    }
    list.push(entry?);
    Ok(())
}

fn stone(word: &str) -> Result<Stone, String> {
    let fields = word.rsplit_once(',').filter(|(point, _)| point.contains(','));
    match fields {
        Some((point, mark @ ("1" | "2"))) => {
            Ok(Stone { point: Notation::Xy.read(point)?, is_own: mark == "1" })
        }
        Some((_, "3")) => {
            Err("stones marked 3 need the continuous game, which is unsupported".into())
        }
        _ => Err(format!("{} is not a stone: expected x,y,1 or x,y,2", quote(word))),
    }
}

fn board_size(text: &str) -> Result<usize, String> {
    let side = match number_pair(text) {
        Some((width, height)) if width != height => {
            return Err(format!("the board must be square, not {width}x{height}"));
        }
        Some((width, _)) => width.try_into().ok(),
        None => text.parse().ok(),
    };
    side.ok_or_else(|| format!("{} is not a board size: expected a number, as in 15", quote(text)))
}

fn line_count(text: &str) -> Result<usize, String> {
    match text.parse::<usize>() {
        Ok(count @ 1..) => Ok(count.min(LONGEST_LIST)),
        _ => Err(format!("{} is not a number of moves: expected 1 or more", quote(text))),
    }
}

fn score(text: &str) -> Result<i32, String> {
    let score = if text.is_empty() { Ok(0) } else { text.parse() };
    score.map_err(|_| format!("{} is not a score: expected a whole number, as in 0", quote(text)))
}
