//! Brings a stored room back into memory, or finds that another node has it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use wuzi_protocol::{ErrorCode, Refusal, RoomId};
use wuzi_rules::Seat;

use super::directory::broken;
use super::{Host, Input, Snapshot, span};
use crate::account::players;
use crate::cluster::liveness;
use crate::db::nodes::LEASE;
use crate::db::{self, Lock, Sql};
use crate::game::logs::{self, RoomLog};
use crate::game::room::Room;
use crate::game::{Games, archive, slow};
use crate::ids::NodeId;
use crate::time::DAY;

/// How often to look whether a node that does not answer has been retired.
const TAKEOVER_POLL: Duration = Duration::from_millis(100);
/// A patient game that a player finds in time is not called off before their eyes.
const LAST_CHANCE: Duration = Duration::from_secs(60 * 60);

pub(super) enum Loaded {
    Here(Box<Host>),
    /// The WebSocket URL of the node that has it.
    Elsewhere(String),
}

/// Every room, even a finished one, has one node at a time, so that its players hear each other.
pub(super) async fn load(games: &Arc<Games>, id: &RoomId) -> Result<Loaded, Refusal> {
    let (give_up, own) = (Instant::now() + 2 * LEASE, games.db.node());
    while Instant::now() < give_up {
        // Reading first spares the writer, and keeps finished games viewable while it fails.
        let key = id.clone();
        match games.db.read(move |sql| locate(sql, &key, own)).await? {
            Location::Nowhere => return Err(no_such_room()),
            Location::Unfinished => {
                if let Some((log, kept_for)) = RoomLog::claim(&games.db, id).await? {
                    return unfinished(games, id, log, kept_for).await.map(Loaded::Here);
                }
            }
            Location::Finished { is_ours } if is_ours || !games.cluster.is_shared() => {
                return filed(games, id).await.map(Loaded::Here);
            }
            Location::Finished { .. } => {
                let key = id.clone();
                games
                    .db
                    .write([Lock::room(id)], move |sql| archive::claim(sql, &key, own))
                    .await?;
            }
            // A node with this one's URL is its own last run, which was killed.
            Location::OtherNode { url: Some(url) } if Some(&*url) != games.cluster.own_url() => {
                return Ok(Loaded::Elsewhere(url));
            }
            // A client that was sent there would only have to come back.
            Location::OtherNode { .. } => tokio::time::sleep(TAKEOVER_POLL).await,
        }
    }
    Err(Refusal::new(
        ErrorCode::Unavailable,
        "the node that has the room does not answer, or has this one's --node-url",
    ))
}

enum Location {
    Nowhere,
    /// It is this node's, or nobody's.
    Unfinished,
    Finished {
        is_ours: bool,
    },
    /// None if that node does not answer.
    OtherNode {
        url: Option<String>,
    },
}

fn locate(sql: &mut dyn Sql, id: &RoomId, own: NodeId) -> db::Result<Location> {
    let (node, is_finished) = match logs::owner(sql, id)? {
        Some(owner) => (owner, false),
        None => match archive::host_of(sql, id)? {
            Some(host) => (host, true),
            None => return Ok(Location::Nowhere),
        },
    };
    Ok(match node {
        Some(node) if node != own => Location::OtherNode {
            url: liveness::url_if_answering(sql, node)?,
        },
        _ if is_finished => Location::Finished {
            is_ours: node.is_some(),
        },
        _ => Location::Unfinished,
    })
}

/// A room of another node, as the tables have it. They do not know how far the turn has gone,
/// who is away or what is on offer.
pub(super) async fn remote_snapshot(games: &Arc<Games>, id: &RoomId) -> Result<Snapshot, Refusal> {
    let key = id.clone();
    let unfinished = games.db.read(move |sql| logs::peek(sql, &key)).await?;
    let Some(log) = unfinished else {
        return Ok(filed(games, id).await?.snapshot());
    };
    snapshot_of_log(games, id, &log, true).await
}

/// For a room that is out of memory here, and that loading would make this node's: an idle one, or
/// in a cluster a finished one. None for any other.
pub(super) async fn snapshot_without_claim(
    games: &Arc<Games>,
    id: &RoomId,
) -> Result<Option<Snapshot>, Refusal> {
    let (key, is_shared) = (id.clone(), games.cluster.is_shared());
    let read = games.db.read(move |sql| {
        let has_no_host = is_shared && archive::host_of(sql, &key)? == Some(None);
        Ok((logs::idle_log(sql, &key)?, has_no_host))
    });
    match read.await? {
        (Some(log), _) => snapshot_of_log(games, id, &log, false).await.map(Some),
        (None, true) => Ok(Some(filed(games, id).await?.snapshot())),
        (None, false) => Ok(None),
    }
}

