//! Tournaments, from their making to their files.

use super::*;

struct Event {
    path: String,
    organiser: Player,
    /// In the order in which they joined, so that each one's number is their index and one.
    players: Vec<Player>,
}

impl Event {
    async fn make(server: &Server, mut terms: Value, players: usize) -> Self {
        let organiser = server.account("Organiser").await;
        let fields = terms.as_object_mut().unwrap();
        for (name, value) in [
            ("name", json!("Spring <Cup> [1]")),
            ("system", json!("swiss")),
            ("pause", json!(0)),
        ] {
            fields.entry(name).or_insert(value);
        }
        let id = server
            .call(organiser.token(), "POST /api/tournaments", terms)
            .ok()["id"]
            .clone();
        let path = format!("/api/tournaments/{}", id.as_str().unwrap());
        let mut event = Self {
            path,
            organiser,
            players: Vec::new(),
        };
        for _ in 0..players {
            event.admit(server).await;
        }
        event
    }

    async fn admit(&mut self, server: &Server) {
        self.players.push(server.guest().await);
        self.by(server, self.players.len() - 1, "join").ok();
    }

    fn by(&self, server: &Server, player: usize, action: &str) -> Answer {
        server.call(
            self.players[player].token(),
            &format!("POST {}/{action}", self.path),
            Value::Null,
        )
    }

    fn manage(&self, server: &Server, action: &str, body: Value) -> Answer {
        server.call(
            self.organiser.token(),
            &format!("POST {}/{action}", self.path),
            body,
        )
    }

    async fn until(&self, server: &Server, holds: impl Fn(&Value) -> bool) -> Value {
        let mut view = Value::Null;
        eventually(async || {
            view = server.get(&self.path).ok();
            holds(&view)
        })
        .await;
        view
    }

    /// The games of that round which have a room, once it has begun.
    async fn round(&self, server: &Server, round: u32) -> Vec<Value> {
        let view = self.until(server, |view| view["round"] == round).await;
        let games = view["games"].as_array().unwrap().iter();
        games
            .filter(|game| game["round"] == round && !game["room"].is_null())
            .cloned()
            .collect()
    }

    /// On a new connection.
    async fn seated(&self, server: &Server, game: &Value, seat: usize) -> Player {
        let player = &self.players[game["numbers"][seat].as_u64().unwrap() as usize - 1];
        let mut player = server.again(player).await;
        assert!(
            player.welcome["rooms"]
                .as_array()
                .unwrap()
                .contains(&game["room"])
        );
        player.watch(&game["room"]).await;
        player
    }

    async fn resign(&self, server: &Server, game: &Value, seat: usize) {
        let mut loser = self.seated(server, game, seat).await;
        loser
            .ask(json!({"type": "resign", "room": game["room"]}), "ended")
            .await;
    }

    async fn ended(&self, server: &Server) -> Value {
        self.until(server, |view| view["status"] == "ended").await
    }
}

fn column(view: &Value, name: &str) -> Vec<f64> {
    let standings = view["standings"].as_array().unwrap().iter();
    standings.map(|one| one[name].as_f64().unwrap()).collect()
}

#[tokio::test]
async fn a_swiss_of_five_runs_to_its_end_and_is_downloaded() {
    on_both_databases(async |server| {
        let event = Event::make(&server, json!({"rounds": 3}), 5).await;
        event
            .by(&server, 0, "start")
            .assert_refused(403, "not_allowed");
        for _ in 0..2 {
            event.by(&server, 0, "join").ok();
            event.manage(&server, "start", Value::Null).ok();
        }
        for round in 1..=3 {
            for game in event.round(&server, round).await {
                event.resign(&server, &game, 0).await;
            }
        }
        let view = event.ended(&server).await;
        assert_has(&view, json!({"end": "completed", "round": 3, "players": 5}));
        assert_eq!(view["games"].as_array().unwrap().len(), 9);
        assert_eq!(column(&view, "points").iter().sum::<f64>(), 9.0);
        assert_has(
            &server.get("/api/tournaments").ok(),
            json!({"public": [{"status": "ended"}]}),
        );
        assert_has(
            &server.read(&event.players[0], "/api/me/export"),
            json!({"tournaments": [{"players": 5}]}),
        );

        let file = |name| {
            server
                .get(&format!("{}/{name}", event.path))
                .text()
                .to_owned()
        };
        assert_eq!(
            file("records?format=sgf")
                .matches("EV[Spring <Cup> [1\\]]RO[3]")
                .count(),
            2
        );
        let rif = file("records?format=rif");
        assert_eq!(rif.matches("tournament=\"1\" round=").count(), 6);
        assert!(rif.contains("<tournament id=\"1\" name=\"Spring &lt;Cup&gt; [1]\"/>"));
        assert_eq!(
            server.request("POST", "/api/records", &[], rif).ok()["total"],
            6
        );
        assert_eq!(file("standings.csv").lines().count(), 6);
    })
    .await;
}

