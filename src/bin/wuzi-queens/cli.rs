//! The command line.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::{Args, Parser, Subcommand};

use crate::attacks::attacking_pairs;
use crate::solve::{LARGEST_SMALL_BOARD, Method, Outcome, has_solution, solve};
use crate::{count, input, report};

const DEFAULT_SIZE: usize = 8;

/// Places N queens on an N by N board so that none attacks another.
#[derive(Parser)]
#[command(name = "wuzi-queens", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: SolveArgs,
    /// Prints one line of JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Counts the attacking pairs of a sequence
    Check {
        /// The row of each column, from 1; `-` reads them from stdin
        #[arg(required = true, allow_negative_numbers = true)]
        rows: Vec<String>,
    },
    /// Counts all solutions
    Count {
        /// The number of queens, up to 17
        #[arg(value_name = "N", allow_negative_numbers = true)]
        #[arg(value_parser = |text: &str| input::parse_number(text, count::LARGEST_BOARD))]
        size: usize,
    },
}

#[derive(Args)]
struct SolveArgs {
    /// The number of queens, up to ten million [default: 8]
    #[arg(value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| input::parse_number(text, input::LARGEST_BOARD))]
    size: Option<usize>,
    /// Makes the result repeat
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Makes a single attempt, and exits 1 at a dead end
    #[arg(long)]
    once: bool,
    /// How to place them [default: random-walk up to 40 queens or with --once, else min-conflicts]
    #[arg(long, ignore_case = true)]
    method: Option<Method>,
}

pub(crate) fn run() -> ExitCode {
    let CommandLine { command, solve, json } = CommandLine::parse();
    let result = match command {
        None => solve.run(json),
        Some(_) if solve.is_given() => Err(anyhow!(
            "N, --seed, --once and --method are for placing queens, not before check or count"
        )),
        Some(Command::Check { rows }) => check(&rows, json),
        Some(Command::Count { size }) => print_number("solutions", count::solutions(size), json),
    };
    result.unwrap_or_else(|error| fail(2, &format!("{error:#}")))
}

impl SolveArgs {
    fn is_given(&self) -> bool {
        self.size.is_some() || self.seed.is_some() || self.once || self.method.is_some()
    }

    fn size(&self) -> usize {
        self.size.unwrap_or(DEFAULT_SIZE)
    }

    fn run(&self, json: bool) -> Result<ExitCode> {
        let walks = self.once || self.size() <= LARGEST_SMALL_BOARD;
        let default = if walks { Method::RandomWalk } else { Method::MinConflicts };
        let outcome = solve(self.size(), self.method.unwrap_or(default), self.once, self.seed);
        if json {
            print(|out| report::write_json(out, &outcome))?;
        } else if outcome.is_solved() || (self.once && has_solution(self.size())) {
            print(|out| report::write_text(out, &outcome))?;
        }
        Ok(if outcome.is_solved() { ExitCode::SUCCESS } else { fail(1, &self.excuse(&outcome)) })
    }

    fn excuse(&self, outcome: &Outcome) -> String {
        if !has_solution(self.size()) {
            format!("there is no solution for {} queens", self.size())
        } else if outcome.rows.len() == self.size() {
            format!("dead end: repair is stuck at {} attacking pairs", outcome.attacking_pairs)
        } else if self.once {
            format!("dead end: no row is safe in column {}", outcome.rows.len() + 1)
        } else {
            format!("gave up after random walk {}; use --method min-conflicts", outcome.attempts)
        }
    }
}

fn check(words: &[String], json: bool) -> Result<ExitCode> {
    let text = if words == ["-"] { input::read_text(io::stdin())? } else { words.join(" ") };
    print_number("attacking_pairs", attacking_pairs(&input::parse_rows(&text)?), json)
}

fn print_number(field: &str, number: u64, json: bool) -> Result<ExitCode> {
    let line = if json { format!(r#"{{"{field}": {number}}}"#) } else { number.to_string() };
    print(|out| writeln!(out, "{line}"))?;
    Ok(ExitCode::SUCCESS)
}

/// Writes to stdout. A reader that leaves early, as `head` does, is not an error.
fn print(write: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn fail(status: u8, message: &str) -> ExitCode {
    // `eprintln!` would panic on a closed stderr.
    writeln!(io::stderr(), "wuzi-queens: {message}").ok();
    ExitCode::from(status)
}
