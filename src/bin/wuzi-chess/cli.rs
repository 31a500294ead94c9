//! The command line.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, Parser, Subcommand};
use cozy_chess::{BitBoard, Color, Piece, Square};
use serde_json::json;

use crate::agent::Agent;
use crate::notation::{color_name, diagram, parse_color, parse_piece, parse_square, piece_name};
use crate::{fen, moves, uci};

/// Chess moves and a rule-based agent. With no command, it is a UCI engine.
#[derive(Parser)]
#[command(name = "wuzi-chess", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    /// Makes the agent's random moves repeat
    #[arg(long, global = true, allow_negative_numbers = true)]
    seed: Option<u64>,
}

#[derive(Subcommand)]
enum Command {
    /// Lists where a piece can go, alone or in a position
    #[command(override_usage = "wuzi-chess moves [OPTIONS] PIECE SQUARE\n       \
                                wuzi-chess moves [OPTIONS] --fen FEN SQUARE")]
    Moves(MovesArgs),
    /// Prints the agent's move and its reason
    Reply {
        /// The position
        #[arg(long)]
        fen: String,
    },
}

#[derive(Args)]
struct MovesArgs {
    /// A piece and its square, such as `knight d4`; with --fen, only the square
    #[arg(value_name = "PIECE SQUARE")]
    words: Vec<String>,
    /// Gives the legal moves in this position
    #[arg(long)]
    fen: Option<String>,
    /// The lone piece's color, white or black, which matters to a pawn
    #[arg(long, default_value = "white", value_parser = parse_color, conflicts_with = "fen")]
    color: Color,
    /// Draws the moves below the JSON
    #[arg(long)]
    board: bool,
}

pub(crate) fn run() -> ExitCode {
    let CommandLine { command, seed } = CommandLine::parse();
    let agent = Agent::new(seed);
    let result = match command {
        None => uci::serve(agent, io::stdin().lock(), io::stdout().lock()).map_err(Into::into),
        Some(Command::Moves(_)) if seed.is_some() => {
            Err(anyhow!("--seed is for the agent; `moves` makes no random choice"))
        }
        Some(Command::Moves(args)) => args.run(),
        Some(Command::Reply { fen }) => print_reply(agent, &fen),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    warn(&format!("{error:#}"));
    ExitCode::from(2)
}

/// Unlike `eprintln!`, this survives a closed stderr.
fn warn(message: &str) {
    writeln!(io::stderr(), "wuzi-chess: {message}").ok();
}

fn print_reply(mut agent: Agent, fen: &str) -> Result<()> {
    let board = fen::parse(fen)?;
    let moves = moves::legal(&board);
    let reply = agent.reply(&board, &moves);
    let choice = json!(reply.choice.map(|choice| &choice.uci));
    Ok(writeln!(io::stdout(), r#"{{"move": {choice}, "reason": "{}"}}"#, reply.reason)?)
}

impl MovesArgs {
    fn run(&self) -> Result<()> {
        match (&self.fen, self.words.as_slice()) {
            (None, [piece, square]) => self.alone(parse_piece(piece)?, parse_square(square)?),
            (Some(fen), [square]) => self.in_position(fen, parse_square(square)?),
            (None, _) => bail!("expected a piece and a square, as in `moves knight d4`"),
            (Some(_), _) => bail!("expected the FEN in quotes and then one square"),
        }
    }

    fn alone(&self, piece: Piece, square: Square) -> Result<()> {
        let targets = moves::alone(piece, self.color, square)?;
        self.print(piece, square, targets, |at| (at == square).then_some((piece, self.color)))
    }

    fn in_position(&self, fen: &str, square: Square) -> Result<()> {
        let board = fen::parse(fen)?;
        let piece_on = |at| board.piece_on(at).zip(board.color_on(at));
        let (piece, color) = piece_on(square).with_context(|| format!("no piece on {square}"))?;
        if color != board.side_to_move() {
            warn(&format!("it is not {}'s turn, so {square} has no moves", color_name(color)));
        }
        let own_moves = moves::legal_from(&board, square.bitboard()).into_iter();
        let targets = own_moves.fold(BitBoard::EMPTY, |all, m| all | m.destination.bitboard());
        self.print(piece, square, targets, piece_on)
    }

    fn print(
        &self,
        piece: Piece,
        square: Square,
        targets: BitBoard,
        piece_on: impl Fn(Square) -> Option<(Piece, Color)>,
    ) -> Result<()> {
        let mut names: Vec<String> = targets.iter().map(|to| format!(r#""{to}""#)).collect();
        names.sort();
        let (piece, moves) = (piece_name(piece), names.join(", "));
        let mut out = io::stdout().lock();
        writeln!(out, r#"{{"piece": "{piece}", "position": "{square}", "moves": [{moves}]}}"#)?;
        if self.board {
            writeln!(out, "{}", diagram(piece_on, targets))?;
        }
        Ok(())
    }
}
