//! A crowded server: how long a move takes, and whether it costs more than on an emptier one.

use std::time::Duration;

use super::{NO_WORSE, SCALES, Stretches};
use crate::load::crowd::Stretch;
use crate::load::report::{Report, Target};
use crate::load::server::Kind;
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, disk};

/// About how often Wuzi commits in this crowd, and how many pages it then writes.
const COMMIT_INTERVAL: Duration = Duration::from_millis(4);
const COMMIT_PAGES: usize = 20;

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (many, few) = (
        bench.scale.crowded_games(),
        bench.scale.crowded_games() / 10,
    );
    let runs = [(Kind::Wuzi, many), (Kind::Relay, many), (Kind::Wuzi, few)];
    let mut taken: [Stretches; 3] = Default::default();
    let mut baseline = bench.baseline.is_some().then(Stretches::default);
    let commits = bench.scale.window.div_duration_f64(COMMIT_INTERVAL) as u32;
    let mut disk_alone = Spread::default();
    for _ in 0..bench.scale.repeats {
        for ((kind, games), taken) in runs.into_iter().zip(&mut taken) {
            taken.add(&play(bench, kind, games).await?);
        }
        if let Some(taken) = &mut baseline {
            taken.add(&play(bench, Kind::Baseline, many).await?);
        }
        disk_alone.add(disk::flushes(bench, COMMIT_PAGES, COMMIT_INTERVAL, commits)?.p99());
    }

    let ([wuzi, relay, emptier], many) = (taken, grouped(many));
    let work = format!("p99 from move to opponent, {many} games");
    report
        .line(&work, &wuzi.p99, "ms")
        .beside(Kind::Relay, &relay.p99)
        .target(Target::Within(10.0));
    report
        .line(&work, &wuzi.p99, "ms")
        .beside("the disk alone", &disk_alone);
    if let Some(baseline) = baseline {
        report
            .line(&work, &wuzi.p99, "ms")
            .beside(Kind::Baseline, &baseline.p99)
            .target(NO_WORSE);
    }
    let work = format!("CPU for a move, {many} games");
    report
        .line(&work, &wuzi.micros_per_move, "µs")
        .beside(Kind::Relay, &relay.micros_per_move);
    report
        .line(&work, &wuzi.micros_per_move, "µs")
        .beside(format!("{} games", grouped(few)), &emptier.micros_per_move)
        .target(SCALES);
    report.curve(format!("Wuzi, {many} games"), wuzi.latencies);
    report.curve(format!("relay, {many} games"), relay.latencies);
    Ok(())
}

async fn play(bench: &Bench, kind: Kind, games: usize) -> anyhow::Result<Stretch> {
    let server = kind.start(bench).await?;
    let mut crowd = server.seat(games).await?;
    server.host(&mut crowd, &bench.scale).await
}
