//! What comes next in a tournament, by its state and the time alone.

use std::time::Duration;

use wuzi_protocol::{System, TournamentEnd, TournamentStatus};

use super::header::Header;
use super::limits::MOST_GAMES;
use super::sheet::{Pair, Sheet, cycle};
use crate::time::Timestamp;

/// Between an arena's pairings. Those who finish meanwhile are paired together, and so more evenly.
const ARENA_INTERVAL: Duration = Duration::from_secs(2);

impl Header {
    /// `players` is how many are in it.
    pub(super) fn start(&mut self, players: usize, now: Timestamp) {
        let terms = &mut self.state.terms;
        let cycle = cycle(players) as u16;
        // Enough to find one winner, and one more to order the rest.
        let enough = players.next_power_of_two().ilog2() as u16 + 1;
        terms.rounds = match terms.system {
            System::Swiss => terms.rounds.or(Some(enough.min(cycle))),
            System::RoundRobin => Some(cycle * (1 + u16::from(terms.double))),
            _ => None,
        };
        (self.state.started_at, self.state.next_round_at, self.due_at) =
            (Some(now), Some(now), Some(now));
    }

    /// Moves a running tournament on, and gives the round that then begins, if one does.
    pub(super) fn advance(&mut self, sheet: &Sheet, now: Timestamp) -> Vec<Pair> {
        if self.state.status() != TournamentStatus::Playing {
            return Vec::new();
        }
        let next = if self.state.is_arena() {
            self.advance_arena(sheet, now)
        } else {
            self.advance_rounds(sheet, now)
        };
        let pairs = next.unwrap_or_else(|why| {
            self.end(why);
            Vec::new()
        });
        self.state.round += u32::from(!pairs.is_empty());
        pairs
    }

    fn advance_arena(&mut self, sheet: &Sheet, now: Timestamp) -> Result<Vec<Pair>, TournamentEnd> {
        let end = self
            .state
            .arena_ends_at()
            .filter(|&end| now < end)
            .ok_or(TournamentEnd::Completed)?;
        if sheet.boards.len() >= MOST_GAMES {
            return Err(TournamentEnd::TooManyGames);
        }
        // It is looked at even if nothing happens in it, since a player may have come online.
        self.due_at = Some(end.min(now + ARENA_INTERVAL));
        Ok(if self.state.is_paused {
            Vec::new()
        } else {
            sheet.arena_round()
        })
    }

    fn advance_rounds(
        &mut self,
        sheet: &Sheet,
        now: Timestamp,
    ) -> Result<Vec<Pair>, TournamentEnd> {
        self.due_at = None;
        if sheet.boards.iter().any(|board| board.scores.is_none()) {
            return Ok(Vec::new());
        }
        if self.state.round >= self.state.terms.rounds.unwrap_or(0).into() {
            return Err(TournamentEnd::Completed);
        }
        let pause = self.state.pause();
        let begins = *self.state.next_round_at.get_or_insert(now + pause);
        if self.state.is_paused || now < begins {
            self.due_at = Some(begins).filter(|_| !self.state.is_paused);
            return Ok(Vec::new());
        }
        if sheet.players.iter().filter(|player| player.is_in).count() < 2 {
            return Err(TournamentEnd::TooFew);
        }
        // Looked at again at once, since a round of forfeits brings no result that would wake it.
        (self.state.next_round_at, self.due_at) = (None, Some(now));
        match sheet.system {
            System::Swiss => sheet.swiss_round().ok_or(TournamentEnd::NoPairing),
            _ => Ok(sheet.round_robin_round(self.state.round as usize)),
        }
    }
}
