use std::collections::HashSet;
use std::fs;
use std::path::Path;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::*;

fn sheet(system: System, players: usize) -> Sheet {
    let player = Player {
        is_in: true,
        ..Player::default()
    };
    Sheet {
        system,
        players: vec![player; players],
        boards: Vec::new(),
    }
}

impl Sheet {
    fn add(&mut self, pair: Pair, scores: Option<[u8; 2]>) {
        self.boards.push(Board {
            pair,
            scores,
            is_early_draw: false,
        });
    }

    fn play(&mut self, pairs: &[Pair], random: &mut SmallRng) {
        for &pair in pairs {
            let score = if pair.1.is_some() {
                [0, 0, 1, 2, 2][random.random_range(..5_usize)]
            } else {
                WIN
            };
            self.add(pair, Some([score, WIN - score]));
        }
    }

    /// Each player's seats so far, as `1` and `2`.
    fn seats(&self, player: Index) -> String {
        let seat = |board: &Board| match board.pair {
            Pair(first, Some(_)) if first == player => Some('1'),
            Pair(_, second) => (second == Some(player)).then_some('2'),
        };
        self.boards.iter().filter_map(seat).collect()
    }

    fn has_met(&self, one: Index, other: Option<Index>) -> bool {
        let is_theirs = |&Board { pair, .. }: &Board| {
            pair == Pair(one, other) || other.is_some_and(|other| pair == Pair(other, Some(one)))
        };
        self.boards.iter().any(is_theirs)
    }

    /// Whether one more game in that seat leaves the player's seats fair, or makes them fairer.
    fn may_sit(&self, player: Index, seat: char) -> bool {
        let seats = self.seats(player) + &seat.to_string();
        2 * seats.matches(seat).count() <= seats.len() + 2
            && !seats.ends_with(&String::from_iter([seat; 3]))
    }

    /// By brute force: whether `left` can be paired so that `fits` holds for every pair.
    fn can_pair(left: &[Option<Index>], fits: &impl Fn(Index, Option<Index>) -> bool) -> bool {
        let [Some(one), others @ ..] = left else {
            return true;
        };
        others.iter().any(|&other| {
            let rest = Vec::from_iter(others.iter().copied().filter(|&kept| kept != other));
            fits(*one, other) && Self::can_pair(&rest, fits)
        })
    }
}

#[test]
fn a_thousand_swiss_events_with_byes_late_entries_and_withdrawals_break_no_rule() {
    let (mut ended_early, mut byes) = (0, 0);
    for seed in 0..1000 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let mut sheet = sheet(System::Swiss, random.random_range(3..=20));
        for _ in 0..random.random_range(3..=9) {
            let someone = random.random_range(..sheet.players.len());
            sheet.players[someone].is_in ^= random.random_bool(0.3);
            if random.random_bool(0.1) {
                sheet.players.push(Player {
                    rating: 0,
                    is_in: true,
                    is_late: true,
                });
            }
            let mut field = Vec::from_iter(
                (0..sheet.players.len())
                    .filter(|&one| sheet.players[one].is_in)
                    .map(Some),
            );
            field.resize(field.len().next_multiple_of(2), None);
            let is_new = |one, other| !sheet.has_met(one, other);
            let is_fair = |one, other: Option<Index>| {
                other.is_none_or(|other| sheet.may_sit(one, '1') && sheet.may_sit(other, '2'))
            };
            let Some(pairs) = sheet.swiss_round() else {
                assert!(!Sheet::can_pair(&field, &is_new), "seed {seed}");
                ended_early += 1;
                break;
            };
            assert_eq!(sheet.swiss_round().as_ref(), Some(&pairs));
            let paired = Vec::from_iter(
                pairs
                    .iter()
                    .flat_map(|&Pair(one, other)| [Some(one), other]),
            );
            assert_eq!(
                (paired.len(), HashSet::<_>::from_iter(&paired)),
                (field.len(), HashSet::from_iter(&field)),
                "seed {seed}"
            );
            assert!(
                pairs.iter().all(|&Pair(one, other)| is_new(one, other)),
                "seed {seed}"
            );
            if !pairs.iter().all(|&Pair(one, other)| is_fair(one, other)) {
                let fits = |one, other: Option<Index>| {
                    is_new(one, other)
                        && (is_fair(one, other)
                            || other.is_some_and(|other| is_fair(other, Some(one))))
                };
                assert!(!Sheet::can_pair(&field, &fits), "seed {seed}");
            }
            byes += usize::from(field.contains(&None));
            sheet.play(&pairs, random);
        }
    }
    assert!(ended_early > 50 && byes > 1000);
}

#[test]
fn a_swiss_pairs_the_top_half_against_the_bottom_half_and_then_equal_scores() {
    let mut sheet = sheet(System::Swiss, 9);
    let first = sheet.swiss_round().unwrap();
    assert_eq!(
        first,
        [
            Pair(0, Some(4)),
            Pair(5, Some(1)),
            Pair(2, Some(6)),
            Pair(7, Some(3)),
            Pair(8, None)
        ]
    );
    for pair in first {
        sheet.add(
            pair,
            Some(if pair.0 < 4 || pair.1.is_none() {
                [WIN, 0]
            } else {
                [0, WIN]
            }),
        );
    }
    let second = sheet.swiss_round().unwrap();
    let has_won = |player| player < 4 || player == 8;
    let mixed = second
        .iter()
        .filter(|Pair(one, other)| other.is_some_and(|other| has_won(*one) != has_won(other)));
    assert_eq!(mixed.count(), 1);
    assert!(!has_won(second[4].0));
}

