//! The operator's commands. They work beside a running server, which notices within a second.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use clap::{Args, Subcommand};
use jiff::Timestamp;

use super::options::Database;
use crate::account::credentials::{self, Secrets};
use crate::account::players::{self, Sanction};
use crate::account::secret::{self, Password};
use crate::account::{Identity, Kind, PasswordHash, personal_data};
use crate::db::{Lock, Sql};
use crate::game::kept_chat;
use crate::gateway::PERSONAL_DATA;
use crate::ids::PlayerId;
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
        Command::CloseAccount(target) => {
            let (mut sql, account) = target.account()?;
            sql.transaction(&[Lock::player(account.id)], |sql| {
                personal_data::erase(sql, PERSONAL_DATA, account.id)
            })?;
            format!("closed {}", describe(&account))
        }
        Command::Mute(target) => format!("muted {}", target.set(Sanction::Mute, true)?),
        Command::Unmute(target) => format!("unmuted {}", target.set(Sanction::Mute, false)?),
        Command::Ban(target) => format!("banned {}", target.set(Sanction::Ban, true)?),
        Command::Unban(target) => format!("unbanned {}", target.set(Sanction::Ban, false)?),
    };
    Ok(writeln!(io::stdout(), "{done}")?)
}

impl Target {
    fn find(&self) -> anyhow::Result<(Box<dyn Sql>, Identity)> {
        let mut sql = self.database.connect()?;
        let found = match self.player.parse() {
            Ok(id) => players::find(&mut *sql, id)?,
            Err(_) => players::find_account(&mut *sql, &self.player)?,
        };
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
    fn set(&self, sanction: Sanction, applies: bool) -> anyhow::Result<String> {
        let (mut sql, player) = self.find()?;
        sql.transaction(&[Lock::player(player.id)], |sql| {
            players::set_sanction(sql, player.id, sanction, applies)
        })?;
        Ok(describe(&player))
    }
}

/// The old recovery code is void too; the owner gets one with the next password.
fn reset_password(target: &Target) -> anyhow::Result<String> {
    let (mut sql, account) = target.account()?;
    let password = secret::new_code();
    let secrets = Secrets {
        password: PasswordHash::new(&Password::new(&password)?, &mut Vec::new())?,
        recovery_code: secret::hash_recovery_code(&secret::new_code()),
    };
    sql.transaction(&[Lock::player(account.id)], |sql| {
        credentials::replace_secrets(sql, account.id, &secrets)
    })?;
    Ok(password.expose().to_owned())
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
        let existed = sql.transaction(&[], |sql| reports::dismiss(sql, number))?;
        ensure!(existed, "there is no report {number}");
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
