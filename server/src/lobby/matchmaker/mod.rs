//! Who plays whom: a state machine without I/O. Calls and the time go in; [`Output`]s and the next
//! deadline come out.
//!
//! Every node runs one. It alone decides about the seeks of its own connections, and hears of
//! those of other nodes. So a node that dies takes only its own seekers with it.
//!
//! Invariant: from the choice of a partner until the room is known to exist or never to exist, a
//! player is *held*, and is in no other pairing.

mod letters;
mod pairing;
mod pool;
mod seek;
#[cfg(test)]
mod simulation;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::time::Duration;

use rand::rngs::StdRng;
use wuzi_engine::Level;
use wuzi_protocol::{Refusal, RoomId, SeatView};

use self::letters::Announcements;
pub(super) use self::letters::SeekLetter;
use self::pairing::Pairing;
pub(super) use self::pairing::{Finding, Match, Side, no_such_seek};
use self::pool::SeekPool;
pub(super) use self::seek::{Seek, SeekId, Seeker};
use super::recent::Recent;
use crate::ids::{NodeId, PlayerId};
use crate::time::Timestamp;

/// How often a rated seek looks again, as its range of ratings widens. Also the pause after a
/// room could not be stored.
const SECOND_LOOK: Duration = Duration::from_secs(1);

/// A connection of this node.
pub(super) trait Client: Clone + PartialEq {
    fn blocks(&self, other: PlayerId) -> bool;
}

pub(super) enum Output<C> {
    /// To be answered by [`Matchmaker::opened`].
    Open(Match<C>),
    /// To be answered by [`Matchmaker::found`]. `opener` is the node that may yet open the room.
    Check {
        room: RoomId,
        opener: Option<NodeId>,
    },
    /// Another node has opened a room for this client.
    Lead {
        client: C,
        room: RoomId,
        host: Option<NodeId>,
    },
    /// The client's seek has ended, for a reason that it cannot know of.
    SeekEnded(C),
    Refuse(C, Refusal),
    /// The player is no longer held.
    Released(PlayerId),
    /// To one node, or with None to all others.
    Send(Option<NodeId>, SeekLetter),
}

pub(super) struct Matchmaker<C> {
    node: NodeId,
    rng: StdRng,
    last_number: u64,
    own: HashMap<PlayerId, OwnSeek<C>>,
    /// The seeks that can be had now, here or elsewhere.
    pool: SeekPool,
    next_looks: BTreeSet<(Timestamp, PlayerId)>,
    pairings: HashMap<RoomId, Pairing<C>>,
    held: HashSet<PlayerId>,
    /// Who has lately sat down or cancelled here. A seek of theirs elsewhere may be unknown as yet.
    done_seeking: Recent<PlayerId, ()>,
    /// When to ask the database about an offer that is still unanswered, the earliest first.
    checks: VecDeque<(Timestamp, RoomId)>,
    announcements: Announcements,
    outputs: VecDeque<Output<C>>,
}

struct OwnSeek<C> {
    seek: Seek,
    client: C,
    /// When the AI sits down, and at which level.
    ai: Option<(Timestamp, Level)>,
    next_look: Option<Timestamp>,
    /// Seeks of other nodes whose players turned out to block this one.
    unwilling: HashMap<PlayerId, SeekId>,
}

impl<C: Client> Matchmaker<C> {
    pub(super) fn new(node: NodeId, rng: StdRng) -> Self {
        Self {
            node,
            rng,
            last_number: 0,
            own: HashMap::new(),
            pool: SeekPool::default(),
            next_looks: BTreeSet::new(),
            pairings: HashMap::new(),
            held: HashSet::new(),
            done_seeking: Recent::default(),
            checks: VecDeque::new(),
            announcements: Announcements::default(),
            outputs: VecDeque::new(),
        }
    }

    /// Replaces the player's seek.
    pub(super) fn seek(
        &mut self,
        client: C,
        seeker: Seeker,
        ai: Option<(Timestamp, Level)>,
        now: Timestamp,
    ) {
        let player = seeker.player;
        self.end_seeks(player, |other| *other == client, seeker.since);
        let seek = Seek {
            id: self.new_id(),
            version: 0,
            seeker,
        };
        let own = OwnSeek {
            seek,
            client,
            ai,
            next_look: None,
            unwilling: HashMap::new(),
        };
        self.own.insert(player, own);
        self.reopen(player, now);
    }

    /// Ends the player's seek, wherever it is, and tells its client unless that `knows`.
    pub(super) fn end_seeks(
        &mut self,
        player: PlayerId,
        knows: impl Fn(&C) -> bool,
        now: Timestamp,
    ) {
        self.done_seeking.insert(player, (), now);
        self.end_own_seek(player, knows);
        for id in self.pool.of_player(player) {
            self.pool.remove(id);
            self.send(Some(id.node), SeekLetter::End { id, player });
        }
    }

    /// The seek of a connection that has closed ends with it.
    pub(super) fn leave(&mut self, player: PlayerId, is_gone: impl Fn(&C) -> bool) {
        if self
            .own
            .get(&player)
            .is_some_and(|own| is_gone(&own.client))
        {
            self.end_own_seek(player, |_| true);
        }
    }

