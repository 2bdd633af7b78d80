//! Accounts, and all that comes with one.

// Its faulty engines are shell scripts.
#[cfg(unix)]
mod bots;
mod challenges;
mod cluster;
mod conduct;
mod departures;
mod explorer;
mod history;
mod logins;
mod moderators;
mod notifications;
mod people;
mod puzzles;
mod ratings;
mod registering;
mod slow;
mod studies;
mod tournaments;

use crate::harness::*;

/// The close code for a socket whose session has ended.
const LOGGED_OUT: u16 = 4001;

fn rated() -> Value {
    json!({"rated": true, "clock": {"initial": 600, "increment": 5}})
}

impl Server {
    fn log_in(&self, name: &str) -> Answer {
        self.post("/api/login", &credentials(name))
    }

    fn me(&self, token: &Value) -> Answer {
        self.call(token, "GET /api/me", Value::Null)
    }

    fn delete_account(&self, owner: &Player) {
        self.call(
            owner.token(),
            "POST /api/me/delete",
            json!({"password": PASSWORD}),
        )
        .ok();
    }

    /// What a route gives this player.
    fn read(&self, player: &Player, path: &str) -> Value {
        self.call(player.token(), &format!("GET {path}"), Value::Null)
            .ok()
    }

    /// Runs a subcommand on the server's database: what it printed, or why it failed.
    fn operate(&self, arguments: &[&str]) -> Result<String, String> {
        let mut command = wuzi();
        command
            .args(arguments)
            .arg("--database")
            .arg(self.database_flag());
        let output = command.output().unwrap();
        if output.status.success() {
            Ok(String::from_utf8(output.stdout).unwrap())
        } else {
            Err(String::from_utf8(output.stderr).unwrap())
        }
    }

    /// A game between these two, on connections of its own.
    async fn between(&self, first: &Player, second: &Player, settings: Value) -> Table {
        Table::seat(
            [self.again(first).await, self.again(second).await],
            settings,
        )
        .await
    }
}

impl Player {
    async fn assert_logged_out(&mut self) {
        assert_eq!(self.expect("closed").await["code"], LOGGED_OUT);
    }

    async fn assert_connected(&mut self) {
        self.ask(json!({"type": "ping"}), "pong").await;
    }
}

impl Table {
    /// Plays far enough for the game to count, and gives its `ended`.
    async fn lost_by(&mut self, seat: usize) -> Value {
        self.play("h8 h9").await;
        self.act(seat, "resign", json!({}), "ended").await
    }
}
