//! Writes games, one after another, as one file.

use super::{Format, MAX_NAME_BYTES, Record, WriteError, json, move_list, psq, rif, sgf};

/// Gives a file in pieces, so that a large one is never in memory.
///
/// ```
/// use wuzi_rules::record::{self, Format, Writer};
///
/// let (mut writer, mut file) = (Writer::new(Format::Rif), String::new());
/// for game in record::read(b"h8i9\nh8h9\n", None)? {
///     file += &writer.add(&game)?;
/// }
/// file += &writer.finish();
/// assert_eq!(record::read(file.as_bytes(), None)?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    format: Format,
    database: rif::Database,
}

impl Writer {
    /// A file with no game yet.
    pub fn new(format: Format) -> Self {
        let database = rif::Database::default();
        Self { format, database }
    }

    /// The text for one more game. After an error the file is as it was.
    pub fn add(&mut self, record: &Record) -> Result<String, WriteError> {
        self.write(record, None)
    }

    /// As [`Self::add`], with the name of an event and a round, which SGF and RIF keep.
    pub fn add_from_event(
        &mut self,
        record: &Record,
        event: &str,
        round: u32,
    ) -> Result<String, WriteError> {
        if event.len() > MAX_NAME_BYTES {
            return Err(WriteError::NameTooLong);
        }
        self.write(record, Some((event, round)))
    }

    fn write(&mut self, record: &Record, event: Option<(&str, u32)>) -> Result<String, WriteError> {
        self.check(record)?;
        Ok(match self.format {
            Format::Pos => move_list::Pos(record).to_string(),
            Format::Sgf => sgf::Sgf(record, event).to_string(),
            Format::Psq => psq::Psq(record).to_string(),
            Format::Json => json::Json(record).to_string(),
            Format::Rif => self.database.add(record, event),
        })
    }

    /// The text that ends the file.
    pub fn finish(self) -> String {
        match self.format {
            Format::Rif => self.database.finish(),
            _ => String::new(),
        }
    }

    fn check(&self, record: &Record) -> Result<(), WriteError> {
        let mut points = record.moves.iter().filter_map(|at| at.point());
        if let Some(point) = points.find(|&point| !record.variant.size().contains(point)) {
            return Err(WriteError::OffBoard(point));
        }
        let mut names = [&record.black, &record.white].into_iter().flatten();
        if names.any(|name| name.len() > MAX_NAME_BYTES) {
            return Err(WriteError::NameTooLong);
        }
        let is_set_up = record
            .valid_tree()
            .is_some_and(|tree| tree.start().is_some());
        if is_set_up && record.moves.is_empty() && !self.format.keeps_trees() {
            return Err(WriteError::Unreachable);
        }
        Ok(())
    }
}
