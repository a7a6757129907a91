//! Moving a whole profile to another device.

use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;
use quoridor_session::{NewGame, Owner, RestoreError, Session};

use crate::format_2::describe_all;
use crate::{analyses, analysis, decide, import, mv, new_device, open_dated, seats, tally};

fn restore(session: &mut Session, from: &mut Session) {
    assert_eq!(session.restore(&from.backup().bytes).unwrap().problems, [""; 0]);
}

fn used_device() -> Session {
    let mut session = new_device();
    decide(&mut session, &NewGame::rated(), true);
    decide(&mut session, &NewGame::against("hard"), false);
    import(&mut session, "[Event \"Club\"] 1. e2 {bold} 1-0", Owner::Anybody);
    session.add_puzzle_result(5, 900, true);
    session.keep_analysis(&analysis("Reed", "c3h"), None).unwrap();
    session.start(&seats("human,human").with_first(Player::One), 1).unwrap();
    session.play(mv("e2")).unwrap();
    session
}

fn moves(session: &Session) -> Option<usize> {
    session.unfinished().map(|table| table.game().moves().len())
}

#[test]
fn everything_moves_and_a_second_time_changes_nothing() {
    let (mut old, store) = (used_device(), MemoryStore::new());
    restore(&mut open_dated(&store), &mut old);
    let mut new = open_dated(&store);
    let mut expected = describe_all(&mut old);
    expected.retain(|line| !line.starts_with("finished") && !line.starts_with("choices"));
    assert_eq!(describe_all(&mut new), expected);
    assert!(new.has_tried_puzzle(5) && analyses(&mut new) == ["Reed: 1. c3h *"]);

    let before = store.contents();
    let again = new.restore(&old.backup().bytes).unwrap();
    assert_eq!((again.games, again.results, again.analyses), (0, 0, 0));
    assert!(!again.has_game_in_progress && !again.leaves_game_in_progress);
    assert_eq!(store.contents(), before);
}

#[test]
fn a_deleted_game_comes_back_and_its_result_counts_once() {
    let mut session = used_device();
    let (backup, before) = (session.backup(), session.rating().clone());
    session.delete_past_games().unwrap();
    let mut other = new_device();
    restore(&mut other, &mut session);
    assert_eq!((other.past_games().items.len(), other.rating()), (0, &before));
    assert_eq!(session.restore(&backup.bytes).unwrap().games, 3);
    assert_eq!((session.rating(), tally(&session, "hard")), (&before, (0, 1)));
}

#[test]
fn a_reset_outlasts_an_older_backup() {
    let mut session = used_device();
    let backup = session.backup();
    session.reset_statistics();
    decide_against_easy(&mut session);
    session.restore(&backup.bytes).unwrap();
    assert_eq!((tally(&session, "hard"), tally(&session, "easy")), ((0, 0), (1, 0)));
}

#[test]
fn a_reset_elsewhere_leaves_the_results_that_it_never_saw() {
    let (mut here, mut there) = (new_device(), new_device());
    decide(&mut here, &NewGame::against("easy"), false);
    decide(&mut there, &NewGame::against("hard"), false);
    there.reset_statistics();
    restore(&mut here, &mut there);
    restore(&mut there, &mut here);
    for session in [here, there] {
        assert_eq!((tally(&session, "hard"), tally(&session, "easy")), ((0, 0), (0, 1)));
    }
}

#[test]
fn a_friends_copy_of_a_game_adds_its_notes_but_does_not_turn_the_board() {
    let mut session = new_device();
    import(&mut session, "1. e2 e8 1-0", Owner::Anybody);
    import(&mut session, "[Bottom \"player 2\"] 1. e2 {bold} e8 1-0", Owner::Anybody);
    let record = session.past_games().items[0].to_record();
    assert!(record.tag("Bottom").is_none() && record.movetext().contains("bold"), "{record}");
}

fn decide_against_easy(session: &mut Session) {
    let _ = session.abandon();
    decide(session, &NewGame::against("easy"), true);
}

#[test]
fn the_later_version_of_an_analysis_stands_and_one_changed_on_both_sides_is_kept_twice() {
    let (mut old, mut new) = (used_device(), new_device());
    let first_backup = old.backup();
    restore(&mut new, &mut old);
    let change = |session: &mut Session, moves| {
        let earlier = session.analyses().items.remove(0);
        session.keep_analysis(&analysis("Reed", moves), Some(&earlier)).unwrap();
    };
    change(&mut old, "c3h a3h");
    restore(&mut new, &mut old);
    new.restore(&first_backup.bytes).unwrap();
    assert_eq!(analyses(&mut new), ["Reed: 1. c3h a3h *"]);

    change(&mut old, "c3h e8");
    change(&mut new, "c3h d9");
    restore(&mut new, &mut old);
    assert_eq!(analyses(&mut new), ["Reed: 1. c3h d9 *", "Reed: 1. c3h e8 *"]);
}