#[tokio::test]
async fn a_game_is_never_aborted_and_a_no_show_loses_and_may_join_again() {
    let server = Server::start();
    let mut event = Event::make(&server, json!({"rounds": 3, "wait": 5, "pause": 600}), 6).await;
    event.manage(&server, "start", Value::Null).ok();
    let games = event.round(&server, 1).await;
    let (mut mover, mut waiter) = (
        event.seated(&server, &games[0], 0).await,
        event.seated(&server, &games[1], 1).await,
    );
    let room = &games[0]["room"];
    mover
        .ask(json!({"type": "play", "room": room, "at": "h8"}), "moved")
        .await;
    for refused in [
        json!({"type": "abort", "room": room}),
        json!({"type": "offer", "room": room, "what": "takeback"}),
    ] {
        assert_eq!(mover.refused(refused).await, "not_allowed");
    }
    assert_has(
        &event.players[0].expect("paired").await,
        json!({"room": room}),
    );
    assert_has(
        &mover.expect("ended").await,
        json!({"winner": 0, "reason": "abandoned"}),
    );
    assert_has(&waiter.expect("ended").await, json!({"winner": 1}));
    assert_eq!(
        mover
            .refused(json!({"type": "offer", "room": room, "what": "rematch"}))
            .await,
        "not_allowed"
    );

    let view = event
        .until(&server, |view| !view["next_in_ms"].is_null())
        .await;
    assert_has(
        &view,
        json!({"games": [{"scores": [1.0, 0.0]}, {"scores": [0.0, 1.0]}, {"scores": [0.0, 0.0]}]}),
    );
    let absent = games[2]["numbers"][0].as_u64().unwrap() as usize - 1;
    let own_state = || server.read(&event.players[absent], &event.path)["you"]["state"].clone();
    assert_eq!(own_state(), "out");
    event.by(&server, absent, "join").ok();
    assert_eq!(own_state(), "in");
}

#[tokio::test]
async fn the_organiser_removes_pauses_and_corrects_and_a_latecomer_gets_one_half_point() {
    on_both_databases(async |server| {
        let mut event = Event::make(&server, json!({"rounds": 3, "wait": 600}), 2).await;
        event.manage(&server, "start", Value::Null).ok();
        let game = event.round(&server, 1).await.remove(0);
        let mut opponent = event.seated(&server, &game, 1).await;
        event.admit(&server).await;
        for action in ["leave", "join", "leave", "join"] {
            event.by(&server, 2, action).ok();
        }
        let correction = json!({"round": 1, "number": 1, "scores": [0.5, 0.5]});
        event.manage(&server, "correct", correction.clone()).assert_refused(403, "not_allowed");
        event.manage(&server, "pause", Value::Null).ok();
        event.manage(&server, "remove", json!({"number": 1})).ok();
        assert_has(&opponent.expect("ended").await, json!({"winner": 1}));
        event.by(&server, 0, "join").assert_refused(403, "not_allowed");
        assert_eq!(column(&server.get(&event.path).ok(), "points"), [1.0, 0.5, 0.0]);

        event.manage(&server, "correct", correction).ok();
        event.manage(&server, "announce", json!({"text": "Tea"})).ok();
 assert_eq!(opponent.expect("announced").await["text"], "Tea");
        let view = server.get(&event.path).ok();
        assert_has(&view, json!({"round": 1, "paused": true, "announcement": "Tea", "games": [{"corrected": true}]}));
        assert_eq!(server.get(&format!("{}?after={}", event.path, view["version"])).status, 204);
        event.manage(&server, "resume", Value::Null).ok();
        event.resign(&server, &event.round(&server, 2).await[0], 0).await;
        assert_has(&event.ended(&server).await, json!({"end": "no_pairing", "round": 2}));
    })
    .await;
}

