//! A bot's name with its options, and the command of an outside engine, which is never started.

#![no_main]

use quoridor_bot_api::{Context, Limits, Random};
use quoridor_fuzz::assert_printable;
use quoridor_protocol::UgiCommand;
use quoridor_rules::Game;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(why) = UgiCommand::parse(text) {
        assert_printable(&why);
    }
    let registry = quoridor_bots::registry();
    let mut bot = match registry.create(text) {
        Ok(bot) => bot,
        Err(why) => return assert_printable(&why),
    };

    let (name, options) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
    assert!(registry.names().any(|known| known == name));
    let (mut keys, mut megabytes) = (Vec::new(), 16);
    for option in options.into_iter().flat_map(|options| options.split(',')) {
        let (key, value) = option.split_once('=').unwrap();
        let key = key.to_ascii_lowercase();
        let value: u64 = value.parse().unwrap();
        assert!(name == "expert" && ["nodes", "depth", "ms", "hash"].contains(&key.as_str()));
        assert!(value > 0 && !keys.contains(&key));
        megabytes = if key == "hash" { value } else { megabytes };
        keys.push(key);
    }
    assert_eq!(bot.is_repeatable(), !keys.iter().any(|key| key == "ms"));

    // Clearing a larger table would take all the time.
    if options.is_none() || megabytes == 1 {
        let (game, mut random) = (Game::new("//b1 b3/1 1/1/3".parse().unwrap()), Random::new(0));
        let mut context = Context::new(&game, &mut random).with_limits(Limits::new().with_nodes(9));
        assert_eq!(game.position().check(bot.choose(&mut context).unwrap().best_move()), Ok(()));
    }
});
