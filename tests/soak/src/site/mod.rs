//! The site under test: one server on SQLite, or three nodes on PostgreSQL.

mod census;
mod http;
mod mischief;
mod node;
mod relay;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tempfile::TempDir;
use wuzi_testbed::{Nginx, Postgres};

use self::mischief::Mischief;
pub(crate) use self::node::{Node, be_node, is_node};
pub(crate) use self::relay::{Line, Relay};
use crate::ledger::Ledger;

const CLUSTER_NODES: usize = 3;
const PROXY_FILE: &str = include_str!("../../../../deploy/nginx/cluster.conf");

pub(crate) struct Site {
    pub(crate) nodes: Vec<Node>,
    /// In a cluster, each node's way to the database.
    pub(crate) database_lines: Vec<Relay>,
    /// On one server, the unreliable network through which the players come.
    mischief: Option<Mischief>,
    proxy: Option<Nginx>,
    postgres: Option<Postgres>,
    /// Holds the logs and the SQLite file. It outlasts a run that fails.
    folder: PathBuf,
}

impl Site {
    pub(crate) fn single(logs: &Path, rng: &mut StdRng, ledger: &Arc<Ledger>) -> Result<Self> {
        let mut site = Self::empty(logs)?;
        let node = Node::new(&site.folder, 0, "wuzi.db")?;
        let dice = StdRng::from_rng(rng);
        site.mischief = Some(Mischief::before(node.port(), dice, ledger.clone())?);
        site.nodes.push(node);
        site.start_all()?;
        Ok(site)
    }

    pub(crate) fn cluster(logs: &Path) -> Result<Self> {
        let mut site = Self::unstarted_cluster(logs)?;
        site.start_all()?;
        Ok(site)
    }

    /// A cluster that players reach only through nginx, and whose nodes start as `old_program`.
    pub(crate) fn behind_proxy(logs: &Path, old_program: Option<&Path>) -> Result<Self> {
        // The nodes run in another folder.
        let old_program = old_program.map(fs::canonicalize).transpose();
        let old_program = old_program.context("cannot find the older `wuzi`")?;
        let mut site = Self::unstarted_cluster(logs)?;
        let ports: Vec<_> = site.nodes.iter().map(Node::port).collect();
        let proxy = Nginx::start(PROXY_FILE, &ports, &site.folder.join("nginx.log"))?;
        for node in &mut site.nodes {
            node.old_program.clone_from(&old_program);
            node.proxy_url = Some(proxy.url());
        }
        site.proxy = Some(proxy);
        site.start_all()?;
        Ok(site)
    }

    fn unstarted_cluster(logs: &Path) -> Result<Self> {
        let postgres = Postgres::start()?;
        let mut site = Self::empty(logs)?;
        for number in 0..CLUSTER_NODES {
            let line = Relay::before(postgres.port())?;
            let [direct, relayed] = [postgres.port(), line.port()].map(|port| format!(":{port}/"));
            let database = postgres.url().replace(&direct, &relayed);
            site.nodes.push(Node::new(&site.folder, number, &database)?);
            site.database_lines.push(line);
        }
        site.postgres = Some(postgres);
        Ok(site)
    }

    fn empty(logs: &Path) -> Result<Self> {
        let folder = TempDir::with_prefix_in("wuzi-soak-", logs)?.keep();
        eprintln!("  logs are in {}, until the audit passes", folder.display());
        Ok(Self {
            nodes: Vec::new(),
            database_lines: Vec::new(),
            mischief: None,
            proxy: None,
            postgres: None,
            folder,
        })
    }

    /// Starts the nodes together, so that they race to migrate and to claim rooms.
    pub(crate) fn start_all(&mut self) -> Result<()> {
        self.nodes.iter_mut().try_for_each(Node::launch)?;
        self.nodes.iter_mut().try_for_each(Node::await_ready)
    }

    /// The addresses that players use.
    pub(crate) fn entrances(&self) -> Vec<String> {
        match (&self.mischief, &self.proxy) {
            (Some(mischief), _) => vec![url_of(mischief.port())],
            (None, Some(proxy)) => vec![proxy.url()],
            (None, None) => self.nodes.iter().map(Node::url).collect(),
        }
    }

    pub(crate) fn postgres(&self) -> Result<&Postgres> {
        self.postgres.as_ref().context("the site is on SQLite")
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// A room that panics is loaded again, so only the log tells of it.
    pub(crate) fn panics(&self) -> Result<Vec<String>> {
        let mut panics = Vec::new();
        for node in &self.nodes {
            let log = node.log()?;
            let lines = log.lines().filter(|line| line.contains("panicked"));
            panics.extend(lines.map(|line| format!("{node}: {line}")));
        }
        Ok(panics)
    }

    pub(crate) fn remove(mut self) -> Result<()> {
        self.nodes.clear();
        Ok(fs::remove_dir_all(&self.folder)?)
    }
}

fn url_of(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}
