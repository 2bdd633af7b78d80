//! The stored form of a room's log: postcard values, one after another.
//!
//! These types are the format, and share nothing with the wire. A value starts with its variant's
//! position, so a variant is never changed, moved or removed: a new shape is a new last variant.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use wuzi_engine::Level;
use wuzi_protocol::{CalledOff, Objection, OfferKind, SeatRating, Settings, TimeControl};
use wuzi_rules::{Action, Colour, Move, Point, Seat, Setup, Size};

use super::clock::millis;
use super::{Ending, Event, Fixture, Occupant, Terms};
use crate::ids::{PlayerId, TournamentId};

#[derive(Debug, thiserror::Error)]
#[error("the room's log cannot be replayed: {0}")]
pub(crate) struct BadLog(pub(super) String);

#[derive(Serialize, Deserialize)]
enum Stored {
    Opened {
        rule: String,
        size: u8,
        opening: String,
        clock: Option<(u32, u32)>,
        rated: bool,
        listed: bool,
        invited: Option<[u8; 16]>,
        half_points: [u16; 2],
        opened_at: i64,
    },
    PlayerSeated {
        second: bool,
        id: [u8; 16],
        bot: bool,
        rating: Option<(i32, bool)>,
    },
    AiSeated {
        second: bool,
        level: u8,
    },
    Placed {
        point: (u8, u8),
        spent_ms: u64,
    },
    Passed {
        spent_ms: u64,
    },
    Chose {
        option: String,
        spent_ms: u64,
    },
    Proposed {
        points: Vec<(u8, u8)>,
        spent_ms: u64,
    },
    TookBack {
        keep: usize,
        spent_ms: u64,
    },
    Ended {
        second_won: Option<bool>,
        reason: String,
        spent_ms: u64,
    },
    /// Part of the terms, and so right after `Opened`.
    Patient,
    Postponed,
    Met,
    TookBackWithIncrements {
        keep: usize,
        forfeited_ms: [u64; 2],
        spent_ms: u64,
    },
    SetUp {
        black: Vec<(u8, u8)>,
        white: Vec<(u8, u8)>,
        white_to_move: bool,
    },
    /// Part of the terms too.
    PerMove {
        seconds: u32,
    },
    Offered {
        takeback: bool,
        second: bool,
    },
    Declined {
        takeback: bool,
    },
    CalledOff {
        /// An index into [`CALLED_OFF`].
        how: usize,
    },
    /// Part of the terms too.
    InTournament {
        id: [u8; 12],
        wait_seconds: u32,
    },
    Removed,
}

/// Only ever append.
const CALLED_OFF: [CalledOff; 7] = [
    CalledOff::Declined {
        why: Objection::Other,
    },
    CalledOff::Withdrawn,
    CalledOff::Lapsed,
    CalledOff::Declined {
        why: Objection::Busy,
    },
    CalledOff::Declined {
        why: Objection::Variant,
    },
    CalledOff::Declined {
        why: Objection::Clock,
    },
    CalledOff::Declined {
        why: Objection::Rated,
    },
];

/// The start of a new room's log.
pub(crate) fn begin(terms: &Terms, events: &[Event]) -> Vec<u8> {
    let settings = terms.settings;
    let opened = Stored::Opened {
        rule: settings.rule.name().to_owned(),
        size: settings.size.get(),
        opening: settings.opening.name().to_owned(),
        clock: settings.clock.map(|clock| (clock.initial, clock.increment)),
        rated: settings.rated,
        listed: terms.listed,
        invited: terms.invited.map(id_bytes),
        half_points: terms.half_points,
        opened_at: terms.opened_at,
    };
    let per_move = settings.per_move.map(|seconds| Stored::PerMove { seconds });
    let terms = [
        Some(opened),
        terms.patient.then_some(Stored::Patient),
        per_move,
        terms.fixture.map(|fixture| Stored::InTournament {
            id: fixture.tournament.0,
            wait_seconds: fixture.wait,
        }),
    ];
    write(terms.into_iter().flatten().chain(events.iter().map(store)))
}

#[cfg(test)]
pub(crate) fn with_other_terms(log: &[u8], change: impl Fn(&mut Terms)) -> Vec<u8> {
    let (mut terms, events) = decode(log).unwrap();
    change(&mut terms);
    begin(&terms, &events)
}

