//! Players who come and go.

use super::*;
use crate::game::room::deadline::{DAY, MONTH};

const ABORTED: Option<(Option<Seat>, Reason)> = Some((None, Reason::Aborted));

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn on_clock(initial: u32) -> Settings {
    Settings::builder()
        .clock(TimeControl::new(initial, 0))
        .build()
}

impl Bench {
    /// Two people who have both moved, with the first seat on turn.
    fn under_way(settings: Settings) -> Self {
        let mut bench = Self::new(settings, [person(1), person(2)]);
        bench.play("a1 o15");
        bench
    }

    fn return_in_ms(&self, seat: Seat) -> Option<u64> {
        self.room.attendance(0, self.now).away[seat.index()]?.return_in_ms
    }

    #[track_caller]
    fn assert_ends_after(&mut self, time: Duration, ending: Option<(Option<Seat>, Reason)>) {
        self.wait(time - ms(1));
        assert_eq!(self.ending(), None);
        self.wait(ms(1));
        assert_eq!(self.ending(), ending);
    }
}

#[test]
fn absence_ends_a_game_only_on_the_absent_seats_turn_and_after_the_whole_wait() {
    let mut bench = Bench::under_way(on_clock(3600));
    bench.leave(Second);
    bench.wait(seconds(600));
    assert_eq!(bench.return_in_ms(Second), Some(60_000));
    bench.play("a2");
    bench.wait(seconds(10));
    assert_eq!(bench.return_in_ms(Second), Some(50_000));
    bench.assert_ends_after(seconds(50), Some((Some(First), Reason::Abandoned)));
}

#[test]
fn of_two_who_are_away_the_seat_on_turn_loses_unless_they_left_together() {
    for (gap, ending) in [
        (ms(5_000), ABORTED),
        (ms(5_001), Some((Some(Second), Reason::Abandoned))),
        (ms(59_000), Some((Some(Second), Reason::Abandoned))),
    ] {
        let mut bench = Bench::under_way(Settings::default());
        bench.leave(First);
        bench.wait(gap);
        bench.leave(Second);
        bench.assert_ends_after(seconds(60) - gap, ending);
    }
}

#[test]
fn an_outage_does_not_make_two_who_left_apart_leave_together() {
    let mut bench = Bench::under_way(Settings::default());
    bench.leave(First);
    bench.wait(seconds(30));
    bench.leave(Second);
    bench.room.pause();
    bench.wait(seconds(3600));
    bench.room.resume_after_outage(bench.now);
    bench.assert_ends_after(seconds(60), Some((Some(Second), Reason::Abandoned)));
}

#[test]
fn absence_scores_no_game_before_both_have_acted() {
    let mut bench = Bench::untimed();
    bench.play("h8");
    bench.leave(Second);
    bench.assert_ends_after(seconds(60), ABORTED);
}

#[test]
fn an_untimed_game_against_the_ai_or_at_one_screen_waits_for_a_day() {
    for opponent in [Occupant::Ai(Level::MAX), person(1)] {
        let mut bench = Bench::new(Settings::default(), [person(1), opponent]);
        bench.leave(First);
        assert_eq!(bench.room.deadline(), Some(bench.now + DAY));
    }
}

#[test]
fn an_invitation_waits_a_day_for_its_host_through_restarts() {
    for settings in [Settings::default(), on_clock(60)] {
        let mut bench = Bench::joined_while_the_host_is_away(terms(settings));
        assert_eq!(bench.room.seq(), 1);
        assert_eq!(bench.room.prompt(bench.now).abort_in_ms, None);
        assert_eq!(bench.return_in_ms(First), Some(86_400_000));
        bench.restart_after(seconds(1));
        bench.come(Second);
        bench.assert_ends_after(DAY, ABORTED);
    }
}

#[test]
fn no_clock_runs_until_the_players_of_an_invitation_are_there_at_once() {
    let mut bench = Bench::joined_while_the_host_is_away(terms(on_clock(60)));
    bench.leave(Second);
    for (seat, at) in [(First, "h8"), (Second, "h9")] {
        bench.play(at);
        bench.leave(seat);
        bench.wait(seconds(3600));
    }
    bench.come(First);
    bench.wait(seconds(3600));
    assert_eq!(bench.clocks(), [60_000, 60_000]);
    bench.come(Second);
    assert_eq!(bench.room.seq(), 3);
    bench.assert_ends_after(seconds(60), Some((Some(Second), Reason::Timeout)));
}

#[test]
fn players_who_keep_missing_each_other_cannot_dodge_a_loss_by_staying_away() {
    let mut bench = Bench::joined_while_the_host_is_away(terms(on_clock(60)));
    bench.leave(Second);
    for (seat, at) in [(First, "h8"), (Second, "h9")] {
        bench.play(at);
        bench.leave(seat);
    }
    bench.assert_ends_after(DAY, Some((Some(Second), Reason::Abandoned)));
}

#[test]
fn only_a_month_without_a_move_ends_a_patient_game() {
    let terms = Terms {
        patient: true,
        ..terms(Settings::default())
    };
    let mut bench = Bench::on_terms(terms, [person(1), person(2)]);
    bench.play("a1 o15");
    bench.restart_after(seconds(1));
    bench.wait(MONTH - DAY);
    bench.play("a2");
    assert_eq!(bench.return_in_ms(Second), None);
    bench.wait(DAY);
    assert_eq!(
        bench.send(First, Command::Claim),
        Err(ErrorCode::NotAllowed)
    );
    bench.come(Second);
    bench.assert_ends_after(MONTH - DAY, ABORTED);
}

