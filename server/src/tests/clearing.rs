//! What is cleared away as the days pass, and what is not.

use super::*;
use crate::time::{DAY, days};
use crate::{db, game};

const HOUR: Duration = Duration::from_secs(60 * 60);

impl Site {
    async fn clear_away_when_all_have_left(&self, time: Duration) {
        until(|| self.server.online.connections() == 0).await;
        self.clear_away_after(time).await;
    }

    async fn clear_away_after(&self, time: Duration) {
        let then = self.server.db.now() + time;
        self.server.scheduler.ring(then).await.unwrap();
        self.server.sweep(then).await;
    }

    async fn knows(&self, token: &Value) -> bool {
        self.greet(token).await.1["type"] == "welcome"
    }
}

async fn until(is_so: impl Fn() -> bool) {
    let wait = async {
        while !is_so() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(PATIENCE, wait).await.unwrap();
}

#[tokio::test]
async fn a_token_does_not_expire_while_its_socket_is_open() {
    let site = Site::start().await;
    let resident = site.guest().await;
    until(|| site.server.online.connections() == 1).await;
    site.clear_away_after(days(200)).await;
    assert!(site.knows(&resident.token).await);
}

#[tokio::test]
async fn a_guest_who_never_played_goes_after_30_days_and_an_unused_token_after_180() {
    let site = Site::start().await;
    let idler = site.guest().await.token;
    let seated = site.room(json!({})).await.0.token;
    let (mut player, room) = site.room(json!({"ai": 1})).await;
    player.send(json!({"type": "resign", "room": room})).await;
    player.next(&["ended"]).await;
    let veteran = player.token.take();
    drop(player);
    let seats = site.view(&room).await["seats"].take();

    site.clear_away_when_all_have_left(days(30) - HOUR).await;
    assert!(site.knows(&idler).await);
    site.clear_away_when_all_have_left(days(30) + HOUR).await;
    assert!(!site.knows(&idler).await);
    let count = |sql: &mut dyn db::Sql| sql.one::<i64>("SELECT count(*) FROM players", &[]);
    assert_eq!(site.server.db.read(count).await.unwrap(), 2);

    site.clear_away_when_all_have_left(days(180) - HOUR).await;
    assert!(site.knows(&seated).await && site.knows(&veteran).await);
    site.clear_away_when_all_have_left(days(180) + HOUR).await;
    assert!(!site.knows(&veteran).await);
    assert_eq!(site.server.db.read(count).await.unwrap(), 2);
    assert_eq!(site.view(&room).await["seats"], seats);
}

#[tokio::test]
async fn after_a_day_a_room_that_never_began_is_gone_and_a_forsaken_ai_game_has_ended() {
    let site = Site::start().await;
    let (_host, awaited) = site.room(json!({})).await;
    let (_, unused) = site.room(json!({})).await;
    let (mut player, forsaken) = site.room(json!({"ai": 1, "seat": 0})).await;
    player.play(&forsaken, "h8").await;
    player.next(&["moved"]).await;
    drop(player);
    until(|| site.server.games.in_memory() == 1).await;

    site.clear_away_after(DAY - HOUR).await;
    assert_eq!(
        site.server.games.in_memory(),
        1,
        "no room was woken to expire"
    );
    site.clear_away_after(DAY + HOUR).await;
    assert_eq!(site.view(&unused).await["code"], "no_such_room");
    assert_eq!(site.view(&awaited).await["status"], "waiting");
    let result = site.view(&forsaken).await["result"].take();
    assert_eq!(
        (&result["reason"], &result["winner"]),
        (&json!("abandoned"), &json!(1))
    );
}

#[tokio::test]
async fn an_invitation_that_was_called_off_says_so_for_a_day() {
    let site = Site::start().await;
    let (mut host, room) = site.room(json!({})).await;
    host.send(json!({"type": "abort", "room": room})).await;
    host.next(&["ended"]).await;
    for (age, is_filed) in [(DAY - HOUR, true), (DAY + HOUR, false)] {
        site.clear_away_after(age).await;
        let room = room.clone();
        let filed = site.server.db.read(move |sql| game::exists(sql, &room));
        assert_eq!(filed.await.unwrap(), is_filed);
    }
}

#[tokio::test]
async fn a_patient_game_leaves_memory_and_is_called_off_a_month_after_its_last_move() {
    let site = Site::start().await;
    let (mut host, room) = site.room(json!({"patient": true, "seat": 0})).await;
    let mut friend = site.guest().await;
    friend.send(json!({"type": "join", "room": room})).await;
    friend.next(&["room"]).await;
    host.play(&room, "h8").await;
    drop((host, friend));
    until(|| site.server.games.in_memory() == 0).await;

    // As if twenty days had passed, and then somebody had looked in without moving.
    let age = |sql: &mut dyn db::Sql| {
        sql.execute(
            "UPDATE alarms SET due_at = due_at - ?1",
            db::params![days(20)],
        )
    };
    assert_eq!(site.server.db.write([], age).await.unwrap(), 1);
    assert_eq!(site.view(&room).await["status"], "playing");
    until(|| site.server.games.in_memory() == 0).await;

    site.clear_away_after(days(11) - HOUR).await;
    assert_eq!(
        site.server.games.in_memory(),
        0,
        "no room was woken to expire"
    );
    site.clear_away_after(days(11) + HOUR).await;
    assert_eq!(site.view(&room).await["result"]["reason"], "aborted");
}

#[tokio::test]
async fn a_challenge_that_nobody_answers_for_a_week_has_lapsed() {
    let site = Site::start().await;
    let (host, room) = site.room(json!({"patient": true})).await;
    drop((host, site.guest().await));
    until(|| site.server.games.in_memory() == 0).await;
    let into_an_old_challenge = |sql: &mut dyn db::Sql| {
        let log: Vec<u8> = sql.one("SELECT log FROM rooms", &[])?;
        let other = "SELECT players.id FROM players, rooms WHERE players.id != coalesce(first_player, second_player)";
        let invited = sql.one(other, &[])?;
        let log = game::with_other_terms(&log, |terms| {
            terms.invited = Some(invited);
            terms.opened_at -= days(7).as_millis() as i64;
        });
        sql.execute("UPDATE rooms SET log = ?1", db::params![log])
    };
    site.server
        .db
        .write([], into_an_old_challenge)
        .await
        .unwrap();
    // Just after a start, it is spared.
    assert_eq!(site.view(&room).await["status"], "waiting");
    until(|| site.server.games.in_memory() == 0).await;
    site.server.sweep(site.server.db.now()).await;
    // Its alarm may still be that of the invitation which it was.
    site.clear_away_after(days(32)).await;
    // Not by its view, since asking for that would wake the room too.
    let has_ended = |sql: &mut dyn db::Sql| sql.one::<bool>("SELECT count(*) FROM games", &[]);
    let ended = async {
        while !site.server.db.read(has_ended).await.unwrap() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(PATIENCE, ended).await.unwrap();
    assert_eq!(
        site.view(&room).await["result"]["called_off"]["how"],
        "lapsed"
    );
}

#[tokio::test]
async fn a_guest_who_was_reported_is_kept() {
    let site = Site::start().await;
    let token = site.guest().await.token;
    let report = "INSERT INTO reports (made_at, reported, text) SELECT 0, id, 'rude' FROM players";
    site.server
        .db
        .write([], |sql| sql.execute(report, &[]))
        .await
        .unwrap();
    site.clear_away_when_all_have_left(days(31)).await;
    assert!(site.knows(&token).await);
}
