//! Brings a challenge to every connection of the invited player, on any node, once.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use wuzi_protocol::{Challenged, RoomId, ServerMessage};

use super::recent::Recent;
use crate::account::Online;
use crate::cluster::{Cluster, Letter};
use crate::db::Db;
use crate::ids::PlayerId;

pub(super) struct Challenges {
    db: Db,
    cluster: Arc<Cluster>,
    online: Arc<Online>,
    sent: Mutex<Recent<RoomId, ChallengeLetter>>,
    delivered: Mutex<Recent<RoomId, ()>>,
}

#[derive(Serialize, Deserialize)]
struct ChallengeLetter {
    invited: PlayerId,
    challenge: Challenged,
}

impl Letter for ChallengeLetter {
    const TOPIC: &str = "challenge";
}

impl Challenges {
    pub(super) fn new(db: Db, cluster: Arc<Cluster>, online: Arc<Online>) -> Arc<Self> {
        let this = Arc::new(Self {
            db,
            cluster,
            online,
            sent: Mutex::default(),
            delivered: Mutex::default(),
        });
        let cluster = &this.cluster;
        cluster.subscribe(&this, |this, _, letter| this.deliver(&letter));
        cluster.letters_missed.subscribe(&this, |this, ()| {
            for letter in this.sent.lock().values(this.db.now()) {
                this.cluster.send(None, letter);
            }
        });
        this
    }

    pub(super) fn send(&self, invited: PlayerId, challenge: Challenged) {
        let (room, letter) = (
            challenge.room.clone(),
            ChallengeLetter { invited, challenge },
        );
        self.deliver(&letter);
        let mut sent = self.sent.lock();
        self.cluster.send(None, &letter);
        sent.insert(room, letter, self.db.now());
    }

    fn deliver(&self, ChallengeLetter { invited, challenge }: &ChallengeLetter) {
        let room = challenge.room.clone();
        if self.delivered.lock().insert(room, (), self.db.now()) {
            for peer in self.online.peers(*invited) {
                peer.send(&ServerMessage::Challenged(challenge.clone()));
            }
        }
    }
}
