//! The rules and openings that came after release 0.1.0, and who gets to see them.

use crate::harness::*;

const LATER: [&str; 3] = ["long_caro", "swap1", "rif"];

async fn knowing(server: &Server, token: &Value, knows: &[&str]) -> Player {
    let mut player = server.socket(&[]).await;
    let hello = json!({"type": "hello", "protocol": 1, "token": token, "knows": knows});
    player.welcome = player.ask(hello, "welcome").await;
    player
}

#[tokio::test]
async fn in_long_caro_a_six_wins_where_a_blocked_five_did_not() {
    let server = Server::start();
    let mut table = server.table(json!({"rule": "long_caro"})).await;
    let blocked = table.play("b1 a1 c1 g1 d1 a9 e1 c9 f1").await;
    assert_eq!(blocked["turn"], 1);
    table.play("e9 b3 g9 c3 i9 d3 k9 f3 m9 g3 o9 e3").await;
    assert_has(
        &table.players[0].expect("ended").await,
        json!({"winner": 0, "reason": "five"}),
    );
}

#[tokio::test]
async fn lists_and_pairings_show_only_what_a_connection_has_named() {
    on_both_databases(async |server| {
        let (mut player, mut seeker) = (server.guest().await, server.guest().await);
        let create = json!({"type": "create", "ai": 1, "seat": 0, "listed": true, "settings": {"opening": "swap1"}});
        player.ask(create, "room").await;
        seeker.open_seek(json!({"type": "seek", "ai": false, "settings": {"rule": "long_caro"}})).await;
        seeker.open_seek(json!({"type": "seek", "settings": {"rule": "renju", "opening": "rif", "per_move": 99}})).await;

        let mut new = knowing(&server, &Value::Null, &["long_caro", "swap1", "rif", "yet_to_come"]).await;
        let lobby = new.ask(json!({"type": "watch_lobby"}), "lobby").await;
        assert_has(&lobby, json!({"seeks": [{}, {}], "rooms": [{}]}));
        let mut old = server.guest().await;
        assert_has(&old.ask(json!({"type": "watch_lobby"}), "lobby").await, json!({"seeks": [], "rooms": []}));
        for seek in lobby["seeks"].as_array().unwrap() {
            assert_eq!(old.refused(json!({"type": "accept_seek", "seek": seek["seek"]})).await, "no_offer");
        }
        for (client, count) in [(&mut old, 0), (&mut seeker, 0), (&mut player, 1)] {
            let list = client.ask(json!({"type": "list"}), "rooms").await;
            assert_eq!(list["rooms"].as_array().unwrap().len(), count);
        }
    })
    .await;
}

#[tokio::test]
async fn challenges_profiles_and_histories_do_so_too() {
    let server = Server::start();
    let [ann, bob] = ["Ann", "Bob"].map(|name| server.register(name));
    let (mut old, mut new) = (
        server.with_token(&bob).await,
        knowing(&server, &bob, &LATER).await,
    );
    let mut sender = server.with_token(&ann).await;
    for rule in ["long_caro", "caro"] {
        sender
            .ask(
                json!({"type": "challenge", "name": "Bob", "settings": {"rule": rule}}),
                "room",
            )
            .await;
        assert_eq!(new.expect("challenged").await["settings"]["rule"], rule);
    }
    assert_eq!(old.expect("challenged").await["settings"]["rule"], "caro");
    assert_eq!(
        server.with_token(&bob).await.expect("challenged").await["settings"]["rule"],
        "caro"
    );

    let settings = json!({"rule": "long_caro", "rated": true, "clock": {"initial": 600}});
    let mut table = Table::seat([sender, new], settings).await;
    table.play(BLACK_WINS).await;
    table.players[0].expect("ended").await;
    for path in [
        "/api/players/Ann?",
        "/api/players/Ann/games?",
        "/api/variants?",
        "/api/players/Ann/records?format=json&",
    ] {
        assert!(!server.get(path).text().contains("long_caro"), "{path}");
        assert!(
            server
                .get(&format!("{path}knows=rif,long_caro"))
                .text()
                .contains("long_caro"),
            "{path}"
        );
    }
    assert!(
        server
            .get("/api/players/Ann/games?rule=long_caro")
            .text()
            .contains("long_caro")
    );
    assert_eq!(
        server.get("/api/leaderboards/long_caro").json()["leaders"][0]["name"],
        "Ann"
    );
}

#[tokio::test]
async fn a_tournament_calls_only_the_connections_that_know_its_rule() {
    on_both_databases(async |server| {
        let tokens = ["Ann", "Bob"].map(|name| server.register(name));
        let post = |path: &str, token: &Value, body: Value| {
            server.call(token, &format!("POST {path}"), body)
        };
        let (mut old, mut new) = (
            server.with_token(&tokens[1]).await,
            knowing(&server, &tokens[1], &LATER).await,
        );
        let settings = json!({"rule": "long_caro", "clock": {"initial": 600}});
        let terms = json!({"name": "Tết", "system": "round_robin", "settings": settings});
        let id = post("/api/tournaments", &tokens[0], terms).json()["id"].take();
        for (action, token) in [("join", 0), ("join", 1), ("start", 0)] {
            post(
                &format!("/api/tournaments/{}/{action}", id.as_str().unwrap()),
                &tokens[token],
                Value::Null,
            );
        }
        let room = new.expect("paired").await["room"].take();
        old.send(json!({"type": "ping"})).await;
        assert_eq!(old.receive().await["type"], "pong");
        assert_eq!(
            server.with_token(&tokens[1]).await.welcome["rooms"],
            json!([])
        );
        assert_eq!(
            knowing(&server, &tokens[1], &LATER).await.welcome["rooms"],
            json!([room])
        );
    })
    .await;
}
