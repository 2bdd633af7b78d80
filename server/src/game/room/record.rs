//! The room as a game file.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use wuzi_rules::Colour;
use wuzi_rules::record::{Record, Verdict};

use super::Room;
use crate::account::Labels;

impl Room {
    pub(crate) fn record(&self, labels: &Labels) -> Record {
        let (game, settings) = (self.game(), self.settings());
        let name = |colour| {
            let seat = self.occupant(game.seat_of(colour))?.view(labels);
            Some(seat.name).filter(|name| !name.is_empty())
        };
        let opened = Timestamp::from_millisecond(self.terms().opened_at).ok();

        let mut record = Record::new(game.variant(), game.moves().to_vec());
        record.black = name(Colour::Black);
        record.white = name(Colour::White);
        record.date = opened.map(|time| TimeZone::UTC.to_datetime(time).date().to_string());
        record.clock = settings.clock.map(|clock| (clock.initial, clock.increment));
        record.rated = settings.rated;
        record.result = self.state.ending.map(|ending| Verdict {
            winner: ending.winner.map(|seat| game.colour_of(seat)),
            reason: Some(ending.reason),
        });
        record
    }
}
