//! What `wuzi-train` needs of the engine's insides. Not part of the library's interface.

mod counting;
mod inputs;

use std::io::{self, BufRead, Write};
use std::sync::Arc;

use wuzi_rules::Point;

pub use crate::board::CELLS;
pub use crate::network::features::RINGS;
pub use crate::network::floats::{add_scaled, affine, dot};
pub use crate::network::simd::Instructions;
pub use crate::network::weights::{
    CEILING, HIDDEN, KERNEL_LIMIT, POLICY, POOLING, SIGNALS, VALUE, Weights,
};
pub use crate::search::score::{Score, WON, chance};
pub use counting::counting_weights;
pub use inputs::{Candidate, Inputs, Pattern, Reader, Spot, patterns};

use crate::search::{Limits, Searcher};
use crate::{Position, gomocup, network};

/// Small enough to stay in the processor's cache.
const TABLE_BYTES: usize = 1 << 19;

/// Weights that are ready to play with.
#[derive(Clone)]
pub struct Network(Arc<network::Network>);

impl Network {
    pub fn new(weights: Weights) -> Self {
        Self(Arc::new(network::Network::new(weights)))
    }

    /// As [`gomocup::serve`], with these weights.
    pub fn serve(self, input: impl BufRead, output: impl Write) -> io::Result<()> {
        gomocup::serve_with(self.0, input, output)
    }
}

/// A search that is limited by nodes alone.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub nodes: u64,
    /// How many moves besides the best get a score, if they are within `margin` of it.
    pub rivals: usize,
    pub margin: Score,
    /// The most that chance adds to a move's score.
    pub noise: Score,
    /// Decides the noise. Searches share what they have learnt only under the same seed.
    pub seed: u64,
}

/// One thread's search.
pub struct Player(Searcher);

impl Player {
    pub fn new(network: &Network) -> Self {
        Self(Searcher::new(Arc::clone(&network.0), TABLE_BYTES))
    }

    /// The best moves and their scores. The score of a forced answer to a four means nothing.
    pub fn search(&mut self, position: &Position, effort: Effort) -> Vec<(Point, Score)> {
        let limits = Limits {
            nodes: effort.nodes,
            lines: 1 + effort.rivals,
            margin: effort.margin,
            noise: effort.noise,
            seed: effort.seed,
            salt: effort.seed,
            needs_score: !self.0.inspect(position).faces_four(),
            ..Limits::NONE
        };
        let findings = self.0.rank(position, None, limits).into_iter();
        findings.map(|found| (found.best, found.score)).collect()
    }

    /// Forgets every earlier search, so that a game depends on its seed alone.
    pub fn forget(&mut self) {
        self.0.clear();
    }
}
