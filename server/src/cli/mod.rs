//! The command line.

mod backup;
mod bot;
mod collection;
mod convert;
mod copy;
mod game_file;
mod operator;
mod options;
mod serve;
pub(crate) mod server;
mod signals;
mod solve;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

pub(crate) use self::options::ServeOptions;

/// A five-in-a-row game server. With no command, it serves. A command's flags go after its name.
#[derive(Parser)]
#[command(name = "wuzi", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: ServeOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Serve games
    Serve(Box<ServeOptions>),
    /// Run the AI on stdin and stdout, in the Gomocup protocol; `INFO level N` sets its level
    Engine,
    /// Seat a Gomocup engine on a server
    Bot(bot::Options),
    /// Write the games of a file in another format
    Convert(convert::Options),
    /// Add, list or remove collections of games for the explorer
    #[command(subcommand)]
    Collection(collection::Command),
    /// Prove the wins by fours and by threats in a file of positions
    Solve(solve::Options),
    /// Write a consistent copy of a database that may be in use
    Backup(backup::Options),
    /// Copy a SQLite site into PostgreSQL, and verify the copy
    Copy(copy::Options),
    #[command(flatten)]
    Operator(operator::Command),
    /// Print completions for a shell
    Completions { shell: Shell },
}

/// Runs the `wuzi` program with the arguments of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match run(cli
        .command
        .unwrap_or_else(|| Command::Serve(Box::new(cli.serve))))
    {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output, such as `head`, has had enough.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("wuzi: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(options) => serve::run(&options),
        Command::Engine => Ok(wuzi_engine::gomocup::serve_interruptibly(
            io::stdin(),
            io::stdout().lock(),
        )?),
        Command::Bot(options) => bot::run(options),
        Command::Convert(options) => convert::run(&options),
        Command::Collection(command) => collection::run(&command),
        Command::Solve(options) => solve::run(&options),
        Command::Backup(options) => backup::run(&options),
        Command::Copy(options) => copy::run(&options),
        Command::Operator(command) => operator::run(&command),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wuzi", &mut script);
            Ok(io::Write::write_all(&mut io::stdout(), &script)?)
        }
    }
}

fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
