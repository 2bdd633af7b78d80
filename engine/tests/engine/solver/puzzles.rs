//! The built-in puzzles against the independent checker, and the judge's rulings.

use std::time::{Duration, Instant};

use wuzi_engine::puzzle::{Fault, Judge, Kind, Puzzle, Ruling};
use wuzi_engine::{Level, Limits, Position, Solver, Stop, Win};
use wuzi_rules::{Action, Game, Move, Outcome, Point, Rule};

use super::grid::Grid;
use super::{checker, solve, solver};
use crate::{engine, points, variant};

const PLENTY: Limits = Limits::new();

fn built_in(kinds: &[Kind]) -> Vec<Puzzle> {
    Vec::from_iter(Puzzle::built_in().filter(|puzzle| kinds.contains(&puzzle.kind)))
}

fn game_of(puzzle: &Puzzle) -> Game {
    let moves = Vec::from_iter(puzzle.stones.iter().map(|&at| Move::Place(at)));
    Game::from_moves(puzzle.variant, &moves).unwrap()
}

fn grid_of(puzzle: &Puzzle) -> Grid {
    Grid {
        rule: puzzle.variant.rule(),
        board: game_of(puzzle).board().clone(),
    }
}

fn puzzle(kind: Kind, moves: u8, stones: &str) -> Puzzle {
    Puzzle {
        variant: variant(Rule::Freestyle, 15),
        kind,
        moves,
        rating: 0,
        stones: points(stones),
    }
}

/// On the last move of `line`.
fn ruling(puzzle: &Puzzle, line: &str) -> Ruling {
    let line = points(line);
    let (&at, before) = line.split_last().unwrap();
    Judge::default().judge(puzzle, before, at)
}

fn fault(ruling: &Ruling) -> Option<Fault> {
    match ruling {
        Ruling::Failed { fault, .. } => Some(*fault),
        _ => None,
    }
}

#[test]
fn there_are_three_thousand_of_every_rule_kind_and_length_in_under_300_kb() {
    let all = built_in(&Kind::ALL);
    let text = String::from_iter(all.iter().map(|puzzle| format!("{puzzle}\n")));
    assert_eq!(text, include_str!("../../../puzzles.txt").replace('\r', ""));
    assert!(all.len() >= 3_000 && text.len() < 300_000);
    assert!(all.iter().all(|puzzle| game_of(puzzle).outcome().is_none()));
    let count = |fits: &dyn Fn(&Puzzle) -> bool| all.iter().filter(|puzzle| fits(puzzle)).count();
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        for kind in [Kind::Fours, Kind::Threes, Kind::Defence] {
            assert!(count(&|puzzle| (puzzle.variant.rule(), puzzle.kind) == (rule, kind)) >= 150);
        }
    }
    assert!(count(&|puzzle| puzzle.kind == Kind::Trap) >= 150);
    assert!(count(&|puzzle| puzzle.rating < 1_000) >= 500);
    assert!((1..=15).all(|moves| count(&|puzzle| puzzle.moves == moves) > 0));
}

#[test]
fn every_built_in_win_by_fours_is_replayed_by_the_checker() {
    let (mut judge, mut solver) = (Judge::default(), solver());
    let puzzles = built_in(&[Kind::Fours, Kind::Trap]);
    for puzzle in &puzzles {
        let line = judge.solution(puzzle).unwrap();
        assert_eq!(
            line.len().div_ceil(2),
            usize::from(puzzle.moves),
            "{puzzle}"
        );
        checker::confirm_fours(&mut solver, &grid_of(puzzle), puzzle.solver(), &line);
    }
    println!("{} wins by fours", puzzles.len());
}

#[test]
fn a_sample_of_the_wins_by_threes_and_of_the_defences_is_confirmed() {
    confirm_threes(40);
    confirm_defences(40);
}

#[test]
#[ignore = "takes minutes"]
fn all_wins_by_threes_and_all_defences_are_confirmed() {
    println!(
        "{} wins by threes, {} defences",
        confirm_threes(1),
        confirm_defences(1)
    );
}

#[test]
#[ignore = "takes minutes"]
fn all_wins_by_threes_are_played_out_against_level_8() {
    let (mut solver, mut engine) = (solver(), engine());
    let puzzles = built_in(&[Kind::Threes]);
    for puzzle in &puzzles {
        let mut game = game_of(puzzle);
        while game.outcome().is_none() {
            let action = if game.to_place() == puzzle.solver() {
                Action::Play(Move::Place(winning_move(&mut solver, &game)))
            } else {
                let deadline = Instant::now() + Duration::from_millis(50);
                engine.act(&game, Level::MAX, deadline, 1).unwrap()
            };
            game.apply(&action).unwrap();
        }
        let winner = game.outcome().and_then(Outcome::winner);
        assert_eq!(winner, Some(puzzle.solver()), "{puzzle}");
    }
    println!("{} wins by threes", puzzles.len());
}

fn winning_move(solver: &mut Solver, game: &Game) -> Point {
    solver
        .solve(&Position::from(game), PLENTY.nodes(5_000_000), &Stop::new())
        .line[0]
}

/// Against every legal defence. Tells how many it took.
fn confirm_threes(step: usize) -> usize {
    let (mut solver, puzzles) = (solver(), built_in(&[Kind::Threes]));
    let confirm = |puzzle: &&Puzzle| {
        let solution = solve(
            &mut solver,
            &grid_of(puzzle),
            puzzle.solver(),
            PLENTY.nodes(1_000_000),
        );
        assert_eq!(solution.win, Win::Threats, "{puzzle}");
    };
    puzzles.iter().step_by(step).inspect(confirm).count()
}