/// What to append to a log for these events.
pub(crate) fn encode(events: &[Event]) -> Vec<u8> {
    write(events.iter().map(store))
}

pub(super) fn decode(mut log: &[u8]) -> Result<(Terms, Vec<Event>), BadLog> {
    let mut terms = load_terms(take(&mut log)?)?;
    let mut events = Vec::new();
    while !log.is_empty() {
        match take(&mut log)? {
            Stored::Patient if events.is_empty() => terms.patient = true,
            Stored::PerMove { seconds } if events.is_empty() => {
                terms.settings.per_move = Some(seconds)
            }
            Stored::InTournament { id, wait_seconds } if events.is_empty() => {
                terms.fixture = Some(Fixture {
                    tournament: TournamentId(id),
                    wait: wait_seconds,
                });
            }
            stored => events.push(load(stored)?),
        }
    }
    Ok((terms, events))
}

fn write(values: impl Iterator<Item = Stored>) -> Vec<u8> {
    values.fold(Vec::new(), |log, value| {
        postcard::to_extend(&value, log).expect("plain data always fits a Vec")
    })
}

fn take(log: &mut &[u8]) -> Result<Stored, BadLog> {
    let value;
    (value, *log) = postcard::take_from_bytes(log).map_err(bad)?;
    Ok(value)
}

fn store(event: &Event) -> Stored {
    let spent_ms = millis(event.spent());
    let coordinates = |point: &Point| (point.column(), point.row());
    match event {
        Event::Seated { seat, occupant } => {
            let second = *seat == Seat::Second;
            match *occupant {
                Occupant::Ai(level) => Stored::AiSeated {
                    second,
                    level: level.get(),
                },
                Occupant::Player { id, bot, rating } => {
                    let rating = rating.map(|rating| (rating.value, rating.provisional));
                    Stored::PlayerSeated {
                        second,
                        id: id_bytes(id),
                        bot,
                        rating,
                    }
                }
            }
        }
        Event::Acted { action, .. } => match action {
            Action::Play(Move::Place(point)) => Stored::Placed {
                point: coordinates(point),
                spent_ms,
            },
            Action::Play(Move::Pass) => Stored::Passed { spent_ms },
            Action::Choose(option) => Stored::Chose {
                option: option.to_string(),
                spent_ms,
            },
            Action::Propose(points) => Stored::Proposed {
                points: points.iter().map(coordinates).collect(),
                spent_ms,
            },
        },
        Event::SetUp(setup) => Stored::SetUp {
            black: setup.black.iter().map(coordinates).collect(),
            white: setup.white.iter().map(coordinates).collect(),
            white_to_move: setup.to_move == Colour::White,
        },
        Event::Postponed => Stored::Postponed,
        Event::Met => Stored::Met,
        Event::Removed => Stored::Removed,
        &Event::Offered(kind, seat) => Stored::Offered {
            takeback: kind == OfferKind::Takeback,
            second: seat == Seat::Second,
        },
        &Event::Declined(kind) => Stored::Declined {
            takeback: kind == OfferKind::Takeback,
        },
        Event::CalledOff(how) => Stored::CalledOff {
            how: CALLED_OFF
                .iter()
                .position(|known| known == how)
                .unwrap_or(0),
        },
        &Event::TookBack {
            keep, forfeited, ..
        } => match forfeited.map(millis) {
            [0, 0] => Stored::TookBack { keep, spent_ms },
            forfeited_ms => Stored::TookBackWithIncrements {
                keep,
                forfeited_ms,
                spent_ms,
            },
        },
        Event::Ended { ending, .. } => Stored::Ended {
            second_won: ending.winner.map(|seat| seat == Seat::Second),
            reason: ending.reason.name().to_owned(),
            spent_ms,
        },
    }
}

fn load_terms(stored: Stored) -> Result<Terms, BadLog> {
    let Stored::Opened {
        rule,
        size,
        opening,
        clock,
        rated,
        listed,
        invited,
        half_points,
        opened_at,
    } = stored
    else {
        return Err(bad("it does not start with the room's terms"));
    };
    let settings = Settings::builder()
        .rule(parse(&rule)?)
        .size(Size::new(size).map_err(bad)?)
        .opening(parse(&opening)?)
        .maybe_clock(clock.map(|(initial, increment)| TimeControl::new(initial, increment)))
        .rated(rated)
        .build();
    Ok(Terms {
        settings,
        listed,
        patient: false,
        invited: invited.map(player_id),
        half_points,
        opened_at,
        fixture: None,
    })
}

