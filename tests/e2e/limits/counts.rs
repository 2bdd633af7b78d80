//! Limits on how many at once. Each test also shows that a place, once given up, is free again.

use futures::future::join_all;
use tokio_tungstenite::{connect_async, tungstenite};

use super::*;

/// Rooms that wait for a second player, opened by as many guests as their rate calls for.
async fn invitations(server: &Server, count: usize) -> Vec<Value> {
    let (mut host, mut rooms) = (server.guest().await, Vec::new());
    while rooms.len() < count {
        if rooms.len() % 40 == 39 {
            host = server.guest().await;
        }
        rooms.push(host.ask(json!({"type": "create"}), "room").await["room"].take());
    }
    rooms
}

#[tokio::test]
async fn an_address_has_1000_sockets() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::start();
    let mut sockets = Vec::new();
    for _ in 0..1000 {
        sockets.push(Wire::open(&server).await);
    }
    let turned_away = rest_of(&mut Wire::open(&server).await.0).await;
    assert!(turned_away.starts_with("HTTP/1.1 503") && turned_away.contains(r#""code":"busy""#));
    let probe = "GET /healthz HTTP/1.1\r\n\r\n";
    assert_eq!(sockets.pop().unwrap().ask(probe).await.0, 200);
    eventually(async || Wire::open(&server).await.ask(probe).await.0 == 200).await;
}

#[tokio::test]
async fn an_address_has_500_connections() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::start();
    let mut connections = Vec::new();
    for _ in 0..20 {
        let guest = server.guest().await;
        connections.extend(join_all((1..25).map(|_| server.again(&guest))).await);
        connections.push(guest);
    }
    let connect = async || connect_async(format!("ws://{}/ws", server.address)).await;
    let Err(tungstenite::Error::Http(refusal)) = connect().await else {
        panic!("the connection was not refused");
    };
    assert_eq!(refusal.status(), 429);
    connections.pop();
    eventually(async || connect().await.is_ok()).await;
}

#[tokio::test]
async fn a_player_has_32_connections() {
    let server = Server::start();
    let first = server.guest().await;
    let mut others = join_all((1..32).map(|_| server.again(&first))).await;
    let (mut extra, hello) = (server.socket(&[]).await, hello(&first.welcome["token"]));
    let refusal = extra.ask(hello.clone(), "error").await;
    assert_refusal(&refusal, "rate_limited", "32 connections of yours");
    others.pop();
    eventually(async || attempt(&mut extra, hello.clone(), "welcome").await.is_ok()).await;
}

#[tokio::test]
async fn games_against_the_ai_that_were_walked_away_from_leave_room_for_a_new_one() {
    let mut server = Server::start();
    let (mut player, mut rooms) = (server.guest().await, Vec::new());
    let create = json!({"type": "create", "ai": 1, "seat": 0});
    for _ in 0..40 {
        let room = player.ask(create.clone(), "room").await["room"].take();
        let play = json!({"type": "play", "room": room, "at": "h8"});
        player.ask(play, "moved").await;
        rooms.push(room);
    }
    for room in &rooms {
        while player.watch(room).await["turn"] != 0 {
            sleep(Duration::from_millis(50)).await;
        }
    }
    server.restart();
    let mut player = server.again(&player).await;
    for room in &rooms {
        player.watch(room).await;
    }
    player.ask(create, "room").await;
}

#[tokio::test]
async fn a_burst_of_hellos_leaves_a_player_no_more_than_32_connections() {
    let server = Server::start();
    let first = server.guest().await;
    let mut sockets = join_all((0..100).map(|_| server.socket(&[]))).await;
    let greetings = sockets
        .iter_mut()
        .map(|socket| attempt(socket, hello(&first.welcome["token"]), "welcome"));
    assert_eq!(join_all(greetings).await.iter().flatten().count(), 31);
}

