//! One matchmaker, on invented time. `simulation` tries several together.

use rand::SeedableRng;
use wuzi_protocol::{SeatRating, Settings, TimeControl};
use wuzi_rules::{Rule, Seat};

use super::*;
use crate::account::Identity;
use crate::game::seat_view;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tab {
    pub(super) number: usize,
    pub(super) blocked: Option<PlayerId>,
}

impl Client for Tab {
    fn blocks(&self, other: PlayerId) -> bool {
        self.blocked == Some(other)
    }
}

pub(super) fn player(number: usize) -> PlayerId {
    uuid::Uuid::from_u128(number as u128).into()
}

pub(super) fn seeker(number: usize, change: impl FnOnce(&mut Seeker)) -> Seeker {
    let mut seeker = Seeker {
        player: player(number),
        shown_as: seat_view(&Identity::new_guest(), false, None),
        settings: Settings::default(),
        any_clock: false,
        accepts_bots: false,
        first_moves: 0,
        since: Timestamp(number as i64),
    };
    change(&mut seeker);
    seeker
}

pub(super) fn rated(value: i32) -> impl FnOnce(&mut Seeker) {
    move |seeker| {
        seeker.settings.rated = true;
        seeker.shown_as.rating = Some(
            SeatRating::builder()
                .value(value)
                .provisional(false)
                .build(),
        );
    }
}

fn clock(seconds: u32, any_clock: bool) -> impl FnOnce(&mut Seeker) {
    move |seeker| {
        (seeker.settings.clock, seeker.any_clock) = (Some(TimeControl::new(seconds, 0)), any_clock)
    }
}

fn bot(accepts_bots: bool) -> impl FnOnce(&mut Seeker) {
    move |seeker| (seeker.shown_as.bot, seeker.accepts_bots) = (true, accepts_bots)
}

fn matchmaker_of(seekers: impl IntoIterator<Item = Seeker>) -> Matchmaker<Tab> {
    let mut matchmaker = Matchmaker::new(NodeId(1), StdRng::seed_from_u64(1));
    for (number, seeker) in seekers.into_iter().enumerate() {
        let now = seeker.since;
        matchmaker.seek(
            Tab {
                number,
                blocked: None,
            },
            seeker,
            None,
            now,
        );
    }
    matchmaker
}

fn match_at(matchmaker: &mut Matchmaker<Tab>, millis: i64) -> Option<Match<Tab>> {
    matchmaker.advance(Timestamp(millis));
    std::iter::from_fn(|| matchmaker.next_output()).find_map(|output| match output {
        Output::Open(new) => Some(new),
        _ => None,
    })
}

/// Which of the earlier seekers the last one meets at once.
fn partner_of_last(seekers: impl IntoIterator<Item = Seeker>) -> Option<usize> {
    match match_at(&mut matchmaker_of(seekers), 10)?.sides {
        [_, Side::Player { client, .. }] => Some(client?.number),
        _ => None,
    }
}

#[test]
fn the_nearest_rating_is_preferred_and_then_the_longest_wait() {
    let partner = |ratings: [i32; 3]| {
        partner_of_last(
            (0..)
                .zip(ratings)
                .map(|(number, value)| seeker(number, rated(value))),
        )
    };
    assert_eq!(partner([1380, 1600, 1500]), Some(1));
    assert_eq!(partner([1600, 1400, 1500]), Some(0));
}

#[test]
fn the_range_of_ratings_widens_with_waiting() {
    let mut matchmaker = matchmaker_of([seeker(0, rated(1380)), seeker(1, rated(2030))]);
    assert!(match_at(&mut matchmaker, 9_000).is_none());
    assert_eq!(matchmaker.deadline(), Some(Timestamp(10_000)));
    assert!(match_at(&mut matchmaker, 10_000).is_some());
}

#[test]
fn only_those_meet_who_want_the_same_game_and_are_willing() {
    let renju = || seeker(0, |seeker| seeker.settings.rule = Rule::Renju);
    assert_eq!(
        partner_of_last([renju(), seeker(1, bot(true)), seeker(2, |_| {})]),
        None
    );
    assert_eq!(
        partner_of_last([
            renju(),
            seeker(1, bot(true)),
            seeker(2, |seeker| seeker.accepts_bots = true)
        ]),
        Some(1)
    );
    assert_eq!(
        partner_of_last([seeker(0, bot(false)), seeker(1, bot(true))]),
        None
    );
    assert_eq!(
        partner_of_last([seeker(0, |_| {}), seeker(0, |_| {})]),
        None
    );
    for blocker in [0, 1] {
        let mut matchmaker = matchmaker_of([]);
        for number in [0, 1] {
            let blocked = (number == blocker).then(|| player(1 - number));
            matchmaker.seek(
                Tab { number, blocked },
                seeker(number, |_| {}),
                None,
                Timestamp(0),
            );
        }
        assert!(match_at(&mut matchmaker, 10).is_none());
    }
}

