//! Games as lists show them: a player's own, their opponents, and the site's latest.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Instant;

use tokio::task::yield_now;
use wuzi_protocol::{Challenged, ListedRoom, OwnGame, Refusal, RoomId, RoomView, Status};
use wuzi_rules::Seat;

use super::listings::listed;
use super::room::Room;
use super::{Games, archive, logs};
use crate::account::players;
use crate::db::{self, Sql, params};
use crate::ids::PlayerId;

const FINISHED_SHOWN: i64 = 20;
const GAMES_SCORED: i64 = 200;
const RECENT_SHOWN: usize = 8;
/// Of the site's last games, so many are searched for listed ones.
const RECENT_SEARCHED: i64 = 60;
const CHALLENGES_SHOWN: i64 = 50;

/// A finished game's number, id, end and log.
type Filed = (i64, RoomId, i64, Vec<u8>);

/// Games against one opponent: lost, drawn and won.
pub(crate) type Score = [u32; 3];

impl Games {
    pub(crate) async fn own_games(
        self: &Arc<Self>,
        player: PlayerId,
    ) -> Result<Vec<OwnGame>, Refusal> {
        let read = self.db.read(move |sql| {
            // In this order, a game that ends meanwhile is in both and not in neither.
            let (mut unfinished, mut filed) = (logs::unfinished_of(sql, player)?, Vec::new());
            for table in ["results", "closed_challenges"] {
                let select = format!(
                    "SELECT number, id, ended_at, log FROM {table} JOIN games ON number = game
                     WHERE player = ?1 ORDER BY game DESC LIMIT ?2"
                );
                filed.extend(sql.all::<Filed>(&select, params![player, FINISHED_SHOWN])?);
            }
            unfinished.retain(|id| filed.iter().all(|(_, ended, ..)| ended != id));
            Ok((unfinished, filed))
        });
        let (unfinished, mut filed) = read.await?;
        let mut games = Vec::new();
        for id in unfinished {
            // One that cannot be had just now must not hide the others.
            if let Ok(snapshot) = self.inspect(&id).await {
                games.push(own_game(snapshot.view, snapshot.room.seat_of(player), None));
            }
        }
        games.sort_by_key(|game| (!game.your_turn, game.view.prompt.due_at.unwrap_or(i64::MAX)));
        filed.sort_by_key(|game| Reverse(game.0));
        for (number, id, ended_at, log) in filed {
            if let Ok(room) = Room::replay(&log, self.options.policy) {
                let seat = room.seat_of(player);
                let view = self.db.read(move |sql| filed_view(sql, number, &id, &room));
                games.push(own_game(view.await?, seat, Some(ended_at)));
            }
        }
        Ok(games)
    }

    /// The latest first. It takes long, and belongs in the background.
    pub(crate) async fn opponents(&self, player: PlayerId) -> db::Result<Vec<(PlayerId, Score)>> {
        let select = "SELECT half_points, log FROM
                      (SELECT game, half_points, opponent_ai FROM results WHERE player = ?1 ORDER BY game DESC LIMIT ?2) AS own
                      JOIN games ON number = game WHERE half_points IS NOT NULL AND opponent_ai IS NULL ORDER BY game DESC";
        let games = self
            .db
            .read(move |sql| sql.all::<(u8, Vec<u8>)>(select, params![player, GAMES_SCORED]));
        let mut scores = Vec::<(PlayerId, Score)>::new();
        for (half_points, log) in games.await? {
            let seated = Room::replay(&log, self.options.policy).map(|room| room.players());
            if let Some(other) = seated
                .into_iter()
                .flatten()
                .flatten()
                .find(|&other| other != player)
            {
                let index = scores
                    .iter()
                    .position(|&(known, _)| known == other)
                    .unwrap_or_else(|| {
                        scores.push((other, [0; 3]));
                        scores.len() - 1
                    });
                scores[index].1[usize::from(half_points.min(2))] += 1;
            }
            yield_now().await;
        }
        Ok(scores)
    }

