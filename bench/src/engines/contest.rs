//! A match between two Gomocup engines. Each start is played twice, with the colours exchanged.

use std::fmt;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use wuzi_rules::{Action, Colour, Game, Move, Opening, Outcome, Rule, Size, Variant};
use wuzi_train::{Sprt, Tally, Verdict};

use super::process::Process;
use super::{progress_bar, starts};

/// An engine that is this much over its time forfeits the game. Less is only counted, since a busy
/// machine can hold up any process.
const GRACE: Duration = Duration::from_secs(5);

type Setting = (String, String);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The command of the engine whose score is reported
    first: String,
    /// The command of its opponent
    second: String,
    /// How many starts to play, each with both colours
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pairs: u32,
    /// Stop early, once a sequential test tells a gain of this many Elo from none
    #[arg(long, value_name = "ELO")]
    sprt: Option<Sprt>,
    /// Milliseconds for each move
    #[arg(long, default_value_t = 100)]
    turn_ms: u32,
    /// Milliseconds to leave an engine alone after its move, since some drop a command that comes sooner
    #[arg(long, default_value_t = 2)]
    settle_ms: u32,
    /// freestyle, standard, renju or caro
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board's side
    #[arg(long, default_value_t = 15)]
    size: u8,
    /// A file of starts, one to a line, such as `h8 h9 i10`; without it, level ones are made up
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The seed of made-up starts
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// An INFO for the first engine, such as level=3, max_node=20000 or timeout_turn=130
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    first_info: Vec<Setting>,
    /// An INFO for the second engine
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    second_info: Vec<Setting>,
    /// A file to write the games to, one to a line
    #[arg(long)]
    games: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let variant = Variant::new(options.rule, Size::new(options.size)?, Opening::None)?;
    let pairs = options.pairs as usize;
    let starts = match &options.openings {
        Some(path) => starts::read(path, variant)?,
        None => starts::invent(pairs, variant, options.seed)?,
    };
    let create = |path: &PathBuf| {
        File::create(path).with_context(|| format!("cannot write {}", path.display()))
    };
    let mut record = options.games.as_ref().map(create).transpose()?;
    let mut players = [
        Player::new(&options.first, &options.first_info, options)?,
        Player::new(&options.second, &options.second_info, options)?,
    ];
    let mut tally = Tally::default();
    let progress = progress_bar(2 * pairs)?;
    for start in starts.iter().cycle().take(pairs) {
        let mut pair = [Verdict::Draw; 2];
        for (verdict, first) in pair.iter_mut().zip([Colour::Black, Colour::White]) {
            let mut game = start.clone();
            *verdict = play(&mut players, first, &mut game)?;
            if let Some(record) = &mut record {
                let moves: Vec<String> = game.moves().iter().map(Move::to_string).collect();
                writeln!(record, "{verdict:?} as {first}: {}", moves.join(" "))?;
            }
            progress.inc(1);
        }
        tally.add(pair);
        progress.set_message(tally.to_string());
        if options
            .sprt
            .is_some_and(|test| test.is_stronger(&tally).is_some())
        {
            break;
        }
    }
    progress.finish_and_clear();
    println!("{}\n{}\n{tally}", players[0], players[1]);
    if let Some(test) = options.sprt {
        println!("{}", test.describe(&tally));
    }
    Ok(())
}

/// Plays `game` to its end, with the first engine as `first`.
fn play(players: &mut [Player; 2], first: Colour, game: &mut Game) -> Result<Verdict> {
    for player in players.iter_mut() {
        let started = player.process.start(game.variant(), &player.settings);
        started.with_context(|| format!("`{}` cannot start a game", player.command))?;
    }
    let won_by = |colour| {
        if colour == first {
            Verdict::Win
        } else {
            Verdict::Loss
        }
    };
    loop {
        match game.outcome() {
            Some(Outcome::Five { colour, .. }) => return Ok(won_by(*colour)),
            Some(_) => return Ok(Verdict::Draw),
            None if has_no_point(game) => return Ok(Verdict::Draw),
            None => {}
        }
        let mover = game.to_place();
        let player = &mut players[usize::from(mover != first)];
        if let Err(fault) = player.take_turn(game) {
            player.forfeit(&fault)?;
            return Ok(won_by(mover.other()));
        }
    }
}

/// Whether only forbidden points are left, since the protocol has no pass.
fn has_no_point(game: &Game) -> bool {
    let points = usize::from(game.variant().size().get()).pow(2);
    game.moves().len() + game.forbidden().len() == points
}

/// An engine, and how it has behaved.
struct Player {
    command: String,
    settings: Vec<Setting>,
    turn: Duration,
    settling: Duration,
    process: Process,
    times: Vec<Duration>,
    forfeits: u32,
}

impl Player {
    fn new(command: &str, own_settings: &[Setting], options: &Options) -> Result<Self> {
        let settling = Duration::from_millis(options.settle_ms.into());
        let own_turn = own_settings.iter().rfind(|(key, _)| key == "timeout_turn");
        let turn_ms = own_turn
            .map_or(Ok(options.turn_ms), |(_, value)| value.parse())
            .context("timeout_turn must be milliseconds")?;
        let times = [
            ("timeout_turn", turn_ms),
            ("timeout_match", 0),
            ("time_left", i32::MAX as u32),
        ];
        let settings = times.map(|(key, value)| (key.to_owned(), value.to_string()));
        Ok(Self {
            command: command.to_owned(),
            settings: [&settings, own_settings].concat(),
            turn: Duration::from_millis(turn_ms.into()),
            settling,
            process: Process::spawn(command, settling)?,
            times: Vec::new(),
            forfeits: 0,
        })
    }

    fn take_turn(&mut self, game: &mut Game) -> Result<()> {
        let (point, time) = self.process.ask(game, self.turn + GRACE)?;
        self.times.push(time);
        game.apply(&Action::Play(Move::Place(point)))
            .with_context(|| format!("it played {point}"))
    }

    /// Starts the engine afresh, since it may be stuck or gone.
    fn forfeit(&mut self, fault: &anyhow::Error) -> Result<()> {
        eprintln!("`{}` forfeits a game: {fault:#}", self.command);
        self.forfeits += 1;
        self.process = Process::spawn(&self.command, self.settling)?;
        Ok(())
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut times = self.times.clone();
        times.sort_unstable();
        let moves = times.len();
        let mean = times.iter().sum::<Duration>() / moves.max(1) as u32;
        let median = times.get(moves / 2).copied().unwrap_or_default();
        let longest = times.last().copied().unwrap_or_default();
        let late = times.iter().filter(|&&time| time > self.turn).count();
        write!(
            out,
            "{}: {moves} moves, mean {mean:.1?}, median {median:.1?}, longest {longest:.1?}, {late} late, {} games forfeited",
            self.command, self.forfeits,
        )
    }
}

fn setting(text: &str) -> Result<Setting> {
    let (key, value) = text.split_once('=').context("expected KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}
