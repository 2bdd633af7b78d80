//! Games, from their opening to the archive.
//!
//! `room` decides what happens in one, without I/O. `host` runs a room: it stores each event, and
//! then tells the audience.

mod archive;
mod bulletin;
mod diagram;
mod errand;
pub(crate) mod finished;
pub(crate) mod history;
mod host;
pub(crate) mod kept_chat;
mod ladder;
mod limits;
mod listings;
mod logs;
mod opening;
mod own;
mod recovery;
pub(crate) mod room;
mod slow;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use parking_lot::Mutex;
use wuzi_protocol::RoomId;

pub(crate) use self::archive::{Played, recent};
use self::bulletin::Bulletin;
pub(crate) use self::diagram::{game_from, game_from_setup};
pub(crate) use self::errand::Errand;
use self::host::Directory;
pub(crate) use self::host::{Input, Request, cannot_meet, no_such_room};
pub(crate) use self::limits::{AiPlace, Limits};
pub(crate) use self::listings::LISTED;
use self::listings::Listings;
pub(crate) use self::logs::{challenges_awaiting, exists, running_between_people, unfinished_of};
pub(crate) use self::opening::{
    NewGame, Participant, draw_lots, is_room_id, new_room_id, seat_view,
};
use self::room::Policy;
#[cfg(test)]
pub(crate) use self::room::log::with_other_terms;
use crate::account::Online;
use crate::account::personal_data::PersonalData;
use crate::ai;
use crate::chore::every;
use crate::cluster::Cluster;
use crate::db::Db;
use crate::db::schedule::Scheduler;
use crate::ids::{ConnectionId, NodeId, PlayerId};
use crate::metrics::Metrics;
use crate::net::limit::Enforcement;
use crate::notice::Notice;
use crate::time::days;

/// How long a challenge, or an invitation to a slow game, waits for its answer.
pub(crate) const CHALLENGE_TIME: Duration = days(7);

/// Logs hold ids and never names, so closing an account leaves only chat to erase here. The games
/// are too many for one `Export`; the download streams them from [`history`].
pub(crate) const PERSONAL_DATA: PersonalData = PersonalData {
    tables: &["rooms", "results", "closed_challenges", "chat_lines"],
    export: |sql, player, export| {
        kept_chat::of_player(sql, player).map(|lines| export.chat = lines)
    },
    erase: kept_chat::erase,
    keeps_guest: &[
        "SELECT 1 FROM results WHERE player = players.id",
        "SELECT 1 FROM rooms WHERE first_player = players.id OR second_player = players.id",
    ],
};

/// All the games of this node.
pub(crate) struct Games {
    db: Db,
    cluster: Arc<Cluster>,
    online: Arc<Online>,
    ai: Arc<ai::Pool>,
    metrics: Arc<Metrics>,
    options: Options,
    directory: Directory,
    listings: Listings,
    other_nodes: Mutex<Vec<(NodeId, Bulletin)>>,
    /// Set once players have had time to return after the start.
    pub(crate) all_are_back: AtomicBool,
    pub(crate) limits: Limits,
    /// Announced before the player hears of it.
    pub(crate) seated: Notice<Seated>,
    pub(crate) summoned: Notice<Summons>,
}

/// The operator's choices.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) policy: Policy,
    pub(crate) has_chat: bool,
    pub(crate) enforcement: Enforcement,
}

/// A player has taken a seat in a live game, or the clock of their postponed game has started.
pub(crate) struct Seated {
    pub(crate) player: PlayerId,
    /// The connections that hear of it from the room.
    pub(crate) told: Vec<ConnectionId>,
}

/// A player who is not looking is wanted in a room.
#[derive(Clone)]
pub(crate) struct Summons {
    pub(crate) player: PlayerId,
    pub(crate) occasion: Occasion,
    pub(crate) room: RoomId,
    pub(crate) opponent: String,
    /// Until the game would end without them.
    pub(crate) matters_for: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    Challenged,
    Arrived,
    Paired,
    YourTurn,
    TimeIsShort,
    Offered,
    Ended,
}

impl Games {
    pub(crate) fn new(
        db: Db,
        cluster: Arc<Cluster>,
        online: Arc<Online>,
        scheduler: &Scheduler,
        ai: Arc<ai::Pool>,
        metrics: Arc<Metrics>,
        options: Options,
    ) -> Arc<Self> {
        let games = Arc::new(Self {
            db,
            cluster,
            online,
            ai,
            metrics,
            options,
            directory: Directory::new(),
            listings: Listings::default(),
            all_are_back: AtomicBool::new(false),
            other_nodes: Mutex::default(),
            limits: Limits::new(options.enforcement),
            seated: Notice::default(),
            summoned: Notice::default(),
        });
        let (online, cluster) = (&games.online, &games.cluster);
        online.changed.subscribe(&games, Self::follow_player);
        online.left.subscribe(&games, Self::leave_all_rooms);
        games
            .seated
            .subscribe(&games, Self::withdraw_rematch_offers);
        cluster.reshuffled.subscribe(&games, Self::adopt_orphans);
        cluster.subscribe(&games, |games, _, letter| games.run_errand(letter));
        scheduler.due.subscribe(&games, Self::expire);
        games
    }

    pub(crate) fn ai(&self) -> &ai::Pool {
        &self.ai
    }

    pub(crate) async fn run(self: &Arc<Self>) {
        tokio::select! {
            () = self.follow_health() => {}
            () = self.keep_slow_time() => {}
            () = every(recovery::STRAY_POLL, || self.round_up_strays()) => {}
            () = self.exchange_bulletins(), if self.cluster.is_shared() => {}
        }
    }
}
