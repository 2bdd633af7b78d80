//! Iterative deepening over the moves of the position that was asked about.

use std::time::Instant;

use super::moves::Moves;
use super::score::{self, INFINITE, Score, WON, is_proven, win_at};
use super::selectivity::reduction;
use super::window::Window;
use super::{Depth, Limits, PLY, Worker};
use crate::board::{Cell, CellSet, Threat};
use crate::network::BIT;
use crate::scramble::scramble;

/// How far from the last iteration's score the next is first looked for.
const ASPIRATION: Score = 40;
/// Shallower iterations swing too much for a guess at their score to pay.
const ASPIRATION_DEPTH: Depth = 4 * PLY;

/// A move that has been the best is no greater surprise than this from then on.
const ONCE_BEST: i32 = 2 * BIT;

/// The moves of the position that was asked about, best first.
pub(super) struct Root {
    moves: Vec<RootMove>,
    /// Those of the first moves, each the best of all but the ones before it.
    scores: Vec<Score>,
    /// The plies of the last iteration that was finished.
    pub(super) depth: u32,
}

#[derive(Clone, Copy)]
struct RootMove {
    cell: Cell,
    surprise: i32,
    /// A seeded liking for the move, which makes games vary.
    noise: Score,
}

impl Root {
    /// The moves that have a score, best first.
    pub(super) fn lines(&self) -> impl Iterator<Item = (Cell, Score)> {
        // Where an iteration was cut short, the later scores are older and may be too high.
        let scores = self.scores.iter().scan(INFINITE, |ceiling, &score| {
            *ceiling = score.min(*ceiling);
            Some(*ceiling)
        });
        self.moves.iter().map(|root| root.cell).zip(scores)
    }

    /// Whether every line that is wanted is proven.
    fn is_settled(&self, limits: &Limits) -> bool {
        // No estimate comes within a margin of a proof.
        let wanted = if limits.margin < WON { 1 } else { limits.lines };
        self.scores.len() >= wanted.min(self.moves.len())
            && self.scores.iter().all(|&score| is_proven(score))
    }

    /// Gives the move at `index` its score, and puts it before any with a lower one.
    fn settle(&mut self, index: usize, score: Score) {
        if index == self.scores.len() {
            self.scores.push(score);
        }
        self.scores[index] = score;
        let place = self.scores[..index].partition_point(|&better| better >= score);
        self.scores[place..=index].rotate_right(1);
        self.moves[place..=index].rotate_right(1);
    }

    /// An iteration that stopped after `settled` lines has reordered the other moves, so the rest
    /// of the lines are taken from the `former` one.
    fn fall_back(&mut self, settled: usize, former: &[(Cell, Score)]) {
        self.scores.truncate(settled);
        for &(cell, score) in former {
            let next = self.scores.len();
            let offset = self.moves[next..].iter().position(|root| root.cell == cell);
            if let Some(offset) = offset.filter(|_| next < former.len()) {
                self.moves[next..=next + offset].rotate_right(1);
                self.scores.push(score);
            }
        }
    }
}

impl Worker {
    /// Searches `points`, or all allowed points, ever deeper from `first_depth` plies on.
    pub(super) fn deepen(
        &mut self,
        points: Option<CellSet>,
        first_depth: u32,
        on_depth: &mut dyn FnMut(&mut Self, &Root),
    ) -> Root {
        let mut root = self.root(points);
        let is_forced = root.moves.len() == 1 && !self.limits.needs_score;
        for depth in first_depth..=self.limits.depth {
            if is_forced || root.is_settled(&self.limits) || !self.may_deepen() {
                break;
            }
            let former: Vec<_> = root.lines().collect();
            let settled = self.search_lines(&mut root, depth as Depth * PLY);
            if !self.stopped {
                root.depth = depth;
                on_depth(self, &root);
            } else if former.len() > 1 {
                root.fall_back(settled, &former);
            }
        }
        root
    }

    /// The root before any search: the wins that need none, or else the network's opinion.
    fn root(&mut self, points: Option<CellSet>) -> Root {
        let mut wins = self.immediate_wins();
        wins.retain(|&(cell, _)| points.is_none_or(|points| points.contains(cell)));
        wins.truncate(self.limits.lines);
        let winning = |&(cell, _): &(Cell, usize)| RootMove {
            cell,
            surprise: 0,
            noise: 0,
        };
        let mut root = Root {
            moves: wins.iter().map(winning).collect(),
            scores: wins.iter().map(|&(_, five)| win_at(five)).collect(),
            depth: 0,
        };
        if wins.len() < self.limits.lines {
            let estimate = score::from_log_odds(self.evaluator.value(&self.board));
            let others = self.root_moves(points).into_iter();
            let is_new = |other: &RootMove| wins.iter().all(|&(cell, _)| cell != other.cell);
            root.moves.extend(others.filter(is_new));
            if wins.is_empty() && !root.moves.is_empty() {
                root.scores.push(estimate);
            }
        }
        root
    }

    fn may_deepen(&mut self) -> bool {
        self.check_limits_if_due();
        !self.stopped
            && self
                .limits
                .last_start
                .is_none_or(|last| Instant::now() < last)
    }

    /// Moves that win by fours, with the ply of the five. All fives are among them, since the search
    /// would play on past one.
    fn immediate_wins(&mut self) -> Vec<(Cell, usize)> {
        let all = |threat| self.board.points_with(self.board.to_move(), threat);
        match self.board.plain_win() {
            Some(1) => all(Threat::Five).map(|cell| (cell, 1)).collect(),
            Some(3) => all(Threat::OpenFour).map(|cell| (cell, 3)).collect(),
            _ => self.win_by_fours().into_iter().collect(),
        }
    }

