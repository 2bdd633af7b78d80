//! Play under an opening rule: level positions for the opponent to choose from, and the better
//! side of those that the opponent offers.

use std::cmp::Reverse;
use std::time::Instant;

use wuzi_rules::{Action, Choice, Colour, Game, Point};

use crate::board::{Position, steps_between};
use crate::scramble::scramble;
use crate::search::score::{Score, WON};
use crate::search::{Limits, Searcher};

/// The fewest nodes on which any level judges an opening position.
const FEWEST_NODES: u64 = 300;
/// How many stones are tried for a level position.
const STONES_TRIED: usize = 48;
/// How far from the others a levelling stone is looked for.
const SPREAD: u8 = 4;
/// A lone stone is level only on these outer lines.
const EDGE_LINES: u8 = 3;
/// Positions this close to level count as level, so that openings vary.
const LEVEL: Score = 25;
/// How many fifth moves get a close look: those wanted, even if symmetry rules out most.
const FIFTHS_TRIED: usize = 32;

/// Makes one decision of an opening, within the limits of one move.
pub(crate) struct Opener<'a> {
    searcher: &'a mut Searcher,
    limits: Limits,
}

impl<'a> Opener<'a> {
    pub(crate) fn new(searcher: &'a mut Searcher, limits: Limits) -> Self {
        let nodes = limits.nodes.max(FEWEST_NODES);
        Self {
            searcher,
            limits: Limits {
                nodes,
                noise: 0,
                needs_score: true,
                last_start: None,
                ..limits
            },
        }
    }

    /// The stone among `points` after which neither side is to be preferred.
    pub(crate) fn level_stone(
        &mut self,
        position: &Position,
        points: Option<&[Point]>,
    ) -> Option<Point> {
        let mut points = self.allowed(position, points);
        let centre = position.size.centre();
        let distance = |point: Point| {
            position
                .stones
                .iter()
                .map(|&(stone, _)| steps_between(point, stone))
                .min()
        };
        points.sort_by_key(|&point| {
            (
                distance(point).unwrap_or(steps_between(point, centre)) > SPREAD,
                self.luck(point),
            )
        });
        points.truncate(STONES_TRIED);
        if position.stones.len() < 2 && points.len() == STONES_TRIED {
            // The third stone can level whatever two free ones have left.
            return points.first().copied();
        }
        self.rank(position, points, 1, |score| score.abs().max(LEVEL))
            .first()
            .map(|&(point, _)| point)
    }

    /// A stone that must be level all by itself, which takes one near the edge.
    pub(crate) fn level_first_stone(&mut self, position: &Position) -> Option<Point> {
        let (mut points, size) = (self.allowed(position, None), position.size);
        points.retain(|&point| steps_between(point, size.centre()) + EDGE_LINES > size.get() / 2);
        points.sort_by_key(|&point| self.luck(point));
        points.truncate(STONES_TRIED);
        let ranked = self.rank(position, points, 1, |score| score.abs().max(LEVEL));
        Some(ranked.first()?.0)
    }

    fn luck(&self, point: Point) -> u64 {
        scramble(
            scramble(self.limits.seed) ^ u64::from(point.column()) << 8 ^ u64::from(point.row()),
        )
    }

    /// For one of so many decisions that must share the time.
    pub(crate) fn one_of(mut self, decisions: u32) -> Self {
        let now = Instant::now();
        let part = |deadline: Instant| now + deadline.saturating_duration_since(now) / decisions;
        self.limits.deadline = self.limits.deadline.map(part);
        self
    }

    /// Settles a choice of colour, of a number of fifth moves, or among them.
    pub(crate) fn choose(&mut self, game: &Game, options: &[Choice]) -> Option<Choice> {
        let position = Position::from(game);
        Some(match (*options.first()?, game.fifths()) {
            (Choice::Keep(_), _) => {
                Choice::Keep(self.weakest(&position, game.proposals().to_vec())?)
            }
            (Choice::Count(_), _) => options[self.level_count(&position, options.len()) - 1],
            _ if options.contains(&Choice::AddTwo) => self.colour_or_two_more(&position),
            _ if options.contains(&Choice::Propose) => self.colour_or_fifths(game),
            (_, Some(count)) if self.worst_fifth(&position, count.into()) >= 0 => {
                Choice::Colour(Colour::Black)
            }
            (_, Some(_)) => Choice::Colour(Colour::White),
            (_, None) => Choice::Colour(self.better_colour(&position)),
        })
    }

    /// The colour that stands better.
    pub(crate) fn better_colour(&mut self, position: &Position) -> Colour {
        favoured(position, self.score(position))
    }

    /// Swap2. Where neither colour is worth having, two more stones cost nothing, and leave the
    /// opponent a hard choice in a position that they have not prepared.
    pub(crate) fn colour_or_two_more(&mut self, position: &Position) -> Choice {
        match self.score(position) {
            score if score.abs() < LEVEL => Choice::AddTwo,
            score => Choice::Colour(favoured(position, score)),
        }
    }

    /// Taraguchi-10. A single fifth move is followed by a swap, so it can be no better than level.
    /// Ten are the way to keep an advantage, if even the worst of them does.
    fn colour_or_fifths(&mut self, game: &Game) -> Choice {
        let (position, mut proposing) = (Position::from(game), game.clone());
        let is_allowed = proposing.apply(&Action::Choose(Choice::Propose)).is_ok();
        if let Some(count) = proposing.fifths().filter(|_| is_allowed) {
            let mut first_half = Opener::new(self.searcher, self.limits).one_of(2);
            if first_half.worst_fifth(&position, count.into()) > LEVEL {
                return Choice::Propose;
            }
        }
        Choice::Colour(self.better_colour(&position))
    }

