//! Which puzzle comes next. Nothing is drawn by lot, so asking again gives the same one until it
//! has been tried.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use wuzi_engine::puzzle::{Kind, Puzzle};
use wuzi_protocol::PuzzleTheme;
use wuzi_rules::Rule;

use super::attempts::{self, Seen};
use super::catalogue::{CATALOGUE, CROWDED, Entry};
use super::own;
use super::standing::{Day, Standing};
use crate::db::{Result, Sql};
use crate::ids::PlayerId;
use crate::time::Timestamp;

/// After so long a failed puzzle is due again: on the next day's visit, even a somewhat earlier one.
const REST: Duration = Duration::from_secs(16 * 60 * 60);
/// Puzzles are this much easier than the solver is rated, so that most are solved.
const MARGIN: f64 = 50.0;
/// Starting ratings within this many points are as good as each other, which gives variety.
const BAND: f64 = 100.0;
/// Of so many with a fitting starting rating, the one whose present rating fits best is taken.
const SHORTLIST: usize = 4;
/// Below this rating, sparse boards come first.
const BEGINNER: f64 = 1100.0;
const LONG: u8 = 8;

/// The query of `GET /api/puzzles/next`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Wish {
    theme: Option<PuzzleTheme>,
    rule: Option<Rule>,
    /// Whether a failed puzzle that is due may come between the new ones.
    repeats: bool,
}

impl Wish {
    fn admits(self, puzzle: &Puzzle) -> bool {
        let has_theme = match self.theme {
            Some(PuzzleTheme::Fours) => puzzle.kind == Kind::Fours,
            Some(PuzzleTheme::Threes) => puzzle.kind == Kind::Threes,
            Some(PuzzleTheme::Defence) => puzzle.kind == Kind::Defence,
            Some(PuzzleTheme::Trap) => puzzle.kind == Kind::Trap,
            Some(PuzzleTheme::Long) => puzzle.moves >= LONG,
            _ => true,
        };
        has_theme && self.rule.is_none_or(|rule| rule == puzzle.variant.rule())
    }
}

pub(super) fn next(
    sql: &mut dyn Sql,
    wish: Wish,
    player: Option<PlayerId>,
) -> Result<Option<Arc<Entry>>> {
    let is_personal = matches!(wish.theme, Some(PuzzleTheme::Failed | PuzzleTheme::Own));
    let Some(player) = player else {
        // Nothing is known of them, so only chance can give them another.
        let untried =
            (!is_personal).then(|| untried(sql, wish, &Standing::default(), &[], rand::random()));
        return Ok(untried.transpose()?.flatten());
    };
    if wish.theme == Some(PuzzleTheme::Own) {
        return Ok(own::untried(sql, player)?
            .into_iter()
            .find(|entry| wish.admits(&entry.puzzle)));
    }
    let seen = attempts::seen(sql, player)?;
    let failed = if is_personal {
        Vec::from_iter(seen.iter().filter(|seen| seen.comes_back))
    } else if wish.repeats {
        due(&seen, sql.now())
    } else {
        Vec::new()
    };
    let own = if failed.is_empty() {
        Vec::new()
    } else {
        own::all(sql, player)?
    };
    let entries = failed.into_iter().filter_map(|Seen { puzzle, .. }| {
        CATALOGUE
            .find(puzzle)
            .or_else(|| own.iter().find(|entry| entry.id == *puzzle))
    });
    let again = entries.into_iter().find(|entry| wish.admits(&entry.puzzle));
    if again.is_some() || is_personal {
        return Ok(again.cloned());
    }
    let (standing, seed) = (
        Standing::load(sql, player)?,
        uuid::Uuid::from(player).as_u128(),
    );
    untried(sql, wish, &standing, &seen, seed)
}

/// None straight after a repeated one, so that new puzzles come in between.
fn due(seen: &[Seen], now: Timestamp) -> Vec<&Seen> {
    let is_repeat = |last: &Seen| last.at.since(last.tried_at) >= REST && now.since(last.at) < REST;
    let may_repeat = !seen.last().is_some_and(is_repeat);
    let is_due = |seen: &&Seen| may_repeat && seen.comes_back && now.since(seen.at) >= REST;
    Vec::from_iter(seen.iter().filter(is_due))
}

fn untried(
    sql: &mut dyn Sql,
    wish: Wish,
    standing: &Standing,
    seen: &[Seen],
    seed: u128,
) -> Result<Option<Arc<Entry>>> {
    let tried = HashSet::<&str>::from_iter(seen.iter().map(|seen| &*seen.puzzle));
    let (aim, today) = (standing.rating.value - MARGIN, Day::of(sql.now(), 0));
    let daily = &CATALOGUE.daily(today).id;
    let open = CATALOGUE.entries.iter();
    let open = open.filter(|entry| wish.admits(&entry.puzzle) && !tried.contains(&*entry.id));
    let mut ranked = Vec::from_iter(open.map(|entry| {
        let band = ((f64::from(entry.puzzle.rating) - aim).abs() / BAND) as u32;
        let lot =
            BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, seen.len(), &entry.id));
        let is_daunting = aim < BEGINNER && entry.puzzle.stones.len() > CROWDED;
        (
            (entry.id == *daily, band + u32::from(is_daunting), lot),
            entry,
        )
    }));
    ranked.sort_unstable_by_key(|&(rank, _)| rank);
    let mut shortlist = Vec::new();
    for (_, entry) in ranked.into_iter().take(SHORTLIST) {
        let band = (attempts::rating_of(sql, entry)?.value - aim).abs() / (2.0 * BAND);
        shortlist.push((band as u32, entry));
    }
    let best = shortlist.into_iter().min_by_key(|&(band, _)| band);
    Ok(best.map(|(_, entry)| entry.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::days;

    #[test]
    fn a_failed_puzzle_is_due_the_next_day_but_never_two_in_a_row() {
        let (monday, tuesday) = (Timestamp(0), Timestamp(0) + days(1));
        let seen = |puzzle: &str, comes_back, tried_at, at| Seen {
            puzzle: puzzle.to_owned(),
            comes_back,
            at,
            tried_at,
        };
        let first = |seen: &[Seen], now| due(seen, now).first().map(|seen| seen.puzzle.clone());
        let mut all = vec![
            seen("solved", false, monday, monday),
            seen("failed", true, monday, monday),
        ];
        assert_eq!(first(&all, monday + REST / 2), None);
        assert_eq!(first(&all, tuesday).as_deref(), Some("failed"));
        all.push(seen("repeated", false, monday, tuesday));
        assert_eq!(first(&all, tuesday), None);
        all.push(seen("new", false, tuesday, tuesday));
        assert_eq!(first(&all, tuesday).as_deref(), Some("failed"));
    }
}
