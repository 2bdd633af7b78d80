//! The database's one promise: what it confirms is there, and what it refuses is not.

use futures::FutureExt;
use futures::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use wuzi_protocol::RoomId;
use wuzi_rules::Rule;

use super::archive;
use super::logs::{self, RoomLog, Seating};
use super::room::Summary;
use crate::account::{Rating, players, ratings};
use crate::cluster::liveness;
use crate::db::testing::{Fault, FaultyDatabase, on_both_databases};
use crate::db::{Db, DbError, Result, nodes, params};
use crate::ids::PlayerId;
use crate::time::DAY;

on_both_databases!(
    whatever_befalls_a_commit_the_answer_is_the_truth,
    nothing_is_confirmed_before_its_commit_and_all_who_wait_share_the_next,
    a_write_that_fails_or_panics_undoes_itself_and_harms_no_other,
    a_server_that_was_succeeded_can_write_nothing_more,
    logs_come_back_whole_through_folds_releases_and_crashes_and_the_journal_stays_small,
    a_rated_game_changes_the_ratings_with_its_end_and_exactly_once,
    health_follows_the_database_without_anyone_asking_again,
);

async fn create(db: &Db, id: &str) -> RoomLog {
    let (key, node) = (RoomId::from(id), db.node());
    db.write([], move |sql| {
        logs::insert(sql, &key, node, Seating::default(), b"[".to_vec())
    })
    .await
    .unwrap();
    RoomLog::own(db, id.into(), b"[".to_vec())
}

async fn stored(db: &Db, id: &str) -> Vec<u8> {
    RoomLog::claim(db, &id.into())
        .await
        .unwrap()
        .unwrap()
        .0
        .bytes()
        .to_vec()
}

async fn whatever_befalls_a_commit_the_answer_is_the_truth(
    new_database: impl Fn() -> FaultyDatabase,
) {
    use Fault::*;
    for (faults, is_stored) in [
        (vec![Fail], false),
        (vec![LoseInDoubt], false),
        (vec![KeepInDoubt], true),
        (vec![KeepInDoubt, Fail, LoseInDoubt], true),
        (vec![LoseInDoubt, KeepInDoubt], false),
    ] {
        let database = new_database();
        let mut log = create(&database.start(), "r").await;
        database.plan(faults);
        assert_eq!(log.append(b"a").await.is_ok(), is_stored);
        log.append(b"b").await.unwrap();
        assert_eq!(
            stored(&database.start(), "r").await,
            if is_stored { &b"[ab"[..] } else { b"[b" }
        );
    }
}

async fn nothing_is_confirmed_before_its_commit_and_all_who_wait_share_the_next(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let db = database.start();
    let mut logs = Vec::new();
    for room in 0..20 {
        logs.push(create(&db, &room.to_string()).await);
    }
    let (before, (has_begun, guard)) = (database.commits(), database.stall());
    let (first, others) = logs.split_first_mut().unwrap();
    let mut first = Box::pin(first.append(b"a"));
    assert!((&mut first).now_or_never().is_none());
    has_begun.await.unwrap();
    let mut others = join_all(others.iter_mut().map(|log| log.append(b"a")));
    assert!((&mut others).now_or_never().is_none() && (&mut first).now_or_never().is_none());
    drop(guard);
    assert!(first.await.is_ok() && others.await.iter().all(Result::is_ok));
    assert_eq!(database.commits() - before, 2);
}

async fn a_write_that_fails_or_panics_undoes_itself_and_harms_no_other(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let db = database.start();
    let [failing, panicking, sound] = [(); 3].map(|()| PlayerId::random());
    let outcomes = tokio::join!(
        db.write([], move |sql| players::insert_guest(sql, failing, "a")
            .and(Err::<(), _>(DbError::Closed))),
        db.write([], move |sql| players::insert_guest(sql, panicking, "b")
            .map(|()| panic!("on purpose"))),
        db.write([], move |sql| players::insert_guest(sql, sound, "c")),
    );
    assert!(matches!(outcomes, (Err(_), Err(_), Ok(()))));
    let names: Vec<String> = db
        .read(|sql| sql.all("SELECT name FROM players", params![]))
        .await
        .unwrap();
    assert_eq!(names, ["c"]);
}

async fn a_server_that_was_succeeded_can_write_nothing_more(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let mut old = create(&database.start(), "r").await;
    old.append(b"a").await.unwrap();
    let successor = database.start();
    assert!(old.append(b"b").await.is_err());
    assert!(old.release(Some(DAY)).await.is_err());
    assert_eq!(stored(&successor, "r").await, b"[a");
}

async fn logs_come_back_whole_through_folds_releases_and_crashes_and_the_journal_stays_small(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let (database, rng) = (new_database(), &mut StdRng::seed_from_u64(1));
    let db = database.start();
    let ids = ["a", "b", "c", "d"];
    let mut logs: Vec<_> = join_all(ids.map(|id| create(&db, id))).await;
    for step in 0..400 {
        let room = rng.random_range(..ids.len());
        logs[room]
            .append(&vec![rng.random(); rng.random_range(1..2000)])
            .await
            .unwrap();
        if step < 100 && rng.random_bool(0.1) {
            let log = logs.remove(room);
            let expected = log.bytes().to_vec();
            if rng.random() {
                log.release(Some(DAY)).await.unwrap()
            } else {
                drop(log)
            }
            logs.insert(
                room,
                RoomLog::claim(&db, &ids[room].into())
                    .await
                    .unwrap()
                    .unwrap()
                    .0,
            );
            assert_eq!(logs[room].bytes(), expected);
        }
    }
    let journal: i64 = db
        .read(|sql| {
            sql.one(
                "SELECT CAST(sum(length(entries)) AS BIGINT) FROM journal",
                params![],
            )
        })
        .await
        .unwrap();
    assert!(
        journal < 80_000,
        "{journal} bytes of about 400,000 are still in the journal"
    );
    let successor = database.start();
    for (id, log) in ids.into_iter().zip(&logs) {
        assert_eq!(stored(&successor, id).await, log.bytes());
    }
}

