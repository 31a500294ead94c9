//! The Universal Chess Interface. The agent answers at once, so one thread is enough.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, anyhow, bail};
use cozy_chess::Board;

use crate::agent::Agent;
use crate::fen;
use crate::moves::{self, LegalMove};

/// In bytes. The longest possible game of chess takes under a tenth of this.
const LONGEST_LINE: u64 = 1 << 20;
const NULL_MOVE: &str = "0000";
const GO_FLAGS: [&str; 3] = ["infinite", "ponder", "searchmoves"];
const GO_LIMITS: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];

/// Plays until `quit` or the end of the input.
pub(crate) fn serve(agent: Agent, mut input: impl BufRead, output: impl Write) -> io::Result<()> {
    let board = Some(Board::default());
    let mut session = Session { agent, output, board, held_move: None, finished: false };
    while !session.finished {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if length == 0 {
            break;
        } else if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            session.board = None;
            session.complain(&anyhow!("the line is longer than {LONGEST_LINE} bytes"))?;
            input.skip_until(b'\n')?;
        } else {
            session.obey(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}'))?;
        }
    }
    Ok(())
}

struct Session<W> {
    agent: Agent,
    output: W,
    /// Empty after a bad `position`: a move for the one before it would pass for an answer.
    board: Option<Board>,
    /// The answer to `go infinite` or `go ponder`, which must wait until the host asks.
    held_move: Option<String>,
    finished: bool,
}

impl<W: Write> Session<W> {
    fn obey(&mut self, line: &str) -> io::Result<()> {
        let words: Vec<&str> = line.split_whitespace().collect();
        // UCI asks engines to skip unknown words and to read on from the first known one.
        for (index, &word) in words.iter().enumerate() {
            let rest = &words[index + 1..];
            match word {
                "uci" => self.identify()?,
                "isready" => self.say("readyok")?,
                "ucinewgame" => self.board = Some(Board::default()),
                "position" => self.set_position(rest)?,
                "go" => self.go(rest)?,
                "stop" | "ponderhit" => self.release_move()?,
                "setoption" => self.complain(&anyhow!("no such option: {:?}", rest.join(" ")))?,
                "debug" | "register" => {}
                "quit" => self.finished = true,
                _ => {
                    if index == 0 {
                        self.complain(&anyhow!("unknown command {word:?}"))?;
                    }
                    continue;
                }
            }
            break;
        }
        Ok(())
    }

    fn identify(&mut self) -> io::Result<()> {
        self.say(concat!("id name wuzi-chess ", env!("CARGO_PKG_VERSION")))?;
        self.say("id author the wuzi project")?;
        self.say("uciok")
    }

    fn set_position(&mut self, words: &[&str]) -> io::Result<()> {
        self.board = self.or_complain(parse_position(words))?;
        Ok(())
    }

    /// Every `go` gets one `bestmove`, however bad it is, because the host waits for it.
    fn go(&mut self, words: &[&str]) -> io::Result<()> {
        self.release_move()?;
        let board = self.board.clone().context("there is no valid position to move in");
        let choice = match self.or_complain(board)? {
            Some(board) => self.choose(&board, words)?,
            None => None,
        };
        self.held_move = Some(choice.unwrap_or_else(|| NULL_MOVE.to_owned()));
        let must_wait = words.contains(&"infinite") || words.contains(&"ponder");
        if must_wait { Ok(()) } else { self.release_move() }
    }

    fn choose(&mut self, board: &Board, words: &[&str]) -> io::Result<Option<String>> {
        let mut candidates = self.or_complain(parse_go(board, words))?.unwrap_or_default();
        if candidates.is_empty() {
            candidates = moves::legal(board);
        }
        let reply = self.agent.reply(board, &candidates);
        let choice = reply.choice.map(|choice| choice.uci.clone());
        if let Some(choice) = &choice {
            self.say(&format!("info depth 1 pv {choice}"))?;
        }
        self.say(&format!("info string {}", reply.reason))?;
        Ok(choice)
    }

    fn release_move(&mut self) -> io::Result<()> {
        self.held_move.take().map_or(Ok(()), |choice| self.say(&format!("bestmove {choice}")))
    }

    fn or_complain<T>(&mut self, result: Result<T>) -> io::Result<Option<T>> {
        result.map(Some).or_else(|error| self.complain(&error).map(|()| None))
    }

    fn complain(&mut self, error: &anyhow::Error) -> io::Result<()> {
        self.say(&format!("info string error: {error:#}"))
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{line}")?;
        self.output.flush()
    }
}

fn parse_position(words: &[&str]) -> Result<Board> {
    let moves_at = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
    let (start, played) = words.split_at(moves_at);
    let mut board = match start {
        ["startpos"] => Board::default(),
        ["fen", fields @ ..] => fen::parse(&fields.join(" "))?,
        _ => bail!("position needs startpos or fen before its moves, not {:?}", start.join(" ")),
    };
    for (number, &text) in played.iter().enumerate().skip(1) {
        play(&mut board, text).with_context(|| format!("move {number}"))?;
    }
    Ok(board)
}

fn play(board: &mut Board, text: &str) -> Result<()> {
    if text == NULL_MOVE {
        *board = board.null_move().context("a side in check cannot pass")?;
    } else {
        board.play_unchecked(moves::find(board, text)?.raw);
    }
    Ok(())
}

/// Checks the limits, which the agent is too quick to need, and returns any `searchmoves`.
fn parse_go(board: &Board, words: &[&str]) -> Result<Vec<LegalMove>> {
    let is_keyword = |word: &str| GO_FLAGS.contains(&word) || GO_LIMITS.contains(&word);
    let mut candidates = Vec::new();
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        if word == "searchmoves" {
            while let Some(text) = words.next_if(|word| !is_keyword(word)) {
                candidates.push(moves::find(board, text).context("searchmoves")?);
            }
        } else if GO_LIMITS.contains(&word) {
            let limit = words.next().unwrap_or_default();
            if limit.parse::<i128>().is_err() {
                bail!("{word} needs a whole number, not {limit:?}");
            }
        } else if !is_keyword(word) {
            bail!("unknown word {word:?} after go");
        }
    }
    Ok(candidates)
}
