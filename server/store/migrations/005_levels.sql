-- Each player's best solution of a level, ranked or not. It outlasts the run.
CREATE TABLE solved_levels (
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  game TEXT NOT NULL,
  preset TEXT NOT NULL,
  -- Of the config, since a score says nothing of a level that has changed.
  fingerprint TEXT NOT NULL,
  score INTEGER NOT NULL,
  PRIMARY KEY (player_id, game, preset, fingerprint)
) STRICT;

-- A puzzle that is the same for all seals runs as shared seeds do. The seeds are in the terms as well.
ALTER TABLE tournaments ADD COLUMN seals_runs INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET seals_runs = 1 WHERE seeds = 'shared';
ALTER TABLE tournaments DROP COLUMN seeds;
