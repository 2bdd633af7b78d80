//! Wins by threats (VCT): a depth-first proof-number search.
//!
//! A position's *proof number* estimates the work left to prove it won. The attacker tries the move
//! with the lowest, and the defender the one with the highest. The search stays below a move until
//! its number passes that of the next best. Stones are only ever added, so there are no cycles.

use std::collections::HashMap;

use wuzi_rules::Colour;

use super::attack::line_of_unstoppable_four;
use super::defences::{defences, line_without_defence};
use super::fours::{Fours, Outcome, Reach};
use super::graph::{Attacks, Defences, Edge, Node, Status, UNVISITED};
use super::guide::Guide;
use crate::board::{Board, Cell, CellSet};

/// About what a position takes in memory, with its moves and its share of the map.
const NODE_BYTES: usize = 256;
/// How many more of the attacker's moves are taken up at a time.
const WIDENING: usize = 8;
/// How many times further each new pass looks for the win by fours behind a threat.
const REACH_GROWTH: u64 = 16;

/// The nodes for each look for a win by fours in the first pass.
const FIRST_REACH: Reach = Reach::connected(200);

/// What a move of the attacker's adds to the proof number, and what each bit of its surprise does.
const MOVE_COST: f32 = 10.0;
const COST_PER_SURPRISE: f32 = 10.0;
/// What each bit of doubt in the attacker's chances adds to the moves that are not yet visited.
const PROOF_PER_DOUBT: f32 = 20.0;
/// A move is kept to until it is worse than the next best by a quarter and this much more, which
/// saves going back and forth between the two.
const PATIENCE: u32 = 30;

pub(super) struct Threats {
    nodes: HashMap<u64, Node>,
    most_nodes: usize,
    pub(super) guide: Guide,
    attacker: Colour,
    reach: Reach,
    /// Whether a move was taken for no threat without a proof of that.
    has_guessed: bool,
}

impl Threats {
    pub(super) fn new(memory_bytes: usize) -> Self {
        Self {
            nodes: HashMap::new(),
            most_nodes: memory_bytes / NODE_BYTES,
            guide: Guide::new(),
            attacker: Colour::Black,
            reach: Reach::ALL,
            has_guessed: false,
        }
    }

    pub(super) fn forget(&mut self) {
        self.nodes.clear();
    }

    /// The winning line, if the last search proved one for the side to move.
    pub(super) fn proven(&self, board: &Board) -> Option<&[Cell]> {
        match self.nodes.get(&board.hash())? {
            Node::Won(line) if board.to_move() == self.attacker => Some(line),
            _ => None,
        }
    }

    /// A win counts however it was found. A failure counts only if no threat can have been missed,
    /// and otherwise the search starts again with a longer reach.
    pub(super) fn solve(&mut self, board: &mut Board, fours: &mut Fours) -> Outcome<Vec<Cell>> {
        (self.attacker, self.reach) = (board.to_move(), FIRST_REACH);
        loop {
            self.has_guessed = false;
            match self.visit(board, fours, u32::MAX) {
                Status::Won(line) => return Outcome::Won(line),
                Status::Lost if !self.has_guessed => return Outcome::Lost,
                Status::Lost if !self.must_stop(fours) => {}
                _ => return Outcome::Unknown,
            }
            self.nodes.retain(|_, node| matches!(node, Node::Won(_)));
            self.reach = Reach {
                nodes: self.reach.nodes.saturating_mul(REACH_GROWTH),
                ..Reach::ALL
            };
        }
    }

    /// Works on the position until it is solved or its proof number reaches `threshold`.
    fn visit(&mut self, board: &mut Board, fours: &mut Fours, threshold: u32) -> Status {
        fours.budget.count_node();
        let mut node = match self.nodes.remove(&board.hash()) {
            Some(node) => node,
            None if board.to_move() == self.attacker => self.expand_attack(board, fours),
            None => self.expand_defence(board, fours),
        };
        while node.proof().is_some_and(|proof| proof < threshold) && !self.must_stop(fours) {
            let solved = match &mut node {
                Node::Attack(attacks) => self.attack(board, fours, attacks, threshold),
                Node::Defence(defences) => self.defend(board, fours, defences, threshold),
                Node::Won(_) | Node::Lost => None,
            };
            node = solved.unwrap_or(node);
        }
        let status = match &node {
            Node::Won(line) => Status::Won(line.clone()),
            open => open.proof().map_or(Status::Lost, Status::Open),
        };
        self.nodes.insert(board.hash(), node);
        status
    }

