//! Queries about many players, on both databases.

use wuzi_rules::Rule;

use super::*;
use crate::cluster::Cluster;
use crate::db::params;
use crate::db::testing::{FaultyDatabase, on_both_databases};
use crate::ids::PlayerId;
use crate::time::days;

on_both_databases!(
    a_sweep_goes_through_every_page_and_spares_a_guest_whom_a_feature_keeps,
    ratings_that_idleness_has_unsettled_take_no_place_from_settled_ones,
    a_flood_of_changes_leaves_one_and_a_change_during_its_discarding_stays,
);

async fn a_sweep_goes_through_every_page_and_spares_a_guest_whom_a_feature_keeps(
    new_database: impl Fn() -> FaultyDatabase,
) {
    const FEATURE: PersonalData = PersonalData {
        keeps_guest: &["SELECT 1 WHERE players.name = 'kept'"],
        ..personal_data::PERSONAL_DATA
    };
    let database = new_database();
    let db = database.start();
    let filled = db.write([], |sql| {
        let mut names = ["unused"; 1100].into_iter().chain(["kept"]);
        names.try_for_each(|name| players::insert_guest(sql, PlayerId::random(), name))
    });
    filled.await.unwrap();
    let online = Online::new(db.clone(), Cluster::new(db.clone(), None), Enforcement::On);
    let accounts = Accounts::new(
        db.clone(),
        online,
        Enforcement::On,
        Admission::Anyone,
        &[FEATURE],
    );
    accounts.sweep(db.now() + days(31)).await.unwrap();
    let left = db.read(|sql| sql.all::<String>("SELECT name FROM players", params![]));
    assert_eq!(left.await.unwrap(), ["kept"]);
}

async fn ratings_that_idleness_has_unsettled_take_no_place_from_settled_ones(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let db = database.start();
    let leaders = db.write([], |sql| {
        for (name, rating, idle_days) in [("a", 2000.0, 300), ("b", 1900.0, 0), ("c", 1800.0, 0)] {
            let (id, now) = (PlayerId::random(), sql.now());
            sql.execute(
                "INSERT INTO players (id, kind, name, created_at) VALUES (?1, 'account', ?2, 0)",
                params![id, name],
            )?;
            sql.execute(
                "INSERT INTO ratings (player, rule, rating, deviation, volatility, games, played_at)
                 VALUES (?1, 'caro', ?2, 109, 0.06, 20, ?3)",
                params![id, rating, now - days(idle_days)],
            )?;
        }
        leaders::best(sql, Rule::Caro, false, 2)
    });
    let names = Vec::from_iter(leaders.await.unwrap().into_iter().map(|(name, _)| name));
    assert_eq!(names, ["b", "c"]);
}

async fn a_flood_of_changes_leaves_one_and_a_change_during_its_discarding_stays(
    new_database: impl Fn() -> FaultyDatabase,
) {
    let database = new_database();
    let db = database.start();
    let (node, flooder, banned) = (db.node(), PlayerId::random(), PlayerId::random());
    let players = |changes: &[(i64, PlayerId)]| Vec::from_iter(changes.iter().map(|row| row.1));
    let pending = db.write([], move |sql| {
        (0..100).try_for_each(|_| changes::note(sql, flooder))?;
        changes::note(sql, banned)?;
        let read = changes::pending(sql, node)?;
        changes::note(sql, flooder)?;
        changes::discard(sql, &read)?;
        Ok((read, changes::pending(sql, node)?))
    });
    let (read, left) = pending.await.unwrap();
    assert_eq!(players(&read), [flooder, banned]);
    assert_eq!(players(&left), [flooder]);
}
