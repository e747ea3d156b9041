-- SQLite's migration of the same number explains the columns.
ALTER TABLE replays ADD packed BYTEA;
-- It is compressed already.
ALTER TABLE replays ALTER packed SET STORAGE EXTERNAL;

ALTER TABLE journal_clocks ADD parked_until BIGINT;
DROP INDEX journal_by_node;
CREATE INDEX journal_by_node ON journal_clocks (node, parked_until);
DROP INDEX journal_by_wanted_by;
CREATE INDEX stopping_runs ON journal (id) WHERE stopping > 0;

ALTER TABLE players ADD erasing INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD erasing INTEGER NOT NULL DEFAULT 0;
CREATE INDEX erasing_players ON players (id) WHERE erasing = 1;
CREATE INDEX erasing_tournaments ON tournaments (id) WHERE erasing = 1;

-- With the id in it, finding a player's attempts reads none of their runs.
DROP INDEX runs_by_player;
CREATE INDEX runs_by_player ON runs (player_id, finished_at, id);
