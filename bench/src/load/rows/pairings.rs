//! How many games a site on PostgreSQL begins in a second, when all its players seek at once.

use wuzi_testbed::Postgres;

use crate::load::crowd::Crowd;
use crate::load::report::{Report, Target};
use crate::load::server::Kind;
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, site};

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let Some(postgres) = site::postgres(Postgres::options(), report)? else {
        return Ok(());
    };
    let games = bench.scale.games * 3 / 4;
    let taken = Kind::with_database(bench).map(|kind| (kind, <[Spread; 2]>::default()));
    let mut taken = Vec::from_iter(taken);
    for _ in 0..bench.scale.repeats {
        for (kind, [on_one, on_three]) in &mut taken {
            for (count, taken) in [(1, on_one), (3, on_three)] {
                let nodes = site::nodes(bench, *kind, &postgres, count).await?;
                let mut crowd = Crowd::seat(&site::urls(&nodes), games).await?;
                taken.add(crowd.pairings_a_second().await?);
            }
        }
    }

    let (_, [on_one, on_three]) = &taken[0];
    let work = |nodes| format!("pairings a second, {} at once on {nodes}", grouped(games));
    report
        .line(&work("3 nodes"), on_three, "")
        .beside("1 node", on_one)
        .target(Target::AtLeastTimes(1.0));
    for (baseline, [theirs_on_one, theirs_on_three]) in &taken[1..] {
        report
            .line(&work("3 nodes"), on_three, "")
            .beside(baseline, theirs_on_three)
            .target(Target::AtLeastTimes(4.0));
        report
            .line(&work("1 node"), on_one, "")
            .beside(baseline, theirs_on_one);
    }
    Ok(())
}
