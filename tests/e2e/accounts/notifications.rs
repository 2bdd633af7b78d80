//! Web Push, against a service of the test's own. A browser test reads what is inside a message.

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio::time::timeout;

use super::*;

struct Service(TcpListener);

impl Service {
    async fn start() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").await.unwrap())
    }

    fn url(&self) -> String {
        format!("http://{}", self.0.local_addr().unwrap())
    }

    /// Gives the next request this status, which headers may follow, and returns its topic.
    async fn answer(&self, status: &str) -> Value {
        let mut socket =
            BufReader::new(timeout(PATIENCE, self.0.accept()).await.unwrap().unwrap().0);
        let mut head = String::new();
        while socket.read_line(&mut head).await.unwrap() > 2 {}
        let header = |name| {
            head.lines()
                .find_map(|line| line.strip_prefix(name))
                .unwrap()
        };
        socket
            .read_exact(&mut vec![0; header("content-length: ").parse().unwrap()])
            .await
            .unwrap();
        let answer = format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n");
        socket.write_all(answer.as_bytes()).await.unwrap();
        header("topic: ").into()
    }
}

fn subscribe(server: &Server, player: &Player, endpoint: &str) -> Answer {
    let keys = json!({
        "p256dh": "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        "auth": "BTBZMqHH6r4Tts7J_aSIgg",
    });
    server.call(
        player.token(),
        "PUT /api/me/push",
        json!({"endpoint": endpoint, "keys": keys}),
    )
}

/// A server, and on it an account whose notifications go to the service.
async fn subscriber(service: &Service) -> (Server, Player) {
    let server = Server::with(&["--push-service", &service.url()]);
    let bo = server.account("Bo").await;
    subscribe(&server, &bo, &format!("{}/bo", service.url())).ok();
    (server, bo)
}

#[tokio::test]
async fn only_the_named_services_are_taken() {
    let (named, other) = (Service::start().await, Service::start().await);
    let (server, bo) = subscriber(&named).await;
    subscribe(&server, &bo, &other.url()).assert_refused(403, "not_allowed");
    let plain = Server::start();
    subscribe(&plain, &plain.guest().await, &named.url()).assert_refused(403, "not_allowed");
}

#[tokio::test]
async fn a_busy_service_is_asked_again_and_a_dead_subscription_is_dropped() {
    let service = Service::start().await;
    let (server, bo) = subscriber(&service).await;
    let challenge = json!({"type": "challenge", "name": "Bo"});
    let room = server.guest().await.ask(challenge, "room").await["room"].take();
    assert_eq!(
        service
            .answer("429 Too Many Requests\r\nretry-after: 1")
            .await,
        room
    );
    let endpoints = || server.read(&bo, "/api/me/export")["push_endpoints"].take();
    assert_eq!(endpoints(), json!([format!("{}/bo", service.url())]));
    assert_eq!(service.answer("410 Gone").await, room);
    eventually(async || {
        server
            .call(bo.token(), "GET /api/me/export", Value::Null)
            .json()["push_endpoints"]
            == json!([])
    })
    .await;
}

#[tokio::test]
async fn nothing_goes_to_a_player_who_is_looking_and_one_who_is_not_is_reminded() {
    let service = Service::start().await;
    let (server, bo) = subscriber(&service).await;
    let guest = server.guest().await;
    let mut watched = server
        .between(&guest, &bo, json!({"per_move": 86_400}))
        .await;
    watched.play("h8 h9 i8").await;

    let mut left = server.between(&guest, &bo, json!({"per_move": 12})).await;
    left.play("h8 h9").await;
    let step_away = left.message("step_away", json!({}));
    left.players[1].send(step_away).await;
    left.players[1].assert_connected().await;
    left.play("i8").await;
    for occasion in ["the turn", "the reminder", "the end"] {
        assert_eq!(service.answer("201 Created").await, left.room, "{occasion}");
    }
}
