//! What a room must keep to at every step of the simulation.

use std::time::Duration;

use super::bench::{Bench, POLICY};
use super::*;

/// What a step of the simulation was.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Accepted(Seat),
    Refused,
    /// Time passed, a player came or went, or the server had a fault.
    Happened,
}

type Promise = (bool, &'static str);

/// Names the promise that the room broke between two moments, if any.
pub(super) fn check(before: &Bench, after: &Bench, step: Step) -> Result<(), &'static str> {
    let of_the_end = (after.room.state.ending)
        .filter(|_| before.room.state.ending.is_none() && step == Step::Happened)
        .map(|ending| of_an_end_by_time(before, after, ending));
    let mut promises = of_the_log(before, after, step)
        .into_iter()
        .chain(of_time(before, after))
        .chain(of_the_end.into_iter().flatten());
    promises
        .find(|(kept, _)| !kept)
        .map_or(Ok(()), |(_, promise)| Err(promise))
}

fn of_the_log(before: &Bench, after: &Bench, step: Step) -> Vec<Promise> {
    let (was, is) = (&before.room.state, &after.room.state);
    let (old, new) = (was.game.history(), is.game.history());
    let changes = u64::from(old != new) + u64::from(was.ending != is.ending);
    let is_logged = after.log.len() > before.log.len();
    let has_kept_an_offer = after.room.is_asynchronous() && before.room.offers != after.room.offers;
    let is_by_the_seat_on_turn = was.game.turn().map(Step::Accepted) == Some(step);
    vec![
        (
            step != Step::Refused || before == after,
            "a refusal changes nothing",
        ),
        (
            Room::replay(&after.log, POLICY).is_ok_and(|replayed| replayed.state == *is),
            "the log replays to the live state",
        ),
        (
            is_logged == (was != is) || (is_logged && has_kept_an_offer),
            "every change is logged, and nothing else",
        ),
        (is.seq == was.seq + changes, "seq counts the changes"),
        (
            was.ending.is_none() || was == is,
            "nothing changes after the end",
        ),
        (
            new.len() <= old.len() + 1 && (new.starts_with(old) || old.starts_with(new)),
            "history only grows or is cut",
        ),
        (
            new.len() <= old.len() || is_by_the_seat_on_turn || after.room.is_one_screen(),
            "only the seat on turn acts",
        ),
        (
            is.game.outcome().is_none() || is.ending.is_some(),
            "a result on the board ends the game",
        ),
    ]
}

fn of_time(before: &Bench, after: &Bench) -> Vec<Promise> {
    let (room, was, is) = (&after.room, &before.room.state, &after.room.state);
    let control = room.settings().clock;
    let [initial, increment] = control
        .map_or([0; 2], |clock| [clock.initial, clock.increment])
        .map(|seconds| Duration::from_secs(seconds.into()));
    let took_back = is.takebacks > was.takebacks;
    let is_fair = |seat| match was.game.turn() {
        _ if took_back => remaining(is, seat) <= remaining(was, seat),
        Some(turn) if turn == seat => remaining(is, seat) <= remaining(was, seat) + increment,
        _ => remaining(is, seat) == remaining(was, seat),
    };
    // A takeback leaves a second, even if that was an increment's.
    let mints_no_time = |seat| {
        let actions = is.game.history().iter().filter(|(own, _)| *own == seat);
        let spared = Duration::from_secs(is.takebacks.into());
        remaining(is, seat) <= initial + increment * actions.count() as u32 + spared
    };
    vec![
        (
            Seat::BOTH.into_iter().all(is_fair),
            "only the clock on turn changes, and gains at most the increment",
        ),
        (
            Seat::BOTH.into_iter().all(mints_no_time),
            "a clock has gained only for actions that stand",
        ),
        (
            !was.is_postponed || was.clock == is.clock,
            "no clock runs before the players have met",
        ),
        (
            room.deadline().is_none_or(|at| at >= after.now),
            "no deadline is missed",
        ),
        (
            control.is_none()
                || is.ending.is_some()
                || room.is_paused()
                || room.deadline().is_some(),
            "a timed game cannot hang",
        ),
    ]
}

fn of_an_end_by_time(before: &Bench, after: &Bench, ending: Ending) -> Vec<Promise> {
    let (room, waited) = (&before.room, after.now - before.now);
    let loser = ending.winner.map(Seat::other);
    let is_abandoned = ending.reason == Reason::Abandoned;
    let announced = |seat: Seat| room.attendance(0, before.now).away[seat.index()];
    let was_announced = |seat| {
        let wait = announced(seat).map(|away| away.return_in_ms.unwrap_or_default());
        wait.is_some_and(|ms| waited >= Duration::from_millis(ms))
    };
    let had_time_to_return = |seat: Seat| {
        let turn = room.turn_since.map(|since| after.now - since);
        !room.presence[seat.index()].is_cut_off || turn >= Some(POLICY.abandon_after)
    };
    vec![
        (!room.is_paused(), "nothing runs out during an outage"),
        (
            room.turn().is_none_or(had_time_to_return),
            "an outage leaves the time to come back",
        ),
        (
            loser.is_none() || loser == room.turn(),
            "time defeats only the seat on turn",
        ),
        (
            loser.is_none() || !room.terms().patient,
            "time defeats nobody in a patient game",
        ),
        (
            loser.is_none() || room.both_have_acted() || !room.game().moves().is_empty(),
            "time defeats nobody before the first stone",
        ),
        (
            loser.is_none_or(|seat| room.both_have_acted() || !room.is_away(seat)),
            "absence scores no game before both have acted",
        ),
        (
            !is_abandoned || loser.is_some_and(was_announced),
            "absence ends a game no sooner than was announced",
        ),
        (
            is_abandoned || loser.is_none_or(|seat| remaining(&after.room.state, seat).is_zero()),
            "a flag falls at zero",
        ),
    ]
}

fn remaining(state: &State, seat: Seat) -> Duration {
    state
        .clock
        .map_or(Duration::ZERO, |clock| clock.remaining(seat))
}

#[cfg(test)]
mod tests {
    use wuzi_protocol::OfferKind;

    use super::super::bench::person;
    use super::*;

    #[test]
    fn a_refusal_that_changes_even_what_is_not_logged_breaks_its_promise() {
        let before = Bench::new(Settings::default(), [person(1), person(2)]);
        assert_eq!(check(&before, &before, Step::Refused), Ok(()));
        let changes: [fn(&mut Bench); 3] = [
            |bench| bench.room.open_offer(OfferKind::Draw, Seat::First),
            |bench| bench.room.resume(bench.now + Duration::from_secs(1)),
            |bench| bench.leave(Seat::Second),
        ];
        for change in changes {
            let mut after = before.clone();
            change(&mut after);
            let verdict = check(&before, &after, Step::Refused);
            assert_eq!(verdict, Err("a refusal changes nothing"));
        }
    }
}
