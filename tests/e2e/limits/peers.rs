//! Peers that are slow, silent or dead.

use futures::SinkExt;
use tokio_tungstenite::tungstenite::Message;

use super::*;

#[tokio::test]
async fn a_spectator_who_never_reads_is_dropped_at_a_mebibyte_and_delays_nobody() {
    const MIB: usize = 1024 * 1024;
    const LINES_BETWEEN_LOOKS: usize = 20;
    let server = Server::with(&["--no-rate-limits"]);
    let mut table = server.table(json!({})).await;
    let mut spectator = server.guest().await;
    spectator.watch(&table.room).await;
    spectator.ask(json!({"type": "ping"}), "pong").await;

    // Each line is answered before the next is sent, so a room that waited would hang here.
    let (line, mut lines, mut line_bytes) = (json!({"text": "\u{1}".repeat(500)}), 0, 0);
    let mut last_heard = Instant::now();
    while server.get("/metrics").text().contains("wuzi_connections 3") {
        // On a slow machine it would otherwise be dropped for its silence first.
        if last_heard.elapsed() > Duration::from_secs(10) {
            let _ = spectator.socket.send(Message::Pong("".into())).await;
            last_heard = Instant::now();
        }
        for _ in 0..LINES_BETWEEN_LOOKS {
            line_bytes = table
                .act(0, "chat", line.clone(), "said")
                .await
                .to_string()
                .len();
        }
        lines += LINES_BETWEEN_LOOKS;
        assert!(
            lines * line_bytes < 64 * MIB,
            "the spectator is never dropped"
        );
    }
    table.play("h8").await;

    // What the kernel had taken still arrives. The rest is what the server held.
    let arrived = rest_of(spectator.socket.get_mut())
        .await
        .matches("\"said\"")
        .count();
    let held = (lines - arrived) * line_bytes;
    assert!((MIB * 9 / 10..MIB * 3 / 2).contains(&held), "{held} bytes");
    let view = server.again(&spectator).await.watch(&table.room).await;
    assert_eq!(view["moves"], json!(["h8"]));
}

/// One test, so that these waits overlap.
#[tokio::test]
async fn whoever_keeps_the_server_waiting_is_dropped_in_the_stated_time() {
    let server = Server::start();
    let Table {
        players: [mut silent, mut awake],
        ..
    } = server.table(json!({})).await;
    tokio::join!(
        takes(10, async {
            let mut wire = Wire::open(&server).await;
            wire.send("GET / HTTP/1.1\r\nhost: wuzi.example\r\n").await;
            rest_of(&mut wire.0).await;
        }),
        takes(10, async {
            let mut wire = Wire::open(&server).await;
            assert_eq!(wire.ask("GET /healthz HTTP/1.1\r\n\r\n").await.0, 200);
            rest_of(&mut wire.0).await;
        }),
        takes(10, async {
            let mut mute = server.socket(&[]).await;
            assert_eq!(mute.expect("closed").await["code"], 1008);
        }),
        takes(30, async {
            let head = "POST /api/position HTTP/1.1\r\ncontent-length: 9\r\n\r\n{";
            let (_, refusal) = Wire::open(&server).await.ask(head).await;
            assert_refusal(&refusal, "bad_message", "did not arrive in time");
        }),
        takes(25, async {
            silent.ask(json!({"type": "ping"}), "pong").await;
            let last_words = rest_of(silent.socket.get_mut()).await;
            assert!(
                last_words.ends_with("pings went unanswered"),
                "{last_words}"
            );
        }),
        // This one only answers pings, which is enough.
        async {
            assert!(awake.expect("presence").await["away"][0].is_object());
            awake.ask(json!({"type": "ping"}), "pong").await;
        },
    );
}

/// Only the lower bound is tight, since a loaded machine may be late but is never early.
async fn takes(seconds: u64, wait: impl Future<Output = ()>) {
    let start = Instant::now();
    wait.await;
    let took = start.elapsed().as_secs();
    assert!(
        (seconds..seconds + 20).contains(&took),
        "{took} s, not {seconds}"
    );
}
