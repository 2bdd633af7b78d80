//! Makes the fixture of the version that is about to be released.

pub(super) mod club;
pub(super) mod database;
mod protocol;

use super::transcript::Conversation;
use super::*;

pub(super) const PUSH_SERVICE: &str = "http://127.0.0.1:9";

#[tokio::test]
#[ignore = "writes into the source tree; see tests/fixtures/README.md"]
async fn record_this_release() {
    let release = fixtures().join(env!("CARGO_PKG_VERSION"));
    if release.exists() {
        return eprintln!("{} is there already, and stays", release.display());
    }
    fs::create_dir(&release).unwrap();
    let server = Server::with(&FLAGS);
    protocol::converse(&server)
        .await
        .write(&release.join(PROTOCOL_TRANSCRIPT));

    let contents = database::fill(&release.join(DATABASE)).await;
    let server = serve(&release, "");
    contents
        .read_back(&server)
        .await
        .write(&release.join(DATABASE_TRANSCRIPT));
}

fn hello(token: &Value) -> Value {
    json!({"type": "hello", "protocol": 1, "token": token})
}

/// `h8` is a move, `=white` a choice and `+a1,a2` a proposal. Gives the message, and the type of
/// its answer.
fn action(room: &Value, word: &str) -> (Value, &'static str) {
    match word.split_at(1) {
        ("=", option) => (
            json!({"type": "choose", "room": room, "option": option}),
            "room",
        ),
        ("+", points) => {
            let points: Vec<_> = points.split(',').collect();
            (
                json!({"type": "propose", "room": room, "points": points}),
                "room",
            )
        }
        _ => (json!({"type": "play", "room": room, "at": word}), "moved"),
    }
}
