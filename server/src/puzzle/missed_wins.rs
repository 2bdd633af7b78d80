//! Turns the wins by fours that a player missed into puzzles. Games are searched only when their
//! player asks, so those who never solve a puzzle cost nothing.

use wuzi_engine::puzzle::{Judge, Kind, Puzzle, Ruling};
use wuzi_protocol::Refusal;
use wuzi_rules::{Colour, Game, Opening, Variant};

use super::catalogue::{CATALOGUE, Entry};
use super::standing::Standing;
use super::{Puzzles, own};
use crate::account::players;
use crate::db::Lock;
use crate::game::finished;
use crate::ids::PlayerId;
use crate::net::Address;

/// Of the games since the last search, the newest so many are looked at.
const GAMES: u32 = 20;
/// And of each, so many moves.
const MOVES: usize = 150;
const PUZZLES_PER_GAME: usize = 2;
/// Nobody is expected to see a longer win in a game.
const LONGEST: u8 = 8;

impl Puzzles {
    pub(crate) async fn find_missed_wins(
        &self,
        player: PlayerId,
        address: Address,
    ) -> Result<(), Refusal> {
        self.writes.check(&address)?;
        // A second request then finds the work done.
        let _turn = self.searches.turn(player).await;
        let games = self.db.read(move |sql| {
            let after = Standing::load(sql, player)?.searched_to;
            finished::latest_of(sql, player, after, GAMES)
        });
        let games = games.await?;
        let Some(newest) = games.first().map(|game| game.number) else {
            return Ok(());
        };
        let mut found = Vec::new();
        for finished::OwnGame {
            number,
            room,
            game,
            colour,
        } in games
        {
            let search = self
                .referee
                .run(address, move |judge| missed(judge, &game, colour));
            let entries = search
                .await?
                .into_iter()
                .map(|puzzle| Entry::new(puzzle, Some(room.clone())));
            let new = entries.filter(|entry| CATALOGUE.find(&entry.id).is_none());
            found.extend(new.map(|entry| (number, entry)));
        }
        let stored = self.db.write([Lock::player(player)], move |sql| {
            if !players::is_present(sql, player)? {
                return Ok(());
            }
            let mut standing = Standing::load(sql, player)?;
            standing.searched_to = standing.searched_to.max(newest);
            standing.store(sql, player)?;
            own::add(sql, player, &found)
        });
        Ok(stored.await?)
    }
}

/// The last ones, which are usually the plainest.
fn missed(judge: &mut Judge, game: &Game, colour: Colour) -> Vec<Puzzle> {
    let variant = game.variant();
    let Ok(plain) = Variant::new(variant.rule(), variant.size(), Opening::None) else {
        return Vec::new();
    };
    // After a pass, the order of the stones no longer tells their colours.
    let stones = Vec::from_iter(
        game.moves()
            .iter()
            .map_while(|played| played.point())
            .take(MOVES),
    );
    let own_plies = (variant.opening().most_stones()..stones.len())
        .filter(|ply| Colour::ALL[ply % 2] == colour);
    let mut found: Vec<Puzzle> = Vec::new();
    for ply in own_plies.rev() {
        // A win that was overlooked for several moves makes one puzzle.
        let is_same = found
            .last()
            .is_some_and(|last| last.stones.len() <= ply + 4);
        if found.len() < PUZZLES_PER_GAME
            && !is_same
            && let Some(sketch) = judge.sketch(plain, &stones[..ply], Kind::Fours)
            && sketch.moves <= LONGEST
            && matches!(
                judge.judge(&sketch, &[], stones[ply]),
                Ruling::Failed { .. }
            )
        {
            found.extend(judge.finish(sketch));
        }
    }
    found
}
