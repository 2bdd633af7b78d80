//! A moderator's work in the page.

use std::collections::HashSet;

use wuzi_protocol::{
    ErrorCode, MeasureKind, MeasureTaken, ModerationDesk, OpenReport, Refusal, ReportedLine,
};

use super::measures::{self, Measure};
use super::{Moderation, reports, view_of};
use crate::account::{Name, name_taken, players};
use crate::db::{self, Sql, params};
use crate::game::kept_chat;
use crate::ids::PlayerId;
use crate::net::Address;

const REPORTS_SHOWN: usize = 50;
const MEASURES_SHOWN: u32 = 200;
const LONGEST_MUTE_MINUTES: u32 = 366 * 24 * 60;

impl Moderation {
    pub(crate) async fn desk(&self, moderator: PlayerId) -> Result<ModerationDesk, Refusal> {
        self.ensure_moderator(moderator).await?;
        let read = self.db.read(move |sql| {
            let mut open = Vec::new();
            for report in reports::list(sql, None)?
                .into_iter()
                .filter(|report| report.reported != moderator)
                .take(REPORTS_SHOWN)
            {
                open.extend(view(sql, report)?);
            }
            let shown = "WHERE kind != 'dismiss' OR player != ?1";
            let log = measures::logged(sql, shown, params![moderator], MEASURES_SHOWN)?;
            Ok(ModerationDesk::builder().reports(open).log(log).build())
        });
        Ok(read.await?)
    }

    pub(crate) async fn take_measure(
        &self,
        moderator: PlayerId,
        address: Address,
        asked: wuzi_protocol::Measure,
    ) -> Result<MeasureTaken, Refusal> {
        self.ensure_moderator(moderator).await?;
        self.measures.check(&moderator)?;
        if asked
            .minutes
            .is_some_and(|minutes| !(1..=LONGEST_MUTE_MINUTES).contains(&minutes))
        {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "a mute lasts from a minute to a year, or for good",
            ));
        }
        let (player, mut password) = (self.subject_of(&asked).await?, None);
        if player == moderator {
            return Err(Refusal::new(
                ErrorCode::NotAllowed,
                "a report about you is for others to deal with",
            ));
        }
        let measure = match asked.kind {
            MeasureKind::Mute => Measure::Mute(asked.minutes),
            MeasureKind::Unmute => Measure::Unmute,
            MeasureKind::Ban => Measure::Ban,
            MeasureKind::Unban => Measure::Unban,
            MeasureKind::Dismiss => Measure::Dismiss(asked.subject.parse().unwrap_or(0)),
            kind @ (MeasureKind::ResetPassword | MeasureKind::AddMember) => {
                let name = (kind == MeasureKind::AddMember)
                    .then(|| Name::new(&asked.subject))
                    .transpose()?;
                let (secrets, issued) = self.accounts.issue_password(address).await?;
                password = Some(issued);
                match name {
                    Some(name) => Measure::AddMember(name, secrets),
                    None => Measure::ResetPassword(secrets),
                }
            }
            _ => return Err(Refusal::new(ErrorCode::BadMessage, "no such measure")),
        };
        let taken = self.db.write(measure.locks(player), move |sql| {
            measure.take(sql, Some(moderator), player)
        });
        if !taken.await? && asked.kind == MeasureKind::AddMember {
            return Err(name_taken());
        }
        tracing::info!(kind = ?asked.kind, %moderator, %player, "a moderator took a measure");
        self.accounts.refresh(player).await;
        Ok(MeasureTaken::builder().maybe_password(password).build())
    }

    /// One moderator cannot lock another out, or take their account.
    async fn subject_of(&self, asked: &wuzi_protocol::Measure) -> Result<PlayerId, Refusal> {
        let (kind, subject) = (asked.kind, asked.subject.replace('\0', ""));
        let unknown = |what| {
            Err(Refusal::new(
                ErrorCode::NotFound,
                format!("there is no such {what}"),
            ))
        };
        let read = self.db.read(move |sql| {
            Ok(match kind {
                MeasureKind::AddMember => Ok(PlayerId::random()),
                MeasureKind::Dismiss => reports::subject_of(sql, subject.parse().unwrap_or(0))?
                    .map_or_else(|| unknown("report"), Ok),
                _ => match players::find_by_name_or_id(sql, subject.trim())? {
                    None => unknown("player"),
                    Some(guest) if kind == MeasureKind::ResetPassword && !guest.is_account() => {
                        unknown("account")
                    }
                    Some(player) if players::is_moderator(sql, player.id)? => Err(Refusal::new(
                        ErrorCode::NotAllowed,
                        "only the operator can do that to a moderator",
                    )),
                    Some(player) => Ok(player.id),
                },
            })
        });
        read.await?
    }

    async fn ensure_moderator(&self, player: PlayerId) -> Result<(), Refusal> {
        let is_one = self
            .db
            .read(move |sql| players::is_moderator(sql, player))
            .await?;
        is_one
            .then_some(())
            .ok_or_else(|| Refusal::new(ErrorCode::NotAllowed, "that is for moderators"))
    }
}

fn view(sql: &mut dyn Sql, report: reports::Report) -> db::Result<Option<OpenReport>> {
    let Some(reported) = view_of(sql, Some(report.reported))? else {
        return Ok(None);
    };
    let lines = report
        .room
        .as_ref()
        .map(|room| kept_chat::reported(sql, room))
        .transpose()?
        .unwrap_or_default();
    let speakers = players::labels(
        sql,
        HashSet::<_>::from_iter(lines.iter().map(|&(speaker, _)| speaker)),
    )?;
    let line = |(speaker, text)| {
        let name = speakers.get(&speaker).map(|label| label.name.clone());
        ReportedLine::builder()
            .name(name.unwrap_or_default())
            .text(text)
            .build()
    };
    let open = OpenReport::builder()
        .number(report.number)
        .made_at(report.made_at.millis())
        .maybe_reporter(view_of(sql, report.reporter)?)
        .reported(reported)
        .maybe_room(report.room)
        .text(report.text)
        .chat(lines.into_iter().map(line).collect());
    Ok(Some(open.build()))
}
