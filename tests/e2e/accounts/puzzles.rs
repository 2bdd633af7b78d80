//! Puzzles, and a solver's progress.

use std::collections::HashSet;

use super::*;

impl Server {
    fn next_puzzle(&self, solver: &Player, query: &str) -> Value {
        self.read(solver, &format!("/api/puzzles/next?{query}"))
    }

    fn in_puzzle(&self, solver: &Player, puzzle: &Value, route: &str, body: Value) -> Answer {
        let route = format!(
            "POST /api/puzzles/{}/{route}",
            puzzle["id"].as_str().unwrap()
        );
        self.call(solver.token(), &route, body)
    }

    /// Asked for by nobody, so that it counts against nobody.
    fn solution(&self, puzzle: &Value) -> Vec<Value> {
        let path = format!("/api/puzzles/{}/solution", puzzle["id"].as_str().unwrap());
        self.post(&path, &json!({})).ok()["moves"]
            .as_array()
            .unwrap()
            .clone()
    }

    /// Plays move by move, and gives the last answer.
    fn solve(&self, solver: &Player, puzzle: &Value, line: &[Value]) -> Value {
        let judged = |length| {
            self.in_puzzle(solver, puzzle, "moves", json!({"moves": line[..length]}))
                .ok()
        };
        for length in (1..line.len()).step_by(2) {
            assert_has(
                &judged(length),
                json!({"verdict": "go_on", "reply": line[length]}),
            );
        }
        judged(line.len())
    }

    fn fail(&self, solver: &Player, puzzle: &Value) -> Value {
        let stones = puzzle["position"].to_string();
        let corner = ["a1", "o1", "a15", "o15"]
            .into_iter()
            .find(|at| !stones.contains(&format!("\"{at}\"")));
        self.in_puzzle(solver, puzzle, "moves", json!({"moves": [corner]}))
            .ok()
    }

    fn progress(&self, solver: &Player) -> Value {
        self.read(solver, "/api/me/puzzles")
    }
}

#[tokio::test]
async fn a_first_attempt_is_rated_once_and_progress_lasts_as_long_as_its_player() {
    on_both_databases(async |server| {
        let guest = server.guest().await;
        let start = server.progress(&guest)["rating"]["value"].as_i64().unwrap();
        let puzzle = server.next_puzzle(&guest, "theme=threes");
        assert_eq!(puzzle, server.next_puzzle(&guest, "theme=threes"));
        let line = server.solution(&puzzle);
        let solved = server.solve(&guest, &puzzle, &line);
        assert_has(&solved, json!({"verdict": "solved", "attempt": {"solved": true}}));
        // As if the answer had been lost.
        assert_eq!(server.solve(&guest, &puzzle, &line), solved);
        assert_eq!(server.fail(&guest, &puzzle)["attempt"], solved["attempt"]);
        let gain = solved["attempt"]["change"].as_i64().unwrap();
        assert!(gain > 0);
        let totals = json!({"rating": {"value": start + gain}, "tried": 1, "solved": 1, "failed": 0, "streak": 1});
        assert_has(&server.progress(&guest), totals.clone());
        let now = server.read(&guest, &format!("/api/puzzles/{}", puzzle["id"].as_str().unwrap()));
        assert!(now["rating"].as_i64() < puzzle["rating"].as_i64());

        let registered = server.call(guest.token(), "POST /api/register", credentials("Ann")).ok();
        let ann = server.with_token(&registered["token"]).await;
        let export = server.read(&ann, "/api/me/export");
        assert_has(&export["puzzles"], json!({"progress": totals, "attempts": [solved["attempt"]]}));
        assert_ne!(server.next_puzzle(&ann, "theme=threes")["id"], puzzle["id"]);
    })
    .await;
}

#[tokio::test]
async fn a_mistake_or_a_hint_fails_a_puzzle_and_it_waits_until_it_is_solved_unaided() {
    on_both_databases(async |server| {
        let guest = server.guest().await;
        let missed = server.next_puzzle(&guest, "theme=defence&rule=renju");
        assert_has(
            &missed,
            json!({"goal": "defend", "position": {"rule": "renju"}}),
        );
        let failed = server.fail(&guest, &missed);
        assert_has(
            &failed,
            json!({"verdict": "failed", "mistake": {"fault": "loses", "sound": 0}}),
        );
        assert!(failed["attempt"]["change"].as_i64().unwrap() < 0);
        assert_ne!(failed["mistake"]["refutation"], json!([]));

        let hinted = server.next_puzzle(&guest, "theme=fours");
        let (hint, line) = (
            server.in_puzzle(&guest, &hinted, "hint", json!({})).ok(),
            server.solution(&hinted),
        );
        assert_has(
            &hint,
            json!({"moves": [line[0]], "attempt": {"solved": false}}),
        );
        let aided = server
            .in_puzzle(
                &guest,
                &hinted,
                "moves",
                json!({"moves": line, "aided": true}),
            )
            .ok();
        assert_has(
            &aided,
            json!({"verdict": "solved", "attempt": {"solved": false, "finished": true}}),
        );
        let before = server.progress(&guest);
        assert_has(&before, json!({"tried": 2, "solved": 0, "failed": 2}));

        for puzzle in [missed, hinted] {
            assert_eq!(
                server.next_puzzle(&guest, "theme=failed")["id"],
                puzzle["id"]
            );
            server.solve(&guest, &puzzle, &server.solution(&puzzle));
        }
        assert_has(
            &server.progress(&guest),
            json!({"failed": 0, "rating": before["rating"]}),
        );
        let none = server.call(
            guest.token(),
            "GET /api/puzzles/next?theme=failed",
            Value::Null,
        );
        none.assert_refused(404, "not_found");
    })
    .await;
}