    /// For a player whose name or blocks may have changed.
    pub(super) fn renew(
        &mut self,
        player: PlayerId,
        show: impl FnOnce(&SeatView) -> SeatView,
        now: Timestamp,
    ) {
        self.withdraw(player);
        // Under a new id, those whom it has refused will try again.
        let id = self.new_id();
        if let Some(own) = self.own.get_mut(&player) {
            own.seek.id = id;
            own.seek.seeker.shown_as = show(&own.seek.seeker.shown_as);
            self.reopen(player, now);
        }
    }

    /// Does what is due. It must follow every other call, too.
    pub(super) fn advance(&mut self, now: Timestamp) {
        while let Some(&(_, player)) = self.next_looks.first().filter(|(due, _)| *due <= now) {
            self.look_again_at(player, None);
            if self.is_open(player) {
                self.look(player, |other, own| own.node <= other.node, now);
            } else {
                self.reopen(player, now);
            }
        }
        self.check_offers(now);
        self.announce(now);
    }

    /// When [`Self::advance`] has something to do.
    pub(super) fn deadline(&self) -> Option<Timestamp> {
        let look = self.next_looks.first().map(|&(due, _)| due);
        let check = self.checks.front().map(|&(due, _)| due);
        [look, check, self.announcements.due()]
            .into_iter()
            .flatten()
            .min()
    }

    pub(super) fn next_output(&mut self) -> Option<Output<C>> {
        self.outputs.pop_front()
    }

    pub(super) fn is_held(&self, player: PlayerId) -> bool {
        self.held.contains(&player)
    }

    /// The open seeks of the whole site.
    pub(super) fn pool(&self) -> &SeekPool {
        &self.pool
    }

    /// Offers a seek under a new version, unless it is paired at once.
    fn reopen(&mut self, player: PlayerId, now: Timestamp) {
        let Some(own) = self
            .own
            .get_mut(&player)
            .filter(|_| !self.held.contains(&player))
        else {
            return;
        };
        // If two nodes offered at the same moment, each would find the other's seek held. So only
        // the node with the lower id offers. A new seek is the exception: nobody knows of it yet.
        let is_new = own.seek.version == 0;
        own.seek.version += 1;
        self.announcements.note(own.seek.id);
        self.pool.insert(own.seek.clone());
        self.look(player, |other, own| is_new || own.node <= other.node, now);
    }

    /// Pairs an open seek if it can. `may_offer` takes the other seek's id, and then its own.
    fn look(
        &mut self,
        player: PlayerId,
        may_offer: impl Fn(SeekId, SeekId) -> bool,
        now: Timestamp,
    ) {
        let Some(own) = self.own.get(&player) else {
            return;
        };
        let level = own
            .ai
            .filter(|&(due, _)| due <= now)
            .map(|(_, level)| level);
        let is_possible = |other: &Seek| {
            (level.is_some() || may_offer(other.id, own.seek.id)) && self.may_meet(own, other)
        };
        let partner = self
            .pool
            .best_partner(&own.seek.seeker, is_possible, now)
            .cloned();
        let (client, seeker) = (own.client.clone(), own.seek.seeker.clone());
        match (partner, level) {
            (Some(partner), _) => self.pair(client, seeker, &partner, false, now),
            (None, Some(level)) => self.pair_with_ai(client, &seeker, level),
            (None, None) => {
                let wider = seeker.settings.rated.then_some(now + SECOND_LOOK);
                let next = own.ai.map(|(due, _)| due).into_iter().chain(wider).min();
                self.look_again_at(player, next);
            }
        }
    }

    /// As far as this node can tell: it knows only whom its own players block.
    fn may_meet(&self, own: &OwnSeek<C>, other: &Seek) -> bool {
        own.unwilling.get(&other.seeker.player) != Some(&other.id)
            && self.neither_blocks(&own.client, own.seek.seeker.player, other)
    }

    fn neither_blocks(&self, client: &C, player: PlayerId, other: &Seek) -> bool {
        let is_blocked = |own: &OwnSeek<C>| own.client.blocks(player);
        !client.blocks(other.seeker.player)
            && !self.own.get(&other.seeker.player).is_some_and(is_blocked)
    }

    fn is_open(&self, player: PlayerId) -> bool {
        let own = self.own.get(&player);
        own.is_some_and(|own| self.pool.get(own.seek.id).is_some())
    }

    fn end_own_seek(&mut self, player: PlayerId, knows: impl Fn(&C) -> bool) {
        self.withdraw(player);
        if let Some(own) = self.own.remove(&player).filter(|own| !knows(&own.client)) {
            self.outputs.push_back(Output::SeekEnded(own.client));
        }
    }

    /// Takes the player's own seek out of the pool, but keeps it.
    fn withdraw(&mut self, player: PlayerId) {
        self.look_again_at(player, None);
        if let Some(own) = self.own.get(&player) {
            self.pool.remove(own.seek.id);
            self.announcements.note(own.seek.id);
        }
    }

    fn look_again_at(&mut self, player: PlayerId, due: Option<Timestamp>) {
        let Some(own) = self.own.get_mut(&player) else {
            return;
        };
        if let Some(before) = std::mem::replace(&mut own.next_look, due) {
            self.next_looks.remove(&(before, player));
        }
        self.next_looks.extend(due.map(|due| (due, player)));
    }

    fn new_id(&mut self) -> SeekId {
        self.last_number += 1;
        SeekId {
            node: self.node,
            number: self.last_number,
        }
    }

    fn send(&mut self, to: Option<NodeId>, letter: SeekLetter) {
        self.outputs.push_back(Output::Send(to, letter));
    }
}
