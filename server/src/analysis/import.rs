//! Reads the games of a file that a client uploads.

use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::task::yield_now;
use wuzi_protocol::{ErrorCode, Imported, ImportedGame, Line, Reason, Refusal, Verdict};
use wuzi_rules::record::{GameFile, ReadError, Record};

use super::Analysis;
use super::position::{judge, verdict_on_board};
use crate::net::limit::{Address, Claim};

/// A tournament's games are well under a megabyte; whole databases are for `wuzi convert`.
pub(crate) const FILE_BYTES: usize = 4 * 1024 * 1024;
/// Bounds the memory of the large files that are being uploaded and read, and so is never lifted.
const LARGE_IMPORTS: usize = 16;
/// Fewer than an address has background jobs, so that a classmate's pages still load.
pub(super) const LARGE_IMPORTS_PER_ADDRESS: usize = 2;
const IMPORTED_GAMES: usize = 500;
/// A file this small is not counted, so that slow uploads of large ones cannot keep it out.
const SMALL_FILE: u64 = 32 * 1024;
/// How long an import keeps its thread from other jobs.
const IMPORT_STEP: Duration = Duration::from_millis(1);

impl Analysis {
    /// `upload` is awaited only once there is memory for a file of `size`, if that is known. The
    /// answer is JSON, since encoding it is long work too.
    pub(crate) async fn import(
        &self,
        asker: Address,
        name: String,
        size: Option<u64>,
        upload: impl Future<Output = Result<Bytes, Refusal>>,
    ) -> Result<Vec<u8>, Refusal> {
        self.analyses.check(&asker)?;
        let claim = match size {
            Some(..=SMALL_FILE) => None,
            _ => Some(self.admit_large_import(asker).await?),
        };
        let file = upload.await?;
        let read = self.background.run(asker, async move {
            let _claim = claim;
            let games = read_games(&file, &name).await;
            games.map(|games| serde_json::to_vec(&games).expect("games are plain JSON"))
        });
        read.await?
            .map_err(|error| Refusal::new(ErrorCode::BadRecord, error.to_string()))
    }

    async fn admit_large_import(&self, asker: Address) -> Result<Claim<Address>, Refusal> {
        let mut claim = self.large_imports.claim(asker);
        if self.large_imports.in_use() > LARGE_IMPORTS {
            let message = "too many files are being read; try again soon";
            return Err(Refusal::new(ErrorCode::Busy, message));
        }
        claim.wait_for_turn().await;
        Ok(claim)
    }
}

/// The games beyond those that are sent are not kept, since a few bytes of file make one.
async fn read_games(file: &[u8], name: &str) -> Result<Imported, ReadError> {
    let (mut games, mut total) = (Vec::new(), 0);
    let (file, mut step_began) = (GameFile::new(file)?.named(name), Instant::now());
    for record in file.games(None) {
        let record = record?;
        if games.len() < IMPORTED_GAMES {
            games.push(imported(record));
        }
        total += 1;
        if step_began.elapsed() > IMPORT_STEP {
            yield_now().await;
            step_began = Instant::now();
        }
    }
    Ok(Imported::builder().games(games).total(total).build())
}

fn imported(record: Record) -> ImportedGame {
    let line = Line::builder()
        .settings(record.variant.into())
        .moves(record.moves)
        .build();
    let stated = record.result.map(|result| {
        let verdict = Verdict::builder().maybe_winner(result.winner);
        verdict
            .maybe_reason(result.reason.map(Reason::from))
            .line(Vec::new())
            .build()
    });
    let verdict = judge(&line)
        .ok()
        .and_then(|(game, _)| verdict_on_board(&game))
        .or(stated);
    let game = ImportedGame::builder()
        .line(line)
        .maybe_black(record.black)
        .maybe_white(record.white);
    game.maybe_date(record.date).maybe_verdict(verdict).build()
}
