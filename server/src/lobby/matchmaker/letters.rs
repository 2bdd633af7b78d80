//! What the matchmakers of a cluster tell each other.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wuzi_protocol::RoomId;

use super::{Client, Matchmaker, Seek, SeekId, Seeker};
use crate::ids::{NodeId, PlayerId};
use crate::time::Timestamp;

/// The least time between two announcements. On a busy node most seeks find a partner there within
/// it, and the other nodes need never hear of them.
const ANNOUNCEMENT_PAUSE: Duration = Duration::from_millis(25);
/// By how much two nodes' readings of the database's clock may differ.
const CLOCK_DOUBT: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::lobby) enum SeekLetter {
    Open(Box<Seek>),
    Gone(SeekId),
    /// The sender is about to announce all its open seeks again.
    ForgetMine,
    /// The player has sat down, cancelled, or sought again on the sender's node.
    End {
        id: SeekId,
        player: PlayerId,
    },
    Offer(Box<Offer>),
    /// The offer has gone unanswered for too long. Unless it was taken up, it is to be refused.
    Withdraw(Box<Offer>),
    Answer {
        room: RoomId,
        answer: Answer,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::lobby) struct Offer {
    pub(super) room: RoomId,
    pub(super) wanted: SeekId,
    pub(super) version: u32,
    pub(super) seeker: Seeker,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::lobby) enum Answer {
    Opened {
        host: Option<NodeId>,
    },
    /// That version of the seek is no longer open.
    Gone,
    /// Its player blocks the one who offers.
    Unwilling,
    /// The database gave an error.
    Failed,
}

/// What the other nodes have been told of this node's seeks.
#[derive(Default)]
pub(super) struct Announcements {
    open: HashSet<SeekId>,
    changed: BTreeSet<SeekId>,
    not_before: Timestamp,
}

impl Announcements {
    pub(super) fn note(&mut self, changed: SeekId) {
        self.changed.insert(changed);
    }

    pub(super) fn due(&self) -> Option<Timestamp> {
        (!self.changed.is_empty()).then_some(self.not_before)
    }
}

impl<C: Client> Matchmaker<C> {
    pub(in crate::lobby) fn hear(&mut self, from: NodeId, letter: SeekLetter, now: Timestamp) {
        match letter {
            SeekLetter::Open(seek) => self.hear_of_seek(*seek, now),
            SeekLetter::Gone(id) => self.pool.remove(id),
            SeekLetter::ForgetMine => self.forget_seeks_of(from),
            SeekLetter::End { id, player } => {
                if self.own.get(&player).is_some_and(|own| own.seek.id == id) {
                    self.end_own_seek(player, |_| false);
                }
            }
            SeekLetter::Offer(offer) => self.consider_offer(from, *offer, now),
            SeekLetter::Withdraw(offer) => self.refuse_withdrawn_offer(from, *offer, now),
            SeekLetter::Answer { room, answer } => self.hear_answer(&room, answer, now),
        }
    }

    /// For when letters may have been lost.
    pub(in crate::lobby) fn announce_all_again(&mut self) {
        self.send(None, SeekLetter::ForgetMine);
        self.announcements.open.clear();
        self.announcements
            .changed
            .extend(self.pool.of_node(self.node));
    }

    /// Forgets the seeks of all other nodes but these.
    pub(in crate::lobby) fn keep_only(&mut self, answering: &[NodeId]) {
        for node in self.pool.nodes() {
            if node != self.node && !answering.contains(&node) {
                self.forget_seeks_of(node);
            }
        }
    }

    pub(super) fn announce(&mut self, now: Timestamp) {
        if self.announcements.due().is_none_or(|due| now < due) {
            return;
        }
        for id in std::mem::take(&mut self.announcements.changed) {
            let letter = match self.pool.get(id) {
                Some(seek) => {
                    self.announcements.open.insert(id);
                    SeekLetter::Open(Box::new(seek.clone()))
                }
                None if self.announcements.open.remove(&id) => SeekLetter::Gone(id),
                None => continue,
            };
            self.send(None, letter);
            self.announcements.not_before = now + ANNOUNCEMENT_PAUSE;
        }
    }

    fn hear_of_seek(&mut self, seek: Seek, now: Timestamp) {
        let (player, age) = (seek.seeker.player, |seek: &Seek| {
            (seek.seeker.since, seek.id)
        });
        let done_at = self.done_seeking.inserted_at(&player);
        if done_at.is_some_and(|at| seek.seeker.since + CLOCK_DOUBT < at) {
            let id = seek.id;
            return self.send(Some(id.node), SeekLetter::End { id, player });
        }
        // A player has one seek on the whole site. The other node comes to the same verdict.
        if self
            .own
            .get(&player)
            .is_some_and(|own| age(&own.seek) < age(&seek))
        {
            self.end_own_seek(player, |_| false);
        }
        self.pool.insert(seek.clone());
        if seek.id.node < self.node {
            return;
        }
        let own_seek = |other: &Seek| {
            self.own
                .get(&other.seeker.player)
                .filter(|own| own.seek.id == other.id)
        };
        let is_possible =
            |other: &Seek| own_seek(other).is_some_and(|own| self.may_meet(own, &seek));
        if let Some(own) = self
            .pool
            .best_partner(&seek.seeker, is_possible, now)
            .and_then(own_seek)
        {
            self.pair(
                own.client.clone(),
                own.seek.seeker.clone(),
                &seek,
                false,
                now,
            );
        }
    }

    fn forget_seeks_of(&mut self, node: NodeId) {
        self.pool
            .of_node(node)
            .into_iter()
            .for_each(|id| self.pool.remove(id));
    }
}
