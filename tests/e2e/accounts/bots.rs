//! Programs as players: through `wuzi bot`, and as `docs/bots.md` shows.

use std::process::{Output, Stdio};

use tempfile::TempDir;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::process::{Child, Command};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::*;

struct Bot {
    process: Child,
    folder: TempDir,
}

impl Bot {
    /// Its engine is ours, except as `faults` says: the arms of a shell's `case` on how many
    /// engines were started before. The first is only tried out.
    fn start(url: &str, flags: &[&str], faults: &str) -> Self {
        let script = format!(
            r#"touch starts; earlier=$(wc -l < starts); echo >> starts
               case $((earlier)) in {faults} esac; exec "$0" engine"#
        );
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::from(wuzi()));
        command
            .args(["bot", "--server", url, "--move-time", "0.05"])
            .args(flags)
            .args(["--", "sh", "-c", &script])
            .arg(wuzi().get_program())
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let process = command.kill_on_drop(true).spawn().unwrap();
        Self { process, folder }
    }

    async fn finish(self) -> Output {
        let output = timeout(PATIENCE, self.process.wait_with_output()).await;
        drop(self.folder);
        output.unwrap().unwrap()
    }
}

/// A person's side of a game against a bot.
struct Match {
    person: Player,
    view: Value,
}

impl Match {
    async fn seek(server: &Server) -> Self {
        let mut person = server.guest().await;
        let seek = json!({"type": "seek", "ai": false, "bots": true});
        let view = person.ask(seek, "room").await;
        Self { person, view }
    }

    /// Follows the game until it is the person's turn, or over.
    async fn wait(&mut self) {
        while self.view["turn"] != self.view["you"] && self.view["status"] == "playing" {
            self.follow().await;
        }
    }

    async fn follow(&mut self) {
        let message = self.person.receive().await;
        match message["type"].as_str().unwrap() {
            "moved" => {
                self.view["moves"]
                    .as_array_mut()
                    .unwrap()
                    .push(message["at"].clone());
                self.view["turn"] = message["turn"].clone();
            }
            "ended" => (self.view["status"], self.view["result"]) = ("ended".into(), message),
            "error" | "closed" => panic!("{message}"),
            _ => {}
        }
    }

    /// Puts a stone where it does no harm, and waits for the reply.
    async fn play(&mut self) {
        self.wait().await;
        let moves = self.view["moves"].as_array().unwrap();
        let mut edges = (1..=15)
            .step_by(2)
            .flat_map(|row| ["a", "o"].map(|side| json!(format!("{side}{row}"))));
        let at = edges.find(|at| !moves.contains(at)).unwrap();
        let play = json!({"type": "play", "room": self.view["room"], "at": at});
        self.person.send(play).await;
        while self.view["turn"] == self.view["you"] {
            self.follow().await;
        }
        self.wait().await;
    }

    async fn lose(&mut self) {
        while self.view["status"] == "playing" {
            self.play().await;
        }
        assert_eq!(self.view["result"]["reason"], "five");
        assert_ne!(self.view["result"]["winner"], self.view["you"]);
    }
}

/// An address that leads to the server, and a way to cut the connection that runs through it.
async fn unreliable_way_to(server: &Server) -> (String, mpsc::Sender<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (address, (cut, mut cuts)) = (server.address.clone(), mpsc::channel(1));
    tokio::spawn(async move {
        while let Ok((mut near, _)) = listener.accept().await {
            let mut far = TcpStream::connect(&address).await.unwrap();
            tokio::select! {
                _ = copy_bidirectional(&mut near, &mut far) => {}
                _ = cuts.recv() => {}
            }
        }
    });
    (url, cut)
}

#[tokio::test]
async fn an_engine_wins_a_game_through_a_takeback_and_a_lost_connection() {
    let server = Server::start();
    let (url, cut) = unreliable_way_to(&server).await;
    let bot = Bot::start(&url, &["--games", "1", "--no-ai"], "");
    // This one has not asked for bots, and so waits on.
    let mut bystander = server.guest().await;
    bystander
        .ask(
            json!({"type": "seek", "ai": false, "settings": {}}),
            "seeking",
        )
        .await;
    let mut lobby = bystander.ask(json!({"type": "watch_lobby"}), "lobby").await;
    while lobby["seeks"].as_array().unwrap().len() < 2 {
        lobby = bystander.expect("lobby").await;
    }
    bystander.send(json!({"type": "cancel_seek"})).await;
    bystander.assert_connected().await;

    let mut game = Match::seek(&server).await;
    let seats = game.view["seats"].as_array().unwrap();
    assert_eq!(seats.iter().filter(|seat| seat["bot"] == true).count(), 1);
    game.play().await;
    game.play().await;
    let before = game.view["moves"].as_array().unwrap().len();
    let takeback = json!({"type": "offer", "room": game.view["room"], "what": "takeback"});
    game.view = game.person.ask(takeback, "room").await;
    assert_eq!(game.view["moves"].as_array().unwrap().len(), before - 2);
    game.play().await;
    cut.send(()).await.unwrap();
    game.lose().await;

    let output = bot.finish().await;
    assert!(
        output.status.success() && output.stdout.ends_with(b": won\n"),
        "{output:?}"
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("reconnecting"));
}

