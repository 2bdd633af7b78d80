//! Keeps the AI from advising someone on a game that they are playing against a person.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use tokio::task::yield_now;
use wuzi_protocol::{ErrorCode, Refusal, RoomId, Status};
use wuzi_rules::{Colour, Game, Move, Setup, Size};

use super::Analysis;
use crate::db;
use crate::game::running_between_people;
use crate::ids::PlayerId;
use crate::net::Address;

/// Positions with fewer stones are alike by chance.
const TELLING_STONES: usize = 5;
/// With fewer stones than this, so are positions that are only similar.
const DISTINCTIVE_STONES: usize = 10;
/// A position with this many stones more or fewer still gives the same advice.
const SPARE_STONES: usize = 2;
/// A set-up with up to this many more may be a line that was played on from the position.
const FURTHER_STONES: usize = 8;
/// So does one that is moved across the board by this many half steps.
const SHIFT: i16 = 4;
/// The turns and mirror images of a square.
const SYMMETRIES: u8 = 8;
/// Beside the asker's own. A classroom has 30.
const GAMES_OF_AN_ADDRESS: usize = 64;

impl Analysis {
    /// Refuses a `study` that passes through the position of a running game of the asker, or of anyone
    /// at their address.
    pub(crate) async fn ensure_not_in_play(
        self: &Arc<Self>,
        player: Option<PlayerId>,
        address: Address,
        study: &Game,
    ) -> Result<(), Refusal> {
        let study = Stones::of(study.variant().size(), study.setup(), study.moves());
        if study.all.is_empty() {
            return Ok(());
        }
        let rooms = self
            .background
            .run(address, self.clone().games_near(player, address));
        let mut running = Vec::new();
        for room in rooms.await?? {
            // A room that cannot be loaded cannot be played in either.
            if let Ok(snapshot) = self.games.inspect(&room).await
                && snapshot.view.status == Status::Playing
            {
                let (view, own_id) = (snapshot.view, player.map(|player| player.to_string()));
                let has_own_seat =
                    own_id.is_some() && view.seats.iter().flatten().any(|seat| seat.id == own_id);
                let stake = match (has_own_seat, view.settings.rated) {
                    (true, true) => Stake::OwnRated,
                    (true, false) => Stake::Own,
                    (false, _) => Stake::Neighbours,
                };
                running.push((
                    Stones::of(view.settings.size, view.setup.as_ref(), &view.moves),
                    stake,
                ));
            }
        }
        let compared = self.background.run(address, async move {
            for (game, stake) in running {
                if study.advise_on(&game.all, stake) {
                    let message = "that position is in a game that is still being played";
                    return Err(Refusal::new(ErrorCode::NotAllowed, message));
                }
                yield_now().await;
            }
            Ok(())
        });
        compared.await?
    }

    async fn games_near(
        self: Arc<Self>,
        asker: Option<PlayerId>,
        address: Address,
    ) -> db::Result<Vec<RoomId>> {
        let mut neighbours = self.online.anywhere_from(address).await?;
        neighbours.extend(self.departures.lately_from(address));
        let read = self.db.read(move |sql| {
            let own = asker.map(|asker| running_between_people(sql, asker));
            let own = own.transpose()?.unwrap_or_default();
            let mut others = BTreeSet::new();
            for player in neighbours {
                others.extend(running_between_people(sql, player)?);
            }
            others.retain(|game| !own.contains(game));
            // Timed games first, and then the newest, so that old patient ones do not crowd them out.
            let others = others.into_iter().rev().take(GAMES_OF_AN_ADDRESS);
            Ok(own.into_iter().chain(others).map(|(.., id)| id).collect())
        });
        read.await
    }
}

/// Its place in half steps from the middle of the board, which may lie between lines.
type Stone = ((i16, i16), Colour);

/// Whose running game it is.
#[derive(Clone, Copy, PartialEq)]
enum Stake {
    Neighbours,
    Own,
    OwnRated,
}

struct Stones {
    /// In the order of play.
    all: Vec<Stone>,
    /// So many come first, in no order.
    set_up: usize,
}

impl Stones {
    fn of(size: Size, setup: Option<&Setup>, moves: &[Move]) -> Self {
        let from_middle = |line: u8| 2 * i16::from(line) + 1 - i16::from(size.get());
        let first = setup.map_or(Colour::Black, |setup| setup.to_move);
        let colours = [first, first.other()].into_iter().cycle();
        let played = moves
            .iter()
            .zip(colours)
            .filter_map(|(at, colour)| Some((at.point()?, colour)));
        let set_up = || setup.into_iter().flat_map(Setup::stones);
        let stones = set_up().chain(played);
        Self {
            all: stones
                .map(|(point, colour)| {
                    (
                        (from_middle(point.column()), from_middle(point.row())),
                        colour,
                    )
                })
                .collect(),
            set_up: set_up().count(),
        }
    }

