//! A process and all that it starts, which end together.

use std::io;
use std::process::{Child, Command, Stdio};

/// A child process. Dropping this kills the child and its descendants.
#[derive(Debug)]
pub(super) struct ProcessTree {
    pub(super) root: Child,
    #[cfg(unix)]
    _group_killer: GroupKiller,
}

impl ProcessTree {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        let group_killer = GroupKiller::start(command)?;
        Ok(Self {
            root: command.spawn()?,
            #[cfg(unix)]
            _group_killer: group_killer,
        })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if cfg!(windows) && matches!(self.root.try_wait(), Ok(None)) {
            let id = self.root.id().to_string();
            _ = silent("taskkill").args(["/T", "/F", "/PID", &id]).status();
        }
        _ = self.root.kill();
        _ = self.root.wait();
    }
}

fn silent(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// A shell that leads a process group, and kills the group when its input closes. That also happens
/// when this process is killed, which no destructor or signal handler would see.
///
/// A library such as process-wrap cannot replace this. It kills a group from a destructor, which
/// SIGKILL skips, or sets the parent-death signal, which only Linux has and which does not reach
/// grandchildren. Only a process that outlives us can end the whole group on both Linux and macOS.
#[cfg(unix)]
#[derive(Debug)]
struct GroupKiller(Child);

#[cfg(unix)]
impl GroupKiller {
    /// Starts the shell, and sets `command` to start in its group.
    fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let script = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";
        let shell = silent("/bin/sh")
            .args(["-c", script])
            .stdin(Stdio::piped())
            .process_group(0)
            .spawn()?;
        command.process_group(shell.id() as i32);
        Ok(Self(shell))
    }
}

#[cfg(unix)]
impl Drop for GroupKiller {
    fn drop(&mut self) {
        // Waiting closes the input first.
        _ = self.0.wait();
    }
}
