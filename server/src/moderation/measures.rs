//! What moderators and the operator do about a player. Each measure is logged in the write that takes it.

use std::time::Duration;

use wuzi_protocol::{LoggedMeasure, MeasureKind};

use super::reports;
use crate::account::Name;
use crate::account::credentials::{self, Secrets};
use crate::account::players::{self, Sanction};
use crate::db::{Lock, Result, Sql, Value, params, stored_as_words};
use crate::ids::PlayerId;

pub(crate) enum Measure {
    /// For so many minutes, or for good.
    Mute(Option<u32>),
    Unmute,
    Ban,
    Unban,
    ResetPassword(Secrets),
    AddMember(Name, Secrets),
    Dismiss(i64),
}

impl Measure {
    pub(crate) fn locks(&self, player: PlayerId) -> Vec<Lock> {
        let names = matches!(self, Self::AddMember(..)).then(credentials::names_lock);
        Vec::from_iter(names.into_iter().chain([Lock::player(player)]))
    }

    /// `moderator` is None for the operator. False, and nothing done, if a new member's name is
    /// taken or the report is gone.
    pub(crate) fn take(
        &self,
        sql: &mut dyn Sql,
        moderator: Option<PlayerId>,
        player: PlayerId,
    ) -> Result<bool> {
        let (mut is_done, mut minutes) = (true, None);
        let kind =
            match self {
                &Self::Mute(Some(time)) => {
                    minutes = Some(time);
                    let end = sql.now() + Duration::from_secs(60 * u64::from(time));
                    players::mute_until(sql, player, end).map(|()| MeasureKind::Mute)
                }
                Self::Mute(None) => players::set_sanction(sql, player, Sanction::Mute, true)
                    .map(|()| MeasureKind::Mute),
                Self::Unmute => players::set_sanction(sql, player, Sanction::Mute, false)
                    .map(|()| MeasureKind::Unmute),
                Self::Ban => players::set_sanction(sql, player, Sanction::Ban, true)
                    .map(|()| MeasureKind::Ban),
                Self::Unban => players::set_sanction(sql, player, Sanction::Ban, false)
                    .map(|()| MeasureKind::Unban),
                Self::ResetPassword(secrets) => credentials::replace_secrets(sql, player, secrets)
                    .map(|()| MeasureKind::ResetPassword),
                Self::AddMember(name, secrets) => {
                    is_done = credentials::insert(sql, player, name, secrets)?;
                    Ok(MeasureKind::AddMember)
                }
                &Self::Dismiss(number) => {
                    is_done = reports::dismiss(sql, number)?;
                    Ok(MeasureKind::Dismiss)
                }
            }?;
        if is_done {
            let insert = "INSERT INTO moderation_log (made_at, moderator, kind, player, minutes) VALUES (?1, ?2, ?3, ?4, ?5)";
            sql.execute(insert, params![sql.now(), moderator, kind, player, minutes])?;
        }
        Ok(is_done)
    }
}

/// The newest first. `condition` starts with `WHERE`.
pub(super) fn logged(
    sql: &mut dyn Sql,
    condition: &str,
    values: &[Value],
    most: u32,
) -> Result<Vec<LoggedMeasure>> {
    let select = format!(
        "SELECT made_at, moderator, kind, player, minutes FROM moderation_log {condition} ORDER BY id DESC LIMIT {most}"
    );
    let mut log = Vec::new();
    for (at, moderator, kind, player, minutes) in sql.all(&select, values)? {
        let by = super::view_of(sql, moderator)?.map(|moderator| moderator.name);
        let entry = LoggedMeasure::builder().at(at).maybe_by(by).kind(kind);
        log.push(
            entry
                .maybe_player(super::view_of(sql, player)?)
                .maybe_minutes(minutes)
                .build(),
        );
    }
    Ok(log)
}

stored_as_words!(MeasureKind {
    Mute => "mute",
    Unmute => "unmute",
    Ban => "ban",
    Unban => "unban",
    ResetPassword => "reset_password",
    AddMember => "add_member",
    Dismiss => "dismiss"
});
