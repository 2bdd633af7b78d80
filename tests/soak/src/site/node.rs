//! One server process, which is this program run again under the name `wuzi`, or an older release.

use std::fs::{self, OpenOptions};
use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitCode, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fmt, thread};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};

const SERVER_NAME: &str = "wuzi";
/// For a start or a stop. Only a failing run waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) fn is_node() -> bool {
    env::args_os().next() == Some(SERVER_NAME.into())
}

/// Runs the server for as long as the soak lives, which holds the other end of stdin.
pub(crate) fn be_node() -> ExitCode {
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(1)
    });
    wuzi_server::main()
}

pub(crate) struct Node {
    number: usize,
    /// A restart keeps it.
    port: u16,
    database: String,
    folder: PathBuf,
    /// The binary that it runs until it is upgraded.
    pub(super) old_program: Option<PathBuf>,
    /// The site's address, if it is behind a proxy.
    pub(super) proxy_url: Option<String>,
    process: Option<Child>,
}

impl Node {
    pub(super) fn new(folder: &Path, number: usize, database: &str) -> Result<Self> {
        Ok(Self {
            number,
            port: wuzi_testbed::free_port()?,
            database: database.to_owned(),
            folder: folder.to_owned(),
            old_program: None,
            proxy_url: None,
            process: None,
        })
    }

    pub(crate) fn start(&mut self) -> Result<()> {
        self.launch()?;
        self.await_ready()
    }

    pub(crate) fn launch(&mut self) -> Result<()> {
        let log = (OpenOptions::new().create(true).append(true)).open(self.log_file())?;
        let own_settings = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b"WUZI_");
        let program = self.old_program.clone().map_or_else(env::current_exe, Ok)?;
        let process = Command::new(program)
            .arg0(SERVER_NAME)
            .args(["--listen", &format!("127.0.0.1:{}", self.port)])
            .args(["--database", &self.database, "--no-rate-limits"])
            .args(self.proxy_flags())
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| !own_settings(name)))
            .current_dir(&self.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()?;
        self.process = Some(process);
        Ok(())
    }

    /// As the head of `deploy/nginx/cluster.conf` says.
    fn proxy_flags(&self) -> Vec<String> {
        let Some(site) = &self.proxy_url else {
            return Vec::new();
        };
        vec![
            format!("--site-url={site}"),
            format!("--node-url={site}/node/{}", self.number + 1),
            "--trusted-proxy=127.0.0.1".to_owned(),
        ]
    }

    pub(super) fn await_ready(&mut self) -> Result<()> {
        let stdout = self.running()?.stdout.take().context("it is ready")?;
        let (sender, first_line) = mpsc::channel();
        thread::spawn(move || sender.send(BufReader::new(stdout).lines().next()));
        match first_line.recv_timeout(PATIENCE) {
            Ok(Some(Ok(line))) if line.starts_with("listening on") => Ok(()),
            _ => bail!("{self} did not start: {}", self.last_words()),
        }
    }

    /// `kill -9`.
    pub(crate) fn kill(&mut self) -> Result<()> {
        let process = self.running()?;
        process.kill()?;
        process.wait()?;
        self.process = None;
        Ok(())
    }

    /// SIGTERM, which must end it cleanly.
    pub(crate) fn terminate(&mut self) -> Result<()> {
        self.signal(Signal::TERM)?;
        let deadline = Instant::now() + PATIENCE;
        while let Some(process) = &mut self.process {
            if let Some(status) = process.try_wait()? {
                self.process = None;
                ensure!(status.success(), "{self} met SIGTERM with {status}");
            }
            ensure!(Instant::now() < deadline, "{self} ignores SIGTERM");
            thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    /// Stops it, and starts the server that is built in.
    pub(crate) fn upgrade(&mut self) -> Result<()> {
        self.terminate()?;
        self.old_program = None;
        self.start()
    }

    pub(crate) fn signal(&mut self, signal: Signal) -> Result<()> {
        Ok(kill_process(Pid::from_child(self.running()?), signal)?)
    }

    pub(super) fn port(&self) -> u16 {
        self.port
    }

    pub(crate) fn url(&self) -> String {
        super::url_of(self.port)
    }

    pub(super) fn log(&self) -> io::Result<String> {
        fs::read(self.log_file()).map(|log| String::from_utf8_lossy(&log).into_owned())
    }

    fn running(&mut self) -> Result<&mut Child> {
        if let Some(Some(status)) = self.process.as_mut().map(Child::try_wait).transpose()? {
            bail!("{self} ended by itself ({status}): {}", self.last_words());
        }
        self.process.as_mut().context("the node is not running")
    }

    fn last_words(&self) -> String {
        let log = self.log().unwrap_or_default();
        log.lines().last().unwrap_or_default().to_owned()
    }

    fn log_file(&self) -> PathBuf {
        self.folder.join(format!("node-{}.log", self.number))
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}", self.number)
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}
