//! The `sim` commands that we suggest, written from a run's settings.

use quoridor_sim::{Report, Settings};

use crate::output::Failure;

/// A `sim` command for the bots and conditions of `settings`, with `more` at its end.
pub(crate) fn sim_command(
    program: &str,
    settings: &Settings,
    grace_ms: Option<u64>,
    more: &str,
) -> String {
    let mut words = vec![format!("{program} sim")];
    words.extend(settings.bots.iter().map(|bot| shell_quoted(bot)));
    for (own, number) in settings.with.iter().zip(1..) {
        let with =
            |setting: String| format!("--with {}", shell_quoted(&format!("{number}:{setting}")));
        words.extend(own.assignments().into_iter().map(with));
    }
    let Settings { size, players, walls, .. } = settings;
    words.push(format!("--size {size} --players {players} --walls {walls}"));
    words.push(match &settings.book {
        Some(book) => format!("--book {}", shell_quoted(&book.name)),
        None => format!("--opening-plies {}", settings.opening_plies),
    });
    words.extend(settings.tc.map(|control| format!("--tc {control}")));
    words.extend(settings.ms.map(|ms| format!("--ms {ms}")));
    words.extend(settings.nodes.map(|nodes| format!("--nodes {nodes}")));
    words.extend(settings.depth.map(|depth| format!("--depth {depth}")));
    let clock_grace_ms = Some(settings.clock_grace_ms).filter(|&ms| ms > 0);
    words.extend(grace_ms.or(clock_grace_ms).map(|ms| format!("--grace-ms {ms}")));
    if settings.gauntlet {
        words.push("--gauntlet".into());
    }
    if settings.adjudicate {
        words.push("--adjudicate".into());
    }
    words.push(more.into());
    words.join(" ")
}

/// Fails if any game was forfeited, with the command that plays the first of them again.
pub(crate) fn fail_on_forfeits(
    program: &str,
    report: &Report,
    grace_ms: Option<u64>,
) -> Result<(), Failure> {
    let Some(first) = report.first_forfeits.first() else { return Ok(()) };
    let count: u64 = report.forfeits.iter().sum();
    let replay = format!("--seed {} --replay {}", report.settings.seed, first.game);
    let command = sim_command(program, &report.settings, grace_ms, &replay);
    Err(Failure::new(format!("forfeited games: {count}. This plays the first again:\n  {command}")))
}

/// The word, quoted if a shell would otherwise change it.
pub(crate) fn shell_quoted(word: &str) -> String {
    // `shlex` would also quote a word for its `=`, which no argument needs.
    let without_equals = word.replace('=', "");
    if shlex::try_quote(&without_equals).is_ok_and(|quoted| quoted == without_equals) {
        return word.into();
    }
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
