//! All against all among many bots that cannot be trusted, in a folder that takes late entries.

mod roster;
mod site;
mod standings;
mod store;
mod version;

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};

use quoridor_bot_api::{Bot, CreateError, Registry, Stop};
use quoridor_rules::Player;

pub use self::roster::{Entrant, Roster};
pub use self::standings::{Standing, TournamentReport};
use self::store::{Journal, LOGS, Manifest, Registration, Row, SITE, Slot, pairings};
use self::version::Fingerprint;
use crate::digest::Digest;
use crate::json_lines::LineWriter;
use crate::named_game::NamedGame;
use crate::ordered::{fold_in_order, thread_count};
use crate::plan::Plan;
use crate::referee::{Referee, reason};
use crate::{Error, Settings, folder};

const MAX_GAMES: u64 = 1_000_000;

/// A bot that has failed to start this often, and never started, is not tried again in that call. One
/// that hangs would cost many seconds for each game.
const MAX_FAILED_STARTS: u32 = 3;

/// How the reason for a forfeit begins, after "it", if the bot did not start.
const NO_START: &str = "did not start";

/// What a [`Tournament`] needs to know of its bots, which may be other programs.
pub trait Starter: Debug + Sync {
    /// The files that the bot's command names, or `None` for a bot of this program.
    ///
    /// # Errors
    /// If there is no such bot.
    fn files(&self, entrant: &Entrant) -> Result<Option<Vec<PathBuf>>, CreateError>;

    /// Starts the bot for one game, with that file for its log.
    ///
    /// # Errors
    /// If it cannot start, which forfeits the game.
    fn start(&self, entrant: &Entrant, log: &Path) -> Result<Box<dyn Bot>, CreateError>;
}

/// All against all. Each game has its bots started anew, and is in the folder as soon as it ends. So a
/// second call plays only what is missing: after a kill, for a new bot, or for one that has changed.
#[derive(Debug)]
pub struct Tournament<'a> {
    /// The bots.
    pub roster: &'a Roster,
    /// What starts them.
    pub starter: &'a dyn Starter,
    /// The board, the openings, the limits, the seed and the games of each pairing. Its bots do not count.
    pub settings: Settings,
    /// The starter's cap on an engine's memory, which must stay the same in a folder.
    pub memory_mb: Option<u32>,
    /// Where the games, the logs and the site are kept.
    pub folder: &'a Path,
    /// The games at a time; by default one for each core.
    pub threads: Option<usize>,
    /// Ends the games early, with standings of those that were played.
    pub stop: Stop,
}

/// How a bot's starts have gone in this call.
#[derive(Clone, Default)]
struct Starts {
    has_started: bool,
    failures: u32,
    /// Why it last failed, in words that follow "it".
    why: String,
}

