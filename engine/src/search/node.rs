//! The principal-variation search below the root.

use super::moves::Moves;
use super::score::{self, INFINITE, Score, WON, is_proven, win_at};
use super::table::{Bound, Entry};
use super::window::Window;
use super::{Depth, MAX_PLY, Worker, selectivity};
use crate::board::{Cell, Threat};

/// How many moves that failed before a good one are marked down for it.
const FAILURES_NOTED: usize = 8;

impl Worker {
    /// The score of the position for the side to move. Meaningless once the search has stopped.
    fn node(&mut self, window: Window, depth: Depth) -> Score {
        let ply = self.board.ply();
        self.count_node();
        if let Some(plies) = self.board.plain_win() {
            return win_at(ply + plies);
        }
        if self.stopped || ply >= MAX_PLY || self.board.empty().is_empty() {
            return 0;
        }
        if self.board.faces_four() {
            return self.answer_four(window, depth);
        }
        let is_threatened = self
            .board
            .count(self.board.to_move().other(), Threat::OpenFour)
            > 0;
        let depth = if is_threatened {
            selectivity::under_threat(depth)
        } else {
            depth
        };

        let known = self.recall();
        let estimate = match known {
            Some(entry) if window.is_settled_by(&entry, depth) => return entry.score,
            Some(entry) if depth <= 0 => return entry.estimate,
            Some(entry) => entry.estimate,
            None => score::from_log_odds(self.evaluator.value(&self.board)),
        };
        let margin = selectivity::margin(depth);
        let may_rest = depth <= 0 || (window.is_narrow() && !is_threatened);
        if may_rest && estimate - margin >= window.beta {
            return estimate - margin / 2;
        }

        let leaf = Entry {
            score: estimate,
            bound: Bound::Exact,
            depth: 0,
            estimate,
            best: None,
        };
        // A position is in the table only after its probe for fours.
        if known.is_none()
            && let Some((four, five)) = self.win_by_fours()
        {
            return self.remember(Entry {
                score: win_at(five),
                best: Some(four),
                ..leaf
            });
        }
        if depth <= 0 {
            return self.remember(leaf);
        }
        let mut moves = std::mem::take(&mut self.moves[ply]);
        let entry = self.try_moves(&mut moves, known.unwrap_or(leaf), window, depth);
        self.moves[ply] = moves;
        if self.stopped {
            0
        } else {
            self.remember(entry)
        }
    }

    /// Improves on what is `known` by a search of the moves. None is skipped while all so far lose,
    /// so a proven score is a real proof.
    fn try_moves(&mut self, moves: &mut Moves, known: Entry, asked: Window, depth: Depth) -> Entry {
        let mover = self.board.to_move();
        let defences = self.board.defences();
        let depth = if known.best.is_none() {
            selectivity::unexplored(depth)
        } else {
            depth
        };
        let below = selectivity::depth_after_move(depth, defences.is_some());
        let (mut window, mut best_score, mut best) = (asked, -INFINITE, known.best);
        let mut failures = [None; FAILURES_NOTED];
        moves.begin(known.best);
        while let Some((cell, surprise)) = moves.next(
            &self.board,
            defences.as_ref(),
            &mut self.evaluator,
            &self.history,
        ) {
            let reduction = selectivity::inner_reduction(surprise, below, !window.is_narrow());
            if best_score > -WON
                && selectivity::is_futile(below - reduction, window.alpha - known.estimate)
            {
                break;
            }
            if !self.board.is_allowed(cell, mover) {
                continue;
            }
            let score = if best_score == -INFINITE {
                self.follow(cell, window, below)
            } else {
                self.scout(cell, window, below, reduction)
            };
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(cell));
            }
            if self.stopped || score >= window.beta {
                self.history
                    .reward(mover, cell, failures.into_iter().flatten(), below);
                break;
            }
            if let Some(free) = failures.iter_mut().find(|failure| failure.is_none()) {
                *free = Some(cell);
            }
        }
        let score = match (best_score == -INFINITE, defences) {
            (true, Some(_)) => -win_at(self.board.ply() + 4),
            (true, None) => 0,
            (false, _) => best_score,
        };
        Entry {
            score,
            bound: asked.bound(score),
            depth,
            best,
            ..known
        }
    }

    /// Searches `cell` at less depth and with a narrow window, and properly only if it does well.
    pub(super) fn scout(
        &mut self,
        cell: Cell,
        window: Window,
        depth: Depth,
        reduction: Depth,
    ) -> Score {
        self.play(cell);
        let narrow = window.narrowed().flipped();
        let mut score = -self.node(narrow, depth - reduction);
        if score > window.alpha && reduction > 0 && depth > 0 && !is_proven(score) {
            score = -self.node(narrow, depth);
        }
        if score > window.alpha && score < window.beta {
            score = -self.node(window.flipped(), depth);
        }
        self.board.undo();
        score
    }

    pub(super) fn follow(&mut self, cell: Cell, window: Window, depth: Depth) -> Score {
        self.play(cell);
        let score = -self.node(window.flipped(), depth);
        self.board.undo();
        score
    }

    fn play(&mut self, cell: Cell) {
        self.table.prefetch(self.board.hash_after(cell));
        self.board.play(cell);
    }

    /// What the table knows of this position, with fives counted from the root.
    pub(super) fn recall(&self) -> Option<Entry> {
        let entry = self.table.get(self.board.hash())?;
        Some(Entry {
            score: score::nearer(entry.score, -(self.board.ply() as i32)),
            // Two positions can share a key.
            best: entry.best.filter(|&cell| self.board.empty().contains(cell)),
            ..entry
        })
    }

    fn remember(&mut self, entry: Entry) -> Score {
        let score = score::nearer(entry.score, self.board.ply() as i32);
        self.table.put(self.board.hash(), Entry { score, ..entry });
        entry.score
    }

    /// A forced reply costs no depth.
    fn answer_four(&mut self, window: Window, depth: Depth) -> Score {
        let mut best = -win_at(self.board.ply() + 2);
        for answer in self.board.answers_to_four().into_iter().flatten() {
            if best < window.beta {
                best = best.max(self.follow(
                    answer,
                    Window {
                        alpha: window.alpha.max(best),
                        ..window
                    },
                    depth,
                ));
            }
        }
        best
    }
}
