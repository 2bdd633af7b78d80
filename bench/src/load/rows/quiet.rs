//! A lone game: its moves should wait for one flush of the disk and for nothing else.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::NO_WORSE;
use crate::load::latency::Latencies;
use crate::load::report::{Report, Target};
use crate::load::server::Kind;
use crate::load::spread::Spread;
use crate::load::{Bench, disk};

const MOVES: u32 = 60;

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (mut wuzi, mut floor, mut flush) = <(Spread, Spread, Spread)>::default();
    let mut baseline = bench.baseline.is_some().then(Spread::default);
    for _ in 0..bench.scale.repeats {
        wuzi.add(median_move(bench, Kind::Wuzi).await?);
        if let Some(baseline) = &mut baseline {
            baseline.add(median_move(bench, Kind::Baseline).await?);
        }
        let (relayed, flushed) = (
            median_move(bench, Kind::Relay).await?,
            disk::flushes(bench, 1, rest(bench), MOVES)?.median(),
        );
        floor.add(relayed + flushed);
        flush.add(flushed);
    }
    // Less than a second flush, and far less than the wait for a shared commit.
    let target = Target::Within(flush.median());
    let work = "median move of a lone game";
    report
        .line(work, &wuzi, "ms")
        .beside("relay and one flush", &floor)
        .target(target);
    if let Some(baseline) = baseline {
        report
            .line(work, &wuzi, "ms")
            .beside(Kind::Baseline, &baseline)
            .target(NO_WORSE);
    }
    Ok(())
}

async fn median_move(bench: &Bench, kind: Kind) -> anyhow::Result<f64> {
    let server = kind.start(bench).await?;
    let mut crowd = server.seat(1).await?;
    let latencies = Latencies::default();
    for _ in 0..MOVES {
        sleep(rest(bench)).await;
        let due = Instant::now();
        latencies.record(crowd.pairs[0].play_on().await? - due);
    }
    Ok(latencies.median())
}

/// Long enough for every thread to fall asleep.
fn rest(bench: &Bench) -> Duration {
    bench.scale.pace / 50
}
