//! The `option` lines of an outside engine.

#![no_main]

use quoridor_bot_api::OptionKind;
use quoridor_fuzz::assert_printable;

// This is private, and the public way to an engine's replies starts a process for each.
#[path = "../../../crates/protocol/src/ugi/option.rs"]
mod option;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for declared in text.lines().filter_map(option::read) {
        assert_printable(&declared.name());
        assert_printable(declared.kind());
        let line = option::write(&declared).unwrap();
        assert_printable(&line);
        assert_eq!(option::read(&line).as_ref(), Some(&declared));

        let OptionKind::Integer { min, .. } = declared.kind() else { continue };
        let Ok(value) = declared.parse::<String>(&min.to_string()) else { continue };
        assert_eq!(option::with_default(&declared, &value).name(), declared.name());
        let setting = option::write_setting("It", &value);
        let words: Vec<_> = setting.split_whitespace().skip(1).collect();
        assert_eq!(option::read_value(&declared, &option::read_setting(&words).unwrap().1), value);
    }
});
