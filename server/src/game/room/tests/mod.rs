//! Statements about a room, checked on invented time.

mod absence;
mod stored_form;

use std::time::Duration;

use wuzi_protocol::{ErrorCode, OfferKind, TimeControl};
use wuzi_rules::{Action, Opening};

use super::bench::{Bench, person, terms};
use super::*;
use Seat::{First, Second};

impl Bench {
    fn untimed() -> Self {
        Self::new(Settings::default(), [person(1), person(2)])
    }

    /// A minute each and two seconds a move, with the clocks just started.
    fn timed() -> Self {
        let mut bench = Self::new(
            Settings::builder().clock(TimeControl::new(60, 2)).build(),
            [person(1), person(2)],
        );
        bench.play("a1 o15");
        bench
    }

    fn play(&mut self, moves: &str) {
        for at in moves.split(' ') {
            let action = Action::Play(at.parse().unwrap());
            self.send(
                self.room.turn().unwrap(),
                Command::Act {
                    action,
                    after: None,
                },
            )
            .unwrap();
        }
    }

    fn answer(&mut self, seat: Seat, kind: OfferKind, accept: bool) -> Result<(), ErrorCode> {
        self.send(seat, Command::Answer { kind, accept })
    }

    fn take_back(&mut self, asker: Seat) {
        self.send(asker, Command::Offer(OfferKind::Takeback))
            .unwrap();
        self.answer(asker.other(), OfferKind::Takeback, true)
            .unwrap();
    }

    fn clocks(&self) -> [u64; 2] {
        self.room.clocks(self.now).unwrap().remaining_ms
    }

