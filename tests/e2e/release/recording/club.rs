//! What a club stores beside live games: slow games, studies, puzzles, tournaments and measures.

use super::database::{operate, perform};
use super::*;

const STUDY: &str = "/api/studies/0123456789abcdef";
const FORTNIGHT: u32 = 14 * 24 * 60 * 60;

/// What it takes to find it again.
pub(crate) struct Club {
    tournaments: Vec<String>,
    slow_room: Value,
    puzzle: String,
}

/// The first two tokens are of accounts, and the fourth of a guest.
pub(crate) async fn fill(server: &Server, tokens: &[Value]) -> Club {
    let (alice, mut http) = (&tokens[0], Conversation::new(server));
    let pair = async || {
        [
            server.with_token(alice).await,
            server.with_token(&tokens[1]).await,
        ]
    };

    let mut slow = Table::seat(
        pair().await,
        json!({"rule": "long_caro", "per_move": FORTNIGHT}),
    )
    .await;
    perform(&mut slow, "h8").await;
    slow.act(0, "chat", json!({"text": "慢慢来"}), "said").await;
    let plan = slow.message("plan", json!({"lines": [["h9", "i9"]], "after": 2}));
    slow.players[0].ask(plan, "planned").await;
    slow.players[1]
        .ask(
            json!({"type": "seek", "settings": {"per_move": FORTNIGHT}}),
            "seeking",
        )
        .await;
    let from_position =
        json!({"type": "create", "both": true, "position": position("a1 b1 c1 d1", "h8", "black")});
    let room = slow.players[0].ask(from_position, "room").await["room"].take();
    slow.players[0].ask(action(&room, "e1").0, "ended").await;
    let challenge = json!({"type": "challenge", "name": "小明", "patient": true});
    let [mut sender, mut invited] = pair().await;
    let room = sender.ask(challenge, "room").await["room"].take();
    invited
        .ask(
            json!({"type": "decline", "room": room, "why": "busy"}),
            "ended",
        )
        .await;

    let study = json!({"settings": {"rule": "renju"}, "moves": [], "tree": [
        {"comment": "定式"}, {"at": "h8"}, {"at": "h9", "labels": {"i9": "A"}}, {"parent": 1, "at": "i9"},
    ]});
    http.call(&format!("PUT {STUDY}?title=Traps"), alice, study)
        .await;
    let puzzle = format!(
        "/api/puzzles/{}",
        http.get("/api/puzzles/daily").await["id"].as_str().unwrap()
    );
    http.call(
        &format!("POST {puzzle}/moves"),
        alice,
        json!({"moves": ["a1"]}),
    )
    .await;
    http.call("PUT /api/me/nickname", &tokens[3], json!({"name": "Lan"}))
        .await;
    let keys = json!({
        "p256dh": "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        "auth": "BTBZMqHH6r4Tts7J_aSIgg",
    });
    http.get("/api/push").await;
    // No later server may send to this service.
    let subscription =
        json!({"endpoint": format!("{PUSH_SERVICE}/x"), "keys": keys, "language": "vi"});
    http.call("PUT /api/me/push", &tokens[2], subscription)
        .await;
    operate(server, &["moderator", "Alice"]);
    let games = server.database().with_file_name("games.pos");
    fs::write(&games, "h8i9j10\n").unwrap();
    operate(
        server,
        &["collection", "add", "Classics", games.to_str().unwrap()],
    );

    let mut tournaments = Vec::new();
    for is_played_out in [true, false] {
        let terms =
            json!({"name": "Winter", "system": "round_robin", "settings": {"per_move": FORTNIGHT}});
        let made = http.call("POST /api/tournaments", alice, terms).await;
        let path = format!("/api/tournaments/{}", made["id"].as_str().unwrap());
        let mut player = server.with_token(alice).await;
        for (action, token) in [("join", alice), ("join", &tokens[1]), ("start", alice)] {
            http.call(&format!("POST {path}/{action}"), token, Value::Null)
                .await;
        }
        let room = player.expect("paired").await["room"].take();
        if is_played_out {
            player
                .ask(json!({"type": "resign", "room": room}), "ended")
                .await;
            eventually(async || server.get(&path).json()["status"] == "ended").await;
        }
        tournaments.push(path);
    }
    Club {
        tournaments,
        slow_room: slow.room,
        puzzle,
    }
}

impl Club {
    pub(super) async fn read_public(&self, talk: &mut Conversation<'_>) {
        for path in self
            .tournaments
            .iter()
            .map(String::as_str)
            .chain([STUDY, "/api/push"])
        {
            talk.get(path).await;
            talk.forget(&["version"]);
        }
        talk.get("/api/players/Alice/games?knows=long_caro,swap1,rif")
            .await;
        for route in [
            "POST /api/explorer",
            "POST /api/explorer?collection=Classics",
        ] {
            talk.call(route, &Value::Null, position("", "", "black"))
                .await;
        }
    }

    pub(super) async fn read_own(&self, talk: &mut Conversation<'_>, tokens: &[Value]) {
        for path in ["/api/studies", "/api/moderation"] {
            talk.call(&format!("GET {path}"), &tokens[0], Value::Null)
                .await;
        }
        let puzzle = talk
            .call(&format!("GET {}", self.puzzle), &tokens[0], Value::Null)
            .await;
        assert!(puzzle["attempt"].is_object());
        talk.ask("slow", hello(&tokens[1]), "welcome").await;
        talk.ask(
            "slow",
            json!({"type": "watch", "room": self.slow_room}),
            "chat_log",
        )
        .await;
        talk.ask("slow", action(&self.slow_room, "h9").0, "moved")
            .await;
        assert_eq!(talk.expect("slow", "moved").await["at"], "i9");
    }
}

/// What a program can say beyond a live game. Alice and Bob are connected.
pub(super) async fn converse(talk: &mut Conversation<'_>, alices_token: &Value) {
    let hello = json!({"type": "hello", "protocol": 1, "strict": true, "knows": ["rif"]});
    talk.ask("strict", hello, "welcome").await;
    talk.ask(
        "strict",
        json!({"type": "seek", "settings": {"rules": "renju"}, "ref": "a"}),
        "error",
    )
    .await;
    let analyse =
        json!({"type": "analyse", "position": position("a1 b1 c1 d1", "h8", "black"), "ref": "b"});
    talk.ask("strict", analyse, "analysis").await;
    talk.forget(&["lines", "done", "depth", "nodes"]);
    talk.ask(
        "onlooker",
        json!({"type": "hello", "protocol": 1, "onlooker": true}),
        "welcome",
    )
    .await;
    talk.ask("onlooker", json!({"type": "seek"}), "error").await;

    let terms = json!({"name": "Spring", "system": "swiss", "rounds": 3, "settings": {"clock": {"initial": 300}}});
    let made = talk
        .call("POST /api/tournaments", alices_token, terms)
        .await;
    let path = format!("/api/tournaments/{}", made["id"].as_str().unwrap());
    talk.call(&format!("POST {path}/join"), alices_token, Value::Null)
        .await;
    talk.get(&path).await;
    talk.forget(&["version"]);
    talk.get("/api/players?search=al").await;
    talk.get("/api/players/Alice?knows=long_caro").await;
    talk.get("/api/puzzles/daily").await;
    talk.forget(&[
        "id",
        "position",
        "goal",
        "rating",
        "most_moves",
        "moves",
        "plays",
        "themes",
        "date",
        "last",
        "fouls",
    ]);
}
