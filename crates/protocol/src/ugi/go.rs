//! The `go` line.

use std::time::Duration;

use quoridor_bot_api::{Clock, Limits};
use quoridor_rules::{Player, Position};

/// Longer times are cut to this, so that adding one to an instant cannot overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// The limits that the words after `go` set for that player.
pub(crate) fn read(words: &[&str], mover: Player) -> Result<Limits, String> {
    let (mut limits, mut remaining, mut increment) = (Limits::new(), None, Duration::ZERO);
    let mut words = words.iter().copied();
    while let Some(name) = words.next() {
        if name == "infinite" {
            return Ok(Limits::infinite());
        }
        // A runner whose clock has run out may send a negative time.
        let number = (words.next().and_then(|word| word.parse::<i128>().ok()))
            .map(|number| number.clamp(0, i128::from(u64::MAX - 1)) as u64)
            .ok_or_else(|| format!("go takes a number after {name}"))?;
        let time = Duration::from_millis(number).min(LONGEST);
        match (name, clock_word(name)) {
            ("movetime", _) => limits = limits.with_move_time(time),
            ("nodes", _) => limits = limits.with_nodes(number),
            ("depth", _) => limits = limits.with_depth(number.try_into().unwrap_or(u32::MAX)),
            (_, Some((player, "time"))) if player == mover => remaining = Some(time),
            (_, Some((player, "inc"))) if player == mover => increment = time,
            ("movestogo", _) | (_, Some((_, "time" | "inc"))) => {}
            _ => return Err(format!("go has no limit {name}")),
        }
    }
    Ok(remaining.map_or(limits, |time| limits.with_clock(Clock::new(time, increment))))
}

/// The player whom a word such as `p1time` or `binc` is about, and the rest of it.
fn clock_word(word: &str) -> Option<(Player, &str)> {
    let names = ["p1", "p2", "p3", "p4", "w", "b"].into_iter().zip(Player::ALL.into_iter().cycle());
    names.into_iter().find_map(|(name, player)| Some((player, word.strip_prefix(name)?)))
}

/// The line that sets those limits. A bot knows only its own clock, so every player gets that one.
pub(crate) fn write(limits: Limits, position: &Position) -> String {
    if limits == Limits::infinite() {
        return "go infinite".to_owned();
    }
    let mut words = vec!["go".to_owned()];
    if let Some(clock) = limits.clock() {
        for (name, time) in [("time", clock.remaining()), ("inc", clock.increment())] {
            let word = |player: Player| format!("p{}{name} {}", player.number(), time.as_millis());
            words.extend(position.players().map(word));
        }
    }
    words.extend(limits.move_time().map(|time| format!("movetime {}", time.as_millis().max(1))));
    words.extend(limits.depth().map(|depth| format!("depth {depth}")));
    words.extend(limits.nodes().map(|nodes| format!("nodes {nodes}")));
    words.join(" ")
}
