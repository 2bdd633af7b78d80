//! What players report about each other, and what moderators do about it.

mod desk;
pub(crate) mod measures;
pub(crate) mod reports;

use std::sync::Arc;
use std::time::Duration;

use wuzi_protocol::{ErrorCode, Player, Refusal, Report};

use crate::account::personal_data::PersonalData;
use crate::account::{Accounts, Identity, players};
use crate::db::{self, Db, Lock, Sql, params};
use crate::game::{Errand, Games, is_room_id, no_such_room};
use crate::ids::PlayerId;
use crate::net::limit::{Address, Allowance, Enforcement, Rate};

const REPORT_LENGTH: usize = 2000;
const REPORTS_PER_PLAYER: Allowance = Allowance::new(10, Duration::from_secs(600), "reports");
const REPORTS_PER_ADDRESS: Allowance = Allowance::new(120, Duration::from_secs(120), "reports");
const MEASURES_PER_MODERATOR: Allowance = Allowance::new(100, Duration::from_secs(2), "measures");

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData {
    tables: &["reports", "moderation_log"],
    export: |sql, player, export| {
        export
            .reports
            .extend(reports::list(sql, Some(player))?.into_iter().map(|made| {
                let report = Report::builder().player(made.reported.to_string());
                report.maybe_room(made.room).text(made.text).build()
            }));
        // Nobody learns of a report about them, even once it is dismissed.
        let against = "WHERE player = ?1 AND kind != 'dismiss'";
        export.measures = measures::logged(sql, against, params![player], u32::MAX)?;
        // A player need not learn which moderator it was.
        export
            .measures
            .iter_mut()
            .for_each(|measure| measure.by = None);
        Ok(())
    },
    erase: |sql, player| {
        let update = "UPDATE reports SET reporter = NULL WHERE reporter = ?1";
        sql.execute(update, params![player]).map(drop)
    },
    keeps_guest: &["SELECT 1 FROM reports WHERE reported = players.id"],
};

pub(crate) struct Moderation {
    db: Db,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    measures: Rate<PlayerId>,
    by_player: Rate<PlayerId>,
    by_address: Rate<Address>,
}

impl Moderation {
    pub(crate) fn new(
        db: Db,
        accounts: Arc<Accounts>,
        games: Arc<Games>,
        enforcement: Enforcement,
    ) -> Self {
        Self {
            db,
            accounts,
            games,
            measures: Rate::new(enforcement, MEASURES_PER_MODERATOR),
            by_player: Rate::new(enforcement, REPORTS_PER_PLAYER),
            by_address: Rate::new(enforcement, REPORTS_PER_ADDRESS),
        }
    }

    pub(crate) async fn report(
        &self,
        own: &Identity,
        address: Address,
        report: Report,
    ) -> Result<(), Refusal> {
        let Report { room, text, .. } = report;
        if text.trim().is_empty() || text.chars().count() > REPORT_LENGTH || text.contains('\0') {
            let message = format!("a report is 1 to {REPORT_LENGTH} characters of text");
            return Err(Refusal::new(ErrorCode::BadMessage, message));
        }
        if room.as_ref().is_some_and(|room| !is_room_id(room)) {
            return Err(no_such_room());
        }
        let parties = [
            own.id,
            self.accounts.someone_else(own, &report.player).await?,
        ];
        self.by_player.check(&own.id)?;
        self.by_address.check(&address)?;
        let scene = room.clone();
        let stored = self.db.write(parties.map(Lock::player), move |sql| {
            reports::insert(sql, parties, room.as_ref(), &text)
        });
        let number = stored.await?;
        tracing::info!(number, about = %parties[1], "a report was made");
        if let Some(room) = scene {
            self.games.send_errand(room, None, Errand::KeepChat(number));
        }
        Ok(())
    }
}

fn view_of(sql: &mut dyn Sql, player: Option<PlayerId>) -> db::Result<Option<Player>> {
    let found = player
        .map(|player| players::find(sql, player))
        .transpose()?;
    Ok(found.flatten().map(|identity| identity.view()))
}
