//! Measurements of engines: their strength, their tactics and their manners.

pub(crate) mod contest;
pub(crate) mod legality;
mod process;
mod starts;
pub(crate) mod tactics;

use indicatif::{ProgressBar, ProgressStyle};

fn progress_bar(length: usize) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {msg}")?;
    Ok(ProgressBar::new(length as u64).with_style(style))
}
