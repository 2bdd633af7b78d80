//! `wuzi copy`: moves a site up from SQLite to PostgreSQL.

use anyhow::{Context, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::options::Database;
use crate::db::{Postgres, SqliteFile, copy};

#[derive(Args)]
pub(super) struct Options {
    /// The postgres:// URL of an empty database
    #[arg(long, value_name = "URL")]
    to: String,
    #[command(flatten)]
    database: Database,
}

pub(super) fn run(Options { to, database }: &Options) -> anyhow::Result<()> {
    let path = database.path()?;
    ensure!(
        path.exists(),
        "cannot use the database {}: there is no such file",
        path.display()
    );
    // Opened as a server would, so that none can run on it and lose moves to the copy.
    let source = SqliteFile::serve(path)?.connector();
    let target = Postgres::create(to)?.connector();
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {msg}")?;
    let progress = ProgressBar::no_length().with_style(style);
    let copied = copy::run(&mut *source()?, &mut *target()?, &progress);
    progress.finish_and_clear();
    let rows = copied.with_context(|| format!("cannot copy {}", path.display()))?;
    println!("copied and verified {rows} rows; start the server with the new --database");
    Ok(())
}
