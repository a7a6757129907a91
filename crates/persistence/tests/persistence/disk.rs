//! The store in a folder.

use std::fs;
use std::io::ErrorKind;

use quoridor_persistence::{DiskStore, MAX_SAVE_BYTES, Store};
use tempfile::tempdir;

#[test]
fn replaces_only_what_it_expects() {
    let root = tempdir().unwrap();
    let folder = root.path().join("not yet/hère");
    let mut store = DiskStore::open(&folder).unwrap();
    fs::write(folder.join("save.tmp"), "left by a crash").unwrap();
    assert!(store.replace("a", None, b"1").unwrap());
    assert!(!store.replace("a", None, b"2").unwrap());
    assert!(!store.replace("a", Some(b"0"), b"2").unwrap());
    assert_eq!(fs::read(folder.join("a")).unwrap(), b"1");
    assert!(store.replace("a", Some(b"1"), b"2").unwrap());
    assert_eq!(store.read("a").unwrap().unwrap(), b"2");
    assert!(!folder.join("save.tmp").exists());
}

#[test]
fn one_writer_at_a_time() {
    let folder = tempdir().unwrap();
    let first = DiskStore::open(folder.path()).unwrap();
    assert!(DiskStore::open(folder.path()).unwrap_err().to_string().contains("in use"));
    drop(first);
    DiskStore::open(folder.path()).unwrap();
}

#[test]
fn a_guest_keeps_no_owner_out_and_leaves_it_the_save() {
    let folder = tempdir().unwrap();
    let mut guest = DiskStore::guest(folder.path());
    assert!(guest.replace("save.bin", None, b"1").unwrap());
    let _owner = DiskStore::open(folder.path()).unwrap();
    assert!(guest.replace("a", None, b"1").unwrap());
    let refusal = guest.replace("save.bin", Some(b"1"), b"2").unwrap_err();
    assert!(refusal.to_string().contains("in use"), "{refusal}");
}

#[test]
fn guests_that_write_at_once_undo_none_of_each_others_work() {
    let folder = tempdir().unwrap();
    let add_bytes = || {
        let mut guest = DiskStore::guest(folder.path());
        let mut added = 0;
        while added < 25 {
            let old = guest.read("a").unwrap();
            let new = [old.as_deref().unwrap_or_default(), b"x"].concat();
            added += usize::from(guest.replace("a", old.as_deref(), &new).unwrap());
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(add_bytes)));
    assert_eq!(fs::read(folder.path().join("a")).unwrap().len(), 100);
}

#[test]
fn a_reader_creates_nothing() {
    let root = tempdir().unwrap();
    let mut store = DiskStore::read_only(root.path().join("home"));
    assert_eq!(store.read("a").unwrap(), None);
    assert!(store.replace("a", None, b"1").is_err());
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 0);
}

#[test]
fn an_unusable_folder_is_tried_again_and_locked_late() {
    let root = tempdir().unwrap();
    let obstacle = root.path().join("obstacle");
    let folder = obstacle.join("home");
    fs::write(&obstacle, "a file").unwrap();
    let mut first = DiskStore::open(&folder).unwrap();
    let mut second = DiskStore::open(&folder).unwrap();
    assert_eq!(first.read("a").unwrap(), None);
    assert!(first.replace("a", None, b"1").unwrap_err().to_string().contains("obstacle"));
    let error = DiskStore::open(&obstacle).unwrap().replace("a", None, b"1").unwrap_err();
    assert!(error.to_string().ends_with("obstacle: not a directory"), "{error}");

    fs::remove_file(&obstacle).unwrap();
    assert!(first.replace("a", None, b"1").unwrap());
    assert!(second.replace("b", None, b"1").unwrap_err().to_string().contains("in use"));
}

#[cfg(unix)]
#[test]
fn a_deleted_folder_is_made_and_locked_again() {
    let root = tempdir().unwrap();
    let folder = root.path().join("home");
    let mut store = DiskStore::open(&folder).unwrap();
    fs::remove_dir_all(&folder).unwrap();
    assert!(store.replace("a", None, b"1").unwrap());
    assert!(DiskStore::open(&folder).is_err());
}

#[test]
#[cfg(unix)]
fn a_folder_that_another_game_has_made_again_is_that_games() {
    let root = tempdir().unwrap();
    let folder = root.path().join("home");
    let mut first = DiskStore::open(&folder).unwrap();
    fs::remove_dir_all(&folder).unwrap();
    let second = DiskStore::open(&folder).unwrap();
    assert!(first.replace("a", None, b"1").unwrap_err().to_string().contains("in use"));
    drop(second);
    assert!(first.replace("a", None, b"1").unwrap());
}

#[test]
fn names_are_letters_digits_dots_and_hyphens() {
    let folder = tempdir().unwrap();
    let mut store = DiskStore::open(folder.path()).unwrap();
    assert!(store.replace("save.damaged-1.bin", None, b"1").unwrap());
    for name in ["", ".hidden", "..", "../outside", "a/b", "a b", "é", "lock", "save.tmp"] {
        let errors = [store.read(name).unwrap_err(), store.replace(name, None, b"1").unwrap_err()];
        assert_eq!(errors.map(|error| error.kind()), [ErrorKind::InvalidInput; 2], "{name}");
    }
}

#[test]
fn the_largest_save_reads_back() {
    let (folder, largest) = (tempdir().unwrap(), vec![7; MAX_SAVE_BYTES]);
    let mut store = DiskStore::open(folder.path()).unwrap();
    assert!(store.replace("a", None, &largest).unwrap());
    assert_eq!(store.read("a").unwrap(), Some(largest));
}

#[test]
fn what_cannot_be_a_save_is_an_error_not_an_absence() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    fs::write(folder.path().join("huge"), vec![0; MAX_SAVE_BYTES + 1]).unwrap();
    let mut store = DiskStore::open(folder.path()).unwrap();
    for name in ["folder", "huge"] {
        assert!(store.read(name).is_err(), "{name}");
        assert!(store.replace(name, None, b"1").is_err(), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_named_pipe_in_place_of_the_lock_is_an_error_and_no_wait() {
    let folder = tempdir().unwrap();
    std::process::Command::new("mkfifo").arg(folder.path().join("lock")).status().unwrap();
    let error = DiskStore::open(folder.path()).unwrap().replace("a", None, b"1").unwrap_err();
    assert!(error.to_string().contains("not a regular file"), "{error}");
}
