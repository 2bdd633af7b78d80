//! Finds a room's task, or starts one that loads the room. There is never more than one, which
//! is what makes each log a log with one writer.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};
use wuzi_protocol::{ErrorCode, Refusal, RoomId};

use super::load::{Loaded, load, no_such_room, snapshot_without_claim};
use super::{Host, Inbox, Input, Snapshot, span};
use crate::game::{Games, is_room_id};

/// Inputs that may wait for one room. Beyond it a connection waits, and reads no further.
const INBOX: usize = 64;

pub(crate) struct Directory {
    /// The games' own, since a background job may be the one to load a room.
    runtime: Handle,
    /// A sender is cloned only under this lock and only for one send, so that a task can tell
    /// when nothing more is on its way.
    tasks: Mutex<HashMap<RoomId, mpsc::Sender<Box<Input>>>>,
}

/// A new room's place in the directory. If it is dropped, the room is loaded like any other.
pub(in crate::game) struct Reservation(oneshot::Sender<Box<Host>>);

impl Reservation {
    pub(in crate::game) fn fill(self, host: Box<Host>) {
        // Only a runtime that is shutting down has dropped the other end.
        let _ = self.0.send(host);
    }
}

impl Games {
    /// Hands an input to a room, loading it if need be.
    pub(crate) async fn send(self: &Arc<Self>, id: &RoomId, input: Input) {
        let Some(sender) = self.sender_or_load(id) else {
            return input.refuse(id, no_such_room());
        };
        if let Err(unsent) = sender.send(Box::new(input)).await {
            unsent.0.refuse(id, broken());
        }
    }

    /// Like [`Self::send`], for a caller that must not wait.
    pub(in crate::game) fn send_soon(self: &Arc<Self>, id: &RoomId, input: Input) {
        if let Some(sender) = self.sender_or_load(id) {
            hand_over(sender, input);
        }
    }

    /// Hands an input to a room only if it is in memory.
    pub(crate) async fn notify(&self, id: &RoomId, input: Input) {
        if let Some(sender) = self.directory.sender(id) {
            let _ = sender.send(Box::new(input)).await;
        }
    }

    /// Like [`Self::notify`], for a caller that must not wait, such as another room.
    pub(in crate::game) fn post(&self, id: &RoomId, input: Input) {
        if let Some(sender) = self.directory.sender(id) {
            hand_over(sender, input);
        }
    }

    pub(crate) async fn inspect(self: &Arc<Self>, id: &RoomId) -> Result<Snapshot, Refusal> {
        // A look should neither claim a room nor put off its expiry.
        if is_room_id(id)
            && !self.is_in_memory(id)
            && let Some(snapshot) = snapshot_without_claim(self, id).await?
        {
            return Ok(snapshot);
        }
        let (reply, snapshot) = oneshot::channel();
        self.send(id, Input::Inspect(reply)).await;
        snapshot.await.unwrap_or_else(|_| Err(broken()))
    }

    pub(crate) fn is_in_memory(&self, id: &RoomId) -> bool {
        self.directory.tasks.lock().contains_key(id)
    }

    pub(crate) fn in_memory(&self) -> usize {
        self.directory.tasks.lock().len()
    }

    /// Keeps a new room's place while it is being stored, so that nobody loads it meanwhile. None
    /// if the place is taken.
    pub(in crate::game) fn reserve(self: &Arc<Self>, id: &RoomId) -> Option<Reservation> {
        let mut tasks = self.directory.tasks.lock();
        if tasks.contains_key(id) {
            return None;
        }
        let (reservation, host) = oneshot::channel();
        tasks.insert(id.clone(), spawn(self, id, host.map(Result::ok)));
        Some(Reservation(reservation))
    }

    /// None if no room could have that id.
    fn sender_or_load(self: &Arc<Self>, id: &RoomId) -> Option<mpsc::Sender<Box<Input>>> {
        let mut tasks = self.directory.tasks.lock();
        if let Some(sender) = tasks.get(id) {
            return Some(sender.clone());
        }
        let sender = is_room_id(id).then(|| spawn(self, id, async { None }))?;
        tasks.insert(id.clone(), sender.clone());
        Some(sender)
    }
}

fn hand_over(sender: mpsc::Sender<Box<Input>>, input: Input) {
    if let Err(TrySendError::Full(input)) = sender.try_send(Box::new(input)) {
        tokio::spawn(async move { sender.send(input).await.is_ok() });
    }
}

impl Directory {
    pub(in crate::game) fn new() -> Self {
        Self {
            runtime: Handle::current(),
            tasks: Mutex::default(),
        }
    }

    pub(in crate::game) fn post_to_all(&self, input: impl Fn() -> Input) {
        let senders = Vec::from_iter(self.tasks.lock().values().cloned());
        senders
            .into_iter()
            .for_each(|sender| hand_over(sender, input()));
    }

    fn sender(&self, id: &RoomId) -> Option<mpsc::Sender<Box<Input>>> {
        self.tasks.lock().get(id).cloned()
    }

    /// Removes a room's entry, unless an input is waiting or on its way.
    fn retire(&self, id: &RoomId, inbox: &Inbox) -> bool {
        let mut tasks = self.tasks.lock();
        let unused = inbox.sender_strong_count() == 1 && inbox.is_empty();
        unused && tasks.remove(id).is_some()
    }
}

fn spawn(
    games: &Arc<Games>,
    id: &RoomId,
    new_host: impl Future<Output = Option<Box<Host>>> + Send + 'static,
) -> mpsc::Sender<Box<Input>> {
    let (sender, inbox) = mpsc::channel(INBOX);
    let (games, id) = (games.clone(), id.clone());
    let runtime = games.directory.runtime.clone();
    runtime.spawn(async move { keep(&games, &id, new_host.await, inbox).await });
    sender
}

/// Hosts a room for as long as there is a reason to.
async fn keep(games: &Arc<Games>, id: &RoomId, mut host: Option<Box<Host>>, mut inbox: Inbox) {
    loop {
        if let Some(host) = host.take() {
            // The host's audience is told to reconnect, and finds the room as its log has it.
            if AssertUnwindSafe(host.run(&mut inbox))
                .catch_unwind()
                .await
                .is_err()
            {
                tracing::error!(parent: &span(id), "the room panicked, and will be loaded again from its log");
            }
        }
        while inbox.is_empty() {
            if games.directory.retire(id, &inbox) {
                return;
            }
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        let loaded = AssertUnwindSafe(Box::pin(load(games, id)))
            .catch_unwind()
            .await;
        match loaded.unwrap_or_else(|_| Err(broken())) {
            Ok(Loaded::Here(loaded)) => host = Some(loaded),
            Ok(Loaded::Elsewhere(url)) => {
                while let Ok(input) = inbox.try_recv() {
                    Box::pin(input.redirect(games, id, &url)).await;
                }
            }
            Err(refusal) => {
                while let Ok(input) = inbox.try_recv() {
                    input.refuse(id, refusal.clone());
                }
            }
        }
    }
}

pub(in crate::game) fn broken() -> Refusal {
    Refusal::new(
        ErrorCode::Unavailable,
        "this room has a fault; the server's log says more",
    )
}
