//! The open seeks, indexed so that a seeker reads only a few, however many wait.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use wuzi_protocol::Settings;

use super::{Seek, SeekId, Seeker};
use crate::ids::{NodeId, PlayerId};
use crate::time::Timestamp;

/// How many candidates a seeker considers on each side of its own rating.
const NEIGHBOURS: usize = 16;

#[derive(Default)]
pub(in crate::lobby) struct SeekPool {
    seeks: BTreeMap<SeekId, Seek>,
    by_player: BTreeSet<(PlayerId, SeekId)>,
    groups: HashMap<Group, BTreeSet<Rank>>,
}

/// Seeks that suit the same seekers, but for ratings and blocks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Group {
    wish: Wish,
    is_bot: bool,
    accepts_bots: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wish {
    Exactly(Settings),
    /// The settings without their clock, which suits a seek for any clock.
    OffersItsClock(Settings),
    /// The same for a seek that takes any clock.
    TakesAnyClock(Settings),
}

type Rank = (i32, Timestamp, SeekId);

impl SeekPool {
    pub(in crate::lobby) fn get(&self, id: SeekId) -> Option<&Seek> {
        self.seeks.get(&id)
    }

    pub(in crate::lobby) fn len(&self) -> usize {
        self.seeks.len()
    }

    pub(in crate::lobby) fn oldest(&self, count: usize) -> Vec<&Seek> {
        let mut seeks = Vec::from_iter(self.seeks.values());
        seeks.sort_by_key(|seek| seek.seeker.since);
        seeks.truncate(count);
        seeks
    }

    /// The nearest in rating of those near enough, and of those the one who has waited longest.
    /// A seek with the very same settings goes before one at another clock.
    pub(super) fn best_partner(
        &self,
        seeker: &Seeker,
        is_possible: impl Fn(&Seek) -> bool,
        now: Timestamp,
    ) -> Option<&Seek> {
        let best_of = |wishes: &[Option<Wish>]| {
            let groups = wishes
                .iter()
                .flatten()
                .flat_map(|&wish| self.willing_groups(wish, seeker));
            let own = (
                seeker.rating(),
                Timestamp(i64::MIN),
                SeekId::lowest_of(NodeId(0)),
            );
            let possible = |(.., id): &Rank| {
                self.get(*id)
                    .filter(|other| seeker.would_meet(&other.seeker) && is_possible(other))
            };
            let neighbours = groups.flat_map(|group| {
                let above = group.range(own..).filter_map(possible).take(NEIGHBOURS);
                above.chain(
                    group
                        .range(..own)
                        .rev()
                        .filter_map(possible)
                        .take(NEIGHBOURS),
                )
            });
            neighbours
                .filter(|other| seeker.is_near_in_rating(&other.seeker, now))
                .min_by_key(|other| {
                    (
                        seeker.rating_gap(&other.seeker),
                        other.seeker.since,
                        other.id,
                    )
                })
        };
        let settings = without_clock(seeker.settings);
        let at_other_clocks = [
            seeker.any_clock.then_some(Wish::OffersItsClock(settings)),
            seeker
                .offers_its_clock()
                .then_some(Wish::TakesAnyClock(settings)),
        ];
        best_of(&[Some(Wish::Exactly(seeker.settings))]).or_else(|| best_of(&at_other_clocks))
    }

    pub(super) fn of_player(&self, player: PlayerId) -> Vec<SeekId> {
        let from_first = self
            .by_player
            .range((player, SeekId::lowest_of(NodeId(0)))..);
        from_first
            .take_while(|(other, _)| *other == player)
            .map(|&(_, id)| id)
            .collect()
    }

    pub(super) fn of_node(&self, node: NodeId) -> Vec<SeekId> {
        let from_first = self
            .seeks
            .range(SeekId::lowest_of(node)..)
            .map(|(&id, _)| id);
        from_first.take_while(|id| id.node == node).collect()
    }

    /// The nodes that have seeks here.
    pub(super) fn nodes(&self) -> Vec<NodeId> {
        let first_from = |node| Some(self.seeks.range(SeekId::lowest_of(node)..).next()?.0.node);
        std::iter::successors(first_from(NodeId(0)), |node| first_from(NodeId(node.0 + 1)))
            .collect()
    }

    /// Replaces an earlier version.
    pub(super) fn insert(&mut self, seek: Seek) {
        self.remove(seek.id);
        for group in groups_of(&seek.seeker) {
            self.groups.entry(group).or_default().insert(rank(&seek));
        }
        self.by_player.insert((seek.seeker.player, seek.id));
        self.seeks.insert(seek.id, seek);
    }

    pub(super) fn remove(&mut self, id: SeekId) {
        let Some(seek) = self.seeks.remove(&id) else {
            return;
        };
        self.by_player.remove(&(seek.seeker.player, id));
        for group in groups_of(&seek.seeker) {
            let members = self.groups.entry(group).or_default();
            members.remove(&rank(&seek));
            if members.is_empty() {
                self.groups.remove(&group);
            }
        }
    }

    fn willing_groups(&self, wish: Wish, seeker: &Seeker) -> impl Iterator<Item = &BTreeSet<Rank>> {
        let kinds = [(false, false), (false, true), (true, false), (true, true)].into_iter();
        kinds
            .filter(|&(is_bot, accepts_bots)| {
                (seeker.accepts_bots || !is_bot) && (accepts_bots || !seeker.is_bot())
            })
            .filter_map(move |(is_bot, accepts_bots)| {
                self.groups.get(&Group {
                    wish,
                    is_bot,
                    accepts_bots,
                })
            })
    }
}

impl SeekId {
    fn lowest_of(node: NodeId) -> Self {
        Self { node, number: 0 }
    }
}

fn groups_of(seeker: &Seeker) -> impl Iterator<Item = Group> {
    let settings = without_clock(seeker.settings);
    let wishes = [
        Some(Wish::Exactly(seeker.settings)),
        seeker
            .offers_its_clock()
            .then_some(Wish::OffersItsClock(settings)),
        seeker.any_clock.then_some(Wish::TakesAnyClock(settings)),
    ];
    wishes.into_iter().flatten().map(|wish| Group {
        wish,
        is_bot: seeker.is_bot(),
        accepts_bots: seeker.accepts_bots,
    })
}

fn rank(seek: &Seek) -> Rank {
    (seek.seeker.rating(), seek.seeker.since, seek.id)
}

fn without_clock(mut settings: Settings) -> Settings {
    settings.clock = None;
    settings
}
