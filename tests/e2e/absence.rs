//! Players who come and go. The room's own tests check the arithmetic.

use crate::harness::*;

fn timed_invitation() -> Value {
    json!({"type": "create", "seat": 0, "settings": {"clock": {"initial": 300}}})
}

fn about(kind: &str, room: &Value) -> Value {
    json!({"type": kind, "room": room})
}

#[track_caller]
fn assert_postponed(view: &Value) {
    assert_has(view, json!({"status": "playing", "postponed": true}));
    assert_eq!(view["abort_in_ms"], Value::Null);
    assert!(view["away"][0]["return_in_ms"].as_u64() > Some(23 * 3_600_000));
}

#[tokio::test]
async fn an_invitation_waits_for_its_host_even_through_a_restart() {
    let mut server = Server::with(&["--abandon-after", "0.05"]);
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let room = host.ask(timed_invitation(), "room").await["room"].take();
    host.send(about("unwatch", &room)).await;
    host.ask(json!({"type": "ping"}), "pong").await;
    assert_postponed(&friend.ask(about("join", &room), "room").await);

    server.restart();
    let mut friend = server.again(&friend).await;
    assert_postponed(&friend.watch(&room).await);
    let mut host = server.again(&host).await;
    host.watch(&room).await;
    for player in [&mut host, &mut friend] {
        let view = player.expect("room").await;
        assert_has(&view, json!({"seq": 1, "away": [null, null]}));
        assert!(view["postponed"].is_null() && view["abort_in_ms"].is_u64());
    }
}

#[tokio::test]
async fn a_host_who_has_stepped_away_hears_the_friend_come_but_is_not_there_until_they_look() {
    let server = Server::start();
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let room = host.ask(timed_invitation(), "room").await["room"].take();
    host.ask(about("step_away", &room), "presence").await;
    friend.ask(about("join", &room), "room").await;
    assert_postponed(&host.expect("room").await);
    host.send(about("watch", &room)).await;
    assert_eq!(friend.expect("room").await["postponed"], Value::Null);

    // Once they have met, only leaving is absence.
    host.send(about("step_away", &room)).await;
    host.ask(json!({"type": "ping"}), "pong").await;
    assert_eq!(friend.watch(&room).await["away"], json!([null, null]));
}

#[tokio::test]
async fn an_invitation_does_not_start_a_second_clock_for_a_host_who_plays_elsewhere() {
    let server = Server::start();
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let room = host.ask(timed_invitation(), "room").await["room"].take();
    let settings = timed_invitation()["settings"].take();
    let _elsewhere = Table::seat([host, server.guest().await], settings).await;
    assert_postponed(&friend.ask(about("join", &room), "room").await);
}

#[tokio::test]
async fn a_postponed_game_starts_no_second_clock_for_a_friend_who_has_gone_on() {
    let server = Server::start();
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let room = host.ask(timed_invitation(), "room").await["room"].take();
    host.ask(about("step_away", &room), "presence").await;
    friend.ask(about("join", &room), "room").await;
    let settings = timed_invitation()["settings"].take();
    let _elsewhere = Table::seat([friend, server.guest().await], settings).await;

    host.send(about("watch", &room)).await;
    while host.expect("presence").await["away"][1].is_null() {}
    assert_eq!(host.watch(&room).await["postponed"], true);
}

#[tokio::test]
async fn a_postponed_game_that_starts_its_clock_ends_its_players_seeks_and_says_so() {
    let server = Server::start();
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let room = host.ask(timed_invitation(), "room").await["room"].take();
    host.ask(about("step_away", &room), "presence").await;
    friend.ask(about("join", &room), "room").await;
    friend.open_seek(json!({"type": "seek", "ai": false})).await;
    host.send(about("watch", &room)).await;
    friend.expect("seek_ended").await;
}

