//! `wuzi` with no command: play on stdin and stdout.

use std::process::ExitCode;

use super::engine_flags::EngineFlags;

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    #[command(flatten)]
    engine: EngineFlags,
}

impl PlayArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        self.engine.engine()?;
        anyhow::bail!("no protocol is available")
    }
}
