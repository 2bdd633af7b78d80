//! The room as a game file.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use wuzi_rules::record::{Record, Verdict};
use wuzi_rules::{Action, Choice, Colour};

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

        let mut record = Record::of(game);
        let places_a_stone =
            |action: &Action| matches!(action, Action::Play(_) | Action::Choose(Choice::Keep(_)));
        if game.setup().is_none() {
            let timed = game.history().iter().zip(&self.state.times);
            record.times.extend(
                timed
                    .filter(|((_, action), _)| places_a_stone(action))
                    .map(|(_, time)| time),
            );
        }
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
