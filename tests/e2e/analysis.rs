//! Asking the AI about a position, playing on from one, and what a review teaches.

use crate::harness::*;

fn analyse(position: Value, mut fields: Value) -> Value {
    (fields["type"], fields["position"]) = ("analyse".into(), position);
    fields
}

async fn last_answer(asker: &mut Player, request: Value) -> Value {
    asker.send(request).await;
    loop {
        let answer = asker.expect("analysis").await;
        if answer["done"] == true {
            return answer;
        }
    }
}

fn first_moves(answer: &Value) -> Vec<&str> {
    let lines = answer["lines"].as_array().unwrap().iter();
    lines
        .map(|line| line["moves"][0].as_str().unwrap())
        .collect()
}

#[tokio::test]
async fn white_with_a_four_and_the_move_is_winning_whatever_the_count_of_stones() {
    let server = Server::start();
    let four = position("g8 a1 a3 a5", "h8 i8 j8 k8", "white");
    let request = analyse(four, json!({"lines": 3, "seconds": 1, "ref": "a"}));
    let answer = last_answer(&mut server.guest().await, request).await;
    assert_eq!(answer["ref"], "a");
    assert_has(
        &answer["lines"][0],
        json!({"moves": ["l8"], "chance": 1.0, "win_in": 1}),
    );
}

#[tokio::test]
async fn a_new_analysis_silences_the_last_and_stopping_ends_it() {
    let server = Server::start();
    let mut asker = server.guest().await;
    for number in 0..10 {
        let fields = json!({"seconds": 60, "ref": number.to_string()});
        asker
            .send(analyse(position("h8", "", "white"), fields))
            .await;
    }
    while asker.expect("analysis").await["ref"] != "9" {}
    let last = last_answer(&mut asker, json!({"type": "stop_analysis"})).await;
    assert_eq!(last["ref"], "9");
    asker.send(json!({"type": "ping"})).await;
    assert_eq!(asker.receive().await["type"], "pong");
}

#[tokio::test]
async fn a_long_analysis_leaves_another_asker_a_turn() {
    let server = Server::start();
    let mut askers = Vec::new();
    for _ in 0..8 {
        let mut asker = server.guest().await;
        asker
            .send(analyse(position("h8", "", "white"), json!({"seconds": 60})))
            .await;
        askers.push(asker);
    }
    for asker in &mut askers {
        assert_eq!(asker.expect("analysis").await["done"], false);
    }
}

#[tokio::test]
async fn a_forced_win_its_defences_and_fifth_moves_are_found() {
    let server = Server::start();
    let mut asker = server.guest().await;
    let three = |to_move| position("h8 i8 j8", "a1 a3", to_move);
    let win = last_answer(&mut asker, analyse(three("black"), json!({"task": "win"}))).await;
    assert_has(&win, json!({"win": "vcf", "lines": [{"win_in": 3}]}));

    let request = analyse(three("white"), json!({"task": "defences", "seconds": 1}));
    let defences = last_answer(&mut asker, request).await;
    assert_eq!(defences["threat"].as_array().unwrap().len(), 3);
    assert!(
        first_moves(&defences)
            .iter()
            .all(|at| ["f8", "g8", "k8", "l8"].contains(at))
    );

    let request = analyse(
        position("h8 h10", "h9 h7", "black"),
        json!({"task": "fifths", "seconds": 1}),
    );
    let fifths = last_answer(&mut asker, request).await;
    let mirrored = |at: &str| format!("{}{}", char::from(2 * b'h' - at.as_bytes()[0]), &at[1..]);
    let fifths = first_moves(&fifths);
    assert_eq!(fifths.len(), 10);
    assert!(
        fifths
            .iter()
            .all(|at| at.starts_with('h') || !fifths.contains(&&*mirrored(at)))
    );
}

#[tokio::test]
async fn a_position_that_makes_no_sense_is_refused_by_analysis_and_by_create() {
    let server = Server::start();
    let mut asker = server.guest().await;
    for (position, code) in [
        (
            position("a1 b1 c1 d1 e1", "a3 b3 c3 d3 e3", "black"),
            "game_over",
        ),
        (position("h8", "h8", "black"), "occupied"),
        (position("p1", "", "white"), "off_board"),
    ] {
        let refusal = asker
            .ask(analyse(position.clone(), json!({"ref": "r"})), "error")
            .await;
        assert_has(&refusal, json!({"code": code, "ref": "r"}));
        assert_eq!(
            asker
                .refused(json!({"type": "create", "position": position}))
                .await,
            code
        );
    }
    let too_many = analyse(position("", "", "black"), json!({"lines": 6}));
    assert_eq!(asker.refused(too_many).await, "bad_message");
}

