//! A game from the first message to the last.

use crate::harness::*;

#[tokio::test]
async fn two_seekers_are_matched_and_play_to_a_win() {
    let server = Server::start();
    let mut players = [server.guest().await, server.guest().await];
    for player in &mut players {
        assert_eq!(
            player.ask(json!({"type": "seek"}), "seeking").await["ai_in_ms"],
            10_000
        );
    }
    let views = [
        players[0].expect("room").await,
        players[1].expect("room").await,
    ];
    assert_has(
        &views[0],
        json!({
            "room": views[1]["room"], "seq": 1, "status": "playing", "moves": [], "result": null,
            "settings": {"rule": "freestyle", "size": 15, "opening": "none", "clock": null, "rated": false},
            "seats": [{"ai": null}, {"ai": null}], "colours": ["black", "white"],
            "turn": 0, "expects": {"action": "play"}, "forbidden": [], "clocks": null,
        }),
    );
    if views[0]["you"] == 1 {
        players.reverse();
    }
    let mut table = Table {
        room: views[0]["room"].clone(),
        players,
        turn: 0,
    };
    let listed = table.players[0].ask(json!({"type": "list"}), "rooms").await;
    assert_has(&listed, json!({"rooms": [{"room": table.room}]}));

    let last = table.play(BLACK_WINS).await;
    assert_has(
        &last,
        json!({"seq": 10, "seat": 0, "colour": "black", "at": "l8", "turn": null, "expects": null}),
    );
    for player in &mut table.players {
        let line = ["h8", "i8", "j8", "k8", "l8"];
        assert_has(
            &player.expect("ended").await,
            json!({"seq": 11, "winner": 0, "reason": "five", "line": line}),
        );
    }
    assert_eq!(
        table.refused(1, "play", json!({"at": "a1"})).await,
        "game_over"
    );
    assert_eq!(
        table.players[0].ask(json!({"type": "list"}), "rooms").await["rooms"],
        json!([])
    );
}

#[tokio::test]
async fn a_wrong_move_gets_its_error_and_changes_nothing() {
    let server = Server::start();
    let mut table = server.table(json!({"size": 13})).await;
    table.play("G7").await;
    assert_eq!(
        table.refused(0, "play", json!({"at": "a1"})).await,
        "not_your_turn"
    );
    for (fields, code) in [
        (json!({"at": "g7"}), "occupied"),
        (json!({"at": "n1"}), "off_board"),
        (json!({"at": "a14"}), "off_board"),
        (json!({"at": "a0"}), "off_board"),
        (json!({"at": "pass"}), "not_allowed"),
        (json!({"at": 7}), "bad_message"),
        (json!({"at": "a1", "after": 1}), "stale"),
    ] {
        let message = table.message("play", fields);
        assert_has(
            &table.players[1].ask(message, "error").await,
            json!({"code": code, "room": table.room}),
        );
    }
    let mut stranger = server.guest().await;
    assert_eq!(
        stranger
            .refused(table.message("play", json!({"at": "a1"})))
            .await,
        "not_seated"
    );
    assert_eq!(
        stranger.refused(table.message("resign", json!({}))).await,
        "not_seated"
    );
    assert_eq!(
        stranger.refused(table.message("join", json!({}))).await,
        "room_full"
    );
    for room in ["", "../x", "222222222222"] {
        assert_eq!(
            stranger
                .refused(json!({"type": "watch", "room": room}))
                .await,
            "no_such_room"
        );
    }
    assert_has(
        &stranger.watch(&table.room).await,
        json!({"seq": 2, "moves": ["g7"], "you": null}),
    );
}

#[tokio::test]
async fn two_moves_sent_at_once_for_one_turn_place_one_stone() {
    let server = Server::start();
    for _ in 0..10 {
        let mut table = server.table(json!({})).await;
        let mut other_tab = server.again(&table.players[0]).await;
        let [left, right] = ["a1", "o15"].map(|at| table.message("play", json!({"at": at})));
        tokio::join!(table.players[0].send(left), other_tab.send(right));
        let answers = [
            table.players[0].backlog(&table.room).await,
            other_tab.backlog(&table.room).await,
        ];
        let refusals: Vec<_> = answers
            .iter()
            .flatten()
            .filter(|answer| answer["type"] == "error")
            .collect();
        assert_has(&json!(refusals), json!([{"code": "not_your_turn"}]));
        assert_eq!(
            table.players[1].watch(&table.room).await["moves"]
                .as_array()
                .unwrap()
                .len(),
            1
        );
    }
}

#[tokio::test]
async fn a_spectator_who_arrives_while_moves_are_on_their_way_sees_each_once() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    table.play("a1 a3").await;
    let room = table.room.clone();
    let watch = async || {
        let mut spectator = server.guest().await;
        let mut seen = spectator.watch(&room).await["moves"]
            .as_array()
            .unwrap()
            .clone();
        while seen.len() < 11 {
            seen.push(spectator.expect("moved").await["at"].take());
        }
        seen
    };
    let (_, seen) = tokio::join!(
        table.play(BLACK_WINS),
        futures::future::join_all((0..8).map(|_| watch()))
    );
    let all: Vec<_> = ["a1", "a3"]
        .into_iter()
        .chain(BLACK_WINS.split(' '))
        .collect();
    assert_eq!(seen, vec![all; 8]);
}

