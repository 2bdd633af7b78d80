//! A tournament's standings as CSV, and its games as records.

use wuzi_protocol::{Refusal, RoomId, Standing};
use wuzi_rules::record::Record;

use super::Tournaments;
use crate::game::finished;

/// What a download of a tournament's games has to fetch.
pub(crate) struct Archive {
    pub(crate) name: String,
    /// Each with its round.
    pub(crate) rooms: Vec<(u32, RoomId)>,
}

impl Tournaments {
    pub(crate) async fn standings_as_csv(&self, id: &str) -> Result<String, Refusal> {
        Ok(csv(&self.snapshot(id).await?.standings))
    }

    pub(crate) async fn archive(&self, id: &str) -> Result<Archive, Refusal> {
        let event = &self.snapshot(id).await?.event;
        let rooms = event
            .boards
            .iter()
            .filter_map(|board| Some((board.round, board.room.clone()?)));
        Ok(Archive {
            name: event.header.state.terms.name.clone(),
            rooms: rooms.collect(),
        })
    }

    /// Those of the games that have ended.
    pub(crate) async fn records(
        &self,
        rooms: Vec<(u32, RoomId)>,
    ) -> Result<Vec<(u32, Record)>, Refusal> {
        let read = self.db.read(move |sql| {
            let mut records = Vec::new();
            for (round, room) in &rooms {
                records.extend(finished::record_in(sql, room)?.map(|record| (*round, record)));
            }
            Ok(records)
        });
        Ok(read.await?)
    }
}

/// With a byte order mark, without which Excel garbles Chinese names.
fn csv(standings: &[Standing]) -> String {
    let row = |Standing {
                   place,
                   name,
                   points,
                   buchholz,
                   berger,
                   wins,
                   ..
               }: &Standing| {
        format!(
            "{place},{},{points},{buchholz},{berger},{wins}\r\n",
            cell(name)
        )
    };
    format!(
        "\u{feff}place,name,points,buchholz,berger,wins\r\n{}",
        String::from_iter(standings.iter().map(row))
    )
}

/// A spreadsheet takes a leading apostrophe to mean text, whatever follows.
fn cell(text: &str) -> String {
    let guard = if text.starts_with(char::is_alphanumeric) || text.is_empty() {
        ""
    } else {
        "'"
    };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_become_a_formula_or_another_cell() {
        assert_eq!(cell("小林 #7"), "\"小林 #7\"");
        assert_eq!(cell("a\",=1"), "\"a\"\",=1\"");
        for formula in ["=1+1", "+1", "-1", "@A1", "\t=1", "＝1"] {
            assert_eq!(cell(formula), format!("\"'{formula}\""));
        }
    }
}