/// Every legal move but the defence loses to a win that the checker replays.
fn confirm_defences(step: usize) -> usize {
    let (mut judge, mut solver, puzzles) = (Judge::default(), solver(), built_in(&[Kind::Defence]));
    let confirm = |puzzle: &&Puzzle| {
        let (grid, colour) = (grid_of(puzzle), puzzle.solver());
        let holding = grid.moves(colour).filter(|&at| {
            let after = grid.with(at, colour);
            let win = solver.win_by_fours(&after.position(colour.other()), PLENTY);
            let replay =
                |line: &Vec<_>| checker::confirm_fours(&mut solver, &after, colour.other(), line);
            win.inspect(replay).is_none()
        });
        assert_eq!(
            Some(Vec::from_iter(holding)),
            judge.solution(puzzle),
            "{puzzle}"
        );
    };
    puzzles.iter().step_by(step).inspect(confirm).count()
}

#[test]
fn exactly_the_first_moves_that_still_win_by_fours_are_right() {
    let (mut judge, mut solver, mut with_a_choice) = (Judge::default(), solver(), 0);
    for puzzle in built_in(&[Kind::Fours, Kind::Trap]).iter().step_by(60) {
        let (grid, colour, mut right) = (grid_of(puzzle), puzzle.solver(), 0);
        for at in grid.moves(colour) {
            let after = grid.with(at, colour);
            let fives = after.fives(colour);
            let wins = grid.makes_five(at, colour)
                || after.fives(colour.other()).is_empty()
                    && fives.first().is_some_and(|&block| {
                        let blocked = after.with(block, colour.other()).position(colour);
                        !after.allows(block, colour.other())
                            || solver.win_by_fours(&blocked, PLENTY).is_some()
                    });
            let fault = fault(&judge.judge(puzzle, &[], at));
            assert_eq!(
                fault.is_none_or(|fault| fault == Fault::TooLong),
                wins,
                "{at} in {puzzle}"
            );
            right += usize::from(wins);
        }
        with_a_choice += usize::from(right > 1);
    }
    assert!(with_a_choice >= 3);
}

#[test]
fn a_wrong_move_is_refuted() {
    //  9  . O O O . .
    //  8  . X X X . .      black is to move, and a four wins the race
    //     f g h i j k
    let race = puzzle(Kind::Fours, 2, "g8 g9 h8 h9 i8 i9");
    assert!(matches!(
        ruling(&race, "j8"),
        Ruling::GoOn {
            is_proved: true,
            ..
        }
    ));
    let Ruling::Failed {
        fault: Fault::Loses,
        refutation,
    } = ruling(&race, "a1")
    else {
        panic!("white's open three must win");
    };
    assert_eq!(refutation.len(), 3);

    let alone = puzzle(Kind::Fours, 2, "g8 a15 h8 o15 i8 o1");
    let refuted = |fault, by| Ruling::Failed {
        fault,
        refutation: points(by),
    };
    assert_eq!(ruling(&alone, "k8"), refuted(Fault::Defended, "j8"));
    let blocks = ["f8", "j8"].map(|block| refuted(Fault::NotForcing, block));
    assert!(blocks.contains(&ruling(&alone, "a1")));
}

#[test]
fn a_detour_is_right_until_the_moves_run_out() {
    // Black has an open three on row 8, and closed ones on rows 1, 3 and 5.
    let stones = "g8 a1 h8 a3 i8 a5 b1 o15 c1 m15 d1 k15 b3 i15 c3 a15 d3 c15 b5 a12 c5 e12 d5 m1";
    let mut detours = puzzle(Kind::Fours, 2, stones);
    assert_eq!(fault(&ruling(&detours, "f1 e1 f3 e3 f5")), None);
    // Two more in column o, and only six moves allowed.
    detours.moves = 0;
    detours
        .stones
        .extend(points("o14 g13 o13 j13 o12 m12 o5 o6 o4 k3 o3 h5"));
    assert_eq!(fault(&ruling(&detours, "f1 e1 f3 e3 f5 e5 o10")), None);
    assert_eq!(
        fault(&ruling(&detours, "f1 e1 f3 e3 f5 e5 o10 o11 o1")),
        Some(Fault::TooLong)
    );
}

#[test]
fn no_other_reply_to_a_threat_holds_out_longer_against_fours() {
    let (mut judge, mut solver) = (Judge::default(), solver());
    for puzzle in built_in(&[Kind::Threes]).iter().step_by(60) {
        let line = judge.solution(puzzle).unwrap();
        let colour = puzzle.solver();
        let grid = grid_of(puzzle).with(line[0], colour);
        let mut plies = |reply| {
            let position = grid.with(reply, colour.other()).position(colour);
            let solution = solver.solve(&position, PLENTY.nodes(100_000), &Stop::new());
            (solution.win, solution.line.len())
        };
        let (_, chosen) = plies(line[1]);
        for (win, other) in grid.moves(colour.other()).map(plies) {
            assert!(win != Win::Fours || other <= chosen, "{puzzle}");
        }
    }
}

#[test]
fn a_ruling_does_not_depend_on_what_was_judged_before() {
    let mut used = Judge::default();
    for puzzle in built_in(&[Kind::Threes]).iter().step_by(60) {
        let line = used.solution(puzzle);
        assert_eq!(line, Judge::default().solution(puzzle), "{puzzle}");
    }
}
