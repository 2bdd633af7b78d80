//! A player's games: listed, filtered, downloaded and exported.

use wuzi_testbed::Postgres;

use super::*;

/// The rooms on every page of alice's history.
fn rooms(server: &Server, filter: &str) -> Vec<Value> {
    let (mut rooms, mut before) = (Vec::new(), String::new());
    loop {
        let page = server
            .get(&format!("/api/players/alice/games?{filter}{before}"))
            .ok();
        let games = page["games"].as_array().unwrap();
        rooms.extend(games.iter().map(|game| game["room"].clone()));
        if page["next"].is_null() {
            return rooms;
        }
        assert_eq!(games.len(), 20);
        before = format!("&before={}", page["next"]);
    }
}

#[tokio::test]
async fn every_game_is_listed_once_under_each_filter_that_admits_it_and_is_in_the_downloads() {
    check_history(Server::with(&["--no-rate-limits"])).await;
}

#[tokio::test]
async fn the_history_is_the_same_on_postgresql() {
    if let Some(postgres) = Postgres::start_or_skip() {
        check_history(Server::with(&[
            "--no-rate-limits",
            "--database",
            &postgres.url(),
        ]))
        .await;
    }
}

async fn check_history(server: Server) {
    let (alice, bob) = (server.account("alice").await, server.account("bob").await);
    let mut played = Vec::new();
    for index in 0..55 {
        let (rule, is_rated) = (
            if index % 5 == 0 { "renju" } else { "caro" },
            index % 2 == 0,
        );
        let settings = json!({"rule": rule, "rated": is_rated, "clock": {"initial": 600}});
        let mut table = server.between(&alice, &bob, settings).await;
        let outcome = if index == 7 || index == 8 {
            table.act(0, "abort", json!({}), "ended").await;
            "none"
        } else if index == 12 {
            table.act(0, "resign", json!({}), "ended").await;
            "loss"
        } else {
            let loser = usize::from(index % 3 > 0);
            table.lost_by(loser).await;
            ["loss", "win"][loser]
        };
        played.insert(
            0,
            (
                table.room,
                format!("rule={rule}&rated={is_rated}&outcome={outcome}"),
            ),
        );
    }
    for filter in [
        "",
        "rule=caro",
        "rule=standard",
        "outcome=win",
        "outcome=draw",
        "rated=false",
        "rated=true",
        "rated=true&outcome=loss",
        "rule=renju&rated=true&outcome=win",
    ] {
        let admitted = played
            .iter()
            .filter(|(_, kind)| filter.split('&').all(|part| kind.contains(part)));
        let expected: Vec<_> = admitted.map(|(room, _)| room.clone()).collect();
        assert_eq!(rooms(&server, filter), expected, "{filter}");
    }
    server
        .get("/api/players/alice/games?outcome=best")
        .assert_refused(400, "bad_message");

    let lines = server.get("/api/players/alice/records?format=pos");
    assert_eq!(
        lines.text().lines().filter(|line| *line == "h8h9").count(),
        52
    );
    let sgf = server.get("/api/players/alice/records");
    assert_eq!(sgf.text().matches("PB[alice]").count(), 55);
    assert!(
        sgf.header("content-disposition")
            .unwrap()
            .ends_with(".sgf\"")
    );

    let export = server
        .call(alice.token(), "GET /api/me/export", Value::Null)
        .ok();
    let games: Vec<_> = played
        .iter()
        .map(|(room, _)| json!({"room": room, "seat": 0}))
        .collect();
    assert_has(
        &export,
        json!({"me": {"player": {"name": "alice"}}, "profile": {"ratings": {"renju": {"games": 6}}}, "games": games}),
    );
}

#[tokio::test]
async fn a_guest_without_games_can_export_too() {
    let server = Server::start();
    let guest = server.guest().await;
    let export = server
        .call(guest.token(), "GET /api/me/export", Value::Null)
        .ok();
    assert_has(
        &export,
        json!({"me": {"player": guest.welcome["player"]}, "games": []}),
    );
    server
        .get("/api/me/export")
        .assert_refused(401, "bad_token");
}
