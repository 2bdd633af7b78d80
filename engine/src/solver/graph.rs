//! The positions of a proof-number search, and the moves between them.

use crate::board::{Cell, CellSet};

/// The proof number of a position that has not been visited.
pub(super) const UNVISITED: u32 = 20;

/// A position that the search has looked at.
pub(super) enum Node {
    Won(Vec<Cell>),
    Lost,
    Attack(Box<Attacks>),
    Defence(Defences),
}

pub(super) struct Attacks {
    pub(super) edges: Vec<Edge>,
    /// The moves that have no edge yet, and the least proof number that one of them would have.
    pub(super) untried: CellSet,
    pub(super) untried_proof: u32,
}

pub(super) struct Defences {
    /// Those that are not yet proven to lose.
    pub(super) edges: Vec<Edge>,
    /// The longest line of the others.
    pub(super) longest: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) cell: Cell,
    /// What the move itself adds to the proof number.
    pub(super) cost: u16,
    /// That of the position after it, when it was last visited.
    pub(super) proof: u32,
    pub(super) is_visited: bool,
}

/// What a visit has found.
pub(super) enum Status {
    Won(Vec<Cell>),
    Lost,
    /// With its proof number.
    Open(u32),
}

impl Node {
    /// `None` once it is solved.
    pub(super) fn proof(&self) -> Option<u32> {
        match self {
            Self::Won(_) | Self::Lost => None,
            Self::Attack(attacks) => {
                let totals = attacks.edges.iter().map(Edge::total);
                Some(totals.fold(attacks.untried_proof, u32::min))
            }
            Self::Defence(defences) => Some(defences.proof()),
        }
    }
}

impl Attacks {
    pub(super) fn is_exhausted(&self) -> bool {
        self.edges.is_empty() && self.untried.is_empty()
    }
}

impl Defences {
    /// The easier defences count half, since their proofs often meet in the same positions.
    pub(super) fn proof(&self) -> u32 {
        let proofs = self.edges.iter().map(|edge| u64::from(edge.proof));
        let hardest = proofs.clone().max().unwrap_or(0);
        let others = proofs.sum::<u64>() - hardest;
        (hardest + others / 2).min(u64::from(u32::MAX / 2)) as u32
    }
}

impl Edge {
    pub(super) fn new(cell: Cell) -> Self {
        Self {
            cell,
            cost: 0,
            proof: UNVISITED,
            is_visited: false,
        }
    }

    pub(super) fn total(&self) -> u32 {
        self.proof.saturating_add(self.cost.into())
    }
}
