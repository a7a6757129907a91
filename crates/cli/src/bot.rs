//! The program's bots, and their names on the command line.

use quoridor_bot_api::{Bot, CreateError, Level, Registry};
use quoridor_bots::LEVELS;
use quoridor_protocol::OutsideEngines;
use quoridor_session::{Seat, Table};
use quoridor_text::printable;

/// The level that `play` takes when none is named, if the registry has it.
const DEFAULT_LEVEL: &str = "medium";

/// The analyst's name when no level can analyse, so that the error names a missing bot.
const DEFAULT_ANALYST: &str = "expert";

/// A registry, and which of its bots a person is offered.
#[derive(Clone, Debug)]
pub(crate) struct Bots {
    registry: Registry,
    /// Every level of a session, including the rival of rated games.
    levels: Vec<Level>,
}

impl Bots {
    /// The levels are the registry's own bots, and then those of our levels that it has. Without
    /// our analyst, the last opponent analyses. The yardsticks are bots, but no levels.
    pub(crate) fn new(mut registry: Registry) -> Self {
        let built_in = quoridor_bots::registry();
        let is_own = |name: &&str| !built_in.names().any(|it| it == *name) && !is_protocol(name);
        let mut levels: Vec<_> = registry.names().filter(is_own).map(Level::new).collect();
        let is_registered = |level: &Level| registry.names().any(|name| name == level.name());
        levels.extend(quoridor_bots::levels().into_iter().filter(is_registered));
        if !levels.iter().any(Level::analyses)
            && let Some(last) = levels.iter_mut().rfind(|level| level.elo_range().is_none())
        {
            *last = last.clone().with_analysis();
        }
        quoridor_sim::register_yardsticks(&mut registry);
        Self { registry, levels }
    }

    pub(crate) const fn registry(&self) -> &Registry {
        &self.registry
    }

    pub(crate) fn levels(&self) -> Vec<Level> {
        self.levels.clone()
    }

    /// The names of the levels that a person can choose to play.
    pub(crate) fn level_names(&self) -> Vec<&str> {
        self.levels.iter().filter(|level| level.elo_range().is_none()).map(Level::name).collect()
    }

    /// The bot that analyses, reviews and is served, unless another is named.
    pub(crate) fn analyst(&self) -> &str {
        self.levels.iter().find(|level| level.analyses()).map_or(DEFAULT_ANALYST, Level::name)
    }

    /// The bot that a person plays, unless another is named.
    pub(crate) fn default_level(&self) -> &str {
        let names = self.level_names();
        match names.first() {
            Some(first) if !names.contains(&DEFAULT_LEVEL) => first,
            _ => DEFAULT_LEVEL,
        }
    }

    /// The name that the registry knows, in whatever case it was typed. An engine's command and
    /// the options of other people's bots may hold paths, so they stay as they are.
    pub(crate) fn canonical_name(&self, typed: &str) -> String {
        let typed = typed.trim();
        let (bot, options) = typed.split_at(typed.find(':').unwrap_or(typed.len()));
        let lowercase = bot.to_lowercase();
        if LEVELS.contains(&lowercase.as_str()) {
            return typed.to_lowercase();
        }
        let exact = self.registry.names().find(|&name| name == bot);
        let any_case = self.registry.names().find(|name| name.to_lowercase() == lowercase);
        format!("{}{options}", exact.or(any_case).unwrap_or(&lowercase))
    }

    /// Makes a bot that the command line names, which may be an outside engine.
    pub(crate) fn create(&self, typed: &str) -> Result<Box<dyn Bot>, CreateError> {
        let mut registry = self.registry.clone();
        OutsideEngines::new().with_stderr_shown().register(&mut registry);
        registry.create(&self.canonical_name(typed))
    }

    /// Lets a session start the outside engines among those seats, which have to come from the
    /// command line.
    pub(crate) fn with_engines_of(&self, seats: &[Seat]) -> Self {
        let mut engines = Registry::new();
        OutsideEngines::new().register(&mut engines);
        let mut bots = self.clone();
        for name in outside_engines(seats) {
            let engines = engines.clone();
            let spec = name.to_owned();
            bots.registry.register(name, move |_| engines.create(&spec));
        }
        bots
    }

    /// The registry for a session, where names also come from the save. It starts no outside
    /// engine but those of [`with_engines_of`](Self::with_engines_of).
    pub(crate) fn session_registry(&self) -> Registry {
        let mut registry = self.registry.clone();
        for protocol in OutsideEngines::PROTOCOLS {
            registry.register(protocol, |_| {
                let reason = "an outside engine starts only if `quoridor play` is given its \
                              command, with --level or --seats";
                Err(CreateError::Failed(reason.to_owned()))
            });
        }
        registry
    }
}

fn is_protocol(name: &str) -> bool {
    OutsideEngines::PROTOCOLS.contains(&name)
}

/// The names, such as `ugi:./engine`, of the outside engines among those seats.
pub(crate) fn outside_engines(seats: &[Seat]) -> impl Iterator<Item = &str> {
    seats.iter().filter_map(Seat::bot).filter(|name| OutsideEngines::split(name).is_some())
}

/// The command that goes on with a saved game. It names each outside engine again.
pub(crate) fn resume_command(table: &Table) -> String {
    let mut engines: Vec<_> = outside_engines(table.seats()).collect();
    engines.dedup();
    let (flag, value) = match engines[..] {
        [] => return "quoridor play --resume".to_owned(),
        [engine] => ("--level", engine.to_owned()),
        _ => ("--seats", table.seats().iter().map(Seat::to_string).collect::<Vec<_>>().join(",")),
    };
    let value = shlex::try_quote(&value).unwrap_or_default();
    printable(&format!("quoridor play --resume {flag} {value}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_own_bot(mut registry: Registry) -> Bots {
        registry.register("Mine", |_| quoridor_bots::registry().create("easy"));
        Bots::new(registry)
    }

    #[test]
    fn own_bots_are_levels_with_or_without_ours() {
        let bots = with_own_bot(quoridor_bots::registry());
        assert_eq!(bots.level_names(), ["Mine", "easy", "medium", "hard", "expert"]);
        assert_eq!((bots.default_level(), bots.analyst()), ("medium", "expert"));
        assert_eq!(bots.canonical_name(" mine:Book=A.txt "), "Mine:Book=A.txt");

        let bots = with_own_bot(Registry::new());
        assert_eq!((bots.default_level(), bots.analyst()), ("Mine", "Mine"));
        let bots = Bots::new(Registry::new());
        assert!(bots.create(bots.analyst()).is_err());
    }

    #[test]
    fn a_session_starts_no_engine_even_if_the_registry_would() {
        let mut registry = Registry::new();
        registry.register("ugi", |_| panic!("a saved command was run"));
        let bots = Bots::new(registry);
        assert_eq!(bots.level_names().len(), 0);
        assert!(bots.session_registry().create("ugi:./engine").is_err());
    }
}
