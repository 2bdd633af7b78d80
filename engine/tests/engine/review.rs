//! Assessments, and the reviews made from them.

use std::time::Instant;

use wuzi_engine::Review;
use wuzi_rules::{Opening, Rule, Variant};

use crate::{engine, game};

/// A review without search, so from the network and wins by fours alone.
fn review(moves: &str) -> Review {
    review_under(Opening::None, moves)
}

fn review_under(opening: Opening, moves: &str) -> Review {
    let (game, mut engine) = (game(Rule::Freestyle, moves), engine());
    let positions = (0..=game.moves().len()).map(|ply| game.rewound(ply));
    let assessments: Vec<_> = positions
        .map(|position| engine.assess(&position, Instant::now()))
        .collect();
    let variant = Variant::new(Rule::Freestyle, game.variant().size(), opening).unwrap();
    Review::new(variant, game.moves(), &assessments)
}

#[test]
fn a_win_that_is_thrown_away_is_missed_and_decisive() {
    // Both have an open three. Black, to move, plays a1 and lets white go first.
    let review = review("h8 h9 i8 i9 j8 j9 a1 g9 a3 f9");
    assert_eq!(
        (review.chances.len(), review.chances[6], review.chances[10]),
        (11, 1.0, 0.0)
    );
    assert_eq!(
        review
            .missed_wins
            .iter()
            .map(|missed| (missed.ply, missed.line.len()))
            .collect::<Vec<_>>(),
        [(6, 3)]
    );
    let decisive = review.decisive.unwrap();
    assert_eq!(
        (decisive.ply, decisive.better),
        (6, review.missed_wins[0].line[0])
    );
}

#[test]
fn either_end_of_a_three_is_no_miss() {
    for moves in ["h8 a1 i8 a3 j8 a5 k8 l8 g8", "h8 a1 i8 a3 j8 a5 g8 f8 k8"] {
        let review = review(moves);
        assert_eq!(review.missed_wins, []);
        assert_eq!(review.decisive.unwrap().ply % 2, 1);
    }
}

#[test]
fn a_five_that_is_not_made_is_missed_even_if_it_is_made_later() {
    let review = review("h8 a1 i8 a3 j8 a5 k8 a7 o1 a9 l8");
    assert_eq!(
        review
            .missed_wins
            .iter()
            .map(|missed| missed.ply)
            .collect::<Vec<_>>(),
        [8]
    );
}

#[test]
fn a_game_without_moves_has_no_mistake() {
    let review = review("");
    assert_eq!((review.chances.len(), review.decisive), (1, None));
    assert!(Review::new(Variant::default(), &[], &[]).chances.is_empty());
}

#[test]
fn a_win_is_missed_even_if_the_opponent_hands_it_back() {
    let review = review("h8 i9 i8 i7 j8 a5 o1 o15 k8 l8 g8");
    assert_eq!(review.missed_wins[0].ply, 6);
}

#[test]
fn no_stone_of_an_opening_rule_is_blamed() {
    // Black's stones in the corners give white the game, and nothing later matters.
    let moves = "h8 h9 a1 i9 o1 j9 g9 i10";
    let blamed = |opening| {
        review_under(opening, moves)
            .decisive
            .map(|mistake| mistake.ply)
    };
    assert!(blamed(Opening::None).is_some_and(|ply| ply < 5));
    assert!(blamed(Opening::Swap2).is_none_or(|ply| ply >= 5));
}
