//! The `wuzi` binary.

fn main() -> std::process::ExitCode {
    wuzi::run_command_line()
}
