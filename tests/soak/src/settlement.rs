//! After the faults: every player returns and resigns, every node is killed, and all that the
//! site has stored is read from nodes that have just started.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures::{StreamExt, TryStreamExt, stream};
use tokio::runtime::Handle;
use tokio::time::{sleep, timeout};
use wuzi_client::{Client, Error, Timings};
use wuzi_protocol::{
    ClientMessage, ErrorCode, Hello, RoomId, RoomView, ServerMessage, Status, Token,
};

use crate::audit::Stored;
use crate::crowd::Connection;
use crate::ledger::Ledger;
use crate::site::{Node, Site};

const AT_ONCE: usize = 32;
const ROOMS_PER_READER: usize = 100;
const TRIES: usize = 8;
const TRY_TIME: Duration = Duration::from_secs(15);

pub(crate) fn settle(site: &mut Site, ledger: &Arc<Ledger>) -> Result<Stored> {
    let runtime = Handle::current();
    let urls: Vec<_> = site.nodes.iter().map(Node::url).collect();
    let returns = stream::iter(
        tokens_of_the_playing_first(ledger)
            .into_iter()
            .zip(urls.iter().cycle()),
    )
    .map(|((id, token), url)| insist(async move || resign_all(url, &id, &token, ledger).await));
    runtime.block_on(returns.buffer_unordered(AT_ONCE).try_collect::<()>())?;

    site.nodes.iter_mut().try_for_each(Node::kill)?;
    site.start_all()?;

    let told = ledger.lock();
    let rooms: Vec<_> = told.games.keys().cloned().collect();
    let mut stored = Stored::default();
    for (rooms, url) in rooms.chunks(ROOMS_PER_READER).zip(urls.iter().cycle()) {
        (stored.games).extend(runtime.block_on(insist(async || read(url, rooms).await))?);
    }
    for name in told
        .players
        .values()
        .filter_map(|player| player.account.as_ref())
    {
        stored.ratings.insert(name.clone(), site.ratings(name)?);
    }
    Ok(stored)
}

/// Those in a game come first, before it counts as abandoned.
fn tokens_of_the_playing_first(ledger: &Ledger) -> Vec<(String, Token)> {
    let told = ledger.lock();
    let playing: HashSet<_> = told.running().flat_map(|(_, game)| &game.players).collect();
    let mut tokens: Vec<_> = (told.players.iter())
        .map(|(id, identity)| (id.clone(), identity.token.clone()))
        .collect();
    tokens.sort_by_key(|(id, _)| !playing.contains(id));
    tokens
}

/// Also brings to light the games of which the player was never told.
async fn resign_all(url: &str, id: &str, token: &Token, ledger: &Arc<Ledger>) -> Result<()> {
    let opening = Connection::open(url, Some(token.clone()), Timings::default(), ledger);
    let mut connection = match opening.await {
        Ok(connection) if connection.welcome().player.id == id => connection,
        Err(Error::Refused(refusal)) if refusal.code != ErrorCode::BadToken => bail!(refusal),
        Ok(_) | Err(Error::Refused(_)) => {
            ledger.complain(format!("the token of player {id} is forgotten"));
            return Ok(());
        }
        Err(error) => bail!(error),
    };
    let mut unfinished: HashSet<_> = connection.welcome().rooms.iter().cloned().collect();
    for room in &unfinished {
        connection.send(&ClientMessage::Watch(room.into())).await?;
    }
    while !unfinished.is_empty() {
        let (_, Some(room)) = connection.receive().await? else {
            continue;
        };
        match connection.view(&room).map(|view| view.status) {
            Some(Status::Waiting) => {
                connection
                    .send(&ClientMessage::Abort((&room).into()))
                    .await?
            }
            Some(Status::Playing) => {
                connection
                    .send(&ClientMessage::Resign((&room).into()))
                    .await?
            }
            _ => drop(unfinished.remove(&room)),
        }
    }
    Ok(())
}

/// Leaves out the rooms that the site does not know.
async fn read(url: &str, rooms: &[RoomId]) -> Result<HashMap<RoomId, RoomView>> {
    let mut client = Client::connect(url, Hello::builder().build()).await?;
    for room in rooms {
        client.send(&ClientMessage::Watch(room.into())).await?;
    }
    let (mut views, mut unknown) = (HashMap::new(), 0);
    while views.len() + unknown < rooms.len() {
        match client.receive().await? {
            ServerMessage::Room(view) => drop(views.insert(view.room.clone(), *view)),
            ServerMessage::Error(refusal) if refusal.code == ErrorCode::NoSuchRoom => unknown += 1,
            ServerMessage::Error(refusal) => bail!(refusal),
            _ => {}
        }
    }
    Ok(views)
}

async fn insist<T>(attempt: impl AsyncFn() -> Result<T>) -> Result<T> {
    for _ in 1..TRIES {
        match timeout(TRY_TIME, attempt()).await {
            Ok(Ok(done)) => return Ok(done),
            _ => sleep(Duration::from_secs(1)).await,
        }
    }
    let last = timeout(TRY_TIME, attempt()).await;
    last.context("the site does not answer after the faults")?
}
