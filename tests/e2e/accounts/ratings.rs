//! Rated games: who may play them, and what they change.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

fn rating(server: &Server, name: &str) -> Value {
    server.get(&format!("/api/players/{name}")).ok()["ratings"]["freestyle"].take()
}

#[tokio::test]
async fn two_accounts_who_seek_a_rated_game_are_paired_and_rated() {
    let server = Server::with(&["--ai-after", "0"]);
    let seek = json!({"type": "seek", "settings": rated()});
    assert_eq!(
        server.guest().await.refused(seek.clone()).await,
        "not_allowed"
    );
    let mut players = [server.account("alice").await, server.account("bob").await];
    assert_eq!(
        rating(&server, "alice"),
        json!({"rating": 1500.0, "deviation": 350.0, "games": 0, "provisional": true})
    );
    for player in &mut players {
        assert_eq!(
            player.ask(seek.clone(), "seeking").await["ai_in_ms"],
            Value::Null
        );
    }
    let view = players[0].expect("room").await;
    if view["you"] == 1 {
        players.reverse();
    }
    let [winner, loser] = [0, 1].map(|seat| view["seats"][seat]["name"].as_str().unwrap());
    let mut table = Table {
        room: view["room"].clone(),
        players,
        turn: 0,
    };
    table.play("h8 h9").await;
    assert_eq!(
        table.refused(0, "offer", json!({"what": "takeback"})).await,
        "not_allowed"
    );
    assert_eq!(table.refused(0, "hint", json!({})).await, "not_allowed");
    let ended = table.act(1, "resign", json!({}), "ended").await;
    assert_eq!(ended["rating_changes"], json!([162, -162]));

    let won = rating(&server, winner);
    assert!(
        (won["rating"].as_f64().unwrap() - 1662.31).abs() < 0.01,
        "{won}"
    );
    assert!(
        (won["deviation"].as_f64().unwrap() - 290.32).abs() < 0.01,
        "{won}"
    );
    let graph = server.get(&format!("/api/players/{loser}/ratings/freestyle"));
    assert_has(
        &graph.ok(),
        json!({"points": [{"rating": 1338, "change": -162}]}),
    );
    let leaders = json!({"leaders": [{"name": winner, "games": 1}, {"name": loser}]});
    assert_has(&server.get("/api/leaderboards/freestyle").ok(), leaders);
    assert_eq!(
        server.get("/api/leaderboards/renju").ok()["leaders"],
        json!([])
    );
    server
        .get("/api/leaderboards/chess")
        .assert_refused(400, "bad_message");
}

#[tokio::test]
async fn a_leaderboard_puts_settled_ratings_first_and_leaves_out_bots_and_the_banned() {
    let server = Server::start();
    let (alice, bob) = (server.account("alice").await, server.account("bob").await);
    let (carol, robot) = (server.account("carol").await, server.account("robot").await);
    server
        .call(robot.token(), "POST /api/me/bot-token", credentials(""))
        .ok();
    for game in 0..20 {
        server
            .between(&alice, &bob, rated())
            .await
            .lost_by(game % 2)
            .await;
    }
    server
        .between(&carol, &robot, rated())
        .await
        .lost_by(1)
        .await;
    let board = |query| {
        server
            .get(&format!("/api/leaderboards/freestyle{query}"))
            .ok()["leaders"]
            .take()
    };
    let [first, second, last] = [("alice", false), ("bob", false), ("carol", true)]
        .map(|(name, provisional)| json!({"name": name, "provisional": provisional}));
    assert_has(&board(""), json!([first, second, last]));
    assert_has(&board("?bots=true"), json!([{"name": "robot"}]));
    server.operate(&["ban", "alice"]).unwrap();
    assert_has(&board(""), json!([second, last]));
    server
        .call(carol.token(), "POST /api/me/bot-token", credentials(""))
        .assert_refused(403, "not_allowed");
}

