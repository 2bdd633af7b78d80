//! The load benchmark: Wuzi beside a bare relay and two other game servers, on the same work.
//!
//! Each file of `rows` measures one thing. They share a [`pair`] of clients that plays a
//! [`script`], a [`crowd`] of such pairs, and a [`server`] in a process of its own.

mod aside;
mod client;
mod crowd;
mod disk;
mod latency;
mod pair;
mod peers;
mod plot;
mod process;
mod relay;
mod report;
mod rows;
mod scale;
mod script;
mod seeker;
mod server;
mod site;
mod spread;
mod stock;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};

use self::report::Report;
use self::rows::Row;
use self::scale::Scale;

/// Names the server that a child of the benchmark is to be.
const ROLE: &str = "WUZI_BENCH_ROLE";

#[derive(Args)]
pub(crate) struct Options {
    /// Measure only these rows
    #[arg(long, value_name = "ROW", value_delimiter = ',')]
    rows: Vec<Row>,
    /// A few games and no peers: shows that the benchmark works, and judges no figure
    #[arg(long)]
    tiny: bool,
    /// Leave out Colyseus and boardgame.io, which need Node.js and npm
    #[arg(long)]
    no_peers: bool,
    /// How often each figure is taken [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    repeats: Option<u8>,
    /// How long each stretch of play is measured [default: 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    seconds: Option<u16>,
    /// Measure this `wuzi` binary, and not the server that is built in
    #[arg(long, value_name = "PATH")]
    wuzi: Option<PathBuf>,
    /// Measure this older `wuzi` binary too, as one more contestant
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// Keep the databases here, on the disk to be measured [default: beside this program]
    #[arg(long, value_name = "PATH")]
    folder: Option<PathBuf>,
    /// Write the latencies of the rows `cpu` and `latency` as an SVG plot
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

/// What every row needs to know.
struct Bench {
    scale: Scale,
    peers: bool,
    wuzi: Option<PathBuf>,
    baseline: Option<PathBuf>,
    folder: PathBuf,
}

/// Runs a server, if the benchmark started this process to be one.
pub(crate) fn serve_if_asked() -> Option<ExitCode> {
    match env::var(ROLE).ok()?.as_str() {
        "relay" => Some(relay::main()),
        _ => Some(wuzi_server::main()),
    }
}

/// Fails if a row could not be measured or got a wrong answer, never for a missed target.
pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    ensure!(
        cfg!(target_os = "linux"),
        "the benchmark reads /proc, and so needs Linux"
    );
    let bench = Bench::new(options)?;
    let rows = match options.rows.as_slice() {
        [] => Row::value_variants(),
        chosen => chosen,
    };
    if bench.peers && rows.iter().any(|row| row.has_peers()) {
        peers::install()?;
    }
    let (mut report, mut failures) = (Report::default(), 0);
    print!("{}", report::head());
    for row in rows {
        let started = Instant::now();
        // One thread leaves the rest to the server, and a new runtime ends a failed row's tasks.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let measured = runtime.block_on(row.measure(&bench, &mut report));
        print!("{}", report.take_lines(!options.tiny));
        match measured {
            Ok(()) => eprintln!("{row} took {:.0?}", started.elapsed()),
            Err(error) => {
                eprintln!("{row} failed: {error:#}");
                failures += 1;
            }
        }
    }
    print!("{}", report.notes());
    if let Some(path) = &options.plot {
        fs::write(path, plot::svg(report.curves()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    ensure!(failures == 0, "{failures} of the rows failed");
    Ok(())
}

impl Bench {
    fn new(options: &Options) -> anyhow::Result<Self> {
        let mut scale = if options.tiny {
            Scale::TINY
        } else {
            Scale::FULL
        };
        if let Some(repeats) = options.repeats {
            scale.repeats = repeats.into();
        }
        if let Some(seconds) = options.seconds {
            scale.window = Duration::from_secs(seconds.into());
        }
        let descriptors = rlimit::increase_nofile_limit(u64::MAX)?;
        let needed = scale.players as u64 + 100;
        ensure!(
            descriptors >= needed,
            "the benchmark needs {needed} open files, and `ulimit -Hn` allows {descriptors}"
        );
        // Not the system's temporary folder, which may be in memory, where a flush is free.
        let folder = match &options.folder {
            Some(folder) => folder.clone(),
            None => env::current_exe()?.with_file_name(""),
        };
        Ok(Self {
            scale,
            peers: !options.tiny && !options.no_peers,
            wuzi: options.wuzi.clone(),
            baseline: options.baseline.clone(),
            folder,
        })
    }

    /// A folder that is removed when it is dropped.
    fn scratch(&self) -> anyhow::Result<tempfile::TempDir> {
        tempfile::TempDir::with_prefix_in("wuzi-bench-", &self.folder)
            .with_context(|| format!("cannot make a folder in {}", self.folder.display()))
    }
}
