-- A new replay is compressed with zstd into `packed`, and its `body` is empty. Older ones stay as text.
ALTER TABLE replays ADD COLUMN packed BLOB;

-- Set while a run has no room and no node, because nobody is at it. At that time it is ended.
ALTER TABLE journal_clocks ADD COLUMN parked_until INTEGER;
DROP INDEX journal_by_node;
CREATE INDEX journal_by_node ON journal_clocks (node, parked_until);
CREATE INDEX stopping_runs ON journal (id) WHERE stopping > 0;

-- Such a row has been deleted, and nothing shows it. It stays until what it owns is gone.
ALTER TABLE players ADD COLUMN erasing INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN erasing INTEGER NOT NULL DEFAULT 0;
CREATE INDEX erasing_players ON players (id) WHERE erasing = 1;
CREATE INDEX erasing_tournaments ON tournaments (id) WHERE erasing = 1;

-- With the id in it, finding a player's attempts reads none of their runs.
DROP INDEX runs_by_player;
CREATE INDEX runs_by_player ON runs (player_id, finished_at, id);
