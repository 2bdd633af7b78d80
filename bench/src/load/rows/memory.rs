//! Resident memory for each player who sits in a running game and does nothing.

use crate::load::Bench;
use crate::load::peers::Peer;
use crate::load::report::{Report, Target};
use crate::load::server::{Kind, Server};
use crate::load::spread::{Spread, grouped};

/// Long enough for every client to ping.
const IDLE_PACES: u32 = 4;

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let games = bench.scale.crowded_games();
    let mut taken = Vec::from_iter(Kind::all(bench).map(|kind| (kind, Spread::default())));
    for _ in 0..bench.scale.repeats {
        for (kind, taken) in &mut taken {
            let server = kind.start(bench).await?;
            let seating = async {
                let mut crowd = server.seat(games).await?;
                crowd.idle(IDLE_PACES * bench.scale.pace).await?;
                Ok(crowd)
            };
            taken.add(kilobytes_each(bench, &server, seating).await?);
        }
    }

    let (_, wuzi) = &taken[0];
    let work = format!("memory for an idle player, at {}", grouped(2 * games));
    for (kind, theirs) in &taken[1..] {
        report
            .line(&work, wuzi, "KB")
            .beside(kind, theirs)
            .target((*kind == Kind::Relay).then_some(Target::Times(1.45)));
    }
    // Only once, since seating so many on a peer takes long.
    for peer in [Peer::Colyseus, Peer::BoardgameIo]
        .into_iter()
        .filter(|_| bench.peers)
    {
        let server = peer.start().await?;
        let theirs = kilobytes_each(bench, &server, peer.seat(&server, games)).await?;
        report
            .line(&work, wuzi, "KB")
            .beside(peer, &theirs.into())
            .target(Target::Part(2));
    }
    Ok(())
}

async fn kilobytes_each<Players>(
    bench: &Bench,
    server: &Server,
    seating: impl Future<Output = anyhow::Result<Players>>,
) -> anyhow::Result<f64> {
    let empty = server.process.resident_bytes()?;
    let _players = seating.await?;
    tokio::time::sleep(bench.scale.pace).await;
    let grown = server.process.resident_bytes()? - empty;
    Ok(grown / 1e3 / bench.scale.players as f64)
}
