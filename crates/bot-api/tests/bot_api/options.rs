//! Options that a bot declares, and those given beside its name.

use quoridor_bot_api::{Bot, BotError, Context, OptionError, OptionSpec, Random, Registry, Report};
use quoridor_rules::Game;

/// Fails with a list of all that it has been given.
struct Recorder(Vec<String>);

impl Bot for Recorder {
    fn choose(&mut self, _: &mut Context<'_>) -> Result<Report, BotError> {
        Err(BotError::Failed(self.0.join(" ")))
    }

    fn options(&self) -> Vec<OptionSpec> {
        vec![
            OptionSpec::integer("Depth", 2, -1..=9),
            OptionSpec::switch("Walls", true),
            OptionSpec::choice("Style", "Calm", ["Calm", "Wild"]),
            OptionSpec::text("Book File", ""),
        ]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.0.push(format!("{name}={value}"));
        Ok(())
    }
}

fn outcome(spec: &str, pairs: &[(&str, &str)]) -> String {
    let mut registry = Registry::new();
    registry
        .register("bot", |options| {
            let taken = (options.take::<f64>("c")?, options.take::<f64>("C")?);
            Ok(Box::new(Recorder(vec![format!("{taken:?}")])))
        })
        .register("text", |options| Ok(Box::new(Recorder(vec![options.take_text().to_owned()]))));
    let pairs: Vec<_> = pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let (game, mut random) = (Game::default(), Random::new(0));
    match registry.create_with(spec, &pairs) {
        Ok(mut bot) => bot.choose(&mut Context::new(&game, &mut random)).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn extra_pairs_reach_the_factory_and_then_the_bot() {
    assert_eq!(outcome("bot", &[("C", "1.5")]), "(None, Some(1.5))");
    assert_eq!(
        outcome("bot:depth=+9,c=2", &[("WALLS", "False"), ("style", "wild")]),
        "(Some(2.0), None) Depth=9 Walls=false Style=Wild"
    );
    assert_eq!(outcome("text:run a=1", &[("book file", "a,b=c")]), "run a=1 Book File=a,b=c");
}

#[test]
fn a_wrong_option_is_refused_with_its_cause() {
    for (spec, name, value, cause) in [
        ("bot", "width", "1", "its options are: c, C, Depth, Walls, Style, Book File"),
        ("bot", "depth", "10", r#"it takes a whole number from -1 to 9, not "10""#),
        ("bot", "depth", "1.5", r#"it takes a whole number from -1 to 9, not "1.5""#),
        ("bot", "depth", "", "it needs a value, as in depth=1"),
        ("bot", "walls", "2", r#"it takes true or false, not "2""#),
        ("bot", "style", "odd", r#"it takes one of Calm, Wild, not "odd""#),
        ("bot", "book file", "a\nquit", r#"it takes a line of text, not "a\nquit""#),
        ("bot:depth=1", "DEPTH", "2", "it is given twice"),
        ("bot:c=1", "c", "2", "it is given twice"),
    ] {
        let error = outcome(spec, &[(name, value)]);
        assert!(error.ends_with(cause), "{error}");
    }
}

#[test]
fn only_an_optional_number_can_be_cleared() {
    let optional = OptionSpec::optional_integer("Nodes", Some(5), 1..=9);
    assert_eq!(optional.parse_optional::<u8>(""), Ok(None));
    assert_eq!(optional.parse_optional::<u8>("9"), Ok(Some(9)));
    assert!(optional.parse_optional::<u8>("0").is_err());
    assert!(OptionSpec::integer("Hash", 5, 1..=9).parse_optional::<u8>("").is_err());
}
