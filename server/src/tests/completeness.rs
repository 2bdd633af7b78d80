//! What a new feature could forget, and the compiler would not notice.

use std::collections::BTreeSet;

use wuzi_protocol::ClientMessage;

use super::*;
use crate::gateway::PERSONAL_DATA;

#[tokio::test]
async fn every_table_that_names_a_player_has_a_feature_that_exports_and_erases_it() {
    // Any blob is taken for a player's id, unless it is known to be something else.
    let select = "SELECT DISTINCT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                  WHERE tables.type = 'table' AND columns.type = 'BLOB' AND columns.name NOT IN ('log', 'entries')";
    let site = Site::start().await;
    let tables: Vec<String> = site
        .server
        .db
        .read(|sql| sql.all(select, &[]))
        .await
        .unwrap();
    let claimed = PERSONAL_DATA
        .iter()
        .flat_map(|feature| feature.tables.iter().copied());
    assert_eq!(
        BTreeSet::from_iter(tables.iter().map(String::as_str)),
        BTreeSet::from_iter(claimed)
    );
}

#[tokio::test]
async fn every_kind_of_message_is_dispatched() {
    let site = Site::start().await;
    let schema = json!(schemars::schema_for!(ClientMessage));
    let kinds = schema["oneOf"].as_array().unwrap();
    assert!(kinds.len() > 20);
    for kind in kinds {
        // The fields that any message requires. Each ignores those of the others.
        let mut message = json!({
            "type": kind["properties"]["type"]["const"],
            "protocol": 1, "room": "222222222222", "seek": "1-1", "name": "nobody", "at": "h8",
            "option": "black", "points": [], "what": "draw", "accept": true, "text": "hi", "why": "busy", "after": 0,
            "position": {"black": [], "white": [], "to_move": "black"},
        });
        if message["type"] == "plan" {
            message["lines"] = json!([]);
        }
        assert!(
            message.to_string().parse::<ClientMessage>().is_ok(),
            "add the fields of {message}"
        );
        let mut client = site.guest().await;
        client.send(message.clone()).await;
        // So that an error comes in any case.
        client
            .send(json!({"type": "accept_seek", "seek": "the end"}))
            .await;
        let answer = client.next(&["error"]).await;
        assert_ne!(
            answer["message"], "this server does not know that message",
            "{message}"
        );
    }
}
