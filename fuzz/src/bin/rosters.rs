//! The roster of a tournament.

#![no_main]

use std::path::Path;

use quoridor_fuzz::assert_printable;
use quoridor_sim::Roster;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Roster::parse(bytes, Path::new("roster.toml")) {
        Ok(roster) => {
            let entrants = roster.entrants();
            assert!((2..=256).contains(&entrants.len()));
            assert!(entrants.is_sorted_by(|one, other| one.name < other.name));
            for entrant in entrants {
                assert_printable(&entrant.name);
                assert!(entrant.folder.is_dir());
            }
        }
        Err(why) => assert_printable(&why),
    }
});
