//! Bots that are other processes: `ugi:COMMAND` and `BOT@REV`.

use std::time::Duration;

use quoridor_bot_api::Registry;
use quoridor_protocol::UgiCommand;

use crate::output::Failure;
use crate::revision;
use crate::sim::given;

/// Every bot that `sim` may name. The revisions among `bots` are built now, if they never were.
pub(crate) fn registry(bots: &[String], grace_ms: Option<u64>) -> Result<Registry, Failure> {
    let (mut registry, grace) = (crate::registry(), grace_ms.map(Duration::from_millis));
    let start = move |command| given(command, grace, UgiCommand::with_grace).start();
    registry.register("ugi", move |options| start(UgiCommand::parse(options.take_text())?));
    let ours = || bots.iter().filter(|name| !name.starts_with("ugi:"));
    // A build takes minutes, so a mistyped name must not wait for it.
    for name in ours().filter(|name| !name.contains('@')) {
        registry.create(name).map_err(Failure::wrong_call)?;
    }
    for name in ours() {
        if let Some((bot, revision)) = name.split_once('@') {
            let program = revision::build(&crate::root(), revision)?;
            let command = UgiCommand::new(program, ["engine", "--bot", bot]);
            registry.register(name, move |_| start(command.clone()));
        }
    }
    Ok(registry)
}
