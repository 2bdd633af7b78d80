//! Builds the parts of a server, lowest first, and hands each the ones that it uses.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::future::OptionFuture;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;
use wuzi_protocol::Site;

use super::ServeOptions;
use crate::account::{Accounts, Admission, Online};
use crate::ai;
use crate::analysis::Analysis;
use crate::background::Background;
use crate::chore::once_all_are_back;
use crate::cluster::{Cluster, Membership};
use crate::db::schedule::Scheduler;
use crate::db::{self, Connector, Db, site_keys};
use crate::explorer::Explorer;
use crate::game::room::Policy;
use crate::game::{self, Games, history};
use crate::gateway::{self, Features, Gateway, Origins, PERSONAL_DATA, Ports, Trust};
use crate::https::Https;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::moderation::Moderation;
use crate::push::{self, Push};
use crate::puzzle::Puzzles;
use crate::study::Studies;
use crate::time::Timestamp;
use crate::tournament::Tournaments;

/// How long stopping waits for the database, and then again for clients to hear of it.
const STOP_TIME: Duration = Duration::from_secs(3);
const SWEEP_PAUSE: Duration = Duration::from_secs(60 * 60);

/// The parts that have work of their own to run.
pub(crate) struct Server {
    pub(crate) db: Db,
    pub(crate) scheduler: Scheduler,
    pub(crate) games: Arc<Games>,
    cluster: Arc<Cluster>,
    pub(crate) online: Arc<Online>,
    accounts: Arc<Accounts>,
    lobby: Arc<Lobby>,
    explorer: Arc<Explorer>,
    tournaments: Arc<Tournaments>,
    https: Option<Arc<Https>>,
    gateway: Arc<Gateway>,
}

impl Server {
    /// `max_sockets` is how many sockets the process may have open. It blocks on the database.
    pub(crate) fn build(
        options: &ServeOptions,
        listening_on: SocketAddr,
        (connector, membership): (Connector, Option<Membership>),
        max_sockets: usize,
    ) -> anyhow::Result<Arc<Self>> {
        let mut sql = connector()?;
        history::classify_older_games(&mut *sql)?;
        let site_id =
            site_keys::get_or_insert(&mut *sql, "id", &format!("{:08x}", rand::random::<u32>()))?;
        drop(sql);
        let (metrics, enforcement) = (Arc::new(Metrics::new()), options.enforcement());
        let node_url = membership.as_ref().map(|own| &*own.url);
        let db = Db::start(connector, node_url, metrics.commit_seconds.clone())?;
        let scheduler = Scheduler::new(db.clone());
        let (ai, background) = (Arc::new(ai::Pool::start()?), Arc::new(Background::start()?));
        let cluster = Cluster::new(db.clone(), membership);
        let online = Online::new(db.clone(), cluster.clone(), enforcement);
        let accounts = Arc::new(Accounts::new(
            db.clone(),
            online.clone(),
            enforcement,
            options.admission(),
            PERSONAL_DATA,
        ));
        let games = Games::new(
            db.clone(),
            cluster.clone(),
            online.clone(),
            &scheduler,
            ai.clone(),
            metrics.clone(),
            game_options(options),
        );
        let lobby = Lobby::new(
            db.clone(),
            cluster.clone(),
            online.clone(),
            accounts.clone(),
            games.clone(),
            options.ai_after,
            enforcement,
        );
        let explorer = Explorer::new(db.clone(), cluster.clone());
        let tournaments = Tournaments::new(
            db.clone(),
            cluster.clone(),
            online.clone(),
            games.clone(),
            enforcement,
        );
        let https = options
            .https
            .clone()
            .map(|host| {
                Https::new(
                    db.clone(),
                    cluster.clone(),
                    host,
                    options.acme_directory.clone(),
                )
            })
            .transpose()?;
        let features = Features {
            https: https.clone(),
            tournaments: tournaments.clone(),
            studies: Studies::new(db.clone(), background.clone(), enforcement),
            push: Push::new(
                db.clone(),
                games.clone(),
                push_options(options, listening_on),
                enforcement,
            ),
            puzzles: Puzzles::new(db.clone(), enforcement),
            explorer: explorer.clone(),
            analysis: Analysis::new(
                db.clone(),
                online.clone(),
                games.clone(),
                ai,
                background.clone(),
                enforcement,
            ),
            moderation: Moderation::new(db.clone(), accounts.clone(), games.clone(), enforcement),
            accounts: accounts.clone(),
            online: online.clone(),
            games: games.clone(),
            lobby: lobby.clone(),
        };
        let options = gateway_options(options, listening_on, &site_id, max_sockets);
        let gateway = Gateway::new(
            features,
            db.clone(),
            cluster.clone(),
            background,
            metrics,
            options,
        );
        Ok(Arc::new(Self {
            db,
            scheduler,
            games,
            cluster,
            online,
            accounts,
            lobby,
            explorer,
            tournaments,
            https,
            gateway,
        }))
    }

