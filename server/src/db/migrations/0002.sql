-- Seeks wait in the nodes' memory, and nodes talk by NOTIFY.
DROP TABLE seeks;
DROP TABLE mail;

-- The new name fences the nodes of 0.1.0, which never look at the schema again once they run:
-- they can neither renew a lease nor join anew, so they stay unready until they are restarted.
ALTER TABLE nodes RENAME COLUMN lease_until TO leased_until;
-- The number of migrations that the node knows.
ALTER TABLE nodes ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
-- 1 once the node holds the lock by which others see that its process lives.
ALTER TABLE nodes ADD COLUMN holds_lock INTEGER NOT NULL DEFAULT 0;

-- 16 bits of a hash of the visitor's address, by which nodes know who may be at one screen.
ALTER TABLE visitors ADD COLUMN address_tag INTEGER;
CREATE INDEX visitors_by_address ON visitors (address_tag);

-- Changes to players that a node has yet to apply to its open connections.
CREATE TABLE player_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    node INTEGER NOT NULL,
    player BLOB NOT NULL
) STRICT;
CREATE INDEX changes_by_player ON player_changes (player);
DROP INDEX players_by_change;
ALTER TABLE players DROP COLUMN changed_at;

-- What is due at a later time. An idle room has waited long enough after a day.
CREATE TABLE alarms (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX alarms_by_time ON alarms (due_at);
INSERT INTO alarms (kind, subject, due_at)
SELECT 'idle_room', id, idle_since + 86400000 FROM rooms WHERE idle_since IS NOT NULL;

-- 1 while the game ties its players to a clock.
ALTER TABLE rooms ADD COLUMN on_clock INTEGER NOT NULL DEFAULT 0;
-- The room of the game's rematch.
ALTER TABLE games ADD COLUMN rematch TEXT;

-- 1 for a game that was rated by its terms and changed no rating. Of the older games only an
-- aborted one can be such, and only its log tells: it is NULL until a server has read that.
ALTER TABLE results ADD COLUMN uncounted INTEGER DEFAULT 0;
DROP INDEX casual_results;
UPDATE results SET uncounted = NULL WHERE rating IS NULL AND half_points IS NULL AND opponent_ai IS NULL;
CREATE INDEX results_without_rating ON results (player, rule, half_points, uncounted, game) WHERE rating IS NULL;
CREATE INDEX unclassified_results ON results (game) WHERE uncounted IS NULL;

-- Enough games settle a rating too.
DROP INDEX settled_ratings;
DROP INDEX provisional_ratings;
CREATE INDEX settled_ratings ON ratings (rule, bot, rating) WHERE deviation <= 110 OR games >= 30;
CREATE INDEX provisional_ratings ON ratings (rule, bot, rating) WHERE deviation > 110 AND games < 30;

-- Finished games that a feature has yet to deal with.
CREATE TABLE finished_games (
    consumer TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (consumer, game)
) STRICT, WITHOUT ROWID;
INSERT INTO finished_games (consumer, game) SELECT 'explorer', number FROM games WHERE began = 1;

CREATE TABLE studies (
    id TEXT PRIMARY KEY,
    player BLOB NOT NULL,
    title TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    version INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    -- A game file in Wuzi's JSON.
    record TEXT NOT NULL
) STRICT;
CREATE INDEX studies_by_player ON studies (player, saved_at, bytes);

-- Games that the operator has imported for the explorer.
CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    -- NULL while it is being imported or removed.
    games INTEGER
) STRICT;
CREATE TABLE collection_games (
    collection INTEGER NOT NULL,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (collection, number)
) STRICT, WITHOUT ROWID;

-- What was played from each position. `explorer/position.rs` defines `position` and `point`.
CREATE TABLE explorer_moves (
    -- A collection, or 0 for the site's own games.
    source INTEGER NOT NULL,
    position INTEGER NOT NULL,
    point INTEGER NOT NULL,
    games INTEGER NOT NULL,
    black INTEGER NOT NULL,
    white INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    -- The numbers of the last two such games that anyone may see.
    latest INTEGER,
    previous INTEGER,
    PRIMARY KEY (source, position, point)
) STRICT, WITHOUT ROWID;

-- 1 for a game that began from a position.
ALTER TABLE results ADD COLUMN from_position INTEGER NOT NULL DEFAULT 0;

-- One row. The time less `lost` is the site's own, which stands still during an outage.
CREATE TABLE uptime (
    id INTEGER PRIMARY KEY,
    beat_at INTEGER NOT NULL,
    lost INTEGER NOT NULL
) STRICT;

