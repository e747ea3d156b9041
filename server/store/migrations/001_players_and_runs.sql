-- Times are milliseconds: since 1970 in UTC where the name ends in _at, else of game time.

CREATE TABLE players (
  id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  -- The name after NFKC and case folding.
  name_key TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
  -- SHA-256, in hex. The token itself is never stored.
  hash TEXT NOT NULL PRIMARY KEY,
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX tokens_by_player ON tokens (player_id);

CREATE TABLE runs (
  id TEXT NOT NULL PRIMARY KEY,
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  game TEXT NOT NULL,
  rules INTEGER NOT NULL,
  preset TEXT NOT NULL,
  kind TEXT NOT NULL,
  -- Null if the run does not rank.
  board TEXT,
  config TEXT NOT NULL,
  seed TEXT NOT NULL,
  end_ms INTEGER NOT NULL,
  reason TEXT NOT NULL,
  finished_at INTEGER NOT NULL
) STRICT;

CREATE INDEX runs_by_player ON runs (player_id, finished_at);

-- The outcome. The run's player sat at seat 0.
CREATE TABLE run_seats (
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  score INTEGER NOT NULL,
  -- A JSON list of integers.
  tiebreak TEXT NOT NULL,
  ranked INTEGER NOT NULL,
  PRIMARY KEY (run_id, seat)
) STRICT, WITHOUT ROWID;

-- Apart from runs, so that loading the boards never pages through replays.
CREATE TABLE replays (
  run_id TEXT NOT NULL PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  body TEXT NOT NULL
) STRICT;
