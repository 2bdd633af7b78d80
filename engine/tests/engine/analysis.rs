//! Several lines, reported as they deepen.

use std::collections::HashSet;
use std::time::Instant;

use wuzi_engine::{Analysis, Limits, Position, Stop};
use wuzi_rules::{Colour, Game, Rule, SetupError, Size};

use crate::{engine, far_off, game, level, place, points, winner};

const QUIET: &str = "h8 h9 j10 i9 g9 i7";

fn analyse(game: &Game, limits: Limits) -> Analysis {
    engine().analyse(&game.into(), limits, &Stop::new(), |_| {})
}

/// The lines are legal, best first, each with a first move of its own, and a win's ends in a five.
fn assert_sound(game: &Game, analysis: &Analysis) {
    let lines = &analysis.lines;
    assert!(
        lines.is_sorted_by(|one, other| one.chance >= other.chance),
        "{lines:?}"
    );
    let firsts: HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts.len(), lines.len(), "{lines:?}");
    for line in lines {
        let mut end = game.clone();
        for &point in &line.moves {
            assert_eq!(end.apply(&place(point)), Ok(()), "{line:?} in {game:?}");
        }
        if let Some(colour) = winner(&end).filter(|_| line.win_in.or(line.loss_in).is_some()) {
            assert_eq!(
                colour == game.to_place(),
                line.win_in.is_some(),
                "{line:?} in {game:?}"
            );
        }
    }
}

#[test]
fn lines_are_sound_throughout_a_game_under_every_rule() {
    let (mut player, mut analyst) = (engine(), engine());
    for &rule in Rule::EVERY {
        let mut game = game(rule, QUIET);
        while let Some(action) = player.act(&game, level(4), far_off(), 1) {
            let limits = Limits::new().lines(3).nodes(2_000);
            let last = analyst.analyse(&(&game).into(), limits, &Stop::new(), |so_far| {
                assert_sound(&game, so_far);
            });
            assert!(!last.lines.is_empty());
            game.apply(&action).unwrap();
        }
    }
}

#[test]
fn each_depth_is_reported_with_all_its_lines_on_any_number_of_threads() {
    let game = game(Rule::Renju, QUIET);
    for threads in [1, 3] {
        let (mut engine, mut reports) = (engine(), Vec::new());
        engine.set_threads(threads);
        let limits = Limits::new().lines(5).depth(5);
        let last = engine.analyse(&(&game).into(), limits, &Stop::new(), |so_far| {
            reports.push((so_far.depth, so_far.lines.len()));
        });
        reports.dedup();
        assert_eq!(reports, [1, 2, 3, 4, 5].map(|depth| (depth, 5)));
        assert_sound(&game, &last);
    }
}

#[test]
fn the_nodes_of_other_threads_are_counted() {
    let (mut engine, stop) = (engine(), Stop::new());
    engine.set_threads(2);
    let position = Position::from(&game(Rule::Freestyle, QUIET));
    // A helper may not get to run during any one search.
    let is_helped = |_| {
        engine
            .analyse(&position, Limits::new().nodes(50_000), &stop, |_| {})
            .nodes
            > 51_000
    };
    assert!((0..100).any(is_helped));
}

#[test]
fn a_stop_ends_a_search_that_has_no_limit_and_spares_the_next() {
    let (mut engine, stop) = (engine(), Stop::new());
    engine.set_threads(2);
    let game = game(Rule::Freestyle, QUIET);
    let last = engine.analyse(&(&game).into(), Limits::new(), &stop, |so_far| {
        if so_far.depth == 4 {
            stop.stop();
        }
    });
    assert!((4..8).contains(&last.depth), "{last:?}");
    let next = engine.analyse(
        &(&game).into(),
        Limits::new().depth(8),
        &Stop::new(),
        |_| {},
    );
    assert_eq!(next.depth, 8);
}

#[test]
fn with_no_time_there_is_still_a_line() {
    let game = game(Rule::Caro, QUIET);
    assert!(
        !analyse(&game, Limits::new().until(Instant::now()))
            .lines
            .is_empty()
    );
}

#[test]
fn wins_and_losses_are_counted_in_plies() {
    let outcomes = |moves| {
        let analysis = analyse(&game(Rule::Freestyle, moves), Limits::new().lines(2));
        let lines = analysis.lines.into_iter();
        lines
            .map(|line| (line.win_in, line.loss_in, line.moves.len()))
            .collect::<Vec<_>>()
    };
    assert_eq!(outcomes("h8 a1 i8 a3 j8 a5"), [(Some(3), None, 3); 2]);
    assert_eq!(outcomes("h8 a1 i8 a3 j8 a5 k8"), [(None, Some(2), 2); 2]);
    assert_eq!(outcomes("h8 a1 i8 a3 j8 a5 k8 a7"), [(Some(1), None, 1); 2]);
}

#[test]
fn stones_that_make_no_position_are_refused() {
    let refusal = |rule, black, white| {
        Position::new(
            rule,
            Size::default(),
            &points(black),
            &points(white),
            Colour::White,
        )
        .err()
    };
    let point = |text| points(text)[0];
    assert_eq!(
        refusal(Rule::Caro, "p1", ""),
        Some(SetupError::OffBoard(point("p1")))
    );
    assert_eq!(
        refusal(Rule::Caro, "a1", "a1"),
        Some(SetupError::Taken(point("a1")))
    );
    let six = "a1 b1 c1 d1 e1 f1";
    assert_eq!(
        refusal(Rule::Renju, "", six),
        Some(SetupError::Won(Colour::White, point("a1")))
    );
    assert_eq!(refusal(Rule::Renju, six, ""), None);
}