#[tokio::test]
async fn a_running_game_is_neither_analysed_nor_explored() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    table.play("h8 i9 j8 g9 h10 k7").await;
    let running = position("h10 h8 j8", "g9 i9 k7", "black");
    assert_eq!(
        table.players[0]
            .refused(analyse(running.clone(), json!({})))
            .await,
        "not_allowed"
    );
    assert_eq!(
        server.post("/api/explorer", &running).json()["code"],
        "not_allowed"
    );
}

#[tokio::test]
async fn a_game_from_a_position_outlasts_a_restart_and_is_downloaded_with_it() {
    on_both_databases(async |mut server| {
        let start = position("g8 a1 a3 a5 a7 c1", "h8 i8 j8", "white");
        let mut players = [server.guest().await, server.guest().await];
        let create = json!({"type": "create", "position": start, "seat": 0});
        let room = players[0].ask(create, "room").await["room"].take();
        players[1]
            .ask(json!({"type": "join", "room": room}), "room")
            .await;
        let mut table = Table {
            room,
            players,
            turn: 0,
        };
        assert_eq!(
            table.refused(0, "play", json!({"at": "g8"})).await,
            "occupied"
        );
        assert_eq!(table.play("k8 o1 l8").await["colour"], "white");
        assert_has(
            &table.players[0].expect("ended").await,
            json!({"winner": 0, "reason": "five"}),
        );

        server.restart();
        let path = format!("/api/rooms/{}", table.room.as_str().unwrap());
        let view = server.get(&path).json();
        assert_has(
            &view,
            json!({"colours": ["white", "black"], "setup": {"to_move": "white"}}),
        );
        assert!(
            server
                .get(&format!("{path}/record"))
                .text()
                .contains("PL[W]")
        );
    })
    .await;
}

#[tokio::test]
async fn a_review_marks_the_three_that_was_missed_and_is_the_same_each_time() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    let moves = "h8 h9 i8 i9 j8 a1 k8 l8 g8";
    table.play(moves).await;
    let reviewer = &mut table.players[1];
    let mut in_room = reviewer
        .ask(json!({"type": "review", "room": table.room}), "reviewed")
        .await;
    let missed =
        json!({"ply": 5, "overlooked": {"kind": "open_three", "stones": ["h8", "i8", "j8"]}});
    assert_has(&in_room["decisive"], missed);

    let game = json!({"moves": moves.split(' ').collect::<Vec<_>>()});
    in_room["room"] = Value::Null;
    assert_eq!(
        reviewer
            .ask(json!({"type": "review", "game": game}), "reviewed")
            .await,
        in_room
    );
}

#[tokio::test]
async fn no_move_of_the_winner_is_decisive_when_the_loser_resigns_while_ahead() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    table.play("h8 h9 i8 i9 j8 a1").await;
    table.act(0, "resign", json!({}), "ended").await;
    let review = table.players[0]
        .ask(json!({"type": "review", "room": table.room}), "reviewed")
        .await;
    assert_eq!(review["decisive"], Value::Null);
}

#[test]
fn one_bad_game_does_not_refuse_an_upload() {
    let server = Server::start();
    let imported = server
        .request("POST", "/api/records", &[], "h8i9\nh8h8\nj10s19\n")
        .json();
    let guessed = json!({"settings": {"size": 19}, "warnings": [{"kind": "guessed_size"}]});
    assert_has(
        &imported,
        json!({"games": [{}, guessed], "skipped": [{"game": 2, "move_number": 2}]}),
    );
    let sized = server
        .request("POST", "/api/records?size=13", &[], "h8i9")
        .json();
    assert_eq!(sized["games"][0]["settings"]["size"], 13);
}

#[tokio::test]
async fn a_win_from_a_position_does_not_raise_the_level_of_the_ai() {
    let server = Server::start();
    let mut player = server.guest().await;
    let four = position("h8 i8 j8 k8", "", "black");
    let create = json!({"type": "create", "position": four, "ai": 8, "seat": 0});
    let room = player.ask(create, "room").await["room"].take();
    player
        .ask(json!({"type": "play", "room": room, "at": "l8"}), "ended")
        .await;
    let seats = player
        .ask(json!({"type": "seek", "now": true}), "room")
        .await["seats"]
        .take();
    assert!(seats.as_array().unwrap().iter().any(|seat| seat["ai"] == 2));
}
