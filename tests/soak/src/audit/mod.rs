//! Compares what the site confirmed with what it has stored. Each finding is a broken promise.

mod outage;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use wuzi_protocol::{Reason, RoomId, RoomView, Rule, Seat};

pub(crate) use self::outage::Outage;
use crate::ledger::{Game, Told};

/// What the site says after its last start.
#[derive(Default)]
pub(crate) struct Stored {
    pub(crate) games: HashMap<RoomId, RoomView>,
    /// By the account's name.
    pub(crate) ratings: HashMap<String, HashMap<Rule, Rating>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub(crate) value: i32,
    pub(crate) games: u64,
}

const UNRATED: Rating = Rating {
    value: 1500,
    games: 0,
};

pub(crate) fn audit(told: &Told, stored: &Stored, outages: &[Outage]) -> Vec<String> {
    let mut findings = Vec::new();
    for (room, game) in &told.games {
        let verdict = match stored.games.get(room) {
            Some(view) => check_moves(game, view).and_then(|()| check_result(game, view)),
            None => Err("a confirmed room is gone".to_owned()),
        };
        findings.extend(verdict.err().map(|fault| format!("{room}: {fault}")));
    }
    findings.extend(miscounted_ratings(stored));
    findings.extend(seekers_paired_twice(told));
    findings.extend(
        outages
            .iter()
            .flat_map(|outage| outage.charged_clocks(told)),
    );
    findings.extend(told.complaints.iter().cloned());
    findings
}

/// Every confirmed move is there once and in order.
fn check_moves(game: &Game, stored: &RoomView) -> Result<(), String> {
    for (&seq, step) in &game.steps {
        let [position] = &step.positions[..] else {
            return Err(format!("different positions were confirmed as seq {seq}"));
        };
        let later_moves = stored.moves.strip_prefix(&position.moves[..]);
        let later_steps = stored.seq.checked_sub(seq);
        match later_moves.zip(later_steps) {
            Some((moves, steps)) if moves.len() as u64 <= steps => {}
            _ => {
                return Err(format!(
                    "the moves confirmed by seq {seq} are not those stored"
                ));
            }
        }
    }
    Ok(())
}

/// Every game has one result, and no fault brought it about.
fn check_result(game: &Game, stored: &RoomView) -> Result<(), String> {
    let result = stored.result.as_ref().ok_or("the game has no result")?;
    if let Some(other) = game.results.iter().find(|told| *told != result) {
        return Err(format!(
            "two results: {other:?} was confirmed, {result:?} is stored"
        ));
    }
    let is_unplayed =
        [Reason::Timeout, Reason::Abandoned, Reason::Aborted].contains(&result.reason);
    if game.is_joined && is_unplayed {
        return Err(format!("the game ended by itself, as {:?}", result.reason));
    }
    // Rated games here have no opening, so two moves mean that both seats have acted.
    let counts =
        stored.settings.rated && result.reason != Reason::Aborted && stored.moves.len() >= 2;
    let follows_result = match (result.rating_changes, result.winner) {
        (Some(changes), Some(winner)) => {
            counts && changes[winner.index()] >= 0 && changes[winner.other().index()] <= 0
        }
        (changes, _) => changes.is_some() == counts,
    };
    if !follows_result {
        return Err(format!(
            "the rating changes do not fit the result: {result:?}"
        ));
    }
    Ok(())
}

/// Each rating is the first one plus the changes of its games, each counted once.
fn miscounted_ratings(stored: &Stored) -> Vec<String> {
    let mut sums = HashMap::new();
    for game in stored.games.values() {
        let changes = game
            .result
            .as_ref()
            .and_then(|result| result.rating_changes);
        for seat in Seat::BOTH.map(Seat::index) {
            if let (Some(changes), Some(player)) = (changes, &game.seats[seat]) {
                let sum = sums
                    .entry((&player.name, game.settings.rule))
                    .or_insert(UNRATED);
                sum.value += changes[seat];
                sum.games += 1;
            }
        }
    }
    let mut findings = Vec::new();
    for (name, ratings) in &stored.ratings {
        for rule in Rule::ALL {
            let shown = ratings.get(&rule).unwrap_or(&UNRATED);
            let sum = sums.get(&(name, rule)).unwrap_or(&UNRATED);
            if shown != sum {
                findings.push(format!(
                    "{name} has {shown:?}, but the games add up to {sum:?}"
                ));
            }
        }
    }
    findings
}

fn seekers_paired_twice(told: &Told) -> Vec<String> {
    let mut seats = HashMap::<_, usize>::new();
    for player in told.games.values().flat_map(|game| &game.players) {
        *seats.entry(player).or_default() += 1;
    }
    let paired_twice = |(id, games): (&String, usize)| {
        let seeks = told.players.get(id)?.seeks.len();
        (seeks > 0 && games > seeks)
            .then(|| format!("player {id} was paired twice: {games} games from {seeks} seeks"))
    };
    seats.into_iter().filter_map(paired_twice).collect()
}
