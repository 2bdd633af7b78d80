//! The store's one promise: what it confirms is there, and what it refuses is not.

use std::time::Duration;

use futures::FutureExt;
use futures::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use wuzi_protocol::RoomId;
use wuzi_rules::Rule;

use super::games::Summary;
use super::rooms::{RoomLog, Seating};
use super::seeks::Seeker;
use super::testing::{Fault, FaultyDatabase, seeker};
use super::*;
use crate::player::{PlayerId, Rating};

/// Runs each test on SQLite and on PostgreSQL.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use super::FaultyDatabase;

            #[tokio::test]
            async fn on_sqlite() {
                super::$test(FaultyDatabase::new).await;
            }

            #[tokio::test]
            async fn on_postgres() {
                if FaultyDatabase::on_postgres().is_some() {
                    super::$test(|| FaultyDatabase::on_postgres().unwrap()).await;
                }
            }
        }
    )*};
}

on_both_databases!(
    whatever_befalls_a_commit_the_answer_is_the_truth,
    nothing_is_confirmed_before_its_commit_and_all_who_wait_share_the_next,
    a_write_that_fails_or_panics_undoes_itself_and_harms_no_other,
    a_server_that_was_succeeded_can_write_nothing_more,
    logs_come_back_whole_through_folds_releases_and_crashes_and_the_journal_stays_small,
    a_rated_game_changes_the_ratings_with_its_end_and_exactly_once,
    health_follows_the_database_without_anyone_asking_again,
    a_seeker_is_offered_only_those_with_equal_settings_who_are_willing_to_meet,
    ending_a_seek_writes_to_its_connection_unless_that_knows,
    a_sweep_goes_through_every_page_and_spares_a_guest_who_was_reported,
    ratings_that_idleness_has_unsettled_take_no_place_from_settled_ones,
);

async fn create(store: &Store, id: &str) -> RoomLog {
    let (key, node) = (RoomId::from(id), store.node());
    store
        .write(move |sql| rooms::insert(sql, &key, node, Seating::default(), b"[".to_vec()))
        .await
        .unwrap();
    RoomLog::own(store, id.into(), b"[".to_vec())
}

async fn stored(store: &Store, id: &str) -> Vec<u8> {
    RoomLog::claim(store, &id.into())
        .await
        .unwrap()
        .unwrap()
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
        let mut log = create(&database.store(), "r").await;
        database.plan(faults);
        assert_eq!(log.append(b"a").await.is_ok(), is_stored);
        log.append(b"b").await.unwrap();
        assert_eq!(
            stored(&database.store(), "r").await,
            if is_stored { &b"[ab"[..] } else { b"[b" }
        );
    }
}

async fn nothing_is_confirmed_before_its_commit_and_all_who_wait_share_the_next(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let store = database.store();
    let mut logs = Vec::new();
    for room in 0..20 {
        logs.push(create(&store, &room.to_string()).await);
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
    let store = database.store();
    let [failing, panicking, sound] = [(); 3].map(|()| PlayerId::random());
    let outcomes = tokio::join!(
        store.write(move |sql| players::insert_guest(sql, failing, "a")
            .and(Err::<(), _>(StoreError::Closed))),
        store
            .write(move |sql| players::insert_guest(sql, panicking, "b")
                .map(|()| panic!("on purpose"))),
        store.write(move |sql| players::insert_guest(sql, sound, "c")),
    );
    assert!(matches!(outcomes, (Err(_), Err(_), Ok(()))));
    let names: Vec<String> = store
        .read(|sql| sql.all("SELECT name FROM players", params![]))
        .await
        .unwrap();
    assert_eq!(names, ["c"]);
}

async fn a_server_that_was_succeeded_can_write_nothing_more(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let mut old = create(&database.store(), "r").await;
    old.append(b"a").await.unwrap();
    let successor = database.store();
    assert!(old.append(b"b").await.is_err());
    assert!(old.release(None).await.is_err());
    assert_eq!(stored(&successor, "r").await, b"[a");
}

async fn logs_come_back_whole_through_folds_releases_and_crashes_and_the_journal_stays_small(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let (database, rng) = (new_database(), &mut StdRng::seed_from_u64(1));
    let store = database.store();
    let ids = ["a", "b", "c", "d"];
    let mut logs: Vec<_> = join_all(ids.map(|id| create(&store, id))).await;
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
                log.release(None).await.unwrap()
            } else {
                drop(log)
            }
            logs.insert(
                room,
                RoomLog::claim(&store, &ids[room].into())
                    .await
                    .unwrap()
                    .unwrap(),
            );
            assert_eq!(logs[room].bytes(), expected);
        }
    }
    let journal: i64 = store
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
    let successor = database.store();
    for (id, log) in ids.into_iter().zip(&logs) {
        assert_eq!(stored(&successor, id).await, log.bytes());
    }
}

