-- PostgreSQL takes no number for a condition, and keeps rows in no order.
DROP INDEX one_campaign_a_channel;
CREATE UNIQUE INDEX one_campaign_a_channel ON campaigns (channel_id) WHERE phase != 'over' AND channel_id != 0;
ALTER TABLE journal RENAME TO unnumbered_journal;
CREATE TABLE journal (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry BLOB NOT NULL,
    id INTEGER PRIMARY KEY AUTOINCREMENT
);
INSERT INTO journal (campaign_id, entry) SELECT campaign_id, entry FROM unnumbered_journal;
DROP TABLE unnumbered_journal;
CREATE INDEX journal_by_campaign ON journal (campaign_id);

-- 0 holds the seat, 1 asks for it, 2 held one earlier. For those, `seat` is a place in the record's `former` list.
ALTER TABLE people RENAME COLUMN applying TO role;

-- With no deadline: from when the others can agree to go on without those who are awaited.
ALTER TABLE campaigns ADD COLUMN skip_at REAL;
-- Since when the check-in's clock has stood still.
ALTER TABLE tournaments ADD COLUMN stopped_at REAL;

-- A random number that tells this database's backups from another's. One that was already in use has 0, which is
-- what its earlier backups count as.
CREATE TABLE origin AS
SELECT iif(EXISTS (SELECT 1 FROM heartbeat UNION ALL SELECT 1 FROM campaigns), 0, random()) AS id;

-- Display names for the log, where a mention alone may show as a raw id.
ALTER TABLE acts ADD COLUMN user_name TEXT NOT NULL DEFAULT '';
ALTER TABLE acts ADD COLUMN subject_name TEXT NOT NULL DEFAULT '';
-- Its clock stands still for more than a post that is on its way.
ALTER TABLE campaigns ADD COLUMN halted BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE campaigns SET halted = TRUE WHERE stopped_at IS NOT NULL;

-- The maps that a tournament's tables take in turn, where it has several.
CREATE TABLE map_pools (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    position INTEGER NOT NULL,
    map BLOB NOT NULL REFERENCES assets,
    PRIMARY KEY (tournament_id, position)
);

-- A ladder is a tournament whose entrants have a status. It has no draw: its tables and standings are rows.
ALTER TABLE entrants ADD COLUMN status TEXT;
ALTER TABLE entrants ADD COLUMN at_once INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN since REAL NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN back_at REAL;

CREATE TABLE ladder_tables (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entrants TEXT NOT NULL,  -- their numbers, with spaces between; best first once it has ended
    absent TEXT NOT NULL,  -- those who gave it up before they had played
    season INTEGER NOT NULL,  -- in which it ended; 0 until then
    at REAL NOT NULL,  -- when it was paired, and then when it ended
    result_id INTEGER NOT NULL,  -- the result that was counted, or 0
    overruled BOOLEAN NOT NULL,
    PRIMARY KEY (tournament_id, number)
);
CREATE INDEX ladder_tables_by_season ON ladder_tables (tournament_id, season);

-- Worked out from `ladder_tables` while a season runs, and final once it is over.
CREATE TABLE ladder_standings (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    season INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    place INTEGER NOT NULL,  -- 0 for someone who is not ranked
    rating INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    games INTEGER NOT NULL,
    opponents INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, season, entrant)
);

-- For those who want private replies in another language than their Discord's.
CREATE TABLE user_languages (
    user_id INTEGER PRIMARY KEY,
    language TEXT NOT NULL
);

-- Challenges and invitations that were not accepted, kept for a month so that nobody can be pestered.
CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    sender_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX invitations_by_guild ON invitations (guild_id);
CREATE TABLE invitation_opt_outs (user_id INTEGER PRIMARY KEY);

CREATE TABLE regular_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons carry it, so it is never reused
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    due_at REAL NOT NULL,  -- an hour of the calendar, which downtime does not move
    thread_id INTEGER,
    terms BLOB NOT NULL
);
CREATE INDEX regular_games_by_guild ON regular_games (guild_id);
CREATE INDEX regular_games_due ON regular_games (due_at);

-- The campaigns that were started from /story or /daily.
CREATE TABLE attempts (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    is_daily BOOLEAN NOT NULL
);
CREATE TABLE server_scenarios (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    title TEXT NOT NULL,
    file BLOB NOT NULL  -- TOML, as it was given
);
CREATE INDEX server_scenarios_by_guild ON server_scenarios (guild_id);
-- Each player's best in each scenario that they have won.
CREATE TABLE stars (
    user_id INTEGER NOT NULL,
    scenario TEXT NOT NULL,
    stars INTEGER NOT NULL,
    scenario_id INTEGER REFERENCES server_scenarios ON DELETE CASCADE,  -- of a server's own
    PRIMARY KEY (user_id, scenario)
);
CREATE INDEX stars_by_scenario ON stars (scenario_id);

-- The day's challenge, so that it is made once. A day is a UTC date's ordinal.
CREATE TABLE dailies (
    day INTEGER PRIMARY KEY,
    body BLOB NOT NULL
);
-- One row, whose number seeds the challenges, so that nobody can work them out ahead from the source.
CREATE TABLE daily_secret (
    id INTEGER PRIMARY KEY,
    secret INTEGER NOT NULL
);
-- Each player's first attempt of a day. It belongs to no server, and outlasts its campaign.
CREATE TABLE daily_attempts (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    met BOOLEAN,  -- the score, once it has been played to its end
    rounds INTEGER,
    territories INTEGER,
    men INTEGER,
    PRIMARY KEY (user_id, day)
);
CREATE INDEX daily_attempts_by_campaign ON daily_attempts (campaign_id);
-- Who is on a server's scoreboards, up to the last day on which they used /daily there.
CREATE TABLE daily_players (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    last_day INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE TABLE daily_channels (
    guild_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    language TEXT NOT NULL,  -- the admin's, for a server that has none
    due_at REAL NOT NULL  -- of the next post
);
CREATE INDEX daily_channels_due ON daily_channels (due_at);
