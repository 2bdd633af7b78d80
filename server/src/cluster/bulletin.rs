//! What nodes tell each other twice a second, and the sharing out of rooms that have no owner.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::sleep;
use wuzi_protocol::ListedRoom;

use super::{Member, News};
use crate::app::App;
use crate::host::{Directory, Input};
use crate::lobby::LISTED;
use crate::player::PlayerId;
use crate::store::{self, NodeId, Pool, nodes, rooms};

const INTERVAL: Duration = Duration::from_millis(500);

/// As JSON with defaults, so that during an upgrade each version can read the other's.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Bulletin {
    /// Unfinished rooms in memory.
    pub(super) rooms: usize,
    /// Listed games in play.
    pub(super) playing: usize,
    /// The best of those.
    pub(super) showcase: Vec<ListedRoom>,
}

/// What the tables say of this node.
#[derive(Default)]
struct Posted {
    bulletin: String,
    visitors: HashSet<PlayerId>,
}

pub(super) async fn exchange(app: &Arc<App>) {
    let (connection, mut posted) = (app.store.own_connection(), Arc::new(Posted::default()));
    loop {
        match post(app, &connection, posted.clone()).await {
            Ok(now_posted) => posted = now_posted,
            Err(error) => tracing::debug!(%error, "could not post the bulletin"),
        }
        if let Err(error) = follow(app).await {
            tracing::debug!(%error, "could not read the other nodes' bulletins");
        }
        sleep(INTERVAL).await;
    }
}

async fn post(app: &App, connection: &Pool, before: Arc<Posted>) -> store::Result<Arc<Posted>> {
    let listings = &app.lobby.listings;
    let bulletin = Bulletin {
        rooms: app.store.open_rooms(),
        playing: listings.len(),
        showcase: listings.best(LISTED),
    };
    let (node, visitors) = (app.store.node(), app.online.player_ids());
    let came = visitors.difference(&before.visitors).map(|&player| {
        let peers = app.online.peers(player);
        (player, peers.first().map(|peer| peer.address.tag()))
    });
    let came: Vec<_> = came.collect();
    let posting = connection.run(move |sql| {
        let now = Posted {
            bulletin: serde_json::to_string(&bulletin).unwrap_or_default(),
            visitors,
        };
        if now.bulletin != before.bulletin {
            nodes::post_bulletin(sql, node, now.bulletin.clone())?;
        }
        let went: Vec<_> = before.visitors.difference(&now.visitors).copied().collect();
        nodes::note_visitors(sql, node, &came, &went).map(|()| Arc::new(now))
    });
    posting.await
}

async fn follow(app: &Arc<App>) -> store::Result<()> {
    let own = app.store.node();
    let read = app.store.read(move |sql| {
        let others = nodes::alive(sql)?
            .into_iter()
            .filter(|(id, ..)| *id != own)
            .map(|(id, url, bulletin)| {
                let bulletin = bulletin
                    .and_then(|text| serde_json::from_str(&text).ok())
                    .unwrap_or_default();
                Member { id, url, bulletin }
            });
        Ok((
            News {
                others: others.collect(),
                visitors: nodes::count_visitors(sql)?,
            },
            rooms::orphans(sql)?,
        ))
    });
    let (news, orphans) = read.await?;
    let members: Vec<NodeId> = news
        .others
        .iter()
        .map(|member| member.id)
        .chain([own])
        .collect();
    app.store.share_with(news.others.len());
    *app.cluster.0.lock() = news;

    // Every node draws the same lots, so each game goes on somewhere even if nobody asks for it.
    let lots = BuildHasherDefault::<DefaultHasher>::default();
    for room in orphans {
        if members
            .iter()
            .max_by_key(|&node| lots.hash_one((node, &room)))
            == Some(&own)
        {
            Directory::send(app, &room, Input::Wake).await;
        }
    }
    Ok(())
}
