//! One call, which is made again and again until it gets through.

use std::time::Duration;

use crate::Call;

/// The pauses before the second try, the third and so on. The last is repeated.
const PAUSES_MS: [u64; 6] = [0, 300, 1000, 2000, 3000, 5000];

/// A first failure is kept from the person for this long, since the next try mostly works.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(super) struct Attempts {
    call: Call,
    is_under_way: bool,
    /// When the try began, was last heard from, or failed.
    since: Duration,
    /// A try that is silent for this long has failed.
    timeout: Duration,
    /// The tries that have failed in a row, with the time of the first and the reason of the last.
    failures: Option<(usize, Duration, String)>,
}

impl Attempts {
    pub(super) const fn new(call: Call, timeout: Duration, now: Duration) -> Self {
        Self { call, is_under_way: true, since: now, timeout, failures: None }
    }

    pub(super) fn under_way(&self) -> Option<&Call> {
        self.is_under_way.then_some(&self.call)
    }

    pub(super) fn awaits(&self, call: u32) -> bool {
        self.is_under_way && self.call.id == call
    }

    /// Something has come, though perhaps nothing of use.
    pub(super) const fn note_sign_of_life(&mut self, now: Duration) {
        self.since = now;
    }

    pub(super) fn succeed(&mut self) {
        self.failures = None;
    }

    pub(super) fn fail(&mut self, reason: String, now: Duration) {
        let (count, first, _) = self.failures.take().unwrap_or((0, now, String::new()));
        (self.failures, self.is_under_way, self.since) =
            (Some((count + 1, first, reason)), false, now);
    }

    /// Gives up the try that is under way, if any, for a new one.
    pub(super) fn try_again(&mut self, now: Duration) {
        let Call { url, token, body, .. } = &self.call;
        self.call = Call::new(url.clone(), token.as_deref(), body.clone());
        (self.is_under_way, self.since) = (true, now);
    }

    /// Says whether a new try has begun.
    pub(super) fn tick(&mut self, now: Duration) -> bool {
        if self.is_under_way && self.wait(now).is_zero() {
            self.fail("the server does not answer".to_owned(), now);
        }
        let is_due = !self.is_under_way && self.wait(now).is_zero();
        if is_due {
            self.try_again(now);
        }
        is_due
    }

    /// How long it is until this try times out, or the next begins. A clock that is set back counts
    /// like one that goes on.
    pub(super) fn wait(&self, now: Duration) -> Duration {
        let failures = self.failures.as_ref().map_or(1, |(count, ..)| *count);
        let pause = Duration::from_millis(PAUSES_MS[failures.min(PAUSES_MS.len()) - 1]);
        if self.is_under_way { self.timeout } else { pause }
            .saturating_sub(now.abs_diff(self.since))
    }

    /// Why it does not get through, once that is worth telling.
    pub(super) fn trouble(&self, now: Duration) -> Option<&str> {
        let (count, first, reason) = self.failures.as_ref()?;
        (*count > 1 || now.abs_diff(*first) >= PATIENCE).then_some(reason)
    }
}