#[test]
fn after_five_minutes_of_one_turn_the_other_seat_may_claim_an_untimed_game() {
    let mut bench = Bench::under_way(Settings::default());
    bench.wait(ms(299_999));
    assert_eq!(bench.room.prompt(bench.now).claim_in_ms, Some(1));
    assert_eq!(
        bench.send(Second, Command::Claim),
        Err(ErrorCode::NotAllowed)
    );
    bench.wait(ms(1));
    assert_eq!(
        bench.send(First, Command::Claim),
        Err(ErrorCode::NotAllowed)
    );
    bench.send(Second, Command::Claim).unwrap();
    assert_eq!(bench.ending(), Some((Some(Second), Reason::Abandoned)));
}

#[test]
fn no_win_can_be_claimed_before_both_have_acted() {
    let mut bench = Bench::untimed();
    bench.play("h8");
    bench.wait(seconds(600));
    assert_eq!(bench.room.prompt(bench.now).claim_in_ms, None);
    assert_eq!(
        bench.send(First, Command::Claim),
        Err(ErrorCode::NotAllowed)
    );
}

#[test]
fn nothing_can_be_claimed_on_a_clock_from_the_ai_or_at_one_screen() {
    for (settings, opponent) in [
        (on_clock(3600), person(2)),
        (Settings::default(), Occupant::Ai(Level::MAX)),
        (Settings::default(), person(1)),
    ] {
        let mut bench = Bench::new(settings, [person(1), opponent]);
        bench.play("a1 o15 a2");
        bench.wait(seconds(600));
        assert_eq!(
            bench.send(First, Command::Claim),
            Err(ErrorCode::NotAllowed)
        );
    }
}

#[test]
fn after_a_restart_the_shortest_clock_stands_until_its_player_is_back() {
    let mut bench = Bench::under_way(on_clock(1));
    bench.restart_after(seconds(5));
    bench.come(Second);
    bench.wait(seconds(59));
    assert_eq!(bench.clocks(), [1_000, 1_000]);
    bench.come(First);
    bench.assert_ends_after(seconds(1), Some((Some(Second), Reason::Timeout)));
}

#[test]
fn a_move_that_is_the_first_sign_of_a_player_after_a_restart_costs_no_time() {
    let mut bench = Bench::under_way(on_clock(2));
    bench.restart_after(seconds(5));
    bench.wait(seconds(30));
    bench.play("a2");
    assert_eq!(bench.clocks(), [2_000, 2_000]);
}

#[test]
fn a_flag_falls_on_one_who_never_comes_back_from_a_restart_only_if_their_opponent_does() {
    for (opponent_is_back, ending, clocks) in [
        (true, Some((Some(Second), Reason::Timeout)), [0, 2_000]),
        (false, ABORTED, [2_000, 2_000]),
    ] {
        let mut bench = Bench::under_way(on_clock(2));
        bench.restart_after(seconds(5));
        if opponent_is_back {
            bench.come(Second);
        }
        bench.assert_ends_after(seconds(60), ending);
        assert_eq!(bench.clocks(), clocks);
    }
}

#[test]
fn only_the_first_return_after_a_restart_starts_the_turn_afresh() {
    let mut bench = Bench::timed();
    bench.restart_after(Duration::ZERO);
    for expected in [60_000, 55_000] {
        bench.wait(seconds(5));
        bench.come(First);
        assert_eq!(bench.clocks()[0], expected);
        bench.leave(First);
    }
}

fn swap2(initial: u32) -> Bench {
    let mut settings = on_clock(initial);
    settings.opening = Opening::Swap2;
    Bench::new(settings, [person(1), person(2)])
}

#[test]
fn a_step_of_an_opening_runs_on_the_clock_of_a_seat_that_has_shown_up() {
    let mut bench = swap2(300);
    bench.play("h8 h9 h10");
    assert_eq!(bench.room.prompt(bench.now).abort_in_ms, None);
    bench.wait(seconds(31));
    let action = Action::Choose("black".parse().unwrap());
    let choose = Command::Act {
        action,
        after: None,
    };
    bench.send(Second, choose).unwrap();
    bench.restart_after(Duration::ZERO);
    assert_eq!(bench.clocks(), [300_000, 269_000]);
}

#[test]
fn a_flag_that_falls_on_an_absent_seat_which_never_acted_scores_nothing() {
    for (is_away, ending) in [
        (true, ABORTED),
        (false, Some((Some(First), Reason::Timeout))),
    ] {
        let mut bench = swap2(10);
        bench.play("h8 h9 h10");
        if is_away {
            bench.leave(Second);
        }
        bench.assert_ends_after(seconds(10), ending);
    }
}

#[test]
fn a_flag_that_falls_before_the_first_stone_scores_nothing() {
    swap2(10).assert_ends_after(seconds(10), ABORTED);
}

#[test]
fn a_game_stalls_when_its_player_leaves_the_ai_or_an_untimed_turn_drags() {
    let mut against_ai = Bench::new(on_clock(600), [person(1), Occupant::Ai(Level::MAX)]);
    assert_eq!(
        against_ai.room.stalls_at(),
        Some(against_ai.now + seconds(120))
    );
    against_ai.leave(First);
    assert_eq!(
        against_ai.room.stalls_at(),
        Some(against_ai.now + seconds(3))
    );

    against_ai.play("h8 h9");
    against_ai.restart_after(seconds(1));
    assert_eq!(
        against_ai.room.stalls_at(),
        Some(against_ai.now + seconds(3))
    );

    let untimed = Bench::untimed();
    assert_eq!(untimed.room.stalls_at(), Some(untimed.now + seconds(120)));
    assert_eq!(Bench::timed().room.stalls_at(), None);
}
