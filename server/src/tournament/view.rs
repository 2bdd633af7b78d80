//! A tournament as its page shows it. All who look at one share the work of its standings.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use wuzi_protocol::{RoomId, Standing, Tournament, TournamentGame, TournamentStatus};

use super::sheet::Place;
use super::table::{self, Board, Event, Remark};
use crate::account::{Kind, players};
use crate::db::{Result, Sql};
use crate::ids::{PlayerId, TournamentId};
use crate::time::Timestamp;

const PLACES_PER_PAGE: usize = 64;
/// When there are more, all are forgotten.
const MOST_REMEMBERED: usize = 64;
/// For so many boards and entrants, a view may lag behind by a millisecond.
const ROWS_PER_MILLISECOND: usize = 10;
/// A smaller tournament is always shown as it is.
const FEWEST_ROWS_TO_LAG: usize = 1000;
/// Names change without the tournament's version.
const NAMES_LAST_MS: usize = 10_000;

#[derive(Default)]
pub(super) struct Snapshots(Mutex<HashMap<TournamentId, Arc<Snapshot>>>);

pub(super) struct Snapshot {
    pub(super) event: Event,
    organiser: String,
    taken_at: Timestamp,
    /// Set by the one asker who renews it. The others are shown it meanwhile.
    is_outdated: AtomicBool,
    pub(super) standings: Vec<Standing>,
    /// The rooms that are yet to be opened, and so are not shown.
    unopened: HashSet<RoomId>,
    /// Each player's index in `standings`.
    ranks: HashMap<PlayerId, usize>,
    names: HashMap<u32, String>,
}

impl Snapshots {
    /// A large tournament changes faster than it can be read, so it may be shown as it was a few
    /// seconds ago.
    pub(super) fn get(&self, sql: &mut dyn Sql, id: TournamentId) -> Result<Option<Arc<Snapshot>>> {
        let Some(header) = table::header(sql, id)? else {
            return Ok(None);
        };
        let known = self.0.lock().get(&id).cloned();
        let will_do = |known: &Arc<Snapshot>| {
            let rows = known.event.boards.len() + known.event.entrants.len();
            let age = sql.now().since(known.taken_at).as_millis() as usize;
            let may_lag = rows >= FEWEST_ROWS_TO_LAG && age < rows / ROWS_PER_MILLISECOND;
            let is_being_renewed = || {
                rows >= FEWEST_ROWS_TO_LAG
                    && age < 2 * NAMES_LAST_MS
                    && known.is_outdated.swap(true, Ordering::Relaxed)
            };
            may_lag
                || (known.event.header.version == header.version && age < NAMES_LAST_MS)
                || is_being_renewed()
        };
        if let Some(known) = known.filter(will_do) {
            return Ok(Some(known));
        }
        let Some(snapshot) = Snapshot::take(sql, id)?.map(Arc::new) else {
            return Ok(None);
        };
        let mut all = self.0.lock();
        if all.len() >= MOST_REMEMBERED {
            all.clear();
        }
        all.insert(id, snapshot.clone());
        Ok(Some(snapshot))
    }
}

impl Snapshot {
    fn take(sql: &mut dyn Sql, id: TournamentId) -> Result<Option<Self>> {
        let Some(event) = Event::load(sql, id)? else {
            return Ok(None);
        };
        let unopened = table::boards(sql, id, "AND unopened = 1")?.into_iter();
        let organiser = players::labels(sql, event.header.organiser)?
            .into_values()
            .next();
        let places = event.sheet().standings();
        Ok(Some(Self {
            organiser: organiser.map(|label| label.name).unwrap_or_default(),
            taken_at: sql.now(),
            is_outdated: AtomicBool::new(false),
            standings: places.iter().map(|place| standing(&event, place)).collect(),
            unopened: unopened.filter_map(|board| board.room).collect(),
            ranks: places
                .iter()
                .map(|place| event.entrants[place.player].player)
                .zip(0..)
                .collect(),
            names: event
                .entrants
                .iter()
                .map(|one| (one.number, one.label.name.clone()))
                .collect(),
            event,
        }))
    }