    /// How many fifth moves to ask for, up to `most`. White keeps the worst, which should be level.
    pub(crate) fn level_count(&mut self, position: &Position, most: usize) -> usize {
        let fifths = self.fifths(position, most);
        let level = (1..).zip(fifths).min_by_key(|(_, (_, score))| score.abs());
        level.map_or(1, |(count, _)| count)
    }

    /// The score that black is left with after offering so many fifth moves.
    pub(crate) fn worst_fifth(&mut self, position: &Position, count: usize) -> Score {
        let fifths = self.fifths(position, count);
        fifths.last().map_or(-WON, |&(_, score)| score)
    }

    /// The one of `points` that does the mover least good.
    pub(crate) fn weakest(&mut self, position: &Position, points: Vec<Point>) -> Option<Point> {
        Some(self.rank(position, points, 1, |score| score).first()?.0)
    }

    /// Black's `count` best fifth moves, no two of them symmetric, with their scores.
    pub(crate) fn fifths(&mut self, position: &Position, count: usize) -> Vec<(Point, Score)> {
        let mut points = self.searcher.likeliest(position);
        let all = self.allowed(position, None);
        let remote: Vec<Point> = all
            .into_iter()
            .filter(|point| !points.contains(point))
            .collect();
        points.extend(remote);
        let mut distinct: Vec<Point> = Vec::new();
        for point in points {
            if distinct.len() < FIFTHS_TRIED
                && !distinct
                    .iter()
                    .any(|&other| are_symmetric(position, point, other))
            {
                distinct.push(point);
            }
        }
        self.rank(position, distinct, count, Reverse)
    }

    fn score(&mut self, position: &Position) -> Score {
        let finding = self.searcher.search(position, None, self.limits);
        finding.map_or(0, |finding| finding.score)
    }

    fn allowed(&mut self, position: &Position, points: Option<&[Point]>) -> Vec<Point> {
        let board = self.searcher.inspect(position);
        let allowed = board
            .empty()
            .iter()
            .filter(|&cell| board.is_allowed(cell, position.to_move));
        allowed
            .filter_map(|cell| cell.point())
            .filter(|point| points.is_none_or(|points| points.contains(point)))
            .collect()
    }

    /// The `wanted` points whose scores for the mover have the least `cost`. Each round drops the
    /// worse half, so the time goes to the close calls.
    fn rank<C: Ord>(
        &mut self,
        position: &Position,
        points: Vec<Point>,
        wanted: usize,
        cost: impl Fn(Score) -> C,
    ) -> Vec<(Point, Score)> {
        let mut ranked: Vec<(Point, Option<Score>)> =
            points.into_iter().map(|point| (point, None)).collect();
        let rounds = ranked
            .len()
            .div_ceil(wanted.max(1))
            .next_power_of_two()
            .ilog2()
            .max(1);
        for rounds_left in (1..=rounds).rev() {
            let count = ranked.len() as u32;
            for (done, (point, score)) in (0..).zip(&mut ranked) {
                let Some(limits) = self.share(count * rounds_left - done) else {
                    break;
                };
                let reply = self.searcher.search(&position.after(*point), None, limits);
                *score = Some(reply.map_or(WON, |reply| -reply.score));
            }
            ranked.sort_by_key(|&(_, score)| (score.is_none(), score.map(&cost)));
            ranked.truncate(ranked.len().div_ceil(2).max(wanted));
        }
        ranked
            .into_iter()
            .take(wanted)
            .map(|(point, score)| (point, score.unwrap_or(0)))
            .collect()
    }

    /// The limits for one of so many searches that are still to come. `None` once time is up.
    fn share(&self, searches: u32) -> Option<Limits> {
        if self.searcher.is_stopped() {
            return None;
        }
        let now = Instant::now();
        let deadline = match self.limits.deadline {
            Some(deadline) => Some(now + deadline.checked_duration_since(now)? / searches),
            None => None,
        };
        Some(Limits {
            deadline,
            nodes: (self.limits.nodes / u64::from(searches)).max(FEWEST_NODES),
            ..self.limits
        })
    }
}

/// The colour that a score for the side to move speaks for.
fn favoured(position: &Position, score: Score) -> Colour {
    if score >= 0 {
        position.to_move
    } else {
        position.to_move.other()
    }
}

/// Whether a rotation or reflection takes `one` to `other` and the stones onto themselves.
fn are_symmetric(position: &Position, one: Point, other: Point) -> bool {
    let seen_from = |origin: Point| {
        position.stones.iter().map(move |&(stone, colour)| {
            let x = i16::from(stone.column()) - i16::from(origin.column());
            let y = i16::from(stone.row()) - i16::from(origin.row());
            (x, y, colour)
        })
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .any(|(across, up)| {
            [false, true].into_iter().any(|transposes| {
                seen_from(one).all(|(x, y, colour)| {
                    let (x, y) = if transposes { (y, x) } else { (x, y) };
                    seen_from(other).any(|stone| stone == (x * across, y * up, colour))
                })
            })
        })
}
