//! The puzzles found so far, and which sorts are still wanted.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use wuzi_engine::puzzle::{Kind, Puzzle};
use wuzi_rules::Rule;

pub(super) const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

/// For each rule: a kind, a range of moves, and how many such puzzles are wanted.
const SHELVES: [(Kind, RangeInclusive<u8>, usize); 17] = [
    (Kind::Fours, 1..=1, 30),
    (Kind::Fours, 2..=2, 70),
    (Kind::Fours, 3..=3, 150),
    (Kind::Fours, 4..=4, 110),
    (Kind::Fours, 5..=6, 110),
    (Kind::Fours, 7..=9, 60),
    (Kind::Fours, 10..=14, 35),
    (Kind::Fours, 15..=40, 10),
    (Kind::Threes, 1..=4, 90),
    (Kind::Threes, 5..=6, 90),
    (Kind::Threes, 7..=9, 60),
    (Kind::Threes, 10..=14, 25),
    (Kind::Threes, 15..=40, 10),
    (Kind::Defence, 1..=1, 170),
    (Kind::Trap, 1..=1, 50),
    (Kind::Trap, 2..=3, 110),
    (Kind::Trap, 4..=40, 80),
];
/// A defence rated below this is the block of a four, of which a few are enough.
const PLAIN_DEFENCE: u16 = 780;
const PLAIN_DEFENCES: usize = 25;

/// Each stone's place from the corner of the group, and whether it is the solver's.
type Shape = Vec<(i8, i8, bool)>;

#[derive(Default)]
pub(super) struct Stock {
    counts: HashMap<(Rule, usize), usize>,
    plain_defences: HashMap<Rule, usize>,
    shapes: HashSet<Shape>,
}

impl Stock {
    pub(super) fn len(&self) -> usize {
        self.shapes.len()
    }

    pub(super) fn wants_kind(&self, rule: Rule, kind: Kind) -> bool {
        let mut shelves = SHELVES.iter().enumerate();
        shelves.any(|(shelf, (of, _, wanted))| *of == kind && self.count(rule, shelf) < *wanted)
    }

    /// The share of its shelf that is still empty.
    pub(super) fn need(&self, puzzle: &Puzzle) -> f32 {
        shelf(puzzle).map_or(0.0, |shelf| {
            1.0 - self.count(puzzle.variant.rule(), shelf) as f32 / SHELVES[shelf].2 as f32
        })
    }

    /// False if it is not wanted, or if it is a copy of another: turned, mirrored or shifted.
    pub(super) fn add(&mut self, puzzle: &Puzzle) -> bool {
        let (rule, is_wanted) = (puzzle.variant.rule(), self.need(puzzle) > 0.0);
        let is_plain = puzzle.kind == Kind::Defence && puzzle.rating < PLAIN_DEFENCE;
        let plain = self.plain_defences.entry(rule).or_default();
        let Some(shelf) = shelf(puzzle).filter(|_| is_wanted) else {
            return false;
        };
        if (is_plain && *plain >= PLAIN_DEFENCES) || !self.shapes.insert(shape(puzzle)) {
            return false;
        }
        *plain += usize::from(is_plain);
        *self.counts.entry((rule, shelf)).or_default() += 1;
        true
    }

    fn count(&self, rule: Rule, shelf: usize) -> usize {
        self.counts.get(&(rule, shelf)).copied().unwrap_or(0)
    }
}

fn shelf(puzzle: &Puzzle) -> Option<usize> {
    let mut shelves = SHELVES.iter();
    shelves.position(|(kind, moves, _)| *kind == puzzle.kind && moves.contains(&puzzle.moves))
}

/// The same for all symmetric copies.
fn shape(puzzle: &Puzzle) -> Shape {
    let image = |symmetry: u8| {
        let sign = |bit: u8| if symmetry >> bit & 1 == 1 { -1 } else { 1 };
        let stones = puzzle.stones.iter().rev().enumerate().map(|(age, at)| {
            let (x, y) = (at.column() as i8 * sign(0), at.row() as i8 * sign(1));
            let (x, y) = if sign(2) < 0 { (y, x) } else { (x, y) };
            (x, y, age % 2 == 1)
        });
        let mut stones = Vec::from_iter(stones);
        stones.sort_unstable();
        let (left, bottom, _) = stones[0];
        Vec::from_iter(
            stones
                .iter()
                .map(|&(x, y, own)| (x - left, y - bottom, own)),
        )
    };
    (0..8).map(image).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_refused_however_it_is_turned_shifted_or_ordered() {
        let mut stock = Stock::default();
        let mut add =
            |stones| stock.add(&format!("renju 15 fours 3 900 {stones}").parse().unwrap());
        assert!(add("hhhiijik"));
        for copy in ["hhihjiki", "hhhigjgk", "aaabbcbd", "ijikhhhi"] {
            assert!(!add(copy), "{copy}");
        }
        assert!(add("hhhiijil"));
    }

    #[test]
    fn no_built_in_puzzle_is_a_copy_of_another() {
        let mut shapes = HashSet::new();
        for puzzle in Puzzle::built_in() {
            assert!(shapes.insert(shape(&puzzle)), "{puzzle}");
        }
    }
}