async fn a_rated_game_changes_the_ratings_with_its_end_and_exactly_once(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let db = database.start();
    let players = [(); 2].map(|()| PlayerId::random());
    db.write([], move |sql| {
        players
            .iter()
            .try_for_each(|&id| players::insert_guest(sql, id, "a"))
    })
    .await
    .unwrap();
    let summary = Summary {
        was_played: true,
        rule: Rule::Renju,
        rated: true,
        players: players.map(Some),
        ai_level: None,
        is_from_position: false,
        is_in_tournament: false,
        invited: None,
        half_points: Some([2, 0]),
    };
    let rating = async || {
        db.read(move |sql| ratings::find(sql, players[0], Rule::Renju))
            .await
            .unwrap()
    };
    let mut log = create(&db, "r").await;

    database.plan([Fault::LoseInDoubt]);
    assert!(log.finish(b"]", summary).await.is_err());
    assert_eq!(rating().await, Rating::default());
    db.health().wait_for(|&healthy| healthy).await.unwrap();
    database.plan([Fault::KeepInDoubt]);
    assert_eq!(log.finish(b"]", summary).await.unwrap(), Some([162, -162]));
    assert!(log.finish(b"]", summary).await.is_err());
    assert_eq!(
        (rating().await.games, rating().await.shown().value),
        (1, 1662)
    );
    let filed = db
        .read(|sql| archive::find(sql, &RoomId::from("r")))
        .await
        .unwrap();
    assert_eq!(filed.map(|(_, log)| log), Some(b"[]".to_vec()));
}

async fn health_follows_the_database_without_anyone_asking_again(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let db = database.start();
    let mut log = create(&db, "r").await;
    database.set_broken(true);
    assert!(log.append(b"a").await.is_err() && !db.is_healthy());
    database.set_broken(false);
    db.health().wait_for(|&healthy| healthy).await.unwrap();
}

#[tokio::test]
async fn a_room_is_one_nodes_until_its_lease_lapses_and_then_that_node_is_fenced() {
    let Some(database) = FaultyDatabase::on_postgres() else {
        return;
    };
    let (first, second, id) = (database.node(), database.node(), RoomId::from("r"));
    let is_retired_with_lease = async |time: i64| {
        let (own, other) = (first.node(), i64::MAX);
        let update =
            "UPDATE nodes SET leased_until = CASE WHEN id = ?1 THEN CAST(?2 AS BIGINT) ELSE ?3 END";
        second
            .write([], move |sql| {
                sql.execute(update, params![own, time, other])
            })
            .await
            .unwrap();
        second
            .own_connection()
            .run(move |sql| liveness::retire_if_dead(sql, own))
            .await
            .unwrap()
    };
    let mut log = create(&first, "r").await;
    log.append(b"a").await.unwrap();
    assert!(!is_retired_with_lease(i64::MAX).await);
    assert!(RoomLog::claim(&second, &id).await.unwrap().is_none());
    assert_eq!(
        second
            .read(|sql| logs::peek(sql, &"r".into()))
            .await
            .unwrap()
            .unwrap(),
        b"[a"
    );

    assert!(is_retired_with_lease(0).await);
    assert!(log.append(b"b").await.is_err());
    assert_eq!(stored(&second, "r").await, b"[a");
    let node = first.node();
    assert!(
        !second
            .read(move |sql| nodes::exists(sql, node))
            .await
            .unwrap()
    );
}

#[tokio::test]
async fn ratings_stay_exact_when_games_of_the_same_players_end_at_once_on_three_nodes() {
    const GAMES: usize = 240;
    let Some(database) = FaultyDatabase::on_postgres() else {
        return;
    };
    let (nodes, rng) = (
        [(); 3].map(|()| database.node()),
        &mut StdRng::seed_from_u64(1),
    );
    let everyone = [(); 4].map(|()| PlayerId::random());
    let joined = nodes[0].write([], move |sql| {
        everyone
            .iter()
            .try_for_each(|&id| players::insert_guest(sql, id, "a"))
    });
    joined.await.unwrap();
    let mut games = Vec::new();
    for game in 0..GAMES {
        let first = rng.random_range(..everyone.len());
        let second = (first + rng.random_range(1..everyone.len())) % everyone.len();
        let summary = Summary {
            rule: Rule::Renju,
            rated: true,
            was_played: true,
            players: [first, second].map(|player| Some(everyone[player])),
            ai_level: None,
            is_from_position: false,
            is_in_tournament: false,
            invited: None,
            half_points: Some([2, 0]),
        };
        games.push((create(&nodes[game % 3], &game.to_string()).await, summary));
    }

    // A deadlock would fail one of them, and a lost update would break a player's sum.
    let changes = join_all(
        games
            .iter_mut()
            .map(|(log, summary)| log.finish(b"]", *summary)),
    )
    .await;
    for player in everyone {
        let own = games
            .iter()
            .zip(&changes)
            .filter_map(|((_, summary), changes)| {
                let seat = summary.players.iter().position(|&id| id == Some(player))?;
                Some(changes.as_ref().unwrap().unwrap()[seat])
            });
        let own = Vec::from_iter(own);
        let rating = nodes[0]
            .read(move |sql| ratings::find(sql, player, Rule::Renju))
            .await
            .unwrap();
        assert_eq!(rating.games as usize, own.len());
        assert_eq!(
            rating.shown().value,
            Rating::default().shown().value + own.iter().sum::<i32>()
        );
    }
}
