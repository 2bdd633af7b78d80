//! Games on one, two and three nodes: what a move costs the nodes and PostgreSQL.

use std::fmt;
use std::ops::Sub;
use std::sync::Arc;

use anyhow::Context;
use wuzi_testbed::Postgres;

use super::SCALES;
use crate::load::crowd::Crowd;
use crate::load::process::family_cpu;
use crate::load::report::Report;
use crate::load::server::{Kind, Server};
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, site};

/// The name and unit of each figure of [`Work`].
const FIGURES: [(&str, &str); 4] = [
    ("node CPU", "µs"),
    ("PostgreSQL's CPU", "µs"),
    ("commits", ""),
    ("write-ahead log", "B"),
];

/// Readings of the [`FIGURES`].
struct Work([f64; 4]);

/// A size of site, and what was measured on it.
#[derive(Default)]
struct Site {
    nodes: usize,
    games: usize,
    work_for_a_move: [Spread; 4],
    p99: Spread,
}

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let share = bench.scale.games / 4;
    let mut sites = [(1, 1), (2, 2), (3, 3), (1, 3)].map(|(nodes, shares)| Site {
        nodes,
        games: shares * share,
        ..Site::default()
    });
    let Some(postgres) = site::postgres(Postgres::options(), report)?.map(Arc::new) else {
        return Ok(());
    };
    for _ in 0..bench.scale.repeats {
        for site in &mut sites {
            site.play(bench, &postgres).await?;
        }
    }

    // A site that grows by a node at a time; then one that spreads the same games more thinly.
    let [one, two, three, one_with_all] = &sites;
    for (site, other) in [(two, one), (three, one), (three, one_with_all)] {
        let figures = site.work_for_a_move.iter().zip(&other.work_for_a_move);
        for ((figure, others), (name, unit)) in figures.zip(FIGURES) {
            report
                .line(&format!("{name} for a move, {site}"), figure, unit)
                .beside(other, others)
                .target(SCALES);
        }
    }
    report
        .line(
            &format!("p99 from move to opponent, {three}"),
            &three.p99,
            "ms",
        )
        .beside(one_with_all, &one_with_all.p99);
    Ok(())
}

impl Site {
    async fn play(&mut self, bench: &Bench, postgres: &Arc<Postgres>) -> anyhow::Result<()> {
        let nodes = site::nodes(bench, Kind::Wuzi, postgres, self.nodes).await?;
        let mut crowd = Crowd::seat(&site::urls(&nodes), self.games).await?;
        let meter = async || Work::read(&nodes, postgres).await;
        let stretch = crowd.play(&bench.scale, meter).await?;
        for (figure, work) in self.work_for_a_move.iter_mut().zip(stretch.cost.0) {
            figure.add(work / stretch.moves as f64);
        }
        self.p99.add(stretch.latencies.p99());
        Ok(())
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.nodes == 1 { "" } else { "s" };
        write!(
            f,
            "{} games on {} node{plural}",
            grouped(self.games),
            self.nodes
        )
    }
}

impl Work {
    async fn read(nodes: &[Server], postgres: &Arc<Postgres>) -> anyhow::Result<Self> {
        let mut node_micros = 0.0;
        for node in nodes {
            node_micros += node.process.cpu()?.as_micros() as f64;
        }
        let postgres = postgres.clone();
        let ask = tokio::task::spawn_blocking(move || {
            let micros = family_cpu(postgres.pid()?)?.as_micros() as f64;
            // Only a transaction that writes takes an id.
            let counters = "SELECT pg_current_xact_id(), pg_current_wal_insert_lsn() - '0/0'";
            anyhow::Ok((micros, postgres.query(&postgres.url(), counters)?))
        });
        let (database_micros, counters) = ask.await??;
        let (commits, bytes) = counters
            .split_once('|')
            .context("two numbers were asked for")?;
        Ok(Self([
            node_micros,
            database_micros,
            commits.parse()?,
            bytes.parse()?,
        ]))
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self(std::array::from_fn(|figure| {
            self.0[figure] - earlier.0[figure]
        }))
    }
}