#[tokio::test]
async fn kill_nine_around_the_end_of_rated_games_neither_loses_nor_doubles_a_change() {
    const ROUNDS: usize = 8;
    const AT_ONCE: usize = 4;
    let (mut server, rng) = (
        Server::with(&["--no-rate-limits"]),
        &mut StdRng::seed_from_u64(6),
    );
    let (alice, bob) = (server.account("alice").await, server.account("bob").await);
    for round in 0..ROUNDS {
        let mut tables = Vec::new();
        for _ in 0..AT_ONCE {
            let mut table = server.between(&alice, &bob, rated()).await;
            table.play("h8 h9 i8 i9 j8 j9 k8 k9").await;
            tables.push(table);
        }
        let winning_move = |table: &Table| table.message("play", json!({"at": "l8"}));
        // Some ends are confirmed, the others on their way, when the server dies.
        let confirmed = rng.random_range(0..AT_ONCE);
        for (index, table) in tables.iter_mut().enumerate() {
            let play = winning_move(table);
            table.players[0].send(play).await;
            if index < confirmed {
                table.players[0].expect("ended").await;
            }
        }
        server.restart();

        let (counted, mut unfinished) = (rating(&server, "bob")["games"].take(), 0);
        for (index, table) in tables.iter_mut().enumerate() {
            if table.resume(&server).await["status"] != "ended" {
                assert!(index >= confirmed);
                unfinished += 1;
                table.act(0, "play", json!({"at": "l8"}), "ended").await;
            }
        }
        assert_eq!(counted, (round + 1) * AT_ONCE - unfinished);
    }

    // The same games on a server that nobody kills.
    let calm = Server::start();
    let (first, second) = (calm.account("alice").await, calm.account("bob").await);
    for _ in 0..ROUNDS * AT_ONCE {
        calm.between(&first, &second, rated())
            .await
            .lost_by(1)
            .await;
    }
    for name in ["alice", "bob"] {
        assert_eq!(rating(&server, name), rating(&calm, name));
    }
}

#[tokio::test]
async fn a_program_on_a_persons_account_cannot_play_rated() {
    let server = Server::start();
    let (alice, mut program) = (server.account("alice").await, server.socket(&[]).await);
    let hello = json!({"type": "hello", "protocol": 1, "token": alice.token(), "bot": true});
    program.ask(hello, "welcome").await;
    for kind in ["seek", "create"] {
        let asked = json!({"type": kind, "settings": rated()});
        assert_eq!(program.refused(asked).await, "not_allowed");
    }
}

#[tokio::test]
async fn beating_an_account_that_was_closed_in_mid_game_counts_by_its_true_rating() {
    let mut gains = Vec::new();
    for is_closed in [false, true] {
        let server = Server::with(&["--abandon-after", "1"]);
        let (alice, bob) = (server.account("alice").await, server.account("bob").await);
        server.between(&alice, &bob, rated()).await.lost_by(0).await;
        let mut table = server.between(&alice, &bob, rated()).await;
        table.play("h8 h9 i8").await;
        let [mut winner, loser] = table.players;
        if is_closed {
            server.operate(&["close-account", "bob"]).unwrap();
        }
        drop(loser);
        gains.push(
            winner.expect("ended").await["rating_changes"][0]
                .as_i64()
                .unwrap(),
        );
    }
    assert_eq!(gains[0], gains[1]);
}

#[tokio::test]
async fn a_game_that_ends_before_both_have_acted_has_a_winner_and_changes_no_rating() {
    let server = Server::start();
    let (alice, bob) = (server.account("alice").await, server.account("bob").await);
    let mut table = server.between(&alice, &bob, rated()).await;
    table.play("h8").await;
    let ended = table.act(1, "resign", json!({}), "ended").await;
    assert_has(&ended, json!({"winner": 0, "reason": "resign"}));
    assert_eq!(ended["rating_changes"], Value::Null);
    for name in ["alice", "bob"] {
        assert_has(
            &rating(&server, name),
            json!({"rating": 1500.0, "games": 0}),
        );
    }
    let graph = server.get("/api/players/alice/ratings/freestyle");
    assert_eq!(graph.ok()["points"], json!([]));
}

#[tokio::test]
async fn someone_who_always_wins_comes_to_lead_those_with_settled_ratings() {
    let server = Server::with(&["--no-rate-limits"]);
    let (alice, bob) = (server.account("alice").await, server.account("bob").await);
    let champion = server.account("champion").await;
    for game in 0..30 {
        for (first, loser) in [(&alice, game % 2), (&champion, 1)] {
            server
                .between(first, &bob, rated())
                .await
                .lost_by(loser)
                .await;
        }
    }
    let leader = server.get("/api/leaderboards/freestyle").ok()["leaders"][0].take();
    assert_has(&leader, json!({"name": "champion", "provisional": false}));
    assert!(leader["deviation"].as_f64().unwrap() > 110.0, "{leader}");
}
