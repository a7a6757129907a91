//! The Expert's options, as the registry and a protocol set them.

use quoridor_bot_api::{Bot, Context, OptionKind, Random};
use quoridor_rules::Game;

fn values(bot: &dyn Bot) -> Vec<Option<i64>> {
    let value = |kind: &OptionKind| match kind {
        OptionKind::Integer { default, .. } => *default,
        OptionKind::Switch { default, .. } => Some((*default).into()),
        other => panic!("{other:?}"),
    };
    bot.options().iter().map(|option| value(option.kind())).collect()
}

#[test]
fn the_declaration_shows_what_the_name_has_set() {
    let create = |spec| quoridor_bots::registry().create(spec);
    assert_eq!(
        values(&*create("expert").unwrap()),
        [None, None, None, Some(16), Some(1), Some(1), Some(0)]
    );
    let bot = create(
        "expert:nodes=18446744073709551615,depth=4294967295,MS=7,Hash=1,Threads=2,MultiPV=3,Openings=true",
    )
    .unwrap();
    assert_eq!(values(&*bot), [i64::MAX, u32::MAX.into(), 7, 1, 2, 3, 1].map(Some));
    for wrong in ["expert:nodes=0", "expert:NODES=0", "expert:Ms=", "expert:hash=1025"] {
        assert!(create(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn a_limit_can_be_set_and_cleared() {
    let mut bot = quoridor_bots::registry().create("expert:ms=60000").unwrap();
    bot.set_option("nodes", "50").unwrap();
    bot.set_option("ms", "").unwrap();
    assert!(bot.set_option("nodes", "0").is_err());
    assert!(bot.is_repeatable());
    let report = bot.choose(&mut Context::new(&Game::default(), &mut Random::new(0))).unwrap();
    assert_eq!(report.nodes(), 50);
}
