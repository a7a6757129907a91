//! `regress` without a bot: the strength gate of our levels.

use std::path::Path;

use quoridor_harness::GateArgs;
use quoridor_rules::Setup;
use quoridor_sim::{Book, Check, Settings};

use crate::bots::harness;
use crate::git::find_commit;
use crate::output::Failure;
use crate::tool::root;

/// What this program adds to the command's examples.
pub(crate) const EXAMPLES: &str = "
  cargo xtask regress
  cargo xtask regress --bless

Without BOT, it checks that none of our levels got weaker or outgrew its place.";

const BASELINES: &str = "fixtures/baselines.json";
pub(crate) const BOOK: &str = "fixtures/openings.txt";

/// The Expert with enough nodes for a fault in its search to cost games.
const EXPERT: &str = "expert:nodes=2000,hash=1";

/// The Expert's opponent is the same bot, as it was at the commit in this file.
pub(crate) const FROZEN_FILE: &str = "fixtures/frozen-expert.txt";
const FROZEN_COMMIT: &str = include_str!("../../fixtures/frozen-expert.txt").trim_ascii();

/// Runs the gate, or blesses it.
pub(crate) fn run(args: &GateArgs) -> Result<(), Failure> {
    let root = root();
    require_history(&root)?;
    let checks = checks(&root)?;
    harness().run_own_gate(checks, &[frozen_expert()], &root.join(BASELINES), args)
}

/// Each level against its neighbour below, and against the yardsticks that it neither always beats
/// nor always loses to.
fn checks(root: &Path) -> Result<Vec<Check>, Failure> {
    let mut on_book = Settings::new([EXPERT.into(), frozen_expert()], Setup::STANDARD);
    on_book.set_book(Book::read(root.join(BOOK), Setup::STANDARD)?);
    on_book.games = 3_200;
    Ok(vec![
        Check::new("easy", "random", 2_000),
        Check::new("easy", "runner", 20_000),
        Check::new("easy", "blocker", 10_000),
        Check::new("medium", "easy", 10_000),
        Check::new("medium", "blocker", 10_000),
        Check::new("medium", "planner", 4_000),
        Check::new("hard", "medium", 4_000),
        Check::new("hard", "blocker", 4_000),
        Check::new("hard", "planner", 4_000),
        // With so few nodes, these show only that the Expert has kept its place above the others.
        Check::new("expert:nodes=200,hash=1", "hard", 600).without_ceiling(),
        Check::new("expert:nodes=200,hash=1", "planner", 600).without_ceiling(),
        // The rival is held at its anchor, and by one step of its scale in each part.
        Check::new("rival:elo=1200", "hard", 1_000),
        Check::new("rival:elo=400", "runner", 2_000),
        Check::new("rival:elo=800", "blocker", 1_000),
        Check::new("rival:elo=1600", "rival:elo=1400", 400),
        Check::of(on_book).with_loss_to_detect(60),
    ])
}

fn frozen_expert() -> String {
    format!("{EXPERT}@{FROZEN_COMMIT:.10}")
}

/// Says how to get the frozen commit where it is missing. To leave its match out would pass an
/// Expert that has got weaker.
fn require_history(root: &Path) -> Result<(), Failure> {
    let remedy = match find_commit(root, FROZEN_COMMIT) {
        Ok(Some(_)) => return Ok(()),
        Ok(None) => format!(
            "this clone lacks it, as a shallow one does. Fetch it once:\n  \
             git fetch --depth 1 origin {FROZEN_COMMIT}"
        ),
        Err(_) => format!(
            "this folder is no git clone, or git is not installed. Fetch it once, with the \
             repository's address for URL:\n  git init && git fetch --depth 1 URL {FROZEN_COMMIT}"
        ),
    };
    Err(Failure::new(format!("the gate builds the Expert of {FROZEN_COMMIT:.10}, but {remedy}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_has_baselines() {
        let baselines = std::fs::read_to_string(root().join(BASELINES)).unwrap();
        for level in quoridor_bots::LEVELS {
            assert!(baselines.contains(&format!(r#""bot":"{level}"#)), "{level} is not gated");
        }
        assert!(baselines.contains(&frozen_expert()));
    }

    #[test]
    fn a_folder_without_history_is_told_what_to_fetch() {
        let folder = tempfile::tempdir().unwrap();
        let failure = format!("{:?}", require_history(folder.path()).unwrap_err());
        assert!(failure.contains("git fetch --depth 1") && failure.contains(FROZEN_COMMIT));
    }
}
