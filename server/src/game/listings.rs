//! The listed games in play, kept in the order in which they are worth watching.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use wuzi_protocol::{ListedRoom, RoomId, RoomView};
use wuzi_rules::Move;

use super::Games;

/// The most games that `list` tells of.
pub(crate) const LISTED: usize = 100;

/// Of equally appealing games, the newer comes first.
type Rank = (Reverse<((usize, i32), Instant)>, RoomId);
type Entry = Arc<Mutex<ListedRoom>>;

/// What a player without a rating counts as.
const UNRATED: i32 = 1000;

impl Games {
    /// The listed games of the whole site that are most worth watching, the best first.
    pub(crate) fn best(&self, count: usize) -> Vec<ListedRoom> {
        let mut games = self.listings.best(count);
        for (_, bulletin) in &*self.other_nodes.lock() {
            for game in bulletin.showcase.iter().take(count) {
                // A game that has just moved is still in its last node's bulletin.
                if games.iter().all(|known| known.room != game.room) {
                    games.push(game.clone());
                }
            }
        }
        games.sort_by_key(|game| Reverse(appeal(game)));
        games.truncate(count);
        games
    }

    /// How many listed games are in play on the whole site.
    pub(crate) fn playing(&self) -> usize {
        let others = self.other_nodes.lock();
        self.listings.len()
            + others
                .iter()
                .map(|(_, bulletin)| bulletin.playing)
                .sum::<usize>()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Listings(Arc<Mutex<BTreeMap<Rank, Entry>>>);

impl Listings {
    /// None for a room with a free seat.
    pub(crate) fn add(&self, view: RoomView) -> Option<Listing> {
        let listed = listed(view)?;
        let rank = (
            Reverse((appeal(&listed), Instant::now())),
            listed.room.clone(),
        );
        let entry = Arc::new(Mutex::new(listed));
        self.0.lock().insert(rank.clone(), entry.clone());
        Some(Listing {
            listings: self.clone(),
            rank,
            entry,
        })
    }

    pub(crate) fn best(&self, count: usize) -> Vec<ListedRoom> {
        self.0
            .lock()
            .values()
            .take(count)
            .map(|entry| entry.lock().clone())
            .collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.lock().len()
    }
}

/// One room's place in the list, for as long as the room holds it. A move takes only its own lock.
pub(crate) struct Listing {
    listings: Listings,
    rank: Rank,
    entry: Entry,
}

impl Listing {
    pub(crate) fn add_move(&self, at: Move) {
        self.entry.lock().moves.push(at);
    }

    pub(crate) fn replace(&self, view: RoomView) {
        if let Some(listed) = listed(view) {
            *self.entry.lock() = listed;
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.listings.0.lock().remove(&self.rank);
    }
}

/// Games of more people are more worth watching, and then those of higher ratings.
fn appeal(game: &ListedRoom) -> (usize, i32) {
    let people = game
        .seats
        .iter()
        .filter(|seat| seat.ai.is_none() && !seat.bot)
        .count();
    (
        people,
        game.seats
            .iter()
            .map(|seat| seat.rating.map_or(UNRATED, |rating| rating.value))
            .sum(),
    )
}

pub(super) fn listed(view: RoomView) -> Option<ListedRoom> {
    let [first, second] = view.seats;
    let listed = ListedRoom::builder()
        .room(view.room)
        .settings(view.settings)
        .seats([first?, second?]);
    Some(
        listed
            .colours(view.colours)
            .moves(view.moves)
            .spectators(view.attendance.spectators)
            .build(),
    )
}
