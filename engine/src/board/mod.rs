//! The board that the search plays on. For every empty point it knows what a stone of either
//! colour would make there, and keeps that up to date move by move.

mod cell;
mod lines;
mod position;
mod ruleset;
mod shape;
mod sight;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod threat;

use wuzi_rules::Colour;

pub use cell::CELLS;
pub(crate) use cell::{Cell, CellSet, DIRECTIONS, STRIDE, steps_between};
pub(crate) use lines::Lines;
pub use position::Position;
pub(crate) use ruleset::Ruleset;
pub(crate) use shape::Shape;
pub(crate) use sight::Sight;
use threat::Shapes;
pub(crate) use threat::Threat;

use crate::scramble::scramble;

pub(crate) const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];
/// What the hash holds when white is to move.
const WHITE_TO_MOVE: u64 = scramble(u64::MAX);

/// A position with moves that can be played and taken back.
pub(crate) struct Board {
    ruleset: Ruleset,
    lines: &'static Lines,
    squares: Box<[Square; CELLS]>,
    stones: CellSet,
    empty: CellSet,
    to_move: Colour,
    now: Summary,
    /// The summary before each move played since [`Self::load`].
    past: Vec<Summary>,
    journal: Vec<Change>,
    /// In Renju, the same stones on the rules' own board, which judges double threes.
    referee: Option<wuzi_rules::Board>,
}

/// What is known of one point. It stands still while the point is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Square {
    codes: [u32; DIRECTIONS],
    pub(crate) patterns: [u16; DIRECTIONS],
    shapes: [Shapes; 2],
    threats: [Threat; 2],
    is_empty: bool,
}

/// What a move did to one square.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) before: Square,
    pub(crate) cell: Cell,
    direction: u8,
    /// The new pattern along that direction.
    pub(crate) pattern: u16,
}

impl Change {
    /// The pattern that [`Self::pattern`] replaces.
    #[inline(always)]
    pub(crate) fn former_pattern(&self) -> u16 {
        self.before.patterns[usize::from(self.direction) % DIRECTIONS]
    }
}

/// What is known of the whole board: small enough to copy at each move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Summary {
    hash: u64,
    /// By colour, how many empty points hold each threat.
    counts: [[i16; Threat::COUNT]; 2],
    /// By colour, the points that make a four or better.
    fours: [CellSet; 2],
    /// The last stone and the one before it.
    recent: [Option<Cell>; 2],
    journal_length: usize,
}

impl Board {
    pub(crate) fn new() -> Self {
        Self {
            ruleset: Ruleset::Freestyle,
            lines: Lines::of(Ruleset::Freestyle),
            squares: Box::new([Square::default(); CELLS]),
            stones: CellSet::default(),
            empty: CellSet::default(),
            to_move: Colour::Black,
            now: Summary::default(),
            past: Vec::new(),
            journal: Vec::new(),
            referee: None,
        }
    }

    pub(crate) fn load(&mut self, position: &Position) {
        self.ruleset = position.ruleset;
        self.lines = Lines::of(position.ruleset);
        self.referee = position
            .ruleset
            .restricts(Colour::Black)
            .then(|| wuzi_rules::Board::new(position.size));
        self.stones = CellSet::default();
        self.empty = position.size.points().map(Cell::from).collect();
        let variant = (position.ruleset as u64 + 1) << 32 | u64::from(position.size.get());
        self.now = Summary {
            hash: scramble(variant),
            ..Summary::default()
        };
        self.clear_squares();
        for &(point, colour) in &position.stones {
            self.put(point.into(), colour);
            self.journal.clear();
        }
        self.journal.clear();
        self.past.clear();
        self.now.journal_length = 0;
        self.to_move = position.to_move;
        if self.to_move == Colour::White {
            self.now.hash ^= WHITE_TO_MOVE;
        }
    }

    /// Puts a stone of the colour to move on an empty point.
    pub(crate) fn play(&mut self, cell: Cell) {
        self.past.push(self.now);
        self.put(cell, self.to_move);
        self.now.hash ^= WHITE_TO_MOVE;
        self.to_move = self.to_move.other();
    }

    /// Takes back the last [`Self::play`].
    pub(crate) fn undo(&mut self) {
        let (Some(before), Some(cell)) = (self.past.last(), self.now.recent[0]) else {
            return;
        };
        for change in &self.journal[before.journal_length..] {
            self.squares[change.cell.index()] = change.before;
        }
        self.journal.truncate(before.journal_length);
        self.now = *before;
        self.past.pop();
        self.stones.remove(cell);
        self.empty.insert(cell);
        self.tell_referee(cell, None);
        self.to_move = self.to_move.other();
    }

    /// Lets the other colour move next. A second pass takes it back, and must come before the
    /// next [`Self::undo`] of an earlier move.
    pub(crate) fn pass(&mut self) {
        self.now.hash ^= WHITE_TO_MOVE;
        self.to_move = self.to_move.other();
    }

    pub(crate) fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    pub(crate) fn to_move(&self) -> Colour {
        self.to_move
    }

    /// How many moves were played since [`Self::load`].
    pub(crate) fn ply(&self) -> usize {
        self.past.len()
    }

    pub(crate) fn hash(&self) -> u64 {
        self.now.hash
    }

    /// The hash that playing `cell` would lead to.
    pub(crate) fn hash_after(&self, cell: Cell) -> u64 {
        self.now.hash ^ stone_key(cell, self.to_move) ^ WHITE_TO_MOVE
    }

    /// The hash as it was at an earlier ply, or is at this one.
    pub(crate) fn hash_at(&self, ply: usize) -> u64 {
        self.summary_at(ply).hash
    }

