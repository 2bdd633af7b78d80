//! Players whom someone will neither hear nor meet.

use wuzi_protocol::{Player, Refusal};

use super::{Accounts, Identity, Kind, changes};
use crate::db::{Lock, Result, Sql, params};
use crate::ids::PlayerId;
use crate::net::limit::Cap;

const BLOCKS_PER_PLAYER: Cap = Cap::own(1000, "players whom you block; unblock one");

impl Accounts {
    pub(crate) async fn set_blocked(
        &self,
        own: &Identity,
        other: PlayerId,
        is_blocked: bool,
    ) -> std::result::Result<(), Refusal> {
        let statement = if is_blocked {
            self.limits
                .enforcement
                .check(own.blocked.len(), BLOCKS_PER_PLAYER)?;
            "INSERT INTO blocks (player, blocked) VALUES (?1, ?2) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM blocks WHERE player = ?1 AND blocked = ?2"
        };
        let player = own.id;
        let write = self
            .db
            .write([player, other].map(Lock::player), move |sql| {
                sql.execute(statement, params![player, other])?;
                changes::note(sql, player)
            });
        write.await?;
        self.online.refresh_now([player]).await;
        Ok(())
    }
}

pub(super) fn blocked_by(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<Player>> {
    let rows: Vec<(PlayerId, _, Kind, _)> = sql.all(
        "SELECT id, name, kind, bot FROM blocks JOIN players ON id = blocked
         WHERE player = ?1 ORDER BY name",
        params![player],
    )?;
    let view = |(id, name, kind, bot): (PlayerId, _, _, _)| {
        let other = Player::builder().id(id.to_string()).name(name);
        other.account(kind == Kind::Account).bot(bot).build()
    };
    Ok(rows.into_iter().map(view).collect())
}
