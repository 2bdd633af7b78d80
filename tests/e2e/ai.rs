//! The AI in its seat, and as a teacher.

use crate::harness::*;

async fn against_ai(server: &Server, level: u8, settings: Value) -> (Player, Value) {
    let mut player = server.guest().await;
    let view = player
        .ask(
            json!({"type": "create", "ai": level, "seat": 0, "settings": settings}),
            "room",
        )
        .await;
    (player, view)
}

#[tokio::test]
async fn a_lone_seeker_gets_an_ai_that_is_shown_as_one_and_eased_after_a_loss() {
    let server = Server::with(&["--ai-after", "0.1"]);
    let mut player = server.guest().await;
    assert_eq!(
        player.ask(json!({"type": "seek"}), "seeking").await["ai_in_ms"],
        100
    );
    let view = player.expect("room").await;
    assert_has(
        &view,
        json!({"you": 0, "seats": [{"ai": null}, {"ai": 2, "name": "AI level 2"}]}),
    );
    let room = &view["room"];
    for at in ["a1", "o15", "a15", "o1", "a8", "o8", "h1", "h15"] {
        player
            .ask(json!({"type": "play", "room": room, "at": at}), "moved")
            .await;
        if player.expect("moved").await["turn"].is_null() {
            break;
        }
    }
    assert_has(
        &player.expect("ended").await,
        json!({"winner": 1, "reason": "five"}),
    );
    let next = player
        .ask(json!({"type": "seek", "now": true}), "room")
        .await;
    assert_has(&next, json!({"you": 1, "seats": [{"ai": 1}, {"ai": null}]}));
}

#[tokio::test]
async fn the_ai_grants_takebacks_and_rematches_but_no_draw_and_its_late_answer_is_dropped() {
    let server = Server::start();
    let (mut player, view) = against_ai(&server, 2, json!({})).await;
    let room = &view["room"];
    let offer = |what| json!({"type": "offer", "room": room, "what": what});
    player.ask(offer("draw"), "declined").await;
    player
        .send(json!({"type": "play", "room": room, "at": "a1"}))
        .await;
    let seq = player.ask(offer("takeback"), "room").await["seq"]
        .as_u64()
        .unwrap();
    player
        .ask(json!({"type": "play", "room": room, "at": "h8"}), "moved")
        .await;
    assert_has(
        &player.expect("moved").await,
        json!({"seat": 1, "seq": seq + 2}),
    );
    assert_eq!(
        player.watch(room).await["moves"].as_array().unwrap().len(),
        2
    );

    player
        .ask(json!({"type": "resign", "room": room}), "ended")
        .await;
    assert_has(
        &player.ask(offer("rematch"), "room").await,
        json!({"you": 1, "seats": [{"ai": 2}, {"ai": null}]}),
    );
}

#[tokio::test]
async fn the_ai_takes_its_steps_in_an_opening() {
    let server = Server::start();
    let (mut player, mut view) = against_ai(
        &server,
        3,
        json!({"rule": "renju", "opening": "taraguchi10"}),
    )
    .await;
    let room = view["room"].clone();
    while view.get("step").is_some() {
        let expects = &view["expects"];
        if view["turn"] == 0 {
            player
                .send(match expects["action"].as_str() {
                    Some("choose") => {
                        json!({"type": "choose", "room": room, "option": expects["options"][0]})
                    }
                    _ => json!({"type": "play", "room": room, "at": expects["points"][0]}),
                })
                .await;
        }
        view = player.receive().await;
        assert!(view["type"] == "moved" || view["type"] == "room", "{view}");
    }
    assert!(player.watch(&room).await["moves"].as_array().unwrap().len() >= 5);
}

#[tokio::test]
async fn hints_are_only_for_games_against_the_ai() {
    let server = Server::start();
    let (mut player, view) = against_ai(&server, 1, json!({})).await;
    let hint = player
        .ask(json!({"type": "hint", "room": view["room"]}), "hinted")
        .await;
    assert_eq!(hint["purpose"], "builds");
    player
        .ask(
            json!({"type": "play", "room": view["room"], "at": hint["at"], "after": hint["seq"]}),
            "moved",
        )
        .await;
    assert_eq!(
        server
            .table(json!({}))
            .await
            .refused(0, "hint", json!({}))
            .await,
        "not_allowed"
    );
}

#[tokio::test]
async fn a_review_waits_for_the_end_shows_progress_and_finds_the_missed_win() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    let moves = ["h8", "a1", "i8", "a3", "j8", "g8", "k8", "a5", "o15", "l8"];
    table.play(&moves.join(" ")).await;
    assert_eq!(table.refused(0, "review", json!({})).await, "not_allowed");
    assert_eq!(
        table.players[0]
            .refused(json!({"type": "review", "game": {"moves": moves}}))
            .await,
        "not_allowed"
    );
    table.act(0, "resign", json!({}), "ended").await;

    let review = table.message("review", json!({}));
    assert_has(
        &table.players[0].ask(review, "review_progress").await,
        json!({"done": 0, "total": 11}),
    );
    let reviewed = table.players[0].expect("reviewed").await;
    assert_eq!(reviewed["chances"].as_array().unwrap().len(), 11);
    let missed = json!({"ply": 8, "line": ["l8"], "row": {"kind": "four"}});
    assert_has(&reviewed, json!({"missed_wins": [missed]}));
}

#[tokio::test]
async fn a_review_of_a_record_that_ends_in_a_foul_covers_that_move() {
    let server = Server::start();
    let moves = ["h8", "a1", "i8", "a3", "j9", "a5", "j10", "o15", "j8"];
    let review = json!({"type": "review", "game": {"settings": {"rule": "renju"}, "moves": moves}});
    let reviewed = server.guest().await.ask(review, "reviewed").await;
    assert_eq!(reviewed["chances"].as_array().unwrap()[9..], [0.0]);
    assert_eq!(reviewed["decisive"]["ply"], 8);
}
