//! The figures of a run, and whether it did enough for its audit to mean anything.

use std::collections::BTreeMap;
use std::time::Duration;

use wuzi_protocol::{Opening, RoomView};

use crate::audit::Stored;
use crate::director::Course;
use crate::ledger::Told;

const FINDINGS_SHOWN: usize = 20;

type Test = fn(&RoomView) -> bool;

/// Each of these must have been played, with both seats acting.
const KINDS: [(&str, Test); 5] = [
    ("untimed", |game| game.settings.clock.is_none()),
    ("timed", |game| game.settings.clock.is_some()),
    ("rated", |game| game.settings.rated),
    ("with an opening", |game| {
        game.settings.opening != Opening::None
    }),
    ("against the AI", |game| {
        game.seats.iter().flatten().any(|seat| seat.ai.is_some())
    }),
];

pub(crate) struct Report<'a> {
    told: &'a Told,
    stored: &'a Stored,
    course: &'a Course,
}

impl<'a> Report<'a> {
    pub(crate) fn new(told: &'a Told, stored: &'a Stored, course: &'a Course) -> Self {
        Self {
            told,
            stored,
            course,
        }
    }

    /// What the run should have put to the test, and did not.
    pub(crate) fn gaps(&self, entrances: usize) -> Vec<String> {
        let unplayed = self.kinds().filter(|&(_, games)| games == 0);
        let mut gaps: Vec<_> = unplayed
            .map(|(kind, _)| format!("no game was {kind}"))
            .collect();
        if entrances > 1 && self.pairs_across_nodes() == 0 {
            gaps.push("no two seekers on different nodes met".to_owned());
        }
        gaps
    }

    pub(crate) fn print(&self, findings: &[String]) {
        let (games, running) = (&self.stored.games, &self.course.running);
        let moves: usize = games.values().map(|game| game.moves.len()).sum();
        let mean = running.iter().sum::<usize>() / running.len();
        println!(
            "  faults: {}, with a mean of {mean} games running",
            running.len()
        );
        println!("  games: {} ({})", games.len(), list(self.kinds()));
        println!("  moves: {moves}");
        println!("  endings: {}", list(self.endings()));
        println!("  players: {}", self.told.players.len());
        for (what, count) in &self.told.counts {
            println!("  {what}: {count}");
        }
        if let pairs @ 1.. = self.pairs_across_nodes() {
            println!("  seekers paired across nodes: {pairs}");
        }
        self.print_outages();
        for finding in findings.iter().take(FINDINGS_SHOWN) {
            println!("  FOUND {finding}");
        }
        match findings.len() {
            0 => println!("  the audit passed"),
            count => println!("  the audit FAILED, with {count} findings"),
        }
    }

    fn print_outages(&self) {
        let mut slowest = None;
        for outage in &self.course.outages {
            let turns: Vec<_> = outage.standstills(self.told).collect();
            let recoveries = turns
                .iter()
                .map(|turn| (outage.recovery(turn), turn.room.to_string()));
            slowest = slowest.max(recoveries.clone().max());
            let mut waits: Vec<_> = recoveries.map(|(wait, _)| wait).collect();
            waits.sort();
            let [median, longest] = [waits.get(waits.len() / 2), waits.last()]
                .map(|wait| wait.map_or(0.0, Duration::as_secs_f32));
            let charged = turns.iter().filter_map(|turn| turn.charged()).max();
            println!(
                "  outage of {} games: they moved again after {median:.1} s (median), \
                 {longest:.1} s (longest); that turn cost a clock at most {:.1} s",
                turns.len(),
                charged.unwrap_or_default().as_secs_f32(),
            );
        }
        if let Some((wait, room)) = slowest {
            let wait = wait.as_secs_f32();
            println!("  the slowest game moved again after {wait:.1} s: {room}");
        }
    }

    fn kinds(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let was_played = |game: &&RoomView| self.told.games[&game.room].is_joined;
        let played = self.stored.games.values().filter(was_played);
        (KINDS.into_iter())
            .map(move |(kind, is)| (kind, played.clone().filter(|game| is(game)).count()))
    }

    fn endings(&self) -> BTreeMap<String, usize> {
        let mut endings = BTreeMap::new();
        for result in self.stored.games.values().flat_map(|game| &game.result) {
            let reason = format!("{:?}", result.reason).to_lowercase();
            *endings.entry(reason).or_default() += 1;
        }
        endings
    }

    fn pairs_across_nodes(&self) -> usize {
        let only_seek = |id: &String| match self.told.players.get(id)?.seeks[..] {
            [entrance] => Some(entrance),
            _ => None,
        };
        let are_apart = |players: &[String]| {
            let entrances: Vec<_> = players.iter().filter_map(only_seek).collect();
            matches!(entrances[..], [one, other] if one != other)
        };
        self.told
            .games
            .values()
            .filter(|game| are_apart(&game.players))
            .count()
    }
}

fn list(counts: impl IntoIterator<Item = (impl std::fmt::Display, usize)>) -> String {
    let items = counts
        .into_iter()
        .map(|(what, count)| format!("{count} {what}"));
    items.collect::<Vec<_>>().join(", ")
}
