//! A board for checking the solver. It knows nothing of the engine, and asks the rules about all.

use wuzi_engine::Position;
use wuzi_rules::{Board, Colour, Point, Rule, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub(super) rule: Rule,
    pub(super) board: Board,
}

impl Grid {
    pub(super) fn new(rule: Rule, size: Size, black: &[Point], white: &[Point]) -> Self {
        let mut board = Board::new(size);
        for (points, colour) in [(black, Colour::Black), (white, Colour::White)] {
            points
                .iter()
                .for_each(|&point| board.set(point, Some(colour)));
        }
        Self { rule, board }
    }

    pub(super) fn position(&self, to_move: Colour) -> Position {
        let size = self.board.size();
        let [black, white] = Colour::ALL.map(|colour| {
            let holds = |&point: &Point| self.board.get(point) == Some(colour);
            size.points().filter(holds).collect::<Vec<_>>()
        });
        Position::new(self.rule, size, &black, &white, to_move).unwrap()
    }

    pub(super) fn with(&self, point: Point, colour: Colour) -> Self {
        let mut next = self.clone();
        next.board.set(point, Some(colour));
        next
    }

    pub(super) fn allows(&self, point: Point, colour: Colour) -> bool {
        let has_fouls = (self.rule, colour) == (Rule::Renju, Colour::Black);
        self.board.get(point).is_none() && !(has_fouls && self.board.foul(point).is_some())
    }

    pub(super) fn moves(&self, colour: Colour) -> impl Iterator<Item = Point> {
        let points = self.board.size().points();
        points.filter(move |&point| self.allows(point, colour))
    }

    pub(super) fn makes_five(&self, point: Point, colour: Colour) -> bool {
        self.board.get(point).is_none()
            && self.rule.winning_line(&self.board, point, colour).is_some()
    }

    /// The points on which `colour` wins at once.
    pub(super) fn fives(&self, colour: Colour) -> Vec<Point> {
        let points = self.board.size().points();
        points
            .filter(|&point| self.makes_five(point, colour))
            .collect()
    }

    /// Those of them that are in line with a stone.
    pub(super) fn fives_through(&self, stone: Point, colour: Colour) -> Vec<Point> {
        let points = self.in_line_with(stone);
        points
            .filter(|&point| self.makes_five(point, colour))
            .collect()
    }

    /// The points up to five steps from `origin` along its lines.
    pub(super) fn in_line_with(&self, origin: Point) -> impl Iterator<Item = Point> {
        let lines = [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter();
        let steps = lines.flat_map(|(x, y)| (-5..=5).map(move |step: i8| (x * step, y * step)));
        let points = steps
            .filter(|&step| step != (0, 0))
            .filter_map(move |(x, y)| {
                let column = origin.column().checked_add_signed(x)?;
                Point::new(column, origin.row().checked_add_signed(y)?)
            });
        points.filter(|&point| self.board.size().contains(point))
    }
}
