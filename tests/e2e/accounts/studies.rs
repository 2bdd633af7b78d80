//! Studies that an account saves.

use super::*;

const STUDY: &str = "/api/studies/0123456789abcdef";

fn save(server: &Server, owner: &Player, after: u32, file: &str) -> Answer {
    let bearer = bearer(owner.token());
    let path = format!("{STUDY}?title=%3Cb%3E&after={after}");
    server.request("PUT", &path, &[("authorization", &bearer)], file)
}

#[tokio::test]
async fn a_study_is_saved_by_its_owner_alone_and_read_by_whoever_has_its_id() {
    on_both_databases(async |server| {
        let (ann, ben) = (server.account("Ann").await, server.account("Ben").await);
        let tree = "(;B[hh]C[first](;W[ig])(;W[hg]))";
        assert_eq!(
            save(&server, &server.guest().await, 0, tree).json()["code"],
            "account_needed"
        );
        assert_has(
            &save(&server, &ann, 0, tree).ok(),
            json!({"title": "<b>", "version": 1}),
        );
        let again = save(&server, &ann, 0, tree).ok();
        assert_eq!(save(&server, &ann, 0, "a1").json()["code"], "stale");
        assert_eq!(save(&server, &ben, 1, "a1").json()["code"], "not_allowed");
        let version = again["version"].as_u64().unwrap() as u32;
        assert_eq!(
            save(&server, &ann, version, "a1a1").json()["code"],
            "bad_record"
        );
        let cut = "(;B[hh](;W[ig])(;W[hh]))";
        assert_eq!(
            save(&server, &ann, version, cut).json()["code"],
            "bad_record"
        );
        server
            .call(ben.token(), &format!("DELETE {STUDY}"), Value::Null)
            .ok();

        let shared = server.get(STUDY).ok();
        assert_eq!(shared["own"], false);
        let record = serde_json::from_str(shared["record"].as_str().unwrap()).unwrap();
        let nodes = json!([{}, {"comment": "first"}, {"at": "i9"}, {"at": "h9", "parent": 1}]);
        assert_has(&record, json!({"tree": nodes}));
        let list = |player: &Player| {
            server
                .call(player.token(), "GET /api/studies", Value::Null)
                .ok()
        };
        assert_has(&list(&ann), json!({"studies": [{"own": true}]}));
        assert_has(&list(&ben), json!({"studies": []}));

        server
            .call(ann.token(), &format!("DELETE {STUDY}"), Value::Null)
            .ok();
        server.get(STUDY).assert_refused(404, "not_found");
    })
    .await;
}

#[tokio::test]
async fn a_study_that_is_too_large_leaves_the_saved_one_whole() {
    let server = Server::start();
    let ann = server.account("Ann").await;
    save(&server, &ann, 0, "h8").ok();
    // It grows past the limit only when its quotes are escaped.
    let large = format!("(;B[aa]C[{}])", "\"".repeat(3 << 20));
    save(&server, &ann, 1, &large).assert_refused(413, "too_large");
    assert!(
        server.get(STUDY).ok()["record"]
            .as_str()
            .unwrap()
            .contains("h8")
    );
}

#[tokio::test]
async fn studies_are_exported_and_deleted_with_their_account() {
    let server = Server::start();
    let ann = server.account("Ann").await;
    save(&server, &ann, 0, "h8").ok();
    let export = server
        .call(ann.token(), "GET /api/me/export", Value::Null)
        .ok();
    assert!(
        export["studies"][0]["record"]
            .as_str()
            .unwrap()
            .contains("h8")
    );
    server.delete_account(&ann);
    server.get(STUDY).assert_refused(404, "not_found");
}
