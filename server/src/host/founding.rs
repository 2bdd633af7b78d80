//! Opens a room. One commit stores it, ends its players' seeks and writes to any other node that
//! must know; only then is anyone told.

use std::collections::HashMap;
use std::sync::Arc;

use rand::RngExt;
use tokio::sync::oneshot;
use wuzi_protocol::{Refusal, RoomId, Settings};
use wuzi_rules::Seat;

use super::directory::broken;
use super::rematch::withdraw_offers_of;
use super::seating::{Sitter, occupant};
use super::{Directory, Host};
use crate::app::App;
use crate::player::{Labels, PlayerId};
use crate::room::{Event, Occupant, Room, Terms, log};
use crate::store::mail::{self, Letter};
use crate::store::rooms::{self, RoomLog, Seating};
use crate::store::{self, NodeId, Sql, StoreError, games, nodes, players, seeks};

/// Without the letters and digits that people mistake for each other.
const ID_ALPHABET: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
/// 60 bits: an unlisted room cannot be guessed.
const ID_LENGTH: usize = 12;

pub(crate) struct NewRoom {
    pub(crate) terms: Terms,
    seats: [Option<Sitter>; 2],
    pub(super) rematch_of: Option<RoomId>,
}

impl NewRoom {
    /// An unlisted room with `sitter` in `seat`.
    pub(crate) fn new(
        settings: Settings,
        seat: Seat,
        sitter: Sitter,
        opponent: Option<Sitter>,
    ) -> Self {
        let terms = Terms {
            settings,
            listed: false,
            patient: false,
            invited: None,
            half_points: [0; 2],
            opened_at: store::now(),
        };
        let mut seats = [Some(sitter), opponent];
        seats.rotate_left(seat.index());
        Self {
            terms,
            seats,
            rematch_of: None,
        }
    }
}

/// A room on its way to being opened, or the reason why there is none.
pub(crate) enum Plan<Room, T> {
    Open(Room),
    Instead(T),
}

impl<Room, T> Plan<Room, T> {
    fn map<Next>(self, step: impl FnOnce(Room) -> Next) -> Plan<Next, T> {
        match self {
            Self::Open(room) => Plan::Open(step(room)),
            Self::Instead(other) => Plan::Instead(other),
        }
    }
}

/// Runs `plan` in a commit, and opens the room that it asks for on whichever node has room.
pub(crate) async fn open_room<T: Send + 'static>(
    app: &Arc<App>,
    plan: impl FnOnce(&mut dyn Sql) -> store::Result<Plan<NewRoom, T>> + Send + 'static,
) -> Result<Plan<RoomId, T>, Refusal> {
    let app = app.clone();
    // In a task of its own, so that a caller who goes away cannot strand a stored room.
    let opening = tokio::spawn(async move {
        let host = |app: &App| app.cluster.emptier_node(app.store.open_rooms());
        Ok(store_room(&app, plan, host).await?.map(StoredRoom::start))
    });
    opening.await.map_err(|_| broken())?
}

/// Stores a room for this node, and lets the caller speak before it starts.
pub(super) async fn store_here<T: Send + 'static>(
    app: &Arc<App>,
    plan: impl FnOnce(&mut dyn Sql) -> store::Result<Plan<NewRoom, T>> + Send + 'static,
) -> Result<Plan<StoredRoom, T>, Refusal> {
    store_room(app, plan, |_| None).await
}

async fn store_room<T: Send + 'static>(
    app: &Arc<App>,
    plan: impl FnOnce(&mut dyn Sql) -> store::Result<Plan<NewRoom, T>> + Send + 'static,
    other_host: fn(&App) -> Option<NodeId>,
) -> Result<Plan<StoredRoom, T>, Refusal> {
    let id = new_room_id();
    let reservation = Directory::reserve(app, &id);
    let (shared, key) = (app.clone(), id.clone());
    let inserted = app.store.write(move |sql| match plan(sql)? {
        Plan::Open(room) => {
            let other_host = match other_host(&shared) {
                Some(node) if nodes::is_responsive(sql, node)? => Some(node),
                _ => None,
            };
            let players = Vec::from_iter(room.seats.iter().flatten().filter_map(Sitter::player));
            let own = insert(sql, &shared, &key, room, other_host)?;
            Ok(Plan::Open((own, players)))
        }
        Plan::Instead(other) => Ok(Plan::Instead(other)),
    });
    Ok(inserted.await?.map(|(own, players)| StoredRoom {
        app: app.clone(),
        id,
        players,
        own,
        reservation,
    }))
}

