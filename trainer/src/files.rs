//! Files that survive an interruption: written whole, or a line at a time.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Write;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use wuzi_engine::training::Weights;

pub(crate) fn load_weights(path: &Path) -> Result<Weights> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Weights::from_bytes(&bytes)
        .with_context(|| format!("{} holds no weights for this network", path.display()))
}

/// Writes a file so that it is either whole or as it was.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".partial");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The lines of a file, each checked to be a `T`. A last line that was cut short is left out.
pub(crate) fn lines<T: FromStr<Err = Error>>(path: &Path) -> Result<Vec<String>> {
    checked_lines::<T>(&read(path)?, path)
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn checked_lines<T: FromStr<Err = Error>>(text: &str, path: &Path) -> Result<Vec<String>> {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        match line.trim().parse::<T>() {
            Ok(_) => lines.push(line.trim().to_owned()),
            Err(_) if line.trim().is_empty() || !line.ends_with('\n') => {}
            Err(error) => return Err(error.context(format!("{}, line {number}", path.display()))),
        }
    }
    Ok(lines)
}

/// A file with a `T` on each line, to which any thread may add.
pub(crate) struct Journal<T> {
    file: File,
    path: PathBuf,
    record: PhantomData<fn(T)>,
}

impl<T: FromStr<Err = Error> + Display> Journal<T> {
    /// Opens or creates the file, mends a last line that was cut short, and returns the lines.
    pub(crate) fn open(path: &Path) -> Result<(Self, Vec<String>)> {
        let text = if path.exists() {
            read(path)?
        } else {
            String::new()
        };
        let lines = checked_lines::<T>(&text, path)?;
        if !text.is_empty() && !text.ends_with('\n') {
            replace(path, (lines.join("\n") + "\n").as_bytes())?;
        }
        let file = File::options().create(true).append(true).open(path);
        let journal = Self {
            file: file.with_context(|| format!("cannot write {}", path.display()))?,
            path: path.to_owned(),
            record: PhantomData,
        };
        Ok((journal, lines))
    }

    pub(crate) fn append(&self, record: &T) -> Result<()> {
        // One write, so that the lines of several threads do not mingle.
        (&self.file)
            .write_all(format!("{record}\n").as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
