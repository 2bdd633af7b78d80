//! What the threats on the board decide without a search: short wins, and the only defences.

use wuzi_rules::Colour;

use super::lines::Neighbour;
use super::{Board, Cell, CellSet, DIRECTIONS, Shape, Threat};

impl Board {
    /// Whether `colour` may play on an empty point.
    pub(crate) fn is_allowed(&self, cell: Cell, colour: Colour) -> bool {
        let (Some(referee), Colour::Black) = (&self.referee, colour) else {
            return true;
        };
        match self.threat(cell, colour) {
            Threat::Foul => false,
            Threat::DoubleThree | Threat::FourThree | Threat::OpenFour => {
                !self.has_two_threes(cell)
                    || cell
                        .point()
                        .is_some_and(|point| referee.foul(point).is_none())
            }
            _ => true,
        }
    }

    /// Whether it takes more than the lines through a point to tell if black may play there.
    pub(crate) fn has_two_threes(&self, cell: Cell) -> bool {
        self.squares[cell.index()].shapes[Colour::Black as usize].count(Shape::OpenThree) >= 2
    }

    /// The empty points that can be part of a five through `cell`, or stand at its end.
    pub(crate) fn in_line_with(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let cells = self
            .lines
            .rays
            .iter()
            .map(move |ray| cell.offset(ray.offset));
        cells.filter(|other| self.squares[other.index()].is_empty)
    }

    /// The allowed points on which `colour` makes exactly `threat`, a four or better.
    pub(crate) fn points_with(&self, colour: Colour, threat: Threat) -> impl Iterator<Item = Cell> {
        self.fours(colour).iter().filter(move |&cell| {
            self.threat(cell, colour) == threat && self.is_allowed(cell, colour)
        })
    }

    /// A point on which the side to move makes five.
    pub(crate) fn five(&self) -> Option<Cell> {
        if self.count(self.to_move, Threat::Five) == 0 {
            return None;
        }
        self.points_with(self.to_move, Threat::Five).next()
    }

    /// Whether the opponent has a five to make.
    pub(crate) fn faces_four(&self) -> bool {
        self.count(self.to_move.other(), Threat::Five) > 0
    }

    /// In how many plies the side to move makes five, where the threats alone prove that it does.
    pub(crate) fn plain_win(&self) -> Option<usize> {
        let mover = self.to_move;
        let has = |threat| self.count(mover, threat) > 0;
        if has(Threat::Five) {
            return Some(1);
        }
        if self.faces_four() {
            return None;
        }
        let restricted = self.ruleset.restricts(mover);
        if has(Threat::OpenFour)
            && (!restricted || self.points_with(mover, Threat::OpenFour).next().is_some())
        {
            return Some(3);
        }
        let unanswerable = !restricted && self.fours(mover.other()).is_empty();
        (unanswerable && (has(Threat::FourThree) || has(Threat::DoubleThree))).then_some(5)
    }

    /// A move that starts the [`Self::plain_win`], and the plies to its five.
    pub(crate) fn plain_winning_move(&self) -> Option<(Cell, usize)> {
        let plies = self.plain_win()?;
        let first = |threat| self.points_with(self.to_move, threat).next();
        let cell = match plies {
            1 => first(Threat::Five),
            3 => first(Threat::OpenFour),
            _ => first(Threat::FourThree).or_else(|| {
                let mut empty = self.empty.iter();
                empty.find(|&cell| self.threat(cell, self.to_move) == Threat::DoubleThree)
            }),
        };
        Some((cell?, plies))
    }

    /// What a player who faces a four would play: an answer, or else one of its points in vain.
    /// `None` if those are forbidden.
    pub(crate) fn block(&self) -> Option<Cell> {
        let fives = self.points_with(self.to_move.other(), Threat::Five);
        let mut blocks = self.answers_to_four().into_iter().flatten().chain(fives);
        blocks.find(|&cell| self.is_allowed(cell, self.to_move))
    }

