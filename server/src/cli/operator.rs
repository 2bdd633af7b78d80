//! The operator's commands. They work beside a running server, which notices within a second.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use clap::{Args, Subcommand};
use jiff::Timestamp;

use super::options::Database;
use crate::account::credentials::Secrets;
use crate::account::players;
use crate::account::secret::{self, Password};
use crate::account::{Identity, Kind, Name, PasswordHash, personal_data};
use crate::db::{Lock, Sql};
use crate::game::kept_chat;
use crate::gateway::PERSONAL_DATA;
use crate::ids::PlayerId;
use crate::moderation::measures::Measure;
use crate::moderation::reports;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print what players have reported, oldest first
    Reports {
        /// Delete these reports instead
        #[arg(long, value_name = "NUMBER", num_args = 1..)]
        dismiss: Vec<i64>,
        #[command(flatten)]
        database: Database,
    },
    /// Give an account a new password, print it, and end the account's sessions
    ResetPassword(Target),
    /// Make an account, and print its password
    AddMember {
        /// The account's name
        name: String,
        #[command(flatten)]
        database: Database,
    },
    /// Let an account deal with reports, players and tournaments in the page
    Moderator {
        #[command(flatten)]
        target: Target,
        /// Take that right away instead
        #[arg(long)]
        remove: bool,
    },
    /// Delete an account for good; its games stay, without the name
    CloseAccount(Target),
    /// Bar a player from chat
    Mute(Target),
    /// Let a player chat again
    Unmute(Target),
    /// Bar a player from the site
    Ban(Target),
    /// Let a player back in
    Unban(Target),
}

#[derive(Args)]
pub(super) struct Target {
    /// An account's name, or any player's id
    player: String,
    #[command(flatten)]
    database: Database,
}

pub(super) fn run(command: &Command) -> anyhow::Result<()> {
    let done = match command {
        Command::Reports { dismiss, database } if dismiss.is_empty() => {
            return print_reports(&mut *database.connect()?);
        }
        Command::Reports { dismiss, database } => {
            return dismiss_reports(&mut *database.connect()?, dismiss);
        }
        Command::ResetPassword(target) => reset_password(target)?,
        Command::AddMember { name, database } => {
            let (secrets, password) = issue_password()?;
            let measure = Measure::AddMember(Name::new(name)?, secrets);
            let is_free = take(&mut *database.connect()?, &measure, PlayerId::random())?;
            ensure!(is_free, "that name, or one that looks like it, is taken");
            password
        }
        Command::Moderator { target, remove } => {
            let (mut sql, account) = target.account()?;
            sql.transaction(&[Lock::player(account.id)], |sql| {
                players::set_moderator(sql, account.id, !remove)
            })?;
            format!(
                "{} is {} moderator",
                describe(&account),
                if *remove { "no" } else { "a" }
            )
        }
        Command::CloseAccount(target) => {
            let (mut sql, account) = target.account()?;
            sql.transaction(&[Lock::player(account.id)], |sql| {
                personal_data::erase(sql, PERSONAL_DATA, account.id)
            })?;
            format!("closed {}", describe(&account))
        }
        Command::Mute(target) => format!("muted {}", target.undergo(&Measure::Mute(None))?),
        Command::Unmute(target) => format!("unmuted {}", target.undergo(&Measure::Unmute)?),
        Command::Ban(target) => format!("banned {}", target.undergo(&Measure::Ban)?),
        Command::Unban(target) => format!("unbanned {}", target.undergo(&Measure::Unban)?),
    };
    Ok(writeln!(io::stdout(), "{done}")?)
}

impl Target {
    fn find(&self) -> anyhow::Result<(Box<dyn Sql>, Identity)> {
        let mut sql = self.database.connect()?;
        let found = players::find_by_name_or_id(&mut *sql, &self.player)?;
        let player = found.with_context(|| {
            let name = printable(&self.player);
            format!("no account is called {name}, and no player has that id")
        })?;
        Ok((sql, player))
    }

    fn account(&self) -> anyhow::Result<(Box<dyn Sql>, Identity)> {
        let (sql, player) = self.find()?;
        ensure!(player.is_account(), "{} is no account", describe(&player));
        Ok((sql, player))
    }

    /// Tells whom it concerned.
    fn undergo(&self, measure: &Measure) -> anyhow::Result<String> {
        let (mut sql, player) = self.find()?;
        take(&mut *sql, measure, player.id)?;
        Ok(describe(&player))
    }
}

fn take(sql: &mut dyn Sql, measure: &Measure, player: PlayerId) -> anyhow::Result<bool> {
    Ok(sql.transaction(&measure.locks(player), |sql| {
        measure.take(sql, None, player)
    })?)
}

fn reset_password(target: &Target) -> anyhow::Result<String> {
    let ((mut sql, account), (secrets, password)) = (target.account()?, issue_password()?);
    take(&mut *sql, &Measure::ResetPassword(secrets), account.id)?;
    Ok(password)
}

/// Nobody learns its recovery code; the owner gets one with the next password.
fn issue_password() -> anyhow::Result<(Secrets, String)> {
    let password = secret::new_code();
    let secrets = Secrets {
        password: PasswordHash::new(&Password::new(&password)?, &mut Vec::new())?,
        recovery_code: secret::hash_recovery_code(&secret::new_code()),
    };
    Ok((secrets, password.expose().to_owned()))
}

fn print_reports(sql: &mut dyn Sql) -> anyhow::Result<()> {
    let (mut out, reports) = (io::stdout().lock(), reports::list(sql, None)?);
    if reports.is_empty() {
        eprintln!("there are no reports");
    }
    for report in reports {
        let time = Timestamp::from_second(report.made_at.millis() / 1000)?;
        writeln!(out, "report {} of {time}", report.number)?;
        writeln!(out, "  about {}", who(sql, Some(report.reported))?)?;
        writeln!(out, "  from  {}", who(sql, report.reporter)?)?;
        if let Some(room) = &report.room {
            writeln!(out, "  in    /room/{room}")?;
        }
        for line in report.text.lines() {
            writeln!(out, "  > {}", printable(line))?;
        }
        let chat = report
            .room
            .map(|room| kept_chat::reported(sql, &room))
            .transpose()?;
        for (speaker, text) in chat.unwrap_or_default() {
            writeln!(
                out,
                "  chat  {}: {}",
                who(sql, Some(speaker))?,
                printable(&text)
            )?;
        }
    }
    Ok(())
}

fn dismiss_reports(sql: &mut dyn Sql, numbers: &[i64]) -> anyhow::Result<()> {
    for &number in numbers {
        let player = reports::subject_of(sql, number)?
            .with_context(|| format!("there is no report {number}"))?;
        take(sql, &Measure::Dismiss(number), player)?;
        writeln!(io::stdout(), "dismissed report {number}")?;
    }
    Ok(())
}

fn who(sql: &mut dyn Sql, id: Option<PlayerId>) -> anyhow::Result<String> {
    let player = id.map(|id| players::find(sql, id)).transpose()?.flatten();
    Ok(player.map_or_else(|| "a former player".to_owned(), |found| describe(&found)))
}

fn describe(player: &Identity) -> String {
    let name = match player.label.kind {
        Kind::Closed => "a closed account".to_owned(),
        _ => printable(&player.label.name),
    };
    format!("{name} ({})", player.id)
}

/// Text that cannot move a terminal's cursor, or turn its lines around.
pub(super) fn printable(text: &str) -> String {
    let escaped = text.escape_debug().to_string();
    escaped.replace("\\'", "'").replace("\\\"", "\"")
}
