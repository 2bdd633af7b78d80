//! One address asks for the costliest things as fast as the limits allow, beside running games.

mod client;
mod floods;
mod stock;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use tokio::task::JoinSet;

use self::stock::Stock;
use crate::load::Bench;
use crate::load::aside::Aside;
use crate::load::report::{Report, Target};
use crate::load::server::{ANY_PORT, Database, Kind};
use crate::load::spread::{Spread, rounded};

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (scale, database) = (&bench.scale, Database::new(bench)?);
    let stock = Stock::play(bench, &database).await?;
    // The limits are on, so the crowd has only as many games as its own address may keep going.
    let flags = ["--listen", ANY_PORT, "--trusted-proxy", "127.0.0.1"];

    let floods = floods::all(&stock, scale);
    let mut undisturbed = Spread::default();
    let mut taken = vec![<[Spread; 2]>::default(); floods.len()];
    for _ in 0..scale.repeats {
        let server = Kind::Wuzi
            .start_with(bench, database.path(), &flags)
            .await?;
        let mut crowd = server.seat(scale.games / 20).await?;
        for (number, (flood, [p99, served])) in floods.iter().zip(&mut taken).enumerate() {
            if number % 4 == 0 {
                undisturbed.add(server.host(&mut crowd, scale).await?.latencies.p99());
            }
            // A new address each time, whose allowances are full.
            let address = format!("192.0.2.{number}");
            let (answers, started) = (Arc::new(AtomicUsize::new(0)), Instant::now());
            let (aside, mut clients) = (Aside::start()?, JoinSet::new());
            for client in flood.clients(&server.url, &address, &answers) {
                clients.spawn_on(client.run(), &aside.runtime);
            }
            p99.add(server.host(&mut crowd, scale).await?.latencies.p99());
            served.add(answers.load(Ordering::Relaxed) as f64 / started.elapsed().as_secs_f64());
            if let Some(failed) = clients.try_join_next() {
                failed??;
            }
        }
        server.process.stop().await?;
    }
    for (flood, [p99, served]) in floods.iter().zip(taken) {
        let work = format!(
            "p99 beside {}, {} served a second",
            flood.name,
            rounded(served.median())
        );
        let line = report.line(&work, &p99, "ms");
        line.beside("alone", &undisturbed)
            .target(Target::Times(2.0));
    }
    Ok(())
}
