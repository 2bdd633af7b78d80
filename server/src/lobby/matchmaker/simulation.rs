//! Several matchmakers, with letters that are late or lost, writes that fail, and nodes that die.
//! No seeker may be paired twice, or forgotten.

use std::collections::BTreeMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use wuzi_rules::Rule;

use super::tests::{Tab, player, rated, seeker};
use super::*;

const NODES: usize = 3;
const STEPS: usize = 1500;

#[test]
fn no_seeker_is_paired_twice_or_forgotten() {
    let mut seen = HashSet::new();
    for seed in 0..100 {
        let mut site = Site::new(seed);
        for _ in 0..STEPS {
            site.act_at_random();
        }
        site.calm_down();
        site.check(seed);
        seen.extend(site.seen);
    }
    for rarity in [
        "withdrawn offer",
        "room found",
        "room never opened",
        "unwilling",
    ] {
        assert!(seen.contains(rarity), "no run had a {rarity}");
    }
}

/// What a node's shell has begun, and finishes at some later step.
enum Task {
    Store(Match<Tab>),
    Stored(RoomId, bool),
    Check(RoomId, Option<NodeId>),
    Checked(RoomId, Finding),
}

/// Each person comes once, and `Tab::number` is their place in the list.
struct Person {
    node: NodeId,
    tab: Tab,
    has_seek: bool,
    rooms_shown: Vec<RoomId>,
}

struct Site {
    rng: StdRng,
    now: Timestamp,
    last_node: i64,
    nodes: BTreeMap<NodeId, Matchmaker<Tab>>,
    /// By sender and receiver.
    letters: BTreeMap<(NodeId, NodeId), VecDeque<SeekLetter>>,
    tasks: Vec<(NodeId, Task)>,
    rooms: HashMap<RoomId, Vec<PlayerId>>,
    people: Vec<Person>,
    is_calm: bool,
    seen: HashSet<&'static str>,
}

impl Site {
    fn new(seed: u64) -> Self {
        let mut site = Self {
            rng: StdRng::seed_from_u64(seed),
            now: Timestamp(0),
            last_node: 0,
            nodes: BTreeMap::new(),
            letters: BTreeMap::new(),
            tasks: Vec::new(),
            rooms: HashMap::new(),
            people: Vec::new(),
            is_calm: false,
            seen: HashSet::new(),
        };
        (0..NODES).for_each(|_| site.start_node());
        site
    }

    fn act_at_random(&mut self) {
        let node = *self.nodes.keys().choose(&mut self.rng).unwrap();
        match self.rng.random_range(0..1000) {
            0..2 => {
                self.nodes.remove(&node);
                self.tasks.retain(|(owner, _)| *owner != node);
                self.start_node();
            }
            2..10 => {
                self.letters
                    .retain(|&(from, to), _| from != node && to != node);
                self.on_all(Matchmaker::announce_all_again);
            }
            10..20 => self.roll_call(),
            20..30 => self.cancel(),
            30..45 => self.accept(node),
            45..130 => self.seek(node),
            130..200 => {
                let longest = if self.rng.random_bool(0.2) { 1500 } else { 30 };
                let millis = self.rng.random_range(1..longest);
                self.pass(millis);
            }
            200..400 => self.finish_a_task(),
            _ => self.deliver_a_letter(),
        }
    }

    /// Long enough for every AI to be due, and every range of ratings to be wide.
    fn calm_down(&mut self) {
        self.is_calm = true;
        for _ in 0..40 {
            self.pass(1000);
            while !self.tasks.is_empty() || !self.letters.is_empty() {
                self.finish_a_task();
                self.deliver_a_letter();
            }
            self.roll_call();
        }
    }