    /// What the move from `ply` changed: first its own square, then those in line with it.
    pub(crate) fn changes_from(&self, ply: usize) -> &[Change] {
        &self.journal[self.summary_at(ply).journal_length..self.summary_at(ply + 1).journal_length]
    }

    /// The last stone and the one before it.
    pub(crate) fn recent(&self) -> [Option<Cell>; 2] {
        self.now.recent
    }

    pub(crate) fn empty(&self) -> &CellSet {
        &self.empty
    }

    /// The empty points close enough to a stone to be worth a thought.
    #[inline(always)]
    pub(crate) fn nearby(&self) -> CellSet {
        self.stones.surroundings().intersection(&self.empty)
    }

    pub(crate) fn patterns(&self, cell: Cell) -> [u16; DIRECTIONS] {
        self.squares[cell.index()].patterns
    }

    /// What a stone of `colour` would threaten on an empty point.
    pub(crate) fn threat(&self, cell: Cell, colour: Colour) -> Threat {
        self.squares[cell.index()].threats[colour as usize]
    }

    /// The points on which `colour` makes a four or better.
    pub(crate) fn fours(&self, colour: Colour) -> &CellSet {
        &self.now.fours[colour as usize]
    }

    /// How many points hold exactly this threat, which must be a double three or better.
    pub(crate) fn count(&self, colour: Colour, threat: Threat) -> i16 {
        self.now.counts[colour as usize][threat as usize]
    }

    fn summary_at(&self, ply: usize) -> &Summary {
        self.past.get(ply).unwrap_or(&self.now)
    }

    fn clear_squares(&mut self) {
        self.squares.fill(Square::default());
        for cell in self.empty.iter() {
            self.squares[cell.index()].is_empty = true;
        }
        for cell in self.empty.iter() {
            for direction in 0..DIRECTIONS {
                let room = |sign: i32| {
                    (1..=self.ruleset.reach() as i32)
                        .take_while(|distance| {
                            self.squares[cell.step(direction, sign * distance).index()].is_empty
                        })
                        .count()
                };
                let code = self.lines.empty_code(room(-1), room(1));
                let reading = self.lines.read(code);
                let square = &mut self.squares[cell.index()];
                square.codes[direction] = code;
                square.patterns[direction] = reading.pattern;
                square.shapes =
                    [0, 1].map(|side| square.shapes[side].with(direction, reading.shapes[side]));
            }
        }
    }

    fn put(&mut self, cell: Cell, colour: Colour) {
        let square = &mut self.squares[cell.index()];
        self.journal.push(Change {
            before: *square,
            cell,
            direction: 0,
            pattern: 0,
        });
        square.is_empty = false;
        for side in COLOURS {
            self.now
                .replace_threat(cell, side, square.threats[side as usize], Threat::Nothing);
        }
        self.spread(cell, colour);
        self.stones.insert(cell);
        self.empty.remove(cell);
        self.tell_referee(cell, Some(colour));
        self.now.hash ^= stone_key(cell, colour);
        self.now.recent = [Some(cell), self.now.recent[0]];
        self.now.journal_length = self.journal.len();
    }

    /// Shows a new stone to the empty points along its lines.
    #[inline(always)]
    fn spread(&mut self, stone: Cell, colour: Colour) {
        let lines = self.lines;
        // Gathered without a branch, since which points are empty cannot be predicted.
        let mut empty = 0_u64;
        for (index, ray) in lines.rays.iter().enumerate() {
            empty |= u64::from(self.squares[stone.offset(ray.offset).index()].is_empty) << index;
        }
        let (squares, now) = (&mut *self.squares, &mut self.now);
        self.journal.extend((0..empty.count_ones()).map(|_| {
            let ray = &lines.rays[empty.trailing_zeros() as usize];
            empty &= empty - 1;
            let (cell, direction) = (stone.offset(ray.offset), ray.direction % DIRECTIONS);
            let square = &mut squares[cell.index()];
            let before = *square;
            let code = square.codes[direction] + ray.increments[colour as usize];
            let reading = lines.read(code);
            square.codes[direction] = code;
            square.patterns[direction] = reading.pattern;
            for side in COLOURS {
                let shapes =
                    square.shapes[side as usize].with(direction, reading.shapes[side as usize]);
                square.shapes[side as usize] = shapes;
                let threat = lines.threat(side, shapes);
                let former = std::mem::replace(&mut square.threats[side as usize], threat);
                now.replace_threat(cell, side, former, threat);
            }
            Change {
                before,
                cell,
                direction: direction as u8,
                pattern: reading.pattern,
            }
        }));
    }

    fn tell_referee(&mut self, cell: Cell, stone: Option<Colour>) {
        if let Some(referee) = &mut self.referee
            && let Some(point) = cell.point()
        {
            referee.set(point, stone);
        }
    }
}

fn stone_key(cell: Cell, colour: Colour) -> u64 {
    scramble((cell.index() * 2 + colour as usize) as u64)
}

impl Summary {
    #[inline(always)]
    fn replace_threat(&mut self, cell: Cell, colour: Colour, former: Threat, threat: Threat) {
        // Lesser threats come and go with most moves, and all count as one.
        let [former, threat] = [former, threat].map(|threat| threat.max(Threat::Three));
        if former == threat {
            return;
        }
        let counts = &mut self.counts[colour as usize];
        counts[former as usize] -= 1;
        counts[threat as usize] += 1;
        self.fours[colour as usize].set(cell, threat >= Threat::Four);
    }
}
