//! Finding accounts, and what players say of themselves: a guest's nickname, a bot's terms.

use wuzi_protocol::{Accepts, ErrorCode, FoundPlayer, Player, Refusal};

use super::{Accounts, Identity, Kind, Name, NameKey, changes, guest_name, players};
use crate::db::{self, Lock, Sql, params};
use crate::ids::PlayerId;

const FOUND: usize = 50;

impl Accounts {
    /// Those whose name starts so, in any case or width.
    pub(crate) async fn search(&self, typed: &str) -> db::Result<Vec<FoundPlayer>> {
        let first = NameKey::prefix(typed).as_str().to_owned();
        let select = "SELECT player FROM accounts WHERE name_key >= ?1 AND name_key < ?2 ORDER BY name_key LIMIT ?3";
        let beyond = format!("{first}{}", char::MAX);
        let ids = self
            .db
            .read(move |sql| sql.all(select, params![first, beyond, FOUND as i64]));
        self.describe(ids.await?).await
    }

    /// Some of those that have a connection, by name.
    pub(crate) async fn connected(&self) -> db::Result<Vec<FoundPlayer>> {
        let select = "SELECT DISTINCT visitors.player FROM visitors JOIN accounts ON accounts.player = visitors.player LIMIT ?1";
        let mut ids: Vec<PlayerId> = self
            .db
            .read(|sql| sql.all(select, params![FOUND as i64]))
            .await?;
        for peer in self.online.all_peers() {
            if ids.len() < FOUND && !ids.contains(&peer.player) && peer.identity().is_account() {
                ids.push(peer.player);
            }
        }
        let mut found = self.describe(ids).await?;
        found.sort_by_cached_key(|found| found.player.name.to_lowercase());
        Ok(found)
    }

    /// In the same order, without those who are barred or gone.
    pub(crate) async fn describe(&self, ids: Vec<PlayerId>) -> db::Result<Vec<FoundPlayer>> {
        let mut found = Vec::new();
        for id in ids {
            let identity = self.db.read(move |sql| players::find(sql, id)).await?;
            if let Some(identity) = identity.filter(|identity| !identity.is_barred()) {
                let online = self.online.is_anywhere(id).await?;
                found.push(
                    FoundPlayer::builder()
                        .player(identity.view())
                        .online(online)
                        .build(),
                );
            }
        }
        Ok(found)
    }

    pub(crate) async fn set_nickname(
        &self,
        mut guest: Identity,
        typed: &str,
    ) -> Result<Player, Refusal> {
        if guest.label.kind != Kind::Guest || guest.is_muted(self.db.now()) {
            return Err(Refusal::new(
                ErrorCode::NotAllowed,
                "only a guest who may chat can pick a nickname",
            ));
        }
        guest.label.name = guest_name::numbered(Name::new(typed)?.as_str());
        self.limits.nicknames.check(&guest.id)?;
        let (id, name) = (guest.id, guest.label.name.clone());
        let renamed = self.db.write([Lock::player(id)], move |sql| {
            sql.execute(
                "UPDATE players SET name = ?2 WHERE id = ?1 AND kind = 'guest'",
                params![id, &*name],
            )?;
            changes::note(sql, id)
        });
        renamed.await?;
        self.online.refresh_now([id]).await;
        Ok(guest.view())
    }

    pub(crate) async fn set_accepts(&self, bot: PlayerId, accepts: Accepts) -> db::Result<()> {
        if self.db.read(move |sql| accepts_of(sql, bot)).await? == Some(accepts) {
            return Ok(());
        }
        let (update, text) = (
            "UPDATE accounts SET accepts = ?2 WHERE player = ?1",
            serde_json::to_string(&accepts).ok(),
        );
        self.db
            .write([Lock::player(bot)], move |sql| {
                sql.execute(update, params![bot, text.clone()]).map(drop)
            })
            .await
    }
}

pub(super) fn accepts_of(sql: &mut dyn Sql, bot: PlayerId) -> db::Result<Option<Accepts>> {
    let text: Option<Option<String>> = sql.first(
        "SELECT accepts FROM accounts WHERE player = ?1",
        params![bot],
    )?;
    Ok(text
        .flatten()
        .and_then(|text| serde_json::from_str(&text).ok()))
}
