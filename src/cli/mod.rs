//! The command line: a file per subcommand, in a folder per audience.

mod analysis;
mod arena;
mod console;
mod engine_flags;
mod interrupt;
mod play;
mod progress;
mod training;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

/// A Gomoku and Renju engine. With no command, it plays on stdin and stdout.
#[derive(Parser)]
#[command(name = "wuzi", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::PlayArgs,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Analysis(analysis::Command),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Training(training::Command),
}

/// Runs the `wuzi` binary. Not part of the library's API.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    // A Windows console shows colours only once it is asked to.
    #[cfg(windows)]
    anstyle_query::windows::enable_ansi_colors();
    let CommandLine { command, play } =
        CommandLine::try_parse().unwrap_or_else(|error| blame_variable(error).exit());
    let result = match command {
        None => play.run(),
        Some(Command::Analysis(command)) => command.run(),
        Some(Command::Arena(command)) => command.run(),
        Some(Command::Training(command)) => command.run(),
    };
    match result {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// A line on stderr. If that is closed there is nobody to tell, which is no reason to stop.
fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "wuzi: {message}");
}

/// Says so when a refused value came from the environment, since clap names only the flag.
fn blame_variable(mut error: clap::Error) -> clap::Error {
    let (Some(flag), Some(value)) =
        (error.get(ContextKind::InvalidArg), error.get(ContextKind::InvalidValue))
    else {
        return error;
    };
    let flag = flag.to_string();
    let name = flag.trim_start_matches('-').split([' ', '[']).next().unwrap_or_default();
    let variable = format!("WUZI_{}", name.to_uppercase().replace('-', "_"));
    if std::env::var(&variable).is_ok_and(|set| set == value.to_string()) {
        let tip = format!("the value comes from the environment variable {variable}");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// A reader that has gone away, as `head` does, is no fault of ours.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
