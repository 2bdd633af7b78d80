//! The AI gives no advice on a game that the asker is playing against a person.

use std::time::{Duration, Instant};

use wuzi_testbed::Postgres;

use crate::harness::*;

const RUNNING: &str = "h8 i9 j8 g9 h10 k7";
/// Mirrored, and with two moves exchanged.
const DISGUISED: &str = "f8 g9 h8 i9 h10 e7";

fn review(moves: &str) -> Value {
    json!({"type": "review", "game": {"moves": moves.split(' ').collect::<Vec<_>>()}})
}

#[tokio::test]
async fn a_running_game_is_not_reviewed_in_disguise_for_its_player_or_a_guest_at_their_address() {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1"]);
    let mut table = server.table(json!({})).await;
    table.play(RUNNING).await;
    let mut guest = server.guest().await;
    assert_eq!(guest.refused(review(DISGUISED)).await, "not_allowed");
    guest
        .ask(review("h8 i9 j8 g9 a1 a3"), "review_progress")
        .await;

    let elsewhere = async |address, token: &Value| {
        let mut socket = server.socket(&[("x-forwarded-for", address)]).await;
        socket
            .ask(
                json!({"type": "hello", "protocol": 1, "token": token}),
                "welcome",
            )
            .await;
        socket
    };
    let mut player = elsewhere("203.0.113.7", &table.players[0].welcome["token"]).await;
    assert_eq!(player.refused(review(DISGUISED)).await, "not_allowed");
    elsewhere("203.0.113.8", &Value::Null)
        .await
        .ask(review(RUNNING), "review_progress")
        .await;

    table.act(0, "resign", json!({}), "ended").await;
    player.ask(review(DISGUISED), "review_progress").await;
}

#[tokio::test]
async fn a_guest_is_refused_while_the_player_has_closed_their_socket() {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1"]);
    let mut opponent = server.socket(&[("x-forwarded-for", "203.0.113.7")]).await;
    opponent
        .ask(json!({"type": "hello", "protocol": 1}), "welcome")
        .await;
    let mut table = Table::seat([server.guest().await, opponent], json!({})).await;
    table.play(RUNNING).await;
    let [player, mut opponent] = table.players;
    drop(player);
    while opponent.expect("presence").await["away"][0].is_null() {}
    assert_eq!(
        server.guest().await.refused(review(RUNNING)).await,
        "not_allowed"
    );
}

#[tokio::test]
async fn a_copy_of_a_running_game_at_one_screen_is_not_reviewed() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    table.play(RUNNING).await;
    let mut guest = server.guest().await;
    let room = guest
        .ask(json!({"type": "create", "both": true}), "room")
        .await["room"]
        .take();
    for at in DISGUISED.split(' ') {
        guest
            .ask(json!({"type": "play", "room": room, "at": at}), "moved")
            .await;
    }
    guest
        .ask(json!({"type": "resign", "room": room}), "ended")
        .await;
    assert_eq!(
        guest.refused(json!({"type": "review", "room": room})).await,
        "not_allowed"
    );
}

#[tokio::test]
async fn another_node_of_a_cluster_refuses_that_guest_too() {
    let Some(postgres) = Postgres::start_or_skip() else {
        return;
    };
    let flags = ["--no-rate-limits", "--database", &postgres.url()];
    let (one, other) = (Server::with(&flags), Server::with(&flags));
    let mut table = one.table(json!({})).await;
    table.play(RUNNING).await;
    // Nodes tell each other of their visitors twice a second.
    let deadline = Instant::now() + PATIENCE;
    loop {
        let mut guest = other.guest().await;
        guest.send(review(DISGUISED)).await;
        if guest.receive().await["code"] == "not_allowed" {
            break;
        }
        assert!(Instant::now() < deadline, "it was never refused");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}
