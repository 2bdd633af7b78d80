//! The front page's live view: built and encoded once, whatever the number of its readers.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::sleep;
use wuzi_protocol::{OpenSeek, ServerMessage};

use super::Lobby;
use super::matchmaker::Seek;
use crate::account::Peer;
use crate::ids::ConnectionId;
use crate::net::{Frame, fan_out};

const INTERVAL: Duration = Duration::from_millis(500);
const SEEKS: usize = 50;
const GAMES: usize = 12;

#[derive(Default)]
pub(crate) struct Feed {
    state: Mutex<State>,
    reader_added: Notify,
}

#[derive(Default)]
struct State {
    readers: HashMap<ConnectionId, Arc<Peer>>,
    /// What all readers have been sent; None while there are no readers.
    latest: Option<Frame>,
}

impl Feed {
    pub(crate) fn add(&self, peer: &Arc<Peer>) {
        let mut state = self.state.lock();
        match &state.latest {
            Some(frame) => peer.send_frame(frame),
            None => self.reader_added.notify_one(),
        }
        state.readers.insert(peer.id, peer.clone());
    }

    pub(crate) fn remove(&self, peer: ConnectionId) {
        self.state.lock().readers.remove(&peer);
    }

    /// Tells whether nobody reads.
    fn go_idle(&self) -> bool {
        let mut state = self.state.lock();
        if state.readers.is_empty() {
            state.latest = None;
        }
        state.readers.is_empty()
    }

    fn send_if_new(&self, frame: Frame) {
        let mut state = self.state.lock();
        if state.latest.as_ref() != Some(&frame) {
            fan_out(&frame, state.readers.values().map(|peer| peer.outbox()));
            state.latest = Some(frame);
        }
    }
}

impl Lobby {
    pub(super) async fn publish_feed(&self) {
        loop {
            if self.feed.go_idle() {
                self.feed.reader_added.notified().await;
            }
            let slow_seeks = self.newest_slow_seeks().await.unwrap_or_default();
            self.feed.send_if_new(self.snapshot(&slow_seeks).await);
            sleep(INTERVAL).await;
        }
    }

    async fn snapshot(&self, slow_seeks: &[OpenSeek]) -> Frame {
        let online = self.online.count_anywhere().await;
        let mut seeks: Vec<_> = self.matchmaking.read(|matchmaker| {
            matchmaker
                .pool()
                .oldest(SEEKS)
                .into_iter()
                .map(open_seek)
                .collect()
        });
        seeks.extend(slow_seeks.iter().cloned());
        let lobby = wuzi_protocol::Lobby::builder()
            .online(online)
            .playing(self.games.playing() as u32)
            .seeks(seeks)
            .rooms(self.games.best(GAMES));
        Frame::new(&ServerMessage::Lobby(lobby.build()))
    }
}

fn open_seek(seek: &Seek) -> OpenSeek {
    let open = OpenSeek::builder().seek(seek.id.to_string());
    open.player(seek.seeker.shown_as.clone())
        .settings(seek.seeker.settings)
        .build()
}
