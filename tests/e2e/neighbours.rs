//! Beside a club's own site: its pages, its host name, and other servers on its machine.

use crate::harness::*;

const CLUB: &str = "https://club.example";
const STRANGER: &str = "https://stranger.example";
const ALLOW_ORIGIN: &str = "access-control-allow-origin";

#[test]
fn any_site_may_read_what_is_public_but_never_with_the_cookie() {
    let server = Server::start();
    let guest = server.post("/api/guest", &json!({}));
    let from = |method, path| {
        server.request(
            method,
            path,
            &[("origin", STRANGER), ("cookie", guest.cookie())],
            "",
        )
    };
    for (path, status) in [
        ("/api/leaderboards/renju", 200),
        ("/api/players/Nobody", 404),
        ("/api/me", 401),
    ] {
        let answer = from("GET", path);
        assert_eq!(
            (answer.status, answer.header(ALLOW_ORIGIN)),
            (status, Some("*"))
        );
        assert_eq!(answer.header("access-control-allow-credentials"), None);
    }
    from("POST", "/api/logout").assert_refused(403, "not_allowed");
    assert_eq!(
        from("OPTIONS", "/api/me").header("access-control-allow-headers"),
        Some("content-type")
    );
    assert_eq!(from("GET", "/metrics").header(ALLOW_ORIGIN), None);
}

#[test]
fn a_page_of_an_allowed_origin_uses_every_route_by_token_and_none_by_cookie() {
    let server = Server::with(&[
        "--allow-origin",
        "https://other.example,https://Club.example:443/",
    ]);
    let visitor = server.post("/api/guest", &json!({}));
    let call = |method, path, bearer: &str, body: Value| {
        let headers = [
            ("origin", CLUB),
            ("cookie", visitor.cookie()),
            ("authorization", bearer),
        ];
        let answer = server.request(method, path, &headers, body.to_string());
        assert_eq!(
            (answer.header(ALLOW_ORIGIN), answer.header("set-cookie")),
            (Some(CLUB), None)
        );
        answer
    };
    let preflight = call("OPTIONS", "/api/me/nickname", "", json!({}));
    assert!(
        preflight
            .header("access-control-allow-methods")
            .unwrap()
            .contains("PUT")
    );
    assert!(
        preflight
            .header("access-control-allow-headers")
            .unwrap()
            .contains("authorization")
    );
    call("GET", "/api/me", "", json!({})).assert_refused(401, "bad_token");

    let bearer_in = |answer: &Answer| bearer(&answer.json()["token"]);
    let guest = call("POST", "/api/guest", "", json!({}));
    assert_ne!(guest.json()["id"], visitor.json()["id"]);
    let account = call(
        "POST",
        "/api/register",
        &bearer_in(&guest),
        credentials("Ann"),
    );
    let me = call("GET", "/api/me", &bearer_in(&account), json!({}));
    assert_has(
        &me.json()["player"],
        json!({"id": guest.json()["id"], "name": "Ann"}),
    );
}

#[test]
fn only_embeds_may_be_framed() {
    let server = Server::start();
    let forbids_frames = |path: &str| {
        let page = server.request("GET", path, &[("accept", "text/html")], "");
        assert_eq!(page.header("set-cookie"), None);
        page.header("content-security-policy")
            .unwrap()
            .contains("frame-ancestors 'none'")
    };
    for what in ["room/x", "tv", "study/x", "puzzle", "tournament/x"] {
        assert!(!forbids_frames(&format!("/embed/{what}")), "{what}");
    }
    for path in ["/", "/room/x", "/account", "/embed.html"] {
        assert!(forbids_frames(path), "{path}");
    }
}

#[tokio::test]
async fn an_onlooker_sees_a_game_as_nobody_and_can_do_nothing_else() {
    on_both_databases(async |server| {
        let mut table = server.table(json!({})).await;
        let hello = json!({"type": "hello", "protocol": 1, "onlooker": true, "token": table.players[0].welcome["token"]});
        let mut onlooker = server.socket(&[]).await;
        let welcome = onlooker.ask(hello, "welcome").await;
        assert_eq!((welcome.get("token"), &welcome["rooms"]), (None, &json!([])));
        assert_eq!(onlooker.watch(&table.room).await["you"], Value::Null);
        for kind in ["play", "join", "chat", "resign", "seek", "create"] {
            let message = table.message(kind, json!({"at": "h8", "text": "hi"}));
            assert_eq!(onlooker.refused(message).await, "not_allowed", "{kind}");
        }
        table.play("h8").await;
        assert_eq!(onlooker.expect("moved").await["at"], "h8");
        assert!(server.get("/metrics").text().contains("wuzi_players_online 2\n"));
    })
    .await;

    let closed = Server::with(&["--members-only"]);
    let hello = json!({"type": "hello", "protocol": 1, "onlooker": true});
    assert_eq!(
        closed.socket(&[]).await.refused(hello).await,
        "account_needed"
    );
}

#[tokio::test]
async fn under_a_path_every_route_answers_with_and_without_it() {
    let server = Server::with(&["--site-url", "https://club.example/gomoku"]);
    let room = server.table(json!({})).await.room;
    let room = room.as_str().unwrap();
    for start in ["", "/gomoku"] {
        for path in ["/", "/tv", "/embed/tv", &format!("/room/{room}")] {
            let page = server.get(&format!("{start}{path}"));
            assert!(
                page.text().contains(r#"src="/gomoku/app/start.js""#),
                "{path}"
            );
        }
        assert_eq!(server.get(&format!("{start}/api/rooms/{room}")).status, 200);
    }
    assert_eq!(server.get("/gomoku?lang=en").status, 200);
    assert_eq!(server.get("/gomokus/tv").status, 404);
    let image = format!("https://club.example/gomoku/api/rooms/{room}/board.png");
    assert!(server.get(&format!("/room/{room}")).text().contains(&image));

    let (_, _, complaint) =
        crate::command_line::run(&["--site-url", "https://club.example/api"], "");
    assert!(complaint.contains("uses that path itself"), "{complaint}");
}

#[test]
fn two_servers_on_one_host_keep_their_cookies_apart_and_still_read_the_first_releases() {
    let [mut one, other] = [(); 2].map(|()| Server::start());
    let guests = [&one, &other].map(|server| server.post("/api/guest", &json!({})));
    let greet =
        |server: &Server, jar: &str| server.request("POST", "/api/guest", &[("cookie", jar)], "");
    one.restart();
    let jar = format!("{}; {}", guests[0].cookie(), guests[1].cookie());
    assert_eq!(greet(&one, &jar).json(), guests[0].json());
    assert_eq!(greet(&other, &jar).json(), guests[1].json());

    let old = format!("wuzi={}", guests[0].cookie().split('=').nth(1).unwrap());
    let renamed = greet(&one, &old);
    assert_eq!(
        (renamed.json(), renamed.cookie()),
        (guests[0].json(), guests[0].cookie())
    );
    assert_eq!(
        greet(&other, &format!("{old}; {}", guests[1].cookie())).json(),
        guests[1].json()
    );
}

#[test]
fn gzip_is_recognised_however_it_is_asked_for() {
    let server = Server::start();
    for (list, is_packed) in [
        ("gzip;q=1", true),
        ("br, GZIP; q=0.5", true),
        ("gzip; q=0", false),
        ("br", false),
    ] {
        let answer = server.request("GET", "/", &[("accept-encoding", list)], "");
        assert_eq!(
            answer.header("content-encoding").is_some(),
            is_packed,
            "{list}"
        );
    }
}
