//! The state of a protocol session, and the commands of ordinary play.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use wuzi_rules::{Colour, Point, Size};

use super::settings::Settings;
use super::stones::{Owner, Stones};
use super::{Refusal, Reply, progress, wire};
use crate::board::Position;
use crate::network::Network;
use crate::scramble::scramble;
use crate::search::{Limits, Report};
use crate::{Engine, Stop};

pub(super) struct Brain {
    pub(super) engine: Engine,
    pub(super) settings: Settings,
    /// Points that the user does not want played.
    pub(super) blocked: BTreeSet<Point>,
    /// `None` until the first `START`.
    stones: Option<Stones>,
    table_bytes: usize,
    /// When work on the current command began, and whether it has cost any thought.
    asked: Instant,
    has_thought: bool,
}

impl Brain {
    pub(super) fn new(network: Arc<Network>) -> Self {
        Self {
            engine: Engine::with_network(network, 0),
            settings: Settings::new(),
            blocked: BTreeSet::new(),
            stones: None,
            table_bytes: 0,
            asked: Instant::now(),
            has_thought: false,
        }
    }

    /// Carries out a command that `stop` can end, and takes its thought off the match's time.
    pub(super) fn timed(&mut self, stop: Stop, command: impl FnOnce(&mut Self) -> Reply) -> Reply {
        self.engine.searcher.obey(stop);
        (self.asked, self.has_thought) = (Instant::now(), false);
        let reply = command(self);
        if self.has_thought {
            self.settings.spend(self.asked.elapsed());
        }
        reply
    }

    /// Also does now what would otherwise cost the next move its time.
    pub(super) fn inform(&mut self, argument: &str) {
        let (key, value) = wire::split(argument);
        self.settings.set(key, value);
        match key {
            "RULE" => self.prepare(),
            "HASH_SIZE" => self.fit_table(),
            "THREAD_NUM" => self.engine.set_threads(self.settings.threads),
            _ => {}
        }
    }

    /// Yixin-Board alone gives both sides of the board.
    pub(super) fn start(&mut self, size: &str) -> Result<(), Refusal> {
        match wire::split(size) {
            (side, "") => self.start_square(side, side),
            (width, height) => {
                self.start_square(width, height)?;
                self.settings.expect_yixin();
                Ok(())
            }
        }
    }

    pub(super) fn start_rectangle(&mut self, sides: &str) -> Result<(), Refusal> {
        let (width, height) = sides.split_once(',').ok_or(Refusal::Rectangle)?;
        self.start_square(width.trim(), height.trim())
    }

    fn start_square(&mut self, width: &str, height: &str) -> Result<(), Refusal> {
        if width != height {
            return Err(Refusal::Rectangle);
        }
        let size = Size::new(width.parse().map_err(|_| Refusal::Size)?)?;
        self.stones = Some(Stones::new(size));
        self.restart()
    }

    pub(super) fn restart(&mut self) -> Result<(), Refusal> {
        let stones = self.stones()?;
        *stones = Stones::new(stones.size);
        self.settings.new_match();
        self.settings.seed = scramble(self.settings.seed);
        self.prepare();
        Ok(())
    }

    pub(super) fn turn(&mut self, point: &str) -> Result<(), Refusal> {
        self.settings.ruleset()?;
        self.stones()?.add(point, Owner::Opponent).map(drop)
    }

    pub(super) fn play(&mut self, point: &str) -> Reply {
        let stones = self.stones()?;
        let point = stones.add(point, Owner::Own)?;
        Ok(vec![wire::write_point(point, stones.size)])
    }

    pub(super) fn block(&mut self, lines: &[String], is_blocked: bool) -> Result<(), Refusal> {
        let size = self.stones()?.size;
        for point in wire::read_points(lines, size)? {
            if is_blocked {
                self.blocked.insert(point);
            } else {
                self.blocked.remove(&point);
            }
        }
        Ok(())
    }

    /// Makes a move.
    pub(super) fn think(&mut self, tell: &mut dyn FnMut(&[String])) -> Reply {
        let position = self.position()?;
        let (limits, points) = (self.limits(&position), self.unblocked(position.size));
        let mut show = self.reporter(position.size, tell);
        let on_depth = self.settings.shows_detail().then_some(&mut show as _);
        let level = self.settings.level;
        let point = self
            .engine
            .place(&position, points.as_deref(), level, limits, on_depth);
        self.make(position, point)
    }

