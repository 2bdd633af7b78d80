//! Where puzzles are judged: a few threads of the lowest priority, a move at a time.
//!
//! A request brings its whole line, and each earlier reply must be the one that the judge gives.
//! Those rulings are nearly always remembered; if not, they are worked out again, and are the same.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use wuzi_engine::puzzle::{Judge, Ruling};
use wuzi_protocol::{ErrorCode, Purpose, Refusal};
use wuzi_rules::Point;

use super::catalogue::Entry;
use crate::ai::{self, Workers};
use crate::net::limit::{Address, Enforcement, Shares};

/// About 4 MB. When there are more, all are forgotten.
const MOST_REMEMBERED: usize = 20_000;
const JOBS_PER_ADDRESS: usize = 2;

/// By a puzzle's id, and the line in it.
type Memory<T> = Mutex<HashMap<(String, Vec<Point>), T>>;

pub(super) struct Referee {
    judges: Workers<Judge>,
    jobs: Shares<Address>,
    rulings: Memory<Ruling>,
    advice: Memory<Option<(Point, Purpose)>>,
}

impl Referee {
    pub(super) fn new(enforcement: Enforcement) -> Self {
        Self {
            judges: Workers::new(),
            jobs: Shares::new(enforcement, JOBS_PER_ADDRESS),
            rulings: Memory::default(),
            advice: Memory::default(),
        }
    }

    /// On the move `at`, after the legal `line`.
    pub(super) async fn ruling(
        &self,
        asker: Address,
        entry: &Arc<Entry>,
        line: &[Point],
        at: Point,
    ) -> Result<Ruling, Refusal> {
        let key = (entry.id.clone(), [line, &[at]].concat());
        let (entry, line) = (entry.clone(), line.to_vec());
        let judge = move |judge: &mut Judge| judge.judge(&entry.puzzle, &line, at);
        self.recall(&self.rulings, key, asker, judge).await
    }

    /// A right move after the legal `line`, if one is found.
    pub(super) async fn advice(
        &self,
        asker: Address,
        entry: &Arc<Entry>,
        line: &[Point],
    ) -> Result<Option<(Point, Purpose)>, Refusal> {
        let key = (entry.id.clone(), line.to_vec());
        let (entry, line) = (entry.clone(), line.to_vec());
        let advise = move |judge: &mut Judge| {
            let at = judge.advise(&entry.puzzle, &line)?;
            let position = entry.puzzle.position_after(&line);
            let purpose = wuzi_engine::puzzle::Purpose::in_puzzle(judge, &position, at);
            Some((at, ai::told(purpose)))
        };
        self.recall(&self.advice, key, asker, advise).await
    }

    /// `work` must be bounded, since nothing stops it.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        asker: Address,
        work: impl FnOnce(&mut Judge) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _turn = self.jobs.turn(asker).await;
        let done = self
            .judges
            .take_turn(Duration::MAX, || false, |judge, _| work(judge));
        let failed = || Refusal::new(ErrorCode::Unavailable, "that could not be judged");
        done.await.ok_or_else(failed)
    }

    async fn recall<T: Clone + Send + 'static>(
        &self,
        memory: &Memory<T>,
        key: (String, Vec<Point>),
        asker: Address,
        work: impl FnOnce(&mut Judge) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        if let Some(known) = memory.lock().get(&key) {
            return Ok(known.clone());
        }
        let answer = self.run(asker, work).await?;
        let mut memory = memory.lock();
        if memory.len() >= MOST_REMEMBERED {
            memory.clear();
        }
        memory.insert(key, answer.clone());
        Ok(answer)
    }
}
