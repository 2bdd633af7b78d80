//! Which fifth moves are the same move in disguise.

use std::collections::BTreeSet;

use crate::{Board, Point};

/// The first two of `points` that a rotation or reflection of the stones maps onto each other.
pub(crate) fn symmetric_pair(board: &Board, points: &[Point]) -> Option<(Point, Point)> {
    let symmetries = symmetries_of(board);
    points.iter().enumerate().find_map(|(index, &later)| {
        let is_twin = |&&earlier: &&Point| {
            symmetries
                .iter()
                .any(|symmetry| symmetry.map(earlier) == Some(later))
        };
        points[..index]
            .iter()
            .find(is_twin)
            .map(|&earlier| (earlier, later))
    })
}

/// Every group of two or more free points that are such pairs, in ascending order.
pub(crate) fn symmetric_groups(board: &Board) -> Vec<Vec<Point>> {
    let symmetries = symmetries_of(board);
    let group_of = |point| {
        let images = symmetries.iter().filter_map(|symmetry| symmetry.map(point));
        BTreeSet::from_iter(images.filter(|&image| board.is_free(image)))
    };
    let groups = BTreeSet::from_iter(board.size().points().map(group_of));
    let groups = groups.into_iter().filter(|group| group.len() > 1);
    groups.map(Vec::from_iter).collect()
}

/// The stones are taken as a shape: its axis need not pass through the centre of the board.
fn symmetries_of(board: &Board) -> Vec<Symmetry> {
    let stones: Vec<Point> = board
        .size()
        .points()
        .filter(|&point| !board.is_free(point))
        .collect();
    let keeps_the_stones = |symmetry: &Symmetry| {
        stones.iter().all(|&stone| {
            symmetry.map(stone).and_then(|image| board.get(image)) == board.get(stone)
        })
    };
    let all = Symmetry::around(&stones).into_iter().flatten();
    all.filter(keeps_the_stones).collect()
}

/// One of the eight symmetries of a square. Coordinates are doubled, since the fixed point may
/// lie between lines.
struct Symmetry {
    fixed: (i16, i16),
    signs: (i16, i16),
    transposes: bool,
}

impl Symmetry {
    /// All eight around the middle of the stones' bounding box, which any symmetry of theirs fixes.
    fn around(stones: &[Point]) -> Option<impl Iterator<Item = Self>> {
        let middle = |coordinate: fn(Point) -> u8| {
            let values = stones.iter().map(|&stone| i16::from(coordinate(stone)));
            Some(values.clone().min()? + values.max()?)
        };
        let fixed = (middle(Point::column)?, middle(Point::row)?);
        let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        Some(signs.flat_map(move |signs| {
            [false, true].map(|transposes| Self {
                fixed,
                signs,
                transposes,
            })
        }))
    }

    /// The image of `point`, unless it falls between lines or beyond every board.
    fn map(&self, point: Point) -> Option<Point> {
        let x = 2 * i16::from(point.column()) - self.fixed.0;
        let y = 2 * i16::from(point.row()) - self.fixed.1;
        let (x, y) = if self.transposes { (y, x) } else { (x, y) };
        let halve = |doubled: i16| u8::try_from(doubled / 2).ok().filter(|_| doubled % 2 == 0);
        Point::new(
            halve(self.fixed.0 + self.signs.0 * x)?,
            halve(self.fixed.1 + self.signs.1 * y)?,
        )
    }
}