impl Tournament<'_> {
    /// Plays the missing games and writes the site. `observer` gets how many are played, and of how many.
    ///
    /// # Errors
    /// Before any game: if the roster names no bot, the settings make no sense, or the folder holds
    /// something else. Later: if a write fails.
    pub fn run(&self, observer: &(dyn Fn(u64, u64) + Sync)) -> Result<TournamentReport, Error> {
        let (settings, threads) = (self.pairing_settings()?, thread_count(self.threads)?);
        let fingerprints = self.fingerprints()?;
        // A folder that is refused is left as it was, without a lock's file.
        Manifest::open(self.folder, &settings, self.memory_mb)?;
        let _lock = folder::lock(self.folder)?;
        let mut manifest = Manifest::open(self.folder, &settings, self.memory_mb)?;
        let mut warnings = self.register(&mut manifest, fingerprints);
        let bots = self.roster.entrants().len();
        let starts = Mutex::new(vec![Starts::default(); bots]);
        let mut journal = Journal::read(self.folder, &manifest)?;
        let readmitted = self.readmit(&mut manifest, &journal, &starts);
        if !readmitted.is_empty() {
            journal = Journal::read(self.folder, &manifest)?;
        }
        warnings.extend(readmitted);
        manifest.write(self.folder)?;

        // Round by round, so that standings half way mean something.
        let rounds = (0..settings.games / 2).flat_map(|round| {
            pairings(bots).flat_map(move |pairing| [(pairing, 2 * round), (pairing, 2 * round + 1)])
        });
        let missing: Vec<_> = rounds.filter(|slot| !journal.games.contains_key(slot)).collect();
        let (before, first_number) = (journal.games.len(), journal.last_number + 1);
        let mut writer = LineWriter::open(self.folder)?;
        writer.continue_at(journal.whole_bytes)?;
        let shared = Mutex::new((writer, journal));
        let work = |(): &mut (), job: u64, halted: &AtomicBool| {
            let slot = missing[job as usize];
            let game = self.play(slot, first_number + job, &settings, &starts, halted)?;
            let Some(mut game) = game else { return Ok(None) };
            for (_, why) in &mut game.forfeits {
                *why = self.roster.without_folder(why);
            }
            let (writer, journal) = &mut *lock(&shared);
            writer.add(&Row::new(&game, slot.1, &manifest))?;
            writer.flush()?;
            journal.games.insert(slot, game);
            observer((journal.games.len() - before) as u64, missing.len() as u64);
            Ok(Some(()))
        };
        let (workers, jobs) = (vec![(); threads.min(missing.len())], 0..missing.len() as u64);
        fold_in_order(workers, jobs, work, |_| Ok(ControlFlow::Continue(())))?;

        let (_, journal) = &*lock(&shared);
        let games = &journal.games;
        warnings.extend(self.accept_own_writing(&mut manifest)?);
        for (entrant, starts) in self.roster.entrants().iter().zip(&*lock(&starts)) {
            if starts.failures > 0 && !starts.has_started && !self.stop.is_raised() {
                warnings.push(format!("{} forfeits: it {}", entrant.name, starts.why));
            }
        }
        let report = TournamentReport {
            played: (games.len() - before) as u64,
            games: games.len() as u64,
            complete: games.len() == before + missing.len(),
            standings: standings::standings(&manifest.names(), journal),
            warnings,
            site: self.folder.join(SITE).join("index.html"),
        };
        site::write(self.folder, &manifest, journal, &report)?;
        Ok(report)
    }

    /// Every pairing is the same match between two seats, but for its seed.
    fn pairing_settings(&self) -> Result<Settings, Error> {
        let (bots, wanted) = (self.roster.entrants().len(), self.settings.games);
        let most = MAX_GAMES / pairings(bots).count() as u64 / 2 * 2;
        if !(1..=most).contains(&wanted) {
            return Err(Error::Settings(format!(
                "a tournament has at most {MAX_GAMES} games in all, so each two of {bots} bots play \
                 1 to {most}, not {wanted}"
            )));
        }
        let bots = SEATS.map(String::from).into();
        let seats = Settings { bots, with: Vec::new(), ..self.settings.clone() };
        Ok(Plan::new(&Registry::new(), &seats, None, &self.stop)?.settings)
    }

    fn fingerprints(&self) -> Result<Vec<Fingerprint>, Error> {
        let fingerprint = |entrant: &Entrant| {
            let refusal =
                |why| Error::data(&self.roster.path, format!("line {}: {why}", entrant.line));
            let files = self.starter.files(entrant).map_err(refusal)?;
            Ok(Fingerprint::of(entrant, files, &[self.folder, &self.roster.path]))
        };
        self.roster.entrants().iter().map(fingerprint).collect()
    }

    /// Gives a warning for each bot that has changed.
    fn register(&self, manifest: &mut Manifest, fingerprints: Vec<Fingerprint>) -> Vec<String> {
        let mut warnings = Vec::new();
        manifest.bots.values_mut().for_each(|bot| bot.is_entered = false);
        for (entrant, fingerprint) in self.roster.entrants().iter().zip(fingerprints) {
            let name = &entrant.name;
            let mut version = 1;
            if let Some(known) = manifest.bots.get(name) {
                version = known.version;
                if known.fingerprint != fingerprint {
                    version = version.wrapping_add(1);
                    warnings.push(format!("{name} has changed, so its games are played anew."));
                }
            }
            manifest
                .bots
                .insert(name.clone(), Registration { version, fingerprint, is_entered: true });
        }
        warnings
    }

    /// Tries once more each bot that has never started, since the fault may have been the machine's.
    /// One that starts now counts as changed, and gets a warning.
    fn readmit(
        &self,
        manifest: &mut Manifest,
        journal: &Journal,
        starts: &Mutex<Vec<Starts>>,
    ) -> Vec<String> {
        let (mut warnings, entrants) = (Vec::new(), self.roster.entrants());
        let absence = format!("it {NO_START}");
        for (bot, Entrant { name, .. }) in entrants.iter().enumerate() {
            let was_absent = |game: &NamedGame| {
                game.forfeits
                    .iter()
                    .any(|(who, why)| game.name(*who) == name && why.starts_with(&absence))
            };
            let mut games =
                (0..entrants.len()).flat_map(|other| journal.between(bot, other)).peekable();
            let has_never_started = games.peek().is_some() && games.all(was_absent);
            if has_never_started
                && self.start(bot, "start.log", starts).is_ok()
                && let Some(known) = manifest.bots.get_mut(name)
            {
                known.version = known.version.wrapping_add(1);
                warnings.push(format!("{name} starts now, so its games are played anew."));
            }
        }
        warnings
    }

    /// What a bot has written into its folder during its games is no new version of it.
    fn accept_own_writing(&self, manifest: &mut Manifest) -> Result<Vec<String>, Error> {
        let mut warnings = Vec::new();
        for (entrant, now) in self.roster.entrants().iter().zip(self.fingerprints()?) {
            let Some(bot) = manifest.bots.get_mut(&entrant.name) else { continue };
            if bot.fingerprint.command == now.command && bot.fingerprint != now {
                bot.fingerprint = now;
                warnings.push(format!(
                    "The folder of {} has changed during the games, which is taken for its own writing.",
                    entrant.name
                ));
            }
        }
        manifest.write(self.folder).map(|()| warnings)
    }

    /// One game, unless it is stopped. Its bots have ended by the time that this returns.
    fn play(
        &self,
        (pairing, index): Slot,
        number: u64,
        settings: &Settings,
        starts: &Mutex<Vec<Starts>>,
        halted: &AtomicBool,
    ) -> Result<Option<NamedGame>, Error> {
        let mut registry = Registry::new();
        let mut absent = Vec::new();
        for (seat, bot) in SEATS.into_iter().zip(pairing) {
            match self.start(bot, &format!("game-{number}.log"), starts) {
                Ok(started) => {
                    let started = Mutex::new(Some(started));
                    let spent = || CreateError::Failed("it is started for one game".into());
                    registry.register(seat, move |_| lock(&started).take().ok_or_else(spent));
                }
                Err(why) => absent.push((bot, why)),
            }
        }
        if self.stop.is_raised() {
            return Ok(None);
        }
        let names = pairing.map(|bot| self.roster.entrants()[bot].name.clone());
        // With one seed for all, the same luck would decide every pairing of two similar bots.
        let mut seed = Digest::default();
        seed.add_number(settings.seed);
        for name in &names {
            seed.add_text(name);
        }
        let settings = Settings { seed: seed.value(), ..settings.clone() };
        let plan = Plan::new(&registry, &settings, None, &self.stop)?;
        if absent.is_empty() {
            let played = Referee::new(&plan)?.play(index, halted);
            return Ok(played.map(|played| NamedGame { number, ..NamedGame::of(&played, &names) }));
        }
        let (game, seats) = (plan.opening(plan.schedule.round(index)), plan.schedule.seats(index));
        let player_of = |bot| if pairing[seats[0]] == bot { Player::One } else { Player::Two };
        let forfeit = |(bot, why)| (player_of(bot), format!("it {why}"));
        let present = pairing.into_iter().find(|&bot| absent.iter().all(|it| it.0 != bot));
        Ok(Some(NamedGame {
            number,
            names: seats[..2].iter().map(|&seat| names[seat].clone()).collect(),
            opening_plies: game.moves().len(),
            game,
            winner: present.map(player_of),
            forfeits: absent.into_iter().map(forfeit).collect(),
            is_adjudicated: false,
        }))
    }

    /// An error is why the bot forfeits, in words that follow "it".
    fn start(
        &self,
        bot: usize,
        log: &str,
        starts: &Mutex<Vec<Starts>>,
    ) -> Result<Box<dyn Bot>, String> {
        let so_far = lock(starts)[bot].clone();
        if !so_far.has_started && so_far.failures >= MAX_FAILED_STARTS {
            return Err(so_far.why);
        }
        let entrant = &self.roster.entrants()[bot];
        let logs = self.folder.join(LOGS).join(roster::slug(&entrant.name));
        let started = self.starter.start(entrant, &logs.join(log));
        let started = started.map_err(|why| reason(NO_START, &why.to_string()));
        let own = &mut lock(starts)[bot];
        match &started {
            Ok(_) => own.has_started = true,
            Err(why) => (own.failures, own.why) = (own.failures + 1, why.clone()),
        }
        started
    }
}

/// What a pairing's match calls its two bots.
const SEATS: [&str; 2] = ["first", "second"];

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A tournament's bots, and the games that count in the order of their numbers.
pub(crate) type Results = (Vec<String>, Vec<NamedGame>);

/// What a folder holds, if that is a tournament.
pub(crate) fn read_games(folder: &Path) -> Result<Option<Results>, Error> {
    let Some(manifest) = Manifest::read(folder)? else { return Ok(None) };
    let mut games: Vec<_> = Journal::read(folder, &manifest)?.games.into_values().collect();
    games.sort_by_key(|game| game.number);
    Ok(Some((manifest.names(), games)))
}
