//! A room whose task panics, or whose database fails, stalls or lies.

use std::pin::Pin;
use std::task::{Context, Wake, Waker};

use tokio::sync::oneshot;

use super::*;
use crate::db::testing::Fault;
use crate::game::Input;

impl Site {
    /// Makes the room's task panic, by way of a waker that it runs when it answers.
    async fn crash(&self, room: &RoomId) {
        struct Trap;
        impl Wake for Trap {
            fn wake(self: Arc<Self>) {
                panic!("the panic that this test is about");
            }
        }
        let (reply, mut answer) = oneshot::channel();
        let trap = Waker::from(Arc::new(Trap));
        assert!(
            Pin::new(&mut answer)
                .poll(&mut Context::from_waker(&trap))
                .is_pending()
        );
        self.server.games.send(room, Input::Inspect(reply)).await;
        // The answer must stay awaited until the room has got to it.
        let _ = self.server.games.inspect(room).await;
    }

    /// The moves that the database has, since the room must be loaded from there again.
    async fn stored_moves(&self, room: &RoomId) -> Value {
        self.crash(room).await;
        self.view(room).await["moves"].take()
    }
}

#[tokio::test]
async fn a_room_that_panics_comes_back_from_its_log_and_takes_no_other_with_it() {
    let site = Site::start().await;
    let (mut victim, crashed) = site.room(json!({"both": true})).await;
    let (mut bystander, sound) = site.room(json!({"both": true})).await;
    victim.play(&crashed, "h8").await;

    site.crash(&crashed).await;
    assert_eq!(victim.next(&[]).await, json!({"closed": 1012}));
    assert_eq!(bystander.play(&sound, "a1").await["seq"], 2);
    let (mut victim, _) = site.greet(&victim.token).await;
    assert_eq!(victim.play(&crashed, "h9").await["seq"], 3);
}

#[tokio::test]
async fn a_move_is_confirmed_exactly_if_it_was_stored_whatever_the_database_reports() {
    for (fault, is_stored) in [
        (Fault::Fail, false),
        (Fault::LoseInDoubt, false),
        (Fault::KeepInDoubt, true),
    ] {
        let site = Site::start().await;
        let (mut player, room) = site.room(json!({"both": true})).await;
        site.database.plan([fault]);
        let answer = player.play(&room, "h8").await;
        site.server.db.health().wait_for(|&up| up).await.unwrap();
        assert_eq!(player.play(&room, "a1").await["type"], "moved");

        let (kind, code, moves) = match is_stored {
            true => ("moved", None, json!(["h8", "a1"])),
            false => ("error", Some("unavailable"), json!(["a1"])),
        };
        assert_eq!(
            (answer["type"].as_str(), answer["code"].as_str()),
            (Some(kind), code)
        );
        assert_eq!(site.stored_moves(&room).await, moves);
    }
}

#[tokio::test]
async fn an_end_that_is_stored_but_reported_as_failed_is_told_and_filed_once() {
    let site = Site::start().await;
    let (mut player, room) = site.room(json!({"ai": 1, "seat": 0})).await;
    site.database.plan([Fault::KeepInDoubt]);
    player.send(json!({"type": "resign", "room": room})).await;
    assert_eq!(player.next(&["ended", "error"]).await["reason"], "resign");
    let count = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM results),
                        (SELECT count(*) FROM rooms)";
    let counts = site
        .server
        .db
        .read(|sql| sql.one::<(i64, i64, i64)>(count, &[]));
    assert_eq!(counts.await.unwrap(), (1, 1, 0));
}

#[tokio::test]
async fn a_stalled_commit_confirms_nothing_and_costs_no_clock_time() {
    const STALL: Duration = Duration::from_secs(1);
    let site = Site::start().await;
    let settings = json!({"clock": {"initial": 600}});
    let (mut player, room) = site.room(json!({"both": true, "settings": settings})).await;
    player.play(&room, "h8").await;
    let since = std::time::Instant::now();
    player.play(&room, "h9").await;

    let (has_begun, stall) = site.database.stall();
    player
        .send(json!({"type": "play", "room": room, "at": "i8"}))
        .await;
    has_begun.await.unwrap();
    let thought = since.elapsed();
    // Here the passing of time is itself the event.
    tokio::time::sleep(STALL).await;
    player.send(json!({"type": "ping"})).await;
    assert_eq!(player.next(&["moved", "pong"]).await["type"], "pong");

    let since = std::time::Instant::now();
    drop(stall);
    let moved = player.next(&["moved"]).await;
    for (seat, most) in [thought, since.elapsed()].into_iter().enumerate() {
        let charged = 600_000 - moved["clocks"]["remaining_ms"][seat].as_u64().unwrap();
        assert!(u128::from(charged) <= most.as_millis() + 1, "{moved}");
    }
}

#[tokio::test]
async fn while_the_database_fails_nothing_new_begins_and_the_ai_moves_once_it_is_back() {
    let site = Site::start().await;
    let (mut player, room) = site.room(json!({"ai": 1, "seat": 0})).await;
    // Held back by the stall, so that the plan covers every commit after this move's.
    let (has_begun, stall) = site.database.stall();
    player
        .send(json!({"type": "play", "room": room, "at": "h8"}))
        .await;
    has_begun.await.unwrap();
    site.database.set_broken(true);
    drop(stall);
    assert_eq!(player.next(&["moved", "error"]).await["at"], "h8");
    assert_eq!(
        player.next(&["room", "moved"]).await["moves"],
        json!(["h8"])
    );

    assert_eq!(site.greet(&Value::Null).await.1["code"], "unavailable");
    player.send(json!({"type": "create"})).await;
    assert_eq!(player.next(&["error"]).await["code"], "unavailable");
    site.database.set_broken(false);
    assert_eq!(player.next(&["moved"]).await["seat"], 1);
}

#[tokio::test]
async fn a_room_that_lost_its_task_gets_another_though_nobody_asks_for_it() {
    let site = Site::start().await;
    let (_player, room) = site.room(json!({"both": true})).await;
    let (stray, node) = (RoomId::from("222222222222"), site.server.db.node());
    let (key, original) = (stray.clone(), room.clone());
    let copy = "INSERT INTO rooms (id, owner, opened_at, log) SELECT ?1, ?2, 0, log FROM rooms WHERE id = ?3";
    let stranded = site.server.db.write([], move |sql| {
        sql.execute(copy, crate::db::params![&key, node, &original])
    });
    stranded.await.unwrap();

    assert!(!site.server.games.is_in_memory(&stray));
    site.server.games.round_up_strays().await.unwrap();
    assert!(site.server.games.is_in_memory(&stray));
}

#[tokio::test]
async fn a_move_does_not_wait_behind_a_new_room_of_its_connection_but_a_ping_does() {
    let site = Site::start().await;
    let (mut player, room) = site.room(json!({"both": true})).await;
    player.play(&room, "h8").await;

    let (has_begun, stall) = site.database.stall();
    player.send(json!({"type": "create"})).await;
    has_begun.await.unwrap();
    player.send(json!({"type": "ping"})).await;
    player
        .send(json!({"type": "play", "room": room, "at": "h8"}))
        .await;
    assert_eq!(player.next(&["error", "pong"]).await["code"], "occupied");
    drop(stall);
    player.next(&["pong"]).await;
}