async fn a_rated_game_changes_the_ratings_with_its_end_and_exactly_once(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let store = database.store();
    let players = [(); 2].map(|()| PlayerId::random());
    store
        .write(move |sql| {
            players
                .iter()
                .try_for_each(|&id| players::insert_guest(sql, id, "a"))
        })
        .await
        .unwrap();
    let summary = Summary {
        both_acted: true,
        rule: Rule::Renju,
        rated: true,
        began: true,
        players: players.map(Some),
        ai_level: None,
        half_points: Some([2, 0]),
    };
    let rating = async || {
        store
            .read(move |sql| ratings::find(sql, players[0], Rule::Renju))
            .await
            .unwrap()
    };
    let mut log = create(&store, "r").await;

    database.plan([Fault::LoseInDoubt]);
    assert!(log.finish(b"]", summary).await.is_err());
    assert_eq!(rating().await, Rating::default());
    store.health().wait_for(|&healthy| healthy).await.unwrap();
    database.plan([Fault::KeepInDoubt]);
    assert_eq!(log.finish(b"]", summary).await.unwrap(), Some([162, -162]));
    assert!(log.finish(b"]", summary).await.is_err());
    assert_eq!(
        (rating().await.games, rating().await.shown().value),
        (1, 1662)
    );
    let filed = store
        .read(|sql| games::find(sql, &RoomId::from("r")))
        .await
        .unwrap();
    assert_eq!(filed.map(|(_, log)| log), Some(b"[]".to_vec()));
}

async fn a_sweep_goes_through_every_page_and_spares_a_guest_who_was_reported(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let (store, reported) = (database.store(), PlayerId::random());
    let filled = store.write(move |sql| {
        for id in (0..1100).map(|_| PlayerId::random()).chain([reported]) {
            players::insert_guest(sql, id, "a")?;
        }
        let report = "INSERT INTO reports (made_at, reported, text) VALUES (0, ?1, 'rude')";
        sql.execute(report, params![reported])
    });
    filled.await.unwrap();
    sweep::run(&store, &[], now() + 31 * DAY).await.unwrap();
    let left = store.read(|sql| sql.all::<PlayerId>("SELECT id FROM players", params![]));
    assert_eq!(left.await.unwrap(), [reported]);
}

async fn ratings_that_idleness_has_unsettled_take_no_place_from_settled_ones(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let store = database.store();
    let leaders = store.write(|sql| {
        for (name, rating, idle_days) in [("a", 2000.0, 300), ("b", 1900.0, 0), ("c", 1800.0, 0)] {
            let id = PlayerId::random();
            sql.execute(
                "INSERT INTO players (id, kind, name, created_at) VALUES (?1, 'account', ?2, 0)",
                params![id, name],
            )?;
            sql.execute(
                "INSERT INTO ratings (player, rule, rating, deviation, volatility, games, played_at)
                 VALUES (?1, 'caro', ?2, 109, 0.06, 20, ?3)",
                params![id, rating, now() - idle_days * DAY],
            )?;
        }
        leaders::best(sql, Rule::Caro, false, 2)
    });
    let names = Vec::from_iter(leaders.await.unwrap().into_iter().map(|(name, _)| name));
    assert_eq!(names, ["b", "c"]);
}

