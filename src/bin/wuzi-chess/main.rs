//! `wuzi-chess`: where a piece can go, and a rule-based agent that speaks UCI.

mod agent;
mod cli;
mod fen;
mod moves;
mod notation;
mod uci;

fn main() -> std::process::ExitCode {
    cli::run()
}
