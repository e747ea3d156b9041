-- server/store/boards.hpp explains these two. Only the server knows which way each game's scores
-- sort, so it fills the rankings at its next start.
CREATE TABLE boards (
  id TEXT NOT NULL PRIMARY KEY,
  game TEXT NOT NULL,
  preset TEXT NOT NULL,
  rules INTEGER NOT NULL,
  kind TEXT NOT NULL,
  sort_order TEXT NOT NULL,
  indexed_to TEXT
) STRICT;
INSERT INTO boards SELECT board, min(game), min(preset), min(rules), min(kind), '', NULL
  FROM runs WHERE board IS NOT NULL GROUP BY board;

CREATE TABLE rankings (
  id INTEGER NOT NULL PRIMARY KEY,
  board TEXT NOT NULL REFERENCES boards,
  period INTEGER NOT NULL,
  bots INTEGER NOT NULL,
  UNIQUE (board, period, bots)
) STRICT;

-- Each player's best run in each ranking. A player cannot be deleted while they have one, since
-- the counts must follow.
CREATE TABLE bests (
  ranking INTEGER NOT NULL REFERENCES rankings ON DELETE CASCADE,
  sort_key TEXT NOT NULL,
  player_id TEXT NOT NULL REFERENCES players,
  PRIMARY KEY (ranking, sort_key),
  UNIQUE (player_id, ranking)
) STRICT, WITHOUT ROWID;

-- server/store/rankings.hpp explains it.
CREATE TABLE rank_counts (
  ranking INTEGER NOT NULL REFERENCES rankings ON DELETE CASCADE,
  level INTEGER NOT NULL,
  start TEXT NOT NULL,
  entries INTEGER NOT NULL,
  PRIMARY KEY (ranking, level, start)
) STRICT, WITHOUT ROWID;

DROP INDEX ranked_runs;
DROP INDEX bot_players;
DROP INDEX banned_players;
ALTER TABLE runs DROP COLUMN own_score;
ALTER TABLE runs DROP COLUMN own_tiebreak;

-- server/store/journal_log.hpp explains the log.
CREATE TABLE journal_log (
  node TEXT NOT NULL,
  number INTEGER NOT NULL,
  lines TEXT NOT NULL,
  PRIMARY KEY (node, number)
) STRICT;
ALTER TABLE journal_clocks ADD COLUMN log_slot INTEGER;
ALTER TABLE journal_clocks ADD COLUMN input_count INTEGER NOT NULL DEFAULT 0;
CREATE INDEX journal_by_node ON journal_clocks (node);

-- The inputs that were kept beside a run's clock become its last chunk. Each input has one bracket,
-- and counting those cannot fail on a damaged list, as reading it as JSON would.
INSERT INTO journal_inputs SELECT run_id, (
    SELECT COALESCE(sum(length(inputs) - length(replace(inputs, '[', '')) - 1), 0)
    FROM journal_inputs WHERE journal_inputs.run_id = journal_clocks.run_id), latest_inputs
  FROM journal_clocks WHERE latest_inputs <> '[]' ON CONFLICT DO NOTHING;
UPDATE journal_clocks SET input_count = (
  SELECT COALESCE(sum(length(inputs) - length(replace(inputs, '[', '')) - 1), 0)
  FROM journal_inputs WHERE journal_inputs.run_id = journal_clocks.run_id);
ALTER TABLE journal_clocks DROP COLUMN latest_inputs;
ALTER TABLE journal_clocks RENAME COLUMN tenure TO fencing_token;
ALTER TABLE journal RENAME COLUMN heir TO wanted_by;
