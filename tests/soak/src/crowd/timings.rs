//! The waits of the page in a running game, so that the soak measures what a person would see.
//! They mirror `timeouts.js` and `backoff.js` in `client-web/public/app/net`.

use std::time::Duration;

use wuzi_client::Timings;
use wuzi_protocol::{ErrorCode, Refusal};

pub(super) const LONGEST_OPENING: Duration = Duration::from_secs(10);
const LONGEST_ANSWER: Duration = Duration::from_secs(5);
const SHORTEST_OPENING: Duration = Duration::from_secs(1);
const SHORTEST_ANSWER: Duration = Duration::from_secs(2);

/// The first and the longest wait, in milliseconds.
const PRESSING_MS: (f64, f64) = (600.0, 1000.0);
const OVERLOADED_MS: (f64, f64) = (3000.0, 12_000.0);
const GROWTH: f64 = 1.6;
const PROMPT_RETRIES: u32 = 3;
const PROMPT_MS: f64 = 300.0;

/// One player's timeouts, which follow the measured round trip.
#[derive(Default)]
pub(super) struct Timeouts {
    round_trip: Option<Duration>,
    failed_openings: u32,
}

impl Timeouts {
    pub(super) fn timings(&self) -> Timings {
        let round_trip = self.round_trip.unwrap_or(LONGEST_OPENING);
        let doubling = 2_u32.saturating_pow(self.failed_openings);
        let opening = (SHORTEST_OPENING + 6 * round_trip).saturating_mul(doubling);
        let mut timings = Timings::default();
        timings.opening_timeout = opening.min(LONGEST_OPENING);
        timings.ping_timeout = (SHORTEST_ANSWER + 3 * round_trip).min(LONGEST_ANSWER);
        timings.retry_delay = |failures| backoff(failures, None);
        timings
    }

    /// One slow answer counts at once, and it takes several quick ones to undo it.
    pub(super) fn note_welcome(&mut self, round_trip: Duration) {
        let sample = round_trip.min(LONGEST_ANSWER);
        let smoothed = (3 * self.round_trip.unwrap_or(sample) + sample) / 4;
        self.round_trip = Some(sample.max(smoothed));
        self.failed_openings = 0;
    }

    pub(super) fn note_failed_opening(&mut self) {
        self.failed_openings += 1;
    }
}

/// The wait before connecting, or asking for a room, after so many attempts have failed.
pub(super) fn backoff(failures: u32, refusal: Option<&Refusal>) -> Duration {
    let is_overloaded = refusal
        .is_some_and(|refusal| matches!(refusal.code, ErrorCode::Busy | ErrorCode::RateLimited));
    let limit_ms = backoff_limit_ms(failures, is_overloaded);
    Duration::from_secs_f64(rand::random_range(limit_ms / 3.0..limit_ms) / 1000.0)
}

fn backoff_limit_ms(failures: u32, is_overloaded: bool) -> f64 {
    let (first, longest) = match (is_overloaded, failures) {
        (true, _) => OVERLOADED_MS,
        (false, 1..=PROMPT_RETRIES) => return PROMPT_MS,
        (false, _) => PRESSING_MS,
    };
    let steps = failures.saturating_sub(PROMPT_RETRIES);
    (first * GROWTH.powf(steps.into())).min(longest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_are_the_pages() {
        let page = [
            include_str!("../../../../client-web/public/app/net/timeouts.js"),
            include_str!("../../../../client-web/public/app/net/backoff.js"),
        ];
        // Without the separators in its numbers, and so in its names too.
        let page = page.concat().replace('_', "");
        let range = |(first, longest)| format!("{{ first: {first}, longest: {longest} }}");
        for line in [
            format!("LONGEST_OPENING_MS = {};", LONGEST_OPENING.as_millis()),
            format!("LONGEST_ANSWER_MS = {};", LONGEST_ANSWER.as_millis()),
            format!("SHORTEST_OPENING_MS = {};", SHORTEST_OPENING.as_millis()),
            format!("SHORTEST_ANSWER_MS = {};", SHORTEST_ANSWER.as_millis()),
            format!("pressing: {}", range(PRESSING_MS)),
            format!("browsing: {}", range(OVERLOADED_MS)),
            format!("GROWTH = {GROWTH};"),
            format!("PROMPT_RETRIES = {PROMPT_RETRIES};"),
            format!("PROMPT_MS = {PROMPT_MS};"),
        ] {
            let is_there = page.contains(&line.replace('_', ""));
            assert!(is_there, "the page no longer has `{line}`");
        }
    }

    #[test]
    fn three_prompt_retries_follow_the_first_wait_unless_the_server_is_overloaded() {
        let limits = |is_overloaded| {
            [0, 1, 3, 4, 5, u32::MAX]
                .map(|failures| backoff_limit_ms(failures, is_overloaded) as u32)
        };
        assert_eq!(limits(false), [600, 300, 300, 960, 1000, 1000]);
        assert_eq!(limits(true), [3000, 3000, 3000, 4800, 7680, 12_000]);
    }
}
