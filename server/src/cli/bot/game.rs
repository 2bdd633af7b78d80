//! One game of the bot: its position, its engine, and the move that is being thought of.

use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::Instant;
use wuzi_protocol::{Choose, ClientMessage, Moved, Play, Propose, RoomId, RoomView};
use wuzi_rules::{Action, Move, Point, Seat};

use super::engine::{ATTEMPTS, Engine, Time};
use super::{Options, opening};

/// A move may take this fraction of the clock, beside half its increment.
const CLOCK_SHARE: u32 = 20;
/// Without a clock an opponent could keep the bot for ever. After this long it takes other games.
const PATIENCE: Duration = Duration::from_secs(5 * 60);

pub(super) struct Game {
    pub(super) seat: Seat,
    view: RoomView,
    changed_at: Instant,
    /// None while it thinks, and before its first move.
    engine: Option<Engine>,
    /// The `seq` that is being thought about.
    thinking: Option<(u64, AbortHandle)>,
    /// The `seq` that was last answered, and how.
    answer: Option<(u64, ClientMessage)>,
}

pub(super) struct Thought {
    pub(super) room: RoomId,
    seq: u64,
    /// None if the engine failed at every attempt.
    action: Option<Action>,
    engine: Option<Engine>,
}

impl Game {
    pub(super) fn new(view: RoomView, seat: Seat) -> Self {
        Self {
            seat,
            view,
            changed_at: Instant::now(),
            engine: None,
            thinking: None,
            answer: None,
        }
    }

    pub(super) fn replace_view(&mut self, view: RoomView) {
        if view.seq != self.view.seq {
            self.changed_at = Instant::now();
        }
        self.view = view;
    }

    /// When the opponent will have kept the bot waiting too long; None if that cannot happen now.
    pub(super) fn stalls_at(&self) -> Option<Instant> {
        let waits = self.view.settings.clock.is_none() && self.view.prompt.turn != Some(self.seat);
        waits.then(|| self.changed_at + PATIENCE)
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.stalls_at().is_some_and(|at| at <= Instant::now())
    }

    /// Ends the process of an engine that nobody is playing with. The next move starts another.
    pub(super) fn rest_if_stalled(&mut self) {
        if self.is_stalled() {
            self.engine = None;
        }
    }

    pub(super) fn follow(&mut self, moved: Moved) {
        self.changed_at = Instant::now();
        self.view.moves.push(moved.at);
        (self.view.seq, self.view.prompt) = (moved.seq, moved.prompt);
    }

    /// Starts to think if it is the bot's turn, or repeats an answer that seems to have been lost.
    pub(super) fn act(
        &mut self,
        options: &Arc<Options>,
        thoughts: &mut JoinSet<Thought>,
    ) -> Option<ClientMessage> {
        let seq = self.view.seq;
        if let Some((_, outdated)) = self.thinking.take_if(|(about, _)| *about != seq) {
            outdated.abort();
        }
        if self.view.prompt.turn != Some(self.seat) || self.thinking.is_some() {
            return None;
        }
        if let Some((_, answer)) = self.answer.as_ref().filter(|(to, _)| *to == seq) {
            return Some(answer.clone());
        }
        let thought = think(
            options.clone(),
            self.engine.take(),
            self.view.clone(),
            self.seat,
        );
        self.thinking = Some((seq, thoughts.spawn(thought)));
        None
    }

    pub(super) fn conclude(&mut self, thought: Thought) -> Option<ClientMessage> {
        let (seq, _) = self.thinking.take_if(|(about, _)| *about == thought.seq)?;
        self.engine = thought.engine;
        let room = thought.room;
        let answer = match thought.action {
            Some(Action::Play(at)) => {
                ClientMessage::Play(Play::builder().room(room).at(at).after(seq).build())
            }
            Some(Action::Choose(option)) => {
                ClientMessage::Choose(Choose::builder().room(room).option(option).build())
            }
            Some(Action::Propose(points)) => {
                ClientMessage::Propose(Propose::builder().room(room).points(points).build())
            }
            None => ClientMessage::Resign((&room).into()),
        };
        self.answer = Some((seq, answer.clone()));
        Some(answer)
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if let Some((_, thought)) = &self.thinking {
            thought.abort();
        }
    }
}

async fn think(
    options: Arc<Options>,
    mut engine: Option<Engine>,
    view: RoomView,
    seat: Seat,
) -> Thought {
    let (began, mut action) = (Instant::now(), None);
    for _ in 0..ATTEMPTS {
        let time = time_for_move(&options, &view, seat, began.elapsed());
        let outcome = match view.prompt.step {
            Some(_) => opening::step(&view, time.turn).await,
            None => ask(&options, &mut engine, &view, time)
                .await
                .map(|point| Action::Play(point.into())),
        };
        match outcome {
            Ok(found) => {
                action = Some(found);
                break;
            }
            Err(error) => eprintln!("wuzi: {}: {error:#}", view.room),
        }
    }
    Thought {
        room: view.room,
        seq: view.seq,
        action,
        engine,
    }
}

/// The engine's move. An engine that fails is not put back.
async fn ask(
    options: &Options,
    kept: &mut Option<Engine>,
    view: &RoomView,
    time: Time,
) -> anyhow::Result<Point> {
    // Not every engine can take a move back or clear its board, but every one can be started anew.
    let mut engine = match kept.take().filter(|engine| engine.can_follow(&view.moves)) {
        Some(engine) => engine,
        None => Engine::start(&options.command, view.settings).await?,
    };
    let point = engine.reply_to(&view.moves, time).await?;
    ensure!(
        !view.moves.contains(&Move::from(point)) && !view.prompt.forbidden.contains(&point),
        "the engine chose {point}, which is not allowed"
    );
    *kept = Some(engine);
    Ok(point)
}

fn time_for_move(options: &Options, view: &RoomView, seat: Seat, spent: Duration) -> Time {
    let clock = view.prompt.clocks.zip(view.settings.clock);
    let Some((clocks, control)) = clock else {
        return Time {
            turn: options.move_time,
            left: None,
        };
    };
    let left = Duration::from_millis(clocks.remaining_ms[seat.index()]).saturating_sub(spent);
    let share = left / CLOCK_SHARE + Duration::from_secs(control.increment.into()) / 2;
    // Until the clocks start there is a limit of its own.
    let most = view
        .prompt
        .abort_in_ms
        .map_or(left, |limit| left.min(Duration::from_millis(limit)));
    Time {
        turn: options.move_time.min(share).min(most / 4),
        left: Some(left),
    }
}
