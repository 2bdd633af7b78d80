//! Stored games must open for ever. If these fail, add a variant; never change these bytes.

use uuid::Uuid;
use wuzi_protocol::{CalledOff, SeatRating};
use wuzi_rules::{Colour, Rule, Setup};

use super::*;
use crate::ids::TournamentId;

#[test]
fn the_stored_form_of_every_event_of_the_first_release_is_fixed() {
    let settings = Settings::builder()
        .rule(Rule::Renju)
        .opening(Opening::Soosyrv8)
        .clock(TimeControl::new(300, 3));
    let id = Uuid::from_u128(7).into();
    let terms = Terms {
        settings: settings.build(),
        listed: true,
        patient: false,
        invited: Some(id),
        half_points: [3, 1],
        opened_at: 1_000,
        fixture: None,
    };
    let rating = Some(SeatRating::builder().value(1500).provisional(true).build());
    let (h8, spent) = ("h8".parse().unwrap(), ms(200));
    let events = [
        Event::Seated {
            seat: First,
            occupant: Occupant::Player {
                id,
                bot: true,
                rating,
            },
        },
        Event::Seated {
            seat: Second,
            occupant: Occupant::Ai(Level::MAX),
        },
        Event::Acted {
            action: Action::Play("h9".parse().unwrap()),
            spent,
        },
        Event::Acted {
            action: Action::Play("pass".parse().unwrap()),
            spent,
        },
        Event::Acted {
            action: Action::Choose("white".parse().unwrap()),
            spent,
        },
        Event::Acted {
            action: Action::Propose(vec![h8]),
            spent,
        },
        Event::TookBack {
            keep: 2,
            forfeited: [Duration::ZERO; 2],
            spent,
        },
        Event::Ended {
            ending: Ending {
                winner: Some(Second),
                reason: Reason::Resign,
            },
            spent,
        },
    ];
    let stored = b"\0\x05renju\x0f\x08soosyrv8\x01\xac\x02\x03\0\x01\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x07\x03\x01\xd0\x0f\
        \x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x07\x01\x01\xb8\x17\x01\
        \x02\x01\x08\
        \x03\x07\x08\xc8\x01\
        \x04\xc8\x01\
        \x05\x05white\xc8\x01\
        \x06\x01\x07\x07\xc8\x01\
        \x07\x02\xc8\x01\
        \x08\x01\x01\x06resign\xc8\x01";
    assert_eq!(log::begin(&terms, &events), stored);
    assert_eq!(log::decode(stored).unwrap(), (terms, events.to_vec()));
}

#[test]
fn the_stored_form_of_patience_postponement_and_forfeited_increments_is_fixed() {
    let terms = Terms {
        patient: true,
        ..terms(Settings::default())
    };
    let took_back = Event::TookBack {
        keep: 2,
        forfeited: [ms(3), ms(0)],
        spent: ms(5),
    };
    let events = [Event::Postponed, Event::Met, took_back];
    let stored = b"\0\x09freestyle\x0f\x04none\0\0\0\0\0\0\0\x09\x0a\x0b\x0c\x02\x03\0\x05";
    assert_eq!(log::begin(&terms, &events), stored);
    assert_eq!(log::decode(stored).unwrap(), (terms, events.to_vec()));
}

#[test]
fn the_stored_form_of_set_ups_slow_games_and_tournaments_is_fixed() {
    let terms = Terms {
        fixture: Some(Fixture {
            tournament: TournamentId(*b"222222222222"),
            wait: 60,
        }),
        ..terms(Settings::builder().per_move(86_400).build())
    };
    let [h8, a1] = ["h8", "a1"].map(|name| vec![name.parse().unwrap()]);
    let events = [
        Event::SetUp(Box::new(Setup::new(h8, a1, Colour::White))),
        Event::Offered(OfferKind::Draw, Second),
        Event::Declined(OfferKind::Takeback),
        Event::CalledOff(CalledOff::Lapsed),
        Event::Removed,
    ];
    let stored = b"\0\x09freestyle\x0f\x04none\0\0\0\0\0\0\0\
        \x0e\x80\xa3\x05\
        \x12222222222222\x3c\
        \x0d\x01\x07\x07\x01\0\0\x01\
        \x0f\0\x01\
        \x10\x01\
        \x11\x02\
        \x13";
    assert_eq!(log::begin(&terms, &events), stored);
    assert_eq!(log::decode(stored).unwrap(), (terms, events.to_vec()));
}
