//! Damage, crashes, other versions and other writers.

use std::io;

use quoridor_persistence::{
    Damage, Format, LoadError, MAX_SAVE_BYTES, MemoryStore, Payload, SaveError, Store, Vault,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Note(String);

impl Format for Note {
    const VERSION: u32 = 1;
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct StarredNote(String, bool);

impl Format for StarredNote {
    const VERSION: u32 = 2;

    fn migrate(old: Payload<'_>) -> Result<Self, Damage> {
        old.decode().map(|Note(text)| Self(text, false))
    }
}

fn note(text: &str) -> Note {
    Note(text.to_owned())
}

fn open(store: &MemoryStore) -> (Vault<Note>, Option<Note>) {
    Vault::open(store.clone()).unwrap()
}

fn store_after(texts: &[&str]) -> MemoryStore {
    let store = MemoryStore::new();
    let (mut vault, _) = open(&store);
    for text in texts {
        vault.save(&note(text)).unwrap();
    }
    store
}

fn holds(store: &MemoryStore, bytes: &[u8]) -> bool {
    store.contents().values().any(|found| found == bytes)
}

/// Fails the writes whose number, from 0, `fails` picks: before or after they take effect.
struct Faulty<F> {
    store: MemoryStore,
    writes: usize,
    fails: F,
    after_writing: bool,
}

impl<F: Fn(usize) -> bool + Send> Store for Faulty<F> {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.store.read(name)
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        self.writes += 1;
        if !(self.fails)(self.writes - 1) {
            return self.store.replace(name, old, new);
        }
        if std::mem::take(&mut self.after_writing) {
            self.store.replace(name, old, new)?;
        }
        Err(io::Error::other("disk full"))
    }
}

#[test]
fn the_envelope_keeps_its_layout() {
    let expected = b"QUORIDOR\x01\0\0\0\x03\0\0\0\x02hi\x39\xd5\xc0\x33";
    assert_eq!(store_after(&["hi"]).contents()["save.bin"], expected);
}

#[test]
fn every_cut_and_flipped_bit_falls_back_and_keeps_the_original() {
    let good = store_after(&["new"]).contents()["save.bin"].clone();
    let cuts = (0..good.len()).map(|length| good[..length].to_vec());
    let flips = (0..good.len() * 8).map(|bit| {
        let mut bytes = good.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    for damaged in cuts.chain(flips).chain([[&good[..], b"\n"].concat()]) {
        let store = store_after(&["old", "new"]);
        store.insert("save.bin", &damaged);
        let before = store.contents();
        let (mut vault, found) = open(&store);
        assert_eq!(found, Some(note("old")));
        assert!(vault.recovery().unwrap().used_previous);
        assert_eq!(store.contents(), before, "opening must not write");

        vault.save(&note("next")).unwrap();
        let kept_as = vault.recovery().unwrap().kept_as.clone().unwrap();
        assert_eq!(store.contents()[&kept_as], damaged);
        assert_eq!(store.contents()["save.previous.bin"], before["save.previous.bin"]);
        assert_eq!(open(&store).1, Some(note("next")));
    }
}

#[test]
fn no_damaged_save_is_ever_lost() {
    let store = MemoryStore::new();
    store.insert("save.damaged-1.bin", b"from last year");
    store.insert("save.bin", b"junk");
    store.insert("save.previous.bin", b"more junk");
    let (mut vault, found) = open(&store);
    assert_eq!(found, None);
    vault.save(&note("a")).unwrap();
    vault.save(&note("b")).unwrap();
    assert_eq!(
        vault.recovery().unwrap().to_string(),
        "the save is damaged (it does not start like a save); there is no earlier one to go back \
         to; the damaged one is kept as save.damaged-2.bin"
    );
    for bytes in ["from last year", "junk", "more junk"] {
        assert!(holds(&store, bytes.as_bytes()), "{bytes}");
    }
}

#[test]
fn a_missing_save_falls_back_but_an_empty_store_is_no_damage() {
    let store = MemoryStore::new();
    assert_eq!(open(&store).0.recovery(), None);
    store.insert("save.previous.bin", &store_after(&["old"]).contents()["save.bin"]);
    let (vault, found) = open(&store);
    assert_eq!(found, Some(note("old")));
    assert_eq!(vault.recovery().unwrap().damage, Damage::Missing);
}

#[test]
fn a_crash_at_any_write_loses_no_confirmed_save() {
    let texts = ["a", "b", "c"];
    for (crash, after_writing) in (0..7).flat_map(|n| [(n, false), (n, true)]) {
        let store = store_after(&["old", "new"]);
        store.insert("save.bin", b"junk");
        let fails = move |write| write >= crash;
        let faulty = Faulty { store: store.clone(), writes: 0, fails, after_writing };
        let (mut vault, _) = Vault::open(faulty).unwrap();
        let confirmed = texts.iter().take_while(|text| vault.save(&note(text)).is_ok()).count();

        let Note(found) = open(&store).1.unwrap();
        let allowed = &["old", "a", "b", "c", "c"][confirmed..confirmed + 2];
        assert!(allowed.contains(&found.as_str()), "{found} after a crash at write {crash}");
        assert!(holds(&store, b"junk"));

        store.insert("save.bin", b"junk again");
        assert!(open(&store).1.is_some(), "no spare after a crash at write {crash}");
    }
}

#[test]
fn a_refused_write_is_made_up_by_the_next() {
    for after_writing in [false, true] {
        let store = store_after(&["old"]);
        let fails = |write| write == 0;
        let faulty = Faulty { store: store.clone(), writes: 0, fails, after_writing };
        let (mut vault, _) = Vault::open(faulty).unwrap();
        assert_eq!(vault.save(&note("a")).unwrap_err().to_string(), "disk full");
        vault.save(&note("b")).unwrap();
        assert_eq!(open(&store).1, Some(note("b")));
    }
}

#[test]
fn damage_during_play_is_set_aside_and_is_no_conflict() {
    let store = store_after(&["old"]);
    let (mut vault, _) = open(&store);
    store.insert("save.bin", b"junk");
    vault.save(&note("new")).unwrap();
    assert_eq!(open(&store).1, Some(note("new")));
    assert!(holds(&store, b"junk"));
}

#[test]
fn a_writer_who_slips_in_during_a_save_still_wins() {
    let (store, theirs) = (store_after(&["old"]), store_after(&["theirs"]).contents());
    let shared = store.clone();
    let fails = move |_| {
        shared.insert("save.bin", &theirs["save.bin"]);
        false
    };
    let racing = Faulty { store: store.clone(), writes: 0, fails, after_writing: false };
    let (mut vault, _) = Vault::open(racing).unwrap();
    assert!(matches!(vault.save(&note("mine")), Err(SaveError::Conflict)));
    assert_eq!(open(&store).1, Some(note("theirs")));
}

#[test]
fn a_second_writer_changes_nothing_until_it_reloads() {
    for history in [&[][..], &["old"]] {
        let store = store_after(history);
        let (mut first, mut second) = (open(&store).0, open(&store).0);
        first.save(&note("a")).unwrap();
        first.save(&note("b")).unwrap();
        let before = store.contents();
        for _ in 0..2 {
            assert!(matches!(second.save(&note("x")), Err(SaveError::Conflict)));
        }
        assert_eq!(store.contents(), before);
        assert_eq!(second.reload().unwrap(), Some(note("b")));
        second.save(&note("c")).unwrap();
        assert!(matches!(first.save(&note("x")), Err(SaveError::Conflict)));
    }
}

#[test]
fn an_older_version_migrates_and_a_newer_one_is_refused() {
    let store = store_after(&["old"]);
    let (mut vault, found) = Vault::<StarredNote>::open(store.clone()).unwrap();
    assert_eq!(found, Some(StarredNote("old".into(), false)));
    vault.save(&StarredNote("new".into(), true)).unwrap();

    let refused = || Vault::<Note>::open(store.clone()).unwrap_err();
    assert!(matches!(refused(), LoadError::Newer { found: 2, supported: 1, .. }));
    vault.save(&StarredNote("newer".into(), true)).unwrap();
    store.insert("save.bin", b"junk");
    assert!(matches!(refused(), LoadError::Newer { .. }));
}

#[test]
fn a_migration_is_told_the_version_and_without_one_the_save_is_damaged() {
    #[derive(Serialize, Deserialize)]
    struct Third(u32);
    impl Format for Third {
        const VERSION: u32 = 3;

        fn migrate(old: Payload<'_>) -> Result<Self, Damage> {
            Ok(Self(old.version()))
        }
    }
    #[derive(Serialize, Deserialize)]
    struct Forgetful(String);
    impl Format for Forgetful {
        const VERSION: u32 = 2;
    }

    let store = store_after(&["old"]);
    let (vault, found) = Vault::<Forgetful>::open(store.clone()).unwrap();
    assert!(found.is_none());
    assert_eq!(vault.recovery().unwrap().damage, Damage::Contents("there is no format 1".into()));

    let version = || Vault::<Third>::open(store.clone()).unwrap().1.unwrap().0;
    assert_eq!(version(), 1);
    Vault::open(store.clone()).unwrap().0.save(&StarredNote("new".into(), true)).unwrap();
    assert_eq!(version(), 2);
}

#[test]
fn an_intact_envelope_with_wrong_contents_is_damage() {
    #[derive(Serialize, Deserialize)]
    struct Numbers(u64, u64);
    impl Format for Numbers {
        const VERSION: u32 = 1;
    }
    // Read as a string: an absurd length, then an empty one with a byte to spare.
    for numbers in [Numbers(u64::MAX, 0), Numbers(1 << 40, 0), Numbers(0, 0)] {
        let store = MemoryStore::new();
        Vault::open(store.clone()).unwrap().0.save(&numbers).unwrap();
        let (vault, found) = open(&store);
        assert_eq!(found, None);
        assert!(matches!(vault.recovery().unwrap().damage, Damage::Contents(_)));
    }
}

#[test]
fn the_size_limit_holds_both_ways() {
    let store = MemoryStore::new();
    let (mut vault, _) = open(&store);
    let largest = "x".repeat(MAX_SAVE_BYTES - 25);
    assert!(matches!(vault.save(&Note(format!("{largest}x"))), Err(SaveError::TooLarge)));
    vault.save(&note(&largest)).unwrap();
    assert_eq!(store.contents()["save.bin"].len(), MAX_SAVE_BYTES);
    assert_eq!(open(&store).1, Some(Note(largest)));

    store.insert("save.bin", &vec![0; MAX_SAVE_BYTES + 1]);
    assert!(matches!(Vault::<Note>::open(store), Err(LoadError::Store(_))));
}

#[test]
fn a_save_loads_however_much_it_grows_in_memory() {
    #[derive(Serialize, Deserialize)]
    struct Wide(Vec<u128>);
    impl Format for Wide {
        const VERSION: u32 = 1;
    }
    let (store, count) = (MemoryStore::new(), MAX_SAVE_BYTES - 25);
    Vault::open(store.clone()).unwrap().0.save(&Wide(vec![0; count])).unwrap();
    assert_eq!(store.contents()["save.bin"].len(), MAX_SAVE_BYTES);
    assert_eq!(Vault::<Wide>::open(store).unwrap().1.map(|wide| wide.0.len()), Some(count));
}
