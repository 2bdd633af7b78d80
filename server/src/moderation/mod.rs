//! What players report about each other, for the operator to read.

pub(crate) mod reports;

use std::sync::Arc;
use std::time::Duration;

use wuzi_protocol::{ErrorCode, Refusal, Report};

use crate::account::personal_data::PersonalData;
use crate::account::{Accounts, Identity};
use crate::db::{Db, Lock, params};
use crate::game::{is_room_id, no_such_room};
use crate::ids::PlayerId;
use crate::net::limit::{Address, Allowance, Enforcement, Rate};

const REPORT_LENGTH: usize = 2000;
const REPORTS_PER_PLAYER: Allowance = Allowance::new(10, Duration::from_secs(600), "reports");
const REPORTS_PER_ADDRESS: Allowance = Allowance::new(120, Duration::from_secs(120), "reports");

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData {
    tables: &["reports"],
    export: |sql, player, export| {
        export
            .reports
            .extend(reports::list(sql, Some(player))?.into_iter().map(|made| {
                let report = Report::builder().player(made.reported.to_string());
                report.maybe_room(made.room).text(made.text).build()
            }));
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
    by_player: Rate<PlayerId>,
    by_address: Rate<Address>,
}

impl Moderation {
    pub(crate) fn new(db: Db, accounts: Arc<Accounts>, enforcement: Enforcement) -> Self {
        Self {
            db,
            accounts,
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
        let stored = self.db.write(parties.map(Lock::player), move |sql| {
            reports::insert(sql, parties, room.as_ref(), &text)
        });
        Ok(stored.await?)
    }
}
