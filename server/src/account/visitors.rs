//! Who is connected anywhere on the site. In a cluster each node keeps a table up to date.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::Online;
use crate::db::{Result, Sql, params};
use crate::ids::{NodeId, PlayerId};
use crate::net::Address;

const INTERVAL: Duration = Duration::from_millis(500);

impl Online {
    pub(crate) async fn is_anywhere(&self, player: PlayerId) -> Result<bool> {
        let is_here = !self.peers(player).is_empty();
        if is_here || !self.cluster.is_shared() {
            return Ok(is_here);
        }
        let select = "SELECT node FROM visitors WHERE player = ?1 AND node <> ?2";
        let own = self.db.node();
        let other = self
            .db
            .read(move |sql| sql.first::<NodeId>(select, params![player, own]));
        Ok(other.await?.is_some())
    }

    pub(crate) async fn all_anywhere(&self) -> Result<HashSet<PlayerId>> {
        let mut players = HashSet::from_iter(self.all_peers().iter().map(|peer| peer.player));
        if self.cluster.is_shared() {
            let (select, own) = (
                "SELECT player FROM visitors WHERE node <> ?1",
                self.db.node(),
            );
            players.extend(
                self.db
                    .read(move |sql| sql.all::<PlayerId>(select, params![own]))
                    .await?,
            );
        }
        Ok(players)
    }

    /// A player with connections to several nodes counts once.
    pub(crate) async fn count_anywhere(&self) -> u32 {
        let here = self.players() as u32;
        if !self.cluster.is_shared() {
            return here;
        }
        let count =
            |sql: &mut dyn Sql| sql.one("SELECT count(DISTINCT player) FROM visitors", params![]);
        here.max(self.db.read(count).await.unwrap_or(0))
    }

    /// Who is connected from this address. From other nodes it may include a few strangers.
    pub(crate) async fn anywhere_from(&self, address: Address) -> Result<HashSet<PlayerId>> {
        let select = "SELECT player FROM visitors WHERE address_tag = ?1";
        let noted = self
            .db
            .read(move |sql| sql.all(select, params![address.tag()]));
        let mut players = HashSet::from_iter(noted.await?);
        let here = self
            .all_peers()
            .into_iter()
            .filter(|peer| peer.address == address);
        players.extend(here.map(|peer| peer.player));
        Ok(players)
    }

    pub(super) async fn note_visitors(&self) {
        let (connection, node) = (self.db.own_connection(), self.db.node());
        let mut noted = HashSet::new();
        loop {
            tokio::time::sleep(INTERVAL).await;
            let mut came: HashMap<_, _> = self
                .all_peers()
                .iter()
                .map(|peer| (peer.player, peer.address))
                .collect();
            let present = HashSet::from_iter(came.keys().copied());
            if present == noted {
                continue;
            }
            came.retain(|player, _| !noted.contains(player));
            let went = Vec::from_iter(noted.difference(&present).copied());
            match connection.run(move |sql| note(sql, node, came, went)).await {
                Ok(()) => noted = present,
                Err(error) => tracing::debug!(%error, "could not note who is here"),
            }
        }
    }
}

/// Doing it twice changes nothing.
fn note(
    sql: &mut dyn Sql,
    node: NodeId,
    came: HashMap<PlayerId, Address>,
    went: Vec<PlayerId>,
) -> Result<()> {
    sql.transaction(&[], |sql| {
        for (player, address) in came {
            let insert = "INSERT INTO visitors (player, node, address_tag) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
            sql.execute(insert, params![player, node, address.tag()])?;
        }
        for player in went {
            let delete = "DELETE FROM visitors WHERE player = ?1 AND node = ?2";
            sql.execute(delete, params![player, node])?;
        }
        Ok(())
    })
}