    fn check(&self, seed: u64) {
        let alive = self
            .people
            .iter()
            .filter(|person| self.nodes.contains_key(&person.node));
        for person in &self.people {
            let id = player(person.tab.number);
            let rooms = Vec::from_iter(
                self.rooms
                    .iter()
                    .filter(|(_, players)| players.contains(&id)),
            );
            assert!(rooms.len() <= 1, "seed {seed}: {id} was paired twice");
            let blocked = person.tab.blocked;
            assert!(
                rooms
                    .iter()
                    .all(|(_, players)| blocked.is_none_or(|other| !players.contains(&other)))
            );
        }
        let mut waiting = Vec::new();
        for person in alive {
            let (id, node) = (player(person.tab.number), &self.nodes[&person.node]);
            let room = self.rooms.iter().find(|(_, players)| players.contains(&id));
            assert_eq!(
                person.rooms_shown,
                Vec::from_iter(room.map(|(room, _)| room.clone())),
                "seed {seed}"
            );
            assert!(!node.is_held(id), "seed {seed}");
            assert_eq!(
                node.is_open(id),
                person.has_seek && room.is_none(),
                "seed {seed}"
            );
            waiting.extend(node.own.get(&id));
        }
        for own in &waiting {
            let meets = |other: &&OwnSeek<Tab>| {
                let (one, two) = (&own.seek.seeker, &other.seek.seeker);
                one.settings == two.settings
                    && one.would_meet(two)
                    && !own.client.blocks(two.player)
                    && !other.client.blocks(one.player)
            };
            assert!(
                own.ai.is_none() && !waiting.iter().any(meets),
                "seed {seed}: one was forgotten"
            );
        }
        for node in self.nodes.values() {
            assert_eq!(
                (node.pool.len(), node.pairings.len()),
                (waiting.len(), 0),
                "seed {seed}"
            );
        }
    }

    fn start_node(&mut self) {
        self.last_node += 1;
        let (id, rng) = (NodeId(self.last_node), StdRng::from_rng(&mut self.rng));
        self.nodes.insert(id, Matchmaker::new(id, rng));
        self.on_all(Matchmaker::announce_all_again);
    }

    fn newcomer(&mut self, node: NodeId, has_seek: bool) -> Tab {
        let number = self.people.len();
        let blocked = self.rng.random_bool(0.2).then(|| player(number + 1));
        let tab = Tab { number, blocked };
        self.people.push(Person {
            node,
            tab: tab.clone(),
            has_seek,
            rooms_shown: Vec::new(),
        });
        tab
    }

    fn seek(&mut self, node: NodeId) {
        let (tab, now) = (self.newcomer(node, true), self.now);
        let seeker = seeker(tab.number, |seeker| {
            seeker.since = now;
            match self.rng.random_range(0..4) {
                0 => rated(self.rng.random_range(1000..2000))(seeker),
                1 => seeker.settings.rule = Rule::Renju,
                _ => {}
            }
        });
        let wait = Duration::from_millis(self.rng.random_range(0..4) * 500);
        let ai = (!seeker.settings.rated && self.rng.random_bool(0.3))
            .then_some((now + wait, Level::MAX));
        self.on(node, |matchmaker| matchmaker.seek(tab, seeker, ai, now));
    }

    fn accept(&mut self, node: NodeId) {
        let Some(wanted) = self.nodes[&node]
            .pool
            .oldest(5)
            .into_iter()
            .choose(&mut self.rng)
            .cloned()
        else {
            return;
        };
        let (tab, now) = (self.newcomer(node, false), self.now);
        let seeker = seeker(tab.number, |seeker| {
            seeker.settings = wanted.seeker.settings
        });
        self.on(node, |matchmaker| {
            drop(matchmaker.accept(tab, seeker, wanted.id, now))
        });
    }

    fn cancel(&mut self) {
        if let Some(person) = self.people.iter_mut().rev().take(5).choose(&mut self.rng) {
            person.has_seek = false;
            let (node, id) = (person.node, player(person.tab.number));
            self.on(node, |matchmaker| matchmaker.leave(id, |_| true));
        }
    }

    fn pass(&mut self, millis: u64) {
        self.now = self.now + Duration::from_millis(millis);
        self.on_all(|_| {});
    }

