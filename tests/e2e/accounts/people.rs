//! Finding someone to play.

use super::*;

#[tokio::test]
async fn accounts_are_found_by_the_start_of_their_name_in_any_case_or_width() {
    on_both_databases(async |server| {
        let _anna = server.account("Anna").await;
        for name in ["Anton", "Joanna", "小林"] {
            server.post("/api/register", &credentials(name)).ok();
        }
        let found =
            |query: &str| server.get(&format!("/api/players{query}")).json()["players"].take();
        let both = json!([{"name": "Anna", "online": true}, {"name": "Anton", "online": false}]);
        assert_has(&found("?search=aN"), both.clone());
        assert_has(&found("?search=%EF%BC%A1%EF%BD%8E"), both);
        assert_has(&found("?search=%E5%B0%8F"), json!([{"name": "小林"}]));
        for stranger in ["%25", "_", "%00", "'"] {
            assert_eq!(found(&format!("?search={stranger}")), json!([]));
        }
        assert_has(&found(""), json!([{"name": "Anna"}]));
    })
    .await;
}

#[tokio::test]
async fn opponents_come_with_the_score_and_only_listed_games_show_on_a_profile() {
    on_both_databases(async |server| {
        let (mut ann, mut bo) = (server.account("Ann").await, server.account("Bo").await);
        for loser in [1, 0, 1] {
            server
                .between(&ann, &bo, json!({}))
                .await
                .lost_by(loser)
                .await;
        }
        let score = json!([{"name": "Bo", "wins": 2, "draws": 0, "losses": 1}]);
        assert_has(&server.read(&ann, "/api/me/opponents")["opponents"], score);

        let playing = || server.get("/api/players/Ann").json()["playing"].take();
        let _private = server.between(&ann, &bo, json!({})).await;
        assert_eq!(playing(), Value::Null);
        let room = ann
            .ask(json!({"type": "create", "listed": true}), "room")
            .await["room"]
            .take();
        bo.ask(json!({"type": "join", "room": room}), "room").await;
        assert_eq!(playing(), room);
        eventually(async || {
            bo.ask(json!({"type": "list"}), "rooms").await["rooms"][0]["room"] == room
        })
        .await;
    })
    .await;
}

#[tokio::test]
async fn a_nickname_cannot_pass_for_an_account() {
    on_both_databases(async |server| {
        let (guest, ann) = (server.guest().await, server.account("Ann").await);
        let rename = |player: &Player, name| {
            server.call(
                player.token(),
                "PUT /api/me/nickname",
                json!({"name": name}),
            )
        };
        let name = rename(&guest, "Ann").ok()["name"].take();
        assert!(name.as_str().unwrap().starts_with("Ann #"));
        assert_eq!(server.again(&guest).await.welcome["player"]["name"], name);
        rename(&guest, "<b>").assert_refused(400, "bad_name");
        rename(&ann, "Bo").assert_refused(403, "not_allowed");
    })
    .await;
}

#[tokio::test]
async fn only_listed_games_are_among_the_sites_latest() {
    let server = Server::start();
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let create = json!({"type": "create", "listed": true, "seat": 0});
    let room = host.ask(create, "room").await["room"].take();
    friend
        .ask(json!({"type": "join", "room": room}), "room")
        .await;
    host.expect("room").await;
    let mut players = [host, friend];
    for (ply, at) in BLACK_WINS.split(' ').enumerate() {
        players[ply % 2]
            .send(json!({"type": "play", "room": room, "at": at}))
            .await;
        for player in &mut players {
            player.expect("moved").await;
        }
    }
    server.table(json!({})).await.play(BLACK_WINS).await;
    assert_has(
        &server.get("/api/games").ok()["rooms"],
        json!([{"room": room}]),
    );
}
