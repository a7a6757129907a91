//! Two profiles under random play, deletion, import, backup, restore and crashes.
//!
//! A ledger notes what each device has confirmed and what it has only attempted. In the end the two
//! must agree, have all that was confirmed, and have nothing twice.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex};

use quoridor_bot_api::Random;
use quoridor_persistence::{MemoryStore, Store};
use quoridor_rules::Player;
use quoridor_session::{NewGame, Owner, PastGame, Session};

use crate::{analyses, analysis, exports, import, open_dated, tally};

const SEEDS: u64 = 40;
const STEPS: usize = 120;

#[derive(Clone, Copy)]
enum Fault {
    /// This operation and all later ones fail.
    Kill,
    /// This operation fails.
    Error,
    /// This operation fails, though a write has reached the store.
    LateError,
}

#[derive(Default)]
struct Faults {
    /// How many operations go well before the fault.
    next: Option<(usize, Fault)>,
    has_struck: bool,
}

#[derive(Clone, Default)]
struct Unreliable {
    store: MemoryStore,
    faults: Arc<Mutex<Faults>>,
}

impl Unreliable {
    fn fault(&self) -> Option<Fault> {
        let mut faults = self.faults.lock().unwrap();
        let (operations, fault) = faults.next?;
        faults.next = match (operations, fault) {
            (0, Fault::Kill) => faults.next,
            _ => operations.checked_sub(1).map(|left| (left, fault)),
        };
        faults.has_struck |= operations == 0;
        (operations == 0).then_some(fault)
    }
}

impl Store for Unreliable {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.fault().map_or_else(|| self.store.read(name), |_| Err(io::Error::other("fault")))
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        match self.fault() {
            None => self.store.replace(name, old, new),
            Some(Fault::Kill | Fault::Error) => Err(io::Error::other("fault")),
            Some(Fault::LateError) => {
                self.store.replace(name, old, new).and(Err(io::Error::other("fault")))
            }
        }
    }
}

/// Things by a name of their own, and whether each was confirmed or only attempted.
type Things = BTreeMap<String, bool>;

#[derive(Default)]
struct Ledger {
    /// Games by their id, or by their `Round` if they were imported.
    games: Things,
    /// Games that some device has tried to delete.
    deleted: BTreeSet<String>,
    rated: Things,
    against_easy: Things,
    puzzles: Things,
    /// Each analysis has a name of its own. A change adds to the name, so the later starts with it.
    analyses: Things,
    backups: Vec<Vec<u8>>,
}

fn name_of(game: &PastGame) -> String {
    let record = game.to_record();
    record.tag("GameId").or(record.tag("Round")).unwrap().to_owned()
}

fn note(things: &mut Things, name: &str, is_confirmed: bool) {
    *things.entry(name.to_owned()).or_default() |= is_confirmed;
}

impl Ledger {
    fn finish_game(&mut self, session: &mut Session, random: &mut Random) {
        let loser = Player::ALL[random.below(2)];
        if session.lose_on_time(loser).is_err() {
            return;
        }
        let is_confirmed = session.save_error().is_none();
        let table = session.last_finished().unwrap();
        let name = table.to_record().tag("GameId").unwrap().to_owned();
        let results =
            if table.rival_elo().is_some() { &mut self.rated } else { &mut self.against_easy };
        note(results, &name, is_confirmed);
        note(&mut self.games, &name, is_confirmed);
    }

    fn step(&mut self, session: &mut Session, other: &MemoryStore, random: &mut Random) {
        let number = random.below(1_000_000);
        let is_saved = |session: &Session| session.save_error().is_none();
        match random.below(10) {
            kind @ 0..=2 => {
                let new = if kind == 0 { NewGame::against("easy") } else { NewGame::rated() };
                let _ = session.start(&new, random.next_u64());
                if !random.one_in(4) {
                    self.finish_game(session, random);
                }
            }
            3 => {
                if let Some(game) = random.pick(session.past_games().items) {
                    self.deleted.insert(name_of(&game));
                    let _ = session.delete_past_game(&game);
                }
            }
            4 => {
                let round = number % 8;
                let file = format!("[Round \"{round}\"] 1. e2 {{{number:06}}} 1-0");
                let is_confirmed = import(session, &file, Owner::Anybody).problems.is_empty();
                note(&mut self.games, &round.to_string(), is_confirmed);
            }
            5 => _ = import(session, &exports(&mut open_dated(other)).join("\n"), Owner::Me),
            6 => {
                session.add_puzzle_result(number as u32 % 20, 900, random.one_in(2));
                note(&mut self.puzzles, &(number % 20).to_string(), is_saved(session));
            }
            7 => {
                let earlier = random.pick(session.analyses().items).filter(|_| !random.one_in(3));
                let name = format!("{}{number}.", earlier.as_ref().map_or("", |it| it.name()));
                session.keep_analysis(&analysis(&name, "e2"), earlier.as_ref()).unwrap();
                note(&mut self.analyses, &name, is_saved(session));
            }
            8 => self.backups.push(session.backup().bytes),
            _ => {
                if let Some(backup) = random.pick(&self.backups) {
                    session.restore(backup).unwrap();
                }
            }
        }
    }