#[test]
fn a_seek_for_any_clock_plays_at_the_others_unless_that_is_hurried() {
    let agreed = |waiting, newer| {
        let new = match_at(
            &mut matchmaker_of([seeker(0, waiting), seeker(1, newer)]),
            10,
        )?;
        Some(new.settings.clock?.initial)
    };
    assert_eq!(agreed(clock(300, false), clock(600, true)), Some(300));
    assert_eq!(agreed(clock(300, true), clock(600, false)), Some(600));
    assert_eq!(agreed(clock(300, true), clock(600, true)), Some(300));
    assert_eq!(agreed(clock(60, false), clock(600, true)), None);
    assert_eq!(agreed(clock(300, false), clock(600, false)), None);
}

#[test]
fn the_one_who_has_begun_less_often_begins() {
    let [seldom, often] = [-2, 3].map(|count| seeker(0, |seeker| seeker.first_moves = count));
    assert_eq!(seldom.seat_against(&often), Some(Seat::First));
    assert_eq!(often.seat_against(&seldom), Some(Seat::Second));
    assert_eq!(often.seat_against(&often), None);
}

#[test]
fn the_ai_sits_down_on_time_and_tries_again_if_the_room_cannot_be_stored() {
    let mut matchmaker = matchmaker_of([]);
    matchmaker.seek(
        Tab::default(),
        seeker(0, |_| {}),
        Some((Timestamp(5000), Level::MAX)),
        Timestamp(0),
    );
    assert!(match_at(&mut matchmaker, 4999).is_none());
    let first = match_at(&mut matchmaker, 5000).unwrap();
    assert!(matches!(first.sides[1], Side::Ai(Level::MAX)));
    matchmaker.opened(&first.room, Err(no_such_seek()), Timestamp(5000));
    assert!(match_at(&mut matchmaker, 5999).is_none());
    let second = match_at(&mut matchmaker, 6000).unwrap();
    matchmaker.opened(&second.room, Ok(None), Timestamp(6000));
    assert!(match_at(&mut matchmaker, 9000).is_none());
    assert_eq!((matchmaker.deadline(), matchmaker.own.len()), (None, 0));
}

fn letters_at(matchmaker: &mut Matchmaker<Tab>, millis: i64) -> Vec<SeekLetter> {
    matchmaker.advance(Timestamp(millis));
    let outputs = std::iter::from_fn(|| matchmaker.next_output());
    let letters = outputs.filter_map(|output| match output {
        Output::Send(_, letter) => Some(letter),
        _ => None,
    });
    letters.collect()
}

/// Carries all that `from` has to say to `to`.
fn carry(from: &mut Matchmaker<Tab>, to: &mut Matchmaker<Tab>, millis: i64) {
    for letter in letters_at(from, millis) {
        to.hear(from.node, letter, Timestamp(millis));
    }
}

fn second_node() -> Matchmaker<Tab> {
    Matchmaker::new(NodeId(2), StdRng::seed_from_u64(2))
}

#[test]
fn a_seat_ends_a_seek_elsewhere_even_if_that_was_not_known_at_the_time() {
    let (mut west, mut east) = (matchmaker_of([seeker(0, |_| {})]), second_node());
    let _lost = letters_at(&mut west, 0);
    east.end_seeks(player(0), |_| false, Timestamp(1000));
    west.announce_all_again();
    carry(&mut west, &mut east, 2000);
    carry(&mut east, &mut west, 2000);
    assert_eq!((west.pool.len(), east.pool.len()), (0, 0));

    let later = seeker(0, |seeker| seeker.since = Timestamp(990));
    west.seek(Tab::default(), later, None, Timestamp(3000));
    carry(&mut west, &mut east, 3000);
    assert_eq!(east.pool.len(), 1, "one clock may be a little behind");
}

#[test]
fn an_offer_that_comes_after_its_withdrawal_opens_no_room() {
    let (mut west, mut east) = (matchmaker_of([seeker(0, |_| {})]), second_node());
    carry(&mut west, &mut east, 0);
    east.seek(Tab::default(), seeker(1, |_| {}), None, Timestamp(1));
    let late = letters_at(&mut east, 1);
    let room = east.pairings.keys().next().unwrap().clone();
    east.found(&room, Finding::Undecided, Timestamp(1001));
    carry(&mut east, &mut west, 1001);
    for letter in late {
        west.hear(east.node, letter, Timestamp(1002));
    }
    assert!(match_at(&mut west, 1002).is_none());
    assert!(west.is_open(player(0)));
}
