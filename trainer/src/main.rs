//! Trains the engine's network on its own games.

use clap::Parser;

fn main() -> anyhow::Result<()> {
    wuzi_train::Trainer::parse().run()
}
