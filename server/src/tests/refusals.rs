//! After `error` nothing has changed: the room's own simulation shows that of its decisions, and
//! this one of all that its task does around them.

use std::collections::BTreeSet;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

const ROOMS: u64 = 12;
const MESSAGES: usize = 120;

#[tokio::test]
async fn no_refused_message_changes_what_anyone_sees_of_its_room() {
    let (site, mut codes) = (Site::with(&["--no-rate-limits"]).await, BTreeSet::new());
    for seed in 0..ROOMS {
        let rng = &mut StdRng::seed_from_u64(seed);
        // Patient, so that no countdown in the view changes by itself.
        let create = json!({"patient": true, "seat": 0, "settings": {"size": 5}});
        let (host, room) = site.room(create).await;
        let mut clients = [host, site.guest().await, site.guest().await];
        let look = async || site.server.games.inspect(&room).await.unwrap().view;
        for _ in 0..MESSAGES {
            let (before, mut message) = (look().await, any_message(rng));
            message["room"] = json!(room);
            let client = &mut clients[rng.random_range(0..3)];
            client.send(message.clone()).await;
            // The room has the message by the first pong, and has answered it by the second.
            let mut refusal = client.refusal_before_pong().await;
            let after = look().await;
            refusal = refusal.or(client.refusal_before_pong().await);
            if let Some(code) = refusal {
                assert_eq!(before, after, "seed {seed}: {message} got {code}");
                codes.insert(code);
            }
        }
    }
    assert!(codes.len() >= 10, "too few kinds of refusal: {codes:?}");
}

fn any_message(rng: &mut StdRng) -> Value {
    let what = ["draw", "takeback", "rematch"].choose(rng);
    let at = ["a1", "b2", "c3", "d4", "e5", "a5", "b4", "f6", "pass"].choose(rng);
    let plain = [
        "join",
        "join",
        "watch",
        "unwatch",
        "step_away",
        "claim",
        "hint",
    ]
    .choose(rng);
    match rng.random_range(0..100) {
        0 => json!({"type": "resign"}),
        1..35 => json!({"type": plain}),
        35..45 => json!({"type": "offer", "what": what}),
        45..55 => json!({"type": "answer", "what": what, "accept": rng.random_bool(0.3)}),
        55..60 => json!({"type": "chat", "text": (["", "hi"].choose(rng))}),
        60..65 => json!({"type": "play", "at": at, "after": 0}),
        _ => json!({"type": "play", "at": at}),
    }
}

impl Client {
    async fn refusal_before_pong(&mut self) -> Option<String> {
        self.send(json!({"type": "ping"})).await;
        let answer = self.next(&["error", "pong"]).await;
        let code = answer["code"].as_str()?.to_owned();
        self.next(&["pong"]).await;
        Some(code)
    }
}
