//! A database with every kind of stored thing, and the questions that find each of them again.

use std::time::Duration;

use rusqlite::Connection;

use super::*;

const OPENINGS: [(&str, &str, &str); 9] = [
    ("long_caro", "swap1", "b2 =black h8"),
    ("renju", "rif", "h8 h9 j10 =white a1 +g7,i9 =g7"),
    ("freestyle", "pro", "h8 h9 k8 i8"),
    ("standard", "long_pro", "h8 a1 l8 i8"),
    ("caro", "swap", "a1 h8 o15 =black h9"),
    ("standard", "swap2", "h8 h9 h10 =add_two a1 a2 =white a3"),
    (
        "renju",
        "soosyrv8",
        "h8 h9 j10 =black a1 =3 =white +g7,o15,i9 =o15 g7",
    ),
    (
        "renju",
        "taraguchi10",
        "h8 =black i9 =black j10 =white k11 =white l12 =black a1",
    ),
    (
        "renju",
        "taraguchi10",
        "h8 =white h9 =black j10 =white g7 =propose +a1,a2,a3,a4,a5,a6,a7,a8,a9,a10 =a7 b1",
    ),
];
const FULL_BOARD: &str =
    "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5";
const ACCOUNTS: [&str; 3] = ["Alice", "小明", "Robot"];

