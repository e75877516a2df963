-- The world is never stored: only which world it is, and who has walked in it.

CREATE TABLE library (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    seed      TEXT    NOT NULL,
    generator INTEGER NOT NULL,
    -- Raised by the health check, which has to write something to know that it can.
    probes    INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A guest has no name or password. Times are Unix seconds.
CREATE TABLE players (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT,
    folded   TEXT UNIQUE,
    password TEXT,
    banned   INTEGER NOT NULL DEFAULT 0,
    created  INTEGER NOT NULL,
    seen     INTEGER NOT NULL
) STRICT;

-- The game chooses the keys, and keeps each value small.
CREATE TABLE records (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    key    TEXT    NOT NULL,
    value  BLOB    NOT NULL,
    PRIMARY KEY (player, key)
) STRICT, WITHOUT ROWID;

-- SHA-256 of what a browser keeps.
CREATE TABLE tokens (
    hash   BLOB    NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;
CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE banned_networks (
    network TEXT PRIMARY KEY
) STRICT;
