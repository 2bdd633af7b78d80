//! Turns a position that is set up with `AB`, `AW`, `AE` and `PL` into moves that lead to it.

use super::syntax::Property;
use super::to_point;
use crate::point::DIRECTIONS;
use crate::record::ReadError;
use crate::record::draft::{Draft, RuleClaim};
use crate::{Board, Colour, Move, Point, Rule, Size};

/// Enough to fill the largest board, clear it and fill it again. A few bytes name a whole rectangle.
const MOST_POINTS: usize = 3 * (Size::MAX.get() as usize).pow(2);
/// After this many stones that could not have been played, no order of the rest is looked for.
const MOST_DEAD_ENDS: usize = 4;

/// The position before a game's first move.
pub(super) struct Setup {
    board: Board,
    /// The stones of each colour, in the file's order.
    stones: [Vec<Point>; 2],
    to_move: Option<Colour>,
    line: Option<usize>,
    points_named: usize,
    dead_ends: usize,
}

impl Setup {
    pub(super) fn changes_stones(property: &Property<'_>) -> bool {
        matches!(&*property.name, "AB" | "AW" | "AE") && !property.value.trim().is_empty()
    }

    pub(super) fn read(properties: &[Property<'_>], size: Size) -> Result<Self, ReadError> {
        let mut setup = Self {
            board: Board::new(size),
            stones: Default::default(),
            to_move: None,
            line: None,
            points_named: 0,
            dead_ends: 0,
        };
        for property in properties {
            if Self::changes_stones(property) {
                setup.line.get_or_insert(property.line);
                setup.change(property)?;
            } else if property.name == "PL" {
                setup.to_move = Some(match property.value.trim() {
                    "B" | "b" | "1" => Colour::Black,
                    "W" | "w" | "2" => Colour::White,
                    _ => return Err(property.error("the player to move is B or W")),
                });
            }
        }
        Ok(setup)
    }

    /// Adds the moves to `draft`. In Renju, passes stand in for the stones that one side lacks.
    pub(super) fn play(
        mut self,
        draft: &mut Draft,
        first_mover: Option<Colour>,
    ) -> Result<(), ReadError> {
        let Some(line) = self.line else {
            return Ok(());
        };
        let [black, white] = self.stones.each_ref().map(Vec::len);
        let by_count = if black > white {
            Colour::White
        } else {
            Colour::Black
        };
        let to_move = first_mover.or(self.to_move).unwrap_or(by_count);
        let length = match to_move {
            Colour::Black => 2 * black.max(white),
            Colour::White => 2 * black.saturating_sub(1).max(white) + 1,
        };
        let rule = match draft.rule {
            RuleClaim::Stated(rule) | RuleClaim::Hinted(rule) => rule,
            RuleClaim::Unstated => Rule::default(),
        };
        let may_pass = rule.allows_passing() && black >= 2 && white >= 1;
        if length != black + white && !may_pass {
            let cause = format!(
                "the set-up has {black} black and {white} white stones with {to_move} to move, \
                 which alternating moves cannot reach"
            );
            return Err(ReadError::on_line(line, cause));
        }

        let mut moves = vec![Move::Pass; length];
        for (index, at) in moves.iter_mut().enumerate().rev() {
            let colour = Colour::of_move(index);
            if index / 2 < self.stones[colour as usize].len() {
                *at = Move::Place(self.take_back(colour, rule, index + 1 == length));
            }
        }
        moves.into_iter().try_for_each(|at| draft.push(at, line))
    }

    /// Applies one value: a point, or a rectangle given by two corners as in `aa:cc`.
    fn change(&mut self, property: &Property<'_>) -> Result<(), ReadError> {
        let corner = |value: &str| {
            to_point(value.trim(), self.board.size()).map_err(|why| property.error(why))
        };
        let (one, other) = property
            .value
            .split_once(':')
            .unwrap_or((property.value, property.value));
        let (one, other) = (corner(one)?, corner(other)?);
        let span = |of: fn(Point) -> u8| of(one).min(of(other))..=of(one).max(of(other));
        self.points_named += span(Point::column).len() * span(Point::row).len();
        if self.points_named > MOST_POINTS {
            return Err(property.error(format!("a set-up names at most {MOST_POINTS} points")));
        }
        let stone = match &*property.name {
            "AB" => Some(Colour::Black),
            "AW" => Some(Colour::White),
            _ => None,
        };
        for column in span(Point::column) {
            for point in span(Point::row).filter_map(|row| Point::new(column, row)) {
                if let Some(new) = stone.filter(|&new| !self.board.holds(point, new)) {
                    self.stones[new as usize].push(point);
                }
                self.board.set(point, stone);
            }
        }
        for colour in Colour::ALL {
            self.stones[colour as usize].retain(|&point| self.board.holds(point, colour));
        }
        Ok(())
    }

    /// Removes a stone that could have been the latest move, as late in the file's order as can
    /// be. If none could, any will do: the judge then names the move that is illegal.
    fn take_back(&mut self, colour: Colour, rule: Rule, is_last_move: bool) -> Point {
        let wins = |board: &Board, point| {
            board
                .get(point)
                .is_some_and(|stone| rule.winning_line(board, point, stone).is_some())
        };
        let stones = &mut self.stones[colour as usize];
        let must_win = is_last_move && stones.iter().any(|&point| wins(&self.board, point));
        let could_be_latest = |&point: &Point| {
            let mut before = self.board.clone();
            before.set(point, None);
            let is_forbidden = rule.has_fouls(colour) && before.foul(point).is_some();
            // Taking a stone away can shorten a six to a five, or unblock a five in Caro.
            let mut neighbours = DIRECTIONS
                .into_iter()
                .flat_map(|way| [-1, 1].map(|steps| point.along(way, steps)))
                .flatten();
            wins(&self.board, point) == must_win
                && !is_forbidden
                && !neighbours.any(|other| wins(&before, other))
        };
        let found = if self.dead_ends < MOST_DEAD_ENDS {
            stones.iter().rposition(could_be_latest)
        } else {
            None
        };
        self.dead_ends += usize::from(found.is_none());
        let point = stones.remove(found.unwrap_or(stones.len() - 1));
        self.board.set(point, None);
        point
    }
}
