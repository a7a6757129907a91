//! Making bots from names and options.

use quoridor_bot_api::{Bot, BotError, Context, Random, Registry, Report};
use quoridor_rules::Game;

/// Fails with the text that it was made with.
struct Echo(String);

impl Bot for Echo {
    fn choose(&mut self, _: &mut Context<'_>) -> Result<Report, BotError> {
        Err(BotError::Failed(self.0.clone()))
    }
}

fn outcome(spec: &str) -> String {
    let mut registry = Registry::new();
    registry
        .register("plain", |_| Ok(Box::new(Echo("old".into()))))
        .register("pairs", |options| {
            let values = (options.take::<u8>("a")?, options.take::<u8>("b")?);
            Ok(Box::new(Echo(format!("{values:?}"))))
        })
        .register("text", |options| Ok(Box::new(Echo(options.take_text().into()))))
        .register("pairs:a=9", |_| Ok(Box::new(Echo("whole".into()))))
        .register("plain", |_| Ok(Box::new(Echo("new".into()))));
    let (game, mut random) = (Game::default(), Random::new(0));
    match registry.create(spec) {
        Ok(mut bot) => bot.choose(&mut Context::new(&game, &mut random)).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn names_and_options() {
    for (spec, expected) in [
        ("plain", "new"),
        ("pairs", "(None, None)"),
        ("pairs:b=2,a=1", "(Some(1), Some(2))"),
        ("pairs:a=9", "whole"),
        ("text:run --a=1,b:c", "run --a=1,b:c"),
        (
            "nobody\x1b",
            r#"there is no bot "nobody\u{1b}"; the bots are: plain, pairs, text, pairs:a=9"#,
        ),
        ("plain:a=1", r#"the bot plain has no option "a"; its options are: none"#),
        ("pairs:c=1", r#"the bot pairs has no option "c"; its options are: a, b"#),
        ("pairs:", r#"the bot pairs has no option ""; its options are: a, b"#),
        ("pairs:a", "the option a of the bot pairs is wrong: it needs a value, as in a=1"),
        ("pairs:a=1,a=2", "the option a of the bot pairs is wrong: it is given twice"),
        ("pairs:a=x", "the option a of the bot pairs is wrong: invalid digit found in string"),
    ] {
        assert_eq!(outcome(spec), expected);
    }
    let text = "x".repeat(4096 - "text:".len());
    assert_eq!(outcome(&format!("text:{text}")), text);
    assert!(outcome(&format!("text:{text}x")).contains("at most 4096 bytes"));
}

#[test]
fn a_clone_keeps_its_own_names() {
    let registry = Registry::new();
    let mut clone = registry.clone();
    clone.register("echo", |_| Ok(Box::new(Echo(String::new()))));
    assert_eq!((registry.names().count(), clone.names().count()), (0, 1));
}

#[test]
fn picks_are_even() {
    let (mut random, mut counts) = (Random::new(3), [0; 3]);
    for _ in 0..3000 {
        counts[random.pick(0..3).unwrap()] += 1;
    }
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    assert_eq!(random.pick(0..0), None);
}
