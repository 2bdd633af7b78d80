//! The engine as its users see it: a game goes in, and an action or an assessment comes out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use wuzi_rules::{Action, Colour, Expects, Game, Move, Opening, Outcome, Point, Rule};

use crate::board::{Position, Threat};
use crate::classic;
use crate::level::Level;
use crate::network::Network;
use crate::opening::Opener;
use crate::review::Assessment;
use crate::scramble::scramble;
use crate::search::score::{self, Score, WON};
use crate::search::{Limits, Report, Searcher};

/// The time that playing out a proven win may take even past the deadline. The proof is in the
/// table by then, so it seldom needs a tenth of it.
const PLAY_OUT_GRACE: Duration = Duration::from_millis(20);

/// With fewer stones than this many moves are about as good, and every level leaves some to chance, so
/// that a line that beat it once does not come up again.
pub(crate) const EARLY_STONES: usize = 4;
const EARLY_NOISE: Score = 40;

/// A player and analyst for any variant. Keep one for each thread, and use it for any games.
pub struct Engine {
    pub(crate) searcher: Searcher,
}

impl Engine {
    /// An engine that remembers positions in `table_bytes` of memory; 16 MiB suits moves of a second.
    ///
    /// The first one in a process also builds the tables that all share, so that no move has to.
    pub fn new(table_bytes: usize) -> Self {
        let engine = Self::with_network(Network::built_in(), table_bytes);
        for &rule in Rule::EVERY {
            engine.searcher.prepare(rule.into());
        }
        engine
    }

    pub(crate) fn with_network(network: Arc<Network>, table_bytes: usize) -> Self {
        Self {
            searcher: Searcher::new(network, table_bytes),
        }
    }

    /// The most threads that [`Self::set_threads`] gives.
    pub const MAX_THREADS: usize = 64;

    /// Searches on so many threads from now on, the caller's among them. With one, which is the
    /// default, a new engine always gives the same answer to a search that is limited by nodes or depth.
    pub fn set_threads(&mut self, threads: usize) {
        self.searcher.set_threads(threads.min(Self::MAX_THREADS));
    }

    /// A legal action for whoever's turn it is, in any step of any opening. `None` only if the game
    /// is over or nothing is legal.
    ///
    /// It returns by `deadline`, or within about a millisecond if that has passed, and even then
    /// makes or blocks a five. Different seeds give different games.
    pub fn act(
        &mut self,
        game: &Game,
        level: Level,
        deadline: Instant,
        seed: u64,
    ) -> Option<Action> {
        // One seed may serve a whole game.
        let seed = scramble(seed) ^ game.history().len() as u64;
        let limits = level.limits(deadline, seed);
        let position = Position::from(game);
        let mut opener = Opener::new(&mut self.searcher, limits);
        match game.expects()? {
            Expects::Play { points } => {
                let points = points.as_deref();
                let point = if game.variant().opening() == Opening::Swap1 && game.awaits_swap() {
                    opener.level_first_stone(&position)
                } else if game.awaits_swap() {
                    opener.level_stone(&position, points)
                } else {
                    self.place(&position, points, level, limits, None)
                };
                point
                    .map(Move::Place)
                    .or(game.can_pass().then_some(Move::Pass))
                    .map(Action::Play)
            }
            Expects::Choose { options } => opener.choose(game, &options).map(Action::Choose),
            Expects::Propose { count } => {
                let fifths = opener.fifths(&position, count.into());
                Some(Action::Propose(
                    fifths.into_iter().map(|(point, _)| point).collect(),
                ))
            }
        }
    }

    /// Judges the position of `game` at full strength, for a hint or a [`Review`](crate::Review).
    pub fn assess(&mut self, game: &Game, deadline: Instant) -> Assessment {
        let limits = Limits {
            deadline: Some(deadline),
            ..Limits::NONE
        };
        self.assess_within(game, limits)
    }

    /// As [`Self::assess`], by searching so many positions. On one thread the answer is always the
    /// same, since the engine first forgets what it knew.
    pub fn assess_repeatably(&mut self, game: &Game, nodes: u64) -> Assessment {
        self.searcher.clear();
        self.assess_within(
            game,
            Limits {
                nodes,
                ..Limits::NONE
            },
        )
    }

    fn assess_within(&mut self, game: &Game, limits: Limits) -> Assessment {
        let verdict = |black_chance| Assessment {
            best: None,
            black_chance,
            forced_win: None,
        };
        match game.outcome() {
            Some(Outcome::Five { colour, .. }) => {
                return verdict(f32::from(*colour == Colour::Black));
            }
            Some(_) => return verdict(0.5),
            None => {}
        }
        let position = Position::from(game);
        let points = match game.expects() {
            Some(Expects::Play { points }) => points,
            _ => None,
        };
        let Some(finding) = self.searcher.search(&position, points.as_deref(), limits) else {
            return verdict(0.5);
        };
        let for_black = if position.to_move == Colour::Black {
            finding.score
        } else {
            -finding.score
        };
        Assessment {
            best: Some(finding.best),
            black_chance: score::chance(for_black),
            forced_win: (finding.score >= WON)
                .then(|| self.play_out(position, finding.best, limits))
                .flatten(),
        }
    }

    /// The stone that a player of this level puts on one of `points`, or anywhere.
    pub(crate) fn place(
        &mut self,
        position: &Position,
        points: Option<&[Point]>,
        level: Level,
        mut limits: Limits,
        on_depth: Option<&mut dyn FnMut(&Report)>,
    ) -> Option<Point> {
        if let Some(attention) = level.attention(limits.seed) {
            let board = self.searcher.inspect(position);
            return classic::choose(position, board, points, attention, limits.seed);
        }
        if position.stones.len() < EARLY_STONES {
            limits.noise = limits.noise.max(EARLY_NOISE);
        }
        match on_depth {
            Some(on_depth) => self
                .searcher
                .analyse(position, points, limits, on_depth)
                .best(),
            None => Some(self.searcher.search(position, points, limits)?.best),
        }
    }

    /// Both sides' stones from the winning move `first` to the five, against the longest defence.
    fn play_out(
        &mut self,
        mut position: Position,
        first: Point,
        limits: Limits,
    ) -> Option<Vec<Point>> {
        let limits = Limits {
            deadline: (limits.deadline).map(|end| end.max(Instant::now() + PLAY_OUT_GRACE)),
            ..limits
        };
        let mut line = vec![first];
        let mut attack = first;
        while self
            .searcher
            .inspect(&position)
            .threat(attack.into(), position.to_move)
            != Threat::Five
        {
            position.play(attack);
            let defence = self
                .searcher
                .search(
                    &position,
                    None,
                    Limits {
                        needs_score: false,
                        ..limits
                    },
                )?
                .best;
            position.play(defence);
            attack = self
                .searcher
                .search(&position, None, limits)
                .filter(|finding| finding.score >= WON)?
                .best;
            line.extend([defence, attack]);
        }
        Some(line)
    }
}
