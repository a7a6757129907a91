//! `cargo xtask snapshots --bless` rewrites this.

use quoridor_bot_api::Limits;
use quoridor_engine::Expert;

use crate::limits::{choose, games};

/// The nodes to a fixed depth. A change that is meant to keep the search's behaviour keeps these
/// numbers, and they are the same on every platform.
#[test]
fn fingerprint() {
    let nodes =
        games().map(|game| choose(&mut Expert::new(), &game, Limits::new().with_depth(8)).nodes());
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../../../fixtures/snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!("fingerprint", format!("{nodes:?}")));
}