    /// One step below the attacker's most promising move. Returns the position's node if that
    /// solves it.
    fn attack(
        &mut self,
        board: &mut Board,
        fours: &mut Fours,
        attacks: &mut Attacks,
        threshold: u32,
    ) -> Option<Node> {
        attacks.edges.sort_by_key(Edge::total);
        let next_best = attacks.edges.get(1).map_or(u32::MAX, Edge::total);
        let next_best = next_best.min(attacks.untried_proof);
        let Some(edge) = attacks
            .edges
            .first_mut()
            .filter(|edge| edge.total() <= next_best)
        else {
            self.widen(board, attacks);
            return attacks.is_exhausted().then_some(Node::Lost);
        };
        let patience = next_best.saturating_add(next_best / 4 + PATIENCE);
        match self.follow(
            board,
            fours,
            edge,
            threshold.min(patience) - u32::from(edge.cost),
        ) {
            Status::Won(line) => return Some(Node::Won(line)),
            Status::Lost => drop(attacks.edges.remove(0)),
            Status::Open(_) => {}
        }
        attacks.is_exhausted().then_some(Node::Lost)
    }

    /// As [`Self::attack`]: a first look at each defence, and then the hardest.
    fn defend(
        &mut self,
        board: &mut Board,
        fours: &mut Fours,
        defences: &mut Defences,
        threshold: u32,
    ) -> Option<Node> {
        let slack = threshold - defences.proof();
        defences
            .edges
            .sort_by_key(|edge| (!edge.is_visited, edge.proof));
        let edge = defences.edges.last_mut()?;
        let threshold = if edge.is_visited {
            edge.proof + slack
        } else {
            0
        };
        match self.follow(board, fours, edge, threshold) {
            Status::Lost => return Some(Node::Lost),
            Status::Open(_) => {}
            Status::Won(line) => {
                defences.edges.pop();
                if line.len() > defences.longest.len() {
                    defences.longest = line;
                }
            }
        }
        let is_won = defences.edges.is_empty();
        is_won.then(|| Node::Won(std::mem::take(&mut defences.longest)))
    }

    /// Visits the position after a move. A winning line comes back with that move in front.
    fn follow(
        &mut self,
        board: &mut Board,
        fours: &mut Fours,
        edge: &mut Edge,
        threshold: u32,
    ) -> Status {
        board.play(edge.cell);
        let mut status = self.visit(board, fours, threshold);
        board.undo();
        match &mut status {
            Status::Won(line) => line.insert(0, edge.cell),
            Status::Open(proof) => (edge.proof, edge.is_visited) = (*proof, true),
            Status::Lost => {}
        }
        status
    }

    fn expand_attack(&mut self, board: &mut Board, fours: &mut Fours) -> Node {
        // A longer win that this misses is found later, since each four is also a threat.
        if let Some(attack) = fours.win(board, self.reach).won() {
            return Node::Won(attack.line(board));
        }
        let mut attacks = Attacks {
            edges: Vec::new(),
            untried: CellSet::default(),
            untried_proof: u32::MAX,
        };
        if board.faces_four() {
            attacks.edges = answers_to_four(board);
        } else {
            attacks.untried = *board.empty();
            self.widen(board, &mut attacks);
        }
        if attacks.is_exhausted() {
            Node::Lost
        } else {
            Node::Attack(Box::new(attacks))
        }
    }

    fn expand_defence(&mut self, board: &mut Board, fours: &mut Fours) -> Node {
        if board.five().is_some() {
            return Node::Lost;
        }
        let edges = if board.faces_four() {
            answers_to_four(board)
        } else {
            board.pass();
            let threat = fours.win(board, self.reach);
            board.pass();
            self.has_guessed |= matches!(threat, Outcome::Unknown);
            let Some(threat) = threat.won() else {
                return Node::Lost;
            };
            if fours.win(board, FIRST_REACH).won().is_some() {
                return Node::Lost;
            }
            let defences = defences(board, &threat);
            if defences.is_empty() {
                return Node::Won(line_without_defence(board, &threat));
            }
            defences.into_iter().map(Edge::new).collect()
        };
        if edges.is_empty() {
            return Node::Won(line_of_unstoppable_four(board));
        }
        Node::Defence(Defences {
            edges,
            longest: Vec::new(),
        })
    }

    /// Gives edges to the likeliest of the moves that have none.
    fn widen(&mut self, board: &Board, attacks: &mut Attacks) {
        let proof = UNVISITED + (PROOF_PER_DOUBT * self.guide.doubt(board)) as u32;
        let edge = |&(cell, surprise): &(Cell, f32)| Edge {
            cost: (MOVE_COST + COST_PER_SURPRISE * surprise) as u16,
            proof,
            ..Edge::new(cell)
        };
        let moves = self.guide.likeliest(board, &attacks.untried, WIDENING + 1);
        attacks.untried_proof = moves
            .get(WIDENING)
            .map_or(u32::MAX, |next| edge(next).total());
        for likely in moves.iter().take(WIDENING) {
            attacks.untried.remove(likely.0);
            if board.is_allowed(likely.0, self.attacker) {
                attacks.edges.push(edge(likely));
            }
        }
    }

    fn must_stop(&self, fours: &Fours) -> bool {
        fours.budget.is_spent() || self.nodes.len() > self.most_nodes
    }
}

fn answers_to_four(board: &Board) -> Vec<Edge> {
    let answers = board.answers_to_four().into_iter().flatten();
    answers.map(Edge::new).collect()
}
