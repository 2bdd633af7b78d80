//! `wuzi convert`: game files from one format to another.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Args;
use wuzi_rules::Size;
use wuzi_rules::record::{Format, GameFile, MAX_FILE_BYTES};

#[derive(Args)]
pub(super) struct Options {
    /// An SGF, PSQ, REC, RIF or JSON file, or a list of moves; - is stdin
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "pos|sgf|psq|json")]
    to: Format,
    /// The board of a file that states none [default: 15]
    #[arg(long)]
    size: Option<Size>,
}

pub(super) fn run(options: &Options) -> anyhow::Result<()> {
    let is_stdin = options.file.as_os_str() == "-";
    let name = if is_stdin {
        "stdin".to_owned()
    } else {
        options.file.display().to_string()
    };
    let read = || {
        let source: Box<dyn Read> = if is_stdin {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&options.file)?)
        };
        let mut bytes = Vec::new();
        // One byte more than the limit, so that the reader can tell that it was passed.
        source
            .take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map(|_| bytes)
    };
    let bytes = read().with_context(|| format!("cannot read {name}"))?;
    let file_name = options
        .file
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string();
    let file = GameFile::new(&bytes)
        .with_context(|| name.clone())?
        .named(&file_name);

    let mut out = BufWriter::new(io::stdout().lock());
    let (mut games, mut faults) = (0, 0);
    let mut last_fault = None;
    for game in file.games(options.size) {
        games += 1;
        match game
            .map_err(anyhow::Error::from)
            .and_then(|record| Ok(record.write(options.to)?))
        {
            Ok(text) => out.write_all(text.as_bytes())?,
            Err(fault) => {
                faults += 1;
                if let Some(earlier) = last_fault.replace(fault) {
                    eprintln!("wuzi: {name}: {earlier}");
                }
            }
        }
    }
    out.flush()?;
    match last_fault {
        None => Ok(()),
        Some(fault) if games == 1 => bail!("{name}: {fault}"),
        Some(fault) => {
            bail!("{name}: {fault}\nwuzi: {name}: {faults} of {games} games were left out")
        }
    }
}
