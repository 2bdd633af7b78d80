//! One player, who plays game after game and comes back whenever the connection fails.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use rand::rngs::StdRng;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use wuzi_client::{Error, Timings};
use wuzi_protocol::{
    Answer, ClientMessage, Create, ErrorCode, Refusal, RoomId, Seek, ServerMessage, Status, Token,
};

use super::timings::{LONGEST_OPENING, Timeouts, backoff};
use super::{Connection, Crowd, GAMES_PER_ACCOUNT, Habits, Role, strategy};

/// How soon an unanswered move is followed by another for the same position, of which at most
/// one may land, and how soon a refused search is repeated.
const RETRY: Duration = Duration::from_secs(1);
/// How long a connection that was given up is still listened to, for late confirmations.
const AFTERLIFE: Duration = Duration::from_secs(20);

pub(super) struct Player {
    crowd: Arc<Crowd>,
    role: Role,
    rng: StdRng,
    token: Option<Token>,
    entrance: usize,
    timeouts: Timeouts,
    /// The rooms that the player has not seen end.
    tables: HashMap<RoomId, Table>,
    search: Search,
}

struct Table {
    /// None until the room has been seen on this connection.
    seq: Option<u64>,
    heard: Instant,
    /// When to move, or to ask for the room.
    due: Option<Instant>,
    /// How often asking for it was refused.
    refusals: u32,
}

/// How far the player has come in finding the next game.
#[derive(Clone, Copy)]
enum Search {
    Due(Instant),
    Asked(Instant),
    Seeking,
}

enum Parting {
    Impatient,
    /// The guest has had its game.
    Finished,
}

impl Player {
    pub(super) fn new(crowd: Arc<Crowd>, role: Role, mut rng: StdRng) -> Self {
        Self {
            token: match &role {
                Role::Account(_, token) => Some(token.clone()),
                _ => None,
            },
            entrance: rng.random_range(0..crowd.entrances.len()),
            timeouts: Timeouts::default(),
            tables: HashMap::new(),
            search: Search::Seeking,
            crowd,
            role,
            rng,
        }
    }

    pub(super) async fn run(mut self) {
        loop {
            let mut connection = self.connect().await;
            match self.play(&mut connection).await {
                Ok(Parting::Finished) => {
                    self.token = None;
                    continue;
                }
                Ok(Parting::Impatient) | Err(Error::Silent) => self.give_up(connection),
                Err(_) => drop(connection),
            }
            sleep(backoff(0, None)).await;
        }
    }

    /// A node that wakes may still confirm something there, which the audit must hear of.
    fn give_up(&self, mut connection: Connection) {
        self.crowd.ledger.count("connections given up as silent");
        let mut timings = Timings::default();
        timings.ping_timeout = AFTERLIFE;
        connection.set_timings(timings);
        self.crowd.spawn(async move {
            let listen = async { while connection.receive().await.is_ok() {} };
            let _ = timeout(AFTERLIFE, listen).await;
        });
    }

    /// Tries the entrances in turn, as a load balancer would.
    async fn connect(&mut self) -> Connection {
        let mut failures = 0;
        loop {
            self.entrance = (self.entrance + 1) % self.crowd.entrances.len();
            let refusal = match self.open().await {
                Ok(connection) => return connection,
                Err(Error::Refused(refusal)) => Some(*refusal),
                Err(Error::Silent) => {
                    self.timeouts.note_failed_opening();
                    None
                }
                Err(_) => None,
            };
            // The settlement reports it, as it tries every token.
            if refusal
                .as_ref()
                .is_some_and(|refusal| refusal.code == ErrorCode::BadToken)
            {
                self.token = None;
                self.tables.clear();
            }
            failures += 1;
            sleep(backoff(failures, refusal.as_ref())).await;
        }
    }

    async fn open(&mut self) -> Result<Connection, Error> {
        let (url, ledger) = (&self.crowd.entrances[self.entrance], &self.crowd.ledger);
        let opening = Connection::open(url, self.token.clone(), self.timeouts.timings(), ledger);
        let opened = timeout(self.crowd.habits.patience.min(LONGEST_OPENING), opening).await;
        let mut connection = opened.unwrap_or(Err(Error::Silent))?;
        self.timeouts.note_welcome(connection.round_trip());
        connection.set_timings(self.timeouts.timings());
        self.token.clone_from(&connection.welcome().token);
        Ok(connection)
    }