#[tokio::test]
async fn a_private_room_waits_unlisted_for_its_second_player() {
    let server = Server::start();
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let waiting = host.ask(json!({"type": "create", "seat": 1}), "room").await;
    let room = &waiting["room"];
    let seats = json!([null, {"name": host.welcome["player"]["name"]}]);
    assert_has(
        &waiting,
        json!({"status": "waiting", "seq": 0, "you": 1, "seats": seats, "turn": null}),
    );
    assert_eq!(
        host.refused(json!({"type": "play", "room": room, "at": "h8"}))
            .await,
        "not_started"
    );
    assert_eq!(
        host.ask(json!({"type": "join", "room": room}), "room")
            .await["status"],
        "waiting"
    );

    assert_eq!(friend.watch(room).await["you"], Value::Null);
    assert_has(
        &friend
            .ask(json!({"type": "join", "room": room}), "room")
            .await,
        json!({"status": "playing", "you": 0}),
    );
    assert_has(
        &host.expect("room").await,
        json!({"status": "playing", "seq": 1, "you": 1}),
    );
    assert_eq!(
        host.ask(json!({"type": "list"}), "rooms").await["rooms"],
        json!([])
    );
    assert_has(
        &host
            .ask(json!({"type": "resign", "room": room}), "ended")
            .await,
        json!({"winner": 0, "reason": "resign", "line": []}),
    );
}

#[tokio::test]
async fn a_full_board_is_a_draw() {
    let server = Server::start();
    let mut table = server.table(json!({"size": 5})).await;
    table
        .play("a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5")
        .await;
    assert_has(
        &table.players[0].expect("ended").await,
        json!({"winner": null, "reason": "full_board"}),
    );
}

#[tokio::test]
async fn renju_names_its_forbidden_points_and_lets_players_pass() {
    let server = Server::start();
    let mut table = server.table(json!({"rule": "renju"})).await;
    let moved = table.play("f8 a1 g8 a3 h9 a5 h10 a7").await;
    assert_has(
        &moved,
        json!({"forbidden": ["h8"], "fouls": {"h8": "double_three"}, "can_pass": true}),
    );
    let refusal = table.players[0]
        .ask(
            json!({"type": "play", "room": table.room, "at": "h8"}),
            "error",
        )
        .await;
    assert_has(
        &refusal,
        json!({"code": "forbidden", "kind": "double_three"}),
    );
    assert_eq!(table.play("pass").await["forbidden"], json!([]));
    table.play("pass").await;
    assert_has(
        &table.players[1].expect("ended").await,
        json!({"winner": null, "reason": "passes"}),
    );
}

#[tokio::test]
async fn an_opening_goes_on_through_a_restart_and_a_takeback_and_may_swap_the_colours() {
    let mut server = Server::start();
    let mut table = server
        .table(json!({"opening": "swap2", "clock": {"initial": 600}}))
        .await;
    assert_has(
        &table.play("h8 h9").await,
        json!({"seat": 0, "colour": "white", "turn": 0}),
    );
    let choice = json!({"action": "choose", "options": ["black", "white", "add_two"]});
    assert_has(
        &table.play("i9").await,
        json!({"turn": 1, "expects": choice, "clocks": {"running": 1}}),
    );
    assert_eq!(
        table.refused(1, "play", json!({"at": "a1"})).await,
        "not_allowed"
    );
    table
        .act(1, "choose", json!({"option": "add_two"}), "room")
        .await;
    table.play("a1").await;

    server.restart();
    assert_has(
        &table.resume(&server).await,
        json!({"seq": 6, "turn": 1, "clocks": {"running": 1}}),
    );
    table
        .act(0, "offer", json!({"what": "takeback"}), "offered")
        .await;
    let back = table
        .act(
            1,
            "answer",
            json!({"what": "takeback", "accept": true}),
            "room",
        )
        .await;
    assert_has(&back, json!({"moves": ["h8", "h9"], "turn": 0}));
    table.play("g7").await;
    let swapped = table
        .act(1, "choose", json!({"option": "black"}), "room")
        .await;
    assert_has(&swapped, json!({"colours": ["white", "black"], "turn": 0}));
    table.play("a1 i9 a2 j10 a3 k11").await;
    assert_has(
        &table.players[0].expect("ended").await,
        json!({"winner": 1, "reason": "five"}),
    );
}

#[tokio::test]
async fn a_connection_that_never_unwatches_stays_in_only_its_last_eight_finished_rooms() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    table.act(0, "resign", json!({}), "ended").await;
    let [busy, other] = &mut table.players;
    for later_games in 1..=8 {
        let room = busy
            .ask(json!({"type": "create", "both": true}), "room")
            .await["room"]
            .take();
        assert_eq!(
            other.watch(&table.room).await["away"],
            json!([null, null]),
            "{later_games}"
        );
        busy.ask(json!({"type": "resign", "room": room}), "ended")
            .await;
    }
    assert!(other.expect("presence").await["away"][0].is_object());
}
