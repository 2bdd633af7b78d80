//! The HTTP routes that need no account.

use crate::harness::*;

#[test]
fn the_page_comes_from_the_binary_compressed_and_under_a_strict_policy() {
    let server = Server::start();
    for path in ["/", "/room/222222222222"] {
        let page = server.get(path);
        assert!(page.text().contains("<html"));
        assert!(
            page.header("content-security-policy")
                .unwrap()
                .starts_with("default-src 'self'")
        );
        assert_eq!(
            server
                .request(
                    "GET",
                    path,
                    &[("if-none-match", page.header("etag").unwrap())],
                    ""
                )
                .status,
            304
        );
    }
    assert_eq!(
        server
            .request("GET", "/", &[("accept-encoding", "br, gzip")], "")
            .header("content-encoding"),
        Some("gzip")
    );
}

#[test]
fn a_person_who_mistypes_an_address_still_gets_the_site() {
    let page = Server::start().request("GET", "/register", &[("accept", "text/html,*/*")], "");
    assert!(page.status == 404 && page.text().contains("<html"));
}

#[test]
fn every_error_is_json_with_a_code() {
    let server = Server::start();
    for (method, path, status, code) in [
        ("GET", "/nothing", 404, "not_found"),
        ("GET", "/../Cargo.toml", 404, "not_found"),
        ("GET", "/api/rooms/222222222222", 404, "no_such_room"),
        ("GET", "/api/rooms/%ff", 400, "bad_message"),
        (
            "GET",
            "/api/rooms/222222222222/record?format=pdf",
            400,
            "bad_message",
        ),
        ("GET", "/api/guest", 405, "not_allowed"),
        ("GET", "/ws", 400, "bad_message"),
        ("POST", "/api/position", 400, "bad_message"),
    ] {
        server
            .request(method, path, &[], "")
            .assert_refused(status, code);
    }
}

#[tokio::test]
async fn a_game_can_be_read_downloaded_and_imported_again() {
    let server = Server::start();
    let mut table = server.table(json!({"rule": "standard"})).await;
    table.play(BLACK_WINS).await;
    let path = format!("/api/rooms/{}", table.room.as_str().unwrap());
    assert_has(
        &server.get(&path).json(),
        json!({"type": "room", "you": null, "status": "ended"}),
    );
    assert_eq!(
        server.get(&format!("{path}/record?format=pos")).text(),
        "h8h9i8i9j8j9k8k9l8\n"
    );
    for format in ["sgf", "psq", "json"] {
        let file = server.get(&format!("{path}/record?format={format}"));
        assert!(
            file.header("content-disposition")
                .unwrap()
                .ends_with(&format!(".{format}\""))
        );
        let game = json!({
            "moves": BLACK_WINS.split(' ').collect::<Vec<_>>(),
            "black": table.players[0].welcome["player"]["name"],
            "verdict": {"winner": "black", "reason": "five"},
        });
        assert_has(
            &server
                .request("POST", "/api/records", &[], file.body)
                .json(),
            json!({"total": 1, "games": [game]}),
        );
    }
    server
        .request("POST", "/api/records", &[], "aaa")
        .assert_refused(400, "bad_record");

    assert!(
        server
            .get(&format!("{path}/qr.svg?origin={}", server.url()))
            .text()
            .contains("<svg")
    );
    server
        .get(&format!("{path}/qr.svg?origin=http://elsewhere.example"))
        .assert_refused(403, "not_allowed");
}

#[tokio::test]
async fn a_visitor_on_the_servers_own_machine_is_told_an_origin_that_friends_can_reach() {
    let site = "https://wuzi.example";
    let server = Server::with(&["--site-url", site, "--trusted-proxy", "127.0.0.1"]);
    let table = server.table(json!({})).await;
    assert_eq!(table.players[0].welcome["site"]["share_origin"], site);
    let qr_code = format!("/api/rooms/{}/qr.svg", table.room.as_str().unwrap());
    assert_eq!(server.get(&format!("{qr_code}?origin={site}")).status, 200);

    let mut proxied = server.socket(&[("x-forwarded-for", "203.0.113.7")]).await;
    let welcome = proxied
        .ask(json!({"type": "hello", "protocol": 1}), "welcome")
        .await;
    assert_eq!(welcome["site"].get("share_origin"), None);
    let unreachable = Server::start().guest().await.welcome;
    assert_eq!(unreachable["site"].get("share_origin"), None);

    let host = "a".repeat(2000);
    let path = format!("{qr_code}?origin=http://{host}");
    server
        .request("GET", &path, &[("host", &host)], "")
        .assert_refused(403, "not_allowed");
}

#[test]
fn a_rec_files_name_tells_who_moved_first() {
    let path = "/api/records?name=0107AINo02.rec";
    let imported = Server::start().request("POST", path, &[], "Ann\nBen\n0,0,5\n");
    assert_has(
        &imported.json(),
        json!({"games": [{"black": "Ben", "moves": ["a20"]}]}),
    );
}

#[test]
fn a_position_is_judged_and_a_wrong_line_names_its_move() {
    let server = Server::start();
    let judge = |moves: &str| {
        server.post(
            "/api/position",
            &json!({"settings": {"rule": "renju"}, "moves": moves.split(' ').collect::<Vec<_>>()}),
        )
    };
    let threes = "f8 a1 g8 a3 h9 a5 h10 a7";
    assert_has(
        &judge(threes).json(),
        json!({"to_place": "black", "fouls": {"h8": "double_three"}, "verdict": null}),
    );
    assert_has(
        &judge(&format!("{threes} h8")).json(),
        json!({"verdict": {"winner": "white", "reason": "forbidden"}}),
    );
    assert_has(
        &judge("h8 h8").json(),
        json!({"code": "occupied", "message": "move 2 (h8): that point is taken"}),
    );
}

#[tokio::test]
async fn metrics_count_connections_moves_and_refusals() {
    let server = Server::start();
    let mut table = server.table(json!({})).await;
    table.play("h8 h9").await;
    table.refused(0, "play", json!({"at": "h8"})).await;
    let metrics = server.get("/metrics");
    for line in [
        "wuzi_connections 2",
        "wuzi_rooms 1",
        "wuzi_moves_total 2",
        "wuzi_refusals_total{code=\"occupied\"} 1",
    ] {
        assert!(
            metrics.text().lines().any(|own| own == line),
            "{line} is not in {}",
            metrics.text()
        );
    }
    Server::with(&["--metrics-listen", "127.0.0.1:0"])
        .get("/metrics")
        .assert_refused(404, "not_found");
}
