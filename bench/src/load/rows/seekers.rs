//! The server's CPU time for one pairing, while few or many other seekers wait.

use std::time::Instant;

use futures::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;

use super::SCALES;
use crate::load::crowd::WAVE;
use crate::load::pair::Pair;
use crate::load::report::Report;
use crate::load::seeker::{self, Seekers};
use crate::load::server::{Kind, Server};
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, client};

/// Pairs that are matched over and over.
const PAIRS: usize = 20;

#[derive(Default)]
struct Figures {
    micros_for_a_pairing: Spread,
    micros_for_a_second_of_waiting: Spread,
}

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (many, few) = (bench.scale.players, bench.scale.players / 10);
    let mut taken = [many, few].map(|seekers| (seekers, Figures::default()));
    for _ in 0..bench.scale.repeats {
        for (seekers, figures) in &mut taken {
            pair_among(bench, *seekers, figures).await?;
        }
    }
    let [(_, crowded), (_, emptier)] = &taken;
    let [many, few] = [many, few].map(|count| format!("{} waiting", grouped(count)));
    let work = format!("CPU for a pairing, {many}");
    report
        .line(&work, &crowded.micros_for_a_pairing, "µs")
        .beside(&few, &emptier.micros_for_a_pairing)
        .target(SCALES);
    let work = format!("CPU for a second of one seeker's wait, {many}");
    report
        .line(&work, &crowded.micros_for_a_second_of_waiting, "µs")
        .beside(&few, &emptier.micros_for_a_second_of_waiting);
    Ok(())
}

async fn pair_among(bench: &Bench, count: usize, figures: &mut Figures) -> anyhow::Result<()> {
    let server = Kind::Wuzi.start(bench).await?;
    let mut seekers = gather(bench, &server, count).await?;

    // The seekers' pings cost CPU with or without pairings, so that much is taken off.
    let before = server.process.cpu()?;
    tokio::time::sleep(bench.scale.window).await;
    let idle_load = (server.process.cpu()? - before).div_duration_f64(bench.scale.window);
    (figures.micros_for_a_second_of_waiting).add(idle_load * 1e6 / count as f64);

    let (before, started) = (server.process.cpu()?, Instant::now());
    let (mut pairing, games) = (JoinSet::new(), bench.scale.games / PAIRS);
    for number in 0..PAIRS {
        let mut pair = Pair::connect([&server.url; 2], number).await?;
        pairing.spawn(async move { pair.begin(games).await.map(|()| pair) });
    }
    let pairs: anyhow::Result<Vec<Pair>> = pairing.join_all().await.into_iter().collect();
    let spent = (server.process.cpu()? - before).as_secs_f64();
    let spent = spent - idle_load * started.elapsed().as_secs_f64();
    (figures.micros_for_a_pairing).add(spent * 1e6 / (pairs?.len() * games) as f64);
    seekers.ensure_waiting()
}

/// The same share of any number of seekers is rated.
async fn gather(bench: &Bench, server: &Server, count: usize) -> anyhow::Result<Seekers> {
    let rated = (bench.scale.rated_seekers * count).div_ceil(bench.scale.players);
    let mut seekers = Seekers::default();
    let accounts = seeker::accounts(&[&server.url], rated).await?;
    seekers.add(accounts, PAIRS).await?;
    for first in (rated..count).step_by(WAVE) {
        let guests = stream::iter(first..count.min(first + WAVE))
            .map(|_| client::guest(&server.url))
            .buffer_unordered(WAVE);
        seekers
            .add(guests.try_collect().await?, PAIRS + first)
            .await?;
    }
    Ok(seekers)
}