    /// Shows so many of the best lines at full strength, and makes the first one's move.
    pub(super) fn best_lines(&mut self, count: &str, tell: &mut dyn FnMut(&[String])) -> Reply {
        let position = self.position()?;
        let lines = count.parse().ok().filter(|&lines| lines > 0);
        let limits = Limits {
            lines: lines.ok_or_else(|| Refusal::malformed("a number of lines", count))?,
            nodes: self.settings.nodes,
            fours: Limits::NONE.fours,
            noise: 0,
            needs_score: true,
            ..self.limits(&position)
        };
        let points = self.unblocked(position.size);
        let mut show = self.reporter(position.size, tell);
        let searcher = &mut self.engine.searcher;
        let report = searcher.analyse(&position, points.as_deref(), limits, &mut show);
        self.make(position, report.best())
    }

    /// Black's forbidden points, if black is to move in Renju.
    pub(super) fn forbidden(&mut self) -> Reply {
        let position = self.position()?;
        let is_black = |&&(_, colour): &&(Point, Colour)| colour == Colour::Black;
        let mut points = Vec::new();
        if position.stones.iter().filter(is_black).count() * 2 <= position.stones.len() {
            let board = self.engine.searcher.inspect(&position);
            let cells = board.empty().iter();
            let cells = cells.filter(|&cell| !board.is_allowed(cell, Colour::Black));
            points.extend(cells.filter_map(|cell| cell.point()));
        }
        let spell = |&point: &Point| {
            let (x, y) = wire::coordinates(point, position.size);
            format!("{x:02}{y:02}")
        };
        let mut points: Vec<String> = points.iter().map(spell).collect();
        points.sort_unstable();
        Ok(vec![format!("FORBID {}.", points.concat())])
    }

    pub(super) fn stones(&mut self) -> Result<&mut Stones, Refusal> {
        self.stones.as_mut().ok_or(Refusal::NotStarted)
    }

    pub(super) fn position(&mut self) -> Result<Position, Refusal> {
        let ruleset = self.settings.ruleset()?;
        Ok(self.stones()?.position(ruleset))
    }

    /// The limits of the thought that was asked for, with a table to suit them.
    pub(super) fn limits(&mut self, position: &Position) -> Limits {
        self.has_thought = true;
        self.fit_table();
        let allowance = self.settings.allowance();
        let seed = scramble(self.settings.seed) ^ position.stones.len() as u64;
        let deadline = self.asked + allowance.most;
        let limits = self.settings.level.limits(deadline, seed);
        Limits {
            // From now, since a choice of colour may have come first.
            last_start: Some(Instant::now() + allowance.usual),
            nodes: limits.nodes.min(self.settings.nodes),
            depth: limits.depth.min(self.settings.depth),
            ..limits
        }
    }

    fn make(&mut self, position: Position, point: Option<Point>) -> Reply {
        let point = point.ok_or(Refusal::NoMove)?;
        *self.stones()? = Stones::of(&position.after(point), position.to_move);
        Ok(vec![wire::write_point(point, position.size)])
    }

    fn reporter<'a>(
        &self,
        size: Size,
        tell: &'a mut dyn FnMut(&[String]),
    ) -> impl FnMut(&Report) + use<'a> {
        let (asked, is_yixin) = (self.asked, self.settings.is_yixin);
        move |report| tell(&progress::messages(report, size, is_yixin, asked.elapsed()))
    }

    fn unblocked(&self, size: Size) -> Option<Vec<Point>> {
        let points = size.points().filter(|point| !self.blocked.contains(point));
        (!self.blocked.is_empty()).then(|| points.collect())
    }

    fn prepare(&self) {
        let ruleset = self.settings.ruleset().unwrap_or_default();
        self.engine.searcher.prepare(ruleset);
    }

    fn fit_table(&mut self) {
        let bytes = self.settings.table_bytes(self.table_bytes);
        if std::mem::replace(&mut self.table_bytes, bytes) != bytes {
            self.engine.searcher.resize(bytes);
        }
    }
}
