//! The bots that a command may name: the program's own, outside engines, and `BOT@REV`.

use std::path::PathBuf;
use std::time::Duration;

use quoridor_bot_api::{Registry, Stop};
use quoridor_protocol::{OutsideEngines, UgiCommand};

use crate::Harness;
use crate::interrupt::raise_on_interrupt;
use crate::output::Failure;

/// How outside engines are run.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Outside engines")]
pub(crate) struct EngineArgs {
    /// Milliseconds by which an outside engine may overstep its time, or any bot its clock
    /// [default: 500, but 0 for a clock]
    #[arg(long, value_name = "N")]
    pub(crate) grace_ms: Option<u64>,
    /// Megabytes of memory for each process of an outside engine; on Linux only
    #[arg(long, value_name = "N", value_parser = parse_memory)]
    pub(crate) memory_mb: Option<u32>,
}

/// Where the logs of outside engines go, for a command that has no place of its own for them.
#[derive(Debug, clap::Args)]
pub(crate) struct LogArgs {
    /// Keep each outside engine's dialogue and standard error in a folder, with times
    #[arg(long, value_name = "DIR", help_heading = "Outside engines")]
    log: Option<PathBuf>,
}

fn parse_memory(text: &str) -> Result<u32, &'static str> {
    if !cfg!(target_os = "linux") {
        return Err("only Linux can cap a program's memory");
    }
    let megabytes = text.parse().ok().filter(|megabytes| (1..=1_000_000).contains(megabytes));
    megabytes.ok_or("it takes 1 to 1000000")
}

impl EngineArgs {
    pub(crate) fn engines(&self) -> OutsideEngines {
        let grace = self.grace_ms.map(Duration::from_millis);
        let engines = grace.into_iter().fold(OutsideEngines::new(), OutsideEngines::with_grace);
        self.memory_mb.into_iter().fold(engines, OutsideEngines::with_memory_mb)
    }
}

impl LogArgs {
    pub(crate) fn apply(&self, engines: OutsideEngines) -> OutsideEngines {
        self.log.iter().fold(engines, OutsideEngines::with_log_folder)
    }
}

/// Whether the bot is an engine that speaks QTP, which cannot be told all that others can.
pub(crate) fn speaks_qtp(bot: &str) -> bool {
    OutsideEngines::split(bot).is_some_and(|(protocol, _)| protocol == "qtp")
}

impl Harness {
    /// A registry that can make all of `bots`, and the signal that Ctrl-C raises from then on.
    pub(crate) fn interruptible(
        &self,
        bots: &[String],
        engines: OutsideEngines,
    ) -> Result<(Registry, Stop), Failure> {
        let stop = Stop::new();
        let registry = self.registry_for(bots, &engines.with_stop(stop.clone()))?;
        raise_on_interrupt(&stop)?;
        Ok((registry, stop))
    }

    /// A registry that can make all of `bots`. Their revisions are built now, if they never were.
    pub(crate) fn registry_for(
        &self,
        bots: &[String],
        engines: &OutsideEngines,
    ) -> Result<Registry, Failure> {
        let mut registry = self.registry.clone();
        engines.register(&mut registry);
        let (revisions, in_process): (Vec<_>, Vec<_>) = bots
            .iter()
            .filter(|bot| OutsideEngines::split(bot).is_none())
            .partition(|bot| self.split_revision(bot).is_some());
        if !revisions.is_empty() {
            // A build takes minutes, so a mistyped name must not wait for it.
            for bot in in_process {
                registry.create(bot).map_err(Failure::wrong_call)?;
            }
        }
        for name in revisions {
            let (Some(build), Some((bot, revision))) =
                (self.build_revision, self.split_revision(name))
            else {
                let reason = "BOT@REV needs `cargo xtask` in a clone of quoridor; \
                              for an older build of your own, give ugi:COMMAND";
                return Err(Failure::wrong_call(format!("cannot play {name}: {reason}")));
            };
            let command =
                UgiCommand::new(build(revision)?, ["engine", "--bot", bot]).with_name(name);
            let engines = engines.clone();
            registry.register(name, move |_| engines.start_ugi(command.clone()));
        }
        Ok(registry)
    }

    /// The two parts of `BOT@REV`. A program that builds no revisions first tries the whole name
    /// as a bot, since its options may hold an `@`.
    fn split_revision<'a>(&self, name: &'a str) -> Option<(&'a str, &'a str)> {
        let parts = name.split_once('@')?;
        if self.build_revision.is_none() && self.registry.create(name).is_ok() {
            return None;
        }
        Some(parts)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_protocol_is_known_in_any_case_as_the_registry_knows_it() {
        assert!(super::speaks_qtp("QTP:./engine") && !super::speaks_qtp("ugi:qtp:"));
    }
}
