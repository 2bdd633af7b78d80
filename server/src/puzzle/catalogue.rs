//! The built-in puzzles, by id and by day.

use std::sync::{Arc, LazyLock};

use sha2::{Digest, Sha256};
use wuzi_engine::puzzle::{Kind, Puzzle};
use wuzi_protocol::{Diagram, Goal, PuzzleAttempt, RoomId};
use wuzi_rules::{Game, IllegalMove, Move, Point, Setup};

use super::standing::Day;
use crate::db::{self, DbError};

const ID_LENGTH: usize = 8;
/// The puzzle of the day should suit most visitors.
const DAILY_RATINGS: std::ops::Range<u16> = 950..1800;
/// With more stones than this a board is hard for a beginner to take in.
pub(super) const CROWDED: usize = 32;

/// Read when it is first needed, so that no start waits for it.
pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::new);

pub(super) struct Catalogue {
    /// By id, which is an order of chance.
    pub(super) entries: Vec<Arc<Entry>>,
    dailies: Vec<Arc<Entry>>,
}

/// A puzzle under its id.
pub(super) struct Entry {
    pub(super) id: String,
    pub(super) puzzle: Puzzle,
    /// For a player's own, the game that it is from.
    pub(super) room: Option<RoomId>,
}

impl Catalogue {
    fn new() -> Self {
        let entries = Puzzle::built_in().map(|puzzle| Arc::new(Entry::new(puzzle, None)));
        let mut entries = Vec::from_iter(entries);
        entries.sort_unstable_by(|one, other| one.id.cmp(&other.id));
        let suits_all = |Entry { puzzle, .. }: &Entry| {
            DAILY_RATINGS.contains(&puzzle.rating)
                && puzzle.stones.len() <= CROWDED
                && matches!(puzzle.kind, Kind::Fours | Kind::Threes)
        };
        let dailies = Vec::from_iter(entries.iter().filter(|entry| suits_all(entry)).cloned());
        Self { entries, dailies }
    }

    pub(super) fn find(&self, id: &str) -> Option<&Arc<Entry>> {
        let found = self.entries.binary_search_by(|entry| (*entry.id).cmp(id));
        self.entries.get(found.ok()?)
    }

    /// It rests on nothing but the day, so every site and node has the same.
    pub(super) fn daily(&self, Day(day): Day) -> &Arc<Entry> {
        &self.dailies[day.rem_euclid(self.dailies.len() as i64) as usize]
    }
}

impl Entry {
    /// Stored progress names puzzles by this id, so it rests on nothing but what is asked.
    pub(super) fn new(puzzle: Puzzle, room: Option<RoomId>) -> Self {
        let (rule, size) = (puzzle.variant.rule(), puzzle.variant.size().get());
        let stones = String::from_iter(puzzle.stones.iter().map(Point::to_string));
        let hash = Sha256::digest(format!("{rule} {size} {} {stones}", puzzle.kind.name()));
        let digits = hash[..ID_LENGTH / 2]
            .iter()
            .map(|byte| format!("{byte:02x}"));
        Self {
            id: digits.collect(),
            puzzle,
            room,
        }
    }

    pub(super) fn could_be_id(text: &str) -> bool {
        text.len() == ID_LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    pub(super) fn game_after(&self, line: &[Point]) -> Result<Game, IllegalMove> {
        let stones = self.puzzle.stones.iter().chain(line);
        let moves = Vec::from_iter(stones.map(|&at| Move::Place(at)));
        Game::from_moves(self.puzzle.variant, &moves)
    }

    pub(super) fn view(
        &self,
        rating: i32,
        attempt: Option<PuzzleAttempt>,
    ) -> db::Result<wuzi_protocol::Puzzle> {
        let Self { id, puzzle, room } = self;
        let game = self
            .game_after(&[])
            .map_err(|_| DbError::Malformed("a puzzle is no game"))?;
        let position = Diagram::builder()
            .rule(puzzle.variant.rule())
            .size(puzzle.variant.size())
            .setup(Setup::of(game.board(), game.to_place()));
        let view = wuzi_protocol::Puzzle::builder()
            .id(id.clone())
            .position(position.build())
            .maybe_last(puzzle.stones.last().copied())
            .fouls(game.forbidden().into_iter().collect())
            .goal(match puzzle.kind {
                Kind::Fours | Kind::Trap => Goal::Vcf,
                Kind::Threes => Goal::Vct,
                Kind::Defence => Goal::Defend,
            })
            .most_moves(puzzle.most_moves())
            .rating(rating)
            .maybe_attempt(attempt)
            .maybe_room(room.clone());
        Ok(view.build())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::time::Timestamp;

    #[test]
    fn ids_are_distinct_and_do_not_depend_on_a_rating() {
        assert!(
            CATALOGUE
                .entries
                .is_sorted_by(|one, other| one.id < other.id)
        );
        for line in ["renju 15 trap 4 1450 hhigif", "renju 15 trap 5 900 hhigif"] {
            assert_eq!(Entry::new(line.parse().unwrap(), None).id, "a93e5492");
        }
    }

    #[test]
    fn the_daily_one_lasts_its_day_and_does_not_return_for_two_years() {
        const HOUR: i64 = 3_600_000;
        let at = |hour: i64| &CATALOGUE.daily(Day::of(Timestamp(hour * HOUR), 0)).id;
        let mut seen = HashSet::new();
        for midnight in (20_800..20_800 + 730).map(|day| day * 24) {
            assert_eq!(at(midnight), at(midnight + 23));
            assert!(seen.insert(at(midnight)));
        }
    }
}
