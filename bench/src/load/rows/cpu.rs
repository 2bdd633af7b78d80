//! The server's CPU time for each move, with the same games on every contestant.

use super::{NO_WORSE, Stretches};
use crate::load::Bench;
use crate::load::peers::Peer;
use crate::load::report::{Report, Target};
use crate::load::server::Kind;
use crate::load::spread::grouped;

/// By then Wuzi's journal has reached its full length, and each move pays for its upkeep.
const WARM_UP_GAMES: usize = 2;

const PEERS: [(Peer, Option<Target>); 3] = [
    (Peer::Colyseus, Some(Target::Part(3))),
    (Peer::ColyseusAtOnce, None),
    (Peer::BoardgameIo, Some(Target::Part(6))),
];

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (scale, games) = (&bench.scale, bench.scale.games);
    let mut ours = Vec::from_iter(Kind::all(bench).map(|kind| (kind, Stretches::default())));
    let peers = PEERS.into_iter().filter(|_| bench.peers);
    let mut peers = Vec::from_iter(peers.map(|(peer, goal)| (peer, goal, Stretches::default())));
    for _ in 0..scale.repeats {
        for (kind, taken) in &mut ours {
            let server = kind.start(bench).await?;
            let mut crowd = server.seat(games).await?;
            if *kind != Kind::Relay {
                crowd.warm_up(WARM_UP_GAMES).await?;
            }
            taken.add(&server.host(&mut crowd, scale).await?);
        }
        for (peer, _, taken) in &mut peers {
            taken.add(&peer.play(games, scale).await?);
        }
    }

    let (_, wuzi) = ours.remove(0);
    // Each with its targets for CPU and for latency.
    let ours = ours.into_iter().map(|(kind, taken)| match kind {
        Kind::Relay => (kind.to_string(), Some(Target::Times(1.5)), None, taken),
        _ => (kind.to_string(), None, Some(NO_WORSE), taken),
    });
    let peers = peers
        .into_iter()
        .map(|(peer, target, taken)| (peer.to_string(), target, None, taken));
    let others = Vec::from_iter(ours.chain(peers));
    let games = grouped(games);
    let work = format!("CPU for a move, {games} games");
    for (name, target, _, theirs) in &others {
        report
            .line(&work, &wuzi.micros_per_move, "µs")
            .beside(name, &theirs.micros_per_move)
            .target(*target);
    }
    let work = format!("p99 from move to opponent, {games} games");
    report.curve(format!("Wuzi, {games} games"), wuzi.latencies);
    for (name, _, target, theirs) in others {
        report
            .line(&work, &wuzi.p99, "ms")
            .beside(&name, &theirs.p99)
            .target(target);
        report.curve(format!("{name}, {games} games"), theirs.latencies);
    }
    Ok(())
}
