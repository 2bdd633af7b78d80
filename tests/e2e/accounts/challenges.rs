//! Challenges wait for their answer, and both sides learn what became of them.

use super::*;

#[tokio::test]
async fn a_challenge_waits_for_an_absent_player_through_a_restart() {
    on_both_databases(async |mut server| {
        let token = server.register("Bo");
        let mut guest = server.guest().await;
        let challenge =
            json!({"type": "challenge", "name": "bo", "settings": {"per_move": 86_400}});
        let room = guest.ask(challenge, "room").await["room"].take();
        server.stop();
        server.restart();

        assert_eq!(
            server.with_token(&token).await.expect("challenged").await["room"],
            room
        );
        let mut bo = server.with_token(&token).await;
        assert_eq!(
            bo.expect("challenged").await["room"],
            room,
            "each connection hears of it"
        );
        assert_eq!(
            bo.ask(json!({"type": "join", "room": room}), "room").await["status"],
            "playing"
        );
    })
    .await;
}

#[tokio::test]
async fn a_waiting_challenge_is_not_told_again_once_its_sender_is_blocked() {
    let server = Server::start();
    let token = server.register("Bo");
    let (mut pest, mut friend) = (server.guest().await, server.guest().await);
    let challenge = json!({"type": "challenge", "name": "Bo", "settings": {"per_move": 86_400}});
    pest.ask(challenge.clone(), "room").await;
    let welcome = friend.ask(challenge, "room").await;
    let block = format!("PUT /api/me/blocks/{}", pest.id());
    server.call(&token, &block, Value::Null).ok();
    let oldest = server.with_token(&token).await.expect("challenged").await;
    assert_eq!(oldest["room"], welcome["room"]);
}

#[tokio::test]
async fn both_sides_learn_whether_a_challenge_was_declined_or_withdrawn() {
    on_both_databases(async |server| {
        let (mut guest, mut bo) = (server.guest().await, server.account("Bo").await);
        let mut rooms = Vec::new();
        for _ in 0..2 {
            rooms.push(
                guest
                    .ask(json!({"type": "challenge", "name": "Bo"}), "room")
                    .await["room"]
                    .take(),
            );
        }
        let decline = json!({"type": "decline", "room": rooms[0], "why": "clock"});
        assert_eq!(
            server.guest().await.refused(decline.clone()).await,
            "not_seated"
        );
        bo.send(decline).await;
        guest.expect("ended").await;
        guest
            .ask(json!({"type": "abort", "room": rooms[1]}), "ended")
            .await;
        let games = json!([
            {"room": rooms[1], "result": {"called_off": {"how": "withdrawn"}}},
            {"room": rooms[0], "result": {"called_off": {"how": "declined", "why": "clock"}}},
        ]);
        for player in [&guest, &bo] {
            assert_has(
                &server.read(player, "/api/me/games")["games"],
                games.clone(),
            );
        }
    })
    .await;
}

#[tokio::test]
async fn one_player_cannot_heap_challenges_on_another() {
    let server = Server::start();
    let (mut guest, _bo) = (server.guest().await, server.account("Bo").await);
    let challenge = json!({"type": "challenge", "name": "Bo"});
    for _ in 0..5 {
        guest.ask(challenge.clone(), "room").await;
    }
    assert_eq!(guest.refused(challenge).await, "rate_limited");
}
