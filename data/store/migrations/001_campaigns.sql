-- Maps and rule sets, once per content hash, so that no later release changes a running game.
CREATE TABLE assets (
    hash BLOB PRIMARY KEY,
    body BLOB NOT NULL
);

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons carry it, so it is never reused
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    map BLOB NOT NULL REFERENCES assets,
    rules BLOB NOT NULL REFERENCES assets,
    phase TEXT NOT NULL,
    thinking INTEGER NOT NULL,  -- an AI leader's turn is due
    deadline REAL,
    remind_at REAL,
    stopped_at REAL,
    record BLOB NOT NULL
);
CREATE UNIQUE INDEX one_campaign_a_channel ON campaigns (channel_id) WHERE phase != 'over';
CREATE INDEX campaigns_by_channel ON campaigns (channel_id);
CREATE INDEX campaigns_thinking ON campaigns (id) WHERE thinking;
CREATE INDEX campaigns_due ON campaigns (coalesce(remind_at, deadline))
    WHERE deadline IS NOT NULL AND stopped_at IS NULL;

-- The only link from a seat to a person.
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

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the message's nonce, so it is never reused
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    post BLOB NOT NULL
);
CREATE INDEX outbox_by_channel ON outbox (channel_id);

-- A server's own maps. An import is a draft until an admin has seen its preview; a server has one draft at most.
CREATE TABLE server_maps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    territories INTEGER NOT NULL,
    draft INTEGER NOT NULL,
    body BLOB NOT NULL
);
CREATE INDEX server_maps_by_guild ON server_maps (guild_id, draft, name, territories);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    reminders INTEGER NOT NULL
);

-- When players were last known to be able to act.
CREATE TABLE heartbeat (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    at REAL NOT NULL
);
