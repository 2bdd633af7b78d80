//! Who may read what, and when.

use crate::harness::*;

#[tokio::test]
async fn a_line_holds_nothing_that_one_of_the_databases_could_not_store() {
    let server = Server::start();
    let mut table = server.table(json!({"per_move": 86_400})).await;
    let said = table.act(0, "chat", json!({"text": "a\0"}), "said").await;
    assert_eq!(said["text"], "a\u{fffd}");
}

#[tokio::test]
async fn players_read_the_spectators_only_once_the_game_has_ended() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    let mut spectator = server.guest().await;
    spectator.watch(&table.room).await;
    let typed = " <b>\u{202e}加油</b> 👩‍👩‍👧\n";
    let said = table.act(0, "chat", json!({"text": typed}), "said").await;
    assert_has(
        &said,
        json!({"text": typed, "name": table.players[0].welcome["player"]["name"]}),
    );
    assert_eq!(spectator.expect("said").await, said);

    spectator
        .ask(table.message("chat", json!({"text": "try l8"})), "said")
        .await;
    for _ in 0..2 {
        assert!(
            !json!(table.players[1].backlog(&table.room).await)
                .to_string()
                .contains("try l8")
        );
    }
    table.act(0, "resign", json!({}), "ended").await;
    assert_has(
        &table.players[0].expect("chat_log").await,
        json!({"lines": [{"seat": 0}, {"seat": null, "text": "try l8"}]}),
    );

    table
        .act(0, "offer", json!({"what": "rematch"}), "offered")
        .await;
    table
        .act(1, "offer", json!({"what": "rematch"}), "rematched")
        .await;
    spectator
        .ask(table.message("chat", json!({"text": "now h8"})), "said")
        .await;
    table.players[0].expect("room").await;
    assert!(
        !json!(table.players[0].backlog(&table.room).await)
            .to_string()
            .contains("now h8")
    );
}

#[tokio::test]
async fn the_operator_can_switch_chat_off() {
    let server = Server::with(&["--no-chat"]);
    let mut table = server.table(json!({})).await;
    assert_eq!(table.players[0].welcome["site"]["chat"], false);
    assert_eq!(
        table.refused(0, "chat", json!({"text": "hi"})).await,
        "not_allowed"
    );
}
