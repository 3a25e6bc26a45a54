-- Files from 0.1.0 declare their flags as INTEGER, which to SQLite is as good as BOOLEAN.

-- Maps and rule sets, once per content hash, so that no later release changes a running game.
CREATE TABLE assets (
    hash BLOB PRIMARY KEY,
    body BLOB NOT NULL
);

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons carry it, so it is never reused
    guild_id INTEGER NOT NULL,
    tournament_id INTEGER,
    table_number INTEGER,
    map BLOB NOT NULL REFERENCES assets,
    rules BLOB NOT NULL REFERENCES assets,
    channel_id INTEGER NOT NULL,  -- 0 for a tournament table with no human at it
    phase TEXT NOT NULL,
    thinking BOOLEAN NOT NULL,  -- an AI leader's turn is due
    deadline REAL,
    remind_at REAL,
    stopped_at REAL,
    idle_at REAL,  -- when to warn of closing it, or to close it, if nobody acts
    record BLOB NOT NULL
);
CREATE UNIQUE INDEX one_campaign_a_channel ON campaigns (channel_id) WHERE phase != 'over' AND channel_id != 0;
CREATE UNIQUE INDEX one_campaign_a_table ON campaigns (tournament_id, table_number) WHERE tournament_id IS NOT NULL;
CREATE INDEX campaigns_by_channel ON campaigns (channel_id, phase != 'over');
CREATE INDEX campaigns_by_guild ON campaigns (guild_id, phase != 'over');
CREATE INDEX campaigns_thinking ON campaigns (id) WHERE thinking;
CREATE INDEX campaigns_idle ON campaigns (idle_at) WHERE idle_at IS NOT NULL;
CREATE INDEX campaigns_due ON campaigns (coalesce(remind_at, deadline))
    WHERE deadline IS NOT NULL AND stopped_at IS NULL;

-- The only link from a seat to a person. Someone who was erased has a random negative id.
CREATE TABLE people (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    applying INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (campaign_id, applying, seat)
) WITHOUT ROWID;
CREATE INDEX people_by_user ON people (user_id);

-- Each round as it ended, with its events. Round 0 is the opening position.
CREATE TABLE rounds (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    round INTEGER NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (campaign_id, round)
);

-- Ratings and profiles are worked out from these, so removing one undoes it everywhere.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL UNIQUE REFERENCES campaigns ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    rated BOOLEAN NOT NULL,
    scores BLOB NOT NULL
);
CREATE INDEX results_by_guild ON results (guild_id, rated);

-- When each order and Done came in at a tournament table.
CREATE TABLE journal (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry BLOB NOT NULL
);
CREATE INDEX journal_by_campaign ON journal (campaign_id);

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    map BLOB NOT NULL REFERENCES assets,
    rules BLOB NOT NULL REFERENCES assets,
    phase TEXT NOT NULL,
    due_at REAL,
    record BLOB NOT NULL
);
CREATE INDEX tournaments_by_channel ON tournaments (channel_id);
CREATE INDEX tournaments_by_guild ON tournaments (guild_id);
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

-- The only link from an entrant to a person.
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    entrant INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (tournament_id, entrant)
) WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user_id);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    campaign_id INTEGER,
    tournament_id INTEGER,
    post BLOB NOT NULL,
    nonce TEXT NOT NULL DEFAULT (hex(randomblob(12)))  -- random, so that no other database or backup repeats it
);
CREATE INDEX outbox_by_channel ON outbox (channel_id);
CREATE INDEX outbox_by_guild ON outbox (guild_id, channel_id);

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings BLOB,
    removed_at REAL
);

-- A server's own maps. An import is a draft until an admin has seen its preview; a server has one draft at most.
CREATE TABLE server_maps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    territories INTEGER NOT NULL,
    draft BOOLEAN NOT NULL,
    body BLOB NOT NULL
);
CREATE INDEX server_maps_by_guild ON server_maps (guild_id, draft, name, territories);

-- The log of what admins and organisers did. An act waits here, not done, while they are asked to confirm it.
CREATE TABLE acts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    done BOOLEAN NOT NULL,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    user_id INTEGER NOT NULL,
    deed TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    campaign_id INTEGER,
    tournament_id INTEGER,
    number INTEGER NOT NULL,
    detail TEXT NOT NULL,
    subject_id INTEGER,
    successor_id INTEGER,
    successor_name TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX acts_by_guild ON acts (guild_id, done, at);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    reminders BOOLEAN NOT NULL
);

-- A hash of each erased user's id, so that restoring an older backup can erase them again.
CREATE TABLE erasures (
    digest BLOB PRIMARY KEY,
    at REAL NOT NULL
);

-- When each shard's players were last known to be able to act, and the gaps before that.
CREATE TABLE heartbeat (
    shard INTEGER PRIMARY KEY,  -- one row for each, so their count is the number of shards
    at REAL NOT NULL
);
CREATE TABLE downtime (
    began REAL NOT NULL,
    ended REAL NOT NULL,
    shard INTEGER NOT NULL DEFAULT 0,
    shards INTEGER NOT NULL DEFAULT 1
);
