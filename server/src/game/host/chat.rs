//! A room's chat. It lives only as long as the room is in memory, but for what the players of a
//! slow or patient game say, and what a report keeps.

use std::collections::VecDeque;
use std::sync::Arc;

use wuzi_protocol::{ChatLine, ChatLog, ErrorCode, Refusal, Said, ServerMessage, Status};
use wuzi_rules::Seat;

use super::Host;
use crate::account::{Kind, Label, Peer};
use crate::db::Lock;
use crate::game::kept_chat;
use crate::game::limits::CHAT_LENGTH;
use crate::ids::PlayerId;
use crate::net::{Frame, fan_out};

/// Lines kept for those who arrive later, of the players and of the spectators each.
const BACKLOG: usize = 50;

#[derive(Default)]
pub(super) struct Chat {
    lines: VecDeque<(PlayerId, ChatLine)>,
}

impl Chat {
    fn keep(&mut self, speaker: PlayerId, line: ChatLine) {
        let same_channel =
            |(_, kept): &(PlayerId, ChatLine)| kept.seat.is_some() == line.seat.is_some();
        if self.lines.iter().filter(|kept| same_channel(kept)).count() == BACKLOG
            && let Some(oldest) = self.lines.iter().position(same_channel)
        {
            self.lines.remove(oldest);
        }
        self.lines.push_back((speaker, line));
    }

    /// Tells whether any line changed. Those of a closed account lose its id too.
    pub(super) fn relabel(&mut self, player: PlayerId, label: &Label) -> bool {
        let mut has_changed = false;
        for (speaker, line) in &mut self.lines {
            if *speaker == player && line.name != label.name {
                line.name.clone_from(&label.name);
                if label.kind == Kind::Closed {
                    line.player.clear();
                }
                has_changed = true;
            }
        }
        has_changed
    }
}

impl Host {
    /// If they cannot be read, the game goes on without them.
    pub(super) async fn recall_chat(&mut self) {
        if !self.room.is_asynchronous() || !self.games.options.has_chat {
            return;
        }
        let (id, players) = (self.id.clone(), self.room.players());
        let kept = self
            .games
            .db
            .read(move |sql| kept_chat::of_seats(sql, &id, players, BACKLOG));
        for (speaker, text) in kept.await.unwrap_or_default() {
            let name = self.labels.get(&speaker).map(|label| label.name.clone());
            let line = ChatLine::builder()
                .name(name.unwrap_or_default())
                .player(speaker.to_string());
            self.chat.keep(
                speaker,
                line.maybe_seat(self.room.seat_of(speaker))
                    .text(text)
                    .build(),
            );
        }
    }

    /// What the players of a slow or patient game say is stored already.
    pub(super) async fn keep_chat_for(&mut self, report: i64) -> Result<(), Refusal> {
        let unstored = self
            .chat
            .lines
            .iter()
            .filter(|(_, line)| line.seat.is_none() || !self.room.is_asynchronous());
        let lines = Vec::from_iter(unstored.map(|(speaker, line)| (*speaker, line.text.clone())));
        let (id, lock) = (self.id.clone(), Lock::room(&self.id));
        let kept = self.games.db.write([lock], move |sql| {
            kept_chat::add_for_report(sql, &id, report, &lines)
        });
        Ok(kept.await?)
    }

    pub(super) async fn say(&mut self, peer: &Arc<Peer>, text: String) -> Result<(), Refusal> {
        let (speaker, seat) = (peer.identity(), self.room.seat_of(peer.player));
        let refuse = |code, message: &str| Err(Refusal::new(code, message));
        if !self.games.options.has_chat {
            return refuse(ErrorCode::NotAllowed, "chat is switched off on this site");
        }
        if speaker.is_muted(self.games.db.now()) {
            return refuse(ErrorCode::Muted, "the operator has barred you from chat");
        }
        if seat.is_none() && !self.audience.contains(peer.id) {
            return refuse(
                ErrorCode::NotAllowed,
                "watch the room before you speak in it",
            );
        }
        if !self.is_insider(speaker.id) {
            return refuse(
                ErrorCode::NotAllowed,
                "this chat is for the game's players, and those who watched it",
            );
        }
        if text.trim().is_empty() || text.chars().count() > CHAT_LENGTH {
            return refuse(
                ErrorCode::BadMessage,
                &format!("a line of chat has 1 to {CHAT_LENGTH} characters"),
            );
        }
        self.games.limits.chat.check(&speaker.id)?;
        // PostgreSQL cannot store it.
        let text = text.replace('\0', "\u{fffd}");
        if seat.is_some() && self.room.is_asynchronous() {
            let (id, player, text) = (self.id.clone(), speaker.id, text.clone());
            let locks = [Lock::player(player), Lock::room(&id)];
            self.games
                .db
                .write(locks, move |sql| kept_chat::add(sql, &id, player, &text))
                .await?;
        }
        self.subscribe(peer);

        let line = ChatLine::builder()
            .name(speaker.label.name.clone())
            .player(speaker.id.to_string());
        let line = line.maybe_seat(seat).text(text).build();
        let said = Said::builder()
            .room(self.id.clone())
            .line(line.clone())
            .build();
        let frame = Frame::new(&ServerMessage::Said(said));
        let everyone = self.audience.everyone();
        let readers = everyone.filter(|&(peer, seat)| self.may_read(peer, seat, speaker.id, &line));
        fan_out(&frame, readers.map(|(peer, _)| peer.outbox()));
        self.chat.keep(speaker.id, line);
        Ok(())
    }

    pub(super) fn send_chat_log(&self, peer: &Peer, seat: Option<Seat>) {
        let readable = self
            .chat
            .lines
            .iter()
            .filter(|(speaker, line)| self.may_read(peer, seat, *speaker, line));
        let lines: Vec<_> = readable.map(|(_, line)| line.clone()).collect();
        if !lines.is_empty() {
            peer.send(&ServerMessage::ChatLog(
                ChatLog::builder()
                    .room(self.id.clone())
                    .lines(lines)
                    .build(),
            ));
        }
    }

    pub(super) fn broadcast_chat_log(&self) {
        for (peer, seat) in self.audience.everyone() {
            self.send_chat_log(peer, seat);
        }
    }

    /// At the end the players get to read what the spectators said.
    pub(super) fn open_spectators_chat(&self) {
        if self.chat.lines.iter().any(|(_, line)| line.seat.is_none()) {
            for peer in self.audience.players() {
                self.send_chat_log(peer, self.room.seat_of(peer.player));
            }
        }
    }

    fn may_read(
        &self,
        listener: &Peer,
        seat: Option<Seat>,
        speaker: PlayerId,
        line: &ChatLine,
    ) -> bool {
        let is_in_play = self.room.status() != Status::Ended || self.room.has_rematch();
        let could_help = seat.is_some() && line.seat.is_none() && is_in_play;
        !could_help
            && self.is_insider(listener.player)
            && !listener.identity().blocked.contains(&speaker)
    }
}
