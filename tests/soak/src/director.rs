//! Breaks the site as a scenario says, and waits for its games to recover.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use rand::RngExt;
use rand::rngs::StdRng;
use rustix::process::Signal;
use wuzi_protocol::RoomId;

use crate::audit::Outage;
use crate::ledger::{Ledger, Told};
use crate::scenario::Scenario;
use crate::site::{Line, Site};
use crate::slow::SlowGames;
use crate::tournaments::Tournaments;

/// No node takes over another's rooms sooner than this after it has fallen silent. One whose
/// session with the database has closed may lose them at once.
const SURE_OUTAGE: Duration = Duration::from_secs(3);
/// Longer than a node's lease.
const PAST_LEASE: Duration = Duration::from_secs(7);
/// Only a failing run waits this long for games to move.
const PATIENCE: Duration = Duration::from_secs(60);

/// What a run did to the site.
#[derive(Default)]
pub(crate) struct Course {
    pub(crate) outages: Vec<Outage>,
    /// How many games were running at each fault.
    pub(crate) running: Vec<usize>,
    pub(crate) slow_games: Option<SlowGames>,
    /// What is wrong with the tournaments that ran meanwhile.
    pub(crate) tournament_findings: Vec<String>,
}

pub(crate) struct Director<'a> {
    site: &'a mut Site,
    ledger: &'a Ledger,
    games: usize,
    rng: StdRng,
    course: Course,
}

impl<'a> Director<'a> {
    pub(crate) fn new(site: &'a mut Site, ledger: &'a Ledger, games: usize, rng: StdRng) -> Self {
        let course = Course::default();
        Self {
            site,
            ledger,
            games,
            rng,
            course,
        }
    }

    pub(crate) fn run(mut self, scenario: Scenario, faults: u32) -> Result<Course> {
        if scenario.has_extras() {
            self.course.slow_games = Some(SlowGames::new(self.site)?);
        }
        let tournaments = scenario
            .has_extras()
            .then(|| Tournaments::begin(self.site))
            .transpose()?;
        self.await_full_play()?;
        for fault in 0..faults as usize {
            if let Some(slow_games) = &mut self.course.slow_games {
                slow_games.begin_some(&self.site.nodes[fault % self.site.nodes.len()].url())?;
            }
            let (running, steps) = {
                let told = self.ledger.lock();
                (told.running().count(), told.progress)
            };
            let number = fault + 1;
            eprintln!(
                "  fault {number} of {faults}: {running} games running, {steps} steps so far"
            );
            self.course.running.push(running);
            match scenario {
                Scenario::Kills => self.kill_server()?,
                Scenario::Amnesia => self.roll_back()?,
                Scenario::DatabaseRestart => self.restart_database(fault % 2 == 0)?,
                Scenario::Upgrade => self.upgrade(fault % self.site.nodes.len())?,
                _ => self.break_node(scenario, fault % self.site.nodes.len())?,
            }
            if scenario.is_cluster() {
                self.await_full_play()?;
            }
        }
        self.await_steps(self.games)?;
        if let Some(tournaments) = tournaments {
            self.course.tournament_findings = tournaments.audit(self.site)?;
        }
        Ok(self.course)
    }

    fn kill_server(&mut self) -> Result<()> {
        self.site.nodes[0].kill()?;
        if self.rng.random_bool(0.15) {
            self.ledger.count("further kills, within 150 ms of a start");
            self.site.nodes[0].launch()?;
            thread::sleep(Duration::from_millis(self.rng.random_range(0..150)));
            self.site.nodes[0].kill()?;
        }
        self.site.nodes[0].start()?;
        // Counted in moves, so that a slow machine plays as much between kills as a fast one.
        let steps = self.rng.random_range(0..4 * self.games);
        self.await_steps(steps)
    }

    fn roll_back(&mut self) -> Result<()> {
        let live = self.site.folder().to_owned();
        let copy = tempfile::tempdir()?;
        for (from, to) in [(&*live, copy.path()), (copy.path(), &live)] {
            self.site.nodes[0].kill()?;
            copy_database(from, to)?;
            self.site.nodes[0].start()?;
            self.await_steps(4 * self.games)?;
        }
        Ok(())
    }

    fn restart_database(&mut self, outlast_leases: bool) -> Result<()> {
        let rooms = self.joined_games().into_iter().collect();
        self.site.postgres()?.stop()?;
        let down_for = if outlast_leases {
            PAST_LEASE
        } else {
            Duration::ZERO
        };
        self.note_outage(rooms, down_for);
        thread::sleep(down_for);
        self.site.postgres()?.resume()?;
        self.await_recovery()
    }