#[tokio::test]
async fn a_connection_stays_in_only_the_last_8_finished_rooms_that_it_watches() {
    let server = Server::start();
    let mut tables = Vec::new();
    let player = server.guest().await;
    for _ in 0..9 {
        let players = [server.again(&player).await, server.guest().await];
        let mut table = Table::seat(players, json!({})).await;
        table.act(0, "resign", json!({}), "ended").await;
        let [leaver, mut stayer] = table.players;
        drop(leaver);
        stayer.expect("presence").await;
        tables.push((table.room, stayer));
    }
    let mut player = server.again(&player).await;
    for (room, stayer) in &mut tables {
        player.watch(room).await;
        assert_eq!(stayer.expect("presence").await["away"][0], Value::Null);
    }
    assert!(tables[0].1.expect("presence").await["away"][0].is_object());
    let (second, stayer) = &mut tables[1];
    assert_eq!(stayer.watch(second).await["away"][0], Value::Null);
}

#[tokio::test]
async fn a_player_has_100_unfinished_games() {
    let server = Server::start();
    let (rooms, mut player) = (invitations(&server, 101).await, server.guest().await);
    let join = |room| json!({"type": "join", "room": room});
    for room in &rooms[..100] {
        player.ask(join(room), "room").await;
    }
    for message in [
        join(&rooms[100]),
        json!({"type": "create"}),
        json!({"type": "seek"}),
    ] {
        let refusal = player.ask(message, "error").await;
        assert_refusal(&refusal, "rate_limited", "100 unfinished games");
    }
    player
        .ask(json!({"type": "resign", "room": rooms[0]}), "ended")
        .await;
    player.ask(join(&rooms[100]), "room").await;
}

#[tokio::test]
async fn a_connection_watches_200_rooms() {
    let server = Server::start();
    let (rooms, mut spectator) = (invitations(&server, 201).await, server.guest().await);
    let mut ask_calmly = async |kind, room| {
        // Slower than the limit on messages, once their burst is spent.
        sleep(Duration::from_millis(2)).await;
        spectator.send(json!({"type": kind, "room": room})).await;
        match kind {
            "watch" => outcome(&mut spectator, "room").await,
            _ => Ok(Value::Null),
        }
    };
    for room in &rooms[..200] {
        ask_calmly("watch", room).await.unwrap();
    }
    let refusal = ask_calmly("watch", &rooms[200]).await.unwrap_err();
    assert_refusal(&refusal, "rate_limited", "200 rooms on this connection");
    ask_calmly("unwatch", &rooms[0]).await.unwrap();
    eventually(async || ask_calmly("watch", &rooms[200]).await.is_ok()).await;
}

fn against_ai() -> Value {
    json!({"type": "create", "ai": 1, "seat": 0})
}

/// A new guest at `address` with so many games against the AI, and the last of their rooms.
async fn with_ai_games(server: &Server, address: &str, games: usize) -> (Player, Value) {
    let (mut player, mut room) = (guest_at(server, address).await, Value::Null);
    for _ in 0..games {
        room = player.ask(against_ai(), "room").await["room"].take();
    }
    // Once it is answered, the last game no longer counts as being opened too.
    player.watch(&room).await;
    (player, room)
}

#[tokio::test]
async fn the_server_has_1000_games_against_the_ai_and_people_still_meet() {
    let server = Server::with(&BEHIND_PROXY);
    let fill = async |number| with_ai_games(&server, &format!("192.0.2.{number}"), 40).await;
    let mut players = join_all((0..24).map(fill)).await;
    players.push(fill(24).await);
    let mut latecomer = server.guest().await;
    let refusal = latecomer.ask(against_ai(), "error").await;
    assert_refusal(&refusal, "busy", "1000 games against the AI");
    let seeking = latecomer.open_seek(json!({"type": "seek"})).await;
    assert_eq!(seeking["ai_in_ms"], Value::Null);
    let at_once = json!({"type": "seek", "now": true});
    assert_eq!(latecomer.refused(at_once).await, "busy");
    server.table(json!({})).await;

    let (player, room) = &mut players[0];
    player
        .ask(json!({"type": "resign", "room": room}), "ended")
        .await;
    latecomer.ask(against_ai(), "room").await;
}

