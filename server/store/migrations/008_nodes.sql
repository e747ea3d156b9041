-- The servers that share this database. Each counts up while it lives. SQLite's is always empty.
CREATE TABLE nodes (id TEXT NOT NULL PRIMARY KEY, beats INTEGER NOT NULL) STRICT;

ALTER TABLE journal ADD COLUMN game TEXT NOT NULL DEFAULT '';
UPDATE journal SET game = COALESCE(opening ->> 'game', '') WHERE json_valid(opening);
-- What is asked of the run's node: to hand it to this other one, or to end it.
ALTER TABLE journal ADD COLUMN heir TEXT;
ALTER TABLE journal ADD COLUMN stopping INTEGER NOT NULL DEFAULT 0;

-- Who plays the run. Any node may take it if this names none in `nodes`.
ALTER TABLE journal_clocks ADD COLUMN node TEXT;
-- How often it has been taken. A write with an earlier number does nothing.
ALTER TABLE journal_clocks ADD COLUMN tenure INTEGER NOT NULL DEFAULT 0;
-- Null unless it has begun and has its player.
ALTER TABLE journal_clocks ADD COLUMN playing_since INTEGER;
-- Null unless it is being handed over; server/store/journal.hpp explains them.
ALTER TABLE journal_clocks ADD COLUMN handed_at INTEGER;
ALTER TABLE journal_clocks ADD COLUMN idle_ms INTEGER;
ALTER TABLE journal_clocks ADD COLUMN starts_in_ms INTEGER;
-- `paused` is now 0, or 1 at the player's wish, 2 while they are away and 3 for the server.
