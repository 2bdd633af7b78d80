//! Positions as the network sees them.

use std::sync::{Arc, OnceLock};

use wuzi_rules::{Colour, Point, Rule, Size};

use crate::board::{Board, COLOURS, Cell, DIRECTIONS, Lines, Position, Ruleset};
use crate::network::features::{context, has_stones, line_features, relation};
use crate::network::{BIT, Evaluator};

/// A line that the network can tell from others.
pub struct Pattern {
    /// Whether it counts for the value.
    pub has_stones: bool,
    /// By colour, the rows of weights whose sum stands for it.
    pub features: [Vec<u16>; 2],
}

/// All patterns of a rule, by the number that a [`Spot`] names them with.
pub fn patterns(rule: Rule) -> &'static [Pattern] {
    static TABLES: [OnceLock<Vec<Pattern>>; Ruleset::COUNT] =
        [const { OnceLock::new() }; Ruleset::COUNT];
    let ruleset = Ruleset::from(rule);
    TABLES[ruleset as usize].get_or_init(|| {
        let pattern = |&sights| Pattern {
            has_stones: has_stones(sights),
            features: COLOURS.map(|viewer| {
                let features = line_features(ruleset, sights, viewer);
                features.map(|feature| feature as u16).collect()
            }),
        };
        Lines::of(ruleset).patterns.iter().map(pattern).collect()
    })
}

/// What the network is given of one position.
#[derive(Clone)]
pub struct Inputs {
    pub rule: Rule,
    pub to_move: Colour,
    /// Which bias the hidden layer takes.
    pub context: usize,
    /// The patterns of the empty points that have a stone in sight.
    pub points: Vec<[u16; DIRECTIONS]>,
    /// The points whose signals the candidates may hear, the candidates first.
    pub senders: Vec<Spot>,
    /// The moves that a search would rate.
    pub candidates: Vec<Candidate>,
}

/// An empty point.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Its place in a grid of [`CELLS`](super::CELLS) that wraps round.
    pub cell: u16,
    pub patterns: [u16; DIRECTIONS],
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub point: Point,
    /// To the last stone and the one before it.
    pub relations: [u8; 2],
}

/// Follows a game move by move.
pub struct Reader {
    board: Board,
    position: Position,
    rule: Rule,
}

impl Reader {
    pub fn new(rule: Rule, size: Size) -> Self {
        let (mut board, position) = (Board::new(), Position::empty(rule.into(), size));
        board.load(&position);
        Self {
            board,
            position,
            rule,
        }
    }

    /// `point` must be a free point of the board.
    pub fn play(&mut self, point: Point) {
        self.board.play(point.into());
        self.position.play(point);
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn faces_four(&self) -> bool {
        self.board.faces_four()
    }

    /// `None` if the threats decide so much that a search would not ask the network.
    pub fn inputs(&self) -> Option<Inputs> {
        let board = &self.board;
        if board.faces_four() || board.plain_win().is_some() {
            return None;
        }
        let spot = |cell: Cell| Spot {
            cell: cell.index() as u16,
            patterns: board.patterns(cell),
        };
        let known = patterns(self.rule);
        let sees_stones = |patterns: &[u16; DIRECTIONS]| {
            let mut patterns = patterns.iter();
            patterns.any(|&pattern| known[usize::from(pattern)].has_stones)
        };
        let candidate = |cell: Cell| {
            Some(Candidate {
                point: cell.point()?,
                relations: board.recent().map(|stone| relation(cell, stone) as u8),
            })
        };
        let moves = board.defences().unwrap_or_else(|| board.nearby());
        let others = board.nearby().intersection(&moves.surroundings());
        let others = others.iter().filter(|&cell| !moves.contains(cell));
        let points = board.empty().iter().map(|cell| board.patterns(cell));
        Some(Inputs {
            rule: self.rule,
            to_move: board.to_move(),
            context: context(board.ruleset(), board.to_move()),
            points: points.filter(sees_stones).collect(),
            senders: moves.iter().chain(others).map(spot).collect(),
            candidates: moves.iter().filter_map(candidate).collect(),
        })
    }

    /// The network's log-odds that the mover wins, and its ratings of the candidates of
    /// [`Self::inputs`] as natural logarithms, all in the search's own arithmetic.
    pub fn opinion(&self, network: &super::Network) -> (f32, Vec<f32>) {
        let mut evaluator = Evaluator::new(Arc::clone(&network.0));
        let moves = self.board.defences().unwrap_or_else(|| self.board.nearby());
        let mut ratings = Vec::new();
        evaluator.rate(
            evaluator.instructions(),
            &self.board,
            &moves,
            |_, rating| {
                ratings.push(rating as f32 * std::f32::consts::LN_2 / BIT as f32);
            },
        );
        (evaluator.value(&self.board), ratings)
    }
}
