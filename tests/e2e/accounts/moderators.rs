//! Moderators, and a site for members.

use super::*;

fn take(server: &Server, moderator: &Player, measure: Value) -> Answer {
    server.call(moderator.token(), "POST /api/moderation", measure)
}

#[tokio::test]
async fn a_moderator_reads_a_report_with_its_chat_and_each_measure_is_logged() {
    on_both_databases(async |server| {
        let (warden, ann, ben) = (
            server.account("Warden").await,
            server.account("Ann").await,
            server.account("Ben").await,
        );
        let ban = |name| json!({"kind": "ban", "subject": name});
        take(&server, &warden, ban("Ben")).assert_refused(403, "not_allowed");
        server.operate(&["moderator", "warden"]).unwrap();
        assert_eq!(server.me(warden.token()).ok()["moderator"], true);
        server
            .call(ann.token(), "GET /api/moderation", Value::Null)
            .assert_refused(403, "not_allowed");

        let mut table = server.between(&ann, &ben, json!({})).await;
        table
            .act(1, "chat", json!({"text": "<b>rude</b>"}), "said")
            .await;
        let report = json!({"player": ben.id(), "room": table.room, "text": "see the chat"});
        server.call(ann.token(), "POST /api/reports", report).ok();
        let desk = || server.read(&warden, "/api/moderation");
        eventually(async || {
            desk()["reports"][0]["chat"] == json!([{"name": "Ben", "text": "<b>rude</b>"}])
        })
        .await;

        take(
            &server,
            &warden,
            json!({"kind": "mute", "subject": ben.id(), "minutes": 60}),
        )
        .ok();
        assert_eq!(
            table.refused(1, "chat", json!({"text": "again"})).await,
            "muted"
        );
        take(
            &server,
            &warden,
            json!({"kind": "unmute", "subject": "ben"}),
        )
        .ok();
        table.act(1, "chat", json!({"text": "sorry"}), "said").await;
        let number = desk()["reports"][0]["number"].to_string();
        take(
            &server,
            &warden,
            json!({"kind": "dismiss", "subject": number}),
        )
        .ok();
        assert_has(
            &server.read(&ben, "/api/me/export")["measures"],
            json!([{"kind": "unmute"}, {"kind": "mute"}]),
        );
        let reset = take(
            &server,
            &warden,
            json!({"kind": "reset_password", "subject": "Ann"}),
        )
        .ok();
        server
            .post(
                "/api/login",
                &json!({"name": "Ann", "password": reset["password"]}),
            )
            .ok();
        take(&server, &warden, ban("Ben")).ok();
        server.log_in("Ben").assert_refused(403, "banned");
        server.operate(&["unban", "Ben"]).unwrap();
        take(&server, &warden, ban("Warden")).assert_refused(403, "not_allowed");
        take(&server, &warden, ban("Nobody")).assert_refused(404, "not_found");

        let log = json!([
            {"kind": "unban", "by": null},
            {"kind": "ban", "by": "Warden", "player": {"name": "Ben"}},
            {"kind": "reset_password"},
            {"kind": "dismiss"},
            {"kind": "unmute"},
            {"kind": "mute", "minutes": 60},
        ]);
        assert_has(&desk(), json!({"reports": [], "log": log}));
        server
            .operate(&["moderator", "Warden", "--remove"])
            .unwrap();
        take(&server, &warden, ban("Ben")).assert_refused(403, "not_allowed");
    })
    .await;
}

#[tokio::test]
async fn a_site_for_members_shows_nothing_to_anyone_else() {
    let server = Server::with(&["--members-only", "--site-name", "Harbour Club"]);
    server
        .post("/api/guest", &json!({}))
        .assert_refused(403, "account_needed");
    server
        .post("/api/register", &credentials("Eve"))
        .assert_refused(403, "not_allowed");
    let hello = json!({"type": "hello", "protocol": 1});
    assert_eq!(
        server.socket(&[]).await.refused(hello).await,
        "account_needed"
    );

    let password = server.operate(&["add-member", "Ann"]).unwrap();
    assert!(server.operate(&["add-member", "ann"]).is_err());
    let login = server
        .post(
            "/api/login",
            &json!({"name": "Ann", "password": password.trim()}),
        )
        .ok();
    let mut ann = server.with_token(&login["token"]).await;
    assert_has(
        &ann.welcome["site"],
        json!({"name": "Harbour Club", "registration": false}),
    );
    let room = ann.ask(json!({"type": "create"}), "room").await["room"]
        .as_str()
        .unwrap()
        .to_owned();
    for path in [
        &format!("/api/rooms/{room}"),
        "/api/players/Ann",
        "/api/tournaments",
        "/api/puzzles/daily",
    ] {
        server.get(path).assert_refused(401, "bad_token");
        server.read(&ann, path);
    }
    assert!(!server.get(&format!("/room/{room}")).text().contains("Ann"));
}
