//! Sends one frame to a crowd, without making anyone else wait for that.
//!
//! To wake ten thousand connections would put ten thousand tasks ahead of every other game's
//! next move. So the frame is only queued, which keeps its order, and a few tasks do the writing.

use std::sync::Arc;

use super::outbox::{Frame, Outbox, Queued};

/// The sockets of one writing task. A larger crowd is written on several cores.
const SHARE: usize = 4096;
/// Queueing for a larger crowd takes so long that another thread runs the games meanwhile.
const LARGE_CROWD: usize = 1000;
/// The sockets that are written before other tasks get their turn: about a fifth of a millisecond.
const TURN: usize = 16;

pub(crate) fn fan_out<'a>(frame: &Frame, crowd: impl IntoIterator<Item = &'a Arc<Outbox>>) {
    let crowd = crowd.into_iter();
    // The upper bound, since a filtered crowd has no lower one.
    if crowd.size_hint().1.is_some_and(|most| most > LARGE_CROWD) {
        tokio::task::block_in_place(|| queue(frame, crowd));
    } else {
        queue(frame, crowd);
    }
}

fn queue<'a>(frame: &Frame, crowd: impl Iterator<Item = &'a Arc<Outbox>>) {
    let mut unwritten = crowd
        .filter(|outbox| outbox.queue(frame.clone().into()) == Queued::First)
        .cloned()
        .peekable();
    while unwritten.peek().is_some() {
        tokio::spawn(write(unwritten.by_ref().take(SHARE).collect()));
    }
}

async fn write(outboxes: Vec<Arc<Outbox>>) {
    for turn in outboxes.chunks(TURN) {
        turn.iter().for_each(|outbox| outbox.write_now());
        tokio::task::yield_now().await;
    }
}