    /// One iteration: the best move, then the best of the rest, and so on. Tells how many lines
    /// it settled.
    fn search_lines(&mut self, root: &mut Root, depth: Depth) -> usize {
        let wanted = self.limits.lines.min(root.moves.len());
        for index in 0..wanted {
            let former = root.scores.get(index).copied();
            if former.is_some_and(|score| score >= WON) {
                continue;
            }
            let floor = match index {
                0 => -WON,
                _ => (root.scores[0] - self.limits.margin).clamp(-WON, WON - 1),
            };
            let Some(score) = self.iterate(&mut root.moves[index..], former, floor, depth) else {
                return index;
            };
            if score <= floor && floor > -WON {
                root.scores.truncate(index);
                return index;
            }
            root.settle(index, score);
            if self.stopped {
                return index + 1;
            }
        }
        wanted
    }

    /// The first of these that holds an allowed move: the blocks of a four, the defences to a
    /// three, the points near a stone, all points.
    fn root_moves(&mut self, points: Option<CellSet>) -> Vec<RootMove> {
        let board = &self.board;
        let mover = board.to_move();
        let blocks = board.answers_to_four().into_iter().flatten();
        let mut blocks: CellSet = blocks
            .chain(board.points_with(mover.other(), Threat::Five))
            .collect();
        if blocks.is_empty() {
            blocks = board.defences().unwrap_or_default();
        }
        let choices = [blocks, board.nearby(), *board.empty()]
            .into_iter()
            .map(|set| {
                let set = points.map_or(set, |points| set.intersection(&points));
                set.iter()
                    .filter(|&cell| board.is_allowed(cell, mover))
                    .collect::<CellSet>()
            });
        let choice = choices
            .into_iter()
            .find(|set| !set.is_empty())
            .unwrap_or_default();

        let (seed, spread) = (
            scramble(self.limits.seed) ^ board.hash(),
            self.limits.noise as u64 + 1,
        );
        let mut moves: Vec<RootMove> = Moves::in_order(board, Some(&choice), &mut self.evaluator)
            .map(|(cell, surprise)| RootMove {
                cell,
                surprise,
                noise: (scramble(seed ^ cell.index() as u64) % spread) as Score,
            })
            .collect();
        moves.sort_by_key(|root| root.surprise - root.noise);
        let hint = self.recall().and_then(|entry| entry.best);
        if let Some(index) = moves.iter().position(|root| Some(root.cell) == hint) {
            moves[..=index].rotate_right(1);
        }
        moves
    }

    /// The score of the best of `moves`, from a window round the `former` one that widens until the
    /// new one is inside, but not below `floor`. `None` if the search stopped before it knew more.
    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        former: Option<Score>,
        floor: Score,
        depth: Depth,
    ) -> Option<Score> {
        let (guess, mut width) = match former {
            Some(score) if depth >= ASPIRATION_DEPTH && !is_proven(score) => {
                (score.max(floor), ASPIRATION)
            }
            _ => (0, 2 * INFINITE),
        };
        let mut window = Window {
            alpha: (guess - width).max(floor),
            beta: (guess + width).min(WON),
        };
        let mut score = None;
        while let Some(found) = self.search_root(moves, window, depth) {
            score = Some(found);
            width *= 2;
            if self.stopped || is_proven(found) {
                break;
            } else if found <= window.alpha && window.alpha > floor {
                window.alpha = (found - width).max(floor);
            } else if found >= window.beta {
                window.beta = (found + width).min(WON);
            } else {
                break;
            }
        }
        score
    }

    /// Brings the best move to the front. `None` if the search stopped before any beat alpha.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        mut window: Window,
        depth: Depth,
    ) -> Option<Score> {
        let (mut best, mut has_improved) = (-INFINITE, false);
        for index in 0..moves.len() {
            let RootMove {
                cell,
                surprise,
                noise,
            } = moves[index];
            // Noise must not blur a proof.
            let shift = |score: Score, by: Score| if is_proven(score) { score } else { score + by };
            let shifted = Window {
                alpha: shift(window.alpha, -noise),
                beta: shift(window.beta, -noise),
            };
            let found = match index {
                0 => self.follow(cell, shifted, depth - PLY),
                _ => self.scout(cell, shifted, depth - PLY, reduction(surprise)),
            };
            if self.stopped {
                return has_improved.then_some(best);
            }
            let found = shift(found, noise);
            // Even below alpha, any hope or delay is better than a proven loss.
            if found > window.alpha || (best <= -WON && found > best) {
                moves[index].surprise = surprise.min(ONCE_BEST);
                moves[..=index].rotate_right(1);
            }
            best = best.max(found);
            if found > window.alpha {
                (window.alpha, has_improved) = (found, true);
            }
            if found >= window.beta {
                break;
            }
        }
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_was_not_searched_again_keeps_its_own_score() {
        let [a, b, c, d] = [100, 101, 102, 103].map(Cell::from_index);
        let unrated = |cell| RootMove {
            cell,
            surprise: 0,
            noise: 0,
        };
        // The new iteration has found c the best, and stopped while it tried d for the second line.
        let mut root = Root {
            moves: [c, d, a, b].map(unrated).into(),
            scores: vec![90, 20, 10],
            depth: 5,
        };
        root.fall_back(1, &[(a, 30), (b, 20), (c, 10)]);
        assert_eq!(Vec::from_iter(root.lines()), [(c, 90), (a, 30), (b, 20)]);
    }
}
