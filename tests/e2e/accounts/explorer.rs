//! What was played from a position, here and in the operator's collections.

use super::*;

#[tokio::test]
async fn games_meet_in_one_position_whatever_their_order_and_orientation() {
    on_both_databases(async |server| {
        let (ann, ben) = (server.account("Ann").await, server.account("Ben").await);
        let mut public = server.between(&ann, &ben, json!({})).await;
        let mut private = server.table(json!({})).await;
        for (table, moves, loser) in [(&mut public, "h8 i9 j8 k6", 1), (&mut private, "f8 g9 h8 e6", 0)] {
            table.play(moves).await;
            table.act(loser, "resign", json!({}), "ended").await;
        }
        let explore = || server.post("/api/explorer", &position("h8 h6", "i7", "white")).ok();
        eventually(async || explore()["moves"][0]["games"] == 2).await;
        // The private game of two guests is counted, and not shown.
        let game = json!({"room": public.room, "black": "Ann", "winner": "black", "moves": ["h8", "i7", "h6", "f5"]});
        assert_has(&explore(), json!({"moves": [{"at": "f5", "black": 1, "white": 1}], "games": [game]}));
    })
    .await;
}

#[tokio::test]
async fn a_collection_is_added_replaced_and_removed_beside_a_running_server() {
    on_both_databases(async |server| {
        let file = server.database().with_file_name("games.txt");
        let add = |games: &str| {
            std::fs::write(&file, games).unwrap();
            server.operate(&["collection", "add", "Club night", file.to_str().unwrap()])
        };
        let explore = || {
            server.post(
                "/api/explorer?collection=Club%20night",
                &position("h8", "", "white"),
            )
        };
        assert_eq!(add("h8i9\nh8g7\nh8h9\n").unwrap(), "Club night: 3 games\n");
        assert_has(
            &explore().ok(),
            json!({"moves": [{"games": 2}, {"games": 1}], "collections": ["Club night"]}),
        );

        add("h8i9\n").unwrap();
        assert!(add("no game at all").unwrap_err().contains("no game found"));
        let only_set_up = add("(;GM[4]SZ[15]AB[hh][ih];W[gg])").unwrap_err();
        assert!(only_set_up.contains("nothing has changed"), "{only_set_up}");
        assert_has(
            &explore().ok(),
            json!({"moves": [{"games": 1}], "games": [{"room": null}]}),
        );
        assert_eq!(
            server.operate(&["collection", "list"]).unwrap(),
            "Club night: 1 games\n"
        );

        server
            .operate(&["collection", "remove", "Club night"])
            .unwrap();
        explore().assert_refused(404, "not_found");
    })
    .await;
}
