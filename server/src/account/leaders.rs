//! The best ratings under a rule, read from the top of an index.

use std::time::Duration;

use wuzi_rules::Rule;

use super::Rating;
use crate::db::{Result, Sql, params};
use crate::time::{Timestamp, days};

/// How long a player stays listed after their last rated game.
const ACTIVE: Duration = days(365);

/// Names and ratings of people, or of bots: the best first, and the provisional after all others.
pub(crate) fn best(
    sql: &mut dyn Sql,
    rule: Rule,
    bots: bool,
    most: usize,
) -> Result<Vec<(String, Rating)>> {
    let [settled, provisional] = selects(most);
    let mut page = |select, skipped: usize| -> Result<Vec<(String, Rating)>> {
        let now = sql.now();
        let rows: Vec<(_, _, _, _, _, Timestamp)> = sql.all(
            select,
            params![rule.name(), bots, now - ACTIVE, skipped as i64],
        )?;
        let leader = |(name, value, deviation, volatility, games, played_at)| {
            let rating = Rating {
                value,
                deviation,
                volatility,
                games,
                idle_days: 0,
            };
            (name, rating.after_idling(now.since(played_at)))
        };
        Ok(rows.into_iter().map(leader).collect())
    };
    // A rating that was settled may have become provisional again through idleness.
    let mut leaders = Vec::new();
    loop {
        let more = page(&settled, leaders.len())?;
        let is_last = more.len() < most;
        leaders.extend(more);
        let still_settled = leaders
            .iter()
            .filter(|(_, rating)| !rating.shown().provisional);
        if is_last || still_settled.count() >= most {
            break;
        }
    }
    leaders.extend(page(&provisional, 0)?);
    leaders.sort_by(|(_, one), (_, other)| {
        let by_certainty = one.shown().provisional.cmp(&other.shown().provisional);
        by_certainty.then(other.value.total_cmp(&one.value))
    });
    leaders.truncate(most);
    Ok(leaders)
}

/// For the ratings that were settled when last changed, and for the others.
fn selects(most: usize) -> [String; 2] {
    let (deviation, games) = (Rating::SETTLED_DEVIATION, Rating::SETTLED_GAMES);
    // Word for word the conditions of the two indexes.
    [
        format!("(deviation <= {deviation} OR games >= {games})"),
        format!("deviation > {deviation} AND games < {games}"),
    ]
    .map(|certainty| {
        format!(
            "SELECT name, rating, deviation, volatility, games, played_at
             FROM ratings JOIN players ON id = player
             WHERE rule = ?1 AND ratings.bot = ?2 AND {certainty}
             AND played_at > ?3 AND kind = 'account' AND banned = 0
             ORDER BY rating DESC LIMIT {most} OFFSET ?4",
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::testing::plan;

    #[test]
    fn a_leaderboard_is_read_from_an_index_and_needs_no_sorting() {
        assert_eq!(
            plan(&selects(100), params!["caro", true, 0, 0]),
            [
                "SEARCH ratings USING INDEX settled_ratings (rule=? AND bot=?)",
                "SEARCH players USING PRIMARY KEY (id=?)",
                "SEARCH ratings USING INDEX provisional_ratings (rule=? AND bot=?)",
                "SEARCH players USING PRIMARY KEY (id=?)",
            ]
        );
    }
}
