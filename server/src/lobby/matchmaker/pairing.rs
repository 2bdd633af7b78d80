//! From the choice of a partner to the room.
//!
//! For a partner on another node, this node holds its own player and sends an offer. The other
//! node opens the room, or refuses. If no answer comes, the database settles it: the room exists,
//! or the node that could open it has been retired.

use std::time::Duration;

use wuzi_engine::Level;
use wuzi_protocol::{ErrorCode, Refusal, RoomId, Settings};
use wuzi_rules::Seat;

use super::letters::{Answer, Offer};
use super::{Client, Matchmaker, Output, SECOND_LOOK, Seek, SeekId, SeekLetter, Seeker};
use crate::game::{cannot_meet, draw_lots, new_room_id};
use crate::ids::{NodeId, PlayerId};
use crate::time::Timestamp;

/// An offer that is unanswered for this long is looked up in the database, and withdrawn.
const ANSWER_TIME: Duration = Duration::from_secs(1);

/// A room to be opened.
pub(in crate::lobby) struct Match<C> {
    pub(in crate::lobby) room: RoomId,
    pub(in crate::lobby) settings: Settings,
    /// That of the first of the sides.
    pub(in crate::lobby) seat: Seat,
    pub(in crate::lobby) sides: [Side<C>; 2],
}

pub(in crate::lobby) enum Side<C> {
    /// Without a client if that is on another node.
    Player {
        id: PlayerId,
        bot: bool,
        client: Option<C>,
    },
    Ai(Level),
}

/// What the database says of an offered room.
#[derive(Clone, Copy, Debug)]
pub(in crate::lobby) enum Finding {
    Exists,
    /// It does not, and nobody can open it any more.
    Never,
    Undecided,
}

pub(super) struct Pairing<C> {
    /// This node's players.
    parties: Vec<Party<C>>,
    stage: Stage,
}

struct Party<C> {
    player: PlayerId,
    client: C,
    /// It picked the other's seek from the lobby, and must hear of a failure.
    has_accepted: bool,
}

enum Stage {
    /// This node is storing the room, perhaps for another that made an offer.
    Opening { offered_by: Option<NodeId> },
    Offered {
        offer: Box<Offer>,
        partner: PlayerId,
        is_withdrawn: bool,
        is_refused: bool,
    },
}

impl<C: Client> Matchmaker<C> {
    /// Pairs a player, who is not held, with the seek that they picked.
    pub(in crate::lobby) fn accept(
        &mut self,
        client: C,
        seeker: Seeker,
        id: SeekId,
        now: Timestamp,
    ) -> Result<(), Refusal> {
        let wanted = self.pool.get(id).ok_or_else(no_such_seek)?.clone();
        if !seeker.would_meet(&wanted.seeker)
            || !self.neither_blocks(&client, seeker.player, &wanted)
        {
            return Err(cannot_meet());
        }
        self.pair(client, seeker, &wanted, true, now);
        Ok(())
    }

    /// On `Ok`, `outcome` has the node that hosts the room, if that is known.
    pub(in crate::lobby) fn opened(
        &mut self,
        room: &RoomId,
        outcome: Result<Option<NodeId>, Refusal>,
        now: Timestamp,
    ) {
        let Some(Pairing { parties, stage }) = self.pairings.remove(room) else {
            return;
        };
        if let Stage::Opening {
            offered_by: Some(node),
        } = stage
        {
            let answer = outcome
                .as_ref()
                .map_or(Answer::Failed, |&host| Answer::Opened { host });
            self.answer(node, room.clone(), answer);
        }
        for party in parties {
            let player = party.player;
            match &outcome {
                Ok(_) => self.release_into_room(party),
                Err(refusal) => {
                    self.release_unpaired(party, refusal);
                    self.look_again_at(player, Some(now + SECOND_LOOK));
                }
            }
        }
    }