    fn check(&self, session: &mut Session) {
        let within = |count: u32, things: &Things| {
            let confirmed = things.values().filter(|&&is_confirmed| is_confirmed).count();
            assert!(
                (confirmed..=things.len()).contains(&(count as usize)),
                "{count} of {things:?}"
            );
        };
        let (wins, losses) = tally(session, "easy");
        within(wins + losses, &self.against_easy);
        within(session.rating().games(), &self.rated);
        within(session.puzzle_rating().games(), &self.puzzles);

        let confirmed = |things: &Things| {
            things.iter().filter(|it| *it.1).map(|(name, _)| name.clone()).collect::<Vec<_>>()
        };
        let games: BTreeSet<_> = session.past_games().items.iter().map(name_of).collect();
        for name in confirmed(&self.games) {
            assert!(games.contains(&name) || self.deleted.contains(&name), "game {name} is lost");
        }
        let kept = analyses(session);
        for name in confirmed(&self.analyses) {
            assert!(kept.iter().any(|it| it.starts_with(&name)), "analysis {name} is lost");
            let is_there = kept.iter().any(|it| it.starts_with(&format!("{name}:")));
            let copies = kept.iter().filter(|it| it.starts_with(&name)).count();
            assert!(!is_there || copies == 1, "analysis {name} is there beside a later version");
        }
    }
}

/// All that two devices must agree on.
fn summary(session: &mut Session) -> impl PartialEq + std::fmt::Debug + use<> {
    // Notes from two devices are joined in the order in which they met.
    let describe = |game: &PastGame| {
        let record = game.to_record();
        let notes: BTreeSet<_> =
            record.movetext().split([' ', '\n', '{', '}']).map(String::from).collect();
        (name_of(game), game.end_time(), notes)
    };
    let mut games: Vec<_> = session.past_games().items.iter().map(describe).collect();
    games.sort();
    let count = games.len();
    games.dedup_by(|a, b| (&a.0, a.1) == (&b.0, b.1));
    assert_eq!(games.len(), count, "a game is there twice");
    let analyses = BTreeSet::from_iter(analyses(session));
    (games, analyses, tally(session, "easy"), session.rating().clone(), session.puzzle_rating())
}

/// Runs one seed, and says how many faults were met.
fn run(seed: u64) -> usize {
    let mut random = Random::new(seed);
    let devices = [Unreliable::default(), Unreliable::default()];
    let mut ledger = Ledger::default();
    let mut injected = 0;
    for _ in 0..STEPS {
        let side = random.below(2);
        let device = &devices[side];
        let mut session = open_dated(device);
        if random.one_in(3) {
            let fault = [Fault::Kill, Fault::Error, Fault::LateError][random.below(3)];
            device.faults.lock().unwrap().next = Some((random.below(24), fault));
        }
        ledger.step(&mut session, &devices[1 - side].store, &mut random);
        injected += usize::from(std::mem::take(&mut *device.faults.lock().unwrap()).has_struck);
    }

    let [mut first, mut second] = devices.each_ref().map(open_dated);
    let backups = [first.backup(), second.backup()];
    assert_eq!(first.restore(&backups[1].bytes).unwrap().problems, [""; 0]);
    assert_eq!(second.restore(&backups[0].bytes).unwrap().problems, [""; 0]);
    let [mut first, mut second] = devices.each_ref().map(open_dated);
    assert_eq!(summary(&mut first), summary(&mut second), "seed {seed}");
    ledger.check(&mut first);
    injected
}

#[test]
fn two_devices_agree_once_each_has_restored_the_other() {
    let injected: usize = (0..SEEDS).map(run).sum();
    println!("{injected} kills and errors");
    assert!(injected >= 300, "only {injected} kills and errors were met");
}