#[test]
fn the_game_in_progress_follows_the_person_and_displaces_no_other() {
    let (mut phone, mut laptop) = (used_device(), new_device());
    let first_backup = phone.backup();
    restore(&mut laptop, &mut phone);
    laptop.play(mv("e8")).unwrap();
    restore(&mut phone, &mut laptop);
    phone.restore(&first_backup.bytes).unwrap();
    assert_eq!(moves(&phone), Some(2));

    laptop.resign(Player::One).unwrap();
    restore(&mut phone, &mut laptop);
    phone.restore(&first_backup.bytes).unwrap();
    assert_eq!(moves(&phone), None);

    let mut busy = new_device();
    busy.start(&seats("human,human"), 2).unwrap();
    assert!(busy.restore(&first_backup.bytes).unwrap().leaves_game_in_progress);
    assert_eq!(moves(&busy), Some(0));
}

#[test]
fn a_game_that_is_finished_on_two_devices_counts_as_it_first_ended() {
    let (mut phone, mut laptop) = (new_device(), new_device());
    phone.start(&NewGame::against("easy"), 1).unwrap();
    restore(&mut laptop, &mut phone);
    phone.resign(Player::One).unwrap();
    laptop.lose_on_time(Player::Two).unwrap();
    restore(&mut laptop, &mut phone);
    assert_eq!((tally(&laptop, "easy"), laptop.past_games().items.len()), ((0, 1), 2));
}

#[test]
fn a_damaged_backup_gives_the_rest_and_says_so() {
    let bytes = used_device().backup().bytes;
    let mut flipped = bytes.clone();
    flipped[bytes.len() - 40] ^= 1;
    for (damaged, games) in [(&flipped[..], 2), (&bytes[..bytes.len() - 21], 3)] {
        let restored = new_device().restore(damaged).unwrap();
        assert_eq!((restored.games, restored.problems.len()), (games, 1), "{restored:?}");
    }
}

#[test]
fn other_files_are_refused() {
    let store = MemoryStore::new();
    open_dated(&store).start(&NewGame::rated(), 1).unwrap();
    let newer = b"QUORIDOR\xff\0\0\0\0\0\0\0\x13\x5d\x6a\x97";
    for (file, why) in [
        (&b""[..], RestoreError::NotABackup),
        (b"QUORIDOR club\n1. e2 1-0", RestoreError::NotABackup),
        (&store.contents()["save.bin"], RestoreError::NotABackup),
        (newer, RestoreError::Newer),
    ] {
        assert_eq!(new_device().restore(file).unwrap_err(), why);
    }
    assert!(new_device().restore(&new_device().backup().bytes).is_ok());
}

#[test]
fn games_for_several_volumes_are_merged_with_those_that_are_here() {
    let device = |rounds: std::ops::Range<u32>, comment: &str| {
        let games = rounds.map(|round| format!("[Round \"{round}\"] 1. e2 {comment} 1-0"));
        let mut session = new_device();
        import(&mut session, &games.collect::<Vec<_>>().join("\n\n"), Owner::Anybody);
        session
    };
    let (mut here, backup) = (device(0..150, ""), device(100..350, "{bold}").backup());
    assert_eq!(here.restore(&backup.bytes).unwrap().games, 250);
    assert_eq!(here.restore(&backup.bytes).unwrap().games, 0);
    let games = crate::exports(&mut here);
    assert_eq!((games.len(), games.iter().filter(|it| it.contains("bold")).count()), (350, 250));
}

/// It runs itself again, in a process that has too little memory.
#[cfg(target_os = "linux")]
#[test]
fn a_merge_that_does_not_fit_in_memory_is_refused() {
    const CAPPED: &str = "QUORIDOR_TEST_IS_CAPPED";
    if std::env::var_os(CAPPED).is_none() {
        let output = std::process::Command::new("sh")
            .args(["-c", r#"ulimit -v 400000 && exec "$0" does_not_fit_in_memory"#])
            .arg(std::env::current_exe().unwrap())
            .env(CAPPED, "1")
            .output()
            .unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    // Any entry stands for a game here, since the refusal comes before one is decoded.
    let (store, entry) = (MemoryStore::new(), new_device().backup().bytes);
    for number in 1..=8 {
        store.insert(&format!("games-{number}.bin"), &entry.repeat(40_000));
    }
    let before = store.contents();
    let refusal = open_dated(&store).restore(&used_device().backup().bytes).unwrap_err();
    assert!(matches!(refusal, RestoreError::OutOfMemory(_)) && store.contents() == before);
}
