//! The tree as a process group.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use super::Pipes;

/// A child process. Dropping this kills the child and its descendants.
#[derive(Debug)]
pub(crate) struct ProcessTree {
    root: Child,
    _group_killer: GroupKiller,
}

impl ProcessTree {
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        let group_killer = GroupKiller::start()?;
        let root = command.process_group(group_killer.0.id() as i32).spawn()?;
        Ok(Self { root, _group_killer: group_killer })
    }

    pub(crate) fn take_pipes(&mut self) -> Option<Pipes> {
        Some((self.root.stdin.take()?, self.root.stdout.take()?, self.root.stderr.take()?))
    }

    /// How the child itself has ended, if it has.
    pub(crate) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.root.try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        _ = self.root.kill();
        _ = self.root.wait();
    }
}

/// A shell that leads a process group, and kills the group when it reads a line or its input closes.
/// That also happens when this process is killed, which no destructor or signal handler would see.
///
/// A library such as process-wrap cannot replace this. It kills a group from a destructor, which
/// SIGKILL skips, or sets the parent-death signal, which only Linux has and which does not reach
/// grandchildren. Only a process that outlives us can end the whole group on both Linux and macOS.
#[derive(Debug)]
struct GroupKiller(Child);

impl GroupKiller {
    fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        shell.process_group(0).spawn().map(Self)
    }
}

impl Drop for GroupKiller {
    fn drop(&mut self) {
        // Closing the input is not enough: each fork of this process holds it open too.
        if let Some(input) = &mut self.0.stdin {
            _ = input.write_all(b"\n");
        }
        _ = self.0.wait();
    }
}

#[cfg(test)]
mod tests {
    use std::os::fd::AsFd;

    use super::*;

    #[test]
    fn the_group_ends_while_a_fork_holds_the_shell_s_input() {
        let killer = GroupKiller::start().unwrap();
        let _held = killer.0.stdin.as_ref().unwrap().as_fd().try_clone_to_owned().unwrap();
        let mut sleep = Command::new("sleep");
        sleep.arg("1000").process_group(killer.0.id() as i32);
        let mut member = sleep.spawn().unwrap();
        drop(killer);
        assert!(!member.wait().unwrap().success());
    }
}
