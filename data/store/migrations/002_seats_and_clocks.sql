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
