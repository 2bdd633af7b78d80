//! The moves that may stop a threatened win by fours.

use wuzi_rules::Colour;

use super::attack::Attack;
use crate::board::{Board, Cell, CellSet, Threat};

/// The allowed moves after which `attack` no longer wins. It wins if the side to move passes.
pub(super) fn defences(board: &mut Board, attack: &Attack) -> Vec<Cell> {
    let defender = board.to_move();
    let mut zone = *board.fours(defender);
    board.pass();
    let is_bounded = add_zone(board, attack, &mut zone);
    board.pass();
    let empty = *board.empty();
    let suspects = if is_bounded {
        zone.intersection(&empty)
    } else {
        empty
    };
    let stops = |&cell: &Cell| board.is_allowed(cell, defender) && !survives(board, cell, attack);
    suspects.iter().filter(stops).collect()
}

/// Both sides' stones to the five, from a move that does not stop `attack`. Empty if the defender
/// has no move at all.
pub(super) fn line_without_defence(board: &mut Board, attack: &Attack) -> Vec<Cell> {
    let (near, empty) = (board.nearby(), *board.empty());
    let mut moves = near.iter().chain(empty.iter());
    let Some(idle) = moves.find(|&cell| board.is_allowed(cell, board.to_move())) else {
        return Vec::new();
    };
    board.play(idle);
    let line = [vec![idle], attack.line(board)].concat();
    board.undo();
    line
}

fn survives(board: &mut Board, defence: Cell, attack: &Attack) -> bool {
    board.play(defence);
    let wins = attack.still_wins(board);
    board.undo();
    wins
}

/// Adds each point on which one more stone of the defender's could bear on `attack`: its own
/// points, the caps of its fives, and what would turn a block into a four. Returns false if a
/// double three is in question, which a stone anywhere may make true or false.
fn add_zone(board: &mut Board, attack: &Attack, zone: &mut CellSet) -> bool {
    let (attacker, ruleset) = (board.to_move(), board.ruleset());
    zone.insert(attack.cell);
    if ruleset.has_caps() {
        board
            .in_line_with(attack.cell)
            .for_each(|cell| zone.insert(cell));
    }
    if attack.is_five {
        return true;
    }
    let mut is_bounded = !(ruleset.restricts(attacker) && board.has_two_threes(attack.cell));
    board.play(attack.cell);
    for five in board.points_with(attacker, Threat::Five) {
        zone.insert(five);
        if !board.is_allowed(five, attacker.other()) {
            board.in_line_with(five).for_each(|cell| zone.insert(cell));
            is_bounded &= board.threat(five, Colour::Black) == Threat::Foul;
        }
    }
    for (answer, next) in &attack.answers {
        zone.insert(*answer);
        board.play(*answer);
        for cell in board.in_line_with(*answer) {
            // A point that the block has made a foul was open to black before it.
            let threat = board.threat(cell, attacker.other());
            if threat >= Threat::Four || threat == Threat::Foul {
                zone.insert(cell);
            }
        }
        is_bounded &= add_zone(board, next, zone);
        board.undo();
    }
    board.undo();
    is_bounded
}
