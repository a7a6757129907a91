//! A process and all that it starts, which end together, even if this program is killed.

use std::process::{ChildStderr, ChildStdin, ChildStdout};

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::ProcessTree;
#[cfg(windows)]
pub(super) use windows::ProcessTree;

type Pipes = (ChildStdin, ChildStdout, ChildStderr);