#[tokio::test]
async fn a_slow_round_robin_survives_a_kill_in_each_round_and_forfeits_the_games_of_one_who_left() {
    let mut server = Server::start();
    let terms = json!({"system": "round_robin", "double": true, "settings": {"per_move": 86_400}});
    let event = Event::make(&server, terms, 3).await;
    event.manage(&server, "start", Value::Null).ok();
    for round in 1..=3 {
        server.restart();
        event
            .resign(&server, &event.round(&server, round).await[0], 1)
            .await;
        if round == 2 {
            event.round(&server, 3).await;
            event.by(&server, 0, "leave").ok();
        }
    }
    let is_last_game = |game: &&Value| game["round"].as_u64() > Some(3) && !game["room"].is_null();
    let view = event
        .until(&server, |view| {
            view["games"]
                .as_array()
                .unwrap()
                .iter()
                .any(|game| is_last_game(&game))
        })
        .await;
    event
        .resign(
            &server,
            view["games"]
                .as_array()
                .unwrap()
                .iter()
                .find(is_last_game)
                .unwrap(),
            0,
        )
        .await;
    let view = event.ended(&server).await;
    assert_has(&view, json!({"end": "completed", "round": 6}));
    // Six games and six byes, of which one is of the player who had left.
    assert_eq!(view["games"].as_array().unwrap().len(), 12);
    assert_eq!(column(&view, "points").iter().sum::<f64>(), 11.0);
}

#[tokio::test]
async fn an_arena_pairs_those_who_are_online_again_and_does_not_count_what_is_unfinished() {
    on_both_databases(async |server| {
        let mut event = Event::make(&server, json!({"system": "arena", "wait": 600}), 3).await;
        drop(event.players.pop());
        event.manage(&server, "start", Value::Null).ok();
        let first = event.round(&server, 1).await.remove(0);
        event.resign(&server, &first, 1).await;
        let second = event.round(&server, 2).await.remove(0);
        assert_has(&second, json!({"numbers": [2, 1]}));
        event.manage(&server, "end", Value::Null).ok();
        event.resign(&server, &second, 1).await;
        let view = event.ended(&server).await;
        assert_eq!(
            (&view["end"], column(&view, "points")),
            (&json!("stopped"), vec![2.0, 0.0, 0.0])
        );
    })
    .await;
}

#[tokio::test]
async fn one_with_a_time_starts_by_itself_or_says_that_too_few_came() {
    let server = Server::start();
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let event = Event::make(&server, json!({"starts_at": now + 8000}), 2).await;
    let terms =
        json!({"name": "Empty", "system": "swiss", "starts_at": now + 8000, "private": true});
    let id = server
        .call(event.organiser.token(), "POST /api/tournaments", terms)
        .ok()["id"]
        .clone();
    assert_has(
        &server.get("/api/tournaments").ok(),
        json!({"public": [{"status": "waiting"}]}),
    );
    assert_eq!(event.round(&server, 1).await.len(), 1);
    let path = format!("/api/tournaments/{}", id.as_str().unwrap());
    eventually(async || server.get(&path).ok()["end"] == "too_few").await;
}