#[tokio::test]
async fn a_bot_stays_for_a_rematch() {
    let server = Server::start();
    let _bot = Bot::start(&server.url(), &["--no-ai"], "");
    let mut game = Match::seek(&server).await;
    game.lose().await;
    let rematch = json!({"type": "offer", "room": game.view["room"], "what": "rematch"});
    game.person.ask(rematch, "rematched").await;
    game.view = game.person.expect("room").await;
    game.lose().await;
}

#[tokio::test]
async fn two_bots_play_through_every_opening_rule() {
    let server = Server::start();
    for opening in [
        "pro",
        "long_pro",
        "swap",
        "swap2",
        "soosyrv8",
        "taraguchi10",
        "swap1",
        "rif",
    ] {
        let flags = [
            "--games",
            "1",
            "--no-ai",
            "--rule",
            "renju",
            "--size",
            "9",
            "--opening",
            opening,
        ];
        // Level 2 keeps the rest of the game short.
        let quick = "*) (echo INFO level 2; cat) | \"$0\" engine; exit;;";
        let bots = [(); 2].map(|()| Bot::start(&server.url(), &flags, quick));
        for bot in bots {
            let output = bot.finish().await;
            let said = String::from_utf8_lossy(&output.stdout);
            let (room, _) = said.lines().last().unwrap().split_once(':').unwrap();
            let view = server.get(&format!("/api/rooms/{room}")).ok();
            assert_eq!(view["settings"]["opening"], opening);
            assert!(
                view["moves"].as_array().unwrap().len() > 8,
                "{view} {output:?}"
            );
        }
    }
}

#[tokio::test]
async fn an_engine_that_hangs_dies_or_cheats_is_started_anew() {
    let server = Server::start();
    let faults = "1) echo OK; exec sleep 60;;
                  2) echo OK; exit;;
                  3) printf 'OK\\n0,0\\n99,99\\n'; exec sleep 60;;";
    let bot = Bot::start(&server.url(), &["--games", "1", "--no-ai"], faults);
    Match::seek(&server).await.lose().await;
    let output = bot.finish().await;
    for words in ["did not move in time", "has exited", "off the board"] {
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(words),
            "{output:?}"
        );
    }
}

#[tokio::test]
async fn the_bot_resigns_for_an_engine_that_never_works_and_names_one_that_cannot_start() {
    let server = Server::start();
    let _bot = Bot::start(&server.url(), &["--no-ai"], "[123]) exit;;");
    let mut game = Match::seek(&server).await;
    if game.view["you"] == 0 {
        game.play().await;
    }
    game.wait().await;
    assert_has(
        &game.view["result"],
        json!({"reason": "resign", "winner": game.view["you"]}),
    );
    Match::seek(&server).await.lose().await;

    let output = Bot::start(
        &server.url(),
        &[],
        "*) echo ERROR too small; exec sleep 60;;",
    )
    .finish()
    .await;
    assert!(!output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("too small"),
        "{output:?}"
    );
}

#[tokio::test]
async fn a_bots_account_takes_challenges_and_resumes_its_game_until_its_token_is_revoked() {
    let server = Server::start();
    let owner = server.register("Stonefish");
    let token = server
        .call(&owner, "POST /api/me/bot-token", credentials(""))
        .ok()["token"]
        .take();
    assert_has(
        &server.me(&owner).ok(),
        json!({"player": {"bot": true}, "has_bot_token": true}),
    );
    for route in [
        "GET /api/me/export",
        "POST /api/me/delete",
        "POST /api/me/bot-token",
    ] {
        server
            .call(&token, route, credentials(""))
            .assert_refused(403, "not_allowed");
    }
    let flags = [
        "--token",
        token.as_str().unwrap(),
        "--rated",
        "--clock",
        "60",
    ];
    let bot = Bot::start(&server.url(), &flags, "");

    let mut person = server.account("alice").await;
    person.send(json!({"type": "watch_lobby"})).await;
    while person.expect("lobby").await["seeks"] == json!([]) {}
    person.send(json!({"type": "unwatch_lobby"})).await;
    let challenge =
        |settings| json!({"type": "challenge", "name": "stonefish", "settings": settings});
    let declined = person.ask(challenge(json!({"size": 19})), "ended").await;
    assert_eq!(declined["reason"], "aborted");
    person.ask(challenge(rated()), "room").await;
    let view = person.expect("room").await;
    let mut game = Match { person, view };
    game.play().await;
    drop(bot);
    let bot = Bot::start(&server.url(), &flags, "");
    game.lose().await;
    assert_eq!(
        server.get("/api/players/Stonefish").ok()["ratings"]["freestyle"]["games"],
        1
    );

    server
        .call(&owner, "DELETE /api/me/bot-token", Value::Null)
        .ok();
    let output = bot.finish().await;
    assert!(!output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("token is unknown"),
        "{output:?}"
    );
    assert_eq!(server.me(&owner).ok()["has_bot_token"], false);
}
