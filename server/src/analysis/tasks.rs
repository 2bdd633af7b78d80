//! What can be asked about a position, as work that can be cut off and begun again.

use std::time::Instant;

use wuzi_engine::{Engine, Limits, Line, Position, Solution, Solver, Stop, Win};
pub(super) use wuzi_protocol::Analysis as Findings;
use wuzi_protocol::{AnalysedLine, AnalysisTask, ForcedWin};
use wuzi_rules::{Game, Point, Setup};

/// How many defences or fifth moves are ranked.
const RANKED: usize = 10;

const TABLE_BYTES: usize = 32 * 1024 * 1024;
const PROOF_BYTES: usize = 64 * 1024 * 1024;

/// What a thread needs for any task.
pub(super) struct Analyst {
    engine: Engine,
    solver: Solver,
}

impl Default for Analyst {
    fn default() -> Self {
        Self {
            engine: Engine::new(TABLE_BYTES),
            solver: Solver::new(PROOF_BYTES),
        }
    }
}

pub(super) struct Task {
    game: Game,
    kind: Option<AnalysisTask>,
    lines: usize,
    /// For defences, once it is known.
    threat: Option<Solution>,
}

impl Task {
    pub(super) fn new(game: Game, kind: Option<AnalysisTask>, lines: usize) -> Self {
        Self {
            game,
            kind,
            lines,
            threat: None,
        }
    }

    pub(super) fn is_solving(&self) -> bool {
        self.kind == Some(AnalysisTask::Win)
    }

    /// Tells whether it is done. If not, `stop` was given.
    pub(super) fn work(
        &mut self,
        analyst: &mut Analyst,
        deadline: Instant,
        stop: &Stop,
        report: impl Fn(Findings),
    ) -> bool {
        let (position, limits) = (Position::from(&self.game), Limits::new().until(deadline));
        if self.is_solving() {
            let solution = analyst.solver.solve(&position, limits, stop);
            let is_done = solution.win != Win::Unknown || !stop.is_stopped();
            report(proof(solution, &self.game));
            return is_done;
        }
        if self.kind == Some(AnalysisTask::Defences) && self.threat.is_none() {
            let soon = Instant::now() + deadline.saturating_duration_since(Instant::now()) / 4;
            // Tried once, even if it is cut off, so that it cannot take all the turns.
            self.threat = self.after_a_pass().map(|passed| {
                analyst
                    .solver
                    .solve(&passed, Limits::new().until(soon), stop)
            });
        }
        let twins = match self.kind {
            Some(AnalysisTask::Fifths) => self.game.board().symmetric_points(),
            _ => Vec::new(),
        };
        let lines = match self.kind {
            None => self.lines,
            Some(_) if twins.is_empty() => RANKED,
            Some(_) => 2 * RANKED,
        };
        let tell = |so_far: &wuzi_engine::Analysis| report(self.findings(so_far, &twins));
        tell(
            &analyst
                .engine
                .analyse(&position, limits.lines(lines), stop, tell),
        );
        !stop.is_stopped()
    }

    fn after_a_pass(&self) -> Option<Position> {
        let setup = Setup::of(self.game.board(), self.game.to_place().other());
        let game = Game::from_setup(self.game.variant(), setup).ok()?;
        Some(Position::from(&game))
    }

    fn findings(&self, so_far: &wuzi_engine::Analysis, twins: &[Vec<Point>]) -> Findings {
        let mut lines: Vec<&Line> = Vec::new();
        for line in &so_far.lines {
            let group = twins.iter().find(|group| group.contains(&line.moves[0]));
            let is_twin =
                group.is_some_and(|group| lines.iter().any(|kept| group.contains(&kept.moves[0])));
            let is_no_defence = self.kind == Some(AnalysisTask::Defences) && line.loss_in.is_some();
            if !is_twin && !is_no_defence && lines.len() < RANKED {
                lines.push(line);
            }
        }
        let analysed = |line: &Line| {
            let analysed = AnalysedLine::builder()
                .moves(line.moves.clone())
                .chance(line.chance);
            analysed
                .maybe_win_in(line.win_in)
                .maybe_loss_in(line.loss_in)
                .build()
        };
        let threat = self.threat.as_ref();
        Findings::builder()
            .lines(lines.into_iter().map(analysed).collect())
            .done(false)
            .depth(so_far.depth)
            .maybe_win(threat.map(|threat| forced_win(threat.win)))
            .maybe_threat(
                threat
                    .map(|threat| threat.line.clone())
                    .filter(|line| !line.is_empty()),
            )
            .build()
    }
}

fn proof(Solution { win, line, .. }: Solution, game: &Game) -> Findings {
    let plies = plies_to_five(&line, game);
    let line = AnalysedLine::builder()
        .moves(line)
        .chance(1.0)
        .win_in(plies);
    let lines = Vec::from_iter((plies > 0).then(|| line.build()));
    Findings::builder()
        .lines(lines)
        .done(false)
        .win(forced_win(win))
        .build()
}

/// In Renju a line may stop two plies short, at a four that black may not block.
fn plies_to_five(line: &[Point], game: &Game) -> u32 {
    let Some(&last) = line.last() else {
        return 0;
    };
    let (mut board, winner) = (game.board().clone(), game.to_place());
    for (&point, colour) in line
        .iter()
        .zip([winner, winner.other()].into_iter().cycle())
    {
        board.set(point, Some(colour));
    }
    let five = game.variant().rule().winning_line(&board, last, winner);
    line.len() as u32 + if five.is_some() { 0 } else { 2 }
}

fn forced_win(win: Win) -> ForcedWin {
    match win {
        Win::Fours => ForcedWin::Vcf,
        Win::Threats => ForcedWin::Vct,
        Win::None => ForcedWin::None,
        _ => ForcedWin::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use wuzi_rules::{Colour, Opening, Rule, Size, Variant};

    use super::*;

    #[test]
    fn a_line_that_ends_at_a_four_is_counted_up_to_the_five() {
        let points =
            |names: &str| Vec::from_iter(names.split(' ').map(|name| name.parse().unwrap()));
        let renju = Variant::new(Rule::Renju, Size::default(), Opening::None).unwrap();
        let setup = Setup::new(Vec::new(), points("d8 e8 f8"), Colour::White);
        let game = Game::from_setup(renju, setup).unwrap();
        assert_eq!(plies_to_five(&points("g8"), &game), 3);
        assert_eq!(plies_to_five(&points("g8 h8 c8"), &game), 3);
    }
}
