//! Analyses one position for one connection, in turns with everyone else's.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio_util::task::AbortOnDropHandle;
use wuzi_protocol::{Analyse, ErrorCode, Refusal, ServerMessage};

use super::Analysis;
use super::tasks::{Findings, Task};
use crate::account::Peer;
use crate::game::game_from;
use crate::net::limit::{Allowance, Cap};

/// A class that steps through a game starts one at each step.
pub(super) const STARTS_PER_ADDRESS: Allowance =
    Allowance::new(600, Duration::from_millis(50), "analyses");
/// Its other analyses wait, so an address with many tabs gets no more time than one with two.
pub(super) const TURNS_PER_ADDRESS: usize = 2;
const ANALYSES_PER_ADDRESS: Cap = Cap::own(64, "analyses under way from your address");
const MOST_LINES: u8 = 5;
const USUAL_SECONDS: u8 = 5;
const MOST_SECONDS: u8 = 60;
const REFERENCE_BYTES: usize = wuzi_protocol::Envelope::MAX_REFERENCE_BYTES;
/// The first turn is short, so that everyone soon sees something.
const FIRST_TURN: Duration = Duration::from_millis(150);
const LONGEST_TURN: Duration = Duration::from_millis(600);
/// The solver starts over at each turn, so a proof must fit into one.
const LONGEST_SOLVING: Duration = Duration::from_secs(5);
/// The first depths come within a millisecond of each other.
const REPORT_PAUSE: Duration = Duration::from_millis(40);

/// An analysis that runs until it is done, or until this is dropped. After that it says nothing.
pub(crate) struct LiveAnalysis {
    reporter: Arc<Mutex<Reporter>>,
    _task: AbortOnDropHandle<()>,
}

impl LiveAnalysis {
    /// Ends it with a last answer.
    pub(crate) fn stop(self) {
        self.reporter.lock().finish();
    }
}

impl Drop for LiveAnalysis {
    fn drop(&mut self) {
        self.reporter.lock().peer = None;
    }
}

impl Analysis {
    pub(crate) async fn start_analysis(
        self: &Arc<Self>,
        peer: &Arc<Peer>,
        request: Analyse,
    ) -> Result<LiveAnalysis, Refusal> {
        let reference = request.reference.clone();
        let (task, time) = self.admit_analysis(peer, request).await?;
        let reporter = Arc::new(Mutex::new(Reporter {
            peer: Some(peer.clone()),
            reference,
            findings: Findings::default(),
            last_sent: None,
        }));
        let run = self
            .clone()
            .analyse(peer.clone(), task, time, reporter.clone());
        Ok(LiveAnalysis {
            reporter,
            _task: AbortOnDropHandle::new(tokio::spawn(run)),
        })
    }

    async fn admit_analysis(
        self: &Arc<Self>,
        peer: &Peer,
        request: Analyse,
    ) -> Result<(Task, Duration), Refusal> {
        let (lines, seconds) = (
            request.lines.unwrap_or(1),
            request.seconds.unwrap_or(USUAL_SECONDS),
        );
        if !(1..=MOST_LINES).contains(&lines)
            || !(1..=MOST_SECONDS).contains(&seconds)
            || request
                .reference
                .is_some_and(|text| text.len() > REFERENCE_BYTES)
        {
            let message = format!(
                "an analysis has 1 to {MOST_LINES} lines, 1 to {MOST_SECONDS} seconds, and a ref of up to {REFERENCE_BYTES} bytes"
            );
            return Err(Refusal::new(ErrorCode::BadMessage, message));
        }
        self.live_rate.check(&peer.address)?;
        let under_way = self.live_by_address.claims_of(peer.address);
        self.enforcement.check(under_way, ANALYSES_PER_ADDRESS)?;
        let game = game_from(&request.position)?;
        self.ensure_not_in_play(Some(peer.player), peer.address, &game)
            .await?;
        let task = Task::new(game, request.task, lines.into());
        Ok((task, Duration::from_secs(seconds.into())))
    }

    async fn analyse(
        self: Arc<Self>,
        peer: Arc<Peer>,
        mut task: Task,
        mut time_left: Duration,
        reporter: Arc<Mutex<Reporter>>,
    ) {
        let longest = if task.is_solving() {
            LONGEST_SOLVING
        } else {
            LONGEST_TURN
        };
        let mut slice = FIRST_TURN;
        while !time_left.is_zero() {
            let _share = self.live_by_address.turn(peer.address).await;
            let neighbours_wait =
                || self.live_by_address.claims_of(peer.address) > TURNS_PER_ADDRESS;
            let reporter = reporter.clone();
            let turn = self
                .analysts
                .take_turn(slice, neighbours_wait, move |analyst, stop| {
                    let began = Instant::now();
                    let report = |findings| reporter.lock().report(findings);
                    let is_done = task.work(analyst, began + time_left, stop, report);
                    (!is_done).then(|| (task, time_left.saturating_sub(began.elapsed())))
                });
            match turn.await.flatten() {
                Some(unfinished) => (task, time_left) = unfinished,
                None => break,
            }
            slice = longest.min(4 * slice);
        }
        reporter.lock().finish();
    }
}

struct Reporter {
    /// None once nothing more may be said.
    peer: Option<Arc<Peer>>,
    reference: Option<String>,
    findings: Findings,
    last_sent: Option<Instant>,
}

impl Reporter {
    /// A search that begins again is kept quiet until it has caught up.
    fn report(&mut self, findings: Findings) {
        if findings.depth < self.findings.depth {
            return;
        }
        self.findings = findings;
        if self
            .last_sent
            .is_none_or(|sent| sent.elapsed() >= REPORT_PAUSE)
        {
            self.last_sent = Some(Instant::now());
            self.send(false);
        }
    }

    fn finish(&mut self) {
        self.send(true);
        self.peer = None;
    }

    fn send(&self, done: bool) {
        let mut message = self.findings.clone();
        (message.done, message.reference) = (done, self.reference.clone());
        if let Some(peer) = &self.peer {
            peer.send(&ServerMessage::Analysis(message));
        }
    }
}
