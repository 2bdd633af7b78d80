//! The limits that come with accounts.

use super::rates::{SECOND, exhaust, verdict};
use super::*;

fn call(server: &Server, player: &Player, route: &str, body: &str) -> (u16, Value) {
    let (method, path) = route.split_once(' ').unwrap();
    let bearer = bearer(player.token());
    let answer = server.request(method, path, &[("authorization", &bearer)], body);
    (
        answer.status,
        serde_json::from_slice(&answer.body).unwrap_or_default(),
    )
}

fn report(server: &Server, by: &Player, about: &Player, text: &str) -> (u16, Value) {
    let report = json!({"player": about.welcome["player"]["id"], "text": text});
    call(server, by, "POST /api/reports", &report.to_string())
}

/// Sends requests that each need a hash, all at once and `most` more than the limit. Some must be
/// refused with `code`, and no more than that. The rest are then withdrawn unhashed.
async fn storm(server: &Server, requests: Vec<(String, String, Value)>, code: &str, most: usize) {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let mut wires = Vec::new();
    for (route, address, body) in requests {
        let (mut wire, body) = (Wire::open(server).await, body.to_string());
        let head = format!(
            "x-forwarded-for: {address}\r\ncontent-length: {}",
            body.len()
        );
        wire.send(&format!("POST {route} HTTP/1.1\r\n{head}\r\n\r\n{body}"))
            .await;
        wires.push(wire);
    }
    let metric = format!("wuzi_refusals_total{{code=\"{code}\"}} ");
    let refused = || -> usize {
        let metrics = server.get("/metrics");
        let count = metrics
            .text()
            .lines()
            .find_map(|line| line.strip_prefix(&metric));
        count.map_or(0, |count| count.parse().unwrap())
    };
    eventually(async || refused() > 0).await;
    assert!(refused() <= most, "{} were refused", refused());
}

#[tokio::test]
async fn an_address_registers_240_accounts_at_once() {
    let request = |n| {
        (
            "/api/register".into(),
            "192.0.2.1".into(),
            credentials(&format!("pupil {n}")),
        )
    };
    let requests = (0..250).map(request).collect();
    storm(&Server::with(&BEHIND_PROXY), requests, "rate_limited", 10).await;
}

#[tokio::test]
async fn an_address_tries_600_passwords_at_once() {
    let server = Server::with(&BEHIND_PROXY);
    assert_eq!(
        server.post("/api/register", &credentials("Alice")).status,
        200
    );
    let request = (
        "/api/login".into(),
        "192.0.2.1".into(),
        credentials("Alice"),
    );
    storm(&server, vec![request; 700], "rate_limited", 100).await;
}

#[tokio::test]
async fn a_thousand_passwords_wait_for_their_hash() {
    let request = |n| {
        (
            "/api/login".into(),
            format!("192.0.2.{}", n % 200),
            credentials(&format!("pupil {n}")),
        )
    };
    let requests = (0..1500).map(request).collect();
    storm(&Server::with(&BEHIND_PROXY), requests, "busy", 500).await;
}

#[tokio::test]
async fn names_passwords_and_reports_have_their_lengths() {
    let server = Server::start();
    for (name, password, code) in [
        (1, 8, Some("bad_name")),
        (21, 8, Some("bad_name")),
        (2, 7, Some("bad_password")),
        (2, 257, Some("bad_password")),
        (2, 8, None),
        (20, 256, None),
    ] {
        let credentials = json!({"name": "棋".repeat(name), "password": "密".repeat(password)});
        let answer = server.post("/api/register", &credentials).json();
        assert_eq!(answer["code"].as_str(), code, "{name}, {password}");
    }
    let (by, about) = (server.guest().await, server.guest().await);
    let status = |length| report(&server, &by, &about, &"字".repeat(length)).0;
    assert_eq!([2000, 2001].map(status), [204, 400]);
}

#[tokio::test]
async fn challenges_are_limited_for_each_player() {
    let server = Server::start();
    let token = server.register("Alice");
    let (_alice, mut challenger) = (server.with_token(&token).await, server.guest().await);
    let challenge = json!({"type": "challenge", "name": "Alice"});
    let refusal = exhaust((5, 20 * SECOND), async |_| {
        attempt(&mut challenger, challenge.clone(), "room").await
    });
    assert_refusal(&refusal.await, "rate_limited", "too many challenges");
}

#[tokio::test]
async fn reports_are_limited_for_each_player_and_each_address() {
    for (allowance, reports_each) in [((10, 600 * SECOND), u32::MAX), ((120, 120 * SECOND), 10)] {
        let server = Server::start();
        let (mut by, about) = (server.guest().await, server.guest().await);
        let refusal = exhaust(allowance, async |number| {
            if number % reports_each == 0 {
                by = server.guest().await;
            }
            verdict(report(&server, &by, &about, "rude"))
        });
        assert_refusal(&refusal.await, "rate_limited", "too many reports");
    }
}

#[tokio::test]
async fn downloads_are_limited_for_each_address() {
    let server = Server::start();
    let player = server.guest().await;
    let refusal = exhaust((120, 10 * SECOND), async |_| {
        verdict(call(&server, &player, "GET /api/me/export", ""))
    });
    assert_refusal(&refusal.await, "rate_limited", "too many downloads");
}

#[tokio::test]
async fn a_player_blocks_1000_others() {
    let server = Server::start();
    let player = server.guest().await;
    let many = "WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 999)
                INSERT INTO players (id, kind, name, created_at) SELECT randomblob(16), 'guest', 'pest', 0 FROM n;
                INSERT INTO blocks (player, blocked) SELECT own.id, pest.id FROM players own, players pest
                WHERE own.name <> 'pest' AND pest.name = 'pest'";
    rusqlite::Connection::open(server.database())
        .unwrap()
        .execute_batch(many)
        .unwrap();
    let others = [server.guest().await, server.guest().await];
    let change = |method, other: usize| {
        let id = others[other].welcome["player"]["id"].as_str().unwrap();
        call(
            &server,
            &player,
            &format!("{method} /api/me/blocks/{id}"),
            "",
        )
        .0
    };
    let statuses = [
        change("PUT", 0),
        change("PUT", 1),
        change("DELETE", 0),
        change("PUT", 1),
    ];
    assert_eq!(statuses, [204, 429, 204, 204]);
}
