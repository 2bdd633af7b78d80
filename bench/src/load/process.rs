//! A child process, and what the kernel has charged it with.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// Killed when it is dropped.
pub(super) struct Process {
    child: Child,
    id: u32,
    output: Lines<BufReader<ChildStdout>>,
    log: tempfile::NamedTempFile,
}

impl Process {
    pub(super) fn start(command: &mut Command) -> anyhow::Result<Self> {
        let log = tempfile::NamedTempFile::new()?;
        let program = Path::new(command.as_std().get_program()).to_owned();
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::options().append(true).open(&log)?)
            .kill_on_drop(true)
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let output = child.stdout.take().context("the child has no stdout")?;
        Ok(Self {
            id: child.id().context("the child has ended")?,
            output: BufReader::new(output).lines(),
            child,
            log,
        })
    }

    /// Waits for a line of output that starts with `prefix`, and returns the rest of it.
    pub(super) async fn expect(&mut self, prefix: &str) -> anyhow::Result<String> {
        while let Some(line) = self.output.next_line().await? {
            if let Some(rest) = line.strip_prefix(prefix) {
                return Ok(rest.trim().to_owned());
            }
        }
        let log = fs::read_to_string(&self.log)?;
        bail!("a child ended before it said \"{prefix}\":\n{log}")
    }

    pub(super) async fn tell(&mut self, line: &str) -> anyhow::Result<()> {
        let input = self
            .child
            .stdin
            .as_mut()
            .context("the child has no stdin")?;
        Ok(input.write_all(format!("{line}\n").as_bytes()).await?)
    }

    /// The time that all its threads have run, in the program and in the kernel.
    pub(super) fn cpu(&self) -> anyhow::Result<Duration> {
        Ok(Stat::read(self.id)?.cpu)
    }

    pub(super) fn resident_bytes(&self) -> anyhow::Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let kibibytes = line.and_then(|line| line.split_whitespace().next());
        Ok(kibibytes.context("the child has ended")?.parse::<f64>()? * 1024.0)
    }

    /// As `kill -9`.
    pub(super) async fn kill(mut self) -> anyhow::Result<()> {
        Ok(self.child.kill().await?)
    }

    pub(super) fn signal(&self, signal: Signal) -> anyhow::Result<()> {
        let id = Pid::from_raw(self.id as i32).context("the child has no id")?;
        Ok(kill_process(id, signal)?)
    }

    /// Asks it to stop, and waits until it has.
    pub(super) async fn stop(mut self) -> anyhow::Result<()> {
        self.signal(Signal::TERM)?;
        let status = self.child.wait().await?;
        ensure!(status.success(), "a child stopped with {status}");
        Ok(())
    }
}

/// The CPU time of a process and of all its children, living or ended.
pub(super) fn family_cpu(id: u32) -> anyhow::Result<Duration> {
    let children: Duration = fs::read_dir("/proc")?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .filter_map(|other| Stat::read(other).ok())
        .filter_map(|stat| (stat.parent == id).then_some(stat.cpu))
        .sum();
    Ok(children + Stat::read(id)?.cpu)
}

struct Stat {
    parent: u32,
    /// With that of the children that have ended.
    cpu: Duration,
}

impl Stat {
    fn read(id: u32) -> anyhow::Result<Self> {
        let stat = fs::read_to_string(format!("/proc/{id}/stat"))?;
        // The name before them may hold spaces and brackets.
        let (_, fields) = stat.rsplit_once(") ").context("/proc has a new format")?;
        let mut fields = fields.split(' ');
        let parent = fields.nth(1).unwrap_or_default().parse()?;
        let times = fields.skip(9).take(4);
        let ticks: Result<u32, _> = times.map(str::parse::<u32>).sum();
        Ok(Self {
            parent,
            cpu: TICK * ticks?,
        })
    }
}
