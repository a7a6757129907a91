//! Joining shards.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::path::Path;
use std::time::Duration;

use super::journal::Journal;
use super::manifest::Manifest;
use crate::json_lines::BUFFER_BYTES;
use crate::recheck::Finding;
use crate::schedule::Schedule;
use crate::tally::Tally;
use crate::{Error, Report, Shard};

/// An error names so many faults, and counts the others.
const LISTED_FAULTS: usize = 10;

/// The bytes that the readers of all shards buffer together.
const ALL_BUFFERS: usize = 16 << 20;

/// Joins the folders of all shards of a run, in any order, into the report that one run would have
/// given. A sequential test sees the pairs in the run's order, and so stops where it would have.
///
/// No bot plays, so this also reads the folder of a run without shards, whichever version wrote
/// it. If that run was stopped, its report is not [`complete`](Report::complete).
///
/// ```
/// use quoridor_sim::{Shard, Simulation, merge};
///
/// let mut registry = quoridor_bot_api::Registry::new();
/// quoridor_sim::register_yardsticks(&mut registry);
/// # let root = tempfile::tempdir().unwrap();
/// # let folders = [root.path().join("1"), root.path().join("2")];
///
/// let run = Simulation::new(&registry, ["blocker", "runner"]).with_games(20);
/// run.clone().with_shard(Shard::new(1, 2)?).with_folder(&folders[0]).run()?;
/// run.clone().with_shard(Shard::new(2, 2)?).with_folder(&folders[1]).run()?;
/// assert_eq!(merge(&folders)?.digest, run.run()?.digest);
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
///
/// # Errors
/// If a shard is missing, doubled, unfinished, damaged, from another run or played by other code;
/// the error names it.
pub fn merge(folders: &[impl AsRef<Path>]) -> Result<Report, Error> {
    let shards = folders.iter().map(|folder| ShardFolder::read(folder.as_ref()));
    let mut shards = shards.collect::<Result<Vec<_>, _>>()?;
    check_one_run(&shards)?;
    check_same_files(&shards)?;
    shards.sort_by_key(|part| part.shard.number);
    check_each_once(&shards)?;

    let settings = &shards[0].manifest.settings;
    let schedule = Schedule::new(settings, None)?;
    let mut tally = Tally::new(settings, &schedule);
    let buffer = BUFFER_BYTES.min(ALL_BUFFERS / shards.len());
    let mut journals: Vec<_> =
        shards.iter().map(|part| Journal::new(part.folder, &part.schedule, buffer)).collect();
    let mut turn = 0;
    while !tally.is_complete() {
        match (journals[turn].next(), shards[turn].manifest.shard) {
            (Some(round), _) => tally.add_round(&round?),
            (None, None) => break,
            (None, Some(shard)) => {
                let folder = shards[turn].folder.display();
                let why = format!("shard {shard} ({folder}) is unfinished; run it again to go on");
                return Err(Error::Shards(why));
            }
        }
        turn = (turn + 1) % shards.len();
    }
    let repeatable = shards.iter().all(|part| part.manifest.repeatable);
    let mut report = tally.report(repeatable, 0, Duration::ZERO);
    let warnings: BTreeSet<_> = shards.iter().flat_map(|it| it.manifest.code.warnings()).collect();
    report.warnings.extend(warnings);
    Ok(report)
}

struct ShardFolder<'a> {
    folder: &'a Path,
    shard: Shard,
    manifest: Manifest,
    schedule: Schedule,
}

impl<'a> ShardFolder<'a> {
    fn read(folder: &'a Path) -> Result<Self, Error> {
        let (manifest, schedule) = Manifest::read(folder)?;
        Ok(Self { folder, shard: manifest.shard.unwrap_or(Shard::WHOLE), manifest, schedule })
    }

