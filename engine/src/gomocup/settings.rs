//! What the manager has said in `INFO` lines, and the time and memory that follow from it.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::Refusal;
use crate::board::Ruleset;
use crate::{Engine, Level};

/// The time for a move until the manager names one.
const DEFAULT_TURN: Duration = Duration::from_millis(1_500);
/// Any longer time counts as this long, which keeps deadlines within the clock's range.
const LONGEST_TIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// Kept back from each move for the pipe and for a busy machine: a tenth, within these bounds.
const LEAST_RESERVE: Duration = Duration::from_millis(10);
const MOST_RESERVE: Duration = Duration::from_millis(150);
/// A move may take this fraction of the match's remaining time. Most take half as much.
const MATCH_SHARE: u32 = 10;
/// What the process needs besides the transposition table, with room to spare.
const OTHER_MEMORY: u64 = 12 << 20;
const MEMORY_PER_FURTHER_THREAD: u64 = 256 << 10;
/// A search writes about this many bytes of table in a millisecond; more would only miss the cache.
const TABLE_BYTES_PER_MILLISECOND: u64 = 32 << 10;
const SMALLEST_TABLE: u64 = 64 << 10;
const LARGEST_TABLE: u64 = 256 << 20;
/// The largest table that can be asked for by name.
pub(super) const LARGEST_HASH: u64 = 1 << 30;

/// The bits of `INFO rule`.
const EXACTLY_FIVE: i64 = 1;
const CONTINUOUS: i64 = 2;
/// What Yixin-Board says for Renju.
const YIXIN_RENJU: i64 = 2;
const RENJU: i64 = 4;
const CARO: i64 = 8;

pub(super) struct Settings {
    rule: i64,
    turn: Duration,
    /// `None` if the match has no limit.
    match_time: Option<Duration>,
    time_left: Option<Duration>,
    /// Whether the manager has said what is left since the last move.
    is_time_told: bool,
    reserve: Option<Duration>,
    memory: Option<u64>,
    hash_bytes: Option<u64>,
    pub(super) is_yixin: bool,
    detail: Option<bool>,
    pub(super) threads: usize,
    pub(super) depth: u32,
    pub(super) level: Level,
    pub(super) nodes: u64,
    pub(super) seed: u64,
}

/// The time for one move.
pub(super) struct Allowance {
    pub(super) most: Duration,
    /// After this long a new iteration is not worth the match's time.
    pub(super) usual: Duration,
}

impl Settings {
    pub(super) fn new() -> Self {
        Self {
            rule: 0,
            turn: DEFAULT_TURN,
            match_time: None,
            time_left: None,
            is_time_told: false,
            reserve: None,
            memory: None,
            hash_bytes: None,
            is_yixin: false,
            detail: None,
            threads: 1,
            depth: u32::MAX,
            level: Level::MAX,
            nodes: u64::MAX,
            seed: RandomState::new().hash_one(0),
        }
    }

