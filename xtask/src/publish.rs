//! `publish`: uploads the crates to crates.io.
//!
//! That takes five new crates at once and then one every ten minutes, so `cargo publish --workspace`
//! stops part way, and cannot be run again since some are there already.

use std::thread;
use std::time::Duration;

use cargo_metadata::Package;
use xshell::cmd;

use crate::output::{Failure, note};
use crate::package;
use crate::tool::{execute, shell};

/// Long enough for crates.io to take another new crate.
const PAUSE: Duration = Duration::from_secs(10 * 60 + 15);

pub(crate) fn run() -> Result<(), Failure> {
    let sh = shell();
    let is_uploaded = |Package { name, version, .. }: &Package| {
        let info = cmd!(sh, "cargo info --registry crates-io").arg(format!("{name}@{version}"));
        info.output().is_ok()
    };
    let upload = |packages: &[Package]| {
        execute(cmd!(sh, "cargo publish --locked").args(packages.iter().map(package::flag)))
    };
    let pause = || {
        note(
            "Waiting ten minutes for crates.io. After Ctrl-C, the same command goes on from here.",
        );
        thread::sleep(PAUSE);
    };
    upload_all(package::published()?, is_uploaded, upload, pause)?;
    note("Every crate is on crates.io.");
    Ok(())
}

/// Uploads what is missing, again and again for as long as each try gets further.
fn upload_all<P>(
    mut missing: Vec<P>,
    is_uploaded: impl Fn(&P) -> bool,
    upload: impl Fn(&[P]) -> Result<(), Failure>,
    pause: impl Fn(),
) -> Result<(), Failure> {
    missing.retain(|package| !is_uploaded(package));
    while !missing.is_empty() {
        let Err(failure) = upload(&missing) else { break };
        let before = missing.len();
        missing.retain(|package| !is_uploaded(package));
        if missing.len() == before {
            return Err(failure);
        }
        pause();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;

    /// The crates on a registry that had crate 0, and takes five and then one after each pause.
    fn publish_nine(broken: Option<u8>) -> (bool, Vec<u8>) {
        let (uploaded, allowed) = (RefCell::new(vec![0]), Cell::new(5));
        let upload = |crates: &[u8]| {
            for &next in crates {
                if allowed.get() == 0 || broken == Some(next) {
                    return Err(Failure::new("refused"));
                }
                allowed.set(allowed.get() - 1);
                uploaded.borrow_mut().push(next);
            }
            Ok(())
        };
        let is_uploaded = |it: &u8| uploaded.borrow().contains(it);
        let result = upload_all((0..9).collect(), is_uploaded, upload, || allowed.set(1));
        (result.is_ok(), uploaded.take())
    }

    #[test]
    fn it_waits_out_the_limit_but_not_a_fault() {
        assert_eq!(publish_nine(None), (true, (0..9).collect()));
        assert_eq!(publish_nine(Some(3)), (false, vec![0, 1, 2]));
    }
}