async fn health_follows_the_database_without_anyone_asking_again(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let store = database.store();
    let mut log = create(&store, "r").await;
    database.set_broken(true);
    assert!(log.append(b"a").await.is_err() && !store.is_healthy());
    database.set_broken(false);
    store.health().wait_for(|&healthy| healthy).await.unwrap();
}

async fn a_seeker_is_offered_only_those_with_equal_settings_who_are_willing_to_meet(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let store = database.store();
    let (own, other) = (seeker(store.node()), || seeker(store.node()));
    let renju = wuzi_protocol::Settings::builder().rule(Rule::Renju).build();
    let (blocked, blocker, plain) = (other(), other(), other());
    let bot = Seeker {
        is_bot: true,
        accepts_bots: true,
        ..other()
    };
    let waiting = [
        own,
        Seeker {
            settings: renju,
            ..other()
        },
        blocked,
        blocker,
        bot,
        plain,
    ];
    let offered = store.write(move |sql| {
        for seeker in &waiting {
            players::insert_guest(sql, seeker.player, "a")?;
            seeks::insert(sql, seeker)?;
        }
        sql.execute(
            "INSERT INTO blocks VALUES (?1, ?2), (?3, ?1)",
            params![own.player, blocked.player, blocker.player],
        )?;
        let mut offered = |seeker| {
            seeks::candidates(sql, &seeker)
                .map(|seeks| seeks.iter().map(|seek| seek.seeker.player).collect())
        };
        Ok([
            offered(own)?,
            offered(Seeker {
                accepts_bots: true,
                ..own
            })?,
            offered(Seeker {
                is_bot: true,
                accepts_bots: true,
                ..own
            })?,
        ])
    });
    let offered: [Vec<_>; 3] = offered.await.unwrap();
    assert_eq!(
        offered,
        [
            vec![plain.player],
            vec![bot.player, plain.player],
            vec![bot.player]
        ]
    );
}

async fn ending_a_seek_writes_to_its_connection_unless_that_knows(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let store = database.store();
    let (node, own) = (store.node(), seeker(store.node()));
    let letters = store.write(move |sql| {
        for know in [vec![own.origin], Vec::new()] {
            seeks::insert(sql, &own)?;
            seeks::end(sql, own.player, &know)?;
        }
        Ok((
            seeks::count(sql)?,
            mail::wait_for(sql, node, 0, Duration::ZERO)?,
        ))
    });
    let (open, letters) = letters.await.unwrap();
    assert_eq!(open, 0);
    assert!(matches!(
        letters.unwrap().0[..],
        [mail::Letter::SeekEnded { .. }]
    ));
}

#[tokio::test]
async fn a_room_is_one_nodes_until_its_lease_lapses_and_then_that_node_is_fenced() {
    let Some(database) = FaultyDatabase::on_postgres() else {
        return;
    };
    let (first, second, id) = (database.node(), database.node(), RoomId::from("r"));
    let lease_until = async |time: i64| {
        let (own, other) = (first.node(), i64::MAX);
        let update =
            "UPDATE nodes SET lease_until = CASE WHEN id = ?1 THEN CAST(?2 AS BIGINT) ELSE ?3 END";
        second
            .write(move |sql| sql.execute(update, params![own, time, other]))
            .await
            .unwrap();
        second
            .own_connection()
            .run(nodes::retire_lapsed)
            .await
            .unwrap()
    };
    let mut log = create(&first, "r").await;
    log.append(b"a").await.unwrap();
    assert_eq!(lease_until(i64::MAX).await, [] as [NodeId; 0]);
    assert!(RoomLog::claim(&second, &id).await.unwrap().is_none());
    assert_eq!(
        second
            .read(|sql| rooms::peek(sql, &"r".into()))
            .await
            .unwrap()
            .unwrap(),
        b"[a"
    );

    assert_eq!(lease_until(0).await, [first.node()]);
    assert!(log.append(b"b").await.is_err());
    assert_eq!(stored(&second, "r").await, b"[a");
    let node = first.node();
    assert!(
        !second
            .read(move |sql| nodes::renew(sql, node))
            .await
            .unwrap()
    );
}