#[tokio::test]
async fn bad_terms_and_unwelcome_players_are_refused() {
    let server = Server::start();
    let (event, guest) = (
        Event::make(&server, json!({"settings": rated()}), 0).await,
        server.guest().await,
    );
    let create = |player: &Player, mut terms: Value| {
        let fields = terms.as_object_mut().unwrap();
        fields.entry("name").or_insert(json!("Cup"));
        fields.entry("system").or_insert(json!("swiss"));
        server.call(player.token(), "POST /api/tournaments", terms)
    };
    create(&guest, json!({})).assert_refused(403, "account_needed");
    for bad in [
        json!({"name": " "}),
        json!({"name": "a\nb"}),
        json!({"name": "x".repeat(61)}),
        json!({"rounds": 0}),
        json!({"rounds": 31}),
        json!({"wait": 0}),
        json!({"starts_at": i64::MAX}),
        json!({"system": "arena", "minutes": 721}),
        json!({"system": "arena", "settings": {"per_move": 60}}),
        json!({"settings": {"rated": true}}),
    ] {
        create(&event.organiser, bad).assert_refused(400, "bad_settings");
    }
    let join = format!("POST {}/join", event.path);
    server
        .call(guest.token(), &join, Value::Null)
        .assert_refused(403, "account_needed");
    event.manage(&server, "join", Value::Null).ok();
    event
        .manage(&server, "start", Value::Null)
        .assert_refused(403, "not_allowed");
    let bot = server.account("Robot").await;
    let token = server
        .call(bot.token(), "POST /api/me/bot-token", credentials(""))
        .ok();
    server
        .call(&token["token"], &join, Value::Null)
        .assert_refused(403, "not_allowed");
    server
        .get("/api/tournaments/%00")
        .assert_refused(404, "not_found");
}

#[tokio::test]
async fn two_bots_join_by_a_flag_and_play_an_opening_rule() {
    let server = Server::start();
    let terms = json!({"system": "round_robin", "double": true, "bots": true, "wait": 600, "settings": {"opening": "swap2"}});
    let event = Event::make(&server, terms, 0).await;
    let mut bots = Vec::new();
    for name in ["Alpha", "Beta"] {
        let owner = server.account(name).await;
        let token = server
            .call(owner.token(), "POST /api/me/bot-token", credentials(""))
            .ok();
        let mut command = tokio::process::Command::from(wuzi());
        command.args([
            "bot",
            "--server",
            &server.url(),
            "--move-time",
            "0.05",
            "--games",
            "2",
        ]);
        command.args([
            "--token",
            token["token"].as_str().unwrap(),
            "--tournament",
            event.path.rsplit('/').next().unwrap(),
        ]);
        command.arg("--").arg(wuzi().get_program()).arg("engine");
        bots.push(
            command
                .stdout(std::process::Stdio::null())
                .kill_on_drop(true)
                .spawn()
                .unwrap(),
        );
    }
    event.until(&server, |view| view["players"] == 2).await;
    event.manage(&server, "start", Value::Null).ok();
    for mut bot in bots {
        assert!(
            tokio::time::timeout(2 * PATIENCE, bot.wait())
                .await
                .unwrap()
                .unwrap()
                .success()
        );
    }
    let view = event.ended(&server).await;
    assert_eq!(column(&view, "points").iter().sum::<f64>(), 2.0);
}

#[tokio::test]
async fn removing_ones_opponent_wins_the_game_but_no_rating() {
    let server = Server::start();
    let (mut event, victim) = (
        Event::make(&server, json!({"settings": rated(), "wait": 600}), 0).await,
        server.account("Victim").await,
    );
    event.players = vec![server.again(&event.organiser).await, victim];
    for player in 0..2 {
        event.by(&server, player, "join").ok();
    }
    event.manage(&server, "start", Value::Null).ok();
    let game = event.round(&server, 1).await.remove(0);
    for (seat, at) in ["h8", "h9"].into_iter().enumerate() {
        let mut player = event.seated(&server, &game, seat).await;
        player
            .ask(
                json!({"type": "play", "room": game["room"], "at": at}),
                "moved",
            )
            .await;
    }
    let mut organiser = event.seated(&server, &game, 0).await;
    event.manage(&server, "remove", json!({"number": 2})).ok();
    assert_has(&organiser.expect("ended").await, json!({"winner": 0}));
    assert_eq!(
        server.get("/api/players/Victim").ok()["ratings"]["freestyle"]["games"]
            .as_u64()
            .unwrap_or(0),
        0
    );
}