#[tokio::test]
async fn a_player_has_40_games_against_the_ai_and_an_address_200() {
    let server = Server::with(&[BEHIND_PROXY, ["--ai-after", "0"]].concat());
    let mut players = vec![with_ai_games(&server, "192.0.2.1", 40).await];
    let refusal = players[0].0.ask(against_ai(), "error").await;
    assert_refusal(&refusal, "rate_limited", "40 games of yours");
    for _ in 0..4 {
        players.push(with_ai_games(&server, "192.0.2.1", 40).await);
    }
    let refusal = guest_at(&server, "192.0.2.1")
        .await
        .ask(against_ai(), "error")
        .await;
    assert_refusal(
        &refusal,
        "rate_limited",
        "200 games against the AI at your address",
    );
    let mut stranger = guest_at(&server, "192.0.2.2").await;
    stranger.ask(json!({"type": "seek"}), "room").await;
}

fn long_review() -> Value {
    json!({"type": "review", "game": {"settings": {"size": 26}, "moves": harmless_moves(400)}})
}

#[tokio::test]
async fn the_server_has_16_reviews_under_way() {
    let (server, review) = (Server::with(&BEHIND_PROXY), long_review());
    let student = async |number| guest_at(&server, &format!("192.0.2.{number}")).await;
    let mut students = join_all((0..17).map(student)).await;
    let mut latecomer = students.pop().unwrap();
    for student in &mut students {
        student.ask(review.clone(), "review_progress").await;
    }
    let refusal = latecomer.ask(review.clone(), "error").await;
    assert_refusal(&refusal, "busy", "16 reviews");
    students.pop();
    eventually(async || {
        attempt(&mut latecomer, review.clone(), "review_progress")
            .await
            .is_ok()
    })
    .await;
}

#[tokio::test]
async fn one_guests_reviews_wait_for_each_other_and_an_address_leaves_room_for_others() {
    let server = Server::with(&BEHIND_PROXY);
    let short = json!({"type": "review", "game": {"moves": ["h8"]}});
    let greedy = server.guest().await;
    let mut tabs = join_all((0..20).map(|_| server.again(&greedy))).await;
    for tab in &mut tabs {
        tab.ask(long_review(), "review_progress").await;
    }
    server.guest().await.ask(short.clone(), "reviewed").await;

    let mut class = join_all((0..20).map(|_| server.guest())).await;
    for pupil in &mut class {
        pupil.ask(long_review(), "review_progress").await;
    }
    guest_at(&server, "192.0.2.1")
        .await
        .ask(short, "reviewed")
        .await;
}

#[tokio::test]
async fn the_server_reads_16_large_files_at_once_two_for_an_address_and_small_ones_beside_them() {
    let server = Server::with(&BEHIND_PROXY);
    let (small, large) = (format!("{:32768}", "h8h9"), format!("{:32769}", "h8h9"));
    let head = |address| {
        format!(
            "POST /api/records HTTP/1.1\r\nx-forwarded-for: 192.0.2.{address}\r\n\
             content-length: 32769\r\nexpect: 100-continue\r\n\r\n"
        )
    };
    let mut uploads = join_all((0..18).map(|_| Wire::open(&server))).await;
    let (mut third, mut latecomer) = (uploads.pop().unwrap(), uploads.pop().unwrap());
    for (number, upload) in uploads.iter_mut().enumerate() {
        assert_eq!(upload.ask(&head(number / 2)).await.0, 100);
        if number == 1 {
            third.send(&head(0)).await;
        }
    }
    assert_refusal(&latecomer.ask(&head(8)).await.1, "busy", "too many files");
    assert_eq!(
        server.request("POST", "/api/records", &[], small).status,
        200
    );
    assert_eq!(uploads[0].ask(&large).await.0, 200);
    assert_eq!(third.answer().await.0, 100);
    assert_eq!(uploads[2].ask(&large).await.0, 200);
    assert_eq!(uploads[2].ask(&head(8)).await.0, 100);
}
