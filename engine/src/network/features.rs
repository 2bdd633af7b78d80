//! The network's inputs: which rows of weights a line, a rule or a recent stone selects.

use wuzi_rules::Colour;

use crate::board::{CELLS, Cell, Ruleset, STRIDE, Shape, Sight};

/// The rows that describe one colour's sight: its layout, its grade, and its grade again if that
/// colour has forbidden points.
const SIGHT_FEATURES: usize = Sight::LAYOUTS + 2 * Sight::GRADES;
const SHAPES: usize = Shape::ALL.len();
/// The bound of [`line_features`].
pub(crate) const FEATURES: usize = 2 * SIGHT_FEATURES + SHAPES * SHAPES;
/// The bound of [`context`].
pub(crate) const CONTEXTS: usize = 5;
/// Stones further away than this are all alike to the policy.
const FAR: usize = 5;
/// The bound of [`relation`].
pub(crate) const RELATIONS: usize = FAR * FAR + 1;

const ROW: i32 = STRIDE as i32;
/// The offsets of the neighbours that a point hears: straight and diagonal, one step away and two.
pub const RINGS: [[i32; 4]; 4] = [
    [-ROW, -1, 1, ROW],
    [-ROW - 1, -ROW + 1, ROW - 1, ROW + 1],
    [-2 * ROW, -2, 2, 2 * ROW],
    [-2 * ROW - 2, -2 * ROW + 2, 2 * ROW - 2, 2 * ROW + 2],
];

/// The rows whose sum stands for a line, from the side of `viewer`.
pub(crate) fn line_features(
    ruleset: Ruleset,
    pattern: [Sight; 2],
    viewer: Colour,
) -> impl Iterator<Item = usize> {
    let sights =
        [viewer, viewer.other()]
            .into_iter()
            .enumerate()
            .flat_map(move |(side, colour)| {
                let sight = pattern[colour as usize];
                let grade = grade_feature(side, sight);
                let restricted = ruleset.restricts(colour).then_some(grade + Sight::GRADES);
                [side * SIGHT_FEATURES + usize::from(sight.layout), grade]
                    .into_iter()
                    .chain(restricted)
            });
    let [own, enemy] =
        [viewer, viewer.other()].map(|colour| pattern[colour as usize].shape as usize);
    sights.chain([2 * SIGHT_FEATURES + own * SHAPES + enemy])
}

/// The row for a sight's grade; `side` is 0 for the viewer's own sight and 1 for the enemy's.
pub(crate) fn grade_feature(side: usize, sight: Sight) -> usize {
    side * SIGHT_FEATURES + Sight::LAYOUTS + sight.grade()
}

/// Whether a line counts for the value. Bare lines do not, so the board's size does not either.
pub(crate) fn has_stones(pattern: [Sight; 2]) -> bool {
    pattern.iter().any(|sight| sight.stones > 0)
}

/// The kind of game that the side to move is playing.
pub(crate) fn context(ruleset: Ruleset, to_move: Colour) -> usize {
    match ruleset {
        Ruleset::Freestyle => 0,
        Ruleset::Standard => 1,
        Ruleset::Caro | Ruleset::LongCaro => 2,
        Ruleset::Renju => 3 + to_move as usize,
    }
}

/// Where a point lies from a recent stone, the same for all eight symmetries.
#[inline(always)]
pub(crate) fn relation(cell: Cell, stone: Option<Cell>) -> usize {
    /// By the difference of two cells. The grid wraps round, but only between far points.
    static BY_OFFSET: [u8; CELLS] = {
        let (mut table, mut offset) = ([RELATIONS as u8 - 1; CELLS], 0);
        let middle = Cell::from_index(CELLS / 2 + STRIDE / 2);
        while offset < CELLS {
            let (rows, columns) = middle.distances(middle.offset(offset as i32));
            if rows < FAR && columns < FAR {
                let (far, near) = if rows > columns {
                    (rows, columns)
                } else {
                    (columns, rows)
                };
                table[offset] = (far * FAR + near) as u8;
            }
            offset += 1;
        }
        table
    };
    stone.map_or(RELATIONS - 1, |stone| {
        BY_OFFSET[cell.index().wrapping_sub(stone.index()) % CELLS].into()
    })
}
