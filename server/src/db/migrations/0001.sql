-- Times are milliseconds since 1970. Flags are 0 or 1. PostgreSQL gets the same text with the
-- types renamed (postgres/schema.rs), and every table needs a primary key for `wuzi copy`.

-- One row for each run of a server. Its id is never used again, so it is also the epoch that
-- fences writes: once the row is gone, that run can append nothing.
CREATE TABLE nodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The rest is for a cluster. `url` is the node's WebSocket, and `bulletin` JSON.
    url TEXT,
    lease_until INTEGER,
    bulletin TEXT
) STRICT;

-- Who is connected to which node of a cluster.
CREATE TABLE visitors (
    player BLOB NOT NULL,
    node INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE,
    PRIMARY KEY (player, node)
) STRICT, WITHOUT ROWID;

CREATE TABLE mail (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    node INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE,
    letter TEXT NOT NULL
) STRICT;

CREATE TABLE seeks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player BLOB NOT NULL UNIQUE,
    node INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE,
    connection INTEGER NOT NULL,
    settings TEXT NOT NULL,
    rating INTEGER NOT NULL,
    bot INTEGER NOT NULL,
    accepts_bots INTEGER NOT NULL,
    first_moves INTEGER NOT NULL,
    since INTEGER NOT NULL
) STRICT;
CREATE INDEX seeks_by_settings ON seeks (settings, rating, id);

-- One row for each commit, holding what all rooms appended in it. NULL marks a commit that was
-- in doubt and turned out not to have happened.
CREATE TABLE journal (
    node INTEGER NOT NULL REFERENCES nodes,
    batch INTEGER NOT NULL,
    entries BLOB,
    PRIMARY KEY (node, batch)
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    id BLOB PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('guest', 'account', 'closed')),
    name TEXT NOT NULL,
    bot INTEGER NOT NULL DEFAULT 0,
    muted INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    -- Set by whoever changes what the player's open connections may do; servers watch it.
    changed_at INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_change ON players (changed_at) WHERE changed_at IS NOT NULL;

-- The players whose kind is 'account'.
CREATE TABLE accounts (
    player BLOB PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    -- The name without its case and width.
    name_key TEXT NOT NULL UNIQUE,
    -- What the name looks like in small letters, and as typed.
    small_skeleton TEXT NOT NULL UNIQUE,
    typed_skeleton TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    recovery_hash BLOB NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash BLOB NOT NULL UNIQUE,
    player BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    used_at INTEGER NOT NULL,
    for_bot INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX sessions_by_player ON sessions (player);

CREATE TABLE blocks (
    player BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    made_at INTEGER NOT NULL,
    reporter BLOB REFERENCES players ON DELETE SET NULL,
    reported BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    room TEXT,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX reports_by_reporter ON reports (reporter);
CREATE INDEX reports_by_reported ON reports (reported);

-- Unfinished games. A room's whole log is `log` followed by its entries in the owner's journal.
CREATE TABLE rooms (
    id TEXT NOT NULL PRIMARY KEY,
    owner INTEGER,
    first_player BLOB,
    second_player BLOB,
    opened_at INTEGER NOT NULL,
    -- Set while the room has left memory because nobody is there and nothing is due.
    idle_since INTEGER,
    log BLOB NOT NULL
) STRICT;
CREATE INDEX rooms_without_owner ON rooms (idle_since) WHERE owner IS NULL;
CREATE INDEX rooms_by_first_player ON rooms (first_player);
CREATE INDEX rooms_by_second_player ON rooms (second_player);

-- Finished games, in the order of their end.
CREATE TABLE games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    ended_at INTEGER NOT NULL,
    -- Where it ended, which is where its players talk and agree on a rematch.
    node INTEGER,
    -- 0 for an invitation that was called off. It has no results, and is soon cleared away.
    began INTEGER NOT NULL DEFAULT 1,
    log BLOB NOT NULL
) STRICT;
CREATE INDEX games_that_never_began ON games (ended_at) WHERE began = 0;

-- A finished game as it concerns one of its players.
CREATE TABLE results (
    player BLOB NOT NULL,
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    rule TEXT NOT NULL,
    -- 2 for a win, 1 for a draw, 0 for a loss; NULL if aborted or played at one screen.
    half_points INTEGER,
    opponent_ai INTEGER,
    -- For a rated game, the rating afterwards and the step that led to it.
    rating INTEGER,
    rating_change INTEGER,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
-- Each row is in one of these two, which serve every filter of a history.
CREATE INDEX rated_results ON results (player, rule, half_points, game) WHERE rating IS NOT NULL;
CREATE INDEX casual_results ON results (player, rule, half_points, game) WHERE rating IS NULL;

CREATE TABLE ratings (
    player BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    rule TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    -- As in `players`, where it cannot change once there is a rating.
    bot INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, rule)
) STRICT, WITHOUT ROWID;
CREATE INDEX settled_ratings ON ratings (rule, bot, rating) WHERE deviation <= 110;
CREATE INDEX provisional_ratings ON ratings (rule, bot, rating) WHERE deviation > 110;
