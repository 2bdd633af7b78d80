//! One server plays very many games: whether its memory grows, and what a game takes on disk.

use tokio::task::JoinSet;

use crate::load::Bench;
use crate::load::pair::Pair;
use crate::load::report::{Report, Target};
use crate::load::script::{GAME_LENGTH, SHORTEST};
use crate::load::server::{Database, Kind, Server};
use crate::load::spread::{Spread, grouped};

/// Each pair of new guests plays this many games side by side, and leaves.
const GAMES_OF_A_PAIR: usize = 20;
const PAIRS_AT_ONCE: usize = 100;

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    // Short games, since it is rooms and connections that could be left behind, not moves.
    let games = bench.scale.lifetime_games;
    let megabytes = play(&Kind::Wuzi.start(bench).await?, games, SHORTEST).await?;
    // The first fifth includes the climb from an empty server.
    let [_, early, _, _, late] = megabytes.map(|fifth| Spread::from(fifth.median()));
    let work = format!("memory in the last fifth of {} games", grouped(games));
    report
        .line(&work, &late, "MB")
        .beside("second fifth", &early)
        .target(Target::Times(1.1));

    let (database, games) = (Database::new(bench)?, GAMES_OF_A_PAIR.max(games / 20));
    let server = Kind::Wuzi.start_on(bench, database.path()).await?;
    play(&server, games, GAME_LENGTH).await?;
    server.process.stop().await?;
    let bytes = database.bytes()? as f64 / games as f64;
    report
        .line("disk for a finished game of 40 moves", &bytes.into(), "B")
        .target(Target::AtMost(1000.0));
    Ok(())
}

/// Tells the server's megabytes of memory in each fifth of the games.
async fn play(server: &Server, games: usize, length: usize) -> anyhow::Result<[Spread; 5]> {
    let pairs = games / GAMES_OF_A_PAIR;
    let (mut playing, mut arrivals) = (JoinSet::new(), 0..pairs);
    let mut megabytes = <[Spread; 5]>::default();
    for finished in 0..pairs {
        for number in arrivals.by_ref().take(PAIRS_AT_ONCE - playing.len()) {
            let url = server.url.clone();
            playing.spawn(async move {
                let mut pair = Pair::connect([&url; 2], number).await?;
                pair.play_through(GAMES_OF_A_PAIR, length).await
            });
        }
        playing.join_next().await.transpose()?.transpose()?;
        megabytes[5 * finished / pairs].add(server.process.resident_bytes()? / 1e6);
    }
    Ok(megabytes)
}
