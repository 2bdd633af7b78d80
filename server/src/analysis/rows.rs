//! Finds the fours and open threes that a review points at.

use std::collections::BTreeSet;

use wuzi_protocol::{Row, RowKind};
use wuzi_rules::{Board, Colour, Point, Rule};

/// The most urgent row of `colour`.
pub(super) fn threatening(board: &Board, rule: Rule, colour: Colour) -> Option<Row> {
    let mut board = board.clone();
    let free = Vec::from_iter(
        board
            .size()
            .points()
            .filter(|&point| board.get(point).is_none()),
    );
    let row = |kind, stones| Row::builder().kind(kind).stones(stones).build();
    if let Some(stones) = free
        .iter()
        .find_map(|&point| four(&mut board, rule, colour, point))
    {
        return Some(row(RowKind::Four, stones));
    }
    let stones = free
        .iter()
        .find_map(|&point| open_three(&mut board, rule, colour, point, &free))?;
    Some(row(RowKind::OpenThree, stones))
}

/// The stones with which one on `point` would win.
fn four(board: &mut Board, rule: Rule, colour: Colour, point: Point) -> Option<Vec<Point>> {
    board.set(point, Some(colour));
    let five = rule.winning_line(board, point, colour);
    board.set(point, None);
    Some(five?.into_iter().filter(|&stone| stone != point).collect())
}

/// The stones with which one on `point` would make a four that wins at either end.
fn open_three(
    board: &mut Board,
    rule: Rule,
    colour: Colour,
    point: Point,
    free: &[Point],
) -> Option<Vec<Point>> {
    let is_in_reach = |other: &&Point| {
        let (across, up) = (
            point.column().abs_diff(other.column()),
            point.row().abs_diff(other.row()),
        );
        (1..=4).contains(&across.max(up)) && (across == 0 || up == 0 || across == up)
    };
    board.set(point, Some(colour));
    let fours = Vec::from_iter(
        free.iter()
            .filter(is_in_reach)
            .filter_map(|&end| four(board, rule, colour, end)),
    );
    board.set(point, None);
    let mut seen = BTreeSet::new();
    let mut stones = fours
        .into_iter()
        .find(|stones| !seen.insert(BTreeSet::from_iter(stones.clone())))?;
    stones.retain(|&stone| stone != point);
    let is_forbidden =
        rule == Rule::Renju && colour == Colour::Black && board.foul(point).is_some();
    (!is_forbidden).then_some(stones)
}

#[cfg(test)]
mod tests {
    use wuzi_rules::{Setup, Size};

    use super::*;

    fn blacks_row(rule: Rule, black: &str, white: &str) -> Option<(RowKind, String)> {
        let points = |list: &str| {
            list.split_whitespace()
                .map(|at| at.parse().unwrap())
                .collect()
        };
        let setup = Setup::new(points(black), points(white), Colour::White);
        let row = threatening(&setup.board(Size::default()).unwrap(), rule, Colour::Black)?;
        Some((row.kind, row.stones.iter().map(Point::to_string).collect()))
    }

    #[test]
    fn a_four_comes_before_a_three_and_a_closed_three_is_no_threat() {
        let row = |black, white| blacks_row(Rule::Freestyle, black, white);
        assert_eq!(
            row("g8 h8 j8", ""),
            Some((RowKind::OpenThree, "g8h8j8".into()))
        );
        assert_eq!(
            row("g8 h8 j8 a1 b1 d1 e1", ""),
            Some((RowKind::Four, "a1b1d1e1".into()))
        );
        assert_eq!(row("g8 h8 i8", "f8"), None);
        assert_eq!(row("g8 h8 i8", "e8 k8"), None);
    }

    #[test]
    fn a_three_that_only_a_forbidden_move_completes_is_none() {
        let black = "g8 h8 j8 i9 i10 i11";
        assert!(blacks_row(Rule::Freestyle, black, "i12").is_some());
        assert_eq!(blacks_row(Rule::Renju, black, "i12"), None);
    }
}