#[tokio::test]
async fn nobody_loses_a_patient_game_by_being_away_and_it_takes_no_clock() {
    let server = Server::with(&["--abandon-after", "0", "--claim-after", "0"]);
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let mut timed = timed_invitation();
    timed["patient"] = true.into();
    assert_eq!(host.refused(timed).await, "bad_settings");

    let create = json!({"type": "create", "seat": 0, "patient": true});
    let room = host.ask(create, "room").await["room"].take();
    friend.ask(about("join", &room), "room").await;
    drop(host);
    let away = json!([{"return_in_ms": null}, null]);
    assert_eq!(friend.expect("presence").await["away"], away);
    assert_eq!(friend.refused(about("claim", &room)).await, "not_allowed");
    assert_has(
        &friend.watch(&room).await,
        json!({"status": "playing", "patient": true}),
    );
}

#[tokio::test]
async fn the_wait_for_an_absent_player_starts_with_their_turn() {
    let server = Server::with(&["--abandon-after", "0.05"]);
    let mut table = server.table(json!({})).await;
    table.play("h8 h9").await;
    let play = table.message("play", json!({"at": "i8"}));
    let [mut stayer, leaver] = table.players;
    drop(leaver);
    stayer.expect("presence").await;
    // The count of spectators comes seconds after they do.
    let mut spectator = server.guest().await;
    spectator.watch(&table.room).await;
    let away = json!([null, {"return_in_ms": 50}]);
    assert_eq!(stayer.expect("presence").await["away"], away);

    stayer.ask(play, "moved").await;
    assert_eq!(stayer.expect("presence").await["away"], away);
    let ended = stayer.expect("ended").await;
    assert_has(&ended, json!({"winner": 0, "reason": "abandoned"}));
}

#[tokio::test]
async fn a_turn_that_has_lasted_too_long_can_be_claimed_by_the_other_seat() {
    let patient = Server::start();
    let mut table = patient.table(json!({})).await;
    assert_eq!(table.play("h8 h9 i8").await["claim_in_ms"], 300_000);
    assert_eq!(table.refused(0, "claim", json!({})).await, "not_allowed");

    let hasty = Server::with(&["--claim-after", "0"]);
    let mut table = hasty.table(json!({})).await;
    table.play("h8 h9 i8").await;
    assert_eq!(table.refused(1, "claim", json!({})).await, "not_allowed");
    let ended = table.act(0, "claim", json!({}), "ended").await;
    assert_has(&ended, json!({"winner": 0, "reason": "abandoned"}));
}

#[tokio::test]
async fn after_a_restart_a_clock_stands_until_its_player_is_back() {
    let mut server = Server::start();
    let mut table = server.table(json!({"clock": {"initial": 100}})).await;
    table.play("h8 h9").await;
    server.restart();
    let mut opponent = server.again(&table.players[1]).await;
    assert_has(
        &opponent.watch(&table.room).await,
        json!({"away": [{"cut_off": true}, null], "clocks": {"remaining_ms": [100_000, 100_000]}}),
    );
    let play = table.message("play", json!({"at": "i8"}));
    let moved = server
        .again(&table.players[0])
        .await
        .ask(play, "moved")
        .await;
    assert_eq!(moved["clocks"]["remaining_ms"][0], 100_000);
}

#[tokio::test]
async fn a_refused_message_does_not_bring_an_absent_player_back() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    table.play("h8").await;
    table.players[0].send(about("unwatch", &table.room)).await;
    table.players[1].expect("presence").await;
    for (kind, fields) in [
        ("play", json!({"at": "h9"})),
        ("claim", json!({})),
        ("offer", json!({"what": "rematch"})),
        ("answer", json!({"what": "draw", "accept": true})),
        ("chat", json!({"text": " "})),
        ("hint", json!({})),
    ] {
        table.refused(0, kind, fields).await;
        let told = table.players[1].backlog(&table.room).await;
        assert_eq!(told, [] as [Value; 0], "{kind}");
    }
}
