//! Points, tie-breaks and places, as the Renju International Federation counts them.

use std::cmp::Reverse;

use wuzi_protocol::System;

use super::{Index, Outing, Sheet, WIN};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::tournament) struct Place {
    pub(in crate::tournament) player: Index,
    /// From 1.
    pub(in crate::tournament) place: u32,
    pub(in crate::tournament) half_points: u32,
    /// In half points too.
    pub(in crate::tournament) buchholz: u32,
    /// In quarter points.
    pub(in crate::tournament) berger: u32,
    pub(in crate::tournament) wins: u32,
}

impl Sheet {
    /// The winner first. Ties go by Buchholz (in a Swiss), Berger, the games between the tied, and wins.
    pub(in crate::tournament) fn standings(&self) -> Vec<Place> {
        let outings = self.outings();
        let half_points = self.half_points(&outings);
        let results = |player: Index| {
            let games = outings[player].iter();
            games.filter_map(|game| Some((game.opponent?, u32::from(game.score?))))
        };
        let mut places = Vec::from_iter((0..self.players.len()).map(|player| {
            Place {
                player,
                place: 0,
                half_points: half_points[player],
                buchholz: results(player).map(|(other, _)| half_points[other]).sum(),
                berger: results(player)
                    .map(|(other, score)| half_points[other] * score)
                    .sum(),
                wins: results(player)
                    .filter(|&(_, score)| score == u32::from(WIN))
                    .count() as u32,
            }
        }));
        let totals = Vec::from_iter(places.iter().map(|one| {
            let buchholz = if self.system == System::Swiss {
                one.buchholz
            } else {
                0
            };
            (one.half_points, buchholz, one.berger)
        }));
        let keys = Vec::from_iter(places.iter().map(|one| {
            let among_tied =
                results(one.player).filter(|&(other, _)| totals[other] == totals[one.player]);
            (
                totals[one.player],
                among_tied.map(|(_, score)| score).sum::<u32>(),
                one.wins,
            )
        }));
        places.sort_by_key(|one| Reverse((keys[one.player], self.players[one.player].rating)));
        let mut place = 1;
        for tied in places.chunk_by_mut(|one, other| keys[one.player] == keys[other.player]) {
            tied.iter_mut().for_each(|one| one.place = place);
            place += tied.len() as u32;
        }
        places
    }

    pub(super) fn half_points(&self, outings: &[Vec<Outing>]) -> Vec<u32> {
        let total = |(outings, player): (&Vec<Outing>, &super::Player)| match self.system {
            System::Arena => arena_half_points(outings),
            _ => {
                let scores = outings.iter().filter_map(|outing| outing.score);
                scores.map(u32::from).sum::<u32>() + u32::from(player.is_late)
            }
        };
        Vec::from_iter(outings.iter().zip(&self.players).map(total))
    }
}

/// A win is two points and a draw one. After two wins in a row they count double, up to and
/// including the first game that is not won.
fn arena_half_points(outings: &[Outing]) -> u32 {
    let (mut total, mut wins_in_a_row) = (0, 0);
    for game in outings {
        let Some(score) = game.score else { continue };
        if !game.is_early_draw {
            total += u32::from(score) * if wins_in_a_row >= 2 { 4 } else { 2 };
        }
        wins_in_a_row = if score == WIN { wins_in_a_row + 1 } else { 0 };
    }
    total
}
