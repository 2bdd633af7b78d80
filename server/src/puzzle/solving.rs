//! A solver's moves, and their calls for help.

use std::collections::BTreeMap;
use std::sync::Arc;

use wuzi_engine::puzzle::{Fault, Ruling};
use wuzi_protocol::{
    ErrorCode, PuzzleAttempt, PuzzleFault, PuzzleHelp, PuzzleLine, PuzzleMistake, PuzzleRuling,
    PuzzleVerdict, Refusal,
};
use wuzi_rules::{Foul, Game, Outcome, Point};

use super::attempts::{self, Event};
use super::catalogue::Entry;
use super::{Asker, Puzzles};
use crate::db::Lock;
use crate::game::room::position_refusal;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Help {
    Hint,
    Solution,
}

impl Puzzles {
    pub(crate) async fn judge(
        &self,
        id: String,
        asker: Asker,
        line: PuzzleLine,
    ) -> Result<PuzzleRuling, Refusal> {
        let entry = self.find(id, asker.player).await?;
        let Some((&at, before)) = line
            .moves
            .split_last()
            .filter(|(_, before)| before.len() % 2 == 0)
        else {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "the line must end in the solver's move",
            ));
        };
        ensure_legal(&entry, &line.moves)?;
        let sound = self
            .sound_lengths(asker, &entry, before)
            .await?
            .pop()
            .unwrap_or(0);
        let ruling = self
            .referee
            .ruling(asker.address, &entry, before, at)
            .await?;
        let solved = if line.aided {
            Event::SolvedAided
        } else {
            Event::Solved
        };
        let (verdict, event, sequel) = match &ruling {
            Ruling::GoOn { reply, .. } => (PuzzleVerdict::GoOn, None, vec![*reply]),
            Ruling::Solved => (PuzzleVerdict::Solved, Some(solved), Vec::new()),
            Ruling::Failed { refutation, .. } => (
                PuzzleVerdict::Failed,
                Some(Event::Failed),
                refutation.clone(),
            ),
        };
        let (fouls, five) = marks(&entry, &[&line.moves[..], &sequel].concat());
        let mut answer = PuzzleRuling::builder()
            .verdict(verdict)
            .fouls(fouls)
            .five(five)
            .build();
        match ruling {
            Ruling::GoOn { reply, .. } => answer.reply = Some(reply),
            Ruling::Failed { fault, refutation } => {
                let mistake = PuzzleMistake::builder()
                    .fault(told(fault))
                    .refutation(refutation);
                answer.mistake = Some(mistake.sound(sound as u32).build());
            }
            Ruling::Solved => {}
        }
        if let Some(event) = event {
            answer.attempt = self.record(asker, entry, event, line.utc_offset).await?;
        }
        Ok(answer)
    }

    pub(crate) async fn help(
        &self,
        id: String,
        asker: Asker,
        line: PuzzleLine,
        help: Help,
    ) -> Result<PuzzleHelp, Refusal> {
        let entry = self.find(id, asker.player).await?;
        if line.moves.len() % 2 == 1 {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "help is for the solver's turn",
            ));
        }
        ensure_legal(&entry, &line.moves)?;
        for sound in self
            .sound_lengths(asker, &entry, &line.moves)
            .await?
            .into_iter()
            .rev()
        {
            let start = &line.moves[..sound];
            let Some((at, purpose)) = self.referee.advice(asker.address, &entry, start).await?
            else {
                continue;
            };
            // A hint too is given only where it leads to the end in time.
            let Some(whole) = self.solution(asker, &entry, start).await? else {
                continue;
            };
            let (moves, (fouls, five)) = match help {
                Help::Hint => (vec![at], Default::default()),
                Help::Solution => (whole[sound..].to_vec(), marks(&entry, &whole)),
            };
            let attempt = self
                .record(asker, entry, Event::Failed, line.utc_offset)
                .await?;
            let help = PuzzleHelp::builder()
                .sound(sound as u32)
                .moves(moves)
                .purpose(purpose);
            return Ok(help.fouls(fouls).five(five).maybe_attempt(attempt).build());
        }
        Err(Refusal::new(ErrorCode::NotFound, "no solution was found"))
    }

    /// The lengths, shortest first, at which `line` is known to be won. It is refused unless each of
    /// its replies is the judge's own: against a feeble defence, anything wins.
    async fn sound_lengths(
        &self,
        asker: Asker,
        entry: &Arc<Entry>,
        line: &[Point],
    ) -> Result<Vec<usize>, Refusal> {
        let mut lengths = vec![0];
        for ply in (0..line.len()).step_by(2) {
            match self
                .referee
                .ruling(asker.address, entry, &line[..ply], line[ply])
                .await?
            {
                Ruling::GoOn { reply, is_proved } if reply == line[ply + 1] => {
                    lengths.extend(is_proved.then_some(ply + 2));
                }
                _ => {
                    let message = format!(
                        "move {} ({}) is not the reply that the server gives",
                        ply + 2,
                        line[ply + 1]
                    );
                    return Err(Refusal::new(ErrorCode::Stale, message));
                }
            }
        }
        Ok(lengths)
    }

    /// `start` with the moves that solve the puzzle from there.
    async fn solution(
        &self,
        asker: Asker,
        entry: &Arc<Entry>,
        start: &[Point],
    ) -> Result<Option<Vec<Point>>, Refusal> {
        let mut line = start.to_vec();
        while let Some((at, _)) = self.referee.advice(asker.address, entry, &line).await? {
            match self.referee.ruling(asker.address, entry, &line, at).await? {
                Ruling::GoOn { reply, .. } => line.extend([at, reply]),
                Ruling::Solved => return Ok(Some([line, vec![at]].concat())),
                Ruling::Failed { .. } => break,
            }
        }
        Ok(None)
    }

    async fn record(
        &self,
        asker: Asker,
        entry: Arc<Entry>,
        event: Event,
        utc_offset: i16,
    ) -> Result<Option<PuzzleAttempt>, Refusal> {
        let Some(player) = asker.player else {
            return Ok(None);
        };
        self.writes.check(&asker.address)?;
        let locks = [Lock::player(player), Lock::named(&entry.id)];
        let write = self.db.write(locks, move |sql| {
            attempts::record(sql, player, &entry, event, utc_offset)
        });
        Ok(write.await?)
    }
}