fn load(stored: Stored) -> Result<Event, BadLog> {
    let seat = |second: bool| Seat::BOTH[usize::from(second)];
    let offer = |takeback: bool| [OfferKind::Draw, OfferKind::Takeback][usize::from(takeback)];
    let point =
        |(column, row)| Point::new(column, row).ok_or_else(|| bad("a point is off every board"));
    let points = |list: Vec<_>| list.into_iter().map(point).collect::<Result<_, _>>();
    let acted = |action, spent_ms| Event::Acted {
        action,
        spent: Duration::from_millis(spent_ms),
    };
    let took_back = |keep, forfeited_ms: [u64; 2], spent_ms| Event::TookBack {
        keep,
        forfeited: forfeited_ms.map(Duration::from_millis),
        spent: Duration::from_millis(spent_ms),
    };
    Ok(match stored {
        Stored::Opened { .. }
        | Stored::Patient
        | Stored::PerMove { .. }
        | Stored::InTournament { .. } => {
            return Err(bad("its terms are out of place"));
        }
        Stored::SetUp {
            black,
            white,
            white_to_move,
        } => {
            let to_move = Colour::ALL[usize::from(white_to_move)];
            Event::SetUp(Box::new(Setup::new(
                points(black)?,
                points(white)?,
                to_move,
            )))
        }
        Stored::Postponed => Event::Postponed,
        Stored::Met => Event::Met,
        Stored::Removed => Event::Removed,
        Stored::Offered { takeback, second } => Event::Offered(offer(takeback), seat(second)),
        Stored::Declined { takeback } => Event::Declined(offer(takeback)),
        Stored::CalledOff { how } => Event::CalledOff(
            *CALLED_OFF
                .get(how)
                .ok_or_else(|| bad("an unknown end of a challenge"))?,
        ),
        Stored::PlayerSeated {
            second,
            id,
            bot,
            rating,
        } => {
            let rating = rating.map(|(value, provisional)| {
                SeatRating::builder()
                    .value(value)
                    .provisional(provisional)
                    .build()
            });
            Event::Seated {
                seat: seat(second),
                occupant: Occupant::Player {
                    id: player_id(id),
                    bot,
                    rating,
                },
            }
        }
        Stored::AiSeated { second, level } => {
            let level = Level::new(level).ok_or_else(|| bad("the AI has no such level"))?;
            Event::Seated {
                seat: seat(second),
                occupant: Occupant::Ai(level),
            }
        }
        Stored::Placed {
            point: at,
            spent_ms,
        } => acted(Action::Play(Move::Place(point(at)?)), spent_ms),
        Stored::Passed { spent_ms } => acted(Action::Play(Move::Pass), spent_ms),
        Stored::Chose { option, spent_ms } => acted(Action::Choose(parse(&option)?), spent_ms),
        Stored::Proposed {
            points: list,
            spent_ms,
        } => acted(Action::Propose(points(list)?), spent_ms),
        Stored::TookBack { keep, spent_ms } => took_back(keep, [0; 2], spent_ms),
        Stored::TookBackWithIncrements {
            keep,
            forfeited_ms,
            spent_ms,
        } => took_back(keep, forfeited_ms, spent_ms),
        Stored::Ended {
            second_won,
            reason,
            spent_ms,
        } => Event::Ended {
            ending: Ending {
                winner: second_won.map(seat),
                reason: parse(&reason)?,
            },
            spent: Duration::from_millis(spent_ms),
        },
    })
}

fn id_bytes(id: PlayerId) -> [u8; 16] {
    Uuid::from(id).into_bytes()
}

fn player_id(bytes: [u8; 16]) -> PlayerId {
    Uuid::from_bytes(bytes).into()
}

fn parse<T: FromStr<Err: Display>>(name: &str) -> Result<T, BadLog> {
    name.parse().map_err(bad)
}

fn bad(cause: impl Display) -> BadLog {
    BadLog(cause.to_string())
}