    /// `page` counts from 0.
    pub(super) fn view(
        &self,
        page: usize,
        asker: Option<PlayerId>,
        may_manage: bool,
        now: Timestamp,
    ) -> Tournament {
        let (header, state) = (&self.event.header, &self.event.header.state);
        let standings = self
            .standings
            .chunks(PLACES_PER_PAGE)
            .nth(page)
            .unwrap_or_default();
        let shown = HashSet::<u32>::from_iter(standings.iter().map(|one| one.number));
        let is_opening = |board: &Board| {
            board
                .room
                .as_ref()
                .is_some_and(|room| self.unopened.contains(room))
        };
        // A round appears whole, once all of its rooms are there.
        let hidden_from = self
            .event
            .boards
            .iter()
            .find(|board| is_opening(board))
            .map(|board| board.round);
        let boards = || {
            self.event
                .boards
                .iter()
                .filter(|board| hidden_from.is_none_or(|round| board.round < round))
        };
        let you = asker.and_then(|asker| Some(self.standings[*self.ranks.get(&asker)?].clone()));
        let own_board = you
            .as_ref()
            .and_then(|you| boards().rfind(|board| numbers(board).any(|one| one == you.number)));
        let next_at = match state.status() {
            TournamentStatus::Waiting => state.terms.starts_at.map(Timestamp),
            TournamentStatus::Playing => state
                .arena_ends_at()
                .or(state.next_round_at.filter(|_| !state.is_paused)),
            _ => None,
        };
        let games = boards().filter(|board| numbers(board).any(|one| shown.contains(&one)));
        let mut summary = table::summary(header, self.standings.len() as u32);
        summary.round = hidden_from.map_or(summary.round, |round| round - 1);
        Tournament::builder()
            .summary(summary)
            .version(header.version as u64)
            .organiser(self.organiser.clone())
            .may_manage(may_manage)
            .open(state.takes_newcomers())
            .paused(state.is_paused && state.end.is_none())
            .announcement(state.announcement.clone())
            .maybe_next_in_ms(next_at.map(|at| at.since(now).as_millis() as u64))
            .maybe_end(state.end)
            .standings(standings.to_vec())
            .games(games.map(|board| self.game(board)).collect())
            .maybe_your_room(
                own_board
                    .filter(|board| board.scores.is_none() && state.end.is_none())
                    .and_then(|board| board.room.clone()),
            )
            .maybe_you(you)
            .build()
    }

    fn game(&self, board: &Board) -> TournamentGame {
        let points = |scores: [u8; 2]| {
            numbers(board)
                .zip(scores)
                .map(|(_, half)| f64::from(half) / 2.0)
                .collect()
        };
        TournamentGame::builder()
            .round(board.round)
            .maybe_room(board.room.clone())
            .players(
                numbers(board)
                    .map(|number| self.names[&number].clone())
                    .collect(),
            )
            .numbers(numbers(board).collect())
            .maybe_scores(board.scores.map(points))
            .corrected(board.remark == Remark::Corrected)
            .build()
    }
}

fn numbers(board: &Board) -> impl Iterator<Item = u32> + use<> {
    [board.first].into_iter().chain(board.second)
}

fn standing(event: &Event, place: &Place) -> Standing {
    let entrant = &event.entrants[place.player];
    Standing::builder()
        .number(entrant.number)
        .name(entrant.label.name.clone())
        .account(entrant.label.kind == Kind::Account)
        .bot(entrant.is_bot)
        .maybe_rating(entrant.rating)
        .state(entrant.state)
        .place(place.place)
        .points(f64::from(place.half_points) / 2.0)
        .buchholz(f64::from(place.buchholz) / 2.0)
        .berger(f64::from(place.berger) / 4.0)
        .wins(place.wins)
        .late(entrant.is_late)
        .build()
}
