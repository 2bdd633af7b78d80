//! The things that are measured. Each adds its lines to the table, and states their targets.

mod ai;
mod ceiling;
mod cluster;
mod cpu;
mod explorer;
mod failover;
mod greedy;
mod latency;
mod lifetime;
mod memory;
mod pairings;
mod puzzles;
mod quiet;
mod reconnect;
mod seekers;
mod slow;
mod spectators;
mod stored;
mod tournaments;
mod waiting;

use std::fmt;

use clap::ValueEnum;

use super::Bench;
use super::crowd::Stretch;
use super::latency::Latencies;
use super::report::{Report, Target};
use super::spread::Spread;

/// The most that a cost may grow when there is ten times as much of something.
const SCALES: Target = Target::Times(1.3);
/// Beside the baseline.
const NO_WORSE: Target = Target::Times(1.0);

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Row {
    /// CPU for each move, beside the relay and the peers
    Cpu,
    /// Latency in a crowd, beside the relay; and CPU with a tenth of that crowd
    Latency,
    /// Latency of a lone game, beside the relay and one flush of the disk
    Quiet,
    /// Memory for each seated player, beside the relay and the peers
    Memory,
    /// One room with a crowd of spectators
    Spectators,
    /// The server is killed, and every client comes back at once
    Reconnect,
    /// The cost of a pairing while many seekers wait
    Seekers,
    /// Queries and start-up with a million stored games
    Stored,
    /// Memory and start-up with very many slow games waiting
    Slow,
    /// A query of the explorer with a million games, and moves while its index is built
    Explorer,
    /// Memory and disk over very many games
    Lifetime,
    /// Games against the AI on short clocks, beside games between people
    Ai,
    /// A hundred people solve puzzles, beside games between people
    Puzzles,
    /// An arena and a Swiss, beside as many ordinary games
    Tournaments,
    /// The costliest requests and messages, as fast as one address may send them
    Greedy,
    /// The work of nodes and of PostgreSQL, with one, two and three nodes
    Cluster,
    /// Pairings a second when all seek at once, on one node and on three
    Pairings,
    /// Statements that PostgreSQL runs while rated seeks wait, and while none does
    Waiting,
    /// How long a game stands still when its node is killed, or frozen
    Failover,
    /// As many connections as the machine allows
    Ceiling,
}

impl Row {
    pub(super) async fn measure(self, bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
        match self {
            Self::Cpu => cpu::measure(bench, report).await,
            Self::Latency => latency::measure(bench, report).await,
            Self::Quiet => quiet::measure(bench, report).await,
            Self::Memory => memory::measure(bench, report).await,
            Self::Spectators => spectators::measure(bench, report).await,
            Self::Reconnect => reconnect::measure(bench, report).await,
            Self::Seekers => seekers::measure(bench, report).await,
            Self::Stored => stored::measure(bench, report).await,
            Self::Slow => slow::measure(bench, report).await,
            Self::Explorer => explorer::measure(bench, report).await,
            Self::Lifetime => lifetime::measure(bench, report).await,
            Self::Ai => ai::measure(bench, report).await,
            Self::Puzzles => puzzles::measure(bench, report).await,
            Self::Tournaments => tournaments::measure(bench, report).await,
            Self::Greedy => greedy::measure(bench, report).await,
            Self::Cluster => cluster::measure(bench, report).await,
            Self::Pairings => pairings::measure(bench, report).await,
            Self::Waiting => waiting::measure(bench, report).await,
            Self::Failover => failover::measure(bench, report).await,
            Self::Ceiling => ceiling::measure(bench, report).await,
        }
    }

    pub(super) fn has_peers(self) -> bool {
        matches!(self, Self::Cpu | Self::Memory)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// The repeats of one stretch of play.
#[derive(Default)]
struct Stretches {
    micros_per_move: Spread,
    p99: Spread,
    latencies: Latencies,
}

impl Stretches {
    fn add(&mut self, stretch: &Stretch) {
        self.micros_per_move.add(stretch.micros_per_move());
        self.p99.add(stretch.latencies.p99());
        self.latencies.absorb(&stretch.latencies);
    }
}
