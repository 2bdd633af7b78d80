//! `wuzi convert`: game files from one format to another.

use std::io::{self, BufWriter, Write};

use clap::Args;
use wuzi_rules::record::{Format, Writer};

use super::game_file::Source;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    /// The format to write
    #[arg(long, value_name = "pos|sgf|psq|json|rif")]
    to: Format,
}

pub(super) fn run(Options { source, to }: &Options) -> anyhow::Result<()> {
    let ((), tally) = source.read(|games, tally| {
        let (mut out, mut writer) = (BufWriter::new(io::stdout().lock()), Writer::new(*to));
        let (mut has_games, mut has_trees) = (false, false);
        for record in games {
            match writer.add(&record) {
                Ok(text) => {
                    (has_games, has_trees) = (true, has_trees || record.tree.is_some());
                    out.write_all(text.as_bytes())?;
                }
                Err(fault) => tally.add_fault(fault),
            }
        }
        if has_games {
            out.write_all(writer.finish().as_bytes())?;
        }
        if has_trees && !to.keeps_trees() {
            tally.say(format_args!(
                "{to} keeps only the main line; sgf keeps variations, comments and set-ups"
            ));
        }
        Ok(out.flush()?)
    })?;
    tally.conclude()
}