#[tokio::test]
async fn the_next_puzzle_follows_the_rating_and_a_theme_runs_out_without_a_repeat() {
    let server = Server::start();
    let (strong, weak, mut seen) = (server.guest().await, server.guest().await, HashSet::new());
    for _ in 0..6 {
        let puzzle = server.next_puzzle(&strong, "");
        server.solve(&strong, &puzzle, &server.solution(&puzzle));
        server.fail(&weak, &server.next_puzzle(&weak, ""));
    }
    let rating = |solver| server.next_puzzle(solver, "")["rating"].as_i64().unwrap();
    assert!(rating(&strong) > rating(&weak) + 600);

    let route = "GET /api/puzzles/next?theme=long&rule=renju";
    while let Answer {
        status: 200, body, ..
    } = server.call(weak.token(), route, Value::Null)
    {
        let puzzle: Value = serde_json::from_slice(&body).unwrap();
        assert!(seen.insert(puzzle["id"].to_string()));
        server.fail(&weak, &puzzle);
    }
    assert!(seen.len() > 20);
    server
        .call(weak.token(), route, Value::Null)
        .assert_refused(404, "not_found");
}

#[tokio::test]
async fn a_line_counts_only_with_the_servers_own_replies_also_after_a_restart() {
    let mut server = Server::start();
    let guest = server.guest().await;
    let (daily, puzzle) = (
        server.get("/api/puzzles/daily").ok(),
        server.next_puzzle(&guest, "theme=long"),
    );
    let line = server.solution(&puzzle);
    let judged = |server: &Server, moves: Value| {
        server.in_puzzle(&guest, &puzzle, "moves", json!({"moves": moves}))
    };
    let taken = &puzzle["position"]["black"][0];
    judged(&server, json!([])).assert_refused(400, "bad_message");
    judged(&server, json!(line[..2])).assert_refused(400, "bad_message");
    judged(&server, json!(vec!["a1"; 999])).assert_refused(400, "bad_message");
    judged(&server, json!([taken])).assert_refused(400, "occupied");
    judged(&server, json!(["z26"])).assert_refused(400, "off_board");
    judged(&server, json!([line[0], line[3], line[2]])).assert_refused(400, "stale");
    assert_eq!(server.progress(&guest)["tried"], 0);
    for id in ["00000000", "%00", "daily2"] {
        server
            .get(&format!("/api/puzzles/{id}"))
            .assert_refused(404, "not_found");
    }

    server.restart();
    assert_eq!(judged(&server, json!(line)).ok()["verdict"], "solved");
    let fields = Vec::from_iter(daily.as_object().unwrap().keys());
    assert_eq!(
        fields,
        [
            "fouls",
            "goal",
            "id",
            "last",
            "most_moves",
            "position",
            "rating"
        ]
    );
}

#[tokio::test]
async fn a_missed_win_becomes_a_puzzle_of_its_player_alone() {
    on_both_databases(async |server| {
        let (ann, ben) = (server.account("Ann").await, server.account("Ben").await);
        let mut table = server.between(&ann, &ben, json!({})).await;
        // Black has an open three on row 8, and plays elsewhere.
        table.play("h8 a1 i8 a3 j8 c1 o15 g8").await;
        table.act(0, "resign", json!({}), "ended").await;
        let search = |player: &Player| {
            server
                .call(player.token(), "POST /api/me/puzzles/missed", Value::Null)
                .ok()
        };
        assert_eq!(
            [&ann, &ann, &ben].map(|player| search(player)["own"].clone()),
            [1, 1, 0]
        );

        let puzzle = server.next_puzzle(&ann, "theme=own");
        assert_has(
            &puzzle,
            json!({"goal": "vcf", "room": table.room, "last": "c1"}),
        );
        server
            .in_puzzle(&ben, &puzzle, "hint", json!({}))
            .assert_refused(404, "not_found");
        let line = ["g8", "f8", "k8"].map(Value::from);
        assert_has(
            &server.solve(&ann, &puzzle, &line),
            json!({"verdict": "solved", "attempt": {"change": null}}),
        );
        assert_has(&search(&ann), json!({"own": 0, "solved": 1}));
        assert_has(
            &server.read(&ann, "/api/me/export")["puzzles"],
            json!({"own": [{"id": puzzle["id"]}]}),
        );
    })
    .await;
}