    /// Whether they pass through one of the latest positions of `running`. Of one's own game they
    /// may not end in an earlier position either.
    fn advise_on(&self, running: &[Stone], stake: Stake) -> bool {
        if stake == Stake::OwnRated
            && self.all.len() == running.len()
            && contains(&self.all, running)
        {
            return true;
        }
        let latest = running.len().saturating_sub(SPARE_STONES)..=running.len();
        let lengths = latest.chain((stake != Stake::Neighbours).then_some(self.all.len()));
        let mut positions = lengths.filter_map(|length| running.get(..length));
        positions.any(|position| {
            // Any of a set-up's stones may have come first, but a crowd holds much by chance.
            let is_near =
                stake != Stake::Neighbours || self.set_up <= position.len() + FURTHER_STONES;
            let then = (position.len() + SPARE_STONES)
                .max(self.set_up)
                .min(self.all.len());
            is_near && position.len() >= TELLING_STONES && contains(&self.all[..then], position)
        })
    }
}

/// In any order, turned or mirrored. A distinctive position is also known if it is shifted, has
/// its colours exchanged, or lacks a stone.
fn contains(stones: &[Stone], position: &[Stone]) -> bool {
    let then: HashSet<_> = stones.iter().collect();
    let (reach, disguises, may_lack) = if position.len() < DISTINCTIVE_STONES {
        (0, SYMMETRIES, 0)
    } else {
        (SHIFT, SYMMETRIES * Colour::ALL.len() as u8, 1)
    };
    let mut shifts = (-reach..=reach).flat_map(|right| (-reach..=reach).map(move |up| (right, up)));
    shifts.any(|shift| {
        (0..disguises).any(|disguise| {
            let images = position.iter().map(|&stone| image(stone, disguise, shift));
            images
                .filter(|image| !then.contains(image))
                .nth(may_lack)
                .is_none()
        })
    })
}

/// The bits of `disguise` say whether to transpose, to mirror each axis, and to exchange colours.
fn image(((x, y), colour): Stone, disguise: u8, (right, up): (i16, i16)) -> Stone {
    let has = |bit: u8| disguise >> bit & 1 == 1;
    let (x, y) = if has(0) { (y, x) } else { (x, y) };
    let (x, y) = (if has(1) { -x } else { x }, if has(2) { -y } else { y });
    (
        (x + right, y + up),
        if has(3) { colour.other() } else { colour },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUNNING: &str = "h8 i9 j8 g9 h10 k7 f6 i6 g7 e5";

    fn line(size: u8, moves: &str) -> Stones {
        let moves: Vec<Move> = moves.split(' ').map(|at| at.parse().unwrap()).collect();
        Stones::of(Size::new(size).unwrap(), None, &moves)
    }

    #[test]
    fn a_running_games_position_is_known_in_every_disguise() {
        for (size, study, disguise) in [
            (15, RUNNING, "none"),
            (15, "g7 e5 j8 g9 h8 i9 f6 i6 h10 k7", "another order"),
            (15, "h8 g9 f8 i9 h10 e7 j6 g6 i7 k5", "mirrored"),
            (15, "h8 i7 h6 i9 j8 g5 f10 f7 g9 e11", "turned"),
            (15, "i8 j9 k8 h9 i10 l7 g6 j6 h7 f5", "shifted"),
            (20, "j10 k11 l10 i11 j12 m9 h8 k8 i9 g7", "a larger board"),
            (
                15,
                "a1 h8 i9 j8 g9 h10 k7 f6 i6 g7 e5",
                "the colours exchanged",
            ),
            (
                15,
                "a1 o15 h8 i9 j8 g9 h10 k7 f6 i6 g7 e5",
                "two stones more",
            ),
            (15, "h8 i9 j8 g9 h10 a1 f6 i6 g7 e5", "a stone elsewhere"),
            (15, "h8 i9 j8 g9 h10 k7 f6 i6", "two moves behind"),
            (
                15,
                "h8 i9 j8 g9 h10 k7 f6 i6 g7 e5 a1 a2 a3 a4",
                "played on",
            ),
        ] {
            assert!(
                line(size, study).advise_on(&line(15, RUNNING).all, Stake::Neighbours),
                "{disguise}"
            );
        }
    }

    #[test]
    fn games_that_only_began_alike_are_not_the_same() {
        let advises =
            |study, running, stake| line(15, study).advise_on(&line(15, running).all, stake);
        assert!(!advises(
            "h8 i9 j8 g9 h10 a1 a2 a3 a4 b1",
            RUNNING,
            Stake::Own
        ));
        assert!(!advises(RUNNING, "h8 i9 j8 g9", Stake::Own));
        assert!(!advises(RUNNING, "h8 i9 j8 g9 a1", Stake::Own));
        assert!(!advises("h8 i9 j8 g9 h10", RUNNING, Stake::Neighbours));
        assert!(advises("h8 i9 j8 g9 h10", RUNNING, Stake::Own));
    }

    #[test]
    fn a_set_up_is_known_in_any_order_and_ones_own_rated_game_from_its_start() {
        let mut study = line(15, &format!("a1 a2 a3 a4 a5 a6 {RUNNING}"));
        let running = line(15, RUNNING).all;
        assert!(!study.advise_on(&running, Stake::Own));
        study.set_up = study.all.len();
        assert!(study.advise_on(&running, Stake::Neighbours));

        let (study, running) = (line(15, "h8 g9"), line(15, "h8 i9").all);
        assert!(study.advise_on(&running, Stake::OwnRated));
        assert!(!study.advise_on(&running, Stake::Own));
    }
}