-- In a slow game, by the site's time: when the turn runs out, and when the room must next be woken.
ALTER TABLE rooms ADD COLUMN due INTEGER;
ALTER TABLE rooms ADD COLUMN wake_at INTEGER;
-- The replies that the seat not on turn has left, as JSON.
ALTER TABLE rooms ADD COLUMN plan TEXT;
-- For a challenge that waits, who has to answer it.
ALTER TABLE rooms ADD COLUMN invited BLOB;
CREATE INDEX rooms_by_waking ON rooms (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX rooms_by_invited ON rooms (invited) WHERE invited IS NOT NULL;
CREATE INDEX rooms_by_owner ON rooms (owner) WHERE owner IS NOT NULL;

-- Both sides of each challenge that was called off, so that they learn how.
CREATE TABLE closed_challenges (
    player BLOB NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX closed_challenges_by_game ON closed_challenges (game);

CREATE TABLE slow_seeks (
    -- That of the room which it becomes.
    id TEXT PRIMARY KEY,
    player BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    settings TEXT NOT NULL,
    bot INTEGER NOT NULL,
    accepts_bots INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    -- Until then someone is opening its room.
    held_until INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player, settings)
) STRICT;
CREATE INDEX slow_seeks_by_settings ON slow_seeks (settings, made_at);
CREATE INDEX slow_seeks_by_age ON slow_seeks (made_at);

-- What the players of slow and patient games have said, and the chat of games that were reported.
CREATE TABLE chat_lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room TEXT NOT NULL,
    player BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    said_at INTEGER NOT NULL,
    text TEXT NOT NULL,
    -- The number of a report that carries it, and so keeps it.
    report INTEGER REFERENCES reports ON DELETE SET NULL
) STRICT;
CREATE INDEX chat_by_room ON chat_lines (room, id);
CREATE INDEX chat_by_player ON chat_lines (player);
CREATE INDEX chat_by_age ON chat_lines (said_at);
CREATE INDEX chat_by_report ON chat_lines (report) WHERE report IS NOT NULL;

-- For a bot, the challenges that it takes, as JSON.
ALTER TABLE accounts ADD COLUMN accepts TEXT;

CREATE TABLE push_subscriptions (
    endpoint TEXT PRIMARY KEY,
    player BLOB NOT NULL,
    -- So that logging out ends it.
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    language TEXT NOT NULL,
    -- That of the page which subscribed.
    origin TEXT,
    made_at INTEGER NOT NULL
) STRICT;
CREATE INDEX subscriptions_by_player ON push_subscriptions (player, made_at);
CREATE INDEX subscriptions_by_session ON push_subscriptions (session);

CREATE TABLE site_keys (
    name TEXT PRIMARY KEY,
    secret TEXT NOT NULL
) STRICT;

CREATE INDEX wins_against_the_ai ON results (player, opponent_ai)
WHERE opponent_ai IS NOT NULL AND half_points = 2 AND from_position = 0;

CREATE TABLE puzzle_solvers (
    player BLOB PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    attempts INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    -- The player's own last day with a solved puzzle, counted from 1970.
    solved_on INTEGER NOT NULL,
    -- The number of the newest game that has been searched for missed wins.
    searched_to INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE puzzle_attempts (
    player BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    -- These three are of the first attempt.
    tried_at INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    rating_change INTEGER,
    -- 1 once it has been solved in any way.
    finished INTEGER NOT NULL,
    -- 1 until a failed puzzle has been solved unaided.
    comes_back INTEGER NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (player, puzzle)
) STRICT, WITHOUT ROWID;

-- Of the built-in puzzles that someone has tried.
CREATE TABLE puzzle_ratings (
    puzzle TEXT PRIMARY KEY,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL
) STRICT, WITHOUT ROWID;

-- Wins that a player missed.
CREATE TABLE own_puzzles (
    player BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    game INTEGER NOT NULL,
    room TEXT NOT NULL,
    -- As a line of `engine/puzzles.txt`.
    line TEXT NOT NULL,
    PRIMARY KEY (player, puzzle)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    -- NULL once the account is closed.
    organiser BLOB,
    public INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    -- When it next has to be looked at.
    due_at INTEGER,
    -- Raised by every change to it, its entrants or its boards.
    version INTEGER NOT NULL,
    -- Its terms and how far it has come, as JSON.
    state TEXT NOT NULL
) STRICT;
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX public_tournaments ON tournaments (ended, made_at) WHERE public = 1;
CREATE INDEX tournaments_by_organiser ON tournaments (organiser, ended);

CREATE TABLE entrants (
    tournament TEXT NOT NULL,
    number INTEGER NOT NULL,
    player BLOB NOT NULL,
    rating INTEGER,
    -- 'in', 'out' or 'removed'; or 'barred' for one who was removed before the start, and is not shown.
    state TEXT NOT NULL,
    late INTEGER NOT NULL,
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX entrants_by_player ON entrants (player, tournament);

-- A game of a tournament, or without a second entrant a bye.
CREATE TABLE boards (
    tournament TEXT NOT NULL,
    round INTEGER NOT NULL,
    first_entrant INTEGER NOT NULL,
    second_entrant INTEGER,
    room TEXT,
    -- 1 until its room is known to exist.
    unopened INTEGER NOT NULL,
    -- In half points; NULL while the game runs.
    first_score INTEGER,
    second_score INTEGER,
    -- 'early' for a draw after very few moves, 'corrected' by the organiser, or ''.
    remark TEXT NOT NULL,
    PRIMARY KEY (tournament, round, first_entrant)
) STRICT, WITHOUT ROWID;
CREATE INDEX boards_by_room ON boards (room) WHERE first_score IS NULL;
CREATE INDEX running_boards ON boards (tournament) WHERE first_score IS NULL;
CREATE INDEX unopened_boards ON boards (tournament) WHERE unopened = 1;

-- A mute by a moderator may end by itself.
ALTER TABLE players ADD COLUMN muted_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN moderator INTEGER NOT NULL DEFAULT 0;

CREATE TABLE moderation_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    made_at INTEGER NOT NULL,
    -- NULL for the operator.
    moderator BLOB,
    kind TEXT NOT NULL,
    player BLOB REFERENCES players ON DELETE SET NULL,
    minutes INTEGER
) STRICT;
CREATE INDEX measures_by_player ON moderation_log (player);
