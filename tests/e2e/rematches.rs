//! What a finished room remembers, and whom it tells.

use crate::harness::*;

async fn finished(server: &Server, settings: Value) -> Table {
    let mut table = server.table(settings).await;
    table.act(0, "resign", json!({}), "ended").await;
    table
}

impl Table {
    async fn offer_rematch(&mut self) {
        self.act(0, "offer", json!({"what": "rematch"}), "offered")
            .await;
    }

    async fn agree_on_rematch(&mut self) -> Value {
        self.offer_rematch().await;
        let next = self.act(1, "answer", yes(), "rematched").await["next"].take();
        for player in &mut self.players {
            player.expect("room").await;
        }
        next
    }
}

fn yes() -> Value {
    json!({"what": "rematch", "accept": true})
}

#[tokio::test]
async fn an_offer_is_withdrawn_for_all_to_see_when_its_maker_leaves_or_sits_down_elsewhere() {
    let server = Server::start();
    for kind in ["unwatch", "create", "join"] {
        let mut table = finished(&server, json!({})).await;
        let mut third = server.guest().await;
        let invitation = third.ask(json!({"type": "create"}), "room").await["room"].take();
        table.offer_rematch().await;
        let room = if kind == "join" {
            &invitation
        } else {
            &table.room
        };
        table.players[0]
            .send(json!({"type": kind, "room": room}))
            .await;
        assert_eq!(table.players[1].expect("room").await["offers"], json!([]));
        assert_eq!(table.refused(1, "answer", yes()).await, "no_offer");
    }
}

#[tokio::test]
async fn a_game_has_one_rematch_even_after_a_restart() {
    let mut server = Server::start();
    let mut table = finished(&server, json!({})).await;
    let next = table.agree_on_rematch().await;
    server.restart();
    assert_eq!(table.resume(&server).await["next"], next);
    let again = json!({"what": "rematch"});
    assert_eq!(table.refused(0, "offer", again).await, "not_allowed");
}

#[tokio::test]
async fn the_chat_and_the_rematch_of_a_finished_private_game_are_kept_from_strangers() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    let (mut witness, mut stranger) = (server.guest().await, server.guest().await);
    witness.watch(&table.room).await;
    table.act(0, "chat", json!({"text": "psst"}), "said").await;
    table.act(0, "resign", json!({}), "ended").await;

    stranger.watch(&table.room).await;
    table
        .act(1, "chat", json!({"text": "again?"}), "said")
        .await;
    let next = table.agree_on_rematch().await;
    let overheard = stranger.backlog(&table.room).await;
    let is_harmless =
        |message: &Value| message["type"] == "offered" || message["type"] == "presence";
    assert!(overheard.iter().all(is_harmless), "{overheard:?}");
    assert_eq!(stranger.watch(&table.room).await["next"], Value::Null);
    let path = format!("/api/rooms/{}", table.room.as_str().unwrap());
    assert_eq!(server.get(&path).json()["next"], Value::Null);
    let chat = table.message("chat", json!({"text": "hello"}));
    assert_eq!(stranger.refused(chat).await, "not_allowed");

    let mut witness = server.again(&witness).await;
    assert_eq!(witness.watch(&table.room).await["next"], next);
    assert_eq!(
        witness.expect("chat_log").await["lines"][1]["text"],
        "again?"
    );
}