    fn break_node(&mut self, scenario: Scenario, victim: usize) -> Result<()> {
        let rooms = self.await_games_on(victim)?;
        match scenario {
            Scenario::NodeKilled => {
                self.site.nodes[victim].kill()?;
                self.note_outage(rooms, Duration::ZERO);
                self.await_recovery()?;
                self.site.nodes[victim].start()
            }
            Scenario::NodeFrozen => {
                self.site.nodes[victim].signal(Signal::STOP)?;
                self.note_outage(rooms, SURE_OUTAGE);
                self.await_recovery()?;
                self.site.nodes[victim].signal(Signal::CONT)
            }
            Scenario::NodeRefused => self.cut_off(victim, rooms, Line::Refusing),
            Scenario::NodeBlackHoled => self.cut_off(victim, rooms, Line::BlackHole),
            _ => {
                self.note_outage(rooms, Duration::ZERO);
                self.site.nodes[victim].terminate()?;
                self.site.nodes[victim].start()?;
                self.await_recovery()
            }
        }?;
        // Whatever befell it, the node must take games again.
        self.await_games_on(victim).map(drop)
    }

    /// The first newer node fences the older ones, so every game is struck. The outage is timed
    /// from when the node is ready, since games may move on the older ones until then.
    fn upgrade(&mut self, node: usize) -> Result<()> {
        self.site.nodes[node].upgrade()?;
        let rooms = self.joined_games().into_iter().collect();
        self.note_outage(rooms, Duration::ZERO);
        self.await_recovery()?;
        self.await_games_on(node).map(drop)
    }

    fn cut_off(&mut self, victim: usize, rooms: HashSet<RoomId>, how: Line) -> Result<()> {
        self.site.database_lines[victim].set(how);
        let at_least = match how {
            Line::BlackHole => SURE_OUTAGE,
            Line::Open | Line::Refusing => Duration::ZERO,
        };
        self.note_outage(rooms, at_least);
        self.await_recovery()?;
        self.site.database_lines[victim].set(Line::Open);
        Ok(())
    }

    fn note_outage(&mut self, rooms: HashSet<RoomId>, at_least: Duration) {
        self.course.outages.push(Outage {
            rooms,
            began: Instant::now(),
            at_least,
        });
    }

    fn joined_games(&self) -> Vec<RoomId> {
        let told = self.ledger.lock();
        let joined = told.running().filter(|(_, game)| game.is_joined);
        joined.map(|(room, _)| room.clone()).collect()
    }

    fn await_games_on(&self, node: usize) -> Result<HashSet<RoomId>> {
        let (node, deadline) = (&self.site.nodes[node], Instant::now() + PATIENCE);
        loop {
            match node.rooms_among(&self.joined_games()) {
                Ok(rooms) if !rooms.is_empty() => return Ok(rooms),
                found => ensure!(Instant::now() < deadline, "{node} has no games: {found:?}"),
            }
            thread::sleep(Duration::from_millis(500));
        }
    }

    /// Until every game of the last outage has moved again, or had ended before it.
    fn await_recovery(&self) -> Result<()> {
        let Some(outage) = self.course.outages.last() else {
            return Ok(());
        };
        let since = outage.echoes_until();
        let stuck = |told: &Told| -> Vec<String> {
            told.running()
                .filter(|(room, game)| outage.rooms.contains(room) && !game.has_moved_since(since))
                .map(|(room, game)| match game.players.len() {
                    1 => format!("{room} (AI) at seq {}", told.seq_of(room)),
                    _ => format!("{room} at seq {}", told.seq_of(room)),
                })
                .collect()
        };
        self.wait_for("games to move again", |told| stuck(told).is_empty())
            .with_context(|| format!("stuck: {}", stuck(&self.ledger.lock()).join(", ")))
    }

    fn await_full_play(&self) -> Result<()> {
        self.wait_for("enough games to run", |told| {
            told.running().count() >= self.games * 9 / 10
        })?;
        self.await_steps(4 * self.games)
    }

    fn await_steps(&self, steps: usize) -> Result<()> {
        let goal = self.ledger.lock().progress + steps;
        self.wait_for("games to move", |told| told.progress >= goal)
    }

    fn wait_for(&self, what: &str, is_done: impl Fn(&Told) -> bool) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(&self.ledger.lock()) {
            ensure!(Instant::now() < deadline, "waited in vain for {what}");
            thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }
}

fn copy_database(from: &Path, to: &Path) -> Result<()> {
    for name in ["wuzi.db", "wuzi.db-wal"] {
        fs::copy(from.join(name), to.join(name))?;
    }
    Ok(())
}
