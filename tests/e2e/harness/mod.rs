//! A server in a process of its own, and clients that wait for events and never for time.

mod accounts;
mod http;
mod player;
mod server;

use std::time::{Duration, Instant};

pub(crate) use serde_json::{Value, json};

pub(crate) use self::accounts::{PASSWORD, bearer, credentials};
pub(crate) use self::http::Answer;
pub(crate) use self::player::{Player, Table};
#[cfg(target_os = "linux")]
pub(crate) use self::server::isolated;
#[cfg(unix)]
pub(crate) use self::server::wuzi_with_ulimit;
pub(crate) use self::server::{Server, wuzi};

/// Only a failing test ever waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// Black makes five in row 8 with the last of these.
pub(crate) const BLACK_WINS: &str = "h8 h9 i8 i9 j8 j9 k8 k9 l8";

/// Repeats a check until it holds, for what the server announces to nobody.
pub(crate) async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds().await {
        assert!(Instant::now() < deadline, "it never came to pass");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// Asserts that `actual` has every field of `expected`, at any depth; it may have more.
#[track_caller]
pub(crate) fn assert_has(actual: &Value, expected: Value) {
    assert!(
        has(actual, &expected),
        "expected at least {expected}\n           but got {actual}"
    );
}

fn has(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(name, value)| actual.get(name).is_some_and(|own| has(own, value))),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual
                    .iter()
                    .zip(expected)
                    .all(|(own, value)| has(own, value))
        }
        _ => actual == expected,
    }
}

/// Runs a test on SQLite, and then on a node with PostgreSQL.
pub(crate) async fn on_both_databases(test: impl AsyncFn(Server)) {
    test(Server::start()).await;
    if let Some(postgres) = wuzi_testbed::Postgres::start_or_skip() {
        test(Server::with(&["--database", &postgres.url()])).await;
    }
}

/// A position of freestyle on 15×15.
pub(crate) fn position(black: &str, white: &str, to_move: &str) -> Value {
    let [black, white] = [black, white].map(|stones| Vec::from_iter(stones.split_whitespace()));
    json!({"rule": "freestyle", "size": 15, "black": black, "white": white, "to_move": to_move})
}
