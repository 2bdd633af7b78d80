//! A tournament's terms, and how far it has come.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use wuzi_protocol::{ErrorCode, Refusal, System, TournamentEnd, TournamentStatus, TournamentTerms};

use super::limits::{
    LONGEST_ADVANCE, MOST_MINUTES, MOST_PAUSE, MOST_ROUNDS, MOST_WAIT, NAME_LENGTH,
};
use crate::ids::{PlayerId, TournamentId};
use crate::time::Timestamp;

const USUAL_MINUTES: u16 = 60;
const USUAL_PAUSE: u32 = 15;
const USUAL_WAIT: u32 = 30;

/// A row of `tournaments`.
#[derive(Clone)]
pub(super) struct Header {
    pub(super) id: TournamentId,
    pub(super) organiser: Option<PlayerId>,
    pub(super) version: i64,
    /// When the director next has to look at it.
    pub(super) due_at: Option<Timestamp>,
    pub(super) state: State,
}

/// It is stored as JSON, so a new field needs a default.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) terms: TournamentTerms,
    pub(super) started_at: Option<Timestamp>,
    pub(super) end: Option<TournamentEnd>,
    pub(super) round: u32,
    /// When the next round of a Swiss or a round robin may be paired; None during a round.
    pub(super) next_round_at: Option<Timestamp>,
    /// The number of the last entrant. None is given twice.
    pub(super) entries: u32,
    pub(super) is_paused: bool,
    pub(super) announcement: String,
}

impl Header {
    pub(super) fn new(
        id: TournamentId,
        organiser: PlayerId,
        terms: TournamentTerms,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        let terms = completed(terms, now)?;
        Ok(Self {
            id,
            organiser: Some(organiser),
            version: 0,
            due_at: Some(terms.starts_at.map_or(now + LONGEST_ADVANCE, Timestamp)),
            state: State {
                terms,
                started_at: None,
                end: None,
                round: 0,
                entries: 0,
                next_round_at: None,
                is_paused: false,
                announcement: String::new(),
            },
        })
    }

    pub(super) fn end(&mut self, why: TournamentEnd) {
        (self.state.end, self.state.next_round_at, self.due_at) = (Some(why), None, None);
    }

    /// Has the director look at a running tournament soon.
    pub(super) fn wake(&mut self, now: Timestamp) {
        // An arena is looked at every few seconds anyway.
        if self.state.status() == TournamentStatus::Playing && !self.state.is_arena() {
            self.due_at = Some(now);
        }
    }
}

impl State {
    pub(super) fn status(&self) -> TournamentStatus {
        match (self.end, self.started_at) {
            (Some(_), _) => TournamentStatus::Ended,
            (None, Some(_)) => TournamentStatus::Playing,
            (None, None) => TournamentStatus::Waiting,
        }
    }

    pub(super) fn is_arena(&self) -> bool {
        self.terms.system == System::Arena
    }

    /// A Swiss takes new players until more than half of its rounds have begun.
    pub(super) fn takes_newcomers(&self) -> bool {
        match (self.status(), self.terms.system) {
            (TournamentStatus::Waiting, _) | (TournamentStatus::Playing, System::Arena) => true,
            (TournamentStatus::Playing, System::Swiss) => {
                2 * self.round <= self.terms.rounds.unwrap_or(0).into()
            }
            _ => false,
        }
    }

    pub(super) fn arena_ends_at(&self) -> Option<Timestamp> {
        Some(self.started_at? + Duration::from_secs(60 * u64::from(self.terms.minutes?)))
    }

    pub(super) fn pause(&self) -> Duration {
        Duration::from_secs(self.terms.pause.unwrap_or(USUAL_PAUSE).into())
    }

    pub(super) fn wait(&self) -> u32 {
        self.terms.wait.unwrap_or(USUAL_WAIT)
    }
}

/// Checks the terms, fills in their defaults, and drops what their system has no use for.
fn completed(mut terms: TournamentTerms, now: Timestamp) -> Result<TournamentTerms, Refusal> {
    let refuse = |why: String| Err(Refusal::new(ErrorCode::BadSettings, why));
    terms.settings.variant()?;
    terms.name = terms.name.trim().to_owned();
    if !(1..=NAME_LENGTH).contains(&terms.name.chars().count())
        || terms.name.contains(char::is_control)
    {
        return refuse(format!(
            "a tournament's name is one line of 1 to {NAME_LENGTH} characters"
        ));
    }
    let is_arena = terms.system == System::Arena;
    terms.rounds = terms.rounds.filter(|_| terms.system == System::Swiss);
    terms.minutes = is_arena.then(|| terms.minutes.unwrap_or(USUAL_MINUTES));
    terms.pause = (!is_arena).then(|| terms.pause.unwrap_or(USUAL_PAUSE));
    terms.wait = Some(terms.wait.unwrap_or(USUAL_WAIT));
    terms.double &= terms.system == System::RoundRobin;
    terms.accounts_only |= terms.settings.rated;
    for (name, value, allowed) in [
        ("rounds", terms.rounds.map(u32::from), 1..=MOST_ROUNDS),
        ("minutes", terms.minutes.map(u32::from), 1..=MOST_MINUTES),
        ("pause", terms.pause, 0..=MOST_PAUSE),
        ("wait", terms.wait, 1..=MOST_WAIT),
    ] {
        if value.is_some_and(|value| !allowed.contains(&value)) {
            return refuse(format!(
                "{name} is from {} to {}",
                allowed.start(),
                allowed.end()
            ));
        }
    }
    if is_arena && terms.settings.per_move.is_some() {
        return refuse("an arena cannot have slow games".to_owned());
    }
    if terms
        .starts_at
        .is_some_and(|at| !(now..=now + LONGEST_ADVANCE).contains(&Timestamp(at)))
    {
        return refuse("the start must lie in the next 90 days".to_owned());
    }
    Ok(terms)
}
