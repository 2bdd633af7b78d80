//! A file of games: tells its format by its content, and hands out its games one at a time.

use std::borrow::Cow;

use super::draft::Draft;
use super::{
    MAX_FILE_BYTES, MAX_GAMES, ReadError, Record, encoding, json, move_list, psq, rif, sgf,
};
use crate::Size;

/// The decoded text of a file in any format that can be read.
///
/// ```
/// use wuzi_rules::record::GameFile;
///
/// let file = GameFile::new(b"h8i9\nh8h8\nh8h9\n")?;
/// let games: Vec<_> = file.games(None).collect();
/// assert!(matches!(games[..], [Ok(_), Err(_), Ok(_)]));
/// # Ok::<(), wuzi_rules::record::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameFile<'a> {
    text: Cow<'a, str>,
    name: &'a str,
}

impl<'a> GameFile<'a> {
    /// Decodes `bytes`, unless there are more than [`MAX_FILE_BYTES`] of them.
    pub fn new(bytes: &'a [u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(ReadError::of_file(format!(
                "the file is larger than {limit} MiB"
            )));
        }
        Ok(Self {
            text: encoding::decode(bytes),
            name: "",
        })
    }

    /// Gives the file's name, without its folder. Only that tells who moved first in a REC file.
    #[must_use]
    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// Each game in turn, or what is wrong with it; a bad game does not stop those after it.
    /// There is always at least one item: a file with no game in it gives an error.
    pub fn games(
        &self,
        size_if_unstated: Option<Size>,
    ) -> impl Iterator<Item = Result<Record, ReadError>> + '_ {
        let size = size_if_unstated.unwrap_or_default();
        let mut drafts = self.drafts(size).peekable();
        let nothing = drafts.peek().is_none().then(|| {
            let formats = "SGF, PSQ, REC, RIF, JSON or a list of moves such as h8 i9 h9";
            Err(ReadError::on_line(
                1,
                format!("no game found; expected {formats}"),
            ))
        });
        let games = drafts
            .take(MAX_GAMES + 1)
            .enumerate()
            .map(|(index, draft)| {
                if index == MAX_GAMES {
                    return Err(ReadError::of_file(format!(
                        "the file has more than {MAX_GAMES} games"
                    )));
                }
                draft
                    .and_then(Draft::judge)
                    .map_err(|error| error.in_game(index))
            });
        games.chain(nothing)
    }

    fn drafts(&self, size: Size) -> Box<dyn Iterator<Item = Result<Draft, ReadError>> + Send + '_> {
        // DOS ends a file with Ctrl-Z, and some programs pad it with zeros.
        let text = self.text.trim_end_matches(['\u{1a}', '\0']);
        // The formats with a fixed start come first: a name in them may look like SGF.
        if json::is_json(text) {
            Box::new(json::games(text, size))
        } else if psq::is_psq(text) {
            Box::new(psq::games(text))
        } else if rif::is_rif(text) {
            Box::new(rif::Games::new(text, size))
        } else if sgf::is_sgf(text) {
            Box::new(sgf::games(text, size))
        } else if psq::is_rec(text) {
            Box::new(std::iter::once(psq::rec_game(text, self.name)))
        } else {
            Box::new(move_list::games(text, size))
        }
    }
}