    /// The moves that may stop the opponent's five: its point and, in Caro, its open end.
    pub(crate) fn answers_to_four(&self) -> [Option<Cell>; 2] {
        let attacker = self.to_move.other();
        let Some(five) = self.points_with(attacker, Threat::Five).next() else {
            return [None; 2];
        };
        if self.ruleset.has_caps() {
            let mut caps = self.spoilers(five, Threat::Five);
            caps.remove(five);
            return [Some(five), caps.iter().next()];
        }
        let stoppable =
            self.count(attacker, Threat::Five) == 1 && self.is_allowed(five, self.to_move);
        [stoppable.then_some(five), None]
    }

    /// If the opponent threatens to win with an open four or a four-three, the moves that do not
    /// lose to it at once. Some may be forbidden.
    pub(crate) fn defences(&self) -> Option<CellSet> {
        let attacker = self.to_move.other();
        let mut defences: Option<CellSet> = None;
        let mut require = |set: CellSet| {
            defences = Some(defences.map_or(set, |so_far| so_far.intersection(&set)));
        };
        if self.count(attacker, Threat::OpenFour) > 0 {
            for cell in self.points_with(attacker, Threat::OpenFour) {
                require(self.spoilers(cell, Threat::OpenFour));
            }
        } else if self.count(attacker, Threat::FourThree) > 0
            && !self.ruleset.restricts(attacker)
            && !self.ruleset.has_caps()
        {
            self.points_with(attacker, Threat::FourThree)
                .filter_map(|cell| self.defences_to_four_three(cell))
                .for_each(require);
        }
        defences.map(|set| set.union(self.fours(self.to_move)))
    }

    /// A four-three fails if it is spoilt, or if the block of its four makes a four in return.
    fn defences_to_four_three(&self, cell: Cell) -> Option<CellSet> {
        let (defender, attacker) = (self.to_move, self.to_move.other());
        let shapes = self.squares[cell.index()].shapes[attacker as usize];
        let direction = (0..DIRECTIONS).find(|&direction| shapes.get(direction) == Shape::Four)?;
        let (block, _) = self
            .empty_neighbours(cell, direction)
            .find(|(_, neighbour)| {
                self.shapes_after(cell, direction, neighbour, attacker)[attacker as usize]
                    == Shape::Five
            })?;
        if self.threat(block, defender) >= Threat::Four {
            return None;
        }
        let mut defences = self.spoilers(cell, Threat::FourThree);
        let shapes = self.squares[block.index()].shapes[defender as usize];
        for direction in
            (0..DIRECTIONS).filter(|&direction| shapes.get(direction) >= Shape::ClosedThree)
        {
            for (support, neighbour) in self.empty_neighbours(block, direction) {
                if self.shapes_after(block, direction, neighbour, defender)[defender as usize]
                    >= Shape::Four
                {
                    defences.insert(support);
                }
            }
        }
        Some(defences)
    }

    /// The moves after which the opponent's threat on `cell` is less than `threat`.
    fn spoilers(&self, cell: Cell, threat: Threat) -> CellSet {
        let attacker = self.to_move.other();
        let shapes = self.squares[cell.index()].shapes[attacker as usize];
        let mut spoilers = CellSet::default();
        spoilers.insert(cell);
        for direction in
            (0..DIRECTIONS).filter(|&direction| shapes.get(direction) >= Shape::OpenThree)
        {
            for (spoiler, neighbour) in self.empty_neighbours(cell, direction) {
                let shape =
                    self.shapes_after(cell, direction, neighbour, self.to_move)[attacker as usize];
                if self.lines.threat(attacker, shapes.with(direction, shape)) < threat {
                    spoilers.insert(spoiler);
                }
            }
        }
        spoilers
    }

    fn empty_neighbours(
        &self,
        cell: Cell,
        direction: usize,
    ) -> impl Iterator<Item = (Cell, &Neighbour)> {
        self.lines
            .neighbours
            .iter()
            .map(move |neighbour| (cell.step(direction, neighbour.distance), neighbour))
            .filter(|(other, _)| self.squares[other.index()].is_empty)
    }

    /// Both colours' shapes at `cell` if a stone of `colour` stood on its neighbour.
    fn shapes_after(
        &self,
        cell: Cell,
        direction: usize,
        neighbour: &Neighbour,
        colour: Colour,
    ) -> [Shape; 2] {
        let code = self.squares[cell.index()].codes[direction] + neighbour.inward[colour as usize];
        self.lines.read(code).shapes
    }
}
