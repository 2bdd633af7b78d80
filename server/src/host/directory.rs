//! Finds a room's task, or starts one that loads the room. There is never more than one, which
//! is what makes each log a log with one writer.

use std::collections::{HashMap, HashSet};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use parking_lot::Mutex;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};
use tracing::Instrument;
use wuzi_protocol::{ErrorCode, Refusal, RoomId};

use super::founding::is_room_id;
use super::load::{Loaded, idle_snapshot, load, no_such_room};
use super::{Host, Inbox, Input, Snapshot};
use crate::app::App;
use crate::player::{Label, PlayerId};

/// Inputs that may wait for one room. Beyond it a connection waits, and reads no further.
const INBOX: usize = 64;

#[derive(Default)]
pub(crate) struct Directory {
    /// A sender is cloned only under this lock and only for one send, so that a task can tell
    /// when nothing more is on its way.
    tasks: Mutex<HashMap<RoomId, mpsc::Sender<Box<Input>>>>,
    /// The closed accounts of which every room has been told.
    erased: Mutex<HashSet<PlayerId>>,
}

impl Directory {
    /// Hands an input to a room, loading it if need be.
    pub(crate) async fn send(app: &Arc<App>, id: &RoomId, input: Input) {
        if !is_room_id(id) {
            return input.refuse(id, no_such_room());
        }
        let sender = app.rooms.sender(id).unwrap_or_else(|| {
            let mut tasks = app.rooms.tasks.lock();
            tasks
                .entry(id.clone())
                .or_insert_with(|| spawn(app, id, async { None }))
                .clone()
        });
        if let Err(unsent) = sender.send(Box::new(input)).await {
            unsent.0.refuse(id, broken());
        }
    }

    /// Hands an input to a room only if it is in memory.
    pub(crate) async fn notify(&self, id: &RoomId, input: Input) {
        if let Some(sender) = self.sender(id) {
            let _ = sender.send(Box::new(input)).await;
        }
    }

    /// Like [`Self::notify`], for a caller that must not wait, such as another room.
    pub(super) fn post(&self, id: &RoomId, input: Input) {
        if let Some(sender) = self.sender(id)
            && let Err(TrySendError::Full(input)) = sender.try_send(Box::new(input))
        {
            tokio::spawn(async move { sender.send(input).await.is_ok() });
        }
    }

    /// Tells every room, once, that an account is closed. Any of them may hold its name, in a
    /// seat or in the chat.
    pub(crate) fn erase(&self, player: PlayerId, label: &Label) {
        if !self.erased.lock().insert(player) {
            return;
        }
        let rooms = Vec::from_iter(self.tasks.lock().keys().cloned());
        for room in rooms {
            self.post(&room, Input::Relabel(player, label.clone()));
        }
    }

    pub(crate) async fn inspect(app: &Arc<App>, id: &RoomId) -> Result<Snapshot, Refusal> {
        // A look should neither claim an idle room nor put off its expiry.
        if is_room_id(id)
            && !app.rooms.contains(id)
            && let Some(snapshot) = idle_snapshot(app, id).await?
        {
            return Ok(snapshot);
        }
        let (reply, snapshot) = oneshot::channel();
        Self::send(app, id, Input::Inspect(reply)).await;
        snapshot.await.unwrap_or_else(|_| Err(broken()))
    }

    pub(crate) fn contains(&self, id: &RoomId) -> bool {
        self.tasks.lock().contains_key(id)
    }

    pub(crate) fn len(&self) -> usize {
        self.tasks.lock().len()
    }

    /// Keeps a new room's place while it is being stored, so that nobody loads it meanwhile.
    pub(super) fn reserve(app: &Arc<App>, id: &RoomId) -> oneshot::Sender<Box<Host>> {
        let (reservation, host) = oneshot::channel();
        let mut tasks = app.rooms.tasks.lock();
        tasks.insert(id.clone(), spawn(app, id, host.map(Result::ok)));
        reservation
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
    app: &Arc<App>,
    id: &RoomId,
    new_host: impl Future<Output = Option<Box<Host>>> + Send + 'static,
) -> mpsc::Sender<Box<Input>> {
    let (sender, inbox) = mpsc::channel(INBOX);
    let span = tracing::info_span!(parent: None, "room", %id);
    let (app, id) = (app.clone(), id.clone());
    tokio::spawn(async move { keep(&app, &id, new_host.await, inbox).await }.instrument(span));
    sender
}

/// Hosts a room for as long as there is a reason to.
async fn keep(app: &Arc<App>, id: &RoomId, mut host: Option<Box<Host>>, mut inbox: Inbox) {
    loop {
        if let Some(host) = host.take() {
            // The host's audience is told to reconnect, and finds the room as its log has it.
            if AssertUnwindSafe(host.run(&mut inbox))
                .catch_unwind()
                .await
                .is_err()
            {
                tracing::error!("the room panicked, and will be loaded again from its log");
            }
        }
        while inbox.is_empty() {
            if app.rooms.retire(id, &inbox) {
                return;
            }
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        let loaded = AssertUnwindSafe(Box::pin(load(app, id)))
            .catch_unwind()
            .await;
        match loaded.unwrap_or_else(|_| Err(broken())) {
            Ok(Loaded::Here(loaded)) => host = Some(loaded),
            Ok(Loaded::Elsewhere(url)) => {
                while let Ok(input) = inbox.try_recv() {
                    Box::pin(input.redirect(app, id, &url)).await;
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

pub(super) fn broken() -> Refusal {
    Refusal::new(
        ErrorCode::Unavailable,
        "this room has a fault; the server's log says more",
    )
}