    /// It takes long, and belongs in the background.
    pub(crate) async fn recently_finished(&self) -> db::Result<Vec<ListedRoom>> {
        let select = "SELECT number, id, ended_at, log FROM games ORDER BY number DESC LIMIT ?1";
        let filed = self
            .db
            .read(|sql| sql.all::<Filed>(select, params![RECENT_SEARCHED]));
        let mut shown = Vec::new();
        for (number, id, _, log) in filed.await? {
            let is_worth_a_look = |room: &Room| {
                room.terms().listed && room.result().is_some_and(|result| !result.line.is_empty())
            };
            if let Some(room) = Room::replay(&log, self.options.policy)
                .ok()
                .filter(is_worth_a_look)
            {
                shown.extend(listed(
                    self.db
                        .read(move |sql| filed_view(sql, number, &id, &room))
                        .await?,
                ));
            }
            if shown.len() == RECENT_SHOWN {
                break;
            }
            yield_now().await;
        }
        Ok(shown)
    }

    /// A listed game that the player is at.
    pub(crate) async fn listed_game_of(
        self: &Arc<Self>,
        player: PlayerId,
    ) -> db::Result<Option<RoomId>> {
        let select = "SELECT id FROM rooms WHERE (first_player = ?1 OR second_player = ?1)
                      AND idle_since IS NULL AND due IS NULL ORDER BY opened_at DESC LIMIT 3";
        for id in self
            .db
            .read(move |sql| sql.all::<RoomId>(select, params![player]))
            .await?
        {
            let is_shown = |room: &Room| room.terms().listed && room.status() == Status::Playing;
            if self
                .inspect(&id)
                .await
                .is_ok_and(|snapshot| is_shown(&snapshot.room))
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Those that await the player's answer, the oldest first.
    pub(crate) async fn challenges_to(&self, player: PlayerId) -> db::Result<Vec<Challenged>> {
        let policy = self.options.policy;
        let read = self.db.read(move |sql| {
            let select = "SELECT id, log FROM rooms WHERE invited = ?1 ORDER BY opened_at LIMIT ?2";
            let mut challenges = Vec::new();
            for (id, log) in
                sql.all::<(RoomId, Vec<u8>)>(select, params![player, CHALLENGES_SHOWN])?
            {
                let Ok(room) = Room::replay(&log, policy) else {
                    continue;
                };
                if !may_challenge(sql, &room, player)? {
                    continue;
                }
                let view = stored_view(sql, &id, &room)?;
                challenges.extend(view.seats.into_iter().flatten().map(|from| {
                    let challenge = Challenged::builder()
                        .room(id.clone())
                        .from(from)
                        .settings(view.settings);
                    challenge
                        .maybe_patient(view.patient)
                        .maybe_listed(view.listed)
                        .build()
                }));
            }
            Ok(challenges)
        });
        read.await
    }
}

/// Since the challenge was made, its sender may have been banned or blocked, or have left for good.
fn may_challenge(sql: &mut dyn Sql, room: &Room, invited: PlayerId) -> db::Result<bool> {
    let Some(sender) = room.players().into_iter().flatten().next() else {
        return Ok(false);
    };
    let both = players::find(sql, sender)?.zip(players::find(sql, invited)?);
    Ok(both.is_some_and(|(sender, invited)| !sender.is_barred() && sender.may_meet(&invited)))
}

/// Of a room that was replayed from its log, and so has no spectators.
fn stored_view(sql: &mut dyn Sql, id: &RoomId, room: &Room) -> db::Result<RoomView> {
    let labels = players::labels(sql, room.named_players())?;
    Ok(room.view(id, &labels, 0, Instant::now()))
}

fn filed_view(sql: &mut dyn Sql, number: i64, id: &RoomId, room: &Room) -> db::Result<RoomView> {
    let mut view = stored_view(sql, id, room)?;
    if let Some(result) = view.result.as_mut().filter(|_| room.settings().rated) {
        result.rating_changes = archive::rating_changes(sql, number, room.players())?;
    }
    Ok(view)
}

fn own_game(mut view: RoomView, seat: Option<Seat>, ended_at: Option<i64>) -> OwnGame {
    view.you = seat;
    let your_turn = view.prompt.turn.is_some() && (view.both || view.prompt.turn == seat);
    OwnGame::builder()
        .view(view)
        .your_turn(your_turn)
        .maybe_ended_at(ended_at)
        .build()
}