/// What it takes to find everything again.
pub(super) struct Contents {
    club: club::Club,
    rooms: Vec<Value>,
    /// Of the [`ACCOUNTS`], where the last is the bot's own; then of a guest, a closed account
    /// and a banned guest.
    tokens: Vec<Value>,
    recovery_code: Value,
    /// A room, the index of a token, and what its owner may do there next.
    sequels: Vec<(Value, usize, &'static str)>,
}

/// Writes the database as a backup of a running server, so that its journal is not folded.
pub(super) async fn fill(file: &Path) -> Contents {
    let server = Server::with(&[
        "--no-rate-limits",
        "--abandon-after",
        "1",
        "--push-service",
        PUSH_SERVICE,
    ]);
    let (tokens, recovery_code) = enrol(&server).await;
    let seat = async |[first, second]: [usize; 2], settings| {
        let players = [
            server.with_token(&tokens[first]).await,
            server.with_token(&tokens[second]).await,
        ];
        Table::seat(players, settings).await
    };
    finish_games(&seat).await;
    let club = club::fill(&server, &tokens).await;
    let mut closing = seat([4, 3], json!({})).await;
    resign_after(&mut closing, "h8 h9").await;
    let confirmation = json!({"password": PASSWORD});
    let mut http = Conversation::new(&server);
    http.call("POST /api/me/delete", &tokens[4], confirmation)
        .await;

    let mut guest = server.with_token(&tokens[3]).await;
    let beaten = guest
        .ask(json!({"type": "create", "ai": 3, "seat": 0}), "room")
        .await;
    guest
        .ask(json!({"type": "resign", "room": beaten["room"]}), "ended")
        .await;
    let called_off = guest.ask(json!({"type": "create"}), "room").await;
    guest
        .ask(
            json!({"type": "abort", "room": called_off["room"]}),
            "ended",
        )
        .await;
    let mut idle = Vec::new();
    for fields in [json!({}), json!({"ai": 1}), json!({"both": true})] {
        let mut create = fields;
        (create["type"], create["seat"]) = ("create".into(), 0.into());
        idle.push(guest.ask(create, "room").await["room"].take());
    }
    guest.ask(action(&idle[2], "c3").0, "moved").await;
    drop(guest);

    let mut timed = seat([0, 1], rated("standard")).await;
    timed.play("h8 h9 i8").await;
    let mut opening = seat([2, 3], json!({"rule": "renju", "opening": "soosyrv8"})).await;
    perform(&mut opening, "h8 h9 j10 =black a1 =2 =white +g7,o15").await;
    timed.players[0]
        .ask(
            json!({"type": "challenge", "name": ACCOUNTS[1], "seat": 1}),
            "room",
        )
        .await;

    let database = Connection::open(server.database()).unwrap();
    while count(&database, "rooms WHERE idle_since IS NOT NULL") < 3 {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    timed.play("i9").await;
    operate(&server, &["backup", file.to_str().unwrap()]);
    assert_has_every_kind(&Connection::open(file).unwrap());

    let ids = "SELECT id FROM (SELECT id, number FROM games UNION SELECT id, 1000 + rowid FROM rooms) ORDER BY number";
    let mut ids = database.prepare(ids).unwrap();
    let rooms = ids
        .query_map([], |row| row.get(0).map(Value::String))
        .unwrap();
    Contents {
        club,
        rooms: rooms.map(Result::unwrap).collect(),
        tokens,
        recovery_code,
        sequels: vec![
            (timed.room, 0, "j8"),
            (opening.room, 3, "=g7"),
            (idle[1].clone(), 3, "h8"),
            (idle[2].clone(), 3, "d4"),
        ],
    }
}

impl Contents {
    /// First what needs no token, since that must hold when all of them have expired.
    pub(super) async fn read_back(self, server: &Server) -> Conversation<'_> {
        let (mut talk, mut reasons) = (Conversation::new(server), Vec::new());
        for room in self.rooms.iter().filter_map(Value::as_str) {
            reasons.push(talk.get(&format!("/api/rooms/{room}")).await["result"]["reason"].clone());
            talk.get(&format!("/api/rooms/{room}/record?format=json"))
                .await;
        }
        for reason in "five full_board passes resign timeout agreement abandoned aborted".split(' ')
        {
            assert!(
                reasons.contains(&reason.into()),
                "no game ended by {reason}"
            );
        }
        for name in ["Alice", "%E5%B0%8F%E6%98%8E", "Robot", "Closed"] {
            for route in ["", "/ratings/renju", "/games?rated=true"] {
                talk.get(&format!("/api/players/{name}{route}")).await;
            }
        }
        self.club.read_public(&mut talk).await;
        for name in ACCOUNTS.into_iter().chain(["Closed"]) {
            talk.call("POST /api/login", &Value::Null, credentials(name))
                .await;
            talk.forget(&["token"]);
        }

        for token in &self.tokens {
            talk.call("GET /api/me", token, Value::Null).await;
        }
        talk.call("GET /api/me/export", &self.tokens[0], Value::Null)
            .await;
        talk.forget(&["sessions_used_at", "games"]);
        self.club.read_own(&mut talk, &self.tokens).await;
        for (number, (room, player, word)) in self.sequels.iter().enumerate() {
            let client = format!("player {number}");
            talk.ask(&client, hello(&self.tokens[*player]), "welcome")
                .await;
            let (message, answer) = action(room, word);
            talk.ask(&client, message, answer).await;
        }
        let recovery = json!({"name": ACCOUNTS[0], "recovery_code": self.recovery_code, "new_password": PASSWORD});
        let recovered = talk.call("POST /api/recover", &Value::Null, recovery).await;
        assert!(recovered["token"].is_string());
        talk.forget(&["token", "recovery_code"]);
        talk
    }
}

/// The tokens of [`Contents`], and the first account's recovery code.
pub(crate) async fn enrol(server: &Server) -> (Vec<Value>, Value) {
    let register = |name| server.post("/api/register", &credentials(name)).json();
    let [alice, ming, robot] = ACCOUNTS.map(register);
    let (guest, banned) = (server.guest().await.welcome, server.guest().await.welcome);
    let mut http = Conversation::new(server);
    let bot = http
        .call(
            "POST /api/me/bot-token",
            &robot["token"],
            json!({"password": PASSWORD}),
        )
        .await;

    let id = |player: &Value| player["player"]["id"].as_str().unwrap().to_owned();
    http.call(
        &format!("PUT /api/me/blocks/{}", id(&banned)),
        &alice["token"],
        Value::Null,
    )
    .await;
    let report = json!({"player": id(&banned), "text": "said \"笨蛋\"\ntwice"});
    http.call("POST /api/reports", &alice["token"], report)
        .await;
    operate(server, &["ban", &id(&banned)]);
    operate(server, &["mute", &id(&guest)]);
    let players = [&alice, &ming, &bot, &guest, &register("Closed"), &banned];
    (
        players.map(|player| player["token"].clone()).into(),
        alice["recovery_code"].clone(),
    )
}

/// `seat` starts a game between the owners of two tokens.
async fn finish_games(seat: &impl AsyncFn([usize; 2], Value) -> Table) {
    for (rule, opening, actions) in OPENINGS {
        let mut table = seat([0, 3], json!({"rule": rule, "opening": opening})).await;
        resign_after(&mut table, actions).await;
    }
    for (players, settings, moves) in [
        ([0, 1], rated("renju"), BLACK_WINS),
        ([2, 0], rated("renju"), "h8 h9 h10 h11 pass pass"),
        ([3, 1], json!({"size": 5}), FULL_BOARD),
        ([3, 0], json!({"clock": {"initial": 1}}), "h8 h9"),
    ] {
        let mut table = seat(players, settings).await;
        table.play(moves).await;
        table.players[0].expect("ended").await;
    }

    let mut table = seat([1, 3], json!({"size": 19})).await;
    table.play("k10 s19 a1").await;
    for (what, answer) in [("takeback", "room"), ("draw", "ended"), ("rematch", "room")] {
        table
            .act(0, "offer", json!({"what": what}), "offered")
            .await;
        let accepted = table
            .act(1, "answer", json!({"what": what, "accept": true}), answer)
            .await;
        table.room = accepted["room"].clone();
    }
    table.act(0, "abort", json!({}), "ended").await;

    let mut table = seat([0, 1], json!({"rule": "caro"})).await;
    table.play("h8 h9 h10").await;
    let [mut stays, leaves] = table.players;
    drop(leaves);
    stays.expect("ended").await;
}

fn rated(rule: &str) -> Value {
    json!({"rule": rule, "rated": true, "clock": {"initial": 3600, "increment": 5}})
}

pub(super) async fn perform(table: &mut Table, actions: &str) {
    for word in actions.split(' ') {
        let (message, answer) = action(&table.room, word);
        table
            .act(
                table.turn,
                message["type"].as_str().unwrap(),
                message.clone(),
                answer,
            )
            .await;
    }
}

async fn resign_after(table: &mut Table, actions: &str) {
    perform(table, actions).await;
    table.act(1, "resign", json!({}), "ended").await;
}

pub(super) fn operate(server: &Server, arguments: &[&str]) {
    let status = wuzi()
        .args(arguments)
        .env("WUZI_DATABASE", server.database())
        .status();
    assert!(status.unwrap().success());
}

fn count(database: &Connection, rows: &str) -> i64 {
    let select = format!("SELECT count(*) FROM {rows}");
    database.query_row(&select, [], |row| row.get(0)).unwrap()
}

fn assert_has_every_kind(database: &Connection) {
    for rows in [
        "players WHERE kind = 'guest' AND muted",
        "players WHERE kind = 'guest' AND banned",
        "players WHERE kind = 'account' AND bot",
        "players WHERE kind = 'closed'",
        "sessions WHERE for_bot",
        "blocks",
        "reports",
        "ratings",
        "slow_seeks",
        "rooms WHERE plan IS NOT NULL",
        "chat_lines",
        "closed_challenges",
        "results WHERE from_position",
        "studies",
        "collection_games",
        "explorer_moves",
        "puzzle_attempts",
        "push_subscriptions",
        "boards WHERE first_score IS NULL",
        "moderation_log",
        "alarms",
        "results WHERE opponent_ai IS NOT NULL",
        "rooms WHERE owner IS NOT NULL AND second_player IS NOT NULL AND first_player IS NULL",
        "rooms WHERE idle_since IS NOT NULL",
        "journal WHERE length(entries) > 0",
    ] {
        assert_ne!(count(database, rows), 0, "no {rows}");
    }
}