    /// Takes note of one `INFO`. The protocol has no reply for one that makes no sense.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        let Ok(number) = value.parse::<i64>() else {
            return;
        };
        let amount = number.max(0).unsigned_abs();
        let time = Duration::from_millis(amount).min(LONGEST_TIME);
        let limit = (amount > 0).then_some(amount);
        match key {
            "RULE" => self.rule = number,
            "TIMEOUT_TURN" => self.turn = time,
            "TIMEOUT_MATCH" => {
                let former = std::mem::replace(&mut self.match_time, (amount > 0).then_some(time));
                // What was counted down from another limit no longer holds.
                if former.is_some() && former != self.match_time {
                    self.time_left = None;
                }
            }
            "TIME_LEFT" => (self.time_left, self.is_time_told) = (Some(time), true),
            "RESERVE" => self.reserve = Some(time),
            "MAX_MEMORY" => self.memory = limit,
            "HASH_SIZE" => {
                self.hash_bytes = limit.map(|kibibytes| kibibytes.saturating_mul(1 << 10))
            }
            "MAX_NODE" => self.nodes = limit.unwrap_or(u64::MAX),
            "MAX_DEPTH" => {
                self.depth = limit
                    .and_then(|plies| plies.try_into().ok())
                    .unwrap_or(u32::MAX)
            }
            "THREAD_NUM" => self.threads = amount.try_into().unwrap_or(usize::MAX),
            "SHOW_DETAIL" => self.detail = Some(amount > 0),
            "LEVEL" => {
                self.level = u8::try_from(number)
                    .ok()
                    .and_then(Level::new)
                    .unwrap_or(self.level)
            }
            "SEED" => self.seed = amount,
            _ => {}
        }
    }

    /// From now on, reads numbers as Yixin-Board means them and shows the search as it goes.
    pub(super) fn expect_yixin(&mut self) {
        self.is_yixin = true;
    }

    pub(super) fn shows_detail(&self) -> bool {
        self.detail.unwrap_or(self.is_yixin)
    }

    pub(super) fn ruleset(&self) -> Result<Ruleset, Refusal> {
        let has = |bit| self.rule & bit != 0;
        Ok(match (has(RENJU), has(CARO), has(EXACTLY_FIVE)) {
            _ if self.is_yixin && self.rule == YIXIN_RENJU => Ruleset::Renju,
            _ if has(CONTINUOUS) => return Err(Refusal::Continuous),
            (true, _, _) => Ruleset::Renju,
            (_, true, true) => Ruleset::Caro,
            (_, true, false) => Ruleset::LongCaro,
            (_, _, true) => Ruleset::Standard,
            _ => Ruleset::Freestyle,
        })
    }

    pub(super) fn allowance(&self) -> Allowance {
        let usual_reserve = (self.turn / 10).clamp(LEAST_RESERVE, MOST_RESERVE);
        let turn = self
            .turn
            .saturating_sub(self.reserve.unwrap_or(usual_reserve));
        let share = self.remaining().map_or(Duration::MAX, |left| {
            left.saturating_sub(MOST_RESERVE) / MATCH_SHARE
        });
        Allowance {
            most: turn.min(share),
            usual: turn.min(share / 3),
        }
    }

    /// Counts down the match's time, for a manager that does not say what is left.
    pub(super) fn spend(&mut self, time: Duration) {
        self.time_left = self.remaining().map(|left| left.saturating_sub(time));
        self.is_time_told = false;
    }

    /// Yixin-Board says what is left, and then starts anew for each move.
    pub(super) fn new_match(&mut self) {
        if !(self.is_yixin && self.is_time_told) {
            self.time_left = None;
        }
    }

    /// The size for a table that has `current` bytes: unless one was named, it grows with the time
    /// for a move, and shrinks only to fit the memory.
    pub(super) fn table_bytes(&self, current: usize) -> usize {
        let useful = self.allowance().most.as_millis() as u64 * TABLE_BYTES_PER_MILLISECOND;
        let further_threads = self.threads.clamp(1, Engine::MAX_THREADS) as u64 - 1;
        let taken = OTHER_MEMORY + further_threads * MEMORY_PER_FURTHER_THREAD;
        let allowed = self
            .memory
            .map_or(u64::MAX, |memory| memory.saturating_sub(taken));
        let grown = useful.next_power_of_two().max(current as u64);
        let wanted = self.hash_bytes.unwrap_or(grown.min(LARGEST_TABLE));
        wanted.min(allowed).clamp(SMALLEST_TABLE, LARGEST_HASH) as usize
    }

    fn remaining(&self) -> Option<Duration> {
        self.time_left.or(self.match_time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(infos: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::new();
        infos
            .iter()
            .for_each(|(key, value)| settings.set(key, value));
        settings
    }

    fn most_ms(infos: &[(&str, &str)]) -> u128 {
        told(infos).allowance().most.as_millis()
    }

    #[test]
    fn each_rule_is_known_by_its_number() {
        for &rule in wuzi_rules::Rule::EVERY {
            if let Some(code) = rule.gomocup_code() {
                let ruleset = told(&[("RULE", &code.to_string())]).ruleset();
                assert_eq!(ruleset.ok(), Some(Ruleset::from(rule)), "{rule}");
            }
        }
    }

    #[test]
    fn a_move_keeps_a_reserve_of_its_time() {
        assert_eq!(most_ms(&[("TIMEOUT_TURN", "100")]), 90);
        assert_eq!(most_ms(&[("TIMEOUT_TURN", "100"), ("RESERVE", "2")]), 98);
        assert_eq!(
            most_ms(&[("TIMEOUT_TURN", "30000"), ("TIMEOUT_MATCH", "0")]),
            29_850
        );
    }

    #[test]
    fn no_time_means_at_once() {
        assert_eq!(most_ms(&[("TIMEOUT_TURN", "0")]), 0);
        assert_eq!(
            most_ms(&[("TIMEOUT_MATCH", "60000"), ("TIME_LEFT", "-20")]),
            0
        );
    }

    #[test]
    fn a_match_never_runs_out_of_time_even_if_the_manager_is_silent() {
        let mut settings = told(&[("TIMEOUT_TURN", "5000"), ("TIMEOUT_MATCH", "10000")]);
        let mut spent = Duration::ZERO;
        for _ in 0..338 {
            let most = settings.allowance().most;
            settings.spend(most);
            spent += most;
        }
        assert!((9_000..10_000).contains(&spent.as_millis()), "{spent:?}");
    }

    #[test]
    fn lifting_the_match_limit_forgets_what_was_spent() {
        let mut settings = told(&[("TIMEOUT_TURN", "100"), ("TIMEOUT_MATCH", "10000")]);
        settings.spend(Duration::from_secs(10));
        settings.set("TIMEOUT_MATCH", "0");
        assert_eq!(settings.allowance().most.as_millis(), 90);
    }

    #[test]
    fn the_time_that_yixin_board_names_outlasts_its_start() {
        let mut settings = told(&[("TIMEOUT_MATCH", "900000"), ("TIME_LEFT", "1150")]);
        settings.expect_yixin();
        settings.new_match();
        assert_eq!(settings.allowance().most.as_millis(), 100);
    }

    #[test]
    fn a_hash_size_is_in_kibibytes_and_has_a_limit() {
        assert_eq!(
            told(&[("HASH_SIZE", "4096")]).table_bytes(64 << 20),
            4 << 20
        );
        assert_eq!(
            told(&[("HASH_SIZE", "9223372036854775807")]).table_bytes(0),
            1 << 30
        );
    }

    #[test]
    fn the_table_fits_the_memory() {
        let slow = ("TIMEOUT_TURN", "9223372036854775807");
        assert_eq!(told(&[slow, ("MAX_MEMORY", "0")]).table_bytes(0), 256 << 20);
        assert_eq!(
            told(&[slow, ("MAX_MEMORY", "83886080")]).table_bytes(256 << 20),
            68 << 20
        );
        let threads = [slow, ("MAX_MEMORY", "83886080"), ("THREAD_NUM", "5")];
        assert_eq!(told(&threads).table_bytes(0), 67 << 20);
        assert_eq!(told(&[slow, ("MAX_MEMORY", "1")]).table_bytes(0), 64 << 10);
    }
}
