//! `adopt`: takes in new weights, and renews all that depends on them.
//!
//! Weights and measurements are compiled into the engine, so each step is a command of its own,
//! which builds what the last one changed. A finished step leaves a file in `target/adopt`, and a
//! second call with the same weights goes on after it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use quoridor_engine::training::Network;
use xshell::{Shell, cmd};

use crate::git::find_commit;
use crate::openings;
use crate::output::{self, Failure, note};
use crate::regress::FROZEN_FILE;
use crate::tool::{execute, replace_file, root, shell};

const WEIGHTS: &str = "crates/engine/weights.bin";

const EXAMPLES: &str = "\
Examples:
  cargo xtask adopt target/train/weights.bin

It can be interrupted, and goes on if it is run again. Commit what it has changed.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The new weights
    weights: PathBuf,
    /// The revision whose Expert they must beat, and which becomes the gate's frozen Expert
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    against: String,
    /// The games of each of the rival's matches
    #[arg(long, value_name = "N", default_value_t = 2000)]
    rival_games: u64,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let refusal =
        |why: String| Failure::new(format!("cannot use {}: {why}", args.weights.display()));
    let weights = fs::read(&args.weights).map_err(|why| refusal(why.to_string()))?;
    Network::from_bytes(&weights).map_err(refusal)?;
    let commit = find_commit(&root(), &args.against).map_err(Failure::new)?;
    let commit = commit
        .ok_or_else(|| Failure::wrong_call(format!("git knows no revision {:?}", args.against)))?;

    let mut hasher = DefaultHasher::new();
    (&weights, &commit).hash(&mut hasher);
    let folder = format!("target/adopt/{:016x}", hasher.finish());
    let (sh, games) = (shell(), args.rival_games.to_string());
    sh.write_file(format!("{folder}/weights.bin"), &weights).map_err(Failure::new)?;
    let step = |name, work: &dyn Fn() -> _| once(&root().join(&folder), name, work);

    step("match", &|| beat(&sh, &folder, &commit))?;
    // These two come every time, in case the working tree has been put back since.
    replace_file(WEIGHTS, &weights)?;
    replace_file(FROZEN_FILE, format!("{commit}\n"))?;
    step("chances", &|| execute(cmd!(sh, "cargo xtask chances")))?;
    step("old-tree", &|| replace_file(openings::FILE, b""))?;
    step("tree", &|| execute(cmd!(sh, "cargo xtask openings")))?;
    step("rival", &|| execute(cmd!(sh, "cargo xtask calibrate --games {games}")))?;
    step("gate", &|| execute(cmd!(sh, "cargo xtask regress --bless")))?;
    step("snapshots", &|| {
        execute(cmd!(sh, "cargo test --workspace").env("INSTA_UPDATE", "always"))
    })?;
    sh.remove_path(&folder).map_err(Failure::new)?;
    output::print(
        "The weights are in. Bring the figures in docs/engine.md up to date, and commit.\n",
    )
}

/// Does the work, unless the folder shows that it has been done.
fn once(folder: &Path, name: &str, work: &dyn Fn() -> Result<(), Failure>) -> Result<(), Failure> {
    let mark = folder.join(format!("{name}.done"));
    if mark.exists() {
        note(format_args!("{name}: done before"));
        return Ok(());
    }
    work()?;
    fs::write(mark, "").map_err(Failure::new)
}

/// A sequential test, whose run is kept in the folder.
fn beat(sh: &Shell, folder: &str, commit: &str) -> Result<(), Failure> {
    let bots =
        [format!("tunable:hash=1,weights={folder}/weights.bin"), format!("expert:hash=1@{commit}")];
    let run = format!("{folder}/match");
    let conditions = ["--nodes", "3000", "--adjudicate", "--sprt", "0,10", "--must-pass"];
    execute(cmd!(sh, "cargo xtask sim {bots...} {conditions...} --out {run}")).map_err(|_| {
        Failure::new("the weights have not been shown to be better; nothing has changed")
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_step_is_tried_until_it_has_succeeded_once() {
        let (folder, tries) = (tempfile::tempdir().unwrap(), Cell::new(0));
        let work = || {
            tries.set(tries.get() + 1);
            if tries.get() == 1 { Err(Failure::new("interrupted")) } else { Ok(()) }
        };
        let results = [(); 3].map(|()| once(folder.path(), "step", &work).is_ok());
        assert_eq!((results, tries.get()), ([false, true, true], 2));
    }
}
