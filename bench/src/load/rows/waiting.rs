//! The statements that three nodes send to PostgreSQL while rated seeks wait, and while none does.

use anyhow::bail;
use futures::future::select_all;
use tokio::time::sleep;
use wuzi_testbed::Postgres;

use crate::load::pair::next_news;
use crate::load::report::{Report, Target};
use crate::load::seeker::{self, Seekers};
use crate::load::server::Kind;
use crate::load::{Bench, site};

/// No more than with no seek. The margin is for timers: one that fires 20 times in the count may
/// do so once more in the next.
const NO_MORE: Target = Target::Times(1.05);

/// Those of the sites, whose databases are not the one that is asked.
const STATEMENTS: &str = "SELECT coalesce(sum(calls), 0) FROM pg_stat_statements
    JOIN pg_database ON oid = dbid WHERE datname != current_database()";

/// Taken once, since a count hardly varies.
pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let counting = Postgres::options().setting("shared_preload_libraries", "pg_stat_statements");
    let Some(postgres) = site::postgres(counting, report)? else {
        return Ok(());
    };
    postgres.query(&postgres.url(), "CREATE EXTENSION pg_stat_statements")?;
    let (time, seeks) = (bench.scale.counting_time, bench.scale.rated_seekers);
    let work = format!("statements in {time:?} while {seeks} rated seeks wait on 3 nodes");

    let (with_none, waiting) = without_and_with_seeks(bench, Kind::Wuzi, &postgres).await?;
    report
        .line(&work, &waiting.into(), "")
        .beside("no seek", &with_none.into())
        .target(NO_MORE);
    if bench.baseline.is_some() {
        let theirs = without_and_with_seeks(bench, Kind::Baseline, &postgres).await?;
        report
            .line(&work, &waiting.into(), "")
            .beside(Kind::Baseline, &theirs.1.into());
        report
            .line("the same with no seek", &with_none.into(), "")
            .beside(Kind::Baseline, &theirs.0.into());
    }
    Ok(())
}

/// The same clients are connected, and ping, during both counts.
async fn without_and_with_seeks(
    bench: &Bench,
    kind: Kind,
    postgres: &Postgres,
) -> anyhow::Result<(f64, f64)> {
    let nodes = site::nodes(bench, kind, postgres, 3).await?;
    let mut accounts = seeker::accounts(&site::urls(&nodes), bench.scale.rated_seekers).await?;
    let listening = accounts.iter_mut().map(next_news).map(Box::pin);
    let with_none = tokio::select! {
        counted = count_statements(bench, postgres) => counted?,
        (news, ..) = select_all(listening) => bail!("an idle client got {:?}", news?),
    };

    let mut seekers = Seekers::default();
    seekers.add(accounts, 0).await?;
    let waiting = count_statements(bench, postgres).await?;
    seekers.ensure_waiting()?;
    Ok((with_none, waiting))
}

async fn count_statements(bench: &Bench, postgres: &Postgres) -> anyhow::Result<f64> {
    let so_far = || {
        anyhow::Ok(
            postgres
                .query(&postgres.url(), STATEMENTS)?
                .parse::<f64>()?,
        )
    };
    // What the clients have just done may still be on its way to the database.
    sleep(2 * bench.scale.pace).await;
    let before = so_far()?;
    sleep(bench.scale.counting_time).await;
    Ok(so_far()? - before)
}