#[test]
fn in_a_round_robin_all_meet_once_in_each_seat_and_never_sit_three_times_in_one() {
    for players in 2..=40 {
        let mut sheet = sheet(System::RoundRobin, players);
        for round in 0..2 * super::cycle(sheet.players.len()) {
            let pairs = sheet.round_robin_round(round);
            let present = pairs
                .iter()
                .flat_map(|&Pair(one, other)| [Some(one), other])
                .flatten();
            assert_eq!(HashSet::<_>::from_iter(present).len(), players);
            for pair @ Pair(one, other) in pairs {
                assert_eq!(
                    sheet.has_met(one, other),
                    round >= super::cycle(sheet.players.len())
                );
                if let Some(other) = other {
                    assert!(sheet.boards.iter().all(|board| board.pair != pair));
                    assert!(
                        sheet.may_sit(one, '1') && sheet.may_sit(other, '2'),
                        "round {round} of {players}"
                    );
                }
                sheet.add(pair, None);
            }
        }
    }
}

#[test]
fn an_arena_doubles_after_two_wins_and_gives_nothing_for_an_early_draw() {
    let mut sheet = sheet(System::Arena, 2);
    for score in [2, 2, 2, 1, 2, 1] {
        sheet.add(Pair(0, Some(1)), Some([score, WIN - score]));
    }
    sheet.boards[5].is_early_draw = true;
    let points = sheet.standings().into_iter().map(|one| one.half_points / 2);
    assert_eq!(Vec::from_iter(points), [2 + 2 + 4 + 2 + 2, 1]);
}

#[test]
fn an_arena_takes_turns_and_repeats_a_pair_only_if_nobody_else_is_left() {
    let mut sheet = sheet(System::Arena, 3);
    let mut met = Vec::new();
    for _ in 0..6 {
        let [pair @ Pair(one, Some(other))] = sheet.arena_round()[..] else {
            panic!("three make one pair")
        };
        sheet.add(pair, None);
        assert_eq!(sheet.arena_round(), []);
        sheet.boards.last_mut().unwrap().scores = Some([WIN, 0]);
        met.push(one + other);
    }
    assert!(met.windows(2).all(|two| two[0] != two[1]), "{met:?}");
    sheet.players[3 - met[5]].is_in = false;
    assert_eq!(sheet.arena_round().len(), 1);
}

#[test]
fn in_an_arena_of_three_the_one_who_would_wait_plays_if_the_others_have_just_met() {
    let mut sheet = sheet(System::Arena, 4);
    sheet.add(Pair(0, Some(1)), Some([WIN, 0]));
    sheet.add(Pair(2, Some(3)), Some([WIN, 0]));
    sheet.players[3].is_in = false;
    assert_eq!(sheet.arena_round(), [Pair(0, Some(2))]);
}

#[test]
fn ties_go_by_the_direct_game_and_else_share_a_place() {
    let mut sheet = sheet(System::Swiss, 4);
    let places =
        |sheet: &Sheet| Vec::from_iter(sheet.standings().iter().map(|one| (one.player, one.place)));
    sheet.add(Pair(0, Some(1)), Some([0, WIN]));
    sheet.add(Pair(2, Some(3)), Some([0, WIN]));
    assert_eq!(places(&sheet), [(1, 1), (3, 1), (0, 3), (2, 3)]);

    // 0 and 1 have a point each and the same Berger, and 1 has won their game.
    sheet = super::tests::sheet(System::RoundRobin, 3);
    sheet.add(Pair(0, Some(1)), Some([0, WIN]));
    sheet.add(Pair(0, Some(2)), Some([WIN, 0]));
    sheet.players[2].is_late = true;
    sheet.players.push(Player::default());
    sheet.add(Pair(2, Some(3)), Some([1, 1]));
    assert_eq!(places(&sheet)[..2], [(1, 1), (0, 2)]);
}

/// The tables are not part of the project, so this passes where they are absent.
#[test]
fn published_crosstables_are_reproduced() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/crosstables");
    for file in fs::read_dir(folder).into_iter().flatten() {
        let event: Value =
            serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        let mut published = event["players"].as_array().unwrap().clone();
        // Their order is the final one, which must not help.
        published.reverse();
        let index = |id: &Value| published.iter().position(|one| one["id"] == *id);
        let score = |game: &Value| (2.0 * game["score"].as_f64().unwrap()) as u8;
        let system = if event["system"] == "swiss" {
            System::Swiss
        } else {
            System::RoundRobin
        };
        let mut sheet = sheet(system, published.len());
        for (one, player) in published.iter().enumerate() {
            for game in player["games"].as_array().unwrap() {
                match index(&game["opponent"]) {
                    None => sheet.add(Pair(one, None), Some([score(game), 0])),
                    Some(other) if one < other => {
                        let theirs = published[other]["games"].as_array().unwrap().iter();
                        let theirs = theirs
                            .into_iter()
                            .find(|game| game["opponent"] == player["id"])
                            .unwrap();
                        sheet.add(Pair(one, Some(other)), Some([score(game), score(theirs)]));
                    }
                    Some(_) => {}
                }
            }
        }
        for ours in sheet.standings() {
            let theirs = &published[ours.player];
            let values = [
                ("place", ours.place, 1.0),
                ("points", ours.half_points, 2.0),
                ("buchholz", ours.buchholz, 2.0),
                ("berger", ours.berger, 4.0),
            ];
            for (name, value, unit) in values {
                let is_same = theirs[name]
                    .as_f64()
                    .is_none_or(|known| known == f64::from(value) / unit);
                assert!(is_same, "{name} of {ours:?} in {}", event["event"]);
            }
        }
    }
}