    async fn play(&mut self, connection: &mut Connection) -> Result<Parting, Error> {
        let now = Instant::now();
        // The welcome leaves out a game that has ended meanwhile, whose result is yet to be heard.
        let rooms = self.tables.keys().chain(&connection.welcome().rooms);
        self.tables = rooms
            .map(|room| (room.clone(), Table::unseen(now)))
            .collect();
        self.search = Search::Due(now);
        loop {
            if self.has_lost_patience() {
                return Ok(Parting::Impatient);
            }
            self.act(connection).await?;
            self.search(connection).await?;
            let dues = self.tables.values().filter_map(|table| table.due);
            let next = dues.fold(Instant::now() + RETRY / 2, Instant::min);
            let Ok(received) = timeout_at(next, connection.receive()).await else {
                continue;
            };
            match received? {
                (_, Some(room)) => {
                    self.follow(connection, room);
                    if self.tables.is_empty() && matches!(self.role, Role::Seeker(_)) {
                        return Ok(Parting::Finished);
                    }
                }
                (ServerMessage::Error(refusal), _) => self.take_refusal(&refusal),
                (ServerMessage::Seeking(_), _) => {
                    if let Search::Asked(_) = self.search {
                        self.search = Search::Seeking;
                    }
                }
                (ServerMessage::SeekEnded, _) => self.search = Search::Due(Instant::now() + RETRY),
                (ServerMessage::Offered(offered), _) => {
                    let own = connection.view(&offered.room).and_then(|view| view.you);
                    if own != Some(offered.seat) {
                        let answer = Answer::builder().room(offered.room).what(offered.what);
                        let answer = ClientMessage::Answer(answer.accept(true).build());
                        connection.send(&answer).await?;
                    }
                }
                _ => {}
            }
        }
    }

    fn has_lost_patience(&self) -> bool {
        let Habits { pace, patience } = self.crowd.habits;
        let is_overdue = |since: Instant| since.elapsed() > patience + pace;
        self.tables.values().any(|table| is_overdue(table.heard))
            || matches!(self.search, Search::Asked(since) if is_overdue(since))
    }

    async fn act(&mut self, connection: &mut Connection) -> Result<(), Error> {
        let now = Instant::now();
        for (room, table) in &mut self.tables {
            if table.due.take_if(|due| *due <= now).is_none() {
                continue;
            }
            let message = match connection.view(room) {
                Some(view) => {
                    table.due = Some(now + RETRY);
                    strategy::act(view, &mut self.rng)
                }
                None => ClientMessage::Watch(room.into()),
            };
            connection.send(&message).await?;
        }
        Ok(())
    }

    async fn search(&mut self, connection: &mut Connection) -> Result<(), Error> {
        let at_once = match self.role {
            Role::Account(..) => GAMES_PER_ACCOUNT,
            _ => 1,
        };
        let is_due = matches!(self.search, Search::Due(at) if at <= Instant::now());
        if !is_due || self.tables.len() >= at_once {
            return Ok(());
        }
        let message = match &self.role {
            Role::Seeker(settings) | Role::Account(settings, _) => {
                let mut told = self.crowd.ledger.lock();
                if let Some(identity) = told.players.get_mut(&connection.welcome().player.id) {
                    identity.seeks.push(self.entrance);
                }
                ClientMessage::Seek(Seek::builder().settings(*settings).ai(false).build())
            }
            Role::AgainstAi(settings) => {
                ClientMessage::Create(Create::builder().settings(*settings).ai(1).build())
            }
            Role::Host(settings, _) => {
                ClientMessage::Create(Create::builder().settings(*settings).build())
            }
            Role::Invited(invitation) => match invitation.lock().take() {
                Some(room) => ClientMessage::Join((&room).into()),
                None => return Ok(()),
            },
        };
        self.search = Search::Asked(Instant::now());
        connection.send(&message).await
    }

    /// Follows up on a confirmation.
    fn follow(&mut self, connection: &Connection, room: RoomId) {
        let (now, Some(view)) = (Instant::now(), connection.view(&room)) else {
            return;
        };
        let known = self.tables.remove(&room);
        if known.is_none() {
            self.search = Search::Due(now);
        }
        if view.status == Status::Ended {
            return;
        }
        if let (Role::Host(_, invitation), Status::Waiting) = (&self.role, view.status) {
            *invitation.lock() = Some(room.clone());
        }
        // One who comes back to a position has had time to think about it.
        let is_resumed = known.is_some_and(|table| table.seq.is_none_or(|seq| seq == view.seq));
        let thought = match is_resumed {
            true => 0.0..0.1,
            false => 0.5..1.5,
        };
        let thought = (self.crowd.habits.pace).mul_f64(self.rng.random_range(thought));
        let is_own_turn = view.prompt.turn.is_some() && view.prompt.turn == view.you;
        let table = Table {
            seq: Some(view.seq),
            heard: now,
            due: is_own_turn.then_some(now + thought),
            refusals: 0,
        };
        self.tables.insert(room, table);
    }

    fn take_refusal(&mut self, refusal: &Refusal) {
        if refusal.code == ErrorCode::NoSuchRoom {
            self.tables
                .retain(|room, _| Some(room) != refusal.room.as_ref());
        }
        let now = Instant::now();
        let table = (refusal.room.as_ref()).and_then(|room| self.tables.get_mut(room));
        match table {
            Some(table) if table.seq.is_none() => {
                table.due = Some(now + backoff(table.refusals, Some(refusal)));
                table.refusals += 1;
            }
            Some(_) => {}
            // A late answer about a game that is over says nothing about the search.
            None if refusal.room.is_some() && !matches!(self.role, Role::Invited(_)) => {}
            None => self.search = Search::Due(now + RETRY),
        }
    }
}

impl Table {
    fn unseen(now: Instant) -> Self {
        Self {
            seq: None,
            heard: now,
            due: Some(now),
            refusals: 0,
        }
    }
}