    pub(in crate::lobby) fn found(&mut self, room: &RoomId, finding: Finding, now: Timestamp) {
        let Some(Stage::Offered {
            offer,
            is_withdrawn,
            is_refused,
            ..
        }) = self
            .pairings
            .get_mut(room)
            .map(|pairing| &mut pairing.stage)
        else {
            return;
        };
        match finding {
            Finding::Exists => self.offer_succeeded(room, None),
            Finding::Never => self.offer_failed(room, &no_such_seek(), now),
            Finding::Undecided => {
                if !*is_refused {
                    *is_withdrawn = true;
                    let (to, letter) = (offer.wanted.node, SeekLetter::Withdraw(offer.clone()));
                    self.send(Some(to), letter);
                }
                self.checks.push_back((now + ANSWER_TIME, room.clone()));
            }
        }
    }

    pub(super) fn pair(
        &mut self,
        client: C,
        seeker: Seeker,
        other: &Seek,
        has_accepted: bool,
        now: Timestamp,
    ) {
        let room = new_room_id(&mut self.rng);
        let party = self.hold(seeker.player, client.clone(), has_accepted);
        if other.id.node == self.node {
            return self.open_with_own_seek(room, &seeker, Some(party), other, None);
        }
        // So that no other seeker here tries the same. If it is still open later, it is announced anew.
        self.pool.remove(other.id);
        let offer = Box::new(Offer {
            room: room.clone(),
            wanted: other.id,
            version: other.version,
            seeker,
        });
        self.send(Some(other.id.node), SeekLetter::Offer(offer.clone()));
        let stage = Stage::Offered {
            offer,
            partner: other.seeker.player,
            is_withdrawn: false,
            is_refused: false,
        };
        self.pairings.insert(
            room.clone(),
            Pairing {
                parties: vec![party],
                stage,
            },
        );
        self.checks.push_back((now + ANSWER_TIME, room));
    }

    pub(super) fn pair_with_ai(&mut self, client: C, seeker: &Seeker, level: Level) {
        let new = Match {
            room: new_room_id(&mut self.rng),
            settings: seeker.settings,
            seat: seeker.seat_against_ai(),
            sides: [side(seeker, Some(client.clone())), Side::Ai(level)],
        };
        let party = self.hold(seeker.player, client, false);
        self.open(new, vec![party], None);
    }

    pub(super) fn consider_offer(&mut self, from: NodeId, offer: Offer, now: Timestamp) {
        let Offer {
            room,
            wanted,
            version,
            seeker,
        } = offer;
        // Its node holds it, and will announce it anew if it is ever open again.
        for id in self
            .pool
            .of_player(seeker.player)
            .into_iter()
            .filter(|id| id.node == from)
        {
            self.pool.remove(id);
        }
        let Some(seek) = self
            .pool
            .get(wanted)
            .filter(|seek| seek.version == version)
            .cloned()
        else {
            return self.answer(from, room, Answer::Gone);
        };
        let player = seek.seeker.player;
        if self
            .own
            .get(&player)
            .is_some_and(|own| own.client.blocks(seeker.player))
        {
            self.answer(from, room, Answer::Unwilling);
            return self.reopen(player, now);
        }
        self.open_with_own_seek(room, &seeker, None, &seek, Some(from));
    }

    pub(super) fn refuse_withdrawn_offer(&mut self, from: NodeId, offer: Offer, now: Timestamp) {
        if self.pairings.contains_key(&offer.room) {
            return;
        }
        self.answer(from, offer.room, Answer::Gone);
        // The offer may still be on its way, and its sender has forgotten the seek.
        if let Some(seek) = self.pool.get(offer.wanted) {
            self.reopen(seek.seeker.player, now);
        }
    }

    pub(super) fn hear_answer(&mut self, room: &RoomId, answer: Answer, now: Timestamp) {
        let Some(Stage::Offered {
            offer,
            is_withdrawn,
            is_refused,
            partner,
        }) = self
            .pairings
            .get_mut(room)
            .map(|pairing| &mut pairing.stage)
        else {
            return;
        };
        match answer {
            Answer::Opened { host } => self.offer_succeeded(room, host),
            Answer::Unwilling => {
                if let Some(own) = self.own.get_mut(&offer.seeker.player) {
                    own.unwilling.insert(*partner, offer.wanted);
                }
                self.offer_failed(room, &cannot_meet(), now);
            }
            Answer::Gone if !*is_withdrawn => self.offer_failed(room, &no_such_seek(), now),
            // The seek may be gone into this very room, if the first answer was lost.
            Answer::Gone | Answer::Failed => *is_refused = true,
        }
    }

