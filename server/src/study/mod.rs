//! Studies that accounts save, and share by their address.

mod table;

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use wuzi_protocol::{ErrorCode, Refusal, SavedStudies, SavedStudy};
use wuzi_rules::record::{Format, GameFile, Warning, WarningKind};

use crate::account::personal_data::PersonalData;
use crate::account::{Identity, players};
use crate::background::Background;
use crate::db::{Db, Lock, Sql, params};
use crate::ids::PlayerId;
use crate::net::limit::{Address, Allowance, Enforcement, Rate};

/// Room for a RenLib library of 200,000 moves.
pub(crate) const STUDY_BYTES: usize = 4 << 20;
const STUDIES_PER_ACCOUNT: u32 = 500;
const BYTES_PER_ACCOUNT: usize = 32 << 20;
const TITLE_LENGTH: usize = 100;
/// The page draws its ids, so that a saving which is sent twice makes one study.
const ID_LENGTHS: std::ops::RangeInclusive<usize> = 16..=32;
/// Every game waits while a study is written, so a large one counts as many.
const BYTES_PER_SAVING: usize = 64 << 10;
const SAVINGS_PER_ADDRESS: Allowance = Allowance::new(400, Duration::from_millis(500), "savings");

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData {
    tables: &["studies"],
    export: |sql, player, export| {
        for listed in table::of_player(sql, player)? {
            export
                .studies
                .extend(table::find(sql, &listed.id, Some(player))?);
        }
        Ok(())
    },
    erase: |sql, player| {
        let delete = "DELETE FROM studies WHERE player = ?1";
        sql.execute(delete, params![player]).map(drop)
    },
    keeps_guest: &[],
};

pub(crate) struct Studies {
    db: Db,
    background: Arc<Background>,
    savings: Rate<Address>,
}

/// What is to be saved.
pub(crate) struct Saving {
    pub(crate) id: String,
    pub(crate) title: String,
    /// The version that it replaces; 0 for a new study.
    pub(crate) after: u32,
}

impl Studies {
    pub(crate) fn new(db: Db, background: Arc<Background>, enforcement: Enforcement) -> Self {
        let savings = Rate::new(enforcement, SAVINGS_PER_ADDRESS);
        Self {
            db,
            background,
            savings,
        }
    }

    pub(crate) async fn list(&self, player: PlayerId) -> Result<SavedStudies, Refusal> {
        let studies = self.db.read(move |sql| table::of_player(sql, player));
        Ok(SavedStudies::builder().studies(studies.await?).build())
    }

    /// In bytes.
    pub(crate) async fn length(&self, id: String) -> Result<u64, Refusal> {
        check_id(&id)?;
        let length = self.db.read(move |sql| table::length(sql, &id));
        length.await?.map(u64::from).ok_or_else(no_such_study)
    }

    pub(crate) async fn find(
        &self,
        id: String,
        asker: Option<PlayerId>,
    ) -> Result<SavedStudy, Refusal> {
        check_id(&id)?;
        let study = self.db.read(move |sql| table::find(sql, &id, asker));
        study.await?.ok_or_else(no_such_study)
    }

    /// `file` is awaited only if the asker may save. Its first game is stored whole, or nothing is.
    pub(crate) async fn save(
        &self,
        owner: &Identity,
        address: Address,
        saving: Saving,
        file: impl Future<Output = Result<Bytes, Refusal>>,
    ) -> Result<SavedStudy, Refusal> {
        if !owner.is_account() {
            return Err(Refusal::new(
                ErrorCode::AccountNeeded,
                "only an account can save a study",
            ));
        }
        check_id(&saving.id)?;
        let title = saving.title.trim();
        if !(1..=TITLE_LENGTH).contains(&title.chars().count()) || title.contains(char::is_control)
        {
            let message = format!("a title is one line of 1 to {TITLE_LENGTH} characters");
            return Err(Refusal::new(ErrorCode::BadMessage, message));
        }
        self.savings.check(&address)?;
        let file = file.await?;
        let charge =
            |bytes| (0..bytes / BYTES_PER_SAVING).try_for_each(|_| self.savings.check(&address));
        let sent = file.len();
        charge(sent)?;
        let record = self
            .background
            .run(address, async move { stored_form(&file) })
            .await??;
        // A compact file grows as it is stored.
        charge(record.len().saturating_sub(sent))?;
        let player = owner.id;
        let saved = self.db.write(
            [Lock::player(player), Lock::named(&saving.id)],
            move |sql| {
                Ok(match check_room_for(sql, player, &saving, &record)? {
                    Some(refusal) => Err(refusal),
                    None => Ok(table::store(sql, player, &saving, &record)?),
                })
            },
        );
        saved.await?
    }

    pub(crate) async fn delete(&self, id: String, player: PlayerId) -> Result<(), Refusal> {
        check_id(&id)?;
        let deleted = self.db.write([Lock::player(player)], move |sql| {
            table::delete(sql, &id, player)
        });
        Ok(deleted.await?)
    }
}

fn stored_form(file: &[u8]) -> Result<String, Refusal> {
    let write = || {
        let Some(reading) = GameFile::new(file)?.readings(None).next().transpose()? else {
            anyhow::bail!("no game found");
        };
        let loses_moves = |warning: &&Warning| {
            matches!(
                warning.kind,
                WarningKind::VariationsCut | WarningKind::CutShort
            )
        };
        if let Some(loss) = reading.warnings.iter().find(loses_moves) {
            anyhow::bail!("{loss}");
        }
        Ok(reading.record.write(Format::Json)?)
    };
    let record = write().map_err(|error| Refusal::new(ErrorCode::BadRecord, error.to_string()))?;
    if record.len() > STUDY_BYTES {
        let message = format!("a study has at most {} MiB", STUDY_BYTES >> 20);
        return Err(Refusal::new(ErrorCode::TooLarge, message));
    }
    Ok(record)
}

/// The reason why it cannot be saved, if there is one.
fn check_room_for(
    sql: &mut dyn Sql,
    player: PlayerId,
    saving: &Saving,
    record: &str,
) -> crate::db::Result<Option<Refusal>> {
    let refuse = |code, message: &str| Ok(Some(Refusal::new(code, message)));
    // It may have been deleted while the file came in.
    if !players::is_present(sql, player)? {
        return refuse(ErrorCode::BadToken, "the account has been deleted");
    }
    match table::head(sql, &saving.id, record)? {
        Some(head) if head.owner != player => {
            return refuse(ErrorCode::NotAllowed, "that study is someone else's");
        }
        // With the same content, it is a saving whose answer was lost.
        Some(head) if head.version != saving.after && !head.is_same => {
            return refuse(
                ErrorCode::Stale,
                "the study has been saved elsewhere since it was opened",
            );
        }
        _ => {}
    }
    let (count, bytes) = table::use_beside(sql, player, &saving.id)?;
    if count >= STUDIES_PER_ACCOUNT || bytes as usize + record.len() > BYTES_PER_ACCOUNT {
        let limit = BYTES_PER_ACCOUNT >> 20;
        return refuse(
            ErrorCode::TooLarge,
            &format!(
                "an account keeps at most {STUDIES_PER_ACCOUNT} studies, of {limit} MiB in all"
            ),
        );
    }
    Ok(None)
}

fn check_id(id: &str) -> Result<(), Refusal> {
    let is_id =
        ID_LENGTHS.contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_id.then_some(()).ok_or_else(no_such_study)
}

fn no_such_study() -> Refusal {
    Refusal::new(ErrorCode::NotFound, "there is no such study")
}
