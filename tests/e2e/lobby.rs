//! Seeks, and the front page's view of them.

use crate::harness::*;

fn seek(size: u8) -> Value {
    json!({"type": "seek", "settings": {"size": size}, "ai": false})
}

/// Waits until the lobby shows open seeks for exactly these sizes.
async fn seeks(onlooker: &mut Player, sizes: &[u8]) -> Value {
    let mut lobby = onlooker.ask(json!({"type": "watch_lobby"}), "lobby").await;
    while !lobby["seeks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|seek| &seek["settings"]["size"])
        .eq(sizes.iter().copied())
    {
        lobby = onlooker.expect("lobby").await;
    }
    lobby
}

#[tokio::test]
async fn a_player_who_seeks_from_two_tabs_gets_one_game_and_not_against_themselves() {
    let server = Server::start();
    let mut first_tab = server.guest().await;
    let mut second_tab = server.again(&first_tab).await;
    assert_eq!(first_tab.open_seek(seek(15)).await["ai_in_ms"], Value::Null);
    second_tab.ask(seek(15), "seeking").await;
    first_tab.expect("seek_ended").await;

    let mut other = server.guest().await;
    let room = other.ask(seek(15), "room").await["room"].take();
    assert_eq!(second_tab.expect("room").await["room"], room);
    assert_eq!(
        server.again(&first_tab).await.welcome["rooms"],
        json!([room])
    );
    seeks(&mut other, &[]).await;
}

#[tokio::test]
async fn a_seek_ends_when_it_is_cancelled_its_connection_closes_or_its_player_takes_a_seat() {
    let server = Server::start();
    let mut onlooker = server.guest().await;
    let invitation = onlooker.ask(json!({"type": "create"}), "room").await["room"].take();
    let mut seekers = [
        server.guest().await,
        server.guest().await,
        server.guest().await,
    ];
    for (seeker, size) in seekers.iter_mut().zip([13, 15, 19]) {
        seeker.open_seek(seek(size)).await;
    }
    seeks(&mut onlooker, &[13, 15, 19]).await;
    let [mut canceller, leaver, mut joiner] = seekers;
    canceller.send(json!({"type": "cancel_seek"})).await;
    drop(leaver);
    joiner
        .ask(json!({"type": "join", "room": invitation}), "room")
        .await;
    seeks(&mut onlooker, &[]).await;
}

#[tokio::test]
async fn an_open_seek_can_be_accepted_once_and_its_game_shows_in_the_lobby() {
    let server = Server::start();
    let (mut seeker, mut taker, mut onlooker) = (
        server.guest().await,
        server.guest().await,
        server.guest().await,
    );
    seeker.ask(seek(13), "seeking").await;
    let lobby = seeks(&mut onlooker, &[13]).await;
    assert_eq!(lobby["online"], 3);
    let accept = json!({"type": "accept_seek", "seek": lobby["seeks"][0]["seek"]});
    assert_eq!(seeker.refused(accept.clone()).await, "not_allowed");
    let view = taker.ask(accept.clone(), "room").await;
    assert_eq!(onlooker.refused(accept).await, "no_offer");

    let first = if view["you"] == 0 {
        &mut taker
    } else {
        &mut seeker
    };
    first
        .ask(
            json!({"type": "play", "room": view["room"], "at": "g7"}),
            "moved",
        )
        .await;
    while onlooker.expect("lobby").await["rooms"][0]["moves"] != json!(["g7"]) {}
}

#[tokio::test]
async fn a_guest_cannot_play_rated() {
    let server = Server::start();
    let settings = json!({"rated": true, "clock": {"initial": 60}});
    let mut guest = server.guest().await;
    for kind in ["seek", "create"] {
        assert_eq!(
            guest
                .refused(json!({"type": kind, "settings": settings}))
                .await,
            "not_allowed"
        );
    }
}

fn at_clock(initial: Option<u32>, any_clock: bool) -> Value {
    let clock = initial.map(|initial| json!({"initial": initial}));
    json!({"type": "seek", "ai": false, "any_clock": any_clock, "settings": {"clock": clock}})
}

#[tokio::test]
async fn a_seek_for_any_clock_plays_at_the_other_seekers_whoever_came_first() {
    let server = Server::start();
    for (first, second, agreed) in [
        (at_clock(None, true), at_clock(Some(180), false), json!(180)),
        (at_clock(Some(300), false), at_clock(None, true), json!(300)),
        (at_clock(Some(60), true), at_clock(None, false), Value::Null),
        (
            at_clock(Some(600), true),
            at_clock(Some(300), true),
            json!(600),
        ),
        (
            at_clock(Some(60), true),
            at_clock(Some(300), true),
            json!(300),
        ),
    ] {
        let mut waiting = server.guest().await;
        waiting.open_seek(first).await;
        let view = server.guest().await.ask(second, "room").await;
        assert_eq!(view["settings"]["clock"]["initial"], agreed);
        assert_eq!(waiting.expect("room").await["room"], view["room"]);
    }
}

#[tokio::test]
async fn a_seek_for_any_clock_passes_over_a_fast_clock_and_another_board() {
    let server = Server::start();
    let mut seekers = Vec::new();
    for seek in [at_clock(Some(179), false), seek(19), at_clock(None, true)] {
        seekers.push(server.guest().await);
        seekers.last_mut().unwrap().open_seek(seek).await;
    }
    let mut hasty = server.guest().await;
    hasty.open_seek(at_clock(Some(60), false)).await;
    seeks(&mut hasty, &[15, 19, 15, 15]).await;
}

#[tokio::test]
async fn a_game_against_the_ai_is_listed_only_while_its_player_is_there() {
    let server = Server::start();
    let (mut player, mut onlooker) = (server.guest().await, server.guest().await);
    let room = player
        .ask(json!({"type": "seek", "now": true}), "room")
        .await["room"]
        .take();
    onlooker.watch(&room).await;
    onlooker.send(json!({"type": "watch_lobby"})).await;
    while onlooker.expect("lobby").await["playing"] != 1 {}
    player.send(json!({"type": "unwatch", "room": room})).await;
    while onlooker.expect("lobby").await["rooms"] != json!([]) {}
    player.watch(&room).await;
    while onlooker.expect("lobby").await["rooms"][0]["room"] != room {}
}
