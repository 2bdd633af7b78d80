//! Points as indices into a 32×32 grid, and sets of them.
//!
//! The grid wraps round and the largest board leaves six rows and columns of it unused, so a walk
//! of five steps from any point needs no test for the edge.

use wuzi_rules::Point;

/// The cells in a row of the grid.
pub(crate) const STRIDE: usize = 32;
/// The number of cells in the grid.
pub const CELLS: usize = STRIDE * STRIDE;
/// Row, column and the two diagonals.
pub(crate) const DIRECTIONS: usize = 4;
pub(super) const STEPS: [i32; DIRECTIONS] =
    [1, STRIDE as i32, STRIDE as i32 + 1, STRIDE as i32 - 1];

/// A place in the grid, on the board or off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % CELLS) as u16)
    }

    /// Always below [`CELLS`], in a way that spares the bounds check.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    pub(crate) const fn row(self) -> usize {
        self.index() / STRIDE
    }

    pub(crate) const fn column(self) -> usize {
        self.index() % STRIDE
    }

    pub(crate) const fn step(self, direction: usize, distance: i32) -> Self {
        self.offset(STEPS[direction] * distance)
    }

    pub(crate) const fn offset(self, cells: i32) -> Self {
        Self::from_index((self.0 as i32 + cells) as usize)
    }

    /// The number of rows and of columns between two cells of a board.
    pub(crate) const fn distances(self, other: Self) -> (usize, usize) {
        (
            self.row().abs_diff(other.row()),
            self.column().abs_diff(other.column()),
        )
    }

    /// Whether two points can be part of one five.
    pub(crate) fn is_in_line_with(self, other: Self) -> bool {
        let (rows, columns) = self.distances(other);
        rows.max(columns) < 5 && (rows == 0 || columns == 0 || rows == columns)
    }

    pub(crate) fn point(self) -> Option<Point> {
        Point::new(self.column() as u8, self.row() as u8)
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::from_index(usize::from(point.row()) * STRIDE + usize::from(point.column()))
    }
}

/// How many steps, straight or diagonal, lead from one point to the other.
pub(crate) fn steps_between(one: Point, other: Point) -> u8 {
    one.row()
        .abs_diff(other.row())
        .max(one.column().abs_diff(other.column()))
}

/// A set of cells: a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet {
    rows: [u32; STRIDE],
    /// A bit for each row that is not empty.
    used: u32,
}

impl CellSet {
    #[inline(always)]
    fn from_rows(rows: [u32; STRIDE]) -> Self {
        let mut used = 0;
        for (row, &bits) in rows.iter().enumerate() {
            used |= u32::from(bits != 0) << row;
        }
        Self { rows, used }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.rows[cell.row()] >> cell.column() & 1 == 1
    }

    pub(crate) fn insert(&mut self, cell: Cell) {
        self.rows[cell.row()] |= 1 << cell.column();
        self.used |= 1 << cell.row();
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        self.set(cell, false);
    }

    /// Inserts or removes, without a branch.
    pub(crate) fn set(&mut self, cell: Cell, member: bool) {
        let row = &mut self.rows[cell.row()];
        *row = *row & !(1 << cell.column()) | u32::from(member) << cell.column();
        self.used = self.used & !(1 << cell.row()) | u32::from(*row != 0) << cell.row();
    }

    #[inline(always)]
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        Self::from_rows(std::array::from_fn(|row| self.rows[row] & other.rows[row]))
    }

    #[inline(always)]
    pub(crate) fn union(&self, other: &Self) -> Self {
        Self {
            rows: std::array::from_fn(|row| self.rows[row] | other.rows[row]),
            used: self.used | other.used,
        }
    }

    /// The cells within two steps of a member, or three along a line.
    #[inline(always)]
    pub(crate) fn surroundings(&self) -> Self {
        const MARGIN: usize = 3;
        let mut padded = [0; STRIDE + 2 * MARGIN];
        padded[MARGIN..MARGIN + STRIDE].copy_from_slice(&self.rows);
        let mut rows = [0; STRIDE];
        for (row, around) in rows.iter_mut().enumerate() {
            let close = padded[row + 1]
                | padded[row + 2]
                | padded[row + 3]
                | padded[row + 4]
                | padded[row + 5];
            let far = padded[row] | padded[row + MARGIN] | padded[row + 2 * MARGIN];
            *around = close | close << 1 | close >> 1 | close << 2 | close >> 2;
            *around |= far | far << MARGIN | far >> MARGIN;
        }
        Self::from_rows(rows)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        let (mut rows_left, mut row, mut bits) = (self.used, 0, 0_u32);
        std::iter::from_fn(move || {
            if bits == 0 {
                if rows_left == 0 {
                    return None;
                }
                row = rows_left.trailing_zeros() as usize;
                rows_left &= rows_left - 1;
                bits = self.rows[row];
            }
            let column = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Cell::from_index(row * STRIDE + column))
        })
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
