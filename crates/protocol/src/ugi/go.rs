//! The `go` line.

use std::time::Duration;

use quoridor_bot_api::{Clock, Limits};
use quoridor_rules::Player;

/// Longer times are cut to this, so that adding one to an instant cannot overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// The limits that the words after `go` set for that player.
pub(crate) fn read(words: &[&str], mover: Player) -> Result<Limits, String> {
    let mut limits = Limits::new();
    let mut remaining = None;
    let mut increment = Duration::ZERO;
    let mut words = words.iter().copied();
    while let Some(name) = words.next() {
        if name == "infinite" {
            return Ok(Limits::infinite());
        }
        // A runner gets its move at once, and may then send `ponderhit` or `stop` as it likes.
        if name == "ponder" {
            continue;
        }
        let Some((number, time)) = words.next().and_then(read_number) else {
            return Err(format!("go takes a number after {name}"));
        };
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

/// A number as a count, and as a time in milliseconds. Runners send fractions, and a negative time
/// when a clock has run out.
fn read_number(word: &str) -> Option<(u64, Duration)> {
    let number = word.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let count = word.parse().unwrap_or(number as u64).min(u64::MAX - 1);
    let time = Duration::from_micros((number * 1000.0) as u64).min(LONGEST);
    Some((count, time))
}

/// The player whom a word such as `p1time` or `binc` is about, and the rest of it.
fn clock_word(word: &str) -> Option<(Player, &str)> {
    let prefixes = [
        ("p1", Player::One),
        ("p2", Player::Two),
        ("p3", Player::Three),
        ("p4", Player::Four),
        ("w", Player::One),
        ("b", Player::Two),
    ];
    prefixes.into_iter().find_map(|(prefix, player)| Some((player, word.strip_prefix(prefix)?)))
}

/// The line that sets those limits, given each player's clock. Where that is not known, the mover's
/// stands in.
pub(crate) fn write(limits: Limits, clocks: &[Option<Clock>]) -> String {
    if limits == Limits::infinite() {
        return "go infinite".to_owned();
    }
    let mut words = vec!["go".to_owned()];
    if let Some(own) = limits.clock() {
        let clocks = (1..).zip(clocks.iter().map(|clock| clock.unwrap_or(own)));
        for (number, clock) in clocks.clone() {
            words.push(format!("p{number}time {}", clock.remaining().as_millis()));
        }
        for (number, clock) in clocks {
            words.push(format!("p{number}inc {}", clock.increment().as_millis()));
        }
    }
    words.extend(limits.move_time().map(|time| format!("movetime {}", time.as_millis().max(1))));
    words.extend(limits.depth().map(|depth| format!("depth {depth}")));
    words.extend(limits.nodes().map(|nodes| format!("nodes {nodes}")));
    words.join(" ")
}
