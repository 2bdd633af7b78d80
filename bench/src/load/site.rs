//! Several nodes on one throwaway PostgreSQL.

use wuzi_testbed::{Error, Options, Postgres};

use super::Bench;
use super::report::Report;
use super::server::{Kind, Server};

/// None, with a note in the report, where PostgreSQL cannot be had.
pub(super) fn postgres(options: Options, report: &mut Report) -> anyhow::Result<Option<Postgres>> {
    match options.start() {
        Err(missing @ Error::NotInstalled(_)) => {
            report.note(format!("A row was left out. {missing}."));
            Ok(None)
        }
        started => Ok(Some(started?)),
    }
}

/// Starts this many nodes on a new database.
pub(super) async fn nodes(
    bench: &Bench,
    kind: Kind,
    postgres: &Postgres,
    count: usize,
) -> anyhow::Result<Vec<Server>> {
    let (database, mut nodes) = (postgres.create_database()?, Vec::new());
    for _ in 0..count {
        nodes.push(kind.start_on(bench, &database).await?);
    }
    Ok(nodes)
}

pub(super) fn urls(nodes: &[Server]) -> Vec<&str> {
    nodes.iter().map(|node| node.url.as_str()).collect()
}
