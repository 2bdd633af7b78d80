//! Seats players until something gives out, and then has them all play.

use crate::load::Bench;
use crate::load::crowd::{Crowd, WAVE};
use crate::load::report::Report;
use crate::load::server::Kind;
use crate::load::spread::grouped;

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let server = Kind::Wuzi.start(bench).await?;
    let (mut crowd, most) = (Crowd::default(), bench.scale.ceiling / 2);
    let end = loop {
        let more = WAVE.min(most - crowd.pairs.len());
        if more == 0 {
            break "the benchmark tries no more".to_owned();
        }
        if let Err(error) = crowd.grow(&[&server.url], more).await {
            break format!("the next failed with \"{error:#}\"");
        }
    };
    let megabytes = server.process.resident_bytes()? / 1e6;
    let stretch = server.host(&mut crowd, &bench.scale).await?;

    let players = grouped(2 * crowd.pairs.len());
    let work = |what| format!("{what}, {players} players");
    report.line(
        &work("p99 from move to opponent"),
        &stretch.latencies.p99().into(),
        "ms",
    );
    report.line(
        &work("CPU for a move"),
        &stretch.micros_per_move().into(),
        "µs",
    );
    report.line(&work("the server's memory"), &megabytes.into(), "MB");
    let descriptors = grouped(rlimit::increase_nofile_limit(u64::MAX)?);
    report.note(format!(
        "{players} players were seated; {end}. A process may have {descriptors} open files."
    ));
    Ok(())
}
