//! The best lines of a position, reported as they deepen.

use std::time::Instant;

use wuzi_rules::Point;

use crate::search::score::{self, Score, WON};
use crate::search::{self, Report};
use crate::{Engine, Position, Stop};

impl Engine {
    /// Searches `position` at full strength until a limit is reached, `stop` is given or every line
    /// is proven. It calls `on_progress` after each depth, and at the end if there is news.
    ///
    /// ```
    /// use wuzi_engine::{Engine, Limits, Position, Stop};
    /// use wuzi_rules::{Colour, Rule, Size};
    ///
    /// let (black, white) = (["h8".parse()?, "i9".parse()?], ["h9".parse()?]);
    /// let position = Position::new(Rule::Renju, Size::default(), &black, &white, Colour::White)?;
    /// let limits = Limits::new().lines(3).depth(4);
    /// let analysis = Engine::new(1 << 20).analyse(&position, limits, &Stop::new(), |so_far| {
    ///     println!("depth {}: {:?}", so_far.depth, so_far.lines);
    /// });
    /// assert_eq!((analysis.depth, analysis.lines.len()), (4, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        position: &Position,
        limits: Limits,
        stop: &Stop,
        mut on_progress: impl FnMut(&Analysis),
    ) -> Analysis {
        self.searcher.obey(stop.clone());
        let report = self
            .searcher
            .analyse(position, None, limits.0, &mut |report| {
                on_progress(&Analysis::new(report));
            });
        self.searcher.obey(Stop::new());
        Analysis::new(&report)
    }
}

/// What an analysis is to find, and when it or a [`Solver`](crate::Solver) ends.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Limits(pub(crate) search::Limits);

impl Limits {
    /// One line, for as long as it is left to run.
    pub const fn new() -> Self {
        Self(search::Limits::NONE)
    }

    /// So many of the best moves, and at least one. Each costs about as much time as the first.
    pub fn lines(mut self, lines: usize) -> Self {
        self.0.lines = lines.max(1);
        self
    }

    /// Ends at `deadline`.
    pub fn until(mut self, deadline: Instant) -> Self {
        self.0.deadline = Some(deadline);
        self
    }

    /// Ends after so many positions on each thread.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.0.nodes = nodes;
        self
    }

    /// Ends after the iteration of so many plies, from 1 to 100.
    pub fn depth(mut self, plies: u32) -> Self {
        self.0.depth = plies.clamp(1, search::Limits::NONE.depth);
        self
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

/// What the engine has found in a position so far.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first, each with another first move. There are fewer than were asked for if all other
    /// moves lose at once, the board is empty or the search was cut short, and none only if no move
    /// is allowed.
    pub lines: Vec<Line>,
    /// The plies of the last full iteration. Threats are followed much further.
    pub depth: u32,
    /// The positions that all threads have searched.
    pub nodes: u64,
}

/// A move, what is expected to follow it, and how good it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Both sides' stones, the mover's first. Never empty.
    pub moves: Vec<Point>,
    /// The mover's chance of winning, from 0 to 1, with a draw as half.
    pub chance: f32,
    /// For a proven win, the plies up to and with the mover's five. A quicker win may exist.
    pub win_in: Option<u32>,
    /// For a proven loss, the plies up to and with the opponent's five.
    pub loss_in: Option<u32>,
}

impl Analysis {
    fn new(report: &Report) -> Self {
        let line = |&(score, ref moves): &(Score, Vec<Point>)| Line {
            moves: moves.clone(),
            chance: score::chance(score),
            win_in: (score >= WON).then(|| score::plies_to_five(score)),
            loss_in: (score <= -WON).then(|| score::plies_to_five(score)),
        };
        Self {
            lines: report.lines.iter().map(line).collect(),
            depth: report.depth,
            nodes: report.nodes,
        }
    }
}