fn ensure_legal(entry: &Entry, line: &[Point]) -> Result<(), Refusal> {
    let most = 2 * usize::from(entry.puzzle.most_moves());
    if line.len() > most {
        let message = format!("a line of this puzzle has at most {most} moves");
        return Err(Refusal::new(ErrorCode::BadMessage, message));
    }
    entry
        .game_after(line)
        .map(drop)
        .map_err(|wrong| position_refusal(wrong.why))
}

/// The fouls and the five at the end of a line. Of the fouls in a trap, only the block's is of interest.
fn marks(entry: &Entry, line: &[Point]) -> (BTreeMap<Point, Foul>, Vec<Point>) {
    let (rule, solver) = (entry.puzzle.variant.rule(), entry.puzzle.solver());
    let marks = |game: Game| {
        if let Some(Outcome::Five { line, .. }) = game.outcome() {
            return (BTreeMap::new(), line.clone());
        }
        let matters = |&(at, _): &(Point, Foul)| {
            game.to_place() == solver || rule.winning_line(game.board(), at, solver).is_some()
        };
        (
            game.forbidden().into_iter().filter(matters).collect(),
            Vec::new(),
        )
    };
    entry.game_after(line).map(marks).unwrap_or_default()
}

fn told(fault: Fault) -> PuzzleFault {
    match fault {
        Fault::NotForcing => PuzzleFault::NotForcing,
        Fault::Defended => PuzzleFault::Defended,
        Fault::Loses => PuzzleFault::Loses,
        Fault::TooLong => PuzzleFault::TooLong,
    }
}