    pub(super) fn check_offers(&mut self, now: Timestamp) {
        let due = self.checks.partition_point(|(due, _)| *due <= now);
        for (_, room) in self.checks.drain(..due) {
            if let Some(Stage::Offered {
                offer, is_refused, ..
            }) = self.pairings.get(&room).map(|pairing| &pairing.stage)
            {
                let opener = (!is_refused).then_some(offer.wanted.node);
                self.outputs.push_back(Output::Check { room, opener });
            }
        }
    }

    /// `party` is that of `seeker`, if they are on this node too.
    fn open_with_own_seek(
        &mut self,
        room: RoomId,
        seeker: &Seeker,
        party: Option<Party<C>>,
        seek: &Seek,
        offered_by: Option<NodeId>,
    ) {
        let other = &seek.seeker;
        let client = self.own[&other.player].client.clone();
        let new = Match {
            room,
            settings: seeker.agreed_settings(other),
            seat: seeker
                .seat_against(other)
                .unwrap_or_else(|| draw_lots(&mut self.rng)),
            sides: [
                side(seeker, party.as_ref().map(|party| party.client.clone())),
                side(other, Some(client.clone())),
            ],
        };
        let parties = party
            .into_iter()
            .chain([self.hold(other.player, client, false)])
            .collect();
        self.open(new, parties, offered_by);
    }

    fn open(&mut self, new: Match<C>, parties: Vec<Party<C>>, offered_by: Option<NodeId>) {
        let stage = Stage::Opening { offered_by };
        self.pairings
            .insert(new.room.clone(), Pairing { parties, stage });
        self.outputs.push_back(Output::Open(new));
    }

    fn answer(&mut self, to: NodeId, room: RoomId, answer: Answer) {
        self.send(Some(to), SeekLetter::Answer { room, answer });
    }

    fn offer_succeeded(&mut self, room: &RoomId, host: Option<NodeId>) {
        for party in self
            .pairings
            .remove(room)
            .into_iter()
            .flat_map(|pairing| pairing.parties)
        {
            let (client, room) = (party.client.clone(), room.clone());
            self.outputs.push_back(Output::Lead { client, room, host });
            self.release_into_room(party);
        }
    }

    fn offer_failed(&mut self, room: &RoomId, refusal: &Refusal, now: Timestamp) {
        for party in self
            .pairings
            .remove(room)
            .into_iter()
            .flat_map(|pairing| pairing.parties)
        {
            let player = party.player;
            self.release_unpaired(party, refusal);
            self.reopen(player, now);
        }
    }

    fn hold(&mut self, player: PlayerId, client: C, has_accepted: bool) -> Party<C> {
        self.withdraw(player);
        self.held.insert(player);
        Party {
            player,
            client,
            has_accepted,
        }
    }

    fn release_into_room(&mut self, party: Party<C>) {
        self.end_own_seek(party.player, |client| *client == party.client);
        self.release(party.player);
    }

    fn release_unpaired(&mut self, party: Party<C>, refusal: &Refusal) {
        if party.has_accepted {
            self.outputs
                .push_back(Output::Refuse(party.client, refusal.clone()));
        }
        self.release(party.player);
    }

    fn release(&mut self, player: PlayerId) {
        self.held.remove(&player);
        self.outputs.push_back(Output::Released(player));
    }
}

fn side<C>(seeker: &Seeker, client: Option<C>) -> Side<C> {
    Side::Player {
        id: seeker.player,
        bot: seeker.is_bot(),
        client,
    }
}

pub(in crate::lobby) fn no_such_seek() -> Refusal {
    Refusal::new(ErrorCode::NoOffer, "that seek is no longer open")
}
