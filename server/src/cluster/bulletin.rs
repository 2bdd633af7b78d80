//! What each node says of itself, for all others to read. Unlike a letter it can be long, and
//! only the latest counts.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Cluster;
use crate::db::{ConnectionPool, Result, params};
use crate::ids::NodeId;

pub(crate) struct Bulletins<'a> {
    cluster: &'a Cluster,
    connection: ConnectionPool,
    posted: String,
}

impl<'a> Bulletins<'a> {
    pub(crate) fn new(cluster: &'a Cluster) -> Self {
        Self {
            cluster,
            connection: cluster.db.own_connection(),
            posted: String::new(),
        }
    }

    /// Posts this node's bulletin, and reads those of the other nodes that answer.
    pub(crate) async fn exchange<B: Serialize + DeserializeOwned>(
        &mut self,
        own: &B,
    ) -> Result<Vec<(NodeId, B)>> {
        let (node, text) = (
            self.cluster.node(),
            serde_json::to_string(own).unwrap_or_default(),
        );
        let news = (text != self.posted).then(|| text.clone());
        let exchange = self.connection.run(move |sql| {
            if let Some(text) = news {
                sql.execute(
                    "UPDATE nodes SET bulletin = ?2 WHERE id = ?1",
                    params![node, text],
                )?;
            }
            let select = "SELECT id, bulletin FROM nodes WHERE id <> ?1 AND bulletin IS NOT NULL";
            sql.all::<(NodeId, String)>(select, params![node])
        });
        let mut others = exchange.await?;
        self.posted = text;
        others.retain(|(node, _)| self.cluster.url_of(*node).is_some());
        let parse = |(node, text): (_, String)| Some((node, serde_json::from_str(&text).ok()?));
        Ok(others.into_iter().filter_map(parse).collect())
    }
}