/// None if the room is another node's.
fn insert(
    sql: &mut dyn Sql,
    app: &App,
    id: &RoomId,
    room: NewRoom,
    other_host: Option<NodeId>,
) -> store::Result<Option<OwnRoom>> {
    let (here, terms) = (app.store.node(), room.terms);
    if let Some(previous) = &room.rematch_of {
        games::set_rematch(sql, previous, id)?;
    }
    let (mut labels, mut events, mut waiting) = (
        players::labels(sql, terms.invited)?,
        Vec::new(),
        HashMap::new(),
    );
    for (seat, sitter) in Seat::BOTH.into_iter().zip(room.seats) {
        let occupant = match sitter {
            None => continue,
            Some(Sitter::Ai(level)) => Occupant::Ai(level),
            Some(Sitter::Player {
                id,
                bot,
                connections,
            }) => {
                seeks::end(sql, id, &connections)?;
                waiting.extend(connections.into_iter().map(|origin| (origin, id)));
                occupant(sql, id, bot, terms.settings, &mut labels)?
            }
        };
        events.push(Event::Seated { seat, occupant });
    }

    let bytes = log::begin(&terms, &events);
    let room =
        Room::replay(&bytes, app.policy).map_err(|error| StoreError::Failed(error.to_string()))?;
    let seating = Seating {
        players: room.players(),
        on_clock: room.is_on_clock(),
    };
    rooms::insert(sql, id, other_host.unwrap_or(here), seating, bytes.clone())?;

    let mut connections = Vec::new();
    for (origin, player) in waiting {
        if other_host.is_none() && origin.node == here {
            connections.push((player, origin.connection));
        } else {
            let seated = Letter::Seated {
                player: player.into(),
                connection: origin.connection,
                room: id.clone(),
            };
            mail::send(sql, origin.node, &seated)?;
        }
    }
    match other_host {
        Some(node) => mail::send(sql, node, &Letter::Host { room: id.clone() }).map(|()| None),
        None => Ok(Some(OwnRoom {
            room,
            bytes,
            labels,
            connections,
        })),
    }
}

struct OwnRoom {
    room: Room,
    bytes: Vec<u8>,
    labels: Labels,
    /// Those of this node that wait for the room.
    connections: Vec<(PlayerId, i64)>,
}

/// A room that is on disk, and of which nobody on this node has heard yet.
pub(super) struct StoredRoom {
    app: Arc<App>,
    pub(super) id: RoomId,
    players: Vec<PlayerId>,
    own: Option<OwnRoom>,
    reservation: oneshot::Sender<Box<Host>>,
}

impl StoredRoom {
    pub(super) fn start(self) -> RoomId {
        let Self {
            app,
            id,
            players,
            own,
            reservation,
        } = self;
        for player in players {
            withdraw_offers_of(&app, player);
        }
        let Some(OwnRoom {
            room,
            bytes,
            labels,
            connections,
        }) = own
        else {
            return id;
        };
        let log = RoomLog::own(&app.store, id.clone(), bytes);
        let mut host = Box::new(Host::new(app.clone(), id.clone(), room, Some(log), labels));
        for peer in connections
            .into_iter()
            .filter_map(|(player, connection)| app.online.peer(player, connection))
        {
            host.audience.add(&peer, host.room.seat_of(peer.player));
        }
        host.take_attendance(host.last_input);
        host.broadcast_view();
        // Only a runtime that is shutting down has dropped the other end.
        let _ = reservation.send(host);
        id
    }
}

fn new_room_id() -> RoomId {
    let mut rng = rand::rng();
    let letter = |_| char::from(ID_ALPHABET[rng.random_range(..ID_ALPHABET.len())]);
    (0..ID_LENGTH).map(letter).collect::<String>().into()
}

/// Whether a room could have this id, which makes it safe to put in a log or a header.
pub(crate) fn is_room_id(id: &RoomId) -> bool {
    id.as_str().len() == ID_LENGTH && id.as_str().bytes().all(|byte| ID_ALPHABET.contains(&byte))
}