    fn ending(&self) -> Option<(Option<Seat>, Reason)> {
        self.room
            .state
            .ending
            .map(|ending| (ending.winner, ending.reason))
    }
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[test]
fn clocks_start_once_both_have_acted_and_then_gain_the_increment() {
    let mut bench = Bench::new(
        Settings::builder().clock(TimeControl::new(60, 2)).build(),
        [person(1), person(2)],
    );
    for at in ["a1", "o15"] {
        bench.wait(ms(29_999));
        bench.play(at);
    }
    assert_eq!(bench.clocks(), [60_000, 60_000]);
    bench.wait(ms(5_000));
    bench.play("a2");
    bench.wait(ms(1_500));
    assert_eq!(bench.clocks(), [57_000, 58_500]);
}

#[test]
fn a_timed_game_is_aborted_if_a_seat_does_not_act_in_thirty_seconds() {
    let mut bench = Bench::new(
        Settings::builder().clock(TimeControl::new(1, 0)).build(),
        [person(1), person(2)],
    );
    bench.play("h8");
    bench.wait(ms(30_000));
    assert_eq!(bench.ending(), Some((None, Reason::Aborted)));
}

#[test]
fn the_flag_falls_exactly_on_time() {
    let mut bench = Bench::timed();
    assert_eq!(bench.room.deadline(), Some(bench.now + ms(60_000)));
    bench.wait(ms(59_999));
    assert_eq!(bench.ending(), None);
    bench.wait(ms(1));
    assert_eq!(bench.ending(), Some((Some(Second), Reason::Timeout)));
    assert_eq!(bench.clocks(), [0, 60_000]);
}

#[test]
fn a_seat_that_always_takes_its_time_for_a_move_keeps_a_reserve() {
    let mut bench = Bench::new(
        Settings::builder().clock(TimeControl::new(1, 0)).build(),
        [person(1), person(2)],
    );
    bench.play("a1 o15");
    for _ in 0..300 {
        bench.wait(bench.room.time_for_move().unwrap());
        bench.play("h8");
        bench.take_back(First);
    }
    assert!(
        (250..300).contains(&bench.clocks()[0]),
        "{:?}",
        bench.clocks()
    );
}

#[test]
fn takebacks_end_at_their_limit_which_a_restart_remembers() {
    let mut bench = Bench::new(Settings::default(), [person(1), person(1)]);
    let takeback = Command::Offer(OfferKind::Takeback);
    for _ in 0..decide::TAKEBACKS_PER_GAME {
        bench.play("h8");
        bench.send(First, takeback.clone()).unwrap();
    }
    bench.restart_after(Duration::ZERO);
    bench.play("h8");
    assert_eq!(bench.send(First, takeback), Err(ErrorCode::NotAllowed));
}

#[test]
fn lag_is_credited_up_to_the_quota() {
    for (lag, credit) in [(120, 120), (5_000, 300)] {
        let mut bench = Bench::timed();
        bench.room.set_lag(First, ms(lag));
        assert_eq!(bench.room.deadline(), Some(bench.now + ms(60_000 + credit)));
        bench.wait(ms(10_000));
        bench.play("a2");
        assert_eq!(bench.clocks()[0], 52_000 + credit);
    }
}

#[test]
fn the_time_of_a_slow_disk_is_charged_to_nobody() {
    let mut bench = Bench::timed();
    let command = Command::Act {
        action: Action::Play("a2".parse().unwrap()),
        after: None,
    };
    let decision = bench.room.decide(
        Actor::Player(bench.room.player(First).unwrap()),
        &command,
        bench.now,
    );
    let Ok(Decision::Record(events)) = decision else {
        panic!("{decision:?}")
    };
    bench.now += ms(90_000);
    bench.record(&events);
    assert_eq!(bench.clocks(), [62_000, 60_000]);
}

#[test]
fn a_restart_gives_back_the_turn_in_progress_and_no_more() {
    let mut bench = Bench::timed();
    bench.wait(ms(10_000));
    bench.play("a2");
    bench.wait(ms(20_000));
    bench.restart_after(ms(3_600_000));
    assert_eq!(bench.clocks(), [52_000, 60_000]);
}

#[test]
fn nothing_runs_out_during_a_pause_and_the_wait_for_a_player_starts_afresh() {
    let mut bench = Bench::timed();
    bench.leave(First);
    bench.wait(ms(50_000));
    bench.room.pause();
    bench.wait(ms(3_600_000));
    assert_eq!(bench.room.clocks(bench.now).unwrap().running, None);
    bench.room.resume_after_outage(bench.now);
    bench.wait(ms(59_000));
    assert_eq!(bench.ending(), None);
}

#[test]
fn a_takeback_asked_after_the_reply_removes_both_stones() {
    let mut bench = Bench::untimed();
    assert_eq!(
        bench.send(First, Command::Offer(OfferKind::Takeback)),
        Err(ErrorCode::NotAllowed)
    );
    bench.play("h8 h9 i8 i9");
    bench.take_back(First);
    assert_eq!(
        (
            bench.room.game().moves().len(),
            bench.room.turn(),
            bench.room.seq()
        ),
        (2, Some(First), 6)
    );
}

#[test]
fn a_stone_that_was_taken_back_is_no_part_of_a_five() {
    let mut bench = Bench::untimed();
    bench.play("h8 a1 i8 a3 j8 a5 k8");
    bench.take_back(First);
    bench.play("l8");
    assert_eq!(bench.ending(), None);
}

#[test]
fn a_takeback_gives_no_time_back() {
    let mut bench = Bench::timed();
    bench.wait(ms(7_000));
    bench.play("a2");
    bench.wait(ms(20_000));
    bench.take_back(First);
    assert_eq!(bench.clocks(), [53_000, 40_000]);
    assert_eq!(bench.room.clocks(bench.now).unwrap().running, Some(First));
}

#[test]
fn a_takeback_takes_back_the_increments_of_both_seats() {
    let mut bench = Bench::timed();
    for moves in ["a2", "a2 o14", "a2"] {
        bench.play(moves);
        bench.take_back(First);
    }
    assert_eq!(bench.clocks(), [60_000, 60_000]);
    // The first two moves had earned nothing.
    bench.take_back(First);
    bench.restart_after(Duration::ZERO);
    assert_eq!(bench.clocks(), [60_000, 60_000]);
}

#[test]
fn a_takeback_leaves_a_second_to_one_who_has_used_their_increment() {
    let mut bench = Bench::timed();
    bench.play("a2 o14");
    bench.wait(ms(60_500));
    bench.take_back(First);
    assert_eq!(bench.clocks(), [1_000, 60_000]);
}

#[test]
fn there_is_no_takeback_after_the_end_or_in_a_rated_game() {
    let mut bench = Bench::untimed();
    bench.play("h8 h9");
    bench
        .send(Second, Command::Offer(OfferKind::Takeback))
        .unwrap();
    bench.send(First, Command::Resign).unwrap();
    assert_eq!(
        bench.answer(First, OfferKind::Takeback, true),
        Err(ErrorCode::NoOffer)
    );
    assert_eq!(
        bench.send(First, Command::Offer(OfferKind::Takeback)),
        Err(ErrorCode::GameOver)
    );

    let rated = Settings::builder()
        .clock(TimeControl::new(60, 0))
        .rated(true)
        .build();
    let mut bench = Bench::new(rated, [person(1), person(2)]);
    bench.play("h8");
    assert_eq!(
        bench.send(First, Command::Offer(OfferKind::Takeback)),
        Err(ErrorCode::NotAllowed)
    );
}

#[test]
fn an_offer_outlasts_the_askers_move_and_lapses_with_the_others() {
    let mut bench = Bench::untimed();
    bench.send(First, Command::Offer(OfferKind::Draw)).unwrap();
    assert_eq!(
        bench.answer(First, OfferKind::Draw, true),
        Err(ErrorCode::NoOffer)
    );
    bench.play("h8 h9");
    assert_eq!(
        bench.answer(Second, OfferKind::Draw, true),
        Err(ErrorCode::NoOffer)
    );
    bench.send(First, Command::Offer(OfferKind::Draw)).unwrap();
    bench.play("i8");
    bench.answer(Second, OfferKind::Draw, true).unwrap();
    assert_eq!(bench.ending(), Some((None, Reason::Agreement)));
}

#[test]
fn offers_that_are_turned_down_run_out_but_accepted_ones_do_not() {
    let mut bench = Bench::untimed();
    for _ in 0..10 {
        bench.play("h8");
        bench.take_back(First);
    }
    bench.play("h8");
    for _ in 0..3 {
        bench
            .send(First, Command::Offer(OfferKind::Takeback))
            .unwrap();
        assert_eq!(
            bench.send(First, Command::Offer(OfferKind::Takeback)),
            Err(ErrorCode::NotAllowed)
        );
        bench.answer(Second, OfferKind::Takeback, false).unwrap();
    }
    assert_eq!(
        bench.send(First, Command::Offer(OfferKind::Takeback)),
        Err(ErrorCode::RateLimited)
    );
    assert_eq!(bench.send(Second, Command::Offer(OfferKind::Draw)), Ok(()));
}

#[test]
fn the_ais_answer_to_a_position_that_was_taken_back_is_dropped() {
    let mut bench = Bench::new(Settings::default(), [person(1), Occupant::Ai(Level::MAX)]);
    bench.play("h8");
    let late = Command::Act {
        action: Action::Play("h9".parse().unwrap()),
        after: Some(bench.room.seq()),
    };
    bench.take_back(First);
    bench.play("a1");
    assert_eq!(bench.send(Second, late), Err(ErrorCode::Stale));
}
