//! Games that end because time passes. The room's own tests check the arithmetic.

use crate::harness::*;

#[tokio::test]
async fn the_flag_falls_though_nobody_sends_anything() {
    let server = Server::start();
    let mut table = server.table(json!({"clock": {"initial": 1}})).await;
    let stopped = json!({"remaining_ms": [1000, 1000], "running": null});
    assert_has(
        &table.play("h8").await,
        json!({"clocks": stopped, "abort_in_ms": 30_000}),
    );
    assert_eq!(
        table.play("h9").await["clocks"],
        json!({"remaining_ms": [1000, 1000], "running": 0})
    );
    let clocks = json!({"remaining_ms": [0, 1000], "running": null});
    assert_has(
        &table.players[1].expect("ended").await,
        json!({"winner": 1, "reason": "timeout", "clocks": clocks}),
    );
}

#[tokio::test]
async fn a_player_who_closes_the_tab_is_announced_and_then_loses() {
    let server = Server::with(&["--abandon-after", "0.5"]);
    let mut table = server.table(json!({})).await;
    table.play("h8 h9").await;
    let [leaver, mut stayer] = table.players;
    drop(leaver);
    assert_eq!(
        stayer.expect("presence").await["away"],
        json!([{"return_in_ms": 500}, null])
    );
    assert_has(
        &stayer.expect("ended").await,
        json!({"winner": 1, "reason": "abandoned"}),
    );
}

#[tokio::test]
async fn a_second_tab_shows_the_same_seat_and_leaving_one_is_no_absence() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    let mut second_tab = server.again(&table.players[1]).await;
    assert_eq!(second_tab.watch(&table.room).await["you"], 1);
    second_tab.send(table.message("unwatch", json!({}))).await;
    second_tab.ask(json!({"type": "ping"}), "pong").await;
    assert_eq!(
        table.players[0].backlog(&table.room).await,
        [] as [Value; 0]
    );

    table.players[1]
        .send(json!({"type": "unwatch", "room": table.room}))
        .await;
    assert!(table.players[0].expect("presence").await["away"][1].is_object());
    second_tab.watch(&table.room).await;
    assert_eq!(
        table.players[0].expect("presence").await["away"],
        json!([null, null])
    );
}

#[tokio::test]
async fn a_game_that_neither_player_returns_to_after_a_restart_is_aborted() {
    let mut server = Server::with(&["--abandon-after", "0.5"]);
    let table = server.table(json!({})).await;
    server.restart();
    let mut spectator = server.guest().await;
    let mut result = spectator.watch(&table.room).await["result"].take();
    if result.is_null() {
        result = spectator.expect("ended").await;
    }
    assert_has(&result, json!({"winner": null, "reason": "aborted"}));
}
