//! The parts of a running server, which all of its tasks share.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use wuzi_protocol::Site;

use crate::account::{Hasher, history};
use crate::ai;
use crate::background::Background;
use crate::cli::ServeOptions;
use crate::cluster::{self, Cluster};
use crate::connection::Online;
use crate::host::Directory;
use crate::http::{Origins, Trust};
use crate::limits::Limits;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::room::Policy;
use crate::store::{Connector, Store};

pub(crate) struct App {
    pub(crate) store: Store,
    pub(crate) cluster: Cluster,
    pub(crate) rooms: Directory,
    pub(crate) lobby: Lobby,
    pub(crate) online: Online,
    pub(crate) ai: ai::Pool,
    pub(crate) departures: ai::Departures,
    pub(crate) background: Background,
    pub(crate) hasher: Hasher,
    pub(crate) limits: Limits,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) trust: Trust,
    pub(crate) site: Site,
    pub(crate) policy: Policy,
    /// How long a seeker waits for a person.
    pub(crate) ai_after: Duration,
    /// Cancelled when the server is told to stop.
    pub(crate) stopping: CancellationToken,
    /// The tasks that own a socket, for which stopping waits.
    pub(crate) sockets: TaskTracker,
}

impl App {
    /// `max_sockets` is how many sockets the process may have open. It blocks on the database.
    pub(crate) fn start(
        options: &ServeOptions,
        listening_on: SocketAddr,
        database: Connector,
        max_sockets: usize,
    ) -> anyhow::Result<Arc<Self>> {
        let node_url = options
            .node_url
            .as_ref()
            .filter(|_| options.database.postgres_url().is_some());
        history::classify_older_games(&mut *database()?)?;
        let metrics = Arc::new(Metrics::new());
        let site = Site::builder()
            .chat(!options.no_chat)
            .registration(!options.no_registration);
        Ok(Arc::new(Self {
            store: Store::start(
                database,
                node_url.map(cluster::socket_url),
                metrics.commit_seconds.clone(),
            )?,
            cluster: Cluster::default(),
            rooms: Directory::default(),
            lobby: Lobby::default(),
            online: Online::default(),
            ai: ai::Pool::start()?,
            departures: ai::Departures::default(),
            hasher: Hasher::new(!options.no_rate_limits),
            background: Background::start()?,
            limits: Limits::new(!options.no_rate_limits, max_sockets),
            metrics,
            trust: Trust::new(
                Origins::new(options.site_url.as_ref(), listening_on),
                options.trusted_proxy.clone(),
            ),
            site: site.page_version(wuzi_web::version().to_owned()).build(),
            policy: Policy {
                abandon_after: options.abandon_after,
                claim_after: options.claim_after,
                limit_offers: !options.no_rate_limits,
            },
            ai_after: options.ai_after,
            stopping: CancellationToken::new(),
            sockets: TaskTracker::new(),
        }))
    }

    /// What a visitor is told of the site. A link that someone on the server's own
    /// machine copies from their address bar would lead a friend's phone to itself.
    pub(crate) fn site_for(&self, is_local: bool) -> Site {
        let mut site = self.site.clone();
        if is_local {
            site.share_origin = self.trust.origins.shared().map(str::to_owned);
        }
        site
    }
}
