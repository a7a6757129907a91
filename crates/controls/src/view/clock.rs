use std::time::Duration;

use quoridor_bot_api::TimeControl;
use quoridor_rules::Player;
use quoridor_session::{Table, Viewpoint};
use serde::Serialize;

use crate::Stage;

/// A clock is low with this part of its first time left, but within these bounds.
const LOW_DIVISOR: u32 = 6;
const LAST_SECONDS: Duration = Duration::from_secs(10);
const MOST_LOW: Duration = Duration::from_secs(60);

/// A player's clock.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClockFace {
    /// What it shows, such as `2:58`.
    pub text: String,
    /// Whether it is running.
    pub is_running: bool,
    /// Whether little is left. Show that by more than colour.
    pub is_low: bool,
}

impl Stage {
    /// Gives each side the clock that `time_left` knows. Of a clock at this device, it gives a sentence
    /// that changes only when it gets low and for its last seconds.
    pub(crate) fn add_clocks(
        &mut self,
        table: &Table,
        viewpoint: Viewpoint,
        running: Option<Player>,
        time_left: impl Fn(Player) -> Option<Duration>,
    ) -> Vec<String> {
        let Some(control) = table.time_control() else { return Vec::new() };
        let low = (control.clock().remaining() / LOW_DIVISOR).clamp(LAST_SECONDS, MOST_LOW);
        let mut warnings = Vec::new();
        for player in table.position().players() {
            let Some(left) = time_left(player) else { continue };
            let (colour, is_running) = (viewpoint.colour(player), running == Some(player));
            let face = ClockFace { text: text(left), is_running, is_low: left < low };
            if face.is_low && viewpoint.moves(player) && table.outcome().is_none() {
                let bound = if left < LAST_SECONDS { LAST_SECONDS } else { low };
                warnings.push(format!("{colour} has less than {} seconds.", bound.as_secs()));
            }
            self.side_mut(player).clock = Some(face);
        }
        warnings
    }
}

/// A time control in few characters: `3:00+2`.
pub(crate) fn describe(control: TimeControl) -> String {
    let clock = control.clock();
    format!("{}+{}", text(clock.remaining()), clock.increment().as_secs_f32())
}

/// How long it is until a running clock shows another second.
pub(crate) fn until_next_second(left: Duration) -> Duration {
    Duration::from_millis(u64::from(left.subsec_millis()) + 1)
}

/// It rounds up, so that `0:00` means that the time is up.
fn text(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}
