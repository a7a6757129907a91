//! Going on in a folder, and merging, when a bot may have changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use quoridor_bot_api::{Bot, BotError, Context, Limits, Registry, Report, Stop};
use quoridor_sim::{Shard, Simulation, merge};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::{assert_refused, edited_registry, registry};

/// A runner with a file, which fails while its folder has another that is called `broken`.
struct Scripted {
    runner: Box<dyn Bot>,
    folder: PathBuf,
    is_repeatable: bool,
}

impl Bot for Scripted {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        if self.folder.join("broken").exists() {
            return Err(BotError::Failed("broken".into()));
        }
        self.runner.choose(context)
    }

    fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    fn files(&self) -> Vec<PathBuf> {
        vec![self.folder.join("script")]
    }
}

fn scripted(is_repeatable: bool) -> (Registry, TempDir) {
    let (mut bots, home) = (registry(), tempdir().unwrap());
    let folder = home.path().to_owned();
    fs::write(folder.join("script"), "one").unwrap();
    bots.register("scripted", move |_| {
        let runner = registry().create("runner")?;
        Ok(Box::new(Scripted { runner, folder: folder.clone(), is_repeatable }))
    });
    (bots, home)
}

fn run_in<'a>(registry: &'a Registry, folder: &Path) -> Simulation<'a> {
    Simulation::new(registry, ["scripted", "sloppy"]).with_games(6).with_folder(folder)
}

fn edit_manifest(folder: &Path, edit: impl FnOnce(&mut serde_json::Map<String, Value>)) {
    let path = folder.join("run.json");
    let mut manifest = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    edit(&mut manifest);
    fs::write(path, json!(manifest).to_string()).unwrap();
}

#[test]
fn games_that_do_not_repeat_go_on_only_when_asked() {
    let (registry, home) = scripted(false);
    let (run, games) = (run_in(&registry, home.path()), home.path().join("games.jsonl"));
    let digest = run.run().unwrap().digest;
    let whole = fs::read_to_string(&games).unwrap();
    for lines in [6, 2] {
        let kept: String = whole.split_inclusive('\n').take(lines).collect();
        fs::write(&games, &kept).unwrap();
        assert_refused(run.run(), "the bots may have changed (games that");
        assert_eq!(fs::read_to_string(&games).unwrap(), kept);
        assert_eq!(run.clone().with_resume(true).run().unwrap().digest, digest);
    }
    // Half a round is dropped anyway, so there is nothing to mix with.
    fs::write(&games, whole.split_inclusive('\n').next().unwrap()).unwrap();
    assert_eq!(run.run().unwrap().digest, digest);
}

#[test]
fn a_changed_file_is_noticed_though_the_games_repeat_and_every_report_says_so() {
    let (registry, home) = scripted(true);
    let run = run_in(&registry, home.path());
    run.run().unwrap();
    let mut warnings = run.run().unwrap().warnings;
    fs::write(home.path().join("script"), "two").unwrap();
    assert_refused(run.run(), "may have changed (the files of scripted have changed)");
    warnings.push("It was resumed although the files of scripted have changed.".into());
    for _ in 0..2 {
        assert_eq!(run.clone().with_resume(true).run().unwrap().warnings, warnings);
    }
    assert_eq!(merge(&[home.path()]).unwrap().warnings, warnings);
}

#[test]
fn another_program_is_noticed_unless_the_folder_is_too_old_to_say() {
    let (registry, home) = scripted(true);
    let run = run_in(&registry, home.path());
    run.run().unwrap();
    edit_manifest(home.path(), |manifest| manifest["program"] = json!("0123456789abcdef"));
    assert_refused(run.run(), "may have changed (the program has been rebuilt");

    edit_manifest(home.path(), |manifest| {
        manifest.retain(|key, _| key != "program" && key != "files");
    });
    run.run().unwrap();
    fs::write(home.path().join("script"), "two").unwrap();
    assert_refused(run.run(), "the files of scripted have changed");
}

#[test]
fn a_run_by_time_goes_on_by_itself_if_its_bots_are_wholly_in_the_same_program() {
    let (registry, folder) = (registry(), tempdir().unwrap());
    let limits = Limits::new().with_move_time(Duration::from_secs(60));
    let run = Simulation::new(&registry, ["blocker", "runner"])
        .with_settings(|it| it.set_limits(limits))
        .with_games(2)
        .with_folder(folder.path());
    assert_eq!(run.run().unwrap().digest, run.run().unwrap().digest);
    edit_manifest(folder.path(), |manifest| manifest["program"] = json!("0123456789abcdef"));
    assert_refused(run.run(), "the program has been rebuilt");
    edit_manifest(folder.path(), |manifest| _ = manifest.remove("program"));
    assert_refused(run.run(), "do not repeat");
}

#[test]
fn neither_a_forfeit_nor_a_stopped_comparison_shows_a_bot_to_be_the_same() {
    let (registry, home) = scripted(true);
    let run = run_in(&registry, home.path());
    fs::write(home.path().join("broken"), "").unwrap();
    assert_eq!(run.run().unwrap().forfeits, [6, 0]);
    fs::remove_file(home.path().join("broken")).unwrap();
    assert_refused(run.run(), "goes differently, with a forfeit");

    let stop = Stop::new();
    stop.raise();
    assert_refused(run.with_stop(stop).run(), "the comparison was stopped");
}

#[test]
fn a_bot_that_is_seen_to_play_differently_is_refused_in_any_case() {
    let (registry, edited, folder) = (registry(), edited_registry(2, 1), tempdir().unwrap());
    let run =
        |bots| Simulation::new(bots, ["sloppy", "runner"]).with_games(6).with_folder(folder.path());
    run(&registry).run().unwrap();
    assert_refused(run(&edited).with_resume(true).run(), "other code (game 1 goes differently");
}

#[test]
fn shards_merge_only_if_their_files_are_the_same_or_unknown() {
    let (registry, home) = scripted(false);
    let [odd, two, three] = [(1, "odd"), (2, "usual"), (3, "usual")].map(|(number, script)| {
        fs::write(home.path().join("script"), script).unwrap();
        let folder = home.path().join(number.to_string());
        run_in(&registry, &folder).with_shard(Shard::new(number, 3).unwrap()).run().unwrap();
        folder
    });
    let blame = format!("merge: {} is from other code than {}", odd.display(), two.display());
    assert_refused(merge(&[&odd, &two, &three]), &(blame + " (the files of scripted differ)"));
    edit_manifest(&odd, |manifest| _ = manifest.remove("files"));
    assert_eq!(merge(&[odd, two, three]).unwrap().games, 6);
}
