//! The server's own chores: resuming games, following the operator, clearing things away.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::time::{interval, sleep};

use crate::app::App;
use crate::connection::Online;
use crate::host::{Directory, Input};
use crate::store::{self, DAY, checkpoint, players, rooms, sweep};

const PULSE: Duration = Duration::from_millis(500);
const CHECKPOINT_POLL: Duration = Duration::from_millis(250);
const STRAY_POLL: Duration = Duration::from_secs(10);
const CHANGE_POLL: Duration = Duration::from_secs(1);
/// Each poll looks this many milliseconds back, and so applies a change several times: it is
/// stamped before it is committed, a read may fail, and a `hello` may be under way.
const CHANGE_OVERLAP: i64 = 10_000;
const RATE_SWEEP: Duration = Duration::from_secs(60);
/// After an outage, players have this long to return before anything is cleared away.
const SWEEP: Duration = Duration::from_secs(60 * 60);

/// Loads the games that were running when the last server stopped, so that they go on, or end,
/// even if nobody asks for them.
pub(crate) async fn resume_games(app: &Arc<App>) -> store::Result<()> {
    let orphans = app.store.read(rooms::orphans).await?;
    tracing::info!(rooms = orphans.len(), "resuming");
    // Waiting for each means that the first client to ask finds them all listed.
    let mut loading: FuturesUnordered<_> = orphans
        .iter()
        .map(|id| Directory::inspect(app, id))
        .collect();
    while loading.next().await.is_some() {}
    Ok(())
}

/// Loads the rooms that should have a task here and have none, after a panic or a failed write.
pub(crate) async fn round_up_strays(app: &Arc<App>) -> store::Result<()> {
    let node = app.store.node();
    let rooms = app
        .store
        .read(move |sql| Ok([rooms::owned_by(sql, node)?, rooms::orphans(sql)?].concat()));
    for id in rooms.await?.iter().filter(|id| !app.rooms.contains(id)) {
        Directory::send(app, id, Input::Wake).await;
    }
    Ok(())
}

/// Runs until the server stops. A chore that fails is done at its next turn.
pub(crate) async fn run(app: Arc<App>) {
    let sweep = || async {
        if let Err(error) = clear_away(&app, store::now()).await {
            tracing::warn!(%error, "could not clear away what is unused");
        }
    };
    let (is_on_sqlite, copier) = (app.store.node_url().is_none(), app.store.own_connection());
    tokio::select! {
        () = every(CHECKPOINT_POLL, || copier.run(checkpoint::run_if_due)), if is_on_sqlite => {}
        () = every(PULSE, || async { app.store.beat() }) => {}
        () = every(STRAY_POLL, || round_up_strays(&app)) => {}
        () = every(RATE_SWEEP, || async { app.limits.forget_the_quiet() }) => {}
        () = every(SWEEP, sweep) => {}
        () = follow_changes(&app) => {}
        () = app.stopping.cancelled() => {}
    }
}

async fn every<F: Future>(pause: Duration, chore: impl Fn() -> F) {
    loop {
        sleep(pause).await;
        chore().await;
    }
}

/// Ends or forgets the rooms that have waited long enough, and removes unused tokens and guests.
pub(crate) async fn clear_away(app: &Arc<App>, now: i64) -> store::Result<()> {
    for id in app.store.read(move |sql| rooms::expired(sql, now)).await? {
        Directory::send(app, &id, Input::Expire).await;
    }
    let in_use = app.online.sessions_since_before(now - DAY);
    sweep::run(&app.store, &in_use, now).await
}

/// Applies to open connections what the operator's commands, which are other processes, change.
async fn follow_changes(app: &Arc<App>) {
    let (mut turn, mut since) = (interval(CHANGE_POLL), store::now());
    loop {
        turn.tick().await;
        let now = store::now();
        let changes = app
            .store
            .read(move |sql| players::changed_since(sql, since - CHANGE_OVERLAP));
        let Ok(changes) = changes.await else { continue };
        for player in changes {
            let _ = Online::refresh(app, player).await;
        }
        since = now;
    }
}
