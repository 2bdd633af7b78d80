//! Stones on a grid, with no notion of turns.

use std::fmt;

use crate::{Colour, Foul, Point, Size, renju};

/// The stones of one colour: a word for each row, a bit for each column.
pub(crate) type Rows = [u32; Size::MAX.get() as usize];

/// A position. It prints as a diagram, with `X` for black and `O` for white.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    stones: [Rows; 2],
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            stones: Default::default(),
        }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on `point`; `None` if it is empty or off the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Colour> {
        Colour::ALL
            .into_iter()
            .find(|&colour| self.holds(point, colour))
    }

    /// Puts a stone on `point`, or clears it. A point off the board is left alone.
    #[inline]
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        if !self.size.contains(point) {
            return;
        }
        for colour in Colour::ALL {
            let row = &mut self.stones[colour as usize][usize::from(point.row())];
            *row &= !(1 << point.column());
            *row |= u32::from(stone == Some(colour)) << point.column();
        }
    }

    /// Why Renju forbids a black stone on `point`; `None` if it does not, or the point is not free.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.is_free(point).then(|| renju::foul(self, point))?
    }

    /// The groups of free points that a symmetry of the stones makes the same move.
    pub fn symmetric_points(&self) -> Vec<Vec<Point>> {
        crate::symmetry::symmetric_groups(self)
    }

    #[inline]
    pub(crate) fn holds(&self, point: Point, colour: Colour) -> bool {
        self.rows(colour)[usize::from(point.row())] >> point.column() & 1 == 1
    }

    /// Whether `point` is on the board and empty.
    #[inline]
    pub(crate) fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    #[inline]
    pub(crate) fn rows(&self, colour: Colour) -> &Rows {
        &self.stones[colour as usize]
    }

    pub(crate) fn is_full(&self) -> bool {
        let stones: u32 = self
            .stones
            .as_flattened()
            .iter()
            .map(|row| row.count_ones())
            .sum();
        stones as usize == self.size.area()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.size.get();
        for row in (0..lines).rev() {
            write!(f, "{:2}", row + 1)?;
            for point in (0..lines).filter_map(|column| Point::new(column, row)) {
                f.write_str(match self.get(point) {
                    Some(Colour::Black) => " X",
                    Some(Colour::White) => " O",
                    None => " .",
                })?;
            }
            writeln!(f)?;
        }
        f.write_str("  ")?;
        ('a'..='z')
            .take(lines.into())
            .try_for_each(|letter| write!(f, " {letter}"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}
