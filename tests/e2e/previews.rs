//! What a messenger shows of a link to a room.

use crate::harness::*;

#[tokio::test]
async fn a_preview_tells_who_invites_and_who_won_and_takes_no_seat() {
    let server = Server::start();
    let mut host = server.guest().await;
    let name = host.welcome["player"]["name"].as_str().unwrap().to_owned();
    let room = host
        .ask(
            json!({"type": "create", "settings": {"per_move": 259_200}}),
            "room",
        )
        .await["room"]
        .take();
    let page = |room: &Value, query| {
        server
            .get(&format!("/room/{}{query}", room.as_str().unwrap()))
            .text()
            .to_owned()
    };
    assert!(page(&room, "").contains(&format!(r#""og:title" content="{name} invites you"#)));
    assert!(page(&room, "").contains("Freestyle · 15×15 · Days a move: 3"));
    assert!(page(&room, "?lang=zh-Hans").contains("邀你"));
    assert_eq!(host.watch(&room).await["status"], "waiting");

    let mut table = Table::seat([server.guest().await, host], json!({})).await;
    table.play("a1 h8 h9 i8 i9 j8 j9 k8 k9 l8").await;
    let finished = page(&table.room, "");
    assert!(finished.contains(&format!("{name} beat ")));
    assert!(finished.contains(&format!(
        "{}/api/rooms/{}/board.png?move=10",
        server.url(),
        table.room.as_str().unwrap()
    )));
    assert!(!page(&"nothinghere".into(), "").contains("og:image"));
}

#[tokio::test]
async fn a_picture_shows_the_move_asked_for_and_is_not_sent_twice() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    table.play("h8").await;
    let path = format!("/api/rooms/{}/board.png", table.room.as_str().unwrap());
    let first = server.get(&path);
    assert!(first.body.starts_with(b"\x89PNG"));
    let cached = [("if-none-match", first.header("etag").unwrap())];
    assert_eq!(server.request("GET", &path, &cached, "").status, 304);

    table.play("h9").await;
    assert_ne!(server.request("GET", &path, &cached, "").body, first.body);
    assert_eq!(server.request("GET", &path, &cached, "").status, 200);
    assert_eq!(server.get(&format!("{path}?move=1")).body, first.body);
    server
        .get(&format!("{path}?move=-1"))
        .assert_refused(400, "bad_message");
}

#[tokio::test]
async fn no_shared_cache_may_keep_a_picture_of_a_site_for_members() {
    let open = Server::start();
    let token = open.register("Ann");
    let mut table = open.table(json!({})).await;
    table.play(BLACK_WINS).await;
    let path = format!("/api/rooms/{}/board.png", table.room.as_str().unwrap());
    let caching = |server: &Server| {
        let picture = server.call(&token, &format!("GET {path}"), Value::Null);
        picture.header("cache-control").unwrap().to_owned()
    };
    assert!(caching(&open).starts_with("public"));
    assert!(caching(&open.restarted_with(&["--members-only"])).starts_with("private"));
}
