//! Brings a stored room back into memory, or finds that another node has it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use wuzi_protocol::{ErrorCode, Refusal, RoomId};
use wuzi_rules::Seat;

use super::directory::broken;
use super::{Host, Input, Snapshot};
use crate::app::App;
use crate::room::Room;
use crate::store::nodes::LEASE;
use crate::store::rooms::{self, Owner, RoomLog};
use crate::store::{self, games, players};

const LEASE_POLL: Duration = Duration::from_millis(250);
/// A patient game that a player finds in time is not called off before their eyes.
const LAST_CHANCE: Duration = Duration::from_secs(60 * 60);

pub(super) enum Loaded {
    Here(Box<Host>),
    /// The WebSocket URL of the node that has it.
    Elsewhere(String),
}

pub(super) async fn load(app: &Arc<App>, id: &RoomId) -> Result<Loaded, Refusal> {
    let give_up = Instant::now() + 2 * LEASE;
    while Instant::now() < give_up {
        // Reading first spares the writer, and keeps finished games viewable while it fails.
        let key = id.clone();
        match app.store.read(move |sql| rooms::owner(sql, &key)).await? {
            None => return finished(app, id).await,
            Some(Owner::Node {
                id: node,
                url: Some(url),
            }) if node != app.store.node() => {
                if Some(&*url) != app.store.node_url() {
                    return Ok(Loaded::Elsewhere(url));
                }
                // This node's own last run, which was killed. Its lease is about to lapse.
                tokio::time::sleep(LEASE_POLL).await;
            }
            Some(_) => {
                if let Some(log) = RoomLog::claim(&app.store, id).await? {
                    return unfinished(app, id, log).await.map(Loaded::Here);
                }
            }
        }
    }
    Err(Refusal::new(
        ErrorCode::Unavailable,
        "another node with this one's --node-url has the room",
    ))
}

/// A room of another node, as the tables have it. They do not know how far the turn has gone,
/// who is away or what is on offer.
pub(super) async fn remote_snapshot(app: &Arc<App>, id: &RoomId) -> Result<Snapshot, Refusal> {
    let key = id.clone();
    let unfinished = app.store.read(move |sql| rooms::peek(sql, &key)).await?;
    let Some(log) = unfinished else {
        return Ok(filed(app, id).await?.snapshot());
    };
    snapshot_of_log(app, id, &log, true).await
}

/// None unless the room is idle.
pub(super) async fn idle_snapshot(app: &App, id: &RoomId) -> Result<Option<Snapshot>, Refusal> {
    let key = id.clone();
    match app
        .store
        .read(move |sql| rooms::idle_log(sql, &key))
        .await?
    {
        Some(log) => snapshot_of_log(app, id, &log, false).await.map(Some),
        None => Ok(None),
    }
}

async fn snapshot_of_log(
    app: &App,
    id: &RoomId,
    log: &[u8],
    players_are_there: bool,
) -> Result<Snapshot, Refusal> {
    let mut room = replay(app, log)?;
    let (named, now) = (room.named_players(), Instant::now());
    let labels = app
        .store
        .read(move |sql| players::labels(sql, named))
        .await?;
    room.resume(now);
    for seat in Seat::BOTH {
        room.set_present(seat, players_are_there, now);
    }
    Ok(Snapshot {
        view: room.view(id, &labels, 0, now),
        record: room.record(&labels),
    })
}

async fn unfinished(app: &Arc<App>, id: &RoomId, log: RoomLog) -> Result<Box<Host>, Refusal> {
    let mut room = match replay(app, log.bytes()) {
        Ok(room) => room,
        Err(refusal) => {
            // Given up, it is tried again only when someone asks for it.
            let _ = log.release(None).await;
            return Err(refusal);
        }
    };
    let now = Instant::now();
    room.recover(now);
    if let Some(kept_until) = log.kept_until() {
        let left = Duration::from_millis((kept_until - store::now()).try_into().unwrap_or(0));
        room.set_patience_left(left.max(LAST_CHANCE), now);
    }
    let named = room.named_players();
    // The room is ours now, and nobody else would see to its end, so it is hosted even nameless.
    let labels = app
        .store
        .read(move |sql| players::labels(sql, named))
        .await
        .unwrap_or_default();
    // Out of memory it has not heard of a ban, or of an account's end.
    for player in room.players().into_iter().flatten() {
        if room.calling_off(player, now).is_some()
            && let Ok(Some(identity)) = app.store.read(move |sql| players::find(sql, player)).await
            && identity.is_barred()
        {
            app.rooms.post(id, Input::Barred(player));
        }
    }
    tracing::debug!(seq = room.seq(), "resumed");
    Ok(Box::new(Host::new(
        app.clone(),
        id.clone(),
        room,
        Some(log),
        labels,
    )))
}

async fn finished(app: &Arc<App>, id: &RoomId) -> Result<Loaded, Refusal> {
    if let Some(own_url) = app.store.node_url() {
        let (key, own) = (id.clone(), app.store.node());
        let url = app
            .store
            .read(move |sql| games::recent_host(sql, &key, own))
            .await?;
        if let Some(url) = url.filter(|url| url != own_url) {
            return Ok(Loaded::Elsewhere(url));
        }
    }
    filed(app, id).await.map(Loaded::Here)
}

async fn filed(app: &Arc<App>, id: &RoomId) -> Result<Box<Host>, Refusal> {
    let key = id.clone();
    let (number, log) = app
        .store
        .read(move |sql| games::find(sql, &key))
        .await?
        .ok_or_else(no_such_room)?;
    let mut room = replay(app, &log)?;
    let (key, named, seated) = (id.clone(), room.named_players(), room.players());
    let details = app.store.read(move |sql| {
        Ok((
            players::labels(sql, named)?,
            games::rating_changes(sql, number, seated)?,
            games::rematch_of(sql, &key)?,
        ))
    });
    let (labels, rating_changes, rematch) = details.await?;
    if let Some(next) = rematch {
        room.continue_in(next);
    }
    let mut host = Box::new(Host::new(app.clone(), id.clone(), room, None, labels));
    host.rating_changes = rating_changes;
    Ok(host)
}

fn replay(app: &App, log: &[u8]) -> Result<Room, Refusal> {
    Room::replay(log, app.policy).map_err(|error| {
        tracing::error!(%error, "the room is left as it is");
        broken()
    })
}

pub(super) fn no_such_room() -> Refusal {
    Refusal::new(ErrorCode::NoSuchRoom, "there is no such room")
}
