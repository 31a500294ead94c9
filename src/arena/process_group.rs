//! A child and whatever it starts, which all end together.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// An engine's processes. Dropping it kills them.
pub(super) struct ProcessGroup {
    pub(super) child: Child,
    guard: Guard,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
        let guard = Guard::watch(command)?;
        let group = ProcessGroup { child: command.spawn()?, guard };
        // This fails for a child that has ended already, which is then reported as a crash.
        #[cfg(windows)]
        let _ = group.guard.adopt(&group.child).inspect_err(|error| log::debug!("{error}"));
        Ok(group)
    }

    /// Kills them all. A child that had already ended keeps its own status.
    pub(super) fn kill(&mut self) -> io::Result<ExitStatus> {
        self.guard.kill(&mut self.child);
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// A shell that leads the engine's process group, and kills the group when its input ends. That
/// happens however the runner dies, even by SIGKILL. Being in a group of its own also keeps the
/// terminal's Ctrl-C from the engine, whose death would otherwise count as a forfeit.
#[cfg(unix)]
struct Guard(Child);

#[cfg(unix)]
impl Guard {
    fn watch(command: &mut Command) -> io::Result<Guard> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]).process_group(0);
        let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let shell = shell.map_err(|error| io::Error::other(format!("/bin/sh: {error}")))?;
        command.process_group(shell.id() as i32);
        Ok(Guard(shell))
    }

    fn kill(&mut self, _child: &mut Child) {
        use rustix::process::{Pid, Signal, kill_process_group};

        // The group's number cannot be reused until the shell is reaped, on drop.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// A job object, whose processes Windows kills when its handle closes. That happens however the
/// runner dies.
#[cfg(windows)]
struct Guard(Option<win32job::Job>);

#[cfg(windows)]
impl Guard {
    fn watch(command: &mut Command) -> io::Result<Guard> {
        // Keeps the console's Ctrl-C from the engine, whose death would count as a forfeit.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
        let mut limits = win32job::ExtendedLimitInfo::new();
        Ok(Guard(Some(win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?)))
    }

    /// Puts `child` in the job, and with it whatever it starts from now on.
    fn adopt(&self, child: &Child) -> io::Result<()> {
        let handle = std::os::windows::io::AsRawHandle::as_raw_handle(child) as isize;
        Ok(self.0.iter().try_for_each(|job| job.assign_process(handle))?)
    }

    fn kill(&mut self, child: &mut Child) {
        // The job would end the child with status 0, as if all were well.
        let _ = child.kill();
        self.0 = None;
    }
}
