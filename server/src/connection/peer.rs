//! A greeted connection, as rooms and the lobby hold it.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use wuzi_protocol::{Refusal, RoomId, ServerMessage};

use super::outbox::{Closing, Frame, Outbox};
use crate::app::App;
use crate::limits::{Address, FINISHED_ROOMS_PER_CONNECTION};
use crate::player::{Identity, PlayerId};
use crate::store;
use crate::store::seeks::Origin;
use crate::store::sessions::{Session, SessionId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PeerId(pub(super) i64);

impl PeerId {
    pub(super) fn next() -> Self {
        static LAST: AtomicI64 = AtomicI64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed))
    }
}

impl fmt::Display for PeerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(crate) struct Peer {
    pub(crate) id: PeerId,
    pub(crate) player: PlayerId,
    pub(crate) address: Address,
    pub(super) session: SessionId,
    pub(super) greeted_at: i64,
    /// Its `hello` said that a program plays here.
    says_bot: bool,
    identity: Mutex<Arc<Identity>>,
    /// The rooms that must be told when it closes; None once it has.
    rooms: Mutex<Option<BTreeSet<RoomId>>>,
    /// Those of its rooms whose game is over, the oldest first.
    finished: Mutex<VecDeque<RoomId>>,
    outbox: Arc<Outbox>,
}

impl Peer {
    pub(super) fn new(
        id: PeerId,
        session: Session,
        address: Address,
        says_bot: bool,
        outbox: Arc<Outbox>,
    ) -> Self {
        Self {
            id,
            player: session.identity.id,
            address,
            session: session.id,
            greeted_at: store::now(),
            says_bot,
            identity: Mutex::new(Arc::new(session.identity)),
            rooms: Mutex::new(Some(BTreeSet::new())),
            finished: Mutex::default(),
            outbox,
        }
    }

    /// How other nodes name this connection.
    pub(crate) fn origin(&self, app: &App) -> Origin {
        Origin {
            node: app.store.node(),
            connection: self.id.0,
        }
    }

    pub(crate) fn identity(&self) -> Arc<Identity> {
        self.identity.lock().clone()
    }

    pub(super) fn set_identity(&self, identity: Arc<Identity>) {
        *self.identity.lock() = identity;
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.says_bot || self.identity.lock().bot
    }

    pub(crate) fn round_trip(&self) -> Duration {
        self.outbox.round_trip()
    }

    pub(crate) fn send(&self, message: &ServerMessage) {
        self.outbox.push(Frame::new(message));
    }

    pub(crate) fn send_frame(&self, frame: &Frame) {
        self.outbox.push(frame.clone());
    }

    /// Writes from the caller's task, which is sooner and cheaper than waking the connection's.
    /// It never waits, but takes a system call: for a crowd there is [`super::fan_out`].
    pub(crate) fn send_frame_now(&self, frame: &Frame) {
        self.outbox.queue(frame.clone().into());
        self.outbox.write_now();
    }

    pub(super) fn outbox(&self) -> &Arc<Outbox> {
        &self.outbox
    }

    pub(crate) fn refuse(&self, refusal: Refusal) {
        self.outbox.refuse(refusal);
    }

    pub(crate) fn close(&self, closing: Closing) {
        self.outbox.close(closing);
    }

    /// False if the connection has closed, and so would never say that it leaves.
    pub(crate) fn enter(&self, room: &RoomId) -> bool {
        self.rooms
            .lock()
            .as_mut()
            .map(|rooms| rooms.insert(room.clone()))
            .is_some()
    }

    pub(crate) fn leave(&self, room: &RoomId) {
        if let Some(rooms) = &mut *self.rooms.lock() {
            rooms.remove(room);
        }
        self.finished.lock().retain(|other| other != room);
    }

    pub(crate) fn finished_rooms(&self) -> VecDeque<RoomId> {
        self.finished.lock().clone()
    }

    /// Notes that a room's game is over, and tells which older one the connection must leave.
    pub(crate) fn add_finished_room(&self, room: &RoomId) -> Option<RoomId> {
        let mut finished = self.finished.lock();
        finished.push_back(room.clone());
        if finished.len() > FINISHED_ROOMS_PER_CONNECTION {
            finished.pop_front()
        } else {
            None
        }
    }

    pub(crate) fn subscriptions(&self) -> usize {
        self.rooms.lock().as_ref().map_or(0, BTreeSet::len)
    }

    pub(super) fn rooms(&self) -> BTreeSet<RoomId> {
        self.rooms.lock().clone().unwrap_or_default()
    }

    pub(super) fn leave_all(&self) -> BTreeSet<RoomId> {
        self.rooms.lock().take().unwrap_or_default()
    }
}
