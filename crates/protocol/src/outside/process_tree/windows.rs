//! The tree as a job object, which Windows ends when this program's handle to it closes.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

use super::Pipes;

/// A child process. Dropping this kills the child and its descendants.
#[derive(Debug)]
pub(crate) struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    pub(crate) fn spawn(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).wrap(KillOnDrop).spawn().map(Self)
    }

    pub(crate) fn take_pipes(&mut self) -> Option<Pipes> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// How the child itself has ended, if it has.
    pub(crate) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        // The job would answer for the descendants too.
        let job = self.0.inner_mut();
        job.inner_mut().try_wait()
    }
}