    /// Begins to serve. The parts do their own work until the handle is dropped.
    pub(crate) async fn start(self: &Arc<Self>, ports: Ports) -> db::Result<AbortOnDropHandle<()>> {
        // In a cluster the nodes share such games out among themselves.
        if !self.cluster.is_shared() {
            self.games.resume().await?;
        }
        let server = self.clone();
        let chores = tokio::spawn(async move {
            tokio::select! {
                () = server.db.run() => {}
                () = server.scheduler.run() => {}
                () = server.online.run() => {}
                () = server.games.run() => {}
                () = server.lobby.run() => {}
                () = server.explorer.run() => {}
                () = server.tournaments.run() => {}
                Some(()) = OptionFuture::from(server.https.as_deref().map(Https::run)) => {}
                () = once_all_are_back(SWEEP_PAUSE, || server.sweep(server.db.now())) => {}
            }
        });
        self.gateway.listen(ports);
        Ok(AbortOnDropHandle::new(chores))
    }

    /// Keeps a node in its cluster. Returns only if the others have taken it for dead.
    pub(super) async fn stay_a_member(&self) {
        self.cluster.run().await;
    }

    /// Clears away what nobody will come back for.
    pub(crate) async fn sweep(&self, now: Timestamp) {
        self.games.all_are_back.store(true, Ordering::Relaxed);
        if let Err(error) = self
            .games
            .sweep(now)
            .await
            .and(self.lobby.sweep(now).await)
            .and(self.accounts.sweep(now).await)
        {
            tracing::warn!(%error, "could not clear away what is unused");
        }
    }

    /// Confirms what is pending, and frees the rooms before their players ask another node for them.
    pub(super) async fn close_database(&self) {
        if !matches!(timeout(STOP_TIME, self.db.close()).await, Ok(Ok(()))) {
            tracing::warn!(
                "the database could not be closed; nothing is lost, but keep its -wal file with it"
            );
        }
    }

    pub(super) async fn dismiss_clients(&self) {
        self.gateway.stop(STOP_TIME).await;
    }
}

fn game_options(options: &ServeOptions) -> game::Options {
    game::Options {
        policy: Policy {
            abandon_after: options.abandon_after,
            claim_after: options.claim_after,
            limit_offers: options.enforcement().is_on(),
        },
        has_chat: !options.no_chat,
        enforcement: options.enforcement(),
    }
}

fn push_options(options: &ServeOptions, listening_on: SocketAddr) -> push::Options {
    let contact = options
        .push_contact
        .clone()
        .or(options.public_url(listening_on));
    push::Options {
        services: options.push_service.clone(),
        contact: contact.map(String::from),
    }
}

fn gateway_options(
    options: &ServeOptions,
    listening_on: SocketAddr,
    site_id: &str,
    max_sockets: usize,
) -> gateway::Options {
    let site = Site::builder()
        .chat(!options.no_chat)
        .registration(options.admission() == Admission::Anyone)
        .maybe_members_only(options.members_only.then_some(true))
        .maybe_name(options.site_name.clone());
    let origins = Origins::new(
        options.public_url(listening_on).as_ref(),
        listening_on,
        &options.allow_origin,
    );
    gateway::Options {
        site: site.page_version(wuzi_web::version().to_owned()).build(),
        trust: Trust::new(origins, options.trusted_proxy.clone(), site_id),
        enforcement: options.enforcement(),
        max_sockets,
    }
}
