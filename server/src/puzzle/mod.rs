//! Puzzles: which one a player gets, what the server says of their moves, and their progress.

mod attempts;
mod catalogue;
mod choice;
mod missed_wins;
mod own;
mod referee;
mod solving;
mod standing;

use std::sync::Arc;
use std::time::Duration;

use wuzi_protocol::{ErrorCode, Puzzle, PuzzleExport, PuzzleProgress, Refusal};

use self::catalogue::{CATALOGUE, Entry};
pub(crate) use self::choice::Wish;
use self::referee::Referee;
pub(crate) use self::solving::Help;
use self::standing::{Day, Standing};
use crate::account::personal_data::PersonalData;
use crate::db::{self, Db, Sql, params};
use crate::ids::PlayerId;
use crate::net::limit::{Address, Allowance, Enforcement, Rate, Shares};

/// Each is a write. A class of thirty decides a few puzzles a second.
const ATTEMPTS_PER_ADDRESS: Allowance =
    Allowance::new(600, Duration::from_millis(50), "attempts at puzzles");

const TABLES: [&str; 3] = ["puzzle_solvers", "puzzle_attempts", "own_puzzles"];

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData {
    tables: &TABLES,
    export: |sql, player, export| {
        export.puzzles = exported(sql, player)?;
        Ok(())
    },
    erase: |sql, player| {
        TABLES.iter().try_for_each(|table| {
            let delete = format!("DELETE FROM {table} WHERE player = ?1");
            sql.execute(&delete, params![player]).map(drop)
        })
    },
    // Their progress is of use for as long as they can return to it.
    keeps_guest: &[
        "SELECT 1 FROM puzzle_attempts JOIN sessions USING (player) WHERE player = players.id",
    ],
};

pub(crate) struct Puzzles {
    db: Db,
    referee: Referee,
    writes: Rate<Address>,
    searches: Shares<PlayerId>,
}

/// Who asks. Without a player, nothing is recorded.
#[derive(Clone, Copy)]
pub(crate) struct Asker {
    pub(crate) player: Option<PlayerId>,
    pub(crate) address: Address,
}

impl Puzzles {
    pub(crate) fn new(db: Db, enforcement: Enforcement) -> Arc<Self> {
        Arc::new(Self {
            db,
            referee: Referee::new(enforcement),
            searches: Shares::new(Enforcement::On, 1),
            writes: Rate::new(enforcement, ATTEMPTS_PER_ADDRESS),
        })
    }

    pub(crate) async fn show(
        &self,
        id: String,
        player: Option<PlayerId>,
    ) -> Result<Puzzle, Refusal> {
        self.view(self.find(id, player).await?, player).await
    }

    pub(crate) async fn daily(&self, player: Option<PlayerId>) -> Result<Puzzle, Refusal> {
        let today = Day::of(self.db.now(), 0);
        self.view(CATALOGUE.daily(today).clone(), player).await
    }

    pub(crate) async fn next(
        &self,
        wish: Wish,
        player: Option<PlayerId>,
    ) -> Result<Puzzle, Refusal> {
        let chosen = self.db.read(move |sql| choice::next(sql, wish, player));
        let none_left = || Refusal::new(ErrorCode::NotFound, "no puzzle of that kind is left");
        self.view(chosen.await?.ok_or_else(none_left)?, player)
            .await
    }

    pub(crate) async fn progress(
        &self,
        player: PlayerId,
        utc_offset: i16,
    ) -> db::Result<PuzzleProgress> {
        let read = self.db.read(move |sql| progress(sql, player, utc_offset));
        read.await
    }

    async fn find(&self, id: String, player: Option<PlayerId>) -> Result<Arc<Entry>, Refusal> {
        let found = match (CATALOGUE.find(&id), player) {
            (Some(built_in), _) => Some(built_in.clone()),
            (None, Some(player)) if Entry::could_be_id(&id) => {
                self.db.read(move |sql| own::find(sql, player, &id)).await?
            }
            (None, _) => None,
        };
        found.ok_or_else(|| Refusal::new(ErrorCode::NotFound, "there is no such puzzle"))
    }

    async fn view(&self, entry: Arc<Entry>, player: Option<PlayerId>) -> Result<Puzzle, Refusal> {
        Ok(self.db.read(move |sql| view(sql, &entry, player)).await?)
    }
}

fn view(sql: &mut dyn Sql, entry: &Entry, player: Option<PlayerId>) -> db::Result<Puzzle> {
    let rating = attempts::rating_of(sql, entry)?.shown().value;
    let attempt = player.map(|player| attempts::find(sql, player, &entry.id));
    entry.view(rating, attempt.transpose()?.flatten())
}

fn progress(sql: &mut dyn Sql, player: PlayerId, utc_offset: i16) -> db::Result<PuzzleProgress> {
    let standing = Standing::load(sql, player)?;
    let (tried, solved, failed) = attempts::totals(sql, player)?;
    let progress = PuzzleProgress::builder()
        .rating(standing.rating.shown())
        .tried(tried)
        .solved(solved)
        .failed(failed)
        .streak(standing.streak_on(Day::of(sql.now(), utc_offset)))
        .best_streak(standing.best_streak)
        .own(own::untried(sql, player)?.len() as u32);
    Ok(progress.build())
}

fn exported(sql: &mut dyn Sql, player: PlayerId) -> db::Result<Option<PuzzleExport>> {
    let attempts = attempts::all(sql, player)?;
    let own = own::all(sql, player)?.into_iter();
    let own = own.map(|entry| view(sql, &entry, Some(player)));
    let own = own.collect::<db::Result<Vec<_>>>()?;
    if attempts.is_empty() && own.is_empty() {
        return Ok(None);
    }
    let export = PuzzleExport::builder().attempts(attempts).own(own);
    Ok(Some(export.progress(progress(sql, player, 0)?).build()))
}
