//! `wuzi-queens`: solves, checks and counts the N queens puzzle.
//!
//! A placement is a slice with the row of each column's queen. Rows count from 0 inside the
//! program, and from 1 in what it reads and prints.

mod attacks;
mod cli;
mod count;
mod input;
mod repair;
mod report;
mod solve;
mod walk;

fn main() -> std::process::ExitCode {
    cli::run()
}