async fn snapshot_of_log(
    games: &Games,
    id: &RoomId,
    log: &[u8],
    players_are_there: bool,
) -> Result<Snapshot, Refusal> {
    let mut room = replay(games, id, log)?;
    let (named, now) = (room.named_players(), Instant::now());
    let labels = games
        .db
        .read(move |sql| players::labels(sql, named))
        .await?;
    if room.is_slow() {
        let id = id.clone();
        let turn = games.db.read(move |sql| slow::turn(sql, &id)).await?;
        room.set_due(turn.map(|turn| turn.due));
    }
    room.resume(now);
    for seat in Seat::BOTH {
        room.set_present(seat, players_are_there, now);
    }
    Ok(Snapshot {
        view: room.view(id, &labels, 0, now),
        room,
        labels,
    })
}

/// `kept_for` is how much longer the room could have stayed idle.
async fn unfinished(
    games: &Arc<Games>,
    id: &RoomId,
    log: RoomLog,
    kept_for: Option<Duration>,
) -> Result<Box<Host>, Refusal> {
    let mut room = match replay(games, id, log.bytes()) {
        Ok(room) => room,
        Err(refusal) => {
            // Given up, it is tried again only when someone asks for it.
            let _ = log.release(Some(DAY)).await;
            let id = id.clone();
            let _ = games
                .db
                .write([], move |sql| slow::wake_in(sql, &id, DAY))
                .await;
            return Err(refusal);
        }
    };
    let now = Instant::now();
    room.recover(now);
    if let Some(left) = kept_for.filter(|_| room.turn().is_some()) {
        room.set_patience_left(left.max(LAST_CHANCE), now);
    }
    let named = room.named_players();
    // If the names cannot be read, the game goes on without them. This node has claimed the room,
    // so refusing it now would leave a game whose clock no node watches.
    let labels = games
        .db
        .read(move |sql| players::labels(sql, named))
        .await
        .unwrap_or_default();
    // Out of memory it has not heard of a ban, or of an account's end.
    for player in room.players().into_iter().flatten() {
        if room.calling_off(player, now).is_some()
            && let Ok(Some(identity)) = games.db.read(move |sql| players::find(sql, player)).await
            && identity.is_barred()
        {
            games.post(id, Input::Barred(player));
        }
    }
    tracing::debug!(parent: &span(id), seq = room.seq(), "resumed");
    let mut host = Box::new(Host::new(
        games.clone(),
        id.clone(),
        room,
        Some(log),
        labels,
    ));
    if host.room.is_slow() {
        // Without its plan the game would go on wrongly. After a refusal it is rounded up as a stray.
        let id = id.clone();
        host.follow_turn(games.db.read(move |sql| slow::turn(sql, &id)).await?);
    }
    host.recall_chat().await;
    Ok(host)
}

async fn filed(games: &Arc<Games>, id: &RoomId) -> Result<Box<Host>, Refusal> {
    let key = id.clone();
    let (number, log) = games
        .db
        .read(move |sql| archive::find(sql, &key))
        .await?
        .ok_or_else(no_such_room)?;
    let mut room = replay(games, id, &log)?;
    let (key, named, seated) = (id.clone(), room.named_players(), room.players());
    let details = games.db.read(move |sql| {
        Ok((
            players::labels(sql, named)?,
            archive::rating_changes(sql, number, seated)?,
            archive::rematch_of(sql, &key)?,
        ))
    });
    let (labels, rating_changes, rematch) = details.await?;
    if let Some(next) = rematch {
        room.continue_in(next);
    }
    let mut host = Box::new(Host::new(games.clone(), id.clone(), room, None, labels));
    host.rating_changes = rating_changes;
    host.recall_chat().await;
    Ok(host)
}

fn replay(games: &Games, id: &RoomId, log: &[u8]) -> Result<Room, Refusal> {
    Room::replay(log, games.options.policy).map_err(|error| {
        tracing::error!(parent: &span(id), %error, "the room is left as it is");
        broken()
    })
}

pub(crate) fn no_such_room() -> Refusal {
    Refusal::new(ErrorCode::NoSuchRoom, "there is no such room")
}