    /// Why this does not belong with `majority`: what it comes from instead, and the evidence.
    fn mismatch(&self, majority: &Self) -> Option<(&'static str, String)> {
        let (own, theirs) = (&self.manifest, &majority.manifest);
        let (count, expected) = (self.shard.count, majority.shard.count);
        if let Some(evidence) = own.settings.differences(&theirs.settings) {
            Some(("another run", evidence))
        } else if count != expected {
            Some(("another run", format!("one of {count} shards, not of {expected}")))
        } else if own.version != theirs.version {
            Some(("other code", format!("version {}, not {}", own.version, theirs.version)))
        } else {
            let evidence = Finding::of_samples(&own.sample, &theirs.sample).into_doubt().err()?;
            Some(("other code", evidence))
        }
    }
}

/// Blames the folders that differ from most, wherever they stand in the list.
fn check_one_run(shards: &[ShardFolder<'_>]) -> Result<(), Error> {
    let majority = majority(shards).ok_or_else(|| Error::Shards("no folder was given".into()))?;
    let mut faults = Vec::new();
    for part in shards {
        if let Some((source, evidence)) = part.mismatch(majority) {
            let folder = part.folder.display();
            let other = majority.folder.display();
            faults.push(format!("{folder} is from {source} than {other} ({evidence})"));
        }
    }
    fail_if_any(&faults)
}

/// Blames the folders whose bots' files differ from most, among those that have digests of them.
fn check_same_files(shards: &[ShardFolder<'_>]) -> Result<(), Error> {
    let known = shards.iter().filter(|part| !part.manifest.code.files.is_empty());
    let agreed = largest_group(known.collect(), |part| &part.manifest.code.files);
    let Some(majority) = agreed.first() else { return Ok(()) };
    let names = majority.manifest.settings.names();
    let mut faults = Vec::new();
    for part in shards {
        let (folder, other) = (part.folder.display(), majority.folder.display());
        let bots = part.manifest.code.with_other_files(&majority.manifest.code, &names);
        faults.extend(bots.take(1).map(|bot| {
            format!("{folder} is from other code than {other} (the files of {bot} differ)")
        }));
    }
    fail_if_any(&faults)
}

/// A folder that agrees with most of the others: on the run, and then on each game of the sample.
fn majority<'a>(shards: &'a [ShardFolder<'a>]) -> Option<&'a ShardFolder<'a>> {
    let mut agreed = largest_group(shards.iter().collect(), |part| {
        (part.manifest.settings.key(), part.shard.count, &part.manifest.version)
    });
    for game in 0.. {
        let mut sampled = agreed.clone();
        sampled.retain(|part| game < part.manifest.sample.len());
        if sampled.is_empty() {
            break;
        }
        agreed = largest_group(sampled, |part| &part.manifest.sample[game]);
    }
    agreed.first().copied()
}

/// The items that have the commonest key. Of equally common keys, the first wins.
fn largest_group<T: Copy, K: Hash + Eq>(items: Vec<T>, key: impl Fn(T) -> K) -> Vec<T> {
    let mut groups = Vec::<Vec<T>>::new();
    let mut indices = HashMap::new();
    for item in items {
        let index = *indices.entry(key(item)).or_insert(groups.len());
        if index == groups.len() {
            groups.push(Vec::new());
        }
        groups[index].push(item);
    }
    groups.into_iter().rev().max_by_key(Vec::len).unwrap_or_default()
}

fn check_each_once(sorted: &[ShardFolder<'_>]) -> Result<(), Error> {
    let doubled = sorted.windows(2).filter(|two| two[0].shard == two[1].shard).map(|two| {
        let one = two[0].folder.display();
        let other = two[1].folder.display();
        format!("shard {} is given twice ({one} and {other})", two[0].shard)
    });
    let count = sorted[0].shard.count;
    let missing = (1..=count)
        .filter(|&number| sorted.binary_search_by_key(&number, |part| part.shard.number).is_err())
        .map(|number| format!("shard {number}/{count} is missing"));
    fail_if_any(&doubled.chain(missing).collect::<Vec<_>>())
}

fn fail_if_any(faults: &[String]) -> Result<(), Error> {
    match faults.split_at(faults.len().min(LISTED_FAULTS)) {
        ([], _) => Ok(()),
        (all, []) => Err(Error::Shards(all.join(", "))),
        (first, rest) => {
            Err(Error::Shards(format!("{}, and {} more", first.join(", "), rest.len())))
        }
    }
}
