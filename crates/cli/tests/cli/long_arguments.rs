//! An error repeats only the start of a very long argument, so that its cause stays in sight.

use crate::Home;

#[test]
fn a_refusal_is_one_short_line() {
    let long = format!("a\n{}", "x".repeat(20_000));
    for (args, cause) in [
        ("import @", "cannot read"),
        ("merge @", "cannot read"),
        ("sim runner blocker --book @", "cannot read"),
        ("sim runner blocker --with @", "it takes a bot's number"),
        ("sim runner blocker --with 1:@=1", "the keys are"),
        ("sim runner blocker --with 1:ms=@", "invalid digit"),
    ] {
        let run = Home::new().run(&args.replace('@', &long), "");
        assert!(matches!(run.code, Some(1 | 2)) && run.err.contains(cause), "{args}: {run:?}");
        assert!(run.err.len() < 2000 && run.err.lines().count() == 1, "{args}: {run:?}");
    }
}
