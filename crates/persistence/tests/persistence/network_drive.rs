//! Disks that offer no locks or no syncing, and disks that fail. Linux can be told to answer one
//! thread's system calls as such a disk would.

#![cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]

use std::path::Path;
use std::{fs, io, thread};

use libc::{EDQUOT, EINVAL, EIO, ENOLCK, ENOSPC, ENOSYS, EOPNOTSUPP, SYS_flock, SYS_fsync};
use quoridor_persistence::{DiskStore, FileLock, Store};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use tempfile::tempdir;

/// Runs `work` on a thread where the system call `call` always fails with `errno`.
fn with_failing<T: Send>(call: i64, errno: i32, work: impl FnOnce() -> T + Send) -> T {
    let filter = SeccompFilter::new(
        [(call, Vec::new())].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(errno as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let program = BpfProgram::try_from(filter.unwrap()).unwrap();
    thread::scope(|scope| {
        let worker = scope.spawn(|| {
            seccompiler::apply_filter(&program).unwrap();
            work()
        });
        worker.join().unwrap()
    })
}

/// Changes the file `a` from `old` to `new`, with that system call failing.
fn replace_with_failing(call: i64, errno: i32, folder: &Path) -> io::Result<bool> {
    fs::write(folder.join("a"), "old").unwrap();
    with_failing(call, errno, || {
        DiskStore::open(folder).unwrap().replace("a", Some(b"old"), b"new")
    })
}

/// The names of the files that are not locks.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !["lock", "write.lock"].contains(&name.as_str()));
    names.sort();
    names
}

#[test]
fn a_disk_without_locks_or_syncing_still_saves() {
    for call in [SYS_flock, SYS_fsync] {
        for errno in [ENOLCK, EOPNOTSUPP, ENOSYS, EINVAL] {
            let folder = tempdir().unwrap();
            assert!(replace_with_failing(call, errno, folder.path()).unwrap());
            assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"new");
            assert_eq!(names_in(folder.path()), ["a"]);
        }
    }
}

#[test]
fn a_broken_or_full_disk_is_an_error_and_the_old_save_stays() {
    for call in [SYS_flock, SYS_fsync] {
        for errno in [EIO, ENOSPC, EDQUOT] {
            let folder = tempdir().unwrap();
            let error = replace_with_failing(call, errno, folder.path()).unwrap_err();
            assert!(error.to_string().ends_with(&format!("(os error {errno})")), "{error}");
            assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"old");
            assert_eq!(names_in(folder.path()), ["a"]);
        }
    }
}

#[test]
fn without_locks_a_second_writer_undoes_nothing() {
    let folder = tempdir().unwrap();
    let in_progress = folder.path().join("save.tmp");
    fs::write(&in_progress, "another game's write").unwrap();
    with_failing(SYS_flock, ENOLCK, || {
        let mut first = DiskStore::open(folder.path()).unwrap();
        let mut second = DiskStore::open(folder.path()).unwrap();
        assert!(first.replace("a", None, b"first").unwrap());
        assert!(!second.replace("a", None, b"second").unwrap());
    });
    assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"first");
    assert_eq!(fs::read(in_progress).unwrap(), b"another game's write");
}

#[test]
fn waiting_for_a_lock_follows_the_same_rule() {
    let folder = tempdir().unwrap();
    let acquire = || FileLock::acquire(&folder.path().join("lock"));
    with_failing(SYS_flock, ENOLCK, acquire).unwrap();
    assert_eq!(with_failing(SYS_flock, EIO, acquire).unwrap_err().raw_os_error(), Some(EIO));

    let _held = acquire().unwrap();
    assert!(DiskStore::open(folder.path()).is_err());
}