    fn roll_call(&mut self) {
        let answering = Vec::from_iter(self.nodes.keys().copied());
        self.on_all(|matchmaker| matchmaker.keep_only(&answering));
    }

    fn deliver_a_letter(&mut self) {
        let Some((&(from, to), queue)) = self.letters.iter_mut().choose(&mut self.rng) else {
            return;
        };
        let (letter, now) = (queue.pop_front().unwrap(), self.now);
        self.letters.retain(|_, queue| !queue.is_empty());
        if matches!(
            letter,
            SeekLetter::Answer {
                answer: letters::Answer::Unwilling,
                ..
            }
        ) {
            self.seen.insert("unwilling");
        }
        self.on(to, |matchmaker| matchmaker.hear(from, letter, now));
    }

    fn finish_a_task(&mut self) {
        let Some(index) = (0..self.tasks.len()).choose(&mut self.rng) else {
            return;
        };
        let ((node, task), now) = (self.tasks.swap_remove(index), self.now);
        match task {
            Task::Store(new) => {
                let is_stored = self.is_calm || self.rng.random_bool(0.9);
                if is_stored {
                    self.store(&new);
                }
                self.tasks.push((node, Task::Stored(new.room, is_stored)));
            }
            Task::Stored(room, is_stored) => {
                let outcome = is_stored.then_some(Some(node)).ok_or_else(no_such_seek);
                self.on(node, |matchmaker| matchmaker.opened(&room, outcome, now));
            }
            Task::Check(room, opener) => {
                let (finding, name) = match opener {
                    _ if self.rooms.contains_key(&room) => (Finding::Exists, "room found"),
                    Some(opener) if self.nodes.contains_key(&opener) => {
                        (Finding::Undecided, "withdrawn offer")
                    }
                    _ => (Finding::Never, "room never opened"),
                };
                self.seen.insert(name);
                self.tasks.push((node, Task::Checked(room, finding)));
            }
            Task::Checked(room, finding) => {
                self.on(node, |matchmaker| matchmaker.found(&room, finding, now))
            }
        }
    }

    fn store(&mut self, new: &Match<Tab>) {
        for side in &new.sides {
            if let Side::Player { id, client, .. } = side {
                self.rooms.entry(new.room.clone()).or_default().push(*id);
                if let Some(tab) = client {
                    self.people[tab.number].rooms_shown.push(new.room.clone());
                }
            }
        }
    }

    fn on_all(&mut self, input: impl Fn(&mut Matchmaker<Tab>)) {
        for node in Vec::from_iter(self.nodes.keys().copied()) {
            self.on(node, &input);
        }
    }

    /// Gives a node an input, if it lives, and carries out what follows.
    fn on(&mut self, node: NodeId, input: impl FnOnce(&mut Matchmaker<Tab>)) {
        let others = Vec::from_iter(self.nodes.keys().copied().filter(|&other| other != node));
        let Some(matchmaker) = self.nodes.get_mut(&node) else {
            return;
        };
        input(matchmaker);
        matchmaker.advance(self.now);
        assert!(matchmaker.deadline().is_none_or(|due| due > self.now));
        while let Some(output) = matchmaker.next_output() {
            match output {
                Output::Open(new) => self.tasks.push((node, Task::Store(new))),
                Output::Check { room, opener } => {
                    self.tasks.push((node, Task::Check(room, opener)))
                }
                Output::Lead { client, room, .. } => {
                    self.people[client.number].rooms_shown.push(room)
                }
                Output::Send(to, letter) => {
                    for &other in others
                        .iter()
                        .filter(|&&other| to.is_none_or(|to| to == other))
                    {
                        self.letters
                            .entry((node, other))
                            .or_default()
                            .push_back(letter.clone());
                    }
                }
                Output::SeekEnded(_) => panic!("nobody seeks twice"),
                Output::Refuse(..) | Output::Released(_) => {}
            }
        }
    }
}
