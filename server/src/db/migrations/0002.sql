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
